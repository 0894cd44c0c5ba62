#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "groundwork/mesh/corners.h"
#include "groundwork/mesh/mesh.h"
#include "passages.h"

namespace groundwork::shapes {

// How far any point is from a surface: positive in free space, negative in the solid.
// Each node of a grid keeps the tangent plane at its closest point, so flat faces and thin sheets come out exact.
class SignedDistanceField {
 public:
  enum class Inside {
    kEnclosed,     // whatever the surface seals off from the outside, whichever way it faces
    kBehindFaces,  // whatever is nearest to the back of a triangle
  };

  // `mesh` needs some area.
  SignedDistanceField(const Mesh& mesh, Inside inside, float smallest_cell, std::size_t most_nodes);

  struct Reading {
    float distance;
    Vec3 gradient;
  };
  Reading read(Vec3 point) const { return read_from(node_near(point), point); }
  float at(Vec3 point) const { return read(point).distance; }
  // Slower, but near creases, where at() can be a cell too high, it errs low.
  float at_least(Vec3 point) const;

  // Makes distances count for less in places: `weight_at` gives 0 to 1. Only weighted() and weight() heed it.
  void weigh(const std::function<float(Vec3)>& weight_at);
  float weight(Vec3 point) const { return weight_of(node_near(point)); }
  float weighted(Vec3 point) const {
    const std::size_t node = node_near(point);
    return read_from(node, point).distance * weight_of(node);
  }

  // Distances alone make little of closing a narrow hole, so the field also lists those that have to stay open.
  void keep_open(std::vector<Passage> passages) { passages_ = std::move(passages); }
  const std::vector<Passage>& passages() const { return passages_; }

  float cell() const { return cell_; }
  // The nodes that are deeper than `depth` in the solid.
  std::vector<Vec3> nodes_below(float depth) const;

 private:
  struct Tangent {
    Vec3 normal;  // towards the node
    float offset;
  };
  enum Side : std::uint8_t { kFreeInFront = 1, kFreeBehind = 2 };

  std::size_t node_near(Vec3 point) const {
    const Vec3 at = (point - origin_) * per_cell_;
    const auto index = [&](int axis) { return static_cast<int>(std::clamp(at[axis] + 0.5f, 0.f, last_[axis])); };
    return index(0) + counts_[0] * (index(1) + std::size_t{1} * counts_[1] * index(2));
  }
  Reading read_from(std::size_t node, Vec3 point) const {
    const Tangent& tangent = tangents_[node];
    const float height = dot(tangent.normal, point) - tangent.offset;
    const bool free = (sides_[node] & (height >= 0 ? kFreeInFront : kFreeBehind)) != 0;
    const float sign = free == (height >= 0) ? 1 : -1;
    return {height * sign, tangent.normal * sign};
  }
  float weight_of(std::size_t node) const {
    return weights_.empty() ? 1 : static_cast<float>(weights_[node]) * (1.f / 255);
  }
  Vec3 position(std::size_t node) const;

  struct Closest;
  std::vector<Closest> find_closest(const Mesh& mesh) const;
  void mark_enclosed(const std::vector<float>& distances);

  Vec3 origin_, last_;
  float cell_ = 0, per_cell_ = 0;
  std::array<int, 3> counts_{};
  std::vector<Tangent> tangents_;
  std::vector<std::uint8_t> sides_, weights_;
  std::vector<Passage> passages_;
};

}  // namespace groundwork::shapes
