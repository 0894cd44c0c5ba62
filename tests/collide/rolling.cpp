#include "rolling.h"

#include <BulletCollision/CollisionDispatch/btInternalEdgeUtility.h>
#include <btBulletDynamicsCommon.h>

#include <optional>

namespace groundwork::test {
namespace {

constexpr double kSpeedMS = 2, kTickS = 1.0 / 60, kBallRadiusM = 0.1, kCrateHalfM = 0.15;

btVector3 to_bullet(Vec3 v) { return {v.x, v.y, v.z}; }
btTransform placed_at(const btVector3& point) { return btTransform(btQuaternion::getIdentity(), point); }

bool smooth_inner_edges(btManifoldPoint& point, const btCollisionObjectWrapper* prop, int, int,
                        const btCollisionObjectWrapper* floor, int part, int triangle) {
  btAdjustInternalEdgeContacts(point, floor, prop, part, triangle);
  return true;
}

}  // namespace

struct RollingWorld::Bullet {
  struct Hit {
    btVector3 point, normal;
  };
  std::optional<Hit> ground_under(const btVector3& from, double depth_m) const {
    const btVector3 to = from - btVector3(0, 0, depth_m);
    btCollisionWorld::ClosestRayResultCallback hit(from, to);
    world.rayTest(from, to, hit);
    return hit.hasHit() ? std::optional(Hit{hit.m_hitPointWorld, hit.m_hitNormalWorld}) : std::nullopt;
  }

  btTriangleMesh triangles;
  btTriangleInfoMap edges;
  std::optional<btBvhTriangleMeshShape> shape;
  std::optional<btRigidBody> floor;
  btDefaultCollisionConfiguration configuration;
  btCollisionDispatcher dispatcher{&configuration};
  btDbvtBroadphase broadphase;
  btSequentialImpulseConstraintSolver solver;
  btDiscreteDynamicsWorld world{&dispatcher, &broadphase, &solver, &configuration};
};

RollingWorld::RollingWorld(const Mesh& mesh) : bullet_(std::make_unique<Bullet>()) {
  Bullet& b = *bullet_;
  for (const auto& [i, j, k] : mesh.triangles)
    b.triangles.addTriangle(to_bullet(mesh.vertices[i]), to_bullet(mesh.vertices[j]), to_bullet(mesh.vertices[k]));
  b.shape.emplace(&b.triangles, false);
  btGenerateInternalEdgeInfo(&*b.shape, &b.edges);
  gContactAddedCallback = smooth_inner_edges;
  b.floor.emplace(0, nullptr, &*b.shape);
  b.floor->setFriction(1);
  b.floor->setCollisionFlags(b.floor->getCollisionFlags() | btCollisionObject::CF_CUSTOM_MATERIAL_CALLBACK);
  b.world.setGravity({0, 0, -9.81});
  b.world.addRigidBody(&*b.floor);
}

RollingWorld::~RollingWorld() { bullet_->world.removeRigidBody(&*bullet_->floor); }

float RollingWorld::clear_run_m(Vec3 over, Vec3 heading, float highest_bump_m) const {
  constexpr double kStrideM = 0.1, kLaneM = 0.05;
  constexpr int kStrides = 30, kStridesAhead = 3, kLanesAside = 6;
  const btVector3 ahead = to_bullet(heading), aside = ahead.cross({0, 0, 1});
  const auto start = bullet_->ground_under(to_bullet(over), 2);
  if (!start) return 0;
  const btVector3 knee(0, 0, 3 * kCrateHalfM);
  btVector3 middle = start->point - ahead * (kStridesAhead * kStrideM);
  for (int stride = -kStridesAhead; stride < kStrides + kStridesAhead; ++stride, middle += ahead * kStrideM) {
    const btVector3 row = middle;
    for (int lane = -kLanesAside; lane <= kLanesAside; ++lane) {
      const btVector3 at = row + aside * (lane * kLaneM) + knee;
      const auto ground = bullet_->ground_under(at, knee.z() + highest_bump_m);
      btCollisionWorld::ClosestRayResultCallback wall(at, at + ahead * kStrideM);
      bullet_->world.rayTest(wall.m_rayFromWorld, wall.m_rayToWorld, wall);
      if (!ground || ground->point.z() > row.z() + highest_bump_m || wall.hasHit())
        return std::max(0, stride - kStridesAhead) * kStrideM;
      if (lane == 0) middle = ground->point;
    }
  }
  return kStrides * kStrideM;
}

Ride RollingWorld::ride(Prop prop, Vec3 over, Vec3 heading, float distance_m) {
  btDiscreteDynamicsWorld& world = bullet_->world;
  const bool is_ball = prop == Prop::kBall;
  btSphereShape ball(kBallRadiusM);
  btBoxShape crate({kCrateHalfM, kCrateHalfM, kCrateHalfM});
  crate.setMargin(0.005);
  btCollisionShape& shape = is_ball ? static_cast<btCollisionShape&>(ball) : crate;
  btVector3 inertia;
  shape.calculateLocalInertia(1, inertia);
  btRigidBody body(1, nullptr, &shape, inertia);
  const Bullet::Hit ground = bullet_->ground_under(to_bullet(over), 2).value();
  body.setCenterOfMassTransform(
      placed_at(ground.point + btVector3(0, 0, (is_ball ? kBallRadiusM : kCrateHalfM) + 0.02)));
  body.setFriction(is_ball ? 0.6 : 0.04);
  body.setActivationState(DISABLE_DEACTIVATION);
  world.addRigidBody(&body);
  const auto tick = [&] { world.stepSimulation(kTickS, 8, kTickS / 4); };
  // It settles where it is, even on a slope.
  for (int i = 0; i < 20; ++i) {
    body.setLinearVelocity({0, 0, body.getLinearVelocity().z()});
    tick();
  }
  const btVector3 start = body.getCenterOfMassPosition();
  const btVector3 ahead = (to_bullet(heading) - ground.normal * ground.normal.dot(to_bullet(heading))).normalized();
  body.setLinearVelocity(ahead * kSpeedMS);
  body.setAngularVelocity(is_ball ? ground.normal.cross(ahead) * (kSpeedMS / kBallRadiusM) : btVector3(0, 0, 0));

  Ride ride;
  const btVector3 level(1, 1, 0);
  while (!ride.is_kicked() && ((body.getCenterOfMassPosition() - start) * level).length() < distance_m) {
    const btVector3 before = body.getLinearVelocity();
    if ((before * level).length() < kSpeedMS / 4) break;
    tick();
    const btVector3 after = body.getLinearVelocity();
    ride.hop_m_s = std::max<float>(ride.hop_m_s, after.z() - std::max(before.z(), 0.0));
    ride.swerve_degrees = std::max<float>(ride.swerve_degrees, btDegrees((before * level).angle(after * level)));
    ride.slowing = std::max<float>(ride.slowing, 1 - after.length() / before.length());
  }
  for (int axis = 0; axis < 3; ++axis) ride.end[axis] = static_cast<float>(body.getCenterOfMassPosition()[axis]);
  world.removeRigidBody(&body);
  return ride;
}

}  // namespace groundwork::test
