#include "surface/marching_cubes.h"

#include <bit>
#include <unordered_map>
#include <utility>

#include "parallel.h"
#include "surface/cube_cases.h"

namespace groundwork::collide {
namespace {

// A bit for each voxel of a leaf: word x, bit 8 y + z.
using Mask = std::array<std::uint64_t, kLeafSide>;
constexpr std::uint64_t kFirstZ = 0x0101010101010101, kLastZ = kFirstZ << 7;
constexpr std::uint32_t kMissing = ~0u;

// A leaf owns the cubes whose lowest corner it holds, and the edges that start at its voxels.
struct LeafSurface {
  std::array<std::uint32_t, 8> beyond{};  // the leaf at each cube_corner from this one
  Mask solid{};
  std::array<Mask, 3> crossed{};  // by axis
  std::array<std::array<std::uint16_t, kLeafSide>, 3> vertices_before{};
  std::uint32_t first_vertex = 0, vertex_count = 0, first_triangle = 0, triangle_count = 0;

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

class Marcher {
 public:
  Marcher(const DensityField& field, float level) : field_(field), level_(level), places_(field.leaves()) {}

  Mesh run() {
    leaves_.resize(places_.size());
    const Extent all_leaves{field_.bricks() * 4 + Coord{1, 1, 1}};
    std::unordered_map<std::size_t, std::uint32_t> number_of(places_.size());
    for (std::uint32_t i = 0; i < places_.size(); ++i) number_of[all_leaves.index(places_[i])] = i;

    for_each_leaf([&](std::size_t i) {
      for (int corner = 0; corner < 8; ++corner) {
        const auto found = number_of.find(all_leaves.index(places_[i] + cube_corner(corner)));
        leaves_[i].beyond[corner] = found == number_of.end() ? kMissing : found->second;
      }
      const float* values = field_.leaf(places_[i]);
      for (int x = 0; x < kLeafSide; ++x) {
        std::array<std::uint32_t, 2> halves{};  // as wide as the values, which lets the compiler use vectors
        for (int half = 0; half < 2; ++half) {
#pragma GCC unroll 1
          for (int bit = 0; bit < 32; ++bit)
            halves[half] |= std::uint32_t{is_solid(values[64 * x + 32 * half + bit], level_)} << bit;
        }
        leaves_[i].solid[x] = std::uint64_t{halves[1]} << 32 | halves[0];
      }
    });
    for_each_leaf([&](std::size_t i) { count(leaves_[i]); });

    std::size_t vertices = 0, triangles = 0;
    for (LeafSurface& leaf : leaves_) {
      leaf.first_vertex = std::exchange(vertices, vertices + leaf.vertex_count);
      leaf.first_triangle = std::exchange(triangles, triangles + leaf.triangle_count);
    }
    Mesh mesh{std::vector<Vec3>(vertices), std::vector<Triangle>(triangles)};
    for_each_leaf([&](std::size_t i) {
      write_vertices(leaves_[i], places_[i] * kLeafSide, mesh.vertices.data() + leaves_[i].first_vertex);
      write_triangles(leaves_[i], mesh.triangles.data() + leaves_[i].first_triangle);
    });
    return mesh;
  }

 private:
  template <typename Work>
  void for_each_leaf(const Work& work) const {
    parallel_ranges(leaves_.size(), 64, [&](std::size_t begin, std::size_t end) { for_range(begin, end, work); });
  }

  std::array<Mask, 8> solid_corners(const LeafSurface& leaf) const {
    return at_corners(leaf, [&](std::uint32_t i, int x) { return i == kMissing ? 0 : leaves_[i].solid[x]; });
  }
  static std::array<Mask, 8> known_corners(const LeafSurface& leaf) {
    return at_corners(leaf, [](std::uint32_t i, int) { return i == kMissing ? 0 : ~std::uint64_t{0}; });
  }

  template <typename Visit>
  void for_each_cut_cube(const LeafSurface& leaf, const Visit& visit) const {
    const auto solid = solid_corners(leaf), known = known_corners(leaf);
    const auto& cases = cube_cases();
    for (int x = 0; x < kLeafSide; ++x) {
      std::uint64_t mixed = 0, whole = ~std::uint64_t{0};
      for (int corner = 0; corner < 8; ++corner) {
        mixed |= solid[corner][x] ^ solid[0][x];
        whole &= known[corner][x];
      }
      for_each_bit(mixed & whole, x, [&](Coord cube) {
        int corners = 0;
        for (int corner = 0; corner < 8; ++corner) corners |= (solid[corner][x] >> (8 * cube.y + cube.z) & 1) << corner;
        visit(cube, cases[corners]);
      });
    }
  }

  void count(LeafSurface& leaf) const {
    const auto solid = solid_corners(leaf), known = known_corners(leaf);
    for (int axis = 0; axis < 3; ++axis) {
      for (int x = 0; x < kLeafSide; ++x) {
        leaf.crossed[axis][x] = (solid[0][x] ^ solid[4 >> axis][x]) & known[4 >> axis][x];
        leaf.vertices_before[axis][x] = leaf.vertex_count;
        leaf.vertex_count += std::popcount(leaf.crossed[axis][x]);
      }
    }
    for_each_cut_cube(leaf, [&](Coord, const CubeCase& cut) { leaf.triangle_count += cut.triangle_count; });
  }

  void write_vertices(const LeafSurface& leaf, Coord origin, Vec3* out) const {
    // A Gaussian's flank is nearly straight in its logarithm.
    const auto height = [&](Coord voxel) {
      const float value = field_.at(voxel);
      return value < 0 ? 1 : std::log(std::max(value / level_, 0.01f));
    };
    for (int axis = 0; axis < 3; ++axis) {
      const Coord step = cube_corner(4 >> axis);
      for (int x = 0; x < kLeafSide; ++x) {
        for_each_bit(leaf.crossed[axis][x], x, [&](Coord voxel) {
          const float from = height(origin + voxel), fall = from - height(origin + voxel + step);
          const float share = fall != 0 ? std::clamp(from / fall, kEdgeMargin, 1 - kEdgeMargin) : 0.5f;
          *out++ = (to_vec3(origin + voxel) + to_vec3(step) * share) * field_.voxel_m();
        });
      }
    }
  }

  void write_triangles(const LeafSurface& leaf, Triangle* out) const {
    for_each_cut_cube(leaf, [&](Coord cube, const CubeCase& cut) {
      const auto vertex = [&](int edge) {
        const Coord voxel = cube + cube_corner(edge_corner(edge)), over = voxel >> 3;
        return leaves_[leaf.beyond[4 * over.x + 2 * over.y + over.z]].vertex_on(edge_axis(edge), voxel & 7);
      };
      for (int i = 0; i < cut.triangle_count; ++i) {
        *out++ = {vertex(cut.triangles[i][0]), vertex(cut.triangles[i][1]), vertex(cut.triangles[i][2])};
      }
    });
  }

  const DensityField& field_;
  float level_;
  std::vector<Coord> places_;
  std::vector<LeafSurface> leaves_;
};

}  // namespace

Mesh march_cubes(const DensityField& field, float level) { return Marcher(field, level).run(); }

}  // namespace groundwork::collide
