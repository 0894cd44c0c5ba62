#include "common/console.h"

#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_sinks.h>
#include <unistd.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cstdio>

namespace groundwork::cli {
namespace {

// A path need not be UTF-8, but JSON must be.
std::string json_text(const Json& object) { return object.dump(2, ' ', false, Json::error_handler_t::replace); }

bool print_line(const std::string& text) {
  return std::fwrite(text.data(), 1, text.size(), stdout) == text.size() && std::putchar('\n') != EOF &&
         std::fflush(stdout) == 0;
}

}  // namespace

Console::Console(const CommonFlags& flags)
    : flags_(flags), log_(std::make_unique<spdlog::logger>("", std::make_shared<spdlog::sinks::stderr_sink_mt>())) {
  log_->set_pattern("%v");
}

Console::~Console() { clear_bar(); }

void Console::detail(const std::string& message) {
  if (flags_.verbose) info(message);
}

void Console::info(const std::string& message) {
  if (flags_.quiet) return;
  clear_bar();
  log_->log(spdlog::level::info, message);
}

void Console::warn(const std::string& message) {
  clear_bar();
  log_->log(spdlog::level::warn, "warning: " + message);
}

void Console::fail(const std::string& message, int exit_code) {
  clear_bar();
  transcript_.append(transcript_.empty() ? "" : "\n").append(message);
  log_->log(spdlog::level::err, "error: " + message);
  if (flags_.json && !result_printed_) print_line(json_text({{"error", message}, {"exit_code", exit_code}}));
}

void Console::result(const Json& object, const std::string& text) {
  clear_bar();
  result_printed_ = true;
  transcript_.append(transcript_.empty() ? "" : "\n").append(text);
  if (!print_line(flags_.json ? json_text(object) : text)) {
    throw Error(ErrorKind::kResource, "cannot write the result to standard output");
  }
}

Progress Console::progress() {
  if (flags_.quiet) return {};
  return [this, on_terminal = isatty(STDERR_FILENO) != 0](std::string_view stage, float done) {
    const int percent = std::clamp(static_cast<int>(done * 100), 0, 100);
    if (on_terminal) {
      const std::string bar(percent / 4, '#');
      std::fprintf(stderr, "\r[%-25s] %3d%% %s\033[K", bar.c_str(), percent, std::string(stage).c_str());
      bar_shown_ = true;
    } else if (stage != stage_) {
      stage_ = stage;
      info("[" + std::to_string(percent) + "%] " + stage_);
    }
    return true;
  };
}

void Console::clear_bar() {
  if (bar_shown_) std::fputs("\r\033[K", stderr);
  bar_shown_ = false;
}

}  // namespace groundwork::cli
