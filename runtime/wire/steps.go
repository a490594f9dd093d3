package wire

import (
	"cmp"
	"slices"

	"github.com/agentthread/agentthread/internal/ir"
	"github.com/agentthread/agentthread/internal/pattern"
	rt "github.com/agentthread/agentthread/runtime/machine"
)

// step is an action that a line has selected, with the writes that it will make.
type step struct {
	*action
	first, last int  // of its writes, among those pending in its machine
	isUnsure    bool // it was selected by something that the capture does not show
	isExcused   bool // it has broken a rule, so the model need not make sense of it
	oddities    int  // how many assumptions it breaks
}

// Why a finding can be inconclusive.
const (
	unseenStart = "the rule depends on something that the capture does not show"
	crossed     = "the messages may have crossed in flight"
)

// step adds to the verdict, and reports whether the action's when and domains select it.
func (o *observer) step(s *seen, bindings []pattern.Binding, v *verdict) bool {
	a, m := o.action, o.action.machine
	st, selected := step{action: a}, false
	m.state.Begin()
	m.try(s, false, func() { selected = o.bind(bindings) })
	st.isUnsure = m.state.Unknown || m.checker.Partial && s.request == nil && s.kind == responseKind
	var found []*Finding
	for i := 0; selected && i < len(a.guards); i++ {
		g, holds := &a.guards[i], false
		if g.Assumed && !m.checker.assumes {
			continue
		}
		m.state.Begin()
		isDecided := m.try(s, st.isExcused || st.isUnsure || g.Assumed, func() { holds = a.test(g) })
		switch {
		case g.Assumed:
			if !holds {
				st.oddities++
			}
		case g.Rule == nil:
			selected, st.isUnsure = holds || !isDecided && st.isExcused, st.isUnsure || m.state.Unknown
		case isDecided && !holds:
			st.isExcused, found = true, append(found, st.broke(g, s, bindings))
		}
	}
	if !selected {
		return false
	}
	st.first = len(m.pending)
	for next := 0; next < len(a.writes); next++ { // it goes round again only past a write that has a model error
		m.try(s, st.isExcused || st.isUnsure, func() {
			for ; next < len(a.writes); next++ {
				if w, changes := a.writes[next](); changes {
					w.Unknown = w.Unknown || st.isUnsure
					m.pending = append(m.pending, w)
				}
			}
		})
	}
	st.last = len(m.pending)
	v.steps, v.findings = append(v.steps, st), append(v.findings, found...)
	return true
}

func (a *action) test(g *guard) bool {
	if g.Bind != nil {
		a.setters[g.Bind](g.value())
		return true
	}
	return g.value().N != 0
}

// bind sets the parameters, and reports whether each lies in its domain.
func (o *observer) bind(bindings []pattern.Binding) bool {
	a, m := o.action, o.action.machine
	var values map[*ir.Local]ir.Value
	if len(a.domains) > 0 {
		values = map[*ir.Local]ir.Value{}
	}
	set := func(param *ir.Local, value ir.Value) {
		if a.setters[param](value); values != nil {
			values[param] = value
		}
	}
	for _, b := range bindings {
		value, _ := m.types.Value(m.state, b.Param.Type, b.Value) // it was bound because it fits
		set(b.Param, value)
	}
	for i, arg := range o.Args {
		set(arg.Param, o.args[i]())
	}
	return values == nil || !slices.ContainsFunc(a.Params, func(p ir.Param) bool {
		return p.Domain.Of != nil && !slices.ContainsFunc(a.domains[p.Local]().Items, values[p.Local].Equal)
	})
}

// mightSelect tries those parts of when that name only what a malformed line does give.
func (o *observer) mightSelect(bindings []pattern.Binding) bool {
	a, m, might := o.action, o.action.machine, true
	isBound := map[*ir.Local]bool{}
	for _, b := range bindings {
		value, _ := m.types.Value(m.state, b.Param.Type, b.Value) // it was bound because it fits
		a.setters[b.Param](value)
		isBound[b.Param] = true
	}
	_ = rt.Try(func() { // a part that another was to protect decides nothing
		for i, arg := range o.Args {
			if arg.Value.Op == ir.OpConst {
				a.setters[arg.Param](o.args[i]())
				isBound[arg.Param] = true
			}
		}
		for _, g := range a.guards {
			canTell := g.Rule == nil && g.Bind == nil && !g.Assumed
			g.Expr.Walk(func(e *ir.Expr) { canTell = canTell && (a.setters[e.Local] == nil || isBound[e.Local]) })
			might = might && (!canTell || g.value().N != 0)
		}
	})
	return might
}

func (st *step) broke(g *guard, s *seen, bindings []pattern.Binding) *Finding {
	m := st.machine
	f := m.finding(st.name+"."+g.Rule.Name, cmp.Or(g.Rule.Category, "lifecycle"), g.Clauses, g.Rule.Doc, g.Expr, s)
	f.Values, f.isRequire = map[string]any{}, true
	g.Expr.Walk(func(e *ir.Expr) {
		for _, b := range bindings {
			if b.Param == e.Local && pattern.IsPresent(b.Value) && !pattern.Equal(b.Value, s.slots[ir.ConnSlot]) {
				f.Values[b.Param.Name] = b.Value
			}
		}
	})
	switch {
	case st.isUnsure || m.state.Unknown:
		f.doubt(unseenStart)
	case g.Rule.Racy && (len(m.state.Origins) == 0 || slices.ContainsFunc(m.state.Origins, func(o any) bool { return !s.origin.follows(o.(*origin)) })):
		f.doubt(crossed)
	}
	return f
}
