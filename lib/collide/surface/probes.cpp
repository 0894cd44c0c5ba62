#include "surface/probes.h"

#include <bit>

#include "groundwork/core/groups.h"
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

// `rays` holds seven columns of `count` floats, a multiple of 16: origin, direction, and steps a metre.
// Multiplies into `through`, kDepthSteps floats a ray, the light that each step of each ray lets through.
void blend_hits(const Gaussian* gaussians, const std::uint32_t* chosen, std::size_t chosen_count, const float* rays,
                std::size_t count, float* through) {
  const hn::CappedTag<float, 16> tag;
  const hn::RebindToSigned<decltype(tag)> whole_tag;
  const std::size_t lanes = hn::Lanes(tag);
  const auto row_starts = hn::Mul(hn::Iota(whole_tag, 0), hn::Set(whole_tag, kDepthSteps));
  const std::size_t vectors = count / lanes, box_count = (vectors + lanes - 1) / lanes * lanes;
  std::vector<float> boxes(6 * box_count,
                           kInfinity);  // around each vector of rays: low corners, then negated high ones
  for (std::size_t ray = 0; ray < count && rays[6 * count + ray] > 0; ++ray) {
    const float length_m = 1.001f * kDepthSteps / rays[6 * count + ray];
    for (std::size_t axis = 0; axis < 3; ++axis) {
      const float from = rays[axis * count + ray], to = from + rays[(3 + axis) * count + ray] * length_m;
      float &low = boxes[axis * box_count + ray / lanes], &high = boxes[(3 + axis) * box_count + ray / lanes];
      low = std::min({low, from, to});
      high = std::min({high, -from, -to});
    }
  }
  std::vector<std::int32_t> touched(box_count + lanes);
  std::vector<float> hit_through(count + lanes);
  std::vector<std::int32_t> hit_places(count + lanes);

  for (std::size_t i = 0; i < chosen_count; ++i) {
    const Gaussian& g = gaussians[chosen[i]];
    const Vec3 row_a = g.major / g.sigma.x, row_b = g.minor() / g.sigma.y, row_c = g.normal / g.sigma.z;
    const Vec3 reach = g.half_size * 1.001f + all_axes(1e-4f), low = g.mean - reach, high = g.mean + reach;
    std::size_t hits = 0, touched_count = 0;
    for (std::size_t first = 0; first < box_count; first += lanes) {
      const auto meets = [&](int axis) HWY_ATTR {
        return hn::And(hn::Le(hn::LoadU(tag, &boxes[axis * box_count + first]), hn::Set(tag, high[axis])),
                       hn::Le(hn::LoadU(tag, &boxes[(3 + axis) * box_count + first]), hn::Set(tag, -low[axis])));
      };
      const auto near = hn::RebindMask(whole_tag, hn::And(meets(0), hn::And(meets(1), meets(2))));
      hn::StoreU(hn::Compress(hn::Iota(whole_tag, static_cast<int>(first)), near), whole_tag, &touched[touched_count]);
      touched_count += hn::CountTrue(whole_tag, near);
    }
    for (std::size_t k = 0; k < touched_count; ++k) {
      const std::size_t first = touched[k] * lanes;
      const float* column = rays + first;
      const auto x = hn::Sub(hn::LoadU(tag, column), hn::Set(tag, g.mean.x));
      const auto y = hn::Sub(hn::LoadU(tag, column + count), hn::Set(tag, g.mean.y));
      const auto z = hn::Sub(hn::LoadU(tag, column + 2 * count), hn::Set(tag, g.mean.z));
      const auto dx = hn::LoadU(tag, column + 3 * count), dy = hn::LoadU(tag, column + 4 * count);
      const auto dz = hn::LoadU(tag, column + 5 * count);
      // The ray, where the Gaussian is a unit ball.
      const auto a = dot_with(tag, row_a, x, y, z), da = dot_with(tag, row_a, dx, dy, dz);
      const auto b = dot_with(tag, row_b, x, y, z), db = dot_with(tag, row_b, dx, dy, dz);
      const auto c = dot_with(tag, row_c, x, y, z), dc = dot_with(tag, row_c, dx, dy, dz);
      const auto depth = hn::Neg(hn::Div(dot_lanes(a, b, c, da, db, dc), dot_lanes(da, db, dc, da, db, dc)));
      const auto near_a = hn::MulAdd(depth, da, a), near_b = hn::MulAdd(depth, db, b),
                 near_c = hn::MulAdd(depth, dc, c);
      const auto distance = dot_lanes(near_a, near_b, near_c, near_a, near_b, near_c);
      const auto step = hn::Mul(depth, hn::LoadU(tag, column + 6 * count));
      const auto hit = hn::And(hn::Le(distance, hn::Set(tag, kCutOffSigmas * kCutOffSigmas)),
                               hn::And(hn::Gt(step, hn::Zero(tag)), hn::Lt(step, hn::Set(tag, kDepthSteps))));
      const auto alpha = hn::Min(hn::Mul(falloff(tag, distance), hn::Set(tag, g.opacity)), hn::Set(tag, 0.99f));
      const auto place = hn::Add(hn::Add(row_starts, hn::Set(whole_tag, static_cast<int>(first) * kDepthSteps)),
                                 hn::ConvertTo(whole_tag, step));
      hn::StoreU(hn::Compress(hn::Sub(hn::Set(tag, 1), alpha), hit), tag, hit_through.data() + hits);
      hn::StoreU(hn::Compress(place, hn::RebindMask(whole_tag, hit)), whole_tag, hit_places.data() + hits);
      hits += hn::CountTrue(tag, hit);
    }
    for (std::size_t hit = 0; hit < hits; ++hit) through[hit_places[hit]] *= hit_through[hit];
  }
}

}  // namespace groundwork::collide::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace groundwork::collide {
HWY_EXPORT(blend_hits);
namespace {

constexpr Extent kBrickCells{{4, 4, 4}};

Vec3 middle_of(const Probe& probe) { return probe.origin + probe.direction * (probe.length_m / 2); }

TransmittanceSample read_steps(const float* through, float length_m) {
  // Dense walls would underflow.
  constexpr float kDarkest = 1e-30f;
  std::array<float, kDepthSteps> clear{};
  float so_far = 1;
  for (int step = 0; step < kDepthSteps; ++step) clear[step] = so_far = std::max(kDarkest, so_far * through[step]);
  const auto depth_at = [&](float target) {
    int passed = 0;
    for (const float light : clear) passed += light > target;
    return (passed + 0.5f) * length_m / kDepthSteps;
  };
  return {1 - so_far, depth_at(std::max(kClearAtSurface, std::sqrt(so_far))), depth_at(std::sqrt(so_far)),
          depth_at(std::lerp(1.f, so_far, 0.75f)) - depth_at(std::lerp(1.f, so_far, 0.25f))};
}

void sample_cell(std::span<const Gaussian> gaussians, std::span<const std::uint32_t> nearby,
                 std::span<const Probe> probes, std::span<const std::uint32_t> members, TransmittanceSample* samples) {
  const std::size_t count = (members.size() + 15) / 16 * 16;
  std::vector<float> rays(7 * count, 0), through(count * kDepthSteps, 1);
  std::fill_n(rays.begin() + 3 * count, count, 1.f);  // spare lanes get a direction, and no steps
  for (std::size_t i = 0; i < members.size(); ++i) {
    const Probe& probe = probes[members[i]];
    for (int axis = 0; axis < 3; ++axis) {
      rays[axis * count + i] = probe.origin[axis];
      rays[(3 + axis) * count + i] = probe.direction[axis];
    }
    rays[6 * count + i] = kDepthSteps / probe.length_m;
  }
  HWY_DYNAMIC_DISPATCH(blend_hits)(gaussians.data(), nearby.data(), nearby.size(), rays.data(), count, through.data());
  for (std::size_t i = 0; i < members.size(); ++i) {
    samples[members[i]] = read_steps(&through[i * kDepthSteps], probes[members[i]].length_m);
  }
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
  std::vector<bool> wanted(bricks.count());
  for (const std::uint32_t brick : busy) wanted[brick] = true;
  float margin_m = 0;
  for (const Probe& probe : probes) margin_m = std::max(margin_m, probe.length_m / 2);
  const Groups bins = bin_gaussians(gaussians, bricks, 4 * cell_m, {margin_m}, wanted);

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
    const auto slice = [&](Vec3 point, int axis) {
      return static_cast<int>(std::clamp((point[axis] - corner[axis]) * slices_per_metre, 0.f, kSlices - 1.f));
    };
    std::array<std::array<std::uint64_t, kSlices>, 3> below{}, above{};
    std::array<Box, kBrickCells.count()> boxes;
    for (const std::uint32_t cell : by_cell.keys_in_use()) {
      for (const std::uint32_t i : by_cell[cell]) {
        boxes[cell].grow(probes[i].origin);
        boxes[cell].grow(probes[i].origin + probes[i].direction * probes[i].length_m);
      }
      for (int axis = 0; axis < 3; ++axis) {
        for (int k = slice(boxes[cell].min, axis); k < kSlices; ++k) below[axis][k] |= std::uint64_t{1} << cell;
        for (int k = slice(boxes[cell].max, axis); k >= 0; --k) above[axis][k] |= std::uint64_t{1} << cell;
      }
    }
    std::array<std::vector<std::uint32_t>, kBrickCells.count()> nearby;
    const std::span<const std::uint32_t> binned = bins[busy[task]];
    for_range(0, binned.size(), [&](std::size_t k) {
      __builtin_prefetch(&gaussians[binned[std::min(k + 16, binned.size() - 1)]]);
      const std::uint32_t i = binned[k];
      const Gaussian& g = gaussians[i];
      std::uint64_t touched = ~std::uint64_t{0};
      for (int axis = 0; axis < 3; ++axis) {
        touched &= below[axis][slice(g.mean + g.half_size, axis)] & above[axis][slice(g.mean - g.half_size, axis)];
      }
      for (; touched != 0; touched &= touched - 1) nearby[std::countr_zero(touched)].push_back(i);
    });
    for (const std::uint32_t cell : by_cell.keys_in_use()) {
      sample_cell(gaussians, nearby[cell], probes, by_cell[cell], samples.data());
    }
  });
  return samples;
}

}  // namespace groundwork::collide
#endif
