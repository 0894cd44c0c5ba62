// A tile of the set is a window of an example, and shows that window's first cell. Windows of one cell may touch as
// they do in the examples, and larger ones wherever they overlap.
#include <map>
#include <set>

#include "groundwork/core/error.h"
#include "groundwork/core/text.h"
#include "learn/example.h"
#include "set/orientation.h"
#include "solve/regions.h"

namespace groundwork::tiles {
namespace {

struct Window {
  std::vector<int> cells;
  int parity = 0;  // of its row or column, on a staggered map

  friend bool operator<(const Window& a, const Window& b) {
    return std::tie(a.cells, a.parity) < std::tie(b.cells, b.parity);
  }
};

class Teacher {
 public:
  Teacher(const Lesson& lesson, int pattern) : lesson_(lesson), size_{pattern, pattern, 1}, overlaps_(pattern > 1) {
    // A staggered cell also touches one that is diagonal in the grid, so a window holds its cell's follower too.
    if (lesson.stagger_axis && !overlaps_) size_[1 - *lesson.stagger_axis] = 2;
    for (const Example& example : lesson.examples) read(example);
    if (windows_.empty())
      throw Error(ErrorKind::kUsage, "the examples are smaller than a `pattern`").about({"pattern"});
  }

  void write(Draft& draft) {
    const bool is_plain = volume(size_) == 1;
    std::map<int, std::vector<std::string>> groups;
    for (const Window& window : windows_) {
      std::vector<std::string>& group = groups[window.cells[0]];
      names_.push_back(lesson_.tiles[window.cells[0]].name + (is_plain ? "" : "~" + std::to_string(group.size() + 1)));
      group.push_back(json_string(names_.back()));
    }
    draft.set("dimensions", std::to_string(lesson_.dimensions));
    draft.set("adjacency", overlaps_ ? "\"sockets\"" : "\"pairs\"");
    for (std::size_t id = 0; id < windows_.size(); ++id) add_tile(id, draft);
    if (!is_plain) {
      Draft::Members members;
      for (const auto& [tile, names] : groups) members.emplace_back(lesson_.tiles[tile].name, json_list(names));
      draft.set("groups", json_object(members));
    }
    if (!is_plain && !overlaps_) return allow_staggered(draft);
    for (const auto& [a, side, b] : pairs_) {
      if (!overlaps_ || side == 5) draft.allow(names_[a], side, names_[b]);
    }
  }

 private:
  void read(const Example& example) {
    const Region places{{}, sum(difference(example.size, size_), {1, 1, 1})};
    if (std::ranges::min(places.end) < 1) return;
    std::vector<int> found;
    for_each_cell(places, [&](Int3 at) {
      Window window{{}, lesson_.stagger_axis ? at[*lesson_.stagger_axis] % 2 : 0};
      for_each_cell({at, sum(at, size_)},
                    [&](Int3 cell) { window.cells.push_back(example.cells[index_of(cell, example.size)]); });
      const auto [entry, is_new] = ids_.emplace(window, windows_.size());
      if (is_new) windows_.push_back(window);
      if (windows_.size() > kMostOrientedTiles) {
        throw Error(ErrorKind::kUsage,
                    "the examples have over " + with_commas(kMostOrientedTiles) +
                        " different tiles or patterns; check `tile_size`, or give a smaller `pattern`")
            .about({"tile_size", "pattern"});
      }
      const int id = found.emplace_back(entry->second);
      ++counts_[id];
      if (at[2] == 0) on_ground_.insert(id);
      for (const int side : {1, 3, 5}) {
        if (at[side / 2] > 0) pairs_.insert({found[index_of(beside(at, side ^ 1), places.end)], side, id});
      }
    });
  }

  // What the window shares with its neighbour on that side.
  std::string socket_of(const Window& window, int side) {
    Region shared{{}, size_};
    if (side % 2 == 0) --shared.end[side / 2];
    if (side % 2 == 1) ++shared.low[side / 2];
    Window overlap{{}, window.parity ^ (side % 2 == 1 && lesson_.stagger_axis == side / 2)};
    for_each_cell(shared, [&](Int3 at) { overlap.cells.push_back(window.cells[index_of(at, size_)]); });
    return json_string("xy"[side / 2] + std::to_string(sockets_.emplace(overlap, sockets_.size()).first->second));
  }

  void add_tile(std::size_t id, Draft& draft) {
    const Window& window = windows_[id];
    Draft::Members members = lesson_.tiles[window.cells[0]].members, sockets;
    members.emplace_back("weight", std::to_string(counts_[id]));
    if (window.parity == 1)
      members.emplace_back("not_at", json_list({json_string(kSideNames[2 * *lesson_.stagger_axis])}));
    if (!on_ground_.contains(id)) members.emplace_back("not_at", "[\"-z\"]");
    for (int side = 0; overlaps_ && side < 2 * lesson_.dimensions; ++side)
      sockets.emplace_back(kSideNames[side], side < 4 ? socket_of(window, side) : side == 4 ? "\"under\"" : "\"over\"");
    if (overlaps_) members.emplace_back("sockets", json_object(sockets));
    draft.add_tile(names_[id], members);
  }

  // Each cell touches two of the next row: the one of its own number, and the one towards which its row is shifted.
  void allow_staggered(Draft& draft) const {
    const int axis = *lesson_.stagger_axis, onward = 2 * axis + 1, along = 2 * (1 - axis) + 1;
    const auto is_shifted = [&](int row) { return (row % 2 == 0) == lesson_.shifts_first; };
    std::set<Int3> seen;  // a cell, whether the other lies before or behind its middle, and the other
    for (const Example& example : lesson_.examples) {
      for_each_cell({{}, example.size}, [&](Int3 at) {
        for (const int behind : {0, 1}) {
          Int3 next = beside(at, onward);
          next[1 - axis] += behind - !is_shifted(at[axis]);
          if (Region{{}, example.size}.contains(next))
            seen.insert(
                {example.cells[index_of(at, example.size)], behind, example.cells[index_of(next, example.size)]});
        }
      });
    }
    for (std::size_t a = 0; a < windows_.size(); ++a) {
      const std::vector<int>& own = windows_[a].cells;
      const int shift = is_shifted(windows_[a].parity);
      for (std::size_t b = 0; b < windows_.size(); ++b) {
        const std::vector<int>& next = windows_[b].cells;
        if (windows_[a].parity == windows_[b].parity) {
          if (own[1] == next[0]) draft.allow(names_[a], along, names_[b]);
        } else if (seen.contains({own[0], 1 - shift, next[0]}) && seen.contains({own[1], 1 - shift, next[1]}) &&
                   seen.contains({own[1 - shift], shift, next[shift]})) {
          draft.allow(names_[a], onward, names_[b]);
        }
      }
    }
  }

  const Lesson& lesson_;
  Int3 size_;
  bool overlaps_;
  std::vector<Window> windows_;
  std::vector<std::string> names_;
  std::map<Window, std::size_t> ids_, sockets_;
  std::map<std::size_t, std::size_t> counts_;
  std::set<std::size_t> on_ground_;
  std::set<Int3> pairs_;  // a window, its side, and the window there
};

}  // namespace

void teach(const Lesson& lesson, int pattern, Draft& draft) { Teacher(lesson, pattern).write(draft); }

}  // namespace groundwork::tiles
