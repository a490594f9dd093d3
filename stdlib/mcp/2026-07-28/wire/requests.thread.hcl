type "Call" { enum = ["unused", "open", "answered"] }

state "calls" {
  type = map(Exchange, Call)
  init = "unused"
}

# The latest request with each id.
state "issued" {
  type = map(Conn, map(Id, optional(Exchange)))
  init = null
}

def "is_running" {
  params = { x = optional(Exchange) }
  value  = x != null && calls[x] == "open" && !cancelled[x]
}

action "request" {
  actor   = text.actor.client
  trigger = "any request"
  clauses = [text.clause.request_has_id]
  params  = { c = Conn, s = Side, x = Exchange, i = Id, t = optional(Token), listens = bool, has_stream = bool }
  assume  = [calls[x] == "unused", issued[c][i] == null, t == null || !listens && holder[c][t] == null, !listens || !any(is_subscription)]

  also {
    when   = s == "client"
    writes = { calls[x] = "open", issued[c][i] = x, token_of[x] = t, is_subscription[x] = listens }
  }

  also {
    when   = s == "client" && t != null
    writes = { holder[c][t] = x }
  }

  # The server sends a request. In this revision, it asks for input in a result.
  require "from_client" {
    clauses  = [text.clause.only_clients_ask]
    category = "version"
    holds    = s == "client"
  }

  # A request that is still unanswered has this id.
  require "fresh_id" {
    clauses  = [text.clause.fresh_request_id]
    category = "correlation"
    holds    = s == "server" || has_stream || !is_running(issued[c][i])
  }

  # A request that is still unanswered has this id, though it may be another client's.
  require "fresh_id_among_streams" {
    clauses  = [text.clause.fresh_request_id]
    category = "correlation"
    racy     = true
    holds    = s == "server" || !has_stream || !is_running(issued[c][i])
  }

  # A request that is still running has this progress token.
  require "fresh_token" {
    clauses  = [text.clause.fresh_progress_token]
    category = "correlation"
    racy     = true
    holds    = s == "server" || t == null || !is_running(holder[c][t])
  }

  observe {
    conn         = c
    from         = s
    exchange     = x
    stream       = is(present(), has_stream)
    message      = { id = i, method = "subscriptions/listen", params = { _meta = { progressToken = t } } }
    args         = { listens = true }
    fill         = { params = { notifications = { toolsListChanged = true }, _meta = { "io.modelcontextprotocol/protocolVersion" = version(), "io.modelcontextprotocol/clientCapabilities" = { elicitation = {} } } } }
    fill_headers = { mcp-method = "subscriptions/listen" }
    weight       = 2
  }

  observe {
    conn         = c
    from         = s
    exchange     = x
    stream       = is(present(), has_stream)
    message      = { id = i, method = present(), params = { _meta = { progressToken = t } } }
    args         = { listens = false }
    fill         = { method = "tools/call", params = { name = "search", _meta = { "io.modelcontextprotocol/protocolVersion" = version(), "io.modelcontextprotocol/clientCapabilities" = { elicitation = {} } } } }
    fill_headers = { mcp-method = "tools/call", mcp-name = "search" }
    weight       = 6
  }

  # The block above takes these too. They only give generated traffic its variety.
  observe {
    conn         = c
    from         = s
    exchange     = x
    message      = { id = i, method = "server/discover" }
    args         = { listens = false, t = null, has_stream = false }
    fill         = { params = { _meta = { "io.modelcontextprotocol/protocolVersion" = version(), "io.modelcontextprotocol/clientCapabilities" = { elicitation = {} } } } }
    fill_headers = { mcp-method = "server/discover" }
  }

  observe {
    conn         = c
    from         = s
    exchange     = x
    message      = { id = i, method = "tools/list" }
    args         = { listens = false, t = null, has_stream = false }
    fill         = { params = { _meta = { "io.modelcontextprotocol/protocolVersion" = version(), "io.modelcontextprotocol/clientCapabilities" = { elicitation = {} } } } }
    fill_headers = { mcp-method = "tools/list" }
  }

  observe {
    conn         = c
    from         = s
    exchange     = x
    message      = { id = i, method = "resources/read" }
    args         = { listens = false, t = null, has_stream = false }
    fill         = { params = { uri = "file:///notes/today.md", _meta = { "io.modelcontextprotocol/protocolVersion" = version(), "io.modelcontextprotocol/clientCapabilities" = { elicitation = {} } } } }
    fill_headers = { mcp-method = "resources/read", mcp-name = "file:///notes/today.md" }
  }

  observe {
    conn         = c
    from         = s
    exchange     = x
    message      = { id = i, method = "tools/call" }
    args         = { listens = false, t = null, has_stream = false }
    fill         = { params = { name = "deploy", _meta = { "io.modelcontextprotocol/protocolVersion" = version(), "io.modelcontextprotocol/clientCapabilities" = { elicitation = {} } } } }
    fill_headers = { mcp-method = "tools/call", mcp-name = "deploy" }
    weight       = 2
  }

  observe {
    conn         = c
    from         = s
    exchange     = x
    message      = { id = i, method = "tools/call" }
    args         = { listens = false, t = null, has_stream = false }
    fill         = { params = { name = "deploy", requestState = "step-1", inputResponses = { confirm = { action = "accept" } }, _meta = { "io.modelcontextprotocol/protocolVersion" = version(), "io.modelcontextprotocol/clientCapabilities" = { elicitation = {} } } } }
    fill_headers = { mcp-method = "tools/call", mcp-name = "deploy" }
    weight       = 8
  }
}
