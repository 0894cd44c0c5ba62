#include "mesh/facades.h"

#include <set>

#include "groundwork/geometry/boxes.h"

namespace groundwork::lod {
namespace {

constexpr std::uint32_t kNoFace = ~0u;
// What belongs to an opening lies within these shares of its narrower side, and within those of the model's size.
constexpr float kMarginWidths = 0.6f, kDepthWidths = 1, kMostMargin = 0.04f, kMostDepth = 0.08f;
constexpr float kRounding = 2e-4f;
constexpr int kGlimpsesPerSide = 24;
constexpr float kLeastOpeningsShare = 0.005f;  // of the model's area

bool moves(const Primitive& primitive) {
  return primitive.find("JOINTS_0") != nullptr || primitive.find("POSITION", 0) != nullptr;
}

}  // namespace

class Facades::Finder {
 public:
  Finder(Facades& facades, const Paints& paints, const LookTracer& look)
      : of_(facades),
        surface_(facades.surface_),
        paints_(paints),
        look_(look),
        faces_of_parts_(surface_.part_boxes.size(), [&](const auto& add) {
          for (std::uint32_t f = 0; f < surface_.faces.size(); ++f) add(part_of(f), f);
        }) {
    for (const Primitive& primitive : of_.geometry_) faces_.emplace_back(primitive.triangles.size(), kNoFace);
    for (std::uint32_t f = 0; f < surface_.faces.size(); ++f)
      faces_[surface_.faces[f].primitive][surface_.faces[f].triangle] = f;
  }

  void try_to_fill(const Wall& wall, const Opening& opening) {
    if (of_.is_gone_[wall.region] || !can_go(wall, wall.region)) return;
    const float width = std::min(opening.box.size().x, opening.box.size().y);
    Box room = widened(opening.box, std::min(kMarginWidths * width, kMostMargin));
    room.min.z = -std::min(kDepthWidths * width, kMostDepth);
    std::vector<Glimpse> glimpses;
    std::set<std::uint32_t> going;
    if (!find_recess(wall, opening, room, going) || !look_at(wall, opening, room, glimpses)) return;
    add_trim(wall, room, glimpses, going);
    std::erase_if(glimpses, [&](const Glimpse& glimpse) {
      return !going.contains(glimpse.face) && of_.regions_.of_face[glimpse.face] != wall.region &&
             (glimpse.point.z > 0 || !overlap_in_plan(opening.box, {glimpse.point, glimpse.point}));
    });
    of_.decals_.make(wall, opening, glimpses, area_of(room) / (kGlimpsesPerSide * kGlimpsesPerSide));
    of_.filled_.push_back(opening);
    for (const std::uint32_t f : going) of_.is_gone_[f] = true;
  }

 private:
  std::uint32_t part_of(std::uint32_t f) const { return surface_.part_of[surface_.faces[f].points()[0]]; }

  // Whether a face is opaque, and always where the wall is.
  bool can_go(const Wall& wall, std::uint32_t f) const {
    const std::uint32_t p = surface_.faces[f].primitive, own = surface_.faces[wall.region].primitive;
    return paints_[p].alpha_cutoff == 0 && !moves(of_.geometry_[p]) && surface_.copies[p] == surface_.copies[own] &&
           surface_.to_surface[p] == surface_.to_surface[own];
  }

  bool lies_in(const Wall& wall, const Box& box, std::uint32_t f) const {
    return can_go(wall, f) && std::ranges::all_of(surface_.corners_of(surface_.faces[f].points()), [&](Vec3 corner) {
             return box.contains(wall.to_wall.point(corner));
           });
  }

  // The faces that hang on the rim. Those of a hole must lead nowhere else, or it may be seen from its other side too.
  // Those of a notch may, but only behind the wall, where the filling hides the gap that they leave.
  bool find_recess(const Wall& wall, const Opening& opening, Box room, std::set<std::uint32_t>& going) const {
    if (opening.is_notch)
      room = intersection(room, widened({opening.box.min - Vec3{0, 0, 1}, opening.box.max + Vec3{0, 0, 1}}, kRounding));
    std::vector<std::uint32_t> front;
    for (const Corner corner : opening.rim) front.push_back(point_at(surface_, corner));
    float lowest = 0;
    while (!front.empty()) {
      const std::uint32_t point = front.back();
      front.pop_back();
      const float height = wall.to_wall.point(surface_.points[point]).z;
      lowest = std::min(lowest, height);
      for (const std::uint32_t f : of_.regions_.fans[point]) {
        if (of_.regions_.of_face[f] == wall.region || going.contains(f)) continue;
        if (lies_in(wall, room, f)) {
          going.insert(f);
          front.insert(front.end(), surface_.faces[f].points().begin(), surface_.faces[f].points().end());
        } else if (!opening.is_notch || height > kRounding) {
          return false;
        }
      }
    }
    // The open side of a recessed notch needs a floor, or the filling would be a sheet that stands in the air.
    const Transform from_wall = wall.to_wall.inverse();
    const auto is_enclosed = [&](Vec3 way) {
      const Vec3 start = opening.box.centre() - Vec3{0, 0, kRounding};
      return look_.is_blocked(
          {from_wall.point(start), from_wall.vector(way), 0.55f * std::abs(dot(way, opening.box.size()))});
    };
    return !opening.is_notch || lowest > -2 * kRounding ||
           std::ranges::all_of(std::array<Vec3, 4>{{{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}}}, is_enclosed);
  }

  // False if one can see through the opening, or sees something in it that no decal could stand for.
  bool look_at(const Wall& wall, const Opening& opening, const Box& room, std::vector<Glimpse>& glimpses) const {
    const Transform from_wall = wall.to_wall.inverse();
    for (int i = 0; i < kGlimpsesPerSide * kGlimpsesPerSide; ++i) {
      const auto along = [&](int axis, int step) {
        return room.min[axis] + room.size()[axis] * (static_cast<float>(step) + 0.5f) / kGlimpsesPerSide;
      };
      const Vec3 start{along(0, i % kGlimpsesPerSide), along(1, i / kGlimpsesPerSide), room.max.z};
      const std::optional<Sight> sight = look_.look(ray_at_wall(from_wall, start, room.size().z));
      const std::uint32_t f = sight ? faces_[sight->primitive][sight->triangle] : kNoFace;
      const bool is_inside = overlap_in_plan(widened(opening.box, -kRounding), {start, start});
      if (f != kNoFace && can_go(wall, f)) {
        glimpses.push_back({start - Vec3{0, 0, sight->depth}, f, sight->colour});
      } else if (is_inside && (!sight || sight->depth > room.max.z)) {
        return false;
      }
    }
    return true;
  }

  // Loose parts that lie wholly at the opening: panes, frames, sills and lintels.
  void add_trim(const Wall& wall, const Box& room, std::span<const Glimpse> glimpses,
                std::set<std::uint32_t>& going) const {
    std::set<std::uint32_t> parts;
    for (const Glimpse& glimpse : glimpses) parts.insert(part_of(glimpse.face));
    parts.erase(part_of(wall.region));
    for (const std::uint32_t part : parts) {
      const std::span<const std::uint32_t> faces = faces_of_parts_[part];
      if (std::ranges::all_of(faces, [&](std::uint32_t f) { return !of_.is_gone_[f] && lies_in(wall, room, f); }))
        going.insert(faces.begin(), faces.end());
    }
  }

  Facades& of_;
  const Surface& surface_;
  const Paints& paints_;
  const LookTracer& look_;
  Groups faces_of_parts_;
  std::vector<std::vector<std::uint32_t>> faces_;  // by primitive and triangle
};

Facades::Facades(const Geometry& geometry, const Paints& paints, const Surface& surface, const LookTracer& look)
    : geometry_(geometry),
      surface_(surface),
      regions_(surface),
      decals_(geometry, surface, regions_),
      is_gone_(surface.faces.size()) {
  Finder finder(*this, paints, look);
  for (const Wall& wall : find_walls(surface, regions_)) {
    for (const Opening& opening : wall.openings) finder.try_to_fill(wall, opening);
  }
}

bool Facades::matter() const {
  double openings = 0, all = 0;
  for (const Opening& opening : filled_) openings += area_of(opening.box);
  for (const Face& face : surface_.faces) all += length(surface_.normal_of(face, surface_.points)) / 2;
  return openings > kLeastOpeningsShare * all;
}

Geometry Facades::blank() const {
  Geometry blank = geometry_;
  for (std::size_t f = 0; f < is_gone_.size(); ++f) {
    Triangle& triangle = blank[surface_.faces[f].primitive].triangles[surface_.faces[f].triangle];
    if (is_gone_[f]) triangle.fill(triangle[0]);
  }
  for (const Opening& opening : filled_) {
    const std::uint32_t p = surface_.faces[opening.rim[0] / 3].primitive;
    for (Triangle triangle : opening.filling) {
      for (Corner& corner : triangle) corner = geometry_[p].triangles[surface_.faces[corner / 3].triangle][corner % 3];
      blank[p].triangles.push_back(triangle);
    }
  }
  return blank;
}

}  // namespace groundwork::lod
