package main

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/agentthread/agentthread/internal/atomicfile"
	"github.com/agentthread/agentthread/internal/capture"
	"github.com/agentthread/agentthread/internal/report"
	"github.com/agentthread/agentthread/runtime/wire"
)

func traceMinimizeCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "minimize FILE",
		Short: "Shrink a capture to the few lines that show its first fault",
		Example: `  agentthread trace minimize capture.jsonl > repro.jsonl
  agentthread trace minimize capture.jsonl --line 812 -o repro.jsonl`,
		Args: arguments(1, 1, "one capture, or - for standard input"),
	}
	profiles := captureFlags(formatFlag(cmd))
	at := cmd.Flags().Int("line", 0, "keep the finding at line `N` (default the earliest of the gravest kind)")
	target := cmd.Flags().StringP("output", "o", "", "write the lines to `FILE` (default standard output)")
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		opts, err := profiles.options()
		if err != nil {
			return err
		}
		lines, err := readCapture(cmd, args[0], &opts)
		if err != nil {
			return err
		}
		finding, err := chooseFinding(wire.Check(lines, opts), *at)
		if err != nil {
			return fmt.Errorf("%s: %w", args[0], err)
		}
		ctx, stop := interruptible(cmd.Context())
		defer stop()
		kept, numbers := wire.Minimize(ctx, lines, opts, finding), []int{}
		for _, line := range kept {
			numbers = append(numbers, line.Number)
		}
		text, err := capture.Join(kept)
		if err == nil && *target != "" {
			err = atomicfile.Write(*target, text)
		}
		if err != nil {
			return err
		}
		cmd.PrintErrln(report.Lines(fmt.Sprintf("kept %d of %s for %s: %v", len(kept), report.Count(len(lines), "line"), finding.Rule, numbers)))
		fields := map[string]any{"lines": numbers, "finding": finding, "capture": string(text)}
		if err := profiles.out.print(map[bool]string{true: string(text)}[*target == ""], fields); err != nil || ctx.Err() == nil {
			return err
		}
		return exitUnfinished
	}
	return cmd
}

func readCapture(cmd *cobra.Command, name string, opts *wire.Options) (lines []*capture.Line, err error) {
	reader, file, err := openCapture(cmd, name)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }() // it was only read
	opts.Partial = opts.Partial || reader.Partial
	for line, err := range reader.Lines() {
		if _, is := errors.AsType[*capture.Problem](err); is && len(lines) > 0 {
			cmd.PrintErrln(report.Lines(fmt.Sprintf("note: %s: %v", name, err)))
		} else if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		} else {
			lines = append(lines, line)
		}
	}
	return lines, nil
}

func chooseFinding(r *wire.Result, line int) (*wire.Finding, error) {
	finding := cmp.Or(r.First(wire.Must, wire.Informal), r.First(wire.Should, wire.Policy), r.First(wire.Inconclusive))
	i := slices.IndexFunc(r.Findings, func(f *wire.Finding) bool { return f.Line == line })
	switch {
	case finding == nil && len(r.Problems) > 0:
		return nil, r.Problems[0]
	case finding == nil:
		return nil, errors.New("there is no finding to keep")
	case line == 0:
		return finding, nil
	case i < 0:
		return nil, fmt.Errorf("there is no finding at line %d", line)
	}
	return r.Findings[i], nil
}
