import type { ServerResponse } from "node:http";
import { type Connect, createServer, type Plugin, type ViteDevServer } from "vite";
import { CHANGE_EVENT, STATE_PATH } from "../../runtime/browser/dev/protocol.ts";
import { htmlDocument } from "../page/document.ts";
import { builtFile, playerScript } from "../page/package-files.ts";
import type { LiveStory } from "./live-story.ts";

const LOOPBACK = "127.0.0.1";
const ENTRY_PATH = "/start.js";
const PLAYER_PATH = "/player.js";
const VITE_CLIENT = /^\/@vite\/client$|^\/@fs\/[^?#]*\/vite\/dist\/client\/env\.mjs$/;

const SHELL = htmlDocument({
  title: "advc dev",
  // Vite's client waits for a stopped server in a worker.
  allow: "script-src 'self'; connect-src 'self'; worker-src blob:",
  body: `<script src="${PLAYER_PATH}"></script>\n<script type="module" src="${ENTRY_PATH}"></script>`,
});

function send(response: ServerResponse, status: number, type: string, body: string): void {
  response.writeHead(status, {
    "Content-Type": `${type}; charset=utf-8`,
    "Cache-Control": "no-store",
    "X-Content-Type-Options": "nosniff",
  });
  response.end(body);
}

/** Answers from memory, and lets Vite see only the requests for its own client. No file of the author's is served. */
function routes(story: LiveStory): Connect.NextHandleFunction {
  const player = playerScript("dev");
  return (request, response, next) => {
    const url = request.url ?? "";
    const [path, query] = url.split("?");
    if (path === "/") send(response, 200, "text/html", SHELL);
    else if (path === PLAYER_PATH) send(response, 200, "text/javascript", player);
    else if (path === STATE_PATH) {
      send(response, 200, "application/json", JSON.stringify(story.stateFor(new URLSearchParams(query).get("have"))));
    } else if (url === ENTRY_PATH || VITE_CLIENT.test(url)) next();
    else send(response, 404, "text/plain", "advc dev serves only the story, at /.\n");
  };
}

function plugin(story: LiveStory): Plugin {
  return {
    name: "advc:dev",
    resolveId: (id) => (id === ENTRY_PATH ? id : undefined),
    load: (id) => (id === ENTRY_PATH ? "advc.start(import.meta.hot);" : undefined),
    configureServer(server) {
      server.middlewares.use(routes(story));
      story.onChange = () => server.ws.send(CHANGE_EVENT);
    },
  };
}

/** Listens on `port`. Without one, it takes the first free port from Vite's usual. */
export async function serve(story: LiveStory, port: number | undefined, open: boolean): Promise<ViteDevServer> {
  const server = await createServer({
    // Rooted in advc's own files, so that nothing in the author's folder can configure it.
    root: builtFile("page"),
    configFile: false,
    envDir: false,
    publicDir: false,
    appType: "custom",
    logLevel: "silent",
    css: { postcss: {} },
    optimizeDeps: { noDiscovery: true },
    server: { host: LOOPBACK, port, strictPort: !!port, open, cors: false, watch: null, fs: { allow: [] } },
    plugins: [plugin(story)],
  });
  try {
    return await server.listen();
  } catch (error) {
    await server.close();
    throw error;
  }
}
