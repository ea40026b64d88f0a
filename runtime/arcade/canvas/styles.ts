// A level is dark under any theme, like the cabinet of an arcade game.
const CSS = `
.advc-arcade-level{width:100%;border-radius:var(--advc-radius,0);overflow:hidden;
container-type:inline-size;background:#141226;color:#fff8e7;
font:1rem/1.2 var(--advc-ui-font,system-ui,sans-serif);text-align:start;-webkit-user-select:none;user-select:none}
.advc-arcade-hud{display:flex;gap:1em;align-items:baseline;padding:.4em .75em .55em;white-space:nowrap;
font-variant-numeric:tabular-nums;border-bottom:3px solid;
border-image:linear-gradient(90deg,#ffd23f var(--advc-arcade-time),#3b3552 0) 1}
.advc-arcade-counters{display:flex;flex:1 1 auto;flex-wrap:wrap;gap:0 1em}
.advc-arcade-value,.advc-arcade-clock{font-size:1.4em;font-weight:800}
.advc-arcade-value{color:#ffd23f}
.advc-arcade-hurry{color:#ff8a8a}
.advc-arcade-title{color:#cfc8d8;overflow:hidden;text-overflow:ellipsis}
.advc-arcade-field{position:relative}
.advc-arcade-level canvas{display:block;width:100%;height:auto;aspect-ratio:var(--advc-arcade-shape);contain:size;
outline:0}
.advc-arcade-level:not([data-phase=over]) canvas{touch-action:none;-webkit-touch-callout:none;
-webkit-tap-highlight-color:transparent;cursor:crosshair}
.advc-arcade-field:has(:focus-visible)::after{content:"";position:absolute;inset:0;border:1px solid #ffd23f;
pointer-events:none}
.advc-arcade-notice{position:absolute;inset:0;display:grid;place-content:center;pointer-events:none;
font-size:12cqw;font-weight:900;text-shadow:0 .05em #141226,0 0 .12em #141226}
[data-phase=paused] .advc-arcade-notice{background:#141226b0;font-size:8cqw;text-align:center}
[data-phase=paused] .advc-arcade-notice::after{content:"Click, tap or press P to play on";font-size:1rem;font-weight:400}
.advc-arcade-level[data-phase=paused] canvas{cursor:pointer}
.advc-arcade-footer{display:flex;flex-wrap:wrap;gap:.4em 1em;align-items:center;justify-content:space-between;
padding:.5em .75em;font-size:.85em}
.advc-arcade-buttons{display:flex;flex-wrap:wrap;gap:.4em}
.advc-arcade-level .advc-arcade-button{all:unset;box-sizing:border-box;min-width:5em;padding:.55em .7em;
border:1px solid #8d87a3;border-radius:.35em;text-align:center;cursor:pointer;touch-action:manipulation}
.advc-arcade-level .advc-arcade-button:hover{background:#3b3552}
.advc-arcade-level .advc-arcade-button:focus-visible{outline:2px solid #fff8e7;outline-offset:2px}
.advc-arcade-level .advc-arcade-button[aria-pressed=true]{background:#ffd23f;border-color:#ffd23f;color:#141226}
.advc-arcade-level .advc-arcade-help{margin:0;color:#cfc8d8}
@container (max-width:28rem){.advc-arcade-title{display:none}
.advc-arcade-footer,.advc-arcade-hud{padding:.5em;font-size:.8em}}
@media (pointer:coarse){.advc-arcade-level .advc-arcade-button{padding:1.1em .5em}}
@media (forced-colors:active){.advc-arcade-level .advc-arcade-button[aria-pressed=true]{border-width:3px}}
`;

/** Adds the styles to the document or shadow root that holds `host`, and returns a way to take them out. */
export function addStyles(host: HTMLElement): () => void {
  const top = host.getRootNode();
  const root = top instanceof ShadowRoot ? top : host.ownerDocument;
  // Unlike a style element, this needs no leave from the page's content security policy.
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(CSS);
  root.adoptedStyleSheets = [...root.adoptedStyleSheets, sheet];
  return () => {
    root.adoptedStyleSheets = root.adoptedStyleSheets.filter((other) => other !== sheet);
  };
}
