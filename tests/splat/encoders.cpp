#include "encoders.h"

#include <libdeflate.h>
#include <webp/encode.h>
#include <zip.h>
#include <zstd.h>

#include <bit>
#include <numbers>

#include "groundwork/containers/gltf.h"
#include "groundwork/core/files.h"
#include "groundwork/core/random.h"
#include "groundwork/splat/write.h"
#include "support/support.h"

namespace groundwork::test {
namespace {

using std::to_string;
using std::uint16_t;
using std::uint32_t;
using std::uint64_t;
constexpr float kRootHalf = std::numbers::sqrt2_v<float> / 2;

template <typename... Values>
std::string raw(Values... values) {
  return (std::string(reinterpret_cast<const char*>(&values), sizeof values) + ...);
}

uint32_t quantise(float value, float low, float high, int bits) {
  return std::lround(std::clamp((value - low) / (high - low), 0.0f, 1.0f) * ((1 << bits) - 1));
}
char byte(float value, float low, float high) { return static_cast<char>(quantise(value, low, high, 8)); }
std::string bytes(Vec3 v, float low, float high) {
  return {byte(v.x, low, high), byte(v.y, low, high), byte(v.z, low, high)};
}

uint16_t half(float value) {
  return (std::bit_cast<uint32_t>(std::abs(value) * 0x1p-112f) + 0x1000) >> 13 | (value < 0 ? 0x8000 : 0);
}
std::string halves(Vec3 v) { return raw(half(v.x), half(v.y), half(v.z)); }

Vec3 log_of(Vec3 v) { return {std::log(v.x), std::log(v.y), std::log(v.z)}; }
std::string rgba(const Splats& s, std::size_t i) {
  return bytes(s.dc[i] * kShDegree0, -0.5f, 0.5f) + byte(s.opacities[i], 0, 1);
}

struct SmallestThree {
  uint32_t index = 0;
  Vec3 rest;

  explicit SmallestThree(std::array<float, 4> q) {
    for (uint32_t k = 1; k < 4; ++k) index = std::abs(q[k]) > std::abs(q[index]) ? k : index;
    for (uint32_t k = 0; k < 3; ++k) rest[k] = q[k + (k >= index)] * (q[index] < 0 ? -1 : 1);
  }
  uint32_t ten_bits(int k) const { return quantise(rest[k], -kRootHalf, kRootHalf, 10); }
};
SmallestThree wxyz(Quat q) { return SmallestThree({q.w, q.x, q.y, q.z}); }
SmallestThree xyzw(Quat q) { return SmallestThree({q.x, q.y, q.z, q.w}); }

std::string padded(std::string text, std::size_t size) {
  text.resize(size);
  return text;
}

std::string ksplat_record(const Splats& s, std::size_t i, int level, Vec3 centre) {
  const Quat q = s.rotations[i];
  std::string record = raw(s.means[i], s.sigmas[i], q);
  if (level > 0) {
    record.clear();
    for (int k = 0; k < 3; ++k) record += raw(uint16_t(std::lround((s.means[i] - centre)[k] * 65534 / 10) + 32767));
    record += halves(s.sigmas[i]) + raw(half(q.w)) + halves({q.x, q.y, q.z});
  }
  record += rgba(s, i);
  for (int band = 1; band <= s.sh_degree; ++band) {
    for (int channel = 0; channel < 3; ++channel) {
      for (int k = band * band - 1; k < band * (band + 2); ++k) {
        const float value = s.sh[i * s.sh_per_splat() + k][channel];
        record += level == 0 ? raw(value) : level == 1 ? raw(half(value)) : raw(byte(value, -1.5f, 1.5f));
      }
    }
  }
  return record;
}

}  // namespace

Splats random_splats(std::size_t count, int sh_degree, uint64_t seed) {
  Random random(seed);
  const auto vector = [&](float low, float high) {
    return Vec3{random.uniform(low, high), random.uniform(low, high), random.uniform(low, high)};
  };
  Splats splats;
  splats.sh_degree = sh_degree;
  for (std::size_t i = 0; i < count; ++i) {
    // SPZ 1 and 2 cannot hold turns close to 180 degrees precisely.
    const float half_angle = random.uniform(0, 1.3f);
    const Vec3 axis = random.direction() * std::sin(half_angle);
    splats.means.push_back(vector(-2, 2));
    splats.sigmas.push_back(vector(0.01f, 0.3f));
    splats.rotations.push_back({std::cos(half_angle), axis.x, axis.y, axis.z});
    splats.opacities.push_back(random.uniform(0.05f, 0.95f));
    splats.dc.push_back(vector(-1.5f, 1.5f));
    for (int k = 0; k < splats.sh_per_splat(); ++k) splats.sh.push_back(vector(-0.99f, 0.99f));
  }
  return splats;
}

std::string gzip(const std::string& bytes) {
  libdeflate_compressor* compressor = libdeflate_alloc_compressor(1);
  std::string packed(libdeflate_gzip_compress_bound(compressor, bytes.size()), '\0');
  packed.resize(libdeflate_gzip_compress(compressor, bytes.data(), bytes.size(), packed.data(), packed.size()));
  libdeflate_free_compressor(compressor);
  return packed;
}

std::string zip(const Files& files, bool deflate) {
  const TempDir folder;
  zip_t* archive = zip_open((folder / "a.zip").c_str(), ZIP_CREATE, nullptr);
  for (const auto& [name, bytes] : files) {
    const auto index =
        zip_file_add(archive, name.c_str(), zip_source_buffer(archive, bytes.data(), bytes.size(), 0), 0);
    zip_set_file_compression(archive, index, deflate ? ZIP_CM_DEFLATE : ZIP_CM_STORE, 0);
    zip_file_set_mtime(archive, index, 1'000'000'000, 0);
  }
  zip_close(archive);
  return read_bytes(folder / "a.zip");
}

std::string webp(const std::string& rgba, int width) {
  std::uint8_t* packed = nullptr;
  const std::size_t size = WebPEncodeLosslessRGBA(reinterpret_cast<const std::uint8_t*>(rgba.data()), width,
                                                  rgba.size() / 4 / width, 4 * width, &packed);
  std::string bytes(reinterpret_cast<char*>(packed), size);
  WebPFree(packed);
  return bytes;
}

void write_files(const std::filesystem::path& folder, const Files& files) {
  for (const auto& [name, bytes] : files) write_file(folder / name, bytes);
}

std::string encode_ply(const Splats& splats) {
  const TempDir folder;
  write_splat_ply(folder / "a.ply", splats);
  return read_bytes(folder / "a.ply");
}

std::string encode_compressed_ply(const Splats& s) {
  const std::size_t chunks = (s.size() + 255) / 256;
  std::string file = "ply\nformat binary_little_endian 1.0\nelement chunk " + to_string(chunks) + "\n";
  for (const char* limit : {"min_", "max_", "min_scale_", "max_scale_"}) {
    for (const char axis : {'x', 'y', 'z'}) file += std::string("property float ") + limit + axis + "\n";
  }
  file += "element vertex " + to_string(s.size()) + "\n";
  for (const char* name : {"position", "rotation", "scale", "color"})
    file += std::string("property uint packed_") + name + "\n";
  file += "element sh " + to_string(s.size()) + "\n";
  for (int k = 0; k < 3 * s.sh_per_splat(); ++k) file += "property uchar f_rest_" + to_string(k) + "\n";
  file += "end_header\n";
  const auto reach = [](std::size_t chunk) { return 2 + 0.1f * chunk; };
  for (std::size_t c = 0; c < chunks; ++c) {
    file += raw(Vec3{1, 1, 1} * -reach(c), Vec3{1, 1, 1} * reach(c), Vec3{-5, -5, -5}, Vec3{});
  }
  const auto pack = [](Vec3 v, float low, float high) {
    return quantise(v.x, low, high, 11) << 21 | quantise(v.y, low, high, 10) << 11 | quantise(v.z, low, high, 11);
  };
  for (std::size_t i = 0; i < s.size(); ++i) {
    const SmallestThree q = wxyz(s.rotations[i]);
    const std::string colour = rgba(s, i);
    file += raw(pack(s.means[i], -reach(i / 256), reach(i / 256)),
                q.index << 30 | q.ten_bits(0) << 20 | q.ten_bits(1) << 10 | q.ten_bits(2),
                pack(log_of(s.sigmas[i]), -5, 0));
    file.append(colour.rbegin(), colour.rend());
  }
  const std::size_t width = s.sh_per_splat();
  for (std::size_t i = 0; i < s.size(); ++i) {
    for (std::size_t k = 0; k < 3 * width; ++k)
      file += static_cast<char>(int(s.sh[i * width + k % width][k / width] * 32 + 128));
  }
  return file;
}

std::string encode_spz(const Splats& s, int version) {
  std::array<std::string, 6> arrays;
  for (std::size_t i = 0; i < s.size(); ++i) {
    for (int k = 0; k < 3; ++k) {
      arrays[0] += version == 1 ? raw(half(s.means[i][k])) : raw(int(std::lround(s.means[i][k] * 4096))).substr(0, 3);
    }
    arrays[1] += byte(s.opacities[i], 0, 1);
    arrays[2] += bytes(s.dc[i] * 0.15f, -0.5f, 0.5f);
    arrays[3] += bytes(log_of(s.sigmas[i]), -10, 255 / 16.0f - 10);
    const Quat q = s.rotations[i];
    const SmallestThree three = xyzw(q);
    uint32_t bits = three.index;
    for (int k = 0; k < 3; ++k)
      bits = bits << 10 | (three.rest[k] < 0) << 9 | quantise(std::abs(three.rest[k]), 0, kRootHalf, 9);
    arrays[4] += version < 3 ? bytes({q.x, q.y, q.z}, -1, 1) : raw(bits);
  }
  for (const Vec3 rgb : s.sh) arrays[5] += bytes(rgb, -1, 127 / 128.0f);
  const int streams = s.sh_degree > 0 ? 6 : 5;
  std::string head =
      "NGSP" + raw(version, uint32_t(s.size()), char(s.sh_degree), char(12), char(0), char(version < 4 ? 0 : streams));
  if (version == 4) head += padded(raw(40), 16) + raw(0x12340001, 0);  // one empty extension record
  std::string body;
  for (int k = 0; k < streams; ++k) {
    std::string packed(ZSTD_compressBound(arrays[k].size()), '\0');
    packed.resize(ZSTD_compress(packed.data(), packed.size(), arrays[k].data(), arrays[k].size(), 1));
    if (version == 4) head += raw(uint64_t{packed.size()}, uint64_t{arrays[k].size()});
    body += version == 4 ? packed : arrays[k];
  }
  return head + body;
}

Files encode_sog(const Splats& s, int version) {
  Files images;
  for (std::size_t i = 0; i < s.size(); ++i) {
    for (int k = 0; k < 3; ++k) {
      const uint32_t steps = quantise(std::copysign(std::log1p(std::abs(s.means[i][k])), s.means[i][k]), -2, 2, 16);
      images["l"] += static_cast<char>(steps);
      images["u"] += static_cast<char>(steps >> 8);
    }
    images["l"] += '\xff';
    images["u"] += '\xff';
    const SmallestThree q = wxyz(s.rotations[i]);
    const float opacity = s.opacities[i];
    images["q"] += bytes(q.rest, -kRootHalf, kRootHalf) + static_cast<char>(252 + q.index);
    images["s"] += bytes(log_of(s.sigmas[i]), -5, 0) + '\xff';
    images["c"] +=
        bytes(s.dc[i], -2, 2) + (version == 1 ? byte(std::log(opacity / (1 - opacity)), -4, 4) : byte(opacity, 0, 1));
    images["labels"] += raw(uint32_t(i | 0xff000000));
  }
  Files files;
  for (const auto& [name, pixels] : images) files[name] = webp(padded(pixels, 256), 8);
  std::string palette;
  for (const Vec3 rgb : s.sh) palette += bytes(rgb, -1, 1) + '\xff';
  files["palette"] = webp(padded(palette, 256 * s.sh_per_splat()), 64 * s.sh_per_splat());
  const auto range = [&](const std::string& limits, float low, float high) {
    std::string codebook = R"("codebook":[)";
    for (int b = 0; b < 256; ++b) codebook += to_string(low + (high - low) * b / 255) + (b < 255 ? "," : "]");
    return version == 1 ? limits : codebook;
  };
  const std::string count = to_string(s.size());
  files["meta.json"] =
      (version == 1 ? R"({"means":{"shape":[)" + count + ",3],"
                    : R"({"version":2,"count":)" + count + R"(,"means":{)") +
      R"("mins":[-2,-2,-2],"maxs":[2,2,2],"files":["l","u"]},"quats":{"files":["q"]},"scales":{"files":["s"],)" +
      range(R"("mins":[-5,-5,-5],"maxs":[0,0,0])", -5, 0) + R"(},"sh0":{"files":["c"],)" +
      range(R"("mins":[-2,-2,-2,-4],"maxs":[2,2,2,4])", -2, 2) + R"(},"shN":{"files":["palette","labels"],)" +
      range(R"("mins":-1,"maxs":1)", -1, 1) + "}}";
  return files;
}

std::string encode_dot_splat(const Splats& s) {
  std::string file;
  for (std::size_t i = 0; i < s.size(); ++i) {
    const Quat q = s.rotations[i];
    file += raw(s.means[i], s.sigmas[i]) + rgba(s, i) + byte(q.w, -1, 127 / 128.0f) +
            bytes({q.x, q.y, q.z}, -1, 127 / 128.0f);
  }
  return file;
}

std::string encode_ksplat(const Splats& s, int level) {
  std::string head = padded(raw(char(0), char(1), uint16_t(0), 2, 2, int(s.size()), int(s.size()), level), 4096), body;
  // A full bucket of 4, then partial ones of 3 and of the rest; and one spare slot.
  for (const auto& [first, count] : {std::pair<int, int>(0, 9), {9, s.size() - 9}}) {
    head += padded(raw(count, count + 1, 4, 3, 10.0f, 12, 0, 0, 1, 2, s.sh_degree), 1024);
    const Vec3 centres[] = {{1, 0, 0}, {0, -1, 0}, {0, 0, 2}};
    body += raw(3, count - 7, centres[0], centres[1], centres[2]);
    for (int i = 0; i <= count; ++i)
      body += ksplat_record(s, first + i % count, level, centres[i < 4 ? 0 : i < 7 ? 1 : 2]);
  }
  return head + body;
}

std::string encode_glb(const Splats& s, const std::string& node) {
  std::string binary, attributes, accessors;
  const int stride = 4 * (14 + 3 * s.sh_per_splat());
  int number = 0, offset = 0;
  const auto add = [&](const std::string& name, int width) {
    const std::string comma = number > 0 ? "," : "";
    attributes += comma + (number > 0 ? "\"KHR_gaussian_splatting:" : "\"") + name + "\":" + to_string(number);
    accessors += comma + R"({"bufferView":0,"componentType":5126,"count":)" + to_string(s.size()) +
                 R"(,"byteOffset":)" + to_string(offset) + R"(,"type":")" +
                 (width == 1 ? "SCALAR" : "VEC" + to_string(width)) + "\"}";
    ++number;
    offset += 4 * width;
  };
  add("POSITION", 3), add("SCALE", 3), add("ROTATION", 4), add("OPACITY", 1);
  for (int degree = 0; degree <= s.sh_degree; ++degree) {
    for (int k = 0; k <= 2 * degree; ++k) add("SH_DEGREE_" + to_string(degree) + "_COEF_" + to_string(k), 3);
  }
  for (std::size_t i = 0; i < s.size(); ++i) {
    const Quat q = s.rotations[i];
    binary += raw(s.means[i], s.sigmas[i], q.x, q.y, q.z, q.w, s.opacities[i], s.dc[i]);
    for (int k = 0; k < s.sh_per_splat(); ++k) binary += raw(s.sh[i * s.sh_per_splat() + k]);
  }
  const std::string length = R"("byteLength":)" + to_string(binary.size());
  const std::string json =
      R"({"asset":{"version":"2.0"},"scenes":[{"nodes":[0]}],"nodes":[{)" + node +
      R"("mesh":0}],"meshes":[{"primitives":[{"mode":0,"extensions":{"KHR_gaussian_splatting":{}},)" +
      R"("attributes":{)" + attributes + R"(}}]}],"accessors":[)" + accessors +
      R"(],"bufferViews":[{"buffer":0,"byteStride":)" + to_string(stride) + "," + length + R"(}],"buffers":[{)" +
      length + "}]}";
  return join_glb({json, binary});
}

Files encode_lcc(const Splats& s) {
  Files files;
  for (std::size_t i = 0; i < s.size(); ++i) {
    const SmallestThree q = xyzw(s.rotations[i]);
    std::string record = raw(s.means[i]) + rgba(s, i), harmonics;
    for (int k = 0; k < 3; ++k) record += raw(uint16_t(quantise(s.sigmas[i][k], 0, k + 1, 16)));
    files["data.bin"] +=
        padded(record + raw(q.ten_bits(0) | q.ten_bits(1) << 10 | q.ten_bits(2) << 20 | q.index << 30), 32);
    for (int k = 0; k < s.sh_per_splat(); ++k) {
      const Vec3 v = s.sh[i * s.sh_per_splat() + k];
      harmonics += raw(quantise(v.x, -1, 1, 11) | quantise(v.y, -1, 1, 10) << 11 | quantise(v.z, -1, 1, 11) << 21);
    }
    files["Shcoef.bin"] += padded(harmonics, 64);
  }
  for (const auto& [first, count] : {std::pair<uint64_t, int>(0, 5), {5, s.size() - 5}}) {
    files["index.bin"] += raw(uint16_t(first > 0), uint16_t(0), count, first * 32, count * 32, 1, first * 32, 32);
  }
  files["scene.lcc"] =
      R"({"totalLevel":2,"fileType":"Quality","attributes":[{"name":"scale","min":[0,0,0],"max":[1,2,3]},)"
      R"({"name":"shcoef","min":[-1,-1,-1],"max":[1,1,1]}]})";
  return files;
}

}  // namespace groundwork::test
