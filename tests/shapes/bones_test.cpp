#include "../lod/models.h"
#include "fitted.h"

namespace groundwork::test {
namespace {

TEST(FitBones, GivesEachBoneItsPartAndItsName) {
  const TempDir folder;
  const Model model(write_rigged_model(folder.path()));
  const FittedShapes fitted = fit_bones(model, 2, settings_of(ShapeKind::kHull));
  ASSERT_EQ(kinds_of(fitted), "hull hull hull");
  EXPECT_EQ(fitted.shapes[0].bone, "Hip");
  EXPECT_EQ(fitted.shapes[1].bone, "Chest");
  EXPECT_EQ(fitted.shapes[2].bone, "");  // the balls, which no bone moves
  const Box hip = bounds(fitted.shapes[0].geometry), chest = bounds(fitted.shapes[1].geometry);
  EXPECT_NEAR(hip.min.y, 0, 0.01);
  EXPECT_NEAR(chest.max.y, 4, 0.01);
  EXPECT_NEAR(hip.max.y, chest.min.y, 0.1);

  const FittedShapes capsules = fit_bones(model, 1, settings_of(ShapeKind::kCapsule));
  EXPECT_EQ(kinds_of(capsules), "capsule capsule capsule");
  EXPECT_LT(worst_uncovered(model.posed(model.geometry()), capsules), 0.02);
  EXPECT_TRUE(throws(ErrorKind::kUsage, "one shape", [&] { fit_bones(model, 1, settings_of(ShapeKind::kDecompose)); }));
}

TEST(FitBones, SmallBonesOfTheFoxGiveWayToTheCap) {
  SKIP_WITHOUT_SHARED_DATA();
  const Model fox(shared_dir() / "data/meshes/Fox.glb");
  EXPECT_GT(fit_bones(fox).shapes.size(), 18);
  const FittedShapes fitted = fit_bones(fox, 1, settings_of(ShapeKind::kAuto, 8));
  EXPECT_EQ(fitted.shapes.size(), 8);
  for (const Shape& shape : fitted.shapes) EXPECT_TRUE(shape.bone.starts_with("b_")) << shape.bone;
  EXPECT_LT(worst_uncovered(fox.posed(fox.geometry()), fitted), fitted.tolerance_m);
  EXPECT_TRUE(
      throws(ErrorKind::kBadInput, "no skin", [] { fit_bones(Model(shared_dir() / "data/meshes/Kettle.obj")); }));
}

}  // namespace
}  // namespace groundwork::test
