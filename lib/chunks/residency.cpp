#include "residency.h"

#include <chrono>
#include <system_error>

namespace groundwork::chunks {
namespace {

// The wanted set is worked out again once the camera has moved this far, or has moved at all and this many updates
// have passed.
constexpr float kReplanShiftM = 1;
constexpr int kReplanUpdates = 10;

}  // namespace

void prepare_chunk(LoadedChunk& loaded, const StreamCallbacks& callbacks) {
  if (callbacks.prepare && !loaded.chunk.bvh.empty()) loaded.prepared = callbacks.prepare(loaded.chunk);
}

void add_chunk(const LoadedChunk& loaded, const StreamCallbacks& callbacks, StreamFigures& figures) {
  if (callbacks.add && !loaded.chunk.bvh.empty()) callbacks.add(loaded.chunk, loaded.prepared.get());
  figures.resident_bytes += loaded.chunk.bytes();
  figures.peak_bytes = std::max(figures.peak_bytes, figures.resident_bytes);
}

void remove_chunk(const LoadedChunk& loaded, const StreamCallbacks& callbacks, StreamFigures& figures) {
  if (callbacks.remove && !loaded.chunk.bvh.empty()) callbacks.remove(loaded.chunk, loaded.prepared.get());
  figures.resident_bytes -= loaded.chunk.bytes();
}

std::string current_failure() {
  try {
    throw;
  } catch (const std::bad_alloc&) {
    return std::string(kOutOfResources);
  } catch (const std::system_error& error) {
    return error.code() == std::errc::resource_unavailable_try_again ? std::string(kOutOfResources) : error.what();
  } catch (const std::exception& error) {
    if (*error.what() != '\0') return error.what();
  } catch (...) {  // the caller's code may throw anything, and it must not end a thread of ours
  }
  return "a callback failed without a message";
}

Residency::Residency(LciFile file, const StreamSettings& settings, const StreamCallbacks& callbacks,
                     StreamFigures& figures)
    : file_(std::move(file)),
      settings_(settings),
      callbacks_(callbacks),
      figures_(figures),
      loader_([this](GridCell cell) { return load(cell); }) {
  figures_.resident_bytes += file_.memory_bytes();
  figures_.peak_bytes = std::max(figures_.peak_bytes, figures_.resident_bytes);
}

Residency::~Residency() {
  while (!resident_.empty()) evict(resident_.begin()->first);
  figures_.resident_bytes -= file_.memory_bytes();
  figures_.failed_chunks = 0;
}

void Residency::update(Vec3 position, Vec3 velocity, bool is_teleport) {
  const Course course(position, velocity * settings_.prefetch_s);
  const bool is_first = !last_;
  const bool has_jumped = !is_first && (is_teleport || course.camera_shift_from(*last_) > settings_.teleport_m);
  const bool loads_radius = is_first || is_teleport || (has_jumped && settings_.may_block);
  last_ = course;
  figures_.teleports += has_jumped;

  const float shift_m = settings_.radius_m == kInfinity ? 0 : course.shift_from(planned_);
  updates_since_plan_ = std::min(updates_since_plan_ + 1, kReplanUpdates);
  const bool replans =
      loads_radius || shift_m > kReplanShiftM || (shift_m > 0 && updates_since_plan_ == kReplanUpdates);
  if (replans) plan(course);
  // On a teleport the old place goes before the new one comes, so that memory never holds both.
  hand_over(loads_radius);
  if (loads_radius) {
    load_now(position, settings_.radius_m);
  } else if (settings_.may_block) {
    figures_.stalls += load_now(position, std::min(settings_.guard_m, settings_.radius_m));
  }
  if (replans && wanted_ != requested_) request_missing();
  if (has_news_) judge_state();
}

const Chunk* Residency::find(GridCell cell) const {
  const auto found = resident_.find(cell);
  return found == resident_.end() ? nullptr : &found->second->chunk;
}

std::optional<StreamState> Residency::state_of(GridCell cell) const {
  if (!file_.has(cell)) return StreamState::kNoCollision;
  if (resident_.contains(cell)) return StreamState::kLoaded;
  if (failed_.contains(cell)) return StreamState::kFailed;
  if (std::binary_search(wanted_.begin(), wanted_.end(), cell)) return StreamState::kLoading;
  return std::nullopt;
}

LoadedPointer Residency::load(GridCell cell) const {
  auto loaded = std::make_unique<LoadedChunk>();
  try {
    Chunk& chunk = loaded->chunk = file_.read(cell);
    if (!settings_.edits.clips.empty()) chunk = make_chunk(cell, clipped(std::move(chunk.mesh), settings_.edits.clips));
    prepare_chunk(*loaded, callbacks_);
  } catch (...) {
    *loaded = {{cell, {}, {}}, nullptr, current_failure()};
  }
  return loaded;
}

bool Residency::is_stray(GridCell cell) const {
  const float limit_m = settings_.radius_m + settings_.hysteresis_m;
  return planned_.distance_from_camera(file_.grid(), cell) > limit_m &&
         planned_.distance_from_way(file_.grid(), cell) > limit_m;
}

void Residency::plan(const Course& course) {
  planned_ = course;
  updates_since_plan_ = 0;
  wanted_ = course.cells_within(file_, settings_.radius_m);
  leaving_.clear();
  for (const auto& [cell, loaded] : resident_) {
    if (is_stray(cell)) leaving_.push_back(cell);
  }
  has_news_ = true;
}

void Residency::request_missing() {
  requested_ = wanted_;
  std::vector<GridCell> missing = wanted_;
  std::erase_if(missing, [this](GridCell cell) { return is_known(cell); });
  std::sort(missing.begin(), missing.end(), [this](GridCell a, GridCell b) {
    return planned_.distance_from_camera(file_.grid(), a) < planned_.distance_from_camera(file_.grid(), b);
  });
  loader_.request(missing);
  figures_.requests += !missing.empty();
}

// Returns whether any was missing.
bool Residency::load_now(Vec3 position, float radius_m) {
  std::vector<GridCell> missing = Course(position, {}).cells_within(file_, radius_m);
  std::erase_if(missing, [this](GridCell cell) { return is_known(cell); });
  for (const GridCell cell : missing) admit(load(cell));
  return !missing.empty();
}

void Residency::hand_over(bool has_time) {
  using Clock = std::chrono::steady_clock;
  const auto start = Clock::now();
  do {
    LoadedPointer loaded = loader_.take();
    if (loaded == nullptr && leaving_.empty()) return;
    if (loaded != nullptr && (is_known(loaded->chunk.cell) || is_stray(loaded->chunk.cell))) {
      loader_.discard(std::move(loaded));
    } else if (loaded != nullptr) {
      admit(std::move(loaded));
    }
    if (leaving_.empty()) continue;
    const GridCell cell = leaving_.back();
    leaving_.pop_back();
    evict(cell);
  } while (has_time || std::chrono::duration<float, std::milli>(Clock::now() - start).count() < settings_.handover_ms);
}

void Residency::admit(LoadedPointer loaded) {
  const GridCell cell = loaded->chunk.cell;
  has_news_ = true;
  if (loaded->failure.empty()) {
    try {
      add_chunk(*loaded, callbacks_, figures_);
      resident_[cell] = std::move(loaded);
      figures_.resident_chunks = resident_.size();
      ++figures_.loads;
    } catch (...) {
      failed_[cell] = current_failure();
    }
  } else {
    failed_[cell] = loaded->failure;
  }
  figures_.failed_chunks = failed_.size();
}

void Residency::evict(GridCell cell) {
  LoadedPointer loaded = std::move(resident_.extract(cell).mapped());
  figures_.resident_chunks = resident_.size();
  ++figures_.unloads;
  remove_chunk(*loaded, callbacks_, figures_);
  loader_.discard(std::move(loaded));
}

void Residency::judge_state() {
  has_news_ = false;
  state_ = StreamState::kLoaded;
  failure_.clear();
  auto resident = resident_.begin();  // both are in order
  for (const GridCell cell : wanted_) {
    while (resident != resident_.end() && resident->first < cell) ++resident;
    if (resident != resident_.end() && resident->first == cell) continue;
    if (planned_.distance_from_camera(file_.grid(), cell) > settings_.radius_m) continue;
    state_ = StreamState::kLoading;
    if (const auto failed = failed_.find(cell); failed != failed_.end()) {
      state_ = StreamState::kFailed;
      failure_ = failed->second;
      return;
    }
  }
}

}  // namespace groundwork::chunks
