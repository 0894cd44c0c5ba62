#include "bvh.h"
#include "byte_source.h"
#include "groundwork/chunks/lci.h"
#include "groundwork/core/error.h"
#include "groundwork/core/text.h"
#include "groundwork/geometry/boxes.h"
#include "groundwork/mesh/repair.h"
#include "layout.h"
#include "tolerance.h"

namespace groundwork {
namespace fs = std::filesystem;
using namespace chunks;
namespace {

constexpr std::uint32_t kMostCellsAcrossToRead = 1 << 20;

// Neighbours in a row whose records follow each other. A file in row order needs about one a row, so the index stays
// small in a large world; the records themselves stay on disk.
struct Run {
  GridCell first;
  std::uint32_t length, first_record;

  GridCell last() const { return {first.x + length - 1, first.y}; }
};

const char* fault_of(const Record& record, const Header& header, std::uint64_t file_bytes) {
  if (record.bytes != record.mesh_bytes() + record.bvh_bytes) return "its size does not match its counts";
  if (record.offset < header.bytes_with_records) return "its offset points into the header";
  if (record.offset > file_bytes || record.bytes > file_bytes - record.offset) {
    return "it runs past the end of the file, which is truncated or damaged";
  }
  if (record.bvh_bytes != 0 && record.bvh_bytes % sizeof(BvhNode) != kBvhPrefixBytes) {
    return "its BVH is not 16 bytes and whole nodes";
  }
  return nullptr;
}

bool is_in_own_form(const Chunk& chunk) {
  std::uint32_t used = 0;
  for (const Triangle& triangle : chunk.mesh.triangles) {
    for (const std::uint32_t vertex : triangle) {
      if (vertex > used) return false;
      used += vertex == used;
    }
  }
  return std::all_of(chunk.bvh.begin(), chunk.bvh.end(), [&chunk](const BvhNode& node) {
    const Box tight = node.is_leaf() ? box_of_leaf(chunk.mesh, node) : node.box;
    return tight.min == node.box.min && tight.max == node.box.max;
  });
}

std::string bytes_of(const ChunkSet& set) {
  std::string bytes;
  encode(set, [&bytes](std::string_view part) { bytes += part; });
  bytes.shrink_to_fit();
  return bytes;
}

}  // namespace

struct LciFile::Contents {
  template <typename... Arguments>
  explicit Contents(Arguments&&... arguments) : source(std::forward<Arguments>(arguments)...) {
    read_header();
    index_cells();
  }

  [[noreturn]] void refuse(const std::string& cause, const std::string& position = {}) const {
    throw Error(ErrorKind::kBadInput, cause, source.path(), position);
  }

  void read_header() {
    if (source.size() < sizeof kMagic || source.read<std::uint32_t>(0, 1)[0] != kMagic) {
      refuse(source.size() == 0 ? "is empty" : "is not an .lci: it does not start with \"coll\"");
    }
    header = source.read<Header>(0, 1)[0];
    if (header.version != 1 && header.version != 2) {
      refuse("is version " + std::to_string(header.version) + "; versions 1 and 2 are read");
    }
    if (header.bytes_with_records != sizeof(Header) + header.chunk_count * sizeof(Record)) {
      refuse("the header's length does not match its count of " + with_commas(header.chunk_count) + " chunks");
    }
    const ChunkGrid& grid = header.grid;
    if (!is_finite(grid.bounds.min) || !is_finite(grid.bounds.max) || grid.bounds.empty()) {
      refuse("the bounds are reversed or not finite");
    }
    for (const int axis : {0, 1}) {
      if (!(grid.cell_m[axis] > 0 && grid.cell_m[axis] < kInfinity) || grid.count(axis) > kMostCellsAcrossToRead) {
        refuse("the cell size is not finite, or too small for the bounds");
      }
    }
  }

  std::vector<Record> records() const { return source.read<Record>(sizeof(Header), header.chunk_count); }

  void index_cells() {
    std::uint32_t number = 0;
    std::uint64_t body_bytes = 0;
    // One more than the count: a writer may give what lies on the upper bound a cell of its own.
    const GridCell last{header.grid.count(0), header.grid.count(1)};
    for (const Record& record : records()) {
      if (record.cell.x > last.x || record.cell.y > last.y) refuse("lies outside the bounds", name_of(record.cell));
      // A damaged record fails only its chunk. But sound ones that share a body could fill any memory.
      if (fault_of(record, header, source.size()) == nullptr && (body_bytes += record.bytes) > source.size()) {
        refuse("the chunks overlap", name_of(record.cell));
      }
      if (!runs.empty() && GridCell{runs.back().last().x + 1, runs.back().first.y} == record.cell) {
        ++runs.back().length;
      } else {
        runs.push_back({record.cell, 1, number});
      }
      ++number;
    }
    std::sort(runs.begin(), runs.end(), [](const Run& a, const Run& b) { return a.first < b.first; });
    for (std::size_t i = 1; i < runs.size(); ++i) {
      if (runs[i].first <= runs[i - 1].last()) refuse("is listed twice", name_of(runs[i].first));
    }
    runs.shrink_to_fit();
  }

  std::vector<Run>::const_iterator first_run_reaching(GridCell cell) const {
    return std::partition_point(runs.begin(), runs.end(), [cell](const Run& run) { return run.last() < cell; });
  }

  Chunk read(const Record& record) const {
    const auto fail = [&](const std::string& cause) { refuse(cause, name_of(record.cell)); };
    if (const char* fault = fault_of(record, header, source.size())) fail(fault);
    Chunk chunk{record.cell, {}, {}};
    Mesh& mesh = chunk.mesh;
    mesh.vertices = source.read<Vec3>(record.offset, record.vertex_count);
    mesh.triangles = source.read<Triangle>(record.offset + record.vertex_count * sizeof(Vec3), record.triangle_count);
    if (!std::all_of(mesh.vertices.begin(), mesh.vertices.end(), [](Vec3 vertex) { return is_finite(vertex); })) {
      fail("a vertex is NaN or infinite");
    }
    for (const Triangle& triangle : mesh.triangles) {
      const std::uint32_t highest = std::max({triangle[0], triangle[1], triangle[2]});
      if (highest < record.vertex_count) continue;
      fail("index " + std::to_string(highest) + " is out of range: there are " + with_commas(record.vertex_count) +
           " vertices");
    }
    if (mesh.triangles.empty()) return chunk;

    bool needs_bvh = record.bvh_bytes == 0;
    if (!needs_bvh) {
      chunk.bvh = source.read<BvhNode>(record.offset + record.mesh_bytes() + kBvhPrefixBytes,
                                       record.bvh_bytes / sizeof(BvhNode));
      const BvhCheck check = check_bvh(chunk);
      if (!check.fault.empty()) fail(check.fault);
      needs_bvh = check.depth > kDeepestBvh;
    }
    if (needs_bvh) chunk = make_chunk(record.cell, mesh);
    // Another writer may let triangles overhang, but a chunk that lies elsewhere has a wrong offset or cell.
    const Box cell = padded(header.grid.box_of(record.cell), kCellSlackM);
    if (!overlap_in_plan(chunk.bvh[0].box, cell)) fail("its triangles lie elsewhere");
    return chunk;
  }

  void verify(const Record& record) const {
    const auto fail = [&](const std::string& cause) { refuse(cause, name_of(record.cell)); };
    const Chunk chunk = read(record);
    if (chunk.mesh.triangles.empty()) fail("has no triangles");
    if ((header.version == 2) != (record.bvh_bytes != 0)) fail("a chunk has a BVH in version 2, and only there");
    const auto prefix = source.read<char>(record.offset + record.mesh_bytes(), record.bvh_bytes ? kBvhPrefixBytes : 0);
    if (record.reserved != 0 || prefix != std::vector<char>(prefix.size())) fail("a reserved field is not 0");
    Box box;
    for (const BvhNode& node : chunk.bvh) {
      if (!node.is_leaf() && (node.flag != 0 || node.count_or_axis > 2)) fail("a BVH node has a bad flag or axis");
      if (node.is_leaf()) box = joined(box, box_of_leaf(chunk.mesh, node));
    }
    if (!holds(header.grid.bounds, box, kCellSlackM)) fail("a triangle leaves the bounds");
    if (!holds(header.grid.box_of(record.cell), box, kCellSlackM)) fail("a triangle leaves its cell");
  }

  ByteSource source;
  Header header;
  std::vector<Run> runs;  // in order
};

bool is_lci(std::string_view bytes) { return bytes.starts_with("coll"); }

LciFile::LciFile(const fs::path& path) : contents_(std::make_shared<Contents>(path)) {}
LciFile::LciFile(const ChunkSet& set, const fs::path& path)
    : contents_(std::make_shared<Contents>(path, bytes_of(set))) {}

const fs::path& LciFile::path() const { return contents_->source.path(); }
int LciFile::version() const { return static_cast<int>(contents_->header.version); }
const ChunkGrid& LciFile::grid() const { return contents_->header.grid; }
std::uint64_t LciFile::file_bytes() const { return contents_->source.size(); }

std::size_t LciFile::memory_bytes() const {
  return sizeof(Contents) + contents_->runs.capacity() * sizeof(Run) + contents_->source.memory_bytes();
}

std::vector<GridCell> LciFile::cells() const { return cells({0, 0}, {UINT32_MAX, UINT32_MAX}); }

std::vector<GridCell> LciFile::cells(GridCell low, GridCell high) const {
  std::vector<GridCell> found;
  const auto end = contents_->runs.end();
  for (auto run = contents_->first_run_reaching(low); run != end && run->first <= high;) {
    const std::uint32_t y = run->first.y;
    if (run->last().x < low.x) {
      run = contents_->first_run_reaching({low.x, y});
    } else if (run->first.x > high.x) {
      run = contents_->first_run_reaching({low.x, y + 1});
    } else {
      for (auto x = std::max(low.x, run->first.x); x <= std::min(high.x, run->last().x); ++x) found.push_back({x, y});
      ++run;
    }
  }
  return found;
}

bool LciFile::has(GridCell cell) const {
  const auto run = contents_->first_run_reaching(cell);
  return run != contents_->runs.end() && run->first <= cell;
}

Chunk LciFile::read(GridCell cell) const {
  if (!has(cell)) throw Error(ErrorKind::kUsage, "has no chunk", path(), name_of(cell));
  const Run& run = *contents_->first_run_reaching(cell);
  const std::uint64_t number = run.first_record + (cell.x - run.first.x);
  const Record record = contents_->source.read<Record>(sizeof(Header) + number * sizeof(Record), 1)[0];
  if (record.cell != cell) contents_->refuse("was changed while it was open");
  return contents_->read(record);
}

void LciFile::verify() const {
  std::vector<Record> records = contents_->records();
  for (const Record& record : records) contents_->verify(record);
  std::sort(records.begin(), records.end(), [](const Record& a, const Record& b) { return a.offset < b.offset; });
  std::uint64_t end = contents_->header.bytes_with_records;
  for (const Record& record : records) {
    if (record.offset != end) contents_->refuse("does not start where the data before it ends", name_of(record.cell));
    end += record.bytes;
  }
  if (end != file_bytes()) contents_->refuse(with_commas(file_bytes() - end) + " bytes follow the last chunk");
}

Mesh unpack(const LciFile& file) {
  Mesh mesh;
  for (const GridCell cell : file.cells()) append(mesh, file.read(cell).mesh);
  weld_vertices(mesh);
  remove_unused_vertices(mesh);
  return mesh;
}

bool is_own_lci(const fs::path& path) {
  constexpr std::size_t kChunksToLookAt = 16;
  try {
    const LciFile file(path);
    std::vector<GridCell> cells = file.cells();
    cells.resize(std::min(cells.size(), kChunksToLookAt));
    return file.version() == 2 &&
           std::all_of(cells.begin(), cells.end(), [&file](GridCell cell) { return is_in_own_form(file.read(cell)); });
  } catch (const Error& error) {
    if (error.kind() != ErrorKind::kBadInput) throw;
    return false;
  }
}

}  // namespace groundwork
