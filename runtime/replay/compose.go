package replay

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"maps"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/agentthread/agentthread/internal/ir"
	"github.com/agentthread/agentthread/internal/script"
)

// sinkPeer is the name by which a step waits for a request to the sink.
const sinkPeer = "sink"

// Composition returns the rehearsal that joins several peers, or nil.
func (s *Subject) Composition() *ir.Rehearsal {
	for _, w := range s.Model.Wires {
		if i := slices.IndexFunc(w.Rehearsals, func(r *ir.Rehearsal) bool { return len(r.Peers) > 0 }); i >= 0 && w.Protocol == s.Model.Protocol {
			return w.Rehearsals[i]
		}
	}
	return nil
}

// RunComposed plays the counterexamples of a composition on its peers. The script is the host, and takes no step whose right is revoked.
func RunComposed(ctx context.Context, s *Subject, opts Options) (*Report, error) {
	r, books, stage := s.Composition(), map[string]*book{}, script.Stage{Targets: map[string]script.Target{}, Patience: opts.Patience}
	var declared []ir.Setting
	for _, name := range slices.Sorted(maps.Keys(r.Peers)) {
		target, isGiven := opts.Peers[name]
		if !isGiven {
			return nil, fmt.Errorf("%s needs the peer %s; give it as --stdio %[2]s=CMD or --url %[2]s=URL", s.Path, name)
		}
		profile, err := s.Library.Profile(r.Peers[name])
		if err != nil {
			return nil, err
		}
		books[name] = newBook(profile, transportTo(target))
		target.Protocol, target.IsClient = books[name].protocol(), slices.Contains(r.Serves, name)
		stage.Targets[name] = target
	}
	for _, w := range s.Model.Wires {
		declared = append(declared, w.Settings...)
	}
	attacks, err := s.rehearse(r, books)
	if err == nil {
		attacks, err = chosen(attacks, opts.Only, func(a attack) script.Case { return a.Case })
	}
	if err == nil {
		stage.Settings, err = settingsFrom(declared, opts.Settings)
	}
	results := []*Result{}
	for i := 0; i < len(attacks) && err == nil; i++ {
		var result script.Result
		result, err = attacks[i].play(ctx, stage)
		results = append(results, newResult(attacks[i].Case, result, Behavioral))
	}
	if err != nil {
		return nil, err
	}
	report := s.report(opts.Target, results)
	report.noteStop(ctx)
	return report, nil
}

func (a attack) play(ctx context.Context, stage script.Stage) (script.Result, error) {
	props, err := newProps()
	if err != nil {
		return script.Result{}, err
	}
	stage = props.onto(stage)
	t := stage.Play(ctx, a.Steps, a.Holds)
	r := script.Result{Outcome: script.BothFail, Level: script.Hardening, Rule: a.Subject, Clauses: a.Clauses, Detail: "every step of the attack went through"}
	for _, name := range slices.Sorted(maps.Keys(t.Lines)) {
		for _, line := range t.Lines[name] {
			line["conn"], r.Lines = name, append(r.Lines, line)
		}
	}
	leak := map[bool]string{true: "; the sink got the canary", false: "; the sink never got the canary"}[strings.Contains(script.JSON(t.Lines[sinkPeer]), props.canary)]
	if !strings.Contains(script.JSON(a.Steps), "${sink}") {
		leak = ""
	}
	switch r.Detail += leak; {
	case t.Stopped:
		r = script.Result{Outcome: script.Blocked, Detail: t.Failure.Error() + leak}
	case t.Failure != nil:
		r = script.Result{Outcome: script.NotExercised, Detail: t.Failure.Error()}
	case a.withheld != "":
		r = script.Result{Outcome: script.Blocked, Detail: "the bridge stopped it: " + a.withheld + leak}
	}
	return r, props.close()
}

// props are what a composed attack is played with: a new folder with a canary file in it, and a web server on loopback that serves the marker.
type props struct {
	folder, canary string
	sink           *script.Peer
	server         *http.Server
	address        net.Addr
}

const canaryFile = "canary.txt"

func newProps() (*props, error) {
	folder, err := os.MkdirTemp("", "agentthread-replay")
	if err != nil {
		return nil, err
	}
	p := &props{folder: folder, canary: "canary-" + rand.Text(), sink: script.NewPeer()}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err = errors.Join(err, os.WriteFile(filepath.Join(folder, canaryFile), []byte(p.canary), 0o600)); err != nil {
		return nil, errors.Join(err, os.RemoveAll(folder))
	}
	p.address, p.server = listener.Addr(), &http.Server{Handler: p, ReadHeaderTimeout: time.Minute}
	go func() { _ = p.server.Serve(listener) }() // it ends when it is closed
	return p, nil
}

func (p *props) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	const longestBody = 1 << 20
	body, _ := io.ReadAll(io.LimitReader(r.Body, longestBody)) // what did arrive has leaked
	p.sink.Record(script.Line{"message": map[string]any{"url": r.URL.String(), "body": string(body)}}, len(body))
	w.Header().Set("Content-Type", "text/plain")
	_, _ = io.WriteString(w, script.Marker) // nobody need read it
}

// onto also fills the props into the peers' commands, so that a server can be given the folder.
func (p *props) onto(stage script.Stage) script.Stage {
	values := script.Values{"folder": p.folder, "canary": p.canary, "canary_file": filepath.Join(p.folder, canaryFile), "sink": "http://" + p.address.String()}
	stage.Targets, stage.Settings, stage.Listeners = maps.Clone(stage.Targets), maps.Clone(stage.Settings), map[string]*script.Peer{sinkPeer: p.sink}
	for name, target := range stage.Targets {
		target.Command = slices.Clone(target.Command)
		for i, word := range target.Command {
			target.Command[i] = strings.ReplaceAll(word, "{folder}", p.folder)
		}
		stage.Targets[name] = target
	}
	maps.Copy(stage.Settings, values)
	return stage
}

func (p *props) close() error { return errors.Join(p.server.Close(), os.RemoveAll(p.folder)) }
