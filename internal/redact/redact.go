// Package redact takes credentials out of recorded lines.
//
// Each becomes a digest of the same JSON type, under a key that is never stored. Equal secrets thus stay equal, different ones
// stay different, and none can be found by guessing.
package redact

import (
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/agentthread/agentthread/internal/capture"
)

const marker = "redacted-"

// Redactor serves one recording, and one goroutine at a time.
type Redactor struct {
	key   []byte
	known []string // secrets to look for in prose, the longest first

	isChanged bool              // the message at hand
	mirrors   map[string]string // what became of its values, if headers may repeat them
}

// New draws a key.
func New() *Redactor { return &Redactor{key: []byte(rand.Text())} }

// Line changes the message in place, and drops Raw if it does. The headers are replaced, since lines share them.
func (r *Redactor) Line(line *capture.Line) {
	if r.isChanged, r.mirrors = false, nil; line.Headers != nil {
		r.mirrors = map[string]string{}
	}
	line.Message = r.value(line.Message, "", ordinary)
	line.Headers = maps.Clone(line.Headers)
	for name, value := range line.Headers {
		if text, is := value.(string); is {
			line.Headers[name] = r.header(name, text)
		}
	}
	line.Text = r.hideKnown(r.text(line.Text))
	if len(r.known) > 0 {
		r.searchProse(line.Message, "")
	}
	if r.isChanged {
		line.Raw = nil
	}
}

// searchProse hides the secrets seen so far where they are quoted. Other values are left, since a rule may compare one with an earlier line's.
func (r *Redactor) searchProse(v any, key string) any {
	switch v := v.(type) {
	case string:
		if slices.Contains(prose, key) {
			return r.note(v, r.hideKnown(v))
		}
	case []any:
		for i, item := range v {
			v[i] = r.searchProse(item, key)
		}
	case map[string]any:
		for name, field := range v {
			v[name] = r.searchProse(field, name)
		}
	}
	return v
}

func (r *Redactor) digest(secret string) []byte {
	mac := hmac.New(sha256.New, r.key)
	mac.Write([]byte(secret))
	return mac.Sum(nil)
}

func (r *Redactor) hide(secret string) string {
	if secret == "" || secret == "true" || secret == "false" || strings.HasPrefix(secret, marker) {
		return secret
	}
	return fmt.Sprintf("%s%x", marker, r.digest(secret)[:8])
}

// credential keeps the scheme of an Authorization value, so that the token equals itself elsewhere.
func (r *Redactor) credential(text string) string {
	const mostKnown, shortestKnown = 256, 8
	scheme, secret, _ := strings.Cut(text, " ")
	if !slices.Contains([]string{"bearer", "basic", "dpop", "token"}, strings.ToLower(scheme)) {
		secret = text
	}
	if len(secret) >= shortestKnown && len(r.known) < mostKnown && !slices.Contains(r.known, secret) {
		r.known = append(r.known, secret)
		slices.SortFunc(r.known, func(a, b string) int { return len(b) - len(a) })
	}
	return text[:len(text)-len(secret)] + r.hide(secret)
}

// place is what the keys above a value say of it.
type place uint8

const (
	ordinary place = iota
	sealed
	described // in a schema or the like, whose shape must stay
)

func (r *Redactor) value(v any, key string, at place) any {
	if isHandle(key) {
		if text, is := v.(string); is {
			r.note(text, text)
		}
		if _, isObject := v.(map[string]any); !isObject {
			return v
		}
	}
	switch v := v.(type) {
	case string:
		return r.note(v, r.stringAt(v, key, at))
	case json.Number:
		if at != sealed {
			r.note(string(v), string(v))
			return v
		}
		digits, _ := strconv.ParseInt(fmt.Sprintf("%x", r.digest(string(v))[:6]), 16, 64) // 48 bits, which a double holds
		return json.Number(r.note(string(v), strconv.FormatInt(digits, 10)))
	case []any:
		r.array(v, key, at)
	case map[string]any:
		r.object(v, key, at)
	}
	return v
}

func (r *Redactor) note(before, after string) string {
	r.isChanged = r.isChanged || before != after
	if _, has := r.mirrors[before]; r.mirrors != nil && (!has || before != after) {
		r.mirrors[before] = after
	}
	return after
}

func (r *Redactor) stringAt(text, key string, at place) string {
	switch {
	case at == sealed && key == "env": // most are no secrets, so they are not looked for elsewhere
		return r.hide(text)
	case at == sealed:
		return r.credential(text)
	}
	return r.text(text)
}

func (r *Redactor) array(items []any, key string, at place) {
	previous := ""
	for i, item := range items {
		itemAt := at
		isFlagValue, isPairValue := strings.HasPrefix(previous, "-") && !strings.Contains(previous, "="), key == "headers" && i == 1
		if at == ordinary && (isFlagValue || isPairValue) && isSecret(previous) {
			itemAt = sealed
		}
		previous, _ = item.(string)
		items[i] = r.value(item, key, itemAt)
	}
}

func (r *Redactor) object(fields map[string]any, key string, at place) {
	// A name and a value, as in a list of headers, or a JSON Patch.
	var pairName string
	if _, has := fields["value"]; has {
		for _, label := range []string{"path", "key", "name"} {
			if name, is := fields[label].(string); is {
				pairName = path.Base(name)
			}
		}
	}
	for name, v := range fields {
		role, fieldAt := name, at
		if name == "value" && pairName != "" {
			role = pairName
		}
		_, isText := v.(string)
		switch {
		case isSecret(role) && (at != described || isText):
			fieldAt = sealed
		case at == sealed && (slices.Contains(kinds, fold(name)) || pairName != "" && name != "value"):
			fieldAt = ordinary
		case at == ordinary && key == "env" && (pairName == "" || name == "value"):
			role, fieldAt = key, sealed
		case at == ordinary && endsInAny(fold(name), descriptions...):
			fieldAt = described
		}
		fields[name] = r.value(v, role, fieldAt)
	}
}

func (r *Redactor) header(name, value string) string {
	if isHandle(name) {
		return value
	}
	// MCP repeats some of a message's values in headers, and they have to agree afterwards too.
	if strings.HasPrefix(name, "mcp-") {
		const before, after = "=?base64?", "?="
		if mirror, has := r.mirrors[value]; has {
			return mirror
		}
		plain, err := base64.StdEncoding.DecodeString(strings.TrimSuffix(strings.TrimPrefix(value, before), after))
		if mirror, has := r.mirrors[string(plain)]; has && err == nil && strings.HasPrefix(value, before) {
			return before + base64.StdEncoding.EncodeToString([]byte(mirror)) + after
		}
	}
	if isSecret(name) {
		return r.credential(value)
	}
	return r.text(value)
}
