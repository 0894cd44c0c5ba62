// Poses from places that look alike in both clouds.
#pragma once

#include "cloud.h"
#include "groundwork/align/align.h"

namespace groundwork::align {

// What surrounds a point, whichever way the cloud is turned.
struct Descriptor {
  std::array<std::uint8_t, 80> shape;
  std::array<std::uint8_t, 16> colour;
};

struct DescribedCloud {
  Cloud cloud;  // its normals point to the side where more of the surroundings are
  std::vector<Descriptor> descriptors;
};

DescribedCloud described(Cloud cloud);

struct Proposal {
  Transform pose;
  float support = 0;  // the share of the matches that it explains
};

// The best supported first. A scale is looked for near the ratio of the two voxels.
std::vector<Proposal> poses_from_features(const DescribedCloud& moving, const DescribedCloud& fixed, bool finds_scale,
                                          bool uses_colour);

}  // namespace groundwork::align
