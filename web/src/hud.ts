// What lies over the scene in both pages: the loading curtain, the modes, the keys and passing messages.
import { button, byId, Choice, fill, make } from "./dom";
import { messageOf } from "./download";
import type { Mode } from "./rig";

export type KeyHelp = [keys: string, meaning: string][];

const MESSAGE_MS = 6000;
const MODE_KEYS: Record<Mode, KeyHelp> = {
  walk: [["W A S D", "Walk"], ["Drag", "Look around"], ["Shift", "Run"], ["Space", "Jump"]],
  fly: [["W A S D", "Fly"], ["Drag", "Look around"], ["Q E", "Down, up"], ["Shift", "Faster"]],
  orbit: [["Drag", "Turn"], ["Right-drag", "Move"], ["Wheel", "Zoom"]],
};

export const curtain = {
  /** Without a share, the bar only shows that work goes on. */
  progress(text: string, share?: number): void {
    byId("curtain-text").textContent = text;
    const bar = byId<HTMLProgressElement>("curtain-progress");
    if (share === undefined) bar.removeAttribute("value");
    else bar.value = share;
  },

  name(title: string): void {
    document.title = byId("curtain-title").textContent = title;
  },

  lift(): void {
    document.body.dataset.state = "ready";
  },

  fail(this: void, error: unknown): void {
    document.body.dataset.state = "failed";
    byId("curtain-title").textContent = "The scene cannot be shown";
    byId("curtain-text").textContent = messageOf(error);
  },
};

export class Hud {
  readonly bar = make("nav", { className: "bar glass" });
  /** Shown after the keys of the mode. */
  moreKeys: KeyHelp = [];
  private readonly modes: Choice<Mode>;
  private readonly keys = make("dl", { className: "keys glass" });
  private readonly message = make("p", { className: "message glass", role: "status", hidden: true });
  private messageTimer = 0;

  constructor(title: string, touchControls: HTMLElement, choose: (mode: Mode) => void) {
    this.modes = new Choice<Mode>({ walk: "Walk", fly: "Fly", orbit: "Orbit" }, choose);
    this.bar.append(this.modes.element);
    byId("stage").append(make("h1", { className: "title" }, title), this.keys, touchControls, this.bar, this.message);
  }

  addButton(label: string, action: () => void): HTMLButtonElement {
    return this.bar.appendChild(button(label, action));
  }

  show(mode: Mode): void {
    document.body.dataset.mode = mode;
    this.modes.show(mode);
    const help: KeyHelp = [...MODE_KEYS[mode], ["1 2 3", "Walk, fly, orbit"], ["B", "Throw a ball"], ["R", "Back to the start"], ...this.moreKeys, ["H", "Hide these keys"]];
    fill(this.keys, ...help.flatMap(([keys, meaning]) => [make("dt", {}, ...keys.split(" ").map((key) => make("kbd", {}, key))), make("dd", {}, meaning)]));
  }

  toggleKeys(): void {
    this.keys.hidden = !this.keys.hidden;
  }

  readonly say = (what: unknown): void => {
    this.message.textContent = messageOf(what);
    this.message.hidden = false;
    clearTimeout(this.messageTimer);
    this.messageTimer = setTimeout(() => (this.message.hidden = true), MESSAGE_MS);
  };
}
