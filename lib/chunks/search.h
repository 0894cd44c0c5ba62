#pragma once

#include <functional>

#include "groundwork/chunks/query.h"

namespace groundwork::chunks {

// The chunks that a query looks through.
struct ChunkSupply {
  const LciFile* file = nullptr;                // may be null
  std::function<const Chunk*(GridCell)> fetch;  // null if it is not loaded; valid until the next call
  const Chunk* additions = nullptr;             // may be null
};

QueryResult search_ray(const ChunkSupply& supply, const ChunkRay& ray, bool front_faces_only = false);
QueryResult search_sphere(const ChunkSupply& supply, Vec3 centre, float radius_m);

// The cells with a chunk that `box` overlaps, at any height.
std::vector<GridCell> cells_under(const LciFile& file, const Box& box);

}  // namespace groundwork::chunks
