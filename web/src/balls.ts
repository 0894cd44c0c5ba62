import { Color, Mesh, MeshStandardMaterial, SphereGeometry, Vector3 } from "three";
import { type Body, type Physics, TICK_SECONDS } from "./physics";
import type { Stage } from "./stage";

const RADIUS_M = 0.11;
const THROW_SPEED = 7;
const MOST_BALLS = 20;

export class Balls {
  private balls: { body: Body; mesh: Mesh<SphereGeometry, MeshStandardMaterial> }[] = [];
  private readonly geometry = new SphereGeometry(RADIUS_M, 24, 16);
  private thrown = 0;

  constructor(private readonly physics: Physics, private readonly stage: Stage) {}

  get newest(): Vector3 | undefined {
    return this.balls.at(-1)?.mesh.position;
  }

  throw(): void {
    const { camera } = this.stage;
    const way = camera.getWorldDirection(new Vector3());
    const start = camera.position.clone().addScaledVector(way, RADIUS_M).setY(camera.position.y - 2 * RADIUS_M);
    const body = this.physics.addBall(RADIUS_M, start, way.multiplyScalar(THROW_SPEED).setY(way.y + 1));
    const color = new Color().setHSL((0.07 + 0.38 * this.thrown++) % 1, 0.85, 0.5);
    const mesh = new Mesh(this.geometry, new MeshStandardMaterial({ color, roughness: 0.4 }));
    this.physics.follow(body, mesh);
    this.stage.scene.add(mesh);
    this.balls.push({ body, mesh });
    this.keep((index) => index >= this.balls.length - MOST_BALLS);
  }

  clear(): void {
    this.keep(() => false);
  }

  /** Those that fall under `lowestM` are lost. */
  tick(lowestM: () => number): void {
    if (this.balls.length === 0) return;
    this.physics.world.Step(TICK_SECONDS, 1);
    for (const { body, mesh } of this.balls) if (this.physics.follow(body, mesh)) this.stage.redraw();
    const bottom = lowestM();
    this.keep((index) => this.balls[index].mesh.position.y > bottom);
  }

  private keep(stays: (index: number) => boolean): void {
    this.balls = this.balls.filter(({ body, mesh }, index) => {
      if (stays(index)) return true;
      this.physics.remove(body);
      mesh.removeFromParent().material.dispose();
      this.stage.redraw();
      return false;
    });
  }
}
