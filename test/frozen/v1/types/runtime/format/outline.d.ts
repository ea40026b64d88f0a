import type { Expression } from "./code.js";
/** The shape of the source, for the checker, the map and tests. Playing needs none of it. */
export interface Outline {
    /** Blocks in order of their start, outer before inner, six numbers apiece. Read them with `blocksOf`. */
    blocks: number[];
    /** The `start` of each block that is an `@elif` or an `@else`. */
    elses: number[];
    /** Where each item message that the author wrote stands, by the index of its text. */
    messages: {
        text: number;
        file: number;
        line: number;
    }[];
    /** `// advc-ignore` comments; `line` is the line that each applies to. */
    ignores: {
        file: number;
        line: number;
        code: string;
    }[];
    /** `let` values, so that a test can name them. */
    lets: {
        name: string;
        type: string;
        value: Expression;
    }[];
    /** Tables. A column's `lookup` holds its cells. */
    tables: {
        name: string;
        rows: string[];
        columns: {
            name: string;
            type: string;
            lookup: number;
        }[];
    }[];
}
/** `branch` is an `@if`, `@elif`, `@else` or closing `@if`; `outcome` is an `@on`. */
export declare const BLOCK_KINDS: readonly ["scene", "choice", "branch", "random", "outcome"];
export type BlockKind = (typeof BLOCK_KINDS)[number];
/**
 * The code of one scene or nested block, from `start` up to `end`. It has at least one instruction. The test that
 * leads into it stands outside it. Its file is that of its first instruction.
 */
export interface Block {
    kind: BlockKind;
    start: number;
    end: number;
    line: number;
    column: number;
    endLine: number;
}
export declare const BLOCK_SIZE = 6;
export declare function blocksOf({ blocks }: Outline): Block[];
