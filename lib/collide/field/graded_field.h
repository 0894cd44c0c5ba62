#pragma once

#include <functional>

#include "field/density_field.h"
#include "field/gaussian.h"

namespace groundwork::collide {

// A density field whose voxels differ in size: an octree, with an OpenVDB grid for each depth. The voxels of grade g
// are 2^g times as wide as those of grade 0, and each splits into eight of the grade below.
class GradedField {
 public:
  // Whether a leaf of a grade matters. It is called from several threads.
  using LeafTest = std::function<bool(int grade, Coord leaf)>;

  // Voxels of one size.
  explicit GradedField(DensityField field);
  // `is_needed` tells where a grade, or a finer one, takes over from the next coarser. Leaves that lie outside `within`
  // are not asked about.
  GradedField(Vec3 size_m, float voxel_m, int grades, const LeafTest& is_needed, const Box& within = kEverywhere);

  int grades() const { return static_cast<int>(fields_.size()); }
  DensityField& operator[](int grade) { return fields_[grade]; }
  const DensityField& operator[](int grade) const { return fields_[grade]; }

  // Whether the leaf's space belongs to its grade or to finer ones.
  bool holds(int grade, Coord leaf) const {
    if (grade + 1 == grades()) return true;
    const Extent& bricks = fields_[grade].bricks();
    return bricks.contains(leaf >> 2) &&
           (held_[grade][bricks.index(leaf >> 2)] >> kBrickLeaves.index(leaf & 3) & 1) != 0;
  }
  // A bit for each eighth of a leaf that finer grades hold, numbered as the corners of a cube are.
  unsigned finer_octants(int grade, Coord leaf) const;

  // For each grade, the Gaussians that come near its voxels. Grade 0 gets all, since most are there.
  std::vector<Gaussians> dealt(Gaussians gaussians) const;
  // As deposit(), for one grade.
  void deposit(int grade, std::span<const Gaussian> gaussians, const LeafTest& wanted, float level);
  // Makes the `wanted` leaves that lie across a change of grade from another, so that no surface ends there.
  void pad(const LeafTest& wanted);
  // Gives each grade a rim of leaves that repeat the coarser voxels around it. No value may change afterwards.
  void add_rims();

 private:
  std::vector<DensityField> fields_;
  std::vector<std::vector<std::uint64_t>> held_;  // by grade and brick, a bit for each leaf
  Box within_ = kEverywhere;
};

}  // namespace groundwork::collide
