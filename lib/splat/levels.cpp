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
  explicit PartList(const JsonValue& names) : names_(names.items()), parts_(names_.size()) {}

  void add(const JsonValue& file, const JsonValue& first, const JsonValue& count) {
    const SplatRange range{first.whole(kMaxSplats), count.whole(kMaxSplats)};
    check_count(total_ += range.count, file.file());
    LevelPart& part = part_of(file);
    if (range.count > 0) part.ranges.push_back(range);
  }
  void add_whole(const JsonValue& file) { part_of(file).is_whole = true; }

  std::vector<LevelPart> parts(std::filesystem::path (&path_of)(const JsonValue&) = path_named_by) const {
    std::vector<LevelPart> used;
    for (std::size_t i = 0; i < names_.size(); ++i) {
      if (parts_[i].is_whole || !parts_[i].ranges.empty()) used.emplace_back(parts_[i]).file = path_of(names_[i]);
    }
    return used;
  }

 private:
  LevelPart& part_of(const JsonValue& file) {
    if (file.whole() >= names_.size()) file.fail("there is no such file in the list");
    return parts_[file.whole()];
  }

  std::vector<JsonValue> names_;
  std::vector<LevelPart> parts_;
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
    if (!range) return;
    if (!range->has("start") || !range->has("count")) return list.add_whole((*range)["name"]);
    list.add((*range)["name"], (*range)["start"], (*range)["count"]);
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
  const JsonValue root = description["root"];
  // The earlier layout has other names for these two.
  const bool has_earlier_names = !root.has("splatFiles") && root.has("files");
  const std::uint64_t level_count =
      description[description.has("lod_level") ? "lod_level" : "totalLevels"].whole(kMaxLevels);
  check_level(level, level_count, description.file());
  PartList list(root[has_earlier_names ? "files" : "splatFiles"]);
  add_nodes_below(list, root, level_count - level);
  return list.parts(has_earlier_names ? rooted_sog_named_by : path_named_by);
}

}  // namespace groundwork::splat_io
