#pragma once

#include "groundwork/geometry/quadric.h"
#include "mesh/surface.h"

namespace groundwork::lod {

// For each wedge or shade, a feature as linear functions of position, averaged over the faces that it stands for.
// Merging two costs the difference between their functions, which is itself a quadric.
class FeatureFits {
 public:
  // Adds to the points' quadrics what it costs that each face's own function is averaged with its neighbours'.
  FeatureFits(const Surface& surface, const Feature& feature, std::vector<Quadric<double>>& quadrics)
      : sharing_(feature.sharing),
        count_(feature.count),
        areas_(surface.counts[sharing_] + 1),
        fits_(areas_.size() * count_) {
    for (std::size_t f = 0; f < surface.faces.size(); ++f) add_face(surface, feature, f, quadrics);
  }

  Sharing sharing() const { return sharing_; }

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

  void add_face(const Surface& surface, const Feature& feature, std::size_t f, std::vector<Quadric<double>>& quadrics) {
    constexpr float kSteepest = 10;  // a sliver can have any gradient
    const Face& face = surface.faces[f];
    const auto [a, b, c] = surface.corners_of(face.points());
    const Vec3 normal = cross(b - a, c - a);
    const float size = dot(normal, normal);
    if (!(size > 1e-30f)) return;
    const std::size_t spare = areas_.size() - 1;
    areas_[spare] = std::sqrt(size) / 6 * surface.exposures[f] * (feature.weights.empty() ? 1 : feature.weights[f]);
    for (std::size_t k = 0; k < count_; ++k) {
      const auto value = [&](int corner) { return feature.values[face.corners[sharing_][corner] * count_ + k]; };
      Vec3 gradient =
          (cross(c - a, normal) * (value(1) - value(0)) + cross(normal, b - a) * (value(2) - value(0))) / size;
      if (length(gradient) > kSteepest) gradient = normalized(gradient) * kSteepest;
      fits_[spare * count_ + k] = {gradient, (value(0) + value(1) + value(2) - dot(gradient, a + b + c)) / 3};
    }
    for (int corner = 0; corner < 3; ++corner) {
      add_cost(face.corners[sharing_][corner], spare, quadrics[face.points()[corner]]);
      merge(face.corners[sharing_][corner], spare);
    }
  }

  Sharing sharing_;
  std::size_t count_;
  std::vector<float> areas_;  // the last is for a single face
  std::vector<Fit> fits_;
};

}  // namespace groundwork::lod
