#include "icp.h"

#include "groundwork/core/quantile.h"
#include "parallel.h"
#include "tuning.h"

namespace groundwork::align {
namespace {

constexpr float kSigmasPerMedian = 1.4826f;

// Two surfels that are taken for the same place, in the fixed cloud's frame.
struct Contact {
  Vec3 point, normal, gradient;
  float gap = 0, shade_gap = 0;
  float weight = 0;
  float facing = 0;  // how the gap grows with the standoff
};

std::vector<Contact> find_contacts(const Cloud& moving, const Cloud& fixed, const Transform& pose,
                                   const IcpSettings& settings) {
  const Transform back = pose.inverse();
  const auto scale = static_cast<float>(pose.scale());
  const auto contact_of = [&](std::uint32_t m, std::uint32_t f) {
    const Surfel &a = moving.surfels[m], &b = fixed.surfels[f];
    const Vec3 from = pose.point(moving.positions[m]), offset = fixed.positions[f] - from;
    const Vec3 turned = pose.vector(a.normal) / scale;
    const float cosine = dot(turned, b.normal);
    if (std::abs(cosine) < kCosSameNormal) return Contact{};
    const Vec3 normal = normalized(turned * std::copysign(a.flatness, cosine) + b.normal * b.flatness);
    const Vec3 gradient = (pose.vector(a.gradient) / (scale * scale * moving.voxel) + b.gradient / fixed.voxel) / 2;
    const float flatness = a.flatness * b.flatness, doubt = a.doubt + b.doubt;
    return Contact{from + offset / 2,
                   normal,
                   gradient,
                   dot(normal, offset),
                   a.shade - b.shade + dot(gradient, offset),
                   settings.weighs_by_count && doubt > 0 ? std::sqrt(flatness) * 2 / doubt : flatness,
                   settings.standoff ? dot(normal, pose.vector(a.front) / scale - b.front) : 0};
  };
  const std::size_t forward = std::min(moving.size(), settings.points),
                    backward = std::min(fixed.size(), settings.points);
  std::vector<Contact> contacts(forward + backward);
  parallel_each(contacts.size(), [&](std::size_t k) {
    if (k < forward) {
      const std::size_t m = k * moving.size() / forward;
      if (const auto f = fixed.grid.nearest(pose.point(moving.positions[m]))) contacts[k] = contact_of(m, *f);
    } else {
      const std::size_t f = (k - forward) * fixed.size() / backward;
      if (const auto m = moving.grid.nearest(back.point(fixed.positions[f]))) contacts[k] = contact_of(*m, f);
    }
  });
  std::erase_if(contacts, [](const Contact& contact) { return !(contact.weight > 0); });
  return contacts;
}

PoseStep step_about(const std::vector<Contact>& contacts, float voxel, bool finds_scale) {
  const auto count = static_cast<float>(contacts.size());
  Vec3 centre;
  for (const Contact& contact : contacts) centre += (contact.point - contacts[0].point) / count;
  centre += contacts[0].point;
  const float radius =
      quantile(contacts.size(), 0.6f, [&](std::size_t i) { return length(contacts[i].point - centre); });
  return {centre, std::max(radius, voxel), finds_scale};
}

// Cauchy's, over the variance.
float weight_of(float gap, float sigma) { return 1 / (sigma * sigma + gap * gap / (kCauchySigmas * kCauchySigmas)); }

// Returns the spread of the gaps, in voxels.
float add_pulls(const std::vector<Contact>& contacts, const CloudPair& clouds, float least_sigma_voxels,
                PoseStep& step) {
  const auto spread_of = [&](float Contact::*gap) {
    return kSigmasPerMedian *
           quantile(contacts.size(), 0.5f, [&](std::size_t i) { return std::abs(contacts[i].*gap); });
  };
  const float spread = spread_of(&Contact::gap) / clouds.fixed.voxel;
  const float sigma = clouds.fixed.voxel * std::max(spread, least_sigma_voxels);
  // In fog the nearest point is near in any pose, so its gap tells little.
  const float trust = std::pow(std::max(1 - std::pow(spread / kChanceSpreadVoxels, 2.f), 0.1f), 2.f);
  const float shade_sigma = std::max(spread_of(&Contact::shade_gap), kLeastShadeSigma);
  for (const Contact& contact : contacts) {
    step.add(contact.point, contact.normal, contact.gap, trust * contact.weight * weight_of(contact.gap, sigma),
             contact.facing);
    if (clouds.moving.has_colours && clouds.fixed.has_colours) {
      step.add(contact.point, contact.gradient, contact.shade_gap,
               kTextureWeight * trust * contact.weight * weight_of(contact.shade_gap, shade_sigma));
    }
  }
  return spread;
}

}  // namespace

std::optional<float> rms_gap(const CloudPair& clouds, const Transform& pose) {
  IcpSettings settings{.points = 30'000};
  settings.weighs_by_count = true;
  double squares = 0, weights = 0;
  for (const Contact& contact : find_contacts(clouds.moving, clouds.fixed, pose, settings)) {
    squares += contact.weight * contact.gap * contact.gap;
    weights += contact.weight;
  }
  return weights > 0 ? std::optional<float>(std::sqrt(squares / weights)) : std::nullopt;
}

IcpResult run_icp(std::span<const CloudPair> levels, const Transform& pose, const IcpSettings& settings) {
  const float voxel = levels.back().fixed.voxel;
  IcpResult result{pose, {}, settings.standoff.value_or(0)};
  for (int round = 0; round < settings.rounds; ++round) {
    // At first, a wall that is still far off must pull as well as the floor that already fits.
    const float least_sigma_voxels = std::max(kLeastSigmaVoxels, settings.starts_close ? 0 : std::ldexp(0.5f, -round));
    std::optional<PoseStep> step;
    for (const CloudPair& level : levels) {
      std::vector<Contact> contacts = find_contacts(level.moving, level.fixed, result.pose, settings);
      if (contacts.size() < kFewestContacts) continue;
      if (!step) step = step_about(contacts, voxel, settings.finds_scale);
      for (Contact& contact : contacts) contact.gap += result.standoff * contact.facing;
      result.spread_voxels = add_pulls(contacts, level, least_sigma_voxels, *step);
    }
    if (!step) return {pose, {}};
    for (const PointPair& anchor : settings.anchors) {
      const Vec3 from = result.pose.point(anchor.moving);
      for (const Vec3 axis : rotated_axes({}))
        step->add(from, axis, dot(axis, anchor.fixed - from), kAnchorContacts / (voxel * voxel));
    }
    const Transform before = result.pose;
    const PoseStep::Solution change = step->solved(kIcpGain);
    result = {change.motion * before, step, result.standoff + change.standoff, result.spread_voxels};
    if (round > 1 && distance_between(before, result.pose, levels.back().moving.positions) < kSettledVoxels * voxel)
      break;
  }
  return result;
}

}  // namespace groundwork::align
