#pragma once

#include <bit>
#include <functional>
#include <string_view>

#include "groundwork/chunks/chunk.h"

// The bytes of an .lci: a header, a record for each chunk, then their bodies.
namespace groundwork::chunks {

inline constexpr std::uint32_t kMagic = 0x6c6c6f63;  // "coll"
inline constexpr std::size_t kBvhPrefixBytes = 16;

struct Header {
  std::uint32_t magic = kMagic, version = 2, bytes_with_records = 0;
  ChunkGrid grid;
  std::uint32_t chunk_count = 0;
};

// A body is the vertices, the triangles, and in version 2 a prefix of zeros and the BVH.
struct Record {
  GridCell cell;
  std::uint64_t offset = 0, bytes = 0;
  std::uint32_t vertex_count = 0, triangle_count = 0, bvh_bytes = 0, reserved = 0;

  std::uint64_t mesh_bytes() const { return vertex_count * sizeof(Vec3) + triangle_count * sizeof(Triangle); }
};

static_assert(std::endian::native == std::endian::little);
static_assert(sizeof(Header) == 48 && sizeof(Record) == 40 && sizeof(BvhNode) == 32);

// Hands over the file's bytes, part by part.
void encode(const ChunkSet& set, const std::function<void(std::string_view)>& write);

}  // namespace groundwork::chunks
