#include "groundwork/splat/write.h"

#include "encode.h"
#include "groundwork/core/error.h"
#include "groundwork/core/paths.h"

namespace groundwork {
namespace fs = std::filesystem;
using namespace splat_io;

Losses splat_io::opacity_losses(const Splats& splats) {
  const auto count = std::ranges::count_if(splats.opacities, [](float opacity) { return opacity > 1.01f; });
  if (count == 0) return {};
  return {with_commas(count) + " splats have an opacity above 1, which is written as 1"};
}

void flatten_to_discs(Splats& splats) {
  for_each_splat(splats.size(), [&](std::size_t i) {
    Vec3& sigma = splats.sigmas[i];
    // A third of a turn about the diagonal hands each axis on to the one before it.
    while (sigma.z > std::min(sigma.x, sigma.y)) {
      sigma = {sigma.y, sigma.z, sigma.x};
      splats.rotations[i] = splats.rotations[i] * Quat{0.5f, 0.5f, 0.5f, 0.5f};
    }
    sigma.z = 0;
  });
}

std::vector<std::string> write_splats(const fs::path& path, const Splats& splats, const SplatWriteSettings& settings) {
  const std::string extension = extension_of(path);
  if (extension != ".ply" && extension != ".spz" && extension != ".sog")
    throw Error(ErrorKind::kUsage, "splats are written as .ply, .spz or .sog", path);
  const auto write = extension == ".ply" ? write_ply : extension == ".spz" ? write_spz : write_sog;
  if (settings.mode != SplatMode::k2dgs) return write(path, splats, settings);
  Splats discs = splats;
  flatten_to_discs(discs);
  return write(path, discs, settings);
}

void write_splat_ply(const fs::path& path, const Splats& splats) { write_ply(path, splats, {}); }
void write_splat_spz(const fs::path& path, const Splats& splats) { write_spz(path, splats, {}); }
void write_splat_sog(const fs::path& path, const Splats& splats) { write_sog(path, splats, {}); }

}  // namespace groundwork
