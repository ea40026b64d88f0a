/** Small ink stories, each of which must play as it does on inkjs. A story of several files is an object. */
export const CASES = {
  "an empty story": "",
  "turns compared with the largest number": "* Go\n- {TURNS() < 2147483647:Early.}",
  "choice text, with and without brackets": `
    * Tea[?], please.
    * [Coffee] You nod.
    * Nothing[] at all
    + Water
    - Done.`,
  "once-only, sticky, conditional and fallback choices": `
    - (top) Round {top}.
    * (a) A -> top
    * {a} B -> top
    + {top < 5} {not a} C -> top
    * -> top
    + -> END`,
  "a nested weave": `
    * Out
      * * Left
          * * * Up
          * * * (down) Down
          - - - Stairs.
      * * Right -> down
      - - Street. {down}
    * In
    - Home.`,
  "uneven nesting, where choices stay on offer past a gather": `
    - Start.
    * * Deep -> END
    - Shown before the menu.
    * Shallow
    - End.`,
  "choices inside a condition": `
    VAR lamp = false
    - (top) Dark.
    {lamp:
      It glows.
      * Snuff it -> END
    - else:
      + Light it
        ~ lamp = true
        -> top
    }
    + Wait -> top`,
  "a choice that waits while text goes on": `
    VAR n = 0
    - (top)
    {n < 2:
      + Early -> top
    }
    ~ n++
    Later {n}.
    * Late -> top
    * Last -> END`,
  "-> DONE with and without choices left": `
    -> hub
    == hub
    {true:
      * Once -> hub
    }
    -> DONE`,
  "running out of content": "-> a\n== a\n* Go\n  Gone.",
  "running out of choices": "-> a\n== a\n* Go -> a",
  "running out of content after a fallback at the top": "* -> a\n== a\nLast.",
  "running off the top": "* {false} Never",
  "->-> outside a tunnel": "Here.\n->->",
  "glue in every position": `
    One <>
    two
    <> three<>
    {false:never}
    <>four -> next
    == next
    five
    {true:
      <>, six
    }
    -> END`,
  "a line that ends or not by the way that play came": `
    * [Glue] Glued <>
    * [Divert] Open -> join
    * [Plain] Plain
    - (join)
    {true:
      next
    }
    last`,
  "a line that may be empty after glue": `
    VAR word = ""
    - (top) A <>
    {word}
    {|b}
    {top > 2:c}
    D
    ~ word = "{top > 2:w| }"
    + [Again] -> top`,
  "spaces that glue brings back": "* Word [x]\n- <>next\n{true:a } \n<>b",
  "text that looks like our markup": String.raw`
    \* star *em* **strong** 5 * 3
    @if @end -\> go \{a\} a\|b \\ <b> <<set x>> [[link]] \#tag
    \== no
    \~ x = 1
    \+ plus
    var x = 1
    → arrow
    {true:a\|b ? c: d}
    * mail @home -\> there \#one [*x*]
    * [\* star]`,
  "read counts of knots, stitches and labels": `
    -> town.inn
    == town
    Square {town} {inn} {yard.gate}.
    + Inn -> inn
    + Again -> town
    + Yard -> yard.gate
    = inn
    - (door) Inn {town} {inn} {door}.
    + Door -> door
    + Stay -> inn
    + Square -> town
    == yard
    - (gate) Yard {yard} {READ_COUNT(-> town)}.
    + Back -> town.inn.door`,
  "a knot that opens with a stitch": "-> a\n== a\n= b\n{a} {b}\n+ Again -> a\n+ Out -> c\n== c\n-> a.b",
  "a gather straight above another": "- (a)\n- (b) {a} {b}\n+ Again -> b",
  "a divert to a once-only choice": "- (top)\n* (a) A {TURNS()} -> top\n+ B -> a",
  turns: `
    - (top) {TURNS()} {TURNS_SINCE(-> bell)} {TURNS_SINCE(-> hall)}
    + (bell) Ring -> top
    + Wait -> top
    + Hall -> hall
    == hall
    -> top`,
  "turns that are only compared": `
    - (top) {TURNS() > 2:late} {TURNS_SINCE(-> bell) == -1:unrung} {within(-> bell, 2):ringing} {within(-> top, 0)}
    + (bell) Ring -> top
    + Wait -> top
    == function within(-> place, n)
    ~ return TURNS_SINCE(place) >= 0 and TURNS_SINCE(place) <= n`,
  CHOICE_COUNT: "- (top)\n* A -> top\n* B -> top\n+ {CHOICE_COUNT() < 2} C {CHOICE_COUNT()} -> top",
  "conditions and switches": `
    VAR n = 0
    - (top)
    {n:
      - 0: none
      - 1:
      - 1 + 1: two
      - else: many
    }
    {
      - n > 2: big
      - n: some
    }
    {n: |zero} {n == 1:one|not one}
    ~ n++
    + Again -> top`,
  sequences: `
    VAR n = 0
    - (top) {a|b|c} {&x|{p|q}|} {!once|twice}
    {stopping:
      - First.
      - Second.
        ~ n += 5
      - {n}
    }
    {cycle:
      - tick
      - tock
    }
    {&||-> out}
    + Again -> top
    - (out) Out. -> top`,
  "a sequence in a choice moves on even while the choice is hidden":
    "- (top)\n+ {top > 2} Say {a|b|c|d|e|f}[.] now -> top\n+ [{&x|y}] -> top",
  "conversions between booleans and numbers": `
    VAR b = true
    VAR m = 0
    {b + 1} {b == 1} {not 2} {-b} {2 and b} {MIN(b, 5)} {m}
    ~ m = b
    {m} {m + 0}
    ~ m++
    {m} {m:yes}`,
  "division rounds down": `
    VAR a = -7
    VAR b = 2
    {a / b} {a % b} {7 / -b} {7 mod -b} {a / -b} {7 / 2} {-8 / b} {2 * 7 / 2} {POW(b, 3)} {INT(a)}`,
  "values that would double at each level": `
    VAR n = -1
    {n${" / 2".repeat(40)}} {${"POW(".repeat(9)}n${", 9)".repeat(9)}} {${"same(".repeat(30)}n${")".repeat(30)}}
    == function same(x)
    ~ return x * x * x`,
  texts: `
    CONST KIM = "Kim"
    VAR name = KIM
    VAR other = ""
    {name == KIM} {name == other} {other:set|unset} {name ? "i"} {name !? "x"} {"n" + 1} {"1" == 1}
    ~ other = name + " Lee"
    {other} {"{name}{true:!}"}`,
  "parameters and temporaries": `
    -> swap(1, 2)
    == swap(a, b)
    ~ temp sum = a + b
    -> show(sum) ->
    {a} {b} {sum}
    + Swap -> swap(b, a + 1)
    == show(a)
    ~ temp sum = a * 10
    {sum}
    ->->`,
  "a knot's ref parameter": "VAR n = 0\n-> add(n) -> add(n) ->\n{n}\n== add(ref x)\n~ x++\n->->",
  "tunnels, and going onwards": `
    -> a -> b -> c
    == a
    A <>
    + Back
      ->->
    + Deeper -> b ->
      ->-> c
    == b
    B
    + Back
      ->->
    + Away
      ->-> d(2)
    == c
    C {c}
    -> END
    == d(n)
    D {n}
    ->->`,
  "divert targets in variables": `
    VAR next = -> a
    -> visit(-> b)
    == visit(-> back)
    -> next ->
    {next == back} {READ_COUNT(next)}
    ~ next = back
    + Again -> visit(-> a)
    == a
    A
    ->->
    == b
    B
    ->->`,
  "functions: order of effects, ref and results": `
    VAR n = 1
    VAR m = 5
    {n + bump(n) + n} {bump(m) * bump(m)} {false and bump(n)} {n} {big()} {sign(-3)} {maybe(0)}/{maybe(1)}
    ~ swap(n, m)
    {n} {m}
    * {bump(n) > 0} A {n}
    * (last) {n > 6} B {big()}
    == function bump(ref x)
    ~ x++
    ~ return x
    == function swap(ref a, ref b)
    ~ temp t = a
    ~ a = b
    ~ b = t
    == function big
    ~ return n > 2 and not last
    == function sign(x)
    {x < 0:
      ~ return "minus"
    }
    ~ return "plus"
    == function maybe(x)
    {x:
      ~ return 7
    }`,
  "functions that show text": `
    A {say(1)}, {say(0)}, {say(2)}.
    ~ say(1)
    Glued <>
    ~ say(0)
    on.
    * Ask {who(true)}[?] now
    * Pay {sum(2, "coin")}, {sum(1, "")}, {sum(1, " ")}.
    == function sum(n, unit)
    {n} {unit}{n != 1:s}
    == function say(n)
    {n > 0:
      one
    }
    {n > 1:
      two {n > 5:more}
    }
    == function who(known)
    {known:Kim|someone}`,
  "a function that calculates with nothing": "{f(0) + 1}\n== function f(x)\n{x:\n~ return 1\n}",
  tags: `
    # title: Tags
    VAR n = 2
    Line # one # n is {n}
    # alone
    * Pick # shared [me] up # after
    - {n > 1:big # inner}`,
  "names that we cannot spell, or tell apart": `
    VAR it = 1
    VAR Gold = 2
    VAR gold = 3
    VAR 2x = 4
    VAR count = true
    -> 1st
    == 1st
    {it} {Gold} {gold} {2x} {count + 1}
    -> Where.a
    == Where
    = a
    - (opening) {opening} -> where.a
    == where
    = a
    - (opening) {opening} -> END`,
  includes: {
    "story.ink": "INCLUDE parts/one.ink\nMain {n}.\n-> two",
    "parts/one.ink": "INCLUDE parts/two.ink\nVAR n = 1\nFrom one.",
    "parts/two.ink": "From two.\n== two\nKnot.\n-> END",
  },
};

/** Stories that are refused, with the lines and a word of the reason. */
export const REFUSED = {
  floats: ["VAR x = 1.5\nFine.\n{FLOAT(2)}\n== function unused\n~ return 0.5", [1, 3, 5], "decimal point"],
  "large numbers": ["{3000000000}", [1], "32 bits"],
  lists: ["LIST colours = red, blue\nFine.\n~ colours = (red)\n{LIST_COUNT(colours)}", [1, 3, 4], "lists"],
  threads: ["<- a\n<- a\n== a\n* Go -> END", [1, 2], "threads"],
  externals: ["EXTERNAL beep()\n~ beep()\n== function beep\n~ return", [1, 2], "EXTERNAL"],
  "recursive functions": [
    "{a(1)}\n== function a(n)\n~ return b(n)\n== function b(n)\n~ return a(n)",
    [3, 5],
    "calls itself",
  ],
  "recursive tunnels": ["-> a ->\n== a\n+ Deeper -> a ->\n- ->->", [3], "tunnel"],
  "calls through a variable": ["VAR f = -> g\n{f()}\n== function g\n~ return 1", [2], "through a variable"],
  "a divert with the wrong arguments": ["VAR to = -> a\n-> to\n== a(n)\n-> END", [2], "other parameters"],
  "a knot's ref to two variables": ["VAR a = 0\nVAR b = 0\n-> k(a) -> k(b) ->\n== k(ref x)\n->->", [4], "ref"],
  "a temp before its line": ["{x}\n~ temp x = 1", [1], "temporary"],
  "a temp read inside a tunnel": ["~ temp x = 1\n-> set ->\n{x}\n-> END\n- (set)\n{x}\n->->", [6], "temporary"],
  "a temp of the top, read in a function": ["~ temp x = 1\n{f()}\n== function f\n~ return x", [3], "temporary"],
  "->-> in a function": ["~ f()\n== function f\n->->", [3], "in a function"],
  "a variable of two kinds": ['VAR x = 0\n~ x = "a"', [1, 2], "more than one"],
  "text built from numbers": ['VAR n = 1\nVAR s = ""\n~ s = "n{n}"', [3], "built from"],
  "arithmetic on text": ['{"a" * 2}', [1], "mix of"],
  "a shown divert target": ["VAR to = -> a\n{to}\n== a\n-> END", [2], "showing a divert target"],
  "a power that changes": ["VAR n = 2\n{POW(2, n)}", [2], "POW"],
  "no value": ["~ temp x = f()\n== function f\nHello.", [1], "returns none"],
  "a long function in a choice": ["* Say {f()}\n== function f\nOne.\nTwo.", [1], "several lines"],
  "a choice carried to another knot": ["{true:\n* Stray -> END\n}\n-> a\n== a\n* Own -> END", [2], "stays on offer"],
  "CHOICE_COUNT between choices": ["{true:\n* A -> END\n}\n{CHOICE_COUNT()}\n* B", [4], "CHOICE_COUNT"],
  "a tag after glue": ["A <> # tag\nB\nC", [1], "after glue"],
};
