import { existsSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import type { Command } from "commander";
import { printable } from "../../../runtime/text/width.ts";
import { Failure } from "../failure.ts";
import { writeAtomically } from "../output.ts";
import { starterFiles } from "../starter.ts";

function create(folder: string): void {
  const name = printable(basename(resolve(folder))).normalize();
  const stem = name.replace(/[^\p{L}\p{M}\p{N}_]+/gu, "-").replace(/^-|-$/g, "") || "story";
  const title = stem.replace(/[-_]+/g, " ").replace(/^./u, (letter) => letter.toUpperCase());
  const files = Object.entries(starterFiles(stem, title)).map(([file, text]) => [join(folder, file), text]);
  const taken = files.find(([path]) => existsSync(path));
  if (taken) throw new Failure(`"${taken[0]}" is already there, and I will not write over it. Name a new folder.`);
  for (const [path, text] of files) writeAtomically(path, text);
  const typed = (path: string): string => (/^[\p{L}\p{N}_./-]+$/u.test(path) ? path : `"${path}"`);
  const story = typed(files[0][0]);
  const lines = [
    `Wrote ${files[0][0]} and its test. Next:`,
    "",
    `  advc play ${story}`,
    `  advc dev ${story}`,
    `  advc test ${typed(folder)}`,
    `  advc build ${story} --target html`,
  ];
  process.stdout.write(`${lines.map(printable).join("\n")}\n`);
}

export function register(program: Command): void {
  program
    .command("new")
    .description("start a small story, with a test")
    .argument("<folder>", "where to put it")
    .action(create);
}
