// No command replaces a file that Groundwork did not write, or that was edited since.
#include "groundwork/convex/shape.h"
#include "groundwork/mesh/io.h"
#include "groundwork/samples/cover.h"
#include "groundwork/splat/write.h"
#include "workshop.h"

namespace groundwork::test {
namespace {

struct Output {
  std::vector<std::string> words;
  std::string file;
};

class EveryOutput : public Workshop, public testing::WithParamInterface<Output> {
 protected:
  EveryOutput() {
    MeshWriteSettings settings;
    settings.frame = Frame{};
    write_mesh(folder_ / "ball.obj", mesh_of(SphereShape{{}, 1}), settings);
    const samples::Quad floor{{}, {3, 0, 0}, {0, 3, 0}};
    write_mesh(folder_ / "floor.collision.ply", samples::mesh_of(floor), settings);
    Splats splats;
    Random random(1);
    samples::cover(splats, floor, {.spacing_m = 0.1f}, random);
    write_splat_ply(folder_ / "floor.ply", splats);
    write_file(folder_ / "floor.scan.json", R"({"version": 1, "up": "+z", "metres_per_unit": 1})");
    if (GetParam().words[1] == "preview") report_of({"lodchain", "build", "ball.obj", "-o", "chain.glb"});
  }
};

TEST_P(EveryOutput, IsKeptUnlessItIsOursAndUnedited) {
  const auto& [words, name] = GetParam();
  const auto expect_kept = [&, &words = words, &name = name](const std::string& bytes) {
    write_file(folder_ / name, bytes);
    const Outcome outcome = call(words, {"--force"});
    EXPECT_EQ(outcome.exit_code, 1) << outcome.err;
    EXPECT_TRUE(holds(outcome.err, name) && holds(outcome.err, "--overwrite-edited")) << outcome.err;
    EXPECT_EQ(read_bytes(folder_ / name), bytes);
  };
  expect_kept("my own work");
  ASSERT_EQ(call(words, {"--overwrite-edited"}).exit_code, 0);
  EXPECT_NE(read_bytes(folder_ / name), "my own work");
  const Outcome again = call(words, {"--force"});
  EXPECT_EQ(again.exit_code, 0) << again.err;
  expect_kept(read_bytes(folder_ / name) + "my note\n");
}

INSTANTIATE_TEST_SUITE_P(
    Commands, EveryOutput,
    testing::ValuesIn(std::vector<Output>{
        {{"gscollide", "generate", "floor.ply", "-o", "a.obj"}, "a.obj"},
        {{"gscollide", "generate", "floor.ply", "-o", "a.lci"}, "a.lci"},
        {{"gscollide", "generate", "floor.ply", "-o", "a.voxel.json"}, "a.voxel.bin"},
        {{"gscollide", "generate", "floor.ply", "-o", "a.ply", "--save-field", "a.vdb"}, "a.vdb"},
        {{"gscollide", "generate", "floor.ply", "-o", "a.ply", "--save-sdf", "a.vdb"}, "a.vdb"},
        {{"gscollide", "preview", "floor.ply", "--views", "1", "--view-width", "240", "-o", "a.png"}, "a.png"},
        {{"gscollide", "clip", "ball.obj", "-o", "a.glb"}, "a.glb"},
        {{"gscollide", "clip", "ball.obj", "-o", "a.glb", "--depfile", "a.d"}, "a.d"},
        {{"gscollide", "walk", "floor.collision.ply", "--routes", "0", "--navmesh", "nav.obj"}, "nav.obj"},
        {{"gscollide", "shapes", "ball.obj", "--kind", "hull"}, "ball.physics.json"},
        {{"gscollide", "shapes", "ball.obj", "--kind", "hull", "-o", "a.obj"}, "a.obj"},
        {{"gscollide", "shapes", "ball.obj", "--kind", "hull", "-o", "a.urdf"}, "a_urdf_00.obj"},
        {{"gscollide", "shapes", "ball.obj", "--kind", "hull", "--preview", "a.png"}, "a.png"},
        {{"lci-pack", "split", "ball.obj"}, "collision.lci"},
        {{"lci-pack", "unpack", "ball.obj", "-o", "a.ply"}, "a.ply"},
        {{"lci-pack", "unpack", "ball.obj", "-o", "index.json"}, "index.json"},
        {{"lci-pack", "info", "ball.obj", "--map", "a.png"}, "a.png"},
        {{"lci-pack", "verify", "ball.obj", "--junit", "a.xml"}, "a.xml"},
        {{"lodchain", "build", "ball.obj", "-o", "a.glb"}, "a.lod.json"},
        {{"lodchain", "build", "floor.ply", "-o", "a.spz"}, "a_LOD1.spz"},
        {{"lodchain", "build", "floor.ply", "-o", "web/lod-meta.json"}, "web/0_0/meta.json"},
        {{"lodchain", "preview", "chain.glb", "--size", "160"}, "chain.lod.png"},
    }),
    [](const auto& info) { return info.param.words[1] + std::to_string(info.index); });

}  // namespace
}  // namespace groundwork::test
