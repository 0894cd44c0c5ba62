#include "groundwork/drop/drop.h"

#include <btBulletDynamicsCommon.h>

#include <deque>
#include <set>

#include "bullet_shapes.h"
#include "groundwork/core/error.h"
#include "groundwork/core/require.h"
#include "groundwork/geometry/boxes.h"
#include "groundwork/physics/mass.h"

namespace groundwork {
using namespace dropping;
namespace {

constexpr int kGround = -1;
constexpr int kMostSubSteps = 256;
constexpr double kMostSag = 0.005;  // in a step, of the body's size
constexpr double kMostSteps = 1e7;

void grow(Box& whole, const Body& body, const Transform& placement) {
  for (const Shape& shape : body.shapes) whole = joined(whole, bounds(transformed(shape.geometry, placement)));
}

// The lowest and highest dot(point, direction) over the shapes.
std::pair<double, double> span_along(const Body& body, const Transform& placement, Vec3 direction) {
  Box box;
  grow(box, body, to_z_up_metres({direction, 1}) * placement);
  return {box.min.z, box.max.z};
}

Transform upright(const Body& body, Vec3 up) {
  return body.frame.up == up ? Transform{} : to_z_up_metres({up, 1}).inverse() * to_z_up_metres({body.frame.up, 1});
}

Transform scaling(double factor) {
  Transform scale;
  for (int axis = 0; axis < 3; ++axis) scale.rows[axis][axis] = factor;
  return scale;
}

struct Layout {
  Vec3 up;
  Transform start;  // of the body
  double ground_m = 0;
  double size_m = 0;  // of the body
};

Layout layout_of(const Body& body, std::span<const Body> obstacles, const DropSettings& settings) {
  const Vec3 up = (obstacles.empty() ? body : obstacles.front()).frame.up;
  Box around, own;
  double bottom = kInfinity, top = -kInfinity;
  for (const Body& obstacle : obstacles) {
    grow(around, obstacle, upright(obstacle, up));
    const auto [low, high] = span_along(obstacle, upright(obstacle, up), up);
    bottom = std::min(bottom, low);
    top = std::max(top, high);
  }
  const double ground_m = settings.ground_m.value_or(obstacles.empty() ? 0 : bottom);
  const Transform turn = make_transform({}, settings.rotation) * upright(body, up);
  grow(own, body, turn);
  Vec3 move = settings.start_m.value_or(obstacles.empty() ? Vec3{} : around.centre()) - own.centre();
  if (!settings.start_m) {
    const double lowest = span_along(body, turn, up).first + dot(move, up);
    move += up * static_cast<float>(std::max(top, ground_m) + settings.height_m - lowest);
  }
  return {up, make_transform(move) * turn, ground_m, length(own.size())};
}

// Bullet is tuned for things of about one unit, so the unit here is the body's size.
class Simulation {
 public:
  Simulation(const Body& body, std::span<const Body> obstacles, const DropSettings& settings)
      : body_(body),
        layout_(layout_of(body, obstacles, settings)),
        mass_(mass_properties(body)),
        unit_m_(layout_.size_m) {
    world_.getSolverInfo().m_numIterations = body.properties.position_iterations + body.properties.velocity_iterations;
    world_.getSolverInfo().m_restitutionVelocityThreshold = 0.2 / unit_m_;
    add_body(settings);
    for (std::size_t i = 0; i < obstacles.size(); ++i) add_obstacle(obstacles[i], static_cast<int>(i));
    if (settings.has_ground) {
      parts_.push_back(
          {{nullptr, std::make_unique<btStaticPlaneShape>(to_bullet(layout_.up), layout_.ground_m / unit_m_)},
           {PhysicsMaterial::kDefaultFriction, PhysicsMaterial::kDefaultRestitution, {}}});
      add_fixed(parts_.back(), kGround, response_to({}));
    }
  }
  ~Simulation() {
    while (world_.getNumCollisionObjects() > 0) {
      world_.removeCollisionObject(world_.getCollisionObjectArray()[world_.getNumCollisionObjects() - 1]);
    }
  }

  DropResult run(const DropSettings& settings) {
    const BodyProperties& properties = body_.properties;
    DropResult result;
    result.up = layout_.up;
    result.start_m = centre_m();
    const bool is_held = properties.start_kinematic || !properties.start_awake;
    double time_s = 0, calm_s = 0;
    for (result.at_rest = is_held; !result.at_rest && time_s < settings.longest_s; time_s += settings.step_s) {
      const int steps = sub_steps(settings.step_s);
      for (int i = 0; i < steps; ++i) {
        step(settings.step_s / steps);
        note_contacts();
        if (!touched_.empty() && !result.first_contact_s) result.first_contact_s = time_s;
      }
      // The top of a slow flight is calm too, but no rest.
      const bool can_rest = !touched_.empty() || rigid_->getGravity().length2() == 0;
      calm_s = can_rest && energy_j_kg() <= properties.sleep_threshold ? calm_s + settings.step_s : 0;
      result.at_rest = calm_s > properties.wake_counter_s;
    }
    result.seconds = static_cast<float>(time_s);
    describe(result);
    return result;
  }

 private:
  struct Part {
    BulletShape shape;
    PhysicsMaterial material;
  };

  // Bullet has a material for each body and multiplies two; engines have one for each shape, and average.
  class Solver : public btSequentialImpulseConstraintSolver {
   public:
    explicit Solver(const std::deque<Part>& parts) : parts_(parts) {}

    btScalar solveGroup(btCollisionObject** bodies, int body_count, btPersistentManifold** manifolds,
                        int manifold_count, btTypedConstraint** constraints, int constraint_count,
                        const btContactSolverInfo& info, btIDebugDraw* drawer, btDispatcher* dispatcher) override {
      for (btPersistentManifold* manifold : std::span(manifolds, manifold_count)) {
        const bool moves_first = !manifold->getBody0()->isStaticObject();
        const PhysicsMaterial& fixed =
            parts_[(moves_first ? manifold->getBody1() : manifold->getBody0())->getUserIndex2()].material;
        for (int i = 0; i < manifold->getNumContacts(); ++i) {
          btManifoldPoint& point = manifold->getContactPoint(i);
          const PhysicsMaterial& own =
              parts_[std::clamp(moves_first ? point.m_index0 : point.m_index1, 0, own_parts - 1)].material;
          point.m_combinedFriction = (*own.friction + *fixed.friction) / 2;
          point.m_combinedRestitution = (*own.restitution + *fixed.restitution) / 2;
        }
      }
      return btSequentialImpulseConstraintSolver::solveGroup(bodies, body_count, manifolds, manifold_count, constraints,
                                                             constraint_count, info, drawer, dispatcher);
    }

    int own_parts = 1;  // the body's, which come first

   private:
    const std::deque<Part>& parts_;
  };

  Transform to_principal() const { return make_transform(mass_.centre_m, mass_.principal_axes).inverse(); }
  Vec3 centre_m() const { return from_bullet(rigid_->getCenterOfMassPosition() * unit_m_); }

  void add_body(const DropSettings& settings) {
    for (std::size_t i = 0; i < body_.shapes.size(); ++i) {
      const ShapeGeometry geometry = transformed(body_.shapes[i].geometry, scaling(1 / unit_m_) * to_principal());
      const Part& part = parts_.emplace_back(Part{bullet_shape(geometry, margin_), material_of(body_, i)});
      compound_.addChildShape(part.shape.pose, part.shape.shape.get());
      const Vec3 size = bounds(geometry).size();
      thinnest_ = std::min<double>({thinnest_, size.x, size.y, size.z});
    }
    solver_.own_parts = static_cast<int>(parts_.size());
    // Nothing else moves, so only the inertia's ratio to the mass counts.
    const auto& [x, y, z] = mass_.principal_inertia_kg_m2;
    rigid_ =
        std::make_unique<btRigidBody>(1, nullptr, &compound_, btVector3(x, y, z) / (mass_.mass_kg * unit_m_ * unit_m_));
    std::array<Vec3, 3> axes = rotated_axes(mass_.principal_axes);
    for (Vec3& axis : axes) axis = layout_.start.vector(axis);
    rigid_->setCenterOfMassTransform(
        btTransform(to_bullet(quat_from_axes(axes)), to_bullet(layout_.start.point(mass_.centre_m)) / unit_m_));
    rigid_->setLinearVelocity(to_bullet(settings.velocity_m_s) / unit_m_);
    rigid_->setAngularVelocity(to_bullet(settings.spin_deg_s) * SIMD_RADS_PER_DEG);
    rigid_->setActivationState(DISABLE_DEACTIVATION);
    world_.addRigidBody(rigid_.get());
  }

  Response response_to(const BodyProperties& other) const {
    BodyProperties simulated = body_.properties;
    simulated.simulate = true;
    const CollisionFilter own = filter_of(simulated), theirs = filter_of(other);
    const Response response = response_between(own, theirs);
    const bool can_block = has_physics(own.enabled) && has_physics(theirs.enabled);
    return response == Response::kBlock && !can_block ? Response::kIgnore : response;
  }

  void add_obstacle(const Body& obstacle, int index) {
    const Transform placement = scaling(1 / unit_m_) * upright(obstacle, layout_.up);
    const Response response = response_to(obstacle.properties);
    for (std::size_t i = 0; i < obstacle.shapes.size(); ++i) {
      parts_.push_back(
          {bullet_shape(transformed(obstacle.shapes[i].geometry, placement), margin_), material_of(obstacle, i)});
      add_fixed(parts_.back(), index, response);
    }
  }

  // `part` is the last of the parts.
  void add_fixed(const Part& part, int owner, Response response) {
    if (response == Response::kIgnore) return;
    btCollisionObject& object = *fixed_.emplace_back(std::make_unique<btCollisionObject>());
    object.setCollisionShape(part.shape.shape.get());
    object.setWorldTransform(part.shape.pose);
    object.setUserIndex(owner);
    object.setUserIndex2(static_cast<int>(parts_.size()) - 1);
    object.forceActivationState(ISLAND_SLEEPING);
    if (response == Response::kOverlap) {
      object.setCollisionFlags(object.getCollisionFlags() | btCollisionObject::CF_NO_CONTACT_RESPONSE);
    }
    world_.addCollisionObject(&object, btBroadphaseProxy::StaticFilter, btBroadphaseProxy::DefaultFilter);
  }

  // Bullet's own CCD sweeps one sphere, which no compound is; short steps serve for any shape.
  int sub_steps(double step_s) const {
    const double reach = (rigid_->getLinearVelocity().length() + rigid_->getAngularVelocity().length() / 2) * step_s;
    // A tiny body needs them too, or each step's gravity would sink it by much of its size.
    const double for_weight = step_s * std::sqrt(rigid_->getGravity().length() / kMostSag);
    const double wanted = std::max(body_.properties.ccd || for_weight > 1 ? reach / (thinnest_ / 4) : 0, for_weight);
    return static_cast<int>(std::clamp<double>(std::ceil(wanted), 1, kMostSubSteps));
  }

  double energy_j_kg() const {
    const btVector3 spin = rigid_->getAngularVelocity() * rigid_->getWorldTransform().getBasis();
    return (rigid_->getLinearVelocity().length2() + (spin * spin).dot(rigid_->getLocalInertia())) * unit_m_ * unit_m_ /
           2;
  }

  void step(double step_s) {
    constexpr double kStabilisingPerS = 2;
    const BodyProperties& properties = body_.properties;
    const double calming =
        !touched_.empty() && energy_j_kg() < properties.stabilisation_threshold ? kStabilisingPerS : 0;
    btVector3 spin = rigid_->getAngularVelocity() * std::exp(-(properties.angular_damping + calming) * step_s);
    const double fastest = properties.max_angular_velocity_deg_s * SIMD_RADS_PER_DEG;
    if (spin.length() > fastest) spin *= fastest / spin.length();
    rigid_->setAngularVelocity(spin);
    rigid_->setLinearVelocity(rigid_->getLinearVelocity() * std::exp(-(properties.linear_damping + calming) * step_s));
    // The body's gravity is along its own axes.
    const Transform turn = upright(body_, layout_.up);
    const Vec3 pull = acceleration_at(properties.gravity, turn.inverse().point(centre_m()), body_.frame.up);
    rigid_->setGravity(to_bullet(turn.vector(pull)) / unit_m_);
    world_.stepSimulation(step_s, 0);
  }

  void note_contacts() {
    touched_.clear();
    for (int i = 0; i < dispatcher_.getNumManifolds(); ++i) {
      const btPersistentManifold& manifold = *dispatcher_.getManifoldByIndexInternal(i);
      const btCollisionObject& other =
          *(manifold.getBody0() == rigid_.get() ? manifold.getBody1() : manifold.getBody0());
      for (int point = 0; point < manifold.getNumContacts(); ++point) {
        const btManifoldPoint& contact = manifold.getContactPoint(point);
        if (contact.getDistance() > 5 * margin_ && contact.getAppliedImpulse() == 0) continue;
        (other.hasContactResponse() ? touched_ : overlapped_).insert(other.getUserIndex());
      }
    }
  }

  void describe(DropResult& result) const {
    const btQuaternion q = rigid_->getOrientation();
    const Vec3 axis = from_bullet({q.x(), q.y(), q.z()});
    result.centre_m = centre_m();
    result.placement =
        make_transform(result.centre_m, {static_cast<float>(q.w()), axis.x, axis.y, axis.z}) * to_principal();
    result.lowest_m = static_cast<float>(span_along(body_, result.placement, layout_.up).first);
    result.speed_m_s = result.at_rest ? 0 : static_cast<float>(rigid_->getLinearVelocity().length() * unit_m_);
    const Vec3 own_up = result.placement.vector(body_.frame.up);
    result.tilt_degrees = std::atan2(length(cross(own_up, layout_.up)), dot(own_up, layout_.up)) * SIMD_DEGS_PER_RAD;
    result.on_ground = touched_.contains(kGround);
    result.on_obstacles.assign(touched_.upper_bound(kGround), touched_.end());
    result.overlapped.assign(overlapped_.upper_bound(kGround), overlapped_.end());
  }

  const Body& body_;
  const Layout layout_;
  const MassProperties mass_;
  const double unit_m_;
  const double margin_ = 0.001 / std::max(unit_m_, 1.0);  // a millimetre, or less for a small body
  double thinnest_ = 1;
  std::set<int> touched_, overlapped_;

  std::deque<Part> parts_;
  btCompoundShape compound_;
  std::unique_ptr<btRigidBody> rigid_;
  std::vector<std::unique_ptr<btCollisionObject>> fixed_;
  btDefaultCollisionConfiguration configuration_;
  btCollisionDispatcher dispatcher_{&configuration_};
  btDbvtBroadphase broadphase_;
  Solver solver_{parts_};
  btDiscreteDynamicsWorld world_{&dispatcher_, &broadphase_, &solver_, &configuration_};
};

}  // namespace

DropResult drop_body(const Body& body, std::span<const Body> obstacles, const DropSettings& settings) {
  validate(body);
  for (const Body& obstacle : obstacles) validate(obstacle);
  const auto is_mesh = [](const Shape& shape) { return std::holds_alternative<MeshShape>(shape.geometry); };
  require(std::ranges::none_of(body.shapes, is_mesh),
          "a triangle mesh can't be simulated; give the body convex shapes");
  require(settings.step_s > 0 && settings.longest_s >= 0 && settings.longest_s / settings.step_s <= kMostSteps,
          "a drop has steps above 0 s, and at most 10,000,000 of them");
  const float lengths =
      length(settings.start_m.value_or(Vec3{})) + length(settings.velocity_m_s) + length(settings.spin_deg_s);
  require(lengths + std::abs(settings.height_m) + std::abs(settings.ground_m.value_or(0)) <= 1e9f,
          "a drop's places and speeds must be under 1e9");
  return std::make_unique<Simulation>(body, obstacles, settings)->run(settings);
}

}  // namespace groundwork
