package compiler

import (
	"fmt"
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/agentthread/agentthread/internal/diag"
	"github.com/agentthread/agentthread/internal/ir"
	"github.com/agentthread/agentthread/lang"
)

// patternAttrs are the parts of a recorded line that an observe block can match.
var patternAttrs = []string{"conn", "from", "message", "headers", "status", "protocol", "request", "event"}

// observer checks one observe block.
type observer struct {
	scope
	params []string
	known  map[string]bool // the parameters that a pattern or args gives a value
	faulty bool
}

func (s scope) observes(params []ir.Param) []*ir.Observe {
	if s.damaged {
		return nil
	}
	var all []*ir.Observe
	for _, b := range s.block.Nested("observe") {
		o := &observer{scope: s.within(b), known: map[string]bool{}, faulty: b.Damaged}
		for _, p := range params {
			o.params = append(o.params, p.Name)
		}
		all = append(all, o.lower())
	}
	return all
}

func (o *observer) lower() *ir.Observe {
	b := o.block
	observe := &ir.Observe{Span: b.Span, Patterns: map[string]*ir.Pattern{}, Args: map[*ir.Local]*ir.Expr{}}
	for _, name := range patternAttrs {
		if b.Attr(name) != nil {
			observe.Patterns[name] = o.pattern(b.Expr(name))
		}
	}
	switch {
	case b.Attr("message") != nil && b.Attr("event") != nil:
		o.diags.Addf(diag.Exclusive, b.Span, "this observe block has both message and event").Helpf("write one block for each")
	case len(observe.Patterns) == 0 && b.Attr("match") == nil && !b.Damaged:
		o.fail(diag.BadObserve, b.Span, "this observe block would match every message").Helpf("add a pattern, such as message = { method = ... }")
	}
	for _, entry := range b.Entries("args") {
		o.argument(entry, observe)
	}
	observe.Match, observe.Each = o.plainHCL("match"), o.plainHCL("each")
	for _, name := range o.params {
		if !o.known[name] && !o.faulty && b.Attr("each") == nil {
			o.fail(diag.BadObserve, b.Span, "nothing here gives the parameter %q a value", name).Helpf("put it in a pattern, or set it in args")
		}
	}
	if b.Attr("fill") != nil {
		observe.Fill = o.pattern(b.Expr("fill"))
	}
	return observe
}

func (o *observer) fail(code diag.Code, at diag.Span, format string, args ...any) *diag.Diagnostic {
	o.faulty = true
	return o.diags.Addf(code, at, format, args...)
}

func (o *observer) argument(entry lang.Entry, observe *ir.Observe) {
	switch param := o.use(entry.Name, entry.Span); {
	case param == nil:
		o.fail(diag.UnknownName, entry.Span, "the action has no parameter %q", entry.Name).Suggest(entry.Name, o.params)
	case o.known[entry.Name]:
		o.fail(diag.BadObserve, entry.Span, "a pattern already binds %q", entry.Name).Helpf("args is for parameters that the message does not hold")
	default:
		o.known[entry.Name] = true
		observe.Args[param.Local] = o.assign(entry.Expr, param.Type, "the argument "+entry.Name)
	}
}

// plainHCL checks the names in an expression that HCL itself will evaluate on each message.
func (o *observer) plainHCL(attr string) diag.Span {
	syntax := o.block.Expr(attr)
	if syntax == nil {
		return diag.Span{}
	}
	names := slices.Concat(patternAttrs, []string{"item"}, o.params)
	for _, path := range syntax.Variables() {
		o.use(path.RootName(), o.stepSpan(path[0]))
		if name := path.RootName(); !slices.Contains(names, name) {
			o.fail(diag.UnknownName, o.stepSpan(path[0]), "unknown name %q in %s", name, attr).
				Helpf("it can name the action's parameters and the parts of the line, such as message.params").Suggest(name, names)
		}
	}
	return o.span(syntax)
}

func (o *observer) pattern(syntax hclsyntax.Expression) *ir.Pattern {
	switch syntax := bare(syntax).(type) {
	case *hclsyntax.ObjectConsExpr:
		return o.objectPattern(syntax)
	case *hclsyntax.TupleConsExpr:
		items := []*ir.Pattern{}
		for _, item := range syntax.Exprs {
			items = append(items, o.pattern(item))
		}
		return &ir.Pattern{Array: items}
	case *hclsyntax.ScopeTraversalExpr:
		if len(syntax.Traversal) == 1 {
			return o.namePattern(syntax.Traversal.RootName(), o.span(syntax))
		}
	case *hclsyntax.LiteralValueExpr:
		return &ir.Pattern{Literal: &syntax.Val}
	case *hclsyntax.UnaryOpExpr:
		if number, is := syntax.Val.(*hclsyntax.LiteralValueExpr); is && syntax.Op == hclsyntax.OpNegate && number.Val.Type() == cty.Number {
			return &ir.Pattern{Literal: new(number.Val.Negate())}
		}
	}
	if text, plain := lang.StringOf(bare(syntax)); plain {
		return &ir.Pattern{Literal: new(cty.StringVal(text))}
	}
	o.fail(diag.BadObserve, o.span(syntax), "a pattern holds only literals, parameters, objects and lists").Helpf("compute in when, args or match")
	return nil
}

func (o *observer) objectPattern(syntax *hclsyntax.ObjectConsExpr) *ir.Pattern {
	fields := map[string]*ir.Pattern{}
	for _, item := range syntax.Items {
		at := o.span(item.KeyExpr)
		key, isName := lang.KeyOf(item.KeyExpr)
		if _, repeated := fields[key]; !isName {
			o.fail(diag.BadObserve, at, "a key in a pattern is a word or a string").Helpf("nest objects for a path, or put a key with dots in quotes")
		} else if repeated {
			o.fail(diag.Duplicate, at, "the key %q is given twice", key).Helpf("remove one")
		}
		fields[key] = o.pattern(item.ValueExpr)
	}
	return &ir.Pattern{Object: fields}
}

func (o *observer) namePattern(name string, at diag.Span) *ir.Pattern {
	if param := o.use(name, at); param != nil {
		o.known[name] = true
		return &ir.Pattern{Param: param.Local}
	}
	for b := o.bindings; b != nil && o.isHole(name); b = b.outer {
		o.notes.offer(b.name, b.symbol, true)
	}
	d := o.names[name]
	if d == nil || d.block.Kind != "const" {
		o.fail(diag.UnknownName, at, "the action has no parameter %q", name).Helpf("%s", o.patternHelp(name))
		return nil
	}
	o.notes.useBlock(at, d.block)
	if value := d.constant(); value.Type.Kind == ir.Bool {
		return &ir.Pattern{Literal: new(cty.BoolVal(value.Value.N != 0))}
	}
	return &ir.Pattern{Literal: new(cty.NumberIntVal(int64(d.constant().Value.N)))}
}

func (o *observer) patternHelp(name string) string {
	if near := diag.Nearest(name, o.params); near != "" {
		return fmt.Sprintf("did you mean %q?", near)
	}
	return fmt.Sprintf("a literal string needs quotes: %q", name)
}
