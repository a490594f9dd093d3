package wire

import (
	"encoding/binary"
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
	words  []string // that some pattern names there
	value  any      // in the current line
}

const noProbe = -1

// need is a part of an observer's pattern that a word or a gap can rule out.
type need struct {
	probe   int
	pattern *ir.Pattern
}

// mostOutlines bounds what is remembered, since a peer chooses its messages.
const mostOutlines = 4096

func wordsOf(p *ir.Pattern) (words []string) {
	if word, isText := p.Value.(string); p.Form == ir.LiteralPattern && isText {
		return []string{word}
	}
	for i := 0; i < len(p.Parts) && (p.Form == "any" || p.Form == "all" || p.Form == "not"); i++ {
		words = append(words, wordsOf(p.Parts[i])...)
	}
	return words
}

func (in *instance) needsOf(at probe, p *ir.Pattern) (needs []need) {
	if m := (pattern.Matcher{Types: in.matcher.Types}); p == nil || wordsOf(p) == nil && p.Form != "absent" && m.Value(p, pattern.Absent) != pattern.Different {
		return nil
	}
	n := slices.IndexFunc(in.probes, func(old probe) bool { return old.slot == at.slot && old.parent == at.parent && old.key == at.key })
	if n < 0 {
		n, in.probes = len(in.probes), append(in.probes, at)
	}
	in.probes[n].words, needs = slices.Compact(slices.Sorted(slices.Values(append(in.probes[n].words, wordsOf(p)...)))), []need{{n, p}}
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

// The signs of an outline. Those of words follow.
const (
	untold = iota // a value that no pattern names, such as an id
	gap
	firstWord
)

func (p *probe) sign() uint64 {
	if word, isText := p.value.(string); isText {
		if i := slices.Index(p.words, word); i >= 0 {
			return firstWord + uint64(i)
		}
	} else if pattern.IsAbsent(p.value) {
		return gap
	}
	return untold
}

func (in *instance) candidates(line *pattern.Line) []*observer {
	in.outline = in.outline[:0]
	for i := range in.probes {
		p := &in.probes[i]
		if p.value = line[p.slot]; p.parent != noProbe {
			p.value = pattern.Field(in.probes[p.parent].value, p.key)
		}
		in.outline = binary.AppendUvarint(in.outline, p.sign())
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
	return p.sign() != untold && in.matcher.Value(n.pattern, p.value) == pattern.Different || n.pattern.Form == "absent" && !pattern.IsAbsent(p.value)
}
