#include "encode.h"
#include "groundwork/core/files.h"

namespace groundwork::splat_io {
namespace {

int scale_count(SplatMode mode) { return mode == SplatMode::k2dgs ? 2 : 3; }

std::string header_for(const Splats& splats, const SplatWriteSettings& settings) {
  std::string header = "ply\nformat binary_little_endian 1.0\n";
  if (settings.mode != SplatMode::kPlain)
    header.append("comment SplatRenderMode: ").append(settings.mode == SplatMode::k2dgs ? "2dgs\n" : "mip\n");
  if (!settings.origin.is_zero()) header += "comment origin " + to_text(settings.origin) + "\n";
  header += "element vertex " + std::to_string(splats.size()) + "\n";
  const auto add = [&](const std::string& name) { header += "property float " + name + "\n"; };
  const auto add_numbered = [&](const std::string& prefix, int count) {
    for (int i = 0; i < count; ++i) add(prefix + std::to_string(i));
  };
  for (const char* name : {"x", "y", "z", "nx", "ny", "nz"}) add(name);
  add_numbered("f_dc_", 3);
  add_numbered("f_rest_", 3 * splats.sh_per_splat());
  add("opacity");
  add_numbered("scale_", scale_count(settings.mode));
  add_numbered("rot_", 4);
  return header + "end_header\n";
}

void append_row(std::vector<float>& values, const Splats& splats, std::size_t i, SplatMode mode) {
  const Vec3 mean = splats.means[i], dc = splats.dc.empty() ? Vec3{} : splats.dc[i];
  values.insert(values.end(), {mean.x, mean.y, mean.z, 0, 0, 0, dc.x, dc.y, dc.z});
  const std::size_t per_splat = splats.sh_per_splat();
  for (int channel = 0; channel < 3; ++channel) {
    for (std::size_t k = 0; k < per_splat; ++k) values.push_back(splats.sh[i * per_splat + k][channel]);
  }
  const float opacity = std::clamp(splats.opacities[i], 1e-6f, 1 - 1e-6f);
  values.push_back(std::log(opacity / (1 - opacity)));
  for (int axis = 0; axis < scale_count(mode); ++axis) values.push_back(log_sigma(splats.sigmas[i][axis]));
  const Quat q = splats.rotations[i];
  values.insert(values.end(), {q.w, q.x, q.y, q.z});
}

}  // namespace

Losses write_ply(const std::filesystem::path& path, const Splats& splats, const SplatWriteSettings& settings) {
  constexpr std::size_t kRowsPerWrite = 4096;
  OutputFile file(path);
  file.write(header_for(splats, settings));
  std::vector<float> values;
  for (std::size_t first = 0; first < splats.size(); first += kRowsPerWrite) {
    values.clear();
    for (std::size_t i = first; i < std::min(first + kRowsPerWrite, splats.size()); ++i)
      append_row(values, splats, i, settings.mode);
    file.write(bytes_of(values));
  }
  file.commit();
  return opacity_losses(splats);
}

}  // namespace groundwork::splat_io
