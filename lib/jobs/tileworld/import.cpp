// import and learn, which both write a tile set.
#include "groundwork/core/names.h"
#include "groundwork/jobs/steps.h"
#include "groundwork/jobs/tileworld.h"
#include "report.h"

namespace groundwork::jobs {
namespace {

// Those of one role that were taken for the same share a line.
std::string describe_pieces(const std::vector<tiles::KitPiece>& pieces, Json& json) {
  constexpr std::array<const char*, 3> kKeys{"tile", "prop", "left_out"}, kHeadings{"Tiles", "Props", "Left out"};
  std::array<std::map<std::string, std::vector<std::string>>, 3> sorted;
  for (const tiles::KitPiece& piece : pieces) {
    json["pieces"].push_back(
        {{"name", piece.name}, {"role", kKeys[static_cast<int>(piece.role)]}, {"note", piece.note}});
    sorted[static_cast<int>(piece.role)][piece.note].push_back(piece.name);
  }
  std::string text;
  for (int role = 0; role < 3; ++role) {
    if (!sorted[role].empty())
      text.append("\n").append(kHeadings[role]).append(role < 2 ? ", guessed from their shapes:" : ":");
    for (const auto& [note, names] : sorted[role]) text.append("\n  ").append(note).append(": ").append(listed(names));
  }
  return text;
}

Result report_on(const tiles::Imported& imported, const Path& output, Step& step, Log& log) {
  step.also_reads(imported.files);
  for (const std::string& warning : imported.warnings) log.warn(warning);
  Result result{{{"output", output.string()}}};
  result.text = "Wrote " + output.string() + ": " + describe_set(imported.set, result.json);
  result.json["cell_size_m"] = json_of(imported.set.cell_size_m);
  result.json["notes"] = imported.notes;
  for (const std::string& note : imported.notes) result.text.append("\n").append(note);
  result.text += describe_pieces(imported.pieces, result.json);
  return result;
}

Result import_set(const ImportTiles& request, Step& step, Log& log) {
  const auto& [subset, cell_size_m, rotate, mirror, cell_width_m, include, exclude, rules] = request.settings;
  step.depends_on(subset, cell_size_m, rotate, mirror, cell_width_m, include, exclude);
  refuse_to_overwrite(request.output, {request.source, rules});
  step.owns_outputs(request.overwrite_edited);
  if (step.can_skip({request.source, rules}, {request.output})) return {};
  step.begin_writing();
  return report_on(import_tiles(request.source, request.output, request.settings), request.output, step, log);
}

Result learn_set(const LearnTiles& request, Step& step, Log& log) {
  const auto& [tile_size, cell_size_m, pattern, rules] = request.settings;
  step.depends_on(tile_size, cell_size_m, pattern);
  Paths inputs = request.examples;
  inputs.push_back(rules);
  refuse_to_overwrite(request.output, inputs);
  step.owns_outputs(request.overwrite_edited);
  if (step.can_skip(inputs, {request.output})) return {};
  step.begin_writing();
  return report_on(learn_tiles(request.examples, request.output, request.settings), request.output, step, log);
}

}  // namespace

Report run(const ImportTiles& request, const Context& context) {
  return run_step("tileworld import", request, context, import_set);
}

Report run(const LearnTiles& request, const Context& context) {
  return run_step("tileworld learn", request, context, learn_set);
}

}  // namespace groundwork::jobs
