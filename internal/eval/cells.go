package eval

import (
	"fmt"
	"math"
	"slices"

	"github.com/agentthread/agentthread/internal/ir"
)

// cell holds a variable of an open state, or an entry of a map in one. A map has a cell for each entry that
// was written by itself, so a step costs the same however many entries there are.
type cell struct {
	key, value ir.Value
	number     int      // of the key
	entries    *entries // they override those of the value
	origin     any
	unknown    bool
}

// found is a value, with the cell that it is or lies in.
type found struct {
	*cell
	part    ir.Value
	isWhole bool
}

// finder returns nil unless e is a variable, or entries of one.
func (o *Open) finder(e *ir.Expr) func(*frame) found {
	if e.Op == ir.OpVar {
		c := o.vars[e.Var.Index]
		return func(*frame) found { return found{c, c.value, true} }
	}
	if e.Op != ir.OpLookup {
		return nil
	}
	outer := o.finder(e.Args[0])
	if outer == nil {
		return nil
	}
	keyOf := o.builder.value(e.Args[1])
	return func(f *frame) found {
		at, key := outer(f), keyOf(f)
		if at.isWhole && at.entries != nil {
			if c := at.entries.find(o.number(e.Args[1].Type, key)); c != nil {
				return found{c, c.value, true}
			}
		}
		return found{at.cell, o.entry(e, e.Args[0].Type, at.part, key), false}
	}
}

func (o *Open) number(t *ir.Type, key ir.Value) int {
	if t.IsScalar() {
		return key.N
	}
	if t.Kind == ir.Optional && t.Elem.IsScalar() {
		if len(key.Items) == 0 {
			return math.MinInt
		}
		return key.Items[0].N
	}
	text := fmt.Sprint(key)
	if _, known := o.keys[text]; !known {
		o.keys[text] = len(o.keys)
	}
	return o.keys[text]
}

func (o *Open) read(t *ir.Type, at found) ir.Value {
	if o.Unknown = o.Unknown || at.unknown; at.origin != nil {
		o.Origins = append(o.Origins, at.origin)
	}
	if !at.isWhole || at.entries == nil {
		return at.part
	}
	entries := at.entries.all()
	slices.SortFunc(entries, func(a, b *cell) int { return t.Key.Compare(a.key, b.key) })
	whole := ir.Value{Items: slices.Clone(at.part.Items)}
	for _, c := range entries {
		putEntry(t, &whole, c.key, o.read(t.Elem, found{c, c.value, true}))
	}
	return whole
}

// Assignment is a write that has been computed, and not yet made.
type Assignment struct {
	Var     *ir.Var
	Unknown bool

	path    []*ir.Expr
	keys    []ir.Value // one for each selection of the path
	value   ir.Value
	isDoubt bool // it is not made, but would have been had an unknown value been otherwise
}

// Assigner compiles a write. Its function reports false if the write changes nothing.
func (o *Open) Assigner(w ir.Write) func() (Assignment, bool) {
	v, path := w.Place.Path()
	value, when, keys := o.Value(w.Value), func() ir.Value { return ir.BoolValue(true) }, make([]func() ir.Value, len(path))
	if w.When != nil {
		when = o.Value(w.When)
	}
	for i, selection := range path {
		if len(selection.Args) > 1 {
			keys[i] = o.Value(selection.Args[1])
		}
	}
	return func() (Assignment, bool) {
		o.Begin()
		a := Assignment{Var: v, path: path, isDoubt: when().N == 0}
		if a.isDoubt && !o.Unknown {
			return a, false
		}
		a.keys = o.frame.alloc(len(path))[:len(path)]
		for i, key := range keys {
			if key != nil {
				a.keys[i] = key()
			}
		}
		if !a.isDoubt {
			a.value = value()
		}
		a.Unknown = o.Unknown
		return a, true
	}
}

// change remembers the other side of a write.
type change struct {
	at    *cell
	other cell
}

// Assign makes a write, and marks what it changes with an origin.
func (o *Open) Assign(a Assignment, origin any) {
	o.epoch++
	c, t, depth := o.vars[a.Var.Index], a.Var.Type, 0
	for ; depth < len(a.path) && a.path[depth].Op == ir.OpLookup; depth, t = depth+1, t.Elem {
		key := a.keys[depth]
		n := o.number(t.Key, key)
		next := c.entries.find(n)
		if next == nil {
			entry := o.entry(a.path[depth], t, c.value, key)
			if depth == len(a.path)-1 && !a.isDoubt && a.Unknown == c.unknown && entry.Equal(a.value) {
				return
			}
			if c.entries == nil {
				c.entries = &entries{}
			}
			next = &cell{key: detached(key), number: n, value: entry, origin: c.origin, unknown: c.unknown}
			c.entries.add(next)
		}
		c = next
	}
	after := *c
	if after.unknown = a.Unknown || c.unknown && depth < len(a.path); !a.isDoubt {
		after.value, after.entries = o.updated(c.value, a.path[depth:], a.keys[depth:], detached(a.value)), nil
	}
	if c.entries != nil || !after.value.Equal(c.value) {
		after.origin = origin
	}
	if o.Undoes {
		o.changes = append(o.changes, change{c, *c})
	}
	*c = after
}

func (o *Open) updated(old ir.Value, path []*ir.Expr, keys []ir.Value, v ir.Value) ir.Value {
	if len(path) == 0 {
		return v
	}
	e, i, result := path[0], path[0].Index, ir.Value{Items: slices.Clone(old.Items)}
	switch t := e.Args[0].Type; e.Op {
	case ir.OpLookup:
		putEntry(t, &result, detached(keys[0]), o.updated(o.entry(e, t, old, keys[0]), path[1:], keys[1:], v))
		return result
	case ir.OpAt:
		i = keys[0].N
		checkIndex(e, i, len(old.Items))
	case ir.OpUnwrap:
		checkPresent(e, len(old.Items))
	}
	result.Items[i] = o.updated(old.Items[i], path[1:], keys[1:], v)
	return result
}

// Toggle takes back the writes since the last Settle, or makes them again.
func (o *Open) Toggle() {
	o.epoch++
	slices.Reverse(o.changes)
	for i := range o.changes {
		c := &o.changes[i]
		*c.at, c.other = c.other, *c.at
	}
}

// Settle ends a step.
func (o *Open) Settle() { o.changes = o.changes[:0] }
