// Writes copies of a scan as one PLY, in rows across its x and y, with the copies' splats mixed as a trainer mixes
// them. A pitch of 0 gives one dense place instead: the copies are jittered, and their splats made smaller to cover as
// much.
#include <iostream>

#include "groundwork/core/files.h"
#include "groundwork/core/random.h"
#include "groundwork/splat/read.h"

using namespace groundwork;

// Else its far background would stand in its neighbours' rooms.
static Splats cut_to_lot(const Splats& scan, float side) {
  Vec3 middle;
  for (const Vec3 mean : scan.means) middle += mean / scan.size();
  std::vector<std::uint32_t> kept;
  for (std::uint32_t i = 0; i < scan.size(); ++i) {
    const Vec3 apart = scan.means[i] - middle;
    if (std::max(std::abs(apart.x), std::abs(apart.y)) < side / 2) kept.push_back(i);
  }
  return subset(scan, kept);
}

int main(int argc, char** argv) try {
  if (argc != 5) throw std::runtime_error("usage: bench_large SCAN COPIES PITCH OUTPUT.ply");
  const int copies = std::stoi(argv[2]), across = static_cast<int>(std::ceil(std::sqrt(copies)));
  const float pitch = std::stof(argv[3]), shrink = pitch > 0 ? 1 : 1 / std::sqrt(static_cast<float>(copies));
  Splats scan = read_splats({argv[1]}, {SplatDetail::kBaseColour}).splats;
  if (pitch > 0) scan = cut_to_lot(scan, pitch);

  std::string header = "ply\nformat binary_little_endian 1.0\nelement vertex " + std::to_string(scan.size() * copies);
  for (const char* name : {"x", "y", "z", "f_dc_0", "f_dc_1", "f_dc_2", "opacity", "scale_0", "scale_1", "scale_2",
                           "rot_0", "rot_1", "rot_2", "rot_3"}) {
    header.append("\nproperty float ").append(name);
  }
  OutputFile file(argv[4]);
  file.write(header + "\nend_header\n");
  Random random(1);
  std::vector<float> rows;
  for (std::size_t i = 0; i < scan.size(); ++i) {
    const Vec3 dc = scan.dc[i], sigma = max(scan.sigmas[i] * shrink, {1e-9f, 1e-9f, 1e-9f});
    const Quat q = scan.rotations[i];
    const float opacity = std::clamp(scan.opacities[i], 1e-6f, 1 - 1e-6f);
    for (int copy = 0; copy < copies; ++copy) {
      const int column = copy % across, row = copy / across;
      Vec3 mean = scan.means[i] + Vec3{column * pitch, row * pitch, 0};
      for (int axis = 0; pitch == 0 && axis < 3; ++axis) {
        mean += rotated_axes(q)[axis] * (scan.sigmas[i][axis] * random.uniform(-1.6f, 1.6f));
      }
      rows.insert(rows.end(), {mean.x, mean.y, mean.z, dc.x, dc.y, dc.z, std::log(opacity / (1 - opacity)),
                               std::log(sigma.x), std::log(sigma.y), std::log(sigma.z), q.w, q.x, q.y, q.z});
    }
    if (rows.size() < (1 << 20) && i + 1 < scan.size()) continue;
    file.write({reinterpret_cast<const char*>(rows.data()), rows.size() * sizeof(float)});
    rows.clear();
  }
  file.commit();
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << "\n";
  return 1;
}
