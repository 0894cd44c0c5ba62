// Times the merge alone, down to 50, 25 and 10 %: the best of three runs.
#include <chrono>
#include <cstdio>
#include <ctime>

#include "groundwork/lod/splat_chain.h"
#include "groundwork/splat/read.h"

int main(int argc, char** argv) try {
  using namespace groundwork;
  const Splats splats = read_splats({argv + 1, argv + argc}, {SplatDetail::kHarmonics}).splats;
  double seconds = kInfinity, cpu_seconds = kInfinity;
  for (int run = 0; run < 3; ++run) {
    const auto start = std::chrono::steady_clock::now();
    const std::clock_t cpu_start = std::clock();
    build_splat_chain(splats, {LodTargets::kRatios, {0.5, 0.25, 0.1}});
    seconds = std::min(seconds, std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
    cpu_seconds = std::min(cpu_seconds, static_cast<double>(std::clock() - cpu_start) / CLOCKS_PER_SEC);
  }
  std::printf("merge: %.2f s, %.2f s of CPU, %.2f million input splats a second\n", seconds, cpu_seconds,
              static_cast<double>(splats.size()) / seconds / 1e6);
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
