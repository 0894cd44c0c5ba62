#include "body_flags.h"
#include "commands.h"
#include "common/choice.h"
#include "common/folder_build.h"
#include "common/json_values.h"
#include "common/progress_part.h"
#include "groundwork/body_export/export.h"
#include "groundwork/core/files.h"
#include "groundwork/image/png.h"
#include "groundwork/physics/files.h"
#include "groundwork/physics/mass.h"
#include "groundwork/render/pieces.h"
#include "groundwork/shapes/fit.h"
#include "shape_source.h"

namespace groundwork::cli {
namespace {
namespace fs = std::filesystem;

enum class Format { kPhysics, kObj, kGlb };

struct Options {
  fs::path input, output, preview;
  std::optional<ShapeKind> kind;
  ShapeSettings settings;
  bool tolerance_is_percent = false, per_bone = false;
  Subject subject = Subject::kAuto;
  std::optional<PhysicsDialect> engine;
  FrameFlags frame;
  BodyFlags body;
  BuildFlags build;
  std::string folder_format;
};

Format format_of(const fs::path& output, const Options& options) {
  const std::string extension = to_lower(output.extension().string());
  if (extension == ".glb") return Format::kGlb;
  if (options.engine) throw Error(ErrorKind::kUsage, "--engine writes a .glb, so the output must end in .glb", output);
  if (extension == ".obj") return Format::kObj;
  if (extension == ".json") return Format::kPhysics;
  throw Error(ErrorKind::kUsage, "shapes are written as .physics.json, .obj or .glb", output);
}

ShapeKind kind_for(const BodyProperties& properties, const Options& options) {
  if (options.kind == ShapeKind::kMesh && properties.simulate) {
    throw Error(ErrorKind::kUsage, "a simulated body needs convex shapes, not --kind mesh");
  }
  const bool wants_mesh = properties.mobility == Mobility::kStatic && !options.per_bone;
  return options.kind.value_or(wants_mesh ? ShapeKind::kMesh : ShapeKind::kAuto);
}

FittedShapes fit(const ShapeSource& source, ShapeSettings settings, const Options& options, const Progress& progress) {
  const Mesh mesh = in_metres(source);
  if (source.up_is_known) settings.up = source.frame.up;
  if (options.tolerance_is_percent) *settings.tolerance_m *= length(bounds(mesh).size()) / 100;
  if (options.per_bone && !source.model) throw Error(ErrorKind::kBadInput, "holds splats, which have no bones");
  if (options.per_bone) return fit_bones(*source.model, source.frame.metres_per_unit, settings);
  return source.is_room ? fit_room(mesh, source.frame.up, settings, progress) : fit_prop(mesh, settings, progress);
}

ExportedBody exported(const Body& body, const ShapeSource& source, Format format, const Options& options) {
  if (format == Format::kPhysics) return {to_physics_json(body), {}, {}};
  if (format == Format::kObj) return body_to_obj(body, options.settings.hull);
  const DrawnModel drawn = source.model
                               ? DrawnModel{source.model->to_glb(source.model->geometry()), {}, source.files.front()}
                               : DrawnModel{{}, source.mesh, {}};
  return body_to_glb(body, drawn, options.engine.value_or(PhysicsDialect::kKhr), options.settings.hull);
}

// To three figures.
std::string brief(double value) {
  return to_fixed(value, std::clamp(2 - static_cast<int>(std::floor(std::log10(value + 1e-12))), 0, value > 0 ? 9 : 0));
}

Json report_of(const Body& body, const FittedShapes& fitted, const ShapeSource& source, const Options& options) {
  const MassProperties mass = mass_properties(body);
  Json json{{"as", options.per_bone ? "bones"
                   : source.is_room ? "room"
                                    : "prop"},
            {"shapes", body.shapes.size()},
            {"kinds", Json::object()},
            {"tolerance_m", json_of(fitted.tolerance_m)},
            {"mean_error_m", json_of(fitted.mean_error_m)},
            {"worst_error_m", json_of(fitted.worst_error_m)},
            {"within_tolerance", fitted.worst_error_m <= fitted.tolerance_m},
            {"mobility", name_of(mobility_of(body.properties))},
            {"simulate", body.properties.simulate},
            {"mass_kg", mass.mass_kg},
            {"volume_m3", mass.volume_m3},
            {"centre_of_mass_m", json_of(mass.centre_m)},
            {"up", json_of(body.frame.up)},
            {"metres_per_unit", body.frame.metres_per_unit}};
  for (const Shape& shape : body.shapes) {
    const char* kind = kind_name(shape.geometry);
    json["kinds"][kind] = json["kinds"].value(kind, 0) + 1;
    if (options.per_bone) json["bones"].push_back(shape.bone);
  }
  return json;
}

std::string describe_shapes(const Json& json) {
  std::string text;
  for (const auto& [kind, count] : json.at("kinds").items()) {
    const char* plural = count == 1 ? "" : kind == "box" ? "es" : "s";
    text.append(text.empty() ? "" : ", ").append(with_commas(count)).append(" ").append(kind).append(plural);
  }
  return text;
}

std::string describe_error(const Json& json) {
  return brief(json.at("mean_error_m")) + " m on average, " + brief(json.at("worst_error_m")) +
         " m at worst, for a tolerance of " + brief(json.at("tolerance_m")) + " m";
}

Image preview_of(const Body& body, const ShapeSource& source, const Json& json) {
  PiecesContent content{body.name + ": " + describe_shapes(json),
                        "Off the surface by " + describe_error(json),
                        in_metres(source),
                        {},
                        !json.at("kinds").contains("mesh"),
                        body.frame.up,
                        json.at("as") == "room"};
  for (const Shape& shape : body.shapes) content.pieces.push_back(mesh_of(shape.geometry, {200, 400}));
  return render_pieces(content);
}

std::string describe(const Json& json, const Options& options, Console& console) {
  const bool is_capped = json.at("shapes") >= options.settings.max_shapes.value_or(json.at("as") == "room" ? 1000 : 32);
  if (json.at("within_tolerance") == false && json.at("tolerance_m") > 0 && !options.per_bone &&
      (options.kind.value_or(ShapeKind::kAuto) == ShapeKind::kAuto || options.kind == ShapeKind::kDecompose)) {
    console.warn("the shapes stand up to " + brief(json.at("worst_error_m")) +
                 " m off the surface, over the tolerance of " + brief(json.at("tolerance_m")) + " m" +
                 (is_capped ? "; --max-shapes allows more" : ""));
  }
  std::string lost;
  for (const Json& key : json.at("no_place_for")) lost.append(lost.empty() ? "" : ", ").append(key.get<std::string>());
  if (!lost.empty())
    console.warn(json.at("output").get<std::string>() + " has no place for: " + lost + ". A .physics.json holds all");
  std::string text = "Wrote " + json.at("output").get<std::string>() + ": " + describe_shapes(json) + ", as " +
                     (json.at("as") == "bones" ? "" : "a ") + json.at("as").get<std::string>() + "\n  error  " +
                     describe_error(json) + "\n  body   " +
                     (json.at("simulate") == true ? "simulated" : json.at("mobility").get<std::string>()) + ", " +
                     brief(json.at("mass_kg")) + " kg, " + brief(json.at("volume_m3")) + " m³";
  for (const Json& note : json.at("notes")) text.append("\n").append(note.get<std::string>());
  return text;
}

// The library sees meshes and splats, and can't name the file that they came from.
template <typename Work>
auto naming(const fs::path& input, const Work& work) {
  try {
    return work();
  } catch (const Error& error) {
    if (!error.file().empty()) throw;
    throw Error(error.kind(), error.cause(), input, error.position());
  }
}

Report shapes(const fs::path& input, const fs::path& output, const fs::path& preview, const Options& options,
              BuildStep& step, Console& console) {
  const Format format = format_of(output, options);
  if (!preview.empty() && to_lower(preview.extension().string()) != ".png") {
    throw Error(ErrorKind::kUsage, "the preview must be a .png", preview);
  }
  fs::path body_file = options.body.file();
  if (std::error_code ignored; body_file.empty() && fs::exists(named_beside(input, ".body.json"), ignored)) {
    body_file = named_beside(input, ".body.json");
    console.info("Using " + body_file.string());
  }
  Body body{named_beside(input, "").filename().string(), {}, options.body.applied_to({}, body_file), {}};
  ShapeSettings settings = options.settings;
  settings.kind = kind_for(body.properties, options);
  if (body.properties.simulate && !has_physics(filter_of(body.properties).enabled)) {
    console.warn("the body is simulated, but has no collision in physics, so it falls through everything");
  }

  if (step.can_skip({input, body_file}, {output, preview})) return step.skipped();

  const Progress progress = console.progress();
  const ShapeSource source = naming(input, [&] {
    return read_shape_source(input, options.frame, options.subject, format == Format::kGlb || options.per_bone, console,
                             part_of(progress, 0, 0.3f));
  });
  step.also_reads(source.files);
  for (const fs::path& path : {output, preview}) {
    refuse_to_overwrite(path, source.files);
    refuse_to_overwrite(path, {body_file});
  }
  if (source.model && format == Format::kGlb) {
    for (const std::string& warning : source.model->warnings()) console.warn(warning);
  }
  static_cast<void>(OutputFile(output));  // fails now, and not after the work
  const FittedShapes fitted =
      naming(input, [&] { return fit(source, settings, options, part_of(progress, 0.3f, 0.7f)); });
  body.frame = source.frame;
  body.shapes = fitted.shapes;
  const ExportedBody file =
      naming(body_file.empty() ? input : body_file, [&] { return exported(body, source, format, options); });

  Json json{{"output", output.string()}};
  json.update(report_of(body, fitted, source, options));
  json["no_place_for"] = file.no_place_for;
  json["notes"] = file.notes;
  if (format == Format::kGlb) {
    json["engine"] = name_of(options.engine.value_or(PhysicsDialect::kKhr));
    json["matrix"] = json_of(to_y_up_metres(body.frame));
  }
  if (options.settings.tolerance_m > 0 && fitted.worst_error_m > fitted.tolerance_m) {
    json["over_budget"].push_back("the error is " + describe_error(json));
  }
  step.begin_writing();
  write_file(output, file.bytes);
  if (!preview.empty()) {
    write_png(preview, preview_of(body, source, json));
    json["preview"] = preview.string();
  }
  return {json, describe(json, options, console)};
}

ExitCode run(const Options& options, Console& console) {
  if (!is_folder_of_inputs(options.input)) {
    if (!options.folder_format.empty())
      throw Error(ErrorKind::kUsage, "--format is for a folder of inputs; -o names one file");
    const fs::path fallback = named_beside(options.input, options.engine ? ".physics.glb" : ".physics.json");
    return run_step(options.build, console, [&](BuildStep& step) {
      return shapes(options.input, options.output.empty() ? fallback : options.output, options.preview, options, step,
                    console);
    });
  }
  if (to_lower(options.preview.extension().string()) == ".png") {
    throw Error(ErrorKind::kUsage, "for a folder of inputs, --preview names a folder", options.preview);
  }
  const std::string format = !options.folder_format.empty() ? options.folder_format : options.engine ? "glb" : "json";
  const auto work = [&](const fs::path& input, const fs::path& output, BuildStep& step) {
    const fs::path picture = options.preview / named_beside(input, ".physics.png").lexically_relative(options.input);
    return shapes(input, output, options.preview.empty() ? fs::path() : picture, options, step, console);
  };
  return run_folder({options.input, options.output, {}, [&](const fs::path&) { return ".physics." + format; }, work},
                    options.build, console);
}

}  // namespace

void add_shapes(Program& program) {
  Command& command =
      program.add("shapes", "Fit simple shapes to a mesh or a scan, and give them physics properties",
                  {"gscollide shapes Kettle.obj --simulate --mass 1.2 --preview Kettle.png",
                   "gscollide shapes Chair.glb --max-shapes 16 --engine unreal -o out/Chair.glb",
                   "gscollide shapes Fox.glb --per-bone", "gscollide shapes Flat.sog -o Flat.shapes.obj"});
  auto& options = command.options<Options>();
  ShapeSettings& settings = options.settings;
  command.positional("INPUT", options.input, "glTF, GLB, OBJ, PLY, STL or FBX; splats; or a folder of them");
  command.path("-o,--output", options.output, "A .physics.json, .obj or .glb (default <Name>.physics.json)");
  command.option("--engine", "NAME", "Write a .glb with khr (default) or omi extensions, or godot or unreal names",
                 [&options](const std::string& text) { options.engine = parse_physics_dialect(text); });
  command.path("--preview", options.preview, "Also draw the shapes over the input, as PNG");
  command.option(
      "--kind", "KIND", "auto, box, sphere, capsule, hull, decompose or mesh (default auto; mesh if static)",
      [&options](const std::string& text) {
        options.kind = choice_of<ShapeKind>(text, {"auto", "box", "sphere", "capsule", "hull", "decompose", "mesh"});
      });
  command.option("--as", "WHAT", "auto (default), prop or room", [&options](const std::string& text) {
    options.subject = choice_of<Subject>(text, {"auto", "prop", "room"});
  });
  command.flag("--per-bone", options.per_bone, "Fit a capsule or a hull to each bone of a skinned mesh");
  command.option("--tolerance", "M|N%",
                 "How far shapes may stand off the surface (default 2% of a prop, 0.1 in a room)",
                 [&options](const std::string& text) {
                   options.tolerance_is_percent = text.ends_with('%');
                   options.settings.tolerance_m = options.tolerance_is_percent
                                                      ? number_in(text.substr(0, text.size() - 1), {0, 100})
                                                      : number_in(text, {0, 1e9});
                 });
  command.number("--max-shapes", "N", settings.max_shapes, {1, 100'000}, "A hard cap (default 32; 1000 for a room)");
  command.number("--max-vertices", "N", settings.hull.max_vertices, {4, 1024}, "Of a hull");
  command.number("--max-planes", "N", settings.hull.max_planes, {4, 2048}, "Of a hull");
  add_frame_flags(command, options.frame);
  options.body.add_all_flags(command);
  add_format_flag(command, options.folder_format, {"json", "obj", "glb"});
  add_build_flags(command, options.build);
  command.on_run([&options](Console& console) { return run(options, console); });
}

}  // namespace groundwork::cli
