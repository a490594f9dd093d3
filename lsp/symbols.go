package lsp

import (
	"slices"
	"strings"

	"github.com/tliron/glsp"
	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/agentthread/agentthread/lsp/internal/outline"
	"github.com/agentthread/agentthread/lsp/internal/workspace"
)

func isNamed(n *outline.Node) bool {
	return n.Spec != nil && looks[n.Name.Text].token != "" && strings.TrimSpace(n.LabelText()) != ""
}

func (r *request) documentSymbols(_ *glsp.Context, params *protocol.DocumentSymbolParams) (any, error) {
	f, err := r.FileAt(params.TextDocument.URI)
	switch {
	case err != nil:
		return nil, err
	case !r.client.TextDocument.DocumentSymbol.HierarchicalDocumentSymbolSupport:
		return r.flatSymbols(f, ""), nil
	}
	return symbolsIn(f, f.Outline().Root), nil
}

func symbolsIn(f *workspace.File, block *outline.Node) []protocol.DocumentSymbol {
	symbols := []protocol.DocumentSymbol{}
	for _, n := range block.Children {
		if isNamed(n) {
			symbols = append(symbols, protocol.DocumentSymbol{
				Name: n.LabelText(), Detail: &n.Name.Text, Kind: looks[n.Name.Text].symbol, Children: symbolsIn(f, n),
				Range: f.Mapper().Range(n.Start, n.End), SelectionRange: f.Mapper().Range(n.Label.Start, n.Label.End),
			})
		}
	}
	return symbols
}

func (r *request) flatSymbols(f *workspace.File, query string) []protocol.SymbolInformation {
	symbols := []protocol.SymbolInformation{}
	f.Outline().Root.Walk(func(n *outline.Node) {
		if isNamed(n) && hasInOrder(strings.ToLower(n.LabelText()), strings.ToLower(query)) {
			symbols = append(symbols, protocol.SymbolInformation{
				Name: n.LabelText(), Kind: looks[n.Name.Text].symbol, ContainerName: new(n.Parent.LabelText()),
				Location: protocol.Location{URI: r.URI(f.Name), Range: f.Mapper().Range(n.Start, n.End)},
			})
		}
	})
	return symbols
}

func hasInOrder(name, letters string) bool {
	for _, letter := range letters {
		var found bool
		if _, name, found = strings.Cut(name, string(letter)); !found {
			return false
		}
	}
	return true
}

func (r *request) workspaceSymbols(_ *glsp.Context, params *protocol.WorkspaceSymbolParams) ([]protocol.SymbolInformation, error) {
	const most = 1000
	r.Scan()
	symbols := []protocol.SymbolInformation{}
	for _, pkg := range r.Packages() {
		for _, f := range r.FilesOf(pkg) {
			if symbols = append(symbols, r.flatSymbols(f, params.Query)...); len(symbols) >= most {
				return symbols[:most], nil
			}
		}
	}
	return symbols, nil
}

// foldingRanges are brackets that span lines, which keep their closing line in sight, and runs of comments.
func (r *request) foldingRanges(_ *glsp.Context, params *protocol.FoldingRangeParams) ([]protocol.FoldingRange, error) {
	f, err := r.FileAt(params.TextDocument.URI)
	if err != nil {
		return nil, err
	}
	ranges := []protocol.FoldingRange{}
	lineOf := func(offset int) protocol.UInteger { return f.Mapper().Position(offset).Line }
	var open []protocol.UInteger
	tokens := f.Outline().Tokens
	for i, t := range tokens {
		switch {
		case t.Kind == outline.Symbol && strings.Contains("([{", t.Text):
			open = append(open, lineOf(t.Start))
		case t.Kind == outline.Symbol && strings.Contains(")]}", t.Text) && len(open) > 0:
			if first, closing := open[len(open)-1], lineOf(t.Start); closing > first+1 {
				ranges = append(ranges, protocol.FoldingRange{StartLine: first, EndLine: closing - 1})
			}
			open = open[:len(open)-1]
		case t.Kind == outline.Comment && (i == 0 || tokens[i-1].Kind == outline.Newline):
			if n := len(ranges); n > 0 && ranges[n-1].Kind != nil && ranges[n-1].EndLine+1 == lineOf(t.Start) {
				ranges[n-1].EndLine = lineOf(t.End)
			} else {
				ranges = append(ranges, protocol.FoldingRange{StartLine: lineOf(t.Start), EndLine: lineOf(t.End), Kind: new(string(protocol.FoldingRangeKindComment))})
			}
		}
	}
	return slices.DeleteFunc(ranges, func(fold protocol.FoldingRange) bool { return fold.StartLine == fold.EndLine }), nil
}
