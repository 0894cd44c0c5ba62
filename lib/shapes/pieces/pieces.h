#pragma once

#include <map>
#include <set>

#include "misfit.h"
#include "partition.h"

namespace groundwork::shapes {

struct Piece : Part {
  Box box;
  Misfit misfit;
  bool fits = false;  // within the tolerance
};

float gap_between(const Box& a, const Box& b);

// The pieces of a surface, and what joining two neighbours would cost.
class Pieces {
 public:
  using Id = std::uint32_t;  // never reused, so what is known of a piece stays true
  using Pair = std::pair<Id, Id>;
  struct Union {
    float added_cost;
    Pair pair;
    bool fits;

    friend bool operator<(const Union& a, const Union& b) {
      return std::tie(a.added_cost, a.pair) < std::tie(b.added_cost, b.pair);
    }
  };

  Pieces(const Search& search, const PartitionGoal& goal) : search_(search), goal_(goal) {}

  const std::map<Id, Piece>& all() const { return pieces_; }
  const Piece& operator[](Id id) const { return pieces_.at(id); }
  std::size_t size() const { return pieces_.size(); }
  bool all_fit() const { return misfits_ == 0; }

  Piece measured(Patches patches) const;
  Id add(Piece piece);
  Piece take(Id id);
  Patches patches_of(Pair pair) const;
  void join(Pair pair);

  // Of each piece with those nearest to it, the cheapest first. Empty only for a single piece.
  const std::set<Union>& unions();

 private:
  std::pair<Misfit, bool> judge(std::span<const Vec3> points) const;
  std::vector<Pair> new_pairs();

  const Search& search_;
  const PartitionGoal& goal_;
  std::map<Id, Piece> pieces_;
  std::vector<std::pair<Id, Box>> boxes_;  // of the pieces again, quick to go through
  Id next_id_ = 0, first_unpaired_ = 0;
  std::size_t misfits_ = 0;
  std::set<Union> unions_;
  std::map<Id, std::vector<Union>> unions_of_;
};

}  // namespace groundwork::shapes
