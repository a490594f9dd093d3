package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/agentthread/agentthread/internal/atomicfile"
	"github.com/agentthread/agentthread/internal/check"
	"github.com/agentthread/agentthread/internal/findings"
	"github.com/agentthread/agentthread/internal/ir"
	"github.com/agentthread/agentthread/internal/report"
	"github.com/agentthread/agentthread/internal/sources/audit"
	"github.com/agentthread/agentthread/internal/sources/store"
)

// search is what check and tlc share: their flags, and the way from a package to an exit code.
type search struct {
	out      output
	variant  variantFlags
	baseline baselineFlags
	opts     check.Options
	depth    int
	limits   limitFlags
	traces   string
	again    check.Engine // for the searches without a right
}

func searchFlags(cmd *cobra.Command) *search {
	s, flags := &search{out: formatFlag(cmd), again: check.Auto}, cmd.Flags()
	s.variant.register(cmd)
	s.baseline.register(cmd)
	s.limits.register(cmd)
	flags.StringSliceVar(&s.opts.Only, "only", nil, "report only the check with this `NAME` (repeatable)")
	flags.IntVar(&s.depth, "depth", 0, "follow at most `N` steps")
	flags.BoolVar(&s.opts.Exhaustive, "exhaustive", false, "use no reduction or early stop, so that the count of states is exact")
	flags.StringVar(&s.traces, "traces", "", "write each trace to `DIR`, in the Informal Trace Format")
	return s
}

func (s *search) validate() error {
	given := s.out.cmd.Flags().Changed
	switch {
	case s.depth < 0:
		return errors.New("--depth cannot be negative")
	case given("only") && len(s.opts.Only) == 0:
		return errors.New("--only needs the name of a check")
	case given("depth"):
		s.opts.Depth = &s.depth
	}
	return s.limits.apply(s.out.cmd, &s.opts)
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
	ctx, stop := s.limits.context(s.out.cmd)
	defer stop()
	stderr := s.out.cmd.ErrOrStderr()
	meter := report.NewMeter(stderr, model, isTerminal(stderr))
	// A run with a baseline is meant to pass, and only a finished one can.
	s.opts.Progress, s.opts.Note, s.opts.StopEarly = meter.Show, meter.Note, s.baseline.known == nil
	outcome, err := check.Run(ctx, model, engine, s.opts)
	if err == nil {
		s.opts.Progress, s.opts.Note = nil, nil
		err = check.Attribute(ctx, model, s.again, s.opts, outcome)
	}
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
