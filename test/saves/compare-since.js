import { checkBundle } from "../../compiler/check/index.ts";
import { isTrapped, plainSearch, replayUpdate } from "./plain-search.js";
import { seededUpdate } from "./updates.js";

/** What a finding's witnesses fail to show, if anything. */
function flawOf(old, edited, finding) {
  const { story, notices, error } = replayUpdate(old, edited, finding);
  if (finding.code === "save-refused") return !error && "it loads";
  if (finding.code === "save-value-lost") return false;
  if (finding.code === "save-moved")
    return !error && !notices.some((notice) => notice.includes("resumes")) && "it is exact";
  if (error) return error.message;
  if (finding.message.includes("a trap")) return !isTrapped(story) && "it is no trap";
  return story.page.fault?.line !== finding.line && "it meets no fault there";
}

/** Holds `--since` against the plain search on one seeded update. Gives nothing if the seed is of no use. */
export function compareSince(seed) {
  const pair = seededUpdate(seed);
  if (!pair) return undefined;
  const [old, edited] = [pair.old.bundle, pair.edited.bundle];
  const isSource = seed % 2 === 1;
  // The first release could not build the stories with rows, so they have no saves of version 1.
  const truth = plainSearch(old, edited, isSource && !pair.hasRows ? [2, 1] : [2]);
  if (!truth) return undefined;
  const { diagnostics, complete } = checkBundle(edited, { budgetSeconds: 120, since: { bundle: old, isSource } });
  const found = (code) => diagnostics.filter((one) => one.code === code);
  const flaws = diagnostics.flatMap((one) => (one.witnessAfter && flawOf(old, edited, one)) || []);
  const lines = found("save-stranded").map(
    ({ message, line }) => `${message.includes("a trap") ? "trap" : "fault"} ${line}`,
  );
  const expected = truth.stranded.map((one) => one.replace(/^(?!trap)\S+/, "fault"));
  const unfounded = lines.filter((one) => !expected.includes(one));
  if (unfounded.length > 0) flaws.push(`not stranded: ${unfounded}`);
  const missed = expected.filter((one) => !lines.includes(one));
  if (complete && missed.length > 0) flaws.push(`missed: ${missed}`);
  if (complete && truth.isRefused && found("save-refused").length === 0) flaws.push("missed a refusal");
  const moved = [...found("save-moved"), ...found("save-refused")].map(({ message }) =>
    Number(/line (\d+) of/.exec(message)?.[1]),
  );
  const unsaid = isSource ? [] : [...truth.moved].filter((line) => !moved.includes(line));
  if (complete && unsaid.length > 0) flaws.push(`missed a move at ${unsaid}`);
  return { pair, flaws, complete, diagnostics, codes: diagnostics.map(({ code }) => code) };
}
