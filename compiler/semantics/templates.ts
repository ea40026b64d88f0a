import type { ConditionalText, Template, TextPart } from "../../runtime/format/code.ts";
import type { Reporter } from "../diagnostics/reporter.ts";
import { placed } from "../graph/templates.ts";
import { MAX_TEXT_PARTS } from "../limits.ts";
import type { Span } from "../source/sources.ts";
import type { TextNode } from "../syntax/tree.ts";
import { capitalised } from "./capitals.ts";
import type { SemanticContext, Setting } from "./context.ts";
import type { Keys } from "./keys.ts";
import { listLocale } from "./language.ts";
import { eachRow } from "./rows.ts";
import { compileBy, compilePlural, switchOn, when } from "./text-cases.ts";

/** One text that an author wrote, and so one entry for a translator. */
export interface Wording {
  id: string;
  kind: "line" | "choice" | "heading" | "verse" | "reason" | "message" | "cell" | "name";
  source: string;
  at: number;
  parts: TextNode[];
  scene?: string;
  speaker?: string;
  tags?: string[];
}

/** Where a text stands. */
export interface TextSite {
  setting: Setting;
  keys: Keys;
  /** The slot of each sequence, so that the copies of a line have one count. */
  sequences: Map<TextNode, number>;
}

/** Puts other words in a text's place. */
export interface Translator {
  language: string;
  /** Gives nothing for a text that stays as it is. */
  partsOf(wording: Wording, site: TextSite): TextNode[] | undefined;
  /** Hears what its parts became. */
  compiled(wording: Wording, template: Template): void;
}

interface Site extends TextSite {
  language: string | undefined;
  /** Set where a text is not on the line that shows it. */
  isElsewhere: boolean;
}

/** Compiles texts, in the story's own words or in a translation's. */
export class TemplateCompiler {
  private readonly cells: (() => { template: Template; size: number })[] = [];
  /** The parts that have been written so far, with each cell of prose in full at each use. */
  private size = 0;

  constructor(
    private readonly context: SemanticContext,
    private readonly translator?: Translator,
  ) {}

  compile(wording: Wording, site: TextSite): Template {
    const { parts, kind } = wording;
    const translated = this.translate(wording, site);
    if (translated !== undefined) return translated;
    if (parts.length === 1 && typeof parts[0] === "string") return parts[0];
    const { setting, keys, sequences } = site;
    const isElsewhere = kind === "verse" || kind === "cell" || kind === "name";
    return this.template(parts, { setting, keys, sequences, language: this.context.texts.language, isElsewhere });
  }

  /** Gives nothing for a text that stays in the story's own words. */
  translate(wording: Wording, site: TextSite): Template | undefined {
    const { translator } = this;
    if (!translator) this.context.builder.provenance?.wordings.set(wording.id, wording);
    const parts = translator?.partsOf(wording, site);
    if (!translator || !parts) return undefined;
    const template = this.template(parts, { ...site, language: translator.language, isElsewhere: true });
    if (typeof template !== "string") translator.compiled(wording, template);
    return template;
  }

  /** A cell of prose or a character's name, to be shown at `span`. */
  cell(index: number, span: Span): Template {
    const { globals, texts, reporter } = this.context;
    const { name, wording, site, isCapital } = texts.cells[index];
    this.cells[index] ??= globals.lazy(name, { template: "" as Template, size: 0 }, () => {
      const before = this.size;
      const template = this.compile(wording, site);
      return { template: isCapital ? capitalised(template) : template, size: this.size - before + 1 };
    });
    const { template, size } = this.cells[index]();
    const wasTooLarge = this.size > MAX_TEXT_PARTS;
    this.size += size;
    if (this.size <= MAX_TEXT_PARTS) return template;
    if (!wasTooLarge) reporter.report("too-large", span, "pieces of prose that its lines can show", MAX_TEXT_PARTS);
    return "";
  }

  private template(nodes: TextNode[], site: Site): Template {
    if (nodes.every((node) => typeof node === "string")) return nodes.join("");
    return nodes.length === 1 ? this.parts(nodes[0], site) : nodes.flatMap((node) => this.parts(node, site));
  }

  private parts(node: TextNode, site: Site): TextPart[] {
    if (typeof node === "string") return [node];
    const { context } = this;
    const { builder } = context;
    const { setting } = site;
    const inner = (children: TextNode[]): Template => this.template(children, site);
    this.size++;
    switch (node.kind) {
      case "value": {
        const typed = context.infer(node.value, setting);
        const prose = context.texts.asProse(typed);
        if (!prose) return [["show", context.shown(typed, node.value)]];
        const cells = builder.candidates(prose.code);
        return switchOn(prose.code, new Map(cells.map((index) => [index, this.cell(index, node.value)])));
      }
      case "conditional": {
        const { code } = context.expect(node.condition, "bool", setting);
        const [file, line, column] = context.reporter.sources.position(node.at);
        const part: ConditionalText = ["if", code, inner(node.yes), node.no ? inner(node.no) : null, column];
        return [site.isElsewhere ? placed(part, file, line) : part];
      }
      case "sequence": {
        const slot =
          site.sequences.get(node) ?? builder.sharedSlot("sequence", site.keys.ofLine("sequence", node.source));
        site.sequences.set(node, slot);
        return [[node.mode, slot, node.alternatives.map(inner)]];
      }
      case "by":
        return compileBy(context, node, setting, inner);
      case "plural":
        return compilePlural(context, node, setting, inner, site.language);
      case "list": {
        builder.features.add("list");
        const items = eachRow(context, node.loop, setting, node).map((row) =>
          when(row.condition, this.template(node.item, { ...site, setting: row.setting })),
        );
        return [["list", items, listLocale(site.language)]];
      }
      default:
        return [[node.kind, inner(node.inner)]];
    }
  }
}

/** In ink, `* {lit} Go down` is a condition. Here it would show "true Go down". */
export function checkLeadingCondition(nodes: TextNode[], template: Template, reporter: Reporter): void {
  const [first, part] = [nodes[0], template[0]];
  if (typeof first !== "object" || first.kind !== "value" || nodes.length === 1) return;
  if (typeof part === "object" && part[0] === "show" && typeof part[1] !== "number" && part[1][0] === "bool") {
    reporter.report("condition-as-text", first.value, reporter.sources.textOf(first.value));
  }
}

/** A text that stands alone is trimmed now, so that the VM can show it as it is. */
export function finished(template: Template): Template {
  if (typeof template !== "string") return template;
  return (template.includes("  ") ? template.replace(/ +/g, " ") : template).trim();
}
