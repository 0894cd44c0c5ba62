#include "groundwork/containers/words.h"
#include "groundwork/core/paths.h"
#include "table.h"

namespace groundwork {
namespace fs = std::filesystem;
using namespace cloud_io;
namespace {

constexpr std::size_t kSampleRows = 1024;
constexpr double kFarthest = 1e15;  // some writers mark a missing point with the largest float

Table read_table(const InputFile& file, std::size_t most_rows) {
  if (file.bytes().empty()) refuse(file, "is empty");
  const std::optional<CloudFormat> format = cloud_format_of(file);
  if (!format) refuse(file, "is not a point cloud in a known format (PLY, PCD, .xyz, .pts)");
  return (format == CloudFormat::kPly   ? read_ply_table
          : format == CloudFormat::kPcd ? read_pcd_table
                                        : read_text_table)(file, most_rows);
}

// Removes those fields, if all are there.
template <std::size_t Count>
std::optional<std::array<Column, Count>> take(std::vector<Field>& fields, const char* const (&names)[Count]) {
  std::vector<Field> left = fields;
  std::array<Column, Count> columns;
  for (std::size_t i = 0; i < Count; ++i) {
    auto found = std::ranges::find(left, names[i], &Field::name);
    if (found == left.end())
      found = std::ranges::find_if(left, [&](const Field& field) { return usual_name(field.name) == names[i]; });
    if (found == left.end()) return std::nullopt;
    columns[i] = found->column;
    left.erase(found);
  }
  fields = std::move(left);
  return columns;
}

// The rows that hold a measurement. A scanner writes NaN, or zeros, for each ray that met nothing.
std::vector<std::size_t> measured_rows(const std::array<Column, 3>& xyz, std::size_t count, std::size_t stride) {
  const auto is_zero = [&](std::size_t row) { return xyz[0][row] == 0 && xyz[1][row] == 0 && xyz[2][row] == 0; };
  std::vector<std::size_t> rows;
  rows.reserve(count / stride + 1);
  std::size_t zeros = 0;
  for (std::size_t row = 0; row < count; row += stride) {
    if (std::abs(xyz[0][row]) + std::abs(xyz[1][row]) + std::abs(xyz[2][row]) < kFarthest) rows.push_back(row);
    zeros += is_zero(row);
  }
  if (zeros > 1) std::erase_if(rows, is_zero);
  return rows;
}

float single(double value) { return std::abs(value) < kFarthest ? static_cast<float>(value) : 0; }

// Colours run to 1, to 255 or to 65,535, and no type tells which: 16 bits often hold only 8.
void read_colours(const std::array<Column, 3>& rgb, const std::vector<std::size_t>& rows, PointCloud& cloud) {
  float brightest = 0;
  for (const std::size_t row : rows) {
    for (const Column& channel : rgb) brightest = std::max(brightest, single(channel[row]));
  }
  const bool is_share = brightest < 2 && rgb[0].type >= ScalarType::kFloat32;
  const float to_byte = is_share ? 255 : brightest < 256 ? 1 : 255 / 65535.f;
  for (const std::size_t row : rows) {
    auto& colour = cloud.colours.emplace_back();
    for (int k = 0; k < 3; ++k) colour[k] = std::lround(std::clamp(single(rgb[k][row]) * to_byte, 0.f, 255.f));
  }
}

PointCloud cloud_of(Table table, std::size_t stride, std::optional<Origin> origin, const InputFile& file) {
  const auto xyz = take(table.fields, {"x", "y", "z"});
  if (!xyz) refuse(file, "its points have no x, y and z");
  const std::vector<std::size_t> rows = measured_rows(*xyz, table.rows, stride);
  const auto stored = [&](std::size_t i) { return Origin{(*xyz)[0][rows[i]], (*xyz)[1][rows[i]], (*xyz)[2][rows[i]]}; };
  PointCloud cloud;
  cloud.origin = origin ? *origin : origin_for(rows.size(), stored);
  cloud.skipped = (table.rows + stride - 1) / stride - rows.size();
  cloud.is_single_precision = (*xyz)[0].type == ScalarType::kFloat32;
  cloud.positions.reserve(rows.size());
  for (std::size_t i = 0; i < rows.size(); ++i) cloud.positions.push_back(cloud.origin.local(stored(i)));

  if (const auto rgb = take(table.fields, {"red", "green", "blue"})) {
    read_colours(*rgb, rows, cloud);
  } else if (const auto packed = take(table.fields, {"rgb"})) {
    for (const std::size_t row : rows) {
      const double number = (*packed)[0][row];
      const auto bits = static_cast<std::int64_t>(std::abs(number) < kFarthest ? number : 0);
      const auto byte = [&](int shift) { return static_cast<std::uint8_t>(bits >> shift); };
      cloud.colours.push_back({byte(16), byte(8), byte(0)});
    }
  }
  if (const auto normal = take(table.fields, {"nx", "ny", "nz"})) {
    const auto& [x, y, z] = *normal;
    for (const std::size_t row : rows) cloud.normals.push_back({single(x[row]), single(y[row]), single(z[row])});
  }
  if (const auto intensity = take(table.fields, {"intensity"})) {
    for (const std::size_t row : rows) cloud.intensities.push_back(single((*intensity)[0][row]));
  }
  cloud.other_fields = std::move(table.last_fields);
  for (const Field& field : table.fields) cloud.other_fields.push_back(field.name);
  return cloud;
}

}  // namespace

std::optional<CloudFormat> cloud_format_of(const InputFile& file) {
  const std::string_view bytes = file.bytes();
  if (is_ply(bytes)) {
    const PlyHeader header = read_ply_header(bytes, file.path());
    const PlyElement* vertex = header.find("vertex");
    if (vertex == nullptr) return std::nullopt;
    for (const char* of_splats : {"scale_0", "rot_0", "packed_position"}) {
      if (vertex->find(of_splats) != nullptr) return std::nullopt;
    }
    for (const char* of_meshes : {"face", "tristrips"}) {
      if (const PlyElement* faces = header.find(of_meshes); faces != nullptr && faces->count > 0) return std::nullopt;
    }
    return CloudFormat::kPly;
  }
  const std::string extension = extension_of(file.path());
  if (bytes.starts_with("LASF") || bytes.starts_with("ASTM-E57")) {
    refuse(file, std::string("is ") + (bytes[0] == 'L' ? "a LAS or LAZ" : "an E57") +
                     " point cloud, which has to be converted first. Save it as PLY with CloudCompare or PDAL");
  }
  if (is_pcd(bytes) || extension == ".pcd") return CloudFormat::kPcd;
  for (const char* text : {".xyz", ".pts", ".xyzn", ".xyzrgb", ".asc", ".csv", ".txt"}) {
    if (extension == text) return CloudFormat::kText;
  }
  return std::nullopt;
}

bool holds_points(const fs::path& path) { return !is_folder(path) && cloud_format_of(InputFile(path)); }

PointCloud read_point_cloud(const fs::path& path, std::optional<Origin> origin) {
  const InputFile file(path);
  PointCloud cloud = cloud_of(read_table(file, kAllRows), 1, origin, file);
  if (cloud.size() == 0) refuse(file, cloud.skipped > 0 ? "every point is NaN, infinite or zero" : "holds no points");
  return cloud;
}

PointCloud sample_point_cloud(const fs::path& path) {
  constexpr std::size_t kMostTextRows = 64 * kSampleRows;  // the first rays of a scanner may all meet the sky
  const InputFile file(path);
  const Table table = read_table(file, kMostTextRows);
  return cloud_of(table, table.rows / kSampleRows + 1, Origin{}, file);
}

std::uint64_t count_points(const fs::path& path) {
  const InputFile file(path);
  const std::string_view bytes = file.bytes();
  const std::optional<CloudFormat> format = cloud_format_of(file);
  if (format == CloudFormat::kPcd) return std::min<std::uint64_t>(count_pcd(file), 32 * bytes.size());
  if (format == CloudFormat::kPly)
    return std::min<std::uint64_t>(read_ply_header(bytes, path).find("vertex")->count, bytes.size());
  std::uint64_t lines = 0;
  for (std::string_view rest = bytes; !rest.empty();) lines += !take_line(rest).empty();
  return lines;
}

}  // namespace groundwork
