#include "schedule/spool.h"

#include <fstream>

#include "analyse/quantile.h"
#include "analyse/splat_filter.h"
#include "groundwork/core/error.h"
#include "groundwork/core/files.h"
#include "groundwork/core/random.h"
#include "parallel.h"
#include "schedule/grid.h"
#include "schedule/records.h"

namespace groundwork::collide {
namespace {

constexpr std::size_t kBatch = 1 << 18, kLongestRun = 4096;

Box reach_of(const SpooledSplat& splat) {
  return widened({splat.mean, splat.mean}, kCutOffSigmas * largest(splat.sigma));
}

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

std::vector<SpooledSplat> records_of(const Splats& splats, std::size_t first, std::size_t count, SpoolIndex& index) {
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

  std::vector<SpooledSplat> records(count);
  parallel_each(count, [&](std::size_t k) {
    const std::size_t i = first + entries[k].splat;
    const float grey = splats.dc.empty() ? 0 : dot(splats.dc[i], all_axes(1 / 3.f));
    records[k] = {splats.means[i], splats.sigmas[i], splats.rotations[i], splats.opacities[i], grey};
  });
  for (std::size_t k = 0; k < count; ++k) {
    if (starts[k] != 0) index.runs.push_back({{}, index.splats(), 0});
    index.runs.back().reach = joined(index.runs.back().reach, reach_of(records[k]));
    ++index.runs.back().count;
  }
  return records;
}

}  // namespace

SpoolIndex write_spool(const std::filesystem::path& path, const std::vector<std::filesystem::path>& inputs,
                       const SplatReadSettings& reading) {
  OutputFile file(path);
  SpoolIndex index;
  std::vector<SpooledSplat> records, next;
  const auto write = [&] { file.write(raw_bytes(std::span<const SpooledSplat>(records))); };
  const auto append = [&](const Splats& splats) {
    for (std::size_t first = 0; first < splats.size(); first += kBatch) {
      side_by_side(write, [&] { next = records_of(splats, first, std::min(kBatch, splats.size() - first), index); });
      records.swap(next);
    }
  };
  index.skipped = read_splats_in_batches(inputs, reading, append).skipped;
  write();
  file.commit();
  return index;
}

void Spool::read(const Box& box, const Visit& visit) const {
  std::ifstream file(path_, std::ios::binary);
  std::vector<SpooledSplat> batch(kBatch);
  std::size_t filled = 0;
  for (const SpoolRun& run : index_.runs) {
    if (intersection(run.reach, box).empty()) continue;
    if (filled + run.count > kBatch) visit(std::span(batch).first(std::exchange(filled, 0)));
    file.seekg(run.first * sizeof(SpooledSplat));
    file.read(reinterpret_cast<char*>(&batch[filled]), run.count * sizeof(SpooledSplat));
    if (!file) throw Error(ErrorKind::kResource, "cannot be read, or was removed while in use; run again", path_);
    filled += run.count;
  }
  if (filled > 0) visit(std::span(batch).first(filled));
}

Splats Spool::sample(const Box& box, std::uint64_t stride) const {
  Splats splats;
  Random random(4);
  read(box, [&](std::span<const SpooledSplat> batch) {
    for (const SpooledSplat& splat : batch) {
      if (random.below(stride) != 0 || intersection(reach_of(splat), box).empty()) continue;
      splats.means.push_back(splat.mean);
      splats.sigmas.push_back(splat.sigma);
      splats.rotations.push_back(splat.rotation);
      splats.opacities.push_back(splat.opacity);
      splats.dc.push_back(all_axes(splat.grey));
    }
  });
  return splats;
}

std::uint64_t Spool::most_in(const Box& box) const {
  std::uint64_t count = 0;
  for (const SpoolRun& run : index_.runs) count += intersection(run.reach, box).empty() ? 0 : run.count;
  return count;
}

}  // namespace groundwork::collide
