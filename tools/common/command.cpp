#include "common/command.h"

#include <tbb/global_control.h>
#include <CLI/CLI.hpp>

#include <csignal>
#include <new>

#include "groundwork/core/error.h"
#include "groundwork/core/text.h"
#include "groundwork/core/version.h"

namespace groundwork::cli {
namespace {

ExitCode exit_code_for(ErrorKind kind) {
  switch (kind) {
    case ErrorKind::kCheckFailed:
      return kCheckFailed;
    case ErrorKind::kUsage:
      return kUsage;
    case ErrorKind::kBadInput:
      return kBadInput;
    default:
      return kNoResources;
  }
}

CLI::Option* add_option(CLI::App& app, const std::string& names, const std::string& value_name, const std::string& help,
                        const Command::Take& take) {
  const auto take_each = [take, name = names.substr(names.rfind(',') + 1)](const CLI::results_t& values) {
    try {
      for (const std::string& value : values) take(value);
    } catch (const Error& error) {
      if (error.kind() != ErrorKind::kUsage) throw;
      throw Error(ErrorKind::kUsage, name + ": " + error.what());
    }
    return true;
  };
  return app.add_option(names, take_each, help)->type_name(value_name)->expected(1);
}

std::filesystem::path path_of(const std::string& text) {
  if (text.empty()) throw Error(ErrorKind::kUsage, "the path is empty");
  return text;
}

}  // namespace

double number_in(const std::string& text, Range range, bool whole) {
  const auto number = parse_number(text);
  if (number && *number >= range.lowest && *number <= range.highest && (!whole || *number == std::floor(*number))) {
    return *number;
  }
  const auto end = [whole](double value) { return whole ? to_fixed(value, 0) : to_text(value); };
  throw Error(ErrorKind::kUsage, std::string("expected a ") + (whole ? "whole " : "") + "number from " +
                                     end(range.lowest) + " to " + end(range.highest) + ", not " + quote(text));
}

std::vector<double> numbers_of(const std::string& text, std::size_t count) {
  const auto numbers = parse_numbers(text);
  const auto fits_float = [](double number) { return std::isfinite(static_cast<float>(number)); };
  if (!numbers || numbers->size() != count || !std::all_of(numbers->begin(), numbers->end(), fits_float)) {
    throw Error(ErrorKind::kUsage,
                "expected " + std::to_string(count) + " numbers with commas between them, not " + quote(text));
  }
  return *numbers;
}

Vec3 point_of(const std::string& text) {
  const std::vector<double> numbers = numbers_of(text, 3);
  return {static_cast<float>(numbers[0]), static_cast<float>(numbers[1]), static_cast<float>(numbers[2])};
}

void Command::positional(const std::string& name, std::filesystem::path& path, const std::string& help, bool required) {
  add_option(*app_, name, "", help, [&path](const std::string& text) { path = path_of(text); })->required(required);
}

void Command::positionals(const std::string& name, std::vector<std::filesystem::path>& paths, const std::string& help) {
  add_option(*app_, name, "", help, [&paths](const std::string& text) { paths.push_back(path_of(text)); })
      ->expected(1, -1)
      ->allow_extra_args()
      ->required();
}

void Command::flag(const std::string& names, bool& value, const std::string& help) {
  app_->add_flag(names, value, help);
}

void Command::option(const std::string& names, const std::string& value_name, const std::string& help,
                     const Take& take) {
  add_option(*app_, names, value_name, help, take)->multi_option_policy(CLI::MultiOptionPolicy::TakeLast);
}

void Command::repeatable(const std::string& names, const std::string& value_name, const std::string& help,
                         const Take& take) {
  add_option(*app_, names, value_name, help, take)->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
}

void Command::path(const std::string& names, std::filesystem::path& path, const std::string& help) {
  option(names, "FILE", help, [&path](const std::string& text) { path = path_of(text); });
}

std::string Command::default_note(float value) { return " (default " + to_text(value) + ")"; }

Program::Program(const std::string& name, const std::string& summary)
    : app_(std::make_unique<CLI::App>(summary, name)) {
  app_->set_version_flag("--version", name + " " + std::string(version()));
  app_->require_subcommand(0, 1);
  app_->get_formatter()->column_width(32);
}

Program::~Program() = default;

Command& Program::add(const std::string& name, const std::string& summary, const std::vector<std::string>& examples) {
  CLI::App* app = app_->add_subcommand(name, summary);
  std::string footer = "Examples:";
  for (const std::string& example : examples) footer += "\n  " + example;
  app->footer(footer);
  if (!examples.empty()) {
    const std::string so_far = app_->get_footer();
    app_->footer((so_far.empty() ? "Examples:" : so_far) + "\n  " + examples.front());
  }

  Command& command = *commands_.emplace_back(new Command(app));
  app->option_defaults()->group("Common options");
  command.flag("--json", flags_.json, "Print the result as one JSON object");
  command.flag("-q,--quiet", flags_.quiet, "Log only warnings and errors");
  command.flag("-v,--verbose", flags_.verbose, "Log details too");
  command.flag("--force", flags_.force, "Rebuild even if the output is up to date");
  command.number("--threads", "N", threads_, {1, 4096}, "Use at most N threads (default: every core)");
  app->set_version_flag("--version", app_->get_name() + " " + std::string(version()));
  app->option_defaults()->group("Options");
  return command;
}

int Program::run(int argc, char** argv) {
  // A file-size limit then fails the write, with a message, and does not kill the process.
  std::signal(SIGXFSZ, SIG_IGN);
  Console console(flags_);
  const auto fail = [&console](const std::string& message, ExitCode code) {
    console.fail(message, code);
    return code;
  };
  try {
    app_->parse(argc, argv);
    std::optional<tbb::global_control> thread_limit;
    if (threads_) thread_limit.emplace(tbb::global_control::max_allowed_parallelism, *threads_);
    for (const auto& command : commands_) {
      if (command->app_->parsed()) return command->action_(console);
    }
    std::cerr << app_->help();
    return kUsage;
  } catch (const CLI::Success& help_or_version) {
    return app_->exit(help_or_version);
  } catch (const CLI::ParseError& error) {
    return fail(std::string(error.what()) + "; see --help", kUsage);
  } catch (const Error& error) {
    return fail(error.what(), exit_code_for(error.kind()));
  } catch (const std::bad_alloc&) {
    return fail("out of memory", kNoResources);
  } catch (const std::exception& error) {
    return fail(error.what(), kNoResources);
  }
}

}  // namespace groundwork::cli
