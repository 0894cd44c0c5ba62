#include "source.h"

#include "bundle.h"
#include "decode.h"
#include "groundwork/cloud/point_cloud.h"
#include "groundwork/containers/gltf.h"
#include "groundwork/containers/words.h"
#include "groundwork/core/text.h"

namespace groundwork::splat_io {
namespace fs = std::filesystem;
namespace {

fs::path description_in(const fs::path& folder) {
  constexpr std::string_view kBestFirst[] = {"lod-meta.json", "meta.json", ".lcc2", ".lcc"};
  std::array<Paths, std::size(kBestFirst)> found;
  std::error_code failure;
  for (fs::directory_iterator entry(folder, failure), end; !failure && entry != end; entry.increment(failure)) {
    const std::string name = to_lower(entry->path().filename().string());
    for (std::size_t kind = 0; kind < found.size() && !name.starts_with('.'); ++kind) {
      const std::string_view wanted = kBestFirst[kind];
      if (wanted[0] == '.' ? name.ends_with(wanted) : name == wanted) found[kind].push_back(entry->path());
    }
  }
  if (failure) refuse(folder, "cannot open: " + failure.message());
  for (const Paths& paths : found) {
    if (paths.size() > 1) refuse(folder, "holds several scenes; name the file of one");
    if (paths.size() == 1) return paths[0];
  }
  refuse(folder, "is a folder without a meta.json, a lod-meta.json, an .lcc or an .lcc2");
}

fs::path scene_file(const fs::path& input) {
  std::error_code ignored;
  return fs::is_directory(input, ignored) ? description_in(input) : input;
}

[[noreturn]] void refuse_unknown(const InputFile& file, const std::string& extension) {
  const std::string start = to_lower(trimmed(without_bom(file.bytes().substr(0, 64))));
  if (start.starts_with("<!doctype html") || start.starts_with("<html")) {
    refuse(file.path(), "is a web page, not Gaussian splats; the download may have failed");
  }
  for (const char* mesh : {".obj", ".stl", ".fbx", ".off", ".dae", ".lci"}) {
    if (extension == mesh) refuse(file.path(), "is a mesh, not Gaussian splats");
  }
  refuse(
      file.path(),
      "is not Gaussian splats in a known format (PLY, SPZ, SOG, .splat, .ksplat, glTF, LCC), nor a point cloud (PLY, "
      "PCD, .xyz, .pts)");
}

// No origin brings back the digits that a writer of floats has lost.
void warn_of_blur(const std::vector<Vec3>& means, const fs::path& path, std::vector<std::string>& warnings) {
  constexpr float kCoarsestHarmlessStep = 0.003f;
  const Origin at = origin_for(means.size(), [&](std::size_t i) { return Origin{}.stored(means[i]); });
  const auto furthest = static_cast<float>(std::max({std::abs(at.x), std::abs(at.y), std::abs(at.z)}));
  const float step = std::nextafter(furthest, kInfinity) - furthest;
  if (step <= kCoarsestHarmlessStep) return;
  warnings.push_back(path.string() +
                     ": its positions are floats so far from zero that, in metres, they come in steps of " +
                     to_fixed(100 * step, 1) + " cm; export it again with a local origin, or as a PLY of doubles");
}

}  // namespace

bool is_meant_as_splats(const fs::path& input) {
  std::error_code ignored;
  if (fs::is_directory(input, ignored)) return true;
  const InputFile file(input);
  const std::string_view bytes = file.bytes();
  if (bytes.empty()) refuse(input, "is empty");
  if (is_ply(bytes)) {
    const PlyHeader header = read_ply_header(bytes, input);
    const PlyElement* vertex = header.find("vertex");
    return is_compressed_ply(header) ||
           (vertex != nullptr && vertex->find("scale_0") != nullptr && vertex->find("rot_0") != nullptr);
  }
  const std::string extension = to_lower(input.extension().string());
  for (const char* own : {".splat", ".ksplat", ".spz", ".sog", ".lcc", ".lcc2"}) {
    if (extension == own && !is_glb(bytes)) return true;
  }
  if (is_gltf(bytes)) return has_gltf_splats(file);
  return bytes.starts_with("NGSP") || bytes.starts_with("\x1f\x8b\x08") || bytes.starts_with("PK\x03\x04") ||
         extension == ".json";
}

Source::Source(const fs::path& input) : file_(scene_file(input)), format_(recognise()) {}

Source::Format Source::recognise() {
  const std::string_view bytes = file_.bytes();
  if (bytes.empty()) refuse(file_.path(), "is empty");
  if (is_ply(bytes)) {
    if (cloud_format_of(file_)) return Format::kPoints;
    ply_header_ = read_ply_header(bytes, file_.path());
    return is_compressed_ply(*ply_header_) ? Format::kCompressedPly : Format::kPly;
  }
  if (bytes.starts_with("NGSP") || bytes.starts_with("\x1f\x8b\x08")) return Format::kSpz;
  if (bytes.starts_with("PK\x03\x04") || bytes.starts_with("PK\x05\x06")) return Format::kZippedSog;
  if (is_glb(bytes)) return Format::kGltf;
  // Before JSON, whose one-byte signature any record can start with.
  const std::string extension = to_lower(file_.path().extension().string());
  if (extension == ".splat") return Format::kDotSplat;
  if (extension == ".ksplat") return Format::kKsplat;
  if (looks_like_json_object(bytes)) return recognise_json();
  if (cloud_format_of(file_)) return Format::kPoints;
  refuse_unknown(file_, extension);
}

Source::Format Source::recognise_json() {
  const JsonValue& json = json_.emplace(JsonValue::parse(without_trailing_commas(file_.bytes()), file_.path()));
  if (json.has("means")) return Format::kLooseSog;
  if (json.has("lodLevels")) return Format::kStreamedSog;
  if (json.has("totalLevels") || json.has("lod_level")) return Format::kLcc2;
  if (json.has("totalLevel")) return Format::kLcc;
  if (is_gltf(file_.bytes())) return Format::kGltf;
  refuse(file_.path(), "is JSON, but describes no SOG, streamed SOG, LCC or glTF scene");
}

std::string Source::format_name() const {
  constexpr const char* kNames[] = {"ply",    "compressed-ply", "spz",    "sog", "sog",  "splat",
                                    "ksplat", "gltf",           "points", "lcc", "lcc2", "streamed-sog"};
  return kNames[static_cast<int>(format_)];
}

std::uint64_t Source::count(int level) const {
  switch (format_) {
    case Format::kPly:
    case Format::kCompressedPly: {
      const PlyElement* vertex = ply_header_->find("vertex");
      return vertex != nullptr ? std::min<std::uint64_t>(vertex->count, file_.bytes().size()) : 0;
    }
    case Format::kSpz:
      return count_spz(file_);
    case Format::kZippedSog:
    case Format::kLooseSog:
      return count_sog(sog_meta());
    case Format::kDotSplat:
      return file_.bytes().size() / kDotSplatRecordBytes;
    case Format::kKsplat:
      return count_ksplat(file_);
    case Format::kGltf: {
      constexpr std::uint64_t kSmallestSplatBytes = 24;
      std::uint64_t bytes = 0;
      for (const fs::path& path : files({})) bytes += InputFile(path).bytes().size();
      return bytes / kSmallestSplatBytes;
    }
    case Format::kPoints:
      return count_points(path());
    case Format::kLcc:
      return count_lcc(*json_, level);
    default:
      std::uint64_t total = 0;
      for (const LevelPart& part : parts(level)) {
        if (part.is_whole) total += open_part(part).count(0);
        for (const SplatRange& range : part.ranges) total += part.is_whole ? 0 : range.count;
      }
      return total;
  }
}

JsonValue Source::sog_meta() const {
  if (json_) return *json_;
  const Member meta = unzip_member(file_, "meta.json");
  return JsonValue::parse(meta.bytes, meta.path);
}

SplatMode Source::mode(int level) const {
  if (ply_header_) return ply_mode(*ply_header_);
  if (format_ == Format::kSpz) return spz_mode(file_);
  if (format_ == Format::kZippedSog || format_ == Format::kLooseSog) return sog_mode(sog_meta());
  const std::vector<LevelPart> all = parts(level);
  return all.empty() ? SplatMode::kPlain : open_part(all.front()).mode(0);
}

std::vector<Vec3> Source::survey(std::vector<std::string>& warnings) const {
  constexpr std::uint64_t kRuns = 16, kRows = 32;
  if (format_ == Format::kGltf) return survey_gltf_splats(file_, warnings);
  if (format_ == Format::kPoints) {
    const PointCloud cloud = sample_point_cloud(path());
    if (cloud.is_single_precision) warn_of_blur(cloud.positions, path(), warnings);
    return cloud.positions;
  }
  Splats sample;
  if (format_ == Format::kPly && !has_rows()) {
    // Text has no rows to jump to, so the first have to do.
    PlyHeader start = *ply_header_;
    for (PlyElement& element : start.elements) {
      if (element.name == "vertex") element.count = std::min(element.count, kRuns * kRows);
    }
    sample = read_plain_ply(file_, start, {}, kAllSplats);
  } else if (has_rows() && !has_levels()) {
    for (std::uint64_t run = 0; run < kRuns; ++run) append(sample, read({}, {run * count(0) / kRuns, kRows}));
  }
  remove_non_finite(sample);
  const bool has_all_digits =
      format_ == Format::kPly && (!has_rows() || ply_header_->find("vertex")->find("x")->type != ScalarType::kFloat32);
  if (!has_all_digits) warn_of_blur(sample.means, file_.path(), warnings);
  return sample.means;
}

bool Source::has_rows() const {
  return format_ == Format::kDotSplat || format_ == Format::kLcc ||
         (ply_header_ && ply_header_->encoding != PlyEncoding::kAscii);
}

void Source::read_in_batches(const SplatReadSettings& settings, const Visit& visit) const {
  constexpr std::uint64_t kBatch = 1 << 18;
  if (has_levels() && !has_rows()) {
    for (const LevelPart& part : parts(settings.level)) visit(read_part(part, settings));
    return;
  }
  // Each batch maps the file anew, so that its pages go with it.
  const std::uint64_t total = has_rows() ? count(settings.level) : 0;
  for (std::uint64_t first = 0; first == 0 || first < total; first += kBatch) {
    Splats batch = Source(file_.path()).read(settings, has_rows() ? SplatRange{first, kBatch} : kAllSplats);
    visit(std::move(batch));
  }
}

Splats Source::read(const SplatReadSettings& settings, SplatRange range) const {
  switch (format_) {
    case Format::kPly:
      return read_plain_ply(file_, *ply_header_, settings, range);
    case Format::kCompressedPly:
      return read_compressed_ply(file_, *ply_header_, settings, range);
    case Format::kSpz:
      return about(settings.origin, read_spz(file_, settings.detail));
    case Format::kZippedSog:
      return about(settings.origin, read_zipped_sog(file_, settings.detail));
    case Format::kLooseSog:
      return about(settings.origin, read_loose_sog(*json_, settings.detail));
    case Format::kDotSplat:
      return about(settings.origin, read_dot_splat(file_, settings.detail, range));
    case Format::kKsplat:
      return about(settings.origin, read_ksplat(file_, settings.detail));
    case Format::kGltf:
      return read_gltf_splats(file_, settings);
    case Format::kPoints:
      return read_points(path(), settings);
    case Format::kLcc:
      return about(settings.origin, read_lcc(*json_, settings, range));
    default:
      return read_parts(settings);
  }
}

Paths Source::files(const SplatReadSettings& settings) const {
  Paths files{file_.path()};
  const auto add = [&](const Paths& more) { files.insert(files.end(), more.begin(), more.end()); };
  if (format_ == Format::kLooseSog) add(loose_sog_images(*json_, settings.detail));
  if (format_ == Format::kGltf) add(gltf_buffer_files(file_, settings.detail));
  if (format_ == Format::kLcc) add(lcc_data_files(*json_, settings.detail));
  for (const LevelPart& part : parts(settings.level)) add(open_part(part).files(settings));
  return files;
}

std::vector<LevelPart> Source::parts(int level) const {
  if (format_ == Format::kStreamedSog) return streamed_sog_parts(*json_, level);
  if (format_ == Format::kLcc2) return lcc2_parts(*json_, level);
  return {};
}

Source Source::open_part(const LevelPart& part) const {
  Source source(part.file);
  if (source.has_levels()) refuse(file_.path(), "lists " + quote(part.file.string()) + ", which has levels of its own");
  return source;
}

Splats Source::read_part(const LevelPart& part, const SplatReadSettings& settings) const {
  Splats splats = open_part(part).read(settings);
  if (part.is_whole) return splats;
  Splats taken;
  for (const SplatRange& range : part.ranges) {
    if (std::max(range.first, taken.size()) + range.count > splats.size()) {
      refuse(file_.path(), "counts more splats in " + quote(part.file.string()) + " than the " +
                               with_commas(splats.size()) + " that it holds");
    }
    append_range(taken, splats, range.first, range.count);
  }
  return taken;
}

Splats Source::read_parts(const SplatReadSettings& settings) const {
  Splats level;
  for (const LevelPart& part : parts(settings.level)) append(level, read_part(part, settings));
  return level;
}

}  // namespace groundwork::splat_io
