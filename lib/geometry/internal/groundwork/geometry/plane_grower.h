#pragma once

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "groundwork/geometry/plane.h"

namespace groundwork {

inline constexpr std::uint32_t kNoRegion = ~0u;

// Region growing: parts the elements of a surface, its vertices or its triangles, into regions that each fit a plane.
class PlaneGrower {
 public:
  explicit PlaneGrower(std::size_t elements) : region_of_(elements, kNoRegion), visited_in_(elements, 0) {}

  // Gathers the free elements that join `seed` and fit the plane, breadth first. The plane is fitted afresh whenever
  // they have doubled, counting from `first_fit`, and those that were turned away get another try then.
  // `neighbours(element, visit)` visits an element's neighbours, `fits(element, plane)` judges one, and
  // `refit(members, plane)` gives a better plane.
  template <typename Neighbours, typename Fits, typename Refit>
  Plane grow(std::uint32_t seed, Plane plane, std::size_t first_fit, const Neighbours& neighbours, const Fits& fits,
             const Refit& refit) {
    members_.assign(1, seed);
    refused_.clear();
    visited_in_[seed] = ++visit_;
    const auto offer = [&](std::uint32_t element) { (fits(element, plane) ? members_ : refused_).push_back(element); };
    for (std::size_t next = 0, fitted = first_fit; next < members_.size(); ++next) {
      neighbours(members_[next], [&](std::uint32_t other) {
        if (std::exchange(visited_in_[other], visit_) != visit_ && region_of_[other] == kNoRegion) offer(other);
      });
      const bool stalled = next + 1 == members_.size();
      if (members_.size() < (stalled ? fitted + fitted / 16 : 2 * fitted)) continue;
      fitted = members_.size();
      plane = refit(members(), plane);
      for (const std::uint32_t element : std::exchange(refused_, {})) offer(element);
    }
    return plane;
  }

  // Of the last grow().
  std::span<const std::uint32_t> members() const { return members_; }
  // Gives them to a region, so that no other takes them.
  void claim(std::uint32_t region) {
    for (const std::uint32_t element : members_) region_of_[element] = region;
  }
  void claim(std::uint32_t element, std::uint32_t region) { region_of_[element] = region; }
  const std::vector<std::uint32_t>& region_of() const { return region_of_; }

 private:
  std::vector<std::uint32_t> region_of_, visited_in_, members_, refused_;
  std::uint32_t visit_ = 0;
};

}  // namespace groundwork
