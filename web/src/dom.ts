export type Child = Node | string | null | false;

/** Strings become text, and never markup. */
export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  fill(element, ...children);
  return element;
}

export function fill(element: HTMLElement, ...children: Child[]): void {
  element.replaceChildren(...children.filter((child) => child !== null && child !== false));
}

export function byId<Type extends HTMLElement = HTMLElement>(id: string): Type {
  return document.getElementById(id) as Type;
}

/** After a click with the mouse it gives up the focus, or the space bar would press it in place of jumping. */
export function button(label: string, action: () => void, properties: Partial<HTMLButtonElement> = {}): HTMLButtonElement {
  const element = make("button", { type: "button", ...properties }, label);
  element.addEventListener("click", (event) => {
    if (event.detail > 0) element.blur();
    action();
  });
  return element;
}

/** A row of buttons of which one is chosen. */
export class Choice<Value extends string> {
  readonly element = make("div", { className: "choice", role: "group" });
  readonly buttons = new Map<Value, HTMLButtonElement>();

  constructor(labels: Partial<Record<Value, string>>, choose: (value: Value) => void) {
    for (const [value, label] of Object.entries(labels) as [Value, string][]) this.buttons.set(value, button(label, () => choose(value)));
    this.element.append(...this.buttons.values());
  }

  show(chosen: Value | null): void {
    for (const [value, element] of this.buttons) element.ariaPressed = String(value === chosen);
  }
}
