#pragma once

#include <BulletCollision/CollisionShapes/btCollisionShape.h>
#include <BulletCollision/CollisionShapes/btTriangleMesh.h>

#include <memory>

#include "groundwork/convex/shape.h"

namespace groundwork::dropping {

inline btVector3 to_bullet(Vec3 v) { return {v.x, v.y, v.z}; }
inline btQuaternion to_bullet(Quat q) { return btQuaternion(q.x, q.y, q.z, q.w).normalized(); }
inline Vec3 from_bullet(const btVector3& v) {
  return {static_cast<float>(v.x()), static_cast<float>(v.y()), static_cast<float>(v.z())};
}

struct BulletShape {
  std::unique_ptr<btTriangleMesh> triangles;
  std::unique_ptr<btCollisionShape> shape;
  btTransform pose = btTransform::getIdentity();
};

// A hull or a mesh grows by `margin`, which Bullet needs to find contacts quickly.
BulletShape bullet_shape(const ShapeGeometry& geometry, double margin);

}  // namespace groundwork::dropping
