// How `generate` gets its mesh: in one piece if the scene fits, else in blocks, in one run or in several.
#pragma once

#include <chrono>
#include <utility>

#include "groundwork/collide/blocks.h"
#include "groundwork/jobs/gscollide.h"
#include "groundwork/jobs/log.h"

namespace groundwork::jobs {

class Stopwatch {
 public:
  // Seconds since the last lap.
  double lap() {
    const auto now = std::chrono::steady_clock::now();
    return std::chrono::duration<double>(now - std::exchange(started_, now)).count();
  }

 private:
  std::chrono::steady_clock::time_point started_ = std::chrono::steady_clock::now();
};

struct Generated : MergedCollision {
  BlockCounts blocks;  // none for a scene in one piece
};

// These take a request whose edits are loaded and whose work folder is set. `key` stands for its inputs and settings.
Generated generate_mesh(const GenerateCollision& request, const SplatReadSettings& reading, const std::string& key,
                        Log& log);
// For a plan or a shard, which leave no mesh: the result has only counts and times.
Generated generate_part(const GenerateCollision& request, const SplatReadSettings& reading, const std::string& key,
                        Log& log);

}  // namespace groundwork::jobs
