#pragma once

#include <functional>
#include <memory>

#include "groundwork/chunks/query.h"
#include "groundwork/core/progress.h"
#include "groundwork/mesh/edits.h"

namespace groundwork {

enum class StreamState {
  kNoCollision,  // the scene has none; or splats have no cache, and there is no generator
  kGenerating,
  kLoading,  // a chunk within the radius is still to come
  kLoaded,
  kFailed,  // the file, the generator, or a chunk within the radius; the other chunks go on streaming
};

// The reason for a kFailed that is no fault of the file.
inline constexpr std::string_view kOutOfResources = "out of memory, or of threads";

// "NoCollision", "Generating", "Loading", "Loaded" or "Failed".
std::string_view name_of(StreamState state);

// Distances are horizontal, to the nearest point of a cell.
struct StreamSettings {
  float radius_m = 100;          // kInfinity loads everything
  float hysteresis_m = 10;       // a chunk goes only this far beyond the radius
  float prefetch_s = 1.5f;       // also load around where the velocity leads within this time
  float teleport_m = 10;         // a longer jump between two updates loads the whole radius before update returns
  float guard_m = 2;             // a chunk this near that is late is loaded before update returns
  bool may_block = true;         // false turns both of those off: only the first load blocks
  float handover_ms = 0.03f;     // an update adds and removes no further chunks after this long
  float cell_m = kDefaultCellM;  // for a source that is a mesh
  Edits edits;                   // clips cut each chunk as it loads; blockers and proxies are always resident
};

// The cell of the chunk that holds the blockers and proxies.
inline constexpr GridCell kAdditionsCell{UINT32_MAX, UINT32_MAX};

// Each may be empty. None may call the streamer, but for its const members from add, remove and state_changed.
struct StreamCallbacks {
  // Slow work on a chunk, such as building a physics shape. It runs on the loading thread, and for a load that blocks
  // on the calling thread, perhaps both at once. What it returns is released on either. A throw fails the chunk.
  std::function<std::shared_ptr<void>(const Chunk&)> prepare;
  // On the calling thread. A chunk, and what was prepared for it, stay at their address from add until remove.
  std::function<void(const Chunk&, void*prepared)> add, remove;
  // On the calling thread. The first update tells the first state. `reason` is for kFailed and kNoCollision.
  std::function<void(StreamState, const std::string& reason)> state_changed;
  // Writes the collision mesh of splats that have none, on a thread of its own, or throws. The Progress returns false
  // once the streamer is closing.
  std::function<void(const std::filesystem::path& splats, const std::filesystem::path& mesh, const Progress&)> generate;
};

struct StreamFigures {
  std::size_t resident_chunks = 0;
  std::size_t resident_bytes = 0;  // chunks, additions and the file's index; not what `prepare` made
  std::size_t peak_bytes = 0;
  std::size_t loads = 0, unloads = 0, failed_chunks = 0;
  std::size_t requests = 0;   // times that the loading thread got new work
  std::size_t teleports = 0;  // not counting the first load
  std::size_t stalls = 0;     // updates that had to load a late chunk
  double last_update_ms = 0, longest_update_ms = 0;
};

// Keeps the collision around a camera in memory. Use it from one thread at a time.
class CollisionStreamer {
 public:
  // Opens whatever find_collision takes, and loads no chunk yet. Trouble with files is a state; only bad settings
  // throw, with kUsage.
  explicit CollisionStreamer(std::filesystem::path path, StreamSettings settings = {}, StreamCallbacks callbacks = {});
  CollisionStreamer(const CollisionStreamer&) = delete;
  CollisionStreamer& operator=(const CollisionStreamer&) = delete;
  // Removes every chunk, and waits for the loading thread and the generator.
  ~CollisionStreamer();

  // Call it every frame, before the physics step. The first loads the whole radius before it returns. Throws kUsage for
  // values that are not finite.
  void update(Vec3 position, Vec3 velocity_m_per_s = {});
  // An update that loads the whole radius before it returns, however short the jump.
  void teleport(Vec3 position, Vec3 velocity_m_per_s = {});
  // Looks the collision up and opens it anew, and loads the radius around the last position, if there is one. Does
  // nothing while generating.
  void retry();

  StreamState state() const;
  // Why it is kFailed or kNoCollision; else empty.
  const std::string& reason() const;
  // kNoCollision for an empty cell, kLoading for a chunk on its way, and nothing for one that is not wanted.
  std::optional<StreamState> state_of(GridCell cell) const;
  const StreamFigures& figures() const;
  // Null until a source is open.
  const LciFile* file() const;
  // From a mesh source's stored coordinates to the Z-up metres of all positions here.
  Transform from_source() const;

  // On the resident chunks and the additions.
  QueryResult cast_ray(const ChunkRay& ray) const;
  QueryResult touch_sphere(Vec3 centre, float radius_m) const;

 private:
  class Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace groundwork
