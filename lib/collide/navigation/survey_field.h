#pragma once

#include <bit>
#include <mutex>

#include "field/density_field.h"
#include "groundwork/geometry/bit_grid.h"

namespace groundwork::collide {

// What the survey keeps of a density field that is deposited part by part: which cells are solid and which are dense,
// and each cell's optical depth in two bytes.
class SurveyField {
 public:
  SurveyField(Vec3 size_m, float cell_m);

  Vec3 size_m() const { return size_m_; }
  float cell_m() const { return cell_m_; }

  // Adds a field of the same size and cells. Threads may do so at once, if their parts share no leaf.
  void add(const DensityField& part);

  // To one part in 8,000, and zero outside the grid.
  float at(Coord cell) const {
    const Code* codes = leaves_.contains(cell >> 3) ? table_[leaves_.index(cell >> 3)] : nullptr;
    return codes != nullptr ? decoded(codes[kLeafVoxels.index(cell & 7)]) : 0;
  }

  BitGrid solid, dense;

 private:
  // A float with four bits of exponent and twelve of mantissa, from 1/512 to 128.
  using Code = std::uint16_t;
  static constexpr int kDroppedBits = 11, kCodeBias = (127 - 9) << 12;
  static float decoded(Code code) { return std::bit_cast<float>((code + kCodeBias) << kDroppedBits & -int{code != 0}); }
  static Code encoded(float depth) {
    return std::clamp(((std::bit_cast<int>(depth) + (1 << (kDroppedBits - 1))) >> kDroppedBits) - kCodeBias, 0,
                      UINT16_MAX);
  }
  void add_leaf(Coord leaf, const float* values, Code* room);

  Vec3 size_m_;
  float cell_m_;
  Extent leaves_;
  ZeroedVector<Code*> table_;  // by leaf: its codes, or null
  std::vector<ZeroedVector<Code>> codes_;
  std::mutex growing_;
};

}  // namespace groundwork::collide
