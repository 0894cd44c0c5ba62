#include "surface/tile_field.h"

#include "field/closing.h"
#include "field/unseen.h"

namespace groundwork::collide {
namespace {

class SplatCounts {
 public:
  SplatCounts(const Gaussians& gaussians, const Box& box, float cell_m)
      : cell_m_(cell_m),
        first_(floor_int(box.min / cell_m)),
        cells_{floor_int(box.max / cell_m) - first_ + Coord{1, 1, 1}},
        counts_(gaussians.empty() ? 0 : cells_.count()) {
    for (const Gaussian& gaussian : gaussians) {
      const Coord cell = floor_int(gaussian.mean / cell_m_) - first_;
      if (cells_.contains(cell) && counts_[cells_.index(cell)] < UINT16_MAX) ++counts_[cells_.index(cell)];
    }
  }

  // The splats in the eight cells that meet nearest to a point, by the square metre of a sheet through them.
  float per_m2(Vec3 point) const {
    if (counts_.empty()) return 0;
    // The bias settles ties, which the middles of leaves often are, alike in every tile. It leans down, since the
    // surface of level ground may lie in the leaves above its splats.
    const Coord high = nearest_int(point / cell_m_ + Vec3{0.01f, 0.01f, -0.13f}) - first_;
    int sum = 0;
    for_cells(cells_, high - Coord{1, 1, 1}, high, [&](Coord cell) { sum += counts_[cells_.index(cell)]; });
    return sum / (4 * cell_m_ * cell_m_);
  }

 private:
  float cell_m_;
  Coord first_;
  Extent cells_;
  std::vector<std::uint16_t> counts_;
};

const BitGrid& open_cells(const Visibility& visibility, int grade) {
  return grade < kFirstFarGrade ? visibility.seen() : visibility.glimpsed();
}

// How far from the floors a grade goes.
float reach_of_grade_m(int grade) { return kFinestGradeM + kNextGradeM * static_cast<float>((1 << grade) - 1); }

GradedField empty_field(const Tile& tile, const Gaussians& gaussians, const TileContext& context) {
  const Resolution& resolution = context.resolution;
  const float cell_m = kDistanceGridCells * context.place.spans.cell_m();
  std::optional<SplatCounts> counts;
  if (resolution.fewest_splats_per_m2 > 0)
    counts.emplace(gaussians, intersection(tile.halo(), {{}, context.frame.size_m}), cell_m);
  const auto is_needed = [&](int grade, Coord leaf) {
    const float leaf_m = kLeafSide * resolution.voxel_of(grade);
    const Vec3 centre = (to_vec3(leaf) + all_axes(0.5f)) * leaf_m;
    if (context.visibility.distance_from_close_m(centre) > reach_of_grade_m(grade) + std::max(0.f, leaf_m - cell_m))
      return false;
    return grade > 0 || !counts || counts->per_m2(centre) >= resolution.fewest_splats_per_m2;
  };
  return {context.frame.size_m, resolution.voxel_m, resolution.grades, is_needed, tile.halo()};
}

GradedField::LeafTest leaves_in_sight(const Tile& tile, const TileContext& context) {
  return [&](int grade, Coord leaf) {
    const float voxel_m = context.resolution.voxel_of(grade), cell_m = context.place.spans.cell_m();
    const Vec3 low = to_vec3(leaf * kLeafSide - Coord{1, 1, 1}) * voxel_m,
               high = low + all_axes((kLeafSide + 2) * voxel_m);
    if (!overlap_in_plan(tile.halo(voxel_m), {low, high})) return false;
    return context.keep_all ||
           open_cells(context.visibility, grade).any(nearest_int(low / cell_m), nearest_int(high / cell_m));
  };
}

// Whether a floor stops at a span because the scan does, and not at a wall or over a drop.
bool scan_ends_at(const Place& place, std::uint32_t span, int heading) {
  const std::uint32_t next = place.spans[span].beside[heading];
  if (next != kNoSpan && place.floors.footing[next] != Footing::kNone) return false;
  const Coord cell = place.spans[span].cell, step = kHeadings[heading];
  if (place.solid.any(cell + step + Coord{0, 0, 2}, cell + step + Coord{0, 0, 3})) return false;
  for (int out = kRaggedEndCells; out <= kEmptyBeyondCells; ++out) {
    if (const auto [first, end] = place.spans.column(cell + step * out); first != end) return false;
  }
  return true;
}

// A faint sheet just under the floors closes holes that are too small for the survey's cells, and goes on for a cell
// where the scan frays out. Fitting ignores it.
Gaussians underlay(const Place& place, const Box& within) {
  const Spans& spans = place.spans;
  const float cell_m = spans.cell_m();
  Gaussians discs;
  for (std::uint32_t i = 0; i < spans.size(); ++i) {
    const Footing footing = place.floors.footing[i];
    if (footing != Footing::kClose && footing != Footing::kFringe) continue;
    const Vec3 at = spans.position(i) - Vec3{0, 0, kUnderlayBelowM};
    if (!within.contains(at)) continue;
    discs.push_back(floor_disc(at, cell_m, kUnderlayDepth));
    for (int heading = 0; heading < 4; ++heading) {
      if (!scan_ends_at(place, i, heading)) continue;
      for (const Vec3 centre : {at, at + to_vec3(kHeadings[heading]) * cell_m})
        discs.push_back(floor_disc(centre, cell_m, 2 * kUnderlayDepth));
    }
  }
  return discs;
}

}  // namespace

TileField field_of_tile(const Tile& tile, Gaussians gaussians, const TileContext& context) {
  GradedField field = empty_field(tile, gaussians, context);
  std::vector<Gaussians> by_grade = field.dealt(std::move(gaussians));
  const GradedField::LeafTest wanted = leaves_in_sight(tile, context);
  for (int grade = 0; grade < field.grades(); ++grade) field.deposit(grade, by_grade[grade], wanted, kSurfaceLevel);
  field.deposit(0, underlay(context.place, tile.halo(context.resolution.voxel_m)), wanted, kSurfaceLevel);
  field.pad(wanted);
  return {std::move(field), std::move(by_grade)};
}

void fill_field(GradedField& field, const TileContext& context) {
  for (int grade = 0; grade < field.grades(); ++grade) {
    const auto is_out_of_reach = [&](Coord leaf) {
      const Vec3 centre = field[grade].centre_of(leaf * kLeafSide + Coord{4, 4, 4});
      return context.visibility.distance_from_any_m(centre) > kOutOfReachM;
    };
    if (grade > 0) close_gaps(field[grade], kSurfaceLevel, grade < kFirstFarGrade ? 1 : 2, is_out_of_reach);
    if (!context.keep_all)
      fill_unseen(open_cells(context.visibility, grade), context.place.spans.cell_m(), kSurfaceLevel, field[grade]);
  }
  field.add_rims();
}

double fine_area_m2(const Place& place, const Visibility& visibility, std::size_t span) {
  const float distance_m = visibility.distance_from_close_m(place.spans.position(span));
  const float share = distance_m <= reach_of_grade_m(0) ? 1 : distance_m <= reach_of_grade_m(1) ? 1 / 4.f : 1 / 32.f;
  return share * kSurfacePerTop * place.spans.cell_m() * place.spans.cell_m();
}

double fine_area_m2(const Place& place, const Visibility& visibility) {
  double area_m2 = 0;
  for (std::size_t i = 0; i < place.spans.size(); ++i) area_m2 += fine_area_m2(place, visibility, i);
  return area_m2;
}

}  // namespace groundwork::collide
