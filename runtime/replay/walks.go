package replay

import (
	"fmt"
	"slices"
	"strings"

	"github.com/agentthread/agentthread/internal/eval"
	"github.com/agentthread/agentthread/internal/findings"
	"github.com/agentthread/agentthread/internal/ir"
	"github.com/agentthread/agentthread/internal/script"
	"github.com/agentthread/agentthread/runtime/machine"
)

// mostStates bounds the search for traces that a peer can play.
const mostStates = 300_000

// move is a step of a security model, with the enactment that plays it.
type move struct {
	eval.Step
	before []uint64
	enact  *ir.Enact
	prior  *move
}

// trace lists the moves that lead to this one, and it.
func (m *move) trace() (moves []*move) {
	for ; m.Action != nil; m = m.prior {
		moves = append(moves, m)
	}
	slices.Reverse(moves)
	return moves
}

// walker finds shortest traces of a model that use only steps which can be enacted.
type walker struct {
	model   *ir.Model
	machine *eval.Machine
	enacts  []ir.Enact
	found   map[string]*move // by check, by action, and by action.require for a step that breaks only that
}

// breach is an action with one require turned round.
type breach struct {
	name    string
	machine *eval.Machine
}

func walk(m *ir.Model, enacts []ir.Enact, requires []string) (*walker, error) {
	playable := *m
	playable.Actions = slices.DeleteFunc(slices.Clone(m.Actions), func(a *ir.Action) bool {
		return !slices.ContainsFunc(enacts, func(e ir.Enact) bool { return e.Action == a.Name })
	})
	for _, e := range enacts {
		if !slices.ContainsFunc(m.Actions, func(a *ir.Action) bool { return a.Name == e.Action }) {
			return nil, fmt.Errorf("%s has no action %q to enact", m.Name, e.Action)
		}
	}
	w := &walker{model: m, machine: eval.New(&playable).NewMachine(), enacts: enacts, found: map[string]*move{}}
	var breaches []breach
	for _, name := range requires {
		b, err := breachOf(m, name)
		if err != nil {
			return nil, err
		}
		breaches = append(breaches, b)
	}
	if fault := machine.Try(func() { w.search(breaches) }); fault != nil {
		return nil, fmt.Errorf("model error: %w", fault)
	}
	return w, nil
}

func guardOf(m *ir.Model, rule string) (*ir.Action, int) {
	for _, a := range m.Actions {
		if label, isOwn := strings.CutPrefix(rule, a.Name+"."); isOwn {
			if i := slices.IndexFunc(a.Guards, func(g ir.Guard) bool { return g.Require && g.Rule.Name == label }); i >= 0 {
				return a, i
			}
		}
	}
	return nil, -1
}

func breachOf(m *ir.Model, rule string) (breach, error) {
	a, i := guardOf(m, rule)
	if a == nil {
		return breach{}, fmt.Errorf("%s has no require %q; name one as action.require", m.Name, rule)
	}
	turned, alone := *a, *m
	turned.Guards, alone.Actions = slices.Clone(a.Guards), []*ir.Action{&turned}
	turned.Guards[i].Expr = ir.New(ir.OpNot, ir.BoolType, a.Span, a.Guards[i].Expr)
	return breach{rule, eval.New(&alone).NewMachine()}, nil
}

func (w *walker) search(breaches []breach) {
	var queue []*move
	seen := map[string]bool{}
	visit := func(m *move) {
		w.note(m)
		if key := fmt.Sprint(m.State); !seen[key] && len(seen) < mostStates {
			seen[key], queue = true, append(queue, m)
		}
	}
	for state := range slices.Chunk(w.machine.Initial(nil), w.model.Words) {
		visit(&move{Step: eval.Step{State: state}})
	}
	for ; len(queue) > 0; queue = queue[1:] {
		for _, next := range w.movesFrom(queue[0], w.machine) {
			visit(next)
		}
		for _, b := range breaches {
			if w.found[b.name] == nil {
				_ = machine.Try(func() { // a step that the rule was protecting cannot be played
					if moves := w.movesFrom(queue[0], b.machine); len(moves) > 0 {
						w.found[b.name] = moves[0]
					}
				})
			}
		}
	}
}

func (w *walker) movesFrom(prior *move, m *eval.Machine) (moves []*move) {
	m.Steps(prior.State, ir.AnyKind, func(s eval.Step) {
		i := slices.IndexFunc(w.enacts, func(e ir.Enact) bool {
			return e.Action == s.Action.Name && (e.Args == nil || fits(e.Args, argsOf(s))) && (e.State == nil || fits(e.State, w.stateOf(prior.State)))
		})
		if i >= 0 {
			moves = append(moves, &move{Step: s, before: prior.State, enact: &w.enacts[i], prior: prior})
		}
	})
	return moves
}

func fits(template, value any) bool { return script.Values{}.Match(template, value) }

func (w *walker) note(m *move) {
	if m.Action == nil {
		return
	}
	if w.found[m.Action.Name] == nil {
		w.found[m.Action.Name] = m
	}
	for _, c := range w.model.Checks {
		key, from := string(c.Kind)+" "+c.Name, m.before
		if !c.Probe.OnSteps {
			from = nil
		}
		if w.found[key] == nil && (from == nil || w.model.Differ(from, m.State, c.Probe.Watches)) && w.machine.Find(c.Probe.Index, from, m.State) == 0 {
			w.found[key] = m
		}
	}
}

// violation returns nil if no steps that can be enacted break a check.
func (w *walker) violation(c *ir.Check) *move { return w.found[string(c.Kind)+" "+c.Name] }

func argsOf(s eval.Step) map[string]any {
	args := map[string]any{}
	for i, p := range s.Action.Params {
		args[p.Name] = findings.JSONValue(p.Type, s.Args[i])
	}
	return args
}

func (w *walker) stateOf(state []uint64) map[string]any {
	values := map[string]any{}
	for i, value := range w.model.Unpack(state) {
		values[w.model.Vars[i].Name] = findings.JSONValue(w.model.Vars[i].Type, value)
	}
	return values
}

func namesOf(moves []*move) string {
	var names []string
	for _, m := range moves {
		names = append(names, m.Action.Name)
	}
	return strings.Join(names, ", ")
}
