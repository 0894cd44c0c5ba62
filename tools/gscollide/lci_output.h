#pragma once

#include "common/mesh_output.h"
#include "groundwork/chunks/source.h"

namespace groundwork::cli {

// The output of `generate -o NAME.lci`. An .lci has no room for a cache stamp, so that goes beside it, into
// NAME.lci.groundwork.json.
class LciOutput {
 public:
  // Empty if -o names no .lci. Throws kUsage for flags that don't go with the output.
  static std::optional<LciOutput> if_named(const MeshOutputFlags& flags, const std::filesystem::path& scene,
                                           std::optional<float> cell_m);

  // An .lcc or .lcc2 is Z-up and in metres by definition, so its collision is never turned or scaled.
  bool is_beside_vendor_scene() const { return is_vendor_scene_; }
  // What the chunks depend on, besides the mesh and the scene's files.
  std::string fingerprint() const;
  // As claim_mesh_output.
  std::optional<CacheStamp> claim() const;
  // Adds the chunks' figures to `report`, which the stamp then keeps.
  void write(const Mesh& mesh, const Frame& frame, const std::string& key, Json& report) const;

 private:
  std::filesystem::path stamp_path() const;

  MeshOutputFlags flags_;
  bool is_vendor_scene_ = false;
  std::optional<SceneGrid> scene_grid_;
  float cell_m_ = kDefaultCellM;
};

}  // namespace groundwork::cli
