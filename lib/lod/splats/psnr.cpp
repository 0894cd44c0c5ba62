#include <tbb/parallel_for.h>

#include "groundwork/core/random.h"
#include "groundwork/lod/splat_chain.h"
#include "groundwork/rays/tracers.h"
#include "splats/body.h"

namespace groundwork {
namespace {

// A scan may be a place, seen from within, or a thing, seen from around it; so the eyes are at both.
std::vector<Ray> test_rays(const Box& body) {
  constexpr int kEyes = 256, kRaysPerEye = 96;
  Random random(1);
  const auto inside = [&] {
    Vec3 point;
    for (int axis = 0; axis < 3; ++axis) point[axis] = random.uniform(body.min[axis], body.max[axis]);
    return point;
  };
  std::vector<Ray> rays;
  for (int i = 0; i < kEyes; ++i) {
    const Vec3 eye = i % 2 == 0 ? inside() : body.centre() + random.direction() * length(body.size());
    for (int k = 0; k < kRaysPerEye; ++k) {
      const Vec3 direction = normalized(inside() - eye);
      if (dot(direction, direction) > 0.5f) rays.push_back({eye, direction});
    }
  }
  return rays;
}

std::vector<Ray> thinned(std::vector<Ray> rays, double share) {
  const auto count = static_cast<std::size_t>(rays.size() * share);
  for (std::size_t i = 0; i < count; ++i) rays[i] = rays[i * rays.size() / count];
  rays.resize(count);
  return rays;
}

std::vector<SplatSight> look_along(const std::vector<Ray>& rays, const Splats& splats) {
  const SplatTracer tracer(splats);
  std::vector<SplatSight> sights(rays.size());
  tbb::parallel_for(std::size_t{0}, rays.size(), [&](std::size_t i) { sights[i] = tracer.look(rays[i]); });
  return sights;
}

// Rays that meet nothing in either are left out, or empty space would flatter the figure.
double psnr_between(const std::vector<SplatSight>& a, const std::vector<SplatSight>& b) {
  double squares = 0, values = 0;
  for (std::size_t i = 0; i < a.size(); ++i) {
    const Vec3 gap = min(a[i].colour, {1, 1, 1}) - min(b[i].colour, {1, 1, 1});
    squares += dot(gap, gap);
    values += a[i].opacity > 0 || b[i].opacity > 0 ? 3 : 0;
  }
  return -10 * std::log10(std::max(squares / std::max(values, 1.0), 1e-10));
}

// Levels that are `is_copy` score 100.
template <typename IsCopy>
std::vector<double> psnr_against(const Splats& input, const std::vector<Splats>& levels, const IsCopy& is_copy,
                                 const Progress& progress) {
  std::vector<double> figures(levels.size(), 100);
  std::vector<Ray> rays;
  std::vector<SplatSight> wanted;
  for (std::size_t i = 0; i < levels.size(); ++i) {
    if (is_copy(i)) continue;
    report_progress(progress, "measuring", static_cast<float>(i) / static_cast<float>(levels.size()));
    if (wanted.empty()) {
      const Box body = lod::body_of(input);
      rays = thinned(test_rays(body), lod::affordable_share(input, body));
      wanted = look_along(rays, input);
    }
    figures[i] = psnr_between(wanted, look_along(rays, levels[i]));
  }
  return figures;
}

}  // namespace

std::vector<double> measure_psnr(const std::vector<Splats>& levels, const Progress& progress) {
  if (levels.empty()) return {};
  return psnr_against(
      levels[0], levels, [](std::size_t i) { return i == 0; }, progress);
}

std::vector<double> measure_psnr(const Splats& input, const std::vector<Splats>& levels, const Progress& progress) {
  return psnr_against(
      input, levels, [&](std::size_t i) { return levels[i].size() == input.size(); }, progress);
}

}  // namespace groundwork
