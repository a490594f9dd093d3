package wire

import (
	"cmp"
	"slices"

	"github.com/agentthread/agentthread/internal/ir"
	"github.com/agentthread/agentthread/internal/pattern"
)

// instance is the observers of one package. A line is at most one step of it, apart from its asides.
type instance struct {
	prefix    string
	observers []*observer // those with more literals first
	matcher   pattern.Matcher
	dispatch
}

type observer struct {
	*ir.Observe
	action      *action
	literals    int
	needs       []need
	args        []func() ir.Value
	match, each *plain
}

func (in *instance) add(a *action) {
	for _, from := range a.Observes {
		o := &observer{Observe: from, action: a, match: newPlain(from.Match), each: newPlain(from.Each)}
		for _, slot := range []ir.Slot{ir.MessageSlot, ir.RequestSlot} {
			o.literals += pattern.Literals(from.Line[slot])
		}
		for slot, p := range from.Line[:ir.ItemSlot] {
			o.needs = append(o.needs, in.needsOf(probe{slot: ir.Slot(slot), parent: noProbe}, p)...)
		}
		for _, arg := range from.Args {
			o.args = append(o.args, a.machine.state.Value(arg.Value))
		}
		in.observers = append(in.observers, o)
	}
	slices.SortStableFunc(in.observers, func(x, y *observer) int { return y.literals - x.literals })
}

// miss is an observer whose literals match a line that is malformed.
type miss struct {
	*observer
	finding *Finding
}

// assess adds the steps that a line is. A malformed line is a finding unless it is a step of something at least as specific.
func (in *instance) assess(s *seen, v *verdict) {
	taken := make([]*observer, 0, 16)
	var misses []miss
	rivals := func(a, b *observer) bool { return a.action == b.action || !a.action.IsAside && !b.action.IsAside }
	for _, o := range in.candidates(&s.slots) {
		if slices.ContainsFunc(taken, func(t *observer) bool { return rivals(t, o) }) {
			continue
		}
		isStep, malformed := in.attempt(o, s, v)
		if isStep {
			taken, v.observed = append(taken, o), v.observed || !o.action.IsAside
		}
		if malformed != nil && !slices.ContainsFunc(misses, func(m miss) bool { return rivals(m.observer, o) }) {
			misses = append(misses, miss{o, malformed})
		}
	}
	for _, m := range misses {
		if !slices.ContainsFunc(taken, func(t *observer) bool { return t != m.observer && rivals(t, m.observer) && t.literals >= m.literals }) {
			v.findings, v.observed = append(v.findings, m.finding), true
		}
	}
}

func (in *instance) attempt(o *observer, s *seen, v *verdict) (isStep bool, malformed *Finding) {
	if o.each == nil {
		return in.attemptOn(o, s, &s.slots, v)
	}
	whole, line := o.Line, s.slots
	whole[ir.ItemSlot], in.matcher.Bindings = nil, in.matcher.Bindings[:0]
	if in.matcher.Line(&whole, &line) == pattern.Different {
		return false, nil
	}
	items, isList := o.each.value(&line, in.matcher.Bindings).([]any)
	for _, item := range items {
		line[ir.ItemSlot] = item
		_, wrong := in.attemptOn(o, s, &line, v)
		malformed = cmp.Or(malformed, wrong)
	}
	return isList, malformed
}

func (in *instance) attemptOn(o *observer, s *seen, line *pattern.Line, v *verdict) (isStep bool, malformed *Finding) {
	in.matcher.Bindings = in.matcher.Bindings[:0]
	fit := in.matcher.Line(&o.Line, line)
	if fit == pattern.Different || fit == pattern.Lacking && o.literals == 0 {
		return false, nil
	}
	if o.match != nil && !pattern.Equal(o.match.value(line, in.matcher.Bindings), true) {
		return false, nil
	}
	if fit == pattern.Matches {
		return o.step(s, in.matcher.Bindings, v), nil
	}
	if !o.mightSelect(in.matcher.Bindings) {
		return false, nil
	}
	malformed = newFinding(o.action.name+".wire_format", cmp.Or(o.Category, "schema"), o.Clauses, in.matcher.Explain(&o.Line, line))
	malformed.Position, malformed.Profile = o.Span.String(), o.action.machine.Name
	return false, malformed
}
