/** Joins terms in a tree of even depth, since every phase recurses over it and a list can be long. */
export function balanced<Term>(terms: readonly Term[], none: Term, join: (left: Term, right: Term) => Term): Term {
  if (terms.length <= 1) return terms[0] ?? none;
  const half = Math.ceil(terms.length / 2);
  return join(balanced(terms.slice(0, half), none, join), balanced(terms.slice(half), none, join));
}
