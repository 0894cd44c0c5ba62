#include "groundwork/chunks/streamer.h"

#include <chrono>
#include <future>

#include "groundwork/chunks/source.h"
#include "groundwork/core/require.h"
#include "residency.h"
#include "search.h"

namespace groundwork {
namespace fs = std::filesystem;
using namespace chunks;
namespace {

void check(const StreamSettings& settings) {
  for (const float value : {settings.radius_m, settings.hysteresis_m, settings.prefetch_s, settings.teleport_m,
                            settings.guard_m, settings.handover_ms}) {
    require(value >= 0, "a streaming distance or time is negative or NaN");
  }
  require(settings.prefetch_s < kInfinity && settings.cell_m > 0 && settings.cell_m < kInfinity,
          "prefetch_s must be finite, and cell_m finite and above 0");
  const Clips& clips = settings.edits.clips;
  for (const auto* volumes : {&clips.keep, &clips.remove, &settings.edits.additions.blockers}) {
    for (const Volume& volume : *volumes) validate(volume);
  }
  for (const SectionPlane& plane : clips.sections) validate(plane);
}

}  // namespace

std::string_view name_of(StreamState state) {
  constexpr std::string_view kNames[] = {"NoCollision", "Generating", "Loading", "Loaded", "Failed"};
  return kNames[static_cast<int>(state)];
}

// The life of the source: looking it up, generating it, opening it, and telling of each state.
class CollisionStreamer::Impl {
 public:
  Impl(fs::path path, StreamSettings settings, StreamCallbacks callbacks)
      : path_(std::move(path)), settings_(std::move(settings)), callbacks_(std::move(callbacks)) {
    check(settings_);
    additions_.chunk = make_chunk(kAdditionsCell, surface_of(settings_.edits.additions));
    open();
  }

  ~Impl() {
    is_closing_ = true;
    residency.reset();
    if (has_added_additions_) remove_chunk(additions_, callbacks_, figures);
  }

  void update(Vec3 position, Vec3 velocity, bool is_teleport) {
    require(is_finite(position) && is_finite(velocity), "the camera's position and velocity must be finite");
    const auto start = std::chrono::steady_clock::now();
    position_ = position;
    announce();
    if (!has_added_additions_) {
      prepare_chunk(additions_, callbacks_);
      add_chunk(additions_, callbacks_, figures);
      has_added_additions_ = true;
    }
    if (generated_.valid() && generated_.wait_for(std::chrono::seconds(0)) == std::future_status::ready) {
      failing_on_error([this] { adopt(generated_.get()); });
      announce();
    }
    if (residency) {
      residency->update(position, velocity, is_teleport);
      state = residency->state();
      reason = residency->failure();
      announce();
    }
    figures.last_update_ms =
        std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
    figures.longest_update_ms = std::max(figures.longest_update_ms, figures.last_update_ms);
  }

  void retry() {
    if (generated_.valid()) return;
    residency.reset();
    open();
    if (position_) update(*position_, {}, false);
  }

  template <typename Query>
  QueryResult search(const Query& query) const {
    QueryResult result = query(ChunkSupply{residency ? &residency->file() : nullptr,
                                           [this](GridCell cell) { return residency->find(cell); }, &additions_.chunk});
    if (!residency && state != StreamState::kNoCollision) result.loaded = false;
    return result;
  }

  StreamState state = StreamState::kLoading;
  std::string reason;
  StreamFigures figures;
  Transform from_source;
  std::unique_ptr<Residency> residency;  // null until a source is open

 private:
  template <typename Action>
  void failing_on_error(const Action& action) {
    try {
      action();
    } catch (...) {
      state = StreamState::kFailed;
      reason = current_failure();
    }
  }

  void open() {
    reason.clear();
    failing_on_error([this] {
      const CollisionSource source = find_collision(path_);
      if (source.found()) {
        adopt(open_collision(source, settings_.cell_m));
      } else if (source.kind == CollisionSource::Kind::kUngenerated && callbacks_.generate) {
        state = StreamState::kGenerating;
        generated_ = std::async(std::launch::async, [this, mesh = source.files[0]] { return generate(mesh); });
      } else {
        state = StreamState::kNoCollision;
        reason = path_.string() + ": " + source.why_none;
      }
    });
  }

  OpenCollision generate(const fs::path& mesh) const {
    callbacks_.generate(path_, mesh, [this](std::string_view, float) { return !is_closing_; });
    const CollisionSource source = find_collision(path_);
    if (!source.found()) throw Error(ErrorKind::kBadInput, "the generator did not write it", mesh);
    return open_collision(source, settings_.cell_m);
  }

  void adopt(OpenCollision opened) {
    from_source = opened.from_source;
    residency = std::make_unique<Residency>(std::move(opened.file), settings_, callbacks_, figures);
    state = StreamState::kLoading;
  }

  void announce() {
    if (announced_ == state && announced_reason_ == reason) return;
    announced_ = state;
    announced_reason_ = reason;
    if (callbacks_.state_changed) callbacks_.state_changed(state, reason);
  }

  const fs::path path_;
  const StreamSettings settings_;
  const StreamCallbacks callbacks_;
  LoadedChunk additions_;
  bool has_added_additions_ = false;
  std::optional<Vec3> position_;
  std::optional<StreamState> announced_;
  std::string announced_reason_;
  std::atomic<bool> is_closing_ = false;
  std::future<OpenCollision> generated_;  // last: its destructor waits for the generator, which uses the rest
};

CollisionStreamer::CollisionStreamer(fs::path path, StreamSettings settings, StreamCallbacks callbacks)
    : impl_(std::make_unique<Impl>(std::move(path), std::move(settings), std::move(callbacks))) {}

CollisionStreamer::~CollisionStreamer() = default;

void CollisionStreamer::update(Vec3 position, Vec3 velocity_m_per_s) {
  impl_->update(position, velocity_m_per_s, false);
}
void CollisionStreamer::teleport(Vec3 position, Vec3 velocity_m_per_s) {
  impl_->update(position, velocity_m_per_s, true);
}
void CollisionStreamer::retry() { impl_->retry(); }

StreamState CollisionStreamer::state() const { return impl_->state; }
const std::string& CollisionStreamer::reason() const { return impl_->reason; }
const StreamFigures& CollisionStreamer::figures() const { return impl_->figures; }
const LciFile* CollisionStreamer::file() const { return impl_->residency ? &impl_->residency->file() : nullptr; }
Transform CollisionStreamer::from_source() const { return impl_->from_source; }

std::optional<StreamState> CollisionStreamer::state_of(GridCell cell) const {
  return impl_->residency ? impl_->residency->state_of(cell) : impl_->state;
}

QueryResult CollisionStreamer::cast_ray(const ChunkRay& ray) const {
  return impl_->search([&](const ChunkSupply& supply) { return search_ray(supply, ray); });
}

QueryResult CollisionStreamer::touch_sphere(Vec3 centre, float radius_m) const {
  return impl_->search([&](const ChunkSupply& supply) { return search_sphere(supply, centre, radius_m); });
}

}  // namespace groundwork
