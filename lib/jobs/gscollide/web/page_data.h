// The files that a page loads. web/src/scene.ts describes their JSON.
#pragma once

#include "groundwork/jobs/log.h"
#include "groundwork/jobs/web.h"
#include "groundwork/splat/read.h"

namespace groundwork::jobs {

inline constexpr int kSceneVersion = 1;

// The files of the page "view" or "site". Throws kResource, with what to install, if they were not built.
Paths page_files(const Path& page_folder, const std::string& page);

void validate(const PageDetail& detail);

struct SplatFiles {
  Path folder;            // they go into its subfolder splats
  std::string extension;  // ".sog" is the smaller, and ".spz" the quicker to write
  std::size_t max_splats = 0;
  bool wants_levels = false;  // even if they are not over that
  SplatMode mode = SplatMode::kPlain;
};

// Cuts the splats into tiles with levels of detail if need be. `from_stored` is what they were transformed by.
Json write_page_splats(const Splats& splats, const Transform& from_stored, const SplatFiles& files,
                       const Progress& progress);

// Writes the chunks of a mesh in Y-up metres into `folder`/collision, and returns the name of their index.
std::string write_page_collision(const Mesh& mesh, const Path& folder, float cell_m, Log& log);

Json json_of(const Agent& agent);

// <Name>.
std::string name_of_scene(const Path& input);

}  // namespace groundwork::jobs
