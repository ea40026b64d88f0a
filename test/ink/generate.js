// Writes random ink stories that lean on its odd corners: glue, white space, uneven nesting, read counts and calls.

import { diceFrom } from "./judge.js";

const SIGNS = [
  "*",
  "a*b*",
  "@me",
  "\\#1",
  "\\|",
  "\\{",
  "==",
  "?",
  ":",
  "\\[\\[x\\]\\]",
  "<b>",
  "<<x>>",
  '"',
  "-\\>",
  "\\\\",
];

class Writer {
  constructor(seed) {
    this.dice = diceFrom(seed);
    this.words = 0;
    // Each story has its own taste, so that rare things also meet each other.
    const taste = (percent) => [0, 0, percent / 2, percent, percent * 2][this.dice(5)];
    this.taste = Object.fromEntries(
      Object.entries({ glue: 15, tag: 5, call: 15, stray: 20, uneven: 3, sign: 5, turns: 8, held: 15 }).map(
        ([name, percent]) => [name, taste(percent)],
      ),
    );
    this.flows = [{ path: "", name: "" }];
    for (const knot of ["hall", "2nd", "Hall"].slice(0, this.one(0, 0, 1, 1, 2, 3))) {
      this.flows.push({ path: knot, name: knot, header: "==", hasParameter: this.chance(20) });
      for (const name of ["door", "it"].slice(0, this.dice(3))) {
        this.flows.push({ path: `${knot}.${name}`, name, header: "=", hasParameter: this.chance(15) });
      }
    }
    for (const name of ["aside", "dream"].slice(0, this.dice(3))) {
      this.flows.push({ path: name, name, header: "==", isTunnel: true, hasParameter: this.chance(30) });
    }
    for (const [index, flow] of this.flows.entries()) {
      flow.labels = Array.from({ length: this.dice(4) }, (_, label) => `l${index}_${label}`);
    }
    this.functions = Array.from({ length: this.dice(5) }, (_, index) => ({
      name: `f${index}`,
      kind: this.one("value", "text", "text", "ref", "formula", "phrase", "maybe"),
    }));
  }

  chance(percent) {
    return this.dice(100) < (this.taste[percent] ?? percent);
  }

  one(...items) {
    const item = items[this.dice(items.length)];
    return typeof item === "function" ? item() : item;
  }

  some(most, make) {
    return Array.from({ length: 1 + this.dice(most) }, make);
  }

  word() {
    return `w${this.words++}x${this.chance("sign") ? this.one("", " ") + this.one(...SIGNS) : ""}`;
  }

  gap() {
    return this.one("", " ", " ", "  ");
  }

  place() {
    const flow = this.one(...this.flows);
    const label = flow.labels.length > 0 && (!flow.path || this.chance(50)) ? this.one(...flow.labels) : "";
    return [flow.path, label].filter(Boolean).join(".") || undefined;
  }

  variable() {
    return this.one("a", "b", "mixed", ...this.locals);
  }

  call(kinds) {
    const callee = this.one(...this.callable.filter(({ kind }) => kinds.includes(kind)), undefined);
    return callee && `${callee.name}(${callee.kind === "ref" ? `${this.variable()}, ` : ""}${this.number(2)})`;
  }

  number(depth = 0) {
    const inner = () => this.number(depth + 1);
    if (depth < 3 && this.chance("call")) return this.call(["value", "formula"]) ?? "1";
    if (this.chance("turns") && this.place()) return this.one("TURNS()", `TURNS_SINCE(-> ${this.place() ?? "last"})`);
    if (depth > 1 || this.chance(60)) {
      return this.one(`${this.dice(4)}`, this.variable(), this.variable(), "flag", "TWO", this.place() ?? "-1");
    }
    return this.one(
      () => `(${inner()} ${this.one("+", "-")} ${inner()})`,
      () => `(${inner()} ${this.one("/", "%", "mod")} ${this.one("2", "3", "-2", "TWO")})`,
      () => `(${inner()} * ${this.one("2", "-1")} % 7)`,
      () => `${this.one("MIN", "MAX")}(${inner()}, ${inner()})`,
      () => `(${this.test(depth + 1)} + 0)`,
      "RANDOM(2, 2)",
    );
  }

  test(depth = 0) {
    return this.one(
      () => this.number(depth + 1),
      () => `not ${this.number(depth + 1)}`,
      () => `${this.number(depth + 1)} ${this.one("==", "!=", "<", ">", ">=")} ${this.number(depth + 1)}`,
      () => (depth > 1 ? "flag" : `${this.test(depth + 1)} ${this.one("and", "or", "&&")} ${this.test(depth + 1)}`),
      () => this.place() ?? "true",
      () => this.one(...this.callable.map(({ name }) => name), "true"),
      () => this.one('(name == "")', '(name != "Al")', '(name ? "l")', "(name == other)", "flag", "false"),
    );
  }

  text(depth = 0, isPlain = false) {
    const inner = () => (this.chance(25) ? this.one("", " ") : this.gap() + this.text(depth + 1, isPlain));
    const piece = () => {
      if (!isPlain && this.chance("glue")) return "<>";
      if (this.chance("call"))
        return `{${this.call(isPlain ? ["formula", "phrase"] : ["text", "value", "ref", "phrase", "maybe"]) ?? "a"}}`;
      if (depth > 1 || this.chance(60)) return this.word();
      return this.one(
        () => `{${this.one(this.number(), "name", "name", "mixed", '"x{a}" + name')}}`,
        () => `{${this.test()}:${inner() || " "}}`,
        () => `{${this.test()}:${inner() || " "}|${inner() || " "}}`,
        () =>
          `{${this.one(`${this.word()} ${this.word()}`, `&${inner()}`, `!${inner()}`)}|${this.some(2, inner)
            .map((each) => each || " ")
            .join("|")}}`,
        "{~same|same}",
        () =>
          !isPlain && this.flow && this.chance("tag")
            ? `{${this.test()}:${this.word()} # ${this.word()}${this.one("", "|x", "|x # y")}}`
            : this.word(),
      );
    };
    return this.some(depth > 0 ? 2 : 3, () => piece() + this.gap()).join("");
  }

  tag() {
    return this.chance("tag") ? ` # ${this.word()}${this.one("", "", " {a}", " {flag:y|n}")}` : "";
  }

  /** Diverts go forwards, so that play cannot loop without a choice in between. */
  divert(mayGoBack) {
    const { flow } = this;
    if (flow.isTunnel && this.chance(75)) return "->->";
    const index = this.flows.indexOf(flow);
    const reach = this.flows.filter((other, i) => !other.isTunnel && (mayGoBack || i > index));
    const target = this.one(...reach, undefined);
    if (mayGoBack && flow.labels.length > 0 && this.chance(40)) return `-> ${this.one(...flow.labels)}`;
    if (!target?.path) return this.one("-> END", "-> DONE", "-> last");
    const arrow = flow.isTunnel ? "->->" : "->";
    if (this.chance("held")) return `${arrow} way`;
    if (target.labels.length > 0 && !target.hasParameter && this.chance(30)) {
      return `${arrow} ${target.path}.${this.one(...target.labels)}`;
    }
    return `${arrow} ${target.path}${target.hasParameter ? `(${this.number()})` : ""}`;
  }

  lines(depth = 0) {
    return this.some(depth > 0 ? 2 : 3, () => this.line(depth)).flat();
  }

  line(depth) {
    const { flow } = this;
    const block = () => (this.chance(85) ? this.lines(depth + 1) : [this.exit()]);
    if (this.chance("call")) return `~ ${this.call(["text", "value", "ref"]) ?? "a++"}`;
    if (this.chance("tag")) return `# ${this.word()}`;
    if (flow && this.chance(10)) {
      const tunnel = this.one(...this.flows.slice(this.flows.indexOf(flow) + 1).filter((f) => f.isTunnel), undefined);
      if (tunnel) return `${this.one("", this.word())} -> ${tunnel.name}${tunnel.hasParameter ? "(a)" : ""} ->`;
    }
    if (depth > 1 || this.chance(55)) return this.text() + this.tag();
    return this.one(
      () => `~ ${this.variable()} ${this.one("=", "+=", "-=")} ${this.number()}`,
      () => this.one(`~ flag = ${this.number()} > 1`, `~ mixed = ${this.test()}`, "~ b--"),
      () => `~ ${this.one("name", "other")} = ${this.one('""', '"Al"', '" "', '"Bo "', '"{flag:x|y}z"')}`,
      () => (this.chance("held") ? `~ way = -> ${this.one("last", "final")}` : this.word()),
      () => [`{${this.test()}:`, ...block(), `}${this.one("", "", this.text(1))}`],
      () => [`${this.one("", "", this.word())}{${this.test()}:`, ...block(), "- else:", ...block(), "}"],
      () => ["{", ...this.some(3, () => [`- ${this.test()}:`, ...block()]).flat(), "}"],
      () => [
        `{${this.number()}:`,
        ...this.some(2, () => [`- ${this.number()}:`, ...block()]).flat(),
        "- else:",
        ...block(),
        "}",
      ],
      () => [
        `{${this.one("stopping", "cycle", "once")}:`,
        ...this.some(3, () => [`- ${this.word()}`, ...this.one([], block)]).flat(),
        "}",
      ],
      () => (flow ? `{${this.test()}:${this.one("", this.word())} ${this.divert(false)}}` : this.word()),
    );
  }

  exit() {
    if (this.flow) return this.divert(false);
    return this.returnsValue ? `~ return ${this.number()}` : "~ return";
  }

  label() {
    return this.unplaced.length > 0 && this.chance(50) ? `(${this.unplaced.shift()}) ` : "";
  }

  marks(mark, level) {
    return `${mark} `.repeat(this.chance("uneven") ? 1 + this.dice(3) : level);
  }

  choice(level) {
    const isFallback = this.chance(12);
    const start = this.marks(this.one("*", "*", "+"), level) + this.label();
    const count = this.chance("turns") ? "{CHOICE_COUNT() < 2} " : "";
    const conditions =
      count +
      this.one(
        "",
        "",
        () => `{${this.test()}} `,
        () => `{${this.test()}} {${this.test()}} `,
      );
    const words = () => this.word() + this.gap() + this.one("", () => this.text(1, true));
    const text = this.one(
      words,
      () => `[${words()}]`,
      () => `${words()}[${this.one("", words)}]${this.gap()}${this.text(1)}`,
    );
    const jump = this.chance(20) ? this.divert(!isFallback) : "";
    const lines = [start + conditions + (isFallback ? jump || "->" : `${text}${this.tag()} ${jump}`)];
    if (!jump && this.chance(60)) lines.push(...this.lines(1));
    if (level < 3 && this.chance(20)) lines.push(...this.weave(level + 1));
    else if (!jump && this.chance(25)) lines.push(this.divert(!isFallback));
    return lines;
  }

  /** Choices inside a condition, which stay on offer while play goes on. */
  strays() {
    const choice = () => `${this.one("*", "+")} ${this.word()} ${this.divert(true)}`;
    const more = () => this.one([], [], [this.text()], ["~ a++"]);
    return [`{${this.test()}:`, ...more(), ...this.some(2, choice), "}", ...more(), ...this.choice(1)];
  }

  weave(level) {
    return this.some(level > 1 ? 1 : 2, () => [
      ...(level === 1 && this.chance("stray") ? this.strays() : []),
      ...(this.chance(75) ? this.some(3, () => this.choice(level)).flat() : []),
      ...(this.chance(80)
        ? [
            this.marks("-", level) + this.label() + this.one("", () => this.text()),
            ...this.one([], () => this.lines(1)),
          ]
        : []),
    ]).flat();
  }

  passage(flow, next) {
    Object.assign(this, {
      flow,
      unplaced: [...flow.labels],
      callable: this.functions,
      locals: flow.hasParameter ? ["p"] : [],
    });
    const header = flow.header ? [`${flow.header} ${flow.name}${flow.hasParameter ? "(p)" : ""}`] : [];
    if (flow.header === "==" && next?.header === "=" && flow.labels.length === 0 && this.chance(50)) return header;
    const temp = flow.labels.length === 0 || this.chance(10) ? [`~ temp t = ${this.number()}`] : [];
    if (temp.length > 0) this.locals.push("t");
    const body = [...this.one([], () => this.lines()), ...this.weave(1)];
    const rest = this.unplaced.map((label) => `- (${label}) ${this.one("", this.word())}`);
    return [...header, ...temp, ...body, ...rest, this.chance(90) ? `- ${this.divert(false)}` : this.word()];
  }

  routine({ name, kind }, index) {
    const returnsValue = ["value", "formula", "maybe"].includes(kind);
    const locals = kind === "ref" ? ["r", "n"] : ["n"];
    Object.assign(this, { flow: undefined, callable: this.functions.slice(index + 1), locals, returnsValue });
    const header = `== function ${name}(${kind === "ref" ? "ref r, " : ""}n)`;
    if (kind === "maybe")
      return [header, `{${this.test()}:`, `~ return ${this.one(this.number(), "name", '"x"')}`, "}"];
    if (kind === "phrase")
      return [header, this.one(`${this.word()} {${this.test()}:${this.word()}|{n}}`, "{n} {name}{flag: |{other}}")];
    if (kind === "formula") {
      this.callable = this.callable.filter((callee) => callee.kind === "formula");
      return [header, ...this.one([], () => [`{${this.test()}:`, this.exit(), "}"]), this.exit()];
    }
    const body = kind === "text" || this.chance(50) ? this.lines(this.dice(2)) : [];
    return [header, ...(kind === "ref" ? ["~ r += n"] : []), ...body, ...(returnsValue ? [this.exit()] : [])];
  }

  story() {
    const variables = ["a = 0", "b = 3", "flag = false", "mixed = true", 'name = ""', 'other = "Al"', "way = -> last"];
    return [
      ...variables.map((variable) => `VAR ${variable}`),
      "CONST TWO = 2",
      ...this.flows.flatMap((flow, index) => this.passage(flow, this.flows[index + 1])),
      ...["== last", "last {a} {b}", "-> END", "== final", "<> final", "-> DONE"],
      ...this.functions.flatMap((routine, index) => this.routine(routine, index)),
      "",
    ].join("\n");
  }
}

export function generate(seed) {
  return new Writer(seed).story();
}
