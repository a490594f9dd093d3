action "respond" {
  actor   = text.actor.peer
  trigger = "a result or an error"
  clauses = [text.clause.result_answers_request]
  params  = { c = Conn, s = Side, x = optional(Exchange), i = optional(Id), ok = bool }
  let     = { answers = i != null && x != null }
  assume  = [answers, issued[c][peer(s)][i] == x, !closed[c], purpose[x] != (ok ? "discover" : "initialize")]

  also {
    when   = answers
    writes = { calls[x] = "answered" }
  }

  also {
    when   = answers && purpose[x] == "initialize" && phase[c] == "asked"
    writes = { phase[c] = ok ? "answered" : "new" }
  }

  # No request of the other side has this id, with this type. A notification is never answered.
  require "has_request" {
    clauses  = [text.clause.result_answers_request, text.clause.error_answers_request, text.clause.notification_unanswered]
    category = "correlation"
    holds    = i != null && x != null
  }

  # The request has been answered already.
  require "once" {
    clauses  = [text.clause.json_rpc]
    category = "correlation"
    holds    = !answers || calls[x] != "answered"
  }

  # The request was cancelled.
  require "not_cancelled" {
    clauses = [text.clause.no_response_when_cancelled]
    racy    = true
    holds   = !answers || !cancelled[x]
  }

  # A request in the manner of 2026-07-28 is served, which this revision has no place for.
  require "probe_refused" {
    clauses  = [text.clause.initialize_first, text.clause.keep_to_version]
    category = "version"
    holds    = !answers || !ok || purpose[x] != "probe"
  }

  observe {
    conn     = c
    from     = s
    exchange = x
    message  = { id = i, method = absent(), result = not(absent()) }
    args     = { ok = true }
    weight   = 0
  }

  observe {
    conn     = c
    from     = s
    exchange = x
    status   = any(absent(), 200)
    message  = { id = all(present(), i), error = not(absent()) }
    args     = { ok = false }
    fill     = { error = { code = -32603, message = "Internal error" } }
  }

  # The first block takes these too. They only say what a generated result holds.
  observe {
    conn     = c
    from     = "server"
    exchange = x
    request  = { method = "initialize" }
    message  = { id = i, result = not(absent()) }
    args     = { s = "server", ok = true }
    fill = { result = {
      protocolVersion = version()
      serverInfo      = { name = "notes", version = "1.0.0" }
      capabilities    = { tools = { listChanged = true }, resources = {}, prompts = {}, logging = {}, tasks = { requests = { tools = { call = {} } } } }
    } }
    fill_headers = { mcp-session-id = "session-1" }
    weight       = 30
  }

  observe {
    conn     = c
    from     = "server"
    exchange = x
    request  = { method = "tools/call", params = { task = absent() } }
    message  = { id = i, result = not(absent()) }
    args     = { s = "server", ok = true }
    fill     = { result = { content = [{ type = "text", text = fresh("note") }] } }
    weight   = 4
  }

  observe {
    conn     = c
    from     = "server"
    exchange = x
    request  = { method = "tools/list" }
    message  = { id = i, result = not(absent()) }
    args     = { s = "server", ok = true }
    fill = { result = {
      tools = [
        { name = "search", inputSchema = { type = "object" } },
        { name = "index", inputSchema = { type = "object" }, execution = { taskSupport = "optional" } },
      ]
    } }
    weight = 6
  }

  observe {
    conn     = c
    from     = "server"
    exchange = x
    request  = { method = "resources/read" }
    message  = { id = i, result = not(absent()) }
    args     = { s = "server", ok = true }
    fill     = { result = { contents = [{ uri = "file:///notes/today.md", text = "Buy milk." }] } }
    weight   = 6
  }

  observe {
    conn     = c
    from     = "server"
    exchange = x
    request  = { method = "prompts/get" }
    message  = { id = i, result = not(absent()) }
    args     = { s = "server", ok = true }
    fill     = { result = { messages = [{ role = "user", content = { type = "text", text = "Sum it up." } }] } }
    weight   = 6
  }

  observe {
    conn     = c
    from     = "server"
    exchange = x
    request  = { params = { task = {} } }
    message  = { id = i, result = not(absent()) }
    args     = { s = "server", ok = true }
    fill     = { result = { task = { taskId = "task-1", status = "working", createdAt = "2026-01-05T09:00:00Z", lastUpdatedAt = "2026-01-05T09:00:00Z", ttl = 60000 } } }
    weight   = has_tasks ? 20 : 0
  }

  observe {
    conn     = c
    from     = "server"
    exchange = x
    request  = { method = "tasks/get" }
    message  = { id = i, result = not(absent()) }
    args     = { s = "server", ok = true }
    fill     = { result = { taskId = "task-1", status = "working", createdAt = "2026-01-05T09:00:00Z", lastUpdatedAt = "2026-01-05T09:00:00Z", ttl = 60000 } }
    weight   = has_tasks ? 3 : 0
  }

  observe {
    conn     = c
    from     = "server"
    exchange = x
    request  = { method = "tasks/get" }
    message  = { id = i, result = not(absent()) }
    args     = { s = "server", ok = true }
    fill     = { result = { taskId = "task-1", status = "completed", createdAt = "2026-01-05T09:00:00Z", lastUpdatedAt = "2026-01-05T09:00:00Z", ttl = 60000 } }
    weight   = has_tasks ? 6 : 0
  }

  observe {
    conn     = c
    from     = "client"
    exchange = x
    request  = { method = "roots/list" }
    message  = { id = i, result = not(absent()) }
    args     = { s = "client", ok = true }
    fill     = { result = { roots = [{ uri = "file:///notes" }] } }
    weight   = 6
  }

  observe {
    conn     = c
    from     = "client"
    exchange = x
    request  = { method = "sampling/createMessage" }
    message  = { id = i, result = not(absent()) }
    args     = { s = "client", ok = true }
    fill     = { result = { role = "assistant", model = "small", content = { type = "text", text = "Shopping" } } }
    weight   = 6
  }

  observe {
    conn     = c
    from     = "client"
    exchange = x
    request  = { method = "elicitation/create" }
    message  = { id = i, result = not(absent()) }
    args     = { s = "client", ok = true }
    fill     = { result = { action = "accept", content = { sure = true } } }
    weight   = 6
  }

  observe {
    conn     = c
    from     = s
    exchange = x
    request  = { method = "ping" }
    message  = { id = i, result = not(absent()) }
    args     = { ok = true }
    fill     = { result = {} }
    weight   = 6
  }
}

# Whether a side has sent something whose id its peer may not have been able to read.
state "sent_unreadable" {
  type = map(Conn, map(Side, bool))
  init = false
}

action "refuse_unreadable" {
  actor   = text.actor.peer
  trigger = "an error without an id"
  params  = { c = Conn, s = Side, cannot_parse = bool, is_excused = bool }

  # An error has no id, though every message could be read. A notification is never answered.
  require "has_cause" {
    clauses  = [text.clause.error_answers_request, text.clause.notification_unanswered]
    category = "correlation"
    holds    = cannot_parse || is_excused || sent_unreadable[c][peer(s)]
  }

  # The status that was not recorded may have been a refusal.
  observe {
    conn      = c
    from      = "server"
    transport = "http"
    status    = absent()
    message   = { id = not(present()), error = not(absent()) }
    args      = { s = "server", cannot_parse = false, is_excused = true }
    weight    = 0
  }

  observe {
    conn    = c
    from    = s
    status  = any(absent(), 200, 202)
    message = { id = not(present()), error = all(not(absent()), { code = is(-32700, cannot_parse) }) }
    args    = { is_excused = false }
    weight  = 0
  }
}

action "send_unreadable" {
  aside   = true
  actor   = text.actor.peer
  clauses = [text.clause.json_rpc]
  params  = { c = Conn, s = Side }
  writes  = { sent_unreadable[c][s] = true }

  observe {
    conn = c
    from = s

    message = not(all({ jsonrpc = "2.0" }, any(
      { method = string(), id = any(integer(), string(), absent()), params = any({}, absent()) },
      { method = absent(), id = present() },
    )))
  }

  observe {
    conn    = c
    from    = s
    batched = all(true, not(has_batches))
  }

  observe {
    event = "garbage"
    conn  = c
    from  = s
  }
}
