#include <numbers>

#include "bodies.h"
#include "groundwork/core/files.h"
#include "groundwork/physics/mass.h"
#include "support/schema.h"
#include "support/support.h"

namespace groundwork::test {
namespace {

constexpr double kPi = std::numbers::pi;
const std::string kDensity2 = R"({"material": {"density_kg_m3": 2}})";
const BoxShape kCube{{}, {1, 1, 1}, {}};

const std::string kEverything = R"({"version": 1, "mobility": "movable", "simulate": true, "start_kinematic": true,
  "start_awake": false, "weld_to_parent": true, "mass_kg": 4.5, "centre_of_mass_offset_m": [0, 0, -0.1],
  "inertia_scale": [1, 2, 3], "material": {"friction": 0.3, "restitution": 0.2, "density_kg_m3": 700},
  "gravity": {"kind": "box", "centre_m": [1, 2, 3], "size_m": [4, 5, 6], "strength_m_s2": 3}, "linear_damping": 1,
  "angular_damping": 2, "max_angular_velocity_deg_s": 90, "sleep_threshold": 0.1, "stabilisation_threshold": 0.2,
  "wake_counter_s": 1, "position_iterations": 4, "velocity_iterations": 2, "dominance_group": 10, "ccd": true,
  "step_up": false, "always_create_physics_state": true, "contact_events": true, "overlap_events": true,
  "sleep_events": true, "collision": {"preset": "Ghost", "enabled": "both", "object_type": "Hair",
  "responses": {"Pawn": "overlap"}, "custom_channels": [{"name": "Hair", "default_response": "ignore"},
  {"name": "Laser", "trace": true}], "custom_presets": [{"name": "Ghost", "enabled": "query", "object_type": "Pawn",
  "responses": {"Laser": "ignore"}}]}})";

void expect_moments(const MassProperties& mass, double kg, std::array<double, 3> moments, double share = 1e-5) {
  EXPECT_NEAR(mass.mass_kg, kg, share * kg);
  std::array<double, 3> found = mass.principal_inertia_kg_m2;
  std::sort(found.begin(), found.end());
  std::sort(moments.begin(), moments.end());
  for (int i = 0; i < 3; ++i) EXPECT_NEAR(found[i], moments[i], share * moments[2]);
}

TEST(Mass, OfPrimitivesAgreesWithTheFormulasWhereverTheyLie) {
  Random random(1);
  for (int i = 0; i < 20; ++i) {
    const Transform place = make_transform(random.direction() * 3, random_turn(random));
    const auto mass_of = [&](const ShapeGeometry& shape) {
      return mass_properties(body_of({transformed(shape, place)}, kDensity2));
    };
    const BoxShape box{{}, {1, 2, 3}, {}};
    for (const ShapeGeometry& form :
         std::vector<ShapeGeometry>{box, *make_hull(mesh_of(box).vertices), MeshShape{mesh_of(box)}}) {
      expect_moments(mass_of(form), 12, {13, 10, 5});
      EXPECT_LT(length(mass_of(form).centre_m - place.point({})), 1e-5);
      EXPECT_NEAR(
          mass_of(form).inertia_kg_m2[0][0] + mass_of(form).inertia_kg_m2[1][1] + mass_of(form).inertia_kg_m2[2][2], 28,
          1e-3);
    }
    const MassProperties turned = mass_of(box);
    const auto& moments = turned.principal_inertia_kg_m2;
    const Vec3 long_axis =
        rotated_axes(turned.principal_axes)[std::min_element(moments.begin(), moments.end()) - moments.begin()];
    EXPECT_NEAR(std::abs(dot(long_axis, place.vector({0, 0, 1}))), 1, 1e-4);

    const double r = 0.5, h = 2, ball = 2 * 4 * kPi / 3 * r * r * r, tube = 2 * kPi * r * r * h;
    expect_moments(mass_of(SphereShape{{}, 0.5f}), ball, {0.4 * ball * r * r, 0.4 * ball * r * r, 0.4 * ball * r * r});
    const double across = tube * (h * h / 12 + r * r / 4) + ball * (0.4 * r * r + h * h / 4 + 3 * h * r / 8);
    expect_moments(mass_of(CapsuleShape{{0, 0, -1}, {0, 0, 1}, 0.5f}), ball + tube,
                   {across, across, (tube / 2 + 0.4 * ball) * r * r});
  }
}

TEST(Mass, ComesFromTheOverrideThenTheDensityThenOneKilogram) {
  EXPECT_EQ(mass_properties(body_of({kCube})).mass_kg, 1);
  expect_moments(mass_properties(body_of({kCube}, R"({"mass_kg": 6, "material": {"density_kg_m3": 2}})")), 6,
                 {1, 1, 1});
  const MassProperties adjusted = mass_properties(
      body_of({kCube}, R"({"mass_kg": 6, "inertia_scale": [1, 2, 3], "centre_of_mass_offset_m": [0, 0, 0.25]})"));
  expect_moments(adjusted, 6, {1, 2, 3});
  EXPECT_EQ(adjusted.centre_m, (Vec3{0, 0, 0.25f}));
}

TEST(Mass, CountsAnOverlapOnceAtTheHigherDensity) {
  const BoxShape beside{{0.5f, 0, 0}, {1, 1, 1}, {}};
  expect_moments(mass_properties(body_of({kCube, beside, kCube, SphereShape{{}, 0.3f}}, kDensity2)), 3,
                 {0.5, 0.8125, 0.8125}, 1e-4);
  const MassProperties mixed = mass_properties(body_of(
      {kCube, beside}, R"({"material": {"density_kg_m3": 2}, "shape_materials": {"1": {"density_kg_m3": 10}}})"));
  EXPECT_NEAR(mixed.mass_kg, 11, 1e-4);
  EXPECT_NEAR(mixed.centre_m.x, (10 * 0.5 - 0.25) / 11, 1e-5);
}

TEST(Mass, OfRandomHeapsAgreesWithCountingPoints) {
  Random random(2);
  for (int heap = 0; heap < 4; ++heap) {
    std::vector<ShapeGeometry> shapes(6);
    for (ShapeGeometry& shape : shapes) shape = random_shape(random);
    constexpr int kSide = 50;
    constexpr float kCell = 4.f / kSide;
    double volume = 0, square = 0;
    Vec3 moment;
    for (int i = 0; i < kSide * kSide * kSide; ++i) {
      const auto at = [&](int cell) { return (cell % kSide + random.uniform()) * kCell - 2; };
      const Vec3 p{at(i), at(i / kSide), at(i / kSide / kSide)};
      if (std::none_of(shapes.begin(), shapes.end(), [p](const auto& shape) { return contains(shape, p); })) continue;
      volume += 1;
      moment += p;
      square += dot(p, p);
    }
    const MassProperties mass = mass_properties(body_of(shapes));
    const Vec3 centre = moment / volume;
    EXPECT_NEAR(mass.volume_m3 / (volume * kCell * kCell * kCell), 1, 0.04);
    EXPECT_LT(length(mass.centre_m - centre), 0.02);
    const auto& [x, y, z] = mass.principal_inertia_kg_m2;
    EXPECT_NEAR((x + y + z) / (2 * (square / volume - dot(centre, centre))), 1, 0.04);
  }
}

TEST(Mass, OfAnOpenOrFlatMeshIsStillPositive) {
  Mesh open = mesh_of(kCube);
  open.triangles.pop_back();
  EXPECT_NEAR(mass_properties(body_of({MeshShape{open}})).volume_m3, 1, 1e-5);
  open.triangles.resize(1);
  remove_unused_vertices(open);
  for (const double moment : mass_properties(body_of({MeshShape{open}})).principal_inertia_kg_m2) EXPECT_GT(moment, 0);
}

TEST(Properties, SimulatingMakesABodyMovableAndAStaticOneNeverSimulates) {
  BodyProperties properties;
  apply_body_json(R"({"mobility": "static"})", {}, properties);
  apply_body_json(R"({"simulate": true})", {}, properties);
  EXPECT_EQ(mobility_of(properties), Mobility::kMovable);
  EXPECT_EQ(filter_of(properties).object_type.name, "PhysicsBody");
  apply_body_json(R"({"mobility": "static"})", {}, properties);
  EXPECT_FALSE(properties.simulate);
  EXPECT_TRUE(throws(ErrorKind::kUsage, "needs convex shapes",
                     [] { validate(body_of({MeshShape{mesh_of(kCube)}}, R"({"simulate": true})")); }));
}

TEST(Properties, FaultsAreNamedByFileAndKey) {
  for (const auto& [json, message] : std::vector<std::pair<std::string, std::string>>{
           {R"({"mobility": "static", "simulate": true})", "simulate: a static body never simulates"},
           {R"({"mas_kg": 1})", "unknown key 'mas_kg'"},
           {R"({"version": 2})", "version: this release"},
           {R"({"mass_kg": 0})", "mass_kg: expected a number from"},
           {R"({"mass_kg": 1e300})", "mass_kg: the number is too large"},
           {R"({"dominance_group": 11})", "dominance_group: expected a number from 1 to 10"},
           {R"({"dominance_group": 0})", "dominance_group: expected a number from 1 to 10"},
           {R"({"material": {"restitution": 1.5}})", "material.restitution"},
           {R"({"gravity": {"kind": "point"}})", "gravity: the key 'centre_m' is missing"},
           {R"({"collision": {"preset": "Nope"}})", "collision.preset: 'Nope' is none of"},
           {R"({"collision": {"object_type": "Camera"}})", "collision.object_type: 'Camera' is a trace channel"},
           {R"({"collision": {"responses": {"Hair": "block"}}})", "collision.responses"},
           {R"({"collision": {"custom_channels": [{"name": "Pawn"}]}})",
            "collision.custom_channels: 'Pawn' is defined already"}}) {
    EXPECT_TRUE(throws(ErrorKind::kBadInput, "test.body.json: " + message, [&text = json] { body_of({}, text); }))
        << json;
  }
}

TEST(Gravity, PullsAsItsKindSays) {
  const auto pull = [](const std::string& json, Vec3 at) {
    return acceleration_at(body_of({}, "{\"gravity\": " + json + "}").properties.gravity, at, {0, 1, 0});
  };
  EXPECT_EQ(pull(R"("off")", {}), Vec3{});
  EXPECT_EQ(pull(R"("world")", {}), (Vec3{0, -9.81f, 0}));
  EXPECT_EQ(pull(R"({"kind": "vector", "vector_m_s2": [1, 2, 3]})", {}), (Vec3{1, 2, 3}));
  EXPECT_EQ(pull(R"({"kind": "point", "centre_m": [5, 0, 0], "strength_m_s2": 2})", {}), (Vec3{2, 0, 0}));
  const std::string box = R"({"kind": "box", "centre_m": [0, 0, 0], "size_m": [2, 4, 6], "strength_m_s2": 1})";
  EXPECT_EQ(pull(box, {0.5f, 9, 1}), (Vec3{0, -1, 0}));
  EXPECT_EQ(pull(box, {0, 0, 2.5f}), (Vec3{0, 0, 1}));
}

TEST(Responses, AreTheWeakerOfTheTwo) {
  const auto between = [](const char* a, const char* b) {
    return response_between(filter_of({}, a), filter_of({}, b));
  };
  EXPECT_EQ(between("BlockAll", "PhysicsActor"), Response::kBlock);
  EXPECT_EQ(between("Trigger", "Pawn"), Response::kOverlap);
  EXPECT_EQ(between("Ragdoll", "Pawn"), Response::kIgnore);
  EXPECT_EQ(between("Spectator", "OverlapAllDynamic"), Response::kIgnore);
  EXPECT_EQ(between("NoCollision", "BlockAll"), Response::kIgnore);
  for (const Preset& a : presets_of({})) {
    for (const Preset& b : presets_of({}))
      EXPECT_EQ(between(a.name.c_str(), b.name.c_str()), between(b.name.c_str(), a.name.c_str()));
  }
  // A body that has never heard of a custom channel takes that channel's default.
  EXPECT_EQ(response_between(filter_of(body_of({}, kEverything).properties), filter_of({}, "BlockAll")),
            Response::kIgnore);
}

TEST(PhysicsFile, KeepsEveryPropertyAndShape) {
  EXPECT_TRUE(fits_schema("body", kEverything));
  EXPECT_FALSE(fits_schema("body", R"({"dominance_group": 11})"));
  Random random(3);
  std::vector<ShapeGeometry> shapes(12);
  for (ShapeGeometry& shape : shapes) shape = random_shape(random);
  Body body = body_of(shapes, kEverything);
  EXPECT_EQ(changed_properties(body.properties).size(), 28);
  body.name = "a \"name\"\n";
  body.frame = {{0, -1, 0}, 0.01};
  body.shapes[1].bone = "Épaule";
  body.properties.shape_materials["Épaule"].friction = 2;
  const TempDir folder;
  write_file(folder / "a.physics.json", to_physics_json(body));
  EXPECT_TRUE(fits_schema("physics", read_bytes(folder / "a.physics.json")));

  Body back = read_physics_file(folder / "a.physics.json");
  EXPECT_EQ(std::tie(back.name, back.frame), std::tie(body.name, body.frame));
  ASSERT_EQ(back.shapes.size(), shapes.size());
  for (std::size_t i = 0; i < shapes.size(); ++i) {
    EXPECT_EQ(material_of(back, i), material_of(body, i));
    EXPECT_EQ(back.shapes[i].bone, body.shapes[i].bone);
    EXPECT_LT(length(bounds(back.shapes[i].geometry).max - bounds(shapes[i]).max), 1e-6);
    if (const auto* hull = std::get_if<HullShape>(&shapes[i])) {
      EXPECT_EQ(std::get<HullShape>(back.shapes[i].geometry).planes, hull->planes);
    }
  }
  back.properties.shape_materials = body.properties.shape_materials;
  EXPECT_EQ(back.properties, body.properties);
}

TEST(PhysicsFile, RefusesShapesThatAreNone) {
  const TempDir folder;
  for (
      const auto& [shape, message] : std::vector<std::pair<std::string, std::string>>{
          {R"({"type": "sphere", "centre": [0, 0, 0], "radius": 0})", "shapes[0].radius"},
          {R"({"type": "hull", "vertices": [[0,0,0], [1,0,0], [0,1,0], [1,1,0]]})", "no volume"},
          {R"({"type": "hull", "vertices": [[0,0,0], [1,0,0], [0,1,0], [0,0,1]], "planes": [[-1,0,0,0], [0,-1,0,0], [0,0,-1,0]]})",
           "don't bound"},
          {R"({"type": "mesh", "vertices": [[0,0,0]], "triangles": [[0, 0, 1]]})", "shapes[0].triangles[0][2]"},
          {"", "needs a shape"}}) {
    write_file(folder / "a.json", R"({"version": 1, "frame": {"up": [0, 0, 1]}, "shapes": [)" + shape + "]}");
    EXPECT_TRUE(throws(ErrorKind::kBadInput, message, [&] { read_physics_file(folder / "a.json"); }));
  }
}

}  // namespace
}  // namespace groundwork::test
