// Whose is the file that is about to be replaced? Each claim throws kCheckFailed, unless `overwrite_edited` is set, for
// one that is foreign or was edited.
#pragma once

#include "groundwork/build/stamp.h"

namespace groundwork::build {

// Returns the stamp that the mesh keeps. A job that `writes_a_stamp` also leaves a mesh without one alone, such as a
// clipped one, since it could not bring that back.
std::optional<CacheStamp> claim_mesh(const std::filesystem::path& path, bool overwrite_edited, bool writes_a_stamp);

// An .lci has no room for a stamp, so it keeps that in NAME.lci.groundwork.json.
std::optional<CacheStamp> claim_stamped_lci(const std::filesystem::path& path, bool overwrite_edited);
// The .lci is in `files`, which the stamp then joins.
void write_lci_stamp(const std::filesystem::path& path, const OutputGroup& files, const std::string& key,
                     const Json& report);

// For an .lci that lci-pack writes: by either kind of stamp, and only without one by `is_ours`.
void claim_lci(const std::filesystem::path& path, bool overwrite_edited, bool (&is_ours)(const std::filesystem::path&));

// Gives a file that is written outside any step a stamp of its own, for claim_by_stamp.
void vouch_for(const std::filesystem::path& path);

// For a file that only the stamps of earlier builds can vouch for.
void claim_by_stamp(const std::filesystem::path& path, bool overwrite_edited, const std::vector<Stamp>& stamps);

// For a format that tells its own files from others.
void claim(const std::filesystem::path& path, bool overwrite_edited, bool (&is_ours)(const std::filesystem::path&));

}  // namespace groundwork::build
