// Prints the seconds of the vectorised, threaded deposit and of the scalar reference, on one scene at 5 cm.
#include <chrono>
#include <cstdio>

#include "field/deposit.h"
#include "groundwork/splat/read.h"
#include "schedule/pipeline.h"

int main(int argc, char** argv) {
  using namespace groundwork;
  using namespace groundwork::collide;
  if (argc != 2) {
    std::fputs("usage: bench_collide SCENE\n", stderr);
    return 2;
  }
  const Splats splats = read_splats({argv[1]}, {SplatDetail::kBaseColour}).splats;
  Pipeline pipeline(source_of(splats), {}, {});
  pipeline.plan(false);
  const Plan& plan = pipeline.planned();
  const WorkingFrame frame{plan.shared.from_stored, plan.sectors.front().box.max};
  const SplatStore store([&](const SplatStore::AddBatch& add) { add(splats); }, {});
  const Gaussians gaussians = read_gaussians(store, plan.shared.filter, frame, kEverywhere);
  double fast_seconds = 1e9, reference_seconds = 1e9;
  for (int round = 0; round < 6; ++round) {
    DensityField field(frame.size_m, 0.05f);
    const auto started = std::chrono::steady_clock::now();
    if (round % 2 == 0) {
      deposit(gaussians, every_leaf, kSurfaceLevel, field);
    } else {
      deposit_reference(gaussians, field);
    }
    double& best = round % 2 == 0 ? fast_seconds : reference_seconds;
    best = std::min(best, std::chrono::duration<double>(std::chrono::steady_clock::now() - started).count());
  }
  std::printf("deposit: %.2f s; scalar reference: %.2f s; %.1f times as fast\n", fast_seconds, reference_seconds,
              reference_seconds / fast_seconds);
}
