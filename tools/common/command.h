#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <type_traits>
#include <vector>

#include "common/console.h"
#include "groundwork/geometry/vectors.h"

namespace CLI {
class App;
}

namespace groundwork::cli {

enum ExitCode : int { kDone = 0, kCheckFailed = 1, kUsage = 2, kBadInput = 3, kNoResources = 4 };

ExitCode exit_code_for(ErrorKind kind);

// Both ends are allowed.
struct Range {
  double lowest, highest;
};

// These throw kUsage. Inside an option's callback, the message gets the flag's name in front.
double number_in(const std::string& text, Range range, bool whole = false);
std::vector<double> numbers_of(const std::string& text, std::size_t count);
Vec3 point_of(const std::string& text);

// One subcommand's flags. It wraps CLI11, which would cost ten seconds of compiling in every file that included it.
// Every subcommand has --json, -q, -v, --threads and --force; Console holds them.
class Command {
 public:
  using Take = std::function<void(const std::string&)>;

  // Memory for the flags' values that lives as long as the program.
  template <typename Options>
  Options& options() {
    const auto owned = std::make_shared<Options>();
    options_.push_back(owned);
    return *owned;
  }

  void positional(const std::string& name, std::filesystem::path& path, const std::string& help, bool required = true);
  void positionals(const std::string& name, std::vector<std::filesystem::path>& paths, const std::string& help,
                   bool required = true);
  void flag(const std::string& names, bool& value, const std::string& help);
  // `names` is such as "-o,--output"; `value_name` stands for the value in the help.
  void option(const std::string& names, const std::string& value_name, const std::string& help, const Take& take);
  void repeatable(const std::string& names, const std::string& value_name, const std::string& help, const Take& take);
  void path(const std::string& names, std::filesystem::path& path, const std::string& help);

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

  // --junit, for a command that checks something. Console gathers the cases.
  void junit_flag();

  struct Given {
    std::string name, value;  // the name is such as "--output" or "MESH"
    bool is_path = false;
  };
  // The flags and positionals that were given, in the order of the help, without the common ones.
  std::vector<Given> given() const;
  // Such as "gscollide generate".
  std::string name() const;

  // What to do once the flags are read. A thrown Error becomes a message and its exit code.
  void on_run(std::function<ExitCode(Console&)> action) { action_ = std::move(action); }

 private:
  friend class Program;
  Command(CLI::App* app, CommonFlags& flags) : app_(app), flags_(flags) {}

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
  std::function<ExitCode(Console&)> action_;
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
  int run_command(int argc, char** argv, Console& console);

  std::unique_ptr<CLI::App> app_;
  std::vector<std::unique_ptr<Command>> commands_;
  CommonFlags flags_;
  std::optional<int> threads_;
};

}  // namespace groundwork::cli
