// Plain points, and their files. read_splats reads the same files as a scan.
#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "groundwork/core/files.h"
#include "groundwork/core/origin.h"

namespace groundwork {

// In its file's stored frame, unit and order. Each list but the first is empty if the file lacks it.
struct PointCloud {
  std::vector<Vec3> positions;  // about `origin`, and finite
  std::vector<std::array<std::uint8_t, 3>> colours;
  std::vector<Vec3> normals;
  std::vector<float> intensities;  // as stored, in no known range
  Origin origin;
  std::size_t skipped = 0;                // points that stand for no measurement
  std::vector<std::string> other_fields;  // the names of what the file holds besides, which was not read
  bool is_single_precision = false;       // the file's positions are floats

  std::size_t size() const { return positions.size(); }
};

enum class CloudFormat { kPly, kPcd, kText };

// PLY and PCD are told by their content, and text by its extension. The file may still be damaged. Throws kBadInput
// for a damaged PLY header, and for a cloud that has to be converted first, such as LAS.
std::optional<CloudFormat> cloud_format_of(const InputFile& file);
// The same for a path. False for a folder.
bool holds_points(const std::filesystem::path& path);

// These throw kBadInput, with the file, the cause and the line. Without an origin, one is chosen by origin_for.
PointCloud read_point_cloud(const std::filesystem::path& path, std::optional<Origin> origin = {});
// About a thousand of the points, about zero: from all over a binary file, and from the start of a text.
PointCloud sample_point_cloud(const std::filesystem::path& path);
// No fewer than reading gives, found without parsing the points.
std::uint64_t count_points(const std::filesystem::path& path);

// `transform` leads from stored coordinates to others, in double precision. It may turn, move and scale evenly.
// The result has an origin of its own.
PointCloud transformed(PointCloud cloud, const Transform& transform);

// Writes .ply, .pcd, .xyz or .pts, by the extension, with the origin added. Returns a sentence for each thing that is
// left out. Throws kUsage for any other extension, and kResource.
std::vector<std::string> write_point_cloud(const std::filesystem::path& path, const PointCloud& cloud);

}  // namespace groundwork
