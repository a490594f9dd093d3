# Only the client asks, and only the agent answers.
action "direction" {
  aside   = true
  clauses = [text.clause.json_rpc]

  observe {
    from     = "server"
    message  = { jsonrpc = present(), method = demand(absent()) }
    category = "transport"
  }
  observe {
    from     = "client"
    message  = { method = absent(), result = demand(absent()), error = demand(absent()) }
    category = "transport"
  }
}

type "Side" { enum = ["client", "server"] }

# The body of an HTTP error, or of a page that was only fetched, is whatever the web server likes.
action "send_text" {
  aside  = true
  params = { sender = Side, is_call = bool, is_success = bool }

  # Text that is not JSON stands where a JSON-RPC message is due.
  require "is_json" {
    clauses  = [text.clause.json_rpc]
    category = "transport"
    holds    = sender == "server" && !(is_call && is_success)
  }

  observe {
    from   = sender
    event  = "garbage"
    verb   = is(any(absent(), "POST"), is_call)
    status = is(any(absent(), 200), is_success)
  }
}

action "request_type" {
  aside   = true
  actor   = text.actor.client
  clauses = [text.clause.json_content_type]

  observe {
    from     = "client"
    message  = { method = present() }
    headers  = { content-type = demand(any(absent(), matches("(?i)^application/(a2a\\+)?json\\s*(;|$)"))) }
    category = "transport"
  }
}

# Go's HTTP server labels a body text/plain unless it is told otherwise, and clients take that from the Go SDK for 0.3.
action "response_type" {
  aside   = true
  actor   = text.actor.server
  clauses = [text.clause.json_content_type]

  observe {
    request  = { method = any("SendStreamingMessage", "SubscribeToTask", "message/stream", "tasks/resubscribe") }
    message  = { result = present() }
    headers  = { content-type = demand(any(absent(), matches("(?i)^text/event-stream\\s*(;|$)"))) }
    clauses  = [text.clause.streams_are_events]
    category = "transport"
  }
  observe {
    request  = { method = any("SendMessage", "GetTask", "CancelTask", "ListTasks", "message/send", "tasks/get", "tasks/cancel") }
    message  = { result = present() }
    headers  = { content-type = demand(any(absent(), "text/plain; charset=utf-8", matches("(?i)^application/(a2a\\+)?json\\s*(;|$)"))) }
    category = "transport"
  }
}

action "stream_status" {
  aside   = true
  actor   = text.actor.server
  clauses = [text.clause.streams_are_events]

  observe {
    request  = { method = any("SendStreamingMessage", "SubscribeToTask", "message/stream", "tasks/resubscribe") }
    message  = { result = present() }
    status   = demand(any(absent(), 200))
    category = "transport"
  }
}
