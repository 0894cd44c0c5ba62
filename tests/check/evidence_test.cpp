#include "groundwork/check/evidence.h"

#include "groundwork/samples/cover.h"
#include "support/support.h"

namespace groundwork::test {
namespace {
using namespace check;

TracedScene boxes(const std::vector<Box>& all, float spacing_m) {
  Splats splats;
  Random random(1);
  for (const Box& box : all) samples::cover(splats, box, {.spacing_m = spacing_m}, random);
  return {splats, samples::mesh_of(samples::Quad{{}, {1, 0, 0}, {0, 1, 0}}), {}};
}

TEST(Evidence, FindsTheRoomThatHasNoStandingPlaceAndNotItsRoof) {
  const TracedScene scene = boxes({{{0, 0, 0}, {4, 3, 2.5f}}, {{5, 0, 0}, {8, 3, 2.5f}}}, 0.06f);
  std::vector<Vec3> known;
  for (int x = 3; x <= 37; ++x) {
    for (int y = 3; y <= 27; ++y) known.push_back({0.1f * x, 0.1f * y, 0});
  }
  const std::vector<Vec3> missed = find_missed_rooms(scene, known, {});
  EXPECT_NEAR(missed.size() / 100.0, 2.5 * 2.5, 1);
  for (const Vec3 point : missed) ASSERT_TRUE((Box{{5.2f, 0.2f, -0.05f}, {7.8f, 2.8f, 0.05f}}.contains(point)));
  known.insert(known.end(), missed.begin(), missed.end());
  EXPECT_TRUE(find_missed_rooms(scene, known, {}).empty());
}

TEST(Evidence, ACrateIsNoRoom) {
  EXPECT_TRUE(find_missed_rooms(boxes({{{0, 0, 0}, {2, 2, 1.2f}}}, 0.03f), {}, {}).empty());
}

TEST(Evidence, OnlySkyWithinSightCounts) {
  const TracedScene scene = boxes({{{0, 0, 0}, {1, 1, 1}}}, 0.2f);
  const std::vector<Vec3> places{{0, 0, 0}}, sky{{0, 0, 3.5f}, {2, 0, 1}, {0, 0, 12}, {20, 0, 1}};
  EXPECT_EQ(count_within_sight(scene, places, sky), 2);
}

}  // namespace
}  // namespace groundwork::test
