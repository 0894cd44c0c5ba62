// The page that `gscollide view` serves.
import { button, make } from "../dom";
import { messageOf } from "../download";
import { curtain } from "../hud";
import type { Triple } from "../scene";
import { World } from "../world";
import { Editor } from "./editor";
import { ScanFrame, textOf } from "./frame";
import { Layers } from "./layers";
import { Markers } from "./markers";
import { pick, rayAt } from "./pointing";
import { server, type State } from "./server";
import { showSection } from "./show_section";
import { Trouble } from "./trouble";
import { Region, row } from "./widgets";
import "./panel.css";

const POLL_MS = 400;

class Page {
  private readonly frame: ScanFrame;
  private readonly layers: Layers;
  private readonly trouble: Trouble;
  private readonly editor: Editor | null;
  private readonly markers: Markers;
  private picked: Triple | null = null;
  private readonly pickedText = make("output", { id: "picked" });
  private readonly copy = button("Copy", () => void navigator.clipboard.writeText(this.pickedText.value).catch(this.world.hud.say));
  private readonly progress = make("progress", { max: 1 });
  private readonly status = make("p", { id: "status", className: "note", role: "status" });
  private readonly warnings = new Region();

  constructor(private readonly world: World, state: State) {
    this.frame = new ScanFrame(world);
    this.layers = new Layers(world);
    this.trouble = new Trouble(world, this.frame);
    this.markers = new Markers(world);
    this.editor = state.saved && new Editor(world, this.frame, state, state.saved);
    const point = row(make("p", { className: "fact grow" }, make("span", {}, "Picked point, in the file's coordinates"), this.pickedText), this.copy);
    document.body.append(
      make("aside", {},
        make("div", { className: "scroll" }, showSection(world, this.layers), make("section", {}, point), ...(this.editor?.sections ?? []), this.trouble.element, this.warnings.element),
        make("footer", { className: "stack" }, this.editor?.footer ?? null, this.progress, this.status)),
    );
    world.hud.moreKeys = [["Click", "Pick a point"], ["V N C", "Look, navmesh, chunks"]];
    if (this.editor) world.hud.moreKeys.push(["Ctrl Z", "Undo"], ["Ctrl S", "Save and rebuild"]);
    world.input.onClick = (event) => this.click(event);
    this.editor?.fixes.onChange(() => this.mark());
    this.mark();
  }

  async follow(state: State): Promise<void> {
    const { scene, work } = state;
    if (!scene) return;
    const isNewBuild = scene.collision !== this.world.file.collision;
    if (isNewBuild) await this.world.load(scene);
    this.editor?.follow(state, isNewBuild);
    if (isNewBuild) this.mark();
    this.trouble.follow(state);
    this.warnings.show(state.warnings, () => state.warnings.map((warning) => make("p", { className: "notice warning" }, `${warning[0].toUpperCase()}${warning.slice(1)}.`)));
    this.progress.hidden = !work;
    this.progress.value = work?.done ?? 0;
    const idle = `${scene.triangles.toLocaleString("en")} triangles${this.editor ? (this.editor.fixes.isDirty ? " · unsaved changes" : " · nothing to save") : ""}`;
    this.tell(work ? `${work.task === "building" ? "Rebuilding" : "Checking"}: ${work.stage}, ${Math.round(100 * work.done)} %` : idle, work?.task ?? "none");
    await this.layers.loadNavmesh(state.walk?.navmesh ?? null);
  }

  async poll(): Promise<never> {
    for (;;) {
      await server.state().then((state) => this.follow(state)).catch((error) => this.tell(messageOf(error), "lost"));
      await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    }
  }

  private tell(text: string, work: string): void {
    this.status.textContent = text;
    document.body.dataset.work = work;
  }

  private click(event: PointerEvent): void {
    const raycaster = rayAt(this.world, event);
    const picked = pick(this.world, this.layers.look, raycaster);
    if (this.editor?.takeClick(raycaster, picked) && this.editor.fixes.selection) return;
    this.picked = picked && this.frame.pointInScan(picked.point);
    this.mark();
  }

  private mark(): void {
    const { picked, frame, world: { rig: { spawn } } } = this;
    this.pickedText.value = picked ? textOf(picked, frame.metresPerUnit) : "Click in the scene";
    this.copy.disabled = !picked;
    this.markers.show([
      ...(spawn ? [{ position: spawn.position, colour: "#eef1f5", label: "S" }] : []),
      ...(picked ? [{ position: frame.pointInWorld(picked), colour: "#58d6a0", label: "" }] : []),
    ]);
    this.trouble.mark();
  }
}

async function main(): Promise<void> {
  const state = await server.state();
  if (!state.scene) throw new Error("The collision is still being made. Reload the page when gscollide view has printed its address.");
  const world = await World.open(state.scene);
  const page = new Page(world, state);
  world.start();
  await page.poll();
}

main().catch(curtain.fail);
