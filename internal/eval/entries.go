package eval

import (
	"maps"
	"slices"
)

// entries holds the cells of a map by the numbers of their keys. Most maps have few, and the rest are asked for one key many times in a row.
type entries struct {
	recent []*cell
	older  map[int]*cell // all of them, once there are too many to look through
}

const fewEntries = 6

// find may be called on nil.
func (e *entries) find(number int) *cell {
	if e == nil {
		return nil
	}
	for _, c := range e.recent {
		if c.number == number {
			return c
		}
	}
	c := e.older[number]
	if c != nil {
		e.recent[0], e.recent[1] = c, e.recent[0]
	}
	return c
}

func (e *entries) add(c *cell) {
	if e.older == nil && len(e.recent) < fewEntries {
		e.recent = append(e.recent, c)
		return
	}
	if e.older == nil {
		e.older = map[int]*cell{}
		for _, old := range e.recent {
			e.older[old.number] = old
		}
		e.recent = e.recent[:2]
	}
	e.older[c.number], e.recent[0], e.recent[1] = c, c, e.recent[0]
}

func (e *entries) all() []*cell {
	if e.older == nil {
		return slices.Clone(e.recent)
	}
	return slices.Collect(maps.Values(e.older))
}
