#include "field/graded_field.h"

#include "field/deposit.h"
#include "field/footprint.h"
#include "field/leaf_masks.h"
#include "parallel.h"

namespace groundwork::collide {
namespace {

constexpr Extent kOctants{{2, 2, 2}};

template <typename Visit>
void for_leaves_around(const DensityField& field, Coord leaf, const Visit& visit) {
  for_cells({field.bricks() * 4}, leaf - Coord{1, 1, 1}, leaf + Coord{1, 1, 1}, visit);
}

}  // namespace

GradedField::GradedField(DensityField field) { fields_.push_back(std::move(field)); }

GradedField::GradedField(Vec3 size_m, float voxel_m, int grades, const LeafTest& is_needed, const Box& within)
    : held_(grades - 1), within_(within) {
  for (int grade = 0; grade < grades; ++grade) {
    const float wide_m = voxel_m * static_cast<float>(1 << grade);
    fields_.emplace_back(size_m, wide_m, (wide_m - voxel_m) / 2);
  }
  for (int grade = grades - 2; grade >= 0; --grade) {
    const Extent& bricks = fields_[grade].bricks();
    const float brick_m = kBrickSide * fields_[grade].voxel_m();
    const Box near = widened(within, brick_m / 2);
    held_[grade].resize(bricks.count());
    parallel_ranges(bricks.count(), 256, [&](std::size_t begin, std::size_t end) {
      for (std::size_t brick = begin; brick < end; ++brick) {
        const Coord at = bricks.at(brick);
        if (!overlap_in_plan(near, {to_vec3(at) * brick_m, to_vec3(at + Coord{1, 1, 1}) * brick_m})) continue;
        for_cells({bricks * 2}, at * 2, at * 2 + Coord{1, 1, 1}, [&](Coord parent) {
          for (std::size_t octant = 0; octant < kOctants.count() && holds(grade + 1, parent); ++octant) {
            const Coord leaf = parent * 2 + kOctants.at(octant);
            held_[grade][brick] |= std::uint64_t{is_needed(grade, leaf)} << kBrickLeaves.index(leaf & 3);
          }
        });
      }
    });
  }
}

unsigned GradedField::finer_octants(int grade, Coord leaf) const {
  unsigned octants = 0;
  for (std::size_t octant = 0; grade > 0 && octant < kOctants.count(); ++octant)
    octants |= unsigned{holds(grade - 1, leaf * 2 + kOctants.at(octant))} << octant;
  return octants;
}

std::vector<Gaussians> GradedField::dealt(Gaussians gaussians) const {
  std::vector<std::uint8_t> wanted_by(gaussians.size());
  // Whether a range of a grade's leaves has one that the grade holds, or one that it doesn't.
  const auto meets = [&](int grade, Coord low, Coord high, bool held) {
    const Extent& bricks = fields_[grade].bricks();
    std::uint64_t found = 0;
    for_cells(bricks, low >> 2, high >> 2, [&](Coord brick) {
      const std::uint64_t leaves = held_[grade][bricks.index(brick)];
      if (const std::uint64_t sought = held ? leaves : ~leaves; sought != 0)
        found |= sought & leaves_between(kBrickLeaves.clamp(low - brick * 4), kBrickLeaves.clamp(high - brick * 4));
    });
    return found != 0;
  };
  const auto deal = [&](std::size_t batch) {
    const std::size_t first = batch * CellRanges::kMost, count = std::min(CellRanges::kMost, gaussians.size() - first);
    const std::span<const Gaussian> some = std::span(gaussians).subspan(first, count);
    std::uint64_t left = ~std::uint64_t{0} >> (64 - count);  // those that no finer grade wholly takes
    for (int grade = 1; grade < grades() && left != 0; ++grade) {
      Margin margin = footprint_margin(fields_[grade].voxel_m());
      margin.beyond_m += fields_[grade].voxel_m() / 2;
      const CellRanges finer(some, margin, kLeafSide * fields_[grade - 1].voxel_m());
      for (std::size_t k = 0; k < count; ++k) {
        if ((left >> k & 1) != 0 && !meets(grade - 1, finer.low(k), finer.high(k), false))
          left ^= std::uint64_t{1} << k;
      }
      if (left == 0) break;
      margin.beyond_m += margin.blur_m;
      const CellRanges own(some, margin, kLeafSide * fields_[grade].voxel_m());
      for (std::uint64_t bits = left; bits != 0; bits &= bits - 1) {
        const int k = std::countr_zero(bits);
        if (grade + 1 == grades() || meets(grade, own.low(k), own.high(k), true)) wanted_by[first + k] |= 1 << grade;
      }
    }
  };
  parallel_ranges((gaussians.size() + CellRanges::kMost - 1) / CellRanges::kMost, 32,
                  [&](std::size_t begin, std::size_t end) { for_range(begin, end, deal); });
  std::vector<Gaussians> result(grades());
  parallel_tasks(grades() - 1, [&](std::size_t task) {
    const auto is_wanted = [&](std::uint8_t bits) { return (bits >> (task + 1) & 1) != 0; };
    result[task + 1].reserve(std::count_if(wanted_by.begin(), wanted_by.end(), is_wanted));
    for (std::size_t i = 0; i < gaussians.size(); ++i) {
      if (is_wanted(wanted_by[i])) result[task + 1].push_back(gaussians[i]);
    }
  });
  result[0] = std::move(gaussians);
  return result;
}

void GradedField::deposit(int grade, std::span<const Gaussian> gaussians, const LeafTest& wanted, float level) {
  const auto is_own = [&](Coord leaf) {
    return holds(grade, leaf) && finer_octants(grade, leaf) != 0xff && wanted(grade, leaf);
  };
  collide::deposit(gaussians, is_own, level, fields_[grade], widened(within_, 2 * fields_[grade].voxel_m()));
}

void GradedField::pad(const LeafTest& wanted) {
  const auto make = [&](int grade, Coord leaf) {
    if (fields_[grade].leaf(leaf) == nullptr && wanted(grade, leaf)) fields_[grade].touch_leaf(leaf);
  };
  for (int grade = grades() - 1; grade > 0; --grade) {
    for (const Coord leaf : fields_[grade].leaves()) {
      const unsigned finer = finer_octants(grade, leaf);
      for (std::size_t octant = 0; octant < kOctants.count(); ++octant) {
        if ((finer >> octant & 1) != 0) continue;
        for_leaves_around(fields_[grade - 1], leaf * 2 + kOctants.at(octant), [&](Coord other) {
          if (holds(grade - 1, other)) make(grade - 1, other);
        });
      }
    }
  }
  for (int grade = 0; grade + 1 < grades(); ++grade) {
    for (const Coord leaf : fields_[grade].leaves()) {
      for_leaves_around(fields_[grade], leaf, [&](Coord other) {
        int up = 0;
        while (!holds(grade + up, other >> up)) ++up;
        if (up > 0) make(grade + up, other >> up);
      });
    }
  }
}

void GradedField::add_rims() {
  const std::function<const float*(int, Coord)> leaf_or_rim = [&](int grade, Coord leaf) -> const float* {
    if (const float* values = fields_[grade].leaf(leaf); values != nullptr || holds(grade, leaf)) return values;
    const float* coarse = leaf_or_rim(grade + 1, leaf >> 1);
    if (coarse == nullptr) return nullptr;
    float* values = fields_[grade].touch_leaf(leaf);
    for_cells(kLeafVoxels, {}, kLeafVoxels, [&](Coord voxel) {
      values[kLeafVoxels.index(voxel)] = coarse[kLeafVoxels.index(((leaf & 1) * kLeafSide + voxel) >> 1)];
    });
    return values;
  };
  for (int grade = grades() - 2; grade >= 0; --grade) {
    for (const Coord leaf : fields_[grade].leaves()) {
      for_leaves_around(fields_[grade], leaf, [&](Coord other) {
        if (!holds(grade, other)) leaf_or_rim(grade, other);
      });
    }
  }
}

}  // namespace groundwork::collide
