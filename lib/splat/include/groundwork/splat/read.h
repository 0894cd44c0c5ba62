#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "groundwork/core/collision_path.h"
#include "groundwork/core/origin.h"
#include "groundwork/splat/splats.h"

namespace groundwork {

// How much of the colour to decode. Each includes the one before it.
enum class SplatDetail { kGeometry, kBaseColour, kHarmonics };

struct SplatReadSettings {
  SplatDetail detail = SplatDetail::kGeometry;
  int level = 0;       // of a scene with levels of detail; 0 is the finest
  Origin origin = {};  // is taken from every mean before that is rounded; splat_facts suggests one
  // By input: from its stored coordinates to the scene's. Each may turn, move and scale evenly. Inputs beyond the end
  // of the list stay as they are stored.
  std::vector<Transform> placements = {};
};

struct SplatScene {
  Splats splats;
  std::string format;       // such as "ply" or "sog"; "mixed" for inputs that differ
  std::size_t skipped = 0;  // splats left out for a NaN or infinite value, or a rotation of all zeros; or stray points
};

// How the splats were trained, and so how a viewer has to draw them.
enum class SplatMode { kPlain, kAntialiased, k2dgs };

// What a scene's files say besides their splats.
struct SplatFacts {
  SplatMode mode = SplatMode::kPlain;  // plain, if the inputs differ
  Origin origin;                       // to read the scene about; zero unless it lies far out
  std::vector<std::string> warnings;   // of what reading has to guess, convert or leave out; each names its file
  bool has_point_cloud = false;
};

// Reads little more than the headers, but for glTF. Throws as read_splats, for a fault in those.
SplatFacts splat_facts(const std::vector<std::filesystem::path>& inputs, int level = 0, double metres_per_unit = 1);

// Reads files or scene folders, recognised by content, as one scene in their stored frame.
// Throws kBadInput, with the file and the cause, for anything that is damaged or holds no splats, and kUsage for a
// level that the scene does not have.
SplatScene read_splats(const std::vector<std::filesystem::path>& inputs, const SplatReadSettings& settings = {});

// The same splats in the same order, for a scene that is too large to hold. Binary PLY, .splat and LCC come in batches
// of a few hundred thousand; other formats a file at a time. The result has no splats.
SplatScene read_splats_in_batches(const std::vector<std::filesystem::path>& inputs, const SplatReadSettings& settings,
                                  const std::function<void(const Splats&)>& visit);

// How many splats the headers promise; for glTF, the most that its bytes could hold. Throws as read_splats.
std::uint64_t count_splats(const std::vector<std::filesystem::path>& inputs, const SplatReadSettings& settings = {});

// Whether `input` is meant as splats, by its content: a PLY or glTF may be a mesh instead. It may still be damaged.
// Throws kBadInput for a file that can't be opened, is empty, or whose header is damaged.
bool holds_splats(const std::filesystem::path& input);

// The same for splats or a point cloud, which read_splats turns into splats. It also throws for a cloud that has to be
// converted first.
bool holds_scan(const std::filesystem::path& input);

// Every file that read_splats would open, in a fixed order, found without decoding any splats (but for a
// .gltf with its buffers in other files).
std::vector<std::filesystem::path> splat_source_files(const std::vector<std::filesystem::path>& inputs,
                                                      const SplatReadSettings& settings = {});

}  // namespace groundwork
