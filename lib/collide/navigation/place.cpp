#include "navigation/place.h"

#include <numbers>

#include "field/deposit.h"
#include "navigation/seal.h"
#include "tuning.h"

namespace groundwork::collide {

Gaussian floor_disc(Vec3 centre, float cell_m, float optical_depth) {
  return make_gaussian(centre, rotated_axes({}), Vec3{kDiscScaleCells, kDiscScaleCells, 0} * cell_m,
                       optical_depth / (2 * std::numbers::pi_v<float> * kDiscScaleCells * kDiscScaleCells));
}

Place survey_place(SurveyField&& field, const Evidence& evidence, const Agent& agent, std::optional<Vec3> start) {
  std::optional<Spans> spans(std::in_place, field, agent);
  Floors floors = choose_floors(*spans, field.solid, evidence, std::nullopt);
  Gaussians patches;
  for (const Vec3 hole : find_floor_holes(*spans, floors, field))
    patches.push_back(floor_disc(hole, field.cell_m(), kPatchDepth));
  if (!patches.empty()) {
    spans.reset();
    DensityField sheets(field.size_m(), field.cell_m());
    deposit(patches, every_leaf, kSolidDepth, sheets);
    field.add(sheets);
    spans.emplace(field, agent);
  }
  if (!patches.empty() || start) floors = choose_floors(*spans, field.solid, evidence, start);
  return {std::move(field.solid), std::move(field.dense), std::move(*spans), std::move(floors), std::move(patches)};
}

}  // namespace groundwork::collide
