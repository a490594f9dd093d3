package redact

import (
	"encoding/json"
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/agentthread/agentthread/internal/capture"
)

var digests = regexp.MustCompile(`redacted-[0-9a-f]{16}`)

// redacted takes and gives lines with ' for ". It calls the digests #1, #2 and so on.
func redacted(t *testing.T, text string) string {
	reader, err := capture.NewReader(strings.NewReader(strings.ReplaceAll(text, "'", `"`)))
	require.NoError(t, err)
	var all []byte
	r, names := New(), map[string]string{}
	for line, err := range reader.Lines() {
		require.NoError(t, err)
		r.Line(line)
		encoded, err := line.Encode()
		require.NoError(t, err)
		all = append(all, encoded...)
	}
	return digests.ReplaceAllStringFunc(strings.TrimSpace(strings.ReplaceAll(string(all), `"`, "'")), func(digest string) string {
		if names[digest] == "" {
			names[digest] = fmt.Sprint("#", len(names)+1)
		}
		return names[digest]
	})
}

func TestMessages(t *testing.T) {
	const jwt = "eyJhbGciOiJub25lIn0.eyJhIjoxfQ.c2ln"
	for _, tt := range []struct{ name, message, want string }{
		{"equal secrets stay equal", "{'API_KEY':'a','accessToken':'b','client-secret':'a','password':'Bearer b'}", "{'API_KEY':'#1','accessToken':'#2','client-secret':'#1','password':'Bearer #2'}"},
		{"all of a credential goes", "{'credentials':{'clientId':'c','on':true,'pin':['1'],'type':'basic','x':null}}", "{'credentials':{'clientId':'c','on':true,'pin':['#1'],'type':'basic','x':null}}"},
		{"so does every value of an environment", "{'a':{'env':{'DSN':'x'}},'env':[{'name':'DSN','value':'x'}]}", "{'a':{'env':{'DSN':'#1'}},'env':[{'name':'DSN','value':'#1'}]}"},
		{"pairs go by their name", "{'headers':[{'name':'X-Foo-Key','value':'a'},{'name':'Accept','value':'b'},['Cookie','c']]}", "{'headers':[{'name':'X-Foo-Key','value':'#1'},{'name':'Accept','value':'b'},['Cookie','#2']]}"},
		{"patches by their path", "{'op':'add','path':'/a/token','value':'a'}", "{'op':'add','path':'/a/token','value':'#1'}"},
		{"arguments by their flag", "{'args':['--token','a','--password=b','c']}", "{'args':['--token','#1','--password=#2','c']}"},
		{"URLs", "{'url':'https://me:pw@h/a@b?page=1&key=a&access_token=b#c'}", "{'url':'https://#1@h/a@b?page=1&key=#2&access_token=#3#c'}"},
		{"tokens by their shape", "{'a':'use Bearer abc.def or " + jwt + ", sk-" + strings.Repeat("a", 20) + "'}", "{'a':'use Bearer #1 or #2, #3'}"},
		{"private keys", "{'a':'-----BEGIN PRIVATE KEY-----\\nabc\\n-----END PRIVATE KEY-----.'}", "{'a':'#1.'}"},
		{"files that are quoted", `{'a':'A=1\nDB_PASS=a\npassword: b\n{\'token\': \'c d\', \'secret\':null}'}`, `{'a':'A=1\nDB_PASS=#1\npassword: #2\n{\'token\': \'#3\', \'secret\':null}'}`},
		{"a secret that is echoed", "{'name':'open sesame','text':'it is open sesame','token':'open sesame'}", "{'name':'open sesame','text':'it is #1','token':'#1'}"},
		{"handles stay", "{'cursor':'" + jwt + "','id':'" + jwt + "','maxTokens':5,'nextPageToken':'a','progressToken':'b','sessionId':'" + jwt + "','tokenUrl':'c'}", ""},
		{"schemas stay", "{'requestedSchema':{'properties':{'password':{'minLength':8,'title':'P','type':'string'}},'required':['password','name']}}", ""},
		{"so do security schemes", "{'security':[{'apiKey':['a']}],'securitySchemes':{'apiKey':{'in':'header','name':'K'}}}", ""},
		{"and words", "{'a':'a Bearer token. See secret://x and task-" + strings.Repeat("a", 20) + "','token':''}", ""},
	} {
		t.Run(tt.name, func(t *testing.T) {
			if tt.want == "" {
				tt.want = tt.message
			}
			assert.Equal(t, "{'message':"+tt.want+"}", redacted(t, "{'message':"+tt.message+"}"))
		})
	}
}

func TestLines(t *testing.T) {
	for _, tt := range []struct{ name, lines, want string }{
		{
			"headers", "{'event':'request','headers':{'authorization':'Basic a','mcp-session-id':'s','set-cookie':'a=b','www-authenticate':'Bearer resource_metadata=\\'u\\'','x-api-key':'a'}}",
			"{'event':'request','headers':{'authorization':'Basic #1','mcp-session-id':'s','set-cookie':'#2','www-authenticate':'Bearer resource_metadata=\\'u\\'','x-api-key':'#1'}}",
		},
		{
			"a header that repeats a value follows it", "{'message':{'password':'a','region':'b'},'headers':{'mcp-param-p':'a','mcp-param-token':'b'}}",
			"{'message':{'password':'#1','region':'b'},'headers':{'mcp-param-p':'#1','mcp-param-token':'b'}}",
		},
		{
			"a later line that quotes a secret", "{'event':'request','headers':{'authorization':'Bearer opensesame'}}\n{'event':'garbage','text':'bad: opensesame'}",
			"{'event':'request','headers':{'authorization':'Bearer #1'}}\n{'event':'garbage','text':'bad: #1'}",
		},
	} {
		t.Run(tt.name, func(t *testing.T) { assert.Equal(t, tt.want, redacted(t, tt.lines)) })
	}
}

func TestANumberStaysANumberThatDependsOnTheKey(t *testing.T) {
	pin := func() any {
		line := capture.Line{}.With([]byte(`{"password":1234}`))
		New().Line(line)
		assert.Nil(t, line.Raw)
		return line.Message.(map[string]any)["password"]
	}
	assert.IsType(t, json.Number(""), pin())
	assert.NotEqual(t, pin(), pin())
}

func FuzzAnyLineCanBeRedacted(f *testing.F) {
	for _, text := range []string{`{"token":"a\"b","url":"a://b@c?key=1"}`, `{"a":"{\"secret\":\"b\"}"}`, `["Bearer abcdefg"]`} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		line := capture.Line{}.With([]byte(text))
		New().Line(line)
		_, err := line.Encode()
		require.NoError(t, err)
	})
}
