#include "groundwork/mesh/engine.h"

#include <numbers>

#include "groundwork/core/names.h"

namespace groundwork {
namespace {

constexpr std::array<std::string_view, 5> kNames{"godot", "unreal", "unity", "three", "supersplat"};

// From glTF's axes to the engine's. Each is its own inverse.
Transform engine_axes(Engine engine) {
  Transform axes;
  if (engine == Engine::kUnity) axes.rows[0][0] = -1;
  if (engine == Engine::kUnreal) std::swap(axes.rows[1], axes.rows[2]);
  return axes;
}

// The angles of the rotation R(i) R(j) R(k), by axis.
Vec3 euler_degrees(const std::array<Vec3, 3>& columns, int i, int j, int k) {
  const auto at = [&columns](int row, int column) -> double { return columns[column][row]; };
  const double sign = (i + 1) % 3 == j ? 1 : -1, cosine = std::hypot(at(i, i), at(i, j));
  const bool gimbal_lock = cosine < 1e-6;
  const auto degrees = [](double y, double x) {
    return static_cast<float>(std::atan2(y + 0.0, x) * 180 / std::numbers::pi);
  };
  Vec3 angles;
  angles[i] = gimbal_lock ? degrees(sign * at(k, j), at(j, j)) : degrees(-sign * at(j, k), at(k, k));
  angles[j] = degrees(sign * at(i, k), cosine);
  angles[k] = gimbal_lock ? 0 : degrees(-sign * at(i, j), at(i, i));
  return angles;
}

Vec3 editor_angles(Engine engine, const std::array<Vec3, 3>& columns) {
  if (engine == Engine::kThree) return euler_degrees(columns, 0, 1, 2);
  if (engine == Engine::kSupersplat) return euler_degrees(columns, 2, 1, 0);
  if (engine != Engine::kUnreal) return euler_degrees(columns, 1, 0, 2);
  // Unreal's roll and pitch turn the other way.
  const Vec3 angles = euler_degrees(columns, 2, 1, 0);
  return {0 - angles.x, 0 - angles.y, angles.z};
}

}  // namespace

Engine parse_engine(std::string_view name) { return parse_name<Engine>(kNames, name); }

std::string_view name_of(Engine engine) { return kNames[static_cast<int>(engine)]; }

std::string collision_name(Engine engine, std::string_view name) {
  // Importers rewrite other characters, each in its own way, and give some a meaning.
  std::string plain;
  for (const char letter : name) {
    const bool safe = (letter >= '0' && letter <= '9') || ((letter | 0x20) >= 'a' && (letter | 0x20) <= 'z');
    if (safe) plain += letter;
    if (!safe && !plain.empty() && !plain.ends_with('_')) plain += '_';
  }
  if (plain.ends_with('_')) plain.pop_back();
  if (plain.empty()) plain = "Scan";
  if (engine == Engine::kUnreal) return "SM_" + plain;
  return plain + (engine == Engine::kGodot ? "-colonly" : "_collision");
}

std::string unreal_hull_name(const std::string& mesh_name, std::size_t index) {
  return "UCX_" + mesh_name + (index < 10 ? "_0" : "_") + std::to_string(index);
}

Placement splat_placement(Engine engine, const Transform& from_scan, SplatAxes axes) {
  const Transform convert = engine_axes(engine);
  const Transform map = convert * from_scan * (axes == SplatAxes::kConverted ? convert : Transform{});
  Placement placement;
  placement.location = map.point({}) * (engine == Engine::kUnreal ? 100 : 1);
  std::array<Vec3, 3> columns{map.vector({1, 0, 0}), map.vector({0, 1, 0}), map.vector({0, 0, 1})};
  for (int axis = 0; axis < 3; ++axis) {
    placement.scale[axis] = length(columns[axis]) * (axis == 0 && map.determinant() < 0 ? -1 : 1);
    columns[axis] = columns[axis] / placement.scale[axis];
  }
  placement.rotation = quat_from_axes(columns);
  placement.rotation_degrees = editor_angles(engine, columns);
  return placement;
}

}  // namespace groundwork
