package stdlib_test

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"net/url"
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
	path, err := url.PathUnescape(path)
	require.NoError(t, err)
	src, err := os.ReadFile(filepath.Join(dir, filepath.FromSlash(path)))
	require.NoError(t, err)
	require.Equal(t, source.SHA256, fmt.Sprintf("%x", sha256.Sum256(src)), source.Name)
	document, err := sources.Parse(path, src)
	require.NoError(t, err)
	return document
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
				section, found := documents[c.Source].Section(c.Anchor)
				require.True(t, found, "no heading %q", c.Anchor)
				assertOwnWords(t, c, section)
				if c.Modality == "not_specified" {
					return
				}
				i := slices.IndexFunc(section, func(s *sources.Sentence) bool { return s.Has(c.Digest) })
				require.GreaterOrEqual(t, i, 0, "no sentence under %q has the span", c.Anchor)
				assertModality(t, c, section[i])
			})
		}
	}
}

func assertOwnWords(t *testing.T, c *ir.Clause, section []*sources.Sentence) {
	t.Helper()
	assert.Empty(t, c.Quote)
	assert.NotEmpty(t, c.Summary)
	text, summary := strings.Join(words(fmt.Sprint(section)), " "), words(c.Summary)
	for i := 0; i+copiedRun <= len(summary); i++ {
		run := strings.Join(summary[i:i+copiedRun], " ")
		assert.False(t, strings.Contains(text, run), "the summary copies %q", run)
	}
}

func assertModality(t *testing.T, c *ir.Clause, sentence *sources.Sentence) {
	t.Helper()
	if c.Informal {
		assert.Empty(t, sentence.Keywords)
	} else {
		assert.True(t, sentence.States(c.Modality), sentence)
	}
}
