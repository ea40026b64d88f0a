import { clockText, type Session, shareLeft } from "../session.ts";
import type { Simulation } from "../simulation.ts";
import { addStyles } from "./styles.ts";

const HURRY_SECONDS = 10;

function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  part: string,
  attributes: Record<string, string> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  made.className = `advc-arcade-${part}`;
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

/** Leaves the node alone unless its text differs, so that a screen reader hears each change once. */
function say(node: Node, text: string): void {
  if (node.textContent !== text) node.textContent = text;
}

function helpFor({ twoPlayers, armed }: Simulation): string {
  if (twoPlayers) {
    const [first, second] = armed ? [", Space to fire", ", F to fire"] : ["", ""];
    return `Player 1: mouse or arrows${first}. Player 2: W A S D${second}. P pauses.`;
  }
  if (matchMedia("(pointer: coarse)").matches) return `Drag to move.${armed ? " Tap or hold to fire." : ""}`;
  return `Move with the mouse, the arrows or W A S D.${armed ? " Click or Space fires." : ""} P pauses.`;
}

/** All that is not drawn on the canvas: the HUD, the countdown and the buttons. */
export class Panel {
  readonly canvas: HTMLCanvasElement;
  private readonly root: HTMLElement;
  private readonly counters = element("div", "counters");
  private readonly clock = element("div", "clock", { role: "timer", "aria-label": "Time left" });
  private readonly notice = element("div", "notice", { role: "status" });
  /** What goes when the level is over. */
  private readonly furniture: HTMLElement[];
  private readonly pause: HTMLButtonElement;
  private readonly removeStyles: () => void;
  private shownCounters = "";

  constructor(
    host: HTMLElement,
    private readonly session: Session,
  ) {
    const { simulation } = session;
    const { title, width, height } = simulation;
    const help = helpFor(simulation);
    this.canvas = element("canvas", "canvas", {
      tabindex: "0",
      role: "application",
      "aria-label": `${title}. ${help} Buttons for slow motion, autopilot and skipping follow.`,
    });
    this.pause = this.button("Pause", () => session.togglePause());
    const toggles = [this.toggle("Slow motion", "slow"), this.toggle("Autopilot", "autopilot")];
    const skip = this.button("Skip level", () => session.skip());
    const buttons = element("div", "buttons", {}, this.pause, ...toggles, skip);
    const hud = element("div", "hud", {}, this.counters, element("div", "title", {}, title), this.clock);
    const footer = element("div", "footer", {}, buttons, element("p", "help", {}, help));
    const field = element("div", "field", {}, this.canvas, this.notice);
    this.furniture = [hud, footer, this.notice];
    this.root = element("div", "level", { role: "group", "aria-label": title }, hud, field, footer);
    this.root.style.setProperty("--advc-arcade-shape", `${width / height}`);
    this.clock.hidden = simulation.duration === undefined;
    host.append(this.root);
    this.removeStyles = addStyles(host);
    this.update();
    this.canvas.focus({ preventScroll: true });
    this.root.scrollIntoView({ block: "nearest" });
  }

  update(): void {
    const { session, clock, root } = this;
    const { simulation, paused, count, phase } = session;
    const { secondsLeft = 0 } = simulation;
    const state = paused ? "paused" : phase;
    if (root.dataset.phase !== state) root.dataset.phase = state;
    const timeUp = simulation.duration !== undefined && secondsLeft === 0;
    const counting = simulation.tick > 0 ? "Ready" : `${count}`;
    say(this.notice, paused ? "Paused" : count ? counting : timeUp ? "Time!" : "");
    say(this.pause, paused ? "Resume" : "Pause");
    say(clock, clockText(secondsLeft));
    clock.classList.toggle("advc-arcade-hurry", secondsLeft <= HURRY_SECONDS);
    root.style.setProperty("--advc-arcade-time", `${shareLeft(simulation) * 100}%`);
    const rows = simulation.hud();
    if (JSON.stringify(rows) === this.shownCounters) return;
    this.shownCounters = JSON.stringify(rows);
    this.counters.replaceChildren(
      ...rows.map(({ label, value }) =>
        element("span", "counter", {}, `${label} `, element("b", "value", {}, `${value}`)),
      ),
    );
  }

  /** Leaves only the picture. */
  retire(): void {
    for (const part of this.furniture) part.remove();
    for (const name of ["tabindex", "role", "aria-label"]) {
      this.canvas.removeAttribute(name);
      this.root.removeAttribute(name);
    }
    this.root.setAttribute("aria-hidden", "true");
    this.root.dataset.phase = "over";
  }

  remove(): void {
    this.root.remove();
    this.removeStyles();
  }

  private toggle(label: string, setting: "slow" | "autopilot"): HTMLButtonElement {
    const { session } = this;
    const button = this.button(label, () => {
      session[setting] = !session[setting];
      button.setAttribute("aria-pressed", `${session[setting]}`);
    });
    button.setAttribute("aria-pressed", `${session[setting]}`);
    return button;
  }

  private button(label: string, act: () => void): HTMLButtonElement {
    const button = element("button", "button", { type: "button" }, label);
    button.addEventListener("click", ({ detail }) => {
      act();
      // After a click, Space should fire, and not press the button again.
      if (detail > 0) this.canvas.focus({ preventScroll: true });
    });
    return button;
  }
}
