// What `view` shows. It makes the collision, and turns it and the splats into files for the page.
#pragma once

#include "groundwork/jobs/web.h"
#include "scan.h"

namespace groundwork::jobs {

class ViewedScene {
 public:
  // The page's files go into `folder`. Throws for bad settings and side files.
  ViewedScene(ViewScene request, Path folder, Log& log);

  bool has_splats() const { return has_splats_; }
  // The keys of the settings file that the request sets, or that its mesh was made with.
  Json overrides() const;
  // Once the settings file holds them.
  void drop_overrides();

  // Whether generating would change the mesh.
  bool is_stale(const Context& context) const;
  // Generates the mesh if it is missing or `anew` is set. Returns the scene, as web/src/scene.ts describes it.
  Json load(bool anew, const Context& context);
  // The reports of `walk`, with `navmesh`, and of `check`, on what was last loaded.
  Json walk(const Context& context) const;
  Json check(const Context& context) const;

 private:
  struct Loaded {
    MeshFile file;     // its mesh and spawn are in the scene's stored coordinates, which its frame describes
    Json orientation;  // the keys of a report
    Agent agent;
  };

  GenerateCollision generation() const;
  void adopt_settings_of_mesh(const Scan& scan);
  void generate(const Context& context);
  Loaded load_scan(Log& log);
  Loaded load_mesh(Log& log);
  Path build_folder() const { return folder_ / ("build-" + std::to_string(builds_)); }
  Json walk(const Context& context, std::size_t routes) const;

  ViewScene request_;
  Log& log_;
  Path folder_, mesh_;
  Paths inputs_;
  ScanSettings asked_;
  bool has_splats_ = true;
  int builds_ = 0;
  Agent agent_;
  Json splats_, model_;  // made once
};

}  // namespace groundwork::jobs
