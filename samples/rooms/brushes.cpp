#include "brushes.h"

namespace groundwork::samples {
namespace {

// Space, cut at every plane that bounds a brush.
class Cells {
 public:
  explicit Cells(const std::vector<Brush>& brushes) {
    for (int axis = 0; axis < 3; ++axis) {
      std::vector<float>& cuts = cuts_[axis];
      cuts = {-kInfinity, kInfinity};
      for (const Brush& brush : brushes) cuts.insert(cuts.end(), {brush.box.min[axis], brush.box.max[axis]});
      std::sort(cuts.begin(), cuts.end());
      cuts.erase(std::unique(cuts.begin(), cuts.end()), cuts.end());
    }
    owners_.resize(count(0) * count(1) * count(2));
    for (const Brush& brush : brushes) {
      const Cell low = cell_at(brush.box.min), high = cell_at(brush.box.max);
      for (int z = low[2]; z < high[2]; ++z) {
        for (int y = low[1]; y < high[1]; ++y) std::fill_n(&owners_[index({low[0], y, z})], high[0] - low[0], &brush);
      }
    }
  }

  // Adds the faces on the plane before cell `layer` of `axis`, whose air lies on the high side or else the low.
  void add_faces(std::vector<Face>& faces, int axis, int layer, bool air_is_high) const {
    const int u = (axis + 1) % 3, v = (axis + 2) % 3, width = count(u), height = count(v);
    std::vector<const Brush*> todo(width * height);
    for (int i = 0; i < width * height; ++i) {
      Cell air{};
      air[axis] = layer, air[u] = i % width, air[v] = i / width;
      Cell solid = air;
      --(air_is_high ? solid : air)[axis];
      todo[i] = face_between(owners_[index(air)], owners_[index(solid)]);
    }
    for (int i = 0; i < width * height; ++i) {
      const Brush* brush = todo[i];
      if (brush == nullptr) continue;
      const int left = i % width, top = i / width;
      int across = 1, down = 0;
      while (left + across < width && todo[i + across] == brush) ++across;
      for (; top + down < height; ++down) {
        const auto row = todo.begin() + i + down * width;
        if (std::count(row, row + across, brush) < across) break;
        std::fill_n(row, across, nullptr);
      }
      Quad quad;
      quad.corner[axis] = cuts_[axis][layer], quad.corner[u] = cuts_[u][left], quad.corner[v] = cuts_[v][top];
      quad.u[u] = cuts_[u][left + across] - cuts_[u][left];
      quad.v[v] = cuts_[v][top + down] - cuts_[v][top];
      if (!air_is_high) std::swap(quad.u, quad.v);
      faces.push_back({quad, brush});
    }
  }

  int count(int axis) const { return static_cast<int>(cuts_[axis].size()) - 1; }

 private:
  using Cell = std::array<int, 3>;

  static const Brush* face_between(const Brush* air, const Brush* solid) {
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
  std::vector<const Brush*> owners_;
};

}  // namespace

std::vector<Face> visible_faces(const std::vector<Brush>& brushes) {
  const Cells cells(brushes);
  std::vector<Face> faces;
  for (int axis = 0; axis < 3; ++axis) {
    for (int layer = 1; layer < cells.count(axis); ++layer) {
      for (const bool air_is_high : {false, true}) cells.add_faces(faces, axis, layer, air_is_high);
    }
  }
  return faces;
}

}  // namespace groundwork::samples
