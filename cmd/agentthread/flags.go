package main

import (
	"errors"
	"fmt"
	"io"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/agentthread/agentthread/compiler"
	"github.com/agentthread/agentthread/internal/diag"
	"github.com/agentthread/agentthread/internal/findings"
	"github.com/agentthread/agentthread/internal/ir"
	"github.com/agentthread/agentthread/internal/report"
)

// choice is a flag that takes one of a few words.
type choice struct {
	value string
	words []string
}

func choiceFlag(cmd *cobra.Command, name, fallback, usage string, words ...string) *choice {
	c := &choice{value: fallback, words: words}
	cmd.Flags().Var(c, name, usage)
	return c
}

func (c *choice) String() string { return c.value }
func (c *choice) Type() string   { return strings.Join(c.words, "|") }

func (c *choice) Set(word string) error {
	if !slices.Contains(c.words, word) {
		return errors.New("choose from " + strings.Join(c.words, ", "))
	}
	c.value = word
	return nil
}

// output prints a command's result in the format that was asked for.
type output struct {
	cmd    *cobra.Command
	format *choice
}

func formatFlag(cmd *cobra.Command) output {
	return output{cmd, choiceFlag(cmd, "format", "text", "how to print the result", "text", "json")}
}

func (o output) isJSON() bool { return o.format.value == "json" }

func (o output) wantsColour() bool { return wantsColour(o.cmd.OutOrStdout()) }

func (o output) print(text string, fields map[string]any) error {
	if o.isJSON() {
		fields["format"] = findings.Format
		return report.JSON(o.cmd.OutOrStdout(), fields)
	}
	_, err := io.WriteString(o.cmd.OutOrStdout(), text)
	return err
}

// write prints a result as JSON, or else lets text word it.
func (o output) write(result any, text func(w io.Writer, colour bool) error) error {
	if o.isJSON() {
		return report.JSON(o.cmd.OutOrStdout(), result)
	}
	return text(o.cmd.OutOrStdout(), o.wantsColour())
}

// versioned makes a JSON object of keys and values, with the format's version.
func versioned(members ...any) map[string]any {
	object := map[string]any{"format": findings.Format}
	for pair := range slices.Chunk(members, 2) {
		object[pair[0].(string)] = pair[1]
	}
	return object
}

// lines puts each item on a line. Many are names of files, which can hold anything.
func lines(items []string) string {
	var text strings.Builder
	for _, item := range items {
		text.WriteString(diag.Printable(item) + "\n")
	}
	return text.String()
}

// variantFlags choose one variant of a package.
type variantFlags struct {
	set, with, revoke []string
}

func (v *variantFlags) register(cmd *cobra.Command) {
	cmd.Flags().StringSliceVar(&v.set, "set", nil, "give a constant another value, as `NAME=VALUE` (repeatable)")
	cmd.Flags().StringSliceVar(&v.with, "with", nil, "apply a `MITIGATION` (repeatable)")
	cmd.Flags().StringSliceVar(&v.revoke, "revoke", nil, "withhold a bridge's `RIGHT`, such as host.network (repeatable)")
}

func (v *variantFlags) options() (compiler.Options, error) {
	opts := compiler.Options{Set: map[string]string{}, With: v.with, Revoke: v.revoke}
	for _, setting := range v.set {
		name, value, complete := strings.Cut(setting, "=")
		if !complete {
			return opts, fmt.Errorf("--set %s: write NAME=VALUE", setting)
		}
		opts.Set[strings.TrimSpace(name)] = strings.TrimSpace(value)
	}
	return opts, nil
}

// compile writes the warnings to standard error. Mistakes also go to standard output if JSON was asked for.
func (v *variantFlags) compile(out output, path string) (*ir.Model, diag.List, error) {
	opts, err := v.options()
	if err != nil {
		return nil, nil, err
	}
	model, warnings, err := compiler.Compile(path, opts)
	if mistakes, found := errors.AsType[diag.List](err); found && out.isJSON() {
		err = errors.Join(err, out.print("", map[string]any{"valid": false, "diagnostics": mistakes}))
	}
	warnings.Render(out.cmd.ErrOrStderr())
	return model, warnings, err
}

// size is a flag that takes a number of bytes, such as 512MB or 2G.
type size int64

var sizePattern = regexp.MustCompile(`^(\d+(?:\.\d+)?) ?([KMGT]?)(?:I?B)?$`)

func (s *size) String() string { return strconv.FormatInt(int64(*s), 10) }
func (s *size) Type() string   { return "SIZE" }

func (s *size) Set(text string) error {
	parts := sizePattern.FindStringSubmatch(strings.ToUpper(text))
	if parts == nil {
		return errors.New("write a size such as 512MB or 2GB")
	}
	number, _ := strconv.ParseFloat(parts[1], 64) // the pattern admits only numbers
	bytes := number * math.Pow(1024, float64(slices.Index([]string{"", "K", "M", "G", "T"}, parts[2])))
	if bytes < 1 || bytes > 1<<60 {
		return errors.New("the size is out of range")
	}
	*s = size(bytes)
	return nil
}
