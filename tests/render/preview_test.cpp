#include "groundwork/render/preview.h"

#include "groundwork/samples/cover.h"
#include "palette.h"
#include "panels.h"
#include "support/support.h"

namespace groundwork::test {
namespace {
using namespace render;
using namespace samples;

constexpr Box kRoom{{0, 0, 0}, {6, 4, 3}};

Splats orange_room() {
  Random random(1);
  Splats splats;
  cover(splats, kRoom, {.spacing_m = 0.15f, .opacity = 0.99f, .noise_m = 0, .colour = {1, 0.5f, 0}}, random);
  return splats;
}

std::ptrdiff_t count_of(const Image& image, Vec3 colour) {
  return std::count(image.pixels.begin(), image.pixels.end(), to_rgba(colour));
}

TEST(Preview, TheDifferenceIsRedInFrontAndBlueBehind) {
  const Splats splats = orange_room();
  const auto view = [&](float move_m) {
    const Mesh mesh = transformed(mesh_of(kRoom, Facing::kInwards), make_transform({move_m, 0, 0}));
    return render_view({splats, mesh, {}}, {{3, 2, 1.5f}, {1, 0, 0}}, 41, 31);
  };
  const ViewImages exact = view(0);
  const Rgba wall = exact.splats.at(20, 15), none = exact.difference.at(20, 15);
  const Rgba in_front = view(-0.08f).difference.at(20, 15), behind = view(0.08f).difference.at(20, 15);
  EXPECT_TRUE(wall.r > 245 && std::abs(wall.g - 127) < 5 && wall.b < 5);
  EXPECT_NEAR(none.r, none.b, 5);
  EXPECT_GT(in_front.r, in_front.b + 80);
  EXPECT_GT(behind.b, behind.r + 80);
  EXPECT_GT(exact.collision.at(20, 30).g, exact.collision.at(20, 30).r + 50);  // the floor, which is at the bottom
}

TEST(Preview, ThePlanShowsAHoleWhereItIsAndAViewFacesIt) {
  const TracedScene scene(orange_room(), mesh_of(kRoom, Facing::kInwards), {});
  PreviewContent content;
  for (int y = 3; y < 38; ++y) {
    for (int x = 3; x < 58; ++x) {
      content.standing_places.push_back({0.1f * x, 0.1f * y, 0});
      if (x >= 45 && x < 55 && y >= 25 && y < 35) content.unsupported.push_back(content.standing_places.back());
    }
  }
  // 7.4 m across 296 pixels, with the room's middle in the picture's.
  const Image plan = render_plan(scene, content, {}, 296, 240);
  EXPECT_EQ(plan.at(148 + 80, 120 - 40), to_rgba(kHole));
  EXPECT_NEAR(count_of(plan, kHole) / 1600.0, 1, 0.15);
  EXPECT_GT(plan.at(148, 120 + 80).b, 140);  // a wall's section

  content.look_at = {{5, 3, 0}};
  const std::vector<Camera> cameras = choose_cameras(scene, content, 3);
  EXPECT_GT(dot(cameras[0].forward, normalized(content.look_at[0] - cameras[0].eye)), 0.999f);
  for (const Camera& camera : cameras) EXPECT_TRUE(kRoom.contains(camera.eye + camera.forward));
  EXPECT_LT(dot(cameras[1].forward, cameras[2].forward), 0.7f);
}

TEST(Preview, ShowsAnObjectAndItsVerdict) {
  const TracedScene scene(orange_room(), mesh_of(kRoom), {});
  PreviewContent content;
  content.title = std::string(500, 'W') + "\xc3\xa9\n";
  content.verdict = "Fails";
  content.passed = false;
  const Image failed = render_preview(scene, content, {1, 240});
  content.passed = true;
  EXPECT_GT(count_of(failed, kHole), count_of(render_preview(scene, content, {1, 240}), kHole));
  EXPECT_GT(std::count_if(failed.pixels.begin(), failed.pixels.end(), [](Rgba p) { return p.r > 240 && p.b < 9; }),
            8000);
  EXPECT_TRUE(throws(ErrorKind::kUsage, "1 to 8 views", [&] { render_preview(scene, content, {0, 240}); }));
}

TEST(Font, EveryLetterAndDigitHasItsOwnShape) {
  std::vector<Image> shapes;
  for (char letter = '0'; letter <= 'z'; ++letter) {
    if (std::isalnum(letter) == 0 && letter != '?') continue;
    Image shape(30, 30);
    EXPECT_LT(draw_text(shape, {2, 22}, {&letter, 1}, 16, {1, 1, 1}), 30);
    EXPECT_EQ(std::count(shapes.begin(), shapes.end(), shape), 0) << letter;
    shapes.push_back(shape);
  }
}

TEST(Font, CapitalsHaveTheGivenHeightAndTextIsUtf8) {
  const Image blank(40, 40, {0, 0, 0});
  const auto drawn = [&](std::string_view text, draw::Point start = {4, 30}) {
    Image image = blank;
    EXPECT_FLOAT_EQ(draw_text(image, start, text, 20, {1, 1, 1}), start.x + draw::text_width(text, 20));
    return image;
  };
  const Image capital = drawn("H");
  for (int y = 0; y < 40; ++y) EXPECT_EQ(capital.at(8, y).r > 128, y >= 10 && y < 30) << y;
  EXPECT_EQ(draw::text_width("\u00e9", 20), draw::text_width("e", 20));
  EXPECT_NE(drawn("\u00e9"), drawn("e"));
  EXPECT_NE(drawn("\u00e9"), drawn("\u00e8"));
  EXPECT_NE(drawn("H\xff\xe2\x82", {-8, 8}), blank);
  EXPECT_EQ(drawn("H", {1e30f, 30}), blank);
}

}  // namespace
}  // namespace groundwork::test
