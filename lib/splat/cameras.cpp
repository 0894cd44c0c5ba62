// The trainers' camera files.
#include <utility>

#include "decode.h"
#include "groundwork/containers/json.h"
#include "groundwork/containers/words.h"
#include "groundwork/core/files.h"
#include "groundwork/core/text.h"
#include "groundwork/geometry/plane_fit.h"
#include "groundwork/splat/side_files.h"

namespace groundwork {
namespace fs = std::filesystem;
using namespace splat_io;
namespace {

struct Camera {
  Vec3 position, right, up, forward;
};
using Cameras = std::vector<Camera>;

// `y_sign` is 1 where a camera's y points up and its z back, and -1 where they point down and ahead.
Camera camera_of(const Transform& to_world, float y_sign) {
  const auto axis = [&](Vec3 local) { return normalized(to_world.vector(local)); };
  return {to_world.point({}), axis({1, 0, 0}), axis({0, y_sign, 0}), axis({0, 0, -y_sign})};
}

Transform matrix_of(const JsonValue& rows, std::size_t columns) {
  Transform matrix;
  for (std::size_t row = 0; row < 3; ++row) {
    const std::vector<double> numbers = rows.at(row).numbers(columns);
    std::copy(numbers.begin(), numbers.end(), matrix.rows[row].begin());
  }
  if (!std::isnormal(matrix.determinant())) rows.fail("is no rotation");
  return matrix;
}

// From a quaternion, w first, and a translation, that lead from the world to the camera.
Camera colmap_camera(const std::array<double, 7>& pose) {
  const auto at = [&](int i) { return static_cast<float>(pose[i]); };
  return camera_of(make_transform({at(4), at(5), at(6)}, unit_quat({at(0), at(1), at(2), at(3)})).inverse(), -1);
}

// An image has two lines. The second lists its points, and may be empty.
Cameras read_colmap_text(const InputFile& file) {
  Cameras cameras;
  std::size_t number = 0;
  for (std::string_view text = without_bom(file.bytes()); !text.empty();) {
    std::string_view line = trimmed(take_line(text));
    ++number;
    if (line.empty() || line.starts_with('#')) continue;
    take_word(line);
    std::array<double, 7> pose{};
    for (double& value : pose) {
      const std::optional<double> parsed = parse_number(take_word(line));
      if (!parsed) {
        refuse(file.path(),
               "is not a cameras.json, a transforms.json, a poses.json, or COLMAP's images.txt or images.bin",
               "line " + with_commas(number));
      }
      value = *parsed;
    }
    cameras.push_back(colmap_camera(pose));
    take_line(text);
    ++number;
  }
  return cameras;
}

Cameras read_colmap_binary(const InputFile& file) {
  constexpr std::uint64_t kPointBytes = 24;
  const std::string_view bytes = file.bytes();
  std::uint64_t at = 0;
  const auto take = [&](std::uint64_t size) {
    if (size > bytes.size() - at) refuse(file.path(), "is cut short, or is not COLMAP's images.bin");
    return bytes.data() + std::exchange(at, at + size);
  };
  Cameras cameras;
  for (auto left = load<std::uint64_t>(take(8)); left > 0; --left) {
    cameras.push_back(
        colmap_camera(load<std::array<double, 7>>(take(64) + 4)));  // between two numbers that name things
    while (*take(1) != '\0') {
    }
    take(std::min<std::uint64_t>(load<std::uint64_t>(take(8)), bytes.size()) * kPointBytes);
  }
  return cameras;
}

Cameras read_3dgs(const JsonValue& list) {
  Cameras cameras;
  for (const JsonValue& entry : list.items())
    cameras.push_back(camera_of(make_transform(entry["position"].vec3()) * matrix_of(entry["rotation"], 3), -1));
  return cameras;
}

Cameras read_nerfstudio(const JsonValue& json, const fs::path& scan, std::vector<fs::path>& files) {
  Transform to_scan;
  for (const fs::path& beside : {scan, json.file()}) {
    const fs::path path = beside.parent_path() / "dataparser_transforms.json";
    if (std::error_code ignored; !fs::is_regular_file(path, ignored)) continue;
    const JsonValue parser = JsonValue::read(files.emplace_back(path));
    const auto scale = static_cast<float>(parser["scale"].number());
    to_scan = make_transform({}, {}, {scale, scale, scale}) * matrix_of(parser["transform"], 4);
    // The parser's matrix starts from COLMAP's frame, which these cameras have already left.
    if (json.has("applied_transform")) to_scan = to_scan * matrix_of(json["applied_transform"], 4).inverse();
    break;
  }
  Cameras cameras;
  for (const JsonValue& frame : json["frames"].items())
    cameras.push_back(camera_of(to_scan * matrix_of(frame["transform_matrix"], 4), 1));
  return cameras;
}

// People tilt a camera up and down, but seldom roll it. So up is across all the cameras' right-hand directions; where
// they all face one way, their own up settles the rest. Empty if they were held every which way, or on their side.
std::optional<Vec3> up_of(const Cameras& cameras) {
  constexpr float kOwnUpWeight = 0.02f, kMostMeanSquareRoll = 0.1f, kMostCommonRight = 0.8f, kLeastSign = 0.2f;
  PlaneFit level;
  Vec3 above, right, ahead;
  const float share = 1.f / cameras.size();
  for (const Camera& camera : cameras) {
    for (const float sign : {-1.f, 1.f}) {
      level.add(camera.right * sign);
      level.add(camera.forward * sign, kOwnUpWeight);
    }
    above += (camera.up - camera.forward / 2) * share;  // a drone looks straight down
    right += camera.right * share;
    ahead += camera.forward * share;
  }
  const FittedPlane plane = level.plane();
  const bool turns_about_right = length(right) > kMostCommonRight && length(ahead) < length(right) / 2;
  const float sign = dot(plane.normal, above);
  if (plane.variances.z > kMostMeanSquareRoll || turns_about_right || !(std::abs(sign) > kLeastSign))
    return std::nullopt;
  return plane.normal * std::copysign(1.f, sign);
}

}  // namespace

SideFacts read_cameras(const fs::path& path, const fs::path& scan) {
  SideFacts facts{.source = "cameras", .files = {path}};
  const InputFile file(path);
  const std::string_view start = trimmed(without_bom(file.bytes().substr(0, 256)));
  Cameras cameras;
  if (file.bytes().substr(0, 8).ends_with(std::string(4, '\0'))) {
    cameras = read_colmap_binary(file);
  } else if (!start.starts_with('[') && !start.starts_with('{') && to_lower(path.extension().string()) != ".json") {
    cameras = read_colmap_text(file);
  } else if (const JsonValue json = JsonValue::parse(file.bytes(), path); json.is_array()) {
    cameras = read_3dgs(json);
  } else if (json.has("poses")) {
    facts = {"xgrids", Vec3{0, 0, 1}, 1.0, {}, {path}};
    for (const JsonValue& pose : json["poses"].items()) facts.viewpoints.push_back(pose["T"].vec3());
  } else {
    cameras = read_nerfstudio(json, scan, facts.files);
  }
  for (const Camera& camera : cameras) {
    if (!is_finite(camera.position + camera.right + camera.up)) refuse(path, "a camera has a NaN or infinite value");
    facts.viewpoints.push_back(camera.position);
  }
  if (facts.viewpoints.empty()) refuse(path, "lists no cameras");
  if (!cameras.empty()) facts.up = up_of(cameras);
  return facts;
}

}  // namespace groundwork
