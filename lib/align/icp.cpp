#include "icp.h"

#include <utility>

#include "parallel.h"
#include "quantile.h"
#include "tuning.h"

namespace groundwork::align {
namespace {

constexpr float kSigmasPerMedian = 1.4826f;

// Two surfels that are taken for the same place, in the fixed cloud's frame.
struct Contact {
  Vec3 point, normal, gradient;
  float gap = 0, shade_gap = 0;
  float weight = 0;
};

std::vector<Contact> find_contacts(const Cloud& moving, const Cloud& fixed, const Transform& pose, std::size_t most) {
  const Transform back = pose.inverse();
  const auto scale = static_cast<float>(scale_of(pose));
  const auto contact_of = [&](std::uint32_t m, std::uint32_t f) {
    const Surfel &a = moving.surfels[m], &b = fixed.surfels[f];
    const Vec3 from = pose.point(moving.positions[m]), offset = fixed.positions[f] - from;
    const Vec3 turned = pose.vector(a.normal) / scale;
    const float cosine = dot(turned, b.normal);
    if (std::abs(cosine) < kCosSameNormal) return Contact{};
    const Vec3 normal = normalized(turned * std::copysign(a.flatness, cosine) + b.normal * b.flatness);
    const Vec3 gradient = (pose.vector(a.gradient) / (scale * scale * moving.voxel) + b.gradient / fixed.voxel) / 2;
    return Contact{from + offset / 2,      normal, gradient, dot(normal, offset), a.shade - b.shade + dot(gradient, offset),
                   a.flatness * b.flatness};
  };
  const std::size_t forward = std::min(moving.size(), most), backward = std::min(fixed.size(), most);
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
  const float radius = quantile(contacts.size(), 0.6f, [&](std::size_t i) { return length(contacts[i].point - centre); });
  return {centre, std::max(radius, voxel), finds_scale};
}

// Cauchy's, over the variance.
float weight_of(float gap, float sigma) { return 1 / (sigma * sigma + gap * gap / (kCauchySigmas * kCauchySigmas)); }

}  // namespace

IcpResult run_icp(const Cloud& moving, const Cloud& fixed, const Transform& pose, const IcpSettings& settings) {
  IcpResult result{pose, {}};
  for (int round = 0; round < settings.rounds; ++round) {
    const std::vector<Contact> contacts = find_contacts(moving, fixed, result.pose, settings.points);
    if (contacts.size() < kFewestContacts) return {pose, {}};
    const auto spread_of = [&](float Contact::*gap) {
      return kSigmasPerMedian * quantile(contacts.size(), 0.5f, [&](std::size_t i) { return std::abs(contacts[i].*gap); });
    };
    result.spread = spread_of(&Contact::gap);
    // At first, a wall that is still far off must pull as well as the floor that already fits.
    const float sigma = std::max(result.spread, fixed.voxel * std::max(kLeastSigmaVoxels, std::ldexp(0.5f, -round)));
    const float shade_sigma = std::max(spread_of(&Contact::shade_gap), kLeastShadeSigma);
    PoseStep& step = result.last_step.emplace(step_about(contacts, fixed.voxel, settings.finds_scale));
    for (const Contact& contact : contacts) {
      step.add(contact.point, contact.normal, contact.gap, contact.weight * weight_of(contact.gap, sigma));
      if (moving.has_colours && fixed.has_colours) {
        step.add(contact.point, contact.gradient, contact.shade_gap,
                 kTextureWeight * contact.weight * weight_of(contact.shade_gap, shade_sigma));
      }
    }
    for (const PointPair& anchor : settings.anchors) {
      const Vec3 from = result.pose.point(anchor.moving);
      for (const Vec3 axis : rotated_axes({}))
        step.add(from, axis, dot(axis, anchor.fixed - from), kAnchorContacts / (fixed.voxel * fixed.voxel));
    }
    const Transform before = std::exchange(result.pose, step.solved(kIcpGain) * result.pose);
    if (round > 1 && distance_between(before, result.pose, moving.positions) < kSettledVoxels * fixed.voxel) break;
  }
  return result;
}

}  // namespace groundwork::align
