package findings

import (
	"fmt"
	"slices"

	"github.com/agentthread/agentthread/internal/ir"
	"github.com/agentthread/agentthread/runtime/explore"
)

func (b *builder) warnings(results []*Result) []Warning {
	var warnings []Warning
	shown := func(check *ir.Check) bool {
		return slices.ContainsFunc(results, func(r *Result) bool { return r.Check == check })
	}
	if broken := b.brokenInvariant(); broken != nil && !shown(broken) {
		warnings = append(warnings, Warning{"broken_invariant", broken.Name, fmt.Sprintf("invariant %s, which was not selected, is broken", broken.Name), broken.Span.String()})
	}
	// What an unfinished search has not seen may still happen.
	if b.search.Stopped != "" {
		return warnings
	}
	for i, a := range b.model.Actions {
		if b.search.Enabled[i] {
			continue
		}
		message := fmt.Sprintf("action %s is never enabled", a.Name)
		if revoked := slices.IndexFunc(a.Rights, func(r *ir.Right) bool { return r.Revoked }); revoked >= 0 {
			message += ", since " + a.Rights[revoked].Name + " is revoked"
		}
		warnings = append(warnings, Warning{"never_enabled", a.Name, message, a.Span.String()})
	}
	for _, r := range results {
		if r.Verdict == Holds {
			warnings = append(warnings, idlePremises(r.Check, b.search.Findings)...)
		}
	}
	return warnings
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
		if w := (Warning{"vacuous", check.Name, message, premise.Span.String()}); !slices.ContainsFunc(check.Premises, met) && !slices.Contains(warnings, w) {
			warnings = append(warnings, w)
		}
	}
	return warnings
}
