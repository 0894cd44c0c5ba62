// What can be drawn in place of the scan, or over it. Splats write no depth, so the collision supplies it.
import { Box3Helper, type BufferGeometry, Color, Group, type Material, Mesh, MeshBasicMaterial, ShaderMaterial } from "three";
import type { Chunk, ChunkState } from "../collision";
import { downloadGeometry } from "../download";
import type { World } from "../world";

export type Look = "scan" | "collision" | "both";

export const CHUNK_COLOURS: Record<ChunkState, string> = { loaded: "#58d6a0", loading: "#ffb454", unloaded: "#7d8796", failed: "#ff6f6f" };

function slopeMaterial(maxSlopeDegrees: number): ShaderMaterial {
  return new ShaderMaterial({
    uniforms: { opacity: { value: 1 }, leastUp: { value: Math.cos((maxSlopeDegrees * Math.PI) / 180) } },
    vertexShader: `
      varying vec3 fromEye;
      void main() {
        fromEye = (modelMatrix * vec4(position, 1.0)).xyz - cameraPosition;
        gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0);
      }`,
    fragmentShader: `
      uniform float opacity, leastUp;
      varying vec3 fromEye;
      void main() {
        vec3 normal = normalize(cross(dFdx(fromEye), dFdy(fromEye)));
        vec3 paint = normal.y > leastUp ? vec3(0.36, 0.78, 0.56) : vec3(0.72, 0.76, 0.84);
        float light = 0.58 + 0.22 * dot(normal, vec3(0.48, 0.8, 0.36)) + 0.2 * abs(dot(normal, normalize(fromEye)));
        gl_FragColor = vec4(paint * light, opacity);
      }`,
    transparent: true,
    polygonOffset: true,
    polygonOffsetFactor: 1,
    polygonOffsetUnits: 1,
  });
}

function drawn(geometry: BufferGeometry, material: Material, renderOrder: number): Mesh {
  return Object.assign(new Mesh(geometry, material), { renderOrder });
}

export class Layers {
  look: Look = "scan";
  onChange: () => void = () => {};
  private readonly depth = new MeshBasicMaterial({ colorWrite: false, transparent: true, polygonOffset: true, polygonOffsetFactor: 2, polygonOffsetUnits: 2 });
  private readonly faces: ShaderMaterial;
  private readonly edges = new MeshBasicMaterial({ wireframe: true, transparent: true, depthWrite: false });
  private readonly navmesh = new Group();
  private readonly boxes = new Group();
  private readonly navmeshMaterials = [
    new MeshBasicMaterial({ color: 0x2f9bff, opacity: 0.45, transparent: true, depthWrite: false }),
    new MeshBasicMaterial({ color: 0xcfe8ff, opacity: 0.7, transparent: true, depthWrite: false, wireframe: true }),
  ];
  private navmeshAddress: string | null = null;

  constructor(private readonly world: World) {
    this.faces = slopeMaterial(world.file.agent.max_slope_degrees);
    this.navmesh.visible = this.boxes.visible = false;
    // Both are in the coordinates of the collision's files.
    const placed = new Group();
    placed.matrixAutoUpdate = false;
    placed.matrix = world.collision.group.matrix;
    world.stage.scene.add(placed.add(this.navmesh, this.boxes));
    world.collision.onChange = (chunk) => this.dress(chunk);
    for (const chunk of world.collision.chunks) this.dress(chunk);
    this.show(this.hasScan ? "scan" : "collision");
  }

  get hasScan(): boolean {
    return this.world.splats !== null || this.world.model.children.length > 0;
  }

  get showsNavmesh(): boolean {
    return this.navmesh.visible;
  }

  get showsChunks(): boolean {
    return this.boxes.visible;
  }

  show(look: Look): void {
    this.look = look;
    if (this.world.splats) this.world.splats.visible = look !== "collision";
    this.world.model.visible = look !== "collision";
    this.faces.visible = this.edges.visible = look !== "scan";
    this.faces.uniforms.opacity.value = look === "both" ? 0.25 : 1;
    this.edges.color.set(look === "both" ? 0x35ffb0 : 0x10141a);
    this.edges.opacity = look === "both" ? 0.55 : 0.3;
    this.changed();
  }

  showNext(): void {
    if (this.hasScan) this.show(({ scan: "both", both: "collision", collision: "scan" } as const)[this.look]);
  }

  toggleNavmesh(): void {
    this.navmesh.visible = !this.navmesh.visible;
    this.changed();
  }

  toggleChunks(): void {
    this.boxes.visible = !this.boxes.visible;
    this.changed();
  }

  async loadNavmesh(address: string | null): Promise<void> {
    if (address === this.navmeshAddress) return;
    this.navmeshAddress = address;
    const geometry = address === null ? null : await downloadGeometry(address);
    if (address !== this.navmeshAddress) return;
    (this.navmesh.children.at(0) as Mesh | undefined)?.geometry.dispose();
    this.navmesh.clear();
    // Its few large triangles cut corners off a rough floor.
    if (geometry) this.navmesh.add(...this.navmeshMaterials.map((material) => drawn(geometry, material, 4))).position.setY(0.06);
    this.changed();
  }

  private dress(chunk: Chunk): void {
    const { mesh } = chunk;
    if (mesh?.children.length === 0) mesh.add(...[this.depth, this.faces, this.edges].map((material, index) => drawn(mesh.geometry, material, index + 1)));
    for (const box of this.boxes.children as Box3Helper[]) box.dispose();
    this.boxes.clear();
    for (const { box, state } of this.world.collision.chunks) {
      const helper = new Box3Helper(box, new Color(CHUNK_COLOURS[state]));
      Object.assign(helper.material, { depthTest: false, transparent: true });
      helper.renderOrder = state === "unloaded" ? 5 : 6;
      this.boxes.add(helper);
    }
    this.changed();
  }

  private changed(): void {
    this.onChange();
    this.world.stage.redraw();
  }
}
