#include "common/command.h"

#include <tbb/global_control.h>
#include <CLI/CLI.hpp>

#include <new>
#include <utility>

#include "common/junit.h"
#include "common/process.h"
#include "common/self_description.h"
#include "groundwork/core/version.h"

namespace groundwork::cli {
namespace {
using jobs::Status;

constexpr const char* kCommonGroup = "Common options";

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

}  // namespace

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
  value(names, "FILE", path, help, path_of);
}

void Command::off_switch(const std::string& names, bool& value, const std::string& help) {
  bool& is_given = options<bool>();
  flag(names, is_given, help);
  before_run([&](const CommonFlags&) { value = value && !is_given; });
}

bool Command::is_given(const std::string& flag) const {
  const CLI::Option* option = std::as_const(*app_).get_option_no_throw(flag);
  return option != nullptr && option->count() > 0;
}

void Command::overwrite_flag(bool& value) {
  flag(kOverwriteFlag, value, "Replace outputs that were edited, or are not ours");
}

void Command::junit_flag() {
  option("--junit", "FILE", "Also write the checks' outcome as JUnit XML", [this](const std::string& text) {
    // No input is overwritten by a slip, since none that is checked is an .xml.
    if (to_lower(path_of(text).extension().string()) != ".xml") throw Error(ErrorKind::kUsage, "it must end in .xml");
    flags_.junit = text;
  });
  before_run([this](const CommonFlags&) {
    // A file that is kept must not get the report of that either.
    const std::filesystem::path path = std::exchange(flags_.junit, {});
    claim_junit(path, is_given(kOverwriteFlag));
    flags_.junit = path;
  });
}

std::string Command::flag_for(const std::string& setting) const {
  for (const auto& [start, flag] : flags_by_setting_) {
    if (setting.starts_with(start)) return flag;
  }
  if (setting == "output") return "-o";
  std::string flag = "--" + setting.substr(0, setting.size() - (setting.ends_with("_m") ? 2 : 0));
  std::replace_if(
      flag.begin(), flag.end(), [](char letter) { return letter == '_' || letter == '.'; }, '-');
  return flag;
}

std::string Command::subject() const {
  std::string subject;
  for (const CLI::Option* option : std::as_const(*app_).get_options()) {
    if (!option->get_positional()) continue;
    for (const std::string& value : option->results()) subject.append(subject.empty() ? "" : " ").append(value);
  }
  return subject;
}

std::string Command::default_note(float value) { return " (default " + to_text(value) + ")"; }

Program::Program(const std::string& name, const std::string& summary)
    : app_(std::make_unique<CLI::App>(summary, name)) {
  prepare_process();  // now, since memory may run out while the commands are described
  app_->set_version_flag("--version", name + " " + std::string(version()));
  add_option(*app_, "--describe", "FORM", "Print the manual page (man), or completions for bash, zsh or fish",
             [this](const std::string& form) {
               std::cout << describe_program(*app_, form) << std::flush;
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

const Command* Program::chosen() const {
  const auto found =
      std::find_if(commands_.begin(), commands_.end(), [](const auto& one) { return one->app_->parsed(); });
  return found != commands_.end() ? found->get() : nullptr;
}

int Program::run(int argc, char** argv) {
  Console console(flags_);
  jobs::Report report = run_command(argc, argv, console);
  try {
    if (!flags_.junit.empty() && report.status != Status::kUsage) {
      report.text = console.transcript();
      write_junit(flags_.junit, app_->get_name() + " " + chosen()->app_->get_name(), chosen()->subject(), report);
    }
  } catch (const Error& error) {
    console.fail(error.what(), report.status = Status::kNoResources);
  }
  return static_cast<int>(report.status);
}

jobs::Report Program::run_command(int argc, char** argv, Console& console) {
  jobs::Report report;
  jobs::Context context;
  try {
    for (const auto& command : commands_) {
      // For those whose only output is the JUnit report.
      const CLI::App& app = *command->app_;
      if (app.get_option_no_throw("--junit") != nullptr && app.get_option_no_throw(kOverwriteFlag) == nullptr)
        command->overwrite_flag(command->options<bool>());
    }
    app_->parse(argc, argv);
    const Command* command = chosen();
    if (command == nullptr) {
      std::cerr << app_->help();
      report.status = Status::kUsage;
      return report;
    }
    std::optional<tbb::global_control> thread_limit;
    if (threads_) thread_limit.emplace(tbb::global_control::max_allowed_parallelism, *threads_);
    start_threads_if_capped();
    context.progress = console.progress();
    context.log = [&console](jobs::LogLevel level, const std::string& message) { console.log(level, message); };
    context.name_setting = [command](const std::string& setting) { return command->flag_for(setting); };
    for (const auto& step : command->before_run_) step(flags_);
    report = command->action_(context);
    if (command->after_run_) command->after_run_(console);
    console.print(report);
  } catch (const CLI::Success& help_or_version) {
    app_->exit(help_or_version);
  } catch (const CLI::ParseError& error) {
    console.fail(std::string(error.what()) + "; see --help", report.status = Status::kUsage);
  } catch (const Error& error) {
    console.fail(message_of(error, context), report.status = jobs::status_for(error.kind()));
  } catch (const std::bad_alloc&) {
    console.fail("out of memory", report.status = Status::kNoResources);
  } catch (const std::exception& fault) {
    console.fail(jobs::message_of_fault(fault, chosen() != nullptr ? chosen()->subject() : ""),
                 report.status = Status::kNoResources);
  }
  return report;
}

}  // namespace groundwork::cli
