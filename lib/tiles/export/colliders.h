#pragma once

#include "groundwork/tiles/export.h"
#include "pieces/dressing.h"

namespace groundwork::tiles {

struct Collider {
  Mesh mesh;  // in the piece's coordinates
  bool is_convex = false;
};

// Makes each piece's collision once.
class Colliders {
 public:
  explicit Colliders(const ExportSettings& settings) : settings_(settings) {}

  const std::vector<Collider>& of(const Part& part);

 private:
  const ExportSettings& settings_;
  std::map<std::shared_ptr<const Piece>, std::vector<Collider>> made_;
};

}  // namespace groundwork::tiles
