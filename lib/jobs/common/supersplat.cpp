#include "groundwork/jobs/supersplat.h"

#include "groundwork/jobs/steps.h"

namespace groundwork::jobs {
namespace {

constexpr Transform kAboutZ{{{{-1, 0, 0, 0}, {0, -1, 0, 0}, {0, 0, 1, 0}}}};

// Empty for a format that the viewer does not open.
std::optional<Transform> viewer_turn(const Path& scene) {
  const std::string extension = extension_of(scene);
  if (extension == ".spz") return Transform{};
  if (extension == ".lcc2") return to_y_up_metres({});
  if (scene.empty() || extension == ".ply" || extension == ".sog" || extension == ".json") return kAboutZ;
  return std::nullopt;
}

// splat-transform turns what it reads like this, and applies its own flags after that.
Transform converter_turn(const Path& scene) {
  return extension_of(scene).starts_with(".lcc") ? Transform{{{{-1, 0, 0, 0}, {0, 0, 1, 0}, {0, 1, 0, 0}}}} : kAboutZ;
}

std::string shell_word(const Path& path) {
  std::string text = (path.string().starts_with('-') ? "./" : "") + path.string();
  const auto is_plain = [](unsigned char letter) {
    return std::isalnum(letter) != 0 || std::string_view("./_-").find(static_cast<char>(letter)) != std::string::npos;
  };
  if (std::all_of(text.begin(), text.end(), is_plain)) return text;
  std::string word = "'";
  for (const char letter : text) word += letter == '\'' ? std::string("'\\''") : std::string(1, letter);
  return word + "'";
}

}  // namespace

Transform to_supersplat(const Frame& frame, const Path& scene) {
  constexpr float kCosHarmlessTilt = 0.9986f;  // 3 degrees
  constexpr double kHarmlessScaleError = 0.05;
  const std::optional<Transform> shown = viewer_turn(scene);
  if (shown && shown->vector(frame.up).y > kCosHarmlessTilt &&
      std::abs(frame.metres_per_unit - 1) < kHarmlessScaleError)
    return *shown;
  const Transform read = converter_turn(scene);
  return to_y_up_metres({read.vector(frame.up), frame.metres_per_unit}) * read;
}

Result with_supersplat_steps(Result result, const Transform& from_scan, const Path& scene) {
  const Placement placement = splat_placement(Engine::kSupersplat, from_scan);
  result.json["placement"] = json_of(placement);
  result.json["turn_command"] = Json();
  result.text += "\nGive it to the SuperSplat viewer as ?collision=";
  if (viewer_turn(scene) == from_scan) {
    result.text += scene.empty() ? ", with the splats as a .ply or a .sog" : ", with the splats as they are";
    return result;
  }
  const Placement turn = splat_placement(Engine::kSupersplat, from_scan * converter_turn(scene).inverse());
  const Vec3 degrees = turn.rotation_degrees;
  const auto text = [](float angle) { return to_text(rounded(angle, 1e4) + 0.0); };
  const Path input = scene.empty() ? "SCAN.ply" : scene;
  const std::string command = "splat-transform " + shell_word(input) + " --rotate=" + text(degrees.x) + "," +
                              text(degrees.y) + "," + text(degrees.z) + " --scale=" + to_text(turn.scale.x) + " " +
                              shell_word(named_beside(input, ".upright.sog"));
  result.json["turn_command"] = command;
  result.text +=
      ". The viewer would not show these splats upright and in metres, so give it those that this writes:\n  " +
      command;
  return result;
}

}  // namespace groundwork::jobs
