// One reader a format. Each returns the stored frame, and leaves splats with NaN or infinite values in place, so that
// ranges of a file keep their meaning.
#pragma once

#include <cstdint>

#include "groundwork/containers/json.h"
#include "groundwork/containers/ply.h"
#include "groundwork/core/files.h"
#include "groundwork/splat/read.h"

namespace groundwork::splat_io {

using Paths = std::vector<std::filesystem::path>;

struct SplatRange {
  std::uint64_t first, count;

  // The part of it that lies among the first `total`.
  SplatRange within(std::uint64_t total) const {
    return {std::min(first, total), std::min(count, total - std::min(first, total))};
  }
};
inline constexpr SplatRange kAllSplats{0, UINT64_MAX};

Splats read_plain_ply(const InputFile& file, const PlyHeader& header, const SplatReadSettings& settings,
                      SplatRange range);
bool is_compressed_ply(const PlyHeader& header);
Splats read_compressed_ply(const InputFile& file, const PlyHeader& header, const SplatReadSettings& settings,
                           SplatRange range);
SplatMode ply_mode(const PlyHeader& header);

Splats read_spz(const InputFile& file, SplatDetail detail);
std::uint64_t count_spz(const InputFile& file);
SplatMode spz_mode(const InputFile& file);
// By the extension SPZ_ADOBE_coordinate_system, if the file has it.
std::optional<Vec3> spz_stated_up(const InputFile& file);

Splats read_zipped_sog(const InputFile& file, SplatDetail detail);
Splats read_loose_sog(const JsonValue& meta, SplatDetail detail);
std::uint64_t count_sog(const JsonValue& meta);
SplatMode sog_mode(const JsonValue& meta);
Paths loose_sog_images(const JsonValue& meta, SplatDetail detail);

inline constexpr std::size_t kDotSplatRecordBytes = 32;
Splats read_dot_splat(const InputFile& file, SplatDetail detail, SplatRange range);
std::uint64_t count_ksplat(const InputFile& file);
Splats read_ksplat(const InputFile& file, SplatDetail detail);

bool has_gltf_splats(const InputFile& file);
Splats read_gltf_splats(const InputFile& file, const SplatReadSettings& settings);
// Returns a sample of the means, and adds what reading would guess or convert to `warnings`.
std::vector<Vec3> survey_gltf_splats(const InputFile& file, std::vector<std::string>& warnings);
Paths gltf_buffer_files(const InputFile& file, SplatDetail detail);

Splats read_lcc(const JsonValue& description, const SplatReadSettings& settings, SplatRange range);
std::uint64_t count_lcc(const JsonValue& description, int level);
Paths lcc_data_files(const JsonValue& description, SplatDetail detail);

// A point cloud, as discs. Its outliers and repeats come as splats with a NaN.
Splats read_points(const std::filesystem::path& file, const SplatReadSettings& settings);

// Throws kUsage unless the scene in `file` has that level.
void check_level(int level, std::uint64_t level_count, const std::filesystem::path& file);

// One level of a scene that is spread over other splat files is some ranges of each of those.
struct LevelPart {
  std::filesystem::path file;
  std::vector<SplatRange> ranges;
  bool is_whole = false;  // in place of ranges
};
std::vector<LevelPart> streamed_sog_parts(const JsonValue& lod_meta, int level);
std::vector<LevelPart> lcc2_parts(const JsonValue& description, int level);

}  // namespace groundwork::splat_io
