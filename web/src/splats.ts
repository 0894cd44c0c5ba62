import { SparkRenderer, SplatMesh } from "@sparkjsdev/spark";
import { Group, type Intersection, type Raycaster, type Vector3 } from "three";
import { decoding, download } from "./download";
import { boxOf, type SplatFiles, type SplatTile } from "./scene";
import { drawInBatches } from "./splat_batches";
import type { Stage } from "./stage";

const UNSEEN_ERROR_RADIANS = 0.003; // two or three pixels
const REFINING_BONUS = 1.3; // for what is loaded, so that a viewer on the border does not fetch both levels by turns

interface Tile extends SplatTile {
  level: number;
  mesh?: SplatMesh;
  hasFailed?: boolean;
}

/** The scan. Each tile is drawn at the level that its distance calls for, within a budget for them all. */
export class Splats {
  readonly group = new Group();
  private readonly spark: SparkRenderer;
  private readonly tiles: Tile[];
  private readonly budget: number;
  private isLoading = false;

  constructor(readonly files: SplatFiles, private readonly stage: Stage, private readonly warn: (error: unknown) => void) {
    this.spark = new SparkRenderer({ renderer: stage.renderer, onDirty: stage.redraw, enableLod: false });
    drawInBatches(this.spark);
    this.tiles = files.tiles.map((tile) => ({ ...tile, level: tile.levels.length - 1 }));
    this.budget = files.max_drawn / (matchMedia("(pointer: coarse)").matches ? 2 : 1);
    this.group.matrixAutoUpdate = false;
    stage.scene.add(this.spark, this.group);
  }

  get drawn(): number {
    return this.tiles.reduce((sum, tile) => sum + tile.levels[tile.level].splats, 0);
  }

  set visible(isVisible: boolean) {
    this.spark.visible = isVisible;
  }

  /** Every tile at its coarsest. */
  async load(onProgress: (share: number) => void): Promise<void> {
    for (const [index, tile] of this.tiles.entries()) {
      await this.show(tile, tile.level, (share) => onProgress((index + share) / this.tiles.length));
    }
  }

  /** Sorts them for the camera, so that the first frame is whole. */
  async prepare(): Promise<void> {
    this.stage.scene.updateMatrixWorld();
    this.stage.camera.updateMatrixWorld();
    await this.spark.update({ scene: this.stage.scene, camera: this.stage.camera });
  }

  update(eye: Vector3): void {
    if (this.isLoading || !this.spark.visible) return;
    const local = eye.clone().applyMatrix4(this.group.matrix.clone().invert());
    const distances = this.tiles.map((tile) => boxOf(tile).distanceToPoint(local) + 1e-6);
    const levels = this.chooseLevels(distances);
    // Coarser ones go first, to keep within the budget, and then the nearest.
    const urgency = (index: number): number => (levels[index] > this.tiles[index].level ? 0 : distances[index]);
    const changed = [...this.tiles.keys()].filter((index) => levels[index] !== this.tiles[index].level && !this.tiles[index].hasFailed);
    if (changed.length === 0) return;
    const next = changed.reduce((best, index) => (urgency(index) < urgency(best) ? index : best));
    this.isLoading = true;
    this.show(this.tiles[next], levels[next])
      .catch((error) => {
        this.tiles[next].hasFailed = true;
        this.warn(error);
      })
      .finally(() => (this.isLoading = false));
  }

  /** The distances at which the ray meets fairly opaque splats, nearest first. */
  depthsAlong(raycaster: Raycaster): number[] {
    const hits: Intersection[] = [];
    for (const tile of this.tiles) tile.mesh?.raycast(raycaster, hits);
    return hits.map((hit) => hit.distance).sort((a, b) => a - b);
  }

  private chooseLevels(distances: number[]): number[] {
    const levels = this.tiles.map((tile) => tile.levels.length - 1);
    let count = this.tiles.reduce((sum, tile, index) => sum + tile.levels[levels[index]].splats, 0);
    for (;;) {
      let worst = -1;
      let worstError = UNSEEN_ERROR_RADIANS;
      const added = (index: number): number => this.tiles[index].levels[levels[index] - 1].splats - this.tiles[index].levels[levels[index]].splats;
      for (const [index, tile] of this.tiles.entries()) {
        const error = (tile.levels[levels[index]].error / distances[index]) * (tile.level < levels[index] ? REFINING_BONUS : 1);
        if (levels[index] > 0 && error > worstError && count + added(index) <= this.budget) [worst, worstError] = [index, error];
      }
      if (worst < 0) return levels;
      count += added(worst);
      levels[worst] -= 1;
    }
  }

  private async show(tile: Tile, level: number, onProgress?: (share: number) => void): Promise<void> {
    const fileName = tile.levels[level].file;
    const fileBytes = await download(fileName, onProgress);
    // Spark's compact form has half floats, which are 6 cm apart at 100 m from the origin.
    const mesh = await decoding(fileName, () => new SplatMesh({ fileBytes, fileName, extSplats: true, minRaycastOpacity: 0.3 }).initialized);
    tile.mesh?.removeFromParent().dispose();
    Object.assign(tile, { mesh, level });
    this.group.add(mesh);
    this.stage.redraw();
  }
}
