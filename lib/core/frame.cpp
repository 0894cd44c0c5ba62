#include "groundwork/core/frame.h"

#include <cctype>
#include <string>

#include "groundwork/core/error.h"
#include "groundwork/core/text.h"

namespace groundwork {
namespace {

// Rodrigues' formula, for the rotation that takes `up` to the axis.
Transform turn_to_axis(const Frame& frame, int axis) {
  std::array<double, 3> from{frame.up.x, frame.up.y, frame.up.z};
  const double size = std::hypot(from[0], from[1], from[2]);
  for (double& component : from) component /= size;

  // Near the opposite pole the smallest turn swings wildly with the tilt, so turn over first.
  Transform turn_over;
  if (from[axis] < -0.5) {
    turn_over.rows[1][1] = turn_over.rows[2][2] = -1;
    from = {from[0], -from[1], -from[2]};
  }
  std::array<double, 3> to{};
  to[axis] = 1;
  Transform turn;
  for (int i = 0; i < 3; ++i) {
    for (int j = 0; j < 3; ++j) {
      const double entry = (i == j) - (from[i] + to[i]) * (from[j] + to[j]) / (1 + from[axis]) + 2 * to[i] * from[j];
      turn.rows[i][j] = entry * frame.metres_per_unit;
    }
  }
  return turn * turn_over;
}

}  // namespace

Vec3 parse_up(std::string_view text) {
  const bool has_sign = text.starts_with('+') || text.starts_with('-');
  if (text.size() == 1u + has_sign) {
    const int axis = std::tolower(static_cast<unsigned char>(text.back())) - 'x';
    if (axis >= 0 && axis < 3) {
      Vec3 up;
      up[axis] = text.front() == '-' ? -1 : 1;
      return up;
    }
  }
  if (const auto numbers = parse_numbers(text); numbers && numbers->size() == 3) {
    const std::vector<double>& n = *numbers;
    const double size = std::hypot(n[0], n[1], n[2]);
    if (size > 0 && std::isfinite(size)) {
      return {static_cast<float>(n[0] / size), static_cast<float>(n[1] / size), static_cast<float>(n[2] / size)};
    }
  }
  throw Error(ErrorKind::kUsage, "up must be an axis such as +z or -y, or a vector X,Y,Z, not " + quote(text));
}

Transform to_z_up_metres(const Frame& frame) { return turn_to_axis(frame, 2); }
Transform to_y_up_metres(const Frame& frame) { return turn_to_axis(frame, 1); }

}  // namespace groundwork
