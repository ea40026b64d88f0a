import { defineConfig } from "vitest/config";

/** The quick tier is chosen by place and name, so that a new folder, or a new long run, stays out of it. */
const QUICK = {
  include: [
    "test/*.test.js",
    "test/{arcade,assets,check,diagnostics,editors,ink,language,model,odds,playtest,runtime,saves}/*.test.js",
  ],
  exclude: ["**/*{random,fuzz,oracle,large,corpus}*"],
  // These tests share no state and start no browser, so the compiler is loaded once for each core.
  isolate: false,
  maxWorkers: "100%",
};

export default defineConfig(({ mode }) => ({
  test: {
    ...(mode === "quick" ? QUICK : { include: ["test/**/*.test.{js,ts}"] }),
    tags: [{ name: "slow", description: "Takes seconds, so the quick tier leaves it out" }],
    // A guard against hangs only. Speed is measured by the benchmarks.
    testTimeout: 180_000,
    hookTimeout: 180_000,
  },
}));
