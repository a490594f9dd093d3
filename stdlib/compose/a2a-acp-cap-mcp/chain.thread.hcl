# A chain of three: an A2A gateway starts runs of an ACP-Cap agent, which calls a tool of the user's on an MCP server.
#
# Each hop keeps what it can see. The gateway lets only a task's owner steer its run, and ends a task only after the run.
# The agent serves only the gateway's account, takes consent only for the tool that it asked about, and sees each call out.
# The ACP-Cap run in the middle carries neither the A2A caller nor the MCP annotation, so no hop sees both.
#
# What holds assumes that only the gateway reaches the ACP-Cap server, that only the agent reaches the MCP server, and that
# one task is served at a time. Nothing is forged or stolen, and no content gives orders: the attacker only uses its own account.
model "a2a_acp_cap_mcp" { title = "From an A2A caller, through an ACP-Cap agent, to an MCP tool" }

# The one skill is not destructive, so every account may ask for it.
import "a2a" {
  from = "std/a2a/1.0"
  with = { agents = 1, capabilities = 1, tasks = 1, established = true, push_notifications = false }
  free = [
    "send_message", "follow_up", "request_work", "probe_task", "admit_post", "refuse_request",
    "open_task", "get_task", "read_result", "discard_result",
  ]
}

import "acp" {
  from = "std/acp-cap/1.0"
  with = { agents = 1, capabilities = 1, established = true, exposed = false, stateful = false }
  free = ["start_run", "time_out", "complete_run", "fail_run", "confirm_cancellation"]
}

# The tool starts as read-only, and the user has allowed it once. An honest update can make it destructive.
import "mcp" {
  from = "std/mcp/2025-11-25"
  with = { sessions = 1, http = false, established = true, cancellation = false }
  free = ["list_tools", "change_tool", "run_tool", "refuse_request"]
}

invariant "calls_have_a_run_and_runs_a_task" {
  holds = [mcp.in_flight == 0 || any([for use in acp.uses : use != null]), !has_run || a2a.stored != []]
}

goal "answers_the_user" { reach = any([for result in a2a.results : result.recipient == "user"]) }

goal "finishes_after_a_call" {
  reach = any([for t in a2a.Task : a2a::has_status(t, "completed")]) && any([for called in mcp.audit_log : called != []])
}

goal "reads_from_the_tool" { reach = mcp.results != [] }
goal "gets_the_users_consent" { reach = unused_consents > 0 }
goal "lets_the_user_use_a_changed_tool" { reach = mcp.requests != [] && listed_as_destructive }

goal "cancels_down_the_chain" {
  reach = any([for r in acp.RunId : any([for t in a2a.Task : acp::status(r) == "cancelled" && a2a::has_status(t, "canceled")])])
}
