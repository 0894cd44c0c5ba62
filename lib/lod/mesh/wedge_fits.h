#pragma once

#include "groundwork/geometry/quadric.h"
#include "mesh/surface.h"

namespace groundwork::lod {

// For each wedge, its features as linear functions of position, averaged over the faces that it stands for. Merging
// two wedges costs the difference between their functions, which is itself a quadric.
class WedgeFits {
 public:
  explicit WedgeFits(const Surface& surface)
      : count_(surface.feature_count), areas_(surface.counts[kWedge] + 1), fits_(areas_.size() * count_) {}

  // Adds a face to its three wedges, and what that costs to its points' quadrics.
  void add_face(const Surface& surface, const Face& face, std::vector<Quadric<double>>& quadrics) {
    const auto [a, b, c] = surface.corners_of(face.points());
    const Vec3 normal = cross(b - a, c - a);
    const float size = dot(normal, normal);
    if (count_ == 0 || !(size > 1e-30f)) return;
    const std::size_t spare = areas_.size() - 1;
    areas_[spare] = std::sqrt(size) / 6;
    for (std::size_t k = 0; k < count_; ++k) {
      const auto value = [&](int corner) { return surface.features[face.corners[kWedge][corner] * count_ + k]; };
      Vec3 gradient =
          (cross(c - a, normal) * (value(1) - value(0)) + cross(normal, b - a) * (value(2) - value(0))) / size;
      // A sliver can have any gradient.
      if (length(gradient) > 1) gradient = normalized(gradient);
      fits_[spare * count_ + k] = {gradient, (value(0) + value(1) + value(2) - dot(gradient, a + b + c)) / 3};
    }
    for (int corner = 0; corner < 3; ++corner) {
      add_cost(face.corners[kWedge][corner], spare, quadrics[face.points()[corner]]);
      merge(face.corners[kWedge][corner], spare);
    }
  }

  void add_cost(std::size_t a, std::size_t b, Quadric<double>& quadric) const {
    const float weight = areas_[a] * areas_[b] / (areas_[a] + areas_[b] + 1e-30f);
    for (std::size_t k = 0; k < count_; ++k) {
      const Fit &of_a = fits_[a * count_ + k], &of_b = fits_[b * count_ + k];
      quadric.add(of_a.gradient - of_b.gradient, of_a.offset - of_b.offset, weight);
    }
  }

  void merge(std::size_t into, std::size_t from) {
    const float share = areas_[from] / ((areas_[into] += areas_[from]) + 1e-30f);
    for (std::size_t k = 0; k < count_; ++k) {
      Fit& fit = fits_[into * count_ + k];
      fit.gradient += (fits_[from * count_ + k].gradient - fit.gradient) * share;
      fit.offset += (fits_[from * count_ + k].offset - fit.offset) * share;
    }
  }

 private:
  struct Fit {
    Vec3 gradient;
    float offset = 0;
  };

  std::size_t count_;
  std::vector<float> areas_;  // the last is for a single face
  std::vector<Fit> fits_;
};

}  // namespace groundwork::lod
