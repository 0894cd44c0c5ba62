// Writes the splats of a floor of 5 by 5 m, with a wall along one side.
#include "groundwork/splat/write.h"

int main(int argc, char** argv) {
  using namespace groundwork;
  if (argc != 2) return 2;
  Splats splats;
  const auto add = [&splats](Vec3 mean, Vec3 sigmas) {
    splats.means.push_back(mean);
    splats.sigmas.push_back(sigmas);
    splats.rotations.emplace_back();
    splats.opacities.push_back(0.9f);
  };
  for (int i = 0; i < 100; ++i) {
    for (int j = 0; j < 100; ++j) add({0.05f * i, 0.05f * j, 0}, {0.04f, 0.04f, 0.002f});
    for (int j = 0; j < 50; ++j) add({0.05f * i, 0, 0.05f * j}, {0.04f, 0.002f, 0.04f});
  }
  write_splat_ply(argv[1], splats);
}
