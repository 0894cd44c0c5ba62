#include "groundwork/convex/hull_builder.h"

#include <utility>

#include "groundwork/core/components.h"

namespace groundwork {
namespace {

constexpr float kGridSteps = 1 << 19;  // so that a triple product fits in 64 bits
constexpr float kRoundingSteps = 3;    // heights below this come from the grid alone
constexpr std::uint32_t kNone = ~0u;

struct Point {
  std::int64_t x, y, z;
};

Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
std::int64_t dot(Point a, Point b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
Point cross(Point a, Point b) { return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x}; }
float length(Point a) {
  return length(Vec3{static_cast<float>(a.x), static_cast<float>(a.y), static_cast<float>(a.z)});
}

struct Face {
  Point normal;
  std::int64_t offset, least_height, top_height;  // heights are multiplied by the normal's length
  Triangle corners;
  std::array<std::uint32_t, 3> neighbours;  // across the edge from each corner to the next
  std::uint32_t first_outside, top;
  float normal_length;
  bool alive;

  std::int64_t height(Point point) const { return dot(normal, point) - offset; }
};

}  // namespace

class HullBuilder::Quickhull {
 public:
  const std::vector<Triangle>& build(std::span<const Vec3> points, float slack, std::size_t max_vertices) {
    faces_.clear();
    queue_.clear();
    triangles_.clear();
    if (points.size() < 4 || !snap(points, slack) || !start()) return triangles_;
    // Euler's formula gives the vertices, of which a new one may swallow several.
    while (!queue_.empty() && live_faces_ / 2 + 2 < max_vertices) {
      std::pop_heap(queue_.begin(), queue_.end());
      const std::uint32_t face = queue_.back().second;
      queue_.pop_back();
      if (faces_[face].alive) take_top_of(face);
    }
    for (const Face& face : faces_) {
      if (face.alive) triangles_.push_back(face.corners);
    }
    return triangles_;
  }

  float shortfall() const {
    float steps = 0;
    for (const auto& [height, face] : queue_) steps = std::max(steps, faces_[face].alive ? height : 0);
    return steps * step_size_;
  }

 private:
  bool snap(std::span<const Vec3> points, float slack) {
    Box box;
    for (const Vec3 point : points) box.grow(point);
    const double scale = kGridSteps / double{largest(box.size())};
    if (!std::isfinite(scale) || scale == 0) return false;
    step_size_ = static_cast<float>(1 / scale);
    slack_steps_ = static_cast<float>(std::clamp<double>(slack * scale, kRoundingSteps, 2 * kGridSteps));
    points_.resize(points.size());
    next_outside_.resize(points.size());
    new_face_from_.resize(points.size());
    const auto step = [scale](double value, double low) { return static_cast<std::int64_t>((value - low) * scale); };
    for (std::size_t i = 0; i < points.size(); ++i)
      points_[i] = {step(points[i].x, box.min.x), step(points[i].y, box.min.y), step(points[i].z, box.min.z)};
    return true;
  }

  template <typename Score>
  std::uint32_t best_point(const Score& score) const {
    std::uint32_t best = 0;
    auto highest = score(points_[0]);
    for (std::uint32_t i = 1; i < points_.size(); ++i) {
      if (const auto found = score(points_[i]); found > highest) highest = found, best = i;
    }
    return best;
  }

  bool start() {
    const auto farthest_from = [this](Point from) {
      return best_point([from](Point p) { return dot(p - from, p - from); });
    };
    const std::uint32_t a = farthest_from(points_[0]);
    const Point origin = points_[a];
    std::uint32_t b = farthest_from(origin);
    const Point edge = points_[b] - origin;
    std::uint32_t c = best_point([&](Point p) {
      const Point area = cross(edge, p - origin);
      return static_cast<double>(area.x) * area.x + static_cast<double>(area.y) * area.y +
             static_cast<double>(area.z) * area.z;
    });
    const Point normal = cross(edge, points_[c] - origin);
    const std::uint32_t d = best_point([&](Point p) { return std::abs(dot(normal, p - origin)); });
    const std::int64_t height = dot(normal, points_[d] - origin);
    if (static_cast<float>(std::abs(height)) <= kRoundingSteps * length(normal)) return false;
    if (height > 0) std::swap(b, c);
    add_face({a, b, c}, {1, 2, 3});
    add_face({b, a, d}, {0, 3, 2});
    add_face({c, b, d}, {0, 1, 3});
    add_face({a, c, d}, {0, 2, 1});
    live_faces_ = 4;
    for (std::uint32_t point = 0; point < points_.size(); ++point) hand_over(point, 0);
    queue_faces_from(0);
    return true;
  }

  void add_face(Triangle corners, std::array<std::uint32_t, 3> neighbours) {
    const Point origin = points_[corners[0]];
    const Point normal = cross(points_[corners[1]] - origin, points_[corners[2]] - origin);
    const float size = length(normal);
    faces_.push_back({normal, dot(normal, origin), static_cast<std::int64_t>(slack_steps_ * size), 0, corners,
                      neighbours, kNone, kNone, size, true});
  }

  // To the first face from `first` on that the point stands over, if any.
  void hand_over(std::uint32_t point, std::size_t first) {
    const Point at = points_[point];
    for (auto face = faces_.begin() + first; face != faces_.end(); ++face) {
      const std::int64_t height = face->height(at);
      if (height <= face->least_height) continue;
      next_outside_[point] = std::exchange(face->first_outside, point);
      if (height > face->top_height) face->top_height = height, face->top = point;
      return;
    }
  }

  void queue_faces_from(std::size_t first) {
    for (std::uint32_t i = first; i < faces_.size(); ++i) {
      if (faces_[i].top == kNone) continue;
      queue_.emplace_back(static_cast<float>(faces_[i].top_height) / faces_[i].normal_length, i);
      std::push_heap(queue_.begin(), queue_.end());
    }
  }

  void take_top_of(std::uint32_t below) {
    const std::uint32_t eye = faces_[below].top;
    const auto first_new = static_cast<std::uint32_t>(faces_.size());
    faces_[below].alive = false;
    seen_.assign(1, below);
    for (std::size_t i = 0; i < seen_.size(); ++i) {
      for (int side = 0; side < 3; ++side) {
        const std::uint32_t old = seen_[i], across = faces_[old].neighbours[side];
        Face& other = faces_[across];
        if (!other.alive) continue;
        if (other.height(points_[eye]) > 0) {
          other.alive = false;
          seen_.push_back(across);
          continue;
        }
        const std::uint32_t from = faces_[old].corners[side], to = faces_[old].corners[(side + 1) % 3];
        new_face_from_[from] = static_cast<std::uint32_t>(faces_.size());
        other.neighbours[other.corners[0] == to ? 0 : other.corners[1] == to ? 1 : 2] = new_face_from_[from];
        add_face({from, to, eye}, {across, kNone, kNone});
      }
    }
    for (std::uint32_t i = first_new; i < faces_.size(); ++i) {
      faces_[i].neighbours[1] = new_face_from_[faces_[i].corners[1]];
      faces_[faces_[i].neighbours[1]].neighbours[2] = i;
    }
    live_faces_ += faces_.size() - first_new - seen_.size();
    for (const std::uint32_t old : seen_) {
      for (std::uint32_t point = faces_[old].first_outside; point != kNone;)
        hand_over(std::exchange(point, next_outside_[point]), first_new);
    }
    queue_faces_from(first_new);
  }

  float step_size_ = 0, slack_steps_ = 0;
  std::size_t live_faces_ = 0;
  std::vector<Point> points_;
  std::vector<std::uint32_t> next_outside_, new_face_from_, seen_;
  std::vector<Face> faces_;
  std::vector<std::pair<float, std::uint32_t>> queue_;
  std::vector<Triangle> triangles_;
};

HullBuilder::HullBuilder() : quickhull_(std::make_unique<Quickhull>()) {}
HullBuilder::~HullBuilder() = default;

const std::vector<Triangle>& HullBuilder::build(std::span<const Vec3> points, float slack, std::size_t max_vertices) {
  return quickhull_->build(points, slack, max_vertices);
}

float HullBuilder::shortfall() const { return quickhull_->shortfall(); }

}  // namespace groundwork
