import { type Command, InvalidArgumentError } from "commander";
import { loadForJson } from "../load.ts";
import { budgetOption, rootOption, STORY_HELP } from "../options.ts";
import { jsonText, wantsColour } from "../printing.ts";
import { clearProgress, showProgress } from "../progress.ts";

interface OddsOptions {
  json?: boolean;
  budget?: number;
  runs?: number;
  root?: string;
}

function parseRuns(text: string): number {
  if (!/^[1-9]\d{0,5}$/.test(text)) throw new InvalidArgumentError("It is a whole number from 1 to 999999.");
  return Number(text);
}

async function odds(path: string, options: OddsOptions): Promise<void> {
  const { bundle } = await loadForJson(path, options);
  const { oddsOf } = await import("../../odds/index.ts");
  const found = oddsOf(bundle, { budgetSeconds: options.budget, levelRuns: options.runs, onProgress: showProgress });
  clearProgress();
  const { chartOf } = await import("../../odds/chart.ts");
  const colour = wantsColour(process.stdout);
  process.stdout.write(options.json ? jsonText(found, 2) : chartOf(bundle, found, process.stdout, colour));
}

export function register(program: Command): void {
  const budget = budgetOption();
  budget.description = "how long solving may take, and then sampling (default: 60)";
  program
    .command("odds")
    .description("tell how likely each ending is, and how bots fare in each level")
    .argument("<story>", STORY_HELP)
    .option("--json", "print the odds as JSON")
    .option("--runs <number>", "how often each bot plays each level (default: 200)", parseRuns)
    .addOption(budget)
    .addOption(rootOption())
    .action(odds);
}
