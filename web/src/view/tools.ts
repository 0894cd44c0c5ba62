// Fixing by pointing: each tool asks for some points in the scene, and turns them into a change.
import { Object3D, Plane, Vector3 } from "three";
import { button, byId, type Child, fill, make } from "../dom";
import type { World } from "../world";
import type { Fixes } from "./fixes";
import type { ScanFrame } from "./frame";
import { Markers } from "./markers";
import type { Picked } from "./pointing";
import { type Kind, shapeOf, straighten } from "./shapes";
import type { Role } from "./volumes";

export type Tool = "up" | "scale" | "spawn" | Role;
export type VolumeKind = Exclude<Kind, "section">;

const UP = new Vector3(0, 1, 0);
// One for each point that a tool takes.
const PROMPTS: Record<Tool, string[]> = {
  up: ["Click a point on the floor.", "Click a second point on the same floor, far from the first.", "Click a third, well off the line between them."],
  scale: ["Click one end of something whose length you know, such as the height of a door.", "Click its other end."],
  spawn: ["Click the floor where players should start. They will face the way that you face now."],
  remove: ["Click the collision that you want to cut away."],
  keep: ["Click the middle of the part that you want to keep."],
  section: ["Click where the plane should lie. All on the side of its arrow will be cut away."],
  blocker: ["Click where the blocker should stand."],
};

export class Tools {
  tool: Tool | null = null;
  /** Of the next volume. */
  kind: VolumeKind = "box";
  onChange: () => void = () => {};
  private points: Picked[] = [];
  private readonly markers: Markers;
  private readonly prompt = make("div", { className: "prompt glass", hidden: true, role: "status" });

  constructor(private readonly world: World, private readonly fixes: Fixes, private readonly frame: ScanFrame) {
    this.markers = new Markers(world);
    byId("stage").append(this.prompt);
  }

  choose(tool: Tool | null): void {
    this.tool = tool;
    this.points = [];
    if (tool) this.fixes.select(null);
    this.world.stage.canvas.classList.toggle("pointing", tool !== null);
    this.ask();
    this.onChange();
  }

  take(picked: Picked): void {
    const { tool, points } = this;
    if (!tool || points.length === PROMPTS[tool].length) return;
    if (points.push(picked) < PROMPTS[tool].length) return this.ask();
    if (tool === "scale") return this.askLength();
    this.choose(null);
    if (tool === "up") this.setUp(points.map(({ point }) => point));
    else if (tool === "spawn") this.fixes.set({ spawn: { position: this.frame.pointInScan(picked.point), heading: this.frame.directionInScan(this.heading) } });
    else this.addVolume(tool, picked);
  }

  private get heading(): Vector3 {
    return new Vector3(0, 0, -1).applyAxisAngle(UP, this.world.stage.camera.rotation.y);
  }

  private ask(...content: Child[]): void {
    this.markers.show(this.points.map(({ point }, index) => ({ position: point, colour: "#58d6a0", label: String(index + 1) })));
    this.prompt.hidden = !this.tool;
    if (!this.tool) return;
    fill(this.prompt, ...(content.length > 0 ? content : [make("span", {}, PROMPTS[this.tool][this.points.length])]), button("Cancel", () => this.choose(null)));
  }

  private askLength(): void {
    const shownM = this.points[0].point.distanceTo(this.points[1].point);
    if (shownM < 1e-4) {
      this.choose("scale");
      return this.world.hud.say("Those two points are the same. Click the two ends again.");
    }
    const field = make("input", { type: "number", min: "0.001", step: "any", required: true, value: shownM.toFixed(3), ariaLabel: "True length in metres" });
    const form = make("form", {}, "How many metres is that really?", field, make("button", { className: "primary" }, "Set the scale"));
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.choose(null);
      this.fixes.set({ metres_per_unit: Number(((this.frame.metresPerUnit * field.valueAsNumber) / shownM).toPrecision(6)) });
    });
    this.ask(form);
    field.select();
  }

  private setUp([a, b, c]: Vector3[]): void {
    const longest = Math.max(a.distanceTo(b), b.distanceTo(c), c.distanceTo(a));
    if (b.clone().sub(a).cross(c.clone().sub(a)).length() <= 0.1 * longest * longest) {
      this.choose("up");
      return this.world.hud.say("Those points lie almost on a line, so they do not tell a floor. Click three that make a wide triangle.");
    }
    const floor = new Plane().setFromCoplanarPoints(a, b, c);
    // A floor is seen from above.
    if (floor.distanceToPoint(this.world.stage.camera.position) < 0) floor.negate();
    this.fixes.set({ up: this.frame.directionInScan(floor.normal) });
  }

  private addVolume(role: Role, { point, normal }: Picked): void {
    const shape = new Object3D();
    shape.position.copy(point);
    const isOnFloor = normal.y > 0.7;
    const facing = isOnFloor || normal.y < -0.7 ? this.heading : normal;
    shape.rotation.y = Math.atan2(facing.x, facing.z);
    if (role === "section") {
      // Just in front of what was clicked, so that this goes, with all behind it. A floor keeps the room over it.
      const way = Math.abs(normal.y) > 0.7 ? UP.clone() : normal.clone().setY(0).normalize().negate();
      shape.position.addScaledVector(way, isOnFloor ? 2.2 : -0.1);
      shape.quaternion.setFromUnitVectors(UP, way);
    } else if (role === "keep") {
      shape.scale.set(6, this.kind === "sphere" ? 6 : 4, 6);
      shape.position.y += isOnFloor ? 1.5 : 0;
    } else {
      if (role === "blocker" && this.kind === "box") shape.scale.set(1, 2, 0.1);
      // A cut starts over the floor, so that it leaves no hole there.
      if (isOnFloor) shape.position.y += shape.scale.y / 2 + (role === "remove" ? 0.05 : 0);
    }
    shape.applyMatrix4(this.world.stored.matrix.clone().invert());
    if (role !== "section" && this.kind === "box") straighten(shape);
    const entry = shapeOf(role === "section" ? role : this.kind, shape, this.frame.metresPerUnit);
    if (role === "blocker") this.fixes.add("blockers", entry);
    else this.fixes.add("clips", role === "section" ? entry : { keep: role === "keep" ? "inside" : "outside", ...entry });
  }
}
