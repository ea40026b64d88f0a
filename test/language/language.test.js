import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import Ajv from "ajv";
import { describe, expect, test } from "vitest";
import { bundleSchema, compileText, disassemble, readBundle } from "../../compiler/index.ts";
import { ROOT } from "../support/files.js";
import { play, readCases } from "./cases.js";

const FOLDER = join(ROOT, "test/language");
const fitsSchema = new Ajv({ strictTuples: false }).compile(bundleSchema());

function silentWav() {
  const header =
    "52494646 26000000 57415645 666d7420 10000000 01000100 401f0000 401f0000 01000800 64617461 02000000 8080";
  return Buffer.from(header.replaceAll(" ", ""), "hex");
}

const ASSETS = { "a.svg": '<svg xmlns="http://www.w3.org/2000/svg" width="4" height="4"/>', "a.wav": silentWav() };

for (const name of readdirSync(FOLDER).filter((file) => file.endsWith(".cases"))) {
  describe(name, () => {
    test.each(readCases(readFileSync(join(FOLDER, name), "utf8")))("$rule", (written) => {
      const sample = { ...written, files: { ...ASSETS, ...written.files } };
      const { bundle, diagnostics } = compileText(sample.source, sample.files);
      const found = diagnostics.map(
        ({ code, file, line, column }) => `${code} ${file === "story.adv" ? "" : `${file}:`}${line}:${column}`,
      );
      expect(found.join("\n")).toBe(sample.diagnostics);
      expect(sample.diagnostics || sample.transcript, "a case must expect something").toBeTruthy();
      if (sample.transcript) expect(play(sample, bundle)).toBe(sample.transcript);
      if (!bundle) return;
      expect(readBundle(JSON.stringify(bundle))).toEqual(bundle);
      expect(fitsSchema(bundle), JSON.stringify(fitsSchema.errors)).toBe(true);
      expect(disassemble(bundle)).not.toContain("undefined");
    });
  });
}
