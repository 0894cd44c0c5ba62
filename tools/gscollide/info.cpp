#include "commands.h"
#include "common/frame_flags.h"
#include "common/json_values.h"
#include "groundwork/splat/read.h"
#include "orientation.h"

namespace groundwork::cli {
namespace {

struct InfoOptions {
  std::vector<std::filesystem::path> inputs;
  SplatReadSettings reading{SplatDetail::kBaseColour};  // helps to tell floor from ceiling
  FrameFlags frame;
};

ExitCode run_info(const InfoOptions& options, Console& console) {
  const SplatScene scene = read_splats(options.inputs, options.reading);
  const Box box = bounds(scene.splats);

  Json result{{"format", scene.format},
              {"splats", scene.splats.size()},
              {"min", json_of(box.min)},
              {"max", json_of(box.max)},
              {"skipped", scene.skipped}};
  std::string text = "format   " + scene.format + "\nsplats   " + with_commas(scene.splats.size());
  if (scene.skipped > 0) text += "\nskipped  " + with_commas(scene.skipped) + " with a NaN or infinite value";
  text += "\nmin      " + text_of(box.min) + "\nmax      " + text_of(box.max);
  SurveySettings settings;
  settings.up = options.frame.up;
  settings.metres_per_unit = options.frame.metres_per_unit;
  add_orientation(orient_scene(scene.splats, settings), result);
  warn_of_doubts(result, console);
  text += "\nup       " + describe_up(result);
  console.result(result, text);
  return kDone;
}

}  // namespace

void add_info(Program& program) {
  Command& command = program.add("info", "Describe a splat scene",
                                 {"gscollide info scan.sog", "gscollide info city/lod-meta.json --level 2 --json"});
  auto& options = command.options<InfoOptions>();
  command.positionals("SCENE", options.inputs, "Splat files or scene folders, read as one scene");
  command.number("--level", "N", options.reading.level, {0, 63}, "Level of detail to read; 0 is the finest");
  add_frame_flags(command, options.frame);
  command.on_run([&options](Console& console) { return run_info(options, console); });
}

}  // namespace groundwork::cli
