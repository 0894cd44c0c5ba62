#include "common/console.h"

#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_sinks.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>

namespace groundwork::cli {
namespace {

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

void Console::log(jobs::LogLevel level, const std::string& message) {
  if (level == jobs::LogLevel::kWarning) {
    write_line("warning: " + message);
  } else if (!flags_.quiet && (flags_.verbose || level == jobs::LogLevel::kInfo)) {
    write_line(message);
  }
}

void Console::print(const jobs::Report& report) {
  clear_bar();
  result_printed_ = true;
  transcript_ = report.text;
  if (const std::string& text = flags_.json ? report.json : report.text; !text.empty() && !print_line(text)) {
    throw Error(ErrorKind::kResource, "cannot write the result to standard output");
  }
  for (const std::string& failure : report.failures) fail(failure, report.status);
}

void Console::fail(const std::string& message, jobs::Status status) {
  transcript_.append(transcript_.empty() ? "" : "\n").append(message);
  write_line("error: " + message);
  if (!flags_.json || result_printed_) return;
  print_line("{\n  \"error\": " + json_string(message) +
             ",\n  \"exit_code\": " + std::to_string(static_cast<int>(status)) + "\n}");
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
      write_line("[" + std::to_string(percent) + "%] " + stage_);
    }
    return true;
  };
}

void Console::write_line(const std::string& line) {
  clear_bar();
  log_->log(spdlog::level::info, line);
}

void Console::clear_bar() {
  if (bar_shown_) std::fputs("\r\033[K", stderr);
  bar_shown_ = false;
}

}  // namespace groundwork::cli
