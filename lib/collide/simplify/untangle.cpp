#include "simplify/untangle.h"

#include <numeric>
#include <unordered_set>

#include "groundwork/core/lists.h"
#include "groundwork/geometry/boxes.h"
#include "parallel.h"
#include "simplify/handles.h"
#include "simplify/trim.h"

namespace groundwork::collide {
namespace {

using Wing = Fans::Wing;

// A vertex moves, or is collapsed onto a neighbour.
struct Change {
  std::uint32_t vertex = 0, onto = 0;
  Vec3 to;
  float cost = kInfinity;
  bool leaves_planes = false, may_turn_over = false;
};

class Untangler {
 public:
  Untangler(Simplifiable& surface, const Envelope* envelope)
      : tangle_(surface), surface_(surface), mesh_(surface.mesh), envelope_(envelope) {}

  void run(float slack, bool may_open) {
    std::vector<std::uint32_t> crossing(mesh_.triangles.size());
    std::iota(crossing.begin(), crossing.end(), 0);
    tangle_.keep_crossing(crossing);
    const float dearest = kUntangleCosts.last * slack * slack;
    part(crossing, {kUntangleCosts.first, dearest});
    if (may_open) {
      trim(std::move(crossing), dearest / 4);
    } else {
      unfold(std::move(crossing), dearest);
    }
  }

 private:
  struct Scratch : Tangle::Scratch {
    std::vector<Wing> room, other_room;
    std::vector<Change> changes;
    std::vector<Vec3> borders;
    std::vector<PlacedTriangle> fan;
    std::uint64_t crossed = 0;  // a bit for the next corner of each triangle of the fan that crosses as it is
  };

  // Makes ever dearer changes that shorten the crossings, and leaves in `suspects` the triangles that still cross.
  void part(std::vector<std::uint32_t>& suspects, CostRange costs) {
    for (float allowed = costs.first; allowed <= costs.last && !suspects.empty(); allowed *= 2) {
      std::vector<std::uint32_t> vertices;
      for (const std::uint32_t t : suspects)
        vertices.insert(vertices.end(), mesh_.triangles[t].begin(), mesh_.triangles[t].end());
      sort_uniquely(vertices);
      // One change mostly parts a pair, so the vertices take turns, and most of the later ones find nothing left to do.
      for (std::size_t turn = 0; turn < kUntangleTurns; ++turn) {
        std::vector<std::uint32_t> some;
        for (std::size_t i = turn; i < vertices.size(); i += kUntangleTurns) some.push_back(vertices[i]);
        change_each(some, allowed, suspects);
      }
      tangle_.keep_crossing(suspects);
    }
  }

  // No one change undoes a fold, so it is shrunk until one does. That can take a bite out of a thin sheet.
  void unfold(std::vector<std::uint32_t> crossing, float dearest) {
    const CostRange costs{dearest / 4, dearest};
    for (int round = 0; round < kMostShrinkingRounds; ++round) {
      std::vector<std::uint32_t> shrunk = shrink(crossing, costs.first);
      if (shrunk.empty()) break;
      tangle_.keep_crossing(shrunk);
      part(shrunk, costs);
      crossing.insert(crossing.end(), shrunk.begin(), shrunk.end());
      tangle_.keep_crossing(crossing);
    }
  }

  // What must stay is halved until the pieces that cross can be parted, or are narrow enough to go.
  void trim(std::vector<std::uint32_t> crossing, float dearest) {
    remove_crossing(tangle_, crossing);
    for (int round = 0; bisect_crossing(tangle_, crossing); ++round) {
      // A collapse can undo a halving, so halving has the last word.
      if (round < kMostPartingRounds) part(crossing, {kUntangleCosts.first, dearest});
      remove_crossing(tangle_, crossing);
    }
  }

  // Changes are sought on all threads, and tried once more as they are made, since their surroundings change.
  void change_each(std::span<const std::uint32_t> vertices, float allowed, std::vector<std::uint32_t>& suspects) {
    std::vector<Change> changes(vertices.size());
    parallel_ranges(changes.size(), 16, [&](std::size_t begin, std::size_t end) {
      Scratch scratch;
      for (std::size_t i = begin; i < end; ++i) changes[i] = best_change(vertices[i], allowed, scratch);
    });
    std::erase_if(changes, [](const Change& change) { return change.cost == kInfinity; });
    std::stable_sort(changes.begin(), changes.end(), [](const Change& a, const Change& b) { return a.cost < b.cost; });
    Scratch scratch;
    for (const Change& change : changes) make(change, suspects, scratch);
  }

  // Collapses an edge of each triangle that crosses another. Returns the triangles to look at again.
  std::vector<std::uint32_t> shrink(std::span<const std::uint32_t> crossing, float allowed) {
    std::vector<std::uint32_t> changed;
    std::unordered_set<std::uint32_t> touched;
    Scratch scratch;
    for (const std::uint32_t t : crossing) {
      const Triangle triangle = mesh_.triangles[t];
      if (Fans::is_gone(triangle) || std::ranges::any_of(triangle, [&](auto v) { return touched.contains(v); }))
        continue;
      if (tangle_.crossed_by(t, scratch).empty()) continue;
      const Change best = least_harmful_collapse(triangle, allowed, scratch);
      if (best.cost == kInfinity) continue;
      for (const Wing& wing : tangle_.fans.at(best.vertex, scratch.room)) touched.insert({wing.next, wing.last});
      apply(best, false, changed, scratch);
    }
    return changed;
  }

  // It may turn triangles over, since those of a fold face the wrong way.
  Change least_harmful_collapse(const Triangle& triangle, float allowed, Scratch& scratch) const {
    Change best;
    for (const std::uint32_t v : triangle) {
      list_changes(v, allowed, scratch);
      std::erase_if(scratch.changes, [](const Change& change) { return change.vertex == change.onto; });
      if (scratch.changes.empty()) continue;
      const float before_m = look_around(scratch.changes, scratch), tolerance_m = surface_.quadrics[v].tolerance_m();
      for (Change change : scratch.changes) {
        change.may_turn_over = true;
        if (!lay_out(change, scratch)) continue;
        const float strays_m = tolerance_m * std::sqrt(change.cost / (change.leaves_planes ? kLeavePlaneCost : 1));
        change.cost = crossings_m(scratch) - before_m + strays_m;
        if (change.cost < best.cost) best = change;
      }
    }
    return best;
  }

  // Lists the other triangles that these changes of one vertex could touch, and returns the length of its crossings.
  float look_around(std::span<const Change> changes, Scratch& scratch) const {
    const std::uint32_t v = changes[0].vertex;
    lay_out({v, v, mesh_.vertices[v]}, scratch);
    Box box;
    for (const PlacedTriangle& own : scratch.fan) box = joined(box, own.box());
    for (const Change& change : changes) box.grow(change.to);
    tangle_.gather(box, v, scratch);
    scratch.crossed = 0;
    return crossings_m(scratch);
  }

  // The vertex's triangles as they would be. False if the change would spoil the mesh.
  bool lay_out(const Change& change, Scratch& scratch) const {
    const std::uint32_t v = change.vertex, w = change.onto;
    const Fans::Wings wings = tangle_.fans.at(v, scratch.room);
    if (v != w && Fans::triangles_after_collapse(v, wings, w, tangle_.fans.at(w, scratch.other_room)) == 0)
      return false;
    const PlaneSet set =
        surface_.planes.empty() || (change.leaves_planes && v == w) ? PlaneSet{} : surface_.on_planes[w];
    scratch.fan.clear();
    for (const Wing& wing : wings) {
      if (wing.next == w || wing.last == w) continue;
      if (change.may_turn_over
              ? surface_.becomes_needle(v, wing, change.to)
              : change.to != mesh_.vertices[v] && !surface_.stays_sound(v, wing, change.to, surface_.planes, set))
        return false;
      if (envelope_ != nullptr && envelope_->is_left(mesh_.vertices[v], change.to, mesh_.vertices[wing.next]))
        return false;
      scratch.fan.push_back(
          {{w, wing.next, wing.last}, {change.to, mesh_.vertices[wing.next], mesh_.vertices[wing.last]}});
    }
    return true;
  }

  // How long the crossings of the triangles that were laid out are, or anything from `most_m` up.
  float crossings_m(Scratch& scratch, float most_m = kInfinity) const {
    const std::size_t others = scratch.near.size();
    for (const PlacedTriangle& own : scratch.fan) scratch.near.add(own);
    float sum_m = 0;
    // What crossed after one change is likely to after the next, and ends the search soonest.
    const auto is_first = [&](const PlacedTriangle& own) { return (scratch.crossed >> own.vertices[1] % 64 & 1) != 0; };
    std::uint64_t crossed = 0;
    for (const bool first : {true, false}) {
      for (std::size_t i = 0; i < scratch.fan.size() && sum_m < most_m; ++i) {
        if (is_first(scratch.fan[i]) != first) continue;
        for (const TriangleBatch::Crossing& crossing : scratch.near.crossings(scratch.fan[i], tangle_.rounding_m)) {
          sum_m += crossing.member < others + i ? crossing.length_m : 0;
          crossed |= std::uint64_t{1} << scratch.fan[i].vertices[1] % 64;
        }
      }
    }
    if (most_m == kInfinity) scratch.crossed = crossed;
    scratch.near.keep_first(others);
    return sum_m;
  }

  // For each border edge at a vertex, a vector as long that lies across it. A border that draws back opens a hole.
  void list_borders(std::uint32_t v, Fans::Wings wings, std::vector<Vec3>& borders) const {
    borders.clear();
    for (const Wing& wing : wings) {
      for (const std::uint32_t end : {wing.next, wing.last}) {
        if (std::ranges::count(wings, end, &Wing::next) == std::ranges::count(wings, end, &Wing::last)) continue;
        const Vec3 normal = normalized(area_normal(mesh_, {v, wing.next, wing.last}));
        borders.push_back(cross(mesh_.vertices[end] - mesh_.vertices[v], normal));
      }
    }
  }

  void list_changes(std::uint32_t v, float allowed, Scratch& scratch) const {
    const Fans::Wings wings = tangle_.fans.at(v, scratch.room);
    const Vec3 here = mesh_.vertices[v];
    const VertexQuadric& quadric = surface_.quadrics[v];
    const PlaneSet set = surface_.planes.empty() ? PlaneSet{} : surface_.on_planes[v];
    const float tolerance_m = quadric.tolerance_m();
    scratch.changes.clear();
    list_borders(v, wings, scratch.borders);
    const auto offer = [&](std::uint32_t merged, Vec3 to, bool leaves_planes) {
      // The volume that the triangles sweep, as a depth over a patch of the surface.
      float swept = 0, twice_area = 0;
      for (const Wing& wing : wings) {
        const Vec3 normal = area_normal(mesh_, {v, wing.next, wing.last});
        const float size = length(normal) + 1e-20f, rise = dot(normal, to - here);
        swept += rise * rise / size;
        twice_area += size;
      }
      for (const Vec3 across : scratch.borders)
        swept += kBorderWeight * dot(across, to - here) * dot(across, to - here);
      const float patch = std::sqrt(twice_area * 6 * kPatchEdges2) * quadric.edge_m;
      const float cost = swept / (patch * tolerance_m * tolerance_m) * (leaves_planes ? kLeavePlaneCost : 1);
      if (cost <= allowed) scratch.changes.push_back({v, merged, to, cost, leaves_planes});
    };
    const auto offer_move = [&](Vec3 way) {
      if (set.count > 0) offer(v, here + way, true);
      if (set.count < 3)
        offer(v, here + way + least_on(set, surface_.planes, here + way).value_or(Vec3{}) * (set.count > 0), false);
    };
    Vec3 middle;
    for (const Wing& wing : wings) {
      const Vec3 way = mesh_.vertices[wing.next] - here;
      middle += way / wings.size();
      const auto is_shared = [&](std::uint32_t plane) { return surface_.on_planes[wing.next].has(plane); };
      offer(wing.next, mesh_.vertices[wing.next], !std::all_of(set.begin(), set.end(), is_shared));
    }
    offer_move(middle / 2);
    const Vec3 out = normalized(quadric.facing), side = perpendicular(out), other_side = cross(out, side);
    const float step_m = tolerance_m * std::sqrt(std::min(allowed, 16.f));
    for (const float share : {0.25f, 0.6f, 1.4f}) {
      offer_move(out * (share * step_m));
      offer_move(out * (-share * step_m));
    }
    for (const Vec3 way : {side, other_side, -side, -other_side}) offer_move(way * step_m);
    std::stable_sort(scratch.changes.begin(), scratch.changes.end(),
                     [](const Change& a, const Change& b) { return a.cost < b.cost; });
  }

  // The cheapest that clears the vertex's triangles, or else the one that leaves least.
  Change best_change(std::uint32_t v, float allowed, Scratch& scratch) const {
    if (!tangle_.fans.is_used(v)) return {};
    list_changes(v, allowed, scratch);
    if (scratch.changes.empty()) return {};
    const float before_m = look_around(scratch.changes, scratch);
    if (before_m == 0) return {};
    float least_m = 0.9f * before_m;
    Change best;
    for (const Change& change : scratch.changes) {
      if (!lay_out(change, scratch)) continue;
      const float after_m = crossings_m(scratch, least_m);
      if (after_m >= least_m) continue;
      best = change;
      best.cost = change.cost + allowed * after_m / before_m;
      least_m = 0.8f * after_m;
      if (after_m == 0) break;
    }
    return best;
  }

  void make(Change change, std::vector<std::uint32_t>& suspects, Scratch& scratch) {
    const std::uint32_t v = change.vertex, w = change.onto;
    if (!tangle_.fans.is_used(v) || !tangle_.fans.is_used(w)) return;
    if (v != w) change.to = mesh_.vertices[w];
    const float before_m = look_around({&change, 1}, scratch);
    if (before_m == 0 || !lay_out(change, scratch)) return;
    const float after_m = crossings_m(scratch, before_m);
    if (after_m < before_m) apply(change, after_m == 0, suspects, scratch);
  }

  // Adds to `suspects` the triangles that may cross afterwards, unless the change is known to leave none.
  void apply(const Change& change, bool is_clear, std::vector<std::uint32_t>& suspects, Scratch& scratch) {
    const std::uint32_t v = change.vertex, w = change.onto;
    const Fans::Wings wings = tangle_.fans.at(v, scratch.room);
    if (change.leaves_planes) surface_.on_planes[v] = {};
    if (v == w) {
      surface_.move(v, change.to - mesh_.vertices[v]);
      mesh_.vertices[v] = change.to;
    } else {
      surface_.merge(w, v, change.to);
      tangle_.fans.collapse(w, tangle_.fans.at(w, scratch.other_room), v, wings);
    }
    for (const Wing& wing : wings) {
      if (Fans::is_gone(mesh_.triangles[wing.triangle])) continue;
      tangle_.tree.grow(wing.triangle, placed(mesh_, mesh_.triangles[wing.triangle]).box());
      if (is_clear) continue;
      suspects.push_back(wing.triangle);
      std::ranges::copy(tangle_.crossed_by(wing.triangle, scratch), std::back_inserter(suspects));
    }
  }

  Tangle tangle_;
  Simplifiable& surface_;
  Mesh& mesh_;
  const Envelope* envelope_;
};

}  // namespace

void untangle(Simplifiable& surface, float slack, bool may_open, const Envelope* envelope) {
  if (surface.mesh.triangles.empty()) return;
  Untangler(surface, envelope).run(slack, may_open);
  drop_twins(surface.mesh);
  surface.drop_unused_vertices();
}

}  // namespace groundwork::collide
