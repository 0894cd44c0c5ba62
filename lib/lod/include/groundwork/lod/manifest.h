// When to switch between levels. Lengths are in the model's own unit.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "groundwork/geometry/vectors.h"

namespace groundwork {

// Distances between a level's surface and the original's, both ways, in the worst of its poses.
struct SurfaceError {
  double mean = 0, p99 = 0, max = 0;
  double look = 0;  // the width of the widest patch whose colour or shading has visibly changed

  double seen() const { return std::max(max, look); }
};

struct LodLevel {
  std::string file;               // beside the manifest
  std::size_t count = 0;          // of the triangles drawn, or of splats
  SurfaceError error;             // for splats only `max`: the size of the detail that is lost
  std::optional<double> psnr_db;  // for splats, against level 0
  double distance = 0;            // it is drawn from this distance to the centre of the bounds
  bool is_impostor = false;
};

struct ViewSettings {
  double pixel_error = 1;
  double fov_degrees = 60;  // vertical
  double screen_height_pixels = 1080;
};

enum class LodKind { kMesh, kSplats };

struct LodManifest {
  LodKind kind = LodKind::kMesh;
  std::string layout;  // "msft_lod", "split", "unity" or "streamed"
  Box bounds;
  ViewSettings view;
  std::vector<LodLevel> levels;  // finest first
  double cull_distance = 0;
  double radius = 0;  // of the model, about the centre of its bounds; if 0, theirs is taken

  // The share of the screen's height that the longest side of the bounds takes at that distance.
  double screen_height_at(double distance) const;
  // For each level, the screen height down to which it is drawn.
  std::vector<double> screen_heights() const;
};

// Each level starts where its largest error spans `view.pixel_error` pixels, and an impostor where the model spans
// 48 times that; but none while the model is larger than the screen. Or they start at `chosen`, which has a rising
// distance for every level but the first. The cull point is where the whole model spans that many. Throws kUsage.
void set_distances(LodManifest& manifest, const std::vector<double>& chosen = {});

// In the format of schemas/lod.schema.json. Reading throws kBadInput.
std::string to_json(const LodManifest& manifest);
LodManifest read_manifest(const std::filesystem::path& path);

struct SelectSettings {
  double bias = 1;        // above 1, finer levels are kept further out
  double hysteresis = 0;  // the share of a threshold's distance by which it has to be passed, to leave `current`
  std::optional<std::size_t> current;  // what this returned last time
};

// The level to draw; `levels.size()` if the model is culled. A level starts exactly at its distance.
std::size_t select_level(const LodManifest& manifest, double distance, const SelectSettings& settings = {});

}  // namespace groundwork
