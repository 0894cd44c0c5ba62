#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "groundwork/geometry/vectors.h"

namespace groundwork {

// The points' indices along a Morton curve, so that neighbours in the list are mostly neighbours in space. The curve
// is refined where points crowd, so far outliers do no harm.
std::vector<std::uint32_t> morton_order(std::span<const Vec3> points);

}  // namespace groundwork
