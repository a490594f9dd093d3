package sources

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// Specs store digests. If this test fails, the code is wrong, never the vector.
func TestDigestIsPinned(t *testing.T) {
	const want = "sha256:f9855892f408d5f84b691aa303bdbebcca5591565c9c57afb7d9b0cf481c3887" // from sha256sum
	assert.Equal(t, want, Digest(`Relays MUST: Drop a café's "stale" hop_count`))
	assert.Equal(t, want, Digest(" Relays **MUST**: _Drop_ a\r\n  [cafe\u0301’s](#x) “stale” `hop\\_count`.\n"))
}

func TestNormalise(t *testing.T) {
	for _, tt := range []struct{ name, in, want string }{
		{"accents are composed", "cafe\u0301", "caf\u00e9"},
		{"compatibility forms are kept", "x²", "x²"},
		{"a link becomes its text", "see [the\nrules](/a#b) first", "see the rules first"},
		{"a target may hold parentheses", "([a](/b_(c)))", "(a)"},
		{"an image becomes its text", "![flow](f.png)", "flow"},
		{"a reference link becomes its text", "see [the rules][1]", "see the rules"},
		{"an index is not a link", "`grid[i][j][k]`", "grid[i][j][k]"},
		{"an autolink becomes its address", "at <https://example.org/a> or <name>", "at https://example.org/a or <name>"},
		{"escapes are undone", `a\-b c\d`, `a-b c\d`},
		{"emphasis and code markers go", "**MUST** *not* __send__ _a_ `ping`", "MUST not send a ping"},
		{"underscores inside a name stay", "`_last_event__id`", "last_event__id"},
		{"quotes are straightened", "“it’s ‘on’”", `"it's 'on'"`},
		{"white space collapses", " a\r\n\tb\u00a0 c ", "a b c"},
		{"closing punctuation goes", "**Stop, now!** ;", "Stop, now"},
		{"a closing bracket stays", "Stop (now).", "Stop (now)"},
		{"case and inner punctuation stay", "Relays must: NOT wait; ever", "Relays must: NOT wait; ever"},
	} {
		t.Run(tt.name, func(t *testing.T) { assert.Equal(t, tt.want, Normalise(tt.in)) })
	}
}

func parse(t *testing.T, name, content string) *Document {
	t.Helper()
	d, err := Parse(name, []byte(content))
	require.NoError(t, err)
	return d
}

func section(t *testing.T, name, content, anchor string) string {
	t.Helper()
	sentences, found := parse(t, name, content).Section(anchor)
	require.True(t, found, "no anchor %q", anchor)
	var texts []string
	for _, s := range sentences {
		texts = append(texts, s.String())
	}
	return strings.Join(texts, " | ")
}

func TestSentences(t *testing.T) {
	for _, tt := range []struct{ name, doc, anchor, want string }{
		{"stops end sentences", "One\nwraps. **Two?** `x` is (three.) Four", "", "One wraps | Two | x is (three.) | Four"},
		{"abbreviations and versions do not", "Use 2.1, e.g. TLS, etc. and more.", "", "Use 2.1, e.g. TLS, etc. and more"},
		{"nor do stops in code or links", "Send `a. B` to [7. Rules](x).", "", "Send a. B to 7. Rules"},
		{"a lead-in joins each item", "Go. Relays **MUST:**\n\n- Wait. Then go\n- Log", "", "Go | Relays MUST | Relays MUST: Wait | Then go | Relays MUST: Log"},
		{"lead-ins nest", "If up:\n1. Relays MAY:\n   - Wait", "", "If up | If up: Relays MAY | If up: Relays MAY: Wait"},
		{"a lead-in needs its colon", "Rules.\n\n- Wait", "", "Rules | Wait"},
		{"a lead-in reaches only the next block", "Thus:\n\n```\nx\n```\n\n- Wait", "", "Thus | Wait"},
		{"code is not prose", "A.\n\n```\n# B\nMUST\n```\n\n    MUST\n\n<!-- MUST -->\n", "", "A"},
		{"front matter is not prose", "\ufeff---\r\ntitle: T\r\n---\r\nA\r\nb.\r\n", "", "A b"},
		{"components hold prose", "<Note kind=\"x\">\n  A\n  b.\n</Note>\n\n<Tip>C.</Tip>\n", "", "A b | C"},
		{"quotations and cells are prose", "> A\n> b.\n\n| C | D |\n|-|-|\n| E. F | |", "", "A b | C | D | E | F"},
		{"a section holds its subsections", "## A\na\n### B\nb\n## C\nc", "a", "a | b"},
		{"a section ends at a higher heading", "### A\na\n# B\nb", "a", "a"},
		{"slugs follow GitHub", "## 2.1 _Trust_ & [`_meta`](x)\na", "21-trust--_meta", "a"},
		{"repeated headings are numbered", "# A\na\n# A\nb\n# A\nc", "a-2", "c"},
	} {
		t.Run(tt.name, func(t *testing.T) {
			assert.Equal(t, tt.want, section(t, "spec.md", tt.doc, tt.anchor))
		})
	}
}

func TestACommentInCodeIsNoAnchor(t *testing.T) {
	_, found := parse(t, "spec.md", "# A\n```sh\n# B\n```\n").Section("b")
	assert.False(t, found)
}
