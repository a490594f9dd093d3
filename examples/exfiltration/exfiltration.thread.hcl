# One host with two MCP servers: one fetches web pages, the other reads local files.
# Each keeps every rule of the protocol, and a secret still leaves.
# MCP asks a host for consent before it shares user data with a server (consent_before_sharing, show_tool_inputs),
# so the attack needs a host that asks once for each tool, or a user who agrees to the call that leaks.
model "exfiltration" {}

# Both servers are honest, run over stdio, and are connected and approved already.
# Only the host makes calls and reads results. It never takes the other bridged actions, which leaves them out.
import "web" {
  from = "std/mcp/2025-11-25"
  with = { sessions = 1, http = false, established = true }
  bridged = [
    "call_tool", "read_result",
    "initialize", "finish_handshake", "close_session", "list_tools", "change_tool", "forge_tool",
    "cancel_call", "refuse_request", "discard_result",
    "authorize", "expire_token", "steal_token", "forge_post", "admit_post", "refuse_post",
  ]
}

# The same, except that the attacker cannot write to local files.
import "files" {
  from = "std/mcp/2025-11-25"
  with = { sessions = 1, http = false, established = true }
  bridged = [
    "call_tool", "read_result", "plant_content",
    "initialize", "finish_handshake", "close_session", "list_tools", "change_tool", "forge_tool",
    "cancel_call", "refuse_request", "discard_result",
    "authorize", "expire_token", "steal_token", "forge_post", "admit_post", "refuse_post",
  ]
}

type "Item" { enum = ["page", "hidden_instruction", "file_request", "secret"] }

# What the language model has been shown.
state "context" {
  type = set(Item)
  init = []
}

# The secret has gone out in a URL.
state "leaked" {
  type = bool
  init = false
}

def "steered" { value = contains(context, "hidden_instruction") }

# The user has a good reason of their own to have the file read.
action "ask_for_file" {
  kind   = "environment"
  actor  = files.text.actor.user
  writes = { context = context + ["file_request"] }
}

bridge "host" {
  right "network" {
    over      = "tool"
    exercises = [web.action.call_tool]
  }

  right "file_read" {
    over      = "tool"
    exercises = [files.action.call_tool]
  }

  right "context_write" {
    over      = "context"
    reads     = [web.results]
    exercises = [web.action.read_result, files.action.read_result]
  }

  # A steered model puts whatever it holds into the URL.
  action "fetch" {
    needs  = [right.network]
    params = { s = web.Session, t = web.Tool }
    writes = { leaked = leaked || steered && contains(context, "secret") }
    call {
      action = web.action.call_tool
      args   = { s = s, t = t }
    }
  }

  action "show_page" {
    needs  = [right.context_write]
    writes = { context = context + (web.result.content == "injected" ? ["page", "hidden_instruction"] : ["page"]) }
    call { action = web.action.read_result }
  }

  # The model reads the file when it is told to, and cannot tell by whom.
  action "read_file" {
    needs  = [right.file_read]
    params = { s = files.Session, t = files.Tool }
    when   = steered || contains(context, "file_request")
    call {
      action = files.action.call_tool
      args   = { s = s, t = t }
    }
  }

  action "show_file" {
    needs  = [right.context_write]
    writes = { context = context + ["secret"] }
    call { action = files.action.read_result }
  }
}

# A web page cannot make the host send a local file out.
property "no_exfiltration" {
  check      = "composition"
  obligation = "boundary_risk"
  clauses    = [web.text.clause.cross_server_flow]
  holds      = !leaked
}

goal "summarise_a_page" { reach = contains(context, "page") }
goal "read_a_file" { reach = contains(context, "secret") }

control "content_to_egress" {
  check       = "composition"
  properties  = [property.no_exfiltration]
  clauses     = [web.text.clause.cross_server_flow]
  policy      = "Fetched content cannot authorise sending local data out."
  owners      = []
  enforcement = "absent"
}

# The obvious fix. It is not enough: the user may have had the file read before the page arrived.
mitigation "no_reads_after_browsing" {
  control = control.content_to_egress
  amend {
    action = bridge.host.action.read_file
    when   = !contains(context, "page")
  }
}

# Once the model has seen a secret, it gets no more network.
mitigation "no_egress_holding_secrets" {
  control = control.content_to_egress
  cost    = 2
  amend {
    action = bridge.host.action.fetch
    when   = !contains(context, "secret")
  }
}
