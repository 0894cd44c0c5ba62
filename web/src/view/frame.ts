import { Matrix4, Quaternion, Vector3 } from "three";
import { matrixOf, type Triple } from "../scene";
import type { World } from "../world";
import type { Values } from "./server";
import { tripleOf } from "./shapes";

const UP = new Vector3(0, 1, 0);

/** Converts between the world and the scan's stored coordinates, and shows an up or a unit before it is built. */
export class ScanFrame {
  constructor(private readonly world: World) {}

  get metresPerUnit(): number {
    return this.world.stored.matrix.getMaxScaleOnAxis();
  }

  get up(): Triple {
    return this.directionInScan(UP);
  }

  pointInScan(point: Vector3): Triple {
    return tripleOf(point.clone().applyMatrix4(this.toScan), this.metresPerUnit);
  }

  directionInScan(direction: Vector3): Triple {
    return tripleOf(direction.clone().transformDirection(this.toScan), 10);
  }

  pointInWorld(point: Triple): Vector3 {
    return new Vector3(...point).applyMatrix4(this.world.stored.matrix);
  }

  apply({ up, metres_per_unit, spawn }: Values): void {
    const matrix = matrixOf(this.world.file.matrix);
    const tilted = up && new Vector3(...up).transformDirection(matrix);
    if (tilted && tilted.distanceTo(UP) > 1e-5) matrix.premultiply(new Matrix4().makeRotationFromQuaternion(new Quaternion().setFromUnitVectors(tilted, UP)));
    const growth = (metres_per_unit ?? 0) / matrix.getMaxScaleOnAxis() || 1;
    if (Math.abs(growth - 1) > 1e-6) matrix.scale(new Vector3().setScalar(growth));
    if (!matrix.equals(this.world.stored.matrix)) this.world.place(matrix);
    this.world.placeSpawn();
    if (spawn) this.world.rig.spawn = { position: this.pointInWorld(spawn.position), heading: new Vector3(...spawn.heading).transformDirection(matrix) };
  }

  private get toScan(): Matrix4 {
    return this.world.stored.matrix.clone().invert();
  }
}

/** As a flag takes it, such as 1.25,0,-3. */
export function textOf(point: Triple, metresPerUnit = 1): string {
  const decimals = Math.max(0, 3 + Math.round(Math.log10(metresPerUnit)));
  return point.map((part) => Number(part.toFixed(decimals)) + 0).join(",");
}
