// The steps of a job that reads, edits or writes a collision mesh, in their order.
#pragma once

#include "groundwork/jobs/log.h"

namespace groundwork::jobs {

// From the choice, then from the file. Empty if neither tells up.
std::optional<Frame> known_frame(const MeshFile& file, const FrameChoice& choice);
// As known_frame, but failing that it guesses an axis, with a warning.
Frame frame_or_guess(const MeshFile& file, const FrameChoice& choice, Log& log);

// `edits`, which are relative to `edits_origin`, and those of the files: all relative to `origin`.
Edits load_edits(Edits edits, const Paths& files, Origin edits_origin = {}, Origin origin = {});
// Clips and adds, and returns the area removed, in m². Throws kCheckFailed, naming `file`, if nothing is left.
double apply_edits(Mesh& mesh, const Edits& edits, double metres_per_unit, const Path& file, Log& log,
                   Origin origin = {});

// The output's path, or else `fallback`, as a .glb for an engine. Throws kUsage for a format that cannot be written.
Path mesh_output_path(const MeshOutput& output, Path fallback);
// write_mesh, with what the engine needs. The mesh's name comes from `path`. `scene` is the file of its splats, if that
// is known. An engine has only single precision, so it gets the mesh about its local origin, as the result tells.
Transform write_mesh_output(const Path& path, const Mesh& mesh, MeshWriteSettings settings, const MeshOutput& output,
                            Log& log, const Path& scene = {});
// Adds "matrix", and for an engine "engine" and "placement", and lines on what to do there. `from_scan` is what
// write_mesh_output returned.
Result with_placement(Result result, const Transform& from_scan, const MeshOutput& output, const Log& log,
                      const Path& scene = {});

}  // namespace groundwork::jobs
