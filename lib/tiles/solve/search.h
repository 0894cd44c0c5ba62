// Chooses tiles in a wave, and backtracks.
#pragma once

#include <functional>

#include "groundwork/tiles/generate.h"
#include "solve/wave.h"

namespace groundwork::tiles {

enum class Outcome {
  kFilled,
  kExhausted,  // no choice that could be taken back leads anywhere
  kGaveUp,
};

// The cells that still need a tile, in the order in which they get one.
template <int W>
class Agenda {
 public:
  Agenda(const Rules<W>& rules, Wave<W>& wave) : rules_(rules), wave_(wave) {}

  void reset(Order order, std::uint64_t salt) {
    order_ = order;
    salt_ = salt;
    cells_.clear();
    heap_.clear();
    next_ = 0;
    rank_.assign(volume(wave_.size()), -1);
  }

  // In scan order. Other cells are only kept consistent.
  void add(int cell) {
    rank_[cell] = static_cast<int>(cells_.size());
    cells_.push_back(cell);
    narrowed(cell);
  }

  void narrowed(int cell) {
    if (order_ == Order::kFewestOptions && rank_[cell] >= 0 && wave_.is_open(cell)) push(key_of(cell), cell);
  }

  void widened(int cell) {
    if (order_ == Order::kFewestOptions) return narrowed(cell);
    if (rank_[cell] >= 0 && rank_[cell] < next_) push(rank_[cell], cell);
  }

  // -1 when all have one option left.
  int take() {
    while (!heap_.empty()) {
      std::pop_heap(heap_.begin(), heap_.end(), std::greater{});
      const std::uint64_t entry = heap_.back();
      heap_.pop_back();
      const int cell = static_cast<int>(entry & 0xffffffff);
      if (wave_.is_open(cell) && (order_ == Order::kScanline || entry >> 32 == key_of(cell))) return cell;
    }
    while (order_ == Order::kScanline && next_ < static_cast<int>(cells_.size())) {
      const int cell = cells_[next_++];
      if (wave_.is_open(cell)) return cell;
    }
    return -1;
  }

  Order order() const { return order_; }

 private:
  std::uint64_t key_of(int cell) {
    return static_cast<std::uint64_t>(rules_.count(wave_.options(cell))) << 18 | Random(salt_ + cell).next() >> 46;
  }
  void push(std::uint64_t key, int cell) {
    heap_.push_back(key << 32 | cell);
    std::push_heap(heap_.begin(), heap_.end(), std::greater{});
  }

  const Rules<W>& rules_;
  Wave<W>& wave_;
  Order order_ = Order::kScanline;
  std::uint64_t salt_ = 0;
  std::vector<int> cells_, rank_;
  int next_ = 0;
  std::vector<std::uint64_t> heap_;  // entries that are out of date are skipped
};

struct SearchLimits {
  std::uint64_t backtracks = 0;
  std::uint64_t work = UINT64_MAX;  // the wave's count at which to stop
  // Counts backtracks from the last progress only, and forgets old choices, so that memory stays bounded.
  // kExhausted then proves nothing.
  bool local = false;
  int favourite = -1;  // a tile to choose wherever it is an option
};

// The wave must be consistent. After kGaveUp it still is.
template <int W>
Outcome search(const Rules<W>& rules, Wave<W>& wave, Agenda<W>& agenda, Random& random, const SearchLimits& limits) {
  const auto widened = [&agenda](int cell) { agenda.widened(cell); };
  std::uint64_t backtracks = 0;
  std::size_t deepest = 0;
  for (int cell = agenda.take(); cell >= 0; cell = agenda.take()) {
    if (limits.local && wave.depth() > deepest) {
      backtracks = 0;
      if (wave.depth() >= 256) wave.forget_choices();
      deepest = wave.depth();
    }
    std::size_t seen = wave.trail_size();
    const bool favours = limits.favourite >= 0 && has_bit(wave.options(cell), limits.favourite);
    bool consistent = wave.choose(cell, favours ? limits.favourite : rules.pick(wave.options(cell), random));
    while (!consistent) {
      if (wave.depth() == 0) {
        wave.undo_to(0, widened);
        return Outcome::kExhausted;
      }
      if (++backtracks > limits.backtracks || wave.work() + rules.extra_work() > limits.work) {
        wave.undo(widened);
        return Outcome::kGaveUp;
      }
      seen = std::min(seen, wave.trail_before_last_choice());
      consistent = wave.refute(widened);
    }
    if (agenda.order() == Order::kScanline) continue;
    for (; seen < wave.trail_size(); ++seen) agenda.narrowed(wave.changed_cell(seen));
  }
  return Outcome::kFilled;
}

}  // namespace groundwork::tiles
