#include "groundwork/jobs/align.h"

#include "align_input.h"
#include "groundwork/align/align.h"
#include "groundwork/align/preview.h"
#include "groundwork/cloud/number_rows.h"
#include "groundwork/image/png.h"
#include "groundwork/jobs/steps.h"
#include "scan_file.h"
#include "site.h"

namespace groundwork::jobs {
namespace {

using align::Verdict;

void validate(const AlignScans& request) {
  require_png(request.preview);
  if (request.output.empty() && (request.build.check || !request.build.depfile.empty()))
    throw misuse("`check` and `depfile` need `output`");
  refuse_to_overwrite(request.output, {request.moving, request.fixed});
  const Path file = settings_file_of(request.moving);
  if (!request.output.empty() && share_settings(request.output, request.moving) &&
      (request.save_settings || is_present(file))) {
    throw misuse(
        "would take its settings from " + file.string() + ", which are for the old place; give `output` another name",
        request.output);
  }
  if (!request.save_settings) return;
  if (!request.use_settings) throw misuse("`save_settings` can't be given with `use_settings`");
  if (share_settings(request.moving, request.fixed))
    throw misuse("both inputs would take their settings from this file; rename one of them", file);
  if (ScanSettings saved; is_present(file)) read_scan_file(JsonValue::read(file), Json::object(), saved);
}

std::vector<MatchingPoints> pairs_of(const AlignScans& request) {
  std::vector<MatchingPoints> pairs = request.pairs;
  for (const Path& file : request.pair_files) {
    const auto [width, numbers] = read_number_rows(InputFile(file));
    if (width != 6 || !std::ranges::all_of(numbers, [](double number) { return std::isfinite(number); })) {
      throw Error(ErrorKind::kBadInput,
                  "each line needs six numbers: x, y and z in " + request.moving.string() + ", and then in " +
                      request.fixed.string(),
                  file);
    }
    for (auto n = numbers.begin(); n != numbers.end(); n += 6)
      pairs.push_back({{n[0], n[1], n[2]}, {n[3], n[4], n[5]}});
  }
  if (!pairs.empty() && pairs.size() < 3)
    throw misuse("`pairs` needs at least three pairs, and has " + with_commas(pairs.size()));
  return pairs;
}

Transform transform_of(const Json& rows) {
  Transform transform;
  for (int row = 0; row < 3; ++row) transform.rows[row] = rows.at(row);
  return transform;
}

const char* name_of(Verdict verdict) {
  constexpr const char* kNames[] = {"sure", "ambiguous", "weak", "other_size", "unrelated"};
  return kNames[static_cast<int>(verdict)];
}

Json report_of(const align::Alignment& found, const AlignInput& moving, const AlignInput& fixed, bool has_pairs) {
  const auto stored = [&](const Transform& pose) {
    return json_of(translation_by(fixed.origin()) * pose * translation_by(-moving.origin()));
  };
  const auto in_cm = [&](float length) { return rounded(100 * length * fixed.metres_per_unit(), 1000); };
  Json json{{"matrix", stored(found.pose)},
            {"scale", rounded(found.pose.scale(), 1e9)},
            {"turn_degrees", rounded(align::turn_degrees(found.pose), 1000)},
            {"rms_cm", found.fit.overlap > 0 ? Json(in_cm(found.fit.rms)) : Json()},
            {"overlap", rounded(found.fit.overlap, 1000)},
            {"fixed_overlap", rounded(found.fit.fixed_overlap, 1000)},
            {"agreement", rounded(found.fit.agreement, 1000)},
            {"other_matrix", found.rival ? stored(*found.rival) : Json()},
            {"pairs_rms_cm", has_pairs ? Json(in_cm(found.pairs_rms)) : Json()}};
  if (found.verdict == Verdict::kUnrelated) {
    for (Json& value : json) value = nullptr;
    json["overlap"] = json["fixed_overlap"] = 0;
  }
  json.update({{"sure", found.verdict == Verdict::kSure},
               {"verdict", name_of(found.verdict)},
               {"metres_per_unit", fixed.metres_per_unit()}});
  return json;
}

std::string figures_of(const Json& json) {
  const double scale = json.at("scale");
  std::string text = "turned by " + to_fixed(json.at("turn_degrees"), 1) + " degrees";
  if (scale != 1) text += ", scaled by " + (scale < 0.1 ? brief(scale) : to_fixed(scale, 4));
  if (json.at("rms_cm").is_null()) return text + "; they do not overlap";
  return text + "; " + to_fixed(100 * json.at("overlap").get<double>(), 0) + " % of it overlaps, " +
         brief(json.at("rms_cm"), 2) + " cm apart (RMS)";
}

std::string doubt_of(const Json& json, const Log& log) {
  const std::string look = "; look at it with " + log.name("preview") + " FILE.png";
  if (json.at("verdict") == "other_size") return "the two seem to differ in size; add " + log.name("scale");
  if (!json.at("pairs_rms_cm").is_null()) {
    return "the surfaces do not confirm the pairs, which miss by " + brief(json.at("pairs_rms_cm"), 2) + " cm (RMS)" +
           look;
  }
  return (json.at("verdict") == "ambiguous" ? "it fits about as well in another way"
                                            : "too little of the two agrees to rule out chance") +
         look + ", and if it is wrong, add " + log.name("pairs");
}

Result result_of(const Json& json, const AlignScans& request, Log& log) {
  Result result{json};
  if (json.at("matrix").is_null()) {
    result.fail("related", request.moving,
                "does not fit " + request.fixed.string() + " anywhere, so nothing was written. " +
                    (request.scale ? "" : "If they differ in size, add " + log.name("scale") + ". ") +
                    "If they share only a little, add " + log.name("pairs"));
    return result;
  }
  if (json.at("sure") == false) log.warn("this is a guess: " + doubt_of(json, log));
  result.text = request.moving.string() + (json.at("sure") == true ? " lies on " : " may lie on ") +
                request.fixed.string() + ", " + figures_of(json);
  for (const Json& row : json.at("matrix")) {
    result.text += "\n";
    for (const double value : row) {
      const std::string number = to_fixed(rounded(value, 1e6) + 0.0, 6);
      result.text += std::string(std::max<int>(12 - static_cast<int>(number.size()), 1), ' ') + number;
    }
  }
  for (const Path& written : {request.output, request.preview}) {
    if (!written.empty())
      result.text += (json.value("cached", false) ? "\nUp to date: " : "\nWrote ") + written.string();
  }
  return result;
}

// Without an output there is no step.
Result align_scans(const AlignScans& request, Step* step, Log& log) {
  AlignInput moving(request.moving, {}, request.use_settings, log);
  AlignInput fixed(request.fixed, request.frame, request.use_settings, log);
  const std::vector<MatchingPoints> pairs = pairs_of(request);
  const auto checked_inputs = [&] {
    Paths files = request.pair_files;
    for (const AlignInput* input : {&moving, &fixed}) std::ranges::copy(input->files(), std::back_inserter(files));
    for (const Path& written : {request.output, request.preview}) refuse_to_overwrite(written, files);
    return files;
  };
  const Paths inputs = checked_inputs();
  if (step) {
    moving.require_writable_as(request.output);
    step->depends_on(request.scale, moving.settings_key(), fixed.settings_key());
    for (const MatchingPoints& pair : request.pairs) step->depends_on(to_text(pair.moving), to_text(pair.fixed));
    for (const AlignInput* input : {&moving, &fixed}) step->looks_for(input->side_files());
    step->owns_outputs(request.overwrite_edited, ".png");
    if (step->can_skip(inputs, {request.output, request.preview})) {
      if (!step->is_up_to_date()) return {};
      Json json = step->stored_report();
      json["cached"] = true;
      return result_of(json, request, log);
    }
  }
  if (!request.preview.empty()) claim_png(request.preview, request.overwrite_edited);

  report_progress(log.progress(), "reading", 0);
  moving.read(step != nullptr, log);
  fixed.read(false, log);
  if (const Paths read = checked_inputs(); step) step->also_reads(read);
  align::Settings settings{request.scale};
  for (const MatchingPoints& pair : pairs)
    settings.pairs.push_back({moving.origin().local(pair.moving), fixed.origin().local(pair.fixed)});
  const align::Alignment found = align::align(moving.surface(), fixed.surface(), settings, log.progress(0.15f, 0.75f));
  Json json = report_of(found, moving, fixed, !pairs.empty());
  if (found.verdict == Verdict::kUnrelated) return result_of(json, request, log);

  report_progress(log.progress(), "writing", 0.9f);
  if (step) {
    step->begin_writing();
    json["output"] = request.output.string();
    moving.write(request.output, transform_of(json.at("matrix")), fixed.known_frame(), json, log);
  }
  if (!request.preview.empty()) {
    json["preview"] = request.preview.string();
    const align::Captions captions{request.moving.filename().string(), request.fixed.filename().string(),
                                   (found.verdict == Verdict::kSure ? "Sure: " : "A guess: ") + figures_of(json)};
    write_png(request.preview,
              align::draw_preview(moving.surface(), fixed.surface(), translation_by(moving.origin() - fixed.origin()),
                                  found.pose, captions));
  }
  return result_of(json, request, log);
}

void save_matrix(const AlignScans& request, const Json& report, const Context& context) {
  ScanSettings settings;
  settings.matrix = transform_of(report.at("matrix"));
  settings.is_matrix_guessed = report.at("sure") == false;
  const Path file = settings_file_of(request.moving);
  Json chosen = chosen_settings(settings, {}, file);
  // A scan that is a symbolic link has its settings beside the link, so only the folders are resolved.
  Path fixed = std::filesystem::absolute(request.fixed);
  if (!fixed.has_filename()) fixed = fixed.parent_path();
  const Path folder = std::filesystem::proximate(fixed.parent_path(), std::filesystem::absolute(file).parent_path());
  chosen["aligned_to"] = (folder / fixed.filename()).lexically_normal().generic_string();
  chosen.emplace("matrix_is_guess", nullptr);
  if (update_scan_file(file, chosen)) Log(context).info("Saved the matrix in " + file.string());
}

}  // namespace

Report run(const AlignScans& request, const Context& context) {
  validate(request);
  Report report = request.output.empty()
                      ? run_job(context, [&](Log& log) { return align_scans(request, nullptr, log); })
                      : run_one_step("gscollide align", request.build, context,
                                     [&](Step& step, Log& log) { return align_scans(request, &step, log); });
  if (request.save_settings && report.status == Status::kDone && !request.build.check)
    save_matrix(request, Json::parse(report.json), context);
  return report;
}

}  // namespace groundwork::jobs
