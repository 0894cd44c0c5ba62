#pragma once

#include "analyse/orientation.h"
#include "groundwork/collide/survey.h"

namespace groundwork::collide {

struct FoundUp {
  OrientationFit fit;
  bool sure = false;  // the scene's shape clearly agrees with the hint, or with a convention
  UpEvidence evidence = UpEvidence::kGiven;
  std::optional<Vec3> other = {};  // the next likeliest
};

// Weighs what the scene's shape says for each direction against how files are usually stored, or against `hint`.
FoundUp find_up(const std::vector<Surfel>& surfels, std::optional<Vec3> hint);

}  // namespace groundwork::collide
