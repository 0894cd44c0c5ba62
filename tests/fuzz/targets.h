#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "splat/encoders.h"
#include "support/support.h"

namespace groundwork::fuzz {

using test::Files;
using Path = std::filesystem::path;

// Sound files, and the code that reads them.
struct Sample {
  Files parts;  // the fuzzer changes one at a time
  std::function<void(const Path& folder)> read;
  Files fixed = {};
  // Turns the parts into files, where a checksum, a length or compression would refuse nearly every change.
  std::function<Files(Files)> pack = {};
};
using Samples = std::vector<Sample>;

Samples splat_ply_samples();
Samples packed_splat_samples();
Samples splat_scene_samples();
Samples cloud_samples();
Samples gltf_samples();
Samples mesh_samples();
Samples stl_samples();
Samples lci_samples();
Samples document_samples();
Samples physics_samples();
Samples tile_set_samples();
Samples tile_rule_samples();
Samples tiled_samples();
Samples kit_samples();
Samples vox_samples();
Samples world_samples();

const std::map<std::string, Samples (*)()>& targets();

// The bytes that `write` puts in a file of that name.
std::string written(const std::string& name, const std::function<void(const Path&)>& write);
// Aborts unless a reader has kept its promise.
void require(bool holds, const char* promise);
void read_all_splats(const Path& path);

// A target's samples on disk. An input is one byte that picks a part of a sample, and then that part's new content.
class Bench {
 public:
  explicit Bench(Samples samples);

  const std::vector<std::string>& seeds() const { return seeds_; }
  // Passes on what the reader throws.
  void read(std::string_view input);

 private:
  Samples samples_;
  std::vector<Files> on_disk_;
  std::vector<std::pair<std::size_t, std::string>> parts_;
  std::vector<std::string> seeds_;
  test::TempDir folder_;
};

}  // namespace groundwork::fuzz
