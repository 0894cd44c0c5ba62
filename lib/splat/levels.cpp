// Scenes with levels of detail whose splats lie in other files: streamed SOG and LCC2.
#include "bundle.h"
#include "decode.h"
#include "formats.h"
#include "groundwork/core/error.h"

namespace groundwork::splat_io {
namespace {

constexpr std::uint64_t kMaxLevels = 64;

class PartList {
 public:
  explicit PartList(const JsonValue& names) : names_(names.items()), ranges_(names_.size()) {}

  void add(const JsonValue& file, const JsonValue& first, const JsonValue& count) {
    if (file.whole() >= names_.size()) file.fail("there is no such file in the list");
    const SplatRange range{first.whole(kMaxSplats), count.whole(kMaxSplats)};
    check_count(total_ += range.count, file.file());
    if (range.count > 0) ranges_[file.whole()].push_back(range);
  }

  std::vector<LevelPart> parts() const {
    std::vector<LevelPart> parts;
    for (std::size_t i = 0; i < names_.size(); ++i) {
      if (!ranges_[i].empty()) parts.push_back({path_named_by(names_[i]), ranges_[i]});
    }
    return parts;
  }

 private:
  std::vector<JsonValue> names_;
  std::vector<std::vector<SplatRange>> ranges_;
  std::uint64_t total_ = 0;
};

void add_leaves(PartList& list, const JsonValue& node, const std::string& level) {
  for (const JsonValue& child : node.items_of("children")) add_leaves(list, child, level);
  if (!node.has("lods")) return;
  if (const auto range = node["lods"].find(level)) list.add((*range)["file"], (*range)["offset"], (*range)["count"]);
}

void add_nodes_below(PartList& list, const JsonValue& node, std::uint64_t depth) {
  if (depth == 0) {
    const auto range = node.has("data") ? node["data"].find("3dgs") : std::nullopt;
    if (range) list.add((*range)["name"], (*range)["start"], (*range)["count"]);
  } else if (const auto children = node.find("child"); children && children->is_array()) {
    for (const JsonValue& child : children->items()) add_nodes_below(list, child, depth - 1);
  } else if (children) {
    for (const std::string& key : children->keys()) add_nodes_below(list, (*children)[key], depth - 1);
  }
}

}  // namespace

void check_level(int level, std::uint64_t level_count, const std::filesystem::path& file) {
  if (level_count == 0) refuse(file, "has no levels of detail, and so no splats");
  if (level >= 0 && static_cast<std::uint64_t>(level) < level_count) return;
  const std::string levels = level_count == 1 ? "only level 0" : "levels 0 to " + std::to_string(level_count - 1);
  throw Error(ErrorKind::kUsage, "has no level " + std::to_string(level) + "; it has " + levels, file);
}

std::vector<LevelPart> streamed_sog_parts(const JsonValue& lod_meta, int level) {
  if (lod_meta.whole_or("version", 1) > 1) lod_meta["version"].fail("only version 1 of streamed SOG can be read");
  check_level(level, lod_meta["lodLevels"].whole(kMaxLevels), lod_meta.file());
  PartList list(lod_meta["filenames"]);
  add_leaves(list, lod_meta["tree"], std::to_string(level));
  return list.parts();
}

std::vector<LevelPart> lcc2_parts(const JsonValue& description, int level) {
  const std::uint64_t level_count = description["totalLevels"].whole(kMaxLevels);
  check_level(level, level_count, description.file());
  PartList list(description["root"]["splatFiles"]);
  add_nodes_below(list, description["root"], level_count - level);
  return list.parts();
}

}  // namespace groundwork::splat_io
