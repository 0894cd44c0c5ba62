#include "groundwork/core/origin.h"

#include <vector>

#include "groundwork/core/text.h"

namespace groundwork {

Origin origin_for(std::size_t count, const std::function<Origin(std::size_t)>& point_at, double metres_per_unit) {
  constexpr double kNearestFar = 16384;  // from here on, floats are 1/512 apart
  constexpr double kFurthest = 1e12, kLeastGain = 4, kRoundTo = 100;
  const std::size_t samples = std::min<std::size_t>(count, 1024);
  std::array<std::vector<double>, 3> values;
  for (std::size_t i = 0; i < samples; ++i) {
    const Origin point = point_at(i * count / samples);
    for (int axis = 0; axis < 3; ++axis) {
      if (std::abs(point[axis]) < kFurthest) values[axis].push_back(point[axis]);
    }
  }
  Origin origin;
  for (int axis = 0; axis < 3; ++axis) {
    std::vector<double>& sorted = values[axis];
    if (sorted.empty()) continue;
    // Quantiles, since a stray or an unused vertex at zero must not count.
    std::sort(sorted.begin(), sorted.end());
    const std::size_t tail = sorted.size() / 5;
    const double middle = sorted[sorted.size() / 2], spread = sorted[sorted.size() - 1 - tail] - sorted[tail];
    if (std::abs(middle) * std::min(metres_per_unit, 1.0) >= kNearestFar && std::abs(middle) > kLeastGain * spread)
      origin[axis] = std::round(middle / kRoundTo) * kRoundTo;
  }
  return origin;
}

Transform translation_by(Origin origin) {
  Transform transform;
  for (int axis = 0; axis < 3; ++axis) transform.rows[axis][3] = origin[axis];
  return transform;
}

Origin transformed(Origin point, const Transform& transform) {
  const auto rows = (transform * translation_by(point)).rows;
  return {rows[0][3], rows[1][3], rows[2][3]};
}

std::string to_text(Origin origin) {
  const auto text = [](double value) { return to_fixed(value + 0.0, value == std::floor(value) ? 0 : 4); };
  return text(origin.x) + ", " + text(origin.y) + ", " + text(origin.z);
}

}  // namespace groundwork
