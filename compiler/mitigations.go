package compiler

import (
	"slices"

	"github.com/agentthread/agentthread/internal/ir"
	"github.com/agentthread/agentthread/lang"
)

// amendment is one amend block, attached to the action that it changes.
type amendment struct {
	in         *instance
	block      *lang.Block
	mitigation *ir.Mitigation
}

func (in *instance) declareMitigations() {
	for _, d := range in.all("mitigation") {
		s, b := in.scopeOf(d.block), d.block
		m := &ir.Mitigation{Name: d.name(), Doc: b.Doc, Cost: 1, Active: slices.Contains(in.opts.With, d.name())}
		if control := s.record(b.Expr("control"), "control"); control != nil {
			m.Control = control.name()
		}
		if b.Attr("cost") != nil {
			m.Cost, _ = s.number(b.Expr("cost"), "cost", 0, ir.MaxInt)
		}
		for _, amend := range b.Nested("amend") {
			if target := s.actionReference(amend.Expr("action")); target != nil {
				target.amendments = append(target.amendments, amendment{in: in, block: amend, mitigation: m})
			}
		}
		in.model.Mitigations = append(in.model.Mitigations, m)
	}
}

// amend adds an amendment's guard and writes. It sees the action's parameters and its own package's names.
func (p part) amend(a amendment) {
	s := a.in.scopeOf(a.block)
	s.bindings, s.damaged, p.contract = p.scope.bindings, p.scope.damaged, nil
	if a.block.Attr("when") != nil {
		p.guard(ir.Guard{Name: "mitigation " + a.mitigation.Name, Expr: s.condition(a.block.Expr("when"))})
	}
	p.amended = append(p.amended, p.writes(s, nil)...)
}

// checkIdleMitigations finds the mistakes in amendments that are switched off.
func (in *instance) checkIdleMitigations() {
	for _, target := range in.actions {
		for _, a := range target.amendments {
			if a.in == in && !a.mitigation.Active {
				target.begin().amend(a)
			}
		}
	}
}
