// The jobs of lci-pack. Each input is whatever find_collision takes: an .lci, a mesh, a scene or its splats.
// docs/lci-pack.md and docs/streaming.md describe the work and the reports.
#pragma once

#include <variant>

#include "groundwork/chunks/query.h"
#include "groundwork/chunks/simulate.h"
#include "groundwork/jobs/job.h"

namespace groundwork::jobs {

// What the jobs that write an .lci share.
struct PackChunks {
  Path output;
  std::optional<float> cell_m;                     // if absent, that of an .lci input, or kDefaultCellM
  std::optional<std::size_t> max_chunk_triangles;  // picks a cell size, up to cell_m, that keeps to this
  Path align;                                      // an .lcc, whose grid is taken
  FrameChoice frame;
  bool overwrite_edited = false;  // replace an output that is not ours
  BuildOptions build;
};

// lci-pack split. The default output is collision.lci.
struct SplitChunks : PackChunks {
  Path input;
};

// lci-pack merge. The default output is merged.lci.
struct MergeChunks : PackChunks {
  Paths inputs;
};

// lci-pack clip. The default output is <Name>.clipped.lci.
struct ClipChunks : PackChunks {
  Path input;
  Edits edits;
  Paths edit_files;          // more edits
  Origin edits_origin = {};  // which `edits` are relative to, so that far ones can be exact
};

// lci-pack unpack. The default output is <Name>.unpacked.ply. One that ends in .json is the index of a .glb for each
// chunk.
struct UnpackChunks {
  Path input;
  MeshOutput output;
  BuildOptions build;
};

// lci-pack info.
struct DescribeChunks {
  Path input;
  Path map;                       // if set, gets a PNG of the chunks from above
  bool overwrite_edited = false;  // replace a picture that was edited, or is not ours
};

// lci-pack verify.
struct VerifyChunks {
  Path input;
};

// lci-pack query.
struct QueryChunks {
  struct Ground {
    Vec3 from;  // z may be infinite
  };

  Path input;
  std::variant<ChunkRay, SphereVolume, Ground> query;
};

// lci-pack simulate.
struct SimulateStreaming {
  Path input;
  Path camera_path;  // if empty, a random one, of these seconds and teleports
  float seconds = 30;
  int teleports = 3;
  std::uint32_t seed = 1;
  StreamSettings stream;
  Paths edit_files;  // more than stream.edits
  ReplaySettings replay{.time_scale = 10};
};

Report run(const SplitChunks& request, const Context& context = {});
Report run(const MergeChunks& request, const Context& context = {});
Report run(const ClipChunks& request, const Context& context = {});
Report run(const UnpackChunks& request, const Context& context = {});
Report run(const DescribeChunks& request, const Context& context = {});
Report run(const VerifyChunks& request, const Context& context = {});
Report run(const QueryChunks& request, const Context& context = {});
Report run(const SimulateStreaming& request, const Context& context = {});

}  // namespace groundwork::jobs
