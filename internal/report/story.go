package report

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/agentthread/agentthread/internal/eval"
	"github.com/agentthread/agentthread/internal/findings"
	"github.com/agentthread/agentthread/internal/ir"
)

func (p *page) modelError(e *findings.ModelError) {
	p.tagged(red, "MODEL ERROR", ", after %s", Count(e.Steps, "step"))
	p.steps(e.Trace)
	if e.During != "" {
		p.line("  then, in %s:", e.During)
	}
	p.line("%s: %s", e.Position, e.Message)
	p.WriteString(e.Fault.Span.Excerpt())
}

func (p *page) finding(r *findings.Result) {
	colour, tag := red, "FAIL"
	if r.Known != "" {
		colour, tag = yellow, "KNOWN"
	}
	switch {
	case r.Verdict == findings.Unreachable:
		p.tagged(colour, tag, " %s cannot be reached without the adversary", r.Name)
	case r.Kind == ir.Goal:
		p.tagged(colour, tag, " %s can no longer be reached, after %s", r.Name, Count(*r.Steps, "step"))
	default:
		p.tagged(colour, tag, " %s, after %s", r.Name, Count(*r.Steps, "step"))
	}
	if e := r.Check.Evidence; e != nil && e.Statement != "" {
		p.line("  %s", e.Statement)
	} else if r.Check.Doc != "" {
		p.line("  %s", r.Check.Doc)
	}
	p.steps(r.Trace)
	if r.Broke != nil {
		p.broke(r.Broke)
	} else {
		p.line("  goal:    %s (%s)", r.Check.Expr.Span.Text(), r.Position)
	}
	p.judgement(r)
	p.citations(r)
}

func (p *page) steps(trace []findings.Step) {
	if len(trace) == 0 {
		return
	}
	for i, v := range p.report.Vars {
		if value := v.Type.Format(trace[0].State[i]); v.Reading != nil {
			p.line("  reading %s as %s", v.Reading.Name, value)
		} else if v.Init == nil {
			p.line("  starting with %s = %s", v.Name, value)
		}
	}
	width := len(strconv.Itoa(len(trace) - 1))
	indent := strings.Repeat(" ", width+6)
	for n, step := range trace[1:] {
		p.line("  %*d. %s%s", width, n+1, doer(step.Action), step.Call())
		if grounds := grounds(step.Action); grounds != "" {
			p.tagged(faint, indent+grounds, "")
		}
		for i, v := range p.report.Vars {
			for _, change := range changes(v.Name, v.Type, trace[n].State[i], step.State[i]) {
				p.line("%s%s", indent, change)
			}
		}
	}
}

// doer says who takes a step, unless the model leaves that open.
func doer(a *ir.Action) string {
	actor := a.Actor[strings.LastIndexByte(a.Actor, '.')+1:]
	switch {
	case a.Kind == ir.Adversary && actor != "" && actor != "adversary":
		return actor + " (adversary): "
	case a.Kind == ir.Adversary:
		return "adversary: "
	case actor != "":
		return actor + ": "
	case a.Kind == ir.Environment && len(a.Rights) == 0:
		return "environment: "
	}
	return ""
}

// grounds names the rights and clauses that allow a step.
func grounds(a *ir.Action) string {
	var parts []string
	if len(a.Rights) > 0 {
		parts = append(parts, "by right "+strings.Join(ir.RightNames(a.Rights), ", "))
	}
	if len(a.Calls) > 0 {
		parts = append(parts, "calling "+strings.Join(a.Calls, ", "))
	}
	if len(a.Clauses) > 0 {
		parts = append(parts, "under "+strings.Join(ir.ClauseNames(a.Clauses), ", "))
	}
	return strings.Join(parts, "; ")
}

// changes lists the smallest places at which two values differ.
func changes(place string, t *ir.Type, before, after ir.Value) []string {
	var lines []string
	switch {
	case before.Equal(after):
	case t.Kind == ir.Map, t.Kind == ir.Record:
		for i := range before.Items {
			if t.Kind == ir.Map {
				lines = append(lines, changes(place+"["+t.Key.Format(t.Key.Nth(i))+"]", t.Elem, before.Items[i], after.Items[i])...)
			} else {
				lines = append(lines, changes(place+"."+t.Fields[i].Name, t.Part(i), before.Items[i], after.Items[i])...)
			}
		}
	case t.Kind == ir.Optional && len(before.Items) == len(after.Items):
		return changes(place, t.Elem, before.Items[0], after.Items[0])
	case t.Kind == ir.Set:
		if added := missing(t, after, before); added != "" {
			lines = append(lines, place+": gains "+added)
		}
		if removed := missing(t, before, after); removed != "" {
			lines = append(lines, place+": loses "+removed)
		}
	default:
		lines = append(lines, fmt.Sprintf("%s: %s -> %s", place, t.Format(before), t.Format(after)))
	}
	return lines
}

// missing spells the elements of one set that another lacks.
func missing(t *ir.Type, of, from ir.Value) string {
	var items []string
	for _, item := range of.Items {
		if !slices.ContainsFunc(from.Items, item.Equal) {
			items = append(items, t.Elem.Format(item))
		}
	}
	return strings.Join(items, ", ")
}

func (p *page) broke(b *findings.Broke) {
	p.line("  broke:   %s is %t (%s)", b.Part, b.Value, b.Position)
	facts := slices.DeleteFunc(slices.Concat(b.Bindings, b.Facts), func(f eval.Fact) bool { return f.Text == b.Part })
	for i, f := range facts {
		p.line("           %s %s = %s", map[bool]string{true: "where", false: "  and"}[i == 0], f.Text, f.Value)
	}
}

func (p *page) judgement(r *findings.Result) {
	if class := slices.DeleteFunc([]string{r.Class, r.Topic, r.Obligation}, func(s string) bool { return s == "" }); len(class) > 0 {
		p.line("  class:   %s", strings.Join(class, ", "))
	}
	if r.Triage != nil {
		p.line("  triage:  %s%s: %s", *r.Triage, map[bool]string{true: ", so far"}[r.Provisional], r.TriageReason)
	}
	for _, c := range r.Controls {
		owners := "no owner"
		if len(c.Owners) > 0 {
			owners = "owned by " + strings.Join(c.Owners, ", ")
		}
		p.line("  control: %s, %s; gap: %s", c.Name, owners, c.Gap)
		if len(c.Mitigations) > 0 {
			p.line("  try:     --with %s", strings.Join(c.Mitigations, ", --with "))
		}
	}
	if r.Known != "" {
		p.line("  known:   %s", r.Known)
	}
}

// citations spells out the clauses that the check and its steps rest on, each once.
func (p *page) citations(r *findings.Result) {
	clauses := slices.Clone(r.Check.Clauses)
	for _, step := range r.Trace {
		if step.Action != nil {
			clauses = append(clauses, step.Action.Clauses...)
		}
	}
	for i, c := range clauses {
		// Two instances of a package have the same text, which is worth reading only once.
		if slices.IndexFunc(clauses, func(other *ir.Clause) bool { return other.Span == c.Span }) < i {
			continue
		}
		p.line("  %s %s", map[bool]string{true: "clauses:", false: "        "}[i == 0], c.Citation())
		if i < len(r.Check.Clauses) {
			p.tagged(faint, "             "+c.Link(), "")
		}
	}
}
