#pragma once

#include <optional>

#include "formats.h"

namespace groundwork::splat_io {

// As holds_splats.
bool is_meant_as_splats(const std::filesystem::path& input);

// One input, opened and recognised. A folder stands for the description inside it.
class Source {
 public:
  explicit Source(const std::filesystem::path& input);

  std::string format_name() const;
  bool has_levels() const { return format_ >= Format::kLcc; }
  bool is_point_cloud() const { return format_ == Format::kPoints; }
  const std::filesystem::path& path() const { return file_.path(); }
  std::optional<Vec3> stated_up() const { return format_ == Format::kSpz ? spz_stated_up(file_) : std::nullopt; }
  std::uint64_t count(int level) const;
  SplatMode mode(int level) const;
  // Returns some of its means, if the format can hold any that lie far out. Adds to `warnings`.
  std::vector<Vec3> survey(std::vector<std::string>& warnings) const;
  Splats read(const SplatReadSettings& settings) const { return read(settings, kAllSplats); }
  using Visit = std::function<void(Splats)>;
  void read_in_batches(const SplatReadSettings& settings, const Visit& visit) const;
  // This file, then all that it refers to.
  Paths files(const SplatReadSettings& settings) const;

 private:
  enum class Format {
    kPly,
    kCompressedPly,
    kSpz,
    kZippedSog,
    kLooseSog,
    kDotSplat,
    kKsplat,
    kGltf,
    kPoints,
    kLcc,  // this and those after it have levels
    kLcc2,
    kStreamedSog,
  };

  Format recognise();
  Format recognise_json();
  JsonValue sog_meta() const;
  std::vector<LevelPart> parts(int level) const;
  Source open_part(const LevelPart& part) const;
  // Only formats with rows of one size heed `range`.
  Splats read(const SplatReadSettings& settings, SplatRange range) const;
  bool has_rows() const;
  Splats read_part(const LevelPart& part, const SplatReadSettings& settings) const;
  Splats read_parts(const SplatReadSettings& settings) const;

  InputFile file_;
  std::optional<PlyHeader> ply_header_;
  std::optional<JsonValue> json_;
  Format format_;
};

}  // namespace groundwork::splat_io
