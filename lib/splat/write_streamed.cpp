// Streamed SOG: a tree of boxes, whose leaves name a run of splats in one file of each level.
#include <nlohmann/json.hpp>
#include <numeric>

#include "encode.h"
#include "groundwork/core/error.h"
#include "groundwork/core/files.h"
#include "groundwork/geometry/boxes.h"
#include "groundwork/splat/order.h"
#include "groundwork/splat/write.h"

namespace groundwork {
namespace fs = std::filesystem;
namespace {

using Json = nlohmann::ordered_json;
using Members = std::vector<std::vector<std::uint32_t>>;  // by level

// Viewers choose a level for each leaf, and fetch whole files. Sizes in the scene's unit play no part, as it is
// unknown.
constexpr std::size_t kLeafSplats = 32768, kFileSplats = 262144;

struct Part {
  std::string folder;
  std::size_t level;
  std::vector<std::uint32_t> members;
};

class Tree {
 public:
  explicit Tree(const std::vector<Splats>& levels) : levels_(levels), level_parts_(levels.size()) {}

  // Describes the node, and grows `bound` by it.
  Json add_node(const Members& members, Box& bound) {
    Box own;
    Json node{{"bound", nullptr}};
    if (const std::vector<Members> halves = split(members); halves.empty()) {
      node["lods"] = add_leaf(members, own);
    } else {
      for (const Members& half : halves) node["children"].push_back(add_node(half, own));
    }
    node["bound"] = {{"min", {own.min.x, own.min.y, own.min.z}}, {"max", {own.max.x, own.max.y, own.max.z}}};
    bound = joined(bound, own);
    return node;
  }

  const std::vector<Part>& parts() const { return parts_; }

 private:
  // At the median of the finest level, along the axis over which its middle half spreads most. Empty for a leaf.
  std::vector<Members> split(const Members& members) const {
    if (members[0].size() <= kLeafSplats) return {};
    int axis = 0;
    float widest = -1, plane = 0;
    for (int k = 0; k < 3; ++k) {
      std::array<float, 1024> sample;
      for (std::size_t i = 0; i < sample.size(); ++i)
        sample[i] = levels_[0].means[members[0][i * members[0].size() / sample.size()]][k];
      std::sort(sample.begin(), sample.end());
      if (sample[768] - sample[256] <= widest) continue;
      widest = sample[768] - sample[256];
      plane = sample[512];
      axis = k;
    }
    std::vector<Members> halves(2, Members(members.size()));
    for (std::size_t level = 0; level < members.size(); ++level) {
      for (const std::uint32_t i : members[level])
        halves[levels_[level].means[i][axis] < plane ? 0 : 1][level].push_back(i);
    }
    if (halves[0][0].empty()) halves.clear();
    return halves;
  }

  Json add_leaf(const Members& members, Box& bound) {
    Json runs = Json::object();
    for (std::size_t level = 0; level < members.size(); ++level) {
      if (members[level].empty()) continue;
      std::vector<std::size_t>& files = level_parts_[level];
      if (files.empty() || parts_[files.back()].members.size() >= kFileSplats) {
        parts_.push_back({std::to_string(level) + "_" + std::to_string(files.size()), level, {}});
        files.push_back(parts_.size() - 1);
      }
      std::vector<std::uint32_t>& in_file = parts_[files.back()].members;
      runs[std::to_string(level)] = {
          {"file", files.back()}, {"offset", in_file.size()}, {"count", members[level].size()}};
      const Splats run = subset(levels_[level], members[level]);
      for (const std::uint32_t i : morton_order(run.means)) in_file.push_back(members[level][i]);
      bound = joined(bound, drawn_bounds(run));
    }
    return runs;
  }

  const std::vector<Splats>& levels_;
  std::vector<Part> parts_;
  std::vector<std::vector<std::size_t>> level_parts_;  // by level; the last is being filled
};

}  // namespace

void write_streamed_sog(const fs::path& lod_meta, const std::vector<Splats>& levels,
                        const std::vector<fs::path>& inputs) {
  write_streamed_sog(lod_meta, levels, inputs, {});
}

std::vector<std::string> write_streamed_sog(const fs::path& lod_meta, const std::vector<Splats>& levels,
                                            const std::vector<fs::path>& inputs, const SplatWriteSettings& settings) {
  if (levels.empty() || levels[0].size() == 0)
    throw Error(ErrorKind::kUsage, "a SOG needs at least one splat", lod_meta);
  const std::vector<std::size_t> counts = mapped(levels, &Splats::size);
  const Members all = mapped(counts, indices_below);
  Tree tree(levels);
  Box bound;
  const Json root = tree.add_node(all, bound);

  std::vector<std::string> names;
  std::vector<std::vector<splat_io::NamedBytes>> files(tree.parts().size());
  std::vector<std::function<void()>> jobs;
  for (const Part& part : tree.parts()) {
    jobs.emplace_back([&, i = names.size()] {
      Splats splats = subset(levels[part.level], part.members);
      if (settings.mode == SplatMode::k2dgs) flatten_to_discs(splats);
      files[i] = splat_io::encode_sog(splats, settings);
    });
    names.push_back(part.folder + "/meta.json");
  }
  splat_io::run_jobs(jobs);

  const auto for_each_file = [&](const auto& action) {
    for (std::size_t i = 0; i < files.size(); ++i) {
      for (const splat_io::NamedBytes& file : files[i])
        action(lod_meta.parent_path() / tree.parts()[i].folder / file.name, file.bytes);
    }
  };
  refuse_to_overwrite(lod_meta, inputs);
  for_each_file([&](const fs::path& path, const std::string&) { refuse_to_overwrite(path, inputs); });
  OutputGroup group;
  for_each_file(write_file);
  const Json meta{{"version", 1},
                  {"asset", {{"generator", "Groundwork"}}},
                  {"count", std::reduce(counts.begin(), counts.end())},
                  {"counts", counts},
                  {"lodLevels", levels.size()},
                  {"filenames", names},
                  {"tree", root}};
  write_file(lod_meta, meta.dump());
  group.commit();
  return splat_io::sog_losses(levels[0]);
}

}  // namespace groundwork
