#include "body_changes.h"
#include "groundwork/build/ownership.h"
#include "groundwork/image/png.h"
#include "groundwork/jobs/steps.h"
#include "groundwork/physics/mass.h"
#include "groundwork/render/pieces.h"
#include "groundwork/splat/read.h"
#include "shape_source.h"

namespace groundwork::jobs {
namespace {
namespace fs = std::filesystem;

enum class Format { kPhysics, kObj, kGlb, kUrdf, kMjcf };

Format format_of(const Path& output, const FitShapes& request) {
  const std::string extension = extension_of(output);
  if (extension == ".glb") return Format::kGlb;
  if (request.engine) throw misuse("`engine` writes a .glb, so the output must end in .glb", output);
  if (extension == ".obj") return Format::kObj;
  if (extension == ".json") return Format::kPhysics;
  if (extension == ".urdf") return Format::kUrdf;
  if (extension == ".mjcf") return Format::kMjcf;
  throw Error(ErrorKind::kUsage, "shapes are written as .physics.json, .obj, .glb, .urdf or .mjcf", output);
}

ShapeKind kind_for(const BodyProperties& properties, Format format, const FitShapes& request) {
  if (request.kind == ShapeKind::kMesh && properties.simulate) {
    throw misuse("a simulated body needs convex shapes, not `kind` mesh");
  }
  const bool wants_mesh = properties.mobility == Mobility::kStatic && !request.per_bone && format != Format::kMjcf;
  return request.kind.value_or(wants_mesh ? ShapeKind::kMesh : ShapeKind::kAuto);
}

FittedShapes fit(const ShapeSource& source, ShapeSettings settings, const FitShapes& request,
                 const Progress& progress) {
  const Mesh mesh = request.ramps ? with_ramps(in_metres(source), source.frame.up) : in_metres(source);
  if (source.up_is_known) settings.up = source.frame.up;
  if (request.tolerance_is_percent && settings.tolerance_m) *settings.tolerance_m *= length(bounds(mesh).size()) / 100;
  if (request.per_bone && !source.model) throw Error(ErrorKind::kBadInput, "holds splats, which have no bones");
  if (request.per_node && !source.model) throw Error(ErrorKind::kBadInput, "holds splats, which have no nodes");
  if (request.per_node) return fit_nodes(*source.model, source.frame.metres_per_unit, settings, progress);
  if (request.per_bone) return fit_bones(*source.model, source.frame.metres_per_unit, settings);
  return source.is_room ? fit_room(mesh, source.frame.up, settings, progress) : fit_prop(mesh, settings, progress);
}

ExportedBody exported(const Body& body, const ShapeSource& source, const Path& output, const FitShapes& request) {
  const Format format = format_of(output, request);
  if (format == Format::kUrdf) return body_to_urdf(body, source.mesh, output.stem().string() + "_urdf");
  if (format == Format::kMjcf) return body_to_mjcf(body, source.mesh, output.stem().string() + "_mjcf");
  if (format == Format::kPhysics) return {to_physics_json(body), {}, {}};
  if (format == Format::kObj) return body_to_obj(body, request.hull, source.origin);
  const DrawnModel drawn =
      source.model ? DrawnModel{source.model->moved_to({}).to_glb(source.model->geometry()), {}, source.files.front()}
                   : DrawnModel{{}, source.mesh, {}};
  return body_to_glb(body, drawn, request.engine.value_or(PhysicsDialect::kKhr), request.hull);
}

Json report_of(const Body& body, const FittedShapes& fitted, const ShapeSource& source, const FitShapes& request) {
  const MassProperties mass = mass_properties(body);
  Json json{{"as", request.per_bone   ? "bones"
                   : request.per_node ? "nodes"
                   : source.is_room   ? "room"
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
    const char* kind = cylinder_of(shape.geometry) != nullptr ? "cylinder" : kind_name(shape.geometry);
    json["kinds"][kind] = json["kinds"].value(kind, 0) + 1;
    if (request.per_bone || request.per_node) json["bones"].push_back(shape.bone);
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

std::string describe(const Json& json, const FitShapes& request, Log& log) {
  const bool is_capped = json.at("shapes") >= request.max_shapes.value_or(json.at("as") == "room" ? 1000 : 32);
  if (json.at("within_tolerance") == false && json.at("tolerance_m") > 0 && !request.per_bone &&
      (request.kind.value_or(ShapeKind::kAuto) == ShapeKind::kAuto || request.kind == ShapeKind::kDecompose)) {
    log.warn("the shapes stand up to " + brief(json.at("worst_error_m")) +
             " m off the surface, over the tolerance of " + brief(json.at("tolerance_m")) + " m" +
             (is_capped ? "; to allow more shapes, add " + log.name("max_shapes") + " " +
                              std::to_string(2 * json.at("shapes").get<std::size_t>())
                        : "; to accept that, add " + log.name("tolerance") + " " +
                              brief(1.01 * json.at("worst_error_m").get<double>())));
  }
  const std::string lost = list_of(json.at("no_place_for"));
  if (!lost.empty())
    log.warn(json.at("output").get<std::string>() + " has no place for: " + lost + ". To keep all, add " +
             log.name("output") + " NAME.physics.json");
  std::string text = "Wrote " + json.at("output").get<std::string>() + ": " + describe_shapes(json) + ", as " +
                     (json.contains("bones") ? "" : "a ") + json.at("as").get<std::string>() + "\n  error  " +
                     describe_error(json) + "\n  body   " +
                     (json.at("simulate") == true ? "simulated" : json.at("mobility").get<std::string>()) + ", " +
                     brief(json.at("mass_kg")) + " kg, " + brief(json.at("volume_m3")) + " m³";
  for (const Json& note : json.at("notes")) text.append("\n").append(note.get<std::string>());
  return text;
}

Result shapes(const FitShapes& request, Step& step, Log& log) {
  const Path &input = request.input, &preview = request.preview;
  const Path output =
      request.output.empty() ? named_beside(input, request.engine ? ".physics.glb" : ".physics.json") : request.output;
  const Format format = format_of(output, request);
  require_png(preview);
  Path body_file = request.body.file;
  if (body_file.empty()) step.looks_for({named_beside(input, ".body.json")});
  if (std::error_code ignored; body_file.empty() && fs::exists(named_beside(input, ".body.json"), ignored)) {
    body_file = named_beside(input, ".body.json");
    log.info("Using " + body_file.string());
  }
  Body body{named_beside(input, "").filename().string(), {}, changed({}, {body_file, request.body.json}), {}};
  const ShapeSettings settings{
      kind_for(body.properties, format, request), request.tolerance, request.max_shapes, request.hull, {}};
  if (body.properties.simulate && !has_physics(filter_of(body.properties).enabled)) {
    log.warn(
        "the body is simulated, but has no collision in physics, so it falls through everything; to give it some, "
        "add " +
        log.name("collision") + " both");
  }

  step.depends_on(request.engine, settings.kind, request.subject, request.per_bone, request.tolerance,
                  request.tolerance_is_percent, request.max_shapes, request.hull.max_vertices, request.hull.max_planes,
                  request.frame.up, request.frame.metres_per_unit, request.body.json);
  step.depends_on(request.per_node, request.ramps);
  // An OBJ and a picture tell by themselves whether they are ours.
  if (format != Format::kObj) step.owns_outputs(request.overwrite_edited, ".png");
  refuse_to_overwrite(output, {input, body_file});
  std::optional<Scan> scan;
  Paths inputs{input, body_file};
  if (holds_scan(input)) {
    scan.emplace(Paths{input}, settings_of(request.frame), request.scan, log);
    step.depends_on(fingerprint(scan->settings().collision), scan->settings().level);
    inputs.insert(inputs.end(), scan->files().begin(), scan->files().end());
    refuse_to_overwrite(output, scan->files());
    step.looks_for(scan->looked_for());
  }
  if (!scan && (request.scan.known_length || !request.scan.cameras.empty()))
    throw misuse("`known_length` and `cameras` are for splats; give `metres_per_unit`", input);
  if (step.can_skip(inputs, {output, preview})) return {};

  const ShapeSource source = naming(input, [&] {
    return read_shape_source(request, scan, format == Format::kGlb || request.per_bone || request.per_node, log,
                             log.progress(0, 0.3f));
  });
  step.also_reads(source.files);
  for (const Path& path : {output, preview}) {
    refuse_to_overwrite(path, source.files);
    refuse_to_overwrite(path, {body_file});
  }
  if (format == Format::kObj) build::claim_mesh(output, request.overwrite_edited, false);
  claim_png(preview, request.overwrite_edited);
  if (source.model && (format == Format::kGlb || !source.origin.is_zero())) {
    for (const std::string& warning : source.model->warnings()) log.warn(warning);
  }
  static_cast<void>(OutputFile(output));  // fails now, and not after the work
  const FittedShapes fitted = naming(input, [&] { return fit(source, settings, request, log.progress(0.3f, 0.7f)); });
  body.frame = source.frame;
  body.shapes = fitted.shapes;
  const ExportedBody file =
      naming(body_file.empty() ? input : body_file, [&] { return exported(body, source, output, request); });

  Json json{{"output", output.string()}};
  json.update(report_of(body, fitted, source, request));
  json["no_place_for"] = file.no_place_for;
  json["notes"] = file.notes;
  if (format == Format::kGlb) {
    json["engine"] = name_of(request.engine.value_or(PhysicsDialect::kKhr));
    json["matrix"] = json_of(to_y_up_metres(body.frame) * translation_by(-source.origin));
  }
  if (format != Format::kObj) state_origin(source.origin, output, json, log);
  for (const std::string& warning : file.warnings) log.warn(warning);
  if (request.tolerance > 0 && fitted.worst_error_m > fitted.tolerance_m) {
    json["over_budget"].push_back("the error is " + describe_error(json));
  }
  step.begin_writing();
  write_file(output, file.bytes);
  for (const auto& [name, bytes] : file.side_files) {
    refuse_to_overwrite(output.parent_path() / name, source.files);
    write_file(output.parent_path() / name, bytes);
  }
  if (!preview.empty()) {
    write_png(preview, preview_of(body, source, json));
    json["preview"] = preview.string();
  }
  return {json, describe(json, request, log)};
}

}  // namespace

Report run(const FitShapes& request, const Context& context) {
  constexpr std::string_view kJob = "gscollide shapes";
  if (request.per_node && (request.per_bone || request.ramps))
    throw misuse("`per_node` goes with neither `per_bone` nor `ramps`");
  if (!is_folder_build(request.input, request.format, {"json", "obj", "glb", "urdf", "mjcf"}))
    return run_step(kJob, request, context, shapes);
  if (extension_of(request.preview) == ".png")
    throw misuse("for a folder of inputs, `preview` names a folder", request.preview);
  const std::string format = !request.format.empty() ? request.format : request.engine ? "glb" : "json";
  const auto work = [&](const Path& input, const Path& output, Step& step, Log& log) {
    FitShapes one = request;
    one.input = input;
    one.output = output;
    if (!one.preview.empty()) one.preview /= named_beside(input, ".physics.png").lexically_relative(request.input);
    return shapes(one, step, log);
  };
  return run_folder(kJob, request.build, context,
                    {request.input, request.output, {}, [&](const Path&) { return ".physics." + format; }, work});
}

}  // namespace groundwork::jobs
