#include "commands.h"
#include "common/chunk_report.h"
#include "input.h"

namespace groundwork::cli {
namespace {

// The vendor's web reader warns beyond this.
constexpr float kGridToleranceM = 0.1f;

bool agree(const ChunkGrid& a, const ChunkGrid& b) {
  const Vec3 cells{a.cell_m[0] - b.cell_m[0], a.cell_m[1] - b.cell_m[1], 0};
  const Box near_zero{Vec3{-1, -1, -1} * kGridToleranceM, Vec3{1, 1, 1} * kGridToleranceM};
  return near_zero.contains(a.bounds.min - b.bounds.min) && near_zero.contains(a.bounds.max - b.bounds.max) &&
         near_zero.contains(cells);
}

ExitCode verify(const std::filesystem::path& path, Console& console) {
  const CollisionSource source = locate(path, console);
  const LciFile file = open_chunks(source, console);
  file.verify();
  const std::size_t cells = file.cells().size();
  Json json{{"source", file.path().string()}, {"valid", true}, {"cells", cells}};
  const auto description = source.kind == CollisionSource::Kind::kLci ? find_lcc_scene(path) : std::nullopt;
  if (const auto scene = description ? read_scene_grid(*description) : std::nullopt) {
    json["aligned"] = agree(scene->grid, file.grid());
    if (json["aligned"] == false)
      console.warn("its grid is not that of " + scene->file.string() + "; see split --align");
  }
  console.result(json, file.path().string() + " is valid: " + with_commas(cells) + (cells == 1 ? " chunk" : " chunks"));
  return kDone;
}

}  // namespace

void add_verify(Program& program) {
  Command& command =
      program.add("verify", "Check the layout, every chunk and every BVH", {"lci-pack verify collision.lci"});
  auto& path = command.options<std::filesystem::path>();
  command.positional("FILE", path, kInputHelp);
  command.junit_flag();
  command.on_run([&path](Console& console) { return verify(path, console); });
}

}  // namespace groundwork::cli
