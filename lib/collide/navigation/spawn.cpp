#include "navigation/spawn.h"

#include <mutex>
#include <numbers>

#include "collect.h"
#include "navigation/plots.h"

namespace groundwork::collide {
namespace {

// The spans of the close floors where the edits leave room to stand.
Plots open_floors(const Place& place, const WorkingFrame& frame, const CollisionSettings& settings) {
  const Transform to_stored = frame.from_stored.inverse();
  return {place.spans, [&](std::uint32_t i) {
            if (place.floors.footing[i] != Footing::kClose) return false;
            const Vec3 feet = to_stored.point(place.spans.position(i));
            const Vec3 waist = feet + to_stored.vector({0, 0, settings.agent.height_m / 2});
            return leaves_standing_room(settings.edits, feet, waist) &&
                   (!settings.bounds || settings.bounds->contains(feet));
          }};
}

// The open spans of the floor that has the most splats, and so is the one that the scanner walked on.
SpanIds main_floor(const Place& place, const Plots& open) {
  // Its cells, as far as they tell it from a table, and its splats.
  using Rank = std::pair<std::uint32_t, std::uint32_t>;
  std::vector<Rank> by_plot(open.count()), by_floor(open.floor_count());
  open.for_each([&](std::uint32_t i) {
    ++by_plot[open.plot_of(i)].first;
    by_plot[open.plot_of(i)].second += place.floors.splats[i];
  });
  for (std::uint32_t plot = 0; plot < open.count(); ++plot) {
    auto& [cells, splats] = by_floor[open.floor_of_plot(plot)];
    cells = std::min(cells + by_plot[plot].first, kLargestTableCells);
    splats += by_plot[plot].second;
  }
  const std::uint32_t best = std::max_element(by_floor.begin(), by_floor.end()) - by_floor.begin();
  return parallel_select(place.spans.size(),
                         [&](std::uint32_t i) { return open.holds(i) && open.floor_of(i) == best; });
}

// Entry n holds the spans of `floor` that are over n cells from the nearest edge or step. The last is not empty.
std::vector<SpanIds> by_clearance(const Spans& spans, SpanIds floor, std::size_t most_entries) {
  std::vector<SpanIds> entries;
  std::vector<std::uint8_t> cells(spans.size());
  while (!floor.empty()) {
    const SpanIds& last = entries.emplace_back(std::move(floor));
    if (entries.size() == most_entries) break;
    parallel_each(last.size(), [&](std::size_t i) { cells[last[i]] = entries.size(); });
    floor = parallel_collect<std::uint32_t>(last.size(), [&](std::size_t i, SpanIds& inner) {
      const Span& here = spans[last[i]];
      const auto is_inside = [&](std::uint32_t other) {
        return other != kNoSpan && cells[other] == entries.size() &&
               std::abs(spans[other].height_m - here.height_m) < spans.cell_m() / 2;
      };
      if (std::all_of(here.beside.begin(), here.beside.end(), is_inside)) inner.push_back(last[i]);
    });
  }
  return entries;
}

// The closest of `ids` to `aim` that is not within a stride of any that is `taken`; kNoSpan if there is none.
std::uint32_t closest_free(const Spans& spans, const SpanIds& ids, Vec3 aim, const std::vector<Vec3>& taken) {
  using Rank = std::pair<float, std::uint32_t>;
  Rank best{kInfinity, kNoSpan};
  std::mutex merging;
  parallel_ranges(ids.size(), 1 << 14, [&](std::size_t begin, std::size_t end) {
    Rank closest{kInfinity, kNoSpan};
    for (std::size_t i = begin; i < end; ++i) {
      const Vec3 at = spans.position(ids[i]);
      const auto is_near = [&](Vec3 other) { return length(at - other) < kOpenFloorCells * spans.cell_m(); };
      if (const Rank rank{length(at - aim), ids[i]};
          rank < closest && std::none_of(taken.begin(), taken.end(), is_near))
        closest = rank;
    }
    const std::lock_guard lock(merging);
    best = std::min(best, closest);
  });
  return best.second;
}

Vec3 longest_walk(const Spans& spans, const Plots& open, std::uint32_t from) {
  constexpr int kDirections = 32;
  Vec3 best{1, 0, 0};
  for (int i = 0, longest = 0; i < kDirections; ++i) {
    const float angle = 2 * std::numbers::pi_v<float> * i / kDirections;
    const Vec3 heading{std::cos(angle), std::sin(angle), 0};
    int cells = 0;
    for (std::uint32_t at = from; at != kNoSpan && open.holds(at); ++cells) {
      at = spans.nearest(nearest_int(to_vec3(spans[from].cell) + heading * (cells + 1.f)), spans[at].height_m,
                         kSameLevelCells * spans.cell_m());
    }
    if (cells <= longest) continue;
    longest = cells;
    best = heading;
  }
  return best;
}

// The heights, over the origin, at which the mesh crosses the Z axis.
std::vector<float> crossings(const Mesh& mesh, const Transform& upright) {
  std::vector<float> heights;
  for (const Triangle& triangle : mesh.triangles) {
    const Vec3 a = upright.point(mesh.vertices[triangle[0]]), b = upright.point(mesh.vertices[triangle[1]]),
               c = upright.point(mesh.vertices[triangle[2]]);
    const Vec3 weights{cross(b, c).z, cross(c, a).z, cross(a, b).z};
    const float sum = weights.x + weights.y + weights.z;
    if (sum != 0 && weights.x * sum >= 0 && weights.y * sum >= 0 && weights.z * sum >= 0)
      heights.push_back(dot(weights, {a.z, b.z, c.z}) / sum);
  }
  return heights;
}

}  // namespace

SpawnCandidates propose_spawns(const Place& place, const WorkingFrame& frame, const CollisionSettings& settings) {
  const Spans& spans = place.spans;
  const Plots open = open_floors(place, frame, settings);
  SpanIds floor = main_floor(place, open);
  Vec3 aim;
  for (const std::uint32_t i : floor) aim += spans.position(i) / static_cast<float>(floor.size());
  if (settings.start) aim = frame.from_stored.point(*settings.start);
  // A given start needs only to be off the edge.
  std::vector<SpanIds> choices = by_clearance(spans, std::move(floor), settings.start ? 2 : kOpenFloorCells);

  const Transform to_stored = frame.from_stored.inverse();
  SpawnCandidates candidates;
  for (std::vector<Vec3> taken; taken.size() < candidates.size() && !choices.empty();) {
    const std::uint32_t best = closest_free(spans, choices.back(), aim, taken);
    if (best == kNoSpan) {
      choices.pop_back();
      continue;
    }
    candidates[taken.size()] = transformed(Spawn{spans.position(best), longest_walk(spans, open, best)}, to_stored);
    taken.push_back(spans.position(best));
  }
  return candidates;
}

std::optional<Spawn> settle_spawn(const SpawnCandidates& candidates, const Mesh& mesh, const Frame& frame,
                                  const Agent& agent) {
  const Transform to_z_up = to_z_up_metres(frame);
  for (std::optional<Spawn> spawn : candidates) {
    if (!spawn) break;
    float top_m = -kInfinity;
    for (const float height_m : crossings(mesh, make_transform(-to_z_up.point(spawn->position)) * to_z_up)) {
      if (height_m < agent.height_m) top_m = std::max(top_m, height_m);
    }
    if (std::abs(top_m) > kSameLevelCells * kCellM) continue;
    spawn->position += frame.up * static_cast<float>(top_m / frame.metres_per_unit);
    return spawn;
  }
  return std::nullopt;
}

std::optional<Spawn> settle_given_spawn(const CollisionSettings& settings, const Mesh& mesh, const Frame& frame) {
  if (!settings.spawn) return std::nullopt;
  auto [position, heading] = *settings.spawn;
  const Transform to_z_up = to_z_up_metres(frame);
  const Agent& agent = settings.agent;
  float floor_m = -kInfinity;
  for (const float height_m : crossings(mesh, make_transform(-to_z_up.point(position)) * to_z_up)) {
    if (height_m <= kSameLevelCells * kCellM) floor_m = std::max(floor_m, height_m);
  }
  if (floor_m < -agent.height_m) return std::nullopt;
  const Vec3 metre_up = frame.up / static_cast<float>(frame.metres_per_unit);
  position += metre_up * floor_m;
  if (!leaves_standing_room(settings.edits, position, position + metre_up * (agent.height_m / 2))) return std::nullopt;
  heading -= frame.up * dot(heading, frame.up);
  return settle_spawn({Spawn{position, length(heading) > 1e-6f ? normalized(heading) : perpendicular(frame.up)}}, mesh,
                      frame, agent);
}

}  // namespace groundwork::collide
