import type { Rank } from "../../runtime/format/bundle.ts";
import type { Span } from "../source/sources.ts";
import type {
  ExpressionNode,
  Literal,
  Name,
  ParameterNode,
  RangeNode,
  Renamable,
  RowLoop,
  TypeNode,
} from "./expression-tree.ts";
import type { ArcadeBody } from "./level-tree.ts";
import type { Message, Text } from "./text-tree.ts";

export type * from "./expression-tree.ts";
export type * from "./text-tree.ts";

/** A nested block. Its span runs from its opening line to the end of its last. */
export interface Body extends Span {
  body: Statement[];
}

/** A menu's choice or a `@random` branch. A closing `-> target` is its body. */
export interface OptionNode extends Body {
  /** Left out of an `@auto` choice and of a `@random` branch. */
  text?: Text;
  /** What keys it in saves when it has no `@id`. */
  source: string;
  if?: ExpressionNode;
  needs?: ExpressionNode;
  because?: Message & { word: Span };
  weight?: ExpressionNode;
  once?: boolean;
  /** What follows `@once per`. */
  per?: ExpressionNode;
  for?: RowLoop;
  /** The shared scene that the line lists, with any arguments. */
  from?: ExpressionNode;
  other?: Span;
  id?: Renamable;
  /** A last word that follows something like an arrow, which may have been meant as a jump. */
  afterArrow?: Name;
}

export interface BranchNode extends Body {
  /** Left out of `@else`. */
  condition?: ExpressionNode;
}

export interface OutcomeNode extends Body {
  outcome: Name;
}

export type Side = "left" | "center" | "right";

/** A line with a closing `@if` is an `if` around that line. A target is a name, `scene.label`, or a table's cell. */
export type Statement = Span &
  (
    | { kind: "prose"; text: Text; glueBefore: boolean; glueAfter: boolean; afterArrow?: Name }
    /** A menu with no options is `@unfinished`. */
    | { kind: "menu" | "random"; options: OptionNode[] }
    | { kind: "if"; branches: BranchNode[] }
    | { kind: "for"; loop: RowLoop; body: Statement[] }
    | ({ kind: "var"; name: Name; value: ExpressionNode } & TypeNode)
    | { kind: "label"; name: Renamable }
    | { kind: "goto" | "call" | "leave"; target: ExpressionNode }
    | { kind: "return" | "pause" }
    | { kind: "set"; target: ExpressionNode; operator: "=" | "+=" | "-="; value: ExpressionNode }
    | { kind: "gain" | "lose"; item: ExpressionNode; amount?: ExpressionNode; quietly: boolean }
    | { kind: "input"; target: Name; prompt: Literal }
    | { kind: "achieve"; name: Name }
    | { kind: "assert"; claim: ExpressionNode }
    /** `@backdrop none` and `@music off` arrive as those names, since an author's name hides them. */
    | { kind: "backdrop" | "sound" | "music"; asset: ExpressionNode }
    | { kind: "show"; asset: ExpressionNode; side: Side }
    | { kind: "hide"; side: Side | "all" }
    | { kind: "emit"; name: Literal; values: ExpressionNode[] }
    | { kind: "play"; level: Name; outcomes: OutcomeNode[] }
    | { kind: "end"; rank?: Rank; title?: Literal; id?: Renamable }
    /** A line that has been reported, with whatever was nested under it. `partial` is what was understood of it. */
    | { kind: "invalid"; body: Statement[]; partial?: Statement }
  );

export type StatementOf<Kind extends Statement["kind"]> = Statement & { kind: Kind };

/** One with choices, so not `@unfinished`. */
export function isMenu(statement: Statement | undefined): statement is StatementOf<"menu"> {
  return statement?.kind === "menu" && statement.options.length > 0;
}

/** What a scene's line says of it as a storylet. */
export interface StoryletNode extends Span {
  groups: Name[];
  if?: ExpressionNode;
  once?: boolean;
  priority?: ExpressionNode;
  weight?: ExpressionNode;
}

export interface SceneNode extends Body {
  /**
   * Set on a scene whose lines have not been parsed: its `body` is empty, and it ends with its `==` line. Each call
   * parses them afresh and reports their mistakes, so that a long story never holds its whole tree.
   */
  parseBody?(): Body;
  name: Name;
  parameters?: ParameterNode[];
  /** Its `@shared`. */
  shared?: Span;
  storylet?: StoryletNode;
  /** Its `==` line has been reported. */
  isBroken?: boolean;
  /** Spares an editor, which declares every scene again at each keystroke, a walk through its lines. */
  hasNoLabels?: boolean;
  was: Name[];
  /** Its `@upgrade`. */
  upgrade?: Span;
  /** Its `@entry`. */
  entry?: Span;
}

export interface StorySettings {
  author?: Literal;
  id?: Literal;
  version?: Literal;
  language?: Literal;
  start?: Name;
  stage?: Literal;
  theme?: Literal;
  tags?: Literal;
  generator?: ExpressionNode;
  gained?: Message;
  lost?: Message;
}

export interface ColumnNode {
  name: Name;
  type?: Name;
  /** By row, in a column that is marked `prose`: each cell that is in quotes. */
  prose?: (Message | undefined)[];
}

export type Declaration = Span &
  (
    | { kind: "story"; title: Literal; settings: StorySettings }
    | {
        kind: "var";
        name: Name;
        /** The tables in `var Suspect.told(Clue)`. */
        owner?: Name;
        key?: Name;
        range?: RangeNode;
        values?: Renamable[];
        initial: ExpressionNode;
        was: Name[];
        lasting?: Span;
        host?: Span;
      }
    | { kind: "achievement"; name: Name; title: Literal; description: Literal; was: Name[] }
    | { kind: "let"; name: Name; parameters?: ParameterNode[]; value: ExpressionNode }
    | {
        kind: "item";
        name: Name;
        label: Literal;
        held: boolean;
        count?: { range: RangeNode; initial?: ExpressionNode };
        gained?: Message;
        lost?: Message;
        was: Name[];
      }
    | { kind: "status"; label: Literal; value: ExpressionNode; max?: ExpressionNode; if?: ExpressionNode }
    | { kind: "image"; name: Name; path: Literal; alt: Literal }
    | { kind: "character"; name: Name; label: Message; colour?: Literal }
    | { kind: "sound"; name: Name; path: Literal }
    /** The first column holds the rows' ids. `formerIds` has each row's `@was`. */
    | { kind: "table"; name: Name; columns: ColumnNode[]; rows: ExpressionNode[][]; formerIds?: Name[][] }
    | { kind: "arcade"; name: Name; title: Literal; body: ArcadeBody }
    | { kind: "include"; path: Literal }
    /** Already reported. Its name is known, so that using it raises nothing more. */
    | { kind: "invalid"; name: Name; keyword: string; partial?: Declaration }
  );

export type DeclarationOf<Kind extends Declaration["kind"]> = Declaration & { kind: Kind };

/** One file, or all of a story's with the entry file first. Later phases never change it. */
export interface Tree {
  declarations: Declaration[];
  scenes: SceneNode[];
  /** `// advc-ignore CODE` comments, each with a place on the line that it applies to. */
  ignores: { at: number; code: string }[];
}
