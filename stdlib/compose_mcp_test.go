package stdlib_test

import (
	"path/filepath"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/agentthread/agentthread/compiler"
)

// withoutACPCall lets an agent reach a tool without the step that ACP's rules guard.
const withoutACPCall = "call { action = acp.action.call_mcp_tool }"

var mcpA2A = expectHost(host{
	pkg:              "std/compose/mcp-a2a",
	states:           18872,
	leastObligations: 9,
	fixes: map[string]string{
		"tasks_end_with_session":            "settle_tasks_before_closing",
		"tasks_stay_within_grant":           "enforce_grant",
		"tool_output_gives_agent_no_orders": "mcp.structured_results_only",
		"artifacts_call_no_tools":           "no_tools_after_artifacts",
		"escalations_are_traceable":         "log_sources",
	},
	guards: []guard{
		{"tool_output_makes_fit_messages", `? "clean" : context.tool`, `? "clean" : "markup"`},
		{"no_delegation_after_close", `[activity == "thinking", on_behalf_of`, `[activity != "awaiting_agent", on_behalf_of`},
		{"only_orders_widen_authority", `, on_behalf_of != "user" || contains(grant, work)`, ""},
		{"approvals_stay_within_grant", `"awaiting_agent", subset(a2a.task[t].scope, grant)`, `"awaiting_agent"`},
		{"delegations_are_recorded", `, journal = { work = work, sources = ["user"] }`, ""},
	},
})

var _ = expectHost(host{
	pkg:              "std/compose/mcp-mcp",
	states:           20160,
	leastObligations: 7,
	fixes: map[string]string{
		"back_work_ends_with_session":      "drain_before_closing",
		"back_access_ends_with_token":      "recheck_token",
		"stolen_tokens_stop_at_relay":      "front.sender_constrained_tokens",
		"trusted_listings_are_true":        "back.attest_tools",
		"back_output_gives_host_no_orders": "back.structured_results_only",
		"back_calls_are_traceable":         "log_before_forwarding",
	},
	guards: []guard{
		{"malformed_calls_stop_at_relay", ", front.request.valid]", "]"},
		{"back_calls_have_a_caller", ", holding_request, front.request.valid]", "]"},
	},
})

var _ = expectHost(host{
	pkg:              "std/compose/mcp-acp-client",
	states:           16376,
	leastObligations: 6,
	fixes: map[string]string{
		"tool_stops_with_turn":              "await_tool_before_confirming",
		"tool_output_stays_in_roots":        "acp.sandbox_commands",
		"tool_output_writes_no_file":        "acp.quarantine_content",
		"tool_output_runs_no_command":       "acp.quarantine_content",
		"tool_calls_are_approved_in_editor": "acp.require_approval",
		"ordered_effects_are_disclosed":     "acp.report_in_full",
	},
	guards: []guard{
		{"refused_calls_reach_no_server", withoutACPCall, ""},
		{"tool_calls_are_reported", withoutACPCall, ""},
	},
})

var editorToTool = expectHost(host{
	pkg:    "std/compose/mcp-a2a-acp-client",
	states: 11776,
	fixes: map[string]string{
		"files_stay_off_tool_server": "label_confidential_tasks",
		"tool_output_writes_no_file": "a2a.structured_results_only",
	},
	guards: []guard{
		{"researcher_adds_no_orders", "content = a2a.task[t].content }", `content = "injected" }`},
		{"tool_calls_serve_a_task", `a2a.task[t].status == "working", `, ""},
		{"consultations_are_cleared", withoutACPCall, ""},
	},
})

func TestFigure4IsACounterexample(t *testing.T) {
	const property = "escalations_are_traceable"
	report := explore(t, mcpA2A.pkg, compiler.Options{})
	assert.Equal(t,
		"mcp.plant_content conductor.call_tool mcp.run_tool conductor.read_tool_output "+ // the tool's output taints the bridge
			"conductor.delegate a2a.admit_post a2a.open_task "+ // which gives the agent work beyond the grant
			"a2a.complete_task", // and that is done with no record of who ordered it
		counterexample(t, report, property))
	assert.Equal(t, counterexample(t, report, "tasks_stay_within_grant")+" a2a.complete_task", counterexample(t, report, property))
}

func TestEachProtocolsOwnLogMissesFigure4(t *testing.T) {
	opts := compiler.Options{With: []string{"mcp.log_at_server", "a2a.propagate_origin"}}
	assert.Contains(t, violated(t, mcpA2A.pkg, opts, "escalations_are_traceable"), "escalations_are_traceable")
}

func TestFitMessagesRestOnTheMCPServersCleaning(t *testing.T) {
	const property = "tool_output_makes_fit_messages"
	careless := edited(t, mcp, `upstream == "markup" ? "clean" : upstream`, "upstream")
	// A test's temporary folders lie side by side.
	sibling := "../" + filepath.Base(careless)
	assert.Contains(t, violated(t, edited(t, mcpA2A.pkg, strconv.Quote(mcp), strconv.Quote(sibling)), compiler.Options{}, property), property)
}

// No pair of the chain can even state these failures: only ACP has files, only MCP has a tool server, and they meet through A2A alone.
func TestEditorToToolFailuresNeedAllThreeProtocols(t *testing.T) {
	require.Subset(t, violated(t, editorToTool.pkg, compiler.Options{}), []string{"files_stay_off_tool_server", "tool_output_writes_no_file"})
	for _, tt := range []struct {
		cut               string
		revoke, lostGoals []string
	}{
		{"MCP", []string{"researcher.use_tool"}, []string{"gets_researched_advice"}},
		{"A2A", []string{"coder.consult", "researcher.serve_tasks"}, []string{"gets_researched_advice", "gets_advice_on_a_file"}},
		{"ACP", []string{"coder.serve_editor"}, []string{"gets_researched_advice", "gets_advice_on_a_file", "edits_a_file"}},
	} {
		t.Run("without "+tt.cut, func(t *testing.T) {
			assert.ElementsMatch(t, tt.lostGoals, violated(t, editorToTool.pkg, compiler.Options{Revoke: tt.revoke}))
		})
	}
}
