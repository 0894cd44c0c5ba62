import { Quaternion } from "three";
import { button, type Child, Choice, make } from "../dom";
import type { Fixes } from "./fixes";
import { degreesOf, type Entry, faultOf, kindOf, type Kind } from "./shapes";
import { ROLES, roleOf, type Volumes } from "./volumes";
import { dot, Region, row } from "./widgets";

type Numbers = Record<string, number | number[] | undefined>;

const FIELDS: Record<Kind, Record<string, string>> = {
  box: { centre: "Centre", size: "Size", rotation_degrees: "Turn °" },
  sphere: { centre: "Centre", radius: "Radius" },
  cylinder: { from: "From", to: "To", radius: "Radius" },
  section: { point: "Point", normal: "Normal" },
};

function numbersOf(entry: Entry): Numbers {
  if (!entry.box) return { ...entry[kindOf(entry)] };
  const { rotation_xyzw, ...box } = entry.box;
  return { rotation_degrees: rotation_xyzw ? degreesOf(new Quaternion(...rotation_xyzw).normalize()) : [0, 0, 0], ...box };
}

/** The list of clips and blockers, and the numbers of the selected one, which are in the scan's coordinates. */
export class Inspector {
  readonly element: HTMLElement;
  private readonly list = new Region("list");
  private readonly details = new Region();
  private readonly modes: Choice<Volumes["handleMode"]>;
  private refreshers: (() => void)[] = [];

  constructor(private readonly fixes: Fixes, private readonly volumes: Volumes, private readonly say: (message: string) => void) {
    this.modes = new Choice<Volumes["handleMode"]>({ translate: "Move", rotate: "Turn", scale: "Size" }, (mode) => this.modes.show((volumes.handleMode = mode)));
    this.element = make("div", { className: "stack" }, this.list.element, this.details.element);
  }

  show(): void {
    const { values, selection, selected } = this.fixes;
    const items = (["clips", "blockers"] as const).flatMap((list) =>
      values[list].map((entry, index) => ({ list, index, name: entry.name, kind: kindOf(entry), ...ROLES[roleOf(list, entry)] })),
    );
    this.list.show([items, selection], () =>
      items.map(({ list, index, name, kind, label, colour }) => {
        const isSelected = selection?.list === list && selection.index === index;
        const item = button(name ?? (kind === "section" ? label : `${label}: ${kind}`), () => this.fixes.select(isSelected ? null : { list, index }), { ariaCurrent: String(isSelected) });
        item.prepend(dot(colour));
        return item;
      }),
    );
    this.details.show([selection, selected && kindOf(selected)], () => this.describe(selected));
    this.modes.show(this.volumes.handleMode);
    for (const refresh of this.refreshers) refresh();
  }

  private describe(entry: Entry | null): Child[] {
    this.refreshers = [];
    if (!entry) return [];
    const name = make("input", { type: "text", placeholder: "Name (optional)", ariaLabel: "Name" });
    name.addEventListener("change", () => this.fixes.changeSelected({ name: name.value || undefined }));
    this.refreshers.push(() => document.activeElement !== name && (name.value = this.fixes.selected?.name ?? ""));
    const numbers = numbersOf(entry);
    const fields = Object.entries(FIELDS[kindOf(entry)]).map(([key, label]) => {
      const axes = Array.isArray(numbers[key]) ? [0, 1, 2] : [null];
      return make("div", { className: "fields" }, make("span", {}, label), ...axes.map((axis) => this.field(key, label, axis)));
    });
    return [row(this.modes.element, entry.section ? button("Flip", () => this.flip()) : null, button("Delete", () => this.fixes.removeSelected())), ...fields, name];
  }

  private flip(): void {
    const section = this.fixes.selected?.section;
    if (section) this.fixes.changeSelected({ section: { ...section, normal: section.normal.map((part) => 0 - part) as typeof section.normal } });
  }

  private field(key: string, label: string, axis: number | null): HTMLElement {
    const input = make("input", { type: "number", step: "any", ariaLabel: axis === null ? label : `${label} ${"xyz"[axis]}` });
    const current = (): string => String([numbersOf(this.fixes.selected ?? {})[key]].flat()[axis ?? 0]);
    let shown = "";
    this.refreshers.push(() => shown !== (shown = current()) && (input.value = shown));
    input.addEventListener("change", () => {
      const entry = this.fixes.selected;
      if (!entry) return;
      const numbers = numbersOf(entry);
      numbers[key] = axis === null ? input.valueAsNumber : (numbers[key] as number[]).with(axis, input.valueAsNumber);
      const changed = { [kindOf(entry)]: numbers } as Entry;
      const fault = Number.isFinite(Math.fround(input.valueAsNumber)) ? faultOf(changed) : `${label} must be a number.`;
      if (!fault) return this.fixes.changeSelected(changed);
      input.value = shown;
      this.say(fault);
    });
    return input;
  }
}
