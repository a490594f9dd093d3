package sources

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	tables "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/text"
)

// Document is the prose of a Markdown or MDX file, without its code blocks, HTML blocks and front matter.
type Document struct {
	sentences []string
	headings  []heading
}

type heading struct {
	anchor string
	level  int
	first  int // index of the first sentence after it
}

var (
	frontMatter = regexp.MustCompile(`(?s)\A---\r?\n.*?\n---\r?\n`)
	// CommonMark would take the prose inside an MDX component for HTML.
	componentTag = regexp.MustCompile(`(?m)^[ \t]*</?[A-Z][a-z]\w*(?:\s[^<>]*)?/?>|</[A-Z][a-z]\w*>[ \t\r]*$`)
)

// ParseMarkdown splits a file into sentences.
//
// A sentence that ends in a colon right before a list is a lead-in. The first sentence of each item
// is then the lead-in, a space, and its own words, so "Servers MUST:" binds every item, at any depth.
func ParseMarkdown(src []byte) *Document {
	src = []byte(strings.TrimPrefix(string(src), "\ufeff"))
	src = componentTag.ReplaceAll(frontMatter.ReplaceAll(src, nil), nil)
	d := &Document{}
	d.read(goldmark.New(goldmark.WithExtensions(extension.Table)).Parser().Parse(text.NewReader(src)), src, "")
	return d
}

// Sentences lists those under a heading and its subheadings, each on one line and with its markup.
// The empty anchor gives the whole document. It reports false if no heading has the anchor.
func (d *Document) Sentences(anchor string) ([]string, bool) {
	if anchor == "" {
		return slices.Clone(d.sentences), true
	}
	i := d.find(anchor)
	if i < 0 {
		return nil, false
	}
	end := len(d.sentences)
	for _, later := range d.headings[i+1:] {
		if later.level <= d.headings[i].level {
			end = later.first
			break
		}
	}
	return slices.Clone(d.sentences[d.headings[i].first:end]), true
}

func (d *Document) find(anchor string) int {
	return slices.IndexFunc(d.headings, func(h heading) bool { return h.anchor == anchor })
}

// read takes in the blocks of a container. The lead-in, if any, goes before its opening sentence.
func (d *Document) read(container ast.Node, src []byte, leadIn string) {
	forList := ""
	for block := container.FirstChild(); block != nil; block = block.NextSibling() {
		last := ""
		switch block := block.(type) {
		case *ast.Heading:
			d.addHeading(block, src)
		case *ast.Paragraph, *ast.TextBlock, *tables.TableCell:
			for _, sentence := range split(rawText(block, src)) {
				last, leadIn = leadIn+sentence, ""
				d.sentences = append(d.sentences, last)
			}
		case *ast.List:
			for item := block.FirstChild(); item != nil; item = item.NextSibling() {
				d.read(item, src, forList)
			}
		default:
			d.read(block, src, "")
		}
		leadIn, forList = "", ""
		if strings.HasSuffix(strings.TrimRight(last, "*_"), ":") {
			forList = last + " "
		}
	}
}

func rawText(block ast.Node, src []byte) string {
	var lines []string
	for i := range block.Lines().Len() {
		line := block.Lines().At(i)
		lines = append(lines, string(line.Value(src)))
	}
	return oneLine(strings.Join(lines, " "))
}

// addHeading names a heading as GitHub does, which numbers the repeats.
func (d *Document) addHeading(h *ast.Heading, src []byte) {
	slug := strings.Map(func(r rune) rune {
		switch {
		case r == ' ':
			return '-'
		case r == '-' || r == '_' || unicode.In(r, unicode.Letter, unicode.Number, unicode.Mark):
			return unicode.ToLower(r)
		}
		return -1
	}, visibleText(h, src))
	anchor := slug
	for n := 1; d.find(anchor) >= 0; n++ {
		anchor = fmt.Sprintf("%s-%d", slug, n)
	}
	d.headings = append(d.headings, heading{anchor: anchor, level: h.Level, first: len(d.sentences)})
}

func visibleText(n ast.Node, src []byte) string {
	if leaf, ok := n.(*ast.Text); ok {
		return string(leaf.Value(src))
	}
	var b strings.Builder
	for child := n.FirstChild(); child != nil; child = child.NextSibling() {
		b.WriteString(visibleText(child, src))
	}
	return b.String()
}

var (
	// Code and links match too, so that a full stop inside one is passed over.
	stopOrSpan   = regexp.MustCompile("`[^`]*`|" + inlineLink.String() + `|[.!?][*_)"'’”]* `)
	abbreviation = regexp.MustCompile(`(?i)\b(?:e\.g|i\.e|vs|cf)$`)
)

// split cuts a one-line paragraph at each stop that is followed by anything but a lower-case letter.
func split(paragraph string) []string {
	var sentences []string
	start := 0
	for _, at := range stopOrSpan.FindAllStringIndex(paragraph, -1) {
		following, _ := utf8.DecodeRuneInString(paragraph[at[1]:])
		if paragraph[at[1]-1] == ' ' && !unicode.IsLower(following) && !abbreviation.MatchString(paragraph[start:at[0]]) {
			sentences, start = append(sentences, paragraph[start:at[1]-1]), at[1]
		}
	}
	if start < len(paragraph) {
		sentences = append(sentences, paragraph[start:])
	}
	return sentences
}
