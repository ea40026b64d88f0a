import type { Name, SceneNode, Statement } from "../syntax/tree.ts";
import type { Expressions } from "./expressions.ts";
import { Names, type SceneMeaning } from "./scope.ts";

function forEachLabel(statements: Statement[], visit: (name: Name) => void): void {
  for (const statement of statements) {
    if (statement.kind === "label") visit(statement.name);
    else if (statement.kind === "invalid") forEachLabel(statement.body, visit);
    else if (statement.kind === "if") for (const { body } of statement.branches) forEachLabel(body, visit);
    else if (statement.kind === "play") for (const { body } of statement.outcomes) forEachLabel(body, visit);
    else if (statement.kind === "menu" || statement.kind === "random") {
      for (const { id, body } of statement.options) {
        if (id) visit(id);
        forEachLabel(body, visit);
      }
    }
  }
}

/** Declares a scene and its labels. Every one has a visit count, so that a save can answer a later `seen()`. */
export function declareScene({ scope, tables, reporter }: Expressions, { name, body }: SceneNode): void {
  const scene = scope.sceneList.length;
  const visits = tables.addSlot({ kind: "visits", name: name.text });
  const meaning: SceneMeaning = { start: { name: name.text, scene, visits, isLabel: false } };
  scope.sceneList.push(meaning);
  scope.scenes.declare(name, meaning);
  forEachLabel(body, (label) => {
    const slot = tables.addSlot({ kind: "visits", name: `${name.text}.${label.text}` });
    meaning.labels ??= new Names(reporter);
    meaning.labels.declare(label, { name: label.text, scene, visits: slot, isLabel: true });
  });
}
