#pragma once

#include "floor_grid.h"

namespace groundwork::check {

// Where a mesh differs from its scan on purpose: cuts, additions, fences and ramps. Points are in Z-up metres.
class Intentions {
 public:
  // The arguments must outlive this.
  Intentions(const TracedScene& scene, const CheckSettings& settings, const std::vector<Vec3>& stored_places);

  // The standing places that the edits leave.
  const std::vector<Vec3>& places() const { return places_; }
  const FloorGrid& floor() const { return floor_; }
  bool is_cut(Vec3 point) const;
  // Takes the line on through fences and ramps. Returns false if it meets a cut or an addition, and so tells nothing.
  bool allow_for(Sightline& line) const;

 private:
  bool is_barrier(const MeshHit& hit) const;
  bool is_fence(const Sightline& line) const;
  bool is_ramp(const Sightline& line) const;

  const TracedScene& scene_;
  const CheckSettings& settings_;
  Transform to_stored_;
  std::optional<MeshTracer> additions_;
  std::vector<bool> touches_slope_;  // by vertex, if there is a barrier: whether a triangle there is not plumb
  std::vector<Vec3> places_;
  FloorGrid floor_;
};

}  // namespace groundwork::check
