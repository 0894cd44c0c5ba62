// What the pictures of pieces and the surveys of their shapes share.
#pragma once

#include "pieces/piece.h"

namespace groundwork::tiles {

// The colours of one surface, which must outlive it.
class Paint {
 public:
  explicit Paint(const Surface& surface);

  // In sRGB, at a point given by the weights of a triangle's corners. Empty where the texture is cut out.
  std::optional<Vec3> at(const Triangle& triangle, Vec3 weights) const;

 private:
  const Material& material_;
  const Image* image_ = nullptr;
  const Attribute *coordinates_ = nullptr, *colours_ = nullptr;
};

// Calls visit(x, y, z, weights) for each pixel whose middle the triangle covers. Its corners' x and y are in pixels.
template <typename Visit>
void for_each_pixel(Vec3 a, Vec3 b, Vec3 c, int width, int height, const Visit& visit) {
  constexpr float kSlack = -1e-5f;  // so that no pixel falls between two triangles
  const float area = cross(b - a, c - a).z;
  if (!std::isnormal(area)) return;
  const Vec3 low = min(a, min(b, c)), high = max(a, max(b, c));
  const auto first = [](float at, int count) {
    return static_cast<int>(std::clamp<float>(std::ceil(at - 0.5f), 0, count));
  };
  for (int y = first(low.y, height), bottom = first(high.y + 1e-3f, height); y < bottom; ++y) {
    for (int x = first(low.x, width), right = first(high.x + 1e-3f, width); x < right; ++x) {
      const Vec3 p{x + 0.5f, y + 0.5f, 0};
      const float u = cross(b - p, c - p).z / area, v = cross(c - p, a - p).z / area, w = 1 - u - v;
      if (u >= kSlack && v >= kSlack && w >= kSlack) visit(x, y, a.z * u + b.z * v + c.z * w, Vec3{u, v, w});
    }
  }
}

}  // namespace groundwork::tiles
