import { createHash } from "node:crypto";
import { type Stats, statSync } from "node:fs";
import type { DevState } from "../../runtime/browser/dev/protocol.ts";
import type { PlayableBundle } from "../../runtime/format/bundle.ts";
import { printable } from "../../runtime/text/width.ts";
import { Failure } from "../cli/failure.ts";
import { loadStory } from "../cli/load.ts";
import { printDiagnostics, renderAll } from "../cli/report.ts";
import { playable } from "../page/playable.ts";
import { checkInBackground } from "./background-check.ts";

const POLL_MILLISECONDS = 100;
/** File systems stamp a change with a clock that can lag this far. */
const CLOCK_SLACK_MILLISECONDS = 20;

export interface LiveOptions {
  root?: string;
  budget?: number;
}

function statsOf(file: string): Stats | undefined {
  try {
    return statSync(file);
  } catch {
    return undefined;
  }
}

function stampOf(stats: Stats | undefined): string {
  return `${stats?.ino} ${stats?.size} ${stats?.mtimeMs} ${stats?.ctimeMs}`;
}

/** A story that is compiled and checked again whenever one of its files changes. */
export class LiveStory {
  onChange = (): void => {};
  private state: DevState = { build: "" };
  private bundle?: PlayableBundle;
  private stamps = new Map<string, string>();
  private checking = new AbortController();

  constructor(
    private readonly path: string,
    private readonly options: LiveOptions,
  ) {}

  /** `have` is the build that the page already has. */
  stateFor(have: string | null): DevState {
    return have === this.state.build ? this.state : { ...this.state, bundle: this.bundle };
  }

  /** Throws a `Failure` only if this is the first try, and there is no story for the author to mend. */
  async compile(): Promise<void> {
    const startedAt = Date.now() - CLOCK_SLACK_MILLISECONDS;
    const tried: string[] = [];
    let errors: string | undefined;
    this.checking.abort();
    try {
      const story = await loadStory(this.path, { root: this.options.root, tried });
      printDiagnostics(story, story.diagnostics);
      if (story.bundle) this.bundle = playable(story.bundle);
      else errors = renderAll(story, story.diagnostics);
    } catch (error) {
      if (this.stamps.size === 0 && !(tried[0] && statsOf(tried[0])?.isFile())) throw error;
      errors = error instanceof Failure ? error.message : `advc met a fault of its own: ${error}`;
      process.stderr.write(`${printable(errors)}\n`);
    }
    const files = tried.length > 0 ? tried : [...this.stamps.keys()];
    this.stamps = new Map(
      files.map((file) => {
        const stats = statsOf(file);
        // A file saved while it was being compiled must be compiled again.
        const mayBeNewer = stats && stats.ctimeMs >= startedAt && stats.ctimeMs <= Date.now() + 1;
        return [file, mayBeNewer ? "" : stampOf(stats)];
      }),
    );
    const build = this.bundle ? createHash("sha256").update(JSON.stringify(this.bundle)).digest("hex") : "";
    this.state = { build, errors, findings: errors && "The checker runs once the story compiles." };
    this.onChange();
  }

  /** Polling also sees a file that is missing now, or that an editor saves by swapping in a new one. */
  async watch(): Promise<never> {
    for (;;) {
      if (!this.state.errors) this.check();
      do await new Promise((resolve) => setTimeout(resolve, POLL_MILLISECONDS));
      while ([...this.stamps].every(([file, stamp]) => stampOf(statsOf(file)) === stamp));
      await this.compile();
      if (!this.state.errors) process.stdout.write(`Compiled at ${new Date().toLocaleTimeString()}.\n`);
    }
  }

  stopChecking(): void {
    this.checking.abort();
  }

  private async check(): Promise<void> {
    const { root, budget } = this.options;
    const flags = Object.entries({ root, budget }).flatMap(([name, value]) =>
      value === undefined ? [] : `--${name}=${value}`,
    );
    this.checking = new AbortController();
    const { signal } = this.checking;
    const findings = await checkInBackground([...flags, "--", this.path], signal);
    if (signal.aborted) return;
    this.state = { ...this.state, findings };
    this.onChange();
  }
}
