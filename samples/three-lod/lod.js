// @ts-check
import * as THREE from "three";
import { MeshoptDecoder } from "three/addons/libs/meshopt_decoder.module.js";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";

/**
 * Builds a THREE.LOD from a manifest of `lodchain build`, in any of its layouts. The model keeps its coordinates.
 * @param {string} manifestUrl
 * @returns {Promise<THREE.LOD>}
 */
export async function loadLod(manifestUrl) {
  const url = new URL(manifestUrl, location.href);
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${manifestUrl}: ${response.status} ${response.statusText}`);
  const manifest = await response.json();
  if (manifest.version !== 1 || manifest.kind !== "mesh") throw new Error(`${manifestUrl}: not a version 1 mesh chain`);

  // THREE.LOD measures from its own origin, and the manifest from the centre of the bounds.
  const lod = new THREE.LOD();
  lod.position.fromArray(manifest.bounds.min).lerp(new THREE.Vector3().fromArray(manifest.bounds.max), 0.5);
  const loader = new GLTFLoader().setMeshoptDecoder(MeshoptDecoder);
  for (const [index, level] of manifest.levels.entries()) {
    if (level.distance >= manifest.cull.distance) break;
    const gltf = await loader.loadAsync(new URL(encodeURIComponent(level.file), url).href);
    if (manifest.layout !== "split") await keepOnlyLevel(gltf, index);
    gltf.scene.animations = gltf.animations;
    gltf.scene.position.sub(lod.position);
    lod.addLevel(gltf.scene, level.distance);
  }
  lod.addLevel(new THREE.Object3D(), manifest.cull.distance);
  return lod;
}

/**
 * In a file that holds every level, the nodes of level n are named <Name>_LODn.
 * @param {import("three/addons/loaders/GLTFLoader.js").GLTF} gltf
 * @param {number} level
 * @returns {Promise<void>}
 */
async function keepOnlyLevel(gltf, level) {
  const { parser } = gltf;
  for (const [index, node] of parser.json.nodes.entries()) {
    const coarser = node.extensions?.MSFT_lod?.ids[level - 1];
    const isOtherLevel = /_LOD\d+$/.test(node.name ?? "") && !node.name.endsWith(`_LOD${level}`) && !node.children;
    if (!isOtherLevel) continue;
    const object = await parser.getDependency("node", index);
    if (coarser !== undefined) object.parent?.add(await parser.getDependency("node", coarser));
    object.removeFromParent();
  }
}
