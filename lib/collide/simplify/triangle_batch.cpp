#include "simplify/triangle_batch.h"

#include <bit>

// Scalable vectors can't be members of a struct.
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "simplify/triangle_batch.cpp"
#include <hwy/foreach_target.h>  // before highway.h
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace groundwork::collide::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

// Nothing here is fused, so that every instruction set gives the same bits.
using Tag = hn::CappedTag<float, TriangleBatch::kLanes>;
using WholeTag = hn::RebindToUnsigned<Tag>;
using Floats = hn::Vec<Tag>;
using Mask = hn::Mask<Tag>;

struct Points {
  Floats x, y, z;
};
HWY_INLINE Points spread(Vec3 p) { return {hn::Set(Tag(), p.x), hn::Set(Tag(), p.y), hn::Set(Tag(), p.z)}; }
HWY_INLINE Points operator-(const Points& a, const Points& b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
HWY_INLINE Floats dot(const Points& a, const Points& b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
HWY_INLINE Points cross(const Points& a, const Points& b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
HWY_INLINE Floats length(const Points& a) { return hn::Sqrt(dot(a, a)); }

using Corners = std::array<Points, 3>;
HWY_INLINE Floats least(Floats a, Floats b, Floats c) { return hn::Min(a, hn::Min(b, c)); }
HWY_INLINE Floats most(Floats a, Floats b, Floats c) { return hn::Max(a, hn::Max(b, c)); }

// The corners of one triangle over the plane of another. Those that both share are at height 0.
struct Heights {
  std::array<Floats, 3> of;
  Mask reach;  // its own corners are not all on one side of the plane, and clear of it
  Mask graze;  // one of them is so near the plane that single precision can't tell on which side
};

HWY_INLINE Heights heights_of(const Corners& corners, const std::array<Mask, 3>& shared, const Points& origin,
                              const Points& normal, float rounding_m) {
  const Floats clearance = length(normal) * hn::Set(Tag(), rounding_m), infinity = hn::Set(Tag(), kInfinity);
  Heights heights;
  Floats low = infinity, high = hn::Neg(infinity), nearest = infinity;
#pragma GCC unroll 3
  for (int i = 0; i < 3; ++i) {
    const Floats height = dot(corners[i] - origin, normal);
    heights.of[i] = hn::IfThenZeroElse(shared[i], height);
    low = hn::IfThenElse(shared[i], low, hn::Min(low, height));
    high = hn::IfThenElse(shared[i], high, hn::Max(high, height));
    nearest = hn::IfThenElse(shared[i], nearest, hn::Min(nearest, hn::Abs(height)));
  }
  heights.reach = hn::And(low<clearance, high> hn::Neg(clearance));
  heights.graze = nearest <= clearance + clearance;
  return heights;
}

// Where a triangle meets the other's plane, and how far it reaches in all, along the line that both planes share.
struct Stretch {
  Floats low, high, extent;
};

HWY_INLINE Stretch stretch_of(const Corners& corners, const Heights& heights, const Points& line) {
  const std::array<Floats, 3> along{dot(corners[0], line), dot(corners[1], line), dot(corners[2], line)};
  Stretch stretch{hn::Set(Tag(), kInfinity), hn::Set(Tag(), -kInfinity),
                  most(along[0], along[1], along[2]) - least(along[0], along[1], along[2])};
#pragma GCC unroll 3
  for (int i = 0; i < 3; ++i) {
    const Floats from = heights.of[i], to = heights.of[(i + 1) % 3];
    const Mask meets = hn::And(from * to <= hn::Zero(Tag()), from != to);
    const Floats at = along[i] + (along[(i + 1) % 3] - along[i]) * from / (from - to);
    stretch.low = hn::IfThenElse(meets, hn::Min(stretch.low, at), stretch.low);
    stretch.high = hn::IfThenElse(meets, hn::Max(stretch.high, at), stretch.high);
  }
  return stretch;
}

// Lists the members that cross the triangle, and with a length of 0 those that are too close to call.
std::size_t list_crossings(const TriangleBatch::Block* blocks, std::size_t count, const PlacedTriangle& triangle,
                           float rounding_m, TriangleBatch::Crossing* found) {
  constexpr float kDoubtShare = 0.005f;  // of their extent: what grazing corners can leave of single precision
  const Tag tag;
  const Vec3 origin = triangle.corners[0], b = triangle.corners[1] - origin, c = triangle.corners[2] - origin;
  const Corners own{spread({}), spread(b), spread(c)};
  const Points own_normal = cross(own[1], own[2]);
  const Points low = spread(min({}, min(b, c)) - all_axes(rounding_m)),
               high = spread(max({}, max(b, c)) + all_axes(rounding_m));
  std::size_t found_count = 0;
  for (std::size_t first = 0; first < count; first += hn::Lanes(tag)) {
    const TriangleBatch::Block& block = blocks[first / TriangleBatch::kLanes];
    const std::size_t lane = first % TriangleBatch::kLanes;
    const auto corner = [&](int i) HWY_ATTR {
      const auto& [x, y, z] = block.corners[i];
      return Points{hn::LoadU(tag, &x[lane]), hn::LoadU(tag, &y[lane]), hn::LoadU(tag, &z[lane])} - spread(origin);
    };
    const Corners other{corner(0), corner(1), corner(2)};
    const auto meets_along = [&](Floats Points::*axis) HWY_ATTR {
      return hn::And(least(other[0].*axis, other[1].*axis, other[2].*axis) <= high.*axis,
                     most(other[0].*axis, other[1].*axis, other[2].*axis) >= low.*axis);
    };
    Mask close = hn::And(hn::And(hn::FirstN(tag, count - first), meets_along(&Points::x)),
                         hn::And(meets_along(&Points::y), meets_along(&Points::z)));
    if (hn::AllFalse(tag, close)) continue;

    const Mask none = hn::FirstN(tag, 0);
    std::array<Mask, 3> own_shared{none, none, none}, other_shared = own_shared;
#pragma GCC unroll 9
    for (int pair = 0; pair < 9; ++pair) {
      const Mask same = hn::RebindMask(tag, hn::LoadU(WholeTag(), &block.vertices[pair / 3][lane]) ==
                                                hn::Set(WholeTag(), triangle.vertices[pair % 3]));
      other_shared[pair / 3] = hn::Or(other_shared[pair / 3], same);
      own_shared[pair % 3] = hn::Or(own_shared[pair % 3], same);
    }
    const Points other_normal = cross(other[1] - other[0], other[2] - other[0]);
    const Heights own_heights = heights_of(own, own_shared, other[0], other_normal, rounding_m),
                  other_heights = heights_of(other, other_shared, own[0], own_normal, rounding_m);
    close = hn::And(close, hn::And(own_heights.reach, other_heights.reach));
    if (hn::AllFalse(tag, close)) continue;

    const Points line = cross(own_normal, other_normal);
    const Stretch p = stretch_of(own, own_heights, line), q = stretch_of(other, other_heights, line);
    const Floats both = hn::Min(p.high, q.high) - hn::Max(p.low, q.low), size = length(line);
    const Floats doubt = (p.extent + q.extent) * hn::Set(tag, kDoubtShare) + size * hn::Set(tag, rounding_m);
    // From a shared corner, both stretches go the same way or opposite ways.
    const Mask part_at_corner = hn::And(hn::Or(own_shared[0], hn::Or(own_shared[1], own_shared[2])),
                                        hn::Min(p.high - p.low, q.high - q.low) > doubt + doubt);
    const Mask graze = hn::Or(own_heights.graze, other_heights.graze);
    const Mask miss = hn::AndNot(graze, both < hn::IfThenElse(part_at_corner, doubt, hn::Neg(doubt)));
    std::array<float, TriangleBatch::kLanes> lengths_m;
    hn::StoreU(hn::IfThenElseZero(hn::AndNot(graze, both > doubt), both / size), tag, lengths_m.data());
    std::array<std::uint8_t, 8> bytes{};
    hn::StoreMaskBits(tag, hn::AndNot(miss, close), bytes.data());
    for (unsigned bits = bytes[0] | bytes[1] << 8; bits != 0; bits &= bits - 1) {
      const int i = std::countr_zero(bits);
      found[found_count++] = {static_cast<std::uint32_t>(first + i), lengths_m[i]};
    }
  }
  return found_count;
}

}  // namespace groundwork::collide::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace groundwork::collide {
HWY_EXPORT(list_crossings);

std::span<const TriangleBatch::Crossing> TriangleBatch::crossings(const PlacedTriangle& triangle, float rounding_m) {
  if (found_.size() < size_) found_.resize(size_);
  const std::size_t listed =
      HWY_DYNAMIC_DISPATCH(list_crossings)(blocks_.data(), size_, triangle, rounding_m, found_.data());
  std::size_t count = 0;
  for (Crossing crossing : std::span(found_).first(listed)) {
    if (crossing.length_m == 0) crossing.length_m = crossing_length(triangle, member(crossing.member), rounding_m);
    if (crossing.length_m > 0) found_[count++] = crossing;
  }
  return std::span(found_).first(count);
}

PlacedTriangle TriangleBatch::member(std::size_t number) const {
  const Block& block = blocks_[number / kLanes];
  const std::size_t lane = number % kLanes;
  PlacedTriangle triangle;
  for (int i = 0; i < 3; ++i) {
    triangle.vertices[i] = block.vertices[i][lane];
    triangle.corners[i] = {block.corners[i][0][lane], block.corners[i][1][lane], block.corners[i][2][lane]};
  }
  return triangle;
}

}  // namespace groundwork::collide
#endif
