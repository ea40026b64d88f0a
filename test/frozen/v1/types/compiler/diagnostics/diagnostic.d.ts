export type Severity = "error" | "warning" | "note";
export interface Place {
    /** Relative to the entry file's folder. */
    file: string;
    /** Lines and columns count from 1, and columns count characters. */
    line: number;
    column: number;
    /** The column after the last one to underline. Without it, the rest of the line is meant. */
    endColumn?: number;
    endLine?: number;
}
export interface Diagnostic extends Place {
    code: string;
    severity: Severity;
    /** What is wrong, and why. */
    message: string;
    /** What right looks like. */
    fix: string;
    /** `.play` moves from the story's start. */
    witness?: string[];
    /** The same moves in the choices' own words, for people. */
    steps?: string[];
    /** The finding holds only if a level can give back a counter that is off its start value. */
    assumed?: boolean;
}
export declare function hasErrors(diagnostics: readonly Diagnostic[]): boolean;
export declare function inSourceOrder(diagnostics: readonly Diagnostic[], files: readonly string[]): Diagnostic[];
