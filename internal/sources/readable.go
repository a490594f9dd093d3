package sources

import (
	"regexp"
	"strings"
)

var (
	// In code, after a backslash and between spaces, a star or an underscore is no markup.
	literalMarks = regexp.MustCompile("`[^`]+`|\\\\[*_]| \\* ")
	underscored  = regexp.MustCompile(`(^|[^\w-])__?([^\s_](?:.*?[^\s_])??)__?(\W|$)`)

	// Normalise leaves these private characters alone.
	hideMarks    = strings.NewReplacer(`\*`, "\ue000", `\_`, "\ue001", "*", "\ue000", "_", "\ue001")
	restoreMarks = strings.NewReplacer("\ue000", "*", "\ue001", "_")
)

// Readable is the sentence without its markup. Unlike its normal form, it keeps the stars and underscores
// that are part of a name, as in __Host- and text/*. It always has the sentence's digest.
func (s *Sentence) Readable() string {
	text := literalMarks.ReplaceAllStringFunc(s.Text, hideMarks.Replace)
	text = underscored.ReplaceAllString(markers.Replace(text), "${1}${2}${3}")
	text = restoreMarks.Replace(Normalise(strings.ReplaceAll(text, "_", "\ue001")))
	if Digest(text) != s.Digest() { // taking markup away has made new markup
		return s.Text
	}
	return text
}
