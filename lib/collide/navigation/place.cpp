#include "navigation/place.h"

#include <bitset>
#include <numbers>

#include "field/deposit.h"
#include "groundwork/core/error.h"
#include "groundwork/core/text.h"
#include "navigation/seal.h"
#include "navigation/sight.h"
#include "parallel.h"

namespace groundwork::collide {
namespace {

constexpr double kMostCells = 2e9;
constexpr float kSolidDepth = 0.3f;  // optical depth a cell
constexpr float kDenseDepth = 1.2f;

// The survey's grids span the whole box, so places far apart would cost minutes and gigabytes for the void between.
void refuse_scattered(const Workspace& space, float affordable_cell_m) {
  if (affordable_cell_m < 2 * kCellM) return;
  constexpr std::size_t kSide = 64;
  std::bitset<kSide * kSide> used;
  const auto step = [](float share) { return static_cast<std::size_t>(std::clamp(share * kSide, 0.f, kSide - 1.f)); };
  for (const Gaussian& gaussian : space.gaussians)
    used.set(step(gaussian.mean.x / space.size_m.x) * kSide + step(gaussian.mean.y / space.size_m.y));
  if (used.count() >= kSide / 2) return;
  throw Error(ErrorKind::kResource, "the scene's parts lie far apart, over " + to_fixed(space.size_m.x, 0) + " x " +
                                        to_fixed(space.size_m.y, 0) + " m; make a mesh for each, with --bounds");
}

Place examine(const DensityField& field, const Evidence& evidence, const Agent& agent, std::optional<Vec3> start) {
  BitGrid solid = solid_cells(field, kSolidDepth);
  Spans spans(field, solid, agent);
  Floors floors;
  BitGrid dense;
  side_by_side([&] { floors = choose_floors(spans, solid, evidence, start); },
               [&] { dense = solid_cells(field, kDenseDepth); });
  return {std::move(solid), std::move(dense), std::move(spans), std::move(floors)};
}

}  // namespace

Gaussian floor_tile(Vec3 centre, float cell_m, float optical_depth) {
  constexpr float kWidthCells = 0.7f;
  return make_gaussian(centre, rotated_axes({}), Vec3{kWidthCells, kWidthCells, 0} * cell_m,
                       optical_depth / (2 * std::numbers::pi_v<float> * kWidthCells * kWidthCells));
}

void deposit_for_survey(std::span<const Gaussian> gaussians, DensityField& field) {
  const auto everywhere = [](Coord) { return true; };
  deposit(gaussians, everywhere, kSolidDepth, field);
}

Place survey_field(DensityField field, const Evidence& evidence, const Agent& agent, std::optional<Vec3> start) {
  Place place = examine(field, evidence, agent, std::nullopt);
  Gaussians patches;
  for (const Vec3 hole : find_floor_holes(place.spans, place.floors, place.solid, field)) {
    patches.push_back(floor_tile(hole, field.voxel_m(), 1.5f));
  }
  if (!patches.empty() || start) {
    deposit_for_survey(patches, field);
    place = examine(field, evidence, agent, start);
  }
  place.patches = std::move(patches);
  return place;
}

std::optional<Place> survey_place(Workspace& space, const SurveySettings& settings) {
  space.size_m.z += settings.agent.height_m;
  const double volume_m3 = double{space.size_m.x} * space.size_m.y * std::max(space.size_m.z, 64 * kCellM);
  const auto affordable_m = static_cast<float>(std::cbrt(volume_m3 / kMostCells));
  refuse_scattered(space, affordable_m);
  const float cell_m = std::max(survey_cell_m(space.splat_scale_m), affordable_m);
  DensityField field(space.size_m, cell_m);
  deposit_for_survey(space.gaussians, field);

  const auto start = settings.start ? std::optional(space.from_stored.point(*settings.start)) : std::nullopt;
  Place place = survey_field(std::move(field), {space.gaussians}, settings.agent, start);
  if (start && place.floors.close_area_m2 == 0) {
    throw Error(ErrorKind::kUsage, "there is no floor to stand on at the start, or below it");
  }
  if (!start && place.floors.close_area_m2 < kSmallestFloorM2) return std::nullopt;
  space.gaussians.insert(space.gaussians.end(), place.patches.begin(), place.patches.end());
  return place;
}

}  // namespace groundwork::collide
