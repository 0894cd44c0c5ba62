#pragma once

#include "mesh/decimator.h"

namespace groundwork::lod {

// Three for each face of a reduced surface, as its primitive stores them. What a primitive lacks is ignored.
struct CornerLooks {
  std::vector<Vec3> normals, uvs, tints;
};

// Bakes an original into the corners of its levels: rays find what it shows in front of each face, and the corners get
// the normals, texture coordinates and colours that come nearest to that.
class LookFitter {
 public:
  // The arguments must outlive this. `original` traces the surface's instances.
  LookFitter(const Geometry& geometry, const Paints& paints, const Surface& surface, const LookTracer& original);

  // `looks` holds first guesses, which are the same for corners that share a wedge or a shade.
  void fit(const Reduced& reduced, CornerLooks& looks) const;

 private:
  class Level;

  const Geometry& geometry_;
  const Paints& paints_;
  const Surface& surface_;
  const LookTracer& original_;
  std::vector<LookAttributes> attributes_;
  std::vector<bool> is_faceted_;                    // by primitive
  std::vector<std::vector<std::uint32_t>> charts_;  // by primitive and triangle: its island in the texture
  std::vector<Box> chart_boxes_;
};

}  // namespace groundwork::lod
