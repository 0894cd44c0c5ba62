#include "groundwork/walk/walk.h"

#include <numbers>
#include <numeric>

#include "groundwork/core/random.h"
#include "groundwork/mesh/clip.h"
#include "groundwork/mesh/repair.h"
#include "groundwork/samples/rooms.h"
#include "support/support.h"

namespace groundwork::test {
namespace {

using enum RouteOutcome;

const Mesh kFloor{{{-4, -1.5f, 0}, {4, -1.5f, 0}, {4, 1.5f, 0}, {-4, 1.5f, 0}}, {{0, 1, 2}, {0, 2, 3}}};
const Route kAlong{{-3, 0, 0}, {3, 0, 0}};

Mesh with_block(Mesh mesh, Vec3 low, Vec3 high) {
  append(mesh, surface_of(BoxVolume{(low + high) / 2, high - low, {}}));
  return mesh;
}

Mesh with_door(float width, float height = 2) {
  Mesh mesh = with_block(kFloor, {-0.1f, -2, 0}, {0.1f, -width / 2, 3});
  mesh = with_block(mesh, {-0.1f, width / 2, 0}, {0.1f, 2, 3});
  return with_block(mesh, {-0.1f, -2, height}, {0.1f, 2, 3});
}

// Floor, a slope that rises by `rise`, and a plateau.
Mesh with_bank(float degrees, float rise) {
  const float run = rise / std::tan(degrees * std::numbers::pi_v<float> / 180);
  Mesh mesh;
  for (const Vec3 point : {Vec3{-4, 0, 0}, Vec3{}, Vec3{run, 0, rise}, Vec3{4, 0, rise}}) {
    for (const float y : {1.5f, -1.5f}) mesh.vertices.push_back(point + Vec3{0, y, 0});
  }
  for (const std::uint32_t a : {0, 2, 4}) {
    mesh.triangles.push_back({a, a + 1, a + 3});
    mesh.triangles.push_back({a, a + 3, a + 2});
  }
  return mesh;
}

Mesh with_hole(float width) { return clipped(kFloor, {{}, {BoxVolume{{}, {width, width, 1}, {}}}, {}}); }

double area_of(const NavigationMesh& navigation) {
  const std::vector<double> islands = navigation.islands_m2();
  return std::accumulate(islands.begin(), islands.end(), 0.0);
}

RouteOutcome outcome_on(const Mesh& mesh, const Route& route = kAlong, const Agent& agent = {}) {
  return NavigationMesh(mesh, {}, agent).walk(mesh, {route})[0].outcome;
}

// The navigation mesh shows clear floor, so only the capsule's own contacts can tell.
RouteResult walk_blind(const Mesh& mesh) {
  static const NavigationMesh clear_floor(kFloor, {});
  return clear_floor.walk(mesh, {kAlong})[0];
}

TEST(Capsule, WalksClearFloorAndStopsAtAWall) {
  EXPECT_EQ(walk_blind(kFloor).outcome, kArrived);
  EXPECT_NEAR(walk_blind(kFloor).walked_m, 6, 0.2);
  const RouteResult result = walk_blind(with_block(kFloor, {0, -2, 0}, {0.001f, 2, 3}));
  EXPECT_EQ(result.outcome, kStuck);
  EXPECT_NEAR(result.end.x, -0.25, 0.005);
}

TEST(Capsule, ClimbsStepsUpToTheStepHeight) {
  EXPECT_EQ(walk_blind(with_block(kFloor, {0, -2, 0}, {1, 2, 0.3f})).outcome, kArrived);
  EXPECT_EQ(walk_blind(with_block(kFloor, {0, -2, 0}, {1, 2, 0.32f})).outcome, kStuck);
}

TEST(Capsule, ClimbsSlopesUpToTheLimit) {
  EXPECT_GT(walk_blind(with_bank(43, 1)).end.x, 2.5f);
  EXPECT_LT(walk_blind(with_bank(48, 1)).end.x, 0.3f);
}

TEST(Capsule, NeedsItsOwnWidthAndHeight) {
  EXPECT_EQ(walk_blind(with_door(0.52f, 1.72f)).outcome, kArrived);
  EXPECT_EQ(walk_blind(with_door(0.48f)).outcome, kStuck);
  EXPECT_EQ(walk_blind(with_door(1, 1.68f)).outcome, kStuck);
}

TEST(Capsule, FallsThroughAHoleWiderThanItself) {
  EXPECT_EQ(walk_blind(with_hole(0.3f)).outcome, kArrived);
  for (const float width : {0.7f, 1.0f, 2.0f}) {
    const RouteResult result = walk_blind(with_hole(width));
    EXPECT_EQ(result.outcome, kFell) << width;
    EXPECT_NEAR(result.end.x, -width / 2, 0.3);
  }
  EXPECT_EQ(walk_blind({}).outcome, kFell);
}

TEST(Navigation, AHoleCostsAreaAndIsWalkedAround) {
  const double whole = area_of(NavigationMesh(kFloor, {}));
  EXPECT_NEAR(whole, 7.5 * 2.5, 0.7);
  EXPECT_NEAR(whole - area_of(NavigationMesh(with_hole(1), {})), 2.2, 0.3);
  EXPECT_EQ(outcome_on(with_hole(1)), kArrived);
}

TEST(Navigation, ADoorOf70CentimetresIsOpenAtAnyAngleAndOneOf45IsNot) {
  Random random(6);
  for (int round = 0; round < 24; ++round) {
    const Transform turn = make_transform({}, rotation_from_degrees({0, 0, 3.75f * static_cast<float>(round)}));
    Mesh mesh = with_door(0.7f);
    for (Vec3& vertex : mesh.vertices) vertex += random.direction() * 0.02f;
    const Route route{turn.point({-3, 1, 0}), turn.point({3, 1, 0})};
    EXPECT_EQ(outcome_on(transformed(mesh, turn), route), kArrived) << round;
  }
  EXPECT_EQ(outcome_on(with_door(0.45f)), kNoPath);
  EXPECT_EQ(outcome_on(with_door(0.7f), kAlong, {.radius_m = 0.4f}), kNoPath);
}

TEST(Navigation, AKerbWithASlopingSideIsAStepAndABankIsNot) {
  EXPECT_EQ(outcome_on(with_bank(55, 0.2f), {kAlong.from, {3, 0, 0.2f}}), kArrived);
  EXPECT_EQ(outcome_on(with_bank(55, 0.5f), {kAlong.from, {3, 0, 0.5f}}), kNoPath);
  EXPECT_EQ(outcome_on(with_bank(40, 1), {kAlong.from, {3, 0, 1}}, {.step_height_m = 0}), kArrived);
}

TEST(Navigation, ASlopeAtTheFootOfAStepCountsTowardsItsHeight) {
  const auto outcome = [](float top) {
    return outcome_on(with_block(with_bank(30, 0.06f), {0.11f, -1.5f, 0}, {4, 1.5f, top}), {kAlong.from, {3, 0, top}});
  };
  EXPECT_EQ(outcome(0.27f), kArrived);
  EXPECT_EQ(outcome(0.32f), kNoPath);
}

TEST(Navigation, RoutesAreFarApartAndSpreadByArea) {
  Mesh mesh = kFloor;
  append(mesh, transformed(kFloor, make_transform({3000, 0, 40}, {}, {3, 1, 1})));
  append(mesh, transformed(kFloor, make_transform({0, 9, 0}, {}, {0.5f, 1, 1})));
  const NavigationMesh navigation(mesh, {});
  const std::vector<double> islands = navigation.islands_m2();
  ASSERT_EQ(islands.size(), 3u);
  EXPECT_DOUBLE_EQ(navigation.routable_m2(), islands[0] + islands[1]);
  const std::vector<Route> routes = navigation.random_routes(2000, 1);
  ASSERT_EQ(routes.size(), 2000u);
  double on_the_largest = 0;
  for (const Route& route : routes) {
    EXPECT_GE(length(route.to - route.from), kShortestRouteM - 1e-3f);
    EXPECT_LT(length(route.to - route.from), 25);
    on_the_largest += route.from.x > 100;
  }
  // The middle of the smaller island is within 5 m of all the rest of it.
  EXPECT_NEAR(on_the_largest / 2000, islands[0] / (islands[0] + 0.7 * islands[1]), 0.04);
  EXPECT_NE(navigation.random_routes(1, 2)[0].from, routes[0].from);
}

TEST(Navigation, TheSavedSurfaceHasNoCracksBetweenTiles) {
  Mesh mesh = transformed(with_bank(20, 0.5f), make_transform({}, rotation_from_degrees({5, 0, 30}), {3, 7, 3}));
  const NavigationMesh navigation(mesh, {});
  mesh = navigation.surface();
  // A surface without holes or cracks has as many vertices and faces as edges, and one more.
  const std::size_t edges = (3 * mesh.triangles.size() + count_defects(mesh).boundary_edges) / 2;
  EXPECT_EQ(mesh.vertices.size() + mesh.triangles.size(), edges + 1);
  EXPECT_NEAR(surface_area(mesh) / area_of(navigation), 1.02, 0.02);
}

TEST(Navigation, RefusesWhatCannotBeBuilt) {
  EXPECT_TRUE(throws(ErrorKind::kBadInput, "too much floor", [] { NavigationMesh(kFloor, {{0, 0, 1}, 1000}); }));
  EXPECT_TRUE(throws(ErrorKind::kBadInput, "km wide", [] { NavigationMesh(kFloor, {{0, 0, 1}, 1e6}); }));
  EXPECT_TRUE(throws(ErrorKind::kUsage, "twice its radius", [] { NavigationMesh(kFloor, {}, {.radius_m = 1}); }));
  EXPECT_TRUE(NavigationMesh(kFloor, {{0, 0, -1}, 1}).random_routes(5, 1).empty());
}

TEST(Sample, TheCapsuleGoesThroughTheDoorAndUpTheStairsInAnyFrame) {
  const samples::Rooms rooms = samples::make_rooms(1, 4);
  const samples::RoomsLandmarks& at = rooms.landmarks;
  const Transform store = make_transform({100, -50, 7}, rotation_from_degrees({100, 20, 30}), {0.25f, 0.25f, 0.25f});
  const Mesh mesh = transformed(rooms.truth, store);
  const NavigationMesh navigation(mesh, {normalized(store.vector({0, 0, 1})), 4});
  std::vector<Route> routes = navigation.random_routes(100, 1);
  for (const Route route : {Route{at.living_room, at.hall}, Route{at.stair_foot, at.stair_top},
                            Route{at.stair_top, at.living_room}, Route{at.ramp_foot, at.ramp_top}}) {
    routes.push_back({store.point(route.from), store.point(route.to)});
  }
  const std::vector<RouteResult> results = navigation.walk(mesh, routes);
  ASSERT_EQ(results.size(), 104u);
  for (std::size_t i = 0; i < routes.size(); ++i) {
    EXPECT_EQ(results[i].outcome, kArrived) << i;
    EXPECT_LT(4 * length(results[i].end - routes[i].to), 0.4f) << i;
  }
  EXPECT_LT(results[101].walked_m, length(at.stair_top - at.stair_foot)) << "it went straight up the stairs";
}

Exploration explored(const Mesh& mesh, Vec3 start = kAlong.from, bool try_doors = false) {
  return NavigationMesh(mesh, {}).explore(mesh, start, try_doors);
}

TEST(Exploration, MeasuresWhatIsInTheWay) {
  const auto expect_obstacle = [](const Mesh& mesh, ObstacleKind kind, float size, float within) {
    const Obstacle obstacle = explored(mesh).unreachable.at(0).obstacle;
    EXPECT_EQ(obstacle.kind, kind) << size;
    EXPECT_NEAR(obstacle.size, size, within);
    EXPECT_NEAR(obstacle.position.x, 0, 0.7f) << size;
  };
  expect_obstacle(with_block(kFloor, {0, -1.5f, 0}, {4, 1.5f, 0.33f}), ObstacleKind::kStep, 0.33f, 0.01f);
  expect_obstacle(with_door(0.45f), ObstacleKind::kGap, 0.45f, 0.02f);
  expect_obstacle(with_door(1, 1.4f), ObstacleKind::kLowCeiling, 1.4f, 0.01f);
  expect_obstacle(clipped(kFloor, {{}, {BoxVolume{{}, {1.2f, 4, 1}, {}}}, {}}), ObstacleKind::kHole, 1.2f, 0.05f);
  expect_obstacle(with_bank(52, 0.8f), ObstacleKind::kSlope, 52, 1);
  expect_obstacle(with_door(0), ObstacleKind::kWall, 0, 0);
  EXPECT_TRUE(explored(with_door(0.9f)).unreachable.empty());
}

TEST(Exploration, ALedgeCanBeLeftButNotClimbed) {
  const Mesh mesh = with_block(kFloor, {0, -1.5f, 0}, {4, 1.5f, 0.8f});
  EXPECT_TRUE(explored(mesh, {3, 0, 0.8f}).unreachable.empty());
  EXPECT_EQ(explored(mesh).unreachable.size(), 1u);
  EXPECT_FALSE(explored(mesh, {30, 0, 0}).start);
}

TEST(Exploration, EscapesBehindADoorAreSoughtOnlyOnRequest) {
  Mesh mesh = with_block(with_door(0), {-4.1f, -2, 0}, {-4, 2, 3});
  mesh = with_block(with_block(mesh, {-4, -1.6f, 0}, {4, -1.5f, 3}), {-4, 1.5f, 0}, {4, 1.6f, 3});
  EXPECT_TRUE(explored(mesh).escapes.empty());
  const std::vector<Escape> escapes = explored(mesh, kAlong.from, true).escapes;
  ASSERT_EQ(escapes.size(), 1u);
  EXPECT_FALSE(escapes[0].is_reachable);
  EXPECT_NEAR(escapes[0].position.x, 4, 0.3f);
  EXPECT_NEAR(escapes[0].width_m, 3, 0.5f);
  EXPECT_TRUE(explored(mesh, kAlong.to).escapes.at(0).is_reachable);
}

TEST(Trouble, SpotsAreGroupedWithFallsFirst) {
  const std::vector<TroubleSpot> spots =
      trouble_spots({{kStuck, {9, 0, 0}}, {kStuck, {}}, {kArrived, {}}, {kStuck, {0.5f, 0, 0}}, {kFell, {}}}, 1);
  ASSERT_EQ(spots.size(), 3u);
  EXPECT_EQ(spots[0].outcome, kFell);
  EXPECT_EQ(spots[1].routes, 2u);
  EXPECT_EQ(spots[2].position.x, 9);
}

}  // namespace
}  // namespace groundwork::test
