#include "mesh/decimator.h"

#include <bit>
#include <utility>

#include "groundwork/core/components.h"
#include "groundwork/mesh/closest.h"
#include "mesh/feature_fits.h"

namespace groundwork::lod {
namespace {

constexpr float kBorderWeight = 0.3f;
constexpr double kSheetWeight = 30;  // where a sheet shrinks, there is a hole, which is worse than any wrong colour
constexpr float kSeamWeight = 0.05f;
constexpr float kGentle = 0.8f;  // of the mean of the normals around an edge
constexpr std::size_t kMostWitnesses = 4;
// An edge of a larger fan waits until its rim has thinned, since each try would cost as much as the fan is large.
constexpr std::size_t kLargestFan = 48;
constexpr float kCosUpright = 0.3f;

// Quadrics measure distances to planes, which have no ends: they let a tube or a spike shrink for nothing.
// So each face also keeps a few points of the original, whose true distances count too.
struct Witness {
  Vec3 point;
  float area, distance_squared;
};

struct Witnesses {
  std::uint32_t count = 0;
  std::array<Witness, kMostWitnesses> all;

  // When it is full, the two closest become one, at the place of the heavier.
  void add(Witness witness) {
    if (count < kMostWitnesses) {
      all[count++] = witness;
      return;
    }
    const auto apart = [&](const Witness& other) {
      return dot(other.point - witness.point, other.point - witness.point);
    };
    Witness& twin = *std::ranges::min_element(all, {}, apart);
    const float area = twin.area + witness.area;
    if (witness.area > twin.area) twin = witness;
    twin.area = area;
  }
};

struct LiveFace {
  Triangle points, wedges, shades;
  std::uint32_t copies = 0;  // 0 once it is gone

  const Triangle& shared(Sharing sharing) const { return sharing == kShade ? shades : wedges; }
  int corner_at(std::uint32_t point) const {
    return points[0] == point ? 0 : points[1] == point ? 1 : points[2] == point ? 2 : -1;
  }
};

struct Candidate {
  float cost;
  std::uint32_t a, b;
  std::uint32_t age;  // the sum of the points' ages, which only grow
};

// Cheapest first, to within an eighth: a bucket for each cost, by the top bits of its float. That is several times
// quicker than a heap, and makes no difference to the result that can be measured.
class Queue {
 public:
  bool empty() const { return size_ == 0; }
  void push(const Candidate& candidate) {
    const std::size_t bucket = std::bit_cast<std::uint32_t>(candidate.cost) >> 20 & 2047;
    buckets_[bucket].candidates.push_back(candidate);
    lowest_ = std::min(lowest_, bucket);
    ++size_;
  }
  Candidate pop() {
    for (; buckets_[lowest_].next == buckets_[lowest_].candidates.size(); ++lowest_) {
      buckets_[lowest_].candidates.clear();
      buckets_[lowest_].next = 0;
    }
    --size_;
    return buckets_[lowest_].candidates[buckets_[lowest_].next++];
  }

 private:
  struct Bucket {
    std::vector<Candidate> candidates;
    std::size_t next = 0;
  };

  std::vector<Bucket> buckets_{2048};
  std::size_t lowest_ = 0, size_ = 0;
};

}  // namespace

class Decimator::State {
 public:
  State(const Surface& surface, std::span<const Sample> samples, bool lock_border)
      : surface_(surface),
        points_(surface.points),
        quadrics_(points_.size()),
        locked_(points_.size()),
        on_border_(points_.size()),
        ages_(points_.size()),
        marks_(points_.size()),
        fans_(points_.size()),
        places_(surface.faces.size()),
        faces_(surface.faces.size()),
        witnesses_(faces_.size()),
        parts_(surface.part_boxes.size()),
        sets_{DisjointSets(surface.counts[kPoint]), DisjointSets(surface.counts[kWedge]),
              DisjointSets(surface.counts[kShade])} {
    for (auto& fan : fans_) fan.reserve(8);
    for (std::uint32_t f = 0; f < faces_.size(); ++f) {
      const Face& face = surface.faces[f];
      faces_[f].points = face.points();
      faces_[f].wedges = face.corners[kWedge];
      faces_[f].shades = face.corners[kShade];
      drawn_ += faces_[f].copies = surface.copies[face.primitive];
      const auto [a, b, c] = surface.corners_of(face.points());
      const Vec3 normal = cross(b - a, c - a);
      Quadric<double> plane;
      plane.add_plane(normalized(normal), a, length(normal) / 6 * surface.exposures[f]);
      for (const std::uint32_t point : face.points()) {
        places_[f][faces_[f].corner_at(point)] = fans_[point].size();
        fans_[point].push_back(f);
        quadrics_[point] += plane;
      }
    }
    for (const Feature& feature : surface.features) fits_.emplace_back(surface, feature, quadrics_);
    for (std::uint32_t f = 0; f < faces_.size(); ++f) hold_edges(f, lock_border);
    for (std::uint32_t f = 0; f < faces_.size(); ++f) add_to_part(f);
    for (const Sample& sample : samples)
      witnesses_[sample.triangle].add({sample.point, sample.area * surface.exposures[sample.triangle], 0});
    for (std::uint32_t point = 0; point < points_.size(); ++point) offer_edges(point, point);
  }

  void reduce_to(std::size_t drawn) {
    while (drawn_ > drawn && (!queue_.empty() || allow_any_fan())) {
      const Candidate next = queue_.pop();
      if (next.age != ages_[next.a] + ages_[next.b]) continue;
      Plan plan = plan_for(next.a, next.b);
      const bool at_border = on_border_[next.a] || on_border_[next.b];
      if (at_border && !locked_[next.a] && !locked_[next.b]) spare_outline(next.a, next.b, plan);
      if (!gather(next.a, next.b, plan.point) || makes_fin(next.a, next.b)) continue;
      Part& part = parts_[surface_.part_of[next.a]];
      const bool ends_part = would_be_shard(part);
      const auto cost = static_cast<float>(plan.cost + (ends_part ? part.loss : harm(plan.point, at_border)));
      if (cost > 1.3f * next.cost) {
        queue_.push({cost, next.a, next.b, next.age});
      } else if (ends_part) {
        for (const std::uint32_t f : lost_) remove_face(f);
        for (const Kept& kept : kept_) remove_face(kept.face);
      } else {
        collapse(next.a, next.b, plan);
      }
    }
    // What is left of a closed shape is the two sides of a triangle, which no collapse can halve.
    for (std::uint32_t f = 0; drawn_ > drawn && f < faces_.size(); ++f) {
      const auto [a, b, c] = faces_[f].points;
      if (faces_[f].copies > 0 && faces_[f].copies < drawn_ && !locked_[a] && !locked_[b] && !locked_[c])
        remove_face(f);
    }
  }

  Reduced reduced() {
    Reduced result{points_, quadrics_, locked_, {}, {}, drawn_};
    for (int sharing = 0; sharing < 3; ++sharing) {
      result.merged_into[sharing].resize(surface_.counts[sharing]);
      for (std::uint32_t i = 0; i < surface_.counts[sharing]; ++i)
        result.merged_into[sharing][i] = sets_[sharing].find(i);
    }
    for (std::size_t f = 0; f < faces_.size(); ++f) {
      if (faces_[f].copies == 0) continue;
      Face& face = result.faces.emplace_back(surface_.faces[f]);
      for (int i = 0; i < 9; ++i) face.corners[i / 3][i % 3] = result.merged_into[i / 3][face.corners[i / 3][i % 3]];
    }
    return result;
  }

 private:
  struct Plan {
    Vec3 point;
    double cost;
    Quadric<double> quadric;
  };
  // What no face joins to the rest.
  struct Part {
    std::size_t faces = 0, drawn = 0;  // that are left
    float loss = 0;                    // the cost of dropping it
    Vec3 facing;                       // the sum of its faces' normals, by area
    float area = 0;
    bool is_locked = false;
  };
  // A face that a collapse keeps, as it would be.
  struct Kept {
    std::uint32_t face;
    std::array<Vec3, 3> corners;
  };

  // It holds all faces of the edge.
  const std::vector<std::uint32_t>& smaller_fan(std::uint32_t a, std::uint32_t b) const {
    return fans_[a].size() <= fans_[b].size() ? fans_[a] : fans_[b];
  }

  // Borders, and seams between textures or materials, get planes that stand on them.
  void hold_edges(std::uint32_t f, bool lock_border) {
    constexpr float kOutline = 0.01f;  // of a seam, so that short edges hold an outline too
    const LiveFace& face = faces_[f];
    const Vec3 normal = surface_.normal_of(surface_.faces[f], points_);
    for (int from = 0, to = 1; from < 3; to = (++from + 1) % 3) {
      const std::uint32_t a = face.points[from], b = face.points[to];
      bool joined = false, seamless = false;
      float step = 0;
      for (const std::uint32_t other : smaller_fan(a, b)) {
        const int at_a = faces_[other].corner_at(a), at_b = faces_[other].corner_at(b);
        if (other == f || at_a < 0 || at_b < 0 || faces_[other].corner_at(face.points[3 - from - to]) >= 0) continue;
        joined = true;
        seamless |= faces_[other].wedges[at_b] == face.wedges[to] && faces_[other].wedges[at_a] == face.wedges[from];
        step = std::max(step, contrast(surface_.colours[f], surface_.colours[other]));
      }
      if (seamless) continue;
      const Vec3 edge = points_[b] - points_[a];
      const float depth = joined ? kSeamWeight * length(edge) + surface_.seam_length * step * step
                                 : kBorderWeight * length(edge) + kOutline * surface_.seam_length;
      for (const std::uint32_t point : {a, b}) {
        quadrics_[point].add_plane(normalized(cross(edge, normal)), points_[a],
                                   length(edge) * depth * surface_.exposures[f]);
        if (!joined) on_border_[point] = true;
        if (!joined && lock_border) locked_[point] = true;
      }
    }
  }

  void add_to_part(std::uint32_t f) {
    constexpr float kLoss = 0.01f;  // losing a part is like moving it by a tenth of its size
    const std::uint32_t number = surface_.part_of[faces_[f].points[0]];
    const float area = length(surface_.normal_of(surface_.faces[f], points_)) / 2;
    const Vec3 size = surface_.part_boxes[number].size();
    Part& part = parts_[number];
    ++part.faces;
    part.facing += surface_.normal_of(surface_.faces[f], points_) / 2;
    part.area += area;
    part.drawn += faces_[f].copies;
    part.loss += kLoss * area * surface_.exposures[f] * dot(size, size);
    part.is_locked |= std::ranges::any_of(faces_[f].points, [&](std::uint32_t point) { return locked_[point]; });
  }

  // Half of a window pane, or the flat remains of a sill, look worse than none. Such a part goes in one step.
  bool would_be_shard(const Part& part) const {
    if (part.is_locked || part.drawn >= drawn_ || part.faces != kept_.size() + lost_.size() || kept_.size() > 2)
      return false;
    if (kept_.size() < 2) return true;
    const auto normal_of = [](const Kept& kept) {
      return cross(kept.corners[1] - kept.corners[0], kept.corners[2] - kept.corners[0]);
    };
    return dot(normal_of(kept_[0]), normal_of(kept_[1])) < 0;
  }

  // Returns whether that gave new candidates.
  bool allow_any_fan() {
    if (std::exchange(largest_fan_, SIZE_MAX) == SIZE_MAX) return false;
    for (std::uint32_t point = 0; point < points_.size(); ++point) offer_edges(point, point);
    return !queue_.empty();
  }

  // Three points of a locked side make a triangle that stands on edge, and it costs nothing, since none moves.
  bool makes_fin(std::uint32_t a, std::uint32_t b) const {
    if (!locked_[a] && !locked_[b]) return false;
    return std::any_of(kept_.begin(), kept_.end(), [&](const Kept& kept) {
      const Triangle& points = faces_[kept.face].points;
      if (!std::all_of(points.begin(), points.end(),
                       [&](auto point) { return locked_[point] || point == a || point == b; }))
        return false;
      const auto& [p, q, r] = kept.corners;
      const auto [u, v, w] = surface_.corners_of(surface_.faces[kept.face].points());
      // Ground has one way up, which a face on its slope does not tell.
      const Part& part = parts_[surface_.part_of[a]];
      const Vec3 up = length(part.facing) > kGentle * part.area ? part.facing : cross(v - u, w - u);
      return dot(normalized(cross(q - p, r - p)), normalized(up)) < kCosUpright;
    });
  }

  // Queues the edges from `point` to the points above `lowest`.
  void offer_edges(std::uint32_t point, std::uint32_t lowest) {
    if (fans_[point].size() > largest_fan_) return;
    marks_[point] = ++mark_;
    for (const std::uint32_t f : fans_[point]) {
      for (const std::uint32_t other : faces_[f].points) {
        if (other < lowest || std::exchange(marks_[other], mark_) == mark_ || (locked_[point] && locked_[other]) ||
            fans_[other].size() > largest_fan_)
          continue;
        const std::uint32_t a = std::min(point, other), b = std::max(point, other);
        queue_.push({static_cast<float>(plan_for(a, b).cost), a, b, ages_[a] + ages_[b]});
      }
    }
  }

  Plan plan_for(std::uint32_t a, std::uint32_t b) const {
    Plan plan{{}, 0, quadrics_[a]};
    plan.quadric += quadrics_[b];
    const LiveFace* last = nullptr;
    for (const std::uint32_t f : smaller_fan(a, b)) {
      const LiveFace& face = faces_[f];
      const int at_a = face.corner_at(a), at_b = face.corner_at(b);
      if (at_a < 0 || at_b < 0) continue;
      for (const FeatureFits& fits : fits_) {
        const Triangle& own = face.shared(fits.sharing());
        const auto is_in_last = [&](int corner) {
          return std::ranges::count(last->shared(fits.sharing()), own[corner]) > 0;
        };
        if (last == nullptr || !is_in_last(at_a) || !is_in_last(at_b))
          fits.add_cost(own[at_a], own[at_b], plan.quadric);
      }
      last = &face;
    }
    const Vec3 edge = points_[b] - points_[a];
    plan.point = locked_[a]   ? points_[a]
                 : locked_[b] ? points_[b]
                              : surface_.kept_in_part(a, plan.quadric.least_near(points_[a] + edge * 0.5f, 1e-3f));
    double error = plan.quadric.at(plan.point);
    // On a corner or a crease, an end is exact, and the pull would only lead off it.
    for (const std::uint32_t end : {a, b}) {
      const double at_end = plan.quadric.at(points_[end]);
      if (at_end >= 0.9 * error || locked_[a] || locked_[b]) continue;
      error = at_end;
      plan.point = points_[end];
    }
    // Where there is no error, short edges go first, which keeps triangles stout.
    plan.cost = error + 1e-8 * plan.quadric.weight() * dot(edge, edge);
    return plan;
  }

  // Colours and textures can pull a point off the outline, and only the witnesses know what that loses.
  void spare_outline(std::uint32_t a, std::uint32_t b, Plan& plan) {
    if (!gather(a, b, plan.point)) return;
    double least = plan.cost + harm(plan.point, true);
    for (const std::uint32_t end : {a, b}) {
      const double cost = plan.cost - plan.quadric.at(plan.point) + plan.quadric.at(points_[end]);
      if (!on_border_[end] || cost >= least || points_[end] == plan.point) continue;
      gather(a, b, points_[end]);
      if (const double total = cost + harm(points_[end], true); total < least)
        std::tie(least, plan.cost, plan.point) = std::tuple(total, cost, points_[end]);
    }
  }

  // Lists the faces that go and those that stay. False if there is no edge any more, or if nothing would be drawn.
  bool gather(std::uint32_t a, std::uint32_t b, Vec3 to) {
    kept_.clear();
    lost_.clear();
    std::size_t lost_copies = 0;
    for (const std::uint32_t end : {a, b}) {
      for (const std::uint32_t f : fans_[end]) {
        const LiveFace& face = faces_[f];
        if (face.corner_at(a + b - end) < 0) {
          kept_.push_back({f, {points_[face.points[0]], points_[face.points[1]], points_[face.points[2]]}});
          kept_.back().corners[face.corner_at(end)] = to;
        } else if (end == a) {
          lost_.push_back(f);
          lost_copies += face.copies;
        }
      }
    }
    return !lost_.empty() && lost_copies < drawn_;
  }

  // What quadrics miss: faces that turn over, and witnesses left behind. Notes where each witness would go.
  double harm(Vec3 to, bool at_border) {
    double folds = 0, moved = 0;
    Vec3 facing;
    float area = 0;
    for (const Kept& kept : kept_) {
      const Triangle& points = faces_[kept.face].points;
      const auto& [p, q, r] = kept.corners;
      const Vec3 after = cross(q - p, r - p);
      const Vec3 before = cross(points_[points[1]] - points_[points[0]], points_[points[2]] - points_[points[0]]);
      const double sides = dot(q - p, q - p) + dot(r - p, r - p);
      if (dot(before, after) <= 0.1f * length(before) * length(after))
        folds += 0.01 * sides * (length(after) + 0.01 * sides);
      facing += before;
      area += length(before);
    }
    moves_.clear();
    // Within a gently curved patch the quadrics are right, and witnesses are only handed on.
    const bool is_gentle = length(facing) >= kGentle * area;
    all_move_ = at_border || kept_.size() < 5 || !is_gentle;
    for (std::size_t k = 0; all_move_ && k < kept_.size(); ++k) moved += rehouse(kept_[k].face, k, to);
    for (const std::uint32_t f : lost_) moved += rehouse(f, 0, to);
    return folds + (all_move_ ? std::max(0.0, moved) * (at_border && is_gentle ? kSheetWeight : 1) : 0);
  }

  // Finds each witness of a face its closest kept face, trying `first` first. Returns how much the error grows.
  double rehouse(std::uint32_t f, std::size_t first, Vec3 to) {
    double growth = 0;
    for (Witness witness : std::span(witnesses_[f].all).first(witnesses_[f].count)) {
      float nearest = dot(witness.point - to, witness.point - to);
      std::size_t home = first;
      for (std::size_t k = 0; k < kept_.size(); ++k) {
        const std::size_t candidate = k + first < kept_.size() ? k + first : k + first - kept_.size();
        const auto& corners = kept_[candidate].corners;
        const Vec3 from_middle = witness.point - (corners[0] + corners[1] + corners[2]) * (1 / 3.f);
        const ClosestPoint found =
            all_move_ ? closest_on_triangle(witness.point, corners) : ClosestPoint{{}, dot(from_middle, from_middle)};
        if (found.distance_squared >= nearest && (all_move_ || k > 0)) continue;
        nearest = found.distance_squared;
        home = candidate;
        if (smallest(found.weights) > 0) break;
      }
      if (all_move_) growth += witness.area * (nearest - std::exchange(witness.distance_squared, nearest));
      if (!kept_.empty()) moves_.emplace_back(kept_[home].face, witness);
    }
    return growth;
  }

  void remove_face(std::uint32_t f) {
    Part& part = parts_[surface_.part_of[faces_[f].points[0]]];
    --part.faces;
    part.drawn -= faces_[f].copies;
    drawn_ -= std::exchange(faces_[f].copies, 0);
    for (int corner = 0; corner < 3; ++corner) leave_fan(faces_[f].points[corner], places_[f][corner]);
  }

  // A fan keeps its order, but for that of a hub, where closing each gap would take quadratic time.
  void leave_fan(std::uint32_t point, std::uint32_t place) {
    constexpr std::size_t kHubFaces = 256;
    std::vector<std::uint32_t>& fan = fans_[point];
    const auto move = [&](std::size_t from) {
      fan[place] = fan[from];
      places_[fan[place]][faces_[fan[place]].corner_at(point)] = place;
    };
    if (fan.size() > kHubFaces) {
      move(fan.size() - 1);
    } else {
      for (; place + 1 < fan.size(); ++place) move(place + 1);
    }
    fan.pop_back();
  }

  // `a` is the lower, so it stays the name of its set.
  void collapse(std::uint32_t a, std::uint32_t b, const Plan& plan) {
    for (const std::uint32_t f : lost_) {
      const int at_a = faces_[f].corner_at(a), at_b = faces_[f].corner_at(b);
      const Face& source = surface_.faces[f];
      for (FeatureFits& fits : fits_) {
        const Sharing sharing = fits.sharing();
        const std::uint32_t one = sets_[sharing].find(source.corners[sharing][at_a]),
                            two = sets_[sharing].find(source.corners[sharing][at_b]);
        if (one != two) fits.merge(std::min(one, two), std::max(one, two));
      }
      for (int sharing = 0; sharing < 3; ++sharing)
        sets_[sharing].join(source.corners[sharing][at_a], source.corners[sharing][at_b]);
      remove_face(f);
    }
    fans_[a].clear();
    fans_[b] = {};
    for (const Kept& kept : kept_) {
      LiveFace& face = faces_[kept.face];
      const int corner = std::max(face.corner_at(a), face.corner_at(b));
      face.points[corner] = a;
      face.wedges[corner] = sets_[kWedge].find(face.wedges[corner]);
      face.shades[corner] = sets_[kShade].find(face.shades[corner]);
      if (all_move_) witnesses_[kept.face].count = 0;
      places_[kept.face][corner] = fans_[a].size();
      fans_[a].push_back(kept.face);
    }
    for (const auto& [f, witness] : moves_) witnesses_[f].add(witness);
    remove_repeats(a);
    points_[a] = plan.point;
    quadrics_[a] = plan.quadric;
    locked_[a] = locked_[a] || locked_[b];
    on_border_[a] = on_border_[a] || on_border_[b];
    ++ages_[a];
    ++ages_[b];
    offer_edges(a, 0);
  }

  // Layers that collapse into one leave the same face twice. One that faces the other way is the back of a sheet.
  void remove_repeats(std::uint32_t point) {
    const auto far_edge = [&](std::uint32_t f) {
      const int corner = faces_[f].corner_at(point);
      return std::pair(faces_[f].points[(corner + 1) % 3], faces_[f].points[(corner + 2) % 3]);
    };
    const std::vector<std::uint32_t>& fan = fans_[point];
    for (std::size_t i = 0; i < fan.size(); ++i) {
      const auto edge = far_edge(fan[i]);
      for (std::size_t k = fan.size() - 1; k > i; --k) {
        if (far_edge(fan[k]) == edge && surface_.faces[fan[k]].primitive == surface_.faces[fan[i]].primitive)
          remove_face(fan[k]);
      }
    }
  }

  const Surface& surface_;
  std::vector<Vec3> points_;
  std::vector<Quadric<double>> quadrics_;
  std::vector<bool> locked_, on_border_;
  std::vector<std::uint32_t> ages_, marks_;
  std::vector<std::vector<std::uint32_t>> fans_;
  std::vector<std::array<std::uint32_t, 3>> places_;  // by face and corner, in the fan of that point
  std::vector<LiveFace> faces_;
  std::vector<Witnesses> witnesses_;  // by face
  std::vector<Part> parts_;
  std::array<DisjointSets, 3> sets_;
  std::vector<FeatureFits> fits_;
  std::size_t largest_fan_ = kLargestFan;
  Queue queue_;
  std::size_t drawn_ = 0;
  std::uint32_t mark_ = 0;
  bool all_move_ = false;  // whether moves_ has the witnesses of the kept faces too
  std::vector<Kept> kept_;
  std::vector<std::uint32_t> lost_;
  std::vector<std::pair<std::uint32_t, Witness>> moves_;
};

Decimator::Decimator(const Surface& surface, std::span<const Sample> samples, bool lock_border)
    : state_(std::make_unique<State>(surface, samples, lock_border)) {}
Decimator::~Decimator() = default;

void Decimator::reduce_to(std::size_t drawn) { state_->reduce_to(drawn); }
Reduced Decimator::reduced() const { return state_->reduced(); }

}  // namespace groundwork::lod
