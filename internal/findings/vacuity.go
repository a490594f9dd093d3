package findings

import (
	"fmt"
	"slices"
	"strings"

	"github.com/agentthread/agentthread/internal/ir"
	"github.com/agentthread/agentthread/runtime/explore"
)

func (b *builder) warnings(results []*Result) []Warning {
	var warnings []Warning
	shown := func(check *ir.Check) bool {
		return slices.ContainsFunc(results, func(r *Result) bool { return r.Check == check })
	}
	if broken := b.brokenInvariant(); broken != nil && !shown(broken) {
		message := fmt.Sprintf("invariant %s, which was not selected, is broken", broken.Name)
		warnings = append(warnings, Warning{Kind: "broken_invariant", Name: broken.Name, Message: message, Position: broken.Span.String()})
	}
	if len(b.model.Checks) == 0 {
		warnings = append(warnings, Warning{Kind: "no_checks", Name: b.model.Name, Message: "the model has no invariant, property, hypothesis or goal to check"})
	}
	// What an unfinished search has not seen may still happen.
	if b.search.Stopped != "" {
		return warnings
	}
	for i, a := range b.model.Actions {
		if b.search.Enabled[i] {
			continue
		}
		w := Warning{Kind: "never_enabled", Name: a.Name, Message: fmt.Sprintf("action %s is never enabled", a.Name), Position: a.Span.String(), Span: a.Span}
		if revoked := slices.IndexFunc(a.Rights, func(r *ir.Right) bool { return r.Revoked }); revoked >= 0 {
			w.Message += ", since " + a.Rights[revoked].Name + " is revoked"
		} else {
			w.Import = importOf(b.model, a)
		}
		warnings = append(warnings, w)
	}
	for _, r := range results {
		if r.Verdict == Holds {
			warnings = append(warnings, idlePremises(r.Check, b.search.Findings)...)
		}
	}
	return warnings
}

// importOf returns the label of the import that an action comes from, or "". The name of a bridge's
// action starts with a label too, but a bridge has no state or constants.
func importOf(m *ir.Model, a *ir.Action) string {
	label, _, _ := strings.Cut(a.Name, ".")
	under := func(name string) bool { return strings.HasPrefix(name, label+".") }
	if under(a.Name) && (slices.ContainsFunc(m.Vars, func(v *ir.Var) bool { return under(v.Name) }) ||
		slices.ContainsFunc(m.Constants, func(c *ir.Expr) bool { return under(c.Note) })) {
		return label
	}
	return ""
}

// idlePremises flags each premise that is never true. One in a def is true if it is in any call of the def.
func idlePremises(check *ir.Check, found []explore.Finding) []Warning {
	var warnings []Warning
	for _, premise := range check.Premises {
		met := func(p *ir.Probe) bool { return p.Span == premise.Span && found[p.Index].Found }
		message := fmt.Sprintf("%s %s holds vacuously: its premise %s is never true", check.Kind, check.Name, premise.Span.Text())
		if slices.ContainsFunc(check.Premises, func(p *ir.Probe) bool { return found[p.Index].Found }) {
			message = fmt.Sprintf("part of %s %s holds vacuously: the premise %s is never true", check.Kind, check.Name, premise.Span.Text())
		}
		w := Warning{Kind: "vacuous", Name: check.Name, Message: message, Position: premise.Span.String(), Span: premise.Span}
		if !slices.ContainsFunc(check.Premises, met) && !slices.Contains(warnings, w) {
			warnings = append(warnings, w)
		}
	}
	return warnings
}
