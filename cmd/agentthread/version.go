package main

import (
	"fmt"
	"runtime"

	"github.com/spf13/cobra"
)

// version is replaced by the linker in a release build.
var version = "0.1.0"

func versionCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "version", Short: "Print the version", Example: "  agentthread version", Args: noArguments}
	out := formatFlag(cmd)
	cmd.RunE = func(*cobra.Command, []string) error {
		return out.print(versionLine(), map[string]any{"version": version, "go": runtime.Version(), "platform": platform})
	}
	return cmd
}

const platform = runtime.GOOS + "/" + runtime.GOARCH

func versionLine() string {
	return fmt.Sprintf("agentthread %s (%s, %s)\n", version, runtime.Version(), platform)
}
