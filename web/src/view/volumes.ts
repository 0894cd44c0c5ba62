import { ArrowHelper, BoxGeometry, type BufferGeometry, CylinderGeometry, DoubleSide, EdgesGeometry, Group, LineBasicMaterial, LineSegments, Mesh, MeshBasicMaterial, PlaneGeometry, type Raycaster, SphereGeometry, Vector3 } from "three";
import { TransformControls, type TransformControlsMode } from "three/addons/controls/TransformControls.js";
import type { World } from "../world";
import type { Fixes, List, Selection } from "./fixes";
import type { ScanFrame } from "./frame";
import { type Entry, type Kind, kindOf, pose, shapeOf } from "./shapes";

export const ROLES = {
  remove: { label: "Cut away", colour: "#ff6f6f" },
  keep: { label: "Keep only", colour: "#5ab4ff" },
  section: { label: "Section plane", colour: "#c792ff" },
  blocker: { label: "Blocker", colour: "#ffb454" },
};
export type Role = keyof typeof ROLES;

export function roleOf(list: List, entry: Entry): Role {
  return list === "blockers" ? "blocker" : entry.section ? "section" : entry.keep === "inside" ? "keep" : "remove";
}

const GEOMETRIES: Record<Kind, BufferGeometry> = {
  box: new BoxGeometry(),
  sphere: new SphereGeometry(0.5, 24, 12),
  cylinder: new CylinderGeometry(0.5, 0.5, 1, 24),
  section: new PlaneGeometry(4, 4).rotateX(-Math.PI / 2),
};
const OUTLINES = new Map(Object.values(GEOMETRIES).map((geometry) => [geometry, new EdgesGeometry(geometry, 10)]));

/** Draws the clips and blockers, and gives the selected one handles. */
export class Volumes {
  private readonly group = new Group();
  private readonly handles: TransformControls;
  private readonly selections = new Map<Mesh, Selection>();
  private readonly paints = new Map<string, { faces: MeshBasicMaterial; lines: LineBasicMaterial }>();
  private readonly arrow = new ArrowHelper(new Vector3(0, 1, 0), new Vector3(), 0.8, ROLES.section.colour);

  constructor(private readonly world: World, private readonly fixes: Fixes, private readonly frame: ScanFrame) {
    this.handles = new TransformControls(world.stage.camera, world.stage.canvas);
    this.handles.setSpace("local");
    this.handles.addEventListener("change", world.stage.redraw);
    this.handles.addEventListener("objectChange", () => this.keepRound());
    this.handles.addEventListener("mouseDown", () => world.rig.hold(true));
    this.handles.addEventListener("mouseUp", () => this.release());
    world.stored.add(this.group);
    world.stage.scene.add(this.handles.getHelper());
  }

  get handleMode(): TransformControlsMode {
    return this.handles.mode;
  }

  set handleMode(mode: TransformControlsMode) {
    this.handles.setMode(mode);
  }

  get isPointerOnHandle(): boolean {
    return this.handles.axis !== null;
  }

  /** The nearest one that the ray enters before `depthM`. One that holds the camera would otherwise catch every click. */
  find(raycaster: Raycaster, depthM: number): Selection | null {
    for (const { object, distance, face } of raycaster.intersectObjects(this.group.children, false)) {
      const mesh = object as Mesh;
      const enters = (face?.normal.clone().transformDirection(mesh.matrixWorld).dot(raycaster.ray.direction) ?? 0) < 0;
      if (distance < depthM + 0.02 && (enters || mesh.geometry === GEOMETRIES.section)) return this.selections.get(mesh) ?? null;
    }
    return null;
  }

  show(): void {
    if (this.handles.dragging) return;
    this.handles.detach();
    this.group.clear();
    this.selections.clear();
    const { values, selection } = this.fixes;
    for (const list of ["clips", "blockers"] as const) {
      for (const [index, entry] of values[list].entries()) {
        const isSelected = selection?.list === list && selection.index === index;
        const mesh = this.meshOf(entry, ROLES[roleOf(list, entry)].colour, isSelected);
        this.selections.set(mesh, { list, index });
        this.group.add(mesh);
        if (isSelected) this.handles.attach(entry.section ? mesh.add(this.arrow) : mesh);
      }
    }
    this.group.updateMatrixWorld(true);
    this.world.stage.redraw();
  }

  private meshOf(entry: Entry, color: string, isSelected: boolean): Mesh {
    const key = `${color} ${isSelected}`;
    const paint = this.paints.get(key) ?? {
      faces: new MeshBasicMaterial({ color, opacity: isSelected ? 0.3 : 0.16, transparent: true, depthWrite: false, side: DoubleSide }),
      lines: new LineBasicMaterial({ color, transparent: true, depthTest: !isSelected }),
    };
    this.paints.set(key, paint);
    const geometry = GEOMETRIES[kindOf(entry)];
    const [mesh, outline] = [new Mesh(geometry, paint.faces), new LineSegments(OUTLINES.get(geometry), paint.lines)];
    mesh.renderOrder = outline.renderOrder = 7;
    pose(mesh.add(outline), entry, this.frame.metresPerUnit);
    return mesh;
  }

  private keepRound(): void {
    const { object, axis, mode } = this.handles;
    const entry = this.fixes.selected;
    if (!object || !entry || mode !== "scale") return;
    const width = axis?.includes("X") ? object.scale.x : axis?.includes("Z") ? object.scale.z : entry.sphere ? object.scale.y : object.scale.x;
    if (entry.sphere) object.scale.setScalar(width);
    if (entry.cylinder) object.scale.setX(width).setZ(width);
  }

  private release(): void {
    const { object } = this.handles;
    const entry = this.fixes.selected;
    this.world.rig.hold(false);
    // The handles count as dragging until this event is over.
    if (object && entry) queueMicrotask(() => this.fixes.changeSelected(shapeOf(kindOf(entry), object, this.frame.metresPerUnit)));
  }
}
