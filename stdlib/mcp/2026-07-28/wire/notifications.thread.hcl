type "Token" { ids = 1 }
type "Amount" { ordered = 2 }

state "cancelled" {
  type = map(Exchange, bool)
  init = false
}

state "token_of" {
  type = map(Exchange, optional(Token))
  init = null
}

# The latest request with each progress token.
state "holder" {
  type = map(Conn, map(Token, optional(Exchange)))
  init = null
}

state "reached" {
  type = map(Exchange, optional(Amount))
  init = null
}

action "cancel" {
  actor   = text.actor.client
  trigger = "notifications/cancelled"
  clauses = [text.clause.message_shapes]
  params  = { c = Conn, i = Id, over_http = bool }
  let     = { x = issued[c][i] }
  assume  = [!over_http, is_running(x)]

  also {
    when   = x != null && calls[x] == "open"
    writes = { cancelled[x] = true }
  }

  # The client has made no request with this id.
  require "issued" {
    clauses  = [text.clause.cancel_only_issued]
    category = "correlation"
    holds    = over_http || x != null
  }

  # The client has made no request with this id, unless the cancellation overtook it.
  require "issued_over_http" {
    clauses  = [text.clause.cancel_only_issued]
    category = "correlation"
    racy     = true
    holds    = !over_http || x != null
  }

  # The request has been answered.
  require "in_progress" {
    clauses = [text.clause.cancel_only_in_progress]
    racy    = true
    holds   = x == null || cancelled[x] || calls[x] != "answered"
  }

  observe {
    conn      = c
    from      = "client"
    transport = is("http", over_http)
    message   = { id = absent(), method = "notifications/cancelled", params = { requestId = i } }
  }
}

action "close_stream" {
  actor   = text.actor.client
  trigger = "the client closes a response stream"
  clauses = [text.clause.close_cancels]
  params  = { x = Exchange }
  when    = calls[x] == "open"
  assume  = !cancelled[x]
  writes  = { cancelled[x] = true }

  observe {
    event     = "close"
    from      = "client"
    transport = "http"
    exchange  = x
  }
}

# A stream that the server ends without a response loses its request, whose id and token are then free.
action "lose_stream" {
  aside   = true
  actor   = text.actor.server
  clauses = [text.clause.reissue_lost_request]
  params  = { x = Exchange }
  when    = calls[x] == "open"
  writes  = { calls[x] = "answered" }

  observe {
    event    = "close"
    from     = "server"
    exchange = x
  }
}

action "progress" {
  actor   = text.actor.server
  trigger = "notifications/progress"
  clauses = [text.clause.message_shapes]
  params  = { c = Conn, s = Side, t = Token, n = Amount, on = optional(Exchange) }
  let     = { is_own = on != null && token_of[on] == t, x = s == "client" ? null : is_own ? on : holder[c][t] }

  also {
    when   = x != null
    writes = { reached[x] = n }
  }

  # No request that the sender received gave this progress token.
  require "known_token" {
    clauses  = [text.clause.progress_for_given_token]
    category = "correlation"
    holds    = x != null
  }

  # The progress is on the stream of another request.
  require "own_stream" {
    clauses  = [text.clause.notices_on_own_stream]
    category = "correlation"
    holds    = x == null || on == null || is_own
  }

  # The request has been answered.
  require "still_running" {
    clauses = [text.clause.progress_stops]
    holds   = x == null || calls[x] != "answered"
  }

  # The client has cancelled the request.
  require "not_cancelled" {
    clauses = [text.clause.stdio_silent_after_cancel, text.clause.silent_after_cancel]
    racy    = true
    holds   = x == null || !cancelled[x]
  }

  # The progress is no higher than the last that was reported.
  require "increases" {
    clauses = [text.clause.progress_increases]
    holds   = x == null || reached[x] == null || n > reached[x]
  }

  observe {
    conn     = c
    from     = s
    exchange = on
    message  = { id = absent(), method = "notifications/progress", params = { progressToken = t, progress = all(n, demand(number())) } }
    weight   = 8
  }
}

action "notify" {
  actor   = text.actor.peer
  trigger = "any other notification"
  clauses = [text.clause.notification_has_no_id]

  # With one literal, it cannot hide a malformed notification of the core.
  observe {
    message = not(any({ id = not(absent()) }, { method = absent() }))
    weight  = 0
  }
}
