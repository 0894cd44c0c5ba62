#include <cstdio>

#include "groundwork/cloud/point_cloud.h"
#include "groundwork/core/error.h"
#include "groundwork/core/paths.h"
#include "groundwork/core/text.h"
#include "groundwork/samples/rooms.h"
#include "groundwork/splat/write.h"

using namespace groundwork;

namespace {

PointCloud centres_of(const Splats& splats) {
  PointCloud cloud;
  cloud.positions = splats.means;
  for (const Vec3 dc : splats.dc) {
    auto& colour = cloud.colours.emplace_back();
    for (int k = 0; k < 3; ++k) colour[k] = std::lround(255 * std::clamp(0.5f + kShDegree0 * dc[k], 0.f, 1.f));
  }
  return cloud;
}

}  // namespace

int main(int argc, char** argv) {
  const std::string_view first = argc == 2 ? argv[1] : "";
  if (first.empty() || first.starts_with('-')) {
    const bool asked = first == "--help" || first == "-h";
    std::fputs(
        "usage: make-sample-scene OUT.ply\nWrites a splat scene of two rooms, +z up, in metres.\n"
        "A .pcd, an .xyz or a .pts gets it as a point cloud.\n",
        asked ? stdout : stderr);
    return asked ? 0 : 2;
  }
  try {
    const Splats splats = samples::make_rooms().splats;
    const std::string extension = extension_of(first);
    const bool as_points = extension == ".pcd" || extension == ".xyz" || extension == ".pts";
    if (as_points) {
      write_point_cloud(first, centres_of(splats));
    } else {
      write_splat_ply(first, splats);
    }
    std::printf("Wrote %s: %s %s\n", argv[1], with_commas(splats.size()).c_str(), as_points ? "points" : "splats");
    return 0;
  } catch (const Error& error) {
    std::fprintf(stderr, "error: %s\n", error.what());
    return 4;
  }
}
