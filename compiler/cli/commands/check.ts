import { type Command, Option } from "commander";
import { counted } from "../../../runtime/text/counted.ts";
import { printable } from "../../../runtime/text/width.ts";
import type { AchievementReport, EndingReport } from "../../check/index.ts";
import { FileError } from "../../disk/errors.ts";
import { isInk, type LoadedInk, loadInk } from "../../disk/ink.ts";
import { located } from "../../disk/report.ts";
import { loadStory } from "../../disk/story.ts";
import { Failure, STORY_AT_FAULT } from "../failure.ts";
import { proveInk, refuseStarts } from "../ink.ts";
import { budgetOption, rootOption, STORY_HELP, sinceOption, startOption, translationOption } from "../options.ts";
import { jsonText } from "../printing.ts";
import { type Proof, prove } from "../prove.ts";
import { printDiagnostics } from "../report.ts";

const FORMATS = ["text", "json", "github", "sarif"] as const;

type Format = (typeof FORMATS)[number];

interface CheckOptions {
  format?: Format;
  start?: string[];
  since?: string[];
  json?: boolean;
  strict?: boolean;
  budget?: number;
  witnesses?: string;
  root?: string;
  translation?: string[];
}

function table(heading: string, goals: (AchievementReport | EndingReport)[]): string[] {
  const width = goals.reduce((widest, { id }) => Math.max(widest, id.length), 0);
  const rows = goals.map((goal) => {
    const { id, title, reachable } = goal;
    const moves = goal.moves ?? goal.witness?.filter((move) => !/^(?:roll |start |next$)/.test(move)).length ?? 0;
    const verdict = reachable
      ? `reached in ${counted(moves, "move")}`
      : reachable === null
        ? "undecided"
        : "cannot be reached";
    const rank = "rank" in goal ? `${goal.rank.padEnd(7)}  ` : "";
    return printable(`  ${id.padEnd(width)}  ${rank}${verdict}${title === null ? "" : `: ${title}`}`);
  });
  return rows.length > 0 ? [heading, ...rows] : [];
}

function summary({ complete, diagnostics, endings, achievements = [] }: Proof): string {
  const isClean = diagnostics.every(({ severity }) => severity === "note");
  const verdict = complete
    ? `Every question was decided${isClean ? ", and nothing is wrong" : ""}.`
    : "Some questions are still open.";
  return `${[...table("Endings:", endings), ...table("Achievements:", achievements), verdict].join("\n")}\n`;
}

async function loadAndProve(path: string, options: CheckOptions): Promise<[LoadedInk, Proof]> {
  refuseStarts(path, options);
  const story = await (isInk(path) ? loadInk : loadStory)(path, options);
  const since = options.since && (await (await import("../since.ts")).loadPublished(path, options));
  return [story, await (isInk(path) ? proveInk(story, options) : prove(story, options.budget, since))];
}

/** A program that reads the output gets its one value, even when there was no check. */
async function reportFailure(format: Format, error: unknown): Promise<never> {
  if (error instanceof FileError || error instanceof Failure) {
    const failed = { ok: false, complete: false, diagnostics: [], endings: [], error: error.message };
    if (format === "json") process.stdout.write(jsonText(failed, 2));
    if (format === "sarif")
      process.stdout.write((await import("../formats.ts")).forPullRequest(format, [], error.message));
  }
  throw error;
}

async function check(path: string, options: CheckOptions): Promise<void> {
  const format = options.format ?? (options.json ? "json" : "text");
  if (options.json && format !== "json") throw new Failure(`--json cannot go with --format ${format}.`);
  const [story, proof] = await loadAndProve(path, options).catch((error: unknown) => reportFailure(format, error));
  const { complete, endings, achievements, choices } = proof;
  const diagnostics = proof.diagnostics.map((found) => located(story, found));
  const ok = !diagnostics.some(({ severity }) => severity === "error" || (options.strict && severity === "warning"));
  const written =
    options.witnesses === undefined
      ? undefined
      : await (await import("../witnesses.ts")).writeWitnesses(story, proof, options.witnesses);
  if (format === "json")
    process.stdout.write(jsonText({ ok, complete, diagnostics, endings, achievements, choices }, 2));
  else if (format !== "text") process.stdout.write((await import("../formats.ts")).forPullRequest(format, diagnostics));
  else {
    printDiagnostics(story, proof.diagnostics);
    if (story.bundle || story.program) process.stdout.write(summary(proof));
    if (written !== undefined)
      process.stdout.write(`Wrote ${counted(written, "test")} to ${printable(`${options.witnesses}`)}.\n`);
  }
  if (!ok) throw new Failure("", STORY_AT_FAULT);
}

export function register(program: Command): void {
  program
    .command("check")
    .description("prove what can and cannot happen in a story")
    .argument("<story>", STORY_HELP)
    .option("--json", "print the findings as JSON")
    .addOption(
      new Option("--format <kind>", "how to print the findings; github and sarif show on a pull request").choices(
        FORMATS,
      ),
    )
    .addOption(startOption("a knot of an ink story that the game jumps to; give it once for each"))
    .option("--strict", "fail on warnings too")
    .option("--witnesses <folder>", "write a .play test for each ending, achievement, fault and trap")
    .addOption(sinceOption())
    .addOption(budgetOption())
    .addOption(translationOption())
    .addOption(rootOption())
    .action(check);
}
