#include "groundwork/splat/splats.h"

namespace groundwork {

Box bounds(const Splats& splats) {
  Box box;
  for (const Vec3 mean : splats.means) box.grow(mean);
  return box;
}

}  // namespace groundwork
