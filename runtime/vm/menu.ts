import type { Choice } from "../format/code.ts";
import type { StyledText } from "../format/save.ts";
import { FaultSignal } from "./errors.ts";
import type { Machine } from "./machine.ts";
import type { Page, PageChoice } from "./page.ts";
import { styled } from "./prose.ts";
import { render } from "./render.ts";

/**
 * Stops at a menu, or takes its `@auto` choice and gives no page. Conditions are read in source order, then the
 * texts in the order listed. `shown` holds texts from a save, so that their sequences do not move on again.
 */
export function openMenu(machine: Machine, choices: Choice[], shown?: Map<string, StyledText>): Page | undefined {
  const listed: Choice[] = [];
  const enabled: boolean[] = [];
  let other = -1;
  for (const choice of choices) {
    if (choice.text === undefined || !machine.isOpen(choice)) continue;
    if (choice.other) other = listed.length;
    listed.push(choice);
    enabled.push(choice.needs === undefined || !!machine.evaluator.value(choice.needs));
  }
  if (!enabled.includes(true)) {
    const automatic = choices.find((choice) => choice.text === undefined && machine.isOpen(choice));
    if (!automatic) throw new FaultSignal("dead-end");
    machine.take(automatic);
    return undefined;
  }
  if (other >= 0) {
    listed.push(...listed.splice(other, 1));
    enabled.push(...enabled.splice(other, 1));
  }
  const { texts, textIds } = machine.bundle;
  const pageChoices = listed.map((choice, index) => {
    const template = texts[choice.text as number];
    const pageChoice: PageChoice = { text: template as string, enabled: enabled[index] };
    if (typeof template !== "string") {
      const { text, spans } = shown?.get(textIds[choice.text as number]) ?? styled(render(machine, template));
      pageChoice.text = text;
      if (spans) pageChoice.spans = spans;
    }
    if (choice.other) pageChoice.other = true;
    if (choice.id) pageChoice.id = choice.id;
    return pageChoice;
  });
  const page = machine.stop("choice");
  page.choices = pageChoices;
  machine.listed = listed;
  return page;
}
