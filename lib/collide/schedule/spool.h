#pragma once

#include <filesystem>
#include <functional>
#include <span>

#include "groundwork/splat/read.h"

namespace groundwork::collide {

// In the scene's stored coordinates.
struct SpooledSplat {
  Vec3 mean, sigma;
  Quat rotation;
  float opacity = 0;
  float grey = 0;  // the mean of the base colour's coefficients
};

// Splats that lie together, in the scene and in the file.
struct SpoolRun {
  Box reach;
  std::uint64_t first = 0, count = 0;
};

struct SpoolIndex {
  std::vector<SpoolRun> runs;
  std::uint64_t skipped = 0;  // as SplatScene counts them

  std::uint64_t splats() const { return runs.empty() ? 0 : runs.back().first + runs.back().count; }
};

// Decodes a scene once, into a file from which any part of it can be read.
SpoolIndex write_spool(const std::filesystem::path& path, const std::vector<std::filesystem::path>& inputs,
                       const SplatReadSettings& reading);

class Spool {
 public:
  Spool(std::filesystem::path path, const SpoolIndex& index) : path_(std::move(path)), index_(index) {}

  using Visit = std::function<void(std::span<const SpooledSplat>)>;
  // All that reach into the box, in stored coordinates, and some others: in batches, and always in the same order.
  void read(const Box& box, const Visit& visit) const;
  // One in `stride` of those that reach into the box.
  Splats sample(const Box& box, std::uint64_t stride) const;
  // No fewer than reach into the box.
  std::uint64_t most_in(const Box& box) const;

 private:
  std::filesystem::path path_;
  const SpoolIndex& index_;
};

}  // namespace groundwork::collide
