// The files that keep what a person fixes in the page: <Name>.scan.json, the edits file, and the unsaved draft.
// "Values" are an object of `up`, `metres_per_unit`, `spawn`, `clips` and `blockers`, each as its file has it.
#pragma once

#include "scan.h"

namespace groundwork::jobs {

class FixFiles {
 public:
  // `overrides` are keys of the settings file that the command line set. The first save takes them in.
  FixFiles(const Path& scene, Json overrides);

  // {revision, values, settings_file, edits_file}, from the files as they are now. Throws kBadInput.
  Json read() const;
  // Takes {revision, values}. Returns false, and writes nothing, if the files have changed since that revision. Throws
  // kBadInput for values that the command line would refuse, and kResource.
  bool save(const JsonValue& request);

  // {base: {revision, values}, values}, or null.
  const Json& draft() const { return draft_; }
  // Takes the same, or {} to drop it. Throws as save does.
  void keep_draft(const JsonValue& request);
  // From an earlier run. Throws kBadInput.
  void load_draft();

 private:
  struct Files;
  Files read_files() const;

  Path settings_file_, usual_edits_file_, draft_file_;
  Json overrides_, draft_;
};

}  // namespace groundwork::jobs
