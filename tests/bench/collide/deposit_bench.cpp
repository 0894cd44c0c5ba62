// Prints the seconds of the vectorised, threaded deposit and of the scalar reference, on one scene at 5 cm.
#include <chrono>
#include <cstdio>

#include "field/deposit.h"
#include "groundwork/splat/read.h"
#include "job.h"

int main(int argc, char** argv) {
  using namespace groundwork;
  using namespace groundwork::collide;
  if (argc != 2) {
    std::fputs("usage: bench_collide SCENE\n", stderr);
    return 2;
  }
  const Splats splats = read_splats({argv[1]}, {SplatDetail::kBaseColour}).splats;
  const Workspace space = make_workspace(splats, {}, analyse_scene(splats, {}));
  double fast_seconds = 1e9, reference_seconds = 1e9;
  for (int round = 0; round < 6; ++round) {
    DensityField field(space.size_m, 0.05f);
    const auto started = std::chrono::steady_clock::now();
    if (round % 2 == 0) {
      deposit(
          space.gaussians, [](Coord) { return true; }, kSurfaceLevel, field);
    } else {
      deposit_reference(space.gaussians, field);
    }
    double& best = round % 2 == 0 ? fast_seconds : reference_seconds;
    best = std::min(best, std::chrono::duration<double>(std::chrono::steady_clock::now() - started).count());
  }
  std::printf("deposit: %.2f s; scalar reference: %.2f s; %.1f times as fast\n", fast_seconds, reference_seconds,
              reference_seconds / fast_seconds);
}
