import { fold } from "../../runtime/format/names.ts";
import type { Body, Statement, StatementOf } from "../syntax/tree.ts";
import { lengthOf } from "../syntax/walk.ts";
import type { SemanticContext } from "./context.ts";
import { assignable, checkInventory, checkMedia, checkSet, hostValue, slotOf } from "./effects.ts";
import { Endings } from "./endings.ts";
import { oldestOf } from "./former-names.ts";
import { checkAchieve } from "./host.ts";
import { Keys } from "./keys.ts";
import { checkProse } from "./lines.ts";
import { declareLocal } from "./locals.ts";
import { MenuChecker } from "./menus.ts";
import { checkArrow } from "./places.ts";
import { eachRow } from "./rows.ts";
import type { Destination, SceneSymbol } from "./scope.ts";
import { labelAt, type Site } from "./site.ts";
import { instructionStep, type Step, type StepBlock } from "./steps.ts";
import { checkTransfer } from "./transfers.ts";

/** Turns one scene's statements into steps. */
export function checkScene(context: SemanticContext, endings: Endings, scene: SceneSymbol, node: Body): Step[] {
  const scope = context.globals.scope.inner(node, scene);
  for (const parameter of scene.locals?.() ?? []) scope.values.declare(parameter);
  const site: Site = { context, endings, scene, host: scene, setting: { scope }, keys: new Keys(scene.name.text) };
  const { body } = node;
  const steps: Step[] = [];
  let index = 0;
  for (; index < body.length; index++) {
    const statement = body[index];
    const line = statement.kind === "invalid" ? statement.partial : statement;
    if (line?.kind !== "var") break;
    steps.push(
      line === statement ? declareLocal(site, line) : context.reporter.quietly(() => declareLocal(site, line)),
    );
  }
  return index === 0 ? checkBlock(body, site) : [...steps, ...checkBlock(body.slice(index), site)];
}

export function checkBlock(statements: Statement[], site: Site): Step[] {
  // Not `map`, whose lists change kind once V8 optimises it, so that all their readers are compiled again.
  const steps: Step[] = [];
  for (const statement of statements) {
    const result = checkStatement(statement, site);
    if (!Array.isArray(result)) steps.push(result);
    else for (const step of result) steps.push(step);
  }
  return steps;
}

function checkStatement(statement: Statement, site: Site): Step | Step[] {
  const { context, scene, setting, keys } = site;
  const { builder } = context;
  const { at } = statement;
  switch (statement.kind) {
    case "prose":
      checkArrow(statement.afterArrow, scene, context.globals);
      return instructionStep(at, checkProse(context, statement, setting, keys));
    case "menu":
    case "random":
      return new MenuChecker(statement.kind, checkBlock, site).check(statement);
    case "if": {
      const branches = statement.branches.map((branch) => {
        const test = branch.condition && context.expect(branch.condition, "bool", { ...setting, mayThrowDice: true });
        return { before: test?.before, condition: test?.code, steps: checkBlock(branch.body, site), span: branch };
      });
      return { kind: "if", branches, at };
    }
    case "for":
      return checkLoop(statement, site);
    case "var":
      context.reporter.report("misplaced-var", statement, statement.name.text, !!scene.shared);
      return declareLocal(site, statement);
    case "label":
      return { kind: "label", label: labelAt(site, scene.labels?.get(statement.name.text) as Destination), at };
    case "goto":
    case "call":
    case "leave":
      return checkTransfer(site, statement);
    case "return":
      return instructionStep(at, ["return"]);
    case "pause":
      return instructionStep(at, ["pause", keys.next("pause", "")]);
    case "set":
      return checkSet(context, statement, setting);
    case "gain":
    case "lose":
      return checkInventory(context, statement, setting);
    case "input": {
      const { target, prompt } = statement;
      const variable = context.convert(
        assignable(context, { kind: "name", ...target }, setting, "text"),
        "text",
        target,
      );
      const key = keys.next("input", prompt.text);
      return instructionStep(at, ["input", slotOf(variable), builder.constant(prompt.text), key]);
    }
    case "achieve":
      return checkAchieve(context, statement);
    case "assert":
      return instructionStep(at, ["assert", context.expect(statement.claim, "bool", setting).code]);
    case "emit": {
      const values = statement.values.map((node) => hostValue(context, node, setting));
      return instructionStep(at, ["emit", statement.name.text, values]);
    }
    case "play":
      return checkPlay(statement, site);
    case "end": {
      const ending = site.endings.indexOf(statement, scene.name.text);
      return instructionStep(at, ["end", ending, keys.next("end", statement.id ? fold(oldestOf(statement.id)) : "")]);
    }
    case "invalid":
      if (statement.partial) resolveQuietly(statement.partial, site);
      return [...checkBlock(statement.body, site), { kind: "invalid", at }];
    default:
      return checkMedia(context, statement, setting).map((instruction) => instructionStep(at, instruction));
  }
}

/** Follows the names in what was understood of a broken line, and concludes nothing. */
function resolveQuietly(partial: Statement, site: Site): void {
  const { context, scene } = site;
  const scratch = { ...site, endings: new Endings(context), keys: new Keys(scene.name.text) };
  context.reporter.quietly(() => checkBlock([partial], scratch));
}

function checkLoop(statement: StatementOf<"for">, site: Site): Step[] {
  const { loop, body, at } = statement;
  const copies = eachRow(site.context, loop, site.setting, statement, lengthOf(body));
  return site.keys.unroll(copies, ({ setting, condition }, keys): Step => {
    const steps = checkBlock(body, { ...site, setting, keys });
    const guarded: Step = { kind: "if", branches: [{ condition, steps, span: statement }], at };
    return { kind: "copy", copy: keys.ofCopy(""), steps: loop.where ? [guarded] : steps, at };
  });
}

function checkPlay({ level: name, outcomes, at }: StatementOf<"play">, site: Site): Step | Step[] {
  const { globals, reporter } = site.context;
  const blocks: StepBlock[] = outcomes.map((node) => ({ steps: checkBlock(node.body, site), span: node }));
  const level = globals.levels.resolve(name);
  if (!level)
    globals.unknown(name, "level", globals.levels.spellings(), "Declare it before the first scene with `arcade`.");
  const symbols = level?.interface()?.outcomes;
  const known = symbols?.map((symbol) => symbol.name.text);
  if (!level || !known) return [...blocks.flatMap(({ steps }) => steps), { kind: "invalid", at }];
  const written = outcomes.map(({ outcome }) => fold(outcome.text));
  let hasSlip = false;
  for (const [index, { outcome }] of outcomes.entries()) {
    const symbol = symbols?.find((known) => fold(known.name.text) === written[index]);
    if (symbol) globals.refer(outcome, symbol);
    if (written.indexOf(written[index]) < index) reporter.report("repeated", outcome, `@on ${outcome.text}`);
    else if (written[index] !== "other" && !symbol) {
      hasSlip = true;
      globals.unknown(outcome, `outcome of \`${name.text}\``, known, `Its outcomes are ${known.join(", ")}.`);
    }
  }
  const blockOfOutcome = known.map((text) => written.indexOf(written.includes(fold(text)) ? fold(text) : "other"));
  const missing = known.filter((_, index) => blockOfOutcome[index] < 0);
  if (missing.length > 0 && !hasSlip) reporter.report("missing-outcome", name, missing);
  return {
    kind: "play",
    level: level.index,
    key: site.keys.next("play", fold(oldestOf(level.name))),
    blocks,
    blockOfOutcome,
    at,
  };
}
