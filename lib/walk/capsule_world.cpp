#include "capsule_world.h"

#include <BulletCollision/CollisionShapes/btBvhTriangleMeshShape.h>
#include <BulletCollision/CollisionShapes/btCapsuleShape.h>
#include <BulletCollision/CollisionShapes/btTriangleIndexVertexArray.h>
#include <BulletCollision/NarrowPhaseCollision/btRaycastCallback.h>

#include "groundwork/mesh/repair.h"

namespace groundwork::walking {
namespace {

constexpr std::size_t kTrianglesPerPart = 1 << 20;  // Bullet's quantised tree has 21 bits for a triangle's number
constexpr btScalar kTouching = 0.002;               // Bullet reports a contact within a millimetre

btVector3 to_bullet(Vec3 v) { return {v.x, v.y, v.z}; }
Vec3 from_bullet(const btVector3& v) {
  return {static_cast<float>(v.x()), static_cast<float>(v.y()), static_cast<float>(v.z())};
}
btTransform placed_at(const btVector3& position) { return btTransform(btMatrix3x3::getIdentity(), position); }

class Sweep : public btTriangleConvexcastCallback {
 public:
  Sweep(const btCapsuleShape& capsule, const btVector3& centre, const btVector3& motion)
      : btTriangleConvexcastCallback(&capsule, placed_at(centre), placed_at(centre + motion), placed_at({0, 0, 0}), 0),
        capsule_(capsule),
        centre_(centre),
        motion_(motion) {}

  void processTriangle(btVector3* corners, int part, int index) override {
    if (!is_apart_along((corners[1] - corners[0]).cross(corners[2] - corners[0]), corners) &&
        !is_apart_along(from_axis((corners[0] + corners[1] + corners[2]) / 3), corners)) {
      btTriangleConvexcastCallback::processTriangle(corners, part, index);
    }
  }

  btScalar reportHit(const btVector3& normal, const btVector3& point, btScalar share, int, int) override {
    contact = {static_cast<float>(share), from_bullet(point), from_bullet(normal)};
    return m_hitFraction = share;
  }

  std::optional<Contact> contact;

 private:
  btVector3 from_axis(const btVector3& point) const {
    btVector3 offset = point - (centre_ + motion_ * m_hitFraction);
    offset.setY(offset.y() - btClamped(offset.y(), -capsule_.getHalfHeight(), capsule_.getHalfHeight()));
    return offset;
  }

  // A separating axis spares most triangles the cast, which costs fifty times as much.
  bool is_apart_along(const btVector3& axis, const btVector3* corners) const {
    const btScalar reach =
        (capsule_.getRadius() + kTouching) * axis.length() + capsule_.getHalfHeight() * btFabs(axis.y());
    const btScalar start = axis.dot(centre_), end = start + axis.dot(motion_) * m_hitFraction;
    const btVector3 along = axis.dot3(corners[0], corners[1], corners[2]);
    return along[along.minAxis()] > btMax(start, end) + reach || along[along.maxAxis()] < btMin(start, end) - reach;
  }

  const btCapsuleShape& capsule_;
  btVector3 centre_, motion_;
};

}  // namespace

struct CapsuleWorld::Shapes {
  Mesh mesh;
  btCapsuleShape capsule;
  btTriangleIndexVertexArray parts;
  std::optional<btBvhTriangleMeshShape> tree;

  Shapes(Mesh mesh, const Agent& agent)
      : mesh(std::move(mesh)), capsule(agent.radius_m, agent.height_m - 2 * agent.radius_m) {}
};

CapsuleWorld::CapsuleWorld(const Mesh& source, const Agent& agent) : shapes_(std::make_unique<Shapes>(source, agent)) {
  Mesh& mesh = shapes_->mesh;
  remove_degenerate_triangles(mesh);
  for (std::size_t first = 0; first < mesh.triangles.size(); first += kTrianglesPerPart) {
    btIndexedMesh part;
    part.m_numTriangles = std::min(kTrianglesPerPart, mesh.triangles.size() - first);
    part.m_triangleIndexBase = reinterpret_cast<const unsigned char*>(&mesh.triangles[first]);
    part.m_triangleIndexStride = sizeof(Triangle);
    part.m_numVertices = mesh.vertices.size();
    part.m_vertexBase = reinterpret_cast<const unsigned char*>(mesh.vertices.data());
    part.m_vertexStride = sizeof(Vec3);
    part.m_vertexType = PHY_FLOAT;
    shapes_->parts.addIndexedMesh(part);
  }
  if (!mesh.triangles.empty()) shapes_->tree.emplace(&shapes_->parts, true);
}

CapsuleWorld::~CapsuleWorld() = default;

std::optional<Contact> CapsuleWorld::sweep(Vec3 foot, Vec3 motion) const {
  if (!shapes_->tree) return std::nullopt;
  const btCapsuleShape& capsule = shapes_->capsule;
  const btVector3 half(capsule.getRadius(), capsule.getRadius() + capsule.getHalfHeight(), capsule.getRadius());
  const btVector3 centre = to_bullet(foot) + btVector3(0, half.y(), 0), margin(kTouching, kTouching, kTouching);
  Sweep sweep(capsule, centre, to_bullet(motion));
  shapes_->tree->processAllTriangles(&sweep, centre - half - margin + to_bullet(min(motion, {})),
                                     centre + half + margin + to_bullet(max(motion, {})));
  return sweep.contact;
}

}  // namespace groundwork::walking
