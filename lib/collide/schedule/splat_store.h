#pragma once

#include <filesystem>
#include <functional>
#include <span>

#include "analyse/sample.h"

namespace groundwork::collide {

// In the scene's stored coordinates.
struct StoredSplat {
  Vec3 mean, sigma;
  Quat rotation;
  float opacity = 0;
  float grey = 0;  // the mean of the base colour's coefficients
};

// Splats that lie together, in the scene and in the store.
struct SplatRun {
  Box reach;
  std::uint64_t first = 0, count = 0;
};

// A scene's splats, sorted into runs so that any part can be read alone. They are held in memory, or in a spool file;
// either way they come back in the same order.
class SplatStore {
 public:
  using AddBatch = std::function<void(const Splats&)>;

  // `read` hands over all the splats. They stay in memory if `spool` is empty.
  SplatStore(const std::function<void(const AddBatch&)>& read, std::filesystem::path spool);
  // For a spool file that was written earlier.
  SplatStore(std::vector<SplatRun> runs, std::filesystem::path spool)
      : runs_(std::move(runs)), spool_(std::move(spool)) {}

  const std::vector<SplatRun>& runs() const { return runs_; }
  std::uint64_t size() const { return runs_.empty() ? 0 : runs_.back().first + runs_.back().count; }

  // The numbers of the runs that reach into a box.
  std::vector<std::uint32_t> runs_in(const Box& box) const;
  // Calls visit(i, the splats of runs[i]) for each of them, on any thread.
  using Visit = std::function<void(std::size_t, std::span<const StoredSplat>)>;
  void visit(std::span<const std::uint32_t> runs, const Visit& visit) const;
  // As a Sampler does.
  Splats sample(const Box& box) const;

 private:
  std::vector<SplatRun> runs_;
  std::vector<std::vector<StoredSplat>> held_;  // by run
  std::filesystem::path spool_;
};

}  // namespace groundwork::collide
