import type { SparkRenderer } from "@sparkjsdev/spark";
import { BufferAttribute, InstancedBufferGeometry } from "three";

const QUADS = 4096;

/**
 * Spark draws an instance for each splat, which a browser without a GPU turns into as many draw calls. This makes it
 * draw thousands in one, with each quad's number in its z. It relies on the shader of the version in package.json.
 */
export function drawInBatches(spark: SparkRenderer): void {
  const [corners, indices] = [new Float32Array(12 * QUADS), new Uint16Array(6 * QUADS)];
  for (let quad = 0; quad < QUADS; quad++) {
    corners.set([-1, -1, quad, 1, -1, quad, 1, 1, quad, -1, 1, quad], 12 * quad);
    indices.set([0, 1, 2, 0, 2, 3].map((corner) => 4 * quad + corner), 6 * quad);
  }
  const geometry = new InstancedBufferGeometry().setAttribute("position", new BufferAttribute(corners, 3));
  spark.geometry = geometry.setIndex(new BufferAttribute(indices, 1));

  const { material } = spark;
  const splatCount = (material.uniforms.splatCount = { value: 0 });
  material.vertexShader = material.vertexShader.replaceAll("gl_InstanceID", "slot").replace(
    "void main() {",
    `uniform int splatCount;
     void main() {
       int slot = gl_InstanceID * ${QUADS} + int(position.z);
       gl_Position = vec4(0.0, 0.0, 2.0, 1.0);
       if (slot >= splatCount) return;`,
  );
  const prepare = spark.onBeforeRender.bind(spark);
  spark.onBeforeRender = (renderer, scene, camera) => {
    prepare(renderer, scene, camera);
    splatCount.value = geometry.instanceCount;
    geometry.instanceCount = Math.ceil(splatCount.value / QUADS);
  };
}
