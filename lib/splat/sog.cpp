// SOG versions 1 to 3: a meta.json and a lossless WebP image for each attribute.
#include <webp/decode.h>

#include <numbers>

#include "bundle.h"
#include "decode.h"
#include "formats.h"
#include "groundwork/core/memory_watch.h"
#include "groundwork/core/text.h"

namespace groundwork::splat_io {
namespace {

// In this order the images decode from slowest to quickest, which keeps all threads busy to the end.
enum ImageRole { kSh0, kMeansLow, kQuats, kScales, kMeansHigh, kLabels, kCentroids };

class WebpImage {
 public:
  explicit WebpImage(Member file) : file_(std::move(file)) {
    if (WebPGetInfo(data(), file_.bytes.size(), &width_, &height_) == 0) refuse(file_.path, "is not a WebP image");
  }

  void decode() {
    rgba_.reset(new char[plain_bytes()]);
    const MemoryWatch memory;
    if (WebPDecodeRGBAInto(data(), file_.bytes.size(), reinterpret_cast<std::uint8_t*>(rgba_.get()), plain_bytes(),
                           width_ * 4) == nullptr) {
      memory.check();
      refuse(file_.path, "is a truncated or damaged WebP image");
    }
    file_.owner.reset();
  }

  std::size_t width() const { return width_; }
  std::size_t pixels() const { return width() * height_; }
  std::size_t plain_bytes() const { return pixels() * 4; }
  std::size_t packed_bytes() const { return file_.bytes.size(); }
  const std::filesystem::path& path() const { return file_.path; }
  const char* pixel(std::size_t index) const { return rgba_.get() + index * 4; }

 private:
  const std::uint8_t* data() const { return reinterpret_cast<const std::uint8_t*>(file_.bytes.data()); }

  Member file_;
  int width_ = 0, height_ = 0;
  std::unique_ptr<char[]> rgba_;
};

bool wants_harmonics(const JsonValue& meta, SplatDetail detail) {
  return detail == SplatDetail::kHarmonics && meta.has("shN");
}

// By ImageRole.
std::vector<JsonValue> image_names(const JsonValue& meta, SplatDetail detail) {
  const auto name = [&](const char* attribute, std::size_t index) { return meta[attribute]["files"].at(index); };
  std::vector<JsonValue> names{name("sh0", 0), name("means", 0), name("quats", 0), name("scales", 0), name("means", 1)};
  if (wants_harmonics(meta, detail)) names.insert(names.end(), {name("shN", 1), name("shN", 0)});
  return names;
}

class SogReader {
 public:
  using Open = std::function<Member(const JsonValue& name)>;

  SogReader(JsonValue meta, SplatDetail detail) : meta_(std::move(meta)), detail_(detail) {
    const double version = meta_.has("version") ? meta_["version"].number() : 1;
    if (version != 1 && version != 2 && version != 3) {
      refuse(meta_.file(), "is SOG version " + to_text(version) + "; versions 1 to 3 can be read");
    }
    version_ = static_cast<int>(version);
    count_ = (version_ == 1 ? meta_["means"]["shape"].at(0) : meta_["count"]).whole(kMaxSplats);
  }

  std::size_t count() const { return count_; }

  Splats read(const Open& open) {
    open_images(open);
    const int sh_degree = wants_harmonics(meta_, detail_) ? harmonics_degree() : 0;
    std::vector<std::function<void()>> jobs;
    jobs.reserve(images_.size() + 1);
    for (const auto& image : images_) jobs.emplace_back([&] { image->decode(); });
    jobs.emplace_back([&] { splats_ = allocate_splats(count_, detail_, sh_degree); });
    run_jobs(jobs);

    convert_means();
    convert_scales();
    convert_rotations();
    convert_sh0();
    if (sh_degree > 0) convert_harmonics();
    return std::move(splats_);
  }

 private:
  void open_images(const Open& open) {
    const std::vector<JsonValue> names = image_names(meta_, detail_);
    images_.resize(names.size());
    std::vector<std::function<void()>> jobs;
    for (std::size_t role = 0; role < names.size(); ++role) {
      jobs.emplace_back([&, role] { images_[role] = std::make_unique<WebpImage>(open(names[role])); });
    }
    run_jobs(jobs);

    std::uint64_t packed_bytes = 0, plain_bytes = 0;
    for (std::size_t role = 0; role < images_.size(); ++role) {
      const WebpImage& image = *images_[role];
      if (role != kCentroids && image.pixels() < count_) {
        refuse(image.path(), "has " + with_commas(image.pixels()) + " pixels, too few for the count of " +
                                 with_commas(count_) + " splats");
      }
      packed_bytes += image.packed_bytes();
      plain_bytes += image.plain_bytes();
    }
    check_expansion(packed_bytes, plain_bytes, meta_.file());
  }

  int harmonics_degree() const {
    const WebpImage& centroids = *images_[kCentroids];
    const int degree = centroids.width() % 64 == 0 ? sh_degree_of(centroids.width() / 64) : -1;
    if (degree < 1) refuse(centroids.path(), "its width fits no degree of harmonics");
    return degree;
  }

  // Version 1 has limits for each channel; later versions have one codebook.
  ByteTable channel_table(const char* attribute, std::size_t channel) const {
    const JsonValue node = meta_[attribute];
    if (version_ > 1) {
      const std::vector<JsonValue> codebook = node["codebook"].items();
      // JavaScript writes NaN as null. Only the splats that use such an entry are lost.
      return make_table([&](std::size_t b) {
        return b < codebook.size() && codebook[b].is_number() ? codebook[b].number() : std::nan("");
      });
    }
    const auto limit = [&](const char* key) {
      return node[key].is_array() ? node[key].at(channel).number() : node[key].number();
    };
    const double low = limit("mins"), high = limit("maxs");
    return make_table([&](int b) { return low + (high - low) * b / 255; });
  }

  std::array<ByteTable, 3> rgb_tables(const char* attribute) const {
    return {channel_table(attribute, 0), channel_table(attribute, 1), channel_table(attribute, 2)};
  }

  static Vec3 look_up_rgb(const std::array<ByteTable, 3>& tables, const char* pixel) {
    return {tables[0][byte_at(pixel)], tables[1][byte_at(pixel + 1)], tables[2][byte_at(pixel + 2)]};
  }

  void convert_means() {
    constexpr std::size_t kSteps = 65536;
    const std::vector<double> lows = meta_["means"]["mins"].numbers(3), highs = meta_["means"]["maxs"].numbers(3);
    std::vector<float> table(3 * kSteps);
    for_each_splat(table.size(), [&](std::size_t i) {
      const std::size_t axis = i / kSteps;
      const double logarithm = lows[axis] + (highs[axis] - lows[axis]) * static_cast<double>(i % kSteps) / (kSteps - 1);
      table[i] = static_cast<float>(std::copysign(std::exp(std::abs(logarithm)) - 1, logarithm));
    });
    const WebpImage &low = *images_[kMeansLow], &high = *images_[kMeansHigh];
    for_each_splat(count_, [&](std::size_t i) {
      const auto coordinate = [&](int axis) {
        return table[axis * kSteps + byte_at(low.pixel(i) + axis) + 256 * byte_at(high.pixel(i) + axis)];
      };
      splats_.means[i] = {coordinate(0), coordinate(1), coordinate(2)};
    });
  }

  void convert_scales() {
    std::array<ByteTable, 3> tables = rgb_tables("scales");
    for (ByteTable& table : tables) {
      for (float& value : table) value = std::exp(value);
    }
    const WebpImage& image = *images_[kScales];
    for_each_splat(count_, [&](std::size_t i) { splats_.sigmas[i] = look_up_rgb(tables, image.pixel(i)); });
  }

  void convert_rotations() {
    const WebpImage& image = *images_[kQuats];
    if (version_ == 3) {
      const ByteTable table = make_table([](int b) { return (b - 128) / 127.0; });
      for_each_splat(count_, [&](std::size_t i) {
        const Vec3 packed = look_up(table, image.pixel(i));
        const float half_angle = length(packed) * std::numbers::pi_v<float> / 2;
        const Vec3 axis = normalized(packed) * std::sin(half_angle);
        splats_.rotations[i] = {std::cos(half_angle), axis.x, axis.y, axis.z};
      });
      return;
    }
    const ByteTable table = make_table([](int b) { return (b / 255.0 - 0.5) * std::numbers::sqrt2; });
    for_each_splat(count_, [&](std::size_t i) {
      const unsigned mode = byte_at(image.pixel(i) + 3);
      if (mode >= 252) {
        splats_.rotations[i] = from_smallest_three(look_up(table, image.pixel(i)), mode - 252, QuatOrder::kWxyz);
      } else {
        splats_.rotations[i].w = std::nanf("");  // no such rotation: the splat is skipped and counted
      }
    });
  }

  void convert_sh0() {
    ByteTable opacity = make_table([&](int b) { return version_ == 3 ? b * b / (204.0 * 204.0) : b / 255.0; });
    if (version_ == 1) {
      opacity = channel_table("sh0", 3);
      for (float& value : opacity) value = sigmoid(value);
    }
    const WebpImage& image = *images_[kSh0];
    for_each_splat(count_, [&](std::size_t i) { splats_.opacities[i] = opacity[byte_at(image.pixel(i) + 3)]; });
    if (detail_ == SplatDetail::kGeometry) return;
    const std::array<ByteTable, 3> tables = rgb_tables("sh0");
    for_each_splat(count_, [&](std::size_t i) { splats_.dc[i] = look_up_rgb(tables, image.pixel(i)); });
  }

  void convert_harmonics() {
    const ByteTable table = channel_table("shN", 0);
    const WebpImage &labels = *images_[kLabels], &centroids = *images_[kCentroids];
    const std::size_t per_splat = splats_.sh_per_splat(), label_mask = version_ == 3 ? 0xffffff : 0xffff;
    for_each_splat(count_, [&](std::size_t i) {
      const std::size_t first = (load<std::uint32_t>(labels.pixel(i)) & label_mask) * per_splat;
      if (first >= centroids.pixels()) refuse(labels.path(), "has a label past the end of the palette");
      for (std::size_t k = 0; k < per_splat; ++k) {
        splats_.sh[i * per_splat + k] = look_up(table, centroids.pixel(first + k));
      }
    });
  }

  JsonValue meta_;
  SplatDetail detail_;
  int version_ = 0;
  std::size_t count_ = 0;
  std::vector<std::unique_ptr<WebpImage>> images_;  // by ImageRole
  Splats splats_;
};

}  // namespace

Splats read_zipped_sog(const InputFile& file, SplatDetail detail) {
  const Member meta = unzip_member(file, "meta.json");
  return SogReader(JsonValue::parse(meta.bytes, meta.path), detail).read([&](const JsonValue& name) {
    return unzip_member(file, name.string());
  });
}

Splats read_loose_sog(const JsonValue& meta, SplatDetail detail) {
  return SogReader(meta, detail).read([](const JsonValue& name) { return map_file(path_named_by(name)); });
}

std::uint64_t count_sog(const JsonValue& meta) { return SogReader(meta, SplatDetail::kGeometry).count(); }

SplatMode sog_mode(const JsonValue& meta) {
  const auto says = [&](const char* key, std::string_view json) { return meta.has(key) && meta[key].text() == json; };
  if (says("model", "\"2dgs\"")) return SplatMode::k2dgs;
  return says("model", "\"antialiased\"") || says("antialias", "true") ? SplatMode::kAntialiased : SplatMode::kPlain;
}

std::vector<std::filesystem::path> loose_sog_images(const JsonValue& meta, SplatDetail detail) {
  return mapped(image_names(meta, detail), path_named_by);
}

}  // namespace groundwork::splat_io
