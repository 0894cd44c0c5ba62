// URDF and MJCF, as MuJoCo reads them.
#include <mujoco/mujoco.h>

#include "bodies.h"
#include "groundwork/body_export/export.h"
#include "groundwork/core/files.h"
#include "groundwork/physics/mass.h"
#include "support/schema.h"
#include "support/support.h"

namespace groundwork::test {
namespace {

class Simulation {
 public:
  // The body stands free over a floor at z = -2.
  Simulation(const Body& body, bool as_urdf) {
    const std::string stem = "a <b> & \"c\"";
    const Mesh drawn = mesh_of(body.shapes[0].geometry);
    ExportedBody file = as_urdf ? body_to_urdf(body, drawn, stem) : body_to_mjcf(body, drawn, stem);
    const std::string end = as_urdf ? "</robot>" : "</worldbody>";
    file.bytes.insert(file.bytes.rfind(end), as_urdf ? R"(<link name="world"><collision><origin xyz="0 0 -3"/>
      <geometry><box size="90 90 2"/></geometry></collision></link>
      <joint name="free" type="floating"><parent link="world"/><child link="Thing"/></joint>)"
                                                     : R"(<geom type="plane" pos="0 0 -2" size="9 9 1"/>)");
    write_file(folder_ / "a.xml", file.bytes);
    for (const auto& [name, bytes] : file.side_files) write_file(folder_ / name, bytes);
    std::array<char, 1000> error{};
    model.reset(mj_loadXML((folder_ / "a.xml").c_str(), nullptr, error.data(), error.size()));
    if (!model) throw std::runtime_error(error.data() + file.bytes);
    data.reset(mj_makeData(model.get()));
    mj_forward(model.get(), data.get());
  }

  // Negative if the ray meets nothing.
  double distance_to_shapes(Vec3 from, Vec3 way) const {
    const std::array<mjtNum, 3> point{from.x, from.y, from.z}, direction{way.x, way.y, way.z};
    const std::array<mjtByte, mjNGROUP> all_but_drawn{1, 0, 0, 1};
    int geom = 0;
    return mj_ray(model.get(), data.get(), point.data(), direction.data(), all_but_drawn.data(), 0, -1, &geom);
  }

  std::unique_ptr<mjModel, decltype(&mj_deleteModel)> model{nullptr, mj_deleteModel};
  std::unique_ptr<mjData, decltype(&mj_deleteData)> data{nullptr, mj_deleteData};

 private:
  TempDir folder_;
};

Body random_body(Random& random) {
  Body body = body_of({random_shape(random), random_shape(random), random_shape(random),
                       make_prism(CylinderShape{{}, random.direction(), 0.2f}).value()},
                      R"({"simulate": true, "mass_kg": 7})");
  body.name = "Thing";
  body.frame.up = {0, 1, 0};
  return body;
}

TEST(Robots, MujocoFindsTheSameSolidAndInertiaInBothFormats) {
  Random random(4);
  for (int trial = 0; trial < 12; ++trial) {
    const Body body = random_body(random);
    const Simulation simulation(body, trial % 2 == 0);
    const Transform turn = to_z_up_metres(body.frame);
    const MassProperties mass = mass_properties(body);
    EXPECT_NEAR(simulation.model->body_mass[1], 7, 1e-5);
    for (int axis = 0; axis < 3; ++axis) {
      EXPECT_NEAR(simulation.data->xipos[3 + axis], turn.point(mass.centre_m)[axis], 1e-5);
      const Vec3 about = turn.vector(rotated_axes(mass.principal_axes)[axis]);
      double moment = 0;
      for (int k = 0; k < 3; ++k) {
        const mjtNum* column = simulation.data->ximat + 9 + k;
        moment += simulation.model->body_inertia[3 + k] *
                  std::pow(column[0] * about.x + column[3] * about.y + column[6] * about.z, 2);
      }
      EXPECT_NEAR(moment, mass.principal_inertia_kg_m2[axis], 1e-3);
    }
    int differing = 0;
    for (int ray = 0; ray < 100; ++ray) {
      const Vec3 way = random.direction(), from = random.direction() * 0.3f - way * 3;
      const auto is_solid = [&](const Shape& shape, float at) { return contains(shape.geometry, from + way * at); };
      float depth = 0;
      while (depth < 6 && std::ranges::none_of(body.shapes, [&](const Shape& shape) { return is_solid(shape, depth); }))
        depth += 0.004f;
      const double found = simulation.distance_to_shapes(turn.point(from), turn.vector(way));
      differing += std::abs((found < 0 ? 6 : found) - depth) > 0.02;
    }
    EXPECT_LE(differing, 4) << trial;  // a ray may graze a prism and miss its cylinder
  }
}

TEST(Robots, ACrateFallsOntoMujocosFloor) {
  Body crate = body_of({make_hull(mesh_of(BoxShape{{}, {1, 0.5f, 1}, {}}).vertices).value()}, R"({"simulate": true})");
  crate.name = "Thing";
  crate.frame.up = {0, 1, 0};
  for (const bool as_urdf : {false, true}) {
    const Simulation simulation(crate, as_urdf);
    while (simulation.data->time < 3) mj_step(simulation.model.get(), simulation.data.get());
    EXPECT_NEAR(simulation.data->qpos[2], -1.75, 0.02);
  }
}

TEST(Robots, MjcfRefusesATriangleMesh) {
  const Body body = body_of({MeshShape{mesh_of(BoxShape{{}, {1, 1, 1}, {}})}});
  EXPECT_TRUE(throws(ErrorKind::kUsage, "convex", [&] { body_to_mjcf(body, {}, "a"); }));
}

TEST(Cylinders, APhysicsFileKeepsThem) {
  const TempDir folder;
  const CylinderShape cylinder{{0, 0, 1}, {1, 0, 1}, 0.25f};
  write_file(folder / "a.physics.json", to_physics_json(body_of({make_prism(cylinder).value()})));
  EXPECT_TRUE(fits_schema("physics", read_bytes(folder / "a.physics.json")));
  const Body body = read_physics_file(folder / "a.physics.json");
  ASSERT_NE(cylinder_of(body.shapes[0].geometry), nullptr);
  EXPECT_EQ(*cylinder_of(body.shapes[0].geometry), cylinder);
}

}  // namespace
}  // namespace groundwork::test
