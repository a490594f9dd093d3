package lsp_test

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/sourcegraph/jsonrpc2"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/agentthread/agentthread/lsp"
)

const spec = "a.thread.hcl"

func assertCode(t *testing.T, code int64, err error) {
	t.Helper()
	var failure *jsonrpc2.Error
	require.ErrorAs(t, err, &failure)
	assert.Equal(t, code, failure.Code, failure.Message)
}

func TestLifecycle(t *testing.T) {
	c := connect(t, lsp.Serve, nil)
	assertCode(t, -32002, c.try("textDocument/hover", c.at(spec, 0), nil))
	c.initialize()
	c.awaitRequest("client/registerCapability", "thread.hcl")
	assertCode(t, jsonrpc2.CodeMethodNotFound, c.try("textDocument/moniker", c.at(spec, 0), nil))
	assertCode(t, jsonrpc2.CodeInvalidParams, c.try("textDocument/hover", object{"position": "here"}, nil))
	assertCode(t, -32803, c.try("textDocument/hover", c.at(spec, 0), nil))
	c.call("shutdown", nil, nil)
	assertCode(t, jsonrpc2.CodeInvalidRequest, c.try("textDocument/hover", c.at(spec, 0), nil))
	c.notify("exit", nil)
	assert.NoError(t, <-c.ended)
}

func TestAPanicFailsOnlyItsRequest(t *testing.T) {
	c := connect(t, lsp.ServeWithBrokenHover, nil)
	c.initialize()
	c.set(spec, "sta")
	assertCode(t, jsonrpc2.CodeInternalError, c.try("textDocument/hover", c.at(spec, 0), nil))
	assert.Contains(t, c.logged(), "on purpose")
	assert.NotEmpty(t, c.completions(spec, 3))
	c.notify("exit", nil)
	assert.ErrorIs(t, <-c.ended, lsp.ErrNoShutdown)
}

func TestAMalformedMessageIsAnsweredAndPassedOver(t *testing.T) {
	var in, out bytes.Buffer
	for _, body := range []string{`{"id": `, `[1]`, `{"jsonrpc": "2.0", "id": 1, "method": "initialize", "params": {"capabilities": {}}}`} {
		fmt.Fprintf(&in, "content-length: %d\r\n\r\n%s", len(body), body)
	}
	in.WriteString("Content-Length: 99999999999\r\n\r\n")
	require.ErrorContains(t, lsp.Serve(t.Context(), &in, &out, &out), "Content-Length of at most")
	assert.Regexp(t, `(?s)-32700.*-32600.*"capabilities"`, out.String())
}

func TestEditsMayBeRanges(t *testing.T) {
	c := start(t, nil)
	c.set(spec, "/* 🙂 */ const \"n\" { value = 1 }\r\n")
	c.versions[spec]++
	at := positionOf(c.texts[spec], strings.Index(c.texts[spec], "1"))
	c.notify("textDocument/didChange", object{
		"textDocument":   object{"uri": c.uri(spec), "version": c.versions[spec]},
		"contentChanges": []object{{"range": protocol.Range{Start: at, End: protocol.Position{Character: at.Character + 1}}, "text": "m"}},
	})
	require.Len(t, c.diagnostics(spec), 1)
	assert.Equal(t, at, c.diagnostics(spec)[0].Range.Start)
}

func TestClosingABufferGoesBackToTheDisk(t *testing.T) {
	c := start(t, map[string][]byte{spec: []byte(`const "n" { value = 1 }`), "b.thread.hcl": []byte("\ufeff" + `const "m" { value = n }`)})
	c.set("c.thread.hcl", "")
	c.set(spec, "")
	assert.Contains(t, c.expect(marker{argument: "b.thread.hcl E0201"})[0], "«n»")
	c.notify("textDocument/didClose", c.document(spec))
	c.expect(marker{argument: "b.thread.hcl"})
}

func TestAWorkspaceBehindALinkKeepsItsSpelling(t *testing.T) {
	c := connect(t, lsp.Serve, map[string][]byte{spec: nil, "b.thread.hcl": []byte(`const "m" { value = 1 }`)})
	link := filepath.Join(t.TempDir(), "link")
	require.NoError(t, os.Symlink(c.root, link))
	c.root = link
	c.initialize()
	c.set(spec, `const "n" { value = m }`)
	assert.Equal(t, []string{"b.thread.hcl:1 «m»"}, c.locations("definition", marker{file: spec, offset: 20}))
}

func TestABufferWithoutAFileIsAPackageOfItsOwn(t *testing.T) {
	c := start(t, nil)
	c.notify("textDocument/didOpen", object{"textDocument": object{"uri": "untitled:Untitled-1", "version": 1, "text": `const "n" { value = m }`}})
	c.await("its diagnostic", func() bool { return len(c.published["untitled:Untitled-1"].Diagnostics) == 1 })
}

func TestNavigationGoesOnInsideTheStandardLibrary(t *testing.T) {
	c := start(t, nil)
	c.set(spec, "import \"web\" { from = \"std/mcp/2025-11-25\" }\ninvariant \"i\" { holds = web.connected }")
	var found []protocol.Location
	c.call("textDocument/definition", c.at(spec, len(c.texts[spec])-4), &found)
	require.Len(t, found, 1)
	text := c.text(found[0].URI)
	c.notify("textDocument/didOpen", object{"textDocument": object{"uri": found[0].URI, "version": 1, "text": text}})
	c.call("textDocument/definition", object{"textDocument": object{"uri": found[0].URI}, "position": positionOf(text, strings.Index(text, "ids = sessions")+6)}, &found)
	require.Len(t, found, 1)
	assert.Equal(t, "std/mcp/2025-11-25/mcp.thread.hcl «sessions»", c.place(found[0].URI, found[0].Range))
}
