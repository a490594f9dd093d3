package diag

import (
	"fmt"
	"slices"
	"strings"

	"github.com/agext/levenshtein"
)

const (
	maxListed     = 12
	maxNameLength = 100 // edit distance is quadratic
)

// Hint names the candidate nearest to name, or else lists the candidates if they are few.
func Hint(name string, candidates []string) string {
	if near := Nearest(name, candidates); near != "" {
		return fmt.Sprintf("did you mean %q?", near)
	}
	if len(candidates) == 0 || len(candidates) > maxListed {
		return ""
	}
	return "choose from " + strings.Join(candidates, ", ")
}

// Nearest returns the candidate that name is most likely a misspelling of, or "".
func Nearest(name string, candidates []string) string {
	if len(name) > maxNameLength {
		return ""
	}
	best, bestDistance := "", min(len(name)/3+2, len(name), 4)
	for _, candidate := range slices.Sorted(slices.Values(candidates)) {
		if len(candidate) > maxNameLength {
			continue
		}
		if d := levenshtein.Distance(strings.ToLower(name), strings.ToLower(candidate), nil); d < bestDistance {
			best, bestDistance = candidate, d
		}
	}
	return best
}
