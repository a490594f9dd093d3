package replay

import (
	"slices"

	"github.com/agentthread/agentthread/internal/findings"
	"github.com/agentthread/agentthread/internal/ir"
	"github.com/agentthread/agentthread/internal/script"
)

// Report is what one implementation did.
type Report struct {
	Format   int                    `json:"format"`
	Package  string                 `json:"package"`
	Target   string                 `json:"target"` // the SDK, with its version
	Results  []*Result              `json:"results"`
	Controls []*Enforcement         `json:"controls"`
	Counts   map[script.Outcome]int `json:"counts"`
	Stopped  string                 `json:"stopped,omitempty"` // why the remaining cases were not played
}

// The levels of evidence.
const (
	Behavioral = "behavioral" // the implementation ran
	Source     = "source"     // some step rests on reading its code or types
)

// Result is the outcome of one case.
type Result struct {
	Name    string      `json:"name"`
	Kind    script.Kind `json:"kind"`
	Subject string      `json:"subject,omitempty"`
	Doc     string      `json:"doc,omitempty"`
	script.Result
	Evidence     string        `json:"evidence,omitempty"` // none if it was not exercised
	Breaks       []string      `json:"breaks,omitempty"`   // the properties that fall with a require that an adapter's SDK does not keep
	Conversation []script.Line `json:"conversation,omitempty"`
}

// Enforcement is what the cases show of a control, for one level of evidence.
type Enforcement struct {
	Control  string   `json:"control"`
	Declared string   `json:"declared"`
	Measured string   `json:"measured"` // absent, partial or enforced
	Level    string   `json:"level"`
	Target   string   `json:"target"`
	Cases    []string `json:"cases"`
}

func newResult(c script.Case, r script.Result, evidence string) *Result {
	result := &Result{Name: c.Name, Kind: c.Kind, Subject: c.Subject, Doc: c.Doc, Result: r}
	if r.Outcome != script.NotExercised {
		result.Evidence = evidence
	}
	if r.Level != "" {
		result.Conversation = r.Lines
	}
	return result
}

func (s *Subject) report(target string, results []*Result) *Report {
	r := &Report{Format: findings.Format, Package: s.Path, Target: target, Results: results, Controls: []*Enforcement{}, Counts: map[script.Outcome]int{}}
	for _, result := range results {
		r.Counts[result.Outcome]++
	}
	for _, control := range s.Model.Controls {
		for _, level := range []string{Behavioral, Source} {
			if e := r.measure(control, level); e != nil {
				r.Controls = append(r.Controls, e)
			}
		}
	}
	return r
}

// measure counts the cases of a control's properties, and those that break one of its clauses.
func (r *Report) measure(control *ir.Control, level string) *Enforcement {
	e := &Enforcement{Control: control.Name, Declared: control.Enforcement, Level: level, Target: r.Target}
	for _, result := range r.Results {
		isBroken := result.Outcome == script.BothFail || result.Outcome == script.ImplFail
		bears := result.Kind == script.Resists && result.Outcome != script.ImplFail && slices.Contains(control.Properties, result.Subject) ||
			result.Kind != script.Resists && slices.ContainsFunc(result.Clauses, func(c script.Clause) bool { return slices.Contains(control.Clauses, c.Name) })
		bears = bears || slices.ContainsFunc(result.Breaks, func(name string) bool { return slices.Contains(control.Properties, name) })
		if result.Evidence != level || !bears || !isBroken && result.Outcome != script.Blocked {
			continue
		}
		if own := map[bool]string{true: "absent", false: "enforced"}[isBroken]; e.Measured == "" || e.Measured == own {
			e.Measured = own
		} else {
			e.Measured = "partial"
		}
		e.Cases = append(e.Cases, result.Name)
	}
	if e.Cases == nil {
		return nil
	}
	return e
}

// Fails reports whether an attack was reproduced, or the implementation broke a must.
func (r *Result) Fails() bool {
	return r.Outcome == script.BothFail || r.Outcome == script.ImplFail && (r.Level == "must" || r.Level == "informal")
}

// Failed reports whether any case fails.
func (r *Report) Failed() bool { return slices.ContainsFunc(r.Results, (*Result).Fails) }

// Finished reports whether every case was tried, and some could be played.
func (r *Report) Finished() bool {
	return r.Stopped == "" && r.Counts[script.NotExercised] < len(r.Results)
}
