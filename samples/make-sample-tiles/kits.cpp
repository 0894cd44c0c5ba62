#include "kits.h"

#include <map>

#include "model.h"

namespace groundwork::samples {
namespace {

using enum Paint;

constexpr float kLawnM = 0.3f, kRoadM = 0.15f;  // their heights

Model lawn() { return Model().box(kGrass, {-4, -4, 0}, {4, 4, kLawnM}); }

Model& add_tree(Model& model, float x, float y, float height, Paint leaves) {
  model.cone(kWood, {x, y, kLawnM}, 0.25f, 0.2f, 1, 6);
  if (leaves == kPines) return model.cone(kPines, {x, y, 1.1f}, 1.3f, 0, height);
  return model.cone(leaves, {x, y, 1.2f}, 0.7f, 1.4f, height / 3)
      .cone(leaves, {x, y, 1.2f + height / 3}, 1.4f, 0.5f, height / 2);
}

// From the middle to each of the named sides: left, right, up or down.
Model road(std::string_view sides) {
  const auto has = [&](char side) { return sides.find(side) != std::string_view::npos; };
  const auto is_within = [&](float x, float y, float half_m) {
    return (std::abs(y) < half_m && (std::abs(x) < half_m || has(x < 0 ? 'l' : 'r'))) ||
           (std::abs(x) < half_m && has(y < 0 ? 'd' : 'u'));
  };
  constexpr std::array<float, 6> kCuts{-4, -3, -2.2f, 2.2f, 3, 4};
  Model model;
  for (int row = 0; row < 5; ++row) {
    for (int column = 0; column < 5; ++column) {
      const float x = (kCuts[column] + kCuts[column + 1]) / 2, y = (kCuts[row] + kCuts[row + 1]) / 2;
      const Paint paint = is_within(x, y, 2.2f) ? kRoad : is_within(x, y, 3) ? kKerb : kGrass;
      model.box(paint, {kCuts[column], kCuts[row], 0},
                {kCuts[column + 1], kCuts[row + 1], paint == kRoad ? kRoadM : kLawnM});
    }
  }
  for (const float x : {-3.0f, 1.0f}) {
    if (sides == "lr") model.box(kWhite, {x, -0.1f, kRoadM}, {x + 2, 0.1f, kRoadM + 0.02f});
  }
  return model;
}

// Its door is on the -y side.
Model house(Paint walls, Paint tiles, float half_width_m, int storeys) {
  const float eaves_m = kLawnM + 2.6f * storeys;
  Model model = lawn();
  model.box(walls, {-half_width_m, -2, kLawnM}, {half_width_m, 2.6f, eaves_m})
      .roof(tiles, {-half_width_m - 0.3f, -2.4f, eaves_m}, {half_width_m + 0.3f, 3, eaves_m + 2})
      .box(kStone, {1, 0.8f, eaves_m}, {1.6f, 1.4f, eaves_m + 2.3f})
      .box(kWood, {-0.5f, -2.08f, kLawnM}, {0.5f, -2, 2.3f})
      .box(kKerb, {-0.6f, -3.6f, kLawnM}, {0.6f, -2, kLawnM + 0.03f});
  for (int storey = 0; storey < storeys; ++storey) {
    const float sill_m = 1.2f + 2.6f * storey;
    for (const float x : {-1.9f, 1.1f}) model.box(kGlass, {x, -2.05f, sill_m}, {x + 0.8f, 2.65f, sill_m + 1});
    model.box(kGlass, {-half_width_m - 0.05f, -0.1f, sill_m}, {half_width_m + 0.05f, 0.7f, sill_m + 1});
  }
  return model;
}

Model van() {
  Model model;
  model.box(kYellow, {-0.8f, -1.8f, 0.3f}, {0.8f, 1.8f, 1})
      .box(kGlass, {-0.75f, -0.9f, 1}, {0.75f, 1.7f, 1.5f})
      .box(kYellow, {-0.8f, -0.9f, 1.5f}, {0.8f, 1.8f, 1.6f});
  for (const float y : {-1.1f, 1.1f})
    model.node(y < 0 ? "front wheels" : "rear wheels", {0, y, 0.3f})
        .box(kIron, {-0.85f, y - 0.3f, 0}, {0.85f, y + 0.3f, 0.6f});
  return model;
}

Model& add_wall(Model& model, Vec3 low, Vec3 high) {
  return model.box(kStone, low, {high.x, high.y, 2.8f}).box(kSlate, {low.x, low.y, 2.8f}, {high.x, high.y, 3});
}

Model wall(std::string_view sides) {
  const std::map<char, Box> arms{{'l', {{-2, -0.3f, 0}, {-0.3f, 0.3f, 0}}},
                                 {'r', {{0.3f, -0.3f, 0}, {2, 0.3f, 0}}},
                                 {'d', {{-0.3f, -2, 0}, {0.3f, -0.3f, 0}}}};
  Model model;
  add_wall(model, {-0.3f, -0.3f, 0}, {0.3f, 0.3f, 0});
  for (const char side : sides) add_wall(model, arms.at(side).min, arms.at(side).max);
  return model;
}

Model doorway() {
  Model model;
  add_wall(model, {-2, -0.3f, 0}, {-0.7f, 0.3f, 0});
  add_wall(model, {0.7f, -0.3f, 0}, {2, 0.3f, 0});
  return add_wall(model, {-0.7f, -0.3f, 2.2f}, {0.7f, 0.3f, 0})
      .node("leaf", {-0.7f, 0, 0})
      .box(kWood, {-0.7f, -0.05f, 0}, {0.7f, 0.05f, 2.2f});
}

}  // namespace

void write_village(const std::filesystem::path& folder) {
  Model orchard = lawn(), pines = lawn();
  add_tree(add_tree(orchard, -1.8f, 1.5f, 3.4f, kLeaves), 1.7f, -1.4f, 2.8f, kLeaves);
  add_tree(add_tree(add_tree(pines, -2, -1.6f, 4, kPines), 1.9f, -0.6f, 3.2f, kPines), -0.2f, 2, 4.8f, kPines);
  const std::map<std::string, Model> pieces{
      {"lawn", lawn()},
      {"orchard", orchard},
      {"pines", pines},
      {"pond",
       lawn().cone(kKerb, {0, 0, kLawnM}, 2.9f, 2.8f, 0.4f, 10).cone(kWater, {0, 0, kLawnM}, 2.4f, 2.4f, 0.42f, 10)},
      {"road-straight", road("lr")},
      {"road-bend", road("ld")},
      {"road-junction", road("lrd")},
      {"road-crossing", road("lrud")},
      {"cottage", house(kWhite, kRed, 2.6f, 1)},
      {"house", house(kCream, kRed, 2.5f, 2)},
      {"inn", house(kWhite, kSlate, 3.2f, 2)},
      {"lamp", Model()
                   .cone(kIron, {}, 0.12f, 0.08f, 4, 6)
                   .box(kIron, {-0.06f, -1, 3.9f}, {0.06f, 0, 4})
                   .box(kYellow, {-0.18f, -1.2f, 3.7f}, {0.18f, -0.8f, 3.9f})},
      {"bench", Model()
                    .box(kWood, {-0.9f, -0.25f, 0}, {0.9f, 0.25f, 0.45f})
                    .box(kWood, {-0.9f, 0.15f, 0.45f}, {0.9f, 0.25f, 0.9f})},
      {"bush", Model().cone(kLeaves, {}, 0.6f, 0.8f, 0.5f).cone(kLeaves, {0, 0, 0.5f}, 0.8f, 0.3f, 0.6f)},
      {"van", van()}};
  for (const auto& [name, model] : pieces) model.write(folder / (name + ".glb"), false);
  write_palette(folder);
}

void write_keep(const std::filesystem::path& folder) {
  const std::map<std::string, Model> pieces{
      {"flagstones", Model().box(kFlags, {-2, -2, -0.2f}, {2, 2, 0})},
      {"planks", Model().box(kWood, {-2, -2, -0.2f}, {2, 2, 0})},
      {"wall", wall("lr")},
      {"wall-corner", wall("ld")},
      {"wall-junction", wall("lrd")},
      {"wall-door", doorway()},
      {"torch",
       Model().cone(kWood, {0, 0, -0.5f}, 0.04f, 0.1f, 0.6f, 6).cone(kYellow, {0, 0, 0.1f}, 0.16f, 0, 0.4f, 6)},
      {"barrel", Model().cone(kRed, {}, 0.36f, 0.45f, 0.5f).cone(kRed, {0, 0, 0.5f}, 0.45f, 0.36f, 0.5f)},
      {"crate", Model()
                    .box(kCream, {-0.45f, -0.45f, 0}, {0.45f, 0.45f, 0.9f})
                    .node("UCX_crate_00", {})
                    .box(kCream, {-0.5f, -0.5f, 0}, {0.5f, 0.5f, 0.9f})}};
  for (const auto& [name, model] : pieces) model.write(folder / (name + ".glb"), true);
}

}  // namespace groundwork::samples
