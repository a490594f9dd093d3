package wire

import (
	"slices"

	"github.com/agentthread/agentthread/internal/ir"
	"github.com/agentthread/agentthread/internal/pattern"
)

// probe is a field that is looked up once for each line, and whose value rules most observers out at once.
type probe struct {
	slot   ir.Slot
	parent int // an earlier probe, or noProbe for the slot itself
	key    string
	value  any // in the current line
}

const noProbe = -1

// need is a field without which a line is some other message. If it has a text, the field must be that.
type need struct {
	probe int
	text  string
}

func (in *instance) needsOf(slot ir.Slot, parent int, p *ir.Pattern) (needs []need) {
	if p == nil || p.Form != ir.ObjectPattern && p.Form != "all" {
		return nil
	}
	for i, part := range p.Parts {
		if p.Form == "all" {
			needs = append(needs, in.needsOf(slot, parent, part)...)
			continue
		}
		if m := (pattern.Matcher{Types: in.matcher.Types}); m.Value(part, pattern.Absent) != pattern.Different {
			continue
		}
		n := slices.IndexFunc(in.probes, func(old probe) bool { return old.slot == slot && old.parent == parent && old.key == p.Keys[i] })
		if n < 0 {
			n, in.probes = len(in.probes), append(in.probes, probe{slot: slot, parent: parent, key: p.Keys[i]})
		}
		own := need{probe: n}
		if part.Form == ir.LiteralPattern {
			own.text, _ = part.Value.(string)
		}
		needs = append(append(needs, own), in.needsOf(slot, n, part)...)
	}
	return needs
}

func (in *instance) probe(s *seen) {
	for i := range in.probes {
		p := &in.probes[i]
		if p.value = s.slots[p.slot]; p.parent != noProbe {
			p.value = in.probes[p.parent].value
		}
		p.value = pattern.Field(p.value, p.key)
	}
}

func (in *instance) couldMatch(o *observer) bool {
	for _, n := range o.needs {
		value := in.probes[n.probe].value
		if text, _ := value.(string); pattern.IsAbsent(value) || n.text != "" && text != n.text {
			return false
		}
	}
	return true
}
