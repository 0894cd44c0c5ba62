#pragma once

#include "groundwork/chunks/source.h"
#include "groundwork/jobs/gscollide.h"
#include "groundwork/jobs/json_values.h"

namespace groundwork::jobs {

// The output of `generate`, if that is an .lci.
struct LciOutput {
  Path path;
  float cell_m = kDefaultCellM;
  // An .lcc or .lcc2 is Z-up and in metres by definition, so its collision is never turned or scaled.
  bool is_beside_vendor_scene = false;
  std::optional<SceneGrid> scene_grid{};

  // Empty if the output is no .lci. Throws kUsage for settings that don't go with the output.
  static std::optional<LciOutput> of(const GenerateCollision& request);
  // Adds the chunks' figures to `report`, which the stamp then keeps.
  void write(const Mesh& mesh, const Frame& frame, Origin origin, const std::string& key, Json& report) const;
};

}  // namespace groundwork::jobs
