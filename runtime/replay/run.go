package replay

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/agentthread/agentthread/internal/capture"
	"github.com/agentthread/agentthread/internal/diag"
	"github.com/agentthread/agentthread/internal/ir"
	"github.com/agentthread/agentthread/internal/script"
	"github.com/agentthread/agentthread/runtime/wire"
)

// Options say where and how to play.
type Options struct {
	Peers    map[string]script.Target // by name in a composition, and else under ""
	Target   string                   // the SDK's name and version, for the evidence
	Settings script.Values
	Only     []string // cases, or their subjects; all if empty
	Patience time.Duration
	Workers  int
}

func transportTo(t script.Target) string {
	if t.URL != "" {
		return capture.HTTP
	}
	return capture.Stdio
}

// Run plays every case of a protocol against one server.
func Run(ctx context.Context, s *Subject, opts Options) (*Report, error) {
	target := opts.Peers[""]
	plan, err := s.Plan(transportTo(target))
	if err != nil {
		return nil, err
	}
	cases, err := chosen(plan.Cases, opts.Only, func(c script.Case) script.Case { return c })
	if err != nil {
		return nil, err
	}
	target.Protocol = plan.Protocol
	stage := script.Stage{Targets: map[string]script.Target{"": target}, Patience: opts.Patience}
	if stage.Settings, err = settingsFrom(plan.Settings, opts.Settings); err != nil {
		return nil, err
	}
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	player := &script.Player{Stage: stage, Context: ctx, GiveUp: stop}
	var judging sync.Mutex // the library is for one goroutine
	oracle := func(lines []script.Line) script.Verdict {
		judging.Lock()
		defer judging.Unlock()
		return s.verdict(s.Wire, lines)
	}
	results := make([]*Result, len(cases))
	var next atomic.Int64
	var workers sync.WaitGroup
	for range max(opts.Workers, 1) {
		workers.Go(func() {
			for i := int(next.Add(1)) - 1; i < len(cases); i = int(next.Add(1)) - 1 {
				results[i] = newResult(cases[i], player.Run(cases[i], oracle), Behavioral)
			}
		})
	}
	workers.Wait()
	report := s.report(opts.Target, results)
	report.noteStop(ctx)
	return report, nil
}

func (r *Report) noteStop(ctx context.Context) {
	if r.Stopped = fmt.Sprint(context.Cause(ctx)); ctx.Err() == nil {
		r.Stopped = ""
	} else if errors.Is(context.Cause(ctx), context.Canceled) {
		r.Stopped = "interrupted"
	}
}

func chosen[T any](all []T, only []string, caseOf func(T) script.Case) ([]T, error) {
	var names []string
	for _, item := range all {
		names = append(names, caseOf(item).Name, caseOf(item).Subject)
	}
	for _, name := range only {
		if !slices.Contains(names, name) {
			return nil, fmt.Errorf("--only: there is no case %q%s", name, strings.TrimSuffix("; "+diag.Hint(name, slices.Compact(names)), "; "))
		}
	}
	return slices.DeleteFunc(slices.Clone(all), func(item T) bool {
		return len(only) > 0 && !slices.Contains(only, caseOf(item).Name) && !slices.Contains(only, caseOf(item).Subject)
	}), nil
}

func settingsFrom(declared []ir.Setting, given script.Values) (script.Values, error) {
	values, names := script.Values{}, []string{}
	for _, s := range declared {
		if names = append(names, s.Name); s.Optional {
			values[s.Name] = s.Example
		}
	}
	for _, name := range slices.Sorted(maps.Keys(given)) {
		if values[name] = given[name]; !slices.Contains(names, name) {
			return nil, fmt.Errorf("--setting: there is no setting %q; there are %s", name, strings.Join(slices.Compact(slices.Sorted(slices.Values(names))), ", "))
		}
	}
	return values, nil
}

// verdict holds a conversation to a wire package, and to its JSON Schema if that is at hand.
func (s *Subject) verdict(p *wire.Profile, said []script.Line) (v script.Verdict) {
	var text strings.Builder
	for _, line := range said {
		text.WriteString(script.JSON(line) + "\n")
	}
	checker := wire.NewChecker(wire.Options{Library: s.Library, Profiles: []*wire.Profile{p}, Tracks: true})
	if reader, err := capture.NewReader(strings.NewReader(text.String())); err == nil {
		for line, err := range reader.Lines() {
			if err == nil { // past a line that is too long or too deep, nothing is judged
				checker.Add(line)
			}
		}
	}
	result := checker.Finish()
	for _, f := range result.Findings {
		v.Findings = append(v.Findings, script.Finding{
			Line: f.Line, From: f.From, Rule: f.Rule, Category: f.Category, Level: string(f.Level), Summary: f.Summary, Clauses: citations(f.Cites),
		})
	}
	// A rule that may have been broken is not shown to be kept.
	v.Judged = slices.DeleteFunc(result.Judged, func(name string) bool {
		return slices.ContainsFunc(result.Findings, func(f *wire.Finding) bool { return f.Level == wire.Inconclusive && f.From+" "+f.Rule == name })
	})
	return v
}
