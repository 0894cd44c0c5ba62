#include "kit/sockets.h"

#include "kit/proposal.h"

namespace groundwork::tiles {
namespace {

constexpr float kTrimShare = 0.2f;  // of a seam, which may differ between two that fit

struct Kind {
  Seam seam;
  bool is_plain = false, is_symmetric = false;
  int uses = 0;
  std::string name{};
};

class Kinds {
 public:
  std::size_t add(const Seam& seam) {
    const bool is_plain = seam.is_plain();
    std::size_t best = all.size();
    float least = kTrimShare;
    for (std::size_t i = 0; i < all.size(); ++i) {
      if (all[i].is_plain != is_plain) continue;
      const float miss = is_plain ? !look_alike(seam.middle(), all[i].seam.middle()) : difference(seam, all[i].seam);
      if (miss >= least) continue;
      least = miss;
      best = i;
    }
    if (best == all.size()) all.push_back({seam, is_plain, is_plain || difference(seam, seam.reversed()) < kTrimShare});
    ++all[best].uses;
    return best;
  }

  void name() {
    const Kind* ground = commonest([](const Kind& kind) { return kind.is_plain && !kind.seam.middle().is_empty(); });
    const auto is_level = [&](const Layer& layer) {
      return !ground || std::abs(layer.height - ground->seam.middle().height) <= kLevelTolerance;
    };
    const Kind* road = commonest([&](const Kind& kind) {
      return !kind.is_plain && kind.is_symmetric && (is_level(kind.seam.corner(0)) || is_level(kind.seam.middle()));
    });
    std::map<std::string, int> taken;
    for (Kind& kind : all) {
      const Layer middle = kind.seam.middle();
      const std::string colour = colour_name(middle.colour);
      if (!kind.is_plain) {
        kind.name = &kind == road ? "road" : kind.is_symmetric ? "line" : "edge";
      } else if (middle.is_empty()) {
        kind.name = "open";
      } else if (!is_level(middle)) {
        kind.name = "level-" + colour;
      } else {
        kind.name = &kind != ground && has_shore(middle, ground->seam.middle()) ? colour : "ground-" + colour;
      }
      if (const int count = ++taken[kind.name]; count > 1) kind.name += std::to_string(count);
    }
  }

  std::vector<Kind> all;

 private:
  template <typename Holds>
  const Kind* commonest(const Holds& holds) const {
    const Kind* best = nullptr;
    for (const Kind& kind : all) {
      if (holds(kind) && (!best || kind.uses > best->uses)) best = &kind;
    }
    return best;
  }

  // Two grounds for which the kit has pieces that lead from one to the other are not meant to touch.
  bool has_shore(const Layer& a, const Layer& b) const {
    return std::ranges::any_of(all, [&](const Kind& kind) {
      return !kind.is_symmetric && look_alike(kind.seam.corner(0), a) && look_alike(kind.seam.corner(1), b);
    });
  }
};

}  // namespace

GroundSockets::GroundSockets(const std::vector<Surveyed*>& grounds) {
  Kinds kinds;
  std::vector<std::array<std::size_t, 2>> ends;  // of each side: its kind as seen from either end
  for (const Surveyed* piece : grounds) {
    for (int side = 0; side < 4; ++side) {
      const Seam seam = piece->relief.seam(side);
      const std::size_t kind = kinds.add(seam);
      ends.push_back({kind, kinds.all[kind].is_symmetric ? kind : kinds.add(seam.reversed())});
    }
  }
  kinds.name();
  of_ground.resize(grounds.size());
  for (std::size_t i = 0; i < ends.size(); ++i) {
    const std::string &first = kinds.all[ends[i][0]].name, &second = kinds.all[ends[i][1]].name;
    Sides& sides = of_ground[i / 4];
    sides.json[i % 4] = first == second ? json_string(first) : json_list({json_string(first), json_string(second)});
    sides.road |= unsigned{first == "road"} << i % 4;
    sides.plain |= unsigned{first.starts_with("ground")} << i % 4;
  }
  for (const Kind& kind : kinds.all) {
    if (kind.name.starts_with("ground")) plain_names.push_back(kind.name);
  }
}

}  // namespace groundwork::tiles
