// Package tlc checks a model with TLC, and gives the answer in the terms of our own checker.
//
// One run surveys the whole state space. Each check that it finds violated, and each goal that it
// finds reachable, then gets a run of its own configuration with one worker, which gives a shortest trace.
package tlc

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/agentthread/agentthread/backend_tla/internal/emit"
	"github.com/agentthread/agentthread/internal/atomicfile"
	"github.com/agentthread/agentthread/internal/ir"
	"github.com/agentthread/agentthread/runtime/explore"
)

// Options say how to run TLC.
type Options struct {
	Jar      string
	MaxHeap  int64                  // bytes; Java's default if zero
	Progress func(explore.Progress) // may be nil
}

type runner struct {
	Options
	decoder
	job      explore.Job
	java     string
	dir      string
	launches int
}

// Run makes the job's search with TLC. When ctx ends, it returns what is known so far.
// It cannot settle whether a goal stays reachable.
func Run(ctx context.Context, m *ir.Model, job explore.Job, opts Options) (result explore.Result, err error) {
	r := &runner{Options: opts, job: job, decoder: decoder{model: m, module: emit.New(m), parser: newStateParser()}}
	if r.java, err = findJava(); err != nil {
		return result, err
	}
	if r.Jar, err = filepath.Abs(r.Jar); err != nil {
		return result, err
	}
	if r.dir, err = os.MkdirTemp("", "agentthread-tlc"); err != nil {
		return result, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(r.dir)) }()

	result, err = r.survey(ctx, ir.AnyKind, func(explore.Probe) bool { return true })
	if err != nil || result.Stopped == explore.AtFault {
		return result, err
	}
	if err := errors.Join(r.settleGoals(ctx, &result), r.clearSuspects(ctx, result.Findings)); err != nil {
		return result, err
	}
	return result, r.addTraces(context.WithoutCancel(ctx), result.Findings)
}

func (r *runner) survey(ctx context.Context, kinds ir.ActionKind, among func(explore.Probe) bool) (explore.Result, error) {
	result := explore.Unsearched(r.job, "")
	probes := slices.DeleteFunc(slices.Clone(r.model.Probes), func(p *ir.Probe) bool {
		return r.job.Probes[p.Index].Role == explore.Unwanted || !among(r.job.Probes[p.Index])
	})
	if len(probes) == 0 && kinds != ir.AnyKind {
		return result, nil
	}
	files := r.module.Survey(kinds, probes, r.job.MaxDepth)
	maps.Copy(files, r.module.Files())
	if _, err := atomicfile.WriteAll(r.dir, files); err != nil {
		return result, err
	}
	// Only a single worker goes strictly level by level.
	workers := r.job.Workers
	if r.job.MaxDepth >= 0 {
		workers = 1
	}
	out, err := r.launch(ctx, "Survey", "Survey.cfg", workers)
	if err == nil && len(out.states) > 0 && workers > 1 {
		out, err = r.launch(ctx, "Survey", "Survey.cfg", 1)
	}
	if err != nil {
		return result, err
	}
	return r.summarise(ctx, out, probes)
}

func (r *runner) summarise(ctx context.Context, out *output, probes []*ir.Probe) (result explore.Result, err error) {
	result = explore.Unsearched(r.job, "")
	result.States, result.Transitions = out.distinct, out.generated
	switch {
	case out.completed && len(out.errors) == 0:
		if result.Depth = out.levels - 1; result.Depth == r.job.MaxDepth {
			result.Stopped = explore.AtDepth
		}
	case ctx.Err() != nil:
		result.Stopped = explore.StopOf(ctx)
	case strings.Contains(out.complaint(), "out of memory") || strings.Contains(out.complaint(), "OutOfMemoryError"):
		result.Stopped = explore.OutOfMemory
	case len(out.states) > 0:
		result.Stopped = explore.AtFault
		result.Fault, err = r.trace(out)
		return result, err
	default:
		return result, fmt.Errorf("TLC did not finish:\n%s", out.complaint())
	}
	for _, p := range probes {
		f := &result.Findings[p.Index]
		f.Choices = len(out.notes[p.Index])
		f.Found = f.Choices > 0
		f.Settled = f.Found && !r.job.Probes[p.Index].Always || !f.Found && result.Stopped == ""
	}
	for i := range result.Enabled {
		result.Enabled[i] = out.notes[len(r.model.Probes)+i] != nil
	}
	return result, nil
}

// settleGoals looks for the goals again without the adversary, if there is one.
func (r *runner) settleGoals(ctx context.Context, result *explore.Result) error {
	if ir.ActionKind(r.job.Kinds)&ir.Adversary == 0 {
		return nil
	}
	benign, err := r.survey(ctx, ir.Benign, func(p explore.Probe) bool { return p.Role == explore.Goal })
	for i, p := range r.job.Probes {
		if p.Role != explore.Goal {
			continue
		}
		if result.Findings[i] = benign.Findings[i]; result.Stopped == "" && !benign.Findings[i].Found {
			result.Stopped = benign.Stopped
		}
	}
	return err
}

// clearSuspects finds out which of the suspects that were found need no step but the protocol's own.
func (r *runner) clearSuspects(ctx context.Context, findings []explore.Finding) error {
	var found []int
	for i, p := range r.job.Probes {
		if p.Suspect && findings[i].Found {
			found = append(found, i)
		}
	}
	if len(found) == 0 {
		return nil
	}
	again, err := r.survey(ctx, ir.Protocol, func(p explore.Probe) bool { return p.Suspect })
	for _, i := range found {
		findings[i].ByProtocol, findings[i].Settled = again.Findings[i].Found, again.Findings[i].Settled
	}
	return err
}

func (r *runner) addTraces(ctx context.Context, findings []explore.Finding) error {
	for _, c := range r.model.Checks {
		f := &findings[c.Probe.Index]
		if !f.Found || !f.Settled && c.Kind == ir.Goal {
			continue
		}
		out, err := r.launch(ctx, r.module.Name, r.module.Configuration(c), 1)
		if err != nil {
			return err
		}
		if f.Trace, err = r.trace(out); err != nil {
			return fmt.Errorf("%s: %w", c.Name, err)
		}
	}
	return nil
}

func (r *runner) trace(out *output) (explore.Trace, error) {
	var trace explore.Trace
	for _, text := range out.states {
		state, err := r.state(text)
		if err != nil {
			return nil, fmt.Errorf("%w\n%s", err, out.complaint())
		}
		trace = append(trace, state)
	}
	if len(trace) == 0 {
		return nil, fmt.Errorf("TLC gave no trace:\n%s", out.complaint())
	}
	return trace, nil
}
