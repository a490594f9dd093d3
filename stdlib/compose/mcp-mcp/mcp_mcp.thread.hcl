# A relay that is an MCP server to the user's host, and an MCP client of the server that does the work.
#
# It offers the back server's tool as its own, one call at a time. The host trusts the relay, and knows of nothing behind it.
model "mcp_mcp" { title = "Two MCP connections, chained by a relay" }

# The host and the relay, over HTTP with OAuth. The relay is honest, so the attacker neither forges its tool nor writes its output.
# The session is open from the start, a token that has expired is not renewed, and no call is cancelled.
import "front" {
  from = "std/mcp/2025-11-25"
  with = { sessions = 1, established = true, trusted_server = true, cancellation = false }
  free = [
    "approve_tool", "call_tool", "admit_post", "refuse_post", "read_result", "discard_result", "close_session",
    "expire_token", "steal_token", "forge_post",
  ]
}

# The relay and a server that it runs on stdio, which lets the relay do anything. Its session outlives the host's.
# The attacker can write what its tool reads, and make the tool destructive without a word. No change is ever announced.
import "back" {
  from = "std/mcp/2025-11-25"
  with = { sessions = 1, http = false, established = true, list_changed = false, cancellation = false }
  free = ["run_tool", "refuse_request", "plant_content", "forge_tool"]
}

type "Progress" { enum = ["received", "cleared", "forwarded", "answered"] }

# How far the relay has got with the request that it holds.
state "progress" {
  type = Progress
  init = "received"
}

def "holding_request" { value = front.requests != [] }

invariant "progress_needs_a_request" { holds = implies(progress != "received", holding_request) }
invariant "back_calls_are_awaited" { holds = implies(back.in_flight > 0, progress == "forwarded") }
invariant "the_relay_adds_no_content" { holds = implies(front.upstream != "clean", front.upstream == back.upstream) }

goal "relays_a_result" { reach = any([for r in front.results : r.awaited]) }
goal "ends_a_used_session" { reach = !front.connected && any([for used in back.audit_log : used != []]) }
