package wire

import "github.com/agentthread/agentthread/internal/eval"

// calls holds the requests of a link by their ids.
type calls struct {
	wholes    [2]map[int]*request // by side, the latest on any connection
	others    [2]map[eval.Identity]*request
	displaced map[callKey]*request // the latest on one connection, since another has used its id
}

type callKey struct {
	conn *connection
	side int
	id   eval.Identity
}

// find gives the latest request of a side with some id, or nil. If conn is nil, that may be on any connection.
func (c *calls) find(conn *connection, side int, id eval.Identity) (r *request) {
	if n, isWhole := id.Whole(); isWhole {
		r = c.wholes[side][n]
	} else {
		r = c.others[side][id]
	}
	if r == nil || conn == nil || r.conn == conn {
		return r
	}
	return c.displaced[callKey{conn, side, id}]
}

func (c *calls) add(r *request) {
	side := sideOf(r.from)
	if old := c.find(nil, side, r.id); old != nil && old.conn != r.conn {
		put(&c.displaced, callKey{old.conn, side, r.id}, old)
	}
	if n, isWhole := r.id.Whole(); isWhole {
		put(&c.wholes[side], n, r)
	} else {
		put(&c.others[side], r.id, r)
	}
}

func put[K comparable](requests *map[K]*request, key K, r *request) {
	if *requests == nil {
		*requests = map[K]*request{}
	}
	(*requests)[key] = r
}
