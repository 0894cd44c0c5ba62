// The part of the panel that changes the scan's settings and edits, and saves them.
import type { Raycaster } from "three";
import { button, type Child, Choice, make } from "../dom";
import { isTyping } from "../input";
import type { Triple } from "../scene";
import type { World } from "../world";
import { Fixes } from "./fixes";
import { type ScanFrame, textOf } from "./frame";
import { Inspector } from "./inspector";
import type { Picked } from "./pointing";
import type { Saved, State } from "./server";
import { type Tool, Tools, type VolumeKind } from "./tools";
import { ROLES, Volumes } from "./volumes";
import { Region, row, section } from "./widgets";

function nameOf(up: Triple): string {
  const axis = up.findIndex((part) => Math.abs(part) > 0.99999);
  return axis < 0 ? textOf(up) : `${up[axis] < 0 ? "−" : "+"}${"xyz"[axis]}`;
}

export class Editor {
  readonly fixes: Fixes;
  readonly sections: HTMLElement[];
  readonly footer: HTMLElement;
  private readonly tools: Tools;
  private readonly volumes: Volumes;
  private readonly inspector: Inspector;
  private readonly toolButtons = new Map<Tool, HTMLButtonElement>();
  private readonly facts = { up: make("output"), scale: make("output"), spawn: make("output") };
  private readonly notices = new Region();
  private readonly undo = button("Undo", () => this.fixes.undo());
  private readonly redo = button("Redo", () => this.fixes.redo());
  private readonly save = button("Save and rebuild", () => void this.fixes.save(), { className: "primary grow" });

  constructor(private readonly world: World, private readonly frame: ScanFrame, private state: State, saved: Saved) {
    this.fixes = new Fixes(saved, state.draft);
    this.tools = new Tools(world, this.fixes, frame);
    this.volumes = new Volumes(world, this.fixes, frame);
    this.inspector = new Inspector(this.fixes, this.volumes, world.hud.say);
    const kinds: Choice<VolumeKind> = new Choice<VolumeKind>({ box: "Box", sphere: "Sphere", cylinder: "Cylinder" }, (kind) => kinds.show((this.tools.kind = kind)));
    kinds.show(this.tools.kind);
    const fact = (label: string, value: HTMLElement, ...actions: HTMLElement[]): HTMLElement => row(make("p", { className: "fact grow" }, make("span", {}, label), value), ...actions);
    const flip = button("Flip", () => this.fixes.set({ up: frame.up.map((part) => 0 - part) as Triple }), { title: "Turn the scan upside down" });
    this.sections = [
      section("Set up",
        fact("Up", this.facts.up, flip, this.toolButton("up", "From floor")),
        fact("Scale", this.facts.scale, this.toolButton("scale", "Measure")),
        fact("Spawn", this.facts.spawn, this.toolButton("spawn", "Set spawn"))),
      section("Edit the collision",
        kinds.element,
        make("div", { className: "pairs" }, ...(["remove", "keep", "blocker", "section"] as const).map((role) => this.toolButton(role, `+ ${ROLES[role].label}`))),
        this.inspector.element),
    ];
    this.footer = make("div", { className: "stack" }, this.notices.element, row(this.undo, this.redo, this.save));
    this.tools.onChange = () => this.toolButtons.forEach((element, tool) => (element.ariaPressed = String(tool === this.tools.tool)));
    this.fixes.onChange(() => this.show());
    addEventListener("keydown", (event) => this.press(event));
    if (state.draft) world.hud.say("Your unsaved changes are restored.");
  }

  /** Returns whether the click was meant for a tool or a volume. */
  takeClick(raycaster: Raycaster, picked: Picked | null): boolean {
    if (this.volumes.isPointerOnHandle) return true;
    if (this.tools.tool) {
      if (picked) this.tools.take(picked);
      else this.world.hud.say("There is nothing there. Click on the scan.");
      return true;
    }
    this.fixes.select(this.volumes.find(raycaster, picked?.point.distanceTo(raycaster.ray.origin) ?? Infinity));
    return this.fixes.selection !== null;
  }

  follow(state: State, isNewBuild: boolean): void {
    this.state = state;
    if (state.saved) this.fixes.follow(state.saved);
    if (isNewBuild) this.show();
    else this.showFooter();
  }

  private toolButton(tool: Tool, label: string): HTMLButtonElement {
    const element = button(label, () => this.tools.choose(tool === this.tools.tool ? null : tool));
    this.toolButtons.set(tool, element);
    return element;
  }

  private press(event: KeyboardEvent): void {
    const command = event.ctrlKey || event.metaKey ? event.key.toLowerCase() : "";
    if (command === "s") {
      event.preventDefault();
      // A field gives up its value when it loses the focus.
      (document.activeElement as HTMLElement | null)?.blur();
      this.save.click();
    } else if (event.key === "Escape") {
      this.tools.choose(null);
      this.fixes.select(null);
    } else if (isTyping(event)) {
      return;
    } else if (command === "z" || command === "y") {
      event.preventDefault();
      (command === "y" || event.shiftKey ? this.redo : this.undo).click();
    } else if (event.key === "Delete" || event.key === "Backspace") {
      this.fixes.removeSelected();
    }
  }

  private show(): void {
    const { frame, facts, state: { scene }, fixes: { values } } = this;
    frame.apply(values);
    const tell = (output: HTMLOutputElement, text: string, isGuess: boolean): void => {
      output.value = isGuess ? `${text}, a guess` : text;
      output.classList.toggle("guess", isGuess);
    };
    tell(facts.up, nameOf(frame.up), !values.up && !scene?.up_sure);
    tell(facts.scale, `${Number(frame.metresPerUnit.toPrecision(4))} m a unit`, !values.metres_per_unit && !scene?.scale_sure);
    const { spawn } = this.world.rig;
    tell(facts.spawn, spawn ? textOf(frame.pointInScan(spawn.position), frame.metresPerUnit / 10) : "none", false);
    this.volumes.show();
    this.inspector.show();
    this.showFooter();
  }

  private showFooter(): void {
    const { fixes, state } = this;
    const isBuilding = state.work?.task === "building";
    const isStale = state.is_stale && !isBuilding && !state.error && !fixes.isDirty;
    this.undo.disabled = !fixes.canUndo;
    this.redo.disabled = !fixes.canRedo;
    this.save.disabled = !fixes.isDirty && !isStale && !state.error;
    this.save.textContent = fixes.isDirty || this.save.disabled ? "Save and rebuild" : "Rebuild";
    this.save.title = state.saved ? `Writes ${state.saved.settings_file} and ${state.saved.edits_file}` : "";
    const notice = (kind: string, ...content: Child[]): HTMLElement => make("div", { className: `notice ${kind}`, role: "alert" }, ...content);
    const resolve = (keepsMine: boolean) => (): void => void (this.state.saved && fixes.rebase(this.state.saved, keepsMine));
    this.notices.show([fixes.hasConflict, fixes.error, state.error, state.file_error, isStale], () => [
      fixes.hasConflict && notice("danger", "The scan's settings or edits have changed on disk, so nothing was saved.", row(button("Merge with mine", resolve(true)), button("Drop mine", resolve(false)))),
      fixes.error !== null && notice("danger", fixes.error),
      state.file_error !== null && notice("danger", `Nothing can be saved until this file is mended. ${state.file_error}.`),
      state.error !== null && notice("danger", `Your changes are saved, but the build failed, so this is still the last collision. ${state.error}.`),
      isStale && notice("warning", "This collision was made with other settings, or from an older scan."),
    ]);
  }
}
