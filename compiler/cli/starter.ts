/** What `advc new` writes, by file name. */
export function starterFiles(stem: string, title: string): Record<string, string> {
  const quoted = title.replace(/["\\{]/g, "\\$&");
  return {
    [`${stem}.adv`]: `// Lines like this one are comments. The player never sees them.
story "${quoted}"
  // Saves belong to this id, so keep it even if the title changes.
  id: "${quoted}"

item key "a brass key"
var knocks: 0..3 = 0

== door
The lighthouse door is shut{knocks > 0 ? , and nobody has come}.
* Knock @if knocks < 3
    @set knocks += 1
    {first: You knock. | You knock harder. | Your knuckles hurt.}
    -> door
* Look under the mat @once
    @gain key
    -> door
* Unlock the door @needs key -> lamp_room
* Go home
    Behind you, the sea stays dark.
    @end lose "No light tonight" @id home

== lamp_room
Two hundred steps up, the great lamp is cold. You strike a match.
Far out on the water, a ship *turns*.
@end win "The light is lit"
`,
    [`${stem}.play`]: `// A test: moves, and what should be true between them. Run it with \`advc test\`.
story ${stem}.adv
choose Look under the mat
expect text You now have a brass key.
expect no choice Look under the mat
choose Unlock the door
expect ending lamp_room
`,
  };
}
