#pragma once

#include "common/build_step.h"
#include "common/frame_flags.h"
#include "groundwork/chunks/source.h"

// What split, merge and clip share: read meshes, choose a grid, write an .lci.
namespace groundwork::cli {

struct PackFlags {
  std::filesystem::path output, align;
  std::optional<float> cell_m;
  std::optional<std::size_t> most_chunk_triangles;
  FrameFlags frame;
  bool overwrite_edited = false;
  BuildFlags build;
};

void add_pack_flags(Command& command, PackFlags& flags, const std::string& default_output);

struct PackInput {
  Mesh mesh;  // as stored
  double metres_per_unit = 1;
  Transform to_chunks;
};

class Packer {
 public:
  // Throws kUsage for flags that contradict each other.
  Packer(const PackFlags& flags, const std::filesystem::path& default_output, BuildStep& step, Console& console);

  // Finds the collision that each input stands for, and asks the step.
  bool can_skip(const Paths& inputs);

  // Throws kUsage if the output is one of the files that it reads. The first .lci lends its grid, unless flags set one.
  PackInput read(std::size_t input);
  const std::filesystem::path& output() const { return output_; }

  // Splits and writes a mesh that is Z-up, in metres, and returns the result, with `more` and `more_text` in it.
  Report write(const Mesh& mesh, const Transform& matrix, const Json& more, const std::string& more_text);

 private:
  Transform matrix_for(const MeshFile& file, const Frame& frame) const;
  ChunkGrid grid_for(const Mesh& mesh) const;
  void claim_output() const;

  const PackFlags& flags_;
  BuildStep& step_;
  Console& console_;
  std::vector<CollisionSource> sources_;
  std::filesystem::path output_, first_input_;
  std::optional<SceneGrid> scene_;
  std::optional<ChunkGrid> inherited_;
  std::size_t input_triangles_ = 0;
};

}  // namespace groundwork::cli
