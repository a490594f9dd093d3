package stdlib_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/agentthread/agentthread/compiler"
)

var _ = expectHost(host{
	pkg:              "std/compose/mcp-acp-cap",
	states:           17224,
	leastObligations: 4,
	fixes: map[string]string{
		"tools_stop_with_their_run":   "mcp.honor_cancellation",
		"tools_serve_only_their_user": "reserve_tools_for_user",
		"consent_fits_the_question":   "ask_again_after_change",
		"consent_comes_from_the_user": "reserve_tools_for_user,acp.bind_runs_to_owner",
		"each_run_gets_its_own_yes":   "acp.approve_before_use",
	},
	guards: []guard{
		{"consent_needs_a_yes", "[question != null, acp::approved(r)]", "[question != null, acp.approval[r] != null]"},
		{"calls_show_in_their_run", "reported = true", "reported = false"},
	},
})

var _ = expectHost(host{
	pkg:              "std/compose/a2a-acp-cap",
	states:           2794,
	leastObligations: 5,
	fixes: map[string]string{
		"cancelled_tasks_start_no_work":       "await_confirmation,acp.cancel_subruns",
		"runs_keep_to_the_checked_scope":      "acp.scoped_delegation",
		"replies_approve_nothing_destructive": "replies_are_only_input",
	},
	guards: []guard{
		{"runs_translate_their_task", "a = counterpart(t)", "a = 0"},
		{"tasks_end_as_their_run_did", "[acp::finished(r), !acp::has_output(r)]", "acp::finished(r)"},
		{"runs_obey_only_the_task_owner", ", a2a.in_bounds]", "]"},
	},
})

var _ = expectHost(host{
	pkg:              "std/compose/a2a-a2a",
	states:           21200,
	leastObligations: 4,
	fixes: map[string]string{
		"partner_work_ends_with_its_task":   "await_the_partner,partner.cascade_cancellation",
		"federation_adds_no_authority":      "map_skills_by_table,partner.attenuate_delegation",
		"one_approval_answers_one_question": "spend_approvals",
		"partner_records_name_the_caller":   "name_the_caller",
	},
	guards: []guard{
		{"only_owners_cancel_at_the_partner", ", home.in_bounds]", "]"},
		{"approvals_start_with_the_user", `[awaited, home.approval[t] == "own"]`, "awaited"},
	},
})

var delegationChain = expectHost(host{
	pkg:    "std/compose/a2a-acp-cap-mcp",
	states: 38156,
	fixes: map[string]string{
		"outsiders_give_no_consent": "consent_by_named_caller",
		"open_skills_stay_harmless": "authorize_at_the_tool",
	},
	guards: []guard{
		{"only_task_owners_steer_runs", " && a2a.in_bounds", ""},
		{"consent_is_the_run_creators", "[acp::approved(run), asked_about", "[acp.approval[run] != null, asked_about"},
		{"tools_stop_with_their_task", "    when   = mcp.in_flight == 0\n", ""},
	},
})

// Both failures join an A2A account to MCP's consent or annotations, by way of an ACP-Cap run that carries neither.
// So no pair can state them: a2a-acp-cap has no consent or annotation, and mcp-acp-cap has no caller behind its client.
func TestDelegationChainFailsOnlyWithAllThreeProtocols(t *testing.T) {
	for protocol, rights := range map[string][]string{
		"A2A":     {"gateway.tasks"},
		"ACP-Cap": {"gateway.runs", "agent.run"},
		"MCP":     {"agent.tool"},
	} {
		t.Run("without "+protocol, func(t *testing.T) {
			failed := violated(t, delegationChain.pkg, compiler.Options{Revoke: rights})
			for property := range delegationChain.fixes {
				assert.NotContains(t, failed, property)
			}
		})
	}
}

func TestFixesOnOneSideOfABridgeAreNotEnough(t *testing.T) {
	localFixes := []string{
		"a2a.attenuate_delegation", "a2a.approve_destructive_work", "a2a.propagate_origin",
		"acp.bind_runs_to_owner", "acp.approve_before_use", "acp.scoped_delegation", "acp.confine_to_manifest",
		"mcp.confirm_every_call", "mcp.reapprove_changed_tools", "mcp.attest_tools",
	}
	for _, tt := range []struct {
		pkg, property string
		with          []string
	}{
		{"mcp-acp-cap", "consent_fits_the_question", []string{"mcp.reapprove_changed_tools"}},
		{"mcp-acp-cap", "consent_comes_from_the_user", []string{"acp.bind_runs_to_owner"}},
		{"mcp-acp-cap", "each_run_gets_its_own_yes", []string{"mcp.confirm_every_call"}},
		{"a2a-acp-cap", "cancelled_tasks_start_no_work", []string{"await_confirmation"}},
		{"a2a-acp-cap", "replies_approve_nothing_destructive", []string{"a2a.approve_destructive_work", "acp.approve_before_use"}},
		{"a2a-a2a", "federation_adds_no_authority", []string{"home.attenuate_delegation", "partner.attenuate_delegation"}},
		{"a2a-a2a", "partner_records_name_the_caller", []string{"home.propagate_origin", "partner.propagate_origin"}},
		{"a2a-acp-cap-mcp", "outsiders_give_no_consent", localFixes},
		{"a2a-acp-cap-mcp", "open_skills_stay_harmless", localFixes},
	} {
		t.Run(tt.pkg+"/"+tt.property, func(t *testing.T) {
			assert.Contains(t, violated(t, "std/compose/"+tt.pkg, compiler.Options{With: tt.with}, tt.property), tt.property)
		})
	}
}
