#pragma once

#include "groundwork/geometry/plane.h"
#include "surface/probes.h"
#include "surface/rings.h"

namespace groundwork::collide {

// Where ledges end. What is put on the edge of a table must stay there, and a probe along the normal can't tell where
// that edge is. So a row of probes goes down through each place where the surface turns from level to steep.
class Rims {
 public:
  // Looks among these vertices, and adds its probes to the end of `probes`.
  void find(std::span<const Vec3> positions, std::span<const Vec3> normals, const Rings& rings, std::size_t count,
            float voxel_m, std::vector<Probe>& probes);
  // Takes the probes that find() added, and what they met.
  void measure(std::span<const Probe> probes, std::span<const TransmittanceSample> samples);
  // Moves out the vertices that have sunk behind their edges. Tells for each vertex whether it lies on one.
  std::vector<std::uint8_t> restore(std::span<Vec3> positions) const;

 private:
  struct Rim {
    std::uint32_t vertex;
    Plane edge;
  };
  std::vector<Rim> rims_;
  float voxel_m_ = 0;
};

}  // namespace groundwork::collide
