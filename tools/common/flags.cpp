#include "common/flags.h"

#include "groundwork/mesh/local_edits.h"

namespace groundwork::cli {
namespace {

// Makes positions of the flags' numbers. The first that lies far out sets the origin of them all.
struct Placer {
  Edits* edits;
  Origin* origin;

  Vec3 operator()(const std::vector<double>& numbers, std::size_t first) const {
    if (origin == nullptr) return point_in(numbers, first);
    const Origin point{numbers[first], numbers[first + 1], numbers[first + 2]};
    if (origin->is_zero() && first == 0) {
      *origin = origin_for(1, [&](std::size_t) { return point; });
      move_edits(*edits, -*origin);
    }
    return origin->local(point);
  }
};

Volume box_of(const std::string& text, const Placer& place) {
  const bool turned = std::count(text.begin(), text.end(), ',') > 6;
  const std::vector<double> numbers = numbers_of(text, turned ? 9 : 6);
  return BoxVolume{place(numbers, 0), point_in(numbers, 3),
                   turned ? rotation_from_degrees(point_in(numbers, 6)) : Quat{}};
}

Volume sphere_of(const std::string& text, const Placer& place) {
  const std::vector<double> numbers = numbers_of(text, 4);
  return SphereVolume{place(numbers, 0), static_cast<float>(numbers[3])};
}

Volume cylinder_of(const std::string& text, const Placer& place) {
  const std::vector<double> numbers = numbers_of(text, 7);
  return CylinderVolume{place(numbers, 0), place(numbers, 3), static_cast<float>(numbers[6])};
}

void add_volume_flags(Command& command, Placer place, const std::string& shape, const std::string& value_name,
                      const std::string& meaning, Volume (*parse)(const std::string&, const Placer&)) {
  const auto add_to = [parse, place](std::vector<Volume>& volumes) {
    return [parse, place, &volumes](const std::string& text) { validate(volumes.emplace_back(parse(text, place))); };
  };
  command.repeatable("--keep-" + shape, value_name, "Keep only what is in this " + shape + ": " + meaning,
                     add_to(place.edits->clips.keep));
  command.repeatable("--remove-" + shape, value_name, "Remove what is in this " + shape,
                     add_to(place.edits->clips.remove));
}

}  // namespace

void add_edit_flags(Command& command, Edits& edits, jobs::Paths& files, Origin* origin) {
  const Placer place{&edits, origin};
  add_volume_flags(command, place, "box", "X,Y,Z,SX,SY,SZ[,RX,RY,RZ]",
                   "centre, size, and degrees about X, Y, Z. All shapes are in the input's coordinates and unit",
                   box_of);
  add_volume_flags(command, place, "sphere", "X,Y,Z,R", "centre and radius", sphere_of);
  add_volume_flags(command, place, "cylinder", "X,Y,Z,X2,Y2,Z2,R", "both ends and the radius", cylinder_of);
  command.name_setting("sections", "--section");
  command.name_setting("edit_files", "--edits");
  command.repeatable("--section", "X,Y,Z,NX,NY,NZ", "Remove all on the side of this plane that its normal points to",
                     [&clips = edits.clips, place](const std::string& text) {
                       const std::vector<double> numbers = numbers_of(text, 6);
                       clips.sections.push_back({place(numbers, 0), point_in(numbers, 3)});
                       validate(clips.sections.back());
                     });
  command.values("--edits", "FILE", files, "Clips, blocking volumes and proxy meshes, as JSON");
}

void add_mesh_output_flags(Command& command, jobs::MeshOutput& output, const std::string& default_name) {
  command.path("-o,--output", output.path, "The mesh to write: .ply, .obj or .glb (default " + default_name + ")");
  command.value("--engine", "NAME", output.engine, "Write a .glb for godot, unreal, unity, three or supersplat",
                parse_engine);
  command.overwrite_flag(output.overwrite_edited);
}

void add_frame_flags(Command& command, std::optional<Vec3>& up, std::optional<double>& metres_per_unit) {
  command.option(
      "--up", "AXIS", "The input's up: +z, -y and so on, X,Y,Z, or auto (default)",
      [&up](const std::string& text) { up = to_lower(text) == "auto" ? std::nullopt : std::optional(parse_up(text)); });
  command.number("--metres-per-unit", "M", metres_per_unit, {1e-6, 1e6},
                 "The length of the input's unit (default: what the file says, or 1)");
}

void add_build_flags(Command& command, BuildOptions& build) {
  command.flag("--check", build.check, "Write nothing; exit with 1 if an output is stale or over budget");
  command.path("--depfile", build.depfile, "Also list the files that were read, for Make or Ninja");
  command.off_switch("--no-watch", build.watches_folders,
                     "List no folders in the depfile, and give a skipped output no new date");
  command.junit_flag();
  command.before_run([&](const CommonFlags& flags) {
    build.force = flags.force;
    build.overwrite_depfile = command.is_given(kOverwriteFlag);
  });
}

void add_format_flag(Command& command, std::string& format, const std::string& formats) {
  command.value("--format", formats, format, "For a folder of inputs, where -o names a folder: what to write",
                [formats](const std::string& text) {
                  if (text.empty()) expected(formats, text);
                  return to_lower(text);
                });
}

}  // namespace groundwork::cli
