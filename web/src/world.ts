import { Group, type Matrix4, Vector3 } from "three";
import { Balls } from "./balls";
import { Collision } from "./collision";
import { byId } from "./dom";
import { downloadModel } from "./download";
import { curtain, Hud } from "./hud";
import { Input } from "./input";
import { openPhysics, type Physics, Player, TICK_SECONDS } from "./physics";
import { type Mode, Rig } from "./rig";
import { matrixOf, type SceneFile } from "./scene";
import { Splats } from "./splats";
import { Stage } from "./stage";
import "./page.css";

// Time that was lost to slow frames is made up, but not that of a tab in the background.
const MOST_CATCH_UP_SECONDS = 3;
const STREAMING_MS = 200;
const BALLS_LOST_BELOW_M = 20;

/** A scene that can be walked. Both pages are this, and `view` adds to it. */
export class World {
  /** Its matrix takes the scan's stored coordinates to the world, so its children are in the scan's. */
  readonly stored = new Group();
  readonly model = new Group();
  readonly input: Input;
  readonly hud: Hud;
  readonly collision: Collision;
  readonly splats: Splats | null;
  readonly rig: Rig;
  private readonly balls: Balls;
  private tickedMs = 0;

  private constructor(public file: SceneFile, readonly stage: Stage, physics: Physics) {
    this.input = new Input(stage.canvas);
    this.hud = new Hud(file.name, this.input.touchControls, (mode) => this.choose(mode));
    this.collision = new Collision(physics, this.hud.say);
    this.splats = file.splats && new Splats(file.splats, stage, this.hud.say);
    this.rig = new Rig(stage, this.input, new Player(physics, file.agent), this.collision, file.agent);
    this.balls = new Balls(physics, stage);
    this.stored.matrixAutoUpdate = false;
    this.stored.matrix.copy(matrixOf(file.matrix));
    stage.scene.add(this.stored.add(this.model), this.collision.group);
    this.addControls();
  }

  /** Shows its progress on the curtain. */
  static async open(file: SceneFile): Promise<World> {
    curtain.name(file.name);
    const stage = new Stage(byId("canvas"), file.splats !== null);
    curtain.progress("Starting the physics…");
    const world = new World(file, stage, await openPhysics());
    curtain.progress("Loading the collision…");
    await world.load(file);
    if (!world.rig.respawn()) world.rig.overlook();
    await world.collision.loadAt(world.rig.focus);
    const progress = (what: string) => (share: number) => curtain.progress(share < 1 ? `Loading the ${what}… ${Math.round(100 * share)} %` : `Unpacking the ${what}…`, share);
    await world.splats?.load(progress("scan"));
    // The collision can be shown in its place.
    if (file.model) await downloadModel(file.model, progress("model")).then((model) => world.model.add(model), world.hud.say);
    await world.splats?.prepare();
    return world;
  }

  start(): void {
    this.hud.show(this.rig.mode);
    this.tickedMs = performance.now();
    this.input.beforeChange = () => this.advance();
    this.stage.run(() => this.advance());
    setInterval(() => this.stream(), STREAMING_MS);
    this.stage.canvas.addEventListener("webglcontextlost", () => curtain.fail("The graphics card gave up, perhaps for lack of memory. Reload the page to go on."));
    curtain.lift();
  }

  /** Takes the collision of another build of the same scan. */
  async load(file: SceneFile): Promise<void> {
    const chunks = await Collision.list(file.collision);
    this.file = file;
    this.collision.replace(chunks);
    this.place(matrixOf(file.matrix));
  }

  /** Turns and scales all to another idea of up and of the unit. */
  place(fromStored: Matrix4): void {
    if (!fromStored.equals(this.stored.matrix)) {
      this.rig.carry(fromStored.clone().multiply(this.stored.matrix.clone().invert()));
      this.balls.clear();
    }
    this.stored.matrix.copy(fromStored);
    this.collision.group.matrix.multiplyMatrices(fromStored, matrixOf(this.file.matrix).invert());
    this.collision.placeBodies();
    this.splats?.group.matrix.multiplyMatrices(fromStored, matrixOf(this.splats.files.matrix).invert());
    this.placeSpawn();
    this.stage.scene.updateMatrixWorld(true);
    this.stage.redraw();
  }

  /** Where the build put it. */
  placeSpawn(): void {
    const placement = this.collision.group.matrix;
    const { spawn } = this.file;
    this.rig.spawn = spawn && {
      position: new Vector3(...spawn.position).applyMatrix4(placement),
      heading: new Vector3(...spawn.heading).transformDirection(placement),
    };
  }

  private choose(mode: Mode): void {
    if (!this.rig.choose(mode)) this.hud.say("There is no floor to walk on here. Fly over one, and try again.");
  }

  private addControls(): void {
    const restart = (): void => void (this.rig.respawn() || this.rig.overlook());
    const actions: [key: string, action: () => void, label?: string][] = [
      ["Digit1", () => this.choose("walk")],
      ["Digit2", () => this.choose("fly")],
      ["Digit3", () => this.choose("orbit")],
      ["KeyB", () => this.balls.throw(), "Throw a ball"],
      ["KeyR", restart, "Restart"],
      ["KeyH", () => this.hud.toggleKeys(), "Keys"],
    ];
    for (const [key, action, label] of actions) {
      this.input.shortcuts.set(key, action);
      if (label) this.hud.addButton(label, action).id = `button-${key}`;
    }
    this.rig.onModeChange = () => this.hud.show(this.rig.mode);
    this.rig.onFall = () => this.hud.say("You fell out of the scene, and were brought back.");
  }

  private advance(): void {
    const nowMs = performance.now();
    this.tickedMs = Math.max(this.tickedMs, nowMs - 1000 * MOST_CATCH_UP_SECONDS);
    for (; this.tickedMs <= nowMs - 1000 * TICK_SECONDS; this.tickedMs += 1000 * TICK_SECONDS) {
      this.rig.tick();
      this.balls.tick(() => this.collision.bounds.min.y - BALLS_LOST_BELOW_M);
    }
  }

  private stream(): void {
    this.collision.update(this.rig.focus);
    this.splats?.update(this.stage.camera.position);
    // For a page that embeds this one, and for tests.
    const text = (point?: Vector3): string => point?.toArray().map((part) => part.toFixed(2)).join(",") ?? "";
    const loaded = this.collision.chunks.filter((chunk) => chunk.state === "loaded").length;
    Object.assign(document.body.dataset, { position: text(this.rig.focus), ball: text(this.balls.newest), chunks: loaded, splats: this.splats?.drawn ?? 0 });
  }
}
