package replay

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/agentthread/agentthread/internal/findings"
	"github.com/agentthread/agentthread/internal/ir"
	"github.com/agentthread/agentthread/internal/pattern"
	"github.com/agentthread/agentthread/internal/script"
	"github.com/agentthread/agentthread/runtime/wire"
)

// offer is an adapter's answer to hello.
type offer struct {
	SDK, Version string
	Set          map[string]any
	Actions      []ir.Enact
	Checks       []string
	Requires     []string
}

// answer is an adapter's account of one step.
type answer struct {
	Outcome, Level, Detail string
	Observed               map[string]any
}

// adapter is a program that takes the steps of a security model on an SDK.
type adapter struct {
	ctx    context.Context
	stage  script.Stage
	walker *walker
}

// errand is a case with the trace that it walks.
type errand struct {
	script.Case
	last, twin *move
}

// RunAdapter plays what an adapter says that it can: goals, counterexamples, and steps that break one require.
func RunAdapter(ctx context.Context, s *Subject, opts Options) (*Report, error) {
	a := &adapter{ctx: ctx, stage: script.Stage{Targets: opts.Peers, Patience: opts.Patience}}
	var offered offer
	answers, err := a.ask(call("hello", map[string]any{"format": findings.Format, "model": s.Model.Name}))
	if err == nil {
		err = decode(answers[0], &offered)
	}
	if err != nil {
		report := s.report(opts.Target, []*Result{})
		report.Stopped = "the adapter did not answer hello: " + err.Error()
		return report, nil
	}
	m, err := s.modelFor(offered.Set)
	if err != nil {
		return nil, err
	}
	if a.walker, err = walk(m, offered.Actions, offered.Requires); err != nil {
		return nil, err
	}
	errands, err := a.errands(offered)
	if err == nil {
		errands, err = chosen(errands, opts.Only, func(e errand) script.Case { return e.Case })
	}
	if err != nil {
		return nil, err
	}
	results := []*Result{}
	for _, e := range errands {
		results = append(results, a.run(e))
	}
	report := s.report(cmp.Or(strings.TrimSpace(offered.SDK+" "+offered.Version), opts.Target), results)
	report.noteStop(ctx)
	return report, nil
}

func (a *adapter) errands(offered offer) (errands []errand, err error) {
	w := a.walker
	for _, name := range offered.Checks {
		check, err := checkNamed(w.model, name)
		if err != nil {
			return nil, err
		}
		e := errand{Case: script.Case{Name: "resists." + name, Kind: script.Resists, Subject: name, Doc: check.Doc}, last: w.violation(check)}
		if check.Kind == ir.Goal {
			e.Name, e.Kind = "reaches."+name, script.Conforms
		}
		cite(&e.Case, check.Clauses)
		errands = append(errands, e)
	}
	for _, name := range offered.Requires {
		action, i := guardOf(w.model, name)
		e := errand{script.Case{Name: "refuses." + name, Kind: script.Refuses, Subject: name, Doc: action.Guards[i].Rule.Doc}, w.found[name], w.found[action.Name]}
		cite(&e.Case, action.Guards[i].Clauses)
		errands = append(errands, e)
	}
	return errands, nil
}

func call(method string, params map[string]any) map[string]any {
	return map[string]any{"method": method, "params": params}
}

// ask starts the adapter anew, and gives its results up to the first step that was not done.
func (a *adapter) ask(calls ...map[string]any) (results []any, err error) {
	var steps []script.Step
	for i, c := range calls {
		c["id"] = i + 1
		literal, _ := script.Parse([]byte(strings.ReplaceAll(script.JSON(c), "${", "$${")))
		until := map[string]any{"id": i + 1, "result": map[string]any{"outcome": "done"}}
		if c["method"] == "hello" {
			until["result"] = map[string]any{}
		}
		steps = append(steps, script.Step{Send: literal, Until: until, Decisive: true})
	}
	t := a.stage.Play(a.ctx, steps, nil)
	for _, line := range t.Lines[""] {
		if line["from"] == "server" && line["message"] != nil {
			results = append(results, pattern.Field(line["message"], "result"))
		}
	}
	if t.Failure != nil && (!t.Stopped || len(results) == 0 || !pattern.IsPresent(results[len(results)-1])) {
		return nil, t.Failure
	}
	return results, nil
}

func decode(v, into any) error {
	decoder := json.NewDecoder(bytes.NewReader([]byte(script.JSON(v))))
	decoder.UseNumber()
	return decoder.Decode(into)
}

// walked is how far the implementation followed a trace.
type walked struct {
	isWhole, isBlocked bool
	atLast             bool // it was the last step that did not go through
	detail, evidence   string
}

func (a *adapter) follow(last *move) walked {
	moves, w := last.trace(), walked{evidence: Behavioral}
	calls := []map[string]any{call("start", map[string]any{"state": a.walker.stateOf(moves[0].before)})}
	for _, m := range moves {
		calls = append(calls, call("step", map[string]any{"action": m.Action.Name, "args": argsOf(m.Step), "state": a.walker.stateOf(m.before)}))
	}
	results, err := a.ask(calls...)
	if err != nil || len(results) < 2 || len(results) > len(calls) {
		w.detail = fmt.Sprint(cmp.Or(err, fmt.Errorf("the adapter gave %d answers to %d calls", len(results), len(calls))))
		return w
	}
	for i, result := range results[1:] {
		var got answer
		if err := decode(result, &got); err != nil {
			got.Detail = err.Error()
		}
		if got.Level == Source {
			w.evidence = Source
		}
		w.atLast, w.isBlocked = i == len(moves)-1, got.Outcome == "blocked"
		if w.detail = fmt.Sprintf("step %d, %s, is %s: %s", i+1, moves[i].Action.Name, got.Outcome, got.Detail); got.Outcome != "done" {
			return w
		}
		// The model decides: the step counts only if what the adapter reads back is the model's next state.
		expected := a.walker.stateOf(moves[i].State)
		for _, name := range slices.Sorted(maps.Keys(got.Observed)) {
			if want, isVariable := expected[name]; script.JSON(want) != script.JSON(got.Observed[name]) {
				w.isBlocked = isVariable && a.isUnchanged(moves[i], name, got.Observed[name])
				w.detail = fmt.Sprintf("after step %d, %s, %s is %s, where the model has %s", i+1, moves[i].Action.Name, name, script.JSON(got.Observed[name]), script.JSON(want))
				return w
			}
		}
	}
	w.isWhole, w.detail = len(results) == len(calls), "the implementation followed "+namesOf(moves)
	return w
}

func (a *adapter) isUnchanged(m *move, name string, value any) bool {
	return script.JSON(a.walker.stateOf(m.before)[name]) == script.JSON(value)
}

func (a *adapter) run(e errand) *Result {
	if e.last == nil {
		return newResult(e.Case, script.Result{Outcome: script.NotExercised, Detail: "the model has no such trace among the steps that the adapter can take"}, "")
	}
	w := a.follow(e.last)
	r := script.Result{Outcome: script.NotExercised, Detail: w.detail, Rule: e.Subject, Clauses: e.Clauses}
	switch {
	case w.isWhole && e.Kind == script.Conforms:
		r.Outcome = script.Conformed
	case w.isWhole && e.Kind == script.Resists:
		r.Outcome, r.Level = script.BothFail, script.Hardening
	case w.isWhole:
		r.Outcome, r.Level = script.ImplFail, cmp.Or(e.Level, string(wire.Policy))
	case w.isBlocked && e.Kind == script.Resists:
		r.Outcome = script.Blocked
	case w.isBlocked && e.Kind == script.Refuses && w.atLast && e.twin != nil && a.follow(e.twin).isWhole:
		r.Outcome = script.Blocked
	case w.isBlocked && e.Kind == script.Refuses && w.atLast:
		r.Detail += "; but the step does not go through with the rule kept, either"
	}
	return newResult(e.Case, r, w.evidence)
}
