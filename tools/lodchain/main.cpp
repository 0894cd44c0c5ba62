#include "common/flags.h"
#include "groundwork/jobs/lodchain.h"

namespace groundwork::cli {
namespace {

std::vector<double> list_of(const std::string& text) {
  const auto numbers = parse_numbers(text);
  if (!numbers) expected("numbers with commas between them", text);
  return *numbers;
}

void add_build(Program& program) {
  Command& command = program.add("build", "Make a chain of levels, and its manifest",
                                 {"lodchain build Rock.glb -o out/Rock.glb",
                                  "lodchain build Rock.fbx --triangles 5000,1500,300 --split -o out/Rock.glb",
                                  "lodchain build Scan.spz --ratios 1,0.5,0.25,0.1 -o out/lod-meta.json"});
  auto& request = command.request<jobs::BuildLods>();
  command.positional("MODEL", request.input,
                     "glTF, GLB, OBJ, PLY, STL or FBX; splats: PLY, SPZ, SOG, LCC and others; or a folder of them");
  command.path("-o,--output", request.output, "The file to write; the manifest goes beside it");
  int& target_flags = command.options<int>();
  const auto add_targets = [&](const char* name, LodTargets::Kind kind, const char* help) {
    command.option(name, "LIST", help, [&, kind](const std::string& text) {
      validate(request.targets = {kind, list_of(text)});
      request.insists_on_targets = true;
      if (++target_flags > 1) throw Error(ErrorKind::kUsage, "give only one of --ratios, --triangles and --errors");
    });
  };
  add_targets("--ratios", LodTargets::kRatios, "Each level's most, as a share of the input (default 1,0.3,0.06)");
  add_targets("--triangles", LodTargets::kCounts, "Each level's most triangles or splats, for the whole model");
  add_targets("--errors", LodTargets::kErrors, "Each level's largest error, in the model's unit");
  command.values("--level", "FILE", request.given_levels,
                 "A level that an artist made, in place of generated ones; finest first", path_of);
  command.name_setting("given_levels", "--level");
  command.flag("--impostor", request.impostor, "Add a last level of a few cards, with pictures of the model");
  command.flag("--split", request.split, "Write <OUT stem>_LOD<n> files, in place of one with MSFT_lod");
  command.flag("--unity", request.unity, "Write sibling _LOD<n> nodes, in place of MSFT_lod");
  command.flag("--share-textures", request.share_textures, "With --split, write each texture once, beside the levels");
  command.flag("--compress", request.compress, "Compress the meshes with EXT_meshopt_compression");
  command.overwrite_flag(request.overwrite_edited);
  command.number("--spz-version", "N", request.spz_version, {2, 3}, "Of an .spz; older viewers need 2");
  command.flag("--lock-border", request.lock_border, "Keep open edges exactly, for modular pieces and chunks");
  command.number("--pixel-error", "PIXELS", request.view.pixel_error, {0.01, 1000}, "How large an error may look");
  command.number("--fov", "DEGREES", request.view.fov_degrees, {1, 179}, "The vertical field of view");
  command.number("--screen-height", "PIXELS", request.view.screen_height_pixels, {16, 65536}, "The screen's height");
  command.value("--distances", "LIST", request.distances,
                "Where the levels after the first start, in place of the derived distances", list_of);
  add_format_flag(command, request.format, "ply|spz|sog|streamed");
  add_build_flags(command, request.build);
}

void add_select(Program& program) {
  Command& command = program.add("select", "Print the level to draw at a distance, or 'culled'",
                                 {"lodchain select Rock.lod.json --distance 45"});
  auto& request = command.request<jobs::SelectLod>();
  command.positional("MANIFEST", request.manifest, "A .lod.json");
  auto& distance = command.options<std::optional<double>>();
  command.number("--distance", "D", distance, {0, 1e30}, "From the camera to the model's centre");
  command.number("--bias", "B", request.settings.bias, {0.001, 1000}, "Above 1, finer levels are kept further out");
  command.number("--hysteresis", "SHARE", request.settings.hysteresis, {0, 0.9},
                 "How far a threshold must be passed, to leave --current");
  command.number("--current", "LEVEL", request.settings.current, {0, 16}, "The level drawn so far");
  command.before_run([&](const CommonFlags&) {
    if (!distance) throw Error(ErrorKind::kUsage, "--distance is required; see --help");
    request.distance = *distance;
  });
}

void add_preview(Program& program) {
  Command& command = program.add("preview", "Draw the levels side by side, close up and at their switch distances",
                                 {"lodchain preview Rock.lod.json -o Rock.png"});
  auto& request = command.request<jobs::PreviewLods>();
  command.positional("MANIFEST", request.input, "A .lod.json, or the file that it was written with");
  command.path("-o,--output", request.output, "The picture (default <Name>.lod.png)");
  command.overwrite_flag(request.overwrite_edited);
  command.number("--size", "PIXELS", request.view_pixels, {160, 1600}, "The side of each view");
}

}  // namespace
}  // namespace groundwork::cli

int main(int argc, char** argv) {
  using namespace groundwork::cli;
  Program program("lodchain", "Levels of detail for meshes and splats, with switch points from their measured error");
  add_build(program);
  add_select(program);
  add_preview(program);
  return program.run(argc, argv);
}
