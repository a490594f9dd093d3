package main

import (
	"errors"
	"fmt"
	"io"
	"runtime/debug"
	"slices"

	"github.com/spf13/cobra"

	"github.com/agentthread/agentthread/internal/capture"
	"github.com/agentthread/agentthread/internal/report"
	"github.com/agentthread/agentthread/runtime/wire"
)

func traceCheckCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "check FILE",
		Short: "Find the first message that breaks a rule, and what follows from it",
		Example: `  agentthread trace check capture.jsonl
  agentthread trace check browser.har --profile std/a2a/1.0/wire --fail-on should`,
		Args: arguments(1, 1, "one capture, or - for standard input"),
	}
	profiles := captureFlags(findingsFormatFlag(cmd))
	failOn := cmd.Flags().StringSlice("fail-on", []string{"informal"},
		"fail on findings of this `LEVEL` or a graver one: must, informal, should, policy, inconclusive or never; of several, on just those")
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		failing, err := failingLevels(*failOn)
		if err != nil {
			return err
		}
		result, err := checkCapture(cmd, profiles, args[0])
		if err != nil {
			return err
		}
		out := profiles.out.listing(report.TrafficList(args[0], result, failing))
		for _, problem := range result.Problems {
			if out.isForTools() {
				cmd.PrintErrln("agentthread:", report.Lines(args[0]+": "+problem.Error()))
			}
		}
		switch err := out.write(result, func(w io.Writer, colour bool) error { return report.Traffic(w, args[0], result, failing, colour) }); {
		case err != nil:
			return err
		case result.First(failing...) != nil:
			return exitFinding
		case len(result.Problems) > 0:
			return exitBadInput
		}
		return nil
	}
	return cmd
}

func failingLevels(names []string) (levels []wire.Level, err error) {
	for _, name := range names {
		i := slices.Index(wire.Levels, wire.Level(name))
		switch {
		case len(names) == 1 && (i >= 0 || name == "never" || name == "none"):
			return wire.Levels[:i+1], nil
		case i < 0:
			return nil, fmt.Errorf("--fail-on %s: choose from must, informal, should, policy, inconclusive and never", name)
		}
		levels = append(levels, wire.Levels[i])
	}
	return levels, nil
}

func checkCapture(cmd *cobra.Command, profiles *profileFlags, name string) (*wire.Result, error) {
	opts, err := profiles.options()
	if err != nil {
		return nil, err
	}
	reader, file, err := openCapture(cmd, name)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }() // it was only read
	opts.Partial = opts.Partial || reader.Partial
	debug.SetGCPercent(wire.GCPercent)
	checker, count := wire.NewChecker(opts), 0
	for line, err := range reader.Ahead() {
		if problem, is := errors.AsType[*capture.Problem](err); is {
			checker.Note(problem)
		} else if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		} else {
			checker.Add(line)
		}
		count++
	}
	if count == 0 {
		return nil, fmt.Errorf("%s has no messages", name)
	}
	return checker.Finish(), nil
}
