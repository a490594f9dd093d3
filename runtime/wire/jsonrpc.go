package wire

import (
	"encoding/json"
	"fmt"

	"github.com/agentthread/agentthread/internal/ir"
	"github.com/agentthread/agentthread/internal/pattern"
)

// framingFaults holds a message to JSON-RPC 2.0, if its protocol uses that.
func framingFaults(w *ir.Wire, s *seen) []*Finding {
	if !w.IsJSONRPC || s.line.Event != "" {
		return nil
	}
	rule, summary := framingFault(s.slots[ir.MessageSlot], s.kind)
	// The body of an HTTP error is whatever the web server likes.
	if rule == "" || s.line.Status >= 300 {
		return nil
	}
	return []*Finding{newFinding("json_rpc."+rule, "schema", w.JSONRPC, summary)}
}

func framingFault(message any, k kind) (rule, summary string) {
	field := func(keys ...string) any { return pattern.Field(message, keys...) }
	isText := func(v any) bool { _, is := v.(string); return is }
	id, params := field("id"), field("params")
	_, idIsNumber := id.(json.Number)
	_, paramsAreObject := params.(map[string]any)
	_, paramsAreArray := params.([]any)
	hasResult, hasError := !pattern.IsAbsent(field("result")), !pattern.IsAbsent(field("error"))
	switch {
	case k == otherKind:
		return "kind", "the message has no method, result or error"
	case !pattern.Equal(field("jsonrpc"), "2.0"):
		return "version", fmt.Sprintf(`jsonrpc is %s; expected "2.0"`, pattern.Brief(field("jsonrpc")))
	case pattern.IsPresent(id) && !isText(id) && !idIsNumber:
		return "id", fmt.Sprintf("id is %s; expected a string or a number", pattern.Brief(id))
	case k != responseKind && !isText(field("method")):
		return "method", fmt.Sprintf("method is %s; expected a string", pattern.Brief(field("method")))
	case k != responseKind && (hasResult || hasError):
		return "kind", "the message has a method, and also a result or an error"
	case k != responseKind && !pattern.IsAbsent(params) && !paramsAreObject && !paramsAreArray:
		return "params", fmt.Sprintf("params is %s; expected an object or an array", pattern.Brief(params))
	case hasResult && hasError:
		return "kind", "the response has both a result and an error"
	case hasResult && pattern.IsAbsent(id):
		return "id", "the result has no id"
	case hasError && (!pattern.IsInteger(field("error", "code")) || !isText(field("error", "message"))):
		return "error", fmt.Sprintf("error is %s; expected an integer code and a message", pattern.Brief(field("error")))
	}
	return "", ""
}
