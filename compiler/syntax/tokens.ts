import { createToken, type TokenType } from "chevrotain";

const token = (name: string, label: string, ...categories: TokenType[]): TokenType =>
  createToken({ name, label, categories });

export const Identifier = token("Identifier", "a name");
export const Directive = token("Directive", "a directive");
export const Integer = token("Integer", "a number");
export const Decimal = token("Decimal", "a number", Integer);
export const Quoted = token("Quoted", "text in quotes");
export const Colour = token("Colour", "a colour");

export const Logical = token("Logical", "`and` or `or`");
export const Or = token("Or", "`or`", Logical);
export const And = token("And", "`and`", Logical);
export const Not = token("Not", "`not`");
export const Comparison = token("Comparison", "a comparison");
export const Arithmetic = token("Arithmetic", "a sign of arithmetic");
export const Additive = token("Additive", "`+` or `-`", Arithmetic);
export const Multiplicative = token("Multiplicative", "`*`, `/` or `%`", Arithmetic);
export const Assignment = token("Assignment", "`=`, `+=` or `-=`");
export const Truth = token("Truth", "`true` or `false`");
export const It = token("It", "`it`");
export const Where = token("Where", "`where`");

/** Signs from other languages are read too, so that they can be explained. */
export const SIGNS = new Map<string, TokenType>([
  ["+=", Assignment],
  ["-=", Assignment],
  ["==", Comparison],
  ["!=", Comparison],
  ["<=", Comparison],
  [">=", Comparison],
  ["<", Comparison],
  [">", Comparison],
  ["+", Additive],
  ["*", Multiplicative],
  ["/", Multiplicative],
  ["%", Multiplicative],
  ["&&", And],
  ["||", Or],
  ["!", Not],
]);

function sign(name: string, text: string, ...categories: TokenType[]): TokenType {
  const type = token(name, `\`${text}\``, ...categories);
  SIGNS.set(text, type);
  return type;
}

export const Arrow = sign("Arrow", "->");
export const Equals = sign("Equals", "=", Assignment, Comparison);
export const Minus = sign("Minus", "-", Additive);
export const Through = sign("Through", "..");
export const Dot = sign("Dot", ".");
export const Comma = sign("Comma", ",");
export const Colon = sign("Colon", ":");
export const Bar = sign("Bar", "|");
export const Open = sign("Open", "(");
export const Close = sign("Close", ")");

/** In lower case. */
export const WORDS = new Map<string, TokenType>([
  ["or", Or],
  ["and", And],
  ["not", Not],
  ["true", Truth],
  ["false", Truth],
  ["it", It],
  ["where", Where],
]);

export const RESERVED_WORDS: ReadonlySet<string> = new Set(WORDS.keys());

function word(text: string, parent: TokenType): TokenType {
  const type = token(text, `\`${text}\``, parent);
  WORDS.set(text, type);
  return type;
}

// Contextual keywords are names too, wherever the grammar does not ask for them.
export const At = word("at", Identifier);
export const Of = word("of", Identifier);
export const If = word("if", Identifier);
export const Held = word("held", Identifier);
export const Quietly = word("quietly", Identifier);
export const X = word("x", Identifier);
export const Y = word("y", Identifier);
export const On = word("on", Identifier);
export const Per = word("per", Identifier);
export const Minute = word("minute", Identifier);
export const From = word("from", Identifier);
export const Fire = word("fire", Identifier);
export const Gap = word("gap", Identifier);
export const Scroll = word("scroll", Identifier);
export const Second = word("second", Identifier);
export const While = word("while", Identifier);
export const Moving = word("moving", Identifier);
export const Above = word("above", Identifier);
export const Touches = word("touches", Identifier);
export const Time = word("time", Identifier);
export const Up = word("up", Identifier);
export const In = word("in", Identifier);
export const For = word("for", Identifier);
export const AtIn = word("@in", Directive);
export const AtFor = word("@for", Directive);
export const AtFrom = word("@from", Directive);
export const AtOnce = word("@once", Directive);
export const AtShared = word("@shared", Directive);
export const AtPriority = word("@priority", Directive);
export const AtIf = word("@if", Directive);
export const AtId = word("@id", Directive);
export const AtWas = word("@was", Directive);
export const AtUpgrade = word("@upgrade", Directive);
export const AtEntry = word("@entry", Directive);
export const AtLasting = word("@lasting", Directive);
export const AtHost = word("@host", Directive);
export const AtNeeds = word("@needs", Directive);
export const AtWeight = word("@weight", Directive);

export const VOCABULARY: TokenType[] = [
  ...new Set([Identifier, Directive, Integer, Decimal, Quoted, Colour, ...SIGNS.values(), ...WORDS.values()]),
];
