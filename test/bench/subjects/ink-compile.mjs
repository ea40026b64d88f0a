import { readFileSync, writeFileSync } from "node:fs";
import { Compiler } from "inkjs/full";

const [source, output] = process.argv.slice(2);
writeFileSync(output, new Compiler(readFileSync(source, "utf8")).Compile().ToJson());
