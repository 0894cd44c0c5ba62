#include "groundwork/render/pieces.h"

#include <map>

#include "groundwork/core/frame.h"
#include "groundwork/core/random.h"
#include "groundwork/rays/tracers.h"
#include "palette.h"

namespace groundwork {
using namespace render;
namespace {

constexpr int kMargin = 16, kGutter = 8, kHeadingHeight = 76, kCaptionHeight = 24, kViewsWidth = 1536;
constexpr float kCutHeightM = 1.6f;  // under the lintels, so that doorways show
constexpr std::uint32_t kNoPiece = ~0u;

// In Z-up metres.
struct Scene {
  MeshTracer input, pieces;
  std::vector<std::uint32_t> piece_of_triangle;
  bool pieces_are_closed;
  float cut_z;                // nothing above is drawn
  std::vector<Vec3> outline;  // points to keep in view
};

struct Sample {
  Vec3 input, overlaid;
  std::uint32_t piece = kNoPiece;
};

// Around all but the outermost `share` of the points at each side: a scan sees far scraps through its windows.
Box core_of(const std::vector<Vec3>& points, float share) {
  Box box;
  for (int axis = 0; axis < 3; ++axis) {
    std::vector<float> values(points.size());
    std::transform(points.begin(), points.end(), values.begin(), [axis](Vec3 point) { return point[axis]; });
    std::sort(values.begin(), values.end());
    const auto spare = static_cast<std::size_t>(share * values.size());
    box.min[axis] = values[spare];
    box.max[axis] = values[values.size() - 1 - spare];
  }
  return box;
}

// The lowest level with a good share of the largest level's floor area.
float main_floor_z(const Mesh& mesh) {
  constexpr float kLevelM = 0.2f;
  const Box core = core_of(mesh.vertices, 0.03f);
  std::map<float, float> areas;
  for (const Triangle& triangle : mesh.triangles) {
    const Vec3 normal = area_normal(mesh, triangle);
    const Vec3 middle = (mesh.vertices[triangle[0]] + mesh.vertices[triangle[1]] + mesh.vertices[triangle[2]]) / 3;
    if (normal.z > 0.99f * length(normal) && core.contains({middle.x, middle.y, core.min.z})) {
      areas[std::round(middle.z / kLevelM)] += normal.z;
    }
  }
  float largest = 0;
  for (const auto& [level, area] : areas) largest = std::max(largest, area);
  for (const auto& [level, area] : areas) {
    if (area >= largest / 2) return level * kLevelM;
  }
  return core.min.z;
}

std::vector<Vec3> room_outline(const Mesh& mesh, float cut_z) {
  std::vector<Vec3> points;
  std::copy_if(mesh.vertices.begin(), mesh.vertices.end(), std::back_inserter(points),
               [cut_z](Vec3 vertex) { return vertex.z <= cut_z && vertex.z > cut_z - kCutHeightM - 0.5f; });
  if (points.size() < 3) points = mesh.vertices;
  const Box core = core_of(points, 0.015f);
  for (Vec3& point : points) point = max(core.min, min(core.max, point));
  return points;
}

Scene scene_of(const PiecesContent& content) {
  const Transform upright = to_z_up_metres({content.up, 1}) * make_transform(-bounds(content.input).centre());
  const Mesh input = transformed(content.input, upright);
  const float nudge_m = 5e-5f * length(bounds(input).size());
  Mesh pieces;
  std::vector<std::uint32_t> owners;
  for (std::uint32_t i = 0; i < content.pieces.size(); ++i) {
    // Each is nudged, or faces that coincide would speckle.
    append(pieces, transformed(content.pieces[i], make_transform(Random(i).direction() * nudge_m) * upright));
    owners.resize(pieces.triangles.size(), i);
  }
  const float cut_z = content.is_room ? main_floor_z(input) + kCutHeightM : kInfinity;
  std::vector<Vec3> outline = content.is_room ? room_outline(input, cut_z) : input.vertices;
  if (!content.is_room) outline.insert(outline.end(), pieces.vertices.begin(), pieces.vertices.end());
  return {MeshTracer(input), MeshTracer(pieces), std::move(owners), content.pieces_are_closed, cut_z,
          std::move(outline)};
}

// Hues a golden angle apart.
Vec3 colour_of_piece(std::uint32_t piece) {
  const float hue = std::fmod(0.58f + piece * 0.618034f, 1.f) * 6, paleness = piece / 3 % 2 == 0 ? 0.25f : 0.45f;
  const auto channel = [&](float shift) { return std::clamp(std::abs(std::fmod(hue + shift, 6.f) - 3) - 1, 0.f, 1.f); };
  return mix({channel(0), channel(4), channel(2)}, {1, 1, 1}, paleness);
}

float brightness(Vec3 normal, Vec3 forward, Vec3 right) {
  if (dot(normal, forward) > 0) normal = -normal;
  return 0.45f - 0.35f * dot(normal, forward) + 0.2f * normal.z - 0.15f * dot(normal, right);
}

// A ray that starts in a piece leaves it without having entered it.
std::uint32_t piece_around(const Scene& scene, Ray ray) {
  std::vector<std::uint32_t> entered;
  for (int crossing = 0; crossing < 12 && scene.pieces_are_closed; ++crossing) {
    const MeshHit hit = scene.pieces.first_hit(ray);
    if (!hit) break;
    const std::uint32_t piece = scene.piece_of_triangle[hit.triangle];
    if (dot(hit.normal, ray.direction) < 0) {
      entered.push_back(piece);
    } else if (std::find(entered.begin(), entered.end(), piece) == entered.end()) {
      // Faces that coincide hide each other, so ask the other way too.
      const MeshHit behind = scene.pieces.first_hit({ray.origin, -ray.direction});
      if (behind && (crossing > 0 || dot(behind.normal, ray.direction) < 0)) return piece;
    }
    ray.origin = ray.at(hit.depth + 1e-4f);
  }
  return kNoPiece;
}

Sample sample_of(const Scene& scene, const Ray& ray, Vec3 right, float pixel_m) {
  const MeshHit input = scene.input.first_hit(ray), piece = scene.pieces.first_hit(ray);
  // A room darkens downward, so that its walls stand out from its floor.
  const auto light_at = [&](const MeshHit& hit) {
    const float below_cut_m = scene.cut_z < kInfinity ? std::min(scene.cut_z - ray.at(hit.depth).z, 2.5f) : 0;
    return brightness(hit.normal, ray.direction, right) * (1 - 0.25f * below_cut_m);
  };
  const Vec3 plain = input ? kSteep * light_at(input) : kPanel;
  if (scene.cut_z < kInfinity) {
    if (const std::uint32_t cut = piece_around(scene, ray); cut != kNoPiece) return {plain, colour_of_piece(cut), cut};
  }
  if (!piece || input.depth < piece.depth - pixel_m) return {plain, plain, kNoPiece};
  const std::uint32_t index = scene.piece_of_triangle[piece.triangle];
  return {plain, mix(colour_of_piece(index) * light_at(piece), plain, 0.25f), index};
}

// A parallel projection, with two rays a pixel each way.
std::pair<Image, Image> render_view(const Scene& scene, Vec3 forward, int width, int height) {
  const Vec3 right = forward.z == -1 ? Vec3{1, 0, 0} : normalized(cross(forward, {0, 0, 1})),
             down = cross(forward, right);
  Box seen;
  for (const Vec3 point : scene.outline) seen.grow({dot(point, right), dot(point, down), dot(point, forward)});
  const float pixel_m = 1.08f * std::max({seen.size().x / width, seen.size().y / height, 1e-5f * seen.size().z});
  const Vec3 middle = right * seen.centre().x + down * seen.centre().y + forward * (seen.min.z - 8 * pixel_m);
  const int across = 2 * width + 1, rows = 2 * height + 1;
  std::vector<Sample> samples(across * rows);
  for_each_pixel(across, rows, [&](int x, int y) {
    Ray ray{middle + (right * (x - width) + down * (y - height)) * (pixel_m / 2), forward};
    if (scene.cut_z < kInfinity) ray.origin = ray.at((scene.cut_z - ray.origin.z) / forward.z);
    samples[y * across + x] = sample_of(scene, ray, right, pixel_m);
  });
  std::pair<Image, Image> images{{width, height}, {width, height}};
  for_each_pixel(width, height, [&](int x, int y) {
    Vec3 input, overlaid;
    for (const int offset : {0, 1, across, across + 1}) {
      const Sample* sample = &samples[2 * (y * across + x) + offset];
      const bool on_edge = sample->piece != sample[1].piece || sample->piece != sample[across].piece;
      input += sample->input;
      overlaid += sample->overlaid * (on_edge ? 0.3f : 1);
    }
    images.first.at(x, y) = to_rgba(input / 4);
    images.second.at(x, y) = to_rgba(overlaid / 4);
  });
  return images;
}

}  // namespace

Image render_pieces(const PiecesContent& content) {
  const Scene scene = scene_of(content);
  const std::vector<Vec3> directions = content.is_room
                                           ? std::vector<Vec3>{{0, 0, -1}, {-0.35f, 0.6f, -0.85f}}
                                           : std::vector<Vec3>{{-0.6f, 1, -0.45f}, {1, -0.6f, 0.35f}, {0, 0, -1}};
  const int columns = static_cast<int>(directions.size()), width = kViewsWidth / columns;
  const int height = content.is_room ? 640 : 440, row_height = kCaptionHeight + height + kGutter;
  Image sheet(2 * kMargin + kViewsWidth + (columns - 1) * kGutter, kHeadingHeight + 2 * row_height + kGutter,
              to_rgba(kPaper));
  draw_text(sheet, {kMargin, 35}, content.title, 18, kInk);
  draw_text(sheet, {kMargin, 60}, content.figures, 11, kFaintInk);
  draw_text(sheet, {kMargin, kHeadingHeight + 16}, content.is_room ? "Input, cut 1.6 m above the floor" : "Input", 12,
            kInk);
  draw_text(sheet, {kMargin, kHeadingHeight + 16.f + row_height}, "Shapes: the input is grey where it sticks out", 12,
            kInk);
  for (int column = 0; column < columns; ++column) {
    const auto [input, overlaid] = render_view(scene, normalized(directions[column]), width, height);
    const int left = kMargin + column * (width + kGutter), top = kHeadingHeight + kCaptionHeight;
    paste(sheet, input, left, top);
    paste(sheet, overlaid, left, top + row_height);
  }
  return sheet;
}

}  // namespace groundwork
