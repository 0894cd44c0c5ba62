import type { ChunkState } from "../collision";
import { Choice, make } from "../dom";
import type { World } from "../world";
import { CHUNK_COLOURS, type Layers, type Look } from "./layers";
import { dot, Region, row, section } from "./widgets";

/** The part of the panel that chooses what is drawn. */
export function showSection(world: World, layers: Layers): HTMLElement {
  const looks = new Choice<Look>({ scan: world.splats ? "Splats" : "Model", both: "Both", collision: "Collision" }, (look) => layers.show(look));
  const navmesh = make("input", { type: "checkbox", onchange: () => layers.toggleNavmesh() });
  const chunks = make("input", { type: "checkbox", onchange: () => layers.toggleChunks() });
  const radius = make("input", { type: "range", min: "1", max: "300", value: String(world.collision.radiusM), className: "grow", ariaLabel: "Streaming radius" });
  const radiusText = make("output");
  const legend = new Region("legend");
  const streaming = make("div", { className: "stack" }, row("Radius", radius, radiusText), legend.element);
  layers.onChange = () => {
    looks.show(layers.look);
    navmesh.checked = layers.showsNavmesh;
    chunks.checked = layers.showsChunks;
    streaming.hidden = !layers.showsChunks;
    radiusText.value = `${radius.value} m`;
    const counts = (Object.keys(CHUNK_COLOURS) as ChunkState[]).map((state) => ({ state, count: world.collision.chunks.filter((chunk) => chunk.state === state).length }));
    legend.show(counts, () => counts.map(({ state, count }) => make("span", {}, dot(CHUNK_COLOURS[state]), `${count} ${state}`)));
  };
  radius.addEventListener("input", () => {
    world.collision.radiusM = radius.valueAsNumber;
    layers.onChange();
  });
  for (const input of [navmesh, chunks, radius]) input.addEventListener("pointerup", () => setTimeout(() => input.blur()));
  layers.onChange();
  world.input.shortcuts.set("KeyV", () => layers.showNext()).set("KeyN", () => layers.toggleNavmesh()).set("KeyC", () => layers.toggleChunks());
  return section("Show", layers.hasScan && looks.element, row(make("label", {}, navmesh, "Navigation mesh"), make("label", {}, chunks, "Chunks")), streaming);
}
