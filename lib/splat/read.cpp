#include "groundwork/splat/read.h"

#include "decode.h"
#include "formats.h"

namespace groundwork {
namespace fs = std::filesystem;
using namespace splat_io;

SplatScene read_splats(const std::vector<fs::path>& inputs, const SplatReadSettings& settings) {
  SplatScene scene;
  for (const fs::path& input : inputs) {
    const InputFile file(input);
    const bool zipped = file.bytes().starts_with("PK");
    if (!zipped && !file.bytes().starts_with("NGSP") && !file.bytes().starts_with("\x1f\x8b")) {
      refuse(input, "is not a Gaussian-splat file of a known format");
    }
    Splats splats = zipped ? read_zipped_sog(file, settings.detail) : read_spz(file, settings.detail);
    const std::string format = zipped ? "sog" : "spz";
    scene.format = scene.format.empty() || scene.format == format ? format : "mixed";
    if (scene.splats.size() == 0) {
      scene.splats = std::move(splats);
    } else {
      append_range(scene.splats, splats, 0, splats.size());
    }
  }
  scene.skipped = remove_non_finite(scene.splats);
  return scene;
}

std::vector<fs::path> splat_source_files(const std::vector<fs::path>& inputs, const SplatReadSettings&) {
  return inputs;
}

fs::path collision_path_for(const fs::path& input) { return fs::path(input).replace_extension(".collision.ply"); }

}  // namespace groundwork
