// Play on inkjs has the last word in a check, and so hides most mistakes of the graph's. Here the graph stands alone.
import "inkjs/compiler/Compiler";
import { Budget } from "../../compiler/check/budget.ts";
import { DEAD } from "../../compiler/check/verdicts.ts";
import { Evidence } from "../../compiler/ink/check/evidence.ts";
import { Explorer } from "../../compiler/ink/check/explorer.ts";
import { InkProver } from "../../compiler/ink/check/prover.ts";
import { InkReporter } from "../../compiler/ink/check/report.ts";
import { Router } from "../../compiler/ink/check/routes.ts";
import { keyOf } from "../../compiler/ink/engine/incidents.ts";
import { compileInk } from "../../compiler/ink/engine/load.ts";
import { Runner } from "../../compiler/ink/engine/runner.ts";
import { startNamed } from "../../compiler/ink/engine/starts.ts";

const DEAD_LINES = /^unreachable-(scene|code|choice|branch)$/;

/** All that a search by playing meets in this many steps. */
function played(program, starts, steps) {
  const runner = new Runner(program, 1);
  const router = new Router(runner, starts);
  const [evidence, budget] = [new Evidence(router), new Budget(600)];
  runner.charge = (taken) => budget.spend(taken);
  budget.allow(1);
  new Explorer(router, evidence, budget).run(steps, () => false);
  return { covered: runner.covered, evidence };
}

/** What play meets though the graph has ruled it out. Gives nothing if inkjs rejects the story. */
export function crossCheck(entry, reader, { seconds, steps, starts: names = [] }) {
  const { program } = compileInk(entry, reader);
  if (!program) return undefined;
  const starts = names.map((name) => startNamed(program, name));
  const prover = new InkProver(program, starts, seconds, { plays: false });
  const { complete, diagnostics } = new InkReporter(prover).report();
  const { proof, parts } = prover;
  const { covered, evidence } = played(program, starts, steps);
  const texts = program.objects.flatMap((object, address) => (covered[address] ? `${object}` : []));
  const shown = new Set(texts.filter((text) => /^w\d+x$/.test(text)));
  const dead = parts.filter((part) => proof.of(part) === DEAD);
  const wrong = dead
    .filter(({ addresses }) => addresses.some((address) => covered[address]))
    .map(({ kind, node }) => `the ${kind} on line ${program.placeOf(node).line} is reached`);
  for (const { code, file, line, endLine } of diagnostics.filter(({ code }) => DEAD_LINES.test(code)))
    for (let at = line; at <= endLine; at++)
      if (shown.has(program.sources.named(file).line(at)))
        wrong.push(`the ${code} on line ${line} takes in line ${at}`);
  for (const scene of evidence.endings.keys())
    if (prover.canEndIn(scene) === false) wrong.push(`play ends in ${scene.name}`);
  const foreseen = new Set(proof.hazards.map(keyOf));
  for (const { incident, route } of proof.isWhole ? evidence.incidents.values() : []) {
    // An `EXTERNAL` is assumed to return a kind that its line can use.
    const isExcused = route.hasAsked && incident.code === "ink-error";
    if (!isExcused && !/infinite-loop|ink-division/.test(incident.code) && !foreseen.has(keyOf(incident)))
      wrong.push(`${incident.code} on line ${program.placeAt(incident.address).line} is missed: ${incident.message}`);
  }
  return { wrong, complete, diagnostics, dead: dead.length, faults: evidence.incidents.size };
}
