export type { Bundle } from "../runtime/format/bundle.ts";
export { FormatError } from "../runtime/format/validate.ts";
export { type Compilation, type CompileOptions, compile, compileText } from "./compile.ts";
export type { Diagnostic, Severity } from "./diagnostics/diagnostic.ts";
export { type RenderOptions, renderDiagnostic } from "./diagnostics/render.ts";
export { disassemble } from "./emit/disassemble.ts";
export { readBundle } from "./emit/read-bundle.ts";
export { bundleSchema } from "./emit/schema.ts";
export { memoryReader, ReadError, type Reader } from "./source/reader.ts";
