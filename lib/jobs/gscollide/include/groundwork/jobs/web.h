// The jobs of gscollide that make web pages: view.md and publish.md. Both need the folder of the built pages, which is
// share/groundwork/web under the build folder or the installation's prefix.
#pragma once

#include "groundwork/chunks/chunk.h"
#include "groundwork/jobs/gscollide.h"

namespace groundwork::jobs {

// How a scene is cut up for a browser.
struct PageDetail {
  std::size_t max_splats = 2'000'000;  // drawn at once; a scene with more gets levels of detail
  float cell_m = kDefaultCellM;        // of the collision's chunks
};

// gscollide view. It serves on 127.0.0.1 until `should_stop` says so. The server ignores SIGPIPE for the whole process.
struct ViewScene {
  Path scene;         // splats, or a mesh or an .lci by itself
  Paths more_scenes;  // further parts of the splats
  Path mesh;          // if empty, <Name>.collision.ply beside the scene. If it is missing, it is generated
  int level = 0;
  FrameChoice frame;
  std::optional<SceneKind> kind;
  ScanOptions scan;
  PageDetail detail;
  Path page_folder;
  std::optional<int> port;  // 0 for any that is free; if absent, 8750 if that is free, and else any
  std::function<void(const std::string& url)> on_ready;
  std::function<bool()> should_stop;  // asked several times a second; it is required
};

// gscollide publish.
struct PublishSite {
  Paths inputs;  // splat files or scene folders, read as one scene
  int level = 0;
  CollisionSettings settings;  // a place gets a barrier in any case
  Paths edit_files;            // more than settings.edits
  ScanOptions scan;
  Path output;        // a folder; if empty, <Name>.site beside the first input
  std::string title;  // if empty, <Name>
  PageDetail detail;
  Path page_folder;
  bool overwrite_edited = false;  // replace files that were edited, or are not ours
  BuildOptions build;
};

Report run(const ViewScene& request, const Context& context = {});
Report run(const PublishSite& request, const Context& context = {});

}  // namespace groundwork::jobs
