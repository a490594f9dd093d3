# Questions that the agent puts to the user.

state "elicited" {
  type = map(Conn, map(Name, bool))
  init = false
}

action "elicit" {
  aside  = true
  actor  = text.actor.agent
  params = { c = Conn, mode = ElicitationMode, name = optional(Name) }

  also {
    when   = name != null
    writes = { elicited[c][name] = true }
  }

  # The client has not declared this mode of elicitation.
  require "offers_mode" {
    clauses  = [text.clause.elicit_in_advertised_modes]
    category = "version"
    holds    = contains(client_offers[c].elicitation, mode)
  }

  observe {
    conn    = c
    from    = "server"
    message = { method = "elicitation/create", params = { mode = all(any("form", "url"), mode), elicitationId = name } }
  }
}

action "elicitation_answered" {
  aside  = true
  actor  = text.actor.client
  params = { c = Conn, mode = ElicitationMode, is_refused = bool }

  # The client has not declared this mode, so error -32602 was due.
  require "refuses_undeclared_mode" {
    clauses  = [text.clause.refuse_unadvertised_mode]
    category = "version"
    holds    = is_refused || contains(client_offers[c].elicitation, mode)
  }

  observe {
    conn    = c
    from    = "client"
    request = { method = "elicitation/create", params = { mode = mode } }
    message = { method = absent(), error = { code = is(any(-32602, -32601), is_refused) } }
  }
}

action "elicitation_complete" {
  aside  = true
  actor  = text.actor.agent
  params = { c = Conn, name = Name }

  # This client was sent no elicitation with that ID.
  require "known_elicitation" {
    clauses  = [text.clause.complete_original_elicitation]
    category = "correlation"
    holds    = elicited[c][name]
  }

  observe {
    conn    = c
    from    = "server"
    message = { method = "elicitation/complete", params = { elicitationId = all(present(), name) } }
  }
}
