#include <atomic>
#include <cstring>
#include <set>

#include "groundwork/chunks/simulate.h"
#include "groundwork/core/files.h"
#include "groundwork/core/random.h"
#include "groundwork/mesh/io.h"
#include "layout.h"
#include "world.h"

namespace groundwork::test {
namespace {
using enum StreamState;
using Status = QueryResult::Status;

class Streamer : public World {
 protected:
  Streamer() {
    callbacks_.add = [this](const Chunk& chunk, void*) {
      EXPECT_EQ(std::this_thread::get_id(), caller_);
      EXPECT_TRUE(held_.insert(chunk.cell).second);
    };
    callbacks_.remove = [this](const Chunk& chunk, void*) { EXPECT_EQ(held_.erase(chunk.cell), 1); };
    callbacks_.state_changed = [this](StreamState state, const std::string&) { states_.push_back(state); };
  }
  ~Streamer() override { EXPECT_TRUE(held_.empty()); }

  static std::set<GridCell> cells_within(Vec3 at, float radius_m) {
    std::set<GridCell> cells;
    const auto gap = [](float from, float index) {
      return std::max({10 * index - from, from - 10 * index - 10, 0.0f});
    };
    for (std::uint32_t y = 0; y < 20; ++y) {
      for (std::uint32_t x = 0; x < 20; ++x) {
        if (std::hypot(gap(at.x, x), gap(at.y, y)) <= radius_m) cells.insert({x, y});
      }
    }
    return cells;
  }

  static bool includes(const std::set<GridCell>& all, const std::set<GridCell>& some) {
    return std::includes(all.begin(), all.end(), some.begin(), some.end());
  }

  static Status below(const CollisionStreamer& streamer, float x, float y) {
    return streamer.cast_ray({{x, y, 50}, {0, 0, -1}}).status();
  }

  // Until `is_stuck_` is cleared, the loading thread finishes nothing.
  void jam_background_loads() {
    callbacks_.prepare = [this](const Chunk&) {
      while (is_stuck_ && std::this_thread::get_id() != caller_)
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
      return nullptr;
    };
  }

  const std::thread::id caller_ = std::this_thread::get_id();
  std::set<GridCell> held_;
  std::vector<StreamState> states_;
  std::atomic<bool> is_stuck_ = true;
};

TEST_F(Streamer, FirstUpdateLoadsExactlyTheRadius) {
  CollisionStreamer streamer(path_, settings_, callbacks_);
  EXPECT_EQ(below(streamer, 93, 107), Status::kNotLoaded);
  streamer.update({93, 107, 5});
  EXPECT_EQ(held_, cells_within({93, 107}, 25));
  EXPECT_EQ(states_, (std::vector{kLoading, kLoaded}));
  std::size_t bytes = streamer.file()->memory_bytes();
  for (const GridCell cell : held_) bytes += streamer.file()->read(cell).bytes();
  EXPECT_EQ(streamer.figures().resident_bytes, bytes);

  EXPECT_EQ(below(streamer, 93, 107), Status::kHit);
  EXPECT_EQ(below(streamer, 20, 20), Status::kNotLoaded);
  EXPECT_EQ(below(streamer, -20, 20), Status::kNoHit);
  EXPECT_EQ(streamer.cast_ray({{93, 107, 1.95f}, {1, 0, 0}, 5}).status(), Status::kNoHit);
  EXPECT_EQ(streamer.cast_ray({{93, 107, 1.95f}, {1, 0, 0}}).status(), Status::kNotLoaded);
  EXPECT_EQ(streamer.touch_sphere({20, 20, 0}, 3).status(), Status::kNotLoaded);
}

TEST_F(Streamer, InfiniteRadiusLoadsEverythingOnce) {
  settings_.radius_m = kInfinity;
  CollisionStreamer streamer(path_, settings_, callbacks_);
  for (const float x : {-5000.0f, 10.0f, 190.0f}) streamer.update({x, 0, 0}, {20, 0, 0});
  EXPECT_EQ(held_.size(), 400);
  EXPECT_EQ(streamer.figures().loads, 400);
}

TEST_F(Streamer, SettlesBetweenTheRadiusAndTheHysteresisAfterAnyWalk) {
  CollisionStreamer streamer(path_, settings_, callbacks_);
  Random random(1);
  Vec3 at{100, 100, 5};
  for (int leg = 0; leg < 20; ++leg) {
    const Vec3 step = random.direction() * 3;
    for (int i = 0; i < 15; ++i) streamer.update(at += step, step * 10);
    if (leg % 4 == 0) at = {random.uniform(0, 200), random.uniform(0, 200), 5};
    ASSERT_TRUE(run_until(streamer, at, {}, [&] {
      return streamer.state() == kLoaded && includes(held_, cells_within(at, 25)) &&
             includes(cells_within(at, 35), held_);
    })) << leg;
  }
}

TEST_F(Streamer, PacingAcrossABorderLoadsNothingTwice) {
  CollisionStreamer streamer(path_, settings_, callbacks_);
  for (const float x : {102.0f, 108.0f}) streamer.teleport({x, 100, 5});
  const StreamFigures before = streamer.figures();
  for (int i = 0; i < 100; ++i) streamer.update({i % 2 == 0 ? 102.0f : 108.0f, 100, 5});
  EXPECT_EQ(streamer.figures().unloads, 0);
  EXPECT_EQ(streamer.figures().loads, before.loads);
  EXPECT_EQ(streamer.figures().requests, before.requests);
}

TEST_F(Streamer, PrefetchesAlongTheVelocityInTheBackground) {
  CollisionStreamer streamer(path_, settings_, callbacks_);
  streamer.update({100, 105, 5}, {20, 0, 0});
  EXPECT_EQ(streamer.state_of({15, 10}), kLoading);
  EXPECT_TRUE(run_until(streamer, {100, 105, 5}, {20, 0, 0}, [&] { return held_.contains({15, 10}); }));
  EXPECT_FALSE(streamer.state_of({4, 10}));
  EXPECT_EQ(streamer.figures().requests, 1);
}

TEST_F(Streamer, HasGroundEvenIfTheLoadingThreadIsStuck) {
  jam_background_loads();
  const std::vector<Waypoint> path{{{10, 10, 5}}, {{120, 30, 5}}, {{30, 170, 5}, true}, {{150, 150, 5}}};
  for (const bool may_block : {true, false}) {
    is_stuck_ = true;
    settings_.may_block = may_block;
    CollisionStreamer streamer(path_, settings_, callbacks_);
    const Replay result = replay(streamer, path, {.time_scale = 1e6, .calls_teleport = false});
    is_stuck_ = false;
    EXPECT_EQ(result.figures.teleports, 1);
    EXPECT_EQ(result.frames_without_ground == 0, may_block);
    EXPECT_EQ(result.figures.stalls > 0, may_block);
  }
}

TEST_F(Streamer, TeleportLoadsTheNewPlaceAndDropsTheOld) {
  CollisionStreamer streamer(path_, settings_, callbacks_);
  streamer.update({33, 33, 5});
  streamer.update({163, 143, 5});
  EXPECT_EQ(held_, cells_within({163, 143}, 25));
  EXPECT_EQ(streamer.state(), kLoaded);
}

TEST_F(Streamer, ClipsAtLoadAndKeepsAdditionsResident) {
  settings_.edits.clips.remove.emplace_back(BoxVolume{{100, 100, 0}, {4, 4, 20}, {}});
  settings_.edits.additions.blockers.emplace_back(BoxVolume{{10, 10, 10}, {2, 2, 2}, {}});
  settings_.edits.additions.proxies.push_back(transformed(samples::make_terrain(2, 1), make_transform({20, 20, 10})));
  CollisionStreamer streamer(path_, settings_, callbacks_);
  streamer.update({10, 10, 5});
  streamer.update({100, 100, 5});
  EXPECT_EQ(below(streamer, 101, 99), Status::kNoHit);
  EXPECT_EQ(below(streamer, 102.1f, 99), Status::kHit);
  EXPECT_EQ(below(streamer, 10, 10), Status::kHit);
  EXPECT_EQ(below(streamer, 21, 21), Status::kHit);
  EXPECT_TRUE(held_.contains(kAdditionsCell));
}

TEST_F(Streamer, ADamagedChunkFailsAloneAndRetryRecovers) {
  std::string bytes = read_bytes(path_);
  chunks::Record first;
  std::memcpy(&first, &bytes[sizeof(chunks::Header)], sizeof first);
  write_file(path_, bytes.replace(first.offset + first.mesh_bytes() + 16 + 24, 4, 4, '\0'));
  CollisionStreamer streamer(path_, settings_, callbacks_);
  streamer.update({15, 15, 5});
  EXPECT_EQ(streamer.state_of({0, 0}), kFailed);
  EXPECT_NE(streamer.reason().find("cell (0, 0): BVH node"), std::string::npos) << streamer.reason();
  EXPECT_EQ(below(streamer, 5, 5), Status::kNotLoaded);
  EXPECT_EQ(below(streamer, 15, 15), Status::kHit);

  write_world();
  streamer.retry();
  EXPECT_EQ(below(streamer, 5, 5), Status::kHit);
  EXPECT_EQ(states_, (std::vector{kLoading, kFailed, kLoading, kLoaded}));
  EXPECT_EQ(streamer.reason(), "");
}

TEST_F(Streamer, AThrowOnTheLoadingThreadFailsThatChunk) {
  callbacks_.prepare = [](const Chunk& chunk) -> std::shared_ptr<void> {
    if (chunk.cell == GridCell{15, 10}) throw std::runtime_error("no shape");
    return nullptr;
  };
  CollisionStreamer streamer(path_, settings_, callbacks_);
  EXPECT_TRUE(run_until(streamer, {100, 105, 5}, {20, 0, 0}, [&] { return streamer.state_of({15, 10}) == kFailed; }));
  EXPECT_EQ(streamer.state(), kLoaded);
  streamer.update({150, 105, 5});
  EXPECT_EQ(streamer.reason(), "no shape");
}

TEST_F(Streamer, TellsNoCollisionFromAFailure) {
  std::filesystem::remove(path_);
  CollisionStreamer scene(folder_.path());
  EXPECT_EQ(scene.state(), kNoCollision);
  EXPECT_EQ(below(scene, 1, 1), Status::kNoHit);
  const CollisionStreamer missing(path_);
  EXPECT_EQ(missing.state(), kFailed);
  EXPECT_NE(missing.reason().find("cannot open"), std::string::npos);
  write_world();
  scene.retry();
  scene.update({});
  EXPECT_EQ(scene.state(), kLoaded);
  EXPECT_TRUE(throws(ErrorKind::kUsage, "finite", [&] { scene.update({std::nanf(""), 0, 0}); }));
}

TEST_F(Streamer, GeneratesForSplatsWithoutACache) {
  const auto splats = folder_ / "Yard.spz";
  write_file(splats, "NGSP");
  EXPECT_EQ(CollisionStreamer(splats).state(), kNoCollision);
  std::atomic<int> runs = 0;
  callbacks_.generate = [&](const auto&, const std::filesystem::path& mesh, const Progress&) {
    if (++runs == 1) throw Error(ErrorKind::kResource, "out of memory");
    write_mesh(mesh, samples::make_terrain(40, 8));
  };
  CollisionStreamer streamer(splats, settings_, callbacks_);
  ASSERT_TRUE(run_until(streamer, {5, 5, 5}, {}, [&] { return streamer.state() != kGenerating; }));
  EXPECT_EQ(streamer.reason(), "out of memory");
  streamer.retry();
  ASSERT_TRUE(run_until(streamer, {5, 5, 5}, {}, [&] { return streamer.state() != kGenerating; }));
  EXPECT_EQ(states_, (std::vector{kGenerating, kFailed, kGenerating, kLoading, kLoaded}));
  EXPECT_EQ(below(streamer, 5, 5), Status::kHit);
  EXPECT_EQ(CollisionStreamer(splats, settings_, callbacks_).state(), kLoading);
  EXPECT_EQ(runs, 2);
}

TEST_F(Streamer, ClosingCancelsTheGenerator) {
  write_file(folder_ / "Yard.spz", "NGSP");
  bool was_cancelled = false;
  callbacks_.generate = [&](const auto&, const auto&, const Progress& progress) {
    while (progress("working", 0)) std::this_thread::yield();
    was_cancelled = true;
  };
  EXPECT_EQ(below(CollisionStreamer(folder_ / "Yard.spz", settings_, callbacks_), 1, 1), Status::kNotLoaded);
  EXPECT_TRUE(was_cancelled);
}

}  // namespace
}  // namespace groundwork::test
