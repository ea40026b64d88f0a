// Checks one story, and prints what that took and what it found.
import { readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { checkBundle, compile } from "../../../dist/compiler.mjs";

const [path] = process.argv.slice(2);
const { bundle } = compile(basename(path), (file) => readFileSync(join(dirname(path), file)));
const [start, before] = [performance.now(), process.cpuUsage()];
const { complete, branches, diagnostics } = checkBundle(bundle);
const { user, system } = process.cpuUsage(before);
console.log(
  JSON.stringify({
    seconds: (performance.now() - start) / 1000,
    cpuSeconds: (user + system) / 1e6,
    megabytes: process.resourceUsage().maxRSS >> 10,
    complete,
    branches,
    findings: diagnostics.map(({ code, line, witness }) => ({ code, line, hasWitness: witness !== undefined })),
  }),
);
