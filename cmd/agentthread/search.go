package main

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/agentthread/agentthread/internal/atomicfile"
	"github.com/agentthread/agentthread/internal/check"
	"github.com/agentthread/agentthread/internal/findings"
	"github.com/agentthread/agentthread/internal/ir"
	"github.com/agentthread/agentthread/internal/report"
	"github.com/agentthread/agentthread/internal/sources/audit"
	"github.com/agentthread/agentthread/internal/sources/store"
)

const maxWorkers = 1024

// search is what check and tlc share: their flags, and the way from a package to an exit code.
type search struct {
	out      output
	variant  variantFlags
	baseline baselineFlags
	opts     check.Options
	depth    int
	memory   size
	timeout  time.Duration
	traces   string
}

func searchFlags(cmd *cobra.Command) *search {
	s, flags := &search{out: formatFlag(cmd)}, cmd.Flags()
	s.variant.register(cmd)
	s.baseline.register(cmd)
	flags.StringSliceVar(&s.opts.Only, "only", nil, "report only the check with this `NAME` (repeatable)")
	flags.IntVar(&s.depth, "depth", 0, "follow at most `N` steps")
	flags.IntVar(&s.opts.Workers, "workers", 0, "search with `N` threads (default one for each core)")
	flags.BoolVar(&s.opts.Exhaustive, "exhaustive", false, "use no reduction or early stop, so that the count of states is exact")
	flags.Var(&s.memory, "max-memory", "stop before the states take more than this (default three quarters of what is free)")
	flags.DurationVar(&s.timeout, "timeout", 0, "stop after this `TIME`, such as 90s or 10m")
	flags.StringVar(&s.traces, "traces", "", "write each trace to `DIR`, in the Informal Trace Format")
	return s
}

func (s *search) validate() error {
	given := s.out.cmd.Flags().Changed
	switch {
	case s.depth < 0:
		return errors.New("--depth cannot be negative")
	case given("workers") && (s.opts.Workers < 1 || s.opts.Workers > maxWorkers):
		return fmt.Errorf("--workers is a number from 1 to %d", maxWorkers)
	case given("timeout") && s.timeout <= 0:
		return errors.New("--timeout must be longer than zero")
	case given("only") && len(s.opts.Only) == 0:
		return errors.New("--only needs the name of a check")
	case given("depth"):
		s.opts.Depth = &s.depth
	}
	s.opts.MaxMemory = int64(s.memory)
	return nil
}

func (s *search) run(path string, engine check.Engine) error {
	if err := s.validate(); err != nil {
		return err
	}
	model, _, err := s.variant.compile(s.out, path)
	if err != nil {
		return err
	}
	// An empty file, or one that is a single comment by accident, must not pass.
	if len(model.Vars)+len(model.Actions)+len(model.Checks)+len(model.Clauses) == 0 {
		return fmt.Errorf("%s has no state, action or check, so there is nothing to explore", path)
	}
	if err := s.baseline.load(s.out.cmd, path); err != nil {
		return err
	}
	ctx, stop := interruptible(s.out.cmd.Context())
	defer stop()
	if s.timeout > 0 {
		ctx, stop = context.WithTimeout(ctx, s.timeout)
		defer stop()
	}
	stderr := s.out.cmd.ErrOrStderr()
	meter := report.NewMeter(stderr, model, isTerminal(stderr))
	// A run with a baseline is meant to pass, and only a finished one can.
	s.opts.Progress, s.opts.Note, s.opts.StopEarly = meter.Show, meter.Note, s.baseline.known == nil
	outcome, err := check.Run(ctx, model, engine, s.opts)
	meter.Clear()
	if err != nil {
		return err
	}
	if library, err := store.New(); err != nil {
		meter.Note(err.Error())
	} else {
		outcome.Quote(func(c *ir.Clause) string { return audit.SentenceOf(c, library) })
	}
	// The findings are shown even if a file cannot be written.
	if err := errors.Join(s.baseline.settle(outcome, len(s.opts.Only) == 0, meter.Note), s.writeTraces(outcome), s.print(outcome)); err != nil {
		return err
	}
	switch {
	case outcome.Failed():
		return exitFinding
	case !outcome.Finished():
		return exitUnfinished
	}
	return nil
}

func (s *search) writeTraces(outcome *findings.Report) error {
	if s.traces == "" {
		return nil
	}
	files, err := report.ITF(outcome)
	if err == nil {
		_, err = atomicfile.WriteAll(s.traces, files)
	}
	return err
}

func (s *search) print(outcome *findings.Report) error {
	stdout := s.out.cmd.OutOrStdout()
	if s.out.isJSON() {
		return report.JSON(stdout, outcome)
	}
	return report.Text(stdout, outcome, wantsColour(stdout))
}
