// Preloaded into one run of the built command. On exit it saves what V8 has compiled, for compiler/cli/launch.ts.
const { writeFileSync } = require("node:fs");
const vm = require("node:vm");

vm.Script = class extends vm.Script {
  constructor(source, options) {
    super(source, options);
    const cache = `${options.filename}.${process.versions.v8}-${process.platform}-${process.arch}.cache`;
    process.on("exit", () => writeFileSync(cache, this.createCachedData()));
  }
};
