package findings

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/agentthread/agentthread/internal/atomicfile"
	"github.com/agentthread/agentthread/internal/diag"
)

// BaselineName is the file beside a package that is read unless another is named.
const BaselineName = "agentthread.baseline.json"

// Baseline lists the findings that are known and accepted. Several models may share one.
type Baseline struct {
	Format   int     `json:"format"`
	Findings []Entry `json:"findings"`
}

// Entry is one known finding.
type Entry struct {
	Model   string  `json:"model,omitempty"` // if empty, every model
	Name    string  `json:"name"`
	Verdict Verdict `json:"verdict"`
	Reason  string  `json:"reason"`
}

// ReadBaseline reads and checks a baseline file.
func ReadBaseline(path string) (*Baseline, error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	b, err := parseBaseline(bytes.TrimPrefix(text, []byte(diag.BOM)))
	if err != nil {
		return nil, fmt.Errorf("baseline %s: %w", path, err)
	}
	return b, nil
}

func parseBaseline(text []byte) (*Baseline, error) {
	var version struct{ Format int }
	var syntax *json.SyntaxError
	if bytes.IndexByte(text, 0) >= 0 {
		return nil, errors.New("the file is binary or UTF-16; save it as UTF-8")
	} else if err := json.Unmarshal(text, &version); errors.As(err, &syntax) {
		return nil, fmt.Errorf("line %d: %w", 1+bytes.Count(text[:syntax.Offset], []byte("\n")), err)
	}
	if version.Format != Format {
		return nil, fmt.Errorf(`this release reads only files that have "format": %d`, Format)
	}
	// An update rewrites the file, so a key that is not understood would be lost.
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.DisallowUnknownFields()
	b := &Baseline{}
	if err := decoder.Decode(b); err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	for i, e := range b.Findings {
		switch {
		case e.Name == "":
			return nil, fmt.Errorf("finding %d has no name", i+1)
		case !e.Verdict.IsFinding():
			return nil, fmt.Errorf("the verdict of %s must be %q or %q", e.Name, Violated, Unreachable)
		case strings.TrimSpace(e.Reason) == "":
			return nil, fmt.Errorf("%s has no reason; say why it is accepted", e.Name)
		}
	}
	return b, nil
}

// Write replaces the file in one step.
func (b *Baseline) Write(path string) error {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(Baseline{Format: Format, Findings: append([]Entry{}, b.Findings...)}); err != nil {
		return err
	}
	return atomicfile.Write(path, text.Bytes())
}

// Apply marks the report's known findings, and lists the entries that no longer occur. An entry whose
// check has no answer is neither, and so is one that is missing from a report on only some checks.
func (b *Baseline) Apply(r *Report, allChecks bool) {
	r.Stale = nil
	for _, e := range b.Findings {
		i := slices.IndexFunc(r.Results, func(res *Result) bool { return res.Name == e.Name })
		switch {
		case e.Model != "" && e.Model != r.Model:
		case i >= 0 && r.Results[i].Verdict == e.Verdict:
			r.Results[i].Known = e.Reason
		case i < 0 && allChecks, i >= 0 && !r.Results[i].Verdict.IsOpen():
			r.Stale = append(r.Stale, e)
		}
	}
}

// Update drops the entries that no longer occur, adds the new findings with a reason, and applies the outcome.
func (b *Baseline) Update(r *Report, allChecks bool, reason string) {
	b.Apply(r, allChecks)
	b.Findings = slices.DeleteFunc(b.Findings, func(e Entry) bool { return slices.Contains(r.Stale, e) })
	for _, res := range r.Results {
		if res.Verdict.IsFinding() && res.Known == "" {
			b.Findings = append(b.Findings, Entry{Model: r.Model, Name: res.Name, Verdict: res.Verdict, Reason: reason})
		}
	}
	b.Apply(r, allChecks)
}
