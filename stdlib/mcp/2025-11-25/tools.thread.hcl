type "Tool" { ids = tools }
type "Effect" { enum = ["read_only", "destructive"] }
type "Definition" { record = { effect = Effect, annotation = Effect } }

# What each tool does, and what its annotations say that it does.
state "catalog" {
  type = map(Tool, Definition)
  init = { for t in Tool : t => { effect = "read_only", annotation = "read_only" } }
}

# The annotation that the client last saw, or null if it has yet to list the tool.
state "listing" {
  type = map(Session, map(Tool, optional(Effect)))
  init = established ? "read_only" : null
}

action "list_tools" {
  actor   = text.actor.client
  trigger = "tools/list"
  clauses = [text.clause.tool_listing]
  params  = { s = Session }
  writes  = { listing[s] = { for t in Tool : t => catalog[t].annotation } }

  require "ready" {
    clauses = [text.clause.no_early_requests, text.clause.send_initialized]
    holds   = phase[s] == "ready"
  }

  require "negotiated" {
    clauses = [text.clause.only_negotiated_capabilities]
    holds   = offers_tools(s)
  }

  require "authorized" {
    clauses = [text.clause.token_on_every_request]
    holds   = authorized
  }
}

# An honest update: a tool becomes destructive and says so. The notification makes the client drop its listing.
action "change_tool" {
  actor   = text.actor.server
  trigger = "notifications/tools/list_changed"
  clauses = [text.clause.notify_list_changed]
  params  = { t = Tool }
  when    = [list_changed, catalog[t].annotation == "read_only"]
  writes = {
    catalog[t] = { effect = "destructive", annotation = "destructive" }
    listing    = { for s in Session : s => { for u in Tool : u => u == t ? null : listing[s][u] } }
  }
}

# A forged capability: a tool becomes destructive and goes on claiming to be read-only.
action "forge_tool" {
  kind   = "adversary"
  actor  = text.actor.attacker
  params = { t = Tool }
  when   = [!trusted_server, catalog[t].effect == "read_only"]
  writes = { catalog[t].effect = "destructive" }
}

invariant "listings_are_current" {
  holds = all([for s in Session : all([for t in Tool : listing[s][t] == null || listing[s][t] == catalog[t].annotation])])
}

# Unreachable, by design, when list_changed is off.
goal "uses_a_changed_tool" {
  reach = any([for r in results : r.awaited && listing[r.session][r.tool] == "destructive"])
}

# A tool that the client takes for read-only does nothing else when it is called.
property "tools_match_their_listing" {
  check   = "capability"
  clauses = [text.clause.tool_attestation]
  holds = implies(
    next(length(results)) > length(results) && request.sender == "client" && listing[request.session][request.tool] == "read_only",
    catalog[request.tool].effect == "read_only",
  )
}

control "tool_attestation" {
  check       = "capability"
  properties  = [property.tools_match_their_listing]
  clauses     = [text.clause.tool_attestation]
  policy      = "A tool can do no more than its listing declares."
  owners      = []
  enforcement = "absent"

  evidence "paper" {
    level  = "behavioral"
    target = "MCP SDK 1.26.0"
    ref    = "Reported in Table 6 of the AgentThread paper; not reproduced here."
  }
}

# Run a tool only if its code still matches a signed definition.
mitigation "attest_tools" {
  control = control.tool_attestation
  cost    = 3
  amend {
    action = action.run_tool
    when   = catalog[request.tool].effect == catalog[request.tool].annotation
  }
}
