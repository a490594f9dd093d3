//go:build unix

package main

import (
	"bufio"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

type recorder struct {
	*exec.Cmd
	file, firstLine string
	stderr          *os.File
}

// startRecorder returns once the first line of output has come. The input stays open.
func startRecorder(t *testing.T, args ...string) *recorder {
	r := &recorder{file: filepath.Join(t.TempDir(), "c.jsonl")}
	r.Cmd = exec.CommandContext(t.Context(), "agentthread", append([]string{"trace", "record", "-o", r.file}, args...)...)
	_, err := r.StdinPipe()
	require.NoError(t, err)
	stdout, err := r.StdoutPipe()
	require.NoError(t, err)
	var shared *os.File
	r.stderr, shared, err = os.Pipe()
	require.NoError(t, err)
	r.Stderr = shared
	require.NoError(t, r.Start())
	require.NoError(t, shared.Close())
	r.firstLine, err = bufio.NewReader(stdout).ReadString('\n')
	require.NoError(t, err)
	return r
}

// finish fails if any process that shares the recorder's standard error lives on.
func (r *recorder) finish(t *testing.T) (code int, capture string) {
	require.NoError(t, r.stderr.SetReadDeadline(time.Now().Add(20*time.Second)))
	_, err := io.ReadAll(r.stderr)
	require.NoError(t, err)
	require.NoError(t, r.stderr.Close())
	_ = r.Wait() // the code says enough
	text, err := os.ReadFile(r.file)
	require.NoError(t, err)
	return r.ProcessState.ExitCode(), string(text)
}

func TestRecorderLeavesNoProcessBehind(t *testing.T) {
	for _, tt := range []struct {
		name, script string
		signal       syscall.Signal
		code         int
		recorded     string
	}{
		{"a signal is the server's to handle", `trap 'echo [2]; exit 9' TERM; sleep 60 & echo [1]; wait`, syscall.SIGTERM, 9, `"message":[2]`},
		{"or ends it", `echo [1]; exec sleep 60`, syscall.SIGTERM, 128 + 15, `"event":"close"`},
		{"a kill loses nothing", `trap '' TERM; sleep 60 & echo [1]; wait`, syscall.SIGKILL, -1, `"message":[1]`},
		{"a server may leave first", `sleep 60 & echo [1]; exit 4`, 0, 4, `"event":"close"`},
	} {
		t.Run(tt.name, func(t *testing.T) {
			r := startRecorder(t, "--", "sh", "-fc", tt.script)
			require.NoError(t, r.Process.Signal(tt.signal))
			code, capture := r.finish(t)
			assert.Equal(t, tt.code, code)
			assert.Contains(t, capture, tt.recorded)
		})
	}
}

func TestProxyPrintsItsURLAndStopsWithoutBlame(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, got *http.Request) {
		w.Header().Set("Content-Type", "text/event-stream")
		assert.NoError(t, http.NewResponseController(w).Flush())
		<-got.Context().Done()
	}))
	t.Cleanup(server.Close)
	r := startRecorder(t, "--upstream", server.URL+"/mcp")
	response, err := http.Get(strings.TrimSpace(r.firstLine))
	require.NoError(t, err)
	require.NoError(t, r.Process.Signal(syscall.SIGTERM))
	code, capture := r.finish(t)
	assert.NoError(t, response.Body.Close())
	assert.Zero(t, code)
	assert.Regexp(t, `^.*"event":"request".*\n.*"event":"response".*\n$`, capture)
}
