// glTF files of placed pieces. A tile is the large pieces of one cell, and each way of furnishing it is a variant.
#include <map>

#include "groundwork/core/error.h"
#include "groundwork/core/lists.h"
#include "groundwork/core/names.h"
#include "kit/survey.h"
#include "learn/example.h"

namespace groundwork::tiles {
namespace {

constexpr std::size_t kMostSceneCells = 1 << 22, kMostVariants = 32, kMostVoters = 2000;

struct Placed {
  std::size_t file = 0, index = 0;
  const PieceNode* node = nullptr;
  Box box;
};

// Tells copies of a piece that stand alike in their cells from all others, whether or not they share their mesh.
class Poses {
 public:
  int number_of(const PieceNode& node, Vec3 centre, float cell_m) {
    Moments moments{};
    std::size_t count = 0;
    for (const Surface& surface : *node.surfaces) {
      const auto uvs = surface.attributes.find("TEXCOORD_0");
      for (std::size_t i = 0; i < surface.vertices.size(); ++i, ++count) {
        const auto [x, y, z] = (node.to_piece.point(surface.vertices[i]) - centre) / cell_m;
        const float u = uvs == surface.attributes.end() ? 0 : uvs->second.values[2 * i],
                    v = uvs == surface.attributes.end() ? 0 : uvs->second.values[2 * i + 1];
        const Moments terms{x,         y,     z,     x * x, y * y, x * y, x * x * x, y * y * y, x * x * y,
                            x * y * y, x * z, y * z, u,     v,     u * x, u * y,     v * x,     v * y};
        for (std::size_t term = 0; term < terms.size(); ++term) moments[term] += terms[term];
      }
    }
    auto& known = known_[{count, (*node.surfaces)[0].material.get()}];
    for (const auto& [other, number] : known) {
      if (std::ranges::equal(moments, other, [&](double a, double b) { return std::abs(a - b) < 5e-4 * count; }))
        return number;
    }
    return known.emplace_back(moments, count_++).second;
  }

 private:
  using Moments = std::array<double, 18>;
  std::map<std::pair<std::size_t, const Material*>, std::vector<std::pair<Moments, int>>> known_;
  int count_ = 0;
};

class SceneReader {
 public:
  SceneReader(const Paths& files, const LearnSettings& settings, Draft& draft) : files_(files), draft_(draft) {
    std::vector<Surfaces> voters;
    for (std::size_t file = 0; file < files.size(); ++file) {
      const std::vector<PieceNode>& nodes = reader_.read(files[file])->nodes;
      std::vector<Placed>& scene = scenes_.emplace_back();
      for (std::size_t index = 0; index < nodes.size(); ++index) {
        if (nodes[index].use != PieceNode::Use::kDrawn) continue;
        const Piece alone{"", {nodes[index]}};
        scene.push_back({file, index, &nodes[index], alone.box()});
        if (!settings.cell_size_m && voters.size() < kMostVoters) voters.push_back(merged(alone));
      }
      if (scene.size() < 2)
        throw Error(ErrorKind::kBadInput, "has no pieces placed side by side; each must be a node of its own",
                    files[file]);
    }
    const std::optional<float> width_m = settings.cell_size_m ? settings.cell_size_m->x : find_cell_width(voters);
    if (!width_m)
      throw Error(ErrorKind::kUsage, "no piece is square or a wall, so give `cell_size_m`", files[0])
          .about({"cell_size_m"});
    cell_m_ = settings.cell_size_m.value_or(Vec3{*width_m, *width_m, 0});
    if (!(cell_m_.x > 0 && cell_m_.y > 0 && cell_m_.z >= 0))
      throw Error(ErrorKind::kUsage, "the cell size must be above 0");
    lesson_.dimensions = cell_m_.z > 0 ? 3 : 2;
    draft.notes.push_back("A cell is " + to_text(cell_m_.x) + " m wide" +
                          (settings.cell_size_m ? "" : ", guessed from the pieces' sizes"));
    draft.set("cell_size", json_of(Vec3{cell_m_.x, cell_m_.y, cell_m_.z > 0 ? cell_m_.z : cell_m_.x}));
  }

  Lesson read() {
    for (const std::vector<Placed>& scene : scenes_) add_example(scene);
    std::map<std::string, int> taken;
    for (const Seen& seen : tiles_) {
      Lesson::Tile& tile =
          lesson_.tiles.emplace_back(Lesson::Tile{seen.name + "-" + std::to_string(++taken[seen.name]), {}});
      if (seen.name == "empty" && seen.parts.empty()) tile.name = "empty";
      if (!seen.parts.empty()) tile.members.emplace_back("parts", json_list(seen.parts));
      auto variants = mapped(seen.furnishings, [](const auto& entry) { return entry.second; });
      std::ranges::stable_sort(variants, std::greater{}, &Furnishing::count);
      variants.resize(std::min(variants.size(), kMostVariants));
      if (std::ranges::all_of(variants, [](const Furnishing& variant) { return variant.parts.empty(); })) continue;
      tile.members.emplace_back(
          "variants", json_list(mapped(variants, [](const Furnishing& variant) {
            return json_object({{"weight", std::to_string(variant.count)}, {"parts", json_list(variant.parts)}});
          })));
    }
    return std::move(lesson_);
  }

 private:
  struct Furnishing {
    std::vector<std::string> parts;
    int count = 0;
  };
  struct Seen {
    std::string name;
    std::vector<std::string> parts;
    std::map<std::vector<int>, Furnishing> furnishings;
  };

  // A piece that reaches a side of its cell takes part in the seam there.
  bool is_large(const Box& box, Vec3 centre) const {
    const auto reaches = [&](int axis) {
      return box.size()[axis] > 0.45f * cell_m_[axis] &&
             std::max(box.max[axis] - centre[axis], centre[axis] - box.min[axis]) > 0.49f * cell_m_[axis];
    };
    return reaches(0) || reaches(1) ||
           (std::min(box.size().x, box.size().y) > 0.6f * cell_m_.x && box.size().z > 0.5f * cell_m_.x);
  }

  // The middle of the floor of one cell: that of the piece which fills its cell most exactly.
  Vec3 origin_of(const std::vector<Placed>& scene) const {
    const Box box = std::ranges::min(scene, {}, [&](const Placed& placed) {
                      return std::abs(placed.box.size().x - cell_m_.x) + std::abs(placed.box.size().y - cell_m_.y);
                    }).box;
    return {box.centre().x, box.centre().y, 0};
  }

  void add_example(const std::vector<Placed>& scene) {
    const Vec3 origin = origin_of(scene);
    std::map<Int3, std::vector<const Placed*>> cells;
    Box span;
    for (const Placed& placed : scene) {
      // The odd offset settles a wall that stands on the line between two cells.
      const Vec3 at = placed.box.centre() - origin;
      const Vec3 cell{std::floor(at.x / cell_m_.x + 0.513f), std::floor(at.y / cell_m_.y + 0.513f),
                      cell_m_.z > 0 ? std::floor(placed.box.min.z / cell_m_.z + 0.13f) : 0};
      span.grow(cell);
      if (!(length(cell) < 1e6f) || (span.size().x + 1.0) * (span.size().y + 1) * (span.size().z + 1) > kMostSceneCells)
        throw Error(ErrorKind::kUsage, "spans over " + with_commas(kMostSceneCells) + " cells; check `cell_size_m`",
                    files_[placed.file])
            .about({"cell_size_m"});
      cells[whole(cell)].push_back(&placed);
    }
    const Int3 low = whole(span.min);
    Example& example = lesson_.examples.emplace_back(Example{whole(span.size() + Vec3{1, 1, 1}), {}});
    for_each_cell({{}, example.size}, [&](Int3 at) {
      const Int3 cell{low[0] + at[0], low[1] + (lesson_.dimensions == 2 ? example.size[1] - 1 - at[1] : at[1]),
                      low[2] + at[2]};
      const auto found = cells.find(cell);
      example.cells.push_back(tile_of(found == cells.end() ? std::vector<const Placed*>{} : found->second,
                                      origin + Vec3{cell[0] * cell_m_.x, cell[1] * cell_m_.y, cell[2] * cell_m_.z}));
    });
  }

  static Int3 whole(Vec3 v) { return {static_cast<int>(v.x), static_cast<int>(v.y), static_cast<int>(v.z)}; }

  // Without the numbers that editors give to copies, and the signs that mean something in a list of tiles.
  static std::string plain_name(const std::string& name) {
    std::string plain = name.substr(0, name.find_first_of(".@#,*!~"));
    return plain.empty() ? "piece" : plain;
  }

  int tile_of(const std::vector<const Placed*>& pieces, Vec3 centre) {
    std::array<std::map<int, const Placed*>, 2> sorted;  // the small and the large, by their poses
    for (const Placed* placed : pieces)
      sorted[is_large(placed->box, centre)].emplace(poses_.number_of(*placed->node, centre, cell_m_.x), placed);
    const auto poses_of = [](const auto& group) {
      return mapped(group, [](const auto& entry) { return entry.first; });
    };
    const auto parts_of = [&](const auto& group) {
      return mapped(group, [&](const auto& entry) {
        return json_object({{"mesh", draft_.path_to(files_[entry.second->file])},
                            {"node", std::to_string(entry.second->index)},
                            {"at", json_of(-centre)}});
      });
    };
    const auto [entry, is_new] = indices_.try_emplace(poses_of(sorted[1]), tiles_.size());
    if (is_new) {
      const auto height_of = [](const auto& large) { return large.second->box.max.z; };
      tiles_.push_back({sorted[1].empty()
                            ? "empty"
                            : plain_name(std::ranges::max_element(sorted[1], {}, height_of)->second->node->name),
                        parts_of(sorted[1]),
                        {}});
    }
    Furnishing& furnishing = tiles_[entry->second].furnishings[poses_of(sorted[0])];
    if (furnishing.count++ == 0) furnishing.parts = parts_of(sorted[0]);
    return entry->second;
  }

  const Paths& files_;
  Draft& draft_;
  PieceReader reader_;
  std::vector<std::vector<Placed>> scenes_;
  Vec3 cell_m_;
  Poses poses_;
  std::map<std::vector<int>, int> indices_;
  std::vector<Seen> tiles_;
  Lesson lesson_;
};

}  // namespace

Lesson read_scenes(const Paths& files, const LearnSettings& settings, Draft& draft) {
  return SceneReader(files, settings, draft).read();
}

}  // namespace groundwork::tiles
