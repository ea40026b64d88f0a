import { type Plugin } from "vite";
export interface AdvcPluginOptions {
    /** The folder that includes and assets must stay in, relative to Vite's root. By default, each story's own. */
    root?: string;
}
/** Makes `import story from "./story.adv"` give the compiled bundle. */
export default function advc(options?: AdvcPluginOptions): Plugin;
