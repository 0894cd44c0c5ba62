#include "navigation/place.h"

#include <numbers>

#include "field/deposit.h"
#include "navigation/seal.h"
#include "navigation/sight.h"
#include "parallel.h"
#include "tuning.h"

namespace groundwork::collide {
namespace {

Place examine(const DensityField& field, const Evidence& evidence, const Agent& agent, std::optional<Vec3> start) {
  BitGrid solid = solid_cells(field, kSolidDepth);
  Spans spans(field, solid, agent);
  Floors floors = choose_floors(spans, solid, evidence, start);
  return {std::move(solid), {}, std::move(spans), std::move(floors)};
}

}  // namespace

Gaussian floor_disc(Vec3 centre, float cell_m, float optical_depth) {
  return make_gaussian(centre, rotated_axes({}), Vec3{kDiscScaleCells, kDiscScaleCells, 0} * cell_m,
                       optical_depth / (2 * std::numbers::pi_v<float> * kDiscScaleCells * kDiscScaleCells));
}

Place survey_place(DensityField field, const Evidence& evidence, const Agent& agent, std::optional<Vec3> start) {
  std::optional<Place> place = examine(field, evidence, agent, std::nullopt);
  Gaussians patches;
  for (const Vec3 hole : find_floor_holes(place->spans, place->floors, place->solid, field))
    patches.push_back(floor_disc(hole, field.voxel_m(), kPatchDepth));
  if (!patches.empty() || start) {
    place.reset();
    deposit(patches, every_leaf, kSolidDepth, field);
    place = examine(field, evidence, agent, start);
  }
  place->dense = solid_cells(field, kDenseDepth);
  place->patches = std::move(patches);
  return std::move(*place);
}

}  // namespace groundwork::collide
