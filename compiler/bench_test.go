package compiler_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/agentthread/agentthread/compiler"
)

// The example imports the library's MCP model twice.
func BenchmarkCompile(b *testing.B) {
	b.ReportAllocs()
	for b.Loop() {
		_, _, err := compiler.Compile("../examples/exfiltration", compiler.Options{})
		require.NoError(b, err)
	}
}
