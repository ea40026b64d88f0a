import type { StyledText } from "../format/save.ts";

type Child = Node | string | false | null | undefined;
type Attributes = Record<string, string | number | boolean | undefined>;

/** Makes an element. A string child becomes a text node: this is the only way that text reaches the page. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined && value !== false) made.setAttribute(name, `${value}`);
  }
  for (const child of children) if (child) made.append(child);
  return made;
}

/** The player's own words are English, whatever the story's language and direction. */
export const ENGLISH = { lang: "en", dir: "ltr" };

export function button(label: string, act: () => void, attributes: Attributes = {}): HTMLButtonElement {
  const made = element("button", { type: "button", class: "advc-button", ...ENGLISH, ...attributes }, label);
  made.onclick = act;
  return made;
}

/** A field with a button that Enter also presses. It never submits, as sandboxed frames forbid that. */
export function fieldRow(label: HTMLElement, field: HTMLInputElement, action: HTMLButtonElement): HTMLFormElement {
  action.type = "submit";
  action.addEventListener("click", (event) => event.preventDefault());
  return element("form", { class: "advc-field" }, element("label", {}, label, field), action);
}

export function styledNodes({ text, spans }: StyledText): (Node | string)[] {
  return (spans ?? [{ text, em: false, strong: false }]).map((span) => {
    const inner = span.em ? element("em", {}, span.text) : span.text;
    return span.strong ? element("strong", {}, inner) : inner;
  });
}

/** By the letter typed, whatever Caps Lock says; by the key's place on a layout with no Latin letters. */
export function isLetterKey({ key, code }: KeyboardEvent, capital: string): boolean {
  return /^[ -~]+$/.test(key) ? key.toUpperCase() === capital : code === `Key${capital}`;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : `${error}`;
}
