#pragma once

#include "groundwork/lod/manifest.h"
#include "groundwork/rays/distance.h"

namespace groundwork::lod {

// Measures meshes against one original, both ways, so that a lost part counts as much as a moved one.
class ErrorGauge {
 public:
  explicit ErrorGauge(const Mesh& original);

  SurfaceError of(const Mesh& level) const;

 private:
  // Points spread by area, and then every vertex, which count only for the largest distance.
  struct Probes {
    explicit Probes(const Mesh& mesh);
    std::vector<Vec3> spread, vertices;
  };

  Transform to_unit_;  // single precision needs a model of about unit size at the origin
  double size_;
  SurfaceDistance original_;
  Probes probes_;
};

}  // namespace groundwork::lod
