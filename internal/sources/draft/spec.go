package draft

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclwrite"
	"github.com/zclconf/go-cty/cty"

	"github.com/agentthread/agentthread/internal/ir"
	"github.com/agentthread/agentthread/lang"
)

const preface = `# A draft. Sentences, anchors and modalities come from the text; names, actors and topics are guesses.
# Delete the clauses that do not matter, give the others a summary, and fill in each skeleton.

`

const placeholder = `# Stands for a condition that is yet to be written. An action that has it never happens, and a property fails.
def "unwritten" { value = false }

`

type spec struct{ strings.Builder }

// block takes names and values in turn, and leaves out an attribute whose value is empty.
func (s *spec) block(kind, label string, attributes ...string) {
	fmt.Fprintf(&s.Builder, "%s %q {\n", kind, label)
	for pair := range slices.Chunk(attributes, 2) {
		if pair[1] != "" {
			fmt.Fprintf(&s.Builder, "%s = %s\n", pair[0], pair[1])
		}
	}
	s.WriteString("}\n\n")
}

// quoted keeps any text a plain string, with no template in it.
func quoted(text string) string {
	if text == "" {
		return ""
	}
	return string(hclwrite.TokensForValue(cty.StringVal(text)).Bytes())
}

func reference(kind, name string) string {
	if name == "" {
		return ""
	}
	return kind + "." + name
}

func references(kind string, names []string) string {
	const mostOnOneLine = 2
	var items []string
	for _, name := range names {
		items = append(items, reference(kind, name))
	}
	if len(items) > mostOnOneLine {
		return "[\n" + strings.Join(items, ",\n") + ",\n]"
	}
	return "[" + strings.Join(items, ", ") + "]"
}

// Spec writes a package that compiles. With spans, it pins each sentence by its digest and copies none.
func Spec(source ir.Source, clauses []Clause, spans bool) ([]byte, error) {
	s := &spec{}
	s.WriteString(preface)
	s.block("source", source.Name, "kind", quoted(source.Kind), "url", quoted(source.URL), "path", quoted(source.Path), "sha256", quoted(source.SHA256))
	for _, actor := range actorsOf(clauses) {
		fmt.Fprintf(&s.Builder, "actor %q {}\n\n", actor)
	}
	for _, c := range clauses {
		pin, text := "quote", c.Sentence
		if spans || !isQuotable(c.Sentence) {
			pin, text = "span", c.Span
		}
		s.block("clause", c.Name, "source", reference("source", source.Name), "anchor", quoted(c.Anchor), "modality", quoted(c.Modality),
			"informal", map[bool]string{true: "true"}[c.Informal], "actor", reference("actor", c.Actor), "topic", quoted(c.Topic), pin, quoted(text))
	}
	s.WriteString(placeholder)
	for _, topic := range lang.Topics {
		s.skeleton(topic, slices.DeleteFunc(slices.Clone(clauses), func(c Clause) bool { return c.Topic != topic }))
	}
	formatted, mistakes := lang.Format("the draft", []byte(strings.TrimSuffix(s.String(), "\n")))
	if mistakes.HasErrors() {
		return nil, fmt.Errorf("a draft of %d clauses does not fit in one spec file (%s); split the document, or use --format json", len(clauses), mistakes[0].Message)
	}
	return formatted, nil
}

// isQuotable is false for what is too long to read, and for runs of $ or %, which HCL cannot escape.
func isQuotable(sentence string) bool {
	const longest = 2000
	return len(sentence) <= longest && !strings.Contains(sentence, "$${") && !strings.Contains(sentence, "%%{")
}

func actorsOf(clauses []Clause) (actors []string) {
	for _, c := range clauses {
		if c.Actor != "" {
			actors = append(actors, c.Actor)
		}
	}
	slices.Sort(actors)
	return slices.Compact(actors)
}

// skeleton writes an action, a property and a control for one check.
func (s *spec) skeleton(topic string, clauses []Clause) {
	var names []string
	for _, c := range clauses {
		names = append(names, c.Name)
	}
	cited, kind := references("clause", names), ""
	if len(clauses) == 0 {
		fmt.Fprintf(&s.Builder, "# No rule seems to bear on %s. If it does not apply, say why in the model's not_applicable, and delete these three.\n", topic)
		cited, kind = "", quoted("environment")
	}
	s.block("action", topic+"_step", "kind", kind, "clauses", cited, "when", "unwritten")
	s.block("property", topic+"_holds", "check", quoted(topic), "clauses", cited, "holds", "unwritten")
	s.block("control", topic+"_control", "check", quoted(topic), "properties", references("property", []string{topic + "_holds"}),
		"clauses", cited, "owners", references("actor", actorsOf(clauses)), "enforcement", quoted("unknown"))
}
