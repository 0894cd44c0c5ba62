#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "groundwork/core/collision_path.h"
#include "groundwork/splat/splats.h"

namespace groundwork {

// How much of the colour to decode. Each includes the one before it.
enum class SplatDetail { kGeometry, kBaseColour, kHarmonics };

struct SplatReadSettings {
  SplatDetail detail = SplatDetail::kGeometry;
  int level = 0;  // of a scene with levels of detail; 0 is the finest
};

struct SplatScene {
  Splats splats;
  std::string format;       // such as "ply" or "sog"; "mixed" for inputs that differ
  std::size_t skipped = 0;  // splats left out for a NaN or infinite value
};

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

// Every file that read_splats would open, in a fixed order, found without decoding any splats (but for a
// .gltf with its buffers in other files).
std::vector<std::filesystem::path> splat_source_files(const std::vector<std::filesystem::path>& inputs,
                                                      const SplatReadSettings& settings = {});

}  // namespace groundwork
