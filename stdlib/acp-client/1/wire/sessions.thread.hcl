# Creating, loading, resuming and closing sessions.

type "Standing" { enum = ["unknown", "loading", "resuming", "active", "closed"] }
type "Mode" { record = { id = Name } }

state "standing" {
  type = map(Conn, map(Session, Standing))
  init = "unknown"
}

# By session/new, on this connection. Any other session may have tool calls that the capture does not show.
state "issued" {
  type = map(Conn, map(Session, bool))
  init = false
}

# Requests that will bring a new session, whose first updates can overtake the answer.
state "creating" {
  type = map(Conn, int(0, 1))
  init = 0
}

state "modes" {
  type = map(Conn, map(Session, optional(set(Mode))))
  init = null
}

def "is_active" {
  params = { c = Conn, s = Session }
  value  = standing[c][s] == "active"
}

action "new_session" {
  actor   = text.actor.client
  clauses = [text.clause.initialize_first]
  params  = { c = Conn }
  assume  = can_ask(c)
  writes  = { creating[c] = creating[c] + 1, asking[c].client = "session/new" }

  observe {
    conn    = c
    from    = "client"
    message = { method = any("session/new", "session/fork") }
    fill    = { id = fresh(""), params = { cwd = "/home/dev/project", mcpServers = [] } }
    weight  = 2
  }
}

action "session_created" {
  actor  = text.actor.agent
  params = { c = Conn, s = Session }
  assume = [asking[c].client == "session/new", standing[c][s] == "unknown"]
  writes = {
    standing[c][s]   = "active"
    issued[c][s]     = true
    tool_calls[c][s] = { for k in ToolCall : k => "unknown" }
    creating[c]      = max(creating[c] - 1, 0)
    asking[c].client = null
  }

  # The new session has the ID of an earlier one.
  require "unique_id" {
    clauses  = [text.clause.unique_session_id]
    category = "correlation"
    holds    = !issued[c][s]
  }

  observe {
    conn    = c
    from    = "server"
    request = { method = "session/new" }
    message = { result = { sessionId = all(present(), s) } }
    fill    = { result = { sessionId = "session" } }
    weight  = 40
  }
}

# Extensions, and later releases of the SDKs, have other ways to start a session.
action "session_announced" {
  aside   = true
  actor   = text.actor.agent
  clauses = [text.clause.custom_methods]
  params  = { c = Conn, s = Session, is_fork = bool }
  writes = {
    standing[c][s] = standing[c][s] == "unknown" ? "active" : standing[c][s]
    creating[c]    = is_fork ? max(creating[c] - 1, 0) : creating[c]
  }

  observe {
    conn    = c
    from    = "server"
    request = { method = all(not("session/new"), is("session/fork", is_fork)) }
    message = { result = { sessionId = all(present(), s) } }
  }

  observe {
    conn    = c
    from    = "server"
    message = { method = "session/update", params = { update = { sessionUpdate = "subagent_update", sessionId = all(present(), s) } } }
    args    = { is_fork = false }
  }
}

action "session_refused" {
  actor   = text.actor.agent
  clauses = [text.clause.requests_expect_answers]
  params  = { c = Conn }
  assume  = asking[c].client == "session/new"
  writes  = { creating[c] = max(creating[c] - 1, 0), asking[c].client = null }

  observe {
    conn    = c
    from    = "server"
    request = { method = any("session/new", "session/fork") }
    message = { error = {} }
    fill    = { error = { code = -32000, message = "Authentication required" } }
  }
}

action "reopen_session" {
  actor   = text.actor.client
  clauses = [text.clause.replay_on_load, text.clause.no_replay_on_resume]
  params  = { c = Conn, s = Session, is_load = bool }
  assume  = [can_ask(c), !is_active(c, s)]
  writes = {
    standing[c][s]   = is_load ? "loading" : is_active(c, s) ? "active" : "resuming"
    turns[c][s]      = merge(turns[c][s], { after = "nothing" })
    asking[c].client = is_load ? "session/load" : "session/resume"
  }

  observe {
    conn    = c
    from    = "client"
    message = { method = all(any("session/resume", "session/load"), is("session/load", is_load)), params = { sessionId = all(present(), s) } }
    fill    = { id = fresh(""), params = { cwd = "/home/dev/project", mcpServers = [] } }
  }
}

action "session_reopened" {
  actor   = text.actor.agent
  clauses = [text.clause.replay_before_answer]
  params  = { c = Conn, s = Session, is_load = bool, has_failed = bool }
  assume  = [standing[c][s] == (is_load ? "loading" : "resuming"), !has_failed]
  writes = {
    standing[c][s]   = !has_failed || issued[c][s] ? "active" : is_active(c, s) ? "active" : "unknown"
    turns[c][s]      = merge(turns[c][s], { after = is_load && !has_failed ? "loaded" : "nothing" })
    asking[c].client = null
  }

  observe {
    conn    = c
    from    = "server"
    request = { method = all(any("session/resume", "session/load"), is("session/load", is_load)), params = { sessionId = s } }
    message = { result = not(absent()) }
    args    = { has_failed = false }
    fill    = { result = {} }
    weight  = 12
  }

  observe {
    conn    = c
    from    = "server"
    request = { method = all(any("session/resume", "session/load"), is("session/load", is_load)), params = { sessionId = s } }
    message = { error = {} }
    args    = { has_failed = true }
    weight  = 0
  }
}

# The text foresees closing a session that does not exist.
action "close_session" {
  actor   = text.actor.client
  clauses = [text.clause.close_stops_work]
  params  = { c = Conn, s = Session }
  assume  = [can_ask(c), is_active(c, s), turns[c][s].latest != null]
  writes  = { stopped_through[c][s] = turns[c][s].latest, asking[c].client = "session/close" }

  observe {
    conn    = c
    from    = "client"
    message = { method = "session/close", params = { sessionId = all(present(), s) } }
    fill    = { id = fresh("") }
    weight  = 2
  }
}

action "session_closed" {
  actor   = text.actor.agent
  clauses = [text.clause.close_stops_work]
  params  = { c = Conn, s = Session }
  assume  = asking[c].client == "session/close"
  writes  = { standing[c][s] = is_active(c, s) ? "closed" : standing[c][s], asking[c].client = null }

  observe {
    conn    = c
    from    = "server"
    request = { method = "session/close", params = { sessionId = s } }
    message = { result = not(absent()) }
    fill    = { result = {} }
    weight  = 40
  }
}

action "session_reference" {
  aside  = true
  params = { c = Conn, s = Session, side = Side }

  # The message names a session that was never created, loaded or resumed.
  require "known_session" {
    clauses  = [text.clause.session_id_names_session]
    category = "correlation"
    holds    = standing[c][s] != "unknown" || (side == "server" && creating[c] > 0)
  }

  observe {
    conn = c
    from = side
    message = {
      method = any("session/update", matches("^(session/(cancel|set_mode|set_config_option|request_permission)$|fs/|terminal/|elicitation/create$)"))
      params = { sessionId = all(string(), s) }
    }
  }
}

action "modes_listed" {
  aside   = true
  actor   = text.actor.agent
  clauses = [text.clause.listed_modes_only]
  params  = { c = Conn, s = Session, listed = optional(set(Mode)) }
  writes  = { modes[c][s] = listed }

  observe {
    conn    = c
    from    = "server"
    request = { method = "session/new" }
    message = { result = { sessionId = all(present(), s), modes = { availableModes = listed } } }
  }

  observe {
    conn    = c
    from    = "server"
    request = { method = any("session/load", "session/resume"), params = { sessionId = s } }
    message = { result = { modes = { availableModes = all(present(), listed) } } }
  }
}

action "set_mode" {
  aside  = true
  actor  = text.actor.client
  params = { c = Conn, s = Session, mode = Name }

  # The mode is not among those that the agent listed for the session.
  require "listed_mode" {
    clauses  = [text.clause.listed_modes_only]
    category = "correlation"
    holds    = modes[c][s] == null || contains(modes[c][s], { id = mode })
  }

  observe {
    conn    = c
    from    = "client"
    message = { method = "session/set_mode", params = { sessionId = all(present(), s), modeId = all(present(), mode) } }
  }
}
