#include "targets.h"

#include <cstdio>
#include <cstdlib>

#include "groundwork/core/files.h"

namespace groundwork::fuzz {

const std::map<std::string, Samples (*)()>& targets() {
  static const std::map<std::string, Samples (*)()> all{{"clouds", cloud_samples},
                                                        {"documents", document_samples},
                                                        {"gltf", gltf_samples},
                                                        {"lci", lci_samples},
                                                        {"meshes", mesh_samples},
                                                        {"packed-splats", packed_splat_samples},
                                                        {"physics", physics_samples},
                                                        {"splat-ply", splat_ply_samples},
                                                        {"splat-scenes", splat_scene_samples},
                                                        {"stl", stl_samples},
                                                        {"tile-sets", tile_set_samples},
                                                        {"tile-rules", tile_rule_samples},
                                                        {"tiled", tiled_samples},
                                                        {"kits", kit_samples},
                                                        {"vox", vox_samples},
                                                        {"worlds", world_samples}};
  return all;
}

std::string written(const std::string& name, const std::function<void(const Path&)>& write) {
  const test::TempDir folder;
  write(folder / name);
  return test::read_bytes(folder / name);
}

void require(bool holds, const char* promise) {
  if (holds) return;
  std::fprintf(stderr, "broken promise: %s\n", promise);
  std::abort();
}

Bench::Bench(Samples samples) : samples_(std::move(samples)), on_disk_(samples_.size()) {
  for (std::size_t i = 0; i < samples_.size(); ++i) {
    test::write_files(folder_ / std::to_string(i), samples_[i].fixed);
    for (const auto& [name, bytes] : samples_[i].parts) {
      seeds_.push_back(static_cast<char>(parts_.size()) + bytes);
      parts_.emplace_back(i, name);
    }
  }
}

void Bench::read(std::string_view input) {
  if (input.empty()) return;
  const auto& [index, part] = parts_[static_cast<unsigned char>(input[0]) % parts_.size()];
  const Sample& sample = samples_[index];
  const Path folder = folder_ / std::to_string(index);
  Files files = sample.parts;
  files[part] = input.substr(1);
  if (sample.pack) files = sample.pack(std::move(files));
  for (const auto& [name, bytes] : files) {
    const auto old = on_disk_[index].find(name);
    const bool is_there = old != on_disk_[index].end() && old->second == bytes && exists(folder / name);
    if (!is_there) write_file(folder / name, bytes);
  }
  on_disk_[index] = std::move(files);
  sample.read(folder);
}

}  // namespace groundwork::fuzz
