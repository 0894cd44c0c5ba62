#pragma once

#include "draw.h"
#include "groundwork/render/preview.h"

namespace groundwork::render {

inline constexpr Vec3 kPaper{0.09f, 0.10f, 0.12f}, kPanel{0.14f, 0.155f, 0.18f};
inline constexpr Vec3 kInk{0.93f, 0.94f, 0.96f}, kFaintInk{0.64f, 0.68f, 0.73f};
inline constexpr Vec3 kWalkable{0.36f, 0.78f, 0.52f}, kSteep{0.80f, 0.83f, 0.88f};
inline constexpr Vec3 kHole{1, 0.25f, 0.25f}, kInvisibleWall{1, 0.76f, 0.16f};
inline constexpr Vec3 kLeak{0.25f, 0.85f, 1}, kBackFace{0.88f, 0.40f, 0.95f};

inline Vec3 colour_of(MarkerKind kind) {
  constexpr Vec3 kColours[] = {kHole, kInvisibleWall, kLeak, kBackFace};
  return kColours[static_cast<int>(kind)];
}

inline constexpr float kDifferenceRangeM = 0.1f;

// White for none; red where the collision is in front of the splats, and blue where it is behind.
inline Vec3 colour_of_difference(float in_front_m) {
  const float share = 2 * std::abs(in_front_m) / kDifferenceRangeM;
  const Vec3 near = in_front_m > 0 ? Vec3{0.95f, 0.58f, 0.45f} : Vec3{0.50f, 0.68f, 0.88f};
  const Vec3 far = in_front_m > 0 ? Vec3{0.72f, 0.10f, 0.16f} : Vec3{0.12f, 0.30f, 0.68f};
  return share < 1 ? mix({0.96f, 0.96f, 0.95f}, near, share) : mix(near, far, share - 1);
}

}  // namespace groundwork::render
