/**
 * A Vite plugin for the built command. Each module named here is loaded when one of its listed exports is first read,
 * not at start-up, since a small build uses none of them.
 */
export function loadOnUse(exportsByModule) {
  const PREFIX = "\0on-use:";
  return {
    name: "load-on-use",
    enforce: "pre",
    resolveId: (id, importer) =>
      Object.hasOwn(exportsByModule, id) && !importer?.startsWith(PREFIX) ? `${PREFIX}${id}.cjs` : undefined,
    load(id) {
      if (!id.startsWith(PREFIX)) return undefined;
      const name = id.slice(PREFIX.length, -".cjs".length);
      const getter = (key) =>
        `Object.defineProperty(exports, "${key}", { enumerable: true, get: () => require("${name}").${key} });`;
      return exportsByModule[name].map(getter).join("\n");
    },
  };
}
