package redact

import (
	"regexp"
	"slices"
	"strings"
)

// Each pattern starts with a literal, so that a long text costs little more than a search for it.
var shapes = func() (all []*regexp.Regexp) {
	for _, pattern := range []string{
		`eyJ[\w-]{4,}\.[\w-]*\.[\w-]*(?:\.[\w-]+\.[\w-]+)?`, // a JWT, signed or encrypted
		`-----BEGIN [A-Z ]*PRIVATE KEY-----(?s:.*?)(?:-----END [A-Z ]*-----|$)`,
		`sk-[\w-]{20,}`, `sk_(?:live|test)_\w{16,}`, `gh[pousr]_\w{20,}`, `github_pat_\w{20,}`, `glpat-[\w-]{20,}`, `xox[abprs]-[\w-]{10,}`,
		`AKIA[A-Z0-9]{16}\b`, `AIza[\w-]{35}\b`,
	} {
		all = append(all, regexp.MustCompile(pattern))
	}
	return all
}()

var (
	bearer   = regexp.MustCompile(`(earer +)([\w.~+/-]{6,}=*)("?)`)
	userinfo = regexp.MustCompile(`://[^/?#\s"'<>\\]+@`)

	// What may follow the = or : after a name. The first group that matched is the value.
	assigned = regexp.MustCompile(`^ *(?:\\"(.*?)\\"|"((?:[^"\\\n]|\\.)*)|'([^'\n]*)|((?i:bearer |basic |token )?[^\s"'\\&,;<>{}\[\]()]+))`)
	inQuery  = regexp.MustCompile(`^([^\s"'\\&#<>]+)`)
)

func isWordByte(c byte) bool {
	return 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' || '0' <= c && c <= '9' || c == '_' || c == '-'
}

func (r *Redactor) hideKnown(text string) string {
	for _, secret := range r.known {
		if strings.Contains(text, secret) {
			text = strings.ReplaceAll(text, secret, r.hide(secret))
		}
	}
	return text
}

// text hides what looks like a secret, whatever came before.
func (r *Redactor) text(text string) string {
	for _, shape := range shapes {
		text = r.hideSpans(text, slices.DeleteFunc(shape.FindAllStringIndex(text, -1), func(span []int) bool {
			return span[0] > 0 && isWordByte(text[span[0]-1]) && !strings.HasSuffix(text[:span[0]], `\n`)
		}))
	}
	var spans [][]int
	for _, m := range bearer.FindAllStringSubmatchIndex(text, -1) {
		word, isParameter := strings.ToLower(strings.TrimRight(text[m[4]:m[5]], ".")), text[m[5]-1] == '=' && m[7] > m[6] && m[5]-m[4] < 20
		if endsInAny(text[:m[0]], "B", "b") && !isParameter && !slices.Contains([]string{"token", "tokens", "scheme", "authentication", "authorization"}, word) {
			spans = append(spans, m[4:6])
		}
	}
	text, spans = r.hideSpans(text, spans), nil
	for _, span := range userinfo.FindAllStringIndex(text, -1) {
		spans = append(spans, []int{span[0] + len("://"), span[1] - len("@")})
	}
	text = r.hideSpans(text, spans)
	return r.hideSpans(text, assignments(text))
}

func (r *Redactor) hideSpans(text string, spans [][]int) string {
	if len(spans) == 0 {
		return text
	}
	var hidden strings.Builder
	done := 0
	for _, span := range spans {
		hidden.WriteString(text[done:span[0]] + r.credential(text[span[0]:span[1]]))
		done = span[1]
	}
	return hidden.String() + text[done:]
}

// assignments finds the values of secret names in queries, forms, shell, YAML and JSON.
func assignments(text string) (spans [][]int) {
	const longestValue = 16 << 10
	for at := 0; ; {
		sign := strings.IndexAny(text[at:], "=:")
		if sign < 0 {
			return spans
		}
		before := strings.TrimRight(text[:at+sign], `\"' `)
		at += sign + 1
		start := len(before)
		for start > 0 && isWordByte(before[start-1]) {
			start--
		}
		name, rest, pattern := before[start:], text[at:min(at+longestValue, len(text))], assigned
		isQuery := text[at-1] == '=' && endsInAny(before[:start], "?", "&", "#")
		if isQuery {
			pattern = inQuery
		}
		if strings.HasPrefix(rest, "//") || !isSecret(name) && (!isQuery || !slices.Contains(querySecrets, fold(name))) {
			continue
		}
		for m := pattern.FindStringSubmatchIndex(rest); len(m) > 2; m = m[2:] {
			// An unquoted null or number stays, so that JSON inside a string is still JSON.
			if isLiteral := len(m) == 4 && endsInAny(text[:at-1], `"`); m[2] >= 0 && !isLiteral {
				spans, at = append(spans, []int{at + m[2], at + m[3]}), at+m[3]
				break
			}
		}
	}
}
