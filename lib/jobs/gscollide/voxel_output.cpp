#include "voxel_output.h"

#include "groundwork/collide/voxel_octree.h"
#include "groundwork/containers/bytes.h"
#include "groundwork/core/files.h"
#include "groundwork/core/version.h"
#include "groundwork/jobs/supersplat.h"

namespace groundwork::jobs {

Transform to_voxels(const Json& report, const Path& scene) {
  return to_supersplat({vec3_of(report.at("up")), report.at("metres_per_unit").get<double>()}, scene);
}

void write_voxels(const Path& path, const Generated& collision, const Path& scene, Json& report) {
  const Transform matrix = to_voxels(report, scene);
  const Mesh mesh = transformed(collision.mesh, matrix);
  const auto voxel_m = static_cast<float>(collision.voxel_m * matrix.scale() / collision.working_metres_per_unit);
  const collide::VoxelOctree octree = collide::voxel_octree_of(mesh, voxel_m);
  const Json json{{"version", "1.1"},
                  {"asset", {{"generator", "Groundwork " + std::string(version())}}},
                  {"gridBounds", json_of(octree.grid_bounds)},
                  {"sceneBounds", json_of(bounds(mesh))},
                  {"voxelResolution", json_of(voxel_m)},
                  {"leafSize", 4},
                  {"treeDepth", octree.depth},
                  {"numInteriorNodes", octree.interior_nodes},
                  {"numMixedLeaves", octree.leaf_data.size() / 2},
                  {"nodeCount", octree.nodes.size()},
                  {"leafDataCount", octree.leaf_data.size()}};
  write_file(path, json.dump(2) + "\n");
  write_file(voxel_data_path(path), std::string(bytes_of(octree.nodes)).append(bytes_of(octree.leaf_data)));
  report["voxel_nodes"] = octree.nodes.size();
}

}  // namespace groundwork::jobs
