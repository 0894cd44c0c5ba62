#include <libdeflate.h>
#include <webp/encode.h>

#include <nlohmann/json.hpp>

#include "encode.h"
#include "groundwork/core/error.h"
#include "groundwork/core/files.h"
#include "groundwork/core/memory_watch.h"
#include "groundwork/splat/order.h"

namespace groundwork::splat_io {
namespace {

using Json = nlohmann::ordered_json;
using Pixel = std::array<std::uint8_t, 4>;

constexpr std::size_t kPaletteColumns = 64;

struct Picture {
  std::string name;
  std::size_t width, height;
  std::vector<Pixel> pixels;
};

std::string to_webp(const Picture& picture) {
  WebPConfig config;
  WebPPicture image;
  if (WebPConfigInit(&config) == 0 || WebPPictureInit(&image) == 0)
    throw Error(ErrorKind::kResource, "libwebp is of another version");
  WebPConfigLosslessPreset(&config, 1);
  config.exact = 1;  // or the colour under an alpha of 0 is lost
  WebPMemoryWriter writer;
  WebPMemoryWriterInit(&writer);
  const std::unique_ptr<WebPMemoryWriter, decltype(&WebPMemoryWriterClear)> owner(&writer, &WebPMemoryWriterClear);
  image.use_argb = 1;
  image.width = static_cast<int>(picture.width);
  image.height = static_cast<int>(picture.height);
  image.writer = WebPMemoryWrite;
  image.custom_ptr = &writer;
  const MemoryWatch memory;
  const bool done =
      WebPPictureImportRGBA(&image, picture.pixels[0].data(), 4 * image.width) != 0 && WebPEncode(&config, &image) != 0;
  WebPPictureFree(&image);
  if (!done) memory.check();
  if (!done) throw Error(ErrorKind::kResource, "could not encode " + picture.name);
  return {reinterpret_cast<const char*>(writer.mem), writer.size};
}

Pixel coded(const Codebook& codebook, Vec3 v, std::uint8_t alpha = 255) {
  return {codebook.nearest(v.x), codebook.nearest(v.y), codebook.nearest(v.z), alpha};
}

template <typename Formula>
std::vector<Vec3> each_component(const std::vector<Vec3>& values, const Formula& formula) {
  std::vector<Vec3> results(values.size());
  for_each_splat(values.size(), [&](std::size_t i) {
    results[i] = {formula(values[i].x), formula(values[i].y), formula(values[i].z)};
  });
  return results;
}

class SogWriter {
 public:
  explicit SogWriter(const Splats& splats) : splats_(splats) {}

  std::vector<NamedBytes> files(const SplatWriteSettings& settings) {
    Json meta{{"version", 2}, {"asset", {{"generator", "Groundwork"}}}, {"count", splats_.size()}};
    if (settings.mode != SplatMode::kPlain) meta["model"] = settings.mode == SplatMode::k2dgs ? "2dgs" : "antialiased";
    if (const Origin at = settings.origin; !at.is_zero()) meta["asset"]["origin"] = {at.x, at.y, at.z};
    meta["means"] = means();
    meta["scales"] = scales();
    meta["quats"] = rotations();
    meta["sh0"] = colours();
    if (splats_.sh_degree > 0) meta["shN"] = harmonics();
    std::vector<NamedBytes> files(pictures_.size());
    std::vector<std::function<void()>> jobs(files.size());
    for (std::size_t i = 0; i < files.size(); ++i)
      jobs[i] = [&, i] { files[i] = {pictures_[i].name, to_webp(pictures_[i])}; };
    run_jobs(jobs);
    files.push_back({"meta.json", meta.dump()});
    return files;
  }

 private:
  // Returns the name.
  template <typename PixelOf>
  std::string add(const std::string& name, std::size_t count, std::size_t width, std::size_t height,
                  const PixelOf& pixel_of) {
    std::vector<Pixel> pixels(width * height, Pixel{0, 0, 0, 255});
    for_each_splat(count, [&](std::size_t i) { pixels[i] = pixel_of(i); });
    pictures_.push_back({name, width, height, std::move(pixels)});
    return name;
  }

  template <typename PixelOf>
  std::string add(const std::string& name, const PixelOf& pixel_of) {
    const std::size_t count = splats_.size(), width = 4 * static_cast<std::size_t>(std::ceil(std::sqrt(count) / 4));
    return add(name, count, width, 4 * ((count - 1) / (4 * width) + 1), pixel_of);
  }

  Json means() {
    const std::vector<Vec3> logs =
        each_component(splats_.means, [](float x) { return std::copysign(std::log1p(std::abs(x)), x); });
    Box box;
    for (const Vec3 point : logs) box.grow(point);
    const auto add_byte = [&](const char* name, int shift) {
      return add(name, [&](std::size_t i) {
        Pixel pixel{0, 0, 0, 255};
        for (int k = 0; k < 3; ++k) {
          if (box.size()[k] > 0)
            pixel[k] =
                static_cast<std::uint8_t>(std::lround((logs[i][k] - box.min[k]) / box.size()[k] * 65535) >> shift);
        }
        return pixel;
      });
    };
    return {{"mins", {box.min.x, box.min.y, box.min.z}},
            {"maxs", {box.max.x, box.max.y, box.max.z}},
            {"files", Json::array({add_byte("means_l.webp", 0), add_byte("means_u.webp", 8)})}};
  }

  Json scales() {
    const std::vector<Vec3> logs = each_component(splats_.sigmas, log_sigma);
    const Codebook codebook(logs);
    return {{"codebook", codebook.entries()},
            {"files", Json::array({add("scales.webp", [&](std::size_t i) { return coded(codebook, logs[i]); })})}};
  }

  Json rotations() {
    const auto pixel_of = [&](std::size_t i) {
      const SmallestThree three = to_smallest_three(splats_.rotations[i], QuatOrder::kWxyz);
      const Vec3 v = three.stored * (255 / std::numbers::sqrt2_v<float>)+Vec3{127.5f, 127.5f, 127.5f};
      return Pixel{to_byte(v.x), to_byte(v.y), to_byte(v.z), static_cast<std::uint8_t>(252 + three.largest)};
    };
    return {{"files", Json::array({add("quats.webp", pixel_of)})}};
  }

  Json colours() {
    const std::vector<Vec3> grey(splats_.dc.empty() ? splats_.size() : 0), &dc = grey.empty() ? splats_.dc : grey;
    const Codebook codebook(dc);
    const auto pixel_of = [&](std::size_t i) { return coded(codebook, dc[i], to_byte(255 * splats_.opacities[i])); };
    return {{"codebook", codebook.entries()}, {"files", Json::array({add("sh0.webp", pixel_of)})}};
  }

  Json harmonics() {
    const std::size_t bands = std::min(splats_.sh_degree, 3), kept = bands * (bands + 2);
    const Palette palette = fit_palette(splats_, kept);
    const Codebook codebook(palette.rows);
    const std::size_t rows = palette.rows.size() / kept;
    const std::string centroids =
        add("shN_centroids.webp", palette.rows.size(), kPaletteColumns * kept, (rows - 1) / kPaletteColumns + 1,
            [&](std::size_t i) { return coded(codebook, palette.rows[i]); });
    const std::string labels = add("shN_labels.webp", [&](std::size_t i) {
      return Pixel{static_cast<std::uint8_t>(palette.labels[i]), static_cast<std::uint8_t>(palette.labels[i] >> 8), 0,
                   255};
    });
    return {{"count", rows},
            {"bands", bands},
            {"codebook", codebook.entries()},
            {"files", Json::array({centroids, labels})}};
  }

  const Splats& splats_;
  std::vector<Picture> pictures_;
};

// Stored, as the images are packed already, and with a fixed date, so that the bytes repeat.
void write_zip(const std::filesystem::path& path, const std::vector<NamedBytes>& members) {
  const auto fields = [](int bytes, std::initializer_list<std::size_t> values) {
    std::string text;
    for (const std::size_t value : values) text.append(reinterpret_cast<const char*>(&value), bytes);
    return text;
  };
  OutputFile file(path);
  std::string directory;
  std::size_t offset = 0;
  for (const NamedBytes& member : members) {
    constexpr std::size_t kVersion = 20, kFirstOfJanuary1980 = 33;
    const std::size_t size = member.bytes.size();
    const std::string entry = fields(2, {kVersion, 0, 0, 0, kFirstOfJanuary1980}) +
                              fields(4, {libdeflate_crc32(0, member.bytes.data(), size), size, size}) +
                              fields(2, {member.name.size(), 0});
    directory += "PK\1\2" + fields(2, {kVersion}) + entry + fields(2, {0, 0, 0}) + fields(4, {0, offset}) + member.name;
    const std::string header = "PK\3\4" + entry + member.name;
    offset += header.size() + size;
    if (offset >= 0xffffffff)
      throw Error(ErrorKind::kUsage, "would pass the 4 GB that one .sog holds; write lod-meta.json", path);
    file.write(header);
    file.write(member.bytes);
  }
  file.write(directory + "PK\5\6" + fields(2, {0, 0, members.size(), members.size()}) +
             fields(4, {directory.size(), offset}) + fields(2, {0}));
  file.commit();
}

}  // namespace

std::vector<NamedBytes> encode_sog(const Splats& splats, const SplatWriteSettings& settings) {
  return SogWriter(splats).files(settings);
}

Losses sog_losses(const Splats& splats) {
  Losses losses = opacity_losses(splats);
  if (splats.sh_degree > 3) losses.emplace_back("SOG holds harmonics up to degree 3, so degree 4 is left out");
  return losses;
}

Losses write_sog(const std::filesystem::path& path, const Splats& splats, const SplatWriteSettings& settings) {
  if (splats.size() == 0) throw Error(ErrorKind::kUsage, "a SOG needs at least one splat", path);
  write_zip(path, encode_sog(subset(splats, morton_order(splats.means)), settings));
  return sog_losses(splats);
}

}  // namespace groundwork::splat_io
