#include "finish/ramps.h"

#include <optional>

#include "finish/flights.h"
#include "groundwork/geometry/boxes.h"
#include "groundwork/geometry/grid.h"
#include "groundwork/geometry/triangle_height.h"
#include "tuning.h"

namespace groundwork::collide {
namespace {

using Corners = std::array<Vec3, 3>;

// The floors and treads about a flight.
class Ground {
 public:
  Ground(const Mesh& mesh, const Flight& flight) {
    Box box;
    for (const Nosing& nosing : flight)
      box = joined(box, {min(nosing.left, nosing.right), max(nosing.left, nosing.right)});
    box = widened(box, 2 * kDeepestTreadM);
    for (const Triangle& triangle : mesh.triangles) {
      const Corners c{mesh.vertices[triangle[0]], mesh.vertices[triangle[1]], mesh.vertices[triangle[2]]};
      if (intersection(box, {min(c[0], min(c[1], c[2])), max(c[0], max(c[1], c[2]))}).empty()) continue;
      if (normalized(area_normal(mesh, triangle)).z > kCosSteepestTread) triangles_.push_back(c);
    }
  }

  // The ground within half a riser of the point.
  std::optional<float> height_near(Vec3 point) const {
    std::optional<float> top_m;
    for (const Corners& corners : triangles_) {
      const std::optional<float> height_m = height_at(corners, point);
      if (height_m && std::abs(*height_m - point.z) < kLowestRiserM) top_m = std::max(top_m, height_m);
    }
    return top_m;
  }

  // The most that it shows through a triangle. What is higher than a riser is something that stands on the stairs.
  float height_over(const Corners& sheet) const {
    float most_m = 0;
    for (const Corners& corners : triangles_) {
      for (int side = 0; side < 3; ++side) {
        const Vec3 from = corners[side], edge = corners[(side + 1) % 3] - from;
        const int steps = ceil_int(length(edge) / kStairNoiseM) + 1;
        for (int step = 0; step < steps; ++step) {
          const Vec3 point = from + edge * (static_cast<float>(step) / steps);
          const float over_m = point.z - height_at(sheet, point).value_or(kInfinity);
          if (over_m < kLowestRiserM) most_m = std::max(most_m, over_m);
        }
      }
    }
    return most_m;
  }

 private:
  std::vector<Corners> triangles_;
};

Nosing moved(const Nosing& nosing, Vec3 offset) { return {nosing.left + offset, nosing.right + offset, nosing.rise_m}; }

std::array<Corners, 2> panel_between(const Nosing& lower, const Nosing& upper) {
  return {{{lower.left, lower.right, upper.right}, {lower.left, upper.right, upper.left}}};
}

// Whether one flat panel can stand for all of these.
bool is_straight(std::span<const Nosing> nosings) {
  const Nosing &first = nosings.front(), &last = nosings.back();
  const Vec3 normal =
      normalized(cross(first.right - first.left + last.right - last.left, last.middle() - first.middle()));
  return std::ranges::all_of(nosings, [&](const Nosing& nosing) {
    return std::abs(dot(nosing.left - first.middle(), normal)) < kStairNoiseM &&
           std::abs(dot(nosing.right - first.middle(), normal)) < kStairNoiseM;
  });
}

// The two ends of a straight stretch, made parallel, and as wide as most of its steps.
std::array<Nosing, 2> ends_of(std::span<const Nosing> nosings) {
  Vec3 rightward;
  for (const Nosing& nosing : nosings) rightward += nosing.right - nosing.left;
  rightward = normalized(rightward);
  std::vector<float> lefts_m, rights_m;
  for (const Nosing& nosing : nosings) {
    lefts_m.push_back(dot(nosing.left, rightward));
    rights_m.push_back(dot(nosing.right, rightward));
  }
  std::ranges::sort(lefts_m);
  std::ranges::sort(rights_m, std::greater());
  const auto trimmed = [&](const Nosing& nosing) {
    const Vec3 origin = nosing.middle() - rightward * dot(nosing.middle(), rightward);
    return Nosing{origin + rightward * lefts_m[nosings.size() / 2], origin + rightward * rights_m[nosings.size() / 2],
                  nosing.rise_m};
  };
  return {trimmed(nosings.front()), trimmed(nosings.back())};
}

// The lines across the ramp at which it bends. The first is on the floor, where the slope of the first two nosings
// meets it.
std::vector<Nosing> bends_of(Flight flight) {
  const Nosing first = flight.front();
  const float going_m = std::min(going_between(first, flight[1]) * first.rise_m / flight[1].rise_m, kDeepestTreadM);
  flight.insert(flight.begin(), moved(first, first.upstairs() * -going_m - Vec3{0, 0, first.rise_m}));
  const std::span<const Nosing> all(flight);
  std::vector<Nosing> bends;
  for (std::size_t from = 0, count = 0; from + 1 < all.size(); from += count - 1) {
    for (count = all.size() - from; count > 2 && !is_straight(all.subspan(from, count));) --count;
    const std::array<Nosing, 2> ends =
        count > 2 ? ends_of(all.subspan(from, count)) : std::array{all[from], all[from + 1]};
    if (bends.empty() || count > 2) {
      if (!bends.empty()) bends.pop_back();
      bends.push_back(ends[0]);
    }
    bends.push_back(ends[1]);
  }
  return bends;
}

// Lays a line on the ground, if there is any. Its ends are not asked, since floors curl up against walls.
bool set_down(const Ground& ground, Nosing& line) {
  const Vec3 quarter = (line.right - line.left) / 4;
  const std::optional<float> left_m = ground.height_near(line.left + quarter);
  const std::optional<float> right_m = ground.height_near(line.right - quarter);
  if (!left_m || !right_m) return false;
  line.left.z = std::lerp(*left_m, *right_m, -0.5f) + kRampHoverM;
  line.right.z = std::lerp(*left_m, *right_m, 1.5f) + kRampHoverM;
  return true;
}

// Moves the bends downstairs until no nosing shows. Lifting them would leave a lip at each end.
void clear_nosings(const Ground& ground, std::vector<Nosing>& bends) {
  std::vector<float> shifts_m(bends.size());
  for (std::size_t i = 0; i + 1 < bends.size(); ++i) {
    const float slope = (bends[i + 1].middle().z - bends[i].middle().z) / going_between(bends[i], bends[i + 1]);
    for (const Corners& sheet : panel_between(bends[i], bends[i + 1])) {
      const float shift_m = std::min((ground.height_over(sheet) + kRasterLayerM) / slope, kDeepestTreadM / 2);
      for (const std::size_t bend : {i, i + 1}) shifts_m[bend] = std::max(shifts_m[bend], shift_m);
    }
  }
  for (std::size_t i = 0; i < bends.size(); ++i) bends[i] = moved(bends[i], bends[i].upstairs() * -shifts_m[i]);
}

std::optional<Mesh> ramp_over(const Mesh& mesh, const Flight& flight) {
  const Ground ground(mesh, flight);
  std::vector<Nosing> bends = bends_of(flight);
  // Two steps are no proof of stairs, unless they lead from a floor to a landing.
  const auto has_floor = [&](const Nosing& bend, float ahead_m) {
    return ground.height_near(bend.middle() + bend.upstairs() * ahead_m).has_value();
  };
  if (flight.size() == 2 && !(has_floor(bends.front(), -kDeepestTreadM / 2) && has_floor(bends.back(), kDeepestTreadM)))
    return std::nullopt;

  // A level lip carries the ramp over the rounded edge of the landing.
  Nosing lip = moved(bends.back(), bends.back().upstairs() * kRampLipM);
  if (!set_down(ground, lip) || !set_down(ground, bends.front())) return std::nullopt;
  bends.back().left.z = lip.left.z;
  bends.back().right.z = lip.right.z;
  clear_nosings(ground, bends);
  set_down(ground, bends.front());
  bends.push_back(lip);

  Mesh ramp;
  for (const Nosing& bend : bends) {
    const auto left = static_cast<std::uint32_t>(ramp.vertices.size());
    ramp.vertices.insert(ramp.vertices.end(), {bend.left, bend.right});
    if (left > 0)
      ramp.triangles.insert(ramp.triangles.end(), {{left - 2, left - 1, left + 1}, {left - 2, left + 1, left}});
  }
  return ramp;
}

}  // namespace

std::vector<Mesh> ramps_over_stairs(const Mesh& mesh, std::span<const Vec3> standing_places, const Agent& agent) {
  std::vector<Mesh> ramps;
  for (const Flight& flight : find_flights(find_nosings(mesh, standing_places, agent), agent)) {
    if (std::optional<Mesh> ramp = ramp_over(mesh, flight)) ramps.push_back(std::move(*ramp));
  }
  return ramps;
}

}  // namespace groundwork::collide
