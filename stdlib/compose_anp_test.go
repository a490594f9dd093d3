package stdlib_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/agentthread/agentthread/compiler"
)

var anpToMCP = expectHost(host{
	pkg:              "std/compose/anp-mcp",
	states:           9088,
	leastObligations: 4,
	fixes: map[string]string{
		"enquiries_place_no_orders":    "hide_tool_from_enquiries",
		"orders_end_with_permission":   "recheck_permission",
		"signed_prose_steers_no_order": "typed_purchases",
		"each_order_is_approved":       "confirm_further_orders",
		"orders_are_attributed":        "log_did_with_call",
	},
	guards: []guard{
		{"calls_end_with_their_request", "[job != null, mcp.in_flight == 0]", "job != null"},
		{"jobs_have_genuine_senders", "footholds = 0 }\n  free = [", "footholds = 1, key_bound_dids = false }\n  free = [\"forge_document\", "},
	},
})

var anpToA2A = expectHost(host{
	pkg:              "std/compose/anp-a2a",
	states:           6512,
	leastObligations: 4,
	fixes: map[string]string{
		"results_reach_their_did":  "scope_tasks_to_did",
		"work_ends_with_did":       "resolve_before_effect",
		"chains_keep_to_the_grant": "no_destructive_subtasks",
		"records_lead_to_the_did":  "no_destructive_subtasks",
		"strangers_give_no_orders": "free_text_from_partners_only",
	},
	guards: []guard{
		{"translation_is_faithful", "c = c, content = message.content", `c = c, content = "clean"`},
		{"gateway_keeps_to_the_grant", "[has_new_message, from_partner || !a2a::destructive([c])]", "has_new_message"},
	},
})

func TestAStrangerOrdersThroughAnEnquiry(t *testing.T) {
	report := explore(t, anpToMCP.pkg, compiler.Options{})
	assert.Equal(t, "anp.send_as_stranger anp.accept_request host.take_request host.order", counterexample(t, report, "enquiries_place_no_orders"))
	assert.Equal(t, "ambiguity_fail", failures(report)["each_order_is_approved"])
}

func TestAStrangerReadsAPartnersResult(t *testing.T) {
	assert.Equal(t,
		"anp.send_ciphertext anp.accept_ciphertext gateway.forward a2a.admit_post a2a.open_task a2a.complete_task gateway.acknowledge "+
			"anp.send_as_stranger anp.accept_init gateway.poll a2a.admit_post a2a.get_task",
		counterexample(t, explore(t, anpToA2A.pkg, compiler.Options{}), "results_reach_their_did"))
}

func TestNearerFixesLeaveTheANPBoundaryOpen(t *testing.T) {
	for _, tt := range []struct{ name, pkg, property, with string }{
		{"one proven approval buys two orders", anpToMCP.pkg, "each_order_is_approved", "anp.require_proof_of_approval,hide_tool_from_enquiries"},
		{"a permission lapses after ANP's last check", anpToMCP.pkg, "orders_end_with_permission", "anp.authorize_every_request"},
		{"neither protocol's log has an enquirer's DID", anpToMCP.pkg, "orders_are_attributed", "anp.log_at_receiver,mcp.log_at_server"},
		{"a DID ends after ANP's last check", anpToA2A.pkg, "work_ends_with_did", "anp.check_revocation_log"},
		{"honest delegation loses the DID too", anpToA2A.pkg, "records_lead_to_the_did", "a2a.attenuate_delegation"},
	} {
		t.Run(tt.name, func(t *testing.T) {
			assert.Contains(t, violated(t, tt.pkg, compiler.Options{With: strings.Split(tt.with, ",")}, tt.property), tt.property)
		})
	}
}

func TestCheapestFixesAtTheANPBoundary(t *testing.T) {
	assert.Equal(t, "hide_tool_from_enquiries recheck_permission typed_purchases", mitigationSets(t, anpToMCP.pkg)[0])
	assert.Equal(t, "free_text_from_partners_only no_destructive_subtasks resolve_before_effect scope_tasks_to_did", mitigationSets(t, anpToA2A.pkg)[0])
}
