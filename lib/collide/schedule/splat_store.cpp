#include "schedule/splat_store.h"

#include <fstream>

#include "field/gaussian.h"
#include "groundwork/core/components.h"
#include "groundwork/core/error.h"
#include "groundwork/core/files.h"
#include "groundwork/core/quantile.h"
#include "parallel.h"
#include "schedule/records.h"

namespace groundwork::collide {
namespace {

constexpr std::size_t kBatch = 1 << 18, kLongestRun = 4096;

struct Entry {
  Vec3 mean;
  std::uint32_t splat;
};

// Halves the entries by their longest side until they are runs, and marks where each starts.
void sort_into_runs(std::span<Entry> entries, std::span<std::uint8_t> starts) {
  if (entries.size() <= kLongestRun) {
    if (!starts.empty()) starts[0] = 1;
    return;
  }
  Box box;
  for (std::size_t i = 0; i < entries.size(); i += entries.size() / 64) box.grow(entries[i].mean);
  const Vec3 size = box.size();
  const float Vec3::*axis = size.x == largest(size) ? &Vec3::x : size.y == largest(size) ? &Vec3::y : &Vec3::z;
  const std::size_t half = entries.size() / 2;
  std::nth_element(entries.begin(), entries.begin() + half, entries.end(),
                   [&](const Entry& a, const Entry& b) { return a.mean.*axis < b.mean.*axis; });
  parallel_tasks(2, [&](std::size_t side) {
    const std::size_t first = side * half, count = side == 0 ? half : entries.size() - half;
    sort_into_runs(entries.subspan(first, count), starts.subspan(first, count));
  });
}

struct Batch {
  std::vector<SplatRun> runs;  // counted from its own start
  std::vector<std::vector<StoredSplat>> held;
};

Batch sorted_batch(const Splats& splats, std::size_t first, std::size_t count) {
  std::vector<Entry> entries(count);
  std::vector<float> sizes;
  for (std::uint32_t i = 0; i < count; ++i) entries[i] = {splats.means[first + i], i};
  for (std::size_t i = 0; i < count; i += 64) sizes.push_back(largest(splats.sigmas[first + i]));
  // One large splat would make its whole run reach far.
  const float large = quantile(std::move(sizes), 0.97f);
  const auto is_small = [&](const Entry& entry) { return largest(splats.sigmas[first + entry.splat]) <= large; };
  const std::size_t small = std::partition(entries.begin(), entries.end(), is_small) - entries.begin();
  std::vector<std::uint8_t> starts(count);
  sort_into_runs(std::span(entries).first(small), std::span(starts).first(small));
  sort_into_runs(std::span(entries).subspan(small), std::span(starts).subspan(small));

  Batch batch;
  for (std::size_t k = 0; k < count; ++k) {
    if (starts[k] != 0) batch.runs.push_back({{}, k, 0});
    ++batch.runs.back().count;
  }
  batch.held.resize(batch.runs.size());
  parallel_tasks(batch.runs.size(), [&](std::size_t task) {
    SplatRun& run = batch.runs[task];
    std::vector<StoredSplat>& held = batch.held[task];
    held.reserve(run.count);
    Box reach;
    for (const Entry& entry : std::span(entries).subspan(run.first, run.count)) {
      const std::size_t i = first + entry.splat;
      const float grey = splats.dc.empty() ? 0 : dot(splats.dc[i], all_axes(1 / 3.f));
      held.push_back({entry.mean, splats.sigmas[i], splats.rotations[i], splats.opacities[i], grey});
      reach = joined(reach, reach_of(entry.mean, splats.sigmas[i]));
    }
    run.reach = reach;
  });
  return batch;
}

}  // namespace

SplatStore::SplatStore(const std::function<void(const AddBatch&)>& read, std::filesystem::path spool)
    : spool_(std::move(spool)) {
  std::optional<OutputFile> file;
  if (!spool_.empty()) file.emplace(spool_);
  const auto keep = [&](Batch& batch) {
    for (std::size_t i = 0; i < batch.runs.size(); ++i) {
      runs_.push_back({batch.runs[i].reach, size(), batch.runs[i].count});
      if (file) {
        file->write(raw_bytes(std::span(std::as_const(batch.held[i]))));
      } else {
        held_.push_back(std::move(batch.held[i]));
      }
    }
  };
  read([&](const Splats& splats) {
    // What goes to the spool is sorted one batch at a time, since memory is short.
    const std::size_t at_once = file ? kBatch : splats.size();
    for (std::size_t start = 0; start < splats.size(); start += at_once) {
      std::vector<Batch> batches((at_once + kBatch - 1) / kBatch);
      parallel_tasks(batches.size(), [&](std::size_t i) {
        const std::size_t first = start + i * kBatch;
        batches[i] = sorted_batch(splats, first, std::min(kBatch, splats.size() - first));
      });
      for (Batch& batch : batches) keep(batch);
    }
  });
  if (file) file->commit();
}

std::vector<std::uint32_t> SplatStore::runs_in(const Box& box) const {
  std::vector<std::uint32_t> found;
  for (std::uint32_t i = 0; i < runs_.size(); ++i) {
    if (!intersection(runs_[i].reach, box).empty()) found.push_back(i);
  }
  return found;
}

void SplatStore::visit(std::span<const std::uint32_t> runs, const Visit& visit) const {
  if (spool_.empty()) return parallel_tasks(runs.size(), [&](std::size_t i) { visit(i, held_[runs[i]]); });
  parallel_ranges(runs.size(), 8, [&](std::size_t begin, std::size_t end) {
    std::ifstream file(spool_, std::ios::binary);
    std::vector<StoredSplat> buffer(kLongestRun);
    for (std::size_t i = begin; i < end; ++i) {
      const SplatRun& run = runs_[runs[i]];
      file.seekg(run.first * sizeof(StoredSplat));
      file.read(reinterpret_cast<char*>(buffer.data()), run.count * sizeof(StoredSplat));
      if (!file) throw Error(ErrorKind::kResource, "cannot be read, or was removed while in use; run again", spool_);
      visit(i, std::span(buffer).first(run.count));
    }
  });
}

Splats SplatStore::sample(const Box& box) const {
  const std::vector<std::uint32_t> runs = runs_in(box);
  std::uint64_t most = 0;
  for (const std::uint32_t run : runs) most += runs_[run].count;
  std::vector<std::vector<StoredSplat>> picked(runs.size());
  visit(runs, [&](std::size_t i, std::span<const StoredSplat> splats) {
    // A splat just outside still shapes the surface inside.
    std::copy_if(splats.begin(), splats.end(), std::back_inserter(picked[i]), [&](const StoredSplat& splat) {
      return is_sampled(splat.mean, sample_stride(most)) &&
             !intersection(reach_of(splat.mean, splat.sigma), box).empty();
    });
  });
  Splats sample;
  for (const auto& splats : picked) {
    for (const StoredSplat& splat : splats) {
      sample.means.push_back(splat.mean);
      sample.sigmas.push_back(splat.sigma);
      sample.rotations.push_back(splat.rotation);
      sample.opacities.push_back(splat.opacity);
      sample.dc.push_back(all_axes(splat.grey));
    }
  }
  return sample;
}

}  // namespace groundwork::collide
