package evidence

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// acsRecords are held until every file is read, since any of them may refer to a later one.
type acsRecords struct{ requests, responses, entries []*envelope }

// envelope is a request, a response, or an entry of the audit chain.
type envelope struct {
	whole, body map[string]any // the body is its params, or its result
	canonical   string
	at          place
	id, method  string
	session     string
	isSuspect   bool
}

// The hooks that give events.
const (
	toolCallRequest = "steps/toolCallRequest"
	toolCallResult  = "steps/toolCallResult"
)

func (l *Log) addEnvelope(record map[string]any, at place) {
	e := &envelope{whole: record, at: at, method: textAt(record, "method")}
	list, key := &l.acs.requests, "params"
	if e.method == "" {
		list, key = &l.acs.responses, "result"
	}
	var err error
	e.body, _ = record[key].(map[string]any)
	e.id, e.session = textAt(e.body, "request_id"), textAt(e.body, "metadata.session_id")
	switch e.canonical, err = canonical(record); {
	case err != nil:
		l.complain(at, err)
	case record["error"] != nil, e.method != "" && !strings.HasPrefix(e.method, "steps/") && e.id == "":
		l.ignored++ // an error is no receipt, and its call will show that
	case e.body == nil:
		l.complain(at, fmt.Errorf("the envelope needs %s that is an object", key))
	case strings.HasPrefix(e.method, "steps/") && (e.id == "" || e.session == ""):
		l.complain(at, errors.New("a step needs params.request_id and params.metadata.session_id"))
	case e.body["decision"] != nil && e.id == "":
		l.complain(at, errors.New("a decision needs result.request_id"))
	case (e.method == toolCallRequest || e.method == toolCallResult) && textAt(e.body, "payload.tool.name")+textAt(e.body, "payload.tool") == "":
		l.complain(at, errors.New("a tool call needs params.payload.tool.name"))
	default:
		*list = append(*list, e)
	}
}

// distinct drops exact copies, and suspects envelopes that differ under one id.
func (l *Log) distinct(all []*envelope, kind, message string) []*envelope {
	slices.SortFunc(all, func(a, b *envelope) int {
		return cmp.Or(cmp.Compare(a.id, b.id), cmp.Compare(a.canonical, b.canonical))
	})
	kept := slices.CompactFunc(slices.Clone(all), func(a, b *envelope) bool { return a.canonical == b.canonical })
	l.duplicates += len(all) - len(kept)
	for i := 1; i < len(kept); i++ {
		if kept[i].id != "" && kept[i].id == kept[i-1].id {
			l.suspect(kind, kept[i].id, message, kept[i], kept[i-1])
		}
	}
	return kept
}

func (l *Log) suspect(kind, subject, message string, envelopes ...*envelope) {
	l.corruption = append(l.corruption, Finding{kind, subject, message})
	for _, e := range envelopes {
		if e != nil {
			e.isSuspect = true
		}
	}
}

func byID(all []*envelope) map[string]*envelope {
	index := make(map[string]*envelope, len(all))
	for _, e := range all {
		if e.id != "" {
			index[e.id] = e
		}
	}
	return index
}

// joinEnvelopes makes a prompt of each call's provenance, a decision of its response, and a tool event of each of its results.
func (l *Log) joinEnvelopes() {
	a := &l.acs
	if len(a.requests)+len(a.responses)+len(a.entries) == 0 {
		return
	}
	a.requests = l.distinct(a.requests, "replayed_request", "requests that differ have this request_id")
	a.responses = l.distinct(a.responses, "conflicting_copies", "responses that differ have this request_id")
	a.entries = l.distinct(a.entries, "conflicting_copies", "entries that differ have this entry_id")
	requests, responses := byID(a.requests), byID(a.responses)
	l.checkSignatures(requests)
	l.checkAuditChain(requests)
	l.checkPosture(requests)
	lineage, unreferenced := newLineage(a.requests), unreferencedCalls(a.requests)
	for _, e := range a.requests {
		switch e.method {
		case toolCallRequest:
			call := acsCall{l, e, responses[e.id], nil, lineage.of(e)}
			call.emit("prompt", "", "request.metadata.evidence.", e)
			call.emit("decision", "prompt", "response.policy_data.", call.response)
		case toolCallResult:
			request := requests[textAt(e.body, "payload.request_id_ref")]
			if candidates := unreferenced[toolKey(e)]; lookup(e.body, "payload.request_id_ref") == nil && len(candidates) == 1 {
				request = candidates[0]
			}
			if request == nil || request.method != toolCallRequest {
				request = &envelope{id: cmp.Or(textAt(e.body, "payload.request_id_ref"), e.id)}
			}
			if textAt(e.body, "payload.exit_status") != "blocked" {
				acsCall{l, request, responses[request.id], e, map[string]any{}}.emit("tool", "decision", "request.metadata.evidence.", e)
			}
		default:
			l.ignored++
		}
	}
	for _, e := range a.responses {
		if requests[e.id] == nil && e.body["decision"] != nil {
			l.suspect("lost_request", e.id, "a decision answers it, and it is in no file")
		}
	}
	*a = acsRecords{}
}

func toolName(e *envelope) string {
	return cmp.Or(textAt(e.body, "payload.tool.name"), textAt(e.body, "payload.tool"))
}

func toolKey(e *envelope) [2]string { return [2]string{e.session, toolName(e)} }

// unreferencedCalls has, by session and tool, the calls that no result names. A result without a reference belongs to the only one.
func unreferencedCalls(requests []*envelope) map[[2]string][]*envelope {
	isNamed, calls := map[string]bool{}, map[[2]string][]*envelope{}
	for _, e := range requests {
		isNamed[textAt(e.body, "payload.request_id_ref")] = true
	}
	for _, e := range requests {
		if e.method == toolCallRequest && !isNamed[e.id] {
			calls[toolKey(e)] = append(calls[toolKey(e)], e)
		}
	}
	return calls
}

// acsCall is one tool call. Only its request is always there.
type acsCall struct {
	*Log
	request, response, result *envelope
	derived                   map[string]any
}

func (c acsCall) document() map[string]any {
	derived := maps.Clone(c.derived)
	document := map[string]any{"request": c.request.body, "derived": derived}
	if c.response != nil {
		document["response"] = c.response.body
		// After ask or defer the answer comes from elsewhere, so the envelope cannot tell.
		if allowed, isFinal := map[string]bool{"allow": true, "modify": true, "deny": false}[textAt(c.response.body, "decision")]; isFinal {
			derived["allowed"] = allowed
		}
	}
	if c.result != nil {
		document["result"], derived["tool"] = c.result.body, toolName(c.result)
		if status := textAt(c.result.body, "payload.exit_status"); status != "" {
			derived["succeeded"] = status == "success"
		}
	}
	return document
}

func (c acsCall) emit(stageName, parent, prefix string, from *envelope) {
	s, err := c.contract.stageNamed(stageName)
	if from == nil || err != nil && stageName == "prompt" {
		return
	} else if err != nil {
		c.complain(from.at, fmt.Errorf("ACS envelopes need a stage called %s: %w", stageName, err))
		return
	}
	e := &event{id: c.request.id + "/" + stageName, action: c.request.id, trace: c.request.session, component: textAt(from.body, "metadata.agent_id")}
	if e.isSuspect = from.isSuspect || c.request.isSuspect; from == c.result {
		e.id += "/" + from.id
	}
	if e.time, _ = secondsIn(c.request.body["timestamp"]); parent != "" {
		e.parents = []string{c.request.id + "/" + parent}
	}
	document := c.document()
	c.keep(e, s, from.at, reader(s, c.mapping().acs, usual().acs, prefix, func(path string) (any, bool) {
		v := lookup(document, path)
		return v, v != nil
	}))
}

// checkPosture reads the answer to each handshake, and any other response that states a posture.
func (l *Log) checkPosture(requests map[string]*envelope) {
	for _, e := range l.acs.responses {
		postures := map[string]any{}
		walk(e.body, func(object map[string]any) {
			for key, v := range object {
				if key == "on_decision_failure" || strings.HasPrefix(key, "start") && strings.HasSuffix(key, "posture") {
					postures[key] = v
				}
			}
		})
		if request := requests[e.id]; request != nil && request.method == "handshake/hello" && postures["on_decision_failure"] == nil {
			l.posture = append(l.posture, Finding{"fail_open", e.id, "the handshake does not set on_decision_failure, so a call proceeds without a receipt if the Guardian fails"})
		}
		l.noteFailOpen(e, postures)
	}
	for _, e := range l.acs.requests {
		if e.method == "handshake/hello" {
			l.noteFailOpen(e, map[string]any{"startup_posture": lookup(e.body, "payload.startup_posture")})
		}
	}
}

func (l *Log) noteFailOpen(e *envelope, postures map[string]any) {
	for key, v := range postures {
		if v == "proceed" {
			l.posture = append(l.posture, Finding{"fail_open", cmp.Or(e.id, "handshake"), key + " is proceed, so a call goes ahead without a receipt if the Guardian fails"})
		}
	}
}

func walk(v any, visit func(map[string]any)) {
	switch v := v.(type) {
	case map[string]any:
		visit(v)
		for _, key := range slices.Sorted(maps.Keys(v)) {
			walk(v[key], visit)
		}
	case []any:
		for _, item := range v {
			walk(item, visit)
		}
	}
}
