package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/agentthread/agentthread/internal/report"
)

var (
	noArguments = arguments(0, 0, "no arguments")
	onePackage  = arguments(1, 1, "one package")
)

// arguments names what a command takes, where cobra would only count.
func arguments(least, most int, what string) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) < least || len(args) > most {
			return fmt.Errorf("%s takes %s, and got %s; usage: %s", cmd.Name(), what, report.Count(len(args), "argument"), cmd.UseLine())
		}
		return nil
	}
}
