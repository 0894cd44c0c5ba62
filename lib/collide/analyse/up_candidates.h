#pragma once

#include "analyse/surfels.h"

namespace groundwork::collide {

// The lines that up may lie along: those that most flat surfels face, and the one across the fullest plane. Each of
// `favoured` is added too, unless one of those is near it.
std::vector<Vec3> candidate_axes(const std::vector<Surfel>& surfels, const std::vector<Vec3>& favoured);

// The weight of the flat surfels that face within a cone of `axis`, either way.
float share_facing(const std::vector<Surfel>& surfels, Vec3 axis, float cos_cone);

}  // namespace groundwork::collide
