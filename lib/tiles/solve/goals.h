// Counts and connectivity. They concern the whole world, so they are met afterwards: small windows of a valid world
// are filled anew, and a change is kept if it comes closer.
#pragma once

#include "solve/filler.h"

namespace groundwork::tiles {

// Refills windows on trial, and keeps track of the counts.
class Editor {
 public:
  Editor(const TileSet& set, Filler& filler, const std::vector<Count>& counts, double effort);

  // Refills the region, and keeps the result if `accept` says so. It is told the growth of the counts' total miss.
  // A result with more tiles that lack their company is never kept.
  bool try_refill(const Region& region, const Narrowing& narrow, const std::function<bool(std::int64_t)>& accept);
  // Also for effort that the filler does not see.
  void charge(std::uint64_t work) { charged_ += work; }
  bool is_spent() const { return filler_.work() + charged_ > work_limit_; }

  std::size_t found(std::size_t count) const { return found_[count]; }

 private:
  std::int64_t miss() const;
  std::size_t lonely_cells(const Region& region) const;

  const TileSet& set_;
  Filler& filler_;
  const std::vector<Count>& counts_;
  std::vector<std::vector<bool>> counted_;
  std::vector<std::int64_t> found_;
  std::vector<std::pair<std::size_t, TileId>> before_;
  std::uint64_t work_limit_, charged_ = 0;
};

std::optional<Failure> meet_counts(const TileSet& set, Filler& filler, Editor& editor,
                                   const std::vector<Count>& counts);
std::optional<Failure> find_company(const TileSet& set, Filler& filler, Editor& editor);
std::optional<Failure> connect(const TileSet& set, Filler& filler, Editor& editor, std::vector<std::uint8_t> walkable);

// Pins that join the cells which can only be walkable.
std::vector<Pin> paths_between_forced(const TileSet& set, Filler& filler, std::vector<std::uint8_t> walkable);

}  // namespace groundwork::tiles
