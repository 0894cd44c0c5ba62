#include "decode.h"

#include <tbb/parallel_for.h>

#include <atomic>
#include <bit>
#include <exception>

#include "groundwork/core/error.h"
#include "groundwork/core/text.h"

namespace groundwork::splat_io {
namespace fs = std::filesystem;
namespace {

static_assert(std::endian::native == std::endian::little);

bool is_finite_splat(const Splats& splats, std::size_t i) {
  // Anything finite times zero is zero; NaN and infinity give NaN.
  const Quat q = splats.rotations[i];
  float probe = dot(splats.means[i], {}) + dot(splats.sigmas[i], {}) + dot({q.x, q.y, q.z}, {}) + q.w * 0 +
                splats.opacities[i] * 0;
  if (!splats.dc.empty()) probe += dot(splats.dc[i], {});
  const std::size_t per_splat = splats.sh_per_splat();
  for (std::size_t k = 0; k < per_splat; ++k) probe += dot(splats.sh[i * per_splat + k], {});
  return probe == 0;
}

template <typename Value>
void keep_rows(std::vector<Value>& values, const std::vector<bool>& keep) {
  const std::size_t width = values.size() / keep.size();
  std::size_t kept = 0;
  for (std::size_t row = 0; row < keep.size(); ++row) {
    for (std::size_t k = 0; keep[row] && k < width; ++k) values[kept++] = values[row * width + k];
  }
  values.resize(kept);
}

void append_harmonics(std::vector<Vec3>& to, std::size_t to_width, const Splats& from, std::size_t first,
                      std::size_t count) {
  const std::size_t width = from.sh_per_splat(), start = to.size();
  to.resize(start + count * to_width);
  for (std::size_t i = 0; width > 0 && i < count; ++i) {
    std::copy_n(&from.sh[(first + i) * width], width, &to[start + i * to_width]);
  }
}

}  // namespace

void refuse(const fs::path& file, std::string cause, std::string position) {
  throw Error(ErrorKind::kBadInput, std::move(cause), file, std::move(position));
}

void check_count(std::uint64_t count, const fs::path& file) {
  if (count > kMaxSplats) {
    refuse(file, "claims " + with_commas(count) + " splats; the limit is " + with_commas(kMaxSplats));
  }
}

void check_expansion(std::uint64_t packed_bytes, std::uint64_t plain_bytes, const fs::path& file) {
  constexpr std::uint64_t kAlwaysAllowedBytes = 64 << 20, kMaxRatio = 100;  // real scenes stay under 10
  if (plain_bytes > kAlwaysAllowedBytes && plain_bytes / kMaxRatio > packed_bytes) {
    refuse(file, with_commas(packed_bytes) + " bytes claim to unpack to " + with_commas(plain_bytes) +
                     ": a wrong count or a decompression bomb");
  }
}

void check_length(std::uint64_t needed_bytes, std::uint64_t present_bytes, const std::string& what,
                  const fs::path& file) {
  if (needed_bytes > present_bytes) {
    refuse(file, "is truncated, or its count is wrong: " + with_commas(needed_bytes) + " bytes are needed for " + what +
                     ", but there are " + with_commas(present_bytes));
  }
}

Splats allocate_splats(std::size_t count, SplatDetail detail, int sh_degree) {
  Splats splats;
  splats.sh_degree = detail == SplatDetail::kHarmonics ? sh_degree : 0;
  // Touching fresh pages is most of the cost, and threads share it well.
  run_jobs({[&] { splats.sh.resize(count * splats.sh_per_splat()); }, [&] { splats.rotations.resize(count); },
            [&] { splats.means.resize(count); }, [&] { splats.sigmas.resize(count); },
            [&] { splats.dc.resize(detail == SplatDetail::kGeometry ? 0 : count); },
            [&] { splats.opacities.resize(count); }});
  return splats;
}

int sh_degree_of(std::size_t coefficients) {
  for (std::size_t degree = 0; degree <= kMaxShDegree; ++degree) {
    if (degree * (degree + 2) == coefficients) return static_cast<int>(degree);
  }
  return -1;
}

void for_ranges(std::size_t count, const std::function<void(std::size_t, std::size_t)>& body) {
  tbb::parallel_for(tbb::blocked_range<std::size_t>(0, count, 16384),
                    [&](const tbb::blocked_range<std::size_t>& range) { body(range.begin(), range.end()); });
}

void run_jobs(const std::vector<std::function<void()>>& jobs) {
  std::vector<std::exception_ptr> failures(jobs.size());
  std::atomic<std::size_t> next = 0;
  const auto run_next = [&](std::size_t) {
    const std::size_t job = next++;
    try {
      jobs[job]();
    } catch (...) {
      failures[job] = std::current_exception();
    }
  };
  tbb::parallel_for(std::size_t{0}, jobs.size(), run_next, tbb::simple_partitioner());
  for (const std::exception_ptr& failure : failures) {
    if (failure) std::rethrow_exception(failure);
  }
}

float half_to_float(std::uint16_t bits) {
  const std::uint32_t magnitude = bits & 0x7fff;
  const float size = magnitude >= 0x7c00 ? std::bit_cast<float>(magnitude << 13 | 0x7f800000)
                                         : std::bit_cast<float>(magnitude << 13) * 0x1p112f;
  return bits & 0x8000 ? -size : size;
}

void append_range(Splats& splats, const Splats& other, std::size_t first, std::size_t count) {
  if (other.sh_degree > splats.sh_degree) {
    std::vector<Vec3> widened;
    append_harmonics(widened, other.sh_per_splat(), splats, 0, splats.size());
    splats.sh = std::move(widened);
    splats.sh_degree = other.sh_degree;
  }
  append_harmonics(splats.sh, splats.sh_per_splat(), other, first, count);
  const auto copy = [&](auto& to, const auto& from) {
    if (!from.empty()) to.insert(to.end(), from.begin() + first, from.begin() + first + count);
  };
  copy(splats.means, other.means);
  copy(splats.sigmas, other.sigmas);
  copy(splats.rotations, other.rotations);
  copy(splats.opacities, other.opacities);
  copy(splats.dc, other.dc);
}

void append(Splats& splats, Splats other) {
  if (splats.size() == 0) {
    splats = std::move(other);
  } else {
    append_range(splats, other, 0, other.size());
  }
}

Splats about(Origin origin, Splats splats) {
  if (origin.is_zero()) return splats;
  for (Vec3& mean : splats.means) mean = origin.local(Origin{}.stored(mean));
  return splats;
}

std::size_t remove_non_finite(Splats& splats) {
  std::atomic<std::size_t> found = 0;
  for_each_splat(splats.size(), [&](std::size_t i) {
    if (!is_finite_splat(splats, i)) ++found;
  });
  if (found == 0) return 0;
  std::vector<bool> keep(splats.size());
  for (std::size_t i = 0; i < keep.size(); ++i) keep[i] = is_finite_splat(splats, i);
  keep_rows(splats.means, keep);
  keep_rows(splats.sigmas, keep);
  keep_rows(splats.rotations, keep);
  keep_rows(splats.opacities, keep);
  keep_rows(splats.dc, keep);
  keep_rows(splats.sh, keep);
  return found;
}

}  // namespace groundwork::splat_io
