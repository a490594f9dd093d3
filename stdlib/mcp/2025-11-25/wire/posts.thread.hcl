type "Stream" { ids = 1 }

# What opened an HTTP exchange. A one-way post is a notification or a response.
type "Post" { enum = ["unseen", "request", "one_way", "batch", "listen", "resume"] }

state "posted" {
  type = map(Conn, map(Stream, Post))
  init = "unseen"
}

# The request that a post makes or answers.
state "carried" {
  type = map(Conn, map(Stream, optional(Exchange)))
  init = null
}

state "accepted" {
  type = map(Exchange, bool)
  init = false
}

# A client of the HTTP+SSE transport of 2024-11-05 listens before it initializes. The rules of Streamable HTTP do not bind it.
state "uses_old_transport" {
  type = map(Conn, bool)
  init = false
}

action "post" {
  aside  = true
  actor  = text.actor.client
  params = { c = Conn, h = optional(Stream), x = optional(Exchange), is_request = bool, in_batch = bool, is_post = bool, takes_both = bool }
  when   = !uses_old_transport[c]

  also {
    when   = h != null
    writes = { posted[c][h] = in_batch ? "batch" : is_request ? "request" : "one_way", carried[c][h] = x }
  }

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
    conn      = c
    from      = "client"
    transport = "http"
    stream    = h
    exchange  = x
    batched   = in_batch
    verb      = is(any(absent(), "POST"), is_post)
    message   = is({ method = present(), id = not(absent()) }, is_request)

    headers = is(any(
      { accept = any("application/json, text/event-stream", all(matches("(?i)application/json"), matches("(?i)text/event-stream"))) },
      { accept = absent(), content-type = absent() },
    ), takes_both)
  }
}

action "listen" {
  aside   = true
  actor   = text.actor.client
  clauses = [text.clause.get_opens_stream]
  params  = { c = Conn, h = optional(Stream), is_fresh = bool }
  writes  = { uses_old_transport[c] = uses_old_transport[c] || phase[c] == "new" }

  also {
    when   = h != null
    writes = { posted[c][h] = is_fresh ? "listen" : "resume" }
  }

  observe {
    event   = "request"
    conn    = c
    verb    = "GET"
    stream  = h
    headers = all(any(absent(), { accept = matches("(?i)text/event-stream") }), is(all({}, { last-event-id = absent() }), is_fresh))
  }
}

action "accept_post" {
  actor   = text.actor.server
  trigger = "HTTP 202"
  clauses = [text.clause.accept_with_202]
  params  = { x = Exchange, c = Conn }
  assume  = [!accepted[x], !closed[c]]

  observe {
    event     = "response"
    conn      = c
    from      = "server"
    transport = "http"
    exchange  = x
    status    = 202
    request   = { id = absent(), method = present() }
    weight    = 40

    fill_headers = { content-type = absent() }
  }
}

# Whatever a server sends with a status of success.
action "answer_post" {
  aside  = true
  actor  = text.actor.server
  params = { c = Conn, h = Stream, x = optional(Exchange), is_202 = bool, is_response = bool, has_body = bool, is_stream = bool, is_json = bool }
  let    = { post = posted[c][h] }
  when   = !uses_old_transport[c]
  assume = !has_body || is_response || x != null && calls[x] == "open" && purpose[x] == "work" && !cancelled[x]

  also {
    when   = is_202 && x != null
    writes = { accepted[x] = true }
  }

  # A notification or a response is accepted with a body, or with another status than 202.
  require "bare_202" {
    clauses  = [text.clause.accept_with_202]
    category = "transport"
    holds    = post != "one_way" || is_202 && !has_body || is_response
  }

  # A request gets neither application/json nor text/event-stream.
  require "json_or_stream" {
    clauses  = [text.clause.answer_as_json_or_stream]
    category = "transport"
    holds    = post != "request" || (is_json || is_stream) && (has_body || !is_202)
  }

  # A GET succeeds with something other than an event stream.
  require "get_streams" {
    clauses  = [text.clause.get_opens_stream]
    category = "transport"
    holds    = post != "listen" || is_stream
  }

  # A response comes on a stream that was opened by GET, and resumes no other.
  require "no_response_on_get" {
    clauses  = [text.clause.no_response_on_get]
    category = "transport"
    holds    = post != "listen" || !is_response
  }

  # A response comes on the stream of another post.
  require "own_stream" {
    clauses  = [text.clause.answer_on_own_stream]
    category = "correlation"
    holds    = !is_response || x == null || post != "request" && post != "one_way" || carried[c][h] == x
  }

  observe {
    from     = "server"
    conn     = c
    stream   = h
    exchange = x
    status   = all(any(200, absent(), 201, 202), is(202, is_202))
    headers  = { content-type = all(is(any(absent(), matches("^(?i)text/event-stream")), is_stream), is(matches("^(?i)application/json"), is_json)) }
    message  = { method = is(absent(), is_response) }
    args     = { has_body = true }
  }

  observe {
    event    = "response"
    conn     = c
    stream   = h
    exchange = x
    status   = all(any(200, 201, 202, 204), is(202, is_202))
    headers  = all(is(any(absent(), { content-type = matches("^(?i)text/event-stream") }), is_stream), { content-type = is(matches("^(?i)application/json"), is_json) })
    args     = { has_body = false, is_response = false }
  }
}

# What is turned away, as with 401 or a redirect, can be sent again unchanged.
action "turn_away" {
  actor   = text.actor.server
  trigger = "an HTTP error status"
  clauses = [text.clause.refuse_ended_session]
  params  = { c = Conn, h = optional(Stream), named = optional(Exchange) }
  let     = { x = h != null && carried[c][h] != null ? carried[c][h] : named }
  assume  = [x != null, purpose[x] == "discover"]

  also {
    when   = x != null && calls[x] == (asker[x] == "client" ? "open" : "answered")
    writes = { calls[x] = asker[x] == "client" ? "turned_away" : "open" }
  }

  also {
    when   = x != null && purpose[x] == "initialize" && phase[c] == "asked"
    writes = { phase[c] = "new" }
  }

  observe {
    conn     = c
    stream   = h
    exchange = named
    status   = not(any(absent(), 200, 201, 202, 204))
    weight   = 0
  }

  observe {
    event    = "response"
    status   = not(any(absent(), 200, 201, 202, 204))
    conn     = c
    stream   = h
    exchange = named
    weight   = 0
  }

  observe {
    event    = "garbage"
    exchange = named
    stream   = h
    conn     = c
    status   = not(any(absent(), 200, 201, 202, 204))
    weight   = 0
  }
}
