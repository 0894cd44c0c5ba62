#include "common/command.h"

#include <tbb/global_control.h>
#include <CLI/CLI.hpp>

#include <csignal>
#include <new>

#include "common/junit.h"
#include "common/last_resort.h"
#include "common/self_description.h"
#include "groundwork/core/error.h"
#include "groundwork/core/text.h"
#include "groundwork/core/version.h"

namespace groundwork::cli {
namespace {

constexpr const char* kCommonGroup = "Common options";

bool takes_path(const CLI::Option& option) { return option.get_positional() || option.get_type_name() == "FILE"; }

std::vector<FlagDescription> flags_of(const CLI::App& app) {
  std::vector<FlagDescription> flags;
  for (const CLI::Option* option : app.get_options()) {
    FlagDescription& flag =
        flags.emplace_back(FlagDescription{{},
                                           option->get_positional()         ? option->get_name()
                                           : option->get_expected_max() > 0 ? option->get_type_name()
                                                                            : "",
                                           option->get_description(),
                                           takes_path(*option)});
    for (const std::string& name : option->get_snames()) flag.names.push_back("-" + name);
    for (const std::string& name : option->get_lnames()) flag.names.push_back("--" + name);
  }
  return flags;
}

CommandDescription description_of(const CLI::App& app) {
  CommandDescription description{app.get_name(), app.get_description(), app.get_footer(), flags_of(app), {}};
  for (const CLI::App* command : app.get_subcommands({})) description.commands.push_back(description_of(*command));
  return description;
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

void Command::positionals(const std::string& name, std::vector<std::filesystem::path>& paths, const std::string& help,
                          bool required) {
  add_option(*app_, name, "", help, [&paths](const std::string& text) { paths.push_back(path_of(text)); })
      ->expected(1, -1)
      ->allow_extra_args()
      ->required(required);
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

void Command::junit_flag() {
  option("--junit", "FILE", "Also write the checks' outcome as JUnit XML", [this](const std::string& text) {
    // No input is overwritten by a slip, since none that is checked is an .xml.
    if (to_lower(path_of(text).extension().string()) != ".xml") throw Error(ErrorKind::kUsage, "it must end in .xml");
    flags_.junit = text;
  });
}

std::vector<Command::Given> Command::given() const {
  std::vector<Given> all;
  for (const CLI::Option* option : std::as_const(*app_).get_options()) {
    if (option->get_group() == kCommonGroup) continue;
    for (const std::string& value : option->results()) all.push_back({option->get_name(), value, takes_path(*option)});
  }
  return all;
}

std::string Command::name() const { return app_->get_parent()->get_name() + " " + app_->get_name(); }

std::string Command::default_note(float value) { return " (default " + to_text(value) + ")"; }

Program::Program(const std::string& name, const std::string& summary)
    : app_(std::make_unique<CLI::App>(summary, name)) {
  app_->set_version_flag("--version", name + " " + std::string(version()));
  add_option(*app_, "--describe", "FORM", "Print the manual page (man), or completions for bash, zsh or fish",
             [this](const std::string& form) {
               std::cout << describe_program(description_of(*app_), form) << std::flush;
               throw CLI::Success();
             });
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

  Command& command = *commands_.emplace_back(new Command(app, flags_));
  app->option_defaults()->group(kCommonGroup);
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
  exit_cleanly_without_resources();
  // A file-size limit then fails the write, with a message, and does not kill the process.
  std::signal(SIGXFSZ, SIG_IGN);
  Console console(flags_);
  const int exit_code = run_command(argc, argv, console);
  if (flags_.junit.empty() || exit_code == kUsage) return exit_code;
  try {
    const auto ran = [](const auto& command) { return command->app_->parsed(); };
    const Command& command = **std::find_if(commands_.begin(), commands_.end(), ran);
    write_junit(flags_.junit, command, console, exit_code);
    return exit_code;
  } catch (const Error& error) {
    console.fail(error.what(), kNoResources);
    return kNoResources;
  }
}

int Program::run_command(int argc, char** argv, Console& console) {
  const auto fail = [&console](const std::string& message, ExitCode code) {
    console.fail(message, code);
    return code;
  };
  try {
    app_->parse(argc, argv);
    std::optional<tbb::global_control> thread_limit;
    if (threads_) thread_limit.emplace(tbb::global_control::max_allowed_parallelism, *threads_);
    start_threads_if_capped();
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
