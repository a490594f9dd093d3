type "Session" { ids = 1 }

state "session" {
  type = map(Conn, optional(Session))
  init = null
}

# The client has asked to end the session.
state "closed" {
  type = map(Conn, bool)
  init = false
}

# The server has shown that the session is over.
state "ended" {
  type = map(Conn, bool)
  init = false
}

# The status that an HTTP request has earned.
type "Due" { enum = ["any_status", "bad_request", "not_found"] }

state "due" {
  type = map(Exchange, Due)
  init = "any_status"
}

state "has_sessionless_server" {
  type = bool
  init = false
}

state "follows_another" {
  type = map(Conn, bool)
  init = false
}

# Without session ids, the lines of all clients of one server count towards its latest handshake.
def "is_shared" {
  params = { c = Conn }
  value  = follows_another[c] && has_sessionless_server && session[c] == null
}

action "share_server" {
  aside   = true
  actor   = text.actor.client
  clauses = [text.clause.send_session_id]
  params  = { c = Conn }
  writes  = { follows_another[c] = true }

  # The checker numbers each further connection of one conn.
  observe {
    conn    = all(c, matches("#[0-9]+$"))
    message = { method = "initialize" }
  }
}

action "assign_no_session" {
  aside   = true
  actor   = text.actor.server
  clauses = [text.clause.send_session_id]
  params  = { c = Conn }
  writes  = { has_sessionless_server = has_sessionless_server || session[c] == null }

  observe {
    conn      = c
    transport = "http"
    request   = { method = "initialize" }
    message   = { result = {} }
    headers   = { mcp-session-id = absent() }
  }
}

action "assign_session" {
  aside  = true
  actor  = text.actor.server
  params = { c = Conn, id = Session, is_visible = bool }
  writes = { session[c] = id }

  # The session id has a character that is not visible ASCII.
  require "visible" {
    clauses  = [text.clause.visible_session_id]
    category = "transport"
    holds    = is_visible
  }

  observe {
    conn    = c
    request = { method = "initialize" }
    message = { result = {} }
    headers = { mcp-session-id = all(present(), not(""), id, is(matches("^[!-~]+$"), is_visible)) }
  }

  observe {
    event   = "response"
    conn    = c
    status  = 200
    request = { method = "initialize" }
    headers = { mcp-session-id = all(present(), not(""), id, is(matches("^[!-~]+$"), is_visible)) }
  }
}

action "send_headers" {
  aside  = true
  actor  = text.actor.client
  params = { c = Conn, x = optional(Exchange), id = optional(Session), v = optional(Version), is_ping = bool, is_response = bool }
  let    = { is_bound = agreed[c] != null && !(is_ping && phase[c] != "ready") }
  when   = !uses_old_transport[c]

  also {
    when   = x != null && !is_response && (has_version_header && v == "unpublished" || id != null && ended[c] && id == session[c])
    writes = { due[x] = has_version_header && v == "unpublished" ? "bad_request" : "not_found" }
  }

  # The Mcp-Session-Id header is missing, or is not the one that the server gave.
  require "session_id" {
    clauses  = [text.clause.send_session_id]
    category = "transport"
    holds    = id == session[c] || session[c] == null || !is_bound
  }

  # The MCP-Protocol-Version header is missing.
  require "version_present" {
    clauses  = [text.clause.send_version_header]
    category = "version"
    holds    = !has_version_header || v != null || !is_bound || agreed[c] != "2025-06-18" && agreed[c] != "2025-11-25"
  }

  # The MCP-Protocol-Version header names a version that no handshake can agree on.
  require "version_real" {
    clauses  = [text.clause.keep_to_version]
    category = "version"
    holds    = !has_version_header || v == null || v == agreed[c] || has_handshake(v) || !is_bound
  }

  # The MCP-Protocol-Version header names another version than the handshake did.
  require "version_agreed" {
    clauses  = [text.clause.header_has_agreed_version]
    category = "version"
    holds    = !has_version_header || v == null || v == agreed[c] || !has_handshake(v) || !is_bound
  }

  observe {
    conn      = c
    from      = "client"
    transport = "http"
    exchange  = x
    headers   = all({}, { mcp-session-id = id, mcp-protocol-version = v })

    message = {
      method = all(not(any("initialize", "server/discover")), is("ping", is_ping), is(absent(), is_response))
      params = { _meta = { "io.modelcontextprotocol/protocolVersion" = not(matches("^20(2[6-9]|[3-9])")) } }
    }
  }

  # A GET for something else, such as OAuth metadata, is no part of the session.
  observe {
    event    = "request"
    conn     = c
    exchange = x
    verb     = any("GET", "DELETE")
    headers  = all(any({ mcp-session-id = present() }, { accept = matches("(?i)text/event-stream") }), { mcp-session-id = id, mcp-protocol-version = v })
    args     = { is_ping = false, is_response = false }
  }
}

action "restart_session" {
  aside  = true
  actor  = text.actor.client
  params = { c = Conn, id = Session }

  # A new handshake carries the id of the session that has ended.
  require "without_old_id" {
    clauses  = [text.clause.new_session_without_id]
    category = "transport"
    holds    = !ended[c] || id != session[c]
  }

  observe {
    conn    = c
    message = { method = "initialize" }
    headers = { mcp-session-id = all(present(), id) }
  }
}

action "delete_session" {
  actor   = text.actor.client
  trigger = "HTTP DELETE"
  clauses = [text.clause.delete_unused_session]
  params  = { c = Conn }

  assume = [
    !closed[c], [for x in Exchange : calls[x] != "open" || cancelled[x]],
    any([for x in Exchange : calls[x] == "answered" && reached[x] != null]),
  ]

  writes = { closed[c] = true }

  observe {
    event     = "request"
    conn      = c
    from      = "client"
    transport = "http"
    verb      = "DELETE"
    weight    = 4
  }
}

action "end_session" {
  aside   = true
  actor   = text.actor.server
  clauses = [text.clause.refuse_ended_session]
  params  = { c = Conn, id = Session }
  when    = id == session[c]
  writes  = { ended[c] = true }

  observe {
    event           = "response"
    conn            = c
    request_headers = { mcp-session-id = id }
    verb            = "DELETE"
    status          = any(200, 202, 204)
  }

  observe {
    event           = "garbage"
    verb            = "DELETE"
    status          = any(200, 202)
    conn            = c
    request_headers = { mcp-session-id = id }
  }

  # A 404 to GET or DELETE may only mean that the server has no such route, and one with -32601 that it has no such method.
  observe {
    conn            = c
    request_headers = { mcp-session-id = id }
    verb            = any("POST", absent())
    status          = 404
    message         = { error = { code = not(-32601) } }
  }

  observe {
    event           = "response"
    verb            = any("POST", absent())
    status          = 404
    conn            = c
    request_headers = { mcp-session-id = id }
  }

  observe {
    event           = "garbage"
    conn            = c
    request_headers = { mcp-session-id = id }
    verb            = any("POST", absent())
    status          = 404
  }
}

# Statuses such as 401 and 500 can come before the server has looked at the session or the version.
action "answer_session" {
  aside  = true
  actor  = text.actor.server
  params = { c = Conn, h = optional(Stream), named = optional(Exchange), is_400 = bool }
  let    = { x = h != null && carried[c][h] != null ? carried[c][h] : named }
  when   = x != null

  # The session had ended, and a request in it gets something other than 404.
  require "ended_session_refused" {
    clauses = [text.clause.refuse_ended_session]
    holds   = due[x] != "not_found"
  }

  # The MCP-Protocol-Version header was invalid, and the request gets something other than 400.
  require "unknown_version_refused" {
    clauses  = [text.clause.refuse_unknown_version]
    category = "version"
    holds    = is_400 || due[x] != "bad_request"
  }

  # The stream says which request is answered, whatever id the answer has.
  observe {
    from      = "server"
    transport = "http"
    conn      = c
    stream    = h
    exchange  = named
    status    = all(any(200, 201, 202, 400, 409, 410, 422), is(400, is_400))
  }

  observe {
    from      = "server"
    transport = "http"
    conn      = c
    exchange  = named
    status    = absent()
    message   = { error = absent() }
    args      = { h = null, is_400 = false }
  }

  observe {
    event    = "response"
    conn     = c
    exchange = named
    status   = all(any(200, 201, 202, 204, 400, 409, 410, 422), is(400, is_400))
    args     = { h = null }
  }

  observe {
    event    = "garbage"
    conn     = c
    exchange = named
    status   = all(any(400, 409, 410, 422), is(400, is_400))
    args     = { h = null }
  }
}
