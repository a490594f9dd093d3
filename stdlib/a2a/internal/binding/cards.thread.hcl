type "Capability" { enum = ["streaming", "pushNotifications", "extendedAgentCard"] }

# What the card on a connection offers, or null if the capture has no card there.
state "offered" {
  type = map(Connection, optional(set(Capability)))
  init = null
}

def "missing" {
  params  = { c = Connection, capability = Capability }
  returns = optional(Capability)
  value   = offered[c] == null || contains(offered[c], capability) ? null : capability
}

action "publish_card" {
  actor   = text.actor.server
  trigger = "an Agent Card, by HTTP GET"
  clauses = [text.clause.publish_card]
  params  = { c = Connection, features = set(Capability), has_extended_card = bool }
  assume  = [!knows_a_task, is_quiet, features == ["streaming"], !has_extended_card]
  writes  = { offered[c] = has_extended_card ? features + ["extendedAgentCard"] : features }

  observe {
    conn    = c
    from    = "server"
    message = { jsonrpc = absent(), name = present(), capabilities = all({}, keys(features)), supportsAuthenticatedExtendedCard = is(true, has_extended_card) }
    weight  = 0
  }
}

# An extended card may offer more than the public one.
action "extend_card" {
  aside   = true
  actor   = text.actor.server
  clauses = [text.clause.publish_card]
  params  = { c = Connection, features = set(Capability) }
  writes  = { offered[c] = features + (offered[c] == null ? ["extendedAgentCard"] : offered[c]) }

  observe {
    conn    = c
    request = { method = any("GetExtendedAgentCard", "agent/getAuthenticatedExtendedCard") }
    message = { result = { capabilities = all({}, keys(features)) } }
  }
}
