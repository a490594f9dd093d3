package sources

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"
)

func rules(t *testing.T, name, content string, informal bool) string {
	t.Helper()
	var lines []string
	for _, r := range parse(t, name, content).Rules(informal) {
		lines = append(lines, fmt.Sprintf("%d #%s %s: %s", r.Line, r.Anchor, r.Modality, r.Sentence))
	}
	return strings.Join(lines, " | ")
}

func TestRulesOfMarkdown(t *testing.T) {
	for _, tt := range []struct{ name, doc, want string }{
		{"a wrapped, bold keyword", "# A\nIt is so. Relays **MUST\nNOT** wait.", "2 #a must: Relays MUST NOT wait"},
		{"the strongest keyword counts", "Relays MAY wait but SHOULD log.", "1 # should: Relays MAY wait but SHOULD log"},
		{"items take the lead-in's keyword", "Relays MUST:\n\n- wait\n- log", "3 # must: Relays MUST: wait | 4 # must: Relays MUST: log"},
		{"a stem needs no colon", "Relays **SHOULD**\n\n1. wait", "3 # should: Relays SHOULD wait"},
		{"a heading can be a stem", "## Relays MUST:\n- wait", "2 #relays-must must: Relays MUST: wait"},
		{"an item's own keyword wins", "Relays MUST meet the following:\n- They MAY wait.", "2 # may: Relays MUST meet the following: They MAY wait"},
		{"a whole rule stays beside such items", "Relays MUST check each hop:\n- They MAY wait.", "1 # must: Relays MUST check each hop | 2 # may: Relays MUST check each hop: They MAY wait"},
		{"examples are no rules", "Relays MUST use a cipher, such as:\n- A\n- B", "1 # must: Relays MUST use a cipher, such as"},
		{"nor are alternatives", "Relays MUST do one of these:\n- wait\n- go", "1 # must: Relays MUST do one of these"},
		{"a lead-in to code is a rule", "Relays MUST send:\n```\nX MUST y\n```", "1 # must: Relays MUST send"},
		{"a cell has its row's name", "| Field | MUST |\n|-|-|\n| `hop` | REQUIRED |", "3 # must: hop: REQUIRED"},
		{"boilerplate is no rule", `The key words "MUST" and "MAY" are to be interpreted as in RFC 2119.`, ""},
		{"nor is a mention", `This went from SHOULD to MUST. Send "MUST" or AUTH_REQUIRED, in a MUST-level ` + "`x = OPTIONAL`.", ""},
		{"nor a licence", "IN NO EVENT SHALL THE AUTHORS BE LIABLE FOR ANY CLAIM.", ""},
		{"a keyword may be set as code", "Relays `MUST` wait.", "1 # must: Relays MUST wait"},
		{"indented prose in components", "<Steps>\n  <Step title=\"a > b\"\n    kind={<b>x</b>}>\n    Relays MUST wait.\n\n    ```\n    X MUST y\n    ```\n  </Step>\n</Steps>\n\n    X MUST z", "4 # must: Relays MUST wait"},
		{"an HTML container", "<details>\n<summary>More</summary>\nRelays MUST wait.\n</details>", "3 # must: Relays MUST wait"},
		{"admonitions", "!!! note\n    Relays MUST wait.\n\n> [!TIP]\n> Hubs MAY go.\n\n:::info\nHubs MUST log.\n:::", "2 # must: Relays MUST wait | 5 # may: Hubs MAY go | 8 # must: Hubs MUST log"},
		{"comments are not prose", "{/* X MUST\ny */}\n\n<!-- X MUST y -->", ""},
		{"front matter keeps its lines", "---\ntitle: X MUST y\n---\nRelays MUST wait.", "4 # must: Relays MUST wait"},
		{"a rule counts once in each section", "# A\nX MUST y. X MUST y.\n# A\nX MUST y.", "2 #a must: X MUST y | 4 #a-1 must: X MUST y"},
		{"an explicit anchor", "## Waiting {#w}\nX MUST y.", "2 #w must: X MUST y"},
	} {
		t.Run(tt.name, func(t *testing.T) { assert.Equal(t, tt.want, rules(t, "spec.mdx", tt.doc, false)) })
	}
}

func TestInformalRulesComeOnlyOnRequest(t *testing.T) {
	const doc = "Relays must wait. What should I do?\n\nHubs should:\n- log"
	assert.Empty(t, rules(t, "spec.md", doc, false))
	assert.Equal(t, "1 # must: Relays must wait | 4 # should: Hubs should: log", rules(t, "spec.md", doc, true))
}

const rfc = `Table of Contents

   1.  Relays that MUST wait . . . . . . . . . . . . . 2

1.  Relays

   A relay MUST keep a well-
   formed frame until the

Author                       Standards Track                    [Page 1]
` + "\f" + `
RFC 9999                         Relays                        June 2026

   next hop has it.  A hub SHOULD:

   o  count frames, and

   o  for each link:

      *  log it.

     frame = 1*OCTET  ; it MUST be short

     +------+------------+
     | hop  | It MUST be |
     |      | small.     |
     +------+------------+

1.1.  Hubs

   <CODE BEGINS>
   A hub MUST NOT run this.
   <CODE ENDS>

Appendix A.  Notes

   A hub MAY rest.
`

func TestRulesOfAnRFC(t *testing.T) {
	assert.Equal(t, strings.Join([]string{
		"7 #section-1 must: A relay MUST keep a well-formed frame until the next hop has it",
		"16 #section-1 should: A hub SHOULD: count frames, and",
		"20 #section-1 should: A hub SHOULD: for each link: log it",
		"25 #section-1 must: hop: It MUST be small",
		"37 #appendix-A may: A hub MAY rest",
	}, " | "), rules(t, "rfc9999.txt", rfc, false))
	assert.Equal(t, "A hub MAY rest", section(t, "rfc9999.txt", rfc, "notes"))
}

func TestOtherKindsOfSource(t *testing.T) {
	const schema = `{"defs": {"a/b": {"type": {"description": "Inner\/most."}, "description": "It MUST be set."}, "c": {"description": "Other."}}}`
	assert.Equal(t, "It MUST be set | Inner/most", section(t, "schema.json", schema, "#/defs/a~1b"))
	assert.Equal(t, "1 # must: It MUST be set | 6 # may: It MAY go", rules(t, "relay.py", "# It MUST\n# be set.\nx = REQUIRED\n\ndef f():\n    \"\"\"It MAY\n    go.\"\"\"", false))
	assert.Equal(t, "2 #a must: X MUST y", rules(t, "SPEC", "# A\nX MUST y.", false))
}

func TestOtherNamesForAnAnchor(t *testing.T) {
	const doc = "<a id=\"Old\"></a>\n\n## Trust & Safety\nA."
	for _, anchor := range []string{"trust--safety", "trust-safety", "#trust--safety", "Old"} {
		assert.Equal(t, "A", section(t, "spec.md", doc, anchor), anchor)
	}
}

func TestEncodingsReadAlike(t *testing.T) {
	const doc = "# A\nA café MUST\nopen.\n"
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(doc)
	require.NoError(t, err)
	for _, saved := range []string{"\ufeff" + doc, strings.ReplaceAll(doc, "\n", "\r\n"), strings.ReplaceAll(doc, "\n", "\r"), wide, strings.ReplaceAll(doc, "é", "\xe9")} {
		assert.Equal(t, "2 #a must: A café MUST open", rules(t, "spec.md", saved, false))
	}
}

func TestWhatIsNoDocumentIsRefused(t *testing.T) {
	for _, tt := range []struct{ name, content, want string }{
		{"a.md", "a\x00b", "not text"},
		{"a.pdf", "%PDF-1.7", "PDF"},
		{"a.html", "<!DOCTYPE html>", "HTML"},
		{"a.json", `{"a": [}`, "neither JSON nor YAML"},
		{"a.md", "x\n" + strings.Repeat(">", 200), "line 2 nests"},
		{"a.md", strings.Repeat("a", MaxSize+1), "larger than 8 MiB"},
	} {
		_, err := Parse(tt.name, []byte(tt.content))
		assert.ErrorContains(t, err, tt.want)
	}
}
