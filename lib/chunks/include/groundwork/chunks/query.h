#pragma once

#include <optional>

#include "groundwork/chunks/lci.h"

// Queries on the chunks' own BVHs. Triangles count from both sides, and no ray passes between two that share an edge.
// A ray or sphere that is not finite, or has no direction, throws kUsage.
namespace groundwork {

struct ChunkRay {
  Vec3 origin;
  Vec3 direction;  // of any length
  float reach_m = kInfinity;
};

struct Contact {
  Vec3 point;
  Vec3 normal;           // the triangle's, towards free space
  float distance_m = 0;  // from the ray's origin or the sphere's centre
  GridCell cell;
  std::uint32_t triangle = 0;  // in that cell's chunk
};

struct QueryResult {
  std::optional<Contact> contact;  // the nearest in the chunks at hand
  // False if a chunk that could hold a nearer contact is not loaded: then no contact doesn't mean that nothing is
  // there.
  bool loaded = true;
  std::size_t chunks_used = 0;

  enum class Status { kHit, kNoHit, kNotLoaded };
  Status status() const { return !loaded ? Status::kNotLoaded : contact ? Status::kHit : Status::kNoHit; }
};

// These read only the chunks that they need, and throw kBadInput if one of those is damaged.
QueryResult cast_ray(const LciFile& file, const ChunkRay& ray);
QueryResult touch_sphere(const LciFile& file, Vec3 centre, float radius_m);
// The highest surface at or below `from` that faces up, so not a ceiling; failing that, the highest of any kind.
// `from.z` may be infinite.
QueryResult find_ground(const LciFile& file, Vec3 from);

}  // namespace groundwork
