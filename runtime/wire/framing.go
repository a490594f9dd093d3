package wire

import (
	"cmp"
	"fmt"
	"hash/maphash"
	"strings"

	"github.com/agentthread/agentthread/internal/capture"
	"github.com/agentthread/agentthread/internal/eval"
	"github.com/agentthread/agentthread/internal/ir"
	"github.com/agentthread/agentthread/internal/pattern"
)

// seen is one message or event, with what framing says of it.
type seen struct {
	line    *capture.Line
	slots   pattern.Line
	kind    kind
	request *request // that it is, answers or is streamed under; may be nil
	origin  *origin
}

type kind uint8

const (
	otherKind kind = iota
	requestKind
	notificationKind
	responseKind
)

func kindOf(message any) kind {
	has := func(key string) bool { return !pattern.IsAbsent(pattern.Field(message, key)) }
	switch {
	case has("method") && has("id"):
		return requestKind
	case has("method"):
		return notificationKind
	case has("result") || has("error"):
		return responseKind
	}
	return otherKind
}

// request is the line that started an exchange: a JSON-RPC request, or else whatever opened a stream.
type request struct {
	*origin
	id               eval.Identity
	message, headers any
	stream, verb     string
	answeredAt       int // zero until it is
}

// connection is a pipe, or one client's dealings with an HTTP server.
type connection struct {
	name  string
	heard [2]int // by side: it has answered the other's request of this number, so it has read that far
}

type callKey struct {
	conn *connection
	side int
	id   eval.Identity
}

// link is all the lines with one conn. Over HTTP, it can hold several connections.
type link struct {
	first, latest *connection
	opened        int
	sessions      map[string]*connection
	streams       map[string]*request
}

type framer struct {
	links  map[[2]string]*link  // by protocol and conn
	calls  map[callKey]*request // under its own connection, and its link's first
	events map[uint64]bool
	seed   maphash.Seed
	count  int          // of the messages so far
	words  pattern.Line // the latest text in each slot
}

func newFramer() *framer {
	return &framer{links: map[[2]string]*link{}, calls: map[callKey]*request{}, events: map[uint64]bool{}, seed: maphash.MakeSeed()}
}

func sideOf(from string) int {
	if from == capture.Server {
		return 1
	}
	return 0
}

func (f *framer) linkOf(line *capture.Line) *link {
	key := [2]string{line.Protocol, line.Conn}
	if f.links[key] == nil {
		first := &connection{name: line.Conn}
		f.links[key] = &link{first: first, latest: first, sessions: map[string]*connection{}, streams: map[string]*request{}}
	}
	return f.links[key]
}

func transportOf(w *ir.Wire, line *capture.Line) string {
	switch {
	case line.Transport != "":
		return line.Transport
	case line.Headers != nil || line.Status != 0 || line.Stream != "" || strings.HasPrefix(line.Conn, capture.HTTP):
		return capture.HTTP
	case len(w.Transports) == 1:
		return w.Transports[0]
	}
	return capture.Stdio
}

// setWord reuses the slot's latest value if it can, which spares an allocation. An empty word is absent.
func (f *framer) setWord(s *seen, slot ir.Slot, word string) {
	if latest, _ := f.words[slot].(string); word == "" {
		s.slots[slot] = pattern.Absent
		return
	} else if latest != word {
		f.words[slot] = word
	}
	s.slots[slot] = f.words[slot]
}

// view changes nothing, so a line can be tried in several ways.
func (f *framer) view(w *ir.Wire, line *capture.Line, message any, from string, isBatched bool) *seen {
	s, transport := &seen{line: line, kind: kindOf(message)}, transportOf(w, line)
	for slot := range s.slots {
		s.slots[slot] = pattern.Absent
	}
	s.slots[ir.BatchedSlot] = isBatched
	f.setWord(s, ir.ProtocolSlot, cmp.Or(w.Protocol, line.Protocol))
	f.setWord(s, ir.FromSlot, from)
	f.setWord(s, ir.TransportSlot, transport)
	f.setWord(s, ir.EventSlot, line.Event)
	f.setWord(s, ir.StreamSlot, line.Stream)
	f.setWord(s, ir.VerbSlot, line.Verb)
	if line.Event == "" {
		s.slots[ir.MessageSlot] = message
	}
	if line.Headers != nil {
		s.slots[ir.HeadersSlot] = line.Headers
	}
	if line.Status != 0 {
		s.slots[ir.StatusSlot] = pattern.Number(line.Status)
	}
	s.origin = &origin{line: line.Number, order: f.count + 1, from: from, isOrdered: transport == capture.Stdio}
	f.correlate(w, s)
	s.slots[ir.ConnSlot], s.origin.request = s.origin.conn.name, s.request
	if r := s.request; r != nil {
		s.slots[ir.ExchangeSlot] = pattern.Number(r.order)
		f.setWord(s, ir.VerbSlot, r.verb)
		if r.origin != s.origin {
			s.slots[ir.RequestSlot], s.slots[ir.RequestHeadersSlot] = r.message, r.headers
		}
	}
	return s
}

func (f *framer) correlate(w *ir.Wire, s *seen) {
	l, line, message := f.linkOf(s.line), s.line, s.slots[ir.MessageSlot]
	id := pattern.Field(message, "id")
	session, _ := line.Headers[w.SessionHeader].(string)
	streamed, conn := l.streams[line.Stream], l.sessions[session]
	switch {
	case streamed != nil:
		conn = streamed.conn
	case !s.origin.isOrdered && matchesAny(w.Opens, w.Version, &s.slots) && l.opened > 0:
		conn = &connection{name: fmt.Sprintf("%s#%d", line.Conn, l.opened+1)}
	}
	switch {
	case s.kind == responseKind && pattern.IsPresent(id):
		key := callKey{conn, 1 - sideOf(s.origin.from), pattern.Identify(id)}
		if conn == nil {
			key.conn, key.side = l.first, key.side+anyConnection
		}
		if s.request = f.calls[key]; streamed != nil && streamed.id == key.id && streamed.from != s.origin.from {
			s.request = streamed
		}
	case s.kind == requestKind, streamed == nil && line.Stream != "" && s.origin.from == capture.Client && line.Event != capture.Close:
		s.request = &request{origin: s.origin, message: message, headers: s.slots[ir.HeadersSlot], stream: line.Stream, verb: line.Verb}
		if s.kind == requestKind {
			s.request.id = pattern.Identify(id)
		}
	default:
		s.request = streamed
	}
	if conn == nil && s.request != nil {
		conn = s.request.conn
	}
	if s.origin.conn = conn; conn == nil {
		s.origin.conn = l.latest
	}
}

// anyConnection is added to the side in the key of a link's latest request with some id.
const anyConnection = 2

func (f *framer) record(w *ir.Wire, s *seen) {
	l, r, conn, side := f.linkOf(s.line), s.request, s.origin.conn, sideOf(s.origin.from)
	if f.count++; !s.origin.isOrdered && matchesAny(w.Opens, w.Version, &s.slots) {
		l.latest = conn
		l.opened++
	}
	if session, _ := s.line.Headers[w.SessionHeader].(string); session != "" && l.sessions[session] == nil && s.origin.from == capture.Server {
		l.sessions[session] = conn
	}
	if r == nil {
		return
	}
	if s.line.Stream != "" && l.streams[s.line.Stream] == nil && r.from == capture.Client {
		l.streams[s.line.Stream] = r
	}
	switch {
	case s.kind == requestKind:
		f.calls[callKey{conn, side, r.id}], f.calls[callKey{l.first, side + anyConnection, r.id}] = r, r
	case r.answeredAt == 0 && r.from != s.origin.from && (s.kind == responseKind || s.line.Event == capture.Response):
		r.answeredAt, conn.heard[side] = s.origin.order, max(conn.heard[side], r.order)
	}
}

// answerer names the sender of a response, and returns "" for any other line.
func (f *framer) answerer(line *capture.Line, message any) string {
	if kindOf(message) != responseKind {
		return ""
	}
	first, id := f.linkOf(line).first, pattern.Identify(pattern.Field(message, "id"))
	ours, theirs := f.calls[callKey{first, anyConnection, id}], f.calls[callKey{first, 1 + anyConnection, id}]
	if theirs != nil && theirs.answeredAt == 0 && (ours == nil || ours.answeredAt != 0 || theirs.order > ours.order) {
		return capture.Client
	}
	return capture.Server
}

// isRedelivery reports whether a stream that was resumed sends an event again, and remembers the event.
func (f *framer) isRedelivery(s *seen) bool {
	if s.line.EventID == "" || s.line.Event != "" {
		return false
	}
	digest := maphash.String(f.seed, pattern.Text([]any{s.origin.conn.name, s.line.EventID, s.line.Message, s.slots[ir.MessageSlot]}))
	isOld := f.events[digest]
	f.events[digest] = true
	return isOld
}
