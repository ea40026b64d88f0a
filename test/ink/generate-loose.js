// Random ink that keeps to no style: any value may meet any operator, and any kind of flow may stand inside any other.
import { diceFrom } from "./judge.js";

const HEAD = `
LIST Rank = (page), squire = 3, knight, lord = 4
LIST Door = shut, ajar, wide
CONST LIMIT = 2
CONST WORD = "ab"
VAR bag = (ajar, knight)
VAR held = ()
VAR n = 1
VAR m = 0
VAR flag = false
VAR name = "a"
VAR weight = 0.5
VAR any = 0
VAR next = -> k1
VAR errand = -> t0
VAR rule = -> twice
EXTERNAL stub(x)
EXTERNAL asked(x)
`;

const LIBRARY = `
== function stub(x)
~ return x
== function twice(x)
~ return x * 2
== function less(x)
~ return x - 1
== function put(ref place, x)
~ place = x
== function swap(ref x, ref y)
~ temp was = x
~ put(x, y)
~ y = was
== function came_from(-> x)
~ return TURNS_SINCE(x) == 0
== function seen(-> x)
~ return READ_COUNT(x)
== function shift(ref state, to)
~ state -= LIST_ALL(to)
~ state += to
== function upto(x)
{x <= 0:
  ~ return 0
}
~ m = (m + 1) % 3
~ return 1 + upto(x - 1)
== function spell(x)
{x > 1:b{spell(x - 1)}|a}
== function count_down(ref x)
{x > 0:
  ~ x--
  ~ return 1 + count_down(x)
}
~ return 0
== function apply(-> work, x)
~ return work(x)
== function sum(list)
{list:
  ~ return LIST_VALUE(pop(list)) + sum(list)
}
~ return 0
== function fill(ref list, x)
{x > 0:
  ~ list += Door(x)
  ~ fill(list, x - 1)
}
== function target(x)
{x:
  ~ return -> k2
}
~ return -> k1.s
== deeper(x)
{x > 0: -> deeper(x - 1) ->}
~ m = (m + 1) % 3
->->
== fan(x, -> back)
{x > 0: <- fan(x - 1, back)}
+ {x != m} Fan {x:{x}|none}
  ~ n = x
  -> back
== through(-> run, -> back)
~ temp began = TURNS()
-> run ->
{began != TURNS(): -> back}
-> DONE
== function pop(ref list)
~ temp least = LIST_MIN(list)
~ list -= least
~ return least
`;

const ITEMS = ["page", "squire", "knight", "lord", "shut", "ajar", "Door.wide"];
const COMPARISONS = ["==", "!=", "<", "<=", ">", ">="];
const EXTRAS = [
  "lists",
  "texts",
  "floats",
  "dice",
  "turns",
  "targets",
  "mixes",
  "game",
  "recursion",
  "sequences",
  "jumps",
  "helpers",
  "seed",
];

class Writer {
  lines = [];
  words = 0;
  places = ["k0", "k1", "k1.s", "k2", "t0", "side"];

  constructor(seed) {
    this.below = diceFrom(seed);
    this.has = Object.fromEntries(EXTRAS.map((name) => [name, this.below(name === "seed" ? 12 : 3) === 0]));
  }

  pick(...options) {
    const open = options.filter(Boolean);
    const picked = open[this.below(open.length)];
    return typeof picked === "function" ? picked() : picked;
  }

  word() {
    return `w${this.words++}x`;
  }

  place() {
    return this.pick(...this.places);
  }

  list(scope, depth = 1) {
    const inner = () => this.list(scope, depth - 1);
    const simple = ["bag", "held", "Rank", "Door", () => this.pick(...ITEMS), "(shut, page)", "Door()", "()"];
    if (depth <= 0) return this.pick(...simple);
    return this.pick(
      ...simple,
      () => `(${inner()} ${this.pick("+", "-", "^")} ${inner()})`,
      () => `(${inner()} ${this.pick("+", "-")} ${this.number(scope, 0)})`,
      () => `${this.pick("LIST_MIN", "LIST_MAX", "LIST_ALL", "LIST_INVERT")}(${inner()})`,
      () => `LIST_RANGE(${inner()}, ${this.pick("n", "2", inner)}, ${this.pick("3", "m", inner)})`,
      () => `${this.pick("Rank", "Door")}(${this.number(scope, 0)})`,
      () => `pop(${this.pick("bag", "held")})`,
      this.has.dice && (() => `LIST_RANDOM(${inner()})`),
    );
  }

  text(scope) {
    return this.pick(
      "name",
      "WORD",
      () => `"${this.pick("a", "ab", "", "1", "true", "ajar", "a b", "0.5")}"`,
      () => `"${this.pick("", "a", "a ")}{${this.pick("n", "flag", "name", "weight", "held", "Door", "g(n)")}}"`,
      () => `"{flag:a|${this.pick("b", "", " b")}}"`,
      () => `(${this.pick('"a"', "name")} + ${this.number(scope, 0)})`,
      this.has.sequences && (() => `"{${this.pick("", "&", "~", "!")}a|ab}"`),
      this.has.recursion && '"{spell(n)}"',
    );
  }

  number(scope, depth = 1) {
    const inner = () => this.number(scope, depth - 1);
    const simple = ["n", "m", "flag", "LIMIT", () => `${this.below(4) - 1}`, ...scope.temps];
    if (depth <= 0) return this.pick(...simple, this.has.floats && "weight", this.has.mixes && "any");
    return this.pick(
      ...simple,
      inner,
      () => this.place(),
      () => `(${inner()} ${this.pick("+", "-", "*")} ${inner()})`,
      () => `(${inner()} ${this.pick("/", "%", "mod")} ${this.pick("2", "LIMIT", "3", this.has.mixes && inner)})`,
      () => `${this.pick("MIN", "MAX")}(${inner()}, ${inner()})`,
      () => `${this.pick("stub", "twice", scope.calls && "f")}(${inner()})`,
      "CHOICE_COUNT()",
      this.has.lists && (() => `${this.pick("LIST_COUNT", "LIST_VALUE")}(${this.list(scope)})`),
      this.has.floats &&
        (() => `${this.pick("INT", "FLOOR", "CEILING", "FLOAT")}(${inner()} ${this.pick("* 1.5", "/ 2", "+ weight")})`),
      this.has.floats && (() => this.pick("1.0", "1.5", () => `POW(${inner()}, ${this.pick("2", "m", "-1")})`)),
      this.has.dice && (() => `RANDOM(${this.pick("0", "m")}, ${this.pick("2", inner)})`),
      this.has.turns &&
        (() =>
          this.pick(
            "TURNS()",
            () => `TURNS_SINCE(-> ${this.place()})`,
            () => `seen(-> ${this.place()})`,
          )),
      this.has.targets && (() => `rule(${inner()})`),
      this.has.recursion && (() => `upto(${inner()})`),
      this.has.helpers && (() => this.pick("count_down(n)", "sum(bag)", () => `apply(rule, ${inner()})`)),
      this.has.game && (() => `asked(${inner()})`),
    );
  }

  value(scope) {
    return this.pick(
      () => this.number(scope),
      this.has.lists && (() => this.list(scope)),
      this.has.texts && (() => this.text(scope)),
      this.has.mixes && "any",
    );
  }

  condition(scope, depth = 1) {
    const part = () => this.condition(scope, 0).replace(/.* .*/, "($&)");
    const compare = () => this.pick(...COMPARISONS);
    return this.pick(
      "flag",
      () => `${this.pick("", "not ")}${this.place()}`,
      () => this.value(scope),
      () => `${this.number(scope)} ${compare()} ${this.number(scope, 0)}`,
      () => `${this.number(scope, 0)} ${compare()} ${this.below(3)}`,
      this.has.lists && (() => `${this.list(scope, 2)} ${this.pick("?", "!?", "has", compare)} ${this.list(scope, 0)}`),
      this.has.texts && (() => `${this.text(scope)} ${this.pick("==", "!=", "?", "!?")} ${this.text(scope)}`),
      this.has.mixes && (() => `${this.value(scope)} ${this.pick("==", "!=", compare)} ${this.value(scope)}`),
      this.has.turns && (() => `came_from(-> ${this.place()})`),
      this.has.targets &&
        (() => this.pick("next == -> k1", "next != -> k1.s", "READ_COUNT(next) > 1", "TURNS_SINCE(next) == 1")),
      depth > 0 && (() => `${part()} ${this.pick("and", "or")} ${part()}`),
      depth > 0 && (() => `not ${part()}`),
    );
  }

  assignment(scope) {
    const counter = () => this.pick("n", "m", ...scope.temps);
    return this.pick(
      () => `${counter()} = ${this.number(scope)} % 3`,
      () => `${counter()}${this.pick("++", "--")}`,
      () => `flag = ${this.pick("true", "not flag", () => this.condition(scope, 0))}`,
      () => `put(${counter()}, ${this.number(scope, 0)})`,
      () => `swap(${counter()}, ${counter()})`,
      scope.calls && (() => `${this.pick("f", "g")}(${this.number(scope, 0)})`),
      this.has.lists &&
        (() => `${this.pick("bag", "held", "Door", "Rank")} ${this.pick("=", "+=", "-=")} ${this.list(scope)}`),
      this.has.lists &&
        (() => this.pick("Door++", "Rank--", "swap(bag, held)", () => `shift(bag, ${this.pick(...ITEMS)})`)),
      this.has.texts && (() => `name = ${this.text(scope)}`),
      this.has.floats && (() => `weight = ${this.pick("1.0", "weight + 0.5", "n / 2.0", "n")}`),
      this.has.mixes && (() => this.pick(() => `any = ${this.value(scope)}`, "swap(any, name)", "put(any, next)")),
      this.has.targets && (() => this.pick("next = -> k2", "next = -> k1.s", "errand = -> t2", "rule = -> less")),
      this.has.game && (() => `${this.pick("", "any = ", "n = ")}asked(n)`),
      this.has.helpers && (() => this.pick("fill(held, n)", "next = target(flag)")),
      this.has.seed && "SEED_RANDOM(n)",
    );
  }

  /** A line of text, with something in it that may run. */
  prose(scope) {
    const inline = this.pick(
      " ",
      " ",
      () => `{${this.condition(scope, 0)}:${this.word()}|${this.word()}}`,
      () => `{${this.value(scope)}}`,
      scope.calls && "{g(m)}",
      this.has.sequences && (() => `{${this.pick("", "&", "!", "~")}{flag:a}|${scope.calls ? "{f(n)}" : "b"}|}`),
    );
    return `${this.word()} ${inline}${this.pick(" ", " ", " ", " # tag {n}")}`;
  }

  exit(scope) {
    if (scope.kind === "function") return `~ return ${this.pick(() => this.number(scope), this.has.mixes && " ")}`;
    const knot = () => this.pick("-> k0", "-> k1", "-> k1.s", "-> k2", this.has.targets && "-> next");
    const ways = [knot, knot, "-> END", "-> DONE", scope.label && `-> ${scope.label}`, scope.back && "-> back"];
    if (this.has.jumps) ways.push(() => `-> ${this.place()}`);
    const returns = ["->->", "->->", "->->", () => `->${knot()}`, () => `->-> visit(${this.number(scope, 0)})`];
    return this.pick(...ways, () => `-> visit(${this.number(scope)})`, ...(scope.kind === "tunnel" ? returns : []));
  }

  block(scope, depth) {
    for (let count = 1 + this.below(2); count > 0; count--) this.statement(scope, depth);
  }

  branches(scope, depth, opening, ...heads) {
    this.lines.push(opening);
    for (const head of heads) {
      this.lines.push(head, this.word());
      this.block(scope, depth - 1);
      const offers = scope.kind !== "function" && this.below(6) === 0;
      if (offers) this.lines.push(`${this.pick("*", "+")} [${this.word()}]`, this.exit(scope));
      else if (scope.mayLeave && this.below(4) === 0) this.lines.push(this.exit(scope));
    }
    this.lines.push("}", this.word());
  }

  statement(scope, depth) {
    const add = (...lines) => this.lines.push(...lines);
    const block = (...parts) => this.branches(scope, depth, ...parts);
    const sequence = () => this.pick("stopping", "cycle", "once", "shuffle", "shuffle once", "shuffle stopping");
    this.pick(
      () => add(`~ ${this.assignment(scope)}`),
      () => add(`~ ${this.assignment(scope)}`),
      () => add(`${this.prose(scope)}${this.pick(" ", " ", "<>")}`),
      depth > 0 &&
        (() =>
          block(
            "{",
            `- ${this.condition(scope)}:`,
            this.pick("- else:", () => `- ${this.condition(scope)}:`),
          )),
      depth > 0 && (() => block(`{${this.number(scope)}:`, "- 0:", this.pick("- m:", "- else:"))),
      depth > 0 && this.has.lists && (() => block(`{${this.list(scope)}:`, "- ajar:", "- ():")),
      depth > 0 && this.has.texts && (() => block(`{${this.text(scope)}:`, '- "a":', "- WORD:")),
      depth > 0 && this.has.sequences && (() => block(`{${sequence()}:`, "-", "-", "-")),
      this.has.jumps &&
        scope.mayLeave &&
        scope.kind !== "function" &&
        (() => add(`{${this.condition(scope, 0)}: ${this.exit(scope)}}`, this.word())),
      this.has.jumps &&
        scope.kind !== "function" &&
        (() =>
          add(
            this.pick("{|-> t2 ->|a}", "{&<- side|a}", "{!{put(m, 2)}}", () => `-> ${this.place()} ->`),
            this.word(),
          )),
      this.has.helpers &&
        scope.kind !== "function" &&
        (() => add(this.pick("-> deeper(n) ->", "<- fan(n, -> k1)", "<- through(-> t0, -> k0)"), this.word())),
      scope.flows.length > 0 && (() => add(this.pick(...scope.flows), this.word())),
    );
  }

  weave(scope, level) {
    const marks = (mark) => `${mark} `.repeat(level);
    const labelled = () => {
      if (this.below(3)) return ["", scope.label];
      const label = `l${this.words++}`;
      this.places.push(`${scope.name}.${label}`);
      return [`(${label}) `, label];
    };
    for (let count = 1 + this.below(3); count > 0; count--) {
      const tests = Array.from({ length: this.below(5) >> 1 }, () => `{${this.condition(scope)}} `).join("");
      const isFallback = count === 1 && this.below(4) === 0;
      const words = this.pick(
        () => `[${this.prose(scope)}]`,
        () => `${this.prose(scope).replace(/#.*/, "")}[.] on`,
      );
      this.lines.push(
        `${marks(isFallback ? "*" : this.pick("*", "+"))}${labelled()[0]}${tests}${isFallback ? "->" : words}`,
      );
      this.lines.push(this.word());
      this.block({ ...scope, mayLeave: true }, 1);
      if (level === 1 && this.below(5) === 0) this.weave(scope, 2);
      else if (this.below(2)) this.lines.push(this.exit(scope));
    }
    const [mark, label] = labelled();
    this.lines.push(`${marks("-")}${mark}${this.word()}`);
    if (this.below(5) === 0) this.weave({ ...scope, label }, level);
  }

  flow(header, given) {
    const name = given.name ?? /\w+/.exec(header)[0];
    const scope = { temps: [], flows: [], calls: true, name, ...given };
    this.lines.push(header, this.word());
    if (this.below(2)) {
      this.lines.push(`~ temp kept = ${this.number(scope)}`);
      scope.temps = [...scope.temps, "kept"];
    }
    if (scope.kind !== "function" && this.below(2)) {
      scope.label = `top${this.words++}`;
      this.lines.push(`- (${scope.label})`);
      this.places.push(`${name}.${scope.label}`);
    }
    this.block({ ...scope, mayLeave: scope.kind === "function" }, 1 + this.below(2));
    if (scope.kind === "tunnel" && this.below(2)) return this.lines.push("->->");
    if (scope.kind !== "function") this.weave(scope, 1);
    return this.lines.push(this.exit(scope));
  }

  story() {
    const tunnels = ["-> t0 ->", "-> t1(n) ->", "-> t2 -> t0 ->", this.has.targets && "-> errand ->"].filter(Boolean);
    const flows = [...tunnels, "<- side", "<- aside(m, -> k1)", "<- aside(n, -> k0)"];
    this.lines.push(HEAD, "-> k0");
    this.flow("== k0", { kind: "knot", flows });
    this.flow("== k1", { kind: "knot", flows });
    this.flow("= s", { kind: "knot", name: "k1.s", flows });
    this.lines.push("== k2", "= first", this.word(), `-> visit(${this.pick("n", "2")})`);
    this.flow("== visit(given)", { kind: "knot", temps: ["given"] });
    this.flow("== t0", { kind: "tunnel", flows: ["-> t2 ->", "-> t1(m) ->", "<- side"] });
    this.flow("== t1(ref given)", { kind: "tunnel", temps: ["given"] });
    this.lines.push("== t2", `~ ${this.assignment({ temps: [] })}`, "->->");
    this.flow("== side", { kind: this.pick("tunnel", "knot"), flows: ["-> t2 ->"] });
    this.flow("== aside(given, -> back)", {
      kind: "knot",
      back: true,
      temps: ["given"],
      flows: ["<- side", "-> t0 ->"],
    });
    this.flow("== function f(given)", { kind: "function", temps: ["given"], calls: false });
    this.lines.push("== function g(given)", `{given:a|b}{${this.pick("flag", "n > 1", "k1")}:b}`);
    return this.lines.join("\n") + LIBRARY;
  }
}

export function generateLoose(seed) {
  return new Writer(seed).story();
}
