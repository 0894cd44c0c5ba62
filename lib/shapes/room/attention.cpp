#include "attention.h"

#include "sampling.h"

namespace groundwork::shapes {
namespace {

constexpr float kCellM = 0.5f, kMostCells = 1e6f;
constexpr float kLeastWeight = 0.01f;
// This share of the surface falls short of the full weight by each measure. Most of an outdoor scan is background.
constexpr double kLesserShare = 0.85;
constexpr int kBlurPasses = 7;  // about 1.1 m
constexpr float kChestM = 1.1f, kHeadM = 1.5f, kShoulderM = 0.2f;

// Scaled so that the value which that share of the surface falls below becomes 1, and cut off there.
void normalise(std::vector<float>& values, const std::vector<float>& shares_by, double share) {
  std::vector<std::pair<float, float>> ranked;
  double total = 0;
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (shares_by[i] > 0) total += ranked.emplace_back(values[i], shares_by[i]).second;
  }
  std::sort(ranked.begin(), ranked.end());
  float usual = 0;
  double below = 0;
  for (auto entry = ranked.begin(); entry != ranked.end() && below <= share * total; below += (entry++)->second)
    usual = entry->first;
  for (float& value : values) value = value < usual ? value / usual : 1;
}

}  // namespace

Attention::Attention(const Mesh& mesh, const SignedDistanceField& sdf, float metres_per_unit) {
  const Box box = bounds(mesh);
  const Vec3 size = box.size();
  origin_ = box.min;
  for (cell_ = kCellM / metres_per_unit;
       (size.x / cell_ + 1) * (size.y / cell_ + 1) * (size.z / cell_ + 1) > kMostCells;)
    cell_ *= 1.2f;
  for (int axis = 0; axis < 3; ++axis) counts_[axis] = static_cast<int>(size[axis] / cell_) + 1;

  std::vector<float> areas(counts_[0] * counts_[1] * counts_[2]), standing = areas, vertices = areas;
  const Vec3 metre_up{0, 0, 1 / metres_per_unit};
  for (std::size_t t = 0; t < mesh.triangles.size(); ++t) {
    const bool is_level = normalized(area_normal(mesh, mesh.triangles[t])).z > 0.8f;
    sample_evenly(corners_of(mesh, t), cell_ * cell_ / 4, [&](Vec3 point, float area) {
      const auto is_clear = [&](float height_m) {
        return sdf.at(point + metre_up * height_m) > kShoulderM / metres_per_unit;
      };
      areas[index_of(point)] += area;
      if (is_level && is_clear(kChestM / 2) && is_clear(kChestM) && is_clear(kHeadM))
        standing[index_of(point + metre_up * kChestM)] += area;
    });
  }
  for (const Vec3 vertex : mesh.vertices) ++vertices[index_of(vertex)];

  std::vector<float> nearness = blurred(std::move(standing)), detail = blurred(std::move(vertices));
  const std::vector<float> area_around = blurred(areas);
  for (std::size_t i = 0; i < detail.size(); ++i) detail[i] = area_around[i] > 0 ? detail[i] / area_around[i] : 0;
  normalise(nearness, areas, kLesserShare);
  normalise(detail, areas, kLesserShare);
  for (std::size_t i = 0; i < detail.size(); ++i) weights_.push_back(std::max(kLeastWeight, nearness[i] * detail[i]));
}

std::size_t Attention::index_of(Vec3 point) const {
  const auto index = [&](int axis) {
    return std::clamp(static_cast<int>((point[axis] - origin_[axis]) / cell_), 0, counts_[axis] - 1);
  };
  return index(0) + counts_[0] * (index(1) + counts_[1] * index(2));
}

std::vector<float> Attention::blurred(std::vector<float> values) const {
  std::vector<float> next(values.size());
  for (int pass = 0; pass < kBlurPasses; ++pass) {
    for (int axis = 0, stride = 1; axis < 3; stride *= counts_[axis++]) {
      for (int i = 0; i < static_cast<int>(values.size()); ++i) {
        const int along = i / stride % counts_[axis];
        next[i] =
            (values[along > 0 ? i - stride : i] + values[i] + values[along + 1 < counts_[axis] ? i + stride : i]) / 3;
      }
      values.swap(next);
    }
  }
  return values;
}

}  // namespace groundwork::shapes
