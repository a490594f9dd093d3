package backendgo

import (
	"fmt"
	"strings"

	"github.com/agentthread/agentthread/internal/ir"
)

// steps emits the code that appends every step of an action to out.
func (f *function) steps(a *ir.Action, params []ir.Param, chosen []string) {
	if len(params) == 0 {
		f.guardedStep(a, chosen)
		return
	}
	param, d, limit := params[0], f.domain(params[0].Domain), f.params
	if d.all == nil && d.of.form != asKnown {
		limit = min(limit, maxUnrolledMembers)
	}
	f.iterate(d, param.Name, limit, func(e element) {
		f.locals[param.Local] = e.value
		if e.value.form == asKnown {
			f.steps(a, params[1:], append(chosen[:len(chosen):len(chosen)], param.Name+" = "+param.Type.Format(e.value.known)))
		} else {
			f.steps(a, params[1:], chosen)
		}
	})
}

// maxUnrolledMembers is where a loop over the bits of a set beats a test of each.
const maxUnrolledMembers = 8

func (f *function) guardedStep(a *ir.Action, chosen []string) {
	code := f.capture(func() { f.passGuards(a, a.Guards, constant(true)) })
	if len(chosen) > 0 && !allPure(code) {
		f.note(strings.Join(chosen, ", "))
	}
	f.body = append(f.body, code...)
}

// passGuards merges guards into one test for as long as they need no statements.
func (f *function) passGuards(a *ir.Action, guards []ir.Guard, passed condition) {
	for len(guards) > 0 && !passed.is(false) {
		guard, holds := guards[0], constant(true)
		guards = guards[1:]
		needed := f.capture(func() { holds = f.guard(guard) })
		if !allPure(needed) {
			f.when(passed, func() {
				f.body = append(f.body, needed...)
				f.passGuards(a, guards, holds)
			})
			return
		}
		f.body, passed = append(f.body, needed...), passed.and(holds)
	}
	f.when(passed, func() { f.successor(func(n string) { f.effects(a, n) }) })
}

func (f *function) guard(g ir.Guard) condition {
	if g.Bind == nil {
		return f.condition(g.Expr)
	}
	f.locals[g.Bind] = f.shortened(f.value(g.Expr))
	return constant(true)
}

// successor emits code that appends a changed copy of s to out.
func (f *function) successor(change func(n string)) {
	const maxListedWords = 8
	n, words := f.scope.Take("n"), f.model.Words
	if words == 1 {
		f.emit("%s := s", n)
		change(n)
		f.emit("out = append(out, %s[0])", n)
		return
	}
	var listed []string
	for i := 0; i < words && words <= maxListedWords; i++ {
		listed = append(listed, fmt.Sprintf("s[%d]", i))
	}
	if listed == nil {
		listed = []string{"s[:]..."}
	}
	f.emit("out = append(out, %s)", strings.Join(listed, ", "))
	f.body = append(f.body, statement{text: n + " := (*packed)(out[len(out)-Words:])", declares: n, pure: true})
	change(n)
}

// effects emits a step's writes into n, which starts as a copy of s.
func (f *function) effects(a *ir.Action, n string) {
	for _, c := range a.Conflicts {
		f.require(f.condition(c.When).not(), c.Second, fmt.Sprintf("the writes to %s and to %s disagree", excerpt(c.Second), excerpt(c.First)))
	}
	written := map[*ir.Var]bool{}
	for _, w := range a.Writes {
		v, _ := w.Place.Path()
		applies := constant(true)
		if w.When != nil {
			applies = f.condition(w.When)
		}
		f.when(applies, func() { f.assign(f.place(w.Place, n), w, !written[v]) })
		written[v] = true
	}
}

// place finds a place in n. Its indexes are read from s, like everything else in a step.
func (f *function) place(e *ir.Expr, n string) value {
	if e.Op == ir.OpVar {
		return variableIn(n, e.Var)
	}
	return f.operation(e, append([]value{f.place(e.Args[0], n)}, f.values(e.Args[1:])...))
}

// assign makes one write. If the place still has its old value, a set is changed where it lies.
func (f *function) assign(place value, w ir.Write, untouched bool) {
	var changes []*ir.Expr
	base := w.Value
	for base.Op == ir.OpUnion || base.Op == ir.OpDifference {
		base, changes = base.Args[0], append(changes, base)
	}
	switch {
	case place.form != asPacked: // it has no bits, or the way to it is sure to fail
		f.value(w.Value)
	case untouched && base.Same(w.Place):
		for i := len(changes) - 1; i >= 0; i-- {
			f.changeSet(place, howTo(changes[i].Op), f.value(changes[i].Args[1]))
		}
	default:
		f.store(place.region, f.value(w.Value), replace)
	}
}

// actionDoc describes an action in the words of its spec.
func actionDoc(a *ir.Action) []string {
	var rules []string
	for _, right := range a.Rights {
		rules = append(rules, "- needs the right "+right.Name)
	}
	for _, p := range a.Params {
		if p.Domain.Of != nil {
			rules = append(rules, fmt.Sprintf("- %s is in %s", p.Name, excerpt(p.Domain.Of.Span)))
		}
	}
	for _, g := range a.Guards {
		if g.Bind == nil {
			rules = append(rules, fmt.Sprintf("- %s: %s", g.Name, excerpt(g.Expr.Span)))
		}
	}
	for _, w := range a.Writes {
		verb := "sets"
		if w.When != nil {
			verb = "may set"
		}
		rules = append(rules, fmt.Sprintf("- %s %s = %s", verb, excerpt(w.Place.Span), excerpt(w.Value.Span)))
	}
	if len(rules) > 0 {
		rules[0] = "Guards and writes:\n" + rules[0]
	}
	return []string{a.Doc, strings.Join(rules, "\n"), citations(a.Clauses)}
}
