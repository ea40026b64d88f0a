import type { Command } from "commander";
import { loadCompiled } from "../load.ts";
import { rootOption, STORY_HELP } from "../options.ts";

export function register(program: Command): void {
  program
    .command("disassemble")
    .description("print a story's bytecode in readable form")
    .argument("<story>", STORY_HELP)
    .addOption(rootOption())
    .action(async (path: string, options: { root?: string }) => {
      const { bundle } = await loadCompiled(path, options);
      process.stdout.write((await import("../../emit/disassemble.ts")).disassemble(bundle));
    });
}
