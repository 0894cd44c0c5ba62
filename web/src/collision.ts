import { Box3, DoubleSide, Group, type Intersection, Mesh, MeshBasicMaterial, type Raycaster, Vector3 } from "three";
import { downloadGeometry, downloadJson } from "./download";
import type { Body, Physics } from "./physics";
import { boxOf, type ChunkIndex } from "./scene";

export type ChunkState = "unloaded" | "loading" | "loaded" | "failed";

export interface Chunk {
  address: string;
  /** In the coordinates of its file. */
  box: Box3;
  state: ChunkState;
  mesh?: Mesh;
  body?: Body | null;
}

const HYSTERESIS_M = 10;
const GUARD_M = 2;
const MOST_DOWNLOADS = 4;
const RETRY_MS = 5000;
const UNSEEN = new MeshBasicMaterial({ visible: false, side: DoubleSide });

/** Keeps the chunks within a radius in the physics world, by the rules of the C++ streamer. */
export class Collision {
  readonly group = new Group();
  chunks: Chunk[] = [];
  radiusM = 100;
  /** Told of every chunk whose state has changed. */
  onChange: (chunk: Chunk) => void = () => {};

  constructor(private readonly physics: Physics, private readonly warn: (error: unknown) => void) {
    this.group.matrixAutoUpdate = false;
  }

  get bounds(): Box3 {
    return this.chunks.reduce((all, chunk) => all.union(chunk.box), new Box3()).applyMatrix4(this.group.matrix);
  }

  static async list(index: string): Promise<Chunk[]> {
    const folder = index.slice(0, index.lastIndexOf("/") + 1);
    const { chunks } = await downloadJson<ChunkIndex>(index);
    return chunks.map((entry) => ({ address: folder + encodeURIComponent(entry.file), box: boxOf(entry), state: "unloaded" }));
  }

  replace(chunks: Chunk[]): void {
    const old = this.chunks;
    this.chunks = chunks;
    for (const chunk of old) this.unload(chunk);
  }

  /** After the group's matrix has changed. */
  placeBodies(): void {
    for (const chunk of this.chunks) {
      if (chunk.body) this.physics.remove(chunk.body);
      chunk.body = chunk.mesh && this.physics.addMesh(chunk.mesh.geometry, this.group.matrix);
    }
  }

  /** Whether a body there has all the collision that it could touch. */
  isLoadedAt(point: Vector3): boolean {
    return this.chunks.every((chunk) => chunk.state === "loaded" || this.distanceM(chunk, point) > GUARD_M);
  }

  /** Throws if a chunk fails. */
  async loadAt(point: Vector3): Promise<void> {
    const near = this.chunks.filter((chunk) => chunk.state === "unloaded" && this.distanceM(chunk, point) <= GUARD_M);
    await Promise.all(near.map((chunk) => this.load(chunk)));
  }

  update(focus: Vector3): void {
    const ranked = this.chunks.map((chunk) => ({ chunk, distanceM: this.distanceM(chunk, focus) })).sort((a, b) => a.distanceM - b.distanceM);
    let downloads = this.chunks.filter((chunk) => chunk.state === "loading").length;
    for (const { chunk, distanceM } of ranked) {
      if (chunk.state === "loaded" && distanceM > this.radiusM + HYSTERESIS_M) this.unload(chunk);
      if (chunk.state === "unloaded" && distanceM <= this.radiusM && downloads++ < MOST_DOWNLOADS) this.load(chunk).catch(this.warn);
    }
  }

  /** Nearest first, on either side of the triangles. */
  hitsAlong(raycaster: Raycaster): Intersection[] {
    this.group.updateMatrixWorld(true);
    return raycaster.intersectObjects(this.group.children, false);
  }

  private distanceM(chunk: Chunk, point: Vector3): number {
    const box = chunk.box.clone().applyMatrix4(this.group.matrix);
    return box.distanceToPoint(new Vector3(point.x, box.min.y, point.z));
  }

  private setState(chunk: Chunk, state: ChunkState): void {
    chunk.state = state;
    this.onChange(chunk);
  }

  private async load(chunk: Chunk): Promise<void> {
    this.setState(chunk, "loading");
    try {
      const geometry = await downloadGeometry(chunk.address);
      if (!this.chunks.includes(chunk)) return;
      chunk.body = this.physics.addMesh(geometry, this.group.matrix);
      this.group.add((chunk.mesh = new Mesh(geometry, UNSEEN)));
      this.setState(chunk, "loaded");
    } catch (error) {
      if (!this.chunks.includes(chunk)) return;
      this.setState(chunk, "failed");
      setTimeout(() => this.setState(chunk, "unloaded"), RETRY_MS);
      throw error;
    }
  }

  private unload(chunk: Chunk): void {
    if (chunk.body) this.physics.remove(chunk.body);
    chunk.mesh?.removeFromParent().geometry.dispose();
    chunk.mesh = chunk.body = undefined;
    this.setState(chunk, "unloaded");
  }
}
