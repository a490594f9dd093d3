action "write_garbage" {
  aside  = true
  actor  = text.actor.peer
  params = { over_http = bool }

  # The pipe carries text that is not JSON.
  require "only_messages" {
    clauses  = [text.clause.clean_stdout, text.clause.clean_stdin]
    category = "transport"
    holds    = over_http
  }

  # The body of a post, or of a successful answer, is not JSON.
  require "json_body" {
    clauses  = [text.clause.json_rpc]
    category = "transport"
    holds    = !over_http
  }

  observe {
    event     = "garbage"
    transport = is("http", over_http)
    status    = any(absent(), 200)
  }
}

action "batch" {
  aside  = true
  actor  = text.actor.peer
  params = { in_batch = bool }

  # The message is in a batch, which this revision does not have.
  require "allowed" {
    clauses  = [text.clause.single_messages]
    category = "transport"
    holds    = !in_batch
  }

  observe { batched = all(true, in_batch) }
}

action "post" {
  aside  = true
  actor  = text.actor.client
  params = { is_post = bool, takes_both = bool }

  # A message is sent with another HTTP method than POST.
  require "by_post" {
    clauses  = [text.clause.post_messages]
    category = "transport"
    holds    = is_post
  }

  # The Accept header does not list both application/json and text/event-stream.
  require "accepts_both" {
    clauses  = [text.clause.accept_both_types]
    category = "transport"
    holds    = takes_both
  }

  observe {
    from      = "client"
    transport = "http"
    verb      = is(any(absent(), "POST"), is_post)

    headers = is(any(
      { accept = any("application/json, text/event-stream", all(matches("(?i)application/json"), matches("(?i)text/event-stream"))) },
      { accept = absent(), content-type = absent() },
    ), takes_both)
  }
}

# Whether a request's headers disagree with its body.
state "mismatched" {
  type = map(Exchange, bool)
  init = false
}

action "mirror_headers" {
  aside = true
  actor = text.actor.client

  params = {
    x              = Exchange, v = Text, m = Text, name = optional(Text), uri = optional(Text), by_name = bool, by_uri = bool,
    version_header = optional(Text), method_header = optional(Text), name_header = optional(Text), is_encoded = bool,
  }

  let    = { name_agrees = is_encoded || (by_name ? name_header == name || name == null : !by_uri || name_header == uri || uri == null) }
  writes = { mismatched[x] = version_header != v || method_header != m || !name_agrees }

  # The MCP-Protocol-Version header is missing, or differs from the version in _meta.
  require "version" {
    clauses  = [text.clause.header_has_body_version, text.clause.mirror_headers]
    category = "version"
    holds    = version_header == v
  }

  # The Mcp-Method header is missing, or differs from the method.
  require "method" {
    clauses  = [text.clause.mirror_headers]
    category = "transport"
    holds    = method_header == m
  }

  # The Mcp-Name header is missing, or differs from the name or URI in the request.
  require "name" {
    clauses  = [text.clause.mirror_headers]
    category = "transport"
    holds    = name_agrees
  }

  observe {
    from     = "client"
    exchange = x

    headers = all({}, {
      mcp-protocol-version = version_header
      mcp-method           = method_header
      mcp-name             = all(name_header, is(matches("^=\\?base64\\?.*\\?=$"), is_encoded))
    })

    message = {
      id     = present()
      method = all(string(), m, is(any("tools/call", "prompts/get"), by_name), is("resources/read", by_uri))
      params = { name = name, uri = uri, _meta = { "io.modelcontextprotocol/protocolVersion" = all(string(), v) } }
    }
  }
}

# An intermediary may refuse with a bare status, and one such as 401 can come before anything is compared.
action "answer_mismatch" {
  aside  = true
  actor  = text.actor.server
  params = { c = Conn, h = optional(Text), named = optional(Exchange), is_refused = bool }
  let    = { x = h != null && carried[c][h] != null ? carried[c][h] : named }
  when   = x != null

  # The request's headers disagree with its body, and it gets something other than error -32020.
  require "refused" {
    clauses  = [text.clause.refuse_header_mismatch, text.clause.mismatch_gets_400]
    category = "transport"
    holds    = is_refused || !mismatched[x]
  }

  observe {
    from      = "server"
    transport = "http"
    conn      = c
    stream    = h
    exchange  = named
    status    = any(absent(), 200, 400)
    message   = { jsonrpc = present(), method = absent(), error = { code = is(any(-32020, -32022), is_refused) } }
  }
}

action "refuse_with_status" {
  aside  = true
  actor  = text.actor.server
  params = { is_unknown_method = bool, is_400 = bool, is_404 = bool }

  # Errors -32020, -32021 and -32022 go with status 400.
  require "status_400" {
    clauses  = [text.clause.mismatch_gets_400, text.clause.bad_meta_gets_400, text.clause.unsupported_version_gets_400]
    category = "transport"
    holds    = is_unknown_method || is_400
  }

  # Error -32601 goes with status 404.
  require "status_404" {
    clauses  = [text.clause.unknown_method_gets_404]
    category = "transport"
    holds    = !is_unknown_method || is_404
  }

  # A server that refuses these two is of another era, or is refusing one.
  observe {
    message = { error = { code = all(any(-32020, -32021, -32022, -32601), is(-32601, is_unknown_method)) } }
    request = { id = present(), method = not(any("server/discover", "initialize")) }
    status  = all(present(), is(400, is_400), is(404, is_404))
  }
}

# The request that a stream belongs to.
state "carried" {
  type = map(Conn, map(Text, optional(Exchange)))
  init = null
}

action "open_stream" {
  aside   = true
  actor   = text.actor.client
  clauses = [text.clause.post_messages]
  params  = { c = Conn, h = Text, x = Exchange }
  writes  = { carried[c][h] = x }

  observe {
    conn     = c
    from     = "client"
    stream   = h
    exchange = x
  }
}

# Whatever a server sends with a status of success.
action "answer_post" {
  aside  = true
  actor  = text.actor.server
  params = { c = Conn, h = optional(Text), x = Exchange, is_request = bool, is_bare_202 = bool, has_type = bool, is_response = bool }

  # A notification is accepted with a body, or with another status than 202.
  require "bare_202" {
    clauses  = [text.clause.accept_with_202]
    category = "transport"
    holds    = is_request || is_bare_202
  }

  # A request gets neither application/json nor text/event-stream.
  require "json_or_stream" {
    clauses  = [text.clause.answer_as_json_or_stream]
    category = "transport"
    holds    = !is_request || has_type && !is_bare_202
  }

  # A response comes on the stream of another post.
  require "own_stream" {
    clauses  = [text.clause.result_answers_request, text.clause.error_answers_request]
    category = "correlation"
    holds    = !is_response || h == null || carried[c][h] == null || carried[c][h] == x
  }

  observe {
    from      = "server"
    transport = "http"
    conn      = c
    stream    = h
    exchange  = x
    status    = any(200, absent(), 201, 202)
    request   = { method = present(), id = is(not(absent()), is_request) }
    headers   = { content-type = is(any(absent(), "text/event-stream", matches("^(?i)(text/event-stream|application/json)")), has_type) }
    message   = { method = is(absent(), is_response) }
    args      = { is_bare_202 = false }
  }

  observe {
    event    = "response"
    conn     = c
    exchange = x
    status   = all(any(200, 201, 202, 204), is(202, is_bare_202))
    request  = { method = present(), id = is(not(absent()), is_request) }
    headers  = is(any(absent(), { content-type = matches("^(?i)(text/event-stream|application/json)") }), has_type)
    args     = { h = null, is_response = false }
  }
}

action "turn_away" {
  actor   = text.actor.server
  trigger = "an HTTP error status"
  clauses = [text.clause.mismatch_gets_400]
  params  = { c = Conn, h = optional(Text), named = optional(Exchange) }
  let     = { x = h != null && carried[c][h] != null ? carried[c][h] : named }

  also {
    when   = x != null && calls[x] == "open"
    writes = { calls[x] = "answered" }
  }

  observe {
    status   = not(any(absent(), 200, 201, 202, 204))
    conn     = c
    stream   = h
    exchange = named
    weight   = 0
  }

  observe {
    event    = "response"
    exchange = named
    status   = not(any(absent(), 200, 201, 202, 204))
    conn     = c
    args     = { h = null }
    weight   = 0
  }

  observe {
    event    = "garbage"
    conn     = c
    exchange = named
    status   = not(any(absent(), 200, 201, 202, 204))
    args     = { h = null }
    weight   = 0
  }
}
