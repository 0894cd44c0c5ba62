#include "surface/probes.h"

#include <bit>
#include <memory>

#include "field/bins.h"
#include "parallel.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "surface/probes.cpp"
#include <hwy/foreach_target.h>  // before highway.h
#include <hwy/highway.h>

#include "field/falloff-inl.h"

HWY_BEFORE_NAMESPACE();
namespace groundwork::collide::HWY_NAMESPACE {

template <typename V>
HWY_INLINE V dot_lanes(V ax, V ay, V az, V bx, V by, V bz) {
  return hn::MulAdd(ax, bx, hn::MulAdd(ay, by, hn::Mul(az, bz)));
}

template <typename Tag, typename V>
HWY_INLINE V dot_with(Tag tag, Vec3 row, V x, V y, V z) {
  return dot_lanes(hn::Set(tag, row.x), hn::Set(tag, row.y), hn::Set(tag, row.z), x, y, z);
}

// Rays in columns of `count` floats, a multiple of 16: three of origins, three of directions, and steps a metre.
struct Rays {
  const float* columns;
  std::size_t count;
};

// The map to where a Gaussian is a unit ball.
struct Ball {
  Vec3 mean, row_a, row_b, row_c;
  float opacity;
};

// Around each vector of rays, in columns of `box_count`: the low corners, and then the negated high ones.
HWY_INLINE std::vector<float> boxes_of(Rays rays, std::size_t lanes, std::size_t box_count) {
  const hn::CappedTag<float, 16> tag;
  std::vector<float> boxes(6 * box_count, kInfinity);
  for (std::size_t first = 0; first < rays.count; first += lanes) {
    const float* column = rays.columns + first;
    const auto length = hn::Div(hn::Set(tag, 1.001f * kDepthSteps), hn::LoadU(tag, column + 6 * rays.count));
    for (std::size_t axis = 0; axis < 3; ++axis) {
      const auto from = hn::LoadU(tag, column + axis * rays.count);
      const auto to = hn::MulAdd(hn::LoadU(tag, column + (3 + axis) * rays.count), length, from);
      boxes[axis * box_count + first / lanes] = hn::GetLane(hn::MinOfLanes(tag, hn::Min(from, to)));
      boxes[(3 + axis) * box_count + first / lanes] = -hn::GetLane(hn::MaxOfLanes(tag, hn::Max(from, to)));
    }
  }
  return boxes;
}

// Appends, for each ray of one vector that meets the ball, its place among the steps and the light that gets through.
HWY_INLINE std::size_t list_hits(const Ball& ball, Rays rays, int first, std::int32_t* places, float* through) {
  const hn::CappedTag<float, 16> tag;
  const hn::RebindToSigned<decltype(tag)> whole_tag;
  const float* column = rays.columns + first;
  const std::size_t count = rays.count;
  const auto x = hn::Sub(hn::LoadU(tag, column), hn::Set(tag, ball.mean.x));
  const auto y = hn::Sub(hn::LoadU(tag, column + count), hn::Set(tag, ball.mean.y));
  const auto z = hn::Sub(hn::LoadU(tag, column + 2 * count), hn::Set(tag, ball.mean.z));
  const auto dx = hn::LoadU(tag, column + 3 * count), dy = hn::LoadU(tag, column + 4 * count);
  const auto dz = hn::LoadU(tag, column + 5 * count);
  const auto a = dot_with(tag, ball.row_a, x, y, z), da = dot_with(tag, ball.row_a, dx, dy, dz);
  const auto b = dot_with(tag, ball.row_b, x, y, z), db = dot_with(tag, ball.row_b, dx, dy, dz);
  const auto c = dot_with(tag, ball.row_c, x, y, z), dc = dot_with(tag, ball.row_c, dx, dy, dz);
  const auto depth = hn::Neg(hn::Div(dot_lanes(a, b, c, da, db, dc), dot_lanes(da, db, dc, da, db, dc)));
  const auto near_a = hn::MulAdd(depth, da, a), near_b = hn::MulAdd(depth, db, b), near_c = hn::MulAdd(depth, dc, c);
  const auto distance = dot_lanes(near_a, near_b, near_c, near_a, near_b, near_c);
  const auto step = hn::Mul(depth, hn::LoadU(tag, column + 6 * count));
  const auto hit = hn::And(hn::Le(distance, hn::Set(tag, kCutOffSigmas * kCutOffSigmas)),
                           hn::And(hn::Gt(step, hn::Zero(tag)), hn::Lt(step, hn::Set(tag, kDepthSteps))));
  const auto alpha = hn::Min(hn::Mul(falloff(tag, distance), hn::Set(tag, ball.opacity)), hn::Set(tag, 0.99f));
  const auto place = hn::Add(hn::Add(hn::Iota(whole_tag, 0), hn::Set(whole_tag, first * kDepthSteps)),
                             hn::Mul(hn::ConvertTo(whole_tag, step), hn::Set(whole_tag, hn::Lanes(tag))));
  hn::StoreU(hn::Compress(hn::Sub(hn::Set(tag, 1), alpha), hit), tag, through);
  hn::StoreU(hn::Compress(place, hn::RebindMask(whole_tag, hit)), whole_tag, places);
  return hn::CountTrue(tag, hit);
}

// `through` holds, for one vector of rays, the light that each step lets through.
HWY_INLINE void read_steps(float* through, const float* steps_per_m, TransmittanceSample* samples) {
  const hn::CappedTag<float, 16> tag;
  const std::size_t lanes = hn::Lanes(tag);
  const auto one = hn::Set(tag, 1), darkest = hn::Set(tag, 1e-30f);  // dense walls would underflow
  auto left = one;
  for (int step = 0; step < kDepthSteps; ++step) {
    left = hn::Max(darkest, hn::Mul(left, hn::LoadU(tag, through + step * lanes)));
    hn::StoreU(left, tag, through + step * lanes);
  }
  const auto depth_at = [&](hn::Vec<decltype(tag)> target) HWY_ATTR {
    auto passed = hn::Set(tag, 0.5f);
    for (int step = 0; step < kDepthSteps; ++step)
      passed = hn::Add(passed, hn::IfThenElseZero(hn::Gt(hn::LoadU(tag, through + step * lanes), target), one));
    std::array<float, 16> depths_m;
    hn::StoreU(hn::Div(passed, hn::LoadU(tag, steps_per_m)), tag, depths_m.data());
    return depths_m;
  };
  const auto stopped = hn::Sub(one, left);
  const auto surface_m = depth_at(hn::Max(hn::Set(tag, kClearAtSurface), hn::Sqrt(left)));
  const auto middle_m = depth_at(hn::Sqrt(left));
  const auto near_m = depth_at(hn::NegMulAdd(stopped, hn::Set(tag, 0.25f), one));
  const auto far_m = depth_at(hn::NegMulAdd(stopped, hn::Set(tag, 0.75f), one));
  for (std::size_t i = 0; i < lanes; ++i)
    samples[i] = {1 - through[(kDepthSteps - 1) * lanes + i], surface_m[i], middle_m[i], far_m[i] - near_m[i]};
}

// Each of its three steps runs for a batch of Gaussians, since short loops would be mispredicted for every one.
void trace_rays(const Gaussian* gaussians, const std::uint32_t* chosen, std::size_t chosen_count, const float* columns,
                std::size_t count, TransmittanceSample* samples) {
  constexpr std::size_t kBatch = 32;
  const hn::CappedTag<float, 16> tag;
  const hn::RebindToSigned<decltype(tag)> whole_tag;
  const Rays rays{columns, count};
  const std::size_t lanes = hn::Lanes(tag), box_count = (count / lanes + lanes - 1) / lanes * lanes;
  const std::vector<float> boxes = boxes_of(rays, lanes, box_count);
  std::vector<float> through(count * kDepthSteps, 1);
  std::array<Ball, kBatch> balls;
  std::vector<std::int32_t> pairs(kBatch * box_count + lanes);  // a vector of rays times kBatch, plus a ball
  const auto hit_places = std::make_unique_for_overwrite<std::int32_t[]>(kBatch * count + lanes);
  const auto hit_through = std::make_unique_for_overwrite<float[]>(kBatch * count + lanes);

  for (std::size_t done = 0; done < chosen_count; done += kBatch) {
    std::size_t pair_count = 0, hits = 0;
    for (std::size_t k = 0; k < std::min(kBatch, chosen_count - done); ++k) {
      const Gaussian& g = gaussians[chosen[done + k]];
      balls[k] = {g.mean, g.major * (1 / g.sigma.x), g.minor() * (1 / g.sigma.y), g.normal * (1 / g.sigma.z),
                  g.opacity};
      const Vec3 reach = g.half_size * 1.001f + all_axes(1e-4f), low = g.mean - reach, high = g.mean + reach;
      for (std::size_t first = 0; first < box_count; first += lanes) {
        const auto meets = [&](int axis) HWY_ATTR {
          return hn::And(hn::Le(hn::LoadU(tag, &boxes[axis * box_count + first]), hn::Set(tag, high[axis])),
                         hn::Le(hn::LoadU(tag, &boxes[(3 + axis) * box_count + first]), hn::Set(tag, -low[axis])));
        };
        const auto near = hn::RebindMask(whole_tag, hn::And(meets(0), hn::And(meets(1), meets(2))));
        const auto numbers = hn::Add(hn::Mul(hn::Iota(whole_tag, 0), hn::Set(whole_tag, kBatch)),
                                     hn::Set(whole_tag, static_cast<int>(first * kBatch + k)));
        hn::StoreU(hn::Compress(numbers, near), whole_tag, &pairs[pair_count]);
        pair_count += hn::CountTrue(whole_tag, near);
      }
    }
    for (const std::uint32_t pair : std::span(pairs).first(pair_count))
      hits += list_hits(balls[pair % kBatch], rays, pair / kBatch * lanes, &hit_places[hits], &hit_through[hits]);
    for (std::size_t hit = 0; hit < hits; ++hit) through[hit_places[hit]] *= hit_through[hit];
  }
  for (std::size_t first = 0; first < count; first += lanes)
    read_steps(&through[first * kDepthSteps], columns + 6 * count + first, samples + first);
}

}  // namespace groundwork::collide::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace groundwork::collide {
HWY_EXPORT(trace_rays);
namespace {

constexpr Extent kBrickCells{{4, 4, 4}};

Vec3 middle_of(const Probe& probe) { return probe.origin + probe.direction * (probe.length_m / 2); }

void sample_cell(std::span<const Gaussian> gaussians, std::span<const std::uint32_t> nearby,
                 std::span<const Probe> probes, std::span<const std::uint32_t> members, TransmittanceSample* samples) {
  const std::size_t count = (members.size() + 15) / 16 * 16;
  std::vector<float> rays(7 * count);
  for (std::size_t i = 0; i < count; ++i) {
    const Probe& probe = probes[members[std::min(i, members.size() - 1)]];  // spare lanes repeat the last
    for (int axis = 0; axis < 3; ++axis) {
      rays[axis * count + i] = probe.origin[axis];
      rays[(3 + axis) * count + i] = probe.direction[axis];
    }
    rays[6 * count + i] = kDepthSteps / probe.length_m;
  }
  std::vector<TransmittanceSample> found(count);
  HWY_DYNAMIC_DISPATCH(trace_rays)(gaussians.data(), nearby.data(), nearby.size(), rays.data(), count, found.data());
  for (std::size_t i = 0; i < members.size(); ++i) samples[members[i]] = found[i];
}

}  // namespace

std::vector<TransmittanceSample> sample_transmittance(std::span<const Gaussian> gaussians,
                                                      std::span<const Probe> probes, Vec3 size_m, float cell_m) {
  const Extent bricks = extent_covering(size_m, 4 * cell_m), cells{bricks * 4};
  std::vector<Coord> cell_of(probes.size());
  std::vector<std::uint8_t> spot_of(probes.size());
  parallel_each(probes.size(), [&](std::size_t i) {
    const Vec3 at = middle_of(probes[i]) / cell_m;
    const Coord quarter = floor_int(at * 4);
    const auto octant = [](Coord bits) { return 4 * bits.x + 2 * bits.y + bits.z; };
    cell_of[i] = cells.clamp(floor_int(at));
    spot_of[i] = 8 * octant(quarter >> 1 & 1) + octant(quarter & 1);
  });
  const Groups by_brick(bricks.count(), [&](const auto& add) {
    for (std::uint32_t i = 0; i < probes.size(); ++i) add(bricks.index(cell_of[i] >> 2), i);
  });
  const std::vector<std::uint32_t> busy = by_brick.keys_in_use();
  std::vector<std::uint8_t> wanted(bricks.count());
  for (const std::uint32_t brick : busy) wanted[brick] = 1;
  float margin_m = 0;
  for (const Probe& probe : probes) margin_m = std::max(margin_m, probe.length_m / 2);
  const Groups bins = bin_gaussians(gaussians, bricks, 4 * cell_m, {.beyond_m = margin_m}, wanted);

  std::vector<TransmittanceSample> samples(probes.size());
  parallel_tasks(busy.size(), [&](std::size_t task) {
    // In Morton order within a cell, so that a vector of probes is compact and most Gaussians miss it.
    const Groups by_spot(64, [&](const auto& add) {
      for (const std::uint32_t i : by_brick[busy[task]]) add(spot_of[i], i);
    });
    const Groups by_cell(kBrickCells.count(), [&](const auto& add) {
      for (std::size_t spot = 0; spot < by_spot.size(); ++spot) {
        for (const std::uint32_t i : by_spot[spot]) add(kBrickCells.index(cell_of[i] & 3), i);
      }
    });
    // Bit c of below[axis][k] tells that the probes of cell c reach slice k or lower, and likewise above.
    // A Gaussian's box then finds its cells in six look-ups.
    constexpr int kSlices = 64;
    const Vec3 corner = to_vec3(bricks.at(busy[task])) * (4 * cell_m) - all_axes(margin_m);
    const float slices_per_metre = kSlices / (4 * cell_m + 2 * margin_m);
    const auto slices = [&](Vec3 point) {
      const Vec3 at = (point - corner) * slices_per_metre;
      return Extent{{kSlices, kSlices, kSlices}}.clamp(
          {static_cast<int>(at.x), static_cast<int>(at.y), static_cast<int>(at.z)});
    };
    std::array<std::array<std::uint64_t, kSlices>, 3> below{}, above{};
    std::array<Box, kBrickCells.count()> boxes;
    for (const std::uint32_t cell : by_cell.keys_in_use()) {
      for (const std::uint32_t i : by_cell[cell]) {
        boxes[cell].grow(probes[i].origin);
        boxes[cell].grow(probes[i].origin + probes[i].direction * probes[i].length_m);
      }
      const Coord low = slices(boxes[cell].min), high = slices(boxes[cell].max);
      for (int axis = 0; axis < 3; ++axis) {
        for (int k = std::array{low.x, low.y, low.z}[axis]; k < kSlices; ++k)
          below[axis][k] |= std::uint64_t{1} << cell;
        for (int k = std::array{high.x, high.y, high.z}[axis]; k >= 0; --k) above[axis][k] |= std::uint64_t{1} << cell;
      }
    }
    const std::span<const std::uint32_t> binned = bins[busy[task]];
    std::vector<std::uint64_t> touched(binned.size());
    for_range(0, binned.size(), [&](std::size_t k) {
      __builtin_prefetch(&gaussians[binned[std::min(k + 16, binned.size() - 1)]]);
      const Gaussian& g = gaussians[binned[k]];
      const Coord low = slices(g.mean - g.half_size), high = slices(g.mean + g.half_size);
      touched[k] =
          below[0][high.x] & below[1][high.y] & below[2][high.z] & above[0][low.x] & above[1][low.y] & above[2][low.z];
    });
    std::array<std::vector<std::uint32_t>, kBrickCells.count()> nearby;
    for (std::size_t k = 0; k < binned.size(); ++k) {
      for (std::uint64_t bits = touched[k]; bits != 0; bits &= bits - 1)
        nearby[std::countr_zero(bits)].push_back(binned[k]);
    }
    for (const std::uint32_t cell : by_cell.keys_in_use()) {
      sample_cell(gaussians, nearby[cell], probes, by_cell[cell], samples.data());
    }
  });
  return samples;
}

}  // namespace groundwork::collide
#endif
