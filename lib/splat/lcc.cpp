// XGRIDS LCC: a JSON description, index.bin with each cell's ranges, and 32-byte records in data.bin.
// Data Organization Format originated from XGRIDS: https://github.com/xgrids/LCCWhitepaper
#include <optional>

#include "decode.h"
#include "formats.h"
#include "groundwork/core/paths.h"
#include "groundwork/core/text.h"

namespace groundwork::splat_io {
namespace fs = std::filesystem;
namespace {

constexpr std::size_t kRecordBytes = 32, kHarmonicsBytes = 64, kLevelEntryBytes = 16;
constexpr int kShDegree = 3;

// The vendor's tools write data.bin or Data.bin, by version.
fs::path data_file(const JsonValue& description, const std::string& name) {
  const fs::path folder = description.file().parent_path();
  const std::string capitalised = static_cast<char>(name[0] - 'a' + 'A') + name.substr(1);
  return folder / (!is_present(folder / name) && is_present(folder / capitalised) ? capitalised : name);
}

bool wants_harmonics(const JsonValue& description, SplatDetail detail) {
  return detail == SplatDetail::kHarmonics && description.has("fileType") &&
         description["fileType"].string() == "Quality";
}

Box limits_of(const JsonValue& description, const std::string& name) {
  for (const JsonValue& attribute : description["attributes"].items()) {
    if (attribute["name"].string() == name) return {attribute["min"].vec3(), attribute["max"].vec3()};
  }
  description["attributes"].fail("has no entry " + quote(name));
}

struct Cell {
  std::uint64_t offset, count;
};

std::vector<Cell> cells_of_level(const InputFile& index, std::uint64_t level_count, int level, const InputFile& data) {
  const std::string_view bytes = index.bytes();
  const std::size_t record_bytes = 4 + kLevelEntryBytes * level_count;
  if (bytes.size() % record_bytes != 0) {
    refuse(index.path(), "is truncated: it is not whole records of " + std::to_string(record_bytes) + " bytes");
  }
  std::vector<Cell> cells;
  std::uint64_t total = 0;
  for (std::size_t at = 4 + kLevelEntryBytes * level; at < bytes.size(); at += record_bytes) {
    const Cell cell{load<std::uint64_t>(&bytes[at + 4]), load<std::uint32_t>(&bytes[at])};
    if (cell.count == 0) continue;
    check_count(total += cell.count, index.path());
    check_length(cell.offset, data.bytes().size(), "the cells in the index", data.path());
    check_length(std::max(cell.offset + cell.count * kRecordBytes, total * kRecordBytes), data.bytes().size(),
                 "the cells in the index", data.path());
    cells.push_back(cell);
  }
  return cells;
}

std::vector<Cell> cut_to(SplatRange range, std::vector<Cell> cells) {
  for (Cell& cell : cells) {
    const SplatRange part = range.within(cell.count);
    range = {range.first - part.first, range.count - part.count};
    cell = {cell.offset + part.first * kRecordBytes, part.count};
  }
  std::erase_if(cells, [](const Cell& cell) { return cell.count == 0; });
  return cells;
}

std::uint64_t count_levels(const JsonValue& description, int wanted) {
  const std::uint64_t level_count = description["totalLevel"].whole(64);
  check_level(wanted, level_count, description.file());
  return level_count;
}

}  // namespace

Paths lcc_data_files(const JsonValue& description, SplatDetail detail) {
  Paths files{data_file(description, "index.bin"), data_file(description, "data.bin")};
  if (wants_harmonics(description, detail)) files.push_back(data_file(description, "shcoef.bin"));
  return files;
}

std::uint64_t count_lcc(const JsonValue& description, int level) {
  const std::uint64_t level_count = count_levels(description, level);
  const Paths files = lcc_data_files(description, SplatDetail::kGeometry);
  const InputFile index(files[0]), data(files[1]);
  std::uint64_t count = 0;
  for (const Cell& cell : cells_of_level(index, level_count, level, data)) count += cell.count;
  return count;
}

Splats read_lcc(const JsonValue& description, const SplatReadSettings& settings, SplatRange range) {
  const std::uint64_t level_count = count_levels(description, settings.level);
  const Paths files = lcc_data_files(description, settings.detail);
  const InputFile index(files[0]), data(files[1]);
  const std::vector<Cell> cells = cut_to(range, cells_of_level(index, level_count, settings.level, data));
  const Box scale = limits_of(description, "scale");

  std::optional<InputFile> harmonics;
  if (wants_harmonics(description, settings.detail)) harmonics.emplace(files[2]);
  const Box sh = harmonics ? limits_of(description, "shcoef") : Box{};
  std::size_t count = 0;
  for (const Cell& cell : cells) {
    count += cell.count;
    if (!harmonics) continue;
    check_length(2 * cell.offset + cell.count * kHarmonicsBytes, harmonics->bytes().size(), "the cells in the index",
                 files[2]);
  }

  Splats splats = allocate_splats(count, settings.detail, harmonics ? kShDegree : 0);
  const std::size_t per_splat = splats.sh_per_splat();
  std::size_t first = 0;
  for (const Cell& cell : cells) {
    for_each_splat(cell.count, [&](std::size_t in_cell) {
      const std::size_t i = first + in_cell, offset = cell.offset + in_cell * kRecordBytes;
      const char* record = &data.bytes()[offset];
      const auto share = [&](int at) { return load<std::uint16_t>(record + at) / 65535.0f; };
      const auto turn = load<std::uint32_t>(record + 22);
      splats.means[i] = load<Vec3>(record);
      set_rgba(splats, i, record + 12);
      void_if_blank(splats, i, {record, kRecordBytes});
      splats.sigmas[i] = abs_of(lerp(scale.min, scale.max, {share(16), share(18), share(20)}));
      splats.rotations[i] = from_smallest_three(
          {quat_component(turn, 0), quat_component(turn, 10), quat_component(turn, 20)}, turn >> 30, QuatOrder::kXyzw);
      for (std::size_t k = 0; k < per_splat; ++k) {
        const auto rgb = load<std::uint32_t>(&harmonics->bytes()[2 * offset + 4 * k]);
        splats.sh[i * per_splat + k] =
            lerp(sh.min, sh.max, {unorm(rgb, 0, 11), unorm(rgb, 11, 10), unorm(rgb, 21, 11)});
      }
    });
    first += cell.count;
  }
  return splats;
}

}  // namespace groundwork::splat_io
