#include <tbb/parallel_invoke.h>

#include <numeric>

#include "encode.h"

namespace groundwork::splat_io {
namespace {

// Halves the splats again and again, each time by two-means, which costs the logarithm of the palette's size where
// plain k-means costs the size.
class PaletteFitter {
 public:
  PaletteFitter(const Splats& splats, std::size_t kept, Palette& palette)
      : splats_(splats), kept_(kept), palette_(palette) {}

  // Fills `rows` rows from `first_row`; there are at least as many members.
  void fit(std::span<std::uint32_t> members, std::size_t first_row, std::size_t rows) const {
    if (rows == 1) {
      std::copy_n(mean_of(members).begin(), kept_, &palette_.rows[first_row * kept_]);
      for (const std::uint32_t member : members) palette_.labels[member] = static_cast<std::uint16_t>(first_row);
      return;
    }
    const std::size_t near = split(members), far = members.size() - near;
    const std::size_t near_rows =
        std::clamp<std::size_t>(rows * near / members.size(), rows > far ? rows - far : 1, std::min(near, rows - 1));
    tbb::parallel_invoke([&] { fit(members.first(near), first_row, near_rows); },
                         [&] { fit(members.subspan(near), first_row + near_rows, rows - near_rows); });
  }

 private:
  using Row = std::array<Vec3, 15>;

  const Vec3* row_of(std::size_t member) const { return &splats_.sh[member * splats_.sh_per_splat()]; }

  Row mean_of(std::span<const std::uint32_t> members) const {
    Row mean{};
    const float share = 1 / static_cast<float>(members.size());
    for (const std::uint32_t member : members) {
      for (std::size_t k = 0; k < kept_; ++k) mean[k] += row_of(member)[k] * share;
    }
    return mean;
  }

  float along(const Row& direction, std::uint32_t member) const {
    Vec3 sum;
    const Vec3* row = row_of(member);
    for (std::size_t k = 0; k < kept_; ++k)
      sum += {row[k].x * direction[k].x, row[k].y * direction[k].y, row[k].z * direction[k].z};
    return sum.x + sum.y + sum.z;
  }

  // Moves those nearer to `a` than to `b` to the front. Neither side is left with under a sixteenth, which bounds the
  // depth.
  std::size_t divide(std::span<std::uint32_t> members, const Row& a, const Row& b) const {
    Row direction{};
    float middle = 0;
    for (std::size_t k = 0; k < kept_; ++k) {
      direction[k] = b[k] - a[k];
      middle += dot(direction[k], a[k] + b[k]) / 2;
    }
    const auto end = std::partition(members.begin(), members.end(),
                                    [&](std::uint32_t member) { return along(direction, member) < middle; });
    const std::size_t least = std::max<std::size_t>(1, members.size() / 16);
    return std::clamp<std::size_t>(end - members.begin(), least, members.size() - least);
  }

  std::size_t split(std::span<std::uint32_t> members) const {
    std::vector<std::uint32_t> sample(std::min<std::size_t>(members.size(), 256));
    for (std::size_t i = 0; i < sample.size(); ++i) sample[i] = members[i * members.size() / sample.size()];
    Row a{}, b{};
    for (std::size_t near = sample.size() / 2, step = 0; step < (sample.size() > 8 ? 5 : 2); ++step) {
      if (step > 0) near = divide(sample, a, b);
      a = mean_of(std::span(sample).first(near));
      b = mean_of(std::span(sample).subspan(near));
    }
    return divide(members, a, b);
  }

  const Splats& splats_;
  std::size_t kept_;
  Palette& palette_;
};

}  // namespace

// Entries lie as densely as the cube root of the values' density, which gives the least squared error.
Codebook::Codebook(const std::vector<Vec3>& values) {
  std::vector<float> sorted;
  Box range;
  const std::size_t stride = values.size() / 32768 + 1;
  for (std::size_t i = 0; i < values.size(); ++i) {
    range.grow(values[i]);
    if (i % stride == 0) sorted.insert(sorted.end(), {values[i].x, values[i].y, values[i].z});
  }
  sorted.insert(sorted.end(), {range.min.x, range.min.y, range.min.z, range.max.x, range.max.y, range.max.z});
  std::sort(sorted.begin(), sorted.end());

  // Values that came through a format of bytes are kept exactly.
  std::vector<float> distinct;
  std::unique_copy(sorted.begin(), sorted.end(), std::back_inserter(distinct));
  if (distinct.size() <= entries_.size()) {
    entries_ = make_table([&](std::size_t b) { return distinct[std::min(b, distinct.size() - 1)]; });
    return;
  }
  std::vector<double> reached(sorted.size());
  for (std::size_t i = 1; i < sorted.size(); ++i)
    reached[i] = reached[i - 1] + std::pow(double{sorted[i]} - sorted[i - 1], 2.0 / 3);
  entries_ = make_table([&](int b) {
    return sorted[std::lower_bound(reached.begin(), reached.end() - 1, reached.back() * b / 255) - reached.begin()];
  });
}

std::uint8_t Codebook::nearest(float value) const {
  std::size_t below = 0;
  for (std::size_t step = 128; step > 0; step /= 2) below += entries_[below + step] <= value ? step : 0;
  return static_cast<std::uint8_t>(below +
                                   (below < 255 && entries_[below + 1] - value < value - entries_[below] ? 1 : 0));
}

Palette fit_palette(const Splats& splats, std::size_t kept) {
  const std::size_t rows =
      std::min<std::size_t>(splats.size(), std::clamp<std::size_t>(splats.size() / 2, 1024, 65536));
  Palette palette{std::vector<Vec3>(rows * kept), std::vector<std::uint16_t>(splats.size())};
  std::vector<std::uint32_t> members = indices_below(splats.size());
  PaletteFitter(splats, kept, palette).fit(members, 0, rows);
  return palette;
}

}  // namespace groundwork::splat_io
