// Decomposes a welded OBJ with V-HACD 4, and prints the CPU seconds of the decomposition alone.
// usage: node vhacd.mjs IN.obj PIECES OUT.obj
import { readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";

// Its WebAssembly loader expects CommonJS.
globalThis.require = createRequire(import.meta.url);
globalThis.__dirname = ".";
const { ConvexMeshDecomposition } = await import("vhacd-js/lib/vhacd.js");

const [input, pieces, output] = process.argv.slice(2);
const lines = readFileSync(input, "utf8").split("\n");
const numbers = (tag) => lines.filter((line) => line.startsWith(tag)).flatMap((line) => line.split(" ").slice(1).map(Number));
const mesh = { positions: Float64Array.from(numbers("v ")), indices: Uint32Array.from(numbers("f "), (i) => i - 1) };

const decomposer = await ConvexMeshDecomposition.create();
const started = process.cpuUsage();
const hulls = decomposer.computeConvexHulls(mesh, { maxHulls: Number(pieces), maxVerticesPerHull: 32 });
const used = process.cpuUsage(started);

let text = "";
let first = 1;
for (const [index, { positions, indices }] of hulls.entries()) {
  text += `o hull${index}\n`;
  for (let i = 0; i < positions.length; i += 3) text += `v ${positions.slice(i, i + 3).join(" ")}\n`;
  for (let i = 0; i < indices.length; i += 3) text += `f ${indices.slice(i, i + 3).map((v) => v + first).join(" ")}\n`;
  first += positions.length / 3;
}
writeFileSync(output, text);
console.log((used.user + used.system) / 1e6);
