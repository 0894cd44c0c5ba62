#include "export/colliders.h"

#include "groundwork/mesh/clip.h"
#include "groundwork/mesh/repair.h"
#include "pieces/boxes.h"

namespace groundwork::tiles {

const std::vector<Collider>& Colliders::of(const Part& part) {
  const auto [entry, is_new] = made_.try_emplace(part.piece);
  std::vector<Collider>& colliders = entry->second;
  if (!is_new) return colliders;
  for (const PieceNode& node : part.piece->nodes) {
    if (node.use == PieceNode::Use::kDrawn || settings_.collision != CollisionSource::kAuto) continue;
    Collider& collider = colliders.emplace_back(Collider{{}, node.use == PieceNode::Use::kConvexCollision});
    for (const Surface& surface : *node.surfaces) append(collider.mesh, transformed(surface, node.to_piece));
  }
  if (colliders.empty()) colliders.push_back({part.piece->mesh()});
  // Unreal takes only convex shapes by their names.
  if (settings_.collision == CollisionSource::kShapes || settings_.engine == Engine::kUnreal) {
    std::vector<Collider> convex;
    for (const Collider& collider : colliders) {
      if (collider.is_convex) convex.push_back(collider);
      for (const Box& box : collider.is_convex ? std::vector<Box>{} : fit_boxes(collider.mesh))
        convex.push_back({surface_of(BoxVolume{box.centre(), box.size(), {}}), true});
    }
    colliders = std::move(convex);
  }
  for (Collider& collider : colliders) weld_vertices(collider.mesh);
  std::erase_if(colliders, [](const Collider& collider) { return collider.mesh.triangles.empty(); });
  return colliders;
}

bool has_collision_nodes(const TileSet& set) {
  return std::ranges::any_of(all_parts(set), [](const Part& part) {
    return std::ranges::any_of(part.piece->nodes,
                               [](const PieceNode& node) { return node.use != PieceNode::Use::kDrawn; });
  });
}

}  // namespace groundwork::tiles
