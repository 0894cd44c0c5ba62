// A folder of inputs, each of which is a build step.
#pragma once

#include "common/build_step.h"

namespace groundwork::cli {

// A folder, but not one that is a single scene.
bool is_folder_of_inputs(const std::filesystem::path& path);

// <Name><suffix>, beside a file or a scene's folder.
std::filesystem::path named_beside(const std::filesystem::path& input, const std::string& suffix);

// --format, which stands in for the extension of -o. `format` becomes one of `formats`.
void add_format_flag(Command& command, std::string& format, const std::vector<std::string>& formats);

struct FolderBuild {
  std::filesystem::path folder;
  std::filesystem::path output_folder;  // if empty, outputs go beside their inputs
  // Asked of each file with the extension of a mesh or of splats. If empty, all of them are inputs.
  std::function<bool(const std::filesystem::path&)> is_input;
  // What follows <Name> in an input's output.
  std::function<std::string(const std::filesystem::path&)> suffix_for;
  std::function<Report(const std::filesystem::path& input, const std::filesystem::path& output, BuildStep&)> work;
};

// Takes the files and scene folders at any depth, but not hidden ones or our own outputs. Goes on past a failure, sums
// up, and returns the highest exit code. Throws kBadInput if there is no input.
ExitCode run_folder(const FolderBuild& build, const BuildFlags& flags, Console& console);

}  // namespace groundwork::cli
