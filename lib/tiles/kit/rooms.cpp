#include "groundwork/core/lists.h"
#include "kit/doors.h"
#include "kit/proposal.h"
#include "pieces/dressing.h"
#include "set/orientation.h"

namespace groundwork::tiles {
namespace {

using Shape = Surveyed::Shape;
using Role = KitPiece::Role;

struct Wall {
  Surveyed* piece = nullptr;
  unsigned arms = 0;
  std::vector<WallEnd> ends{};
  std::optional<Draft::Members> doorway{};

  int axis() const { return arms == 0b0011 ? 0 : 1; }
};

std::vector<Wall> walls_of(Kit& kit) {
  return mapped(kit.of_shape(Shape::kWall), [](Surveyed* piece) {
    Wall wall{piece};
    for (int side = 0; side < 4; ++side) {
      const std::optional<WallEnd> end = piece->relief.seam(side).wall();
      if (!end) continue;
      wall.arms |= 1 << side;
      wall.ends.push_back(*end);
    }
    return wall;
  });
}

bool is_even_straight(const Wall& wall) { return is_straight(wall.arms) && look_alike(wall.ends[0], wall.ends[1]); }

bool is_block(const Surveyed* piece) {
  return piece->relief.share([](const Spot& spot) { return spot.top.height > 0.45f; }) > 0.85f;
}

// Floors of one colour, of which the first is the plainest.
struct Flooring {
  Layer look;
  std::vector<std::pair<float, Surveyed*>> floors;  // with the share of each that is not that
};

class Rooms {
 public:
  explicit Rooms(Proposal& proposal)
      : proposal_(proposal), kit_(proposal.kit), cell_m_(kit_.cell_m), walls_(walls_of(kit_)) {}

  void propose() {
    sort_floors();
    sort_walls();
    add_props();
    for (const Flooring& flooring : floorings_) add_floor(flooring);
    if (floorings_.empty()) {
      proposal_.add_tile(proposal_.new_name("empty"), "floors",
                         {{"sockets", sockets_of(0, "floor")}, {"walkable", "true"}});
      proposal_.draft.warnings.emplace_back("the kit has no floor of its walls' length, so the rooms have none");
    }
    for (const Wall& wall : walls_) add_wall(wall);
    for (const unsigned arms : {0b0101, 0b0111, 0b1111}) add_missing_joint(arms);
    if (!proposal_.has_group("doors")) add_gap();
    proposal_.add_rule("layout rooms 2..5 along wall");
    proposal_.add_rule("connected");
    proposal_.finish("has no place among walls and floors");
  }

 private:
  static std::string sockets_of(unsigned arms, const std::string& floor) {
    Draft::Members members;
    for (int side = 0; side < 4; ++side)
      members.emplace_back(kSideNames[side], json_string(arms >> side & 1 ? "wall" : floor));
    return json_object(members);
  }

  void sort_floors() {
    for (Surveyed* piece : kit_.of_shape(Shape::kGround)) {
      std::vector<Layer> rim;
      for (int side = 0; side < 4; ++side) {
        const Seam seam = piece->relief.seam(side);
        for (const Spot& spot : seam.rows[2]) rim.push_back(spot.top);
      }
      const Layer look = usual_of(rim);
      const auto is_off = [&](const Spot& spot) { return !(std::abs(spot.top.height - look.height) < 0.1f); };
      if (look.height > 0.2f || piece->relief.share(is_off) > 0.15f) {
        piece->take_as(Role::kLeftOut, "is too uneven for a floor");
        continue;
      }
      const auto is_like = [&](const Layer& other, float tolerance) {
        return std::abs(other.height - look.height) < kLevelTolerance &&
               look_alike({0, other.colour}, {0, look.colour}, tolerance);
      };
      auto found = std::ranges::find_if(
          floorings_, [&](const Flooring& other) { return is_like(other.look, 0.7f * kColourTolerance); });
      if (found == floorings_.end()) found = floorings_.insert(found, {look, {}});
      found->floors.emplace_back(
          piece->relief.share([&](const Spot& spot) { return !is_like(spot.top, kGrainTolerance); }), piece);
    }
    for (Flooring& flooring : floorings_)
      std::ranges::stable_sort(flooring.floors, {}, [](const auto& floor) { return floor.first; });
    std::ranges::stable_sort(floorings_, std::greater{},
                             [](const Flooring& flooring) { return flooring.floors.size(); });
    if (!floorings_.empty()) floor_m_ = floorings_[0].look.height * cell_m_;
  }

  // Keeps those that end as most straight ones do.
  void keep_usual_walls() {
    const auto ends_as = [](const Wall& wall, const WallEnd& end) {
      return std::ranges::all_of(wall.ends, [&](const WallEnd& own) { return look_alike(own, end); });
    };
    const auto likes_of = [&](const Wall& wall) {
      return is_even_straight(wall)
                 ? std::ranges::count_if(walls_, [&](const Wall& other) { return ends_as(other, wall.ends[0]); })
                 : 0;
    };
    const WallEnd usual = std::ranges::max(walls_, {}, likes_of).ends[0];
    std::erase_if(walls_, [&](const Wall& wall) {
      if (!ends_as(wall, usual)) wall.piece->take_as(Role::kLeftOut, "is a wall that ends otherwise than most");
      return !ends_as(wall, usual);
    });
    top_m_ = usual.top.height * cell_m_;
    half_thickness_m_ = (usual.to - usual.from + 1) * cell_m_ / (2 * kReliefSide);
    for (Wall& wall : walls_) {
      if (is_straight(wall.arms)) wall.doorway = find_doorway(*wall.piece, wall.axis(), floor_m_, top_m_);
    }
  }

  void add_blocks() {
    for (Surveyed* piece : kit_.of_shape(Shape::kGround)) {
      if (!is_block(piece)) continue;
      has_blocks_ = true;
      top_m_ = std::max(top_m_, piece->box.max.z);
      half_thickness_m_ = cell_m_ / 2;
      Wall wall{piece, 0b1100, {}, find_doorway(*piece, 1, floor_m_, piece->box.max.z)};
      if (!wall.doorway) wall = {piece, 0b0011, {}, find_doorway(*piece, 0, floor_m_, piece->box.max.z)};
      walls_.push_back(wall);
    }
  }

  void sort_walls() {
    const auto is_solid = [](const Wall& wall) { return is_straight(wall.arms) && !wall.doorway; };
    if (std::ranges::none_of(walls_, is_even_straight)) walls_.clear();
    if (!walls_.empty()) keep_usual_walls();
    if (std::ranges::none_of(walls_, is_solid)) add_blocks();
    for (const Wall& wall : walls_) {
      if (is_solid(wall) && (!plain_ || plainness(wall) < plainness(*plain_))) plain_ = &wall;
    }
  }

  // One without openings comes first, and then the thinnest and simplest.
  std::tuple<bool, int, std::size_t> plainness(const Wall& wall) const {
    const int across = 1 - wall.axis();
    float face_m2 = 0;
    for (const Surface& surface : wall.piece->surfaces) {
      for (const Triangle& triangle : surface.triangles)
        face_m2 += std::max(area_normal(surface, triangle)[across], 0.0f) / 2;
    }
    return {face_m2 < 0.97f * cell_m_ * wall.piece->box.size().z,
            std::lround(wall.piece->box.size()[across] / cell_m_ * 20), wall.piece->triangles()};
  }

  void add_props() {
    const float wall_m = top_m_ - floor_m_;
    for (Surveyed* piece : kit_.of_shape(Shape::kProp)) {
      const Box& box = piece->box;
      const Vec3 size = box.size() / cell_m_, centre = box.centre() / cell_m_;
      const float longer = std::max(size.x, size.y);
      const bool is_centred = std::max(std::abs(centre.x), std::abs(centre.y)) < 0.15f * longer;
      // What is not drawn standing on its origin is meant to hang.
      const bool hangs = box.min.z < -0.2f * box.size().z && std::max(size.z, longer) > 0.2f && size.y < 0.2f;
      if (box.size().z > 0.8f * wall_m) {
        proposal_.add_prop(
            *piece, is_centred && longer < 0.45f && longer < 1.1f * std::min(size.x, size.y) ? "column" : "other",
            foot_of(*piece));
      } else if (hangs) {
        proposal_.add_prop(*piece, "hanging", {box.centre().x, box.max.y, box.centre().z});
      } else if (!is_centred || longer > 0.6f || box.min.z > 0.05f * cell_m_) {
        proposal_.add_prop(*piece, "other", foot_of(*piece));
      } else if (std::min(size.x, size.y) < 0.12f || size.z < 0.08f) {
        proposal_.add_prop(*piece, "clutter", foot_of(*piece));
      } else {
        const bool fits_by_wall = box.size().y < cell_m_ / 2 - half_thickness_m_ + 0.01f * cell_m_;
        proposal_.add_prop(*piece, fits_by_wall ? "furniture" : "large", foot_of(*piece));
      }
    }
  }

  // Props keep to the middle of a floor, so that there is always a way round them.
  void add_floor(const Flooring& flooring) {
    const Surveyed& first = *flooring.floors[0].second;
    const Vec3 lift{0, 0, floor_m_ - flooring.look.height * cell_m_}, middle{0, 0, floor_m_};
    std::vector<std::string> variants;
    for (const auto& [rough_share, piece] : flooring.floors) {
      const bool is_plain = piece == &first || rough_share < flooring.floors[0].first + 0.08f;
      std::vector<std::string> scatters;
      if (is_plain)
        proposal_.scatter(scatters, "furniture,large,column", 0.18, middle, Vec3{0.55f, 0.55f, 0} * cell_m_,
                          {0, 90, 180, 270});
      Draft::Members members{{"name", json_string(piece->name())},
                             {"weight", piece == &first ? "12"
                                        : is_plain      ? "3"
                                                        : "1"},
                             {"parts", json_list({proposal_.part(*piece, lift)})}};
      if (!scatters.empty()) members.emplace_back("scatter", json_list(scatters));
      variants.push_back(json_object(members));
      piece->take_as(Role::kTile, piece == &first ? "floor" : "variant of " + first.name());
    }
    const std::string socket = proposal_.new_name("floor-" + colour_name(flooring.look.colour));
    proposal_.add_tile(first.name(), "floors",
                       {{"variants", json_list(variants)},
                        {"sockets", sockets_of(0, socket)},
                        {"walkable", "true"},
                        {"weight", &flooring == floorings_.data() ? "3" : "1"}},
                       &first);
  }

  void add_tile(const std::string& name, unsigned arms, bool is_door, std::vector<std::string> parts,
                Draft::Members more, const Surveyed* piece) {
    if (!floorings_.empty()) parts.insert(parts.begin(), proposal_.part(*floorings_[0].floors[0].second));
    more.insert(more.begin(), {{"parts", json_list(parts)}, {"sockets", sockets_of(arms, "floor*")}});
    if (is_door) more.emplace_back("walkable", sides_in(arms ^ 0b1111));
    proposal_.add_tile(name, is_door ? "doors" : "walls", more, piece);
  }

  std::vector<std::string> scatters_along(const Wall& wall) const {
    std::vector<std::string> scatters;
    // The face lies behind any plinth and coping.
    float face_m = 0;
    for (const Surface& surface : wall.piece->surfaces) {
      for (const Vec3 vertex : surface.vertices) {
        if (std::abs(vertex.z - top_m_ / 2) < 0.2f * top_m_)
          face_m = std::max(face_m, std::abs((vertex - wall.piece->centre)[1 - wall.axis()]));
      }
    }
    if (face_m == 0) face_m = half_thickness_m_;
    const float room_m = cell_m_ / 2 - half_thickness_m_;
    for (const int turn : {90 * wall.axis(), 90 * wall.axis() + 180}) {
      const auto at = [&](float along_m, float out_m, float z_m) {
        return turn_by(turn).point({along_m, -out_m, z_m});
      };
      const Vec3 strip = wall.axis() == 0 ? Vec3{0.6f * cell_m_, 0, 0} : Vec3{0, 0.6f * cell_m_, 0};
      proposal_.scatter(scatters, "hanging", 0.3, at(0, face_m, floor_m_ + 0.6f * (top_m_ - floor_m_)), {}, {turn});
      if (has_blocks_) continue;
      proposal_.scatter(scatters, "furniture", 0.22, at(0, half_thickness_m_ + room_m / 2, floor_m_), strip, {turn});
      proposal_.scatter(scatters, "clutter", 0.08, at(0.4f * cell_m_, half_thickness_m_ + room_m / 3, floor_m_));
    }
    return scatters;
  }

  // Of the joints of one shape, the simplest is the usual one.
  double weight_of(const Wall& wall) const {
    if (is_straight(wall.arms) && !wall.doorway)
      return &wall == plain_ ? 1 : 0.4 / std::ranges::count_if(walls_, is_straight, &Wall::arms);
    const auto is_better = [&](const Wall& other) {
      if (wall.doorway) return other.doorway && other.doorway->size() > wall.doorway->size();
      return shape_of_arms(other.arms) == shape_of_arms(wall.arms) &&
             other.piece->triangles() < wall.piece->triangles();
    };
    return std::ranges::any_of(walls_, is_better) ? 0.1 : 1;
  }

  void add_wall(const Wall& wall) {
    Draft::Members more{{"weight", json_of(static_cast<float>(weight_of(wall)))}};
    if (&wall == plain_) more.emplace_back("scatter", json_list(scatters_along(wall)));
    add_tile(wall.piece->name(), wall.arms, wall.doorway.has_value(),
             {proposal_.part(*wall.piece, {}, wall.doorway.value_or(Draft::Members{}))}, more, wall.piece);
    const std::string leaf = !wall.doorway || wall.doorway->empty()   ? ""
                             : wall.doorway->front().first == "swing" ? ", swung open"
                                                                      : ", without its leaf";
    wall.piece->take_as(Role::kTile, (wall.doorway ? "door" + leaf : "wall " + shape_of_arms(wall.arms)) +
                                         (floorings_.empty() ? "" : ", on a floor"));
  }

  // The plain wall, shortened to `length_m`, and running inward from that side.
  std::string stub(int side, float length_m) const {
    const Int3 out = beside({}, side);
    const int turn = side / 2 == plain_->axis() ? 0 : 90;
    Vec3 scale{1, 1, 1};
    scale[plain_->axis()] = length_m / cell_m_;
    const Vec3 centre = plain_->piece->centre,
               middle = Vec3{1.0f * out[0], -1.0f * out[1], 0} * ((cell_m_ - length_m) / 2);
    const Vec3 moved = (turn_by(turn) * make_transform({}, {}, scale)).point(centre);
    return proposal_.part(*plain_->piece, middle + centre - moved,
                          {{"turn", std::to_string(turn)}, {"scale", json_of(scale)}});
  }

  void add_missing_joint(unsigned arms) {
    const std::string shape = shape_of_arms(arms);
    if (!plain_ || std::ranges::any_of(walls_, [&](const Wall& wall) { return shape_of_arms(wall.arms) == shape; }))
      return;
    const bool is_bend = count_of_arms(arms) == 2;
    std::vector<std::string> parts{stub(0, is_bend ? cell_m_ / 2 + half_thickness_m_ : cell_m_), stub(2, cell_m_ / 2)};
    if (arms >> 3 & 1) parts.push_back(stub(3, cell_m_ / 2));
    const std::string name = proposal_.new_name("wall-" + shape);
    add_tile(name, arms, false, has_blocks_ ? std::vector{proposal_.part(*plain_->piece)} : parts, {}, nullptr);
    if (has_blocks_) return;
    proposal_.draft.notes.push_back("The kit has no " + shape + " of walls, so " + name +
                                    " is made of shortened copies of " + plain_->piece->name());
  }

  void add_gap() {
    const std::string name = proposal_.new_name("wall-gap");
    add_tile(name, 0b0011, true,
             has_blocks_ ? std::vector<std::string>{} : std::vector{stub(0, cell_m_ / 4), stub(1, cell_m_ / 4)}, {},
             nullptr);
    proposal_.draft.notes.push_back("The kit has no wall with a doorway, so " + name + " is a gap in the wall");
  }

  Proposal& proposal_;
  Kit& kit_;
  float cell_m_;
  std::vector<Wall> walls_;
  std::vector<Flooring> floorings_;  // the first lies under the walls
  const Wall* plain_ = nullptr;
  bool has_blocks_ = false;  // its walls fill their cells
  float floor_m_ = 0, top_m_ = 0, half_thickness_m_ = 0;
};

}  // namespace

bool has_walls(Kit& kit) {
  const auto is_floor = [](const Surveyed* piece) {
    return piece->relief.share([](const Spot& spot) { return std::abs(spot.top.height) < 0.15f; }) > 0.9f;
  };
  const std::vector<Surveyed*> grounds = kit.of_shape(Shape::kGround);
  return std::ranges::any_of(walls_of(kit), is_even_straight) ||
         (std::ranges::any_of(grounds, is_block) && std::ranges::any_of(grounds, is_floor));
}

void propose_rooms(Proposal& proposal) { Rooms(proposal).propose(); }

}  // namespace groundwork::tiles
