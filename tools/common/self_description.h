// Manual pages and shell completions, made from the flags themselves.
#pragma once

#include <string>
#include <vector>

namespace groundwork::cli {

struct FlagDescription {
  std::vector<std::string> names;  // such as "-o" and "--output"; none for a positional
  std::string value_name, help;    // a switch has no value
  bool takes_path = false;
};

struct CommandDescription {
  std::string name, summary;
  std::string examples;  // a heading, and then one a line
  std::vector<FlagDescription> flags;
  std::vector<CommandDescription> commands;
};

// `form` is "man", "bash", "zsh" or "fish". Throws kUsage otherwise.
std::string describe_program(const CommandDescription& program, const std::string& form);

}  // namespace groundwork::cli
