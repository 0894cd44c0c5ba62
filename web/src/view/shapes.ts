// The entries of an edits file, and how each maps to the position, turn and scale of an object of unit size.
import { Euler, MathUtils, Matrix4, type Object3D, type Quaternion, Vector3 } from "three";
import type { Triple } from "../scene";

export interface Entry {
  name?: string;
  keep?: "inside" | "outside";
  box?: { centre: Triple; size: Triple; rotation_degrees?: Triple; rotation_xyzw?: [number, number, number, number] };
  sphere?: { centre: Triple; radius: number };
  cylinder?: { from: Triple; to: Triple; radius: number };
  section?: { point: Triple; normal: Triple };
}

export type Kind = "box" | "sphere" | "cylinder" | "section";

const KINDS: Kind[] = ["box", "sphere", "cylinder", "section"];
const AXIS = new Vector3(0, 1, 0);
// About the fixed X, then Y, then Z.
const ORDER = "ZYX";

export function kindOf(entry: Entry): Kind {
  return KINDS.find((kind) => entry[kind]) ?? "box";
}

/** To about a tenth of a millimetre, whatever the unit. */
export function tidy(value: number, metresPerUnit = 1): number {
  return Number(value.toFixed(MathUtils.clamp(4 + Math.round(Math.log10(metresPerUnit)), 0, 12))) + 0;
}

export function tripleOf(vector: Vector3, metresPerUnit = 1): Triple {
  return vector.toArray().map((part) => tidy(part, metresPerUnit)) as Triple;
}

export function pose(object: Object3D, { box, sphere, cylinder, section }: Entry, metresPerUnit: number): void {
  const { position, quaternion, scale } = object;
  quaternion.identity();
  if (box) {
    position.fromArray(box.centre);
    scale.fromArray(box.size);
    if (box.rotation_xyzw) quaternion.fromArray(box.rotation_xyzw).normalize();
    if (box.rotation_degrees) quaternion.setFromEuler(new Euler(...(box.rotation_degrees.map(MathUtils.degToRad) as Triple), ORDER));
  } else if (sphere) {
    position.fromArray(sphere.centre);
    scale.setScalar(2 * sphere.radius);
  } else if (cylinder) {
    const along = new Vector3(...cylinder.to).sub(new Vector3(...cylinder.from));
    position.fromArray(cylinder.from).addScaledVector(along, 0.5);
    scale.set(2 * cylinder.radius, along.length(), 2 * cylinder.radius);
    quaternion.setFromUnitVectors(AXIS, along.normalize());
  } else if (section) {
    position.fromArray(section.point);
    scale.setScalar(1 / metresPerUnit);
    quaternion.setFromUnitVectors(AXIS, new Vector3(...section.normal).normalize());
  }
}

export function degreesOf(turn: Quaternion): Triple {
  const { x, y, z } = new Euler().setFromQuaternion(turn, ORDER);
  return tripleOf(new Vector3(x, y, z).multiplyScalar(MathUtils.RAD2DEG), 0.001);
}

/** The same box, with its sides named after the axes that they are nearest to, so that it needs the least turn. */
export function straighten({ quaternion, scale }: Object3D): void {
  const sides = [0, 1, 2].map((axis) => ({ way: new Vector3().setComponent(axis, 1).applyQuaternion(quaternion), length: scale.getComponent(axis) }));
  const [x, y, z] = [0, 1, 2].map((axis) => {
    sides.sort((a, b) => Math.abs(a.way.getComponent(axis)) - Math.abs(b.way.getComponent(axis)));
    const [side] = sides.splice(-1);
    if (side.way.getComponent(axis) < 0) side.way.negate();
    return side;
  });
  quaternion.setFromRotationMatrix(new Matrix4().makeBasis(x.way, y.way, x.way.clone().cross(y.way)));
  scale.set(x.length, y.length, z.length);
}

/** The inverse of `pose`. A round shape takes its width from x. */
export function shapeOf(kind: Kind, { position, quaternion, scale }: Object3D, metresPerUnit: number): Entry {
  const place = (point: Vector3): Triple => tripleOf(point, metresPerUnit);
  const size = new Vector3(...scale.toArray().map((part) => Math.max(Math.abs(part), 0.005 / metresPerUnit)));
  const along = AXIS.clone().applyQuaternion(quaternion);
  if (kind === "section") return { section: { point: place(position), normal: tripleOf(along, 10) } };
  if (kind === "sphere") return { sphere: { centre: place(position), radius: tidy(size.x / 2, metresPerUnit) } };
  if (kind === "cylinder") {
    const end = (share: number): Triple => place(position.clone().addScaledVector(along, share * size.y));
    return { cylinder: { from: end(-0.5), to: end(0.5), radius: tidy(size.x / 2, metresPerUnit) } };
  }
  const degrees = degreesOf(quaternion);
  return { box: { centre: place(position), size: place(size), ...(degrees.some(Boolean) && { rotation_degrees: degrees }) } };
}

/** Why the command line would refuse it, or null. */
export function faultOf({ box, sphere, cylinder, section }: Entry): string | null {
  if (box?.size.some((part) => part <= 0)) return "Each side of a box must be longer than 0.";
  if (((sphere ?? cylinder)?.radius ?? 1) <= 0) return "A radius must be more than 0.";
  if (cylinder && String(cylinder.from) === String(cylinder.to)) return "The two ends of a cylinder must differ.";
  if (section && !section.normal.some(Boolean)) return "A plane's normal cannot be 0, 0, 0.";
  return null;
}
