#include "character.h"

#include <numbers>

namespace groundwork::walking {
namespace {

constexpr float kWalkingSpeed = 1.5f, kGravity = 9.81f;  // in metres and seconds
constexpr float kSmallM = 0.003f;
constexpr int kMostSlides = 4;
constexpr float kUprightCosine = 0.05f;  // what is more upright than this holds no weight

}  // namespace

Character::Character(const CapsuleWorld& world, const Agent& agent, Vec3 ground)
    : world_(world), stride_m_(kStrideRadii * agent.radius_m) {
  const float slope = agent.max_slope_degrees * std::numbers::pi_v<float> / 180;
  level_cosine_ = std::cos(slope);
  // Even without steps, a stride must be able to rise with the slope.
  step_m_ = std::max(agent.step_height_m, stride_m_ * std::min(std::tan(slope), 3.0f)) + kSmallM;
  state_ = {ground + Vec3{0, 0.8f * agent.radius_m, 0}, ground.y, false};
}

void Character::tick(Vec3 stride) {
  if (!state_.supported) return fall();
  // The least lift that gets there, as a full one would hit a low lintel.
  const float wanted = dot(stride, stride);
  State best = state_;
  float best_progress = 0;
  for (const float share : {0.1f, 0.35f, 1.0f, 0.65f, 0.0f}) {
    const std::optional<State> next = try_stride(stride, share * step_m_);
    const float progress = next ? dot(next->foot - state_.foot, stride) : 0;
    if (progress > best_progress) {
      best = *next;
      best_progress = progress;
    }
    if (best_progress > 0.9f * wanted) break;
  }
  state_ = best;
  fall_speed_ = 0;
}

Vec3 Character::slide(Vec3 foot, Vec3 motion, bool stay_level) const {
  const Vec3 wanted = motion;
  for (int slides = 0; slides < kMostSlides && length(motion) > kSmallM / 10 && dot(motion, wanted) > 0; ++slides) {
    const std::optional<Contact> contact = world_.sweep(foot, motion);
    if (!contact) return foot + motion;
    foot += motion * contact->share;
    motion = motion * (1 - contact->share);
    const Vec3 normal = normalized({contact->normal.x, stay_level ? 0 : contact->normal.y, contact->normal.z});
    // A little away from the surface, so that rounding doesn't meet it again at once.
    motion += normal * (0.01f * length(motion) - dot(motion, normal));
  }
  return foot;
}

std::optional<Character::State> Character::try_stride(Vec3 stride, float lift) const {
  const Vec3 raised = slide(state_.foot, {0, lift, 0}, false), ahead = slide(raised, stride, true);
  lift = raised.y - state_.foot.y;
  // Most ground is level, and a short sweep meets fewer triangles.
  for (const float reach : {lift + step_m_ / 8, lift + step_m_}) {
    const std::optional<Contact> ground = world_.sweep(ahead, {0, -reach, 0});
    if (!ground) continue;
    const State next = resting_on(*ground, ahead - Vec3{0, reach * ground->share, 0});
    const bool too_high = ground->point.y > state_.ground_y + step_m_;
    if (too_high || (!next.supported && next.foot.y > state_.foot.y)) return std::nullopt;
    return next;
  }
  return State{ahead - Vec3{0, lift, 0}, state_.ground_y, false};
}

Character::State Character::resting_on(const Contact& contact, Vec3 foot) const {
  if (contact.normal.y >= level_cosine_) return {foot, contact.point.y, true};
  // On the edge of a step, on the way up or down.
  const bool on_a_step = contact.normal.y > kUprightCosine && std::abs(contact.point.y - state_.ground_y) <= step_m_;
  return {foot, state_.ground_y, on_a_step};
}

void Character::fall() {
  const float seconds = stride_m_ / kWalkingSpeed;
  fall_speed_ += kGravity * seconds;
  const Vec3 drop{0, -fall_speed_ * seconds, 0};
  const std::optional<Contact> contact = world_.sweep(state_.foot, drop);
  if (!contact) {
    state_.foot += drop;
    return;
  }
  state_ = resting_on(*contact, state_.foot + drop * contact->share);
  if (state_.supported) return;
  const Vec3 slid = slide(state_.foot, drop * (1 - contact->share), false);
  const bool wedged = contact->share == 0 && state_.foot.y - slid.y < kSmallM / 10;
  state_ = {slid, wedged ? contact->point.y : state_.ground_y, wedged};
}

}  // namespace groundwork::walking
