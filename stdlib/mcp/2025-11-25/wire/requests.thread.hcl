type "Phase" { enum = ["new", "asked", "answered", "ready"] }

# A probe asks in the manner of 2026-07-28, to learn whether the server needs a handshake.
type "Purpose" { enum = ["work", "initialize", "ping", "discover", "probe"] }

# A request is turned away by an HTTP status, before it counts as made.
type "Call" { enum = ["unused", "open", "answered", "turned_away"] }

state "phase" {
  type = map(Conn, Phase)
  init = "new"
}

state "calls" {
  type = map(Exchange, Call)
  init = "unused"
}

state "purpose" {
  type = map(Exchange, Purpose)
  init = "work"
}

state "asker" {
  type = map(Exchange, Side)
  init = "client"
}

# The latest request of each side with each id.
state "issued" {
  type = map(Conn, map(Side, map(Id, optional(Exchange))))
  init = null
}

def "is_probe" {
  params = { p = Purpose }
  value  = p == "discover" || p == "probe"
}

action "request" {
  actor   = text.actor.peer
  trigger = "any request"
  clauses = [text.clause.request_has_id]
  params  = { c = Conn, s = Side, x = Exchange, i = Id, p = Purpose, t = optional(Token) }

  let = {
    same_id    = issued[c][s][i]
    same_token = holder[c][s][t]
    is_early   = s == "client" && p == "work" && phase[c] == "answered"
  }

  assume = [
    calls[x] == "unused", same_id == null, !closed[c], t == null || p == "work" && same_token == null,
    p == "initialize" || p == "discover" ? all([for d in Conn : phase[d] == "new"]) && s == "client" : p != "probe" && phase[c] == "ready",
  ]

  writes = { calls[x] = "open", purpose[x] = p, asker[x] = s, issued[c][s][i] = x }

  also {
    when   = t != null
    writes = { holder[c][s][t] = x }
  }

  # A missing notification is reported once.
  also {
    when   = is_early || p == "initialize" && phase[c] == "new"
    writes = { phase[c] = is_early ? "ready" : "asked" }
  }

  # The sender has used this id before in the session.
  require "fresh_id" {
    clauses  = [text.clause.fresh_request_id]
    category = "correlation"
    holds    = same_id == null || is_probe(p) || is_probe(purpose[same_id]) || calls[same_id] == "turned_away" || is_shared(c)
  }

  # A request that is still running has this progress token.
  require "fresh_token" {
    clauses  = [text.clause.fresh_progress_token]
    category = "correlation"
    holds    = t == null || same_token == null || calls[same_token] != "open" || cancelled[same_token] || is_shared(c)
  }

  # The handshake is started a second time, or by the server.
  require "initialize_once" {
    clauses = [text.clause.initialize_first, text.clause.client_opens_handshake]
    holds   = p != "initialize" || s == "client" && phase[c] == "new"
  }

  # A request comes before initialize, or after a handshake that failed.
  require "initialize_first" {
    clauses = [text.clause.initialize_first]
    holds   = p != "work" || phase[c] != "new"
  }

  # The client does not wait for the answer to initialize.
  require "client_waits" {
    clauses = [text.clause.no_early_requests]
    holds   = s == "server" || p != "work" || phase[c] != "asked"
  }

  # The client starts work without having sent notifications/initialized.
  require "initialized_first" {
    clauses = [text.clause.send_initialized]
    racy    = true
    holds   = !is_early
  }

  # The server does not wait for notifications/initialized.
  require "server_waits" {
    clauses = [text.clause.no_early_server_requests]
    holds   = s == "client" || p != "work" || phase[c] == "ready" || phase[c] == "new"
  }

  observe {
    conn         = c
    from         = s
    exchange     = x
    message      = { id = i, method = "initialize", params = { _meta = { progressToken = t } } }
    args         = { p = "initialize" }
    fill_headers = { mcp-session-id = absent(), mcp-protocol-version = absent() }
    weight       = 10

    fill = {
      params = {
        protocolVersion = version()
        clientInfo      = { name = "editor", version = "1.0.0" }
        capabilities    = { roots = { listChanged = true }, sampling = {}, elicitation = {} }
      }
    }
  }

  observe {
    conn         = c
    from         = "client"
    exchange     = x
    message      = { id = i, method = "server/discover", params = not(null) }
    args         = { s = "client", p = "discover", t = null }
    fill         = { params = { _meta = { "io.modelcontextprotocol/protocolVersion" = "2026-07-28", "io.modelcontextprotocol/clientCapabilities" = {} } } }
    fill_headers = { mcp-session-id = absent(), mcp-protocol-version = "2026-07-28", mcp-method = "server/discover" }
  }

  observe {
    conn     = c
    from     = "client"
    exchange = x
    message  = { id = i, method = present(), params = { _meta = { "io.modelcontextprotocol/protocolVersion" = matches("^20(2[6-9]|[3-9])"), progressToken = t } } }
    args     = { s = "client", p = "probe" }
    weight   = 0
  }

  observe {
    conn     = c
    from     = s
    exchange = x
    message  = { id = i, method = "ping", params = { _meta = { progressToken = t } } }
    args     = { p = "ping" }
  }

  observe {
    conn     = c
    from     = s
    exchange = x
    message  = { id = i, method = present(), params = { _meta = { progressToken = t } } }
    args     = { p = "work" }
    fill     = { method = "tools/call", params = { name = "search", arguments = { query = fresh("topic") } } }
    weight   = 8
  }

  # The block above takes these too. They only give generated traffic its variety.
  observe {
    conn     = c
    from     = "client"
    exchange = x
    message  = { id = i, method = "tools/list" }
    args     = { s = "client", p = "work", t = null }
    weight   = 2
  }

  observe {
    conn     = c
    from     = "client"
    exchange = x
    message  = { id = i, method = "resources/read" }
    args     = { s = "client", p = "work", t = null }
    fill     = { params = { uri = "file:///notes/today.md" } }
  }

  observe {
    conn     = c
    from     = "client"
    exchange = x
    message  = { id = i, method = "prompts/get" }
    args     = { s = "client", p = "work", t = null }
    fill     = { params = { name = "summarise" } }
  }

  observe {
    conn     = c
    from     = "client"
    exchange = x
    message  = { id = i, method = "tools/call" }
    args     = { s = "client", p = "work", t = null }
    fill     = { params = { name = "index", task = { ttl = 60000 } } }
    weight   = has_tasks ? 2 : 0
  }

  observe {
    conn     = c
    from     = "client"
    exchange = x
    message  = { id = i, method = "tasks/get" }
    args     = { s = "client", p = "work", t = null }
    fill     = { params = { taskId = "task-1" } }
    weight   = has_tasks ? 4 : 0
  }

  observe {
    conn     = c
    from     = "server"
    exchange = x
    message  = { id = i, method = "roots/list" }
    args     = { s = "server", p = "work", t = null }
  }

  observe {
    conn     = c
    from     = "server"
    exchange = x
    message  = { id = i, method = "sampling/createMessage" }
    args     = { s = "server", p = "work", t = null }
    fill     = { params = { maxTokens = 100, messages = [{ role = "user", content = { type = "text", text = "Name this note." } }] } }
  }

  observe {
    conn     = c
    from     = "server"
    exchange = x
    message  = { id = i, method = "elicitation/create" }
    args     = { s = "server", p = "work", t = null }
    fill     = { params = { message = "Go on?", requestedSchema = { type = "object", properties = { sure = { type = "boolean" } } } } }
    weight   = has_elicitation ? 1 : 0
  }
}
