package script

import (
	"fmt"
	"slices"
	"strings"
)

// Verdict is what a model says of a conversation.
type Verdict struct {
	Findings []Finding `json:"findings"`
	Judged   []string  `json:"judged"` // "FROM NAME" for each action that a line was, and each rule that one was held to
}

// Finding is one rule that one line breaks.
type Finding struct {
	Line     int      `json:"line"`
	From     string   `json:"from"`
	Rule     string   `json:"rule"`
	Category string   `json:"category"`
	Level    string   `json:"level"`
	Summary  string   `json:"summary"`
	Clauses  []Clause `json:"clauses"`
}

// Outcome is what a case showed.
type Outcome string

// The outcomes.
const (
	Conformed    Outcome = "conforms"      // the server did its part, and broke no rule
	ImplFail     Outcome = "impl_fail"     // it does what the text forbids
	BothFail     Outcome = "both_fail"     // the text allows the attack, and so does the server
	Blocked      Outcome = "blocked"       // it refused a faulty message, or stopped an attack
	Accepted     Outcome = "accepted"      // it served a faulty message, which is the sender's fault alone
	NotExercised Outcome = "not_exercised" // never a pass
)

// Hardening is the level of what no text demands of the server.
const Hardening = "hardening"

// Result is the outcome of one case. A failure has a level.
type Result struct {
	Outcome Outcome  `json:"outcome"`
	Level   string   `json:"level,omitempty"` // must, informal, should, policy or hardening
	Rule    string   `json:"rule,omitempty"`
	Detail  string   `json:"detail,omitempty"`
	Clauses []Clause `json:"clauses,omitempty"`
	Lines   []Line   `json:"-"`
}

var levels = []string{"must", "informal", "should", "policy"}

func (f *Finding) breach(level string) Result {
	return Result{Outcome: ImplFail, Level: level, Rule: f.Rule, Clauses: f.Clauses, Detail: fmt.Sprintf("line %d: %s", f.Line, f.Summary)}
}

func judge(c Case, t *Transcript, v Verdict) Result {
	var worst, ours *Finding
	for i, f := range v.Findings {
		rank := slices.Index(levels, f.Level)
		switch {
		case f.From == "client" && ours == nil:
			ours = &v.Findings[i]
		case f.From == "client" || rank < 0 || c.Kind == Keeps && f.Rule != c.Subject:
		// After a faulty message, ids mean nothing; and after one that was not intended, nothing does.
		case ours != nil && (f.Category == "correlation" || c.Kind != Refuses || ours.Line != t.Offence):
		case worst == nil || rank < slices.Index(levels, worst.Level):
			worst = &v.Findings[i]
		}
	}
	isJudged := func(from string) bool {
		return (c.From == "" || c.From == from) && slices.Contains(v.Judged, from+" "+c.Subject)
	}
	isBroken := slices.ContainsFunc(v.Findings, func(f Finding) bool { return f.From == "client" && f.Line == t.Offence && f.Rule == c.Subject })
	doubtful := slices.IndexFunc(v.Findings, func(f Finding) bool { return f.From == "server" && f.Rule == c.Subject })
	switch {
	case worst != nil && (c.Kind != Resists || worst.Level == "must"):
		return worst.breach(worst.Level)
	case ours != nil && (c.Kind != Refuses || ours.Line != t.Offence):
		return Result{Outcome: NotExercised, Detail: fmt.Sprintf("against this server, the script itself breaks %s at line %d", ours.Rule, ours.Line)}
	case c.Kind == Resists && t.Stopped:
		return Result{Outcome: Blocked, Detail: t.Failure.Error()}
	case c.Kind == Refuses && t.Offence > 0 && c.Subject != "" && !isBroken:
		return Result{Outcome: NotExercised, Detail: "against this server, the message does not break the rule"}
	case c.Kind == Refuses && t.Refused:
		return Result{Outcome: Blocked, Rule: c.Subject, Clauses: c.Clauses}
	case c.Kind == Refuses && t.Accepted:
		return Result{Outcome: Accepted, Level: Hardening, Rule: c.Subject, Clauses: c.Clauses, Detail: "the client broke the rule, and the server went along"}
	case t.Failure != nil:
		return Result{Outcome: NotExercised, Detail: t.Failure.Error()}
	case c.Kind == Resists:
		return Result{Outcome: BothFail, Level: Hardening, Rule: c.Subject, Clauses: c.Clauses, Detail: "every step of the attack went through"}
	case c.Kind == Keeps && doubtful >= 0 && c.Unraced:
		return v.Findings[doubtful].breach(c.Level)
	case c.Kind == Keeps && doubtful >= 0:
		return Result{Outcome: NotExercised, Detail: "the server seems to break the rule, but the conversation cannot show that it is at fault"}
	case c.Kind == Keeps && !isJudged("server"), c.Kind == Conforms && c.Subject != "" && !isJudged("server") && !isJudged("client"):
		return Result{Outcome: NotExercised, Detail: "the server sent nothing that this applies to"}
	}
	return Result{Outcome: Conformed}
}

// Explain words a failure, with its clauses and the end of its conversation.
func (r Result) Explain() string {
	const shownLines, shownWidth = 12, 300
	text := fmt.Sprintf("%s (%s, %s): %s\n", r.Rule, r.Outcome, r.Level, r.Detail)
	for _, c := range r.Clauses {
		text += fmt.Sprintf("  %s: %s\n  %s\n", c.Name, c.Summary, c.Link)
	}
	for i := max(len(r.Lines)-shownLines, 0); i < len(r.Lines); i++ {
		line, what := r.Lines[i], []string{}
		for _, key := range []string{"verb", "status", "event", "text", "message"} {
			if line[key] != nil {
				what = append(what, JSON(line[key]))
			}
		}
		text += fmt.Sprintf("  %3d %s: %.*s\n", i+1, line["from"], shownWidth, strings.Join(what, " "))
	}
	return text
}
