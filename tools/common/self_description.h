// Manual pages and shell completions, made from the flags themselves.
#pragma once

#include <CLI/CLI.hpp>
#include <string>

namespace groundwork::cli {

// `form` is "man", "bash", "zsh" or "fish". Throws kUsage otherwise.
std::string describe_program(const CLI::App& program, const std::string& form);

}  // namespace groundwork::cli
