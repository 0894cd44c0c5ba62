#include "groundwork/check/check.h"

#include <set>

#include "groundwork/samples/cover.h"
#include "groundwork/samples/rooms.h"
#include "support/support.h"

namespace groundwork::test {
namespace {
using namespace samples;

using Names = std::set<std::string>;
constexpr CheckSettings kQuick{.sightlines = 8000};

Names failures(const CheckReport& report, const CheckBudgets& budgets = {}) {
  Names names;
  for (const Overrun& overrun : find_overruns(report, budgets)) names.insert(overrun.figure);
  return names;
}

void add_places(std::vector<Vec3>& places, const Box& area) {
  for (int j = 0; j <= std::lround(area.size().y * 10); ++j) {
    for (int i = 0; i <= std::lround(area.size().x * 10); ++i) places.push_back(area.min + Vec3{0.1f * i, 0.1f * j, 0});
  }
}

// Four strips around a hole of one square metre.
Mesh floor_with_hole(const Box& floor, Vec3 hole) {
  Mesh mesh;
  const auto add = [&](float x0, float y0, float x1, float y1) {
    append(mesh, mesh_of(Quad{{x0, y0, floor.min.z}, {x1 - x0, 0, 0}, {0, y1 - y0, 0}}));
  };
  add(floor.min.x, floor.min.y, hole.x - 0.5f, floor.max.y);
  add(hole.x + 0.5f, floor.min.y, floor.max.x, floor.max.y);
  add(hole.x - 0.5f, floor.min.y, hole.x + 0.5f, hole.y - 0.5f);
  add(hole.x - 0.5f, hole.y + 0.5f, hole.x + 0.5f, floor.max.y);
  return mesh;
}

class CheckRooms : public testing::Test {
 protected:
  CheckRooms() {
    for (const Box& area : {Box{{0.7f, 2.4f, 0}, {8.4f, 2.6f, 0}}, Box{{4.3f, 0.3f, 0}, {5.7f, 2.3f, 0}},
                            Box{{6.5f, 1.2f, 0}, {8.4f, 2.3f, 0}}, Box{{9.2f, 1.8f, 0}, {12, 3.8f, 0}},
                            Box{{10.3f, 4.5f, 1.4f}, {12.7f, 5.7f, 1.4f}}}) {
      add_places(places_, area);
    }
  }
  CheckReport check(const Mesh& mesh) const { return check_collision({rooms_.splats, mesh, {}}, places_, kQuick); }

  Rooms rooms_ = make_rooms(1, 1.5f);
  std::vector<Vec3> places_;
};

TEST_F(CheckRooms, PassesTheTruth) {
  const CheckReport report = check(rooms_.truth);
  EXPECT_EQ(failures(report), Names{});
  EXPECT_LT(report.offset_cm.value(), 0.3);
  EXPECT_LT(report.floor_cm.value(), 0.3);
  EXPECT_GT(report.within_5cm.value(), 97);
  EXPECT_LT(report.phantom.value() + report.backfaces.value() + report.floor_holes.value() + report.shift_cm, 0.3);
  EXPECT_EQ(report.largest_hole_m2, 0);
  EXPECT_EQ(failures(report, {.triangles = 10, .defects = {}}), Names{"triangles"});
}

TEST_F(CheckRooms, MeasuresAShiftInAnyDirection) {
  Random random(1);
  for (const Vec3 way :
       {Vec3{1, 0, 0}, Vec3{0, -1, 0}, Vec3{0, 0, 1}, Vec3{0, 0, -1}, random.direction(), random.direction()}) {
    const CheckReport report = check(transformed(rooms_.truth, make_transform(way * 0.2f)));
    EXPECT_TRUE(failures(report).contains("shift_cm"));
    EXPECT_LT(length(report.shift - way * 0.2f), 0.01f);
  }
}

TEST_F(CheckRooms, FindsAnInvisibleWallAMissingWallAndWrongWinding) {
  const auto first_spot = [](const CheckReport& report, TroubleKind kind) {
    for (const TroubleSpot& spot : report.worst) {
      if (spot.kind == kind) return spot.position;
    }
    return Vec3{kInfinity, kInfinity, kInfinity};
  };
  Mesh blocked = rooms_.truth;
  append(blocked, mesh_of(Box{{10.6f, 1.5f, 0}, {10.65f, 4, 3}}));
  const CheckReport phantom = check(blocked);
  EXPECT_EQ(failures(phantom), (Names{"phantom", "largest_phantom_m2"}));
  EXPECT_NEAR(first_spot(phantom, TroubleKind::kPhantom).x, 10.625f, 0.03f);

  Mesh open = rooms_.truth;
  std::erase_if(open.triangles, [&](const Triangle& t) {
    return rooms_.landmarks.thin_wall.contains(open.vertices[t[0]]) && area_normal(open, t).z == 0;
  });
  const CheckReport leak = check(open);
  EXPECT_GT(leak.leak.value(), 4);
  EXPECT_NEAR(first_spot(leak, TroubleKind::kLeak).x, 8.82f, 0.05f);

  Mesh reversed = rooms_.truth;
  for (Triangle& triangle : reversed.triangles) std::swap(triangle[0], triangle[1]);
  EXPECT_GT(check(reversed).backfaces.value(), 99);
}

TEST_F(CheckRooms, GivesTheSameFiguresInAnyFrame) {
  const Mesh lowered = transformed(rooms_.truth, make_transform({0, 0, -0.03f}));
  const Quat turn{0.5f, 0.5f, 0.5f, 0.5f};
  const Transform to_stored = make_transform({}, turn, {4, 4, 4});
  std::vector<Vec3> places = places_;
  for (Vec3& place : places) place = to_stored.point(place);
  const TracedScene scene(turned(rooms_.splats, turn, 4), transformed(lowered, to_stored),
                          {rotated_axes(turn)[2], 0.25});
  const CheckReport report = check_collision(scene, places, kQuick);
  EXPECT_NEAR(report.floor_cm.value(), check(lowered).floor_cm.value(), 0.02);
  EXPECT_NEAR(report.floor_cm.value(), 3.1, 0.2);
  EXPECT_LT(length(report.shift - to_stored.vector({0, 0, -0.03f})), 0.02f);
}

TEST(Check, FindsOneSquareMetreAnywhereInALargeFloor) {
  const Box floor{{0, 0, 0}, {30, 20, 0}};
  Random random(2);
  Splats splats;
  cover(splats, Quad{{}, {30, 0, 0}, {0, 20, 0}}, {.spacing_m = 0.15f}, random);
  std::vector<Vec3> places;
  add_places(places, {{0.3f, 0.3f, 0}, {29.7f, 19.7f, 0}});
  for (const Vec3 hole :
       {Vec3{0.5f, 0.5f, 0}, Vec3{random.uniform(1, 29), random.uniform(1, 19), 0}, Vec3{29.5f, 7.03f, 0}}) {
    Mesh mesh = floor_with_hole(floor, hole);
    // A floor's underside does not make up for its top.
    if (hole.x > 29) append(mesh, mesh_of(Quad{{0, 0, -0.08f}, {0, 20, 0}, {30, 0, 0}}));
    const CheckReport report = check_collision({splats, mesh, {}}, places, kQuick);
    EXPECT_EQ(failures(report), Names{"largest_hole_m2"});
    EXPECT_NEAR(report.largest_hole_m2.value(), 1, 0.22);
    EXPECT_LT(length(report.worst.at(0).position - hole), 0.15f);
  }
}

TEST(Check, FindsAHoleInAFloorTooFaintToSee) {
  Random random(3);
  Splats splats;
  cover(splats, Quad{{}, {4, 0, 0}, {0, 4, 0}}, {.opacity = 0.1f}, random);
  cover(splats, Quad{{}, {0, 4, 0}, {0, 0, 3}}, {}, random);
  std::vector<Vec3> places;
  add_places(places, {{0.3f, 0.3f, 0}, {3.7f, 3.7f, 0}});
  const Mesh mesh = floor_with_hole({{}, {4, 4, 0}}, {2.05f, 2.05f, 0});
  EXPECT_NEAR(check_collision({splats, mesh, {}}, places, kQuick).largest_hole_m2.value(), 1, 0.01);
}

TEST(Check, JudgesASparseScanByItsOwnSpacing) {
  Random random(6);
  Splats splats;
  cover(splats, Quad{{}, {12, 0, 0}, {0, 12, 0}}, {.spacing_m = 0.3f}, random);
  std::vector<Vec3> places;
  add_places(places, {{0, 0, 0}, {12, 12, 0}});
  const auto check = [&](const Mesh& mesh) { return check_collision({splats, mesh, {}}, places, kQuick); };
  const Mesh short_floor = mesh_of(Quad{{-1, -1, 0}, {12.85f, 0, 0}, {0, 14, 0}});
  EXPECT_NEAR(check(short_floor).sparseness, 3, 0.5);
  EXPECT_EQ(failures(check(short_floor)), Names{});

  const Mesh missing_strip = mesh_of(Quad{{-1, -1, 0}, {12, 0, 0}, {0, 14, 0}});
  EXPECT_TRUE(failures(check(missing_strip)).contains("largest_hole_m2"));
  EXPECT_NEAR(check(missing_strip).largest_hole_m2.value_or(0), 12 * 0.8, 12 * 0.1);  // without the overhang
  Mesh with_pillar = short_floor;
  append(with_pillar, mesh_of(Box{{5, 5, 0}, {6, 6, 2.5f}}));
  EXPECT_TRUE(failures(check(with_pillar)).contains("largest_phantom_m2"));
}

TEST(Check, FindsNoHoleUnderASolid) {
  const Box floor{{0, 0, 0}, {4, 4, 0}};
  Random random(7);
  Splats splats;
  cover(splats, Quad{{}, {4, 0, 0}, {0, 4, 0}}, {}, random);
  std::vector<Vec3> places;
  add_places(places, {{0.3f, 0.3f, 0}, {3.7f, 3.7f, 0}});
  Mesh mesh = floor_with_hole(floor, {2.05f, 2.05f, 0});
  append(mesh, mesh_of(Box{{1.5f, 1.5f, -1}, {2.6f, 2.6f, 1.5f}}));
  const CheckReport report = check_collision({splats, mesh, {}}, places, kQuick);
  EXPECT_EQ(report.largest_hole_m2, 0);
  EXPECT_GT(report.largest_phantom_m2, 2);
}

// Nobody could stand behind such a wall, so it looks like a fence.
TEST(Check, CountsNoLeakWhereAPlumbWallStandsBeforeItsSplats) {
  const Quad floor{{}, {4, 0, 0}, {0, 4, 0}};
  Random random(7);
  Splats splats;
  cover(splats, floor, {}, random);
  cover(splats, Quad{{4, 0, 0}, {0, 0, 3}, {0, 4, 0}}, {}, random);
  std::vector<Vec3> places;
  add_places(places, {{1, 1, 0}, {3, 3, 0}});
  for (const float before_m : {0.12f, 0.4f}) {
    Mesh mesh = mesh_of(floor);
    append(mesh, mesh_of(Quad{{4 - before_m, 0, 0}, {0, 0, 3}, {0, 4, 0}}));
    const CheckReport report = check_collision({splats, mesh, {}}, places, kQuick);
    EXPECT_LT(report.leak_in_open.value(), 1) << before_m;
    EXPECT_EQ(report.phantom.value() > 4, before_m > 0.25f) << report.phantom.value();
  }
}

TEST(Check, FindsALeakUnderARamp) {
  const Quad floor{{}, {4, 0, 0}, {0, 4, 0}}, riser{{4, 0, 0}, {0, 0, 0.4f}, {0, 4, 0}};
  Random random(7);
  Splats splats;
  for (const Quad& quad : {floor, riser}) cover(splats, quad, {}, random);
  std::vector<Vec3> places;
  add_places(places, {{1, 1, 0}, {3, 3, 0}});
  Mesh mesh = mesh_of(floor);
  append(mesh, mesh_of(Quad{{3.2f, 0, 0.001f}, {0.8f, 0, 0.4f}, {0, 4, 0}}));
  const auto leak = [&] {
    return check_collision({splats, mesh, {}}, places, {.sightlines = 8000, .has_ramps = true}).leak.value();
  };
  EXPECT_GT(leak(), 5);
  append(mesh, mesh_of(riser));
  EXPECT_LT(leak(), 1);
}

TEST(Check, InventsNoSidewaysShiftOverABareFloor) {
  Random random(5);
  Splats splats;
  cover(splats, Quad{{}, {4, 0, 0}, {0, 4, 0}}, {}, random);
  std::vector<Vec3> places;
  add_places(places, {{0.3f, 0.3f, 0}, {3.7f, 3.7f, 0}});
  // Slightly tilted, so that sliding it far enough would fit as well as lowering it.
  const Mesh mesh = mesh_of(Quad{{-1, -1, 0.02f}, {6, 0, 0.02f}, {0, 6, 0}});
  const Vec3 shift = check_collision({splats, mesh, {}}, places, kQuick).shift;
  EXPECT_EQ(shift.x, 0);
  EXPECT_NEAR(shift.z, 0.03f, 0.005f);
}

TEST(Check, ViewsAnObjectFromAllAround) {
  const Box crate{{10, 0, 0}, {11, 0.8f, 0.6f}};
  Random random(4);
  Splats splats;
  cover(splats, crate, {.spacing_m = 0.02f}, random);
  const CheckReport report = check_collision({splats, mesh_of(crate), {}}, {}, kQuick);
  EXPECT_EQ(failures(report), Names{});
  EXPECT_FALSE(report.floor_holes || report.floor_cm || report.largest_hole_m2);
  const Mesh moved = transformed(mesh_of(crate), make_transform({0.2f, 0, 0}));
  EXPECT_NEAR(check_collision({splats, moved, {}}, {}, kQuick).shift_cm, 20, 1);
}

TEST(Check, DoesNotPassWhatItCannotSee) {
  Splats wisp;
  add_splat(wisp, {}, {1, 1, 1}, {}, 0.1f, {});
  const TracedScene scene(wisp, mesh_of(Box{{}, {1, 1, 1}}), {});
  EXPECT_TRUE(throws(ErrorKind::kCheckFailed, "cannot be checked", [&] { check_collision(scene, {}, kQuick); }));
}

}  // namespace
}  // namespace groundwork::test
