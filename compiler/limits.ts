// Each limit is far above real use. It is there so that a runaway file is refused quickly, not met with a crash.

/** All of a story's source together. The largest published stories are under 10 MB. */
export const MAX_SOURCE_BYTES = 128 * 1024 * 1024;

/** All of a story's assets together. Past this the bundle would near the longest string that an engine can hold. */
export const MAX_TOTAL_ASSET_BYTES = 200 * 1024 * 1024;

/** Any one file that a command reads. */
export const MAX_FILE_BYTES = 400 * 1024 * 1024;

/** Blocks in blocks, braces in braces, brackets in brackets, and `let` on `let`. Every phase recurses over these. */
export const MAX_NESTING = 100;

/** Words and signs in one line of code. A chain of operators nests as deep as it is long. */
export const MAX_LINE_TOKENS = 2000;

/** Steps in one expression, counting each `let` that it uses in full. */
export const MAX_EXPRESSION_STEPS = 50_000;

/** Lines that `@for`, `count`, `sum`, `{list}`, `@from`, storylets and `let`s with parameters come to, written out. */
export const MAX_UNROLLED_LINES = 500_000;

/** Forms in all of a story's texts, counting a cell of prose in full for each line that can show it. */
export const MAX_TEXT_PARTS = 2_000_000;

/** Past this many errors the rest are not listed: the file is likely no story at all. */
export const MAX_ERRORS = 1000;

/** A file's scenes past this many are parsed at once, so that their errors count towards `MAX_ERRORS` without delay. */
export const MAX_WAITING_SCENES = 200_000;
