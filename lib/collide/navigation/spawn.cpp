#include "navigation/spawn.h"

#include <map>
#include <numbers>

#include "groundwork/core/groups.h"

namespace groundwork::collide {
namespace {

std::vector<bool> open_spans(const Place& place, const WorkingFrame& frame, const CollisionSettings& settings) {
  const Transform to_stored = frame.from_stored.inverse();
  std::vector<bool> open(place.spans.size());
  for (std::size_t i = 0; i < open.size(); ++i) {
    if (place.floors.footing[i] != Footing::kClose) continue;
    const Vec3 feet = to_stored.point(place.spans.position(i));
    const Vec3 waist = feet + to_stored.vector({0, 0, settings.agent.height_m / 2});
    open[i] =
        leaves_standing_room(settings.edits, feet, waist) && (!settings.bounds || settings.bounds->contains(feet));
  }
  return open;
}

// The open spans of the floor that has the most splats, and so is the one that the scanner walked on.
std::vector<std::uint32_t> main_floor(const Place& place, const std::vector<bool>& open) {
  const Spans& spans = place.spans;
  DisjointSets sets(spans.size());
  for (std::uint32_t i = 0; i < spans.size(); ++i) {
    for (const std::uint32_t other : spans[i].beside) {
      if (open[i] && other != kNoSpan && open[other]) sets.join(i, other);
    }
  }
  // By floor: its cells, as far as they tell it from a table, and its splats.
  std::map<std::uint32_t, std::pair<std::uint32_t, std::uint32_t>> ranks;
  for (std::uint32_t i = 0; i < spans.size(); ++i) {
    if (!open[i]) continue;
    auto& [cells, splats] = ranks[sets.find(i)];
    cells = std::min(cells + 1, kLargestTableCells);
    splats += place.floors.splats[i];
  }
  const auto best =
      std::max_element(ranks.begin(), ranks.end(), [](const auto& a, const auto& b) { return a.second < b.second; });
  std::vector<std::uint32_t> floor;
  for (std::uint32_t i = 0; i < spans.size(); ++i) {
    if (open[i] && sets.find(i) == best->first) floor.push_back(i);
  }
  return floor;
}

// By span: the cells to the nearest edge or step, up to kOpenFloorCells.
std::vector<std::uint8_t> clearances(const Spans& spans, const std::vector<std::uint32_t>& floor) {
  std::vector<std::uint8_t> cells(spans.size());
  for (const std::uint32_t i : floor) cells[i] = 1;
  for (std::uint8_t ring = 1; ring < kOpenFloorCells; ++ring) {
    for (const std::uint32_t i : floor) {
      const auto is_inside = [&](std::uint32_t other) {
        return other != kNoSpan && cells[other] >= ring &&
               std::abs(spans[other].height_m - spans[i].height_m) < spans.cell_m() / 2;
      };
      if (std::all_of(spans[i].beside.begin(), spans[i].beside.end(), is_inside)) cells[i] = ring + 1;
    }
  }
  return cells;
}

Vec3 longest_walk(const Spans& spans, const std::vector<bool>& open, std::uint32_t from) {
  constexpr int kDirections = 32;
  Vec3 best{1, 0, 0};
  for (int i = 0, longest = 0; i < kDirections; ++i) {
    const float angle = 2 * std::numbers::pi_v<float> * i / kDirections;
    const Vec3 heading{std::cos(angle), std::sin(angle), 0};
    int cells = 0;
    for (std::uint32_t at = from; at != kNoSpan && open[at]; ++cells) {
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
  const std::vector<bool> open = open_spans(place, frame, settings);
  std::vector<std::uint32_t> floor = main_floor(place, open);
  const std::vector<std::uint8_t> clearance = clearances(spans, floor);
  Vec3 aim;
  for (const std::uint32_t i : floor) aim += spans.position(i) / static_cast<float>(floor.size());
  if (settings.start) aim = frame.from_stored.point(*settings.start);
  // A given start needs only to be off the edge.
  const std::uint8_t enough = settings.start ? 2 : kOpenFloorCells;
  const auto rank = [&](std::uint32_t i) {
    return std::pair(-std::min(clearance[i], enough), length(spans.position(i) - aim));
  };

  const Transform to_stored = frame.from_stored.inverse();
  SpawnCandidates candidates;
  for (std::size_t count = 0; count < candidates.size() && !floor.empty(); ++count) {
    const std::uint32_t best =
        *std::min_element(floor.begin(), floor.end(), [&](auto a, auto b) { return rank(a) < rank(b); });
    candidates[count] = transformed(Spawn{spans.position(best), longest_walk(spans, open, best)}, to_stored);
    std::erase_if(floor, [&](std::uint32_t i) {
      return length(spans.position(i) - spans.position(best)) < kOpenFloorCells * spans.cell_m();
    });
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

}  // namespace groundwork::collide
