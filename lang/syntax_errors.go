package lang

import (
	"regexp"
	"slices"
	"sort"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/agentthread/agentthread/internal/diag"
)

const maxSyntaxErrors = 50

// reportSyntax reports the first error of the file, and the first of each later top-level block.
// HCL goes quiet or guesses after one error, so each later block is parsed by itself.
func (p *parser) reportSyntax(problems hcl.Diagnostics) {
	starts := p.blockStarts()
	for i, start := range starts {
		end := len(p.src)
		if i+1 < len(starts) {
			end = starts[i+1].Byte
		}
		if _, own := hclsyntax.ParseConfig(p.src[start.Byte:end], p.file.Name, start); own.HasErrors() && len(p.diags) < maxSyntaxErrors {
			p.reportFirst(own)
		}
	}
	if len(p.diags) == 0 {
		p.reportFirst(problems)
	}
}

var blockHeader = regexp.MustCompile(`^([a-z]+) +"[^"\n]*" *\{`)

// blockStarts finds top-level blocks by their indentation, since a file with errors has no reliable brackets.
// A file that does not indent its blocks is taken as one piece.
func (p *parser) blockStarts() []hcl.Pos {
	starts := []hcl.Pos{hcl.InitialPos}
	offset, indented := 0, false
	for i, line := range strings.SplitAfter(p.file.Text, "\n") {
		indented = indented || strings.HasPrefix(line, " ") || strings.HasPrefix(line, "\t")
		if header := blockHeader.FindStringSubmatch(line); header != nil && i > 0 && fileSpec.Block(header[1]) != nil && !p.insideText(offset) {
			starts = append(starts, hcl.Pos{Line: i + 1, Column: 1, Byte: offset})
		}
		offset += len(line)
	}
	if !indented && strings.Contains(p.file.Text, "bridge") {
		return starts[:1]
	}
	return starts
}

// insideText reports whether the offset is in a comment or a heredoc.
func (p *parser) insideText(offset int) bool {
	kind := p.tokens[p.tokenAt(offset)].Type
	return kind == hclsyntax.TokenComment || kind == hclsyntax.TokenStringLit
}

func (p *parser) tokenAt(offset int) int {
	return sort.Search(len(p.tokens)-1, func(i int) bool { return p.tokens[i].Range.End.Byte > offset })
}

func (p *parser) reportFirst(problems hcl.Diagnostics) {
	first := problems[0]
	for _, problem := range problems {
		// An unclosed bracket is reported at its opener, and is often only the echo of an error inside it.
		if problem.Subject != nil && first.Subject != nil && problem.Subject.Start.Byte < first.Subject.Start.Byte && !strings.HasPrefix(problem.Summary, "Unclosed") {
			first = problem
		}
	}
	at := p.file.Span(0, 0)
	if first.Subject != nil {
		at = p.span(*first.Subject)
	}
	code, help := diag.Syntax, p.spelling(at)
	if first.Summary == "Attribute redefined" {
		code, help = diag.Duplicate, "set it once; a list holds several conditions, and one object several writes"
	}
	if help == "" {
		help = lowerFirst(strings.TrimSuffix(first.Detail, "."))
	}
	p.diags.Addf(code, at, "%s", lowerFirst(first.Summary)).Helpf("%s", help)
}

func lowerFirst(s string) string {
	if s == "" {
		return s
	}
	return strings.ToLower(s[:1]) + s[1:]
}

// habits are spellings from TLA+ and other languages, matched against the line from the error on.
var habits = []struct {
	pattern *regexp.Regexp
	help    string
}{
	{regexp.MustCompile(`^\\?in\b`), "for membership, write contains(set, x)"},
	{regexp.MustCompile(`^=>`), "for implication, write implies(a, b)"},
	{regexp.MustCompile(`^'\s*($|[=!<>),\]}])`), "for the next state, write next(x) in a property, and writes = { x = ... } in an action"},
	{regexp.MustCompile(`^'`), "strings take double quotes"},
	{regexp.MustCompile(`^[“”‘’]`), `strings take straight double quotes: "`},
	{regexp.MustCompile(`^\d*\.\.\s*\w`), "for a range, write int(lo, hi)"},
	{regexp.MustCompile(`^(/?\\\s|and\b)`), "for conjunction, write &&"},
	{regexp.MustCompile(`^(\\/|or\b)`), "for disjunction, write ||"},
	{regexp.MustCompile(`^\\[AE]\b`), "for quantifiers, write all([for x in D : p]) or any([for x in D : p])"},
	{regexp.MustCompile(`^~`), "for negation, write !"},
}

var operators = []hclsyntax.TokenType{
	hclsyntax.TokenAnd, hclsyntax.TokenOr, hclsyntax.TokenQuestion, hclsyntax.TokenColon, hclsyntax.TokenPlus,
	hclsyntax.TokenMinus, hclsyntax.TokenStar, hclsyntax.TokenSlash, hclsyntax.TokenPercent, hclsyntax.TokenEqualOp,
	hclsyntax.TokenNotEqual, hclsyntax.TokenLessThan, hclsyntax.TokenLessThanEq, hclsyntax.TokenGreaterThan, hclsyntax.TokenGreaterThanEq,
}

// spelling recognises a common mistake at the error and says how the language writes it, or returns "".
func (p *parser) spelling(at diag.Span) string {
	rest, _, _ := strings.Cut(p.file.Text[at.Start:], "\n")
	for _, habit := range habits {
		if habit.pattern.MatchString(rest) {
			return habit.help
		}
	}
	i := p.tokenAt(at.Start)
	if i == 0 {
		return ""
	}
	before, here := p.tokens[i-1].Type, p.tokens[i].Type
	breaks := func(t hclsyntax.TokenType) bool { return t == hclsyntax.TokenNewline || t == hclsyntax.TokenComment }
	switch {
	case breaks(here) && slices.Contains(operators, before), breaks(before) && slices.Contains(operators, here):
		return "a line break ends an expression; put the whole of it in parentheses, or write the conditions as a list"
	case here == hclsyntax.TokenOParen && i > 1 && p.tokens[i-2].Type == hclsyntax.TokenDot:
		return "to call an import's def, write web::f(x)"
	case here == hclsyntax.TokenDot && before == hclsyntax.TokenDot:
		return "for a range, write int(lo, hi)"
	case here == hclsyntax.TokenEqual && before != hclsyntax.TokenNewline && before != hclsyntax.TokenEqual:
		return "to compare, write ==; arguments have no names, and each attribute needs its own line"
	}
	return ""
}
