import { Raycaster, Vector2, Vector3 } from "three";
import type { World } from "../world";
import type { Look } from "./layers";

export interface Picked {
  point: Vector3;
  /** Of the surface, if the collision is there; else back along the ray. */
  normal: Vector3;
}

// A surface is several splats close together. One by itself is a floater.
const SURFACE_SPLATS = 3;
const SURFACE_DEPTH_M = 0.15;
// Collision this near to the splats is the better measure of them.
const SAME_SURFACE_M = 0.4;

export function rayAt(world: World, event: PointerEvent): Raycaster {
  const { left, top, width, height } = world.stage.canvas.getBoundingClientRect();
  const raycaster = new Raycaster();
  world.stage.camera.updateMatrixWorld();
  raycaster.setFromCamera(new Vector2((2 * (event.clientX - left)) / width - 1, 1 - (2 * (event.clientY - top)) / height), world.stage.camera);
  return raycaster;
}

/** The point that the person sees along the ray. */
export function pick(world: World, look: Look, raycaster: Raycaster): Picked | null {
  const { ray } = raycaster;
  const faces = world.collision.hitsAlong(raycaster).flatMap(({ face, point, distance }) => {
    const normal = face?.normal.clone().transformDirection(world.collision.group.matrix);
    return normal && normal.dot(ray.direction) < 0 ? [{ point, normal, distance }] : [];
  });
  if (look === "collision" || !world.splats) return faces.at(0) ?? null;
  const depths = world.splats.depthsAlong(raycaster).filter((depth) => depth > world.stage.camera.near);
  const depth = depths.find((first, index) => depths[index + SURFACE_SPLATS - 1] - first < SURFACE_DEPTH_M) ?? depths.at(0);
  if (depth === undefined) return faces.at(0) ?? null;
  return faces.find((face) => Math.abs(face.distance - depth) < SAME_SURFACE_M) ?? { point: ray.at(depth, new Vector3()), normal: ray.direction.clone().negate() };
}
