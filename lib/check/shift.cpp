// A mesh that has slid sideways still fits floors and ceilings, which are most of what one sees, so the median offset
// hides it. Fitting a move (iterated closest planes) lets the few surfaces that face the move speak.
#include <tbb/parallel_for.h>

#include "sightline.h"

namespace groundwork::check {
namespace {

constexpr std::size_t kMaxSamples = 12'000;
constexpr float kFuzziestM = 0.3f;

struct Residual {
  Vec3 normal;
  float gap_m = kInfinity;  // how far the mesh lies out from the splats, along its normal
};

std::vector<Residual> residuals_at(const MeshTracer& mesh, const std::vector<Sightline>& samples, Vec3 shift) {
  std::vector<Residual> residuals(samples.size());
  tbb::parallel_for(std::size_t{0}, samples.size(), [&](std::size_t i) {
    const Sightline& sample = samples[i];
    const MeshHit hit =
        mesh.first_hit({sample.ray.origin + shift, sample.ray.direction, sample.seen.depth_50 + sample.leeway});
    if (hit) residuals[i] = {hit.normal, (hit.depth - sample.seen.depth_50) * dot(hit.normal, sample.ray.direction)};
  });
  return residuals;
}

// 1 for no gap, falling to 0 for gaps well beyond `scale_m`.
double agreement(const Residual& residual, float scale_m) {
  const double ratio = residual.gap_m / scale_m;
  return 1 / (1 + ratio * ratio);
}

// The least-squares step. A slight pull towards no shift holds the directions that no surface faces.
Vec3 step_from(const std::vector<Residual>& residuals, Vec3 shift, float scale_m) {
  const double pull = 2e-4 * static_cast<double>(residuals.size());
  Transform normal_matrix{{{{pull, 0, 0, 0}, {0, pull, 0, 0}, {0, 0, pull, 0}}}};
  Vec3 push = shift * static_cast<float>(-pull);
  for (const Residual& residual : residuals) {
    if (residual.gap_m == kInfinity) continue;
    const double weight = std::pow(agreement(residual, scale_m), 2);
    push += residual.normal * static_cast<float>(weight * residual.gap_m);
    for (int i = 0; i < 9; ++i)
      normal_matrix.rows[i / 3][i % 3] += weight * residual.normal[i / 3] * residual.normal[i % 3];
  }
  return normal_matrix.inverse().vector(push);
}

// The gain, ray by ray, must stand well out of its own noise, and come from more than a few stray rays.
bool is_clearly_better(const std::vector<Residual>& with, const std::vector<Residual>& without, float scale_m) {
  double gain = 0, squares = 0;
  for (std::size_t i = 0; i < with.size(); ++i) {
    const double change = agreement(with[i], scale_m) - agreement(without[i], scale_m);
    gain += change;
    squares += change * change;
  }
  return gain > 3 * std::sqrt(squares) && gain > 0.005 * static_cast<double>(with.size());
}

}  // namespace

Vec3 find_shift(const MeshTracer& mesh, const std::vector<Sightline>& sightlines) {
  std::vector<Sightline> samples;
  for (std::size_t i = 0; i < sightlines.size(); i += sightlines.size() / (2 * kMaxSamples) + 1) {
    const Sightline& line = sightlines[i];
    // One that was taken on through a ramp or a fence would meet it again here.
    if (mesh.first_hit(line.ray).depth < line.hit.depth - line.leeway * kCrispM / 10) continue;
    if (line.is_opaque() && line.seen.depth_75 - line.seen.depth_25 < line.leeway * kFuzziestM) samples.push_back(line);
  }
  if (samples.empty()) return {};

  const float leeway = samples.front().leeway;
  Vec3 shift;
  for (const float scale_m : {0.5f, 0.25f, 0.12f, 0.06f}) {
    for (int round = 0; round < 10; ++round) {
      const Vec3 step = step_from(residuals_at(mesh, samples, shift), shift, leeway * scale_m);
      shift += step;
      if (length(step) < leeway * 0.001f) break;
    }
  }

  // Apart, so that a true rise over a bare floor does not vouch for a sideways drift.
  for (const Vec3 part : {Vec3{shift.x, shift.y, 0}, Vec3{0, 0, shift.z}}) {
    if (!is_clearly_better(residuals_at(mesh, samples, shift), residuals_at(mesh, samples, shift - part),
                           leeway * 0.05f))
      shift -= part;
  }
  return shift;
}

}  // namespace groundwork::check
