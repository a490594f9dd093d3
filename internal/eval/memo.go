package eval

import (
	"slices"

	"github.com/agentthread/agentthread/internal/ir"
)

// A step depends only on the variables that its action names, and most actions name few.
// So a machine remembers what an action made of those bits, and reuses that in every state that shares them.

const (
	memoWords   = 1 << 20 // past this, a machine forgets everything
	trialMisses = 1 << 13 // past this, an action is remembered only while that pays
)

// memo holds entries of: the action's index, the bits before, the number of words after, and those words.
type memo struct {
	at      map[uint64]int // by hash. A collision only replaces an entry.
	entries []uint64
	balance []int // by action: hits less misses
	key     []uint64
}

func namedBy(m *ir.Model, a *ir.Action) []uint64 {
	var vars []*ir.Var
	for _, e := range a.Expressions() {
		vars = append(vars, e.Reads()...)
	}
	return m.Mask(vars)
}

// recall appends the steps of the i-th action to m.out.
func (m *Machine) recall(i int, a *action) {
	c, state := &m.memo, m.state
	if c.at == nil {
		c.at, c.balance, c.key = map[uint64]int{}, make([]int, len(m.actions)), make([]uint64, 1+len(state))
	}
	if c.balance[i] < -trialMisses {
		m.choose(a, a.params)
		return
	}
	const odd = 0x9e3779b97f4a7c15
	hash := uint64(i) * odd
	c.key[0] = uint64(i)
	for w, word := range state {
		c.key[1+w] = word & a.named[w]
		hash = (hash ^ hash>>29 ^ c.key[1+w]) * odd
	}
	if at, isKnown := c.at[hash]; isKnown && slices.Equal(c.entries[at:at+len(c.key)], c.key) {
		c.balance[i]++
		at += len(c.key)
		for after := c.entries[at+1:][:c.entries[at]]; len(after) > 0; after = after[len(state):] {
			for w, word := range state {
				m.out = append(m.out, word&^a.named[w]|after[w]&a.named[w])
			}
		}
		return
	}
	c.balance[i]--
	before := len(m.out)
	if m.choose(a, a.params); len(c.entries) > memoWords {
		clear(c.at)
		c.entries = c.entries[:0]
	}
	c.at[hash] = len(c.entries)
	c.entries = append(append(append(c.entries, c.key...), uint64(len(m.out)-before)), m.out[before:]...)
}
