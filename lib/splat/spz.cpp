// SPZ versions 1 to 3 (one gzip stream, or raw) and 4 (a zstd frame for each array).
#include <libdeflate.h>
#include <zlib.h>
#include <zstd.h>

#include <numbers>

#include "decode.h"
#include "formats.h"
#include "groundwork/core/memory_watch.h"
#include "groundwork/core/text.h"

namespace groundwork::splat_io {
namespace fs = std::filesystem;
namespace {

enum Array { kMeans, kOpacities, kColours, kScales, kRotations, kHarmonics, kArrayCount };
using Arrays = std::array<const char*, kArrayCount>;

constexpr std::size_t kHeaderBytes = 16, kVersion4HeaderBytes = 32, kTableEntryBytes = 16;

struct Header {
  std::uint32_t version, count;
  int sh_degree, fractional_bits;
  std::uint8_t flags;

  bool is_antialiased() const { return (flags & 1) != 0; }
  bool has_extensions() const { return (flags & 2) != 0; }
  // Spark's: merged splats are mixed in with the scene's own, and opacities are halved. After the usual arrays comes a
  // count of children for each splat, in two bytes, and then its first child, in four.
  bool has_lod_tree() const { return (flags & 0x80) != 0; }
  std::uint64_t tree_bytes() const { return has_lod_tree() ? std::uint64_t{count} * 6 : 0; }

  std::uint64_t array_bytes(int array) const {
    const int per_splat[] = {version == 1 ? 6 : 9, 1, 3, 3, version < 3 ? 3 : 4, 3 * sh_degree * (sh_degree + 2)};
    return std::uint64_t{count} * per_splat[array];
  }
  std::string counted() const { return with_commas(count) + " splats"; }
};

Header read_header(std::string_view bytes, const fs::path& path) {
  if (!bytes.starts_with("NGSP")) refuse(path, "is gzip data, but not SPZ; unpack it first");
  check_length(kHeaderBytes, bytes.size(), "the header", path);
  const Header header{load<std::uint32_t>(&bytes[4]), load<std::uint32_t>(&bytes[8]), byte_at(&bytes[12]),
                      byte_at(&bytes[13]), byte_at(&bytes[14])};
  if (header.version < 1 || header.version > 4) {
    refuse(path, "is SPZ version " + std::to_string(header.version) + "; versions 1 to 4 can be read");
  }
  if (header.version == 4 && header.has_lod_tree())
    refuse(path, "has Spark's flag for levels of detail, whose layout is known only for SPZ 1 to 3");
  check_count(header.count, path);
  if (header.sh_degree > kMaxShDegree) refuse(path, "has harmonics of degree " + std::to_string(header.sh_degree));
  if (header.fractional_bits > 30) refuse(path, "has " + std::to_string(header.fractional_bits) + " fractional bits");
  return header;
}

Quat smallest_three_rotation(std::uint32_t bits) {
  const auto field = [&](int shift) {
    const auto size = static_cast<float>(bits >> shift & 511) * (1 / (511 * std::numbers::sqrt2_v<float>));
    return size * (1 - 2 * static_cast<float>(bits >> (shift + 9) & 1));
  };
  return from_smallest_three({field(20), field(10), field(0)}, bits >> 30, QuatOrder::kXyzw);
}

Splats convert(const Header& header, const Arrays& arrays, SplatDetail detail) {
  const ByteTable dc = make_table([](int b) { return (b / 255.0 - 0.5) / 0.15; });
  const ByteTable sigma = make_table([](int b) { return std::exp(b / 16.0 - 10); });
  const ByteTable component = make_table([](int b) { return b / 127.5 - 1; });
  const ByteTable harmonic = make_table([](int b) { return (b - 128) / 128.0; });
  const float step = std::ldexp(1.0f, -header.fractional_bits);
  const auto fixed_point = [step](const char* bytes) {
    return static_cast<float>(load<std::int8_t>(bytes + 2) * 65536 + load<std::uint16_t>(bytes)) * step;
  };

  Splats splats = allocate_splats(header.count, detail, header.sh_degree);
  const std::size_t per_splat = splats.sh_per_splat();
  for_each_splat(header.count, [&](std::size_t i) {
    if (header.version == 1) {
      splats.means[i] = load_halves(arrays[kMeans] + 6 * i);
    } else {
      const char* mean = arrays[kMeans] + 9 * i;
      splats.means[i] = {fixed_point(mean), fixed_point(mean + 3), fixed_point(mean + 6)};
    }
    splats.opacities[i] = byte_at(arrays[kOpacities] + i) / (header.has_lod_tree() ? 127.5f : 255.0f);
    splats.sigmas[i] = look_up(sigma, arrays[kScales] + 3 * i);
    if (header.version < 3) {
      const Vec3 v = look_up(component, arrays[kRotations] + 3 * i);
      splats.rotations[i] = from_smallest_three(v, 0, QuatOrder::kWxyz);
    } else {
      splats.rotations[i] = smallest_three_rotation(load<std::uint32_t>(arrays[kRotations] + 4 * i));
    }
    if (detail != SplatDetail::kGeometry) splats.dc[i] = look_up(dc, arrays[kColours] + 3 * i);
    for (std::size_t k = i * per_splat; k < (i + 1) * per_splat; ++k) {
      splats.sh[k] = look_up(harmonic, arrays[kHarmonics] + 3 * k);
    }
  });
  return splats;
}

Splats read_streams(const Header& header, std::string_view bytes, const fs::path& path, SplatDetail detail) {
  check_length(kVersion4HeaderBytes, bytes.size(), "the header", path);
  const int streams = byte_at(&bytes[15]);
  if (streams > kArrayCount || (header.count > 0 && streams < (header.sh_degree > 0 ? kArrayCount : kHarmonics))) {
    refuse(path, "has " + std::to_string(streams) + " streams, which does not fit its header");
  }
  const std::uint64_t table = load<std::uint32_t>(&bytes[16]);
  std::uint64_t offset = table + streams * kTableEntryBytes, total_plain_bytes = 0;
  check_length(offset, bytes.size(), "the table of streams", path);

  std::array<std::unique_ptr<char[]>, kArrayCount> buffers;
  Arrays arrays{};
  std::vector<std::function<void()>> jobs;
  for (int array = 0; array < streams; ++array) {
    const std::string stream = "stream " + std::to_string(array);
    const auto packed_bytes = load<std::uint64_t>(&bytes[table + array * kTableEntryBytes]);
    const auto plain_bytes = load<std::uint64_t>(&bytes[table + array * kTableEntryBytes + 8]);
    if (plain_bytes != header.array_bytes(array)) {
      refuse(path, "its size does not fit the count of " + header.counted(), stream);
    }
    check_length(packed_bytes, bytes.size() - offset, stream, path);
    const std::string_view packed = bytes.substr(offset, packed_bytes);
    offset += packed_bytes;
    if (array == kColours && detail == SplatDetail::kGeometry) continue;
    if (array == kHarmonics && detail != SplatDetail::kHarmonics) continue;
    total_plain_bytes += plain_bytes;
    jobs.emplace_back([&, array, stream, packed, plain_bytes] {
      buffers[array].reset(new char[plain_bytes]);
      arrays[array] = buffers[array].get();
      const MemoryWatch memory;
      if (ZSTD_decompress(buffers[array].get(), plain_bytes, packed.data(), packed.size()) != plain_bytes) {
        memory.check();
        refuse(path, "is damaged: it does not unpack to " + header.counted(), stream);
      }
    });
  }
  check_expansion(offset, total_plain_bytes, path);
  run_jobs(jobs);
  return convert(header, arrays, detail);
}

Splats read_plain(std::string_view bytes, const fs::path& path, SplatDetail detail) {
  const Header header = read_header(bytes, path);
  if (header.version == 4) return read_streams(header, bytes, path, detail);
  Arrays arrays{};
  std::uint64_t offset = kHeaderBytes;
  for (int array = 0; array < kArrayCount; ++array) {
    arrays[array] = bytes.data() + std::min<std::uint64_t>(offset, bytes.size());
    offset += header.array_bytes(array);
  }
  check_length(offset + header.tree_bytes(), bytes.size(), header.counted(), path);
  if (!header.has_lod_tree()) return convert(header, arrays, detail);
  std::vector<std::uint32_t> leaves = indices_below(header.count);
  std::erase_if(leaves, [&](std::size_t i) { return load<std::uint16_t>(&bytes[offset + 2 * i]) > 0; });
  return subset(convert(header, arrays, detail), leaves);
}

// zlib unpacks the header alone, which libdeflate cannot.
Header read_gzipped_header(const InputFile& file) {
  char start[kHeaderBytes];
  z_stream stream{};
  stream.next_in = reinterpret_cast<Bytef*>(const_cast<char*>(file.bytes().data()));
  stream.avail_in = std::min<std::size_t>(file.bytes().size(), 1 << 20);
  stream.next_out = reinterpret_cast<Bytef*>(start);
  stream.avail_out = sizeof start;
  if (inflateInit2(&stream, MAX_WBITS + 16) != Z_OK) throw std::bad_alloc();
  const int status = inflate(&stream, Z_SYNC_FLUSH);
  inflateEnd(&stream);
  if (status == Z_MEM_ERROR) throw std::bad_alloc();
  if (stream.avail_out > 0 && status != Z_STREAM_END) refuse(file.path(), "is truncated or damaged gzip data");
  return read_header({start, sizeof start - stream.avail_out}, file.path());
}

std::uint64_t promised_bytes(const Header& header) {
  std::uint64_t bytes = kHeaderBytes + header.tree_bytes();
  for (int array = 0; array < kArrayCount; ++array) bytes += header.array_bytes(array);
  return bytes;
}

Header header_of(const InputFile& file) {
  return file.bytes().starts_with("NGSP") ? read_header(file.bytes(), file.path()) : read_gzipped_header(file);
}

// Gives `use` the file's bytes without their gzip, if they have any.
template <typename Use>
auto with_plain_bytes(const InputFile& file, const Use& use) {
  const std::string_view packed = file.bytes();
  if (packed.starts_with("NGSP")) return use(packed);

  const std::unique_ptr<libdeflate_decompressor, decltype(&libdeflate_free_decompressor)> inflater(
      libdeflate_alloc_decompressor(), &libdeflate_free_decompressor);
  if (!inflater) throw std::bad_alloc();
  constexpr std::uint64_t kExtensionBytes = 1 << 20;  // may follow the arrays
  const std::uint64_t promised = promised_bytes(read_gzipped_header(file));
  check_expansion(packed.size(), promised, file.path());
  const std::unique_ptr<char[]> plain(new char[promised + kExtensionBytes]);
  std::size_t size = 0;
  const libdeflate_result result = libdeflate_gzip_decompress(inflater.get(), packed.data(), packed.size(), plain.get(),
                                                              promised + kExtensionBytes, &size);
  if (result == LIBDEFLATE_INSUFFICIENT_SPACE) {
    refuse(file.path(), "unpacks to far more than its header says: a wrong count or a decompression bomb");
  }
  if (result != LIBDEFLATE_SUCCESS) refuse(file.path(), "is truncated or damaged gzip data");
  return use(std::string_view(plain.get(), size));
}

// Each record is a type, a length and that many bytes. As in the reference reader, a damaged one ends the list.
std::optional<Vec3> up_in_extensions(std::string_view records) {
  constexpr std::uint32_t kCoordinateSystem = 0xADBE0003, kSystems = 16;
  while (records.size() >= 8 && load<std::uint32_t>(&records[4]) <= records.size() - 8) {
    const std::string_view payload = records.substr(8, load<std::uint32_t>(&records[4]));
    if (load<std::uint32_t>(records.data()) == kCoordinateSystem && payload.size() >= 4) {
      // Counted from 1, as 0 means none. One bit tells the axis that is upright, and one its sign.
      const std::uint32_t system = load<std::uint32_t>(payload.data()) - 1;
      const float sign = (system & 2) != 0 ? 1 : -1;
      if (system < kSystems) return (system & 8) != 0 ? Vec3{0, 0, sign} : Vec3{0, sign, 0};
    }
    records.remove_prefix(8 + payload.size());
  }
  return std::nullopt;
}

}  // namespace

std::uint64_t count_spz(const InputFile& file) { return header_of(file).count; }

SplatMode spz_mode(const InputFile& file) {
  return header_of(file).is_antialiased() ? SplatMode::kAntialiased : SplatMode::kPlain;
}

std::optional<Vec3> spz_stated_up(const InputFile& file) {
  const Header header = header_of(file);
  if (!header.has_extensions()) return std::nullopt;
  return with_plain_bytes(file, [&](std::string_view bytes) {
    const std::uint64_t start = header.version == 4 ? kVersion4HeaderBytes : promised_bytes(header);
    check_length(start, bytes.size(), header.counted(), file.path());
    const std::uint64_t end = header.version == 4 ? load<std::uint32_t>(&bytes[16]) : bytes.size();
    return up_in_extensions(bytes.substr(start, std::max(start, end) - start));
  });
}

Splats read_spz(const InputFile& file, SplatDetail detail) {
  return with_plain_bytes(file, [&](std::string_view bytes) { return read_plain(bytes, file.path(), detail); });
}

}  // namespace groundwork::splat_io
