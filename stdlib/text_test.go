package stdlib_test

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/agentthread/agentthread/compiler"
	"github.com/agentthread/agentthread/internal/ir"
	"github.com/agentthread/agentthread/internal/sources"
)

var keywords = map[string]*regexp.Regexp{
	"must":   regexp.MustCompile(`\b(MUST|SHALL|REQUIRED)\b`),
	"should": regexp.MustCompile(`\b(SHOULD|RECOMMENDED)\b`),
	"may":    regexp.MustCompile(`\b(MAY|OPTIONAL)\b`),
}

// copiedRun is how many words in a row a summary may not share with its section.
const copiedRun = 8

func mirror(t *testing.T) string {
	t.Helper()
	named := os.Getenv("AGENTTHREAD_SOURCE_MIRROR")
	dir := cmp.Or(named, filepath.Join("..", "..", "shared", "sources"))
	_, err := os.Stat(dir)
	if named == "" && err != nil {
		t.Skip("the pinned documents are not at hand; set AGENTTHREAD_SOURCE_MIRROR to verify the clauses")
	}
	require.NoError(t, err)
	return dir
}

func pinned(t *testing.T, dir string, source *ir.Source) *sources.Document {
	t.Helper()
	path, isRaw := strings.CutPrefix(source.URL, "https://raw.githubusercontent.com/")
	require.True(t, isRaw, source.URL)
	src, err := os.ReadFile(filepath.Join(dir, filepath.FromSlash(path)))
	require.NoError(t, err)
	require.Equal(t, source.SHA256, fmt.Sprintf("%x", sha256.Sum256(src)), source.Name)
	return sources.ParseMarkdown(src)
}

var wordPattern = regexp.MustCompile(`\w+`)

func words(s string) []string {
	return wordPattern.FindAllString(strings.ToLower(sources.Normalise(s)), -1)
}

func TestClausesMatchThePinnedText(t *testing.T) {
	dir := mirror(t)
	for _, pkg := range protocols(t) {
		model := compile(t, pkg+"/text", compiler.Options{})
		documents := map[*ir.Source]*sources.Document{}
		for _, source := range model.Sources {
			documents[source] = pinned(t, dir, source)
		}
		for _, c := range model.Clauses {
			t.Run(pkg+"/"+c.Name, func(t *testing.T) {
				section, found := documents[c.Source].Sentences(c.Anchor)
				require.True(t, found && c.Anchor != "", "no heading %q", c.Anchor)
				assertOwnWords(t, c, section)
				if c.Modality == "not_specified" {
					return
				}
				i := slices.IndexFunc(section, func(s string) bool { return sources.Digest(s) == c.Digest })
				require.GreaterOrEqual(t, i, 0, "no sentence under %q has the span", c.Anchor)
				assertModality(t, c, sources.Normalise(section[i]))
			})
		}
	}
}

func assertOwnWords(t *testing.T, c *ir.Clause, section []string) {
	t.Helper()
	assert.Empty(t, c.Quote)
	assert.NotEmpty(t, c.Summary)
	text, summary := strings.Join(words(strings.Join(section, " ")), " "), words(c.Summary)
	for i := 0; i+copiedRun <= len(summary); i++ {
		run := strings.Join(summary[i:i+copiedRun], " ")
		assert.False(t, strings.Contains(text, run), "the summary copies %q", run)
	}
}

func assertModality(t *testing.T, c *ir.Clause, sentence string) {
	t.Helper()
	if !c.Informal {
		assert.Regexp(t, keywords[c.Modality], sentence)
		return
	}
	for _, keyword := range keywords {
		assert.NotRegexp(t, keyword, sentence, "a sentence with a keyword is not informal")
	}
}
