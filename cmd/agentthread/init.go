package main

import (
	_ "embed"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/agentthread/agentthread/internal/atomicfile"
	"github.com/agentthread/agentthread/lang"
)

//go:embed starter.thread.hcl
var starter string

func initCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "init [DIR]",
		Short:   "Start a package with a small working model",
		Example: "  agentthread init my_protocol",
		Args:    cobra.MaximumNArgs(1),
	}
	out := formatFlag(cmd)
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		dir := append(args, ".")[0]
		if entries, _ := os.ReadDir(dir); slices.ContainsFunc(entries, lang.IsSpecFile) { // a folder that cannot be read fails below
			return fmt.Errorf("%s already has specs; name a new folder", dir)
		}
		name := modelName(dir)
		spec := strings.Replace(starter, `model "starter"`, `model "`+name+`"`, 1)
		paths, err := atomicfile.WriteAll(dir, map[string][]byte{name + lang.Extension: []byte(spec)})
		if err != nil {
			return err
		}
		return out.print(fmt.Sprintf("wrote %s\nnext: agentthread check %s\n", paths[0], dir), map[string]any{"files": paths})
	}
	return cmd
}

var notInNames = regexp.MustCompile(`\W+`)

func modelName(dir string) string {
	absolute, _ := filepath.Abs(dir) // without a working directory the fallback is used
	name := strings.Trim(notInNames.ReplaceAllString(filepath.Base(absolute), "_"), "_")
	if lang.NameProblem(name) != "" {
		return "protocol"
	}
	return name
}
