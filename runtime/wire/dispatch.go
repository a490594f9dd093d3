package wire

import (
	"slices"

	"github.com/agentthread/agentthread/internal/ir"
	"github.com/agentthread/agentthread/internal/pattern"
)

// dispatch remembers which observers can match lines of one outline: their words, such as the method, and their gaps.
type dispatch struct {
	probes  []probe
	outline []byte
	known   map[string][]*observer
}

// probe is a place in a line.
type probe struct {
	slot   ir.Slot
	parent int // an earlier probe, or noProbe for the slot itself
	key    string
	isWord bool // some pattern tells strings apart there
	value  any  // in the current line
}

const noProbe = -1

// need is a part of an observer's pattern that a word or a gap can rule out.
type need struct {
	probe   int
	pattern *ir.Pattern
}

// Bounds on what is remembered, since a peer chooses its words.
const (
	mostOutlines = 4096
	longestWord  = 100
)

func hasWords(p *ir.Pattern) bool {
	_, isText := p.Value.(string)
	return p.Form == ir.LiteralPattern && isText || (p.Form == "any" || p.Form == "all" || p.Form == "not") && slices.ContainsFunc(p.Parts, hasWords)
}

func (in *instance) needsOf(at probe, p *ir.Pattern) (needs []need) {
	if m := (pattern.Matcher{Types: in.matcher.Types}); p == nil || !hasWords(p) && p.Form != "absent" && m.Value(p, pattern.Absent) != pattern.Different {
		return nil
	}
	n := slices.IndexFunc(in.probes, func(old probe) bool { return old.slot == at.slot && old.parent == at.parent && old.key == at.key })
	if n < 0 {
		n, in.probes = len(in.probes), append(in.probes, at)
	}
	in.probes[n].isWord, needs = in.probes[n].isWord || hasWords(p), []need{{n, p}}
	for i, part := range p.Parts {
		switch p.Form {
		case "all":
			needs = append(needs, in.needsOf(at, part)...)
		case ir.ObjectPattern:
			needs = append(needs, in.needsOf(probe{slot: at.slot, parent: n, key: p.Keys[i]}, part)...)
		}
	}
	return needs
}

// tells reports whether the probe's value is all in the outline.
func (p *probe) tells() bool {
	word, isText := p.value.(string)
	return pattern.IsAbsent(p.value) || isText && p.isWord && len(word) <= longestWord
}

func (in *instance) candidates(line *pattern.Line) []*observer {
	in.outline = in.outline[:0]
	for i := range in.probes {
		p := &in.probes[i]
		if p.value = line[p.slot]; p.parent != noProbe {
			p.value = pattern.Field(in.probes[p.parent].value, p.key)
		}
		switch word, isText := p.value.(string); {
		case !p.tells():
			in.outline = append(in.outline, longestWord+1)
		case isText:
			in.outline = append(append(in.outline, byte(len(word))), word...)
		default:
			in.outline = append(in.outline, longestWord+2)
		}
	}
	found, isKnown := in.known[string(in.outline)]
	if isKnown {
		return found
	}
	if in.known == nil || len(in.known) == mostOutlines {
		in.known = map[string][]*observer{}
	}
	found = slices.DeleteFunc(slices.Clone(in.observers), func(o *observer) bool { return slices.ContainsFunc(o.needs, in.isUnmet) })
	in.known[string(in.outline)] = found
	return found
}

func (in *instance) isUnmet(n need) bool {
	p := &in.probes[n.probe]
	in.matcher.Bindings = in.matcher.Bindings[:0]
	return p.tells() && in.matcher.Value(n.pattern, p.value) == pattern.Different || n.pattern.Form == "absent" && !pattern.IsAbsent(p.value)
}
