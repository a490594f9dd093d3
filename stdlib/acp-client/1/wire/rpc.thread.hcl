# Requests and responses in both directions. Each side has IDs of its own, and may use one again once it is answered.

type "Call" { enum = ["unused", "open", "answered"] }

state "calls" {
  type = map(Conn, map(Side, map(optional(Id), Call)))
  init = "unused"
}

# Its sender has cancelled it by $/cancel_request.
state "withdrawn" {
  type = map(Conn, map(Side, map(optional(Id), bool)))
  init = false
}

# The side has sent something that its peer may refuse as an invalid request, with no ID.
state "has_misspoken" {
  type = map(Conn, map(Side, bool))
  init = false
}

action "request" {
  aside  = true
  params = { c = Conn, side = Side, id = optional(Id) }
  writes = { calls[c][side][id] = "open", withdrawn[c][side][id] = false }

  # The request has the ID of one that is still unanswered.
  require "fresh_id" {
    clauses  = [text.clause.id_correlates]
    category = "correlation"
    holds    = calls[c][side][id] != "open"
  }

  # The request's ID is null.
  require "id_not_null" {
    clauses  = [text.clause.avoid_null_id]
    category = "correlation"
    holds    = id != null
  }

  observe {
    conn    = c
    from    = side
    message = { method = present(), id = all(not(absent()), id) }
  }
}

action "response" {
  aside  = true
  params = { c = Conn, side = Side, id = optional(Id), x = optional(Exchange), is_parse_error = bool, is_invalid_request = bool }
  let    = { call = calls[c][peer(side)][id] }

  also {
    when   = call == "open"
    writes = { calls[c][peer(side)][id] = "answered" }
  }

  # No request has the response's id = fresh(""), with the same type.
  require "has_request" {
    clauses  = [text.clause.reply_with_same_id]
    category = "correlation"
    holds    = id == null || x != null
  }

  # The request has been answered already.
  require "answers_once" {
    clauses  = [text.clause.requests_expect_answers]
    category = "correlation"
    holds    = id == null || call != "answered"
  }

  # The response has no ID: it answers a notification, or has lost the ID of its request.
  require "not_to_a_notification" {
    clauses  = [text.clause.notifications_unanswered, text.clause.reply_with_same_id]
    category = "correlation"
    holds    = id != null || call == "open" || is_parse_error || (is_invalid_request && has_misspoken[c][peer(side)])
  }

  observe {
    conn     = c
    from     = side
    exchange = x
    message = all(
      { method = absent(), id = id, error = { code = all(is(-32700, is_parse_error), is(-32600, is_invalid_request)) } },
      any({ result = not(absent()) }, { error = not(absent()) }),
    )
  }
}

action "invalid_request" {
  aside   = true
  clauses = [text.clause.valid_messages_only, text.clause.valid_input_only]
  params  = { c = Conn, side = Side }
  writes  = { has_misspoken[c][side] = true }

  observe {
    conn    = c
    from    = side
    message = not({ jsonrpc = "2.0", method = any(string(), absent()), id = any(not(present()), string(), number()) })
  }
}

action "batch" {
  aside  = true
  params = { c = Conn, side = Side, is_stdio = bool }
  writes = { has_misspoken[c][side] = true }

  # Messages come in a batch.
  require "not_on_stdio" {
    clauses  = [text.clause.single_messages]
    category = "transport"
    holds    = !is_stdio
  }

  observe {
    conn      = c
    from      = side
    batched   = true
    transport = is("stdio", is_stdio)
  }
}

action "garbage" {
  params = { c = Conn, side = Side }
  aside  = true
  writes = { has_misspoken[c][side] = true }

  # The agent writes something to its standard output that is not a message.
  require "clean_stdout" {
    clauses  = [text.clause.valid_messages_only]
    category = "transport"
    holds    = side != "server"
  }

  # The client writes something to the agent that is not a message.
  require "clean_stdin" {
    clauses  = [text.clause.valid_input_only]
    category = "transport"
    holds    = side != "client"
  }

  observe {
    conn   = c
    from   = side
    event  = "garbage"
    status = any(absent(), 200)
  }
}

action "method" {
  aside  = true
  params = { side = Side, has_id = bool, sender = Side, is_request = bool }

  # The method is one that only the other side may call.
  require "right_sender" {
    clauses = [text.clause.methods_have_sides]
    holds   = side == sender
  }

  # A method that needs an answer is sent as a notification.
  require "request_has_id" {
    clauses  = [text.clause.requests_expect_answers]
    category = "correlation"
    holds    = has_id || !is_request
  }

  # A notification is sent with an ID.
  require "notification_has_no_id" {
    clauses  = [text.clause.notifications_unanswered]
    category = "correlation"
    holds    = is_request || !has_id
  }

  observe {
    from    = side
    message = { id = is(present(), has_id), method = any("session/update", "elicitation/complete") }
    args    = { sender = "server", is_request = false }
  }

  observe {
    from    = side
    message = { id = is(present(), has_id), method = "session/cancel" }
    args    = { sender = "client", is_request = false }
  }

  observe {
    from    = side
    message = { id = is(not(absent()), has_id), method = any("initialize", "authenticate", "logout", matches("^session/(new|load|resume|close|list|delete|prompt|set_mode|set_config_option)$")) }
    args    = { sender = "client", is_request = true }
  }

  observe {
    from    = side
    message = { id = is(not(absent()), has_id), method = matches("^(session/request_permission|elicitation/create|fs/(read|write)_text_file|terminal/(create|output|release|wait_for_exit|kill))$") }
    args    = { sender = "server", is_request = true }
  }
}

action "cancel_request" {
  clauses = [text.clause.cancel_any_request]
  params  = { c = Conn, side = Side, id = optional(Id) }
  aside   = true
  writes  = { withdrawn[c][side][id] = true }

  # The sender has made no request with that ID.
  require "known_request" {
    clauses  = [text.clause.cancel_names_request]
    category = "correlation"
    holds    = calls[c][side][id] != "unused"
  }

  observe {
    conn    = c
    from    = side
    message = { method = "$/cancel_request", params = { requestId = id } }
  }
}

action "other_call" {
  clauses = [text.clause.custom_methods]
  params  = { m = Method }
  assume  = m == "other"

  observe {
    message = { method = m }
    weight  = 0
  }
}

action "result" {
  clauses = [text.clause.requests_expect_answers]
  params  = { c = Conn, side = Side }
  assume  = contains(["fs/read_text_file", "fs/write_text_file", "other"], asking[c][peer(side)])
  writes  = { asking[c][peer(side)] = null }

  observe {
    conn    = c
    from    = side
    message = { result = not(absent()) }
    fill    = { result = {} }
    weight  = 0
  }

  observe {
    conn    = c
    from    = side
    request = { method = any("fs/write_text_file", "terminal/release", "terminal/kill", "terminal/wait_for_exit") }
    message = { result = {} }
    weight  = 40
  }

  observe {
    conn    = c
    from    = side
    request = { method = "fs/read_text_file" }
    message = { result = {} }
    fill    = { result = { content = "Buy milk." } }
    weight  = 40
  }
}

action "error" {
  clauses = [text.clause.requests_expect_answers]
  params  = { c = Conn, side = Side }
  assume  = asking[c][peer(side)] != null && side == "client"
  writes  = { asking[c][peer(side)] = null }

  observe {
    conn    = c
    from    = side
    message = { error = not(absent()) }
    fill    = { error = { code = -32603, message = "Internal error" } }
    weight  = 3
  }
}
