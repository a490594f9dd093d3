package main

import (
	"github.com/spf13/cobra"

	"github.com/agentthread/agentthread/lsp"
)

func lspCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "lsp",
		Short:   "Serve an editor by the Language Server Protocol, on standard input and output",
		Example: "  agentthread lsp --stdio",
		Args:    noArguments,
	}
	cmd.Flags().Bool("stdio", true, "does nothing; some editors pass it")
	cmd.RunE = func(*cobra.Command, []string) error {
		if err := lsp.Serve(cmd.Context(), cmd.InOrStdin(), cmd.OutOrStdout(), cmd.ErrOrStderr()); err != nil {
			cmd.PrintErrln("agentthread lsp:", err)
			return exitFinding // the protocol asks for 1
		}
		return nil
	}
	return cmd
}
