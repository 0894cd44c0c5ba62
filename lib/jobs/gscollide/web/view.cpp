// The work is done on the calling thread. The server's threads read its state, and write the scan's settings.
#include <condition_variable>
#include <mutex>

#include "site.h"
#include "web/fix_files.h"
#include "web/local_server.h"
#include "web/page_data.h"
#include "web/viewed_scene.h"

namespace groundwork::jobs {
namespace fs = std::filesystem;
namespace {

class ScratchFolder {
 public:
  ScratchFolder() {
    std::error_code failure;
    std::string name = (fs::temp_directory_path(failure) / "groundwork-view-XXXXXX").string();
    if (failure || mkdtemp(name.data()) == nullptr)
      throw Error(ErrorKind::kResource, "cannot make a temporary folder; set TMPDIR to one that can be written");
    path_ = name;
  }
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
  }

  const Path& path() const { return path_; }

 private:
  Path path_;
};

class Viewer {
 public:
  Viewer(const ViewScene& request, Log& log)
      : request_(request),
        log_(log),
        page_(page_files(request.page_folder, "view")),
        scene_(request, scratch_.path(), log) {
    if (!scene_.has_splats()) return;
    files_.emplace(request.scene, scene_.overrides());
    try {
      files_->load_draft();
    } catch (const Error& error) {
      log.warn(std::string(error.what()) + "; so the unsaved changes of an earlier run are not restored");
    }
  }

  Routes routes() {
    const auto locked = [this](Reply (Viewer::*write)(const JsonValue&)) {
      return [this, write](const std::string& body) {
        const std::lock_guard lock(mutex_);
        if (!files_) throw Error(ErrorKind::kUsage, "only a scan can be fixed here");
        return (this->*write)(JsonValue::parse(body, {}));
      };
    };
    return {[this](const std::string& route) { return file_at(route); },
            {{"/state.json", [this] { return state(); }}},
            {{"/save", locked(&Viewer::save)}, {"/draft", locked(&Viewer::keep_draft)}}};
  }

  // Unlike a later build's, this one's failure ends the job.
  void load_first() {
    load(false);
    const bool is_stale = scene_.is_stale(context());
    const std::lock_guard lock(mutex_);
    if (is_stale) built_revision_.clear();
  }

  void work_until_stopped() {
    is_serving_ = true;
    attempt("trouble_error", [&] { look_for_trouble(); });
    while (!request_.should_stop()) {
      if (!wait_for_save()) continue;
      scene_.drop_overrides();
      if (attempt("error", [&] { load(true); })) attempt("trouble_error", [&] { look_for_trouble(); });
    }
  }

 private:
  void set(const char* key, Json value) {
    const std::lock_guard lock(mutex_);
    state_[key] = std::move(value);
  }

  // A newer save, like a stop, cancels the work in hand.
  Context context(const char* task = "building") {
    Context nested = log_.context();
    nested.progress = [this, task](std::string_view stage, float done) {
      const Progress& outer = log_.context().progress;
      if (!is_serving_ && outer && !outer(stage, done)) return false;
      const std::lock_guard lock(mutex_);
      if (!was_saved_) state_["work"] = {{"task", task}, {"stage", stage}, {"done", json_of(done)}};
      return !was_saved_ && !request_.should_stop();
    };
    nested.log = [this](LogLevel level, const std::string& message) {
      if (level != LogLevel::kWarning) return log_.detail(message);
      log_.warn(message);
      const std::lock_guard lock(mutex_);
      state_["warnings"].push_back(message);
    };
    return nested;
  }

  bool attempt(const char* error_key, const std::function<void()>& work) {
    std::optional<std::string> failure;
    try {
      work();
    } catch (const Error& error) {
      if (error.kind() == ErrorKind::kCancelled) return false;
      failure = message_of(error, log_.context());
    } catch (const std::bad_alloc&) {
      failure = "out of memory";
    }
    const std::lock_guard lock(mutex_);
    if (was_saved_) return false;
    state_["work"] = Json();
    if (failure) state_[error_key] = *failure;
    return !failure;
  }

  bool wait_for_save() {
    std::unique_lock lock(mutex_);
    saved_.wait_for(lock, std::chrono::milliseconds(100), [&] { return was_saved_; });
    return std::exchange(was_saved_, false);
  }

  void load(bool anew) {
    std::string revision;
    if (const std::lock_guard lock(mutex_); files_) revision = files_->read().at("revision");
    set("warnings", Json::array());
    Json scene = scene_.load(anew, context());
    offer_files();
    const std::lock_guard lock(mutex_);
    built_revision_ = revision;
    state_.update({{"scene", std::move(scene)}, {"walk", Json()}, {"check", Json()}, {"trouble_error", Json()}});
  }

  void look_for_trouble() {
    Json walked = scene_.walk(context("checking"));
    offer_files();
    set("walk", std::move(walked));
    if (scene_.has_splats()) set("check", scene_.check(context("checking")));
  }

  // A route is only ever looked up in this list, and never becomes a path.
  void offer_files() {
    std::map<std::string, Path> offered{{"/", page_.front()}};
    for (const Path& file : page_) offered[std::string("/").append(file.filename().string())] = file;
    std::error_code ignored;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(scratch_.path(), ignored)) {
      if (entry.is_regular_file(ignored))
        offered[std::string("/").append(entry.path().lexically_relative(scratch_.path()).string())] = entry.path();
    }
    const std::lock_guard lock(mutex_);
    offered_ = std::move(offered);
  }

  std::optional<Path> file_at(const std::string& route) {
    const std::lock_guard lock(mutex_);
    const auto file = offered_.find(route);
    return file != offered_.end() ? std::optional(file->second) : std::nullopt;
  }

  Reply state() {
    const std::lock_guard lock(mutex_);
    Json json = state_;
    try {
      if (files_) json["saved"] = files_->read();
      if (files_) json["is_stale"] = json["saved"]["revision"] != built_revision_;
    } catch (const Error& error) {
      json["file_error"] = error.what();
    }
    if (files_) json["draft"] = files_->draft();
    return {200, dumped(json)};
  }

  Reply save(const JsonValue& request) {
    if (!files_->save(request)) {
      return {409, dumped({{"error", "The scan's settings or edits have changed on disk, so nothing was written."}})};
    }
    was_saved_ = true;
    state_.update({{"work", {{"task", "building"}, {"stage", "starting"}, {"done", 0}}}, {"error", Json()}});
    saved_.notify_one();
    return {200, dumped(files_->read())};
  }

  Reply keep_draft(const JsonValue& request) {
    files_->keep_draft(request);
    return {};
  }

  const ViewScene& request_;
  Log& log_;
  const Paths page_;
  ScratchFolder scratch_;
  ViewedScene scene_;
  bool is_serving_ = false;

  std::mutex mutex_;  // guards all that follows
  std::condition_variable saved_;
  bool was_saved_ = false;
  std::optional<FixFiles> files_;
  std::string built_revision_;
  std::map<std::string, Path> offered_;
  Json state_{{"scene", Json()}, {"work", Json()},       {"error", Json()},   {"warnings", Json::array()},
              {"saved", Json()}, {"file_error", Json()}, {"is_stale", false}, {"draft", Json()}};
};

Result view(const ViewScene& request, Log& log) {
  validate(request.detail);
  if (!request.should_stop) throw misuse("`should_stop` is required");
  if (request.port && (*request.port < 0 || *request.port > 65535)) throw misuse("`port` must be from 0 to 65535");
  Viewer viewer(request, log);
  // First, so that a port in use is told before the work.
  const LocalServer server(request.port, viewer.routes());
  viewer.load_first();
  if (request.on_ready) request.on_ready(server.url());
  viewer.work_until_stopped();
  return {{{"url", server.url()}}};
}

}  // namespace

Report run(const ViewScene& request, const Context& context) {
  return run_job(with_anchor_first(request), context, view);
}

}  // namespace groundwork::jobs
