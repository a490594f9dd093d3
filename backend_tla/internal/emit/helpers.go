package emit

import "strings"

// helpers are the operators that a module may need. They come first in it, so their parameters can hide nothing.
var helpers = []struct{ name, text string }{
	{"Optional", `\* An optional is <<>> for null, or <<v>>: TLC will not compare values of unlike kinds.
Optional(S) == {<<>>} \cup {<<v>> : v \in S}`},
	{"Lists", `\* The sequences over S with at most n items.
Lists(S, n) == UNION {[1..k -> S] : k \in 0..n}`},
	{"Bounded", `\* The sequences over S with at most n items, where they are too many to enumerate.
Bounded(S, n) == {q \in Seq(S) : Len(q) <= n}`},
	{"Value", `\* What an optional holds. Null is a model error.
Value(o) == IF o # <<>> THEN o[1] ELSE Assert(FALSE, "model error: a null is used as a value")`},
	{"Within", `\* v, unless it is outside S, which is a model error.
Within(v, S) == IF v \in S THEN v ELSE Assert(FALSE, <<"model error: outside its type", v>>)`},
	{"Positive", `\* A divisor. TLC would let a negative one pass.
Positive(n) == IF n > 0 THEN n ELSE Assert(FALSE, <<"model error: the divisor is not positive", n>>)`},
	{"After", `\* v, once first has been evaluated for its model errors. TLC ignores an EXCEPT outside the domain.
After(first, v) == IF first = first THEN v ELSE v`},
	{"Only", `\* Only({e : x \in {v}}) is e with x bound to the value of v. TLC would pass v on unevaluated.
Only(S) == CHOOSE v \in S : TRUE`},
	{"Min", `Min(a, b) == IF a < b THEN a ELSE b`},
	{"Max", `Max(a, b) == IF a > b THEN a ELSE b`},
	{"Items", `Items(q) == {q[i] : i \in DOMAIN q}`},
	{"Present", `\* The values in a sequence of optionals.
Present(q) == LET kept == SelectSeq(q, LAMBDA o : o # <<>>) IN [i \in DOMAIN kept |-> kept[i][1]]`},
	{"Sum", `Sum(f) ==
  LET total[S \in SUBSET DOMAIN f] ==
        IF S = {} THEN 0 ELSE LET x == CHOOSE y \in S : TRUE IN f[x] + total[S \ {x}]
  IN  total[DOMAIN f]`},
	{"Reachable", `\* The keys that are one or more hops from x.
Reachable(edges, x) ==
  LET grow[S \in SUBSET DOMAIN edges] ==
        LET more == S \cup UNION {edges[k] : k \in S} IN IF more = S THEN S ELSE grow[more]
  IN  grow[edges[x]]`},
}

func helperNames() string {
	var names []string
	for _, h := range helpers {
		names = append(names, h.name)
	}
	return strings.Join(names, " ")
}

func (m *Module) helper(name string, args ...term) term {
	m.used[name] = true
	return apply(name, args...)
}

func (m *Module) usedHelpers() []string {
	var texts []string
	for _, h := range helpers {
		if m.used[h.name] {
			texts = append(texts, h.text+"\n")
		}
	}
	return texts
}
