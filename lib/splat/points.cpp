// Plain points as splats: each becomes a flat Gaussian of its neighbourhood's size. No rule here depends on the unit.
#include <tbb/parallel_for.h>
#include <tbb/parallel_sort.h>

#include <map>

#include "decode.h"
#include "formats.h"
#include "groundwork/cloud/point_cloud.h"
#include "groundwork/core/random.h"
#include "groundwork/core/text.h"
#include "groundwork/open3d/neighbours.h"
#include "groundwork/splat/order.h"

namespace groundwork::splat_io {
namespace {

constexpr int kNeighbours = 20;  // fewer random points are too often flat by chance
// Each level has a quarter of the points of the one before, and so neighbourhoods twice as wide on a surface.
constexpr int kLevels = 4;
// A line is less than this wide for its length, and a sheet less than this thick for its width.
constexpr float kWidestLine = 0.3f, kThickestSheet = 0.3f;
constexpr float kSharedRadii = 0.5f;  // points this near to each other have much the same neighbourhood
// A stray lies further than its neighbours' edge from their middle, or stands off their sheet by more than noise does.
constexpr float kStrayRadii = 0.75f, kOffSheetRadii = 0.3f, kOffSheetDeviations = 4;
// Narrower discs leave pinholes between points that fell at random, and wider ones thicken every edge.
constexpr float kSigmaSpacings = 0.7f, kOpacity = 0.9f;
constexpr float kFlattest = 0.1f, kRoundest = 0.5f;  // a splat's thickness for its width
constexpr std::size_t kSamplePoints = 2000;
constexpr float kFewestOnSheets = 0.1f;  // the ground under a wood has more, and random points have fewer
// A point is sparse if its neighbourhood is this many times as wide as those of that share of the surfaces.
constexpr float kSparseRadii = 2, kUsualShare = 0.9f;
constexpr int kFewestSparseNeighbours = kNeighbours / 3;  // at a corner, a quarter of them are there

bool is_line(const Neighbourhood& near) { return near.deviations.y < kWidestLine * near.deviations.x; }
bool is_sheet(const Neighbourhood& near) {
  return !is_line(near) && near.deviations.z < kThickestSheet * near.deviations.y;
}
float height_over(const Neighbourhood& near, Vec3 point) { return dot(point - near.centre, near.normal); }
bool is_off_sheet(const Neighbourhood& near, Vec3 point) {
  return std::abs(height_over(near, point)) >
         std::max(kOffSheetDeviations * near.deviations.z, kOffSheetRadii * near.radius);
}

// Along a curve through space, without repeats, and the same whatever order the file has.
std::vector<std::uint32_t> distinct_in_order(const PointCloud& cloud) {
  struct Entry {
    std::array<float, 3> position;
    std::uint32_t index;
  };
  std::vector<Entry> entries(cloud.size());
  for (std::uint32_t i = 0; i < cloud.size(); ++i)
    entries[i] = {{cloud.positions[i].x, cloud.positions[i].y, cloud.positions[i].z}, i};
  tbb::parallel_sort(entries, [](const Entry& a, const Entry& b) {
    return a.position[0] != b.position[0] ? a.position[0] < b.position[0]
                                          : std::tie(a.position, a.index) < std::tie(b.position, b.index);
  });
  const auto is_repeat = [](const Entry& a, const Entry& b) { return a.position == b.position; };
  entries.erase(std::unique(entries.begin(), entries.end(), is_repeat), entries.end());
  std::vector<std::uint32_t> order = morton_order(mapped(entries, [](const Entry& entry) {
    return Vec3{entry.position[0], entry.position[1], entry.position[2]};
  }));
  for (std::uint32_t& index : order) index = entries[index].index;
  return order;
}

using Levels = std::vector<Open3dNeighbours::Search>;

Levels index_levels(std::span<const Vec3> points) {
  std::size_t count = 1;
  while (count < kLevels && points.size() >> 2 * count > kNeighbours) ++count;
  Levels levels(count);
  const auto index = from_open3d<Open3dNeighbours>().index;
  tbb::parallel_for(std::size_t{0}, count, [&](std::size_t level) { levels[level] = index(points, 1 << 2 * level); });
  return levels;
}

struct Disc {
  Neighbourhood near;
  float radius = 0;  // that a neighbourhood would have if the points were spread evenly over their surface
  bool is_on_sheet = false;
};

// Is quickest if each point is near the one before.
class DiscFitter {
 public:
  // Where points lie closer than their noise, it takes up to `noisy_levels` coarser levels to see their surface.
  DiscFitter(const Levels& levels, int noisy_levels) : levels_(levels), noisy_levels_(noisy_levels) {}

  // Absent for a stray.
  std::optional<Disc> fit(Vec3 point) {
    const Neighbourhood finest = around(point, 0);
    if (length(point - finest.centre) > kStrayRadii * finest.radius && !is_shared(point, 0)) return std::nullopt;
    int halvings = 0;
    for (std::size_t level = 0; level < levels_.size(); ++level) {
      const Neighbourhood near = around(point, level);
      if (is_sheet(near)) {
        if (!is_off_sheet(near, point)) return Disc{near, std::ldexp(near.radius, -halvings), true};
        if (level == 0) return std::nullopt;
        break;
      }
      // A scanner's lines lie further apart than the points along them, and the discs must reach across.
      if (!is_line(near) && ++halvings > noisy_levels_) break;
    }
    return Disc{finest, finest.radius, false};
  }

 private:
  bool is_shared(Vec3 point, std::size_t level) const { return point != last_[level].place; }

  const Neighbourhood& around(Vec3 point, std::size_t level) {
    Found& last = last_[level];
    if (!(length(point - last.place) < kSharedRadii * last.near.radius))
      last = {point, levels_[level](point, kNeighbours + 1)};
    return last.near;
  }

  struct Found {
    Vec3 place;
    Neighbourhood near;
  };
  const Levels& levels_;
  int noisy_levels_;
  std::array<Found, kLevels> last_;
};

// What a sample tells of the whole cloud.
struct Survey {
  int noisy_levels = 0;
  float share_on_sheets = 0, sparse_radius = 0;
};

Survey survey_at(std::span<const Vec3> points, const Levels& levels, int noisy_levels) {
  DiscFitter fitter(levels, noisy_levels);
  Random random(1);
  std::vector<float> radii;
  for (std::size_t i = 0; i < kSamplePoints; ++i) {
    const std::optional<Disc> disc = fitter.fit(points[random.below(points.size())]);
    if (disc && disc->is_on_sheet) radii.push_back(disc->radius);
  }
  if (radii.empty()) return {};
  std::ranges::sort(radii);
  return {noisy_levels, static_cast<float>(radii.size()) / kSamplePoints,
          kSparseRadii * radii[static_cast<std::size_t>(kUsualShare * static_cast<float>(radii.size()))]};
}

Survey survey_of(std::span<const Vec3> points, const Levels& levels) {
  constexpr float kMost = 0.6f;
  for (int noisy_levels = 0; noisy_levels < static_cast<int>(levels.size()); ++noisy_levels) {
    if (const Survey survey = survey_at(points, levels, noisy_levels); survey.share_on_sheets > kMost) return survey;
  }
  return survey_at(points, levels, 0);
}

const float kSigmaRadii = kSigmaSpacings * std::sqrt(std::numbers::pi_v<float> / kNeighbours);

void set_splat(Splats& splats, std::size_t i, Vec3 point, const Disc& disc) {
  const Neighbourhood& near = disc.near;
  const float sigma = kSigmaRadii * disc.radius;
  const float roundness = disc.is_on_sheet ? 0 : is_line(near) ? 1 : near.deviations.z / near.deviations.y;
  splats.means[i] = disc.is_on_sheet ? point - near.normal * height_over(near, point) : point;
  splats.sigmas[i] = {sigma, sigma, sigma * std::clamp(roundness, kFlattest, kRoundest)};
  const Vec3 across = perpendicular(near.normal);
  splats.rotations[i] = quat_from_axes({across, cross(near.normal, across), near.normal});
  splats.opacities[i] = kOpacity;
}

// A sparse point is either on a far surface, which has more such points, or dust that is flat by chance. So each size
// of disc is held against its own kind: one threshold for all would remove all that is far from the scanner.
void remove_lone_discs(Splats& splats, float sparse_radius) {
  std::map<int, std::vector<std::uint32_t>> by_octave;
  for (std::uint32_t i = 0; i < splats.size(); ++i) {
    const float size = splats.sigmas[i].x / (kSigmaRadii * sparse_radius);
    if (splats.opacities[i] > 0 && size > 0.5f) by_octave[std::ilogb(size)].push_back(i);
  }
  for (const auto& [octave, own] : by_octave) {
    if (octave < 0) continue;
    std::vector<Vec3> peers = mapped(own, [&](std::uint32_t i) { return splats.means[i]; });
    for (const int other : {octave - 1, octave + 1}) {
      if (!by_octave.contains(other)) continue;
      for (const std::uint32_t i : by_octave.at(other)) peers.push_back(splats.means[i]);
    }
    for (const std::uint32_t i : own) splats.opacities[i] = 0;
    for (const std::size_t kept : from_open3d<Open3dNeighbours>().without_outliers(
             peers, kFewestSparseNeighbours, std::ldexp(sparse_radius, octave + 1))) {
      if (kept < own.size()) splats.opacities[own[kept]] = kOpacity;
    }
  }
}

// One for each point. An outlier's has no opacity.
Splats discs_of(std::span<const Vec3> points, SplatDetail detail, const std::filesystem::path& file) {
  const auto refuse_sparse = [&](const std::string& why) {
    refuse(file, "its points have too few neighbours to make a surface: " + why +
                     ". It needs a dense cloud, as from a laser scanner or from dense photogrammetry");
  };
  if (points.size() <= kNeighbours)
    refuse_sparse("it has " + with_commas(points.size()) + ", and each needs " + with_commas(kNeighbours));
  const Levels levels = index_levels(points);
  const Survey survey = survey_of(points, levels);
  if (survey.share_on_sheets < kFewestOnSheets || !std::isnormal(survey.sparse_radius)) {
    refuse_sparse("only " + to_fixed(100 * survey.share_on_sheets, 0) + " % of the " + with_commas(points.size()) +
                  " lie on a patch of surface with their " + with_commas(kNeighbours) + " nearest");
  }
  Splats splats = allocate_splats(points.size(), detail, 0);
  constexpr std::size_t kRun = 4096;  // fixed, since neighbourhoods are shared within a run
  tbb::parallel_for(std::size_t{0}, points.size(), kRun, [&](std::size_t first) {
    DiscFitter fitter(levels, survey.noisy_levels);
    for (std::size_t i = first; i < std::min(first + kRun, points.size()); ++i) {
      const std::optional<Disc> disc = fitter.fit(points[i]);
      if (disc && (disc->is_on_sheet || disc->radius < survey.sparse_radius)) set_splat(splats, i, points[i], *disc);
    }
  });
  remove_lone_discs(splats, survey.sparse_radius);
  return splats;
}

// Each axis gets a tint, since nothing can be made out in one grey. Opposite sides stay alike, and so tell nothing of
// up.
Vec3 shade_of(Quat rotation) {
  const Vec3 normal = rotated_axes(rotation)[2];
  return Vec3{0.45f, 0.42f, 0.4f} * (normal.x * normal.x) + Vec3{0.56f, 0.6f, 0.66f} * (normal.y * normal.y) +
         Vec3{0.82f, 0.8f, 0.74f} * (normal.z * normal.z);
}

// Without colours, the strength of each return is what makes a laser scan look like its place.
void paint(Splats& splats, const PointCloud& cloud, const std::vector<std::uint32_t>& order) {
  if (splats.dc.empty()) return;
  std::vector<float> sample;
  for (std::size_t i = 0; i < cloud.intensities.size(); i += cloud.size() / kSamplePoints + 1)
    sample.push_back(cloud.intensities[i]);
  std::ranges::sort(sample);
  const float dark = sample.empty() ? 0 : sample[sample.size() / 50];
  const float range = sample.empty() ? 0 : sample[sample.size() * 49 / 50] - dark;
  // Converters write black where they have no colour.
  const bool has_colours = std::ranges::any_of(cloud.colours, [](auto rgb) { return rgb[0] + rgb[1] + rgb[2] > 0; });
  const auto colour_of = [&](std::size_t i) {
    if (has_colours) {
      const auto [red, green, blue] = cloud.colours[order[i]];
      return Vec3{red / 255.f, green / 255.f, blue / 255.f};
    }
    const float strength =
        std::isnormal(range) ? std::clamp((cloud.intensities[order[i]] - dark) / range, 0.f, 1.f) : 1;
    return shade_of(splats.rotations[i]) * std::lerp(0.3f, 1.f, strength);
  };
  for_each_splat(splats.size(), [&](std::size_t i) { splats.dc[i] = dc_of_colour(colour_of(i)); });
}

}  // namespace

Splats read_points(const std::filesystem::path& file, const SplatReadSettings& settings) {
  const PointCloud cloud = read_point_cloud(file, settings.origin);
  check_count(cloud.size() + cloud.skipped, file);
  const std::vector<std::uint32_t> order = distinct_in_order(cloud);
  Splats splats = discs_of(mapped(order, [&](std::uint32_t i) { return cloud.positions[i]; }), settings.detail, file);
  paint(splats, cloud, order);
  for (float& opacity : splats.opacities) opacity = opacity > 0 ? opacity : std::nanf("");
  // The points that were left out, to be counted.
  Splats left_out = allocate_splats(cloud.size() + cloud.skipped - splats.size(), settings.detail, 0);
  std::ranges::fill(left_out.opacities, std::nanf(""));
  append(splats, std::move(left_out));
  return splats;
}

}  // namespace groundwork::splat_io
