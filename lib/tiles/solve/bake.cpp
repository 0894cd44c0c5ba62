#include <cstring>

#include "groundwork/core/error.h"
#include "groundwork/core/files.h"
#include "groundwork/core/hash.h"
#include "groundwork/core/text.h"
#include "groundwork/tiles/bake_file.h"
#include "groundwork/tiles/neighbourhoods.h"
#include "set/rasters.h"
#include "solve/regions.h"
#include "solve/wave.h"

namespace groundwork::tiles {
namespace {

// The file is this line, a byte for the radius, the hash of the rules, the hash of the tables, and the tables.
constexpr std::string_view kSignature = "Groundwork neighbourhoods 1\n";
constexpr std::size_t kMostTableBytes = std::size_t{1} << 30;

// With tables that have no bits yet.
Neighbourhoods layout_of(const TileSet& set, int radius) {
  Neighbourhoods layout{radius, {}};
  const auto add = [&](int below, int above) {
    const Region box{{-radius, -radius, -below}, {radius + 1, radius + 1, above + 1}};
    layout.tables.push_back({box, set.oriented.size(), set.words(), {}});
  };
  if (set.dimensions == 3) {
    add(radius, radius);
    add(0, radius);
    add(radius, 0);
  }
  add(0, 0);
  return layout;
}

std::size_t words_in(const NeighbourhoodTable& table) { return volume(table.box.size()) * table.tiles * table.words; }

std::size_t bytes_in(const Neighbourhoods& layout) {
  std::size_t bytes = 0;
  for (const NeighbourhoodTable& table : layout.tables) bytes += words_in(table) * sizeof(Word);
  return bytes;
}

template <int W>
void bake_table(const Rules<W>& rules, NeighbourhoodTable& table) {
  const int cells = static_cast<int>(volume(table.box.size()));
  const int centre = static_cast<int>(index_of(difference({}, table.box.low), table.box.size()));
  table.bits.assign(words_in(table), 0);
  Wave<W> wave(rules);
  wave.reset(table.box.size(), {});
  std::vector<Word> all(table.words);
  for (std::size_t tile = 0; tile < table.tiles; ++tile) set_bit(all.data(), tile);
  for (int cell = 0; cell < cells; ++cell) {
    rules.copy(all.data(), wave.options(cell));
    wave.touch(cell);
  }
  if (!wave.template propagate<false>()) return;
  for (std::size_t tile = 0; tile < table.tiles; ++tile) {
    if (!has_bit(wave.options(centre), tile)) continue;
    if (wave.choose(centre, static_cast<int>(tile))) {
      for (int cell = 0; cell < cells; ++cell) {
        rules.copy(wave.options(cell), &table.bits[(cell * table.tiles + tile) * table.words]);
      }
    }
    wave.undo([](int) {});
  }
}

// Only the neighbours matter, so a change of weights or names keeps the cache.
std::string header_of(const TileSet& set, const Neighbourhoods& baked) {
  Hasher rules, tables;
  rules.add(std::to_string(set.dimensions)).add(std::to_string(set.oriented.size())).add(bytes_of(set.neighbour_bits));
  for (const NeighbourhoodTable& table : baked.tables) tables.add(bytes_of(table.bits));
  return std::string(kSignature) + static_cast<char>(baked.radius) + rules.hex() + tables.hex();
}

std::optional<Neighbourhoods> read_cache(const TileSet& set, const std::filesystem::path& path) {
  std::optional<InputFile> file;
  try {
    file.emplace(path);
  } catch (const Error&) {
    return std::nullopt;
  }
  const std::string_view bytes = file->bytes();
  const std::size_t header_size = kSignature.size() + 1 + 2 * 32;
  if (bytes.size() < header_size || !bytes.starts_with(kSignature)) return std::nullopt;
  const int radius = static_cast<unsigned char>(bytes[kSignature.size()]);
  if (radius < 1 || radius > kLargestRadius) return std::nullopt;
  Neighbourhoods baked = layout_of(set, radius);
  if (bytes.size() != header_size + bytes_in(baked)) return std::nullopt;
  const char* next = bytes.data() + header_size;
  for (NeighbourhoodTable& table : baked.tables) {
    table.bits.resize(words_in(table));
    std::memcpy(table.bits.data(), next, table.bits.size() * sizeof(Word));
    next += table.bits.size() * sizeof(Word);
  }
  if (!bytes.starts_with(header_of(set, baked))) return std::nullopt;
  return baked;
}

}  // namespace

int default_radius(const TileSet& set) { return bytes_in(layout_of(set, 2)) <= 16 << 20 ? 2 : 1; }

Neighbourhoods bake(const TileSet& set, int radius) {
  if (radius < 1 || radius > kLargestRadius) {
    throw Error(ErrorKind::kUsage, "the radius must be 1 to " + std::to_string(kLargestRadius));
  }
  Neighbourhoods baked = layout_of(set, radius);
  if (bytes_in(baked) > kMostTableBytes) {
    throw Error(ErrorKind::kUsage, "neighbourhoods of radius " + std::to_string(radius) + " would take over 1 GB",
                set.file);
  }
  with_width(set, [&](auto width) {
    const Rules<decltype(width)::value> rules(set);
    for (NeighbourhoodTable& table : baked.tables) bake_table(rules, table);
  });
  return baked;
}

std::filesystem::path bake_path(const TileSet& set) { return set.file.string() + ".baked"; }

bool is_bake_file(const std::filesystem::path& path) {
  const InputFile file(path);
  return kSignature.starts_with(file.bytes().substr(0, kSignature.size() - 2));
}

std::optional<int> baked_radius(const TileSet& set) {
  const std::optional<Neighbourhoods> found = read_cache(set, bake_path(set));
  return found ? std::optional(found->radius) : std::nullopt;
}

CachedBake load_or_bake(const TileSet& set, const CacheSettings& settings) {
  CachedBake result;
  result.file = bake_path(set);
  std::optional<Neighbourhoods> found = read_cache(set, result.file);
  const int radius = settings.radius.value_or(found ? found->radius : default_radius(set));
  result.cached = found && found->radius == radius && !settings.rebuild;
  result.neighbourhoods = result.cached ? std::move(*found) : bake(set, radius);
  if (result.cached) return result;
  try {
    OutputFile file(result.file);
    file.write(header_of(set, result.neighbourhoods));
    for (const NeighbourhoodTable& table : result.neighbourhoods.tables) file.write(bytes_of(table.bits));
    file.commit();
  } catch (const Error& error) {
    result.not_saved = error.cause();
  }
  return result;
}

}  // namespace groundwork::tiles
