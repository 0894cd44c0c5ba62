import { Vector2 } from "three";
import { button, make } from "./dom";

const RADIANS_PER_PIXEL = 0.004;
const LONGEST_CLICK_PIXELS = 5;

export function isTyping(event: KeyboardEvent): boolean {
  return event.target instanceof Element && event.target.matches("input:not([type=checkbox]), select, textarea");
}

/** The keyboard, the mouse and a touch screen. Keys go by their place, so WASD works on any layout. */
export class Input {
  readonly touchControls: HTMLElement;
  /** Called before what is held changes, so that a key counts for as long as it was down, however slow the frames. */
  beforeChange: () => void = () => {};
  onLook: (rightRadians: number, downRadians: number) => void = () => {};
  onClick: (event: PointerEvent) => void = () => {};
  readonly shortcuts = new Map<string, () => void>();
  private readonly held = new Set<string>();
  private readonly stick = new Vector2();
  private wantsJump = false;

  constructor(canvas: HTMLCanvasElement) {
    addEventListener("keydown", (event) => this.press(event));
    addEventListener("keyup", (event) => this.change(() => this.held.delete(event.code)));
    addEventListener("blur", () => this.change(() => this.held.clear()));
    this.watchPointer(canvas);
    const jump = button("Jump", () => (this.wantsJump = true), { className: "jump" });
    this.touchControls = make("div", { className: "touch" }, this.makeStick(), jump);
  }

  /** x is to the right, and y forward. Its length is at most 1. */
  get move(): Vector2 {
    const keys = new Vector2(this.axis("KeyD", "KeyA"), this.axis("KeyW", "KeyS") + this.axis("ArrowUp", "ArrowDown"));
    return keys.add(this.stick).clampLength(0, 1);
  }

  get turn(): number {
    return this.axis("ArrowRight", "ArrowLeft");
  }

  get rise(): number {
    return this.axis("KeyE", "KeyQ");
  }

  get runs(): boolean {
    return this.held.has("ShiftLeft") || this.held.has("ShiftRight");
  }

  /** True once for each press. */
  takeJump(): boolean {
    const jumps = this.wantsJump;
    this.wantsJump = false;
    return jumps;
  }

  private axis(more: string, less: string): number {
    return Number(this.held.has(more)) - Number(this.held.has(less));
  }

  private change(apply: () => void): void {
    this.beforeChange();
    apply();
  }

  private press(event: KeyboardEvent): void {
    if (isTyping(event) || event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
    this.change(() => this.held.add(event.code));
    if (event.code === "Space" && !(event.target instanceof Element && event.target.matches("button, input, summary"))) this.wantsJump = true;
    this.shortcuts.get(event.code)?.();
  }

  private watchPointer(canvas: HTMLCanvasElement): void {
    let drag: { id: number; last: Vector2; pixels: number } | null = null;
    const look = (x: number, y: number): void => this.change(() => this.onLook(x * RADIANS_PER_PIXEL, y * RADIANS_PER_PIXEL));
    canvas.addEventListener("pointerdown", (event) => {
      if (document.pointerLockElement) return;
      drag = { id: event.pointerId, last: new Vector2(event.clientX, event.clientY), pixels: 0 };
      canvas.setPointerCapture(event.pointerId);
    });
    canvas.addEventListener("pointermove", (event) => {
      if (document.pointerLockElement) return look(event.movementX / 2, event.movementY / 2);
      if (drag?.id !== event.pointerId) return;
      const moved = new Vector2(event.clientX, event.clientY).sub(drag.last);
      drag.last.add(moved);
      drag.pixels += moved.length();
      if (drag.pixels > LONGEST_CLICK_PIXELS) look(moved.x, moved.y);
    });
    canvas.addEventListener("pointerup", (event) => {
      if (drag?.id !== event.pointerId) return;
      if (drag.pixels <= LONGEST_CLICK_PIXELS && event.button === 0) this.onClick(event);
      drag = null;
    });
    canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  }

  private makeStick(): HTMLElement {
    const knob = make("div");
    const pad = make("div", { className: "stick", ariaLabel: "Drag to move" }, knob);
    const push = (x: number, y: number): void => {
      this.change(() => this.stick.set(x, y).clampLength(0, 1));
      knob.style.translate = `${60 * this.stick.x}% ${-60 * this.stick.y}%`;
    };
    const follow = (event: PointerEvent): void => {
      if (event.type === "pointerdown") pad.setPointerCapture(event.pointerId);
      else if (!pad.hasPointerCapture(event.pointerId)) return;
      const { left, top, width } = pad.getBoundingClientRect();
      push((3 * (event.clientX - left)) / width - 1.5, 1.5 - (3 * (event.clientY - top)) / width);
    };
    pad.addEventListener("pointerdown", follow);
    pad.addEventListener("pointermove", follow);
    pad.addEventListener("lostpointercapture", () => push(0, 0));
    return pad;
  }
}
