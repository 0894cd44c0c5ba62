// What each piece of a kit is, by its shape alone.
#pragma once

#include "import/draft.h"
#include "seams/relief.h"

namespace groundwork::tiles {

// The commonest width of the slabs and walls among them; empty if none is square.
std::optional<float> find_cell_width(const std::vector<Surfaces>& pieces);

struct Surveyed {
  enum class Shape {
    kGround,    // covers a cell
    kWall,      // runs from the middle of a cell to some of its sides
    kBuilding,  // fills most of a cell, and has no ground of its own
    kProp,
    kUnfit,
  };

  FolderTile source;
  std::shared_ptr<const Piece> piece;
  Surfaces surfaces{};
  Box box{};
  Shape shape = Shape::kUnfit;
  Vec3 centre{};  // of its cell, in its own coordinates
  Relief relief{};
  KitPiece account{};

  const std::string& name() const { return source.name; }
  std::size_t triangles() const;
  void take_as(KitPiece::Role role, std::string note) { account = {name(), role, std::move(note)}; }
};

struct Kit {
  float cell_m = 1;
  std::vector<Surveyed> pieces;

  std::vector<Surveyed*> of_shape(Surveyed::Shape shape);
  // Whether it has upright walls around much of a cell.
  bool is_building(const Surveyed& piece) const;
};

// Gives each piece its shape, centre and relief, and says why one is unfit.
void survey(Kit& kit);

}  // namespace groundwork::tiles
