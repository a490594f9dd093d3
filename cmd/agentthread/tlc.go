package main

import (
	"cmp"
	"os"

	"github.com/spf13/cobra"

	"github.com/agentthread/agentthread/internal/check"
)

func tlcCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "tlc PKG",
		Short: "Check a model with TLC, and report as check does",
		Example: `  agentthread tlc std/mcp/2025-11-25 --jar tla2tools.jar
  TLA2TOOLS_JAR=tla2tools.jar agentthread tlc my_host --only no_exfiltration`,
		Args: onePackage,
	}
	search := searchFlags(cmd)
	jar := cmd.Flags().String("jar", "", "the `FILE` tla2tools.jar (default $TLA2TOOLS_JAR)")
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		return search.run(args[0], check.TLC(cmp.Or(*jar, os.Getenv("TLA2TOOLS_JAR"))))
	}
	return cmd
}
