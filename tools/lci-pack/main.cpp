#include <algorithm>

#include "common/flags.h"
#include "groundwork/jobs/lci_pack.h"

namespace groundwork::cli {
namespace {

constexpr const char* kInputHelp = "An .lci, a mesh (PLY, OBJ, STL, glTF), a scene folder, an .lcc, an .lcc2 or splats";

void add_pack_flags(Command& command, jobs::PackChunks& request, const std::string& default_output) {
  command.path("-o,--output", request.output, "The .lci to write (default " + default_output + ")");
  command.number("--cell", "M", request.cell_m, kCellRangeM, "The cell size (default: that of an .lci input, or 30)");
  command.number("--max-chunk-triangles", "N", request.max_chunk_triangles, {1, 4e9},
                 "Pick a cell size, up to --cell, at which no chunk has more triangles");
  command.path("--align", request.align, "Take the grid from this .lcc, as the vendor's reader requires");
  add_frame_flags(command, request.frame);
  command.overwrite_flag(request.overwrite_edited);
  add_build_flags(command, request.build);
}

void add_split(Program& program) {
  Command& command = program.add("split", "Cut a collision mesh into the chunks of an .lci",
                                 {"lci-pack split Flat.collision.ply -o collision.lci --cell 10",
                                  "lci-pack split site.obj --up +y --max-chunk-triangles 20000",
                                  "lci-pack split mesh.ply --align Site/Site.lcc -o Site/collision.lci"});
  auto& request = command.request<jobs::SplitChunks>();
  command.positional("MESH", request.input, kInputHelp);
  add_pack_flags(command, request, "collision.lci");
}

void add_info(Program& program) {
  Command& command = program.add("info", "Describe the chunks of an .lci, or of a scene's collision",
                                 {"lci-pack info collision.lci --map chunks.png", "lci-pack info Site/ --json"});
  auto& request = command.request<jobs::DescribeChunks>();
  command.positional("FILE", request.input, kInputHelp);
  command.path("--map", request.map, "Draw the chunks from above, as a PNG");
  command.overwrite_flag(request.overwrite_edited);
}

void add_verify(Program& program) {
  Command& command =
      program.add("verify", "Check the layout, every chunk and every BVH", {"lci-pack verify collision.lci"});
  command.positional("FILE", command.request<jobs::VerifyChunks>().input, kInputHelp);
  command.junit_flag();
}

void add_unpack(Program& program) {
  Command& command = program.add("unpack", "Join the chunks into one welded mesh, or write a .glb for each",
                                 {"lci-pack unpack collision.lci -o mesh.ply", "lci-pack unpack Site/ --engine godot",
                                  "lci-pack unpack collision.lci -o chunks/index.json"});
  auto& request = command.request<jobs::UnpackChunks>();
  command.positional("FILE", request.input, kInputHelp);
  add_mesh_output_flags(command, request.output, "<Name>.unpacked.ply; a .json lists a .glb for each chunk");
  add_build_flags(command, request.build);
}

void add_merge(Program& program) {
  Command& command = program.add("merge", "Join collision files into one .lci",
                                 {"lci-pack merge north.lci south.lci -o collision.lci"});
  auto& request = command.request<jobs::MergeChunks>();
  command.positionals("FILE", request.inputs, kInputHelp);
  add_pack_flags(command, request, "merged.lci");
}

void add_clip(Program& program) {
  Command& command = program.add("clip", "Cut an .lci with volumes and planes, or add to it",
                                 {"lci-pack clip collision.lci --remove-sphere 1,0,2,0.5 -o cut.lci",
                                  "lci-pack clip collision.lci --edits edits.json"});
  auto& request = command.request<jobs::ClipChunks>();
  command.positional("FILE", request.input, kInputHelp);
  add_edit_flags(command, request.edits, request.edit_files, &request.edits_origin);
  add_pack_flags(command, request, "<Name>.clipped.lci");
}

// `count` numbers and an optional further one, which is otherwise infinite.
std::vector<float> floats_of(const std::string& text, std::size_t count, bool allows_one_more) {
  const bool has_more = allows_one_more && static_cast<std::size_t>(std::count(text.begin(), text.end(), ',')) == count;
  const std::vector<double> numbers = numbers_of(text, count + has_more);
  std::vector<float> floats(numbers.begin(), numbers.end());
  floats.resize(count + 1, kInfinity);
  return floats;
}

void add_query(Program& program) {
  Command& command = program.add(
      "query", "Cast a ray, test a sphere or find the ground, reading only the chunks needed",
      {"lci-pack query collision.lci --ground 3,-2", "lci-pack query collision.lci --ray 0,0,1.5,1,0,0 --json",
       "lci-pack query collision.lci --sphere 3,-2,1,0.4"});
  auto& request = command.request<jobs::QueryChunks>();
  command.positional("FILE", request.input, kInputHelp);
  auto& queries = command.options<std::vector<decltype(request.query)>>();
  command.values("--ray", "X,Y,Z,DX,DY,DZ[,M]", queries,
                 "The first hit from a point along a direction, within M metres", [](const std::string& text) {
                   const std::vector<float> n = floats_of(text, 6, true);
                   return ChunkRay{{n[0], n[1], n[2]}, {n[3], n[4], n[5]}, n[6]};
                 });
  command.values("--sphere", "X,Y,Z,R", queries, "The nearest point within a sphere", [](const std::string& text) {
    const std::vector<float> n = floats_of(text, 4, false);
    return SphereVolume{{n[0], n[1], n[2]}, n[3]};
  });
  command.values("--ground", "X,Y[,Z]", queries, "The highest surface that faces up, at or below Z",
                 [](const std::string& text) {
                   const std::vector<float> n = floats_of(text, 2, true);
                   return jobs::QueryChunks::Ground{{n[0], n[1], n[2]}};
                 });
  command.before_run([&](const CommonFlags&) {
    if (queries.size() != 1) throw Error(ErrorKind::kUsage, "give one of --ray, --sphere and --ground");
    request.query = queries[0];
  });
}

void add_simulate(Program& program) {
  Command& command = program.add("simulate", "Replay a camera path through the streamer",
                                 {"lci-pack simulate collision.lci --radius 60",
                                  "lci-pack simulate collision.lci --radius 60 --path flight.json --time-scale 1"});
  auto& request = command.request<jobs::SimulateStreaming>();
  command.positional("FILE", request.input, kInputHelp);
  command.option("--radius", "M", "Keep the chunks within this distance; inf keeps all (default 100)",
                 [&request](const std::string& text) {
                   const bool is_infinite = to_lower(text) == "inf" || to_lower(text) == "infinity";
                   request.stream.radius_m = is_infinite ? kInfinity : static_cast<float>(number_in(text, {0, 1e30}));
                 });
  command.path("--path", request.camera_path, "The camera's path, as JSON (default: a random one)");
  command.number("--speed", "M/S", request.replay.speed_m_per_s, {0.01, 1e4}, "The camera's speed");
  command.number("--seconds", "S", request.seconds, {0, 1e5}, "How long the random path lasts");
  command.number("--teleports", "N", request.teleports, {0, 1000}, "Teleports in the random path");
  command.number("--seed", "N", request.seed, {0, 4294967295.0}, "Picks the random path");
  command.number("--time-scale", "K", request.replay.time_scale, {0.01, 1e6},
                 "Play the 60 frames a second K times as fast, which leaves loads less time");
  command.number("--prefetch", "S", request.stream.prefetch_s, {0, 600}, "Seconds to look ahead along the velocity");
  command.number("--hysteresis", "M", request.stream.hysteresis_m, {0, 1e6}, "Unload this far beyond the radius");
  command.off_switch("--never-block", request.stream.may_block,
                     "Don't wait for chunks after a teleport, or when they are late");
  add_edit_flags(command, request.stream.edits, request.edit_files, nullptr);
}

}  // namespace
}  // namespace groundwork::cli

int main(int argc, char** argv) {
  using namespace groundwork::cli;
  Program program("lci-pack",
                  "Collision as a grid of chunks, in collision.lci files\n"
                  "Data Organization Format originated from XGRIDS: https://github.com/xgrids/LCCWhitepaper");
  add_split(program);
  add_info(program);
  add_verify(program);
  add_unpack(program);
  add_merge(program);
  add_clip(program);
  add_query(program);
  add_simulate(program);
  return program.run(argc, argv);
}
