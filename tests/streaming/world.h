#pragma once

#include <chrono>
#include <thread>

#include "groundwork/chunks/split.h"
#include "groundwork/chunks/streamer.h"
#include "groundwork/samples/terrain.h"
#include "support/support.h"

namespace groundwork::test {

// Hills of 200 m x 200 m, in cells of 10 m.
class World : public testing::Test {
 protected:
  World() {
    write_world();
    settings_.radius_m = 25;
  }

  void write_world() const {
    const Mesh mesh = samples::make_terrain(200, 100);
    write_lci(path_, split_mesh(mesh, grid_around(mesh, 10)));
  }

  // Updates until `done`, for a minute at most.
  static bool run_until(CollisionStreamer& streamer, Vec3 position, Vec3 velocity, const std::function<bool()>& done) {
    for (int frame = 0; frame < 60000; ++frame) {
      streamer.update(position, velocity);
      if (done()) return true;
      std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
    return false;
  }

  TempDir folder_;
  const std::filesystem::path path_ = folder_ / "collision.lci";
  StreamSettings settings_;
  StreamCallbacks callbacks_;
};

}  // namespace groundwork::test
