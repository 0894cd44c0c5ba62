#include "mesh/refit.h"

#include <utility>

#include "groundwork/core/components.h"
#include "groundwork/mesh/closest.h"

namespace groundwork::lod {
namespace {

constexpr std::uint32_t kNoFace = ~0u;
constexpr std::size_t kLargestSearchedFan = 64;
constexpr double kExact = 1e-12;  // a squared distance

class Refitter {
 public:
  Refitter(const Surface& surface, std::span<const Sample> samples, Reduced& reduced)
      : surface_(surface),
        reduced_(reduced),
        points_(reduced.points),
        starts_(points_),
        fans_(points_.size(), [&](const auto& add) {
          for (std::uint32_t f = 0; f < reduced.faces.size(); ++f) {
            for (const std::uint32_t point : reduced.faces[f].points()) add(point, f);
          }
        }) {
    double total_area = 0;
    for (const Sample& sample : samples) total_area += sample.area;
    // Eight samples a face are plenty.
    const float least_area = static_cast<float>(total_area) / (8 * reduced.faces.size() + 4000);
    float owed = 0;
    for (const Sample& sample : samples) {
      if ((owed += sample.area) < least_area) continue;
      Match match{sample.point, std::exchange(owed, 0)};
      Triangle near = surface.faces[sample.triangle].points();
      for (std::uint32_t& point : near) point = reduced.merged_into[kPoint][point];
      search_around(near, match);
      if (match.face != kNoFace) matches_.push_back(match);
    }
  }

  void run() {
    move_points();
    for (Match& match : matches_) {
      match.closest = closest_on_triangle(match.point, corners_of(match.face));
      if (smallest(match.closest.weights) <= 0) search_around(reduced_.faces[match.face].points(), match);
    }
    move_points();
  }

 private:
  struct Match {
    Vec3 point;
    float area = 0;
    std::uint32_t face = kNoFace;
    ClosestPoint closest{};
    Vec3 direction{};  // along which its distance is measured
    float gap = 0;     // along that, from the face to the sample
  };

  std::array<Vec3, 3> corners_of(std::uint32_t f) const {
    const auto [a, b, c] = reduced_.faces[f].points();
    return {points_[a], points_[b], points_[c]};
  }

  void search_around(const Triangle& near, Match& match) const {
    for (int i = 0; i < 3; ++i) {
      if (std::find(near.begin(), near.begin() + i, near[i]) != near.begin() + i) continue;
      // The faces at the hub of a large fan are found from its rim.
      if (fans_[near[i]].size() > kLargestSearchedFan) continue;
      for (const std::uint32_t f : fans_[near[i]]) {
        const ClosestPoint found = closest_on_triangle(match.point, corners_of(f));
        if (found.distance_squared >= match.closest.distance_squared) continue;
        match.closest = found;
        match.face = f;
      }
    }
  }

  bool keeps_facing(std::uint32_t point, Vec3 to) const {
    return std::all_of(fans_[point].begin(), fans_[point].end(), [&](std::uint32_t f) {
      std::array<Vec3, 3> c = corners_of(f);
      const Vec3 before = cross(c[1] - c[0], c[2] - c[0]);
      for (int i = 0; i < 3; ++i) c[i] = reduced_.faces[f].points()[i] == point ? to : c[i];
      const Vec3 after = cross(c[1] - c[0], c[2] - c[0]);
      return dot(before, after) > 0.6f * length(before) * std::max(length(after), length(before));
    });
  }

  // Gauss-Seidel: each point in turn goes to where it fits the samples on its faces best.
  void move_points() {
    for (Match& match : matches_) {
      const auto [a, b, c] = corners_of(match.face);
      const Vec3 w = match.closest.weights, apart = match.point - a - (b - a) * w.y - (c - a) * w.z;
      match.direction = normalized(smallest(w) > 0 ? cross(b - a, c - a) : apart);
      match.gap = dot(match.direction, apart);
    }
    const Groups on_point(points_.size(), [&](const auto& add) {
      for (std::uint32_t i = 0; i < matches_.size(); ++i) {
        for (int corner = 0; corner < 3; ++corner)
          add(reduced_.faces[matches_[i].face].points()[corner], 3 * i + corner);
      }
    });
    for (int sweep = 0; sweep < 2; ++sweep) {
      for (std::uint32_t point = 0; point < points_.size(); ++point) {
        if (on_point[point].empty() || reduced_.locked[point]) continue;
        // A point that lies on all of its planes could only be led astray.
        if (const Quadric<double>& own = reduced_.quadrics[point]; own.at(points_[point]) < kExact * own.weight())
          continue;
        // The point's own quadric keeps borders, seams and textures in place, and corners from growing into spikes.
        // It holds the point where it was put, since its least may lie where the outline would shrink.
        Quadric<double> quadric = reduced_.quadrics[point] * 0.03f;
        quadric.x = quadric.y = quadric.z = quadric.constant = 0;
        quadric.move_by(-starts_[point]);
        for (const std::uint32_t entry : on_point[point]) {
          const Match& match = matches_[entry / 3];
          const float share = match.closest.weights[entry % 3];
          quadric.add(match.direction * share, -match.gap - double{share} * dot(match.direction, points_[point]),
                      match.area);
        }
        const Vec3 to = surface_.kept_in_part(point, quadric.least_near(points_[point], 0.03f)),
                   move = to - points_[point];
        if (length(move) < 2e-7f || !keeps_facing(point, to)) continue;
        points_[point] = to;
        for (const std::uint32_t entry : on_point[point]) {
          Match& match = matches_[entry / 3];
          match.gap -= match.closest.weights[entry % 3] * dot(match.direction, move);
        }
      }
    }
  }

  const Surface& surface_;
  const Reduced& reduced_;
  std::vector<Vec3>& points_;
  const std::vector<Vec3> starts_;
  Groups fans_;
  std::vector<Match> matches_;
};

}  // namespace

void refit(const Surface& surface, std::span<const Sample> samples, Reduced& reduced) {
  Refitter(surface, samples, reduced).run();
}

}  // namespace groundwork::lod
