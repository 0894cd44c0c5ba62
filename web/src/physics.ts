// Jolt's objects live in WebAssembly memory, so each that is made here is destroyed or reused.
import Jolt from "jolt-physics/wasm";
import { type BufferGeometry, MathUtils, type Matrix4, type Object3D, Vector3 } from "three";
import { decoding, download } from "./download";
import type { Agent } from "./scene";

export const TICK_SECONDS = 1 / 60;
const GRAVITY = 9.81;
const JUMP_SPEED = 3.2; // half a metre, which keeps a player inside a barrier
const FASTEST_FALL = 30;
const STILL = 0;
const MOVING = 1;

export type Body = Jolt.Body;

export async function openPhysics(): Promise<Physics> {
  // A blob has the right type, whatever the host makes of a .wasm.
  const address = URL.createObjectURL(new Blob([await download("jolt.wasm")], { type: "application/wasm" }));
  return new Physics(await decoding("jolt.wasm", () => Jolt({ locateFile: () => address })).finally(() => URL.revokeObjectURL(address)));
}

export class Physics {
  readonly world: Jolt.JoltInterface;
  private readonly bodies: Jolt.BodyInterface;

  constructor(readonly jolt: typeof Jolt) {
    const settings = new jolt.JoltSettings();
    const pairs = new jolt.ObjectLayerPairFilterTable(2);
    pairs.EnableCollision(STILL, MOVING);
    pairs.EnableCollision(MOVING, MOVING);
    const layers = new jolt.BroadPhaseLayerInterfaceTable(2, 2);
    for (const layer of [STILL, MOVING]) layers.MapObjectToBroadPhaseLayer(layer, new jolt.BroadPhaseLayer(layer));
    settings.mObjectLayerPairFilter = pairs;
    settings.mBroadPhaseLayerInterface = layers;
    settings.mObjectVsBroadPhaseLayerFilter = new jolt.ObjectVsBroadPhaseLayerFilterTable(layers, 2, pairs, 2);
    this.world = new jolt.JoltInterface(settings);
    this.bodies = this.world.GetPhysicsSystem().GetBodyInterface();
    jolt.destroy(settings);
  }

  /** Null if the mesh has no triangle with an area. */
  addMesh(geometry: BufferGeometry, placement: Matrix4): Body | null {
    const { jolt } = this;
    const settings = new jolt.MeshShapeSettings();
    const [vertex, triangle, point] = [new jolt.Float3(0, 0, 0), new jolt.IndexedTriangle(), new Vector3()];
    const [vertices, triangles] = [settings.mTriangleVertices, settings.mIndexedTriangles];
    const positions = geometry.getAttribute("position");
    for (let i = 0; i < positions.count; i++) {
      [vertex.x, vertex.y, vertex.z] = point.fromBufferAttribute(positions, i).applyMatrix4(placement).toArray();
      vertices.push_back(vertex);
    }
    for (const [i, corner] of (geometry.index?.array ?? []).entries()) {
      triangle.set_mIdx(i % 3, corner);
      if (i % 3 === 2) triangles.push_back(triangle);
    }
    settings.Sanitize();
    const made = settings.Create();
    const body = made.IsValid() ? this.add(made.Get(), new Vector3(), STILL) : null;
    made.Clear();
    for (const object of [settings, vertex, triangle]) jolt.destroy(object);
    return body;
  }

  addBall(radiusM: number, position: Vector3, velocity: Vector3): Body {
    return this.add(new this.jolt.SphereShape(radiusM), position, MOVING, (settings) => {
      settings.mLinearVelocity.Set(...velocity.toArray());
      settings.mMotionQuality = this.jolt.EMotionQuality_LinearCast;
      settings.mEnhancedInternalEdgeRemoval = true;
      settings.mRestitution = 0.55;
      settings.mFriction = 0.6;
      settings.mAngularDamping = 1.5;
    });
  }

  remove(body: Body): void {
    this.bodies.RemoveBody(body.GetID());
    this.bodies.DestroyBody(body.GetID());
  }

  /** Returns whether the body is still moving. */
  follow(body: Body, object: Object3D): boolean {
    const position = body.GetPosition();
    object.position.set(position.GetX(), position.GetY(), position.GetZ());
    const turn = body.GetRotation();
    object.quaternion.set(turn.GetX(), turn.GetY(), turn.GetZ(), turn.GetW());
    return body.IsActive();
  }

  private add(shape: Jolt.Shape, at: Vector3, layer: number, adjust?: (settings: Jolt.BodyCreationSettings) => void): Body {
    const { jolt } = this;
    const position = new jolt.RVec3(...at.toArray());
    const motion = layer === STILL ? jolt.EMotionType_Static : jolt.EMotionType_Dynamic;
    const settings = new jolt.BodyCreationSettings(shape, position, jolt.Quat.prototype.sIdentity(), motion, layer);
    adjust?.(settings);
    const body = this.bodies.CreateBody(settings);
    this.bodies.AddBody(body.GetID(), jolt.EActivation_Activate);
    for (const object of [settings, position]) jolt.destroy(object);
    return body;
  }
}

/** An upright capsule that climbs steps and slopes as the agent does. */
export class Player {
  readonly feet = new Vector3();
  private readonly character: Jolt.CharacterVirtual;
  private readonly update: () => void;
  private readonly velocity: Jolt.Vec3;
  private readonly position: Jolt.RVec3;
  private riseSpeed = 0;

  constructor(private readonly physics: Physics, agent: Agent) {
    const { jolt, world } = physics;
    const upright = jolt.Quat.prototype.sIdentity();
    const capsule = new jolt.CapsuleShapeSettings(Math.max(agent.height_m / 2 - agent.radius_m, 0.01), agent.radius_m);
    const settings = new jolt.CharacterVirtualSettings();
    settings.mShape = new jolt.RotatedTranslatedShapeSettings(new jolt.Vec3(0, agent.height_m / 2, 0), upright, capsule).Create().Get();
    settings.mMaxSlopeAngle = MathUtils.degToRad(agent.max_slope_degrees);
    settings.mSupportingVolume = new jolt.Plane(new jolt.Vec3(0, 1, 0), -agent.radius_m);
    this.position = new jolt.RVec3(0, 0, 0);
    this.velocity = new jolt.Vec3(0, 0, 0);
    this.character = new jolt.CharacterVirtual(settings, this.position, upright, world.GetPhysicsSystem());

    const stairs = new jolt.ExtendedUpdateSettings();
    stairs.mWalkStairsStepUp.Set(0, agent.step_height_m, 0);
    stairs.mStickToFloorStepDown.Set(0, -agent.step_height_m, 0);
    const gravity = new jolt.Vec3(0, -GRAVITY, 0);
    const broad = new jolt.DefaultBroadPhaseLayerFilter(world.GetObjectVsBroadPhaseLayerFilter(), MOVING);
    const [layers, bodies, shapes] = [new jolt.SpecifiedObjectLayerFilter(STILL), new jolt.BodyFilter(), new jolt.ShapeFilter()];
    this.update = () => this.character.ExtendedUpdate(TICK_SECONDS, gravity, stairs, broad, layers, bodies, shapes, world.GetTempAllocator());
  }

  place(feet: Vector3): void {
    this.position.Set(...this.feet.copy(feet).toArray());
    this.character.SetPosition(this.position);
    this.riseSpeed = 0;
  }

  /** `stride` is the level velocity that the player wants. */
  step(stride: Vector3, jumps: boolean): void {
    const stands = this.character.GetGroundState() === this.physics.jolt.EGroundState_OnGround && this.riseSpeed <= 0;
    if (stands) this.riseSpeed = jumps ? JUMP_SPEED : 0;
    // Gravity on the ground would let a player who stands on a slope creep down it.
    else this.riseSpeed = Math.max(this.riseSpeed - GRAVITY * TICK_SECONDS, -FASTEST_FALL);
    this.velocity.Set(stride.x, this.riseSpeed, stride.z);
    this.character.SetLinearVelocity(this.velocity);
    this.update();
    const at = this.character.GetPosition();
    this.feet.set(at.GetX(), at.GetY(), at.GetZ());
  }
}
