#include "groundwork/jobs/log.h"

#include <tbb/task_arena.h>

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

}  // namespace groundwork::jobs
