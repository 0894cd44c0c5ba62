// Pushing probes out of a gathering's shapes.
#include "gathering.h"
#include "groundwork/core/error.h"
#include "groundwork/core/require.h"

namespace groundwork {
using physics::ImplicitShape;
using physics::Nearness;
namespace {

constexpr int kMostPushes = 32, kMostSweepSteps = 100'000;

Probe moved(Probe probe, Vec3 offset) { return {probe.from + offset, probe.to + offset, probe.radius}; }

// What rounding may leave a pushed probe inside by. Pushes go that much further.
float skin_of(const Probe& probe) { return 1e-4f * probe.radius + 4e-7f * length(probe.from); }

// The least distance along the probe's axis. Where that is at a ridge, the normal is the blend of both sides that is
// square to the axis, and so shorter than 1.
Nearness nearness_of_axis(const ImplicitShape& solid, const Probe& probe) {
  const Vec3 axis = probe.to - probe.from;
  Nearness before = solid.nearness(probe.from);
  if (dot(before.normal, axis) >= 0) return before;
  Nearness after = solid.nearness(probe.to);
  if (dot(after.normal, axis) <= 0) return after;
  float low = 0, high = 1;
  for (int halving = 0; halving < 22; ++halving) {
    const float middle = (low + high) / 2;
    const Nearness here = solid.nearness(probe.from + axis * middle);
    const bool falls = dot(here.normal, axis) < 0;
    (falls ? low : high) = middle;
    (falls ? before : after) = here;
  }
  const float falling = dot(before.normal, axis), share = falling / (falling - dot(after.normal, axis));
  return {std::min(before.distance, after.distance), before.normal * (1 - share) + after.normal * share};
}

// Beside a sharp edge, a hull's planes reach far beyond it; its bounds cut that short.
float gap_to_bounds(const ImplicitShape& solid, const Probe& probe) {
  const Box& box = solid.bounds();
  return length(max({}, max(box.min - max(probe.from, probe.to), min(probe.from, probe.to) - box.max))) - probe.radius;
}

// A short move that takes the probe out of the solid; none if it is outside.
std::optional<Vec3> way_out(const ImplicitShape& solid, const Probe& probe) {
  if (gap_to_bounds(solid, probe) >= 0) return std::nullopt;
  const Nearness near = nearness_of_axis(solid, probe);
  if (near.distance >= probe.radius) return std::nullopt;
  Nearness best{kInfinity, {}};
  const auto offer = [&](Vec3 direction, float distance) {
    if (distance < best.distance) best = {distance, direction};
  };
  const auto offer_plane = [&](Vec3 normal, float offset) {
    offer(normal, offset + probe.radius - std::min(dot(normal, probe.from), dot(normal, probe.to)));
  };
  if (length(near.normal) > 0.01f) offer(normalized(near.normal), (probe.radius - near.distance) / length(near.normal));
  // A capsule may run right through.
  if (probe.from != probe.to) {
    for (const HullPlane& plane : solid.planes()) offer_plane(plane.normal, plane.offset);
    const Vec3 aside = perpendicular(normalized(probe.to - probe.from));
    if (solid.planes().empty()) offer_plane(aside, solid.support(aside));
  }
  return best.normal * (best.distance + skin_of(probe));
}

std::optional<Vec3> deepest_way_out(const std::vector<ImplicitShape>& solids, const Probe& probe) {
  std::optional<Vec3> deepest;
  for (const ImplicitShape& solid : solids) {
    const std::optional<Vec3> way = way_out(solid, probe);
    if (way && (!deepest || length(*way) > length(*deepest))) deepest = way;
  }
  return deepest;
}

PushedProbe push_in_turn(const std::vector<ImplicitShape>& solids, Probe probe) {
  for (int push = 0; push < kMostPushes; ++push) {
    const std::optional<Vec3> way = deepest_way_out(solids, probe);
    if (!way) return {probe, push > 0, true};
    probe = moved(probe, *way);
  }
  return {probe, true, false};
}

// For a probe that shapes hand back and forth: the nearest free place in any of 26 directions.
std::optional<Probe> nearest_free(const std::vector<ImplicitShape>& solids, const Probe& probe, float reach) {
  for (float distance = std::max(probe.radius / 8, reach * 1e-5f); distance <= reach; distance *= 1.15f) {
    for (int i = 0; i < 27; ++i) {
      const int x = i % 3 - 1, y = i / 3 % 3 - 1, z = i / 9 - 1;
      const Probe there = moved(probe, normalized({1.f * x, 1.f * y, 1.f * z}) * distance);
      if (!deepest_way_out(solids, there)) return there;
    }
  }
  return std::nullopt;
}

void check(const Probe& probe, Vec3 motion = {}) {
  const float sum = probe.radius + length(probe.from) + length(probe.to) + length(motion);
  require(probe.radius > 0 && std::isfinite(sum), "a probe needs a finite place and a radius above 0");
}

}  // namespace

float Gathering::clearance(const Probe& probe) const {
  float least = kInfinity;
  for (const ImplicitShape& solid : state_->solids) {
    const float gap = gap_to_bounds(solid, probe);
    if (gap >= std::max(least, 0.f)) continue;
    const float distance = nearness_of_axis(solid, probe).distance - probe.radius;
    least = std::min(least, gap >= 0 ? std::max(gap, distance) : distance);
  }
  return least;
}

PushedProbe Gathering::push_out(const Probe& probe) const {
  check(probe);
  const PushedProbe pushed = push_in_turn(state_->solids, probe);
  if (pushed.is_free) return pushed;
  const std::optional<Probe> free = nearest_free(state_->solids, probe, state_->settings.radius_m);
  return {free.value_or(probe), true, free.has_value()};
}

PushedProbe Gathering::sweep(const Probe& probe, Vec3 motion) const {
  check(probe, motion);
  PushedProbe result = push_out(probe);
  const Vec3 direction = normalized(motion), unhindered = result.probe.from + motion;
  float left = length(motion);
  for (int step = 0; step < kMostSweepSteps && left > 0 && result.is_free; ++step) {
    // The axis stays outside of every shape, so each pushes it back to the side that it came from.
    const float stride = std::min(left, std::max(clearance(result.probe), 0.f) + probe.radius / 2);
    left -= stride;
    const Probe ahead =
        moved(result.probe, left > 0 || result.touched ? direction * stride : unhindered - result.probe.from);
    const PushedProbe next = push_in_turn(state_->solids, ahead);
    result.touched |= next.touched;
    const bool is_wedged = !next.is_free || length(next.probe.from - ahead.from) > probe.radius;
    if (is_wedged) break;
    const bool has_stopped = next.touched && length(next.probe.from - result.probe.from) < 1e-3f * stride;
    result.probe = next.probe;
    if (has_stopped) break;
  }
  return result;
}

}  // namespace groundwork
