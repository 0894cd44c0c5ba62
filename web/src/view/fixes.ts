import { Conflict, type Draft, type Saved, server, type Values } from "./server";
import type { Entry } from "./shapes";

export type List = "clips" | "blockers";

export interface Selection {
  list: List;
  index: number;
}

/** The same for values that differ only in the order of their keys. */
export function fingerprint(value: unknown): string {
  const sorted = (_: string, part: unknown): unknown =>
    part && typeof part === "object" && !Array.isArray(part) ? Object.fromEntries(Object.entries(part).sort()) : part;
  return JSON.stringify(value, sorted);
}

/** `theirs`, with the changes that lead from `base` to `mine`. */
function merged(base: Values, mine: Values, theirs: Values): Values {
  const setting = <Key extends keyof Values>(key: Key): Values[Key] => (fingerprint(mine[key]) === fingerprint(base[key]) ? theirs : mine)[key];
  const entries = (list: List): Entry[] => {
    const [inBase, inMine, inTheirs] = [base, mine, theirs].map((values) => new Set(values[list].map(fingerprint)));
    const kept = theirs[list].filter((entry) => inMine.has(fingerprint(entry)) || !inBase.has(fingerprint(entry)));
    return [...kept, ...mine[list].filter((entry) => !inBase.has(fingerprint(entry)) && !inTheirs.has(fingerprint(entry)))];
  };
  return { up: setting("up"), metres_per_unit: setting("metres_per_unit"), spawn: setting("spawn"), clips: entries("clips"), blockers: entries("blockers") };
}

/** What the person has changed, with its history. The server gets each change as a draft, so that none is lost. */
export class Fixes {
  values: Values;
  selection: Selection | null = null;
  /** The files have changed on disk since `base`, and a save was refused. */
  hasConflict = false;
  /** Why the last save or draft failed. */
  error: string | null = null;
  private base: Saved;
  private readonly past: Values[] = [];
  private readonly future: Values[] = [];
  private readonly listeners: (() => void)[] = [];
  private draftsUnderWay = 0;
  private isDraftKept = true;

  constructor(saved: Saved, draft: Draft | null) {
    this.base = draft?.base ?? saved;
    this.values = (draft ?? saved).values;
    if (draft) this.past.push(draft.base.values);
    addEventListener("beforeunload", (event) => {
      if (this.isDirty && (this.draftsUnderWay > 0 || !this.isDraftKept)) event.preventDefault();
    });
  }

  get isDirty(): boolean {
    return fingerprint(this.values) !== fingerprint(this.base.values);
  }

  get canUndo(): boolean {
    return this.past.length > 0;
  }

  get canRedo(): boolean {
    return this.future.length > 0;
  }

  get selected(): Entry | null {
    return (this.selection && this.values[this.selection.list].at(this.selection.index)) ?? null;
  }

  onChange(listener: () => void): void {
    this.listeners.push(listener);
    listener();
  }

  set(changes: Partial<Values>): void {
    const values = { ...this.values, ...changes };
    if (fingerprint(values) === fingerprint(this.values)) return this.tell();
    this.past.push(this.values);
    this.future.length = 0;
    this.adopt(values);
  }

  select(selection: Selection | null): void {
    this.selection = selection;
    this.tell();
  }

  add(list: List, entry: Entry): void {
    this.selection = { list, index: this.values[list].length };
    this.set({ [list]: [...this.values[list], entry] });
  }

  changeSelected(changes: Entry): void {
    if (!this.selection) return;
    const { list, index } = this.selection;
    this.set({ [list]: this.values[list].with(index, { ...this.selected, ...changes }) });
  }

  removeSelected(): void {
    if (!this.selection) return;
    const { list, index } = this.selection;
    this.selection = null;
    this.set({ [list]: this.values[list].toSpliced(index, 1) });
  }

  undo(): void {
    this.travel(this.past, this.future);
  }

  redo(): void {
    this.travel(this.future, this.past);
  }

  /** Follows the files as long as there is nothing unsaved to lose. */
  follow(saved: Saved): void {
    if (saved.revision === this.base.revision || this.isDirty) return;
    this.past.length = this.future.length = 0;
    this.selection = null;
    this.base = saved;
    this.adopt(saved.values);
  }

  /** Ends a conflict. Nothing is written until the next save. */
  rebase(saved: Saved, keepsMine: boolean): void {
    const values = keepsMine ? merged(this.base.values, this.values, saved.values) : saved.values;
    this.past.splice(0, Infinity, keepsMine ? saved.values : values);
    this.future.length = 0;
    Object.assign(this, { base: saved, selection: null, hasConflict: false });
    this.adopt(values);
  }

  async save(): Promise<void> {
    const sent = this.values;
    try {
      this.base = await server.save({ revision: this.base.revision, values: sent });
      this.error = null;
      this.adopt(this.values === sent ? this.base.values : this.values);
    } catch (error) {
      if (error instanceof Conflict) this.hasConflict = true;
      else this.error = `Nothing was saved. ${(error as Error).message}`;
      this.tell();
    }
  }

  private travel(from: Values[], to: Values[]): void {
    const values = from.pop();
    if (!values) return;
    to.push(this.values);
    this.adopt(values);
  }

  private adopt(values: Values): void {
    this.values = values;
    if (this.selection && this.selection.index >= values[this.selection.list].length) this.selection = null;
    this.tell();
    void this.keepDraft();
  }

  private async keepDraft(): Promise<void> {
    this.draftsUnderWay += 1;
    const { revision, values } = this.base;
    const failure = await server.keepDraft(this.isDirty ? { base: { revision, values }, values: this.values } : null).then(() => null, (error: Error) => error);
    this.draftsUnderWay -= 1;
    if (this.isDraftKept && !failure) return;
    this.isDraftKept = !failure;
    this.error = failure && `Your last change is only in this page. ${failure.message}`;
    this.tell();
  }

  private tell(): void {
    for (const listener of this.listeners) listener();
  }
}
