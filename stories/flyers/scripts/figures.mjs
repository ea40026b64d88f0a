// The sprites. Each role has a colour and an outline of its own, so that it can be told at a glance, or in a terminal.
import { Canvas } from "../../tools/index.mjs";

export const INK = "#1d1630";
export const PAPER = "#fff8e7";
export const GOLD = "#ffd23f";
export const RED = "#e23d4b";

const LEGEND = {
  k: INK,
  K: "#3b3552",
  w: PAPER,
  W: "#cfc8d8",
  e: "#8d87a3",
  y: GOLD,
  Y: "#e09a1b",
  r: RED,
  R: "#9c2440",
  b: "#3f7bf0",
  B: "#2748a8",
  c: "#8fdcf5",
  p: "#8a4fc7",
  P: "#562f8c",
  g: "#4fb956",
  G: "#1f6b45",
  n: "#a96b3c",
  N: "#63391f",
  m: "#ff8fb8",
  M: "#d14f8d",
  t: "#ecd08a",
};

const SKINS = [
  { s: "#f6c9a0", S: "#d99b72" },
  { s: "#cf9161", S: "#a66a40" },
  { s: "#96603d", S: "#734427" },
];

function figure(grid, skin = 0, colours = {}) {
  const body = Canvas.fromGrid(grid, { ...LEGEND, ...SKINS[skin], ...colours });
  return body.cropped(-1, -1, body.width + 2, body.height + 2).outline(INK);
}

export const uniform = figure(
  `
  ......ww......
  ......ww......
  ....bbyybb....
  ....bbbbbb....
  ....bbyybb....
  ....bbbbbb....
  ...yyyyyyyy...
  ...NssssssN.ww
  ...sksssskswWw
  ...sksssskswww
  ...sssRRssswWw
  ....SssssS.ss.
  .yybbbwwbbbbb.
  .bbbybbbbybbB.
  .bBbbyyyybbB..
  .bBbybbbbybB..
  .ssbbyyyybbB..
  ...wwwyywwww..
  ...BBBB.BBBB..
  ...ByBB.BByB..
  ...ByBB.BByB..
  ..kKKKK.KKKKk.
`,
  1,
);

export const board = figure(
  `
  ........NNNNNN........
  .......NNNNNNNN.......
  .......NNssssNN.......
  .......sksssskS.......
  .......sksssskS.......
  .......sssRRssS.......
  .....n..SssssS..n.....
  ..bbbbbbbbbbbbbbbbbb..
  ..bwwwwwwwwwwwwwwwwb..
  .bbwwrwrrrwrwrwwrwwbb.
  sbbwwrwrwrwrwrrwrwwbbs
  ssbwwrwrwrwrwrwrrwwbss
  ..bwrrwrrrwrwrwwrwwb..
  ..bwwwwwwwwwwwwwwwwb..
  ..bwwwwwwwBBwwwwwwwb..
  ..bwwyyyyyyyyyyywwwb..
  ..bwwYYYYYYYYYYYYYwb..
  ..bwwwwwwwwwwwwwwwwb..
  ..BBBBBBBBBBBBBBBBBB..
  .......BBB..BBB.......
  .......BBB..BBB.......
  ......wwww..wwww......
`,
  1,
);

export const skates = figure(
  `
  ...bwwb...
  ..bbwwbb..
  .bbbwwbbb.
  .BBBBBBBB.
  .NssssssN.
  .skssssks.
  .skssssks.
  .sssRRsss.
  ..SssssS..
  .bbbwwbbww
  bbbbwwbbwW
  bBbbbbbbww
  bBbyyyybss
  ssbbbbbb..
  ..BBBBBB..
  ..BB..BB..
  ..ww..ww..
  ..ss..ss..
  .rrr..rrr.
  rrrr..rrrr
  wwww..wwww
  y..y..y..y
`,
  1,
);

const STUDENT = `
  .....hhhh.....
  ...hhhhhhhh...
  ..hhhhhhhhhh..
  ..hhsshssshh..
  ..hswkssswkh..
  ...swkssswk...
  ...ssssssss...
  ....sssRss....
  ..yyyYSSYyyy..
  .yyyyyyyyyyyy.
  ywwwWwwcWwwwwy
  swgwWwccWwrwws
  swggWwcwWrrrws
  .wwwWccwWwrww.
  .wwwWcwwWwwgw.
  ...yyyyyyyy...
  ...YYYYYYYY...
  ...nnn..nnn...
  ...nnn..www...
  ..wwww........
`;

export const student = figure(STUDENT, 2, { h: "#2b2033" });

export const senior = figure(
  `
  .....KKKK.....
  .KKKKKKKKKKKK.
  ...KKKKKKKK.y.
  ...kssssssk.y.
  ...kkksskkk.y.
  ...swksskws...
  ...sSSssSSs...
  ....sskkss....
  rrrrr.SSppp...
  wwwwrpppppppww
  .ccccBppppppnn
  .wwwwBppppPsww
  tttttnpppPPsww
  wwwwwnpppPP...
  .ssppppppPP...
  ..pppppppPPP..
  ..pppPppppPP..
  ..pppPppppPP..
  .ppppPppppPPP.
  .PPPPPPPPPPPP.
  ....KK..KK....
  ...nnn........
`,
  0,
);

export const mime = figure(`
  .......r......
  ....rrrrrrr...
  ..rrrrrrrrrR..
  ...RRRRRRRR...
  ...wkwwwwkw...
  ww.wkwwwwkw.ww
  ww.wWwwwwWw.ww
  ww.wwwrrwww.ww
  kk..WwwwwW..kk
  ww.kkrrrrkk.ww
  kkwwwwrrwwwwkk
  .kkkkkkrkkkkk.
  ...wwwwwwww...
  ...kkkkkkkk...
  ...wwwwwwww...
  ...KKKKKKKK...
  ...KKK..KKK...
  ...KKK..KKK...
  ...www..KKK...
  ..KKKK..KKKK..
`);

export const quill = figure(`
  ...MMMMMMM..c.
  ...MmmmmMM.cc.
  ...MmMMMMM.c..
  ...wwwwwwwc...
  .MMMMMMMMMMMM.
  ...wkkwwwwww..
  ...wwwwwwkkw..
  ...wkwwwwkww..
  ...wWwwwwWrw..
  ....wwrrrrw...
  ..MMMwwwwMMM..
  .MmMMkkkkMMMM.
  .MmMMwwwwMMMMw
  .MmMMkkkkMM.ww
  wwMMMwwwwMM...
  ww.MMkkkkMM...
  ..MMMKKKKMMM..
  ..MMKKKKKKMM..
  ..M.KK..KK.M..
  ....KK..KK....
  ....ww..ww....
  ..KKKK..KKKK..
`);

const KEEPER_TOP = `
  .....tttt.....
  ....tttttt....
  ....GGGGGG....
  tttttttttttttt
  ..YYYYYYYYYY..
  ...skksskks...
  ...ssksskss...
  ...ssssssss...
  ....skkkks....
  ..ttGSSSSGtt..
  .tttGttttGttt.
  .ttGGGGGGGGtt.
`;

export const keeper = figure(
  `${KEEPER_TOP.trim()}
  .ttGGyGGyGGtt.
  .ssGGGGGGGggg.
  ...GGGggGGgwg.
  ...GGGGGGGggg.
  ...GGG..GGG...
  ...GGG..GGG...
  ...NNN..NNN...
  ..NNNN..NNNN..
`,
  0,
);

const MOWER = `${KEEPER_TOP.trim().replace(/\S+/g, "....$&....")}
  .....ssKKKKKKKKss.....
  kKk..sK.GGGGGG.Ks..kKk
  KeKRRRRKKKKKKKKRRRRKeK
  kKkRrrrrrrKKrrrrrrRkKk
  KeKRrrrrrrrrrrrrrrRKeK
  kKkRrmmmmmmmmmmmmrRkKk
  KeKRrrrrrrrrrrrrrrRKeK
  kKkRryyrKKKKKKryyrRkKk
  ...RrywreeeeeerwyrR...
  .KKRrrrrKKKKKKrrrrRKK.
  .KeRRRRRRRRRRRRRRRReK.
  rrrrrrrrrrrrrrrrrrrrrr
  ryykkyykkyykkyykkyykkr
  RykkyykkyykkyykkyykkyR
  .WwWwWwWwWwWwWwWwWwWw.
  g.W.WgW.W.WgW.W.WgW.Wg
`;

export const mower = figure(MOWER);
export const youOnTheMower = figure(MOWER, 1, { G: LEGEND.b });

const GUEST = `
  ......ww......
  ......cc......
  .....crrc.....
  ....rrccrr....
  ...hhhhhhhh...
  ..hhsssssshh..
  ..hskssssksh..
  s..skssssks..s
  sy.ssRwwRss.ys
  yy..ssRRss..yy
  .yyyyYSSYyyyy.
  ..yyyyyyyyyy..
  ...yyyyyyyy...
  ...yyYYYYyy...
  ...yyyyyyyy...
  ...YYYYYYYY...
  ...bbb..bbb...
  ...bbb..bbb...
  ...www..bbb...
  ........wwww..
`;

export const guest = figure(GUEST, 2, { h: "#2b2033" });

/** Guests in all colours, for the crowd scenes. */
export const audience = [
  ["#ffd23f", "#e09a1b", "#2b2033"],
  ["#5fd0c5", "#2c9a9a", "#c9562c"],
  ["#ff8fb8", "#d14f8d", "#63391f"],
  ["#ff9147", "#d1602a", "#e8d27a"],
  ["#a9e05c", "#68a83c", "#3b3552"],
].map(([y, Y, h], index) => figure(GUEST, index % 3, { y, Y, h }));

export const kazoo = figure(`
  cc..
  cb..
  cb..
  cbyy
  cbyY
  cbyY
  cb..
  ccb.
  ccb.
  www.
`);

export const kazooFromTheSide = figure(`
  ......yyyy......
  .......YY.......
  wwcccccccccc....
  wwccwwwccccccccc
  WWbbbbbbbbbbbbbb
  WWbbbbbbbb......
`);

export const pigeon = figure(`
  ......ee.
  .....eekY
  .....cpe.
  eeeWWWee.
  .eeeWWWe.
  ...eeee..
  ....r.r..
`);
