// Sets of tiles as bits, and the tables that work on them. `W` is the number of words in a set: 1 or 2, which the
// compiler unrolls, or 0 for any number.
#pragma once

#include <algorithm>
#include <bit>
#include <map>

#include "groundwork/core/random.h"
#include "groundwork/tiles/tileset.h"

namespace groundwork::tiles {

using Word = std::uint64_t;

inline bool has_bit(const Word* set, std::size_t tile) { return set[tile / 64] >> tile % 64 & 1; }
inline void set_bit(Word* set, std::size_t tile) { set[tile / 64] |= Word{1} << tile % 64; }
inline void clear_bit(Word* set, std::size_t tile) { set[tile / 64] &= ~(Word{1} << tile % 64); }

// Whether they have a tile in common.
inline bool meet(const Word* set, const std::vector<Word>& mask) {
  for (std::size_t w = 0; w < mask.size(); ++w) {
    if (set[w] & mask[w]) return true;
  }
  return false;
}

inline std::vector<Word> mask_of(const TileSet& set, const std::vector<TileId>& tiles) {
  std::vector<Word> mask(set.words());
  for (const TileId tile : tiles) set_bit(mask.data(), tile);
  return mask;
}

inline std::vector<TileId> tiles_in(const TileSet& set, const Word* bits) {
  std::vector<TileId> tiles;
  for (std::size_t tile = 0; tile < set.oriented.size(); ++tile) {
    if (has_bit(bits, tile)) tiles.push_back(static_cast<TileId>(tile));
  }
  return tiles;
}

// Calls `action` with the std::integral_constant that suits the set as `W`.
template <typename Action>
auto with_width(const TileSet& set, const Action& action) {
  if (set.words() == 1) return action(std::integral_constant<int, 1>{});
  if (set.words() == 2) return action(std::integral_constant<int, 2>{});
  return action(std::integral_constant<int, 0>{});
}

template <int W>
class Rules {
 public:
  static constexpr int kMostWords = W > 0 ? W : kMostOrientedTiles / 64;
  using Set = std::array<Word, kMostWords>;
  using SixSets = std::array<Word, 6 * kMostWords>;

  explicit Rules(const TileSet& set)
      : set_(set), words_(static_cast<int>(set.words())), bytes_(static_cast<int>(set.oriented.size() + 7) / 8) {
    // Whole numbers make a pick the same on every machine. 128 of them still fit 32 bits.
    double heaviest = 0;
    for (const OrientedTile& tile : set.oriented) heaviest = std::max(heaviest, tile.weight);
    for (const OrientedTile& tile : set.oriented) {
      weights_.push_back(tile.weight > 0 ? std::max<std::uint32_t>(tile.weight / heaviest * 0x1p24, 1) : 1);
    }
    if constexpr (W > 0) {
      tabulate_bytes();
    } else {
      group_equal_faces();
    }
  }

  const TileSet& set() const { return set_; }
  int words() const { return W > 0 ? W : words_; }

  void copy(const Word* from, Word* to) const {
    for (int w = 0; w < words(); ++w) to[w] = from[w];
  }
  void intersect(Word* set, const Word* other) const {
    for (int w = 0; w < words(); ++w) set[w] &= other[w];
  }
  // Leaves `set` alone, and says so, if nothing would stay.
  bool intersect_if_any(Word* set, const Word* other) const {
    Word any = 0;
    for (int w = 0; w < words(); ++w) any |= set[w] & other[w];
    if (any != 0) intersect(set, other);
    return any != 0;
  }
  void assign_one(Word* set, int tile) const {
    for (int w = 0; w < words(); ++w) set[w] = Word{w == tile / 64} << tile % 64;
  }
  bool is_empty(const Word* set) const {
    Word any = 0;
    for (int w = 0; w < words(); ++w) any |= set[w];
    return any == 0;
  }
  bool has_several(const Word* set) const {
    int found = 0;
    for (int w = 0; w < words(); ++w) found += (set[w] != 0) + ((set[w] & (set[w] - 1)) != 0);
    return found > 1;
  }
  int count(const Word* set) const {
    int found = 0;
    for (int w = 0; w < words(); ++w) found += std::popcount(set[w]);
    return found;
  }
  // Of a set that is not empty.
  int first(const Word* set) const {
    int w = 0;
    while (w + 1 < words() && set[w] == 0) ++w;
    return 64 * w + std::countr_zero(set[w]);
  }

  // The tiles that may lie on that side of at least one of `set`.
  void support(const Word* set, int side, Word* out) const {
    Set sum;
    std::fill_n(sum.begin(), words(), 0);
    if constexpr (W > 0) {
      for (int byte = 0; byte < bytes_; ++byte) {
        const Word* row = &supports_[((byte * 256 + byte_of(set, byte)) * 6 + side) * W];
        for (int w = 0; w < W; ++w) sum[w] |= row[w];
      }
    } else {
      Set rest;
      copy(set, rest.data());
      const int count = words_;
      for (int at = 0; at < count; ++at) {
        while (rest[at] != 0) {
          const int tile = 64 * at + std::countr_zero(rest[at]);
          const Word* row = set_.neighbours(tile, side);
          const Word* alike = &groups_[group_of_[side * weights_.size() + tile] * count];
          for (int w = 0; w < count; ++w) sum[w] |= row[w];
          for (int w = at; w < count; ++w) rest[w] &= ~alike[w];
          steps_ += count;
        }
      }
    }
    copy(sum.data(), out);
  }

  // support() for the first `Sides` sides, one after the other.
  template <int Sides>
  void supports(const Word* set, SixSets& out) const {
    if constexpr (W > 0) {
      std::array<Word, Sides * W> sum{};
      for (int byte = 0; byte < bytes_; ++byte) {
        const Word* row = &supports_[(byte * 256 + byte_of(set, byte)) * 6 * W];
        for (int i = 0; i < Sides * W; ++i) sum[i] |= row[i];
      }
      std::copy(sum.begin(), sum.end(), out.begin());
    } else {
      for (int side = 0; side < Sides; ++side) support(set, side, &out[side * words_]);
    }
  }

  // What the supports of a large set have cost beyond those of a small one, in cell revisions.
  std::uint64_t extra_work() const { return steps_ / 256; }

  // One tile of a set that is not empty, by weight.
  int pick(const Word* set, Random& random) const {
    if constexpr (W > 0) {
      // A search without branches: first for the byte, then for the bit.
      std::array<std::uint32_t, 8 * W + 1> before;
      before[0] = 0;
      for (int byte = 0; byte < bytes_; ++byte) {
        before[byte + 1] = before[byte] + byte_weights_[byte * 256 + byte_of(set, byte)];
      }
      const std::uint32_t target = random.below(before[bytes_]);
      int byte = 0;
      for (int next = 1; next < bytes_; ++next) byte += before[next] <= target;
      const std::uint32_t* sums = &byte_weights_[byte * 256];
      const std::uint32_t bits = byte_of(set, byte), rest = target - before[byte];
      int bit = 0;
      for (int next = 1; next < 8; ++next) bit += sums[bits & ((1u << next) - 1)] <= rest;
      return 8 * byte + bit;
    } else {
      std::uint64_t total = 0;
      for (int w = 0; w < words_; ++w) {
        for (Word bits = set[w]; bits != 0; bits &= bits - 1) total += weights_[64 * w + std::countr_zero(bits)];
      }
      std::uint64_t rest = random.next() % total;
      for (int w = 0;; ++w) {
        for (Word bits = set[w]; bits != 0; bits &= bits - 1) {
          const int tile = 64 * w + std::countr_zero(bits);
          if (rest < weights_[tile]) return tile;
          rest -= weights_[tile];
        }
      }
    }
  }

 private:
  static std::uint32_t byte_of(const Word* set, int byte) { return set[W == 1 ? 0 : byte / 8] >> byte % 8 * 8 & 255; }

  void tabulate_bytes() {
    supports_.resize(bytes_ * 256 * 6 * W);
    byte_weights_.resize(bytes_ * 256);
    for (unsigned entry = 0; entry < byte_weights_.size(); ++entry) {
      const std::size_t tile = entry / 256 * 8 + std::countr_zero(entry % 256);
      if (entry % 256 == 0 || tile >= weights_.size()) continue;
      const unsigned without = entry & (entry - 1);
      byte_weights_[entry] = byte_weights_[without] + weights_[tile];
      for (int i = 0; i < 6 * words(); ++i) {
        supports_[entry * 6 * W + i] = supports_[without * 6 * W + i] | set_.neighbours(tile, i / words())[i % words()];
      }
    }
  }

  // Large sets have far fewer kinds of face than tiles, and one tile then speaks for its whole group.
  void group_equal_faces() {
    for (int side = 0; side < 6; ++side) {
      std::map<std::vector<Word>, std::size_t> known;
      for (std::size_t tile = 0; tile < weights_.size(); ++tile) {
        const Word* row = set_.neighbours(tile, side);
        const auto entry = known.emplace(std::vector<Word>(row, row + words_), groups_.size() / words_);
        if (entry.second) groups_.resize(groups_.size() + words_);
        group_of_.push_back(entry.first->second);
        set_bit(&groups_[group_of_.back() * words_], tile);
      }
    }
  }

  const TileSet& set_;
  int words_, bytes_;
  std::vector<std::uint32_t> weights_;
  std::vector<Word> supports_;               // by byte, its value, side and word
  std::vector<std::uint32_t> byte_weights_;  // by byte and its value
  std::vector<Word> groups_;
  std::vector<std::size_t> group_of_;  // by side and tile
  mutable std::uint64_t steps_ = 0;
};

}  // namespace groundwork::tiles
