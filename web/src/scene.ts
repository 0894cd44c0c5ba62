// What gscollide tells a page of its scene. The world is in metres with Y up.
import { Box3, Matrix4, Vector3 } from "three";

export type Triple = [number, number, number];
/** Four rows of four. */
export type Rows = number[][];

export interface Bounds {
  min: Triple;
  max: Triple;
}

export interface Spawn {
  position: Triple;
  heading: Triple;
}

export interface Agent {
  radius_m: number;
  height_m: number;
  step_height_m: number;
  max_slope_degrees: number;
}

export interface SplatTile extends Bounds {
  /** The finest comes first. `error` is the size of the detail that a level loses, in the unit of the files. */
  levels: { file: string; splats: number; error: number }[];
}

export interface SplatFiles {
  /** From the scan's stored coordinates to those of these files. */
  matrix: Rows;
  max_drawn: number;
  tiles: SplatTile[];
}

export interface ChunkIndex {
  chunks: (Bounds & { file: string; triangles: number })[];
}

export interface SceneFile {
  version: 1;
  name: string;
  /** From the scan's stored coordinates to those of the collision and the spawn. */
  matrix: Rows;
  spawn: Spawn | null;
  agent: Agent;
  splats: SplatFiles | null;
  /** The address of a ChunkIndex. */
  collision: string;
  /** The address of a .glb in stored coordinates, which is drawn in place of splats. */
  model: string | null;
}

export function matrixOf(rows: Rows): Matrix4 {
  return new Matrix4().fromArray(rows.flat()).transpose();
}

export function boxOf(bounds: Bounds): Box3 {
  return new Box3(new Vector3(...bounds.min), new Vector3(...bounds.max));
}
