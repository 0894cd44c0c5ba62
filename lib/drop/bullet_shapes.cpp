#include "bullet_shapes.h"

#include <BulletCollision/CollisionShapes/btBoxShape.h>
#include <BulletCollision/CollisionShapes/btBvhTriangleMeshShape.h>
#include <BulletCollision/CollisionShapes/btCapsuleShape.h>
#include <BulletCollision/CollisionShapes/btConvexHullShape.h>
#include <BulletCollision/CollisionShapes/btSphereShape.h>

namespace groundwork::dropping {

BulletShape bullet_shape(const ShapeGeometry& geometry, double margin) {
  BulletShape made;
  if (const auto* box = std::get_if<BoxShape>(&geometry)) {
    made.shape = std::make_unique<btBoxShape>(to_bullet(box->size / 2));
    made.shape->setMargin(std::min(margin, made.shape->getMargin()));
    made.pose = btTransform(to_bullet(box->rotation), to_bullet(box->centre));
  } else if (const auto* sphere = std::get_if<SphereShape>(&geometry)) {
    made.shape = std::make_unique<btSphereShape>(sphere->radius);
    made.pose.setOrigin(to_bullet(sphere->centre));
  } else if (const auto* capsule = std::get_if<CapsuleShape>(&geometry)) {
    const btVector3 from = to_bullet(capsule->from), to = to_bullet(capsule->to);
    made.shape = std::make_unique<btCapsuleShape>(capsule->radius, from.distance(to));
    if (from != to) made.pose.setRotation(shortestArcQuat({0, 1, 0}, (to - from).normalized()).normalized());
    made.pose.setOrigin((from + to) / 2);
  } else if (const auto* hull = std::get_if<HullShape>(&geometry)) {
    const btVector3 centre = to_bullet(bounds(hull->mesh).centre());
    auto points = std::make_unique<btConvexHullShape>();
    for (const Vec3 vertex : hull->mesh.vertices) points->addPoint(to_bullet(vertex) - centre, false);
    points->setMargin(margin);
    points->recalcLocalAabb();
    made.shape = std::move(points);
    made.pose.setOrigin(centre);
  } else {
    const Mesh& mesh = std::get<MeshShape>(geometry).mesh;
    made.triangles = std::make_unique<btTriangleMesh>();
    for (const Triangle& triangle : mesh.triangles) {
      const auto corner = [&](int i) { return to_bullet(mesh.vertices[triangle[i]]); };
      made.triangles->addTriangle(corner(0), corner(1), corner(2));
    }
    made.shape = std::make_unique<btBvhTriangleMeshShape>(made.triangles.get(), false);
    made.shape->setMargin(margin);
  }
  return made;
}

}  // namespace groundwork::dropping
