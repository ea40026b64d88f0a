export const CAVE = `story "The Cave"
item lamp "a lamp"
var brave = false

== mouth
Cold air comes out of the hill.
* Take the lamp @once
    @gain lamp
    -> mouth
* Go in -> hall
* Fly over @if brave -> sky

== hall
@call echo
* Climb down -> pit
* Squeeze through -> crack
* Search the walls @if lamp -> gold
* Go home
    @end lose "Empty-handed" @id home

== echo
Your voice comes back.
@return

== pit
* Shout -> pit

== crack
* Light the way @if lamp -> hall

== sky
@end "Aloft"

== gold
@end win "Rich"
`;

export const HOSTILE = "</script><img src=x onerror=alert(1)>";

export const HOSTILE_STORY = `story "${HOSTILE} &amp; \\"]]>"
== a
${HOSTILE} <!--
* <img src=x onerror=f()>
    @end win "<b>&lt;\\"\\\\N\\"]</b>"
* "|\`x\`#35;$$;%% -> b
== b
@end
`;

/** Scenes in a row, each with a jump a little way on, one a long way on and one back. */
export function tangle(size) {
  const scenes = Array.from({ length: size }, (_, i) => {
    const targets = [i + 1, i + 2 + ((i * 7) % 17), (i * 31) % (i + 1)];
    return `== s${i}\n${targets.map((to, n) => `* Way ${n} of ${i} -> ${to < size ? `s${to}` : "finale"}`).join("\n")}`;
  });
  return `${scenes.join("\n")}\n== finale\n@end win`;
}
