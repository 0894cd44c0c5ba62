#include "cut.h"
#include "groundwork/core/error.h"
#include "groundwork/core/text.h"

namespace groundwork {
namespace {

// Down to two digits, for a size that people can type.
float round_size(double metres) {
  const double step = std::pow(10, std::floor(std::log10(metres)) - 1);
  return static_cast<float>(std::floor(metres / step + 1e-6) * step);
}

}  // namespace

ChunkGrid grid_for_budget(const Mesh& mesh, std::size_t most_triangles, float largest_cell_m, const ForEach& for_each) {
  ChunkGrid grid = grid_around(mesh);
  const auto with_cell = [&grid](float cell_m) { return ChunkGrid{grid.bounds, {cell_m, cell_m}}; };
  const auto largest_at = [&](float cell_m) { return chunks::largest_chunk(mesh, with_cell(cell_m), for_each); };
  const double most_added = std::min(4.0 * mesh.triangles.size() + 2e6, 40e6);

  float cell_m = std::min(largest_cell_m, std::floor(std::max(grid.bounds.size().x, grid.bounds.size().y)) + 1);
  float too_large_m = cell_m;
  for (std::size_t largest = largest_at(cell_m); largest > most_triangles; largest = largest_at(cell_m)) {
    too_large_m = cell_m;
    cell_m = round_size(cell_m * std::clamp(std::sqrt(static_cast<double>(most_triangles) / largest), 0.25, 0.9));
    if (cell_m < 1e-3f || chunks::triangles_added(mesh, with_cell(cell_m)) > most_added) {
      throw Error(ErrorKind::kCheckFailed, "no cell size keeps every chunk to " + with_commas(most_triangles) +
                                               " triangles: at " + to_text(too_large_m) + " m the largest has " +
                                               with_commas(largest));
    }
  }
  while (too_large_m > 1.15f * cell_m) {
    const float between_m = round_size(0.5 * cell_m + 0.5 * too_large_m);
    if (between_m <= cell_m) break;
    (largest_at(between_m) <= most_triangles ? cell_m : too_large_m) = between_m;
  }
  return with_cell(cell_m);
}

}  // namespace groundwork
