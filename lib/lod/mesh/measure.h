#pragma once

#include "groundwork/lod/manifest.h"
#include "groundwork/rays/distance.h"
#include "mesh/look.h"

namespace groundwork::lod {

// Measures meshes against one original, both ways, so that a lost part counts as much as a moved one.
class DistanceGauge {
 public:
  DistanceGauge(const Mesh& original, std::size_t probes);

  SurfaceError of(const Mesh& level) const;

 private:
  // Points spread by area, and then vertices, which count only for the largest distance.
  struct Probes {
    Probes(const Mesh& mesh, std::size_t count);
    std::vector<Vec3> spread, vertices;
  };

  Transform to_unit_;  // single precision needs a model of about unit size at the origin
  double size_;
  SurfaceDistance original_;
  Probes probes_;
};

// Measures levels against one model: their distance in its poses, and how much of it looks different.
class ErrorGauge {
 public:
  // The arguments must outlive this.
  ErrorGauge(const Model& model, const Paints& paints);

  // `level` stands in for the model's own geometry.
  SurfaceError of(const Geometry& level) const;
  // For a model of its own, which is judged in the stored pose.
  SurfaceError of(const Model& level) const;
  // How much the pictures of each, from all around, differ from the model's in colour, shading and outline. No unit.
  std::array<double, 2> picture_differences(const Geometry& one, const Geometry& other) const;

 private:
  double look_error(const LookTracer& level, double distance) const;

  const Model& model_;
  const Paints& paints_;
  Box box_;
  std::vector<DistanceGauge> poses_;  // the stored one first
  LookTracer look_;
  std::vector<Ray> spots_;  // points in the open, with their normals
};

}  // namespace groundwork::lod
