#include "groundwork/jobs/log.h"

#include <tbb/task_arena.h>

#include "groundwork/build/ownership.h"
#include "groundwork/image/png.h"

namespace groundwork::jobs {
namespace {

// The last place where `word` stands alone.
std::size_t find_word(const std::string& text, const std::string& word) {
  const auto is_in_word = [&](std::size_t at) {
    return at < text.size() &&
           (std::isalnum(static_cast<unsigned char>(text[at])) || text[at] == '_' || text[at] == '-');
  };
  std::size_t at = text.rfind(word);
  while (at != std::string::npos && (is_in_word(at - 1) || is_in_word(at + word.size()))) {
    at = at == 0 ? std::string::npos : text.rfind(word, at - 1);
  }
  return at;
}

// Another program, or the same one after an edit, would not arrive at the very bytes of our encoder.
bool is_own_png(const Path& path) {
  const InputFile file(path);
  try {
    return encode_png(decode_png(file.bytes(), path)) == file.bytes();
  } catch (const Error& error) {
    if (error.kind() != ErrorKind::kBadInput) throw;
    return false;
  }
}

}  // namespace

Status status_for(ErrorKind kind) {
  return kind == ErrorKind::kCheckFailed ? Status::kCheckFailed
         : kind == ErrorKind::kUsage     ? Status::kUsage
         : kind == ErrorKind::kBadInput  ? Status::kBadInput
                                         : Status::kNoResources;
}

std::string message_of(const Error& error, const Context& context) {
  if (!context.name_setting) return error.what();
  std::string cause = error.cause(), position = error.position();
  for (const std::string& setting : error.settings()) {
    const std::string name = context.name_setting(setting);
    if (position == setting) {
      position = name;
    } else if (const std::size_t quoted = cause.rfind('`' + setting + '`'); quoted != std::string::npos) {
      cause.replace(quoted, setting.size() + 2, name);
    } else if (const std::size_t bare = find_word(cause, setting); bare != std::string::npos) {
      cause.replace(bare, setting.size(), name);
    } else {
      cause.append(" (").append(name).append(")");
    }
  }
  return Error(error.kind(), cause, error.file(), position).what();
}

std::string message_of_fault(const std::exception& fault, const std::string& input) {
  const std::string subject = input.empty() ? "" : input + ": ";
  if (dynamic_cast<const std::bad_alloc*>(&fault) != nullptr ||
      dynamic_cast<const std::length_error*>(&fault) != nullptr)
    return subject + "out of memory";
  if (const auto* failure = dynamic_cast<const std::filesystem::filesystem_error*>(&fault))
    return (failure->path1().empty() ? subject : failure->path1().string() + ": ") +
           "cannot be reached: " + failure->code().message();
  if (const auto* failure = dynamic_cast<const std::system_error*>(&fault))
    return subject + "the system refused a resource: " + failure->code().message();
  return subject +
         "Groundwork met a case that it does not handle, and stopped. That is its own fault: please report it with "
         "this input and the words " +
         quote(fault.what());
}

std::string Log::name(const std::string& setting) const {
  return context_.name_setting ? context_.name_setting(setting) : '`' + setting + '`';
}

Progress Log::progress(float start, float share) const {
  if (!context_.progress) return {};
  return [&whole = context_.progress, start, share](std::string_view stage, float done) {
    return whole(stage, start + share * done);
  };
}

Report run_job(const Context& context, const std::function<Result(Log&)>& work) {
  if (context.max_threads && *context.max_threads < 1) throw misuse("`max_threads` must be at least 1");
  Log log(context);
  const auto task = [&] { return work(log); };
  Result result = context.max_threads ? tbb::task_arena(*context.max_threads).execute(task) : task();
  return {result.status,  result.is_up_to_date,       dumped(result.json, 2), std::move(result.text),
          log.warnings(), std::move(result.failures), std::move(result.cases)};
}

Error misuse(const std::string& cause, const Path& file) {
  std::vector<std::string> settings;
  for (std::size_t open = cause.find('`'), close = 0; open != std::string::npos; open = cause.find('`', close + 1)) {
    if (close = cause.find('`', open + 1); close == std::string::npos) break;
    settings.push_back(cause.substr(open + 1, close - open - 1));
  }
  return Error(ErrorKind::kUsage, cause, file).about(settings);
}

void require_png(const Path& path) {
  if (!path.empty() && extension_of(path) != ".png") throw misuse("the picture must be a .png", path);
}

void claim_png(const Path& path, bool overwrite_edited) { build::claim(path, overwrite_edited, is_own_png); }

void state_origin(Origin origin, const Path& output, Json& json, Log& log) {
  if (origin.is_zero()) return;
  json["origin"] = json_of(origin);
  log.warn("the input lies too far from zero for single precision, so " + output.string() +
           " is about a local origin, which is " + to_text(origin) +
           " in the input's coordinates; to put it back in place, move it there");
}

}  // namespace groundwork::jobs
