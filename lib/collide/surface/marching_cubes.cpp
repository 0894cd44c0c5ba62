#include "surface/marching_cubes.h"

#include <bit>
#include <utility>

#include "field/leaf_masks.h"
#include "parallel.h"
#include "surface/cube_cases.h"

namespace groundwork::collide {
namespace {

// A vertex lies at least this share of its edge from either end.
constexpr float kEdgeMargin = 0.02f;

// A leaf owns the cubes whose lowest corner it holds, and the edges that start at its voxels.
struct LeafSurface {
  std::array<std::uint32_t, 8> beyond{};  // the leaf at each cube_corner from this one
  Coord place;
  std::uint8_t grade = 0;
  std::uint8_t finer_octants = 0;
  bool is_rim = false;            // it repeats coarser voxels
  Mask solid{}, cut{};            // voxels, and cubes
  std::array<Mask, 3> crossed{};  // by axis
  std::array<std::array<std::uint16_t, kLeafSide>, 3> vertices_before{};
  std::uint32_t first_vertex = 0, vertex_count = 0, first_triangle = 0, triangle_count = 0;

  // The voxels that no finer grade replaces.
  std::uint64_t known(int x) const {
    constexpr std::uint64_t kQuarter = 0x0f0f0f0f;
    const unsigned finer = finer_octants >> (x / 4 * 4);
    return ~((finer & 1) * kQuarter | (finer >> 1 & 1) * kQuarter << 4 | (finer >> 2 & 1) * kQuarter << 32 |
             (finer >> 3 & 1) * kQuarter << 36);
  }
  bool has_vertex_on(int axis, Coord voxel) const {
    return (crossed[axis][voxel.x] >> (8 * voxel.y + voxel.z) & 1) != 0;
  }
  std::uint32_t vertex_on(int axis, Coord voxel) const {
    const std::uint64_t earlier = (std::uint64_t{1} << (8 * voxel.y + voxel.z)) - 1;
    return first_vertex + vertices_before[axis][voxel.x] + std::popcount(crossed[axis][voxel.x] & earlier);
  }
};

// For each corner of the leaf's cubes, a mask of where `word_of(leaf, x)` is set at that corner.
template <typename WordOf>
std::array<Mask, 8> at_corners(const LeafSurface& leaf, const WordOf& word_of) {
  std::array<Mask, 8> masks{};
  for (int x = 0; x <= kLeafSide; ++x) {
    const auto word = [&](int side) { return word_of(leaf.beyond[x / kLeafSide * 4 + side], x % kLeafSide); };
    const auto next_z = [&](int side) { return (word(side) >> 1 & ~kLastZ) | (word(side + 1) & kFirstZ) << 7; };
    const std::array<std::uint64_t, 4> slice{word(0), next_z(0), word(0) >> 8 | word(2) << 56,
                                             next_z(0) >> 8 | next_z(2) << 56};
    for (int corner = 0; corner < 4; ++corner) {
      if (x < kLeafSide) masks[corner][x] = slice[corner];
      if (x > 0) masks[4 + corner][x - 1] = slice[corner];
    }
  }
  return masks;
}

template <typename Visit>
void for_each_bit(std::uint64_t bits, int x, const Visit& visit) {
  for (; bits != 0; bits &= bits - 1) visit(Coord{x, std::countr_zero(bits) >> 3, std::countr_zero(bits) & 7});
}

// A cube or an edge is marched in the grade of its finest voxel. The coarser ones appear in it more than once.
class Marcher {
 public:
  Marcher(const GradedField& field, float level) : field_(field), level_(level) {}

  MarchedMesh run() {
    list_leaves();
    for_each_leaf([&](std::size_t i) { read(leaves_[i]); });
    for_each_leaf([&](std::size_t i) { find_vertices(leaves_[i]); });
    std::size_t vertices = 0, triangles = 0;
    for (LeafSurface& leaf : leaves_) leaf.first_vertex = std::exchange(vertices, vertices + leaf.vertex_count);
    for_each_leaf([&](std::size_t i) { count_triangles(leaves_[i]); });
    for (LeafSurface& leaf : leaves_) leaf.first_triangle = std::exchange(triangles, triangles + leaf.triangle_count);

    MarchedMesh result;
    side_by_side([&] { result.mesh.triangles.resize(triangles); },
                 [&] { result.mesh.vertices.resize(vertices), result.edges.resize(vertices); });
    for_each_leaf([&](std::size_t i) {
      write_vertices(leaves_[i], result);
      Triangle* out = result.mesh.triangles.data() + leaves_[i].first_triangle;
      for_each_triangle(leaves_[i], [&](const Triangle& triangle) { *out++ = triangle; });
    });
    return result;
  }

 private:
  template <typename Work>
  void for_each_leaf(const Work& work) const {
    parallel_ranges(leaves_.size(), 64, [&](std::size_t begin, std::size_t end) { for_range(begin, end, work); });
  }

  void list_leaves() {
    for (int grade = 0; grade < field_.grades(); ++grade) {
      const std::vector<Coord>& places = numbers_.emplace_back(field_[grade]).places();
      firsts_.push_back(firsts_.back() + places.size());
    }
    leaves_.reserve(firsts_.back());
    for (int grade = 0; grade < field_.grades(); ++grade) {
      for (const Coord place : numbers_[grade].places())
        leaves_.push_back({.place = place, .grade = static_cast<std::uint8_t>(grade)});
    }
  }

  std::uint32_t number_of(int grade, Coord place) const {
    const std::uint32_t number = numbers_[grade].of(place);
    return number == kNoLeaf ? kNoLeaf : firsts_[grade] + number;
  }

  void read(LeafSurface& leaf) const {
    for (int corner = 0; corner < 8; ++corner)
      leaf.beyond[corner] = number_of(leaf.grade, leaf.place + cube_corner(corner));
    leaf.is_rim = !field_.holds(leaf.grade, leaf.place);
    leaf.finer_octants = field_.finer_octants(leaf.grade, leaf.place);
    leaf.solid = solid_voxels(field_[leaf.grade].leaf(leaf.place), level_);
  }

  struct Corners {
    std::array<Mask, 8> solid, known, own;
  };
  Corners corners_of(const LeafSurface& leaf) const {
    return {at_corners(leaf, [&](std::uint32_t i, int x) { return i == kNoLeaf ? 0 : leaves_[i].solid[x]; }),
            at_corners(leaf, [&](std::uint32_t i, int x) { return i == kNoLeaf ? 0 : leaves_[i].known(x); }),
            at_corners(
                leaf, [&](std::uint32_t i, int) { return i == kNoLeaf || leaves_[i].is_rim ? 0 : ~std::uint64_t{0}; })};
  }

  void find_vertices(LeafSurface& leaf) const {
    const auto [solid, known, own] = corners_of(leaf);
    for (int axis = 0; axis < 3; ++axis) {
      const int next = 4 >> axis;
      for (int x = 0; x < kLeafSide; ++x) {
        leaf.crossed[axis][x] =
            (solid[0][x] ^ solid[next][x]) & known[0][x] & known[next][x] & (own[0][x] | own[next][x]);
        leaf.vertices_before[axis][x] = leaf.vertex_count;
        leaf.vertex_count += std::popcount(leaf.crossed[axis][x]);
      }
    }
    for (int x = 0; x < kLeafSide; ++x) {
      std::uint64_t mixed = 0, whole = ~std::uint64_t{0}, some_own = 0;
      for (int corner = 0; corner < 8; ++corner) {
        mixed |= solid[corner][x] ^ solid[0][x];
        whole &= known[corner][x];
        some_own |= own[corner][x];
      }
      leaf.cut[x] = mixed & whole & some_own;
    }
  }

  template <typename Visit>
  void for_each_cut_cube(const LeafSurface& leaf, const Visit& visit) const {
    if (leaf.cut == Mask{}) return;
    const auto solid = at_corners(leaf, [&](std::uint32_t i, int x) { return i == kNoLeaf ? 0 : leaves_[i].solid[x]; });
    const auto& cases = cube_cases();
    for (int x = 0; x < kLeafSide; ++x) {
      for_each_bit(leaf.cut[x], x, [&](Coord cube) {
        int corners = 0;
        for (int corner = 0; corner < 8; ++corner) corners |= (solid[corner][x] >> (8 * cube.y + cube.z) & 1) << corner;
        visit(cube, cases[corners]);
      });
    }
  }

  // Of an edge of one of the leaf's cubes.
  std::uint32_t vertex_on(const LeafSurface& leaf, Coord cube, int edge) const {
    const int axis = edge_axis(edge);
    Coord voxel = cube + cube_corner(edge_corner(edge));
    const Coord over = voxel >> 3;
    const LeafSurface* holder = &leaves_[leaf.beyond[4 * over.x + 2 * over.y + over.z]];
    for (voxel = leaf.place * kLeafSide + voxel; !holder->has_vertex_on(axis, voxel & 7);) {
      voxel = voxel >> 1;
      holder = &leaves_[number_of(holder->grade + 1, voxel >> 3)];
    }
    return holder->vertex_on(axis, voxel & 7);
  }

  template <typename Visit>
  void for_each_triangle(const LeafSurface& leaf, const Visit& visit) const {
    for_each_cut_cube(leaf, [&](Coord cube, const CubeCase& cut) {
      for (int i = 0; i < cut.triangle_count; ++i) {
        const auto& [a, b, c] = cut.triangles[i];
        const Triangle triangle{vertex_on(leaf, cube, a), vertex_on(leaf, cube, b), vertex_on(leaf, cube, c)};
        if (triangle[0] != triangle[1] && triangle[1] != triangle[2] && triangle[2] != triangle[0]) visit(triangle);
      }
    });
  }

  void count_triangles(LeafSurface& leaf) const {
    const auto is_rim = [&](std::uint32_t i) { return i != kNoLeaf && leaves_[i].is_rim; };
    if (std::any_of(leaf.beyond.begin(), leaf.beyond.end(), is_rim)) {
      for_each_triangle(leaf, [&](const Triangle&) { ++leaf.triangle_count; });
    } else {
      for_each_cut_cube(leaf, [&](Coord, const CubeCase& cut) { leaf.triangle_count += cut.triangle_count; });
    }
  }

  void write_vertices(const LeafSurface& leaf, MarchedMesh& result) const {
    const DensityField& field = field_[leaf.grade];
    const auto centre_of = [&](Coord voxel) {
      int up = 0;
      while (!field_.holds(leaf.grade + up, voxel >> (3 + up))) ++up;
      return field_[leaf.grade + up].centre_of(voxel >> up);
    };
    // A Gaussian's flank is nearly straight in its logarithm.
    const auto height_of = [&](float value) { return value < 0 ? 1 : std::log(std::max(value / level_, 0.01f)); };
    std::uint32_t vertex = leaf.first_vertex;
    for (int axis = 0; axis < 3; ++axis) {
      for (int x = 0; x < kLeafSide; ++x) {
        for_each_bit(leaf.crossed[axis][x], x, [&](Coord voxel) {
          const Coord from = leaf.place * kLeafSide + voxel, to = from + cube_corner(4 >> axis);
          const float here = field.at(from), there = field.at(to);
          const float height = height_of(here), fall = height - height_of(there);
          const float share = fall != 0 ? std::clamp(height / fall, kEdgeMargin, 1 - kEdgeMargin) : 0.5f;
          const Vec3 start = centre_of(from);
          result.mesh.vertices[vertex] = start + (centre_of(to) - start) * share;
          const auto narrow = [](int value) { return static_cast<std::int16_t>(value); };
          result.edges[vertex++] = {{narrow(from.x), narrow(from.y), narrow(from.z)},
                                    static_cast<std::uint8_t>(axis),
                                    leaf.grade,
                                    share > 0.5f,
                                    std::max(here, there) >= level_};
        });
      }
    }
  }

  const GradedField& field_;
  float level_;
  std::vector<LeafSurface> leaves_;
  std::vector<LeafNumbers> numbers_;      // by grade
  std::vector<std::uint32_t> firsts_{0};  // by grade, in leaves_
};

}  // namespace

MarchedMesh march_cubes(const GradedField& field, float level) { return Marcher(field, level).run(); }

}  // namespace groundwork::collide
