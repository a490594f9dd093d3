# A coding agent that serves an editor over ACP, and takes one of its tools from an MCP server.
#
# The editor has opened a session, in which the agent reads, writes and runs commands. The agent is the real one and the
# repository is clean, with no link that leads out of it, so the tool's output is the attacker's only way in.
model "mcp_acp_client" { title = "An MCP tool inside an editor's coding agent" }

# An honest server on stdio, with one tool that never changes and a session that stays open.
import "mcp" {
  from = "std/mcp/2025-11-25"
  with = { sessions = 1, http = false, established = true, list_changed = false }
  free = ["run_tool", "refuse_request", "discard_result", "plant_content"]
}

# No login, elicitation or "always" answers.
import "acp" {
  from = "std/acp-client/1"
  with = { established = true, trusted_agent = true, trusted_repository = true, authentication = false, standing_choices = false }
  free = [
    "end_turn", "cancel_turn", "request_tool", "steer_agent", "report_call", "fail_call",
    "request_permission", "answer_permission", "cancel_permission",
    "run_tool", "send_request", "serve_request", "refuse_request", "finish_call", "release_terminal",
  ]
}

# The language model has been shown a result of the tool.
state "informed" {
  type = bool
  init = false
}

# The agent holds a call of the MCP tool that it has yet to send.
def "wants_tool" { value = acp.call != null && acp.call.kind == "mcp" }

invariant "orders_come_from_the_tool" { holds = implies(any(acp.steered), informed && mcp.upstream == "injected") }
invariant "calls_belong_to_the_last_turn" { holds = implies(mcp.in_flight > 0, acp.awaits_mcp_result || acp.turn == null) }

# The user's own work, in a session that has used the tool.
def "after_using_tool" {
  params = { kind = acp.Kind }
  value  = informed && acp.effect != null && acp.effect.kind == kind && acp.effect.origin == "user"
}

goal "edits_after_using_tool" { reach = after_using_tool("write") }
goal "runs_a_command_after_using_tool" { reach = after_using_tool("command") }
goal "cancels_a_tool_call" { reach = mcp.cancelled }
