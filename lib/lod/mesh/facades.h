#pragma once

#include "mesh/decals.h"

namespace groundwork::lod {

// The windows and doors that are modelled into a model's walls. A window costs its wall eight triangles, and collapses
// take them one by one, which leaves triangular scars. So a coarse level may be made of blank walls instead, with
// decals.
class Facades {
 public:
  // The arguments must outlive this. `look` traces the surface's instances.
  Facades(const Geometry& geometry, const Paints& paints, const Surface& surface, const LookTracer& look);

  // Whether there are enough openings to be worth a second try at each level.
  bool matter() const;
  // The geometry with its openings filled, and without what lay in them. Triangles keep their numbers: those that have
  // gone have no area, and new ones come last.
  Geometry blank() const;
  const Decals& decals() const { return decals_; }

 private:
  class Finder;

  const Geometry& geometry_;
  const Surface& surface_;
  Regions regions_;
  Decals decals_;
  std::vector<Opening> filled_;
  std::vector<bool> is_gone_;  // by face
};

}  // namespace groundwork::lod
