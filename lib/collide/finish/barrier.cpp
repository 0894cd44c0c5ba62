#include "finish/barrier.h"

#include <map>

#include "finish/brinks.h"
#include "tuning.h"

namespace groundwork::collide {
namespace {

constexpr std::size_t kNone = SIZE_MAX;

// A brink runs from corner to corner of its cell, with the floor on its left.
Coord along(const Brink& brink) { return {-brink.outward.y, brink.outward.x, 0}; }
Coord start_of(const Brink& brink) { return (brink.cell * 2 + brink.outward - along(brink) + Coord{1, 1, 0}) >> 1; }

// What the brinks of one fence ask of its height, and what they allow.
struct Heights {
  float low_m = kInfinity, highest_floor_m = -kInfinity, high_m = -kInfinity, ceiling_m = kInfinity;

  Heights with(const Brink& brink) const {
    return {std::min(low_m, brink.low_m), std::max(highest_floor_m, brink.low_m), std::max(high_m, brink.high_m),
            std::min(ceiling_m, brink.ceiling_m)};
  }
  // It is enough to meet the capsule anywhere between its round ends.
  bool can_hold(const Agent& agent) const { return ceiling_m >= high_m + agent.height_m / 2; }
};

// Brinks that follow each other, and that one fence can close.
struct Run {
  std::vector<const Brink*> brinks;
  Heights heights;
  bool is_loop = false;
};

std::vector<Run> runs_of(const std::vector<Brink>& brinks, const Agent& agent) {
  std::multimap<std::pair<int, int>, std::size_t> starting_at;
  for (std::size_t i = 0; i < brinks.size(); ++i)
    starting_at.emplace(std::pair(start_of(brinks[i]).x, start_of(brinks[i]).y), i);
  std::vector<std::size_t> next(brinks.size(), kNone);
  std::vector<bool> follows(brinks.size()), is_used(brinks.size());
  for (std::size_t i = 0; i < brinks.size(); ++i) {
    const Coord end = start_of(brinks[i]) + along(brinks[i]);
    for (auto [it, last] = starting_at.equal_range({end.x, end.y}); it != last; ++it) {
      const Brink& other = brinks[it->second];
      if (follows[it->second] || !Heights{}.with(brinks[i]).with(other).can_hold(agent)) continue;
      // Holes that meet at a corner get one fence.
      if (next[i] == kNone || other.cell == brinks[i].cell) next[i] = it->second;
    }
    if (next[i] != kNone) follows[next[i]] = true;
  }
  std::vector<Run> runs;
  for (const bool takes_loops : {false, true}) {
    for (std::size_t first = 0; first < brinks.size(); ++first) {
      if (is_used[first] || (follows[first] && !takes_loops)) continue;
      runs.push_back({{}, {}, takes_loops});
      for (std::size_t i = first; i != kNone && !is_used[i]; i = next[i]) {
        is_used[i] = true;
        if (i != first && !runs.back().heights.with(brinks[i]).can_hold(agent)) {
          runs.back().is_loop = false;
          runs.emplace_back();
        }
        runs.back().brinks.push_back(&brinks[i]);
        runs.back().heights = runs.back().heights.with(brinks[i]);
      }
    }
  }
  return runs;
}

// Brink i lies between points i and i + 1.
std::vector<Vec3> outline_of(const Run& run, float cell_m) {
  std::vector<Vec3> points{to_vec3(start_of(*run.brinks.front())) * cell_m};
  for (const Brink* brink : run.brinks) points.push_back(to_vec3(start_of(*brink) + along(*brink)) * cell_m);
  return points;
}

// The point between two others that is farthest from a straight fence, if any is out of tolerance; else `first`.
std::size_t worst_between(std::span<const Vec3> points, std::size_t first, std::size_t last, float tolerance_m) {
  const Vec3 line = points[last] - points[first];
  std::size_t worst = first;
  float most_m = tolerance_m;
  for (std::size_t i = first + 1; i < last; ++i) {
    const Vec3 offset = points[i] - points[first];
    const float share = std::clamp(dot(offset, line) / std::max(dot(line, line), 1e-9f), 0.f, 1.f);
    const float off_m = length(offset - line * share);
    if (off_m <= most_m) continue;
    most_m = off_m;
    worst = i;
  }
  return worst;
}

// Douglas-Peucker: appends the points after `first`, up to `last`, that need a post.
void place_posts(std::span<const Vec3> points, std::size_t first, std::size_t last, float tolerance_m,
                 std::vector<std::size_t>& posts) {
  const std::size_t worst = worst_between(points, first, last, tolerance_m);
  if (worst == first) {
    // An early split may turn out to lie in a straight stretch.
    const std::size_t before = posts.size() > 1 ? posts.end()[-2] : kNone;
    if (before != kNone && worst_between(points, before, last, tolerance_m) == before) posts.pop_back();
    return posts.push_back(last);
  }
  place_posts(points, first, worst, tolerance_m, posts);
  place_posts(points, worst, last, tolerance_m, posts);
}

// Whoever is put down within the fence of a small hole must not fall through it. `base` is the fence's first vertex.
void add_bottom(std::uint32_t base, Mesh& fence) {
  const auto end = static_cast<std::uint32_t>(fence.vertices.size());
  const auto after = [&](std::uint32_t foot) { return foot + 2 < end ? foot + 2 : base; };
  Vec3 middle;
  float hole_m2 = 0;  // negative if the floor is inside the fence
  for (std::uint32_t foot = base; foot < end; foot += 2) {
    middle += fence.vertices[foot] / ((end - base) / 2.f);
    hole_m2 += area_normal(fence, {base, after(foot), foot}).z / 2;
  }
  if (hole_m2 <= 0 || hole_m2 > kLargestFlooredHoleM2) return;
  fence.vertices.push_back(middle);
  for (std::uint32_t foot = base; foot < end; foot += 2) fence.triangles.push_back({end, after(foot), foot});
}

void add_fence(const Run& run, float cell_m, const Agent& agent, Mesh& fence) {
  const std::vector<Vec3> points = outline_of(run, cell_m);
  std::vector<std::size_t> posts;
  // A loop around a small hole must not fold flat.
  for (float tolerance_m = kFenceToleranceCells * cell_m; posts.size() < (run.is_loop ? 4 : 2); tolerance_m /= 2) {
    posts = {0};
    place_posts(points, 0, run.brinks.size(), tolerance_m, posts);
  }

  // A post serves the panels on both its sides.
  const auto panels = static_cast<std::uint32_t>(posts.size() - 1), stood = run.is_loop ? panels : panels + 1;
  std::vector<Heights> needs(stood);
  for (std::uint32_t panel = 0; panel < panels; ++panel) {
    for (std::size_t i = posts[panel]; i < posts[panel + 1]; ++i) {
      for (const std::uint32_t post : {panel, (panel + 1) % stood}) needs[post] = needs[post].with(*run.brinks[i]);
    }
  }
  const auto base = static_cast<std::uint32_t>(fence.vertices.size());
  for (std::uint32_t post = 0; post < stood; ++post) {
    const Vec3 at = points[posts[post]];
    const float top_m =
        std::max(needs[post].highest_floor_m + kFenceHeights * agent.height_m, needs[post].high_m + agent.height_m / 2);
    fence.vertices.push_back({at.x, at.y, needs[post].low_m - agent.radius_m});
    fence.vertices.push_back({at.x, at.y, std::min(top_m, run.heights.ceiling_m)});
  }
  for (std::uint32_t panel = 0; panel < panels; ++panel) {
    const std::uint32_t from = base + 2 * panel, to = base + 2 * ((panel + 1) % stood);
    fence.triangles.insert(fence.triangles.end(), {{from, from + 1, to + 1}, {from, to + 1, to}});
  }
  if (run.is_loop) add_bottom(base, fence);
}

}  // namespace

Mesh barrier_around(const Mesh& mesh, std::span<const Vec3> starts, const Agent& agent) {
  const Brinks brinks = find_brinks(mesh, starts, agent);
  Mesh fence;
  for (const Run& run : runs_of(brinks.all, agent)) add_fence(run, brinks.cell_m, agent, fence);
  return fence;
}

}  // namespace groundwork::collide
