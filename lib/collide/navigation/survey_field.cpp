#include "navigation/survey_field.h"

#include "navigation/bit_rows.h"
#include "parallel.h"
#include "tuning.h"

namespace groundwork::collide {
namespace {

constexpr std::size_t kLeafCells = kLeafVoxels.count();

}  // namespace

SurveyField::SurveyField(Vec3 size_m, float cell_m)
    : solid({extent_covering(size_m, cell_m * kBrickSide) * kBrickSide}),
      dense(solid.cells()),
      size_m_(size_m),
      cell_m_(cell_m),
      leaves_{solid.cells() >> 3},
      table_(leaves_.count()) {}

void SurveyField::add(const DensityField& part) {
  const std::vector<Coord> leaves = part.leaves();
  ZeroedVector<Code> room(leaves.size() * kLeafCells);
  parallel_ranges(leaves.size(), 64, [&](std::size_t begin, std::size_t end) {
    for_range(begin, end, [&](std::size_t i) { add_leaf(leaves[i], part.leaf(leaves[i]), &room[i * kLeafCells]); });
  });
  const std::lock_guard lock(growing_);
  codes_.push_back(std::move(room));
}

void SurveyField::add_leaf(Coord leaf, const float* values, Code* room) {
  std::array<float, kLeafCells> sums;
  std::copy_n(values, kLeafCells, sums.begin());
  if (const Code* earlier = std::exchange(table_[leaves_.index(leaf)], room)) {
    for (std::size_t i = 0; i < kLeafCells; ++i) sums[i] += decoded(earlier[i]);
  }
  for (std::size_t i = 0; i < kLeafCells; ++i) room[i] = encoded(sums[i]);
  mark_leaf(leaf, sums.data(), kSolidDepth, solid);
  mark_leaf(leaf, sums.data(), kDenseDepth, dense);
}

}  // namespace groundwork::collide
