import { createToken, type IToken, Lexer, type TokenType } from "chevrotain";

const category = (name: string, label: string): TokenType => createToken({ name, label, pattern: Lexer.NA });

function sign(name: string, pattern: string | RegExp, ...categories: TokenType[]): TokenType {
  return createToken({ name, label: `\`${pattern}\``, pattern, categories });
}

/** Chevrotain cannot analyse these patterns, so they are matched here, and their first characters are given. */
function custom(name: string, label: string, match: Matcher, firstCharacters: (string | number)[]): TokenType {
  return createToken({ name, label, pattern: match, line_breaks: false, start_chars_hint: firstCharacters });
}

type Matcher = (text: string, offset: number) => RegExpExecArray | null;

function matcher(pattern: RegExp): Matcher {
  return (text, offset) => {
    pattern.lastIndex = offset;
    return pattern.exec(text);
  };
}

/** Most names are ASCII, and the Unicode pattern is slow to compile, so it waits until it is needed. */
function nameMatcher(prefix: string): Matcher {
  const ascii = matcher(new RegExp(String.raw`${prefix}[A-Za-z_]\w*(?![\w\u0080-\uffff])`, "y"));
  let unicode: Matcher | undefined;
  return (text, offset) => {
    const match = ascii(text, offset);
    if (match) return match;
    unicode ??= matcher(new RegExp(String.raw`${prefix}[\p{ID_Start}_][\p{ID_Continue}\u200c\u200d]*`, "uy"));
    return unicode(text, offset);
  };
}

export const matchName = nameMatcher("");
export const matchString = matcher(/"(?:[^"\\]|\\.)*"|“(?:[^”\\]|\\.)*”/y);

// Above 255 Chevrotain sorts first characters into buckets of 255, so one hint a bucket covers them all.
const NAME_STARTS = Array.from({ length: 449 }, (_, i) => (i < 192 ? i + 65 : Math.min(0xffff, (i - 190) * 255)));

export const Identifier = custom("Identifier", "a name", matchName, NAME_STARTS);
export const Directive = custom("Directive", "a directive", nameMatcher("@"), ["@"]);
export const Integer = createToken({ name: "Integer", label: "a number", pattern: /\d+/ });
export const Decimal = createToken({ name: "Decimal", pattern: /\d+\.\d+/, categories: [Integer] });
export const Quoted = custom("Quoted", "text in quotes", matchString, ['"', "“"]);
export const Colour = createToken({ name: "Colour", label: "a colour", pattern: /#\w+/ });

export const Or = category("Or", "`or`");
export const And = category("And", "`and`");
export const Not = category("Not", "`not`");
export const Comparison = category("Comparison", "a comparison");
export const Additive = category("Additive", "`+` or `-`");
export const Multiplicative = category("Multiplicative", "`*`, `/` or `%`");
export const Assignment = category("Assignment", "`=`, `+=` or `-=`");
export const Truth = category("Truth", "`true` or `false`");
export const It = category("It", "`it`");
export const Where = category("Where", "`where`");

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

const WORDS = new Map<string, TokenType>([
  ["or", Or],
  ["and", And],
  ["not", Not],
  ["true", Truth],
  ["false", Truth],
  ["it", It],
  ["where", Where],
]);

export const RESERVED_WORDS: readonly string[] = [...WORDS.keys()];

function word(text: string, parent: TokenType): TokenType {
  const type = createToken({ name: text, label: `\`${text}\``, pattern: Lexer.NA, categories: [parent] });
  WORDS.set(text, type);
  return type;
}

// Contextual keywords are names too, wherever the grammar does not ask for them.
export const At = word("at", Identifier);
export const Of = word("of", Identifier);
export const If = word("if", Identifier);
export const Held = word("held", Identifier);
export const Quietly = word("quietly", Identifier);
export const AtIf = word("@if", Directive);
export const AtId = word("@id", Directive);
export const AtWas = word("@was", Directive);
export const AtNeeds = word("@needs", Directive);
export const AtWeight = word("@weight", Directive);

/** Longer signs stand before their beginnings. Signs from other languages are read, so that they can be explained. */
const LEXED: TokenType[] = [
  createToken({ name: "Space", pattern: /[ \t\u00a0\u202f\u3000]+/, group: Lexer.SKIPPED }),
  createToken({ name: "Comment", pattern: /\/\/[\s\S]*/, group: Lexer.SKIPPED, line_breaks: false }),
  Identifier,
  Directive,
  Decimal,
  Integer,
  Quoted,
  Colour,
  Arrow,
  sign("Update", /[-+]=/, Assignment),
  sign("Compare", /[=!<>]=|[<>]/, Comparison),
  sign("Ampersands", "&&", And),
  sign("Bars", "||", Or),
  sign("Bang", "!", Not),
  Equals,
  sign("Plus", "+", Additive),
  Minus,
  sign("Times", /[*/%]/, Multiplicative),
  Through,
  Dot,
  Comma,
  Colon,
  Bar,
  Open,
  Close,
];

export const VOCABULARY: TokenType[] = [
  ...new Set([...LEXED, ...WORDS.values(), Comparison, Additive, Multiplicative, Assignment]),
];

const lexer = new Lexer(LEXED, { positionTracking: "onlyOffset", skipValidations: true, recoveryEnabled: false });

/** The tokens of one piece of code that starts at offset `at`, up to the first character that starts none. */
export function tokenize(code: string, at: number): { tokens: IToken[]; strayAt?: number } {
  const { tokens, errors } = lexer.tokenize(code);
  for (const token of tokens) {
    token.startOffset += at;
    const type =
      (token.tokenType === Identifier || token.tokenType === Directive) && WORDS.get(token.image.toLowerCase());
    if (type) {
      token.tokenType = type;
      token.tokenTypeIdx = type.tokenTypeIdx as number;
    }
  }
  return { tokens, strayAt: errors[0]?.offset };
}
