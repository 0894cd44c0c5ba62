#pragma once

#include "mesh/surface.h"

namespace groundwork::lod {

// The leaf cards of a model: many small, loose parts whose texture has holes. Collapsing would cut their pictures up
// and leave the plant bald, so instead some are dropped and the rest grow.
class Foliage {
 public:
  // The arguments must outlive this.
  Foliage(const Model& model, const Paints& paints);

  const LeftOut& triangles() const { return is_card_; }
  // Every instance counts.
  std::size_t drawn() const { return drawn_; }
  // Adds cards, of at most that many drawn triangles, which cover about as much as all did.
  void add_to(Geometry& level, std::size_t most_drawn) const;

 private:
  struct Card {
    std::vector<std::uint32_t> triangles;
    Vec3 centre;
  };
  struct Plant {
    std::size_t primitive = 0, copies = 0, triangles = 0;
    std::vector<Card> cards;  // neighbours follow each other
  };

  Primitive grown(const Plant& plant, const std::vector<const Card*>& cards, float growth) const;
  float cover_of(const Plant& plant, Primitive cards) const;
  Primitive thinned(const Plant& plant, std::size_t most_triangles) const;

  const Geometry& geometry_;
  const Paints& paints_;
  std::vector<Plant> plants_;
  LeftOut is_card_;
  std::size_t drawn_ = 0;
};

}  // namespace groundwork::lod
