// Jobs that write assets: one build step, or one for each input in a folder.
#pragma once

#include "groundwork/build/step.h"
#include "groundwork/jobs/log.h"

namespace groundwork::jobs {

using build::Step;

// Work that its step skips may return an empty result, and then gets the stored one.
using StepWork = std::function<Result(Step&, Log&)>;

// Runs one step, and writes the depfile.
Report run_one_step(std::string_view job, const BuildOptions& options, const Context& context, const StepWork& work);

template <typename Request, typename Work>
Report run_step(std::string_view job, const Request& request, const Context& context, const Work& work) {
  return run_one_step(job, request.build, context, [&](Step& step, Log& log) { return work(request, step, log); });
}

// Whether `input` is a folder, but not one that is a single scene. Throws kUsage for a `format` that is none of
// `formats`, or is given without such a folder.
bool is_folder_build(const Path& input, const std::string& format, std::initializer_list<std::string_view> formats);

// <Name><suffix>, beside a file or a scene's folder.
Path named_beside(const Path& input, const std::string& suffix);

struct FolderBuild {
  Path folder;
  Path output_folder;  // if empty, outputs go beside their inputs
  // Asked of each file with the extension of a mesh or of splats. If empty, all of them are inputs.
  std::function<bool(const Path&)> is_input;
  // What follows <Name> in an input's output.
  std::function<std::string(const Path&)> suffix_for;
  std::function<Result(const Path& input, const Path& output, Step&, Log&)> work;
  std::vector<std::string> more_extensions = {};  // of inputs
};

// Takes the files and scene folders at any depth, but not hidden ones or our own outputs. Goes on past a failure, and
// sums up. Throws kBadInput if there is no input.
Report run_folder(std::string_view job, const BuildOptions& options, const Context& context, const FolderBuild& build);

}  // namespace groundwork::jobs
