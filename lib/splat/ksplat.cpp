// The formats of the early web viewers: .splat, and .ksplat, which grew out of it. Neither has a signature.
#include "decode.h"
#include "formats.h"
#include "groundwork/core/components.h"
#include "groundwork/core/text.h"

namespace groundwork::splat_io {
namespace {

constexpr std::size_t kHeaderBytes = 4096, kSectionHeaderBytes = 1024;

struct Section {
  std::uint64_t count = 0, record_bytes = 0;
  std::uint64_t bucket_capacity = 0, bucket_bytes = 0, full_buckets = 0;
  float step = 0, range = 0;  // of a quantised mean
  int sh_degree = 0;
  std::vector<std::uint64_t> partial_bucket_ends;  // in splats, counted after the full buckets
  const char *centres = nullptr, *records = nullptr;

  std::uint64_t bucket_of(std::uint64_t splat) const {
    if (splat < full_buckets * bucket_capacity) return splat / bucket_capacity;
    const auto end = std::upper_bound(partial_bucket_ends.begin(), partial_bucket_ends.end(),
                                      splat - full_buckets * bucket_capacity);
    return full_buckets + (end - partial_bucket_ends.begin());
  }
};

class KsplatReader {
 public:
  explicit KsplatReader(const InputFile& file) : file_(file), bytes_(file.bytes()) {
    check_length(kHeaderBytes, bytes_.size(), "the header", file.path());
    level_ = load<std::uint16_t>(&bytes_[20]);
    if (bytes_[0] != 0 || bytes_[1] == 0 || level_ > 2) {
      refuse(file.path(), "is not a .ksplat of version 0.1 or later with compression level 0 to 2");
    }
    const auto low = load<float>(&bytes_[36]), high = load<float>(&bytes_[40]);
    sh_low_ = low != 0 ? low : -1.5f;
    sh_high_ = high != 0 ? high : 1.5f;
  }

  std::uint64_t claimed_count() const { return load<std::uint32_t>(&bytes_[16]); }

  Splats read(SplatDetail detail) const {
    const std::uint64_t section_count = load<std::uint32_t>(&bytes_[4]);
    std::uint64_t offset = kHeaderBytes + section_count * kSectionHeaderBytes, count = 0;
    check_length(offset, bytes_.size(), with_commas(section_count) + " section headers", file_.path());
    std::vector<Section> sections;
    int sh_degree = 0;
    for (std::uint64_t number = 0; number < section_count; ++number) {
      sections.push_back(read_section(number, offset));
      count += sections.back().count;
      sh_degree = std::max(sh_degree, sections.back().sh_degree);
    }
    if (const auto claimed = claimed_count(); claimed != count) {
      refuse(file_.path(),
             "its count is " + with_commas(claimed) + " splats, but its sections hold " + with_commas(count));
    }
    check_count(count, file_.path());

    Splats splats = allocate_splats(count, detail, sh_degree);
    std::size_t first = 0;
    for (const Section& section : sections) {
      for_each_splat(section.count, [&](std::size_t i) { convert(section, i, splats, first + i); });
      first += section.count;
    }
    return splats;
  }

 private:
  std::size_t fixed_bytes() const { return level_ == 0 ? 44 : 24; }
  std::size_t harmonic_bytes() const { return 4 >> level_; }

  // Moves `offset` past the section's data.
  Section read_section(std::uint64_t number, std::uint64_t& offset) const {
    const char* header = &bytes_[kHeaderBytes + number * kSectionHeaderBytes];
    const auto field = [&](int at) { return std::uint64_t{load<std::uint32_t>(header + at)}; };
    const std::string name = "section " + std::to_string(number);
    const std::uint64_t slots = field(4), buckets = field(12), partial_buckets = field(36);
    Section section;
    section.count = field(0);
    section.bucket_capacity = field(8);
    section.bucket_bytes = load<std::uint16_t>(header + 20);
    section.full_buckets = field(32);
    section.range = field(24) != 0 ? field(24) : 32767;
    section.step = load<float>(header + 16) / (2 * section.range);
    section.sh_degree = load<std::uint16_t>(header + 40);
    if (section.sh_degree > kMaxShDegree) refuse(file_.path(), "its degree of harmonics is above 4", name);
    if (section.count > slots) refuse(file_.path(), "its count is more than it has room for", name);
    section.record_bytes = fixed_bytes() + 3 * section.sh_degree * (section.sh_degree + 2) * harmonic_bytes();

    const std::uint64_t start = offset;
    offset += 4 * partial_buckets + buckets * section.bucket_bytes + slots * section.record_bytes;
    check_length(offset, bytes_.size(), name, file_.path());
    section.centres = bytes_.data() + start + 4 * partial_buckets;
    section.records = section.centres + buckets * section.bucket_bytes;
    std::uint64_t end = 0;
    for (std::uint64_t i = 0; i < partial_buckets; ++i) {
      section.partial_bucket_ends.push_back(end += load<std::uint32_t>(&bytes_[start + 4 * i]));
    }
    if (level_ > 0 && section.count > 0) {
      const std::uint64_t last = section.bucket_of(section.count - 1);
      if (section.bucket_bytes < sizeof(Vec3) || last >= std::min(buckets, section.full_buckets + partial_buckets)) {
        refuse(file_.path(), "its buckets do not hold all its splats", name);
      }
    }
    return section;
  }

  float harmonic(const char* values, std::size_t index) const {
    const char* value = values + index * harmonic_bytes();
    if (level_ == 0) return load<float>(value);
    if (level_ == 1) return half_to_float(load<std::uint16_t>(value));
    return sh_low_ + (sh_high_ - sh_low_) * byte_at(value) / 255;
  }

  void convert(const Section& section, std::size_t in_section, Splats& splats, std::size_t i) const {
    const char* record = section.records + in_section * section.record_bytes;
    if (level_ == 0) {
      splats.means[i] = load<Vec3>(record);
      splats.sigmas[i] = abs_of(load<Vec3>(record + 12));
      splats.rotations[i] = unit_quat(load<Quat>(record + 24));
    } else {
      const auto steps = [&](int at) { return load<std::uint16_t>(record + at) - section.range; };
      const Vec3 centre = load<Vec3>(section.centres + section.bucket_of(in_section) * section.bucket_bytes);
      const Vec3 axis = load_halves(record + 14);
      splats.means[i] = centre + Vec3{steps(0), steps(2), steps(4)} * section.step;
      splats.sigmas[i] = abs_of(load_halves(record + 6));
      splats.rotations[i] = unit_quat({half_to_float(load<std::uint16_t>(record + 12)), axis.x, axis.y, axis.z});
    }
    set_rgba(splats, i, record + fixed_bytes() - 4);
    for (int band = 1; band <= std::min(section.sh_degree, splats.sh_degree); ++band) {
      const int first = band * band - 1, size = 2 * band + 1;
      for (int k = 0; k < 3 * size; ++k) {
        splats.sh[i * splats.sh_per_splat() + first + k % size][k / size] =
            harmonic(record + fixed_bytes(), 3 * first + k);
      }
    }
  }

  const InputFile& file_;
  std::string_view bytes_;
  int level_ = 0;
  float sh_low_ = 0, sh_high_ = 0;
};

// Without a header, the only sign of another kind of file is that the records make no sense.
void refuse_unless_records(const InputFile& file) {
  const std::size_t count = file.bytes().size() / kDotSplatRecordBytes, stride = count / 256 + 1;
  std::size_t tried = 0, sensible = 0;
  for (std::size_t i = 0; i < count; i += stride, ++tried) {
    const char* record = &file.bytes()[i * kDotSplatRecordBytes];
    const Vec3 sigma = load<Vec3>(record + 12);
    const bool is_text = std::all_of(record, record + kDotSplatRecordBytes, [](char c) { return c >= 9 && c < 127; });
    sensible += !is_text && !(smallest(sigma) < 0) && !(largest(sigma) > 1e9f && largest(sigma) < kInfinity);
  }
  if (2 * sensible < tried) refuse(file.path(), "is not a .splat file: its records are not Gaussians");
}

}  // namespace

Splats read_ksplat(const InputFile& file, SplatDetail detail) { return KsplatReader(file).read(detail); }

std::uint64_t count_ksplat(const InputFile& file) { return KsplatReader(file).claimed_count(); }

Splats read_dot_splat(const InputFile& file, SplatDetail detail, SplatRange range) {
  const std::size_t count = file.bytes().size() / kDotSplatRecordBytes;
  refuse_unless_records(file);
  if (file.bytes().size() % kDotSplatRecordBytes != 0) {
    refuse(file.path(), "is truncated: " + with_commas(file.bytes().size()) + " bytes are not whole records of 32");
  }
  check_count(count, file.path());
  range = range.within(count);
  Splats splats = allocate_splats(range.count, detail, 0);
  for_each_splat(range.count, [&](std::size_t i) {
    const char* record = &file.bytes()[(range.first + i) * kDotSplatRecordBytes];
    const auto component = [&](int at) { return byte_at(record + at) - 128.0f; };
    splats.means[i] = load<Vec3>(record);
    splats.sigmas[i] = abs_of(load<Vec3>(record + 12));
    set_rgba(splats, i, record + 24);
    splats.rotations[i] = unit_quat({component(28), component(29), component(30), component(31)});
    void_if_blank(splats, i, {record, kDotSplatRecordBytes});
  });
  return splats;
}

}  // namespace groundwork::splat_io
