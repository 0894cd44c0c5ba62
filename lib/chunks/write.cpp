#include "groundwork/chunks/lci.h"
#include "groundwork/containers/bytes.h"
#include "groundwork/core/error.h"
#include "groundwork/core/files.h"
#include "layout.h"

namespace groundwork {
namespace {

std::uint32_t in_32_bits(std::size_t value) {
  if (value > UINT32_MAX) throw Error(ErrorKind::kUsage, "too many chunks, or too large a chunk, for an .lci");
  return static_cast<std::uint32_t>(value);
}

}  // namespace

void chunks::encode(const ChunkSet& set, const std::function<void(std::string_view)>& write) {
  std::vector<const Chunk*> filled;
  for (const Chunk& chunk : set.chunks) {
    if (!chunk.mesh.triangles.empty()) filled.push_back(&chunk);
  }
  const Header header{kMagic, 2, in_32_bits(sizeof(Header) + filled.size() * sizeof(Record)), set.grid,
                      in_32_bits(filled.size())};
  write(bytes_of_one(header));
  std::uint64_t offset = header.bytes_with_records;
  for (const Chunk* chunk : filled) {
    const Record record{chunk->cell,
                        offset,
                        chunk->bytes() + kBvhPrefixBytes,
                        in_32_bits(chunk->mesh.vertices.size()),
                        in_32_bits(chunk->mesh.triangles.size()),
                        in_32_bits(kBvhPrefixBytes + chunk->bvh.size() * sizeof(BvhNode))};
    write(bytes_of_one(record));
    offset += record.bytes;
  }
  for (const Chunk* chunk : filled) {
    write(bytes_of(chunk->mesh.vertices));
    write(bytes_of(chunk->mesh.triangles));
    write(bytes_of_one(std::array<char, kBvhPrefixBytes>{}));
    write(bytes_of(chunk->bvh));
  }
}

void write_lci(const std::filesystem::path& path, const ChunkSet& set) {
  constexpr std::size_t kBufferBytes = 1 << 20;
  OutputFile file(path);
  std::string buffer;
  chunks::encode(set, [&](std::string_view part) {
    if (buffer.append(part).size() < kBufferBytes) return;
    file.write(buffer);
    buffer.clear();
  });
  file.write(buffer);
  file.commit();
}

}  // namespace groundwork
