#include "groundwork/splat/read.h"

#include "decode.h"
#include "groundwork/cloud/point_cloud.h"
#include "groundwork/core/error.h"
#include "source.h"

namespace groundwork {
namespace fs = std::filesystem;
using namespace splat_io;
namespace {

// All are opened before any is decoded, so that a wrong name fails at once.
std::vector<Source> open_sources(const Paths& inputs, int level) {
  if (inputs.empty()) throw Error(ErrorKind::kUsage, "no splat file was named");
  std::vector<Source> sources(inputs.begin(), inputs.end());
  if (std::none_of(sources.begin(), sources.end(), [](const Source& source) { return source.has_levels(); })) {
    check_level(level, 1, inputs.front());
  }
  return sources;
}

[[noreturn]] void refuse_empty(const SplatScene& scene, const fs::path& input) {
  refuse(input,
         scene.skipped > 0 ? "every splat has a NaN or infinite value, or a rotation of all zeros" : "holds no splats");
}

// One input is read about the point that lands on the scene's origin, so that far coordinates lose no digits.
struct Placed {
  Placed(const SplatReadSettings& scene, std::size_t input) : reading{scene.detail, scene.level, scene.origin} {
    if (input >= scene.placements.size()) return;
    turn = scene.placements[input];
    reading.origin = transformed(scene.origin, turn.inverse());
    for (auto& row : turn.rows) row[3] = 0;
  }

  SplatReadSettings reading;
  Transform turn;
};

}  // namespace

SplatFacts splat_facts(const Paths& inputs, int level, double metres_per_unit) {
  const std::vector<Source> sources = open_sources(inputs, level);
  SplatFacts facts;
  facts.mode = sources.front().mode(level);
  std::vector<Vec3> means;
  for (const Source& source : sources) {
    try {
      std::ranges::copy(source.survey(facts.warnings), std::back_inserter(means));
    } catch (const Error& error) {
      if (error.kind() != ErrorKind::kBadInput) throw;  // damaged splats are for reading to tell
    }
    if (source.mode(level) != facts.mode) facts.mode = SplatMode::kPlain;
    facts.has_point_cloud |= source.is_point_cloud();
  }
  facts.origin = origin_for(
      means.size(), [&](std::size_t i) { return Origin{}.stored(means[i]); }, metres_per_unit);
  return facts;
}

SplatScene read_splats(const Paths& inputs, const SplatReadSettings& settings) {
  const std::vector<Source> sources = open_sources(inputs, settings.level);
  SplatScene scene;
  scene.format = sources.front().format_name();
  for (std::size_t i = 0; i < sources.size(); ++i) {
    const Placed placed(settings, i);
    Splats splats = transformed(sources[i].read(placed.reading), placed.turn);
    check_count(scene.splats.size() + splats.size(), inputs[i]);
    append(scene.splats, std::move(splats));
    if (sources[i].format_name() != scene.format) scene.format = "mixed";
  }
  scene.skipped = remove_non_finite(scene.splats);
  if (scene.splats.size() == 0) refuse_empty(scene, inputs.front());
  return scene;
}

SplatScene read_splats_in_batches(const Paths& inputs, const SplatReadSettings& settings,
                                  const std::function<void(const Splats&)>& visit) {
  const std::vector<Source> sources = open_sources(inputs, settings.level);
  SplatScene scene;
  scene.format = sources.front().format_name();
  bool any = false;
  for (const Source& source : sources) {
    const Placed placed(settings, &source - sources.data());
    source.read_in_batches(placed.reading, [&](Splats batch) {
      batch = transformed(std::move(batch), placed.turn);
      scene.skipped += remove_non_finite(batch);
      any = any || batch.size() > 0;
      if (batch.size() > 0) visit(batch);
    });
    if (source.format_name() != scene.format) scene.format = "mixed";
  }
  if (!any) refuse_empty(scene, inputs.front());
  return scene;
}

std::uint64_t count_splats(const Paths& inputs, const SplatReadSettings& settings) {
  std::uint64_t count = 0;
  for (const Source& source : open_sources(inputs, settings.level)) count += source.count(settings.level);
  return count;
}

bool holds_splats(const fs::path& input) { return is_meant_as_splats(input); }

bool holds_scan(const fs::path& input) { return holds_splats(input) || holds_points(input); }

Paths splat_source_files(const Paths& inputs, const SplatReadSettings& settings) {
  Paths files;
  for (const Source& source : open_sources(inputs, settings.level)) {
    for (fs::path& file : source.files(settings)) files.push_back(std::move(file));
  }
  return files;
}

}  // namespace groundwork
