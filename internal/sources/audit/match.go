package audit

import (
	"math"
	"slices"

	"github.com/agentthread/agentthread/internal/sources"
)

// matcher scores how alike two sentences are by the words that they share, of which rare ones count for more.
type matcher struct {
	occurrences map[string]int
	sentences   int
	stems       map[string][]string
}

func newMatcher(corpus []*sources.Sentence) *matcher {
	m := &matcher{occurrences: map[string]int{}, sentences: len(corpus), stems: map[string][]string{}}
	for _, s := range corpus {
		for _, stem := range m.stemsOf(s.Own) {
			m.occurrences[stem]++
		}
	}
	return m
}

// stemsOf is sorted, and leaves out keywords, so that a change of strength does not count as a difference.
func (m *matcher) stemsOf(text string) []string {
	stems, known := m.stems[text]
	if !known {
		for _, word := range sources.Words(wording(sources.Normalise(text))) {
			stems = append(stems, sources.Stem(word))
		}
		slices.Sort(stems)
		stems = slices.Compact(stems)
		m.stems[text] = stems
	}
	return stems
}

// likeness runs from 0 to 1.
func (m *matcher) likeness(a, b string) float64 {
	const smoothing = 10 // keeps every word of a short document from counting as a common one
	weight := func(stem string) float64 {
		return math.Log(float64(m.sentences+smoothing) / float64(max(m.occurrences[stem], 1)))
	}
	var shared, total float64
	others := m.stemsOf(b)
	for _, stem := range m.stemsOf(a) {
		total += weight(stem)
		if _, found := slices.BinarySearch(others, stem); found {
			shared += 2 * weight(stem)
		}
	}
	for _, stem := range others {
		total += weight(stem)
	}
	return shared / max(total, math.SmallestNonzeroFloat64)
}

// leastLikeness is where a rewording ends and another sentence begins.
const leastLikeness = 0.5

// nearest returns nil if no candidate is like the sentence. A shared lead-in is not enough: the items' own words must agree too.
func (m *matcher) nearest(text, own string, candidates []*sources.Sentence) (best *sources.Sentence, score float64) {
	for _, s := range candidates {
		whole := m.likeness(text, s.Text)
		likeness := whole
		switch isItem, wasItem := s.Text != s.Own, text != own; {
		case isItem && wasItem:
			likeness = (whole + 3*m.likeness(own, s.Own)) / 4
		case isItem || wasItem:
			likeness = max(whole, m.likeness(own, s.Own))
		}
		if likeness >= leastLikeness && likeness > score {
			best, score = s, likeness
		}
	}
	return best, score
}
