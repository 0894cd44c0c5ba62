#include "kit/survey.h"

#include "groundwork/core/text.h"

namespace groundwork::tiles {
namespace {

using Shape = Surveyed::Shape;

bool is_about(float size, float wanted) { return std::abs(size - wanted) <= 0.03f * wanted; }

bool is_covered(const Spot& spot) { return !spot.top.is_empty(); }

// Square, and low along its rim. Anything may stand on it.
bool is_slab(const Surfaces& surfaces, const Box& box) {
  const Vec3 size = box.size();
  if (!is_about(size.x, size.y)) return false;
  const Relief relief = relief_of(surfaces, {box.centre().x, box.centre().y, box.min.z}, size.x, size.y);
  for (int side = 0; side < 4; ++side) {
    const Seam seam = relief.seam(side);
    if (seam.corner(0).is_empty() || seam.middle().height > 0.26f) return false;
  }
  return relief.share(is_covered) > 0.9f;
}

// Of the vertices that are no higher than that, so without eaves and branches.
Box box_below(const Surfaces& surfaces, float height) {
  Box box;
  for (const Surface& surface : surfaces) {
    for (const Vec3 vertex : surface.vertices) {
      if (vertex.z <= height) box.grow(vertex);
    }
  }
  return box;
}

// What a piece leaves at its two ends along the axis, which is a wall without what stands against it.
Box box_at_ends(const Surveyed& piece, int axis, float cell_m) {
  Box box;
  for (const Surface& surface : piece.surfaces) {
    for (const Vec3 vertex : surface.vertices) {
      const bool is_high = vertex.z > piece.box.max.z - 0.1f * cell_m;
      if (is_high && std::abs(vertex[axis] - piece.box.centre()[axis]) > 0.45f * cell_m) box.grow(vertex);
    }
  }
  return box;
}

class Surveyor {
 public:
  explicit Surveyor(const Kit& kit) : kit_(kit), cell_m_(kit.cell_m) {
    for (const Surveyed& piece : kit.pieces) {
      if (piece.box.empty() || !is_about(piece.box.size().x, cell_m_) || !is_about(piece.box.size().y, cell_m_))
        continue;
      for (int axis = 0; axis < 2; ++axis) usual_centre_[axis] = snapped(piece.box.centre()[axis]);
      break;
    }
  }

  Shape shape_of(Surveyed& piece) const {
    const auto unfit = [&](const std::string& reason) {
      piece.take_as(KitPiece::Role::kLeftOut, reason);
      return Shape::kUnfit;
    };
    if (piece.box.empty()) return unfit("has no triangles");
    if (is_ground(piece)) return Shape::kGround;
    if (is_wall(piece)) return Shape::kWall;
    const Vec3 size = piece.box.size() / cell_m_;
    look_from(piece, {piece.box.centre().x, piece.box.centre().y, piece.box.min.z});
    if (std::min(size.x, size.y) > 0.55f && std::max(size.x, size.y) < 2 && kit_.is_building(piece))
      return Shape::kBuilding;
    if (std::max(size.x, size.y) > 1.1f) return unfit("is larger than a cell");
    if (std::min(size.x, size.y) > 0.9f) return unfit("spans a cell, but is neither ground nor wall");
    const bool is_half = is_about(std::min(size.x, size.y), 0.5f) && size.z < 0.15f;
    return is_half ? unfit("is ground for a part of a cell") : Shape::kProp;
  }

 private:
  // Kits put their origin at a cell's middle or on its edge, and trim makes a box miss that a little.
  float snapped(float at) const {
    const float nearest = std::round(2 * at / cell_m_) * cell_m_ / 2 + 0.0f;
    return std::abs(at - nearest) < 0.04f * cell_m_ ? nearest : at;
  }

  void look_from(Surveyed& piece, Vec3 centre) const {
    piece.centre = centre;
    piece.relief = relief_of(piece.surfaces, centre, cell_m_, cell_m_);
  }

  bool is_ground(Surveyed& piece) const {
    const Vec3 size = piece.box.size() / cell_m_;
    if (std::min(size.x, size.y) < 0.97f || std::max(size.x, size.y) > 1.5f) return false;
    const Box low = box_below(piece.surfaces, piece.box.min.z + 0.1f * cell_m_);
    Vec3 centre = usual_centre_;
    for (int axis = 0; axis < 2; ++axis) {
      if (is_about(low.size()[axis], cell_m_)) centre[axis] = snapped(low.centre()[axis]);
    }
    // An arch may reach over the neighbours, but the ground may not.
    const Vec3 wide{3 * cell_m_, 3 * cell_m_, 0};
    if (relief_of(piece.surfaces, centre, wide.x, wide.y).share([&](const Spot& spot) {
          return is_covered(spot) && spot.top.height * wide.x < low.min.z + 0.1f * cell_m_;
        }) > 1.15f / 9) {
      return false;
    }
    look_from(piece, centre);
    // A building without ground of its own has no slab that shows beside it, or even under it.
    const float slab = (piece.box.min.z / cell_m_) + 0.3f;
    const bool is_low =
        piece.relief.share([&](const Spot& spot) { return is_covered(spot) && spot.top.height < slab; }) > 0.1f;
    return piece.relief.share(is_covered) > 0.7f &&
           (is_low || (is_about(low.size().x, cell_m_) && is_about(low.size().y, cell_m_)));
  }

  bool is_wall(Surveyed& piece) const {
    const Vec3 size = piece.box.size() / cell_m_;
    if (std::max(size.x, size.y) > 1.05f || size.z < 0.3f) return false;
    std::vector<Vec3> centres{usual_centre_, {}};
    // A straight wall is moved to the middle of its cell, wherever it was drawn.
    for (int axis = 0; axis < 2; ++axis) {
      const Box ends = box_at_ends(piece, axis, cell_m_);
      if (ends.empty() || !is_about(ends.size()[axis], cell_m_) || ends.size()[1 - axis] > 0.4f * cell_m_) continue;
      centres.insert(centres.begin(), {snapped(ends.centre().x), snapped(ends.centre().y), 0});
    }
    return std::ranges::any_of(centres, [&](Vec3 centre) {
      look_from(piece, centre);
      return std::ranges::any_of(std::array{0, 1, 2, 3},
                                 [&](int side) { return piece.relief.seam(side).wall().has_value(); });
    });
  }

  const Kit& kit_;
  float cell_m_;
  Vec3 usual_centre_;
};

}  // namespace

std::optional<float> find_cell_width(const std::vector<Surfaces>& pieces) {
  std::vector<float> slabs, walls, squares;
  for (const Surfaces& piece : pieces) {
    const Box box = box_below(piece, kInfinity);
    const float longer = std::max(box.size().x, box.size().y), shorter = std::min(box.size().x, box.size().y);
    if (box.empty() || longer < 1e-3f || longer > 1e4f) continue;
    if (is_about(shorter, longer)) squares.push_back(shorter);
    if (is_slab(piece, box)) slabs.push_back(shorter);
    if (shorter < 0.4f * longer && box.size().z > 0.4f * longer) walls.push_back(longer);
  }
  std::vector<float> widths = !slabs.empty() ? slabs : !walls.empty() ? walls : squares;
  if (widths.empty()) return std::nullopt;
  std::vector<float> voters = widths;
  if (!slabs.empty()) voters.insert(voters.end(), walls.begin(), walls.end());
  // Kits have many small things, so a width counts for more the larger it is.
  const float width = std::ranges::max(widths, {}, [&](float wanted) {
    return wanted * std::ranges::count_if(voters, [&](float size) { return is_about(size, wanted); });
  });
  std::erase_if(widths, [&](float size) { return !is_about(size, width); });
  std::ranges::sort(widths);
  const float unit = std::pow(10.0f, std::floor(std::log10(width)) - 3);
  return static_cast<float>(
      parse_number(to_fixed(std::round(widths[widths.size() / 2] / unit) * unit, 6)).value_or(width));
}

std::size_t Surveyed::triangles() const {
  std::size_t count = 0;
  for (const Surface& surface : surfaces) count += surface.triangles.size();
  return count;
}

std::vector<Surveyed*> Kit::of_shape(Shape shape) {
  std::vector<Surveyed*> found;
  for (Surveyed& piece : pieces) {
    if (piece.shape == shape) found.push_back(&piece);
  }
  return found;
}

bool Kit::is_building(const Surveyed& piece) const {
  float upright_m2 = 0;
  for (const Surface& surface : piece.surfaces) {
    for (const Triangle& triangle : surface.triangles) {
      const Vec3 normal = area_normal(surface, triangle);
      if (std::max(std::abs(normal.x), std::abs(normal.y)) > 0.99f * length(normal)) upright_m2 += length(normal) / 2;
    }
  }
  const float ground = std::max(piece.relief.seam(0).corner(0).height, 0.0f);
  return upright_m2 > 0.7f * cell_m * cell_m &&
         piece.relief.share([&](const Spot& spot) { return spot.top.height > ground + 0.3f; }) > 0.25f;
}

void survey(Kit& kit) {
  const Surveyor surveyor(kit);
  for (Surveyed& piece : kit.pieces) piece.shape = surveyor.shape_of(piece);
}

}  // namespace groundwork::tiles
