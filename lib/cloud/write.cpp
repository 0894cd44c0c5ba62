#include "groundwork/cloud/point_cloud.h"
#include "groundwork/containers/bytes.h"
#include "groundwork/core/error.h"
#include "groundwork/core/paths.h"

namespace groundwork {
namespace {

std::string ply_header(const PointCloud& cloud) {
  std::string header = "ply\nformat binary_little_endian 1.0\nelement vertex " + std::to_string(cloud.size()) + "\n";
  const auto add = [&](const char* type, std::initializer_list<const char*> names) {
    for (const char* name : names) header.append("property ").append(type).append(" ").append(name).append("\n");
  };
  add(cloud.origin.is_zero() ? "float" : "double", {"x", "y", "z"});
  if (!cloud.intensities.empty()) add("float", {"intensity"});
  if (!cloud.colours.empty()) add("uchar", {"red", "green", "blue"});
  if (!cloud.normals.empty()) add("float", {"nx", "ny", "nz"});
  return header + "end_header\n";
}

std::string pcd_header(const PointCloud& cloud) {
  std::string fields = "FIELDS", sizes = "\nSIZE", types = "\nTYPE", counts = "\nCOUNT";
  const auto add = [&](const char* size, std::initializer_list<const char*> names) {
    for (const char* name : names) {
      fields.append(" ").append(name);
      sizes.append(" ").append(size);
      types += " F";
      counts += " 1";
    }
  };
  add(cloud.origin.is_zero() ? "4" : "8", {"x", "y", "z"});
  if (!cloud.intensities.empty()) add("4", {"intensity"});
  if (!cloud.colours.empty()) add("4", {"rgb"});
  if (!cloud.normals.empty()) add("4", {"normal_x", "normal_y", "normal_z"});
  const std::string count = std::to_string(cloud.size());
  return "# .PCD v0.7 - Point Cloud Data file format\nVERSION 0.7\n" + fields + sizes + types + counts + "\nWIDTH " +
         count + "\nHEIGHT 1\nVIEWPOINT 0 0 0 1 0 0 0\nPOINTS " + count + "\nDATA binary\n";
}

void add_record(const PointCloud& cloud, std::size_t i, bool packs_colour, std::string& bytes) {
  if (cloud.origin.is_zero()) {
    bytes += bytes_of_one(cloud.positions[i]);
  } else {
    bytes += bytes_of_one(cloud.origin.stored(cloud.positions[i]));
  }
  if (!cloud.intensities.empty()) bytes += bytes_of_one(cloud.intensities[i]);
  if (!cloud.colours.empty()) {
    const auto [red, green, blue] = cloud.colours[i];
    const std::array<std::uint8_t, 4> packed{blue, green, red, 0};
    bytes += packs_colour ? bytes_of_one(packed) : bytes_of_one(cloud.colours[i]);
  }
  if (!cloud.normals.empty()) bytes += bytes_of_one(cloud.normals[i]);
}

void add_line(const PointCloud& cloud, std::size_t i, bool is_pts, std::string& text) {
  const auto add = [&](const std::string& number) { text.append(number).append(" "); };
  const Vec3 position = cloud.positions[i];
  for (int k = 0; k < 3; ++k)
    add(cloud.origin.is_zero() ? to_text(position[k]) : to_fixed(cloud.origin.stored(position)[k], 4));
  // The colours of a .pts come after its intensity, so that can't be left out.
  if (!cloud.intensities.empty() || (is_pts && !cloud.colours.empty()))
    add(to_text(cloud.intensities.empty() ? 0 : cloud.intensities[i]));
  for (int k = 0; k < 3 && !cloud.colours.empty(); ++k) add(std::to_string(cloud.colours[i][k]));
  for (int k = 0; k < 3 && !cloud.normals.empty() && !is_pts; ++k) add(to_text(cloud.normals[i][k]));
  text.back() = '\n';
}

}  // namespace

std::vector<std::string> write_point_cloud(const std::filesystem::path& path, const PointCloud& cloud) {
  constexpr std::size_t kBufferBytes = 1 << 20;
  const std::string extension = extension_of(path);
  const bool is_ply = extension == ".ply", is_pcd = extension == ".pcd", is_pts = extension == ".pts";
  if (!is_ply && !is_pcd && !is_pts && extension != ".xyz")
    throw Error(ErrorKind::kUsage, "a point cloud is written as .ply, .pcd, .xyz or .pts", path);
  OutputFile file(path);
  std::string buffer = is_ply   ? ply_header(cloud)
                       : is_pcd ? pcd_header(cloud)
                       : is_pts ? std::to_string(cloud.size()) + "\n"
                                : "";
  for (std::size_t i = 0; i < cloud.size(); ++i) {
    is_ply || is_pcd ? add_record(cloud, i, is_pcd, buffer) : add_line(cloud, i, is_pts, buffer);
    if (buffer.size() < kBufferBytes) continue;
    file.write(buffer);
    buffer.clear();
  }
  file.write(buffer);
  file.commit();

  std::vector<std::string> losses;
  if (is_pts && !cloud.normals.empty()) losses.emplace_back("a .pts holds no normals, so they are left out");
  for (const std::string& name : cloud.other_fields) losses.push_back("the field " + quote(name) + " is left out");
  return losses;
}

}  // namespace groundwork
