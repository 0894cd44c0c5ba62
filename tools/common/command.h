#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <type_traits>
#include <vector>

#include "common/console.h"
#include "common/values.h"

namespace CLI {
class App;
}

namespace groundwork::cli {

inline constexpr const char* kOverwriteFlag = "--overwrite-edited";

// One subcommand's flags. It wraps CLI11, which would cost ten seconds of compiling in every file that included it.
// Every subcommand has --json, -q, -v, --threads and --force.
class Command {
 public:
  using Take = std::function<void(const std::string&)>;

  // Memory for flags' values that lives as long as the program.
  template <typename Options>
  Options& options() {
    const auto owned = std::make_shared<Options>();
    options_.push_back(owned);
    return *owned;
  }

  // The request that the flags fill in, and that the command then runs.
  template <typename Request>
  Request& request() {
    Request& request = options<Request>();
    action_ = [&request](const jobs::Context& context) { return run(request, context); };
    return request;
  }
  // For a command that does more around its job.
  void run_with(std::function<jobs::Report(const jobs::Context&)> action) { action_ = std::move(action); }
  const CommonFlags& common_flags() const { return flags_; }
  // For what has to wait until all flags are read.
  void before_run(std::function<void(const CommonFlags&)> step) { before_run_.push_back(std::move(step)); }
  void after_run(std::function<void(Console&)> step) { after_run_ = std::move(step); }

  void positional(const std::string& name, std::filesystem::path& path, const std::string& help, bool required = true);
  void positionals(const std::string& name, std::vector<std::filesystem::path>& paths, const std::string& help,
                   bool required = true);
  void flag(const std::string& names, bool& value, const std::string& help);
  // `names` is such as "-o,--output"; `value_name` stands for the value in the help.
  void option(const std::string& names, const std::string& value_name, const std::string& help, const Take& take);
  void repeatable(const std::string& names, const std::string& value_name, const std::string& help, const Take& take);
  void path(const std::string& names, std::filesystem::path& path, const std::string& help);

  // These put what `parse` makes of the text, or else the text itself, into `value`; or add it to `values`.
  template <typename Value, typename Parse = std::identity>
  void value(const std::string& names, const std::string& value_name, Value& value, const std::string& help,
             Parse parse = {}) {
    option(names, value_name, help, [&value, parse](const std::string& text) { value = parse(text); });
  }
  template <typename Value, typename Parse = std::identity>
  void values(const std::string& names, const std::string& value_name, std::vector<Value>& values,
              const std::string& help, Parse parse = {}) {
    repeatable(names, value_name, help,
               [&values, parse](const std::string& text) { values.emplace_back(parse(text)); });
  }
  // A flag that turns off what is on.
  void off_switch(const std::string& names, bool& value, const std::string& help);

  // For an arithmetic value, whose present value is shown as the default, or a std::optional of one.
  template <typename Value>
  void number(const std::string& names, const std::string& value_name, Value& value, Range range,
              const std::string& help) {
    if constexpr (std::is_arithmetic_v<Value>) {
      option(names, value_name, help + default_note(static_cast<float>(value)), number_taker<Value>(value, range));
    } else {
      option(names, value_name, help, number_taker<typename Value::value_type>(value, range));
    }
  }

  // Whether the command line has that flag. A command may lack it.
  bool is_given(const std::string& flag) const;

  void overwrite_flag(bool& value);
  // --junit, for a command that checks something.
  void junit_flag();

  // Messages call a setting such as max_triangles or voxel_m by its flag: --max-triangles, --voxel. This is for one
  // whose flag has another name, and also stands for the settings that start with it.
  void name_setting(const std::string& setting, const std::string& flag) {
    flags_by_setting_.emplace_back(setting, flag);
  }

 private:
  friend class Program;
  Command(CLI::App* app, CommonFlags& flags) : app_(app), flags_(flags) {}

  std::string flag_for(const std::string& setting) const;
  // The positionals that were given.
  std::string subject() const;
  static std::string default_note(float value);
  template <typename Number, typename Value>
  static Take number_taker(Value& value, Range range) {
    return [&value, range](const std::string& text) {
      value = static_cast<Number>(number_in(text, range, std::is_integral_v<Number>));
    };
  }

  CLI::App* app_;
  CommonFlags& flags_;
  std::vector<std::shared_ptr<void>> options_;
  std::vector<std::pair<std::string, std::string>> flags_by_setting_;
  std::vector<std::function<void(const CommonFlags&)>> before_run_;
  std::function<jobs::Report(const jobs::Context&)> action_;
  std::function<void(Console&)> after_run_;
};

// A binary: its subcommands, --version and --help.
class Program {
 public:
  Program(const std::string& name, const std::string& summary);
  ~Program();

  // Each example is a command line, shown under the subcommand's help.
  Command& add(const std::string& name, const std::string& summary, const std::vector<std::string>& examples);
  int run(int argc, char** argv);

 private:
  // Null before the flags are read, and if they name none.
  const Command* chosen() const;
  jobs::Report run_command(int argc, char** argv, Console& console);

  std::unique_ptr<CLI::App> app_;
  std::vector<std::unique_ptr<Command>> commands_;
  CommonFlags flags_;
  std::optional<int> threads_;
};

}  // namespace groundwork::cli
