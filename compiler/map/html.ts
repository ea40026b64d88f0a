import { counted } from "../../runtime/text/counted.ts";
import type { StoryMap } from "./graph.ts";
import { layOut } from "./layout.ts";
import { INK, LOOKS, lookOf } from "./palette.ts";
import { arrowMarker, drawing, escapeXml, looksIn } from "./svg.ts";
import { startCamera } from "./viewer/camera.ts";
import { startPanel, type ViewerData } from "./viewer/panel.ts";

const LIGHT = "#0b63e5";

const STYLE = `
*{box-sizing:border-box}
body{margin:0;height:100dvh;display:grid;grid-template:minmax(0,1fr)/20rem minmax(0,1fr);font:15px/1.4 system-ui,sans-serif;color:${INK};background:#fafaf7}
aside{overflow:auto;padding:1rem;background:#fff;border-right:1px solid #d5d8dd;overflow-wrap:anywhere}
h1{font-size:1.25rem;margin:0}
h2{font-size:1rem;margin:1.1rem 0 .3rem}
p{margin:.4rem 0}
ol{margin:.3rem 0;padding-left:2.4rem;max-height:16rem;overflow:auto}
.quiet{color:#565e6a;font-size:.87rem}
input{width:100%;margin-top:.5rem;padding:.45rem .6rem;font:inherit;border:1px solid #8a919c;border-radius:6px}
button{font:inherit;color:inherit;cursor:pointer;border:1px solid #8a919c;border-radius:6px;background:#fff}
aside button{display:block;width:100%;margin:.25rem 0;padding:.25rem .6rem;text-align:start}
#legend span{display:inline-block;margin:.15rem .3rem .15rem 0;padding:0 .45rem;border:1px solid;border-radius:5px;font-size:.8rem}
#details:not(:empty){margin-top:.8rem;padding:.1rem .7rem .5rem;border-radius:6px;background:#f1f4f9}
#details h2{margin-top:.6rem}
main{position:relative}
#map{position:absolute;width:100%;height:100%;cursor:grab;touch-action:none;user-select:none;outline-offset:-2px}
#zoom{position:absolute;right:.8rem;top:.8rem;display:flex;gap:.3rem}
#zoom button{min-width:2.4rem;height:2.4rem}
.node{cursor:pointer}
.tiny text{display:none}
.tiny .node .shape,.tiny .edge:not(.far) path{vector-effect:non-scaling-stroke}
#map.tiny .edge:not(.lit) path{marker-end:none;stroke-width:.5}
.dimmed .node:not(.lit) .shape{stroke-opacity:.3;fill-opacity:.6}
.dimmed :is(.node,.edge):not(.lit) text{fill-opacity:.4}
.dimmed .edge:not(.lit) path{stroke-opacity:.15;marker-end:none}
#map .edge.lit path{stroke:${LIGHT};stroke-opacity:1;stroke-width:3;marker-end:url(#lit-arrow)}
#map :is(.node.lit.scene,.node.picked) .shape{stroke:${LIGHT};stroke-width:2.5}
#map .node.picked .shape{stroke-width:5}
${Object.entries(LOOKS)
  .map(([look, { fill, stroke }]) => `aside .${look}{background:${fill};border-color:${stroke}!important}`)
  .join("\n")}
@media (max-width:700px){body{grid-template:minmax(0,2fr) minmax(0,3fr)/minmax(0,1fr)}aside{border-right:0;border-bottom:1px solid #d5d8dd}}`;

/** One file that needs no network. The viewer's two functions go into it as their own source. */
export function htmlOf(map: StoryMap): string {
  const layout = layOut(map);
  const data: ViewerData = {
    nodes: map.nodes.map((node, index) => {
      const { x, y, width, height } = layout.boxes[index];
      return { ...node, look: lookOf(node), box: { x: Math.round(x), y: Math.round(y), width, height } };
    }),
    edges: map.edges,
    ways: map.ways,
    whole: { x: 0, y: layout.height / 2, width: layout.width, height: layout.height },
  };
  const endings = map.nodes.filter(({ kind }) => kind === "ending").length;
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width,initial-scale=1">
<title>${escapeXml(map.title)}: map</title>
<style>${STYLE}</style>
<aside>
<h1 dir="auto">${escapeXml(map.title)}</h1>
<p class="quiet">${counted(map.scenes, "scene")}, ${counted(endings, "ending")}. ${escapeXml(map.caveat ?? "")}</p>
<p id="legend">${looksIn(map)
    .map((look) => `<span class="${look}">${LOOKS[look].legend}</span>`)
    .join("")}</p>
<input id="search" type="search" placeholder="Find a scene or a choice" aria-label="Find a scene or a choice">
<div id="results" aria-live="polite"></div>
<div id="details" aria-live="polite"></div>
<div id="lists"></div>
</aside>
<main>
<svg id="map" tabindex="0" role="img" aria-label="The story's map. Arrow keys pan it, and plus and minus zoom.">
<defs>${arrowMarker("lit-arrow", LIGHT)}</defs>
${drawing(map, layout)}
</svg>
<div id="zoom"><button id="in" aria-label="Zoom in">+</button><button id="out" aria-label="Zoom out">−</button><button id="fit">Fit</button></div>
</main>
<script id="data" type="application/json">${JSON.stringify(data).replaceAll("<", "\\u003c")}</script>
<script>(${startPanel})(JSON.parse(document.getElementById("data").textContent), (${startCamera})(document.getElementById("map")))</script>
</html>
`;
}
