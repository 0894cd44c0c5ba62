#include "web/page_data.h"

#include "groundwork/core/lists.h"
#include "groundwork/jobs/chunk_files.h"
#include "groundwork/jobs/chunk_report.h"
#include "groundwork/jobs/steps.h"
#include "groundwork/lod/splat_chain.h"
#include "groundwork/splat/write.h"

namespace groundwork::jobs {
namespace {

using SplatIds = std::vector<std::uint32_t>;

// With this many tiles in the budget, those around the viewer can be at their finest while the far ones are coarse.
constexpr std::size_t kTilesInBudget = 8, kFewestSplats = 1000;

// Without the sky and the strays, which would put every tile next to the viewer.
Box bulk_of(const Splats& splats, SplatIds ids) {
  const std::size_t strays = ids.size() / 50;
  Box box;
  for (int axis = 0; axis < 3; ++axis) {
    const auto at_rank = [&](std::size_t rank) {
      std::nth_element(ids.begin(), ids.begin() + static_cast<std::ptrdiff_t>(rank), ids.end(),
                       [&](auto a, auto b) { return splats.means[a][axis] < splats.means[b][axis]; });
      return splats.means[ids[rank]][axis];
    };
    box.min[axis] = at_rank(strays);
    box.max[axis] = at_rank(ids.size() - 1 - strays);
  }
  return box;
}

void cut_into_tiles(const Splats& splats, SplatIds ids, std::size_t most, std::vector<SplatIds>& tiles) {
  if (ids.size() <= most) {
    std::sort(ids.begin(), ids.end());
    tiles.push_back(std::move(ids));
    return;
  }
  const Vec3 size = bulk_of(splats, ids).size();
  const int axis = size.x >= std::max(size.y, size.z) ? 0 : size.y >= size.z ? 1 : 2;
  const auto middle = ids.begin() + static_cast<std::ptrdiff_t>(ids.size() / 2);
  std::nth_element(ids.begin(), middle, ids.end(), [&](auto a, auto b) {
    return std::pair(splats.means[a][axis], a) < std::pair(splats.means[b][axis], b);
  });
  cut_into_tiles(splats, {ids.begin(), middle}, most, tiles);
  cut_into_tiles(splats, {middle, ids.end()}, most, tiles);
}

// A quarter each, down to where the coarsest of all tiles leave half of the budget free.
LodTargets levels_for(std::size_t count, std::size_t max_splats) {
  LodTargets targets{LodTargets::kRatios, {1, 0.25, 0.0625}};
  while (targets.values.back() * static_cast<double>(2 * count) > static_cast<double>(max_splats))
    targets.values.push_back(targets.values.back() / 4);
  return targets;
}

}  // namespace

Paths page_files(const Path& page_folder, const std::string& page) {
  Paths files;
  for (const char* name : {"index.html", "page.js", "page.css", "jolt.wasm", "LICENSES.txt"}) {
    if (is_present(files.emplace_back(page_folder / page / name))) continue;
    throw Error(ErrorKind::kResource,
                "is missing, since the web pages were not built. They need Node.js and npm: in Groundwork's source "
                "folder, run `scripts/setup.sh web` and then `scripts/build.sh`",
                files.back());
  }
  return files;
}

void validate(const PageDetail& detail) {
  if (detail.max_splats < kFewestSplats) throw misuse("`max_splats` must be at least " + with_commas(kFewestSplats));
  if (!(detail.cell_m >= 1 && detail.cell_m < kInfinity)) throw misuse("`cell_m` must be at least 1");
}

Json write_page_splats(const Splats& splats, const Transform& from_stored, const SplatFiles& files,
                       const Progress& progress) {
  const bool has_levels = files.wants_levels || splats.size() > files.max_splats;
  std::vector<SplatIds> tiles;
  cut_into_tiles(splats, indices_below(splats.size()), has_levels ? files.max_splats / kTilesInBudget : SIZE_MAX,
                 tiles);
  Json json{{"matrix", json_of(from_stored)}, {"max_drawn", files.max_splats}};
  for (std::size_t tile = 0; tile < tiles.size(); ++tile) {
    report_progress(progress, "packing the splats", static_cast<float>(tile) / static_cast<float>(tiles.size()));
    Json& entry = json["tiles"].emplace_back(json_of(bulk_of(splats, tiles[tile])));
    const auto add_level = [&](const Splats& level, const std::string& name, double error) {
      const std::string file = "splats/" + name + files.extension;
      write_splats(files.folder / file, level, {files.mode});
      entry["levels"].push_back(
          {{"file", file}, {"splats", level.size()}, {"error", json_of(static_cast<float>(error))}});
    };
    if (!has_levels) {
      add_level(splats, "scene", 0);
      continue;
    }
    const SplatChain chain =
        build_splat_chain(subset(splats, tiles[tile]), levels_for(splats.size(), files.max_splats));
    for (std::size_t level = 0; level < chain.levels.size(); ++level)
      add_level(chain.levels[level], std::to_string(tile) + "_LOD" + std::to_string(level), chain.errors[level]);
  }
  return json;
}

std::string write_page_collision(const Mesh& mesh, const Path& folder, float cell_m, Log& log) {
  std::string index = "collision/index.json";
  const Mesh z_up = transformed(mesh, to_y_up_metres({}).inverse());
  write_chunk_files(folder / index, {split_mesh(z_up, grid_around(z_up, cell_m), on_all_threads), folder / index}, {},
                    log);
  return index;
}

Json json_of(const Agent& agent) {
  return {{"radius_m", json_of(agent.radius_m)},
          {"height_m", json_of(agent.height_m)},
          {"step_height_m", json_of(agent.step_height_m)},
          {"max_slope_degrees", json_of(agent.max_slope_degrees)}};
}

std::string name_of_scene(const Path& input) { return named_beside(input, "").filename().string(); }

}  // namespace groundwork::jobs
