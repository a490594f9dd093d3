type "Token" { ids = 1 }
type "Amount" { ordered = 2 }

state "cancelled" {
  type = map(Exchange, bool)
  init = false
}

# The latest request of each side with each progress token.
state "holder" {
  type = map(Conn, map(Side, map(Token, optional(Exchange))))
  init = null
}

state "reached" {
  type = map(Exchange, optional(Amount))
  init = null
}

action "initialized" {
  actor   = text.actor.client
  trigger = "notifications/initialized"
  params  = { c = Conn }
  assume  = phase[c] != "ready"
  writes  = { phase[c] = "ready" }

  # The client declares the handshake done, though no initialize has succeeded.
  require "after_result" {
    clauses = [text.clause.send_initialized]
    holds   = phase[c] == "answered" || phase[c] == "ready" || is_shared(c)
  }

  observe {
    conn    = c
    from    = "client"
    message = { id = absent(), method = "notifications/initialized" }
    weight  = 30
  }
}

action "cancel" {
  actor   = text.actor.peer
  trigger = "notifications/cancelled"
  clauses = [text.clause.message_shapes]
  params  = { c = Conn, s = Side, i = Id, over_http = bool }
  let     = { x = issued[c][s][i] }
  assume  = [x != null, purpose[x] == "work", !cancelled[x], !closed[c]]

  also {
    when   = x != null && calls[x] == "open"
    writes = { cancelled[x] = true }
  }

  # The sender has made no request with this id.
  require "issued" {
    clauses  = [text.clause.cancel_only_issued]
    category = "correlation"
    holds    = over_http || x != null
  }

  # The sender has made no request with this id, unless the cancellation overtook it.
  require "issued_over_http" {
    clauses  = [text.clause.cancel_only_issued]
    category = "correlation"
    racy     = true
    holds    = !over_http || x != null
  }

  # The request is initialize, which cannot be cancelled.
  require "not_initialize" {
    clauses = [text.clause.initialize_not_cancelled]
    holds   = x == null || purpose[x] != "initialize"
  }

  # The request has been answered.
  require "in_progress" {
    clauses = [text.clause.cancel_only_in_progress]
    racy    = true
    holds   = x == null || cancelled[x] || calls[x] != "answered"
  }

  observe {
    conn      = c
    from      = s
    transport = is("http", over_http)
    message   = { id = absent(), method = "notifications/cancelled", params = { requestId = i } }
    fill      = { params = { reason = "The user gave up." } }
  }
}

action "progress" {
  actor   = text.actor.peer
  trigger = "notifications/progress"
  clauses = [text.clause.message_shapes]
  params  = { c = Conn, s = Side, t = Token, n = Amount, over_http = bool, on = optional(Exchange) }
  let     = { x = holder[c][peer(s)][t] }
  assume  = [x != null, !cancelled[x], !closed[c], reached[x] == null || n > reached[x], !over_http || s == "client" || on == x]

  also {
    when   = x != null
    writes = { reached[x] = n }
  }

  # No request of the other side gave this progress token.
  require "known_token" {
    clauses  = [text.clause.progress_for_given_token]
    category = "correlation"
    holds    = x != null
  }

  # The request has been answered, or its task has ended.
  require "still_running" {
    clauses = [text.clause.progress_stops]
    racy    = true
    holds   = x == null || calls[x] != "answered" || task_of[x] != null && outcome[c][s][task_of[x]] == null
  }

  # The progress is no higher than the last that was reported.
  require "increases" {
    clauses = [text.clause.progress_increases]
    holds   = x == null || reached[x] == null || n > reached[x] || over_http && s == "client" || is_shared(c)
  }

  observe {
    conn      = c
    from      = s
    exchange  = on
    transport = is("http", over_http)
    message   = { id = absent(), method = "notifications/progress", params = { progressToken = t, progress = all(n, demand(number())) } }
    weight    = 8
  }
}

action "notify" {
  actor   = text.actor.peer
  trigger = "any other notification"
  params  = { c = Conn, is_log = bool }
  assume  = [phase[c] == "ready", !closed[c]]

  # A notification comes before initialize.
  require "initialize_first" {
    clauses = [text.clause.initialize_first]
    holds   = is_log || phase[c] != "new"
  }

  observe {
    conn    = c
    from    = "server"
    message = { id = absent(), method = "notifications/tools/list_changed" }
    args    = { is_log = false }
  }

  observe {
    conn    = c
    from    = "server"
    message = { id = absent(), method = "notifications/message" }
    args    = { is_log = true }
    fill    = { params = { level = "info", data = fresh("step") } }
  }

  # With one literal, it cannot hide a malformed cancellation or report of progress.
  observe {
    conn    = c
    message = not(any({ id = not(absent()) }, { method = absent() }))
    args    = { is_log = false }
    weight  = 0
  }
}
