package compiler

import (
	"slices"

	"github.com/agentthread/agentthread/internal/diag"
	"github.com/agentthread/agentthread/internal/ir"
)

// maxPremises bounds how many premises of one condition are watched.
const maxPremises = 32

// premise is the left side of an implication inside a check.
type premise struct {
	met *ir.Expr // true where the check gets as far as the premise, and finds it true
	at  diag.Span
}

// premisesOf finds the implications that can make a condition true by default.
// Each premise evaluates only what the condition does, so watching it adds no model error.
func (c *compiler) premisesOf(e *ir.Expr) []premise {
	var found []premise
	under := func(inner []premise, wrap func(*ir.Expr) *ir.Expr) {
		for _, p := range inner[:min(len(inner), maxPremises-len(found))] {
			found = append(found, premise{met: wrap(p.met), at: p.at})
		}
	}
	after := func(inner *ir.Expr, conditions ...*ir.Expr) {
		under(c.premisesOf(inner), func(met *ir.Expr) *ir.Expr { return both(e.Span, append(slices.Clone(conditions), met)...) })
	}
	switch e.Op {
	case ir.OpImplies:
		found = append(found, premise{met: e.Args[0], at: e.Args[0].Span})
		after(e.Args[1], e.Args[0])
	case ir.OpIf:
		after(e.Args[1], e.Args[0])
		after(e.Args[2], logic(ir.OpNot, e.Span, e.Args[0]))
	case ir.OpAnd:
		for i, arg := range e.Args {
			if arg.Fails {
				after(arg, e.Args[:i]...)
			} else {
				after(arg)
			}
		}
	case ir.OpOr:
		for i, arg := range e.Args {
			under(c.premisesOf(arg), func(met *ir.Expr) *ir.Expr {
				return both(e.Span, logic(ir.OpNot, e.Span, logic(ir.OpOr, e.Span, e.Args[:i]...)), met)
			})
		}
	case ir.OpAll, ir.OpAny:
		under(c.premisesOf(e.Args[0]), func(met *ir.Expr) *ir.Expr { return overLoop(ir.OpAny, ir.BoolType, e.Loop, met, e.Span) })
	case ir.OpNext:
		under(c.premisesOf(e.Args[0]), func(met *ir.Expr) *ir.Expr { return e.WithArgs(met) })
	case ir.OpCall:
		under(c.premisesOfDef(e.Def), func(call *ir.Expr) *ir.Expr { return call.WithArgs(e.Args...) })
	}
	return found
}

// premisesOfDef returns calls, without arguments yet, of defs that compute the premises of another.
func (c *compiler) premisesOfDef(def *ir.Def) []premise {
	if found, known := c.premises[def]; known {
		return found
	}
	found := c.premisesOf(def.Body)
	for i, p := range found {
		helper := &ir.Def{Name: def.Name + "_premise", Params: def.Params, Body: p.met, Reads: p.met.Reads()}
		found[i].met = ir.Sealed(ir.Expr{Op: ir.OpCall, Type: ir.BoolType, Span: p.at, Def: helper})
	}
	c.premises[def] = found
	return found
}
