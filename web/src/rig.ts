import { MathUtils, type Matrix4, type PerspectiveCamera, Raycaster, Vector3 } from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import type { Collision } from "./collision";
import type { Input } from "./input";
import { type Player, TICK_SECONDS } from "./physics";
import type { Agent } from "./scene";
import type { Stage } from "./stage";

export type Mode = "walk" | "fly" | "orbit";

const UP = new Vector3(0, 1, 0);
const SPEEDS = { walk: 2, run: 4.5, fly: 3.5, flyFast: 18 }; // m/s
const TURN_RADIANS_PER_SECOND = 1.8;
const EYE_SHARE = 0.93; // of the agent's height
const EYE_EASING = 0.25; // a tick, so that steps are no jolts
const LOST_BELOW_M = 5;

/** Moves the camera: on the player's shoulders, freely, or around a point. */
export class Rig {
  mode: Mode = "orbit";
  spawn: { position: Vector3; heading: Vector3 } | null = null;
  /** While something else follows the pointer. */
  isHeld = false;
  onModeChange: () => void = () => {};
  onFall: () => void = () => {};
  private readonly camera: PerspectiveCamera;
  private readonly orbit: OrbitControls;

  constructor(
    private readonly stage: Stage,
    private readonly input: Input,
    private readonly player: Player,
    private readonly collision: Collision,
    private readonly agent: Agent,
  ) {
    this.camera = stage.camera;
    this.orbit = new OrbitControls(this.camera, stage.canvas);
    this.orbit.addEventListener("change", stage.redraw);
    input.onLook = (right, down) => this.mode !== "orbit" && !this.isHeld && this.look(right, down);
  }

  /** Where collision is needed. */
  get focus(): Vector3 {
    return { walk: this.player.feet, fly: this.camera.position, orbit: this.orbit.target }[this.mode];
  }

  hold(isHeld: boolean): void {
    this.isHeld = isHeld;
    this.orbit.enabled = this.mode === "orbit" && !isHeld;
  }

  /** Returns false if there is nowhere to walk. */
  choose(mode: Mode): boolean {
    if (mode === this.mode) return true;
    if (mode === "orbit") this.overlook();
    else if (mode === "fly") this.enter(mode);
    else {
      const ground = this.mode === "fly" ? this.groundUnder(this.camera.position) : null;
      if (!ground) return this.respawn();
      this.stand(ground);
    }
    return true;
  }

  respawn(): boolean {
    if (!this.spawn) return false;
    const { position, heading } = this.spawn;
    this.camera.rotation.set(0, Math.atan2(-heading.x, -heading.z), 0);
    this.stand(position);
    return true;
  }

  /** Orbits the whole scene, or as much of a large one as is around the spawn. */
  overlook(): void {
    const { bounds } = this.collision;
    const distanceM = MathUtils.clamp(bounds.getSize(new Vector3()).length() * (this.spawn ? 0.6 : 1.1), 0.3, 90);
    this.orbit.target.copy(this.spawn && distanceM > 25 ? this.spawn.position : bounds.getCenter(new Vector3()));
    this.camera.position.set(0.45, this.spawn ? 0.75 : 0.35, 0.6).setLength(distanceM).add(this.orbit.target);
    this.orbit.update();
    this.enter("orbit");
  }

  /** Flies to where the spot is in plain view. */
  visit(spot: Vector3): void {
    const [wantedM, ways] = [3, 16];
    const start = spot.clone().addScaledVector(UP, 0.4);
    let best = { roomM: -1, way: UP };
    for (let i = 0; i < ways; i++) {
      const way = new Vector3().setFromSphericalCoords(1, 1.25, (2 * Math.PI * i) / ways);
      const hit = this.collision.hitsAlong(new Raycaster(start, way, 0.25, wantedM)).at(0);
      const roomM = hit?.distance ?? wantedM;
      if (roomM > best.roomM) best = { roomM, way };
    }
    this.camera.position.copy(start).addScaledVector(best.way, 0.85 * best.roomM);
    this.camera.lookAt(spot);
    this.enter("fly");
  }

  /** Keeps the same view of a world that `change` has turned or scaled. */
  carry(change: Matrix4): void {
    const ahead = this.camera.getWorldDirection(new Vector3()).transformDirection(change);
    this.camera.position.applyMatrix4(change);
    this.camera.lookAt(ahead.add(this.camera.position));
    this.orbit.target.applyMatrix4(change);
    this.player.place(this.player.feet.clone().applyMatrix4(change).addScaledVector(UP, 0.05));
  }

  tick(): void {
    const jumps = this.input.takeJump();
    if (this.mode === "orbit") return;
    const { move, runs, turn, rise } = this.input;
    if (turn !== 0) this.look(turn * TURN_RADIANS_PER_SECOND * TICK_SECONDS, 0);
    const before = this.camera.position.clone();
    const stride = new Vector3(move.x, 0, -move.y);
    if (this.mode === "fly") {
      stride.applyQuaternion(this.camera.quaternion).addScaledVector(UP, rise);
      this.camera.position.addScaledVector(stride, (runs ? SPEEDS.flyFast : SPEEDS.fly) * TICK_SECONDS);
    } else if (this.collision.isLoadedAt(this.player.feet)) {
      this.walk(stride.applyAxisAngle(UP, this.camera.rotation.y).multiplyScalar(runs ? SPEEDS.run : SPEEDS.walk), jumps);
    }
    if (this.camera.position.distanceTo(before) > 1e-4) this.stage.redraw();
  }

  private walk(stride: Vector3, jumps: boolean): void {
    this.player.step(stride, jumps);
    const { x, y, z } = this.player.feet;
    this.camera.position.set(x, MathUtils.lerp(this.camera.position.y, y + EYE_SHARE * this.agent.height_m, EYE_EASING), z);
    if (y > this.collision.bounds.min.y - LOST_BELOW_M) return;
    // A spawn that has no floor under it would drop the player for ever.
    const above = this.spawn?.position.clone().add(UP);
    if (above && (!this.collision.isLoadedAt(above) || this.groundUnder(above))) this.respawn();
    else this.overlook();
    this.onFall();
  }

  private groundUnder(point: Vector3): Vector3 | null {
    return this.collision.hitsAlong(new Raycaster(point, UP.clone().negate())).at(0)?.point ?? null;
  }

  private stand(feet: Vector3): void {
    this.player.place(feet.clone().addScaledVector(UP, 0.03));
    this.camera.position.copy(feet).addScaledVector(UP, EYE_SHARE * this.agent.height_m);
    this.enter("walk");
  }

  private enter(mode: Mode): void {
    this.mode = mode;
    this.hold(false);
    this.onModeChange();
    this.stage.redraw();
  }

  private look(rightRadians: number, downRadians: number): void {
    const { x, y } = this.camera.rotation;
    this.camera.rotation.set(MathUtils.clamp(x - downRadians, -1.55, 1.55), y - rightRadians, 0);
    this.stage.redraw();
  }
}
