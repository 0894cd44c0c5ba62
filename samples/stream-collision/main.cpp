// Streams collision as a game would: a camera crosses the scene, and chunks come and go around it.
#include <chrono>
#include <iostream>
#include <thread>

#include "groundwork/chunks/streamer.h"
#include "groundwork/core/text.h"

int main(int argc, char** argv) {
  using namespace groundwork;
  const auto radius_m = argc == 3 ? parse_number(argv[2]) : 20;
  if (argc < 2 || argc > 3 || argv[1][0] == '-' || !radius_m || *radius_m < 0) {
    std::cerr << "usage: stream-collision FILE [RADIUS_M]\nFILE is an .lci, a scene, or splats with their collision.\n";
    return 2;
  }

  StreamSettings settings;
  settings.radius_m = static_cast<float>(*radius_m);
  StreamCallbacks callbacks;
  // A game would make a static body here, and destroy it in `remove`.
  callbacks.add = [](const Chunk& chunk, void*) {
    std::cout << "+ " << name_of(chunk.cell) << ", " << chunk.mesh.triangles.size() << " triangles\n";
  };
  callbacks.remove = [](const Chunk& chunk, void*) { std::cout << "- " << name_of(chunk.cell) << '\n'; };
  callbacks.state_changed = [](StreamState state, const std::string& why) {
    std::cout << name_of(state) << (why.empty() ? "" : ": ") << why << '\n';
  };
  CollisionStreamer streamer(argv[1], settings, callbacks);
  if (streamer.file() == nullptr) {
    std::cerr << name_of(streamer.state()) << ": " << streamer.reason() << '\n';
    return 3;
  }

  constexpr int kFrames = 120;
  const Box bounds = streamer.file()->grid().bounds;
  const Vec3 start{bounds.min.x, bounds.centre().y, bounds.max.z + 1};
  const Vec3 velocity{std::min(bounds.size().x / 2, 20.0f), 0, 0};
  for (int frame = 0; frame < kFrames; ++frame) {
    const Vec3 camera = start + velocity * (static_cast<float>(frame) / 60);
    streamer.update(camera, velocity);
    const QueryResult below = streamer.cast_ray({camera, {0, 0, -1}});
    if (frame % 30 == 0 && below.contact) std::cout << "surface at z = " << below.contact->point.z << '\n';
    std::this_thread::sleep_for(std::chrono::microseconds(16667));
  }
  std::cout << streamer.figures().peak_bytes << " bytes at most\n";
  return streamer.figures().failed_chunks > 0 ? 3 : 0;
}
