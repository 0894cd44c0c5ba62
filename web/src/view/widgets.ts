import { type Child, fill, make } from "../dom";
import { fingerprint } from "./fixes";

export function section(title: string, ...children: Child[]): HTMLElement {
  return make("section", {}, make("h2", {}, title), ...children);
}

export function row(...children: Child[]): HTMLElement {
  return make("div", { className: "row" }, ...children);
}

export function dot(colour: string, label = ""): HTMLElement {
  const element = make("span", { className: label ? "dot numbered" : "dot" }, label);
  element.style.background = colour;
  return element;
}

/** A part of the panel that is made anew only when what it shows has changed, so that no click or focus is lost. */
export class Region {
  readonly element: HTMLElement;
  private shown = "";

  constructor(className = "stack") {
    this.element = make("div", { className });
  }

  show(facts: unknown, content: () => Child[]): void {
    if (this.shown === (this.shown = fingerprint(facts))) return;
    fill(this.element, ...content());
  }
}
