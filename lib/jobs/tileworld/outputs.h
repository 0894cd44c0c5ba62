// Which files a job of tileworld may replace, and the writing of a world.
#pragma once

#include "groundwork/jobs/steps.h"
#include "groundwork/jobs/tileworld.h"

namespace groundwork::jobs {

class WorldOutputs {
 public:
  // Throws kUsage for outputs that a world of that size can't have.
  WorldOutputs(const GenerateWorld& request, const tiles::TileSet& set, tiles::Int3 size);

  // As they were asked for, and any that an engine adds.
  const Paths& named() const { return named_; }
  // Throws kCheckFailed for a file that is foreign or was edited.
  void claim() const;
  // Adds them to `result`, and returns their names in words.
  std::string write(const tiles::World& world, Log& log, Json& result) const;

 private:
  void write_collision(const tiles::World& world, Log& log, Json& result) const;

  const GenerateWorld& request_;
  const tiles::TileSet& set_;
  Paths named_, files_;  // the second also has the collision, and what goes beside an output
};

}  // namespace groundwork::jobs
