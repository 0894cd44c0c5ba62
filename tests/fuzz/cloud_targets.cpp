#include "cloud/encoders.h"
#include "groundwork/cloud/point_cloud.h"
#include "targets.h"

namespace groundwork::fuzz {
namespace {

using namespace test;

void read_all_points(const Path& path) {
  sample_point_cloud(path);
  const std::uint64_t most = count_points(path);
  const PointCloud cloud = read_point_cloud(path);
  require(cloud.size() > 0 && cloud.size() <= most, "the count is no fewer than reading gives");
  for (const std::size_t size : {cloud.colours.size(), cloud.normals.size(), cloud.intensities.size()})
    require(size == 0 || size == cloud.size(), "the lists of a cloud are empty or equally long");
  require(std::ranges::all_of(cloud.positions, [](Vec3 point) { return is_finite(point); }), "points are finite");
}

Sample cloud_file(const std::string& name, const std::string& bytes) {
  return {{{name, bytes}}, [name](const Path& folder) { read_all_points(folder / name); }};
}

PointCloud grid_of(int side) {
  PointCloud cloud;
  for (int x = 0; x < side; ++x) {
    for (int y = 0; y < side; ++y) cloud.positions.push_back({0.5f * x, 0.25f * y, 1});
  }
  return cloud;
}

}  // namespace

Samples cloud_samples() {
  PointCloud cloud = grid_of(2);
  cloud.colours.assign(cloud.size(), {200, 100, 0});
  cloud.normals.assign(cloud.size(), {0, 0, 1});
  cloud.intensities.assign(cloud.size(), -7);
  Samples samples;
  for (const char* name : {"a.pcd", "a.ply", "a.xyz", "a.pts"})
    samples.push_back(cloud_file(name, written(name, [&](const Path& path) { write_point_cloud(path, cloud); })));
  samples.push_back(cloud_file("a.csv", "Survey\r\nId;\"Easting [m]\";Northing;Z\r\n1;500000,5;4000000;3\r\n"));
  samples.push_back(
      cloud_file("a.pcd",
                 "FIELDS x y z rgb t\nSIZE 4 4 8 4 8\nTYPE F F F F U\nCOUNT 1 1 1 1 2\nWIDTH 1\nHEIGHT 2\nDATA ascii\n"
                 "1 2 3 4.2e-39 5 6\nnan nan nan 255 7 8\n"));
  samples.push_back(
      cloud_file("a.ply",
                 "ply\nformat ascii 1.0\nelement vertex 1\nproperty double x\nproperty short y\nproperty float z\n"
                 "property list uchar int views\nelement face 0\nproperty list uchar int vertex_indices\nend_header\n"
                 "1 2 3 2 7 8\n"));
  const std::string header = pcd_header(cloud.size(), "binary_compressed"), columns = pcd_columns(cloud.positions);
  samples.push_back(cloud_file("a.pcd", header + pcd_compressed(columns)));
  samples.push_back({{{"header", header}, {"columns", columns}},
                     [](const Path& folder) { read_all_points(folder / "a.pcd"); },
                     {},
                     [](Files parts) {
                       return Files{{"a.pcd", parts["header"] + pcd_compressed(parts["columns"])}};
                     }});
  // Enough points to become splats.
  samples.push_back({{{"a.xyz", written("a.xyz", [](const Path& path) { write_point_cloud(path, grid_of(10)); })}},
                     [](const Path& folder) { read_all_splats(folder / "a.xyz"); }});
  return samples;
}

}  // namespace groundwork::fuzz
