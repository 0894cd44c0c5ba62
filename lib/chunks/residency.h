#pragma once

#include <map>

#include "course.h"
#include "loader.h"

namespace groundwork::chunks {

// Which chunks of one open file are in memory, and which are to come and go. Its arguments must outlive it.
class Residency {
 public:
  Residency(LciFile file, const StreamSettings& settings, const StreamCallbacks& callbacks, StreamFigures& figures);
  Residency(const Residency&) = delete;
  Residency& operator=(const Residency&) = delete;
  ~Residency();

  void update(Vec3 position, Vec3 velocity, bool is_teleport);

  const LciFile& file() const { return file_; }
  // Null if it is not loaded.
  const Chunk* find(GridCell cell) const;
  std::optional<StreamState> state_of(GridCell cell) const;
  // Of the chunks within the radius.
  StreamState state() const { return state_; }
  const std::string& failure() const { return failure_; }

 private:
  LoadedPointer load(GridCell cell) const;
  bool is_known(GridCell cell) const { return resident_.contains(cell) || failed_.contains(cell); }
  bool is_stray(GridCell cell) const;
  void plan(const Course& course);
  void request_missing();
  bool load_now(Vec3 position, float radius_m);
  void hand_over(bool has_time);
  void admit(LoadedPointer loaded);
  void evict(GridCell cell);
  void judge_state();

  LciFile file_;
  const StreamSettings& settings_;
  const StreamCallbacks& callbacks_;
  StreamFigures& figures_;

  std::map<GridCell, LoadedPointer> resident_;
  std::map<GridCell, std::string> failed_;
  std::optional<Course> last_;  // of the last update
  Course planned_;
  int updates_since_plan_ = 0;
  std::vector<GridCell> wanted_;     // in order: within the radius of the planned way
  std::vector<GridCell> requested_;  // `wanted_`, when the loader last heard of it
  std::vector<GridCell> leaving_;
  bool has_news_ = false;  // for judge_state
  StreamState state_ = StreamState::kLoading;
  std::string failure_;
  Loader loader_;  // last, so that its thread stops first
};

// Runs `prepare` and `add`, and `remove`, for a chunk that has triangles, and counts its bytes.
void prepare_chunk(LoadedChunk& loaded, const StreamCallbacks& callbacks);
void add_chunk(const LoadedChunk& loaded, const StreamCallbacks& callbacks, StreamFigures& figures);
void remove_chunk(const LoadedChunk& loaded, const StreamCallbacks& callbacks, StreamFigures& figures);

// The message of the exception that is being handled; never empty.
std::string current_failure();

}  // namespace groundwork::chunks
