/**
 * A small language for the shape of JSON, which gives both the validator and the JSON Schema.
 *
 * - `"name"` is a named shape, and `"?name"` is that or null.
 * - `"#list"` is an index into that list of the root object.
 * - `"=a|b"` is one of those strings.
 * - `[shape]` is a list, and `[a, b, …]` a tuple.
 * - `{ key: shape, "optional?": shape }` is an object. Other keys are ignored; the key `"*"` stands for them all.
 */
export type Shape = string | Shape[] | { [key: string]: Shape };

export type Test = (value: unknown) => boolean;

export const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

export const isInt = (value: unknown): value is number => typeof value === "number" && value === (value | 0);

/** Turns shapes into tests. After a test fails, `path` says where. */
export class ShapeChecker {
  path: (string | number)[] = [];
  readonly named: Record<string, Test> = {
    int: isInt,
    natural: (value) => Number.isSafeInteger(value) && (value as number) >= 0,
    string: (value) => typeof value === "string",
    bool: (value) => typeof value === "boolean",
  };

  constructor(private readonly root: object) {}

  test(shape: Shape): Test {
    if (typeof shape === "string") return this.#simple(shape);
    if (Array.isArray(shape)) {
      const tests = shape.map((inner) => this.test(inner));
      if (tests.length > 1) return (list) => Array.isArray(list) && this.#inTurn(list, tests, 0);
      const [element] = tests;
      return (list) => {
        if (!Array.isArray(list)) return false;
        for (let i = 0; i < list.length; i++) if (!element(list[i])) return this.#failAt(i);
        return true;
      };
    }
    const fields = new Map(Object.entries(shape).map(([key, field]) => [key.replace("?", ""), this.test(field)]));
    const others = fields.get("*");
    const required = Object.keys(shape).filter((key) => !/[?*]$/.test(key));
    return (object) => {
      if (!isObject(object)) return false;
      for (let i = 0; i < required.length; i++) if (object[required[i]] === undefined) return this.#failAt(required[i]);
      // Going by the keys that are there is much quicker than looking for each that might be.
      for (const key in object) {
        const value = object[key];
        if (value !== undefined && (others ?? fields.get(key))?.(value) === false) return this.#failAt(key);
      }
      return true;
    };
  }

  /** A test for `[name, ...operands]`, by an opcode table. One operand too many would be read as an expression. */
  operations(table: Record<string, Shape[]>): Test {
    const operands = new Map(
      Object.entries(table).map(([name, shapes]) => [name, shapes.map((shape) => this.test(shape))]),
    );
    return (node) => {
      if (!Array.isArray(node)) return false;
      const tests = operands.get(node[0]);
      return !!tests && this.#inTurn(node, tests, 1) && node.length === tests.length + 1;
    };
  }

  /** Where the root breaks the shape, such as `code.12.1`, or undefined. */
  flaw(shape: Shape): string | undefined {
    try {
      return this.test(shape)(this.root) ? undefined : this.path.reverse().slice(0, 8).join(".");
    } catch {
      return "a part that nests too deeply";
    }
  }

  #simple(shape: string): Test {
    const rest = shape.slice(1);
    if (shape[0] === "?") {
      const test = this.#simple(rest);
      return (value) => value === null || test(value);
    }
    if (shape[0] === "=") {
      const words = rest.split("|");
      return (value) => words.includes(value as string);
    }
    if (shape[0] === "#") {
      const length = (this.root as Record<string, unknown[] | undefined>)[rest]?.length ?? 0;
      return (value) => isInt(value) && value >= 0 && value < length;
    }
    return this.named[shape] ?? ((value) => this.named[shape](value));
  }

  #inTurn(list: unknown[], tests: Test[], from: number): boolean {
    for (let i = 0; i < tests.length; i++) if (!tests[i](list[from + i])) return this.#failAt(from + i);
    return true;
  }

  #failAt(key: string | number): false {
    this.path.push(key);
    return false;
  }
}
