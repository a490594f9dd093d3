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
	"github.com/agentthread/agentthread/stdlib"
)

//go:embed starter.thread.hcl
var starter string

func initCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "init [DIR]",
		Short:   "Start a package with a small working model",
		Example: "  agentthread init my_protocol",
		Args:    arguments(0, 1, "at most one folder"),
	}
	out := formatFlag(cmd)
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		dir := filepath.Clean(append(args, ".")[0])
		if entries, _ := os.ReadDir(dir); slices.ContainsFunc(entries, lang.IsSpecFile) { // a folder that cannot be read fails below
			return fmt.Errorf("%s already has specs; name a new folder", dir)
		}
		name := modelName(dir)
		spec := strings.Replace(starter, `model "starter"`, `model "`+name+`"`, 1)
		paths, err := atomicfile.WriteAll(dir, map[string][]byte{name + lang.Extension: []byte(spec)})
		if err != nil {
			return err
		}
		return out.print(lines([]string{"wrote " + paths[0], "next: agentthread check " + packageArgument(dir)}), map[string]any{"files": paths})
	}
	return cmd
}

var (
	notInNames  = regexp.MustCompile(`\W+`)
	needsQuotes = regexp.MustCompile(`[^\pL\w./\\:-]`)
)

// packageArgument spells a folder so that it can be pasted into a shell, and is not taken for a flag or a std/ name.
func packageArgument(dir string) string {
	if strings.HasPrefix(dir, stdlib.Prefix) || strings.HasPrefix(dir, "-") {
		dir = "./" + dir
	}
	if needsQuotes.MatchString(dir) {
		return "'" + strings.ReplaceAll(dir, "'", `'\''`) + "'"
	}
	return dir
}

func modelName(dir string) string {
	absolute, _ := filepath.Abs(dir) // without a working directory the fallback is used
	name := strings.Trim(notInNames.ReplaceAllString(filepath.Base(absolute), "_"), "_")
	if lang.NameProblem(name) != "" {
		return "protocol"
	}
	return name
}
