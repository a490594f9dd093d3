action "respond" {
  actor   = text.actor.server
  trigger = "a result or an error"
  clauses = [text.clause.result_answers_request]
  params  = { s = Side, x = optional(Exchange), i = optional(Id) }
  let     = { answers = s == "server" && i != null && x != null }
  assume  = [answers, calls[x] == "open", !is_subscription[x]]

  also {
    when   = answers
    writes = { calls[x] = "answered" }
  }

  # The client sends a response. In this revision, it gives input by repeating its request.
  require "from_server" {
    clauses  = [text.clause.only_clients_ask]
    category = "version"
    holds    = s == "server"
  }

  # No request has this id, with this type. A notification is never answered.
  require "has_request" {
    clauses  = [text.clause.result_answers_request, text.clause.error_answers_request, text.clause.notification_unanswered]
    category = "correlation"
    holds    = s == "client" || i != null && x != null
  }

  # The request has been answered already.
  require "once" {
    clauses  = [text.clause.json_rpc]
    category = "correlation"
    holds    = !answers || calls[x] != "answered"
  }

  # The client has cancelled the request.
  require "not_cancelled" {
    clauses = [text.clause.stdio_silent_after_cancel, text.clause.silent_after_cancel]
    racy    = true
    holds   = !answers || !cancelled[x]
  }

  observe {
    from     = s
    exchange = x
    message  = { id = i, method = absent(), result = not(absent()) }
    weight   = 0
  }

  observe {
    from     = s
    exchange = x
    status   = any(absent(), 200)
    message  = { id = all(present(), i), error = not(absent()) }
    fill     = { error = { code = -32603, message = "Internal error" } }
  }

  # The first block takes these too. They only say what a generated result holds.
  observe {
    from     = s
    exchange = x
    request  = { method = "server/discover" }
    message  = { id = i, result = not(absent()) }
    fill     = { result = { resultType = "complete", ttlMs = 0, cacheScope = "private", supportedVersions = [version()], capabilities = { tools = { listChanged = true }, resources = {} } } }
    weight   = 10
  }

  observe {
    from     = s
    exchange = x
    request  = { method = "tools/list" }
    message  = { id = i, result = not(absent()) }
    fill     = { result = { resultType = "complete", ttlMs = 0, cacheScope = "private", tools = [{ name = "search", inputSchema = { type = "object" } }, { name = "deploy", inputSchema = { type = "object" } }] } }
    weight   = 8
  }

  observe {
    from     = s
    exchange = x
    request  = { method = "resources/read" }
    message  = { id = i, result = not(absent()) }
    fill     = { result = { resultType = "complete", ttlMs = 0, cacheScope = "private", contents = [{ uri = "file:///notes/today.md", text = "Buy milk." }] } }
    weight   = 8
  }

  observe {
    from     = s
    exchange = x
    request  = { method = "tools/call", params = any({ name = "search" }, { requestState = present() }) }
    message  = { id = i, result = not(absent()) }
    fill     = { result = { resultType = "complete", content = [{ type = "text", text = fresh("note") }] } }
    weight   = 6
  }

  observe {
    from     = s
    exchange = x
    request  = { method = "tools/call", params = { name = "deploy", requestState = absent() } }
    message  = { id = i, result = not(absent()) }
    fill = { result = {
      resultType    = "input_required"
      requestState  = "step-1"
      inputRequests = { confirm = { method = "elicitation/create", params = { message = "Go on?", requestedSchema = { type = "object", properties = {} } } } }
    } }
    weight = 10
  }
}

# Whether the client has sent something whose id the server may not have been able to read.
state "sent_unreadable" {
  type = map(Conn, bool)
  init = false
}

action "refuse_unreadable" {
  actor   = text.actor.server
  trigger = "an error without an id"
  params  = { c = Conn, is_excused = bool }

  # An error has no id, though every message could be read. A notification is never answered.
  require "has_cause" {
    clauses  = [text.clause.error_answers_request, text.clause.notification_unanswered]
    category = "correlation"
    holds    = is_excused || sent_unreadable[c]
  }

  # The status that was not recorded may have been a refusal.
  observe {
    conn      = c
    transport = "http"
    status    = absent()
    message   = { id = not(present()), error = not(absent()) }
    args      = { is_excused = true }
    weight    = 0
  }

  observe {
    conn    = c
    status  = any(absent(), 200, 202)
    message = { id = not(present()), error = all(not(absent()), { code = is(-32700, is_excused) }) }
    weight  = 0
  }
}

action "send_unreadable" {
  aside   = true
  actor   = text.actor.client
  clauses = [text.clause.json_rpc]
  params  = { c = Conn }
  writes  = { sent_unreadable[c] = true }

  observe {
    conn    = c
    from    = "client"
    message = not({ jsonrpc = "2.0", method = string(), id = any(integer(), string(), absent()), params = any({}, absent()) })
  }

  observe {
    conn    = c
    from    = "client"
    batched = true
  }

  observe {
    event = "garbage"
    conn  = c
    from  = "client"
  }
}

type "ReservedCode" { is = int(-32099, -32000) }

action "fail" {
  aside  = true
  actor  = text.actor.server
  params = { code = ReservedCode }

  # The error code belongs to an earlier revision.
  require "code_current" {
    clauses  = [text.clause.no_retired_codes]
    category = "version"
    holds    = code != -32002 && code != -32042
  }

  # The error code is reserved for the specification, which does not define it.
  require "code_defined" {
    clauses  = [text.clause.no_undefined_codes]
    category = "schema"
    holds    = code >= -32022 || code == -32042
  }

  observe { message = { error = { code = all(integer(), code) } } }

  # No rule restricts the other codes.
  observe {
    message = { error = { code = integer() } }
    args    = { code = -32000 }
  }
}
