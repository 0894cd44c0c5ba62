#include "blocks.h"

namespace groundwork::samples {
namespace {

// Space, cut at every plane that bounds a block.
class Cells {
 public:
  explicit Cells(const std::vector<Block>& blocks) {
    for (int axis = 0; axis < 3; ++axis) {
      std::vector<float>& cuts = cuts_[axis];
      cuts = {-kInfinity, kInfinity};
      for (const Block& block : blocks) cuts.insert(cuts.end(), {block.box.min[axis], block.box.max[axis]});
      std::sort(cuts.begin(), cuts.end());
      cuts.erase(std::unique(cuts.begin(), cuts.end()), cuts.end());
    }
    owners_.resize(count(0) * count(1) * count(2));
    for (const Block& block : blocks) {
      const Cell low = cell_at(block.box.min), high = cell_at(block.box.max);
      for (int z = low[2]; z < high[2]; ++z) {
        for (int y = low[1]; y < high[1]; ++y) std::fill_n(&owners_[index({low[0], y, z})], high[0] - low[0], &block);
      }
    }
  }

  // Adds the faces on the plane before cell `layer` of `axis`, whose air lies on the high side or else the low.
  void add_faces(std::vector<Face>& faces, int axis, int layer, bool air_is_high) const {
    const int u = (axis + 1) % 3, v = (axis + 2) % 3, width = count(u), height = count(v);
    std::vector<const Block*> todo(width * height);
    for (int i = 0; i < width * height; ++i) {
      Cell air{};
      air[axis] = layer, air[u] = i % width, air[v] = i / width;
      Cell solid = air;
      --(air_is_high ? solid : air)[axis];
      todo[i] = face_between(owners_[index(air)], owners_[index(solid)]);
    }
    for (int i = 0; i < width * height; ++i) {
      const Block* block = todo[i];
      if (block == nullptr) continue;
      const int left = i % width, top = i / width;
      int across = 1, down = 0;
      while (left + across < width && todo[i + across] == block) ++across;
      for (; top + down < height; ++down) {
        const auto row = todo.begin() + i + down * width;
        if (std::count(row, row + across, block) < across) break;
        std::fill_n(row, across, nullptr);
      }
      Quad quad;
      quad.corner[axis] = cuts_[axis][layer], quad.corner[u] = cuts_[u][left], quad.corner[v] = cuts_[v][top];
      quad.u[u] = cuts_[u][left + across] - cuts_[u][left];
      quad.v[v] = cuts_[v][top + down] - cuts_[v][top];
      if (!air_is_high) std::swap(quad.u, quad.v);
      faces.push_back({quad, block});
    }
  }

  int count(int axis) const { return static_cast<int>(cuts_[axis].size()) - 1; }

 private:
  using Cell = std::array<int, 3>;

  static const Block* face_between(const Block* air, const Block* solid) {
    if (air == nullptr || air->fill != Fill::kAir) return nullptr;
    if (solid == nullptr) return air;
    return solid->fill == Fill::kSolid ? solid : nullptr;
  }

  Cell cell_at(Vec3 corner) const {
    Cell cell;
    for (int axis = 0; axis < 3; ++axis) {
      cell[axis] = std::find(cuts_[axis].begin(), cuts_[axis].end(), corner[axis]) - cuts_[axis].begin();
    }
    return cell;
  }
  int index(Cell cell) const { return (cell[2] * count(1) + cell[1]) * count(0) + cell[0]; }

  std::array<std::vector<float>, 3> cuts_;
  std::vector<const Block*> owners_;
};

}  // namespace

std::vector<Face> visible_faces(const std::vector<Block>& blocks) {
  const Cells cells(blocks);
  std::vector<Face> faces;
  for (int axis = 0; axis < 3; ++axis) {
    for (int layer = 1; layer < cells.count(axis); ++layer) {
      for (const bool air_is_high : {false, true}) cells.add_faces(faces, axis, layer, air_is_high);
    }
  }
  return faces;
}

}  // namespace groundwork::samples
