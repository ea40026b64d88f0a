import { InvalidArgumentError, Option } from "commander";

export const STORY_HELP = "a .adv file, an .ink story or a compiled .json bundle";

export function rootOption(): Option {
  return new Option("--root <folder>", "let includes and assets come from anywhere in this folder");
}

export function translationOption(): Option {
  return new Option("--translation <file.po>", "use this translation; give it once for each language").argParser(
    (file, earlier: string[] = []) => [...earlier, file],
  );
}

export function sinceOption(): Option {
  return new Option(
    "--since <published>",
    "prove that the saves of this page, bundle or source still work; give it once for each edition",
  ).argParser((file, earlier: string[] = []) => [...earlier, file]);
}

export function budgetOption(): Option {
  return new Option("--budget <seconds>", "how long the checker may take (default: 10)").argParser((text) => {
    const seconds = Number(text);
    if (!text.trim() || !Number.isFinite(seconds) || seconds < 0)
      throw new InvalidArgumentError("It is a number of seconds, such as 30.");
    return seconds;
  });
}

export function startOption(help: string): Option {
  return new Option("--start <knot>", help).argParser((knot, earlier: string[] = []) => [...earlier, knot]);
}
