// OpenVDB's meshToLevelSet floods from the outside, so it would fill a closed room and give an open floor no inside.
// Here the sign comes from the normal at the nearest point instead.
#include "groundwork/collide/level_set.h"

#include <openvdb/tools/Composite.h>
#include <openvdb/tools/SignedFloodFill.h>

#include <map>

#include "field/vdb_file.h"
#include "groundwork/core/components.h"
#include "groundwork/geometry/grid.h"
#include "groundwork/mesh/closest.h"
#include "groundwork/mesh/corners.h"
#include "groundwork/mesh/repair.h"
#include "parallel.h"

namespace groundwork::collide {
namespace {

using Tree = openvdb::FloatTree;
using Leaf = Tree::LeafNodeType;

constexpr int kLeafSide = Leaf::DIM;
constexpr float kBandVoxels = 3;
constexpr float kSlabVoxels = 2 * kBandVoxels;  // so that the band behind the mesh holds distances to the mesh alone
constexpr double kMostSurfaceVoxels = 1e7, kMostVoxelsFromZero = 1e6;
constexpr double kSmallestCavityShare = 0.05;  // of a solid's volume

// Angle-weighted pseudonormals (Bærentzen and Aanæs), which tell the side at edges and corners too.
class Sides {
 public:
  explicit Sides(const Mesh& mesh)
      : mesh_(mesh), of_vertex_(mesh.vertices.size()), is_on_border_(mesh.vertices.size()) {
    for (const Triangle& triangle : mesh.triangles) {
      const Vec3 normal = of_face_.emplace_back(normalized(area_normal(mesh, triangle)));
      for (int k = 0; k < 3; ++k) {
        const std::uint32_t at = triangle[k], next = triangle[(k + 1) % 3], last = triangle[(k + 2) % 3];
        const Vec3 a = mesh.vertices[next] - mesh.vertices[at], b = mesh.vertices[last] - mesh.vertices[at];
        of_vertex_[at] += normal * std::atan2(length(cross(a, b)), dot(a, b));
        Edge& edge = edges_[std::minmax(at, next)];
        edge = {edge.normal + normal, edge.balance + (at < next ? 1 : -1)};
      }
    }
    for (const auto& [ends, edge] : edges_) {
      if (edge.balance != 0) is_on_border_[ends.first] = is_on_border_[ends.second] = true;
    }
  }

  bool is_on_border(std::uint32_t vertex) const { return is_on_border_[vertex]; }

  struct Side {
    Vec3 normal;
    bool is_on_border = false;
  };
  Side at(std::uint32_t face, Vec3 weights) const {
    std::array<std::uint32_t, 3> corners{};
    int count = 0;
    for (int k = 0; k < 3; ++k) {
      if (weights[k] > 0) corners[count++] = mesh_.triangles[face][k];
    }
    if (count == 1) return {normalized(of_vertex_[corners[0]]), is_on_border_[corners[0]]};
    if (count != 2) return {of_face_[face]};
    const Edge& edge = edges_.at(std::minmax(corners[0], corners[1]));
    return {normalized(edge.normal), edge.balance != 0};
  }

 private:
  struct Edge {
    Vec3 normal;
    int balance = 0;  // of the triangles that run along it either way
  };

  const Mesh& mesh_;
  std::vector<Vec3> of_face_, of_vertex_;
  std::vector<bool> is_on_border_;
  std::map<std::pair<std::uint32_t, std::uint32_t>, Edge> edges_;
};

// Triangles that share one sign.
struct Body {
  std::vector<std::uint32_t> faces;
  bool is_solid = true;
  Box box = {};
  double volume = 0;  // negative for a room
};

// The first has all that is not solid. Each solid comes by itself, since a blocker may cut through the rest.
std::vector<Body> bodies_of(const Mesh& mesh, const Sides& sides) {
  DisjointSets joined(mesh.vertices.size());
  for (const auto& [a, b, c] : mesh.triangles) joined.join(a, b), joined.join(a, c);
  std::map<std::uint32_t, Body> parts;
  for (std::uint32_t face = 0; face < mesh.triangles.size(); ++face) {
    const std::uint32_t first = joined.find(mesh.triangles[face][0]);
    Body& part = parts[first];
    part.faces.push_back(face);
    part.volume += dot(corners_of(mesh, face)[0] - mesh.vertices[first], area_normal(mesh, mesh.triangles[face])) / 6;
    for (const std::uint32_t vertex : mesh.triangles[face]) {
      part.box.grow(mesh.vertices[vertex]);
      part.is_solid = part.is_solid && !sides.is_on_border(vertex);
    }
  }
  std::vector<Body> bodies{{{}, false}};
  for (const auto& entry : parts) {
    const Body& part = entry.second;
    const auto is_its_cavity = [&](const auto& other) {
      const Body& inner = other.second;
      return inner.volume < -kSmallestCavityShare * part.volume && part.box.contains(inner.box.min) &&
             part.box.contains(inner.box.max);
    };
    if (part.is_solid && part.volume > 0 && std::ranges::none_of(parts, is_its_cavity)) {
      bodies.push_back(part);
    } else {
      bodies[0].faces.insert(bodies[0].faces.end(), part.faces.begin(), part.faces.end());
    }
  }
  return bodies;
}

// The distances to one body. Its mesh is in voxels.
class Band {
 public:
  Band(const Mesh& mesh, const Sides& sides, const Body& body, float voxel_m)
      : mesh_(mesh),
        sides_(sides),
        body_(body),
        voxel_m_(voxel_m),
        reach_(body.is_solid ? kBandVoxels : kSlabVoxels + kBandVoxels) {}

  Tree::Ptr tree() const {
    std::map<openvdb::Coord, std::vector<std::uint32_t>> by_leaf;
    for (const std::uint32_t face : body_.faces) {
      const Box box = widened(box_around(corners_of(mesh_, face)), reach_);
      bin(face, floor_int(box.min / kLeafSide), floor_int(box.max / kLeafSide), by_leaf);
    }
    const auto bins = mapped(by_leaf, [](const auto& bin) { return &bin; });
    std::vector<std::unique_ptr<Leaf>> leaves(bins.size());
    parallel_tasks(bins.size(), [&](std::size_t i) { leaves[i] = leaf_at(bins[i]->first, bins[i]->second); });
    auto tree = std::make_shared<Tree>(kBandVoxels * voxel_m_);
    for (std::unique_ptr<Leaf>& leaf : leaves) {
      if (leaf) tree->addLeaf(leaf.release());
    }
    if (body_.is_solid) openvdb::tools::signedFloodFill(*tree);
    return tree;
  }

 private:
  // Halves the range of leaves, since a large slanted triangle misses most of its box.
  void bin(std::uint32_t face, Coord low, Coord high,
           std::map<openvdb::Coord, std::vector<std::uint32_t>>& by_leaf) const {
    const Vec3 first = to_vec3(low * kLeafSide), size = to_vec3((high - low) * kLeafSide) + all_axes(kLeafSide - 1);
    const float distance = std::sqrt(closest_on_triangle(first + size / 2, corners_of(mesh_, face)).distance_squared);
    if (distance > reach_ + length(size) / 2) return;
    if (low == high) return by_leaf[{low.x * kLeafSide, low.y * kLeafSide, low.z * kLeafSide}].push_back(face);
    int Coord::*axis = size.x == largest(size) ? &Coord::x : size.y == largest(size) ? &Coord::y : &Coord::z;
    Coord below = high, above = low;
    below.*axis = low.*axis + (high.*axis - low.*axis) / 2;
    above.*axis = below.*axis + 1;
    bin(face, low, below, by_leaf);
    bin(face, above, high, by_leaf);
  }

  // Null if it has nothing but free space.
  std::unique_ptr<Leaf> leaf_at(openvdb::Coord origin, const std::vector<std::uint32_t>& faces) const {
    const Vec3 first = to_vec3({origin.x(), origin.y(), origin.z()});
    // The nearest come first, so that most of the others are ruled out by their distance from the leaf's middle.
    const Vec3 middle = all_axes((kLeafSide - 1) / 2.f);
    struct Near {
      float distance;
      std::uint32_t face;
      Corners corners;  // about the leaf
      Box box;
    };
    std::vector<Near> all = mapped(faces, [&](std::uint32_t face) {
      Corners corners = corners_of(mesh_, face);
      for (Vec3& corner : corners) corner -= first;
      return Near{std::sqrt(closest_on_triangle(middle, corners).distance_squared), face, corners, box_around(corners)};
    });
    std::ranges::stable_sort(all, {}, &Near::distance);

    auto leaf = std::make_unique<Leaf>(origin, kBandVoxels * voxel_m_, false);
    bool is_free = true;
    for (openvdb::Index i = 0; i < Leaf::SIZE; ++i) {
      const openvdb::Coord local = Leaf::offsetToLocalCoord(i);
      const Vec3 at = to_vec3({local.x(), local.y(), local.z()});
      const float from_middle = length(at - middle);
      float distance = reach_;
      const Near* nearest = nullptr;
      Vec3 weights;
      for (const Near& near : all) {
        if (near.distance - from_middle >= distance) break;
        const Vec3 outside = max(max(near.box.min - at, at - near.box.max), {});
        if (dot(outside, outside) >= distance * distance) continue;
        const ClosestPoint found = closest_on_triangle(at, near.corners);
        if (!(found.distance_squared < distance * distance)) continue;
        distance = std::sqrt(found.distance_squared);
        nearest = &near;
        weights = found.weights;
      }
      if (nearest == nullptr) continue;
      const auto& [a, b, c] = nearest->corners;
      const Vec3 offset = at - a - (b - a) * weights.y - (c - a) * weights.z;
      const float value = signed_distance(offset, distance, sides_.at(nearest->face, weights));
      if (value >= kBandVoxels) continue;
      leaf->setValueOn(i, value * voxel_m_);
      is_free = false;
    }
    return is_free ? nullptr : std::move(leaf);
  }

  // `offset` leads from the nearest point of the mesh.
  float signed_distance(Vec3 offset, float distance, Sides::Side side) const {
    const float depth = -dot(offset, side.normal);
    if (depth <= 0) return distance;
    if (body_.is_solid) return -distance;
    // Behind a border lies the slab's edge, and not more of the slab.
    if (side.is_on_border) return std::hypot(length(offset + side.normal * depth), std::max(depth - kSlabVoxels, 0.f));
    return std::max(-distance, distance - kSlabVoxels);
  }

  const Mesh& mesh_;
  const Sides& sides_;
  const Body& body_;
  float voxel_m_, reach_;
};

}  // namespace

float finest_level_set_voxel_m(const Mesh& mesh) {
  const Box box = bounds(mesh);
  return std::max(std::sqrt(surface_area(mesh) / kMostSurfaceVoxels),
                  largest(max(box.max, -box.min)) / kMostVoxelsFromZero);
}

void write_level_set(const std::filesystem::path& path, const Mesh& mesh_m, float voxel_m) {
  Mesh mesh = transformed(mesh_m, make_transform({}, {}, all_axes(1 / voxel_m)));
  weld_vertices(mesh);
  remove_degenerate_triangles(mesh);
  const Sides sides(mesh);
  openvdb::initialize();
  const auto grid = openvdb::FloatGrid::create(kBandVoxels * voxel_m);
  for (const Body& body : bodies_of(mesh, sides)) {
    if (!body.faces.empty()) openvdb::tools::csgUnion(grid->tree(), *Band(mesh, sides, body, voxel_m).tree(), false);
  }
  grid->setName("surface");
  grid->setGridClass(openvdb::GRID_LEVEL_SET);
  grid->setTransform(openvdb::math::Transform::createLinearTransform(voxel_m));
  write_vdb(path, {grid});
}

}  // namespace groundwork::collide
