#include "groundwork/core/text.h"
#include "kit/proposal.h"
#include "kit/sockets.h"

namespace groundwork::tiles {
namespace {

using Shape = Surveyed::Shape;
using Sides = GroundSockets::Sides;

constexpr unsigned kAllSides = 0b1111;

// Whether all its sides are road or plain ground, so that a layout has a place for it.
bool is_regular(const Sides& sides) { return (sides.road | sides.plain) == kAllSides; }

bool has_road_shape(const GroundSockets& sockets, const std::string& shape) {
  return std::ranges::any_of(
      sockets.of_ground, [&](const Sides& sides) { return is_regular(sides) && shape_of_arms(sides.road) == shape; });
}

// Empty if the roads can neither branch nor turn.
std::string layout_for(const GroundSockets& sockets) {
  if (!has_road_shape(sockets, "straight")) return "";
  if (has_road_shape(sockets, "junction")) return "layout streets 2..5 along road";
  return has_road_shape(sockets, "bend") ? "layout circuit 2..5 along road" : "";
}

// glTF puts a front towards +Z, which is +y on a map. A side with far more detail near the ground overrules that.
int front_of(const Surveyed& piece, float cell_m) {
  std::array<float, 4> detail{};
  for (const Surface& surface : piece.surfaces) {
    for (const Triangle& triangle : surface.triangles) {
      const Vec3 at = surface.vertices[triangle[0]] - piece.centre;
      if (at.z < 0.4f * cell_m) ++detail[std::abs(at.x) > std::abs(at.y) ? at.x > 0 : 2 + (at.y < 0)];
    }
  }
  detail[3] *= 2;
  return static_cast<int>(std::ranges::max_element(detail) - detail.begin());
}

class Town {
 public:
  explicit Town(Proposal& proposal)
      : proposal_(proposal),
        kit_(proposal.kit),
        cell_m_(kit_.cell_m),
        grounds_(kit_.of_shape(Shape::kGround)),
        sockets_(grounds_),
        layout_(layout_for(sockets_)) {}

  void propose() {
    add_props();
    for (std::size_t i = 0; i < grounds_.size(); ++i) add_ground(*grounds_[i], sockets_.of_ground[i]);
    if (plainest_) {
      for (Surveyed* building : kit_.of_shape(Shape::kBuilding)) add_bare_building(*building);
    } else if (!layout_.empty() && !proposal_.has_group("grounds")) {
      const std::string any = "\"ground*\"";
      proposal_.add_tile(proposal_.new_name("empty"), "grounds", {{"sockets", sockets_of({any, any, any, any})}});
      proposal_.draft.warnings.emplace_back(
          "the kit has no plain ground, so the cells between the roads are left empty");
    }
    if (sockets_.plain_names.size() > 1) proposal_.add_rule("socket ground* fits ground*");
    if (!layout_.empty()) {
      if (proposal_.has_group("buildings")) proposal_.add_rule("buildings face roads");
      proposal_.add_rule(layout_);
      proposal_.add_rule("connected");
    }
    if (proposal_.has_group("buildings"))
      proposal_.draft.notes.emplace_back(
          "Each building's \"front\" is a guess, from glTF's +Z and from where its detail is");
    proposal_.finish("has no place among grounds and roads");
  }

 private:
  static std::string sockets_of(const std::array<std::string, 4>& json) {
    return json_object({{"-x", json[0]}, {"+x", json[1]}, {"-y", json[2]}, {"+y", json[3]}});
  }

  float height_m(const Surveyed& piece, float x, float y) const {
    const Layer layer =
        piece.relief.at(static_cast<int>((0.5f + x) * kReliefSide), static_cast<int>((0.5f - y) * kReliefSide)).floor;
    return layer.is_empty() ? 0 : layer.height * cell_m_;
  }

  // Nothing stands on it.
  static bool is_bare(const Surveyed& piece) {
    return piece.relief.share(
               [](const Spot& spot) { return !(spot.top.height - spot.floor.height < kLevelTolerance); }) < 0.002f;
  }

  // A lamp or a signal. One with an arm is turned so that this points along -y.
  void add_post(Surveyed& piece, bool is_lamp) {
    Box base;
    for (const Surface& surface : piece.surfaces) {
      for (const Vec3 vertex : surface.vertices) {
        if (vertex.z < piece.box.min.z + 0.1f * piece.box.size().z) base.grow(vertex);
      }
    }
    const Vec3 arm = piece.box.centre() - base.centre();
    const int turn = std::abs(arm.x) > std::abs(arm.y) ? (arm.x < 0 ? 90 : 270) : arm.y > 0 ? 180 : 0;
    const bool is_light = std::max(base.size().x, base.size().y) < 0.09f * cell_m_;
    proposal_.add_prop(piece,
                       !is_light ? "other"
                       : is_lamp ? "lamp"
                                 : "signal",
                       {base.centre().x, base.centre().y, base.min.z}, turn);
  }

  void add_props() {
    std::vector<Surveyed*> posts;
    for (Surveyed* piece : kit_.of_shape(Shape::kProp)) {
      const Vec3 size = piece->box.size() / cell_m_;
      const float longer = std::max(size.x, size.y), shorter = std::min(size.x, size.y);
      if (piece->piece->nodes.size() >= 3 && longer > 1.5f * shorter && shorter < 0.3f) {  // a body on wheels
        proposal_.add_prop(*piece, "vehicle", foot_of(*piece), size.x > size.y ? 0 : 90);
      } else if (size.z > 0.3f && shorter < 0.3f * size.z && longer < 0.6f && longer > 1.1f * shorter) {
        posts.push_back(piece);
      } else {
        proposal_.add_prop(*piece, longer < 0.35f && size.z < 0.4f ? "furniture" : "other", foot_of(*piece));
      }
    }
    // The simplest posts line the streets, and the others stand at junctions.
    std::ranges::stable_sort(posts, {}, &Surveyed::triangles);
    for (Surveyed* post : posts) add_post(*post, post == posts.front());
  }

  std::vector<std::string> scatters_on(const Surveyed& piece, const Sides& sides) const {
    std::vector<std::string> scatters;
    if (!is_bare(piece) && sides.road == 0) return scatters;
    const auto place = [&](float x, float y) { return Vec3{x * cell_m_, y * cell_m_, height_m(piece, x, y)}; };
    constexpr float kKerb = 0.47f, kLane = 0.16f;
    for (const int sign : {-1, 1}) {
      const int back = sign > 0 ? 180 : 0;
      if (sides.road == 0) {
        for (const float y : {-0.24f, 0.24f})
          proposal_.scatter(scatters, "furniture", 0.3, place(0.24f * sign, y), Vec3{0.4f, 0.4f, 0} * cell_m_,
                            {0, 90, 180, 270});
      } else if (is_straight(sides.road)) {
        // Traffic keeps to the right. `turn` is that of the road, from running along x.
        const int turn = sides.road == 0b0011 ? 0 : 90;
        const auto aside = [&](float by) { return turn == 0 ? place(0, -by * sign) : place(by * sign, 0); };
        const Vec3 lane = (turn == 0 ? Vec3{0.9f, 0, 0} : Vec3{0, 0.9f, 0}) * cell_m_;
        proposal_.scatter(scatters, "vehicle", 0.12, aside(kLane), lane, {turn + 180 - back});
        if (is_bare(piece)) proposal_.scatter(scatters, "lamp", 0.35, aside(kKerb), {}, {turn + back});
      } else if (count_of_arms(sides.road) > 2 && is_bare(piece)) {
        proposal_.scatter(scatters, "signal", 0.5, place(kKerb * sign, -kKerb * sign), {}, {back + 90});
      }
    }
    return scatters;
  }

  // Of the pieces for one shape of road, the simplest is the usual one.
  double weight_of_road(const Surveyed& piece, const Sides& sides) const {
    for (std::size_t i = 0; i < grounds_.size(); ++i) {
      const Sides& other = sockets_.of_ground[i];
      if (is_regular(other) && is_straight(sides.road) && is_straight(other.road) &&
          grounds_[i]->triangles() < piece.triangles())
        return is_overhung(piece) ? 0.02 : 0.15;
    }
    return 1;
  }

  bool is_overhung(const Surveyed& piece) const {
    return std::max(piece.box.size().x, piece.box.size().y) > 1.2f * cell_m_;
  }

  void add_ground(Surveyed& piece, const Sides& sides) {
    Draft::Members members{{"parts", json_list({proposal_.part(piece)})}, {"sockets", sockets_of(sides.json)}};
    std::string group = "grounds", note = "ground";
    double weight = 1;
    if (!is_regular(sides)) {
      group = "others";
      weight = layout_.empty() ? 1 : 0;
      note = layout_.empty() ? "ground with sides of its own" : "weight 0, since the layout has no place for its sides";
    } else if (sides.road != 0 &&
               piece.relief.share([](const Spot& spot) { return spot.top.height > spot.floor.height + 0.2f; }) > 0.5f) {
      group = "others";
      weight = 0;
      note = "weight 0, since it carries a road above another";
    } else if (sides.road != 0) {
      group = "roads";
      note = "road " + shape_of_arms(sides.road);
      weight = weight_of_road(piece, sides);
    } else if (kit_.is_building(piece)) {
      group = "buildings";
      note = "building";
      weight = kBuildingWeight;
      members.emplace_back("front", json_string(kSideNames[front_of(piece, cell_m_)]));
    } else if (is_bare(piece) && (!plainest_ || piece.triangles() < plainest_->triangles())) {
      plainest_ = &piece;
      plainest_sides_ = sides;
    }
    if (weight != 1) members.emplace_back("weight", to_text(weight));
    if (sides.road != 0) members.emplace_back("walkable", sides_in(sides.road));
    if (is_regular(sides)) members.emplace_back("scatter", json_list(scatters_on(piece, sides)));
    proposal_.add_tile(piece.name(), group, members, &piece);
    piece.take_as(KitPiece::Role::kTile, note);
  }

  // Buildings are often sold apart from their roads, and at another scale.
  void add_bare_building(Surveyed& piece) {
    const float scale = std::min(0.94f * cell_m_ / std::max(piece.box.size().x, piece.box.size().y), 1.0f);
    Draft::Members more;
    if (scale < 1) more.emplace_back("scale", json_of(Vec3{scale, scale, scale}));
    const Vec3 shift = piece.centre * (1 - scale) + Vec3{0, 0, height_m(*plainest_, 0, 0)};
    proposal_.add_tile(piece.name(), "buildings",
                       {{"parts", json_list({proposal_.part(*plainest_), proposal_.part(piece, shift, more)})},
                        {"sockets", sockets_of(plainest_sides_.json)},
                        {"front", json_string(kSideNames[front_of(piece, cell_m_)])},
                        {"weight", to_text(kBuildingWeight)}},
                       &piece);
    piece.take_as(KitPiece::Role::kTile,
                  (scale < 1 ? "building, shrunk to fit on " : "building, on ") + plainest_->name());
  }

  // A building has one turn in four that faces a given road.
  static constexpr double kBuildingWeight = 10;

  Proposal& proposal_;
  Kit& kit_;
  float cell_m_;
  std::vector<Surveyed*> grounds_;
  GroundSockets sockets_;
  std::string layout_;
  const Surveyed* plainest_ = nullptr;
  Sides plainest_sides_;
};

}  // namespace

bool has_roads(Kit& kit) { return !layout_for(GroundSockets(kit.of_shape(Shape::kGround))).empty(); }

void propose_town(Proposal& proposal) { Town(proposal).propose(); }

}  // namespace groundwork::tiles
