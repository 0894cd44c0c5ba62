#pragma once

#include <filesystem>
#include <memory>
#include <string_view>

#include "groundwork/chunks/chunk.h"

// XGRIDS collision files. Data Organization Format originated from XGRIDS: https://github.com/xgrids/LCCWhitepaper
namespace groundwork {

bool is_lci(std::string_view bytes);

// An open .lci, of version 1 or 2. It holds an index of the cells, and reads a chunk only when asked to. Copies share
// the file, and any number of threads may use it at once. All that is damaged throws kBadInput.
class LciFile {
 public:
  // Checks the header and the list of cells.
  explicit LciFile(const std::filesystem::path& path);
  // The file that write_lci would write, in memory. `path` is for messages.
  LciFile(const ChunkSet& set, const std::filesystem::path& path);

  const std::filesystem::path& path() const;
  int version() const;
  const ChunkGrid& grid() const;
  std::uint64_t file_bytes() const;
  std::size_t memory_bytes() const;

  // The cells that have a chunk, row by row: all of them, or those from `low` to `high` in both directions.
  std::vector<GridCell> cells() const;
  std::vector<GridCell> cells(GridCell low, GridCell high) const;
  bool has(GridCell cell) const;

  // Checks the chunk's place in the file, its vertices, indices and BVH. Version 1 has no BVH, so one is built.
  // Throws kUsage for a cell without a chunk.
  Chunk read(GridCell cell) const;

  // Reads every chunk, and also refuses what a reader can live with: gaps, trailing bytes, empty chunks, reserved
  // bytes that are not 0, and triangles that leave their cell or the bounds by over 0.1 mm.
  void verify() const;

 private:
  struct Contents;
  std::shared_ptr<const Contents> contents_;
};

// All the triangles, welded across the seams.
Mesh unpack(const LciFile& file);

// Writes version 2, atomically and over whatever is there. Throws kResource.
void write_lci(const std::filesystem::path& path, const ChunkSet& set);

// The format has no room for a signature, so this tells by the first chunks: whether they are, to the bit, in the form
// that make_chunk gives. The vendor's are not. False for a damaged file.
bool is_own_lci(const std::filesystem::path& path);

}  // namespace groundwork
