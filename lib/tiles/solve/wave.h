// The options of every cell in a box, kept arc consistent, with choices that can be taken back.
#pragma once

#include "groundwork/tiles/world.h"
#include "solve/rules.h"

namespace groundwork::tiles {

template <int W>
class Wave {
 public:
  // Where options last ran out: none of the cell's own fitted any that its neighbour had.
  struct Conflict {
    int cell = 0;
    typename Rules<W>::Set own{}, neighbour{};
  };

  explicit Wave(const Rules<W>& rules) : rules_(rules) {}

  // The options are left for the caller to fill in.
  void reset(Int3 size, Wrap wrap) {
    const std::size_t cells = volume(size);
    size_ = size;
    options_.resize(cells * rules_.words());
    queue_.resize(std::bit_ceil(cells + 1));
    head_ = tail_ = 0;
    forget_choices();
    int stride = 1;
    closed_sides_ = 0;
    for (int axis = 0; axis < 3; ++axis) {
      steps_[2 * axis] = {-stride, stride * (size[axis] - 1)};
      steps_[2 * axis + 1] = {stride, -stride * (size[axis] - 1)};
      if (!wrap[axis]) closed_sides_ |= 3 << 2 * axis;
      stride *= size[axis];
    }
    flat_ = size[2] == 1 && !wrap[2];
    flags_.resize(cells);
    for (int z = 0, cell = 0; z < size[2]; ++z) {
      for (int y = 0; y < size[1]; ++y, cell += size[0]) {
        const int edges = (y == 0) << 2 | (y + 1 == size[1]) << 3 | (z == 0) << 4 | (z + 1 == size[2]) << 5;
        std::fill_n(&flags_[cell], size[0], static_cast<Flags>(edges));
        flags_[cell] |= 1;
        flags_[cell + size[0] - 1] |= 2;
      }
    }
    work_ += cells / 4;
  }

  Int3 size() const { return size_; }
  Word* options(std::size_t cell) { return &options_[cell * rules_.words()]; }
  std::vector<Word>& all_options() { return options_; }
  bool is_open(int cell) { return rules_.has_several(options(cell)); }
  const Conflict& conflict() const { return conflict_; }
  // Cell revisions so far: the measure of effort.
  std::uint64_t work() const { return work_; }

  // Says that the cell's options have changed.
  void touch(int cell) {
    if (flags_[cell] & kQueued) return;
    flags_[cell] |= kQueued;
    queue_[tail_++ & (queue_.size() - 1)] = cell;
  }

  // False if a cell would lose its last option. Unless `Undoable`, the options are then of no more use.
  template <bool Undoable>
  bool propagate() {
    const bool consistent = flat_ ? drain<4, Undoable>() : drain<6, Undoable>();
    while (head_ != tail_) flags_[queue_[head_++ & (queue_.size() - 1)]] &= ~kQueued;
    return consistent;
  }

  bool choose(int cell, int tile) {
    choices_.push_back({cell, tile, trail_size_});
    remember(cell);
    rules_.assign_one(options(cell), tile);
    touch(cell);
    return propagate<true>();
  }

  std::size_t depth() const { return choices_.size(); }
  std::size_t trail_before_last_choice() const { return choices_.back().trail_size; }

  // Takes back the last choice. `restored` is told each cell that gets options back.
  template <typename Restored>
  void undo(const Restored& restored) {
    undo_to(choices_.back().trail_size, restored);
    choices_.pop_back();
  }

  // As undo, and then rules out the tile that was chosen.
  template <typename Restored>
  bool refute(const Restored& restored) {
    const Choice choice = choices_.back();
    undo(restored);
    remember(choice.cell);
    clear_bit(options(choice.cell), choice.tile);
    touch(choice.cell);
    return propagate<true>();
  }

  // The trail lists every change since the choices were last forgotten.
  std::size_t trail_size() const { return trail_size_; }
  int changed_cell(std::size_t entry) const { return trail_[entry]; }

  template <typename Restored>
  void undo_to(std::size_t trail_size, const Restored& restored) {
    while (trail_size_ > trail_size) {
      const int cell = trail_[--trail_size_];
      rules_.copy(&trail_options_[trail_size_ * rules_.words()], options(cell));
      restored(cell);
    }
  }

  void forget_choices() {
    choices_.clear();
    trail_size_ = 0;
  }

 private:
  using Flags = std::uint16_t;  // a bit for each edge of the box that the cell touches; a char would alias everything
  static constexpr Flags kQueued = 64;

  struct Choice {
    int cell, tile;
    std::size_t trail_size;
  };

  void remember(int cell) {
    if (trail_size_ == trail_.size()) {
      trail_.resize(2 * trail_size_ + 64);
      trail_options_.resize(trail_.size() * rules_.words());
    }
    trail_[trail_size_] = cell;
    rules_.copy(options(cell), &trail_options_[trail_size_++ * rules_.words()]);
  }

  template <int Sides, bool Undoable>
  bool drain() {
    const int words = rules_.words();
    typename Rules<W>::SixSets supports;
    while (head_ != tail_) {
      const int cell = queue_[head_++ & (queue_.size() - 1)];
      const Flags edges = flags_[cell] &= ~kQueued;
      const int skipped = edges & closed_sides_;
      ++work_;
      rules_.template supports<Sides>(options(cell), supports);
#pragma GCC unroll 6
      for (int side = 0; side < Sides; ++side) {
        if (skipped >> side & 1) continue;
        const int next = cell + steps_[side][edges >> side & 1];
        Word* there = options(next);
        const Word* allowed = &supports[side * words];
        Word lost = 0, kept = 0;
        for (int w = 0; w < words; ++w) {
          lost |= there[w] & ~allowed[w];
          kept |= there[w] & allowed[w];
        }
        if (lost == 0) continue;
        if (kept == 0) {
          conflict_.cell = next;
          rules_.copy(there, conflict_.own.data());
          rules_.copy(options(cell), conflict_.neighbour.data());
          return false;
        }
        if constexpr (Undoable) remember(next);
        rules_.intersect(there, allowed);
        touch(next);
      }
    }
    return true;
  }

  const Rules<W>& rules_;
  Int3 size_{};
  bool flat_ = false;
  int closed_sides_ = 0;
  std::array<std::array<int, 2>, 6> steps_{};  // to the neighbour on each side: from inside, and from the edge
  std::vector<Word> options_;
  std::vector<Flags> flags_;
  std::vector<int> queue_;
  std::uint32_t head_ = 0, tail_ = 0;
  std::vector<Choice> choices_;
  std::vector<int> trail_;
  std::vector<Word> trail_options_;
  std::uint32_t trail_size_ = 0;
  Conflict conflict_;
  std::uint64_t work_ = 0;
};

}  // namespace groundwork::tiles
