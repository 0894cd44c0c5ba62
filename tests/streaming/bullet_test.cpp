// A rigid body on the streamed chunks, wired up as docs/streaming.md describes.
#include <btBulletDynamicsCommon.h>

#include "world.h"

namespace groundwork::test {
namespace {

// Points into the chunk's own arrays.
struct ChunkBody {
  explicit ChunkBody(const Mesh& mesh)
      : triangles(static_cast<int>(mesh.triangles.size()),
                  reinterpret_cast<int*>(const_cast<Triangle*>(mesh.triangles.data())), sizeof(Triangle),
                  static_cast<int>(mesh.vertices.size()), const_cast<float*>(&mesh.vertices[0].x), sizeof(Vec3)),
        shape(&triangles, true) {
    object.setCollisionShape(&shape);
  }

  btTriangleIndexVertexArray triangles;
  btBvhTriangleMeshShape shape;
  btCollisionObject object;
};

class Ball : public World {
 protected:
  Ball() {
    world_.setGravity({0, 0, -9.81f});
    body_.setActivationState(DISABLE_DEACTIVATION);
    world_.addRigidBody(&body_);
    callbacks_.prepare = [](const Chunk& chunk) { return std::make_shared<ChunkBody>(chunk.mesh); };
    callbacks_.add = [this](const Chunk&, void* made) {
      world_.addCollisionObject(&static_cast<ChunkBody*>(made)->object);
    };
    callbacks_.remove = [this](const Chunk&, void* made) {
      world_.removeCollisionObject(&static_cast<ChunkBody*>(made)->object);
    };
  }
  ~Ball() override { world_.removeRigidBody(&body_); }

  // Drives it at 20 m/s along three lanes, teleporting to each, and returns the least height of its centre over the
  // ground. Frames don't wait for the clock, so the loading thread gets little time.
  float drive(CollisionStreamer& streamer, bool keeps_updating) {
    float lowest_m = kInfinity;
    for (const float y : {20.0f, 170.0f, 90.0f}) {
      body_.setCenterOfMassTransform(
          btTransform(btQuaternion::getIdentity(), {10, y, samples::terrain_height(10, y) + 1}));
      body_.setLinearVelocity({0, 0, 0});
      for (int frame = 0; frame < 480; ++frame) {
        const btVector3 at = body_.getCenterOfMassPosition();
        if (keeps_updating || frame == 0) streamer.update({at.x(), at.y(), at.z()}, {20, 0, 0});
        body_.setLinearVelocity({20, 0, std::min(body_.getLinearVelocity().z(), 0.0f)});
        world_.stepSimulation(1.0f / 60, 0);
        lowest_m = std::min(lowest_m, at.z() - samples::terrain_height(at.x(), at.y()));
      }
    }
    return lowest_m;
  }

  btDefaultCollisionConfiguration configuration_;
  btCollisionDispatcher dispatcher_{&configuration_};
  btDbvtBroadphase broadphase_;
  btSequentialImpulseConstraintSolver solver_;
  btDiscreteDynamicsWorld world_{&dispatcher_, &broadphase_, &solver_, &configuration_};
  btSphereShape sphere_{0.5f};
  btRigidBody body_{1, nullptr, &sphere_};
};

TEST_F(Ball, StaysOnTheGroundThroughTeleports) {
  CollisionStreamer streamer(path_, settings_, callbacks_);
  const float lowest_m = drive(streamer, true);
  EXPECT_GT(lowest_m, 0.3f);
  EXPECT_LT(lowest_m, 0.55f);
  EXPECT_EQ(streamer.figures().teleports, 2);
  EXPECT_GT(streamer.figures().unloads, 50);
}

TEST_F(Ball, FallsOnceItLeavesWhatWasLoaded) {
  CollisionStreamer streamer(path_, settings_, callbacks_);
  EXPECT_LT(drive(streamer, false), -10);
}

}  // namespace
}  // namespace groundwork::test
