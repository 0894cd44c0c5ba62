#include <tbb/parallel_for.h>

#include <numbers>

#include "groundwork/core/random.h"
#include "panels.h"

namespace groundwork::render {
namespace {

constexpr float kPi = std::numbers::pi_v<float>;
constexpr Vec3 kEye{0, 0, 1.55f};
constexpr int kHeadings = 16, kRaysPerHeading = 12;

Vec3 heading(float angle, float rise) { return normalized({std::cos(angle), std::sin(angle), rise}); }

// Good views show crisp surfaces some metres away, and nothing right before the eye.
float interest(const TracedScene& scene, const Ray& ray) {
  const SplatSight seen = scene.splats.depths(ray);
  if (seen.depth_25 < 1.6f) return -15 * (1.6f - seen.depth_25);
  if (seen.depth_75 > ray.reach) return 0;
  return std::min(seen.depth_50, 4.5f) * (seen.depth_75 - seen.depth_25 < 0.25f ? 1 : 0.4f);
}

struct Candidate {
  Camera camera;
  float score = 0;
};

std::vector<Candidate> candidates_on(const TracedScene& scene, const std::vector<Vec3>& places) {
  constexpr std::size_t kEyes = 150;
  std::vector<Candidate> candidates(kEyes * kHeadings);
  tbb::parallel_for(std::size_t{0}, kEyes, [&](std::size_t number) {
    const double share = (static_cast<double>(number) + Random(number).uniform()) / kEyes;
    const Vec3 eye = places[static_cast<std::size_t>(share * places.size())] + kEye;
    std::array<float, kHeadings> scores{};
    for (int h = 0; h < kHeadings; ++h) {
      for (int ray = 0; ray < kRaysPerHeading; ++ray) {
        const float angle = 2 * kPi * (h - 0.5f + (ray + 0.5f) / kRaysPerHeading) / kHeadings;
        scores[h] += interest(scene, {eye, heading(angle, 0.2f - 0.2f * (ray % 4)), 10});
      }
    }
    for (int h = 0; h < kHeadings; ++h) {
      Candidate& candidate = candidates[number * kHeadings + h];
      candidate.camera = {eye, heading(2 * kPi * h / kHeadings, -0.2f)};
      for (int side = -2; side <= 2; ++side) {
        candidate.score += scores[(h + side + kHeadings) % kHeadings] * (3 - std::abs(side));
      }
    }
  });
  return candidates;
}

// Near 0 for two cameras that show the same, and 1 for two that share nothing.
float novelty(const TracedScene& scene, const Camera& a, const Camera& b) {
  const Vec3 between = b.eye - a.eye;
  if (scene.splats.depths({a.eye, normalized(between), length(between)}).depth_75 < kInfinity) {
    return std::min(0.7f + length(between) / 20, 1.0f);
  }
  return std::min(length(between) / 20 + (1 - dot(a.forward, b.forward)) / 3, 1.0f);
}

// From the place about 2.5 m away that has the clearest line to it.
Camera camera_facing(const TracedScene& scene, const std::vector<Vec3>& places, Vec3 target) {
  const auto misfit = [&](Vec3 place) { return std::abs(length(place + kEye - target) - 2.8f); };
  std::vector<Vec3> near = places;
  const std::size_t count = std::min<std::size_t>(near.size(), 400);
  std::partial_sort(near.begin(), near.begin() + count, near.end(),
                    [&](Vec3 a, Vec3 b) { return misfit(a) < misfit(b); });
  Candidate best{.camera = {}, .score = -kInfinity};
  for (std::size_t i = 0; i < count; ++i) {
    const Vec3 eye = near[i] + kEye, forward = normalized(target - eye), side = normalized(cross(forward, {0, 0, 1}));
    float score = -misfit(near[i]);
    for (const float aside : {-0.4f, 0.0f, 0.4f}) {
      const float clear_m = scene.splats.depths({eye, normalized(forward + side * aside), 3}).depth_25;
      score += std::min(clear_m, 2.4f) * (aside == 0 ? 4 : 1);
    }
    if (score > best.score) best = {{eye, forward}, score};
  }
  return best.camera;
}

Camera camera_around(const Box& body, float angle, Vec3 target) {
  const float distance = 1.45f * std::max(length(body.size()), 0.01f);
  const Vec3 eye = body.centre() + heading(angle, 0.4f) * distance;
  return {eye, normalized(target - eye), 0.5f, 2 * distance};
}

}  // namespace

std::vector<Camera> choose_cameras(const TracedScene& scene, const PreviewContent& content, int count) {
  std::vector<Camera> cameras;
  const std::size_t wanted = count, aimed = std::min(wanted, content.look_at.size());
  if (content.standing_places.empty()) {
    for (std::size_t i = 0; i < wanted; ++i) {
      const Vec3 target = i < aimed ? content.look_at[i] : scene.body.centre(), outwards = target - scene.body.centre();
      const float angle = i < aimed ? std::atan2(outwards.y, outwards.x) : 2 * kPi * i / count - 1;
      cameras.push_back(camera_around(scene.body, angle, target));
    }
    return cameras;
  }

  for (std::size_t i = 0; i < aimed; ++i)
    cameras.push_back(camera_facing(scene, content.standing_places, content.look_at[i]));
  std::vector<Candidate> candidates = candidates_on(scene, content.standing_places);
  for (std::size_t compared = 0; cameras.size() < wanted;) {
    for (; compared < cameras.size(); ++compared) {
      tbb::parallel_for(std::size_t{0}, candidates.size(), [&](std::size_t i) {
        if (candidates[i].score > 0) candidates[i].score *= novelty(scene, cameras[compared], candidates[i].camera);
      });
    }
    cameras.push_back(
        std::max_element(candidates.begin(), candidates.end(), [](const Candidate& a, const Candidate& b) {
          return a.score < b.score;
        })->camera);
  }
  return cameras;
}

}  // namespace groundwork::render
