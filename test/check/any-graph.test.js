// The checker's core, on graphs that came from no bundle.
import { expect, test } from "vitest";
import { budgetOf, checkGraph } from "../../compiler/check/check-graph.ts";
import { Graph, START, settledBy, write } from "../../compiler/check/graph/graph.ts";
import { TRUE } from "../../compiler/check/graph/terms.ts";
import { DEAD, OPEN, REACHED } from "../../compiler/check/verdicts.ts";

const [LOBBY, VAULT, ROOF, CELLAR] = [0, 1, 2, 3];
const ROOMS = ["lobby", "vault", "roof", "cellar"];

/** A lobby with a purse of up to 3 coins. The vault needs 2, the roof needs 5, and the cellar has no way out. */
function bank({ isVaultUnknown = false, isCellarExitUnknown = false } = {}) {
  const graph = new Graph(ROOMS.length, true);
  const { terms } = graph;
  const coins = graph.variable(0, 3, 0);
  const has = (count) => terms.binary(">=", coins.term, terms.constant(count));
  const rooms = ROOMS.map(() => graph.node());
  const choice = (from, to, option, guard) => settledBy(graph.link(rooms[from], rooms[to], guard), "choice", option);
  for (const [room, node] of rooms.entries()) graph.place(room, node);
  graph.link(START, rooms[LOBBY]);
  graph.stops.set(rooms[LOBBY], LOBBY).set(rooms[CELLAR], CELLAR);
  write(choice(LOBBY, LOBBY, 0), coins, terms.binary("+", coins.term, TRUE));
  choice(LOBBY, VAULT, 1, has(2)).isUnknown = isVaultUnknown;
  choice(LOBBY, ROOF, 2, has(5));
  choice(LOBBY, CELLAR, 3);
  graph.address = CELLAR;
  choice(CELLAR, CELLAR, 0);
  if (isCellarExitUnknown) choice(CELLAR, VAULT, 1).isUnknown = true;
  for (const room of [VAULT, ROOF]) graph.finish(rooms[room], TRUE, { kind: "ending", index: room });
  const source = {
    files: ["bank.txt"],
    positionOf: (address) => [0, address + 1, 1],
    sceneOf: (address) => ROOMS[address],
    declarationOf: () => ({ name: "coins", kind: "var", type: "int" }),
  };
  return { graph, source, replay };
}

/** The engine, which knows nothing of the graph. */
function replay({ steps }) {
  let [room, coins] = [LOBBY, 0];
  for (const { edge } of steps) {
    if (room !== LOBBY) continue;
    if (coins < [0, 2, 5, 0][edge.option]) return undefined;
    if (edge.option === 0) coins = Math.min(3, coins + 1);
    room = edge.option;
  }
  const witness = steps.map(({ edge }) => `choose ${edge.option + 1}`);
  const result = room === VAULT || room === ROOF ? { kind: "ending", index: room } : { kind: "stop" };
  return { witness, steps: witness, address: room, result };
}

const check = (subject, layers) => checkGraph(() => subject, budgetOf({}), layers);

test("it finds the dead mark and its reason, the shortest witness and the trap", () => {
  const findings = check(bank());
  expect([...findings.marks.subarray(0, 4)]).toEqual([REACHED, REACHED, DEAD, REACHED]);
  expect(findings.reasons(new Set()).of([ROOF], "roof", { file: 0, line: 3 })).toBe(
    "`coins >= 5` is never true on line 1: `coins` is at most 3.",
  );
  expect(findings.witnessOf("ending", VAULT)).toMatchObject({
    witness: ["choose 1", "choose 1", "choose 2"],
    isShortest: true,
  });
  expect(findings.counterexamples.diagnostics).toMatchObject([
    { code: "trap", file: "bank.txt", line: 4, witness: ["choose 4"] },
  ]);
  expect(findings.undecided.list()).toEqual([]);
});

test("it reports nothing that the engine does not confirm", () => {
  const findings = check({ ...bank(), replay: () => undefined });
  expect(findings.witnessOf("ending", VAULT)).toBeUndefined();
  expect(findings.counterexamples.diagnostics).toEqual([]);
  expect(findings.undecided.list()).toMatchObject([{ code: "undecided", line: 4 }]);
});

test.each([{}, { play: false }, { list: true }, { whole: false }])(
  "an unknown edge proves nothing, with %o",
  { tags: "slow" },
  (layers) => {
    expect([...check(bank({ isVaultUnknown: true }), layers).marks.subarray(0, 3)]).toEqual([REACHED, OPEN, DEAD]);
    const findings = check(bank({ isCellarExitUnknown: true }), layers);
    expect(findings.counterexamples.diagnostics).toEqual([]);
    expect(findings.undecided.list()).toMatchObject([{ code: "undecided", line: 4 }]);
  },
);
