#include "split.h"

#include <tbb/parallel_for.h>

#include <map>

#include "misfit.h"
#include "primitives.h"

namespace groundwork::shapes {
namespace {

constexpr float kSlack = 5e-4f;
constexpr float kBesideFace = 5e-5f;  // so that a face falls wholly on one side of a cut along it
constexpr std::size_t kFacePlanes = 6, kLooseParts = 6;
constexpr std::size_t kWorkPerTrial = 600;
constexpr std::uint32_t kNoPart = ~0u;

struct Trial {
  HullPlane plane;
  std::uint32_t part = kNoPart;  // if set, it is split off whole, and the plane plays no role
  float score = kInfinity;
  Vec3 pivot{};  // the middle of the cut
};

// Where a box-like part meets another, the cut belongs in the plane of a large face.
std::vector<HullPlane> largest_face_planes(const Patches& patches) {
  std::map<std::array<int, 4>, std::pair<float, HullPlane>> planes;
  std::vector<float> areas(patches.size());
  for (std::size_t i = 0; i < patches.size(); ++i) areas[i] = length(area_normal(patches.polygon(i)));
  std::vector<float> ranked = areas;
  const auto rank = ranked.begin() + std::min<std::size_t>(ranked.size() - 1, 200);
  std::nth_element(ranked.begin(), rank, ranked.end(), std::greater<>());
  for (std::size_t i = 0; i < patches.size(); ++i) {
    if (areas[i] < *rank || areas[i] == 0) continue;
    Vec3 normal = area_normal(patches.polygon(i)) / areas[i];
    if (dot(normal, {0.81f, 0.53f, 0.25f}) < 0) normal = -normal;
    const float offset = dot(normal, patches.polygon(i)[0]);
    const auto bin = [](float value) { return static_cast<int>(std::lround(value * 500)); };
    auto& [area, plane] = planes[{bin(normal.x), bin(normal.y), bin(normal.z), bin(offset)}];
    if (areas[i] > area / 2) plane = {normal, offset};
    area += areas[i];
  }
  std::multimap<float, HullPlane, std::greater<>> by_area;
  for (const auto& [key, entry] : planes) by_area.insert(entry);
  return mapped(by_area, [](const auto& entry) { return entry.second; });
}

class Splitter {
 public:
  Splitter(const Patches& patches, SplitGoal goal, const Search& search)
      : patches_(patches), wire_(patches), goal_(goal), search_(search) {}

  Split run(std::span<const HullPlane> hints) {
    std::vector<Trial> trials = goal_ == SplitGoal::kHaste ? few_trials() : first_trials(hints);
    score(trials);
    if (trials.empty() || trials.front().score == kInfinity) return {};
    Trial best = trials.front();
    if (best.part != kNoPart) {
      std::vector<std::uint32_t> group_of = wire_.part_of_polygon;
      for (std::uint32_t& group : group_of) group = group == best.part;
      std::vector<Patches> groups = patches_.grouped(group_of, 2);
      return {{std::move(groups[0]), std::move(groups[1])}, work_};
    }
    for (const float step : {0.3f, 0.17f, 0.09f, 0.04f}) {
      if (goal_ != SplitGoal::kHaste) best = nudged(best, step);
    }
    return {patches_.cut(best.plane), work_};
  }

 private:
  std::pair<float, float> span_along(Vec3 direction) const {
    float low = kInfinity, high = -kInfinity;
    for (const Vec3 point : wire_.points)
      low = std::min(low, dot(point, direction)), high = std::max(high, dot(point, direction));
    return {low, high};
  }

  std::vector<Trial> few_trials() const {
    std::vector<Trial> trials;
    for (const Vec3 direction : rotated_axes({})) {
      const auto [low, high] = span_along(direction);
      for (const float share : {0.5f, 0.28f, 0.72f}) {
        if (high - low > 4 * kSlack) trials.push_back({{direction, low + share * (high - low)}});
      }
    }
    return trials;
  }

  std::vector<Trial> first_trials(std::span<const HullPlane> hints) const {
    std::vector<Trial> trials;
    for (const HullPlane& hint : hints) trials.push_back({hint});
    const auto [u, v, w] = principal_axes(extreme_points(wire_.points, kSlack, 48));
    std::vector<Vec3> directions;
    for (const Vec3 way : {Vec3{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, u, v, w, u + v, u - v, u + w, u - w}) {
      const Vec3 direction = normalized(way);
      if (std::any_of(directions.begin(), directions.end(),
                      [&](Vec3 known) { return std::abs(dot(known, direction)) > 0.98f; }))
        continue;
      directions.push_back(direction);
      const auto [low, high] = span_along(direction);
      if (high - low < 4 * kSlack) continue;
      for (const float share : {0.5f, 0.3f, 0.7f, 0.12f, 0.88f}) {
        if (directions.size() <= 6 || std::abs(share - 0.5f) < 0.3f)
          trials.push_back({{direction, low + share * (high - low)}});
      }
    }
    std::size_t faces = 0;
    for (const auto& [normal, offset] : largest_face_planes(patches_)) {
      const auto [low, high] = span_along(normal);
      if (offset < low + 2 * kSlack || offset > high - 2 * kSlack) continue;
      for (const float shift : {-kBesideFace, kBesideFace}) trials.push_back({{normal, offset + shift}});
      if (++faces == kFacePlanes) break;
    }
    if (wire_.parts > 1) {
      std::vector<Box> boxes(wire_.parts);
      for (std::size_t i = 0; i < wire_.points.size(); ++i) boxes[wire_.part_of_point[i]].grow(wire_.points[i]);
      std::multimap<float, std::uint32_t, std::greater<>> by_size;
      for (std::uint32_t part = 0; part < wire_.parts; ++part) by_size.emplace(length(boxes[part].size()), part);
      std::size_t left = std::min(kLooseParts, wire_.parts == 2 ? 1 : wire_.parts);
      for (auto entry = by_size.begin(); left-- > 0; ++entry) trials.push_back({{}, entry->second});
    }
    return trials;
  }

  // The best of a plane and its neighbours, shifted and tilted.
  Trial nudged(const Trial& from, float radians) {
    const Vec3 normal = from.plane.normal, u = perpendicular(normal), v = cross(normal, u);
    const auto [low, high] = span_along(normal);
    std::vector<Trial> trials;
    for (const float step : {-radians, radians}) {
      trials.push_back({{normal, from.plane.offset + step * (high - low) / 4}});
      for (const Vec3 lean : {u, v}) {
        const Vec3 tilted = normalized(normal + lean * step);
        trials.push_back({{tilted, dot(tilted, from.pivot)}});
      }
    }
    score(trials);
    return trials.front().score < from.score ? trials.front() : from;
  }

  // Sorts the best to the front.
  void score(std::vector<Trial>& trials) {
    tbb::parallel_for(std::size_t{0}, trials.size(), [&](std::size_t i) { score(trials[i]); });
    work_ += trials.size() * (wire_.points.size() + kWorkPerTrial);
    std::stable_sort(trials.begin(), trials.end(), [](const Trial& a, const Trial& b) { return a.score < b.score; });
  }

  void score(Trial& trial) const {
    thread_local std::array<std::vector<Vec3>, 2> halves;
    thread_local std::vector<float> heights;
    for (std::vector<Vec3>& half : halves) half.clear();
    heights.resize(wire_.points.size());
    for (std::size_t i = 0; i < heights.size(); ++i) {
      heights[i] = trial.part != kNoPart ? static_cast<float>(wire_.part_of_point[i] == trial.part)
                                         : dot(trial.plane.normal, wire_.points[i]) - trial.plane.offset;
      halves[heights[i] > 0].push_back(wire_.points[i]);
    }
    if (halves[0].empty() || halves[1].empty()) return;
    Box cut;
    for (const auto [a, b] : wire_.edges) {
      if ((heights[a] > 0) == (heights[b] > 0)) continue;
      const Vec3 crossing =
          wire_.points[a] + (wire_.points[b] - wire_.points[a]) * (heights[a] / (heights[a] - heights[b]));
      for (std::vector<Vec3>& half : halves) half.push_back(crossing);
      cut.grow(crossing);
    }
    const Vec3 middle = cut.empty() ? halves[0][0] : cut.centre();
    trial.pivot = middle - trial.plane.normal * (dot(trial.plane.normal, middle) - trial.plane.offset);
    const auto cost = [&](int half) {
      return misfit_of_hull(halves[half], search_.max_vertices, kSlack, search_.sdf, Care::kQuick).cost;
    };
    const float below = cost(0), above = cost(1);
    trial.score = goal_ == SplitGoal::kBestFit ? below + above : std::hypot(below, above);
  }

  const Patches& patches_;
  Wire wire_;
  SplitGoal goal_;
  const Search& search_;
  std::size_t work_ = 0;
};

}  // namespace

Split best_split(const Patches& patches, SplitGoal goal, std::span<const HullPlane> hints, const Search& search) {
  return Splitter(patches, goal, search).run(hints);
}

}  // namespace groundwork::shapes
