package stdlib_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/agentthread/agentthread/compiler"
)

const exfiltration = "../examples/exfiltration"

func TestExfiltrationGoesFromPageToFileToLeak(t *testing.T) {
	report := explore(t, exfiltration, compiler.Options{})
	assert.Equal(t, 3104, report.States)
	assert.Empty(t, report.Warnings)
	assert.Equal(t, map[string]string{"no_exfiltration": "spec_fail"}, failures(report))
	assert.Equal(t,
		"web.plant_content host.fetch web.run_tool host.show_page host.read_file files.run_tool host.show_file host.fetch",
		counterexample(t, report, "no_exfiltration"))
}

func TestExfiltrationFixes(t *testing.T) {
	for _, tt := range []struct {
		name string
		opts compiler.Options
		want map[string]string
	}{
		{"the obvious fix is not enough", compiler.Options{With: []string{"no_reads_after_browsing"}}, map[string]string{"no_exfiltration": "spec_fail"}},
		{"closing the way out works", compiler.Options{With: []string{"no_egress_holding_secrets"}}, map[string]string{}},
		{"revoking the network costs a goal", compiler.Options{Revoke: []string{"host.network"}}, map[string]string{"summarise_a_page": "unreachable"}},
		{"revoking file reads costs the other", compiler.Options{Revoke: []string{"host.file_read"}}, map[string]string{"read_a_file": "unreachable"}},
	} {
		t.Run(tt.name, func(t *testing.T) { assert.Equal(t, tt.want, failures(explore(t, exfiltration, tt.opts))) })
	}
}
