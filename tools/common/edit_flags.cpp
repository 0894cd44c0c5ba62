#include "common/edit_flags.h"

namespace groundwork::cli {
namespace {

Vec3 vec3_at(const std::vector<double>& numbers, std::size_t first) {
  return {static_cast<float>(numbers[first]), static_cast<float>(numbers[first + 1]),
          static_cast<float>(numbers[first + 2])};
}

Volume box_of(const std::string& text) {
  const bool turned = std::count(text.begin(), text.end(), ',') > 6;
  const std::vector<double> numbers = numbers_of(text, turned ? 9 : 6);
  return BoxVolume{vec3_at(numbers, 0), vec3_at(numbers, 3),
                   turned ? rotation_from_degrees(vec3_at(numbers, 6)) : Quat{}};
}

Volume sphere_of(const std::string& text) {
  const std::vector<double> numbers = numbers_of(text, 4);
  return SphereVolume{vec3_at(numbers, 0), static_cast<float>(numbers[3])};
}

Volume cylinder_of(const std::string& text) {
  const std::vector<double> numbers = numbers_of(text, 7);
  return CylinderVolume{vec3_at(numbers, 0), vec3_at(numbers, 3), static_cast<float>(numbers[6])};
}

void add_volume_flags(Command& command, Clips& clips, const std::string& shape, const std::string& value_name,
                      const std::string& meaning, Volume (*parse)(const std::string&)) {
  const auto add_to = [parse](std::vector<Volume>& volumes) {
    return [parse, &volumes](const std::string& text) { validate(volumes.emplace_back(parse(text))); };
  };
  command.repeatable("--keep-" + shape, value_name, "Keep only what is in this " + shape + ": " + meaning,
                     add_to(clips.keep));
  command.repeatable("--remove-" + shape, value_name, "Remove what is in this " + shape, add_to(clips.remove));
}

}  // namespace

void add_edit_flags(Command& command, EditFlags& flags) {
  add_volume_flags(command, flags.clips, "box", "X,Y,Z,SX,SY,SZ[,RX,RY,RZ]",
                   "centre, size, and degrees about X, Y, Z. All shapes are in the input's coordinates and unit",
                   box_of);
  add_volume_flags(command, flags.clips, "sphere", "X,Y,Z,R", "centre and radius", sphere_of);
  add_volume_flags(command, flags.clips, "cylinder", "X,Y,Z,X2,Y2,Z2,R", "both ends and the radius", cylinder_of);
  command.repeatable("--section", "X,Y,Z,NX,NY,NZ", "Remove all on the side of this plane that its normal points to",
                     [&flags](const std::string& text) {
                       const std::vector<double> numbers = numbers_of(text, 6);
                       flags.clips.sections.push_back({vec3_at(numbers, 0), vec3_at(numbers, 3)});
                       validate(flags.clips.sections.back());
                     });
  command.repeatable("--edits", "FILE", "Clips, blocking volumes and proxy meshes, as JSON",
                     [&flags](const std::string& text) { flags.files.emplace_back(text); });
}

Edits load_edits(const EditFlags& flags) {
  Edits edits{flags.clips, {}, {}};
  for (const std::filesystem::path& file : flags.files) read_edits(file, edits);
  return edits;
}

}  // namespace groundwork::cli
