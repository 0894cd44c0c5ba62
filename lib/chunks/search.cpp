// Both queries are a search for the nearest triangle: through the cells, nearest first, and then through each BVH.
#include "search.h"

#include "bvh.h"
#include "groundwork/core/error.h"
#include "groundwork/core/require.h"
#include "tolerance.h"

namespace groundwork {
namespace chunks {
namespace {

constexpr double kNever = std::numeric_limits<double>::infinity();

class RayProbe {
 public:
  RayProbe(const ChunkRay& ray, bool front_faces_only) : reach_m_(ray.reach_m), front_faces_only_(front_faces_only) {
    const double size = std::hypot(double{ray.direction.x}, double{ray.direction.y}, double{ray.direction.z});
    for (int axis = 0; axis < 3; ++axis) {
      origin_[axis] = ray.origin[axis];
      direction_[axis] = ray.direction[axis] / size;
      if (std::abs(direction_[axis]) > std::abs(direction_[along_])) along_ = axis;
    }
  }

  double reach_m() const { return reach_m_; }

  double distance_to(const Box& box) const {
    const auto [enter, leave] = span_in(box);
    return enter <= leave ? enter : kNever;
  }

  // The watertight test of Woop, Benthin and Wald: seen along the ray, two triangles agree exactly on their edge.
  double distance_to(const Corners& corners) const {
    const int across = (along_ + 1) % 3, up = (along_ + 2) % 3;
    std::array<double, 3> x{}, y{}, depth{};
    for (int i = 0; i < 3; ++i) {
      depth[i] = (corners[i][along_] - origin_[along_]) / direction_[along_];
      x[i] = corners[i][across] - origin_[across] - depth[i] * direction_[across];
      y[i] = corners[i][up] - origin_[up] - depth[i] * direction_[up];
    }
    const double u = x[1] * y[2] - y[1] * x[2], v = x[2] * y[0] - y[2] * x[0], w = x[0] * y[1] - y[0] * x[1];
    const double sum = u + v + w;
    if ((std::min({u, v, w}) < 0 && std::max({u, v, w}) > 0) || sum == 0) return kNever;
    if (front_faces_only_ && sum * direction_[along_] > 0) return kNever;
    const double distance = (u * depth[0] + v * depth[1] + w * depth[2]) / sum;
    return distance >= 0 ? distance : kNever;
  }

  Vec3 contact_point(const Corners& corners) const { return point_at(distance_to(corners)); }

  // Row by row, so that a long diagonal ray doesn't list the whole grid.
  std::vector<GridCell> cells(const LciFile& file) const {
    const ChunkGrid& grid = file.grid();
    const Box passage = passage_through(grid.bounds);
    std::vector<GridCell> found;
    if (passage.empty()) return found;
    const std::uint32_t last_row = std::min(grid.index_at(1, passage.max.y), grid.count(1));
    for (std::uint32_t y = grid.index_at(1, passage.min.y); y <= last_row; ++y) {
      Box row = grid.box_of({0, y});
      row.max.x = grid.bounds.max.x;
      const Box in_row = passage_through(row);
      if (in_row.empty()) continue;
      const auto more = file.cells({grid.index_at(0, in_row.min.x), y}, {grid.index_at(0, in_row.max.x), y});
      found.insert(found.end(), more.begin(), more.end());
    }
    return found;
  }

 private:
  std::pair<double, double> span_in(const Box& box) const {
    double enter = 0, leave = reach_m_;
    for (int axis = 0; axis < 3; ++axis) {
      const double low = box.min[axis] - origin_[axis], high = box.max[axis] - origin_[axis];
      if (direction_[axis] == 0) {
        if (low > 0 || high < 0) return {1, 0};
        continue;
      }
      const double a = low / direction_[axis], b = high / direction_[axis];
      enter = std::max(enter, std::min(a, b));
      leave = std::min(leave, std::max(a, b));
    }
    return {enter, leave};
  }

  Vec3 point_at(double distance) const {
    Vec3 point;
    for (int axis = 0; axis < 3; ++axis) point[axis] = static_cast<float>(origin_[axis] + distance * direction_[axis]);
    return point;
  }

  // The box around the part of the ray that is in `box`.
  Box passage_through(const Box& box) const {
    const auto [enter, leave] = span_in(padded(box, kCellSlackM));
    if (enter > leave) return {};
    const Vec3 a = point_at(enter), b = point_at(leave);
    return padded({min(a, b), max(a, b)}, kCellSlackM);
  }

  std::array<double, 3> origin_{}, direction_{};
  double reach_m_;
  int along_ = 0;
  bool front_faces_only_;
};

class SphereProbe {
 public:
  SphereProbe(Vec3 centre, float radius_m) : centre_(centre), radius_m_(radius_m) {}

  double reach_m() const { return radius_m_; }
  double distance_to(const Box& box) const { return chunks::distance_to(box, centre_); }
  double distance_to(const Corners& corners) const { return length(offset_to(corners)); }
  Vec3 contact_point(const Corners& corners) const { return centre_ + offset_to(corners); }

  std::vector<GridCell> cells(const LciFile& file) const {
    return cells_under(file, padded({centre_, centre_}, radius_m_ + kCellSlackM));
  }

 private:
  // From the centre to the triangle's nearest point.
  Vec3 offset_to(const Corners& corners) const {
    const Vec3 normal = normalized(cross(corners[1] - corners[0], corners[2] - corners[0]));
    bool is_over_face = normal != Vec3{};
    Vec3 on_edge = corners[0] - centre_;
    for (int i = 0; i < 3; ++i) {
      const Vec3 start = corners[i] - centre_, edge = corners[(i + 1) % 3] - corners[i];
      if (edge == Vec3{}) continue;
      is_over_face = is_over_face && dot(cross(start, edge), normal) >= 0;
      const Vec3 nearest = start + edge * std::clamp(-dot(start, edge) / dot(edge, edge), 0.0f, 1.0f);
      if (dot(nearest, nearest) < dot(on_edge, on_edge)) on_edge = nearest;
    }
    return is_over_face ? normal * dot(normal, corners[0] - centre_) : on_edge;
  }

  Vec3 centre_;
  float radius_m_;
};

template <typename Probe>
class Search {
 public:
  explicit Search(const Probe& probe) : probe_(probe), nearest_m_(probe.reach_m()) {}

  QueryResult through(const ChunkSupply& supply) {
    if (supply.additions != nullptr) look_in(*supply.additions);
    if (supply.file == nullptr) return result_;
    std::vector<std::pair<double, GridCell>> cells;
    for (const GridCell cell : probe_.cells(*supply.file)) {
      cells.emplace_back(probe_.distance_to(padded(supply.file->grid().box_of(cell), kCellSlackM)), cell);
    }
    std::sort(cells.begin(), cells.end());
    double missing_from_m = kNever;
    for (const auto& [distance, cell] : cells) {
      if (!could_be_nearest(distance)) break;
      if (const Chunk* chunk = supply.fetch(cell)) {
        ++result_.chunks_used;
        look_in(*chunk);
      } else {
        missing_from_m = std::min(missing_from_m, distance);
      }
    }
    result_.loaded = !could_be_nearest(missing_from_m);
    return result_;
  }

 private:
  bool could_be_nearest(double distance) const { return distance <= nearest_m_ && distance != kNever; }

  void look_in(const Chunk& chunk) {
    if (!chunk.bvh.empty()) descend(chunk, 0, distance_to_node(chunk, 0));
  }

  double distance_to_node(const Chunk& chunk, std::uint32_t node) const {
    return probe_.distance_to(padded(chunk.bvh[node].box, 2 * kBoxSlackM));
  }

  void descend(const Chunk& chunk, std::uint32_t index, double distance) {
    if (!could_be_nearest(distance)) return;
    const BvhNode& node = chunk.bvh[index];
    if (node.is_leaf()) {
      for (std::uint32_t i = 0; i < node.count_or_axis; ++i) try_triangle(chunk, node.link + i);
      return;
    }
    std::pair near{distance_to_node(chunk, index + 1), index + 1};
    std::pair far{distance_to_node(chunk, node.right_child()), node.right_child()};
    if (far < near) std::swap(near, far);
    descend(chunk, near.second, near.first);
    descend(chunk, far.second, far.first);
  }

  void try_triangle(const Chunk& chunk, std::uint32_t triangle) {
    const Corners corners = corners_of(chunk.mesh, triangle);
    const double distance = probe_.distance_to(corners);
    if (!could_be_nearest(distance)) return;
    nearest_m_ = distance;
    result_.contact = {probe_.contact_point(corners),
                       normalized(area_normal(chunk.mesh, chunk.mesh.triangles[triangle])),
                       static_cast<float>(distance), chunk.cell, triangle};
  }

  const Probe& probe_;
  double nearest_m_;
  QueryResult result_;
};

// Holds the chunk that was read last.
ChunkSupply reading_from(const LciFile& file) {
  return {&file, [&file, chunk = Chunk()](GridCell cell) mutable {
            if (chunk.bvh.empty() || chunk.cell != cell) chunk = file.read(cell);
            return &chunk;
          }};
}

}  // namespace

std::vector<GridCell> cells_under(const LciFile& file, const Box& box) {
  const ChunkGrid& grid = file.grid();
  return file.cells({grid.index_at(0, box.min.x), grid.index_at(1, box.min.y)},
                    {grid.index_at(0, box.max.x), grid.index_at(1, box.max.y)});
}

QueryResult search_ray(const ChunkSupply& supply, const ChunkRay& ray, bool front_faces_only) {
  require(is_finite(ray.origin) && is_finite(ray.direction) && ray.direction != Vec3{} && ray.reach_m >= 0,
          "a ray needs a finite origin, a direction, and a reach of 0 or more");
  const RayProbe probe(ray, front_faces_only);
  return Search(probe).through(supply);
}

QueryResult search_sphere(const ChunkSupply& supply, Vec3 centre, float radius_m) {
  require(is_finite(centre) && radius_m > 0 && radius_m < kInfinity,
          "a sphere needs a finite centre, and a finite radius above 0");
  const SphereProbe probe(centre, radius_m);
  return Search(probe).through(supply);
}

}  // namespace chunks

QueryResult cast_ray(const LciFile& file, const ChunkRay& ray) {
  return chunks::search_ray(chunks::reading_from(file), ray);
}

QueryResult touch_sphere(const LciFile& file, Vec3 centre, float radius_m) {
  return chunks::search_sphere(chunks::reading_from(file), centre, radius_m);
}

QueryResult find_ground(const LciFile& file, Vec3 from) {
  if (from.z == kInfinity) from.z = chunks::padded(file.grid().bounds, 1).max.z;
  const chunks::ChunkSupply supply = chunks::reading_from(file);
  const ChunkRay down{from, {0, 0, -1}};
  const QueryResult floor = chunks::search_ray(supply, down, true);
  return floor.contact ? floor : chunks::search_ray(supply, down);
}

}  // namespace groundwork
