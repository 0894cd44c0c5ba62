#include "groundwork/core/files.h"
#include "groundwork/image/png.h"
#include "groundwork/jobs/log.h"
#include "groundwork/jobs/steps.h"
#include "groundwork/jobs/tileworld.h"
#include "groundwork/tiles/diagnose.h"
#include "report.h"

namespace groundwork::jobs {
namespace {

std::string describe(const tiles::TileSet& set, const tiles::UnmatchedFace& face, Json& json) {
  json = {{"tile", name_of(set, face.tile)}, {"side", tiles::kSideNames[face.side]}};
  std::string text =
      "nothing matches the " + std::string(tiles::kSideNames[face.side]) + " face of " + quote(name_of(set, face.tile));
  if (face.side >= 4)
    text += face.side == 4 ? ", so it only fits the lowest layer" : ", so it only fits the highest layer";
  if (!face.nearest) return text;
  const tiles::NearMiss& miss = *face.nearest;
  Json& nearest = json["nearest"] = {{"tile", name_of(set, miss.tile)}, {"differences", miss.differences}};
  text += "\n  the nearest miss is " + quote(name_of(set, miss.tile));
  if (miss.differences == 0) return text + ", whose colours match, but the sockets or rules keep them apart";
  nearest["voxel"] = json_of(miss.voxel, set.dimensions);
  nearest["colour"] = tiles::text_of(miss.colour);
  nearest["other_voxel"] = json_of(miss.other_voxel, set.dimensions);
  nearest["other_colour"] = tiles::text_of(miss.other_colour);
  const std::string unit = set.dimensions == 2 ? "pixel" : "voxel";
  return text + ", which differs in " + with_commas(miss.differences) + " " + unit + (miss.differences > 1 ? "s" : "") +
         ": " + unit + " " + tiles::text_of(miss.voxel, set.dimensions) + " is " + tiles::text_of(miss.colour) +
         ", and its " + tiles::text_of(miss.other_voxel, set.dimensions) + " is " + tiles::text_of(miss.other_colour);
}

std::string describe_mends(const tiles::TileSet& set, const tiles::Diagnosis& diagnosis, Json& json) {
  std::string text;
  json = Json::array();
  for (const tiles::Mend& mend : diagnosis.mends) {
    json.push_back(
        {{"tile", name_of(set, mend.tile)}, {"side", tiles::kSideNames[mend.side]}, {"advice", mend.advice}});
    text += "\n  " + quote(name_of(set, mend.tile)) + ", " + tiles::kSideNames[mend.side] + " side: " + mend.advice;
  }
  return text.empty() ? text : "\nTo mend that:" + text;
}

Json warn_of_seams(const tiles::TileSet& set, Log& log) {
  constexpr std::size_t kMostWarnings = 8;
  Json json = Json::array();
  for (const tiles::VisibleSeam& seam : find_visible_seams(set)) {
    const std::string tile = name_of(set, seam.tile), other = name_of(set, seam.other),
                      side = tiles::kSideNames[seam.side];
    json.push_back({{"tile", tile},
                    {"side", side},
                    {"other", other},
                    {"difference", json_of(seam.difference)},
                    {"pairs", seam.pairs}});
    if (json.size() > kMostWarnings) continue;
    log.warn(quote(other) + " may lie on the " + side + " side of " + quote(tile) + ", but " +
             to_fixed(100 * seam.difference, 0) + " % of their seam visibly differs");
  }
  if (json.size() > kMostWarnings)
    log.warn("the seams of " + with_commas(json.size() - kMostWarnings) +
             " more pairs visibly differ; the JSON report lists all");
  return json;
}

Result check(const CheckTiles& request, Log& log) {
  const tiles::TileSet set = tiles::read_tileset(request.tileset);
  require_png(request.sheet);
  refuse_to_overwrite(request.sheet, set.files);
  claim_png(request.sheet, request.overwrite_edited);
  for (const std::string& warning : set.warnings) log.warn(warning);
  const tiles::Diagnosis diagnosis = diagnose(set);
  Json result{{"ok", !diagnosis.has_faults()}};
  std::string text = describe_set(set, result);
  result["unmatched_faces"] = Json::array();
  for (const tiles::UnmatchedFace& face : diagnosis.unmatched) {
    text.append("\n").append(describe(set, face, result["unmatched_faces"].emplace_back()));
  }
  result["unplaceable"] = names_of(set, diagnosis.unplaceable);
  text +=
      diagnosis.has_faults() ? "\ncan never be placed, but perhaps at a world's side:" : "\nEvery tile can be placed";
  for (const tiles::TileId tile : diagnosis.unplaceable) text.append(" ").append(quote(name_of(set, tile)));
  text += describe_mends(set, diagnosis, result["mends"]);
  result["visible_seams"] = warn_of_seams(set, log);
  if (!request.sheet.empty()) {
    write_png(request.sheet, draw_contact_sheet(set, diagnosis));
    result["contact_sheet"] = request.sheet.string();
    text += "\nWrote " + request.sheet.string();
  }
  return {result, text, diagnosis.has_faults() ? Status::kCheckFailed : Status::kDone};
}

}  // namespace

Report run(const CheckTiles& request, const Context& context) { return run_job(request, context, check); }

}  // namespace groundwork::jobs
