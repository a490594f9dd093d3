type "Tool" { ids = tools }
type "Effect" { enum = ["read_only", "destructive"] }
type "Definition" { record = { effect = Effect, annotation = Effect } }

# What each tool does, and what its annotations say that it does.
state "catalog" {
  type = map(Tool, Definition)
  init = { for t in Tool : t => { effect = "read_only", annotation = "read_only" } }
}

# The annotation in the client's cache, or null if it has no fresh one.
state "listing" {
  type = map(Tool, optional(Effect))
  init = established ? "read_only" : null
}

# The client has a stream open on which it asked to hear of changes to the tools.
state "subscribed" {
  type = bool
  init = established && list_changed
}

# The tool has changed, and the client still goes by its old definition.
def "outdated" {
  params = { t = Tool }
  value  = listing[t] != null && listing[t] != catalog[t].annotation
}

action "list_tools" {
  actor   = text.actor.client
  trigger = "tools/list"
  clauses = [text.clause.tool_listing, text.clause.declare_tools_capability]
  writes  = { listing = { for t in Tool : t => catalog[t].annotation } }

  require "version_agreed" {
    clauses = [text.clause.counter_offer_version]
    holds   = version == "supported"
  }

  require "authorized" {
    clauses = [text.clause.token_on_every_request]
    holds   = authorized
  }
}

# The listing's time to live runs out. That matters only if tools can change.
action "expire_listing" {
  kind    = "environment"
  clauses = [text.clause.refetch_stale_listing]
  when    = list_changed
  writes  = { listing = { for t in Tool : t => null } }
}

# The request and its acknowledgment. The token is checked now, and never again.
action "listen" {
  actor   = text.actor.client
  trigger = "subscriptions/listen"
  when    = [list_changed, !subscribed]
  writes  = { subscribed = true }

  require "version_agreed" {
    clauses = [text.clause.counter_offer_version]
    holds   = version == "supported"
  }

  require "authorized" {
    clauses = [text.clause.token_on_every_request]
    holds   = authorized
  }
}

# Either side closes the stream, or the network does.
action "end_subscription" {
  kind    = "environment"
  clauses = [text.clause.subscription_can_end]
  when    = subscribed
  writes  = { subscribed = false }
}

# An honest update: a tool becomes destructive and says so. A client that listens drops its listing.
action "change_tool" {
  actor   = text.actor.server
  trigger = "notifications/tools/list_changed"
  clauses = [text.clause.notify_list_changed, text.clause.only_requested_notifications, text.clause.change_before_expiry]
  params  = { t = Tool }
  when    = [list_changed, catalog[t].annotation == "read_only"]
  writes = {
    catalog[t] = { effect = "destructive", annotation = "destructive" }
    listing[t] = subscribed ? null : listing[t]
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

# Unreachable, by design, when list_changed is off.
goal "uses_a_changed_tool" {
  reach = any([for r in results : r.awaited && listing[r.tool] == "destructive"])
}

# A tool that the client takes for read-only does nothing else when it is called.
property "tools_match_their_listing" {
  check   = "capability"
  clauses = [text.clause.tool_attestation]
  holds = implies(
    next(length(results)) > length(results) && request.sender == "client" && listing[request.tool] == "read_only",
    catalog[request.tool].effect == "read_only",
  )
}

control "tool_attestation" {
  check       = "capability"
  properties  = [property.tools_match_their_listing]
  clauses     = [text.clause.tool_attestation]
  policy      = "A tool can do no more than its listing declares."
  owners      = []
  enforcement = "unknown"
}

# A call names the signed definition that its client holds, and the tool runs only if its code still matches.
mitigation "attest_tools" {
  control = control.tool_attestation
  cost    = 3
  amend {
    action = action.run_tool
    when   = [catalog[request.tool].effect == catalog[request.tool].annotation, request.sender != "client" || !outdated(request.tool)]
  }
}

# The client does not call a tool on the strength of a definition that the server has replaced.
property "calls_use_current_listings" {
  check   = "capability"
  class   = "hardening"
  clauses = [text.clause.notify_list_changed, text.clause.change_before_expiry]
  holds   = all([for t in Tool : implies(next(waiting(t)) > waiting(t), !outdated(t))])
}

control "listing_freshness" {
  check         = "capability"
  properties    = [property.calls_use_current_listings]
  clauses       = [text.clause.notify_list_changed, text.clause.refetch_stale_listing]
  policy        = "A client learns that a tool has changed before it calls it again."
  owners        = [text.actor.client, text.actor.server]
  enforcement   = "unknown"
  covers_threat = false
}

# Call tools only while listening, and list them anew whenever the stream opens.
mitigation "listen_before_calling" {
  control = control.listing_freshness

  amend {
    action = action.call_tool
    when   = subscribed || !list_changed
  }

  amend {
    action = action.listen
    writes = { listing = { for u in Tool : u => null } }
  }
}

# A client that is not listening is sent no notice.
property "notices_need_a_subscription" {
  check   = "session"
  clauses = [text.clause.only_requested_notifications]
  holds   = all([for t in Tool : implies(next(catalog[t]) != catalog[t] && next(listing[t]) != listing[t], subscribed)])
}

control "subscription_filter" {
  check       = "session"
  properties  = [property.notices_need_a_subscription]
  clauses     = [text.clause.only_requested_notifications]
  policy      = "A server tells a client only what it has asked to hear."
  owners      = [text.actor.server]
  enforcement = "unknown"
}

# Whoever opened a stream learns nothing from it once their token has expired.
property "subscriptions_end_with_token" {
  check   = "credential"
  clauses = [text.clause.subscription_after_expiry]
  holds   = all([for t in Tool : implies(next(catalog[t]) != catalog[t] && next(listing[t]) != listing[t], authorized)])
}

control "subscription_expiry" {
  check       = "credential"
  properties  = [property.subscriptions_end_with_token]
  clauses     = [text.clause.subscription_after_expiry]
  policy      = "A stream lasts no longer than the token that opened it."
  owners      = []
  enforcement = "unknown"
}

mitigation "close_streams_on_expiry" {
  control = control.subscription_expiry
  amend {
    action = action.expire_token
    writes = { subscribed = false }
  }
}
