// One file has to serve Make and Ninja, whose rules for spelling a path differ.
#include "groundwork/build/depfile.h"

#include <fcntl.h>
#include <sys/stat.h>

#include <set>

#include "groundwork/build/ownership.h"
#include "groundwork/containers/words.h"
#include "groundwork/core/error.h"
#include "groundwork/core/names.h"
#include "groundwork/core/paths.h"

namespace groundwork::build {
namespace fs = std::filesystem;
namespace {

// A file that is never there, so that both tools run the command every time. Its stamp then spares the work.
constexpr std::string_view kAlways = ".groundwork-always-check";
// A file that is always there, since both tools run their commands with it.
constexpr std::string_view kShell = "/bin/sh";
constexpr std::size_t kMostWarnings = 3;

std::string escaped(const fs::path& path) {
  std::string text;
  for (const char letter : path.string()) {
    if (letter == ' ' || letter == '#' || letter == ':') text += '\\';
    if (letter == '$') text += '$';
    text += letter;
  }
  return text;
}

enum class Readers { kBoth, kMake };

// The character, if any, that keeps one of the two from reading the path. Ninja ends a path at most of these, and no
// escape for those suits Make too. Make takes a target with = for a variable, and one with % for a pattern.
std::optional<char> obstacle_in(const fs::path& path, bool is_target, Readers readers = Readers::kBoth) {
  const std::string text = path.string();
  const std::string never =
      std::string(";|*?\\") + (is_target ? "=%" : "") + (readers == Readers::kBoth ? "'&\"<>^`" : "");
  for (const char letter : text) {
    if (static_cast<unsigned char>(letter) < ' ' || letter == 0x7f || never.find(letter) != std::string_view::npos)
      return letter;
  }
  // A home folder, a member of an archive, and ends that would join what follows.
  if (text.starts_with('~')) return '~';
  if (text.ends_with(')') || text.ends_with(':') || text.ends_with(' ')) return text.back();
  return std::nullopt;
}

// The obstacle may lie in a folder above the present one.
fs::path easiest_spelling(const fs::path& path) {
  if (!obstacle_in(path, true)) return path;
  std::error_code failure;
  const fs::path relative = fs::relative(path.parent_path() / ".", failure) / path.filename();
  return failure || obstacle_in(relative, false) ? path : relative.lexically_normal();
}

fs::path nearest_folder(fs::path missing) {
  do {
    missing = missing.parent_path();
  } while (missing.has_relative_path() && !is_folder(missing));
  return missing.empty() ? "." : missing;
}

bool is_depfile(const fs::path& path) {
  const InputFile file(path);
  std::string_view text = file.bytes();
  const std::string_view first = take_line(text);
  bool goes_on = first.ends_with(": \\");
  if (!goes_on && !first.ends_with(':')) return false;
  while (!text.empty()) {
    const std::string_view line = take_line(text);
    if (goes_on ? !line.starts_with("  ") : !line.ends_with(':')) return false;
    goes_on = line.ends_with(" \\");
  }
  return true;
}

// An input may get a new date and keep its content, and a folder is dated by any file that is written in it. Unless the
// output is dated after that, the command would be run for ever.
void date_after(const Paths& inputs, const fs::path& output) {
  std::error_code ignored;
  const fs::file_time_type written = fs::last_write_time(output, ignored);
  if (std::ranges::any_of(inputs, [&](const fs::path& input) { return fs::last_write_time(input, ignored) > written; }))
    utimensat(AT_FDCWD, output.c_str(), nullptr, 0);
}

}  // namespace

void claim_depfile(const BuildOptions& options) {
  if (!options.depfile.empty() && !options.check) claim(options.depfile, options.overwrite_depfile, is_depfile);
}

std::vector<std::string> write_depfile(const BuildOptions& options, const Paths& outputs, const Paths& inputs) {
  if (options.depfile.empty() || options.check || outputs.empty()) return {};
  refuse_to_overwrite(options.depfile, inputs);
  claim_depfile(options);
  std::vector<std::string> warnings;
  const auto can_spell = [&](const fs::path& path, bool is_target) {
    const std::optional<char> obstacle = obstacle_in(path, is_target);
    if (obstacle && warnings.size() < kMostWarnings) {
      warnings.push_back("the depfile " + options.depfile.string() + " can't spell " + path.string() +
                         " for both Make and Ninja, because of its " + quote({&*obstacle, 1}) + ", so " +
                         (is_target ? "they may fail, or miss a change" : "they may run the command every time") +
                         "; rename it, or run them from inside that folder");
    }
    return !obstacle;
  };
  for (const fs::path& output : outputs) {
    if (output.string().find_first_of("\n\r\t") != std::string::npos)
      throw Error(ErrorKind::kUsage, "a depfile can't hold a path with a tab or a line break", output);
    can_spell(output, true);
  }

  Paths listed_inputs;
  std::set<fs::path> known;
  for (const fs::path& input : inputs) {
    if (input.empty() || (!options.watches_folders && !is_present(input))) continue;
    fs::path path = easiest_spelling(is_present(input) ? input : nearest_folder(input));
    if (!known.insert(fs::absolute(path / "").lexically_normal()).second) continue;
    // What only Ninja misreads is listed all the same: it then misses the path's parts, and runs the command.
    if (!can_spell(path, false) && obstacle_in(path, false, Readers::kMake)) path = kAlways;
    if (path != kAlways || known.insert(path).second) listed_inputs.push_back(path);
  }
  // Make takes a rule whose first prerequisite has = for a variable of the target. With another before it, it does not.
  const auto has_no_equals_sign = [](const fs::path& path) { return path.string().find('=') == std::string::npos; };
  if (std::stable_partition(listed_inputs.begin(), listed_inputs.end(), has_no_equals_sign) == listed_inputs.begin() &&
      !listed_inputs.empty())
    listed_inputs.insert(listed_inputs.begin(), kShell);

  std::string text = listed(outputs, " ", escaped) + ':';
  for (const fs::path& input : listed_inputs) text.append(" \\\n  ").append(escaped(input));
  text += '\n';
  // An empty rule for each, or Make would stop at one that has been removed.
  for (const fs::path& input : listed_inputs) {
    if (!obstacle_in(input, true, Readers::kMake)) text.append(escaped(input)).append(":\n");
  }
  std::error_code ignored;
  if (!fs::is_regular_file(options.depfile, ignored) || InputFile(options.depfile).bytes() != text)
    write_file(options.depfile, text);
  for (const fs::path& output : outputs) {
    if (options.watches_folders) date_after(listed_inputs, output);
  }
  return warnings;
}

}  // namespace groundwork::build
