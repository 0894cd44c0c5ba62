#include "splats/pairs.h"

#include <bit>

#include "groundwork/core/lists.h"
#include "groundwork/core/random.h"
#include "groundwork/splat/order.h"

// Both versions give the same bits: no sum is reordered, and no product fused.
#if defined(__x86_64__) && defined(__GNUC__) && !defined(__clang__) && !defined(__SANITIZE_THREAD__)
#define GROUNDWORK_WIDE_VECTORS [[gnu::target_clones("avx2", "default")]]
#else
#define GROUNDWORK_WIDE_VECTORS
#endif

namespace groundwork::lod {
namespace {

constexpr int kWindow = 12;  // partners tried each way along the curve
constexpr int kRun = 256;    // clusters whose columns fit the fastest cache
constexpr float kDearest = 1e30f;
// The weights of the cost, beside the squared gap between the two colours times the blur.
constexpr float kLeastMixing = 0.7f, kLeastContrast = 0.007f, kContrastWeight = 0.5f;

// Good to 3e-4, and unlike std::log2 it runs in vector registers.
inline float quick_log2(float x) {
  const auto bits = std::bit_cast<std::int32_t>(x);
  const float m = std::bit_cast<float>((bits & 0x7fffff) | 0x3f800000) - 1;
  return static_cast<float>((bits >> 23) - 127) +
         m * (1.4380676f + m * (-0.6746666f + m * (0.3179700f - m * 0.0813710f)));
}

// A run of clusters along the curve, and the window after it.
struct Columns {
  using Column = std::array<float, kRun + kWindow>;
  std::array<Column, 3> mean, colour;
  std::array<Column, 6> covariance;
  Column mass, log_area, prominence, contrast;
  Column best_cost;
  std::array<std::int32_t, kRun + kWindow> best_step;
};

inline float squared_colour_gap(const Columns& c, int i, int j) {
  const Vec3 gap{c.colour[0][j] - c.colour[0][i], c.colour[1][j] - c.colour[1][i], c.colour[2][j] - c.colour[2][i]};
  return dot(gap, gap);
}

// Merging blurs two things: the colours into each other, and the shapes into their surroundings.
GROUNDWORK_WIDE_VECTORS void offer_partners(Columns& c, int count, int step) {
  std::array<float, kRun> costs;
  for (int i = 0; i < count; ++i) {
    const int j = i + step;
    const float mass = c.mass[i] + c.mass[j], a = c.mass[i] / mass, b = 1 - a, both = a * b;
    const float x = c.mean[0][j] - c.mean[0][i], y = c.mean[1][j] - c.mean[1][i], z = c.mean[2][j] - c.mean[2][i];
    const auto blend = [&](const Columns::Column& column) { return a * column[i] + b * column[j]; };
    const auto moment = [&](int k, float product) { return blend(c.covariance[k]) + both * product; };
    const float area = shown_area(
        {moment(0, x * x), moment(1, y * y), moment(2, z * z), moment(3, x * y), moment(4, x * z), moment(5, y * z)});
    const float blur = std::abs(quick_log2(area) - blend(c.log_area));
    const float mixing = both * squared_colour_gap(c, i, j);
    costs[i] = mass * blend(c.prominence) *
               (mixing * (kLeastMixing + blur) + blur * (kLeastContrast + kContrastWeight * blend(c.contrast)));
  }
  const auto offer = [&](int shift, int towards) {
    for (int i = 0; i < count; ++i) {
      const float best = c.best_cost[i + shift];
      const std::int32_t better = -static_cast<std::int32_t>(costs[i] < best);
      c.best_step[i + shift] = (towards & better) | (c.best_step[i + shift] & ~better);
      c.best_cost[i + shift] = std::min(best, costs[i]);
    }
  };
  offer(0, step);
  offer(step, -step);
}

std::vector<std::uint32_t> order_for(std::span<const Cluster> clusters, std::uint32_t round) {
  Random random(round);
  const Vec3 u = random.direction(), v = perpendicular(u), w = cross(u, v);
  const auto turned = [&](const Cluster& c) { return Vec3{dot(c.mean, u), dot(c.mean, v), dot(c.mean, w)}; };
  return morton_order(mapped(clusters, turned));
}

// The squared difference of each cluster's colour from that of its neighbours along the curve.
void set_contrast(Columns& c, int count) {
  constexpr int kReach = 4;
  for (int i = 0; i < count; ++i) c.contrast[i] = 0;
  Columns::Column weights{};
  for (int step = 1; step <= kReach; ++step) {
    Columns::Column gaps;
    for (int i = 0; i < count - step; ++i) {
      gaps[i] = squared_colour_gap(c, i, i + step);
      c.contrast[i] += gaps[i] * c.mass[i + step];
      weights[i] += c.mass[i + step];
    }
    for (int i = 0; i < count - step; ++i) {
      c.contrast[i + step] += gaps[i] * c.mass[i];
      weights[i + step] += c.mass[i];
    }
  }
  for (int i = 0; i < count; ++i) c.contrast[i] /= weights[i] + 0.01f * c.mass[i];
}

void load(Columns& c, int i, const Cluster& cluster) {
  for (int k = 0; k < 3; ++k) {
    c.mean[k][i] = cluster.mean[k];
    c.colour[k][i] = kShDegree0 * cluster.dc[k];
  }
  for (int k = 0; k < 6; ++k) c.covariance[k][i] = cluster.covariance[k];
  c.mass[i] = cluster.mass;
  const float area = shown_area(cluster.covariance);
  c.log_area[i] = quick_log2(area);
  // Training leaves large splats where no camera came close, or where there was little to see.
  c.prominence[i] = cluster.prominence / std::sqrt(area);
}

}  // namespace

std::vector<Pair> find_pairs(std::span<const Cluster> clusters, std::uint32_t round) {
  const int count = static_cast<int>(clusters.size());
  if (count < 2) return {};
  const std::vector<std::uint32_t> order = order_for(clusters, round);
  std::vector<float> costs(count, kDearest);
  std::vector<std::int32_t> steps(count, -1);
  steps[0] = 1;
  Columns columns;
  for (int first = 0; first < count; first += kRun) {
    const int loaded = std::min(kRun + kWindow, count - first);
    for (int i = 0; i < loaded; ++i) load(columns, i, clusters[order[first + i]]);
    set_contrast(columns, loaded);
    std::copy_n(&costs[first], loaded, columns.best_cost.begin());
    std::copy_n(&steps[first], loaded, columns.best_step.begin());
    for (int step = 1; step <= kWindow; ++step) offer_partners(columns, std::min(kRun, loaded - step), step);
    std::copy_n(columns.best_cost.begin(), loaded, &costs[first]);
    std::copy_n(columns.best_step.begin(), loaded, &steps[first]);
  }

  // Those that chose each other go first; then any whose choice is still free.
  std::vector<Pair> pairs;
  pairs.reserve(count / 2);
  std::vector<std::uint8_t> taken(count);
  for (const bool only_mutual : {true, false}) {
    for (int i = 0; i < count; ++i) {
      const int j = i + steps[i];
      if ((taken[i] | taken[j]) != 0 || (only_mutual && j + steps[j] != i)) continue;
      taken[i] = taken[j] = 1;
      pairs.push_back({costs[i], order[i], order[j]});
    }
  }
  return pairs;
}

}  // namespace groundwork::lod
