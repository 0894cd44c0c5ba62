// The jobs that only read chunks.
#include "groundwork/chunk_map/map.h"
#include "groundwork/core/files.h"
#include "groundwork/image/png.h"
#include "groundwork/jobs/chunk_report.h"
#include "groundwork/jobs/lci_pack.h"
#include "input.h"

namespace groundwork::jobs {
namespace {

Result info(const DescribeChunks& request, Log& log) {
  const CollisionSource source = locate(request.input, log);
  refuse_to_overwrite(request.map, source.files);
  refuse_to_overwrite(request.map, {request.input});
  claim_png(request.map, request.overwrite_edited);
  const LciFile file = open_chunks(source, log);
  ChunkTally tally;
  double area_m2 = 0;
  for (const GridCell cell : file.cells()) {
    const Chunk chunk = file.read(cell);
    tally.add(chunk);
    area_m2 += surface_area(chunk.mesh);
    log.detail(name_of(cell) + ": " + with_commas(chunk.mesh.triangles.size()) + " triangles");
  }

  const bool is_stored = source.kind == CollisionSource::Kind::kLci;
  Json json{{"source", file.path().string()},
            {"format", is_stored ? "lci" : "mesh"},
            {"version", is_stored ? Json(file.version()) : Json()},
            {"bytes", file.file_bytes()}};
  json.update(tally.json(file.grid(), area_m2));
  std::string text = file.path().string() + ": " + with_commas(tally.triangles) + " triangles, " +
                     (is_stored ? ".lci version " + std::to_string(file.version()) : "as `split` would cut this mesh") +
                     ", " + with_commas(file.file_bytes()) + " bytes" + describe_chunks(json, log);
  text += "\n  bounds    " + text_of(file.grid().bounds.min) + " to " + text_of(file.grid().bounds.max);
  if (!request.map.empty()) {
    write_png(request.map, draw_chunk_map(file));
    json["map"] = request.map.string();
    text += "\n  map       " + request.map.string() + ": +Y is up; blue is few triangles, red " +
            with_commas(tally.largest_triangles);
  }
  return {json, text};
}

// The vendor's web reader warns beyond this.
constexpr float kGridToleranceM = 0.1f;

bool agree(const ChunkGrid& a, const ChunkGrid& b) {
  const Vec3 cells{a.cell_m[0] - b.cell_m[0], a.cell_m[1] - b.cell_m[1], 0};
  const Box near_zero{Vec3{-1, -1, -1} * kGridToleranceM, Vec3{1, 1, 1} * kGridToleranceM};
  return near_zero.contains(a.bounds.min - b.bounds.min) && near_zero.contains(a.bounds.max - b.bounds.max) &&
         near_zero.contains(cells);
}

Result verify(const VerifyChunks& request, Log& log) {
  const CollisionSource source = locate(request.input, log);
  const LciFile file = open_chunks(source, log);
  file.verify();
  const std::size_t cells = file.cells().size();
  Json json{{"source", file.path().string()}, {"valid", true}, {"cells", cells}};
  const auto description = source.kind == CollisionSource::Kind::kLci ? find_lcc_scene(request.input) : std::nullopt;
  if (const auto scene = description ? read_scene_grid(*description) : std::nullopt) {
    json["aligned"] = agree(scene->grid, file.grid());
    if (json["aligned"] == false)
      log.warn("its grid is not that of " + scene->file.string() + "; to pack it anew, run `lci-pack split " +
               log.name("align") + " " + scene->file.string() + "`");
  }
  return {json, file.path().string() + " is valid: " + with_commas(cells) + (cells == 1 ? " chunk" : " chunks")};
}

Result query(const QueryChunks& request, Log& log) {
  const LciFile file = open_chunks(locate(request.input, log), log);
  const auto* ground = std::get_if<QueryChunks::Ground>(&request.query);
  const auto* sphere = std::get_if<SphereVolume>(&request.query);
  const QueryResult result = ground   ? find_ground(file, ground->from)
                             : sphere ? touch_sphere(file, sphere->centre, sphere->radius)
                                      : cast_ray(file, std::get<ChunkRay>(request.query));
  Json json{{"hit", result.contact.has_value()}};
  std::string text = "No hit";
  if (const auto& contact = result.contact) {
    json[ground ? "height_m" : "distance_m"] = json_of(ground ? contact->point.z : contact->distance_m);
    json["point"] = json_of(contact->point);
    json["normal"] = json_of(contact->normal);
    json["cell"] = json_of(contact->cell);
    json["triangle"] = contact->triangle;
    text = (ground ? "Ground at z = " + to_fixed(contact->point.z, 4)
                   : "Hit at " + to_fixed(contact->distance_m, 4) + " m") +
           "\n  point     " + text_of(contact->point, 4) + "\n  normal    " + text_of(contact->normal) +
           "\n  triangle  " + std::to_string(contact->triangle) + " of " + name_of(contact->cell);
  }
  json["chunks_read"] = result.chunks_used;
  return {json, text + "\n  chunks    " + with_commas(result.chunks_used) + " read"};
}

}  // namespace

Report run(const DescribeChunks& request, const Context& context) { return run_job(request, context, info); }

Report run(const VerifyChunks& request, const Context& context) { return run_job(request, context, verify); }

Report run(const QueryChunks& request, const Context& context) { return run_job(request, context, query); }

}  // namespace groundwork::jobs
