type "Use" { record = { exchange = Exchange, method = Method } }

state "latest_use" {
  type = map(Connection, map(RequestId, optional(Use)))
  init = null
}

# Two open requests have had this id, in a capture that does not name its streams.
state "is_shared" {
  type = map(Connection, map(RequestId, bool))
  init = false
}

# Its responses may belong to another request, so no rule that needs the request applies to them.
state "is_ambiguous" {
  type = map(optional(Exchange), bool)
  init = false
}

state "has_null_id" {
  type = map(Connection, bool)
  init = false
}

state "stream_of" {
  type = map(Exchange, optional(Stream))
  init = null
}

# The responses of a stream share their id, and one finding does for all.
state "is_stray" {
  type = map(Connection, map(RequestId, bool))
  init = false
}

# Each request is an HTTP exchange of its own, so the text lets an id be used again at any time.
action "choose_id" {
  aside   = true
  actor   = text.actor.client
  clauses = [text.clause.json_rpc]
  params  = { c = Connection, x = Exchange, i = optional(RequestId), method = Method, s = optional(Stream) }
  let     = { overlaps = s == null && i != null && latest_use[c][i] != null && is_open(latest_use[c][i].exchange) }
  writes  = { stream_of[x] = s }

  also {
    when   = i == null
    writes = { has_null_id[c] = true }
  }
  also {
    when   = s == null && i != null
    writes = { latest_use[c][i] = { exchange = x, method = method } }
  }
  also {
    when   = overlaps || s == null && i != null && is_shared[c][i]
    writes = { is_shared[c][i] = true, is_ambiguous[x] = true }
  }

  # A request has the id of an open one for another method, so the capture cannot tell their answers apart.
  require "is_free" {
    category = "correlation"
    holds    = !overlaps || latest_use[c][i].method == method
  }

  observe {
    conn     = c
    from     = "client"
    exchange = x
    stream   = s
    message  = { id = all(not(absent()), i), method = all(present(), method) }
  }
}

action "respond" {
  aside  = true
  actor  = text.actor.server
  params = { c = Connection, x = optional(Exchange), i = optional(RequestId), s = optional(Stream), is_error = bool, was_read = bool }

  also {
    when   = x == null && i != null
    writes = { is_stray[c][i] = true }
  }

  # No request on this connection has the response's id. A string and a number are different ids.
  require "has_request" {
    clauses  = [text.clause.answer_with_request_id]
    category = "correlation"
    holds    = i == null || x != null || is_stray[c][i]
  }

  # A response has no id, though the agent could read the request: it answers a notification, or has lost the id.
  require "has_id" {
    clauses  = [text.clause.answer_with_request_id]
    category = "correlation"
    holds    = i != null || is_error && !was_read || has_null_id[c]
  }

  # A response comes on the HTTP exchange of a request with another id.
  require "on_own_stream" {
    clauses  = [text.clause.answer_with_request_id]
    category = "correlation"
    holds    = x == null || s == null || stream_of[x] == null || stream_of[x] == s
  }

  # A request that has had its whole answer is answered again.
  require "once" {
    clauses  = [text.clause.one_response]
    category = "correlation"
    holds    = x == null || phase[x] != "answered" || is_ambiguous[x]
  }

  observe {
    conn     = c
    from     = "server"
    exchange = x
    stream   = s
    message = all(any({ result = not(absent()) }, { error = {} }), {
      id = i, result = is(absent(), is_error), error = { code = is(any(-32001, -32002, -32003, -32004, -32007, -32601, -32602), was_read) }
    })
  }
}

# A method that an extension adds may answer with a stream.
action "other_result" {
  actor   = text.actor.server
  trigger = "a result that is no task, message or update"
  params  = { x = optional(Exchange), may_stream = bool }
  let     = { operation = call_of(x).operation }
  assume  = [x != null, phase[x] == "asked", may_stream]

  also {
    when   = x != null && phase[x] == "asked"
    writes = { phase[x] = is_streamed(operation) ? "streaming" : may_stream ? "paused" : "answered" }
  }

  # The result is not a task, a message or an update, as its method demands.
  require "fits_method" {
    clauses  = [text.clause.results_fit_methods]
    category = "schema"
    holds    = operation == "other" || operation == "unknown"
  }

  observe {
    from     = "server"
    exchange = x
    request  = { method = is(not(matches("^(SendMessage|message/send|ListTasks|tasks/.*|.*(Task|PushNotificationConfigs?|Card))$")), may_stream) }
    message  = { result = not(absent()) }
    fill     = { result = {} }
    weight   = 30
  }
}
