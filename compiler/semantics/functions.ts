import type { Expression, Instruction } from "../../runtime/format/code.ts";
import { closest } from "../diagnostics/suggest.ts";
import type { ExpressionNode } from "../syntax/tree.ts";
import type { Expressions, Setting } from "./expressions.ts";
import { checkAlike, either, inOrder } from "./operators.ts";
import { findPlace } from "./places.ts";
import { instructionStep, type Step, type Type, type Typed, UNKNOWN } from "./types.ts";

type Call = ExpressionNode & { kind: "call" };

interface BuiltIn {
  least: number;
  most: number;
  usage: string;
  check(expressions: Expressions, call: Call, setting: Setting, hint?: Type): Typed;
}

/** A function that reads all of its operands, which have one type. */
function strict(operandType: Type, result: (codes: Expression[]) => Expression): BuiltIn["check"] {
  return (expressions, call, setting) => {
    const operands = call.arguments.map((node) => expressions.operand(node, operandType, setting));
    if (operands.some(({ type }) => type === "unknown")) return UNKNOWN;
    const { codes, before } = inOrder(expressions, operands, call.at);
    return { type: "int", code: result(codes), before };
  };
}

function visits(expressions: Expressions, { arguments: [node] }: Call, setting: Setting): Typed {
  const { scope, tables } = expressions;
  const place = findPlace(node, setting.scene, scope);
  if (place !== "value") return place ? { type: "int", code: ["get", place.visits] } : UNKNOWN;
  const scene = expressions.operand(node, "scene", setting);
  if (scene.type === "unknown") return scene;
  const code = tables.mapCandidates(scene.code, "visits", (index) => ["get", scope.sceneList[index].start.visits]);
  return { ...scene, type: "int", code };
}

function seen(expressions: Expressions, call: Call, setting: Setting): Typed {
  const count = visits(expressions, call, setting);
  return count.type === "unknown" ? count : { ...count, type: "bool", code: [">", count.code, 0] };
}

function pick(expressions: Expressions, call: Call, setting: Setting, hint?: Type): Typed {
  const [conditionNode, yesNode, noNode] = call.arguments;
  const condition = expressions.operand(conditionNode, "bool", setting);
  let [yes, no] = checkAlike(expressions, yesNode, noNode, setting, hint);
  if ([yes.type, no.type].sort().join() === "shown,text")
    [yes, no] = [
      { ...yes, type: "shown" },
      { ...no, type: "shown" },
    ];
  if (yes.type !== no.type) yes = expressions.asValue(yes);
  no = expressions.convert(no, yes.type, noNode);
  if ([condition, yes, no].some(({ type }) => type === "unknown")) return UNKNOWN;
  return either(expressions, condition, yes, no, call.at);
}

function cap(expressions: Expressions, { arguments: [node] }: Call, setting: Setting): Typed {
  const typed = expressions.check(node, setting);
  return typed.type === "unknown" ? typed : { ...typed, type: "shown", code: ["cap", expressions.shown(typed, node)] };
}

function thrown(
  { tables }: Expressions,
  call: Call,
  type: Type,
  before: Step[] = [],
  make: (slot: number) => Instruction,
): Typed {
  const slot = tables.addTemporary(type);
  return { type, code: ["get", slot], before: [...before, instructionStep(call.at, make(slot))] };
}

function chance(expressions: Expressions, call: Call, setting: Setting): Typed {
  const { code, before } = expressions.operand(call.arguments[0], "int", setting);
  return thrown(expressions, call, "bool", before, (slot) => ["chance", slot, code]);
}

function random(expressions: Expressions, call: Call, setting: Setting): Typed {
  const { scope, reporter } = expressions;
  if (call.arguments.length === 2) {
    const bounds = call.arguments.map((node) => expressions.operand(node, "int", setting));
    const { codes, before } = inOrder(expressions, bounds, call.at);
    return thrown(expressions, call, "int", before, (slot) => ["roll", slot, codes[0], codes[1]]);
  }
  const [name] = call.arguments;
  const table = name.kind === "name" ? scope.tables.get(name.text) : undefined;
  if (!table) {
    if (name.kind !== "name" || scope.values.get(name.text))
      reporter.report("wrong-arguments", call, "random", FUNCTIONS.random.usage);
    else scope.unknown(name, "table", scope.tables.spellings(), "Declare it before the first scene with `table`.");
    return UNKNOWN;
  }
  return thrown(expressions, call, table, [], (slot) => {
    const locals = new Map<string, Typed>([["it", { type: table, code: ["get", slot] }]]);
    return [
      "draw",
      slot,
      call.where ? expressions.expect(call.where, "bool", { scene: setting.scene, locals }).code : 1,
    ];
  });
}

function reduced(operator: "min" | "max"): BuiltIn["check"] {
  return strict("int", (codes) => codes.reduce((left, right) => [operator, left, right]));
}

const FUNCTIONS: Record<string, BuiltIn> = {
  visits: { least: 1, most: 1, usage: "visits(quay)", check: visits },
  seen: { least: 1, most: 1, usage: "seen(quay)", check: seen },
  count: {
    least: 1,
    most: Infinity,
    usage: "count(lamp, ticket, met)",
    check: strict("bool", (codes) => ["count", codes]),
  },
  min: { least: 2, most: Infinity, usage: "min(coins, 5)", check: reduced("min") },
  max: { least: 2, most: Infinity, usage: "max(coins, 5)", check: reduced("max") },
  abs: { least: 1, most: 1, usage: "abs(debt)", check: strict("int", ([code]) => ["abs", code]) },
  pick: { least: 3, most: 3, usage: "pick(rich, 10, 2)", check: pick },
  cap: { least: 1, most: 1, usage: "cap(foe.name)", check: cap },
  random: {
    least: 1,
    most: 2,
    usage: "random(1, 6), random(Rival) or random(Rival where it.patience > 2)",
    check: random,
  },
  chance: { least: 1, most: 1, usage: "chance(25)", check: chance },
};

export function checkCall(expressions: Expressions, call: Call, setting: Setting, hint?: Type): Typed {
  const { reporter } = expressions;
  const { callee, where } = call;
  const name = callee.text.toLowerCase();
  const count = call.arguments.length;
  if (!Object.hasOwn(FUNCTIONS, name)) {
    const names = Object.keys(FUNCTIONS);
    reporter.report("unknown-function", callee, callee.text, names, closest(name, names));
    return UNKNOWN;
  }
  const { least, most, usage, check } = FUNCTIONS[name];
  if (count < least || count > most || (where && (name !== "random" || count !== 1))) {
    reporter.report("wrong-arguments", call, name, usage);
    return UNKNOWN;
  }
  if ((name === "random" || name === "chance") && !setting.mayThrowDice) {
    reporter.report("dice-not-allowed", call);
    return UNKNOWN;
  }
  return check(expressions, call, setting, hint);
}
