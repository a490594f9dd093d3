package main

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func readDoc(t *testing.T, name string) string {
	text, err := os.ReadFile("../../" + name)
	require.NoError(t, err)
	return strings.ReplaceAll(string(text), "\r\n", "\n")
}

func TestReadmeShowsRealOutput(t *testing.T) {
	blocks := regexp.MustCompile("(?s)```hcl\n(.*?)```\n\n```console\n\\$ agentthread check (\\S+)\n(.*?)```").FindStringSubmatch(readDoc(t, "README.md"))
	require.NotNil(t, blocks)
	spec, file, want := blocks[1], blocks[2], blocks[3]
	t.Chdir(t.TempDir())
	require.NoError(t, os.WriteFile(file, []byte(spec), 0o644))

	var output strings.Builder
	assert.Equal(t, 1, run([]string{"check", file, "--engine", "interp"}, &output, &output))
	assert.Equal(t, want, output.String())
}

func TestManualNamesEveryCommandAndFlag(t *testing.T) {
	help := func(args ...string) string {
		var text strings.Builder
		require.Zero(t, run(append(args, "--help"), &text, &text))
		return text.String()
	}
	manual := readDoc(t, "docs/commands.md")
	_, commands, _ := strings.Cut(help(), "Available Commands:")
	names := regexp.MustCompile(`(?m)^  (\w+)  `).FindAllStringSubmatch(commands, -1)
	require.NotEmpty(t, names)
	for _, name := range names {
		assert.True(t, strings.Contains(manual, "| `"+name[1]), "the manual lacks the command %s", name[1])
		for _, flag := range regexp.MustCompile(`--[a-z-]+`).FindAllString(help(name[1]), -1) {
			assert.True(t, strings.Contains(manual, flag), "the manual lacks %s %s", name[1], flag)
		}
	}
	manual += readDoc(t, "docs/sources.md")
	for _, command := range sourcesCommand().Commands() {
		for _, flag := range regexp.MustCompile(`--[a-z-]+`).FindAllString(help("sources", command.Name()), -1) {
			assert.True(t, strings.Contains(manual, flag), "the manual lacks sources %s %s", command.Name(), flag)
		}
	}
}

func TestCompositionGuideQuotesItsExample(t *testing.T) {
	squeeze := func(text string) string { return strings.Join(strings.Fields(text), " ") }
	guide, example := readDoc(t, "docs/composition.md"), squeeze(readDoc(t, "examples/mail_assistant/mail_assistant.thread.hcl"))
	blocks := regexp.MustCompile("(?s)```hcl\n(.*?)```").FindAllStringSubmatch(guide, -1)
	require.NotEmpty(t, blocks)
	for _, block := range blocks {
		assert.Contains(t, example, squeeze(block[1]))
	}
	var output strings.Builder
	assert.Equal(t, 1, run([]string{"check", "../../examples/mail_assistant"}, &output, &output))
	assert.Contains(t, output.String(), regexp.MustCompile(`needs: .*`).FindString(guide))
}
