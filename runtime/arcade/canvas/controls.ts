import { RELOAD_TICKS } from "../limits.ts";
import type { Session } from "../session.ts";
import type { Seat } from "../simulation.ts";
import type { Input, Point } from "../state.ts";
import { type Pad, readGamepads } from "./gamepads.ts";
import { isElsewhere, Keyboard } from "./keyboard.ts";

/** In CSS pixels. The sprite rides above a finger, where it can be seen. */
export const FINGER_LIFT = 32;

/** Turns the mouse, fingers, keys and gamepads into each seat's input, and pauses when the player goes away. */
export class Controls {
  private readonly keyboard: Keyboard;
  private pads: Pad[] = [];
  /** Where the pointer last was, in the window. Keys and sticks take over until it moves again. */
  private pointer: Point | undefined;
  /** The pointers that are down on the canvas, oldest first. Of fingers, the first steers. */
  private readonly pressing = new Set<number>();
  /** Ticks for which a click goes on asking for its shot, so that one made during a reload is not lost. */
  private trigger = 0;

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly session: Session,
    signal: AbortSignal,
  ) {
    this.keyboard = new Keyboard(signal, { pause: () => session.togglePause(), fire: () => this.pull() });
    const options = { signal };
    canvas.addEventListener("pointerdown", (event) => this.press(event), options);
    canvas.addEventListener("contextmenu", (event) => event.preventDefault(), options);
    // iOS shows its magnifier on a long press, whatever `touch-action` says.
    canvas.addEventListener("touchstart", (event) => event.preventDefault(), { signal, passive: false });
    addEventListener("pointermove", (event) => this.point(event), options);
    addEventListener("pointerup", ({ pointerId }) => this.pressing.delete(pointerId), options);
    addEventListener("pointercancel", ({ pointerId }) => this.pressing.delete(pointerId), options);
    addEventListener("blur", () => this.leave(), options);
    addEventListener("focusin", (event) => isElsewhere(event) && this.leave(), options);
    document.addEventListener("visibilitychange", () => document.hidden && this.leave(), options);
  }

  /** Gamepads send no events, so they are read once a frame. */
  poll(): void {
    const wasStarting = this.pads.some(({ start }) => start);
    this.pads = readGamepads();
    if (!wasStarting && this.pads.some(({ start }) => start)) this.session.togglePause();
  }

  inputs(): Input[] {
    const [first, second] = [this.buttons(0), this.buttons(1)];
    this.keyboard.endTick();
    if (first.dx || first.dy) this.pointer = undefined;
    first.target = this.target();
    first.fire ||= this.pressing.size > 0 || this.trigger > 0;
    if (this.trigger > 0) this.trigger--;
    return [first, second];
  }

  /** Call when anyone's shot has gone. */
  fired(): void {
    const { simulation } = this.session;
    const own = simulation.spriteOf(0);
    if (!own || own.firedAt === simulation.tick) this.trigger = 0;
  }

  private buttons(seat: Seat): Input {
    const shared = this.session.simulation.twoPlayers;
    const input = this.keyboard.input(seat, shared);
    for (const pad of shared ? this.pads.slice(seat, seat + 1) : seat === 0 ? this.pads : []) {
      input.dx ||= pad.dx;
      input.dy ||= pad.dy;
      input.fire ||= pad.fire;
    }
    return input;
  }

  /** Worked out afresh, because the page may scroll or resize under a pointer that is still. */
  private target(): Point | undefined {
    if (!this.pointer) return undefined;
    const { width, height } = this.session.simulation;
    const box = this.canvas.getBoundingClientRect();
    return {
      x: Math.round(((this.pointer.x - box.left) * width) / box.width),
      y: Math.round(((this.pointer.y - box.top) * height) / box.height),
    };
  }

  private press(event: PointerEvent): void {
    if (event.button !== 0) return;
    this.canvas.focus({ preventScroll: true });
    this.pressing.add(event.pointerId);
    this.point(event);
    this.pull();
  }

  private pull(): void {
    if (this.session.phase === "playing" && !this.session.paused) this.trigger = RELOAD_TICKS;
    this.session.resume();
  }

  private point({ pointerType, pointerId, clientX, clientY }: PointerEvent): void {
    const finger = pointerType === "touch";
    const [steering] = this.pressing;
    if (!finger || pointerId === steering) this.pointer = { x: clientX, y: clientY - (finger ? FINGER_LIFT : 0) };
  }

  private leave(): void {
    this.keyboard.releaseAll();
    this.pressing.clear();
    this.trigger = 0;
    this.session.pause();
  }
}
