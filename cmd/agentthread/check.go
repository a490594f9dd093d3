package main

import (
	"github.com/spf13/cobra"

	"github.com/agentthread/agentthread/internal/check"
)

func checkCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "check PKG",
		Short: "Explore every state of a model, and report each check",
		Example: `  agentthread check std/mcp/2025-11-25
  agentthread check my_host --set web.sessions=2 --only no_exfiltration
  agentthread check my_host --revoke host.network --format json`,
		Args: onePackage,
	}
	search := searchFlags(cmd)
	engine := choiceFlag(cmd, "engine", "auto", "search in process, with generated Go, or with whichever is faster", "auto", "native", "interp")
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		engines := map[string]check.Engine{"auto": check.Auto, "native": check.Native, "interp": check.Interp}
		return search.run(args[0], engines[engine.value])
	}
	return cmd
}
