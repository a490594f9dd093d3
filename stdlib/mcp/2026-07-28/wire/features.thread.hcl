type "Feature" { enum = ["tools", "prompts", "resources", "logging"] }

# What the server lacks, by its latest discovery on the connection.
state "lacks" {
  type = map(Conn, map(Feature, bool))
  init = false
}

state "is_structured" {
  type = map(Conn, map(Text, bool))
  init = false
}

# How many unanswered requests have asked for log messages.
state "logged_requests" {
  type = map(Conn, int(0, requests))
  init = 0
}

action "declare" {
  aside   = true
  actor   = text.actor.server
  clauses = [text.clause.server_states_capabilities]
  params  = { c = Conn, features = set(Feature) }
  writes  = { lacks[c] = { for f in Feature : f => !contains(features, f) } }

  observe {
    conn    = c
    request = { method = "server/discover" }
    message = { result = { capabilities = all({}, keys(features)) } }
  }
}

# A client need not discover first, so it may ask for anything.
action "serve_feature" {
  aside  = true
  actor  = text.actor.server
  params = { c = Conn, is_tool = bool, is_prompt = bool }

  # The server serves tools, prompts or resources that it did not declare.
  require "declared" {
    clauses  = [text.clause.declare_tools_capability, text.clause.declare_prompts_capability, text.clause.declare_resources_capability]
    category = "version"
    holds    = !lacks[c][is_tool ? "tools" : is_prompt ? "prompts" : "resources"]
  }

  observe {
    conn    = c
    message = { result = {} }

    request = { method = all(
      any("tools/call", "tools/list", "prompts/get", "prompts/list", "resources/read", "resources/list", "resources/templates/list"),
      is(any("tools/call", "tools/list"), is_tool), is(any("prompts/get", "prompts/list"), is_prompt),
    ) }
  }
}

action "list_tool" {
  aside   = true
  actor   = text.actor.server
  clauses = [text.clause.tool_listing]
  params  = { c = Conn, tool = Text, structured = bool }
  writes  = { is_structured[c][tool] = structured }

  observe {
    conn    = c
    request = { method = "tools/list" }
    each    = message.result.tools
    item    = { name = all(string(), tool), outputSchema = is({}, structured) }
  }
}

action "finish_tool" {
  aside  = true
  actor  = text.actor.server
  params = { c = Conn, tool = Text }

  # The tool is listed with an output schema, and succeeds without structuredContent.
  require "structured" {
    clauses  = [text.clause.structured_results]
    category = "schema"
    holds    = !is_structured[c][tool]
  }

  observe {
    conn    = c
    request = { method = "tools/call", params = { name = tool } }
    message = { result = { resultType = "complete", isError = not(true), structuredContent = absent() } }
  }
}

action "count_logged_requests" {
  aside   = true
  actor   = text.actor.peer
  clauses = [text.clause.log_only_on_request]
  params  = { c = Conn, starts = bool }
  writes  = { logged_requests[c] = max(0, logged_requests[c] + (starts ? 1 : -1)) }

  observe {
    conn    = c
    from    = "client"
    message = { params = { _meta = { "io.modelcontextprotocol/logLevel" = present() } }, id = present() }
    args    = { starts = true }
  }

  observe {
    conn    = c
    from    = "server"
    message = { id = present(), method = absent() }
    request = { params = { _meta = { "io.modelcontextprotocol/logLevel" = present() } } }
    args    = { starts = false }
  }
}

type "Level" { enum = ["debug", "info", "notice", "warning", "error", "critical", "alert", "emergency"] }

action "log" {
  aside   = true
  actor   = text.actor.server
  clauses = [text.clause.message_shapes]
  params  = { c = Conn, level = Level, on_other_stream = bool }

  # The server did not declare logging.
  require "declared" {
    clauses  = [text.clause.declare_logging_capability]
    category = "version"
    holds    = !lacks[c].logging
  }

  # No running request that this could belong to has asked for log messages.
  require "asked_for" {
    clauses = [text.clause.log_only_on_request, text.clause.log_on_own_stream]
    holds   = !on_other_stream && logged_requests[c] > 0
  }

  observe {
    conn    = c
    message = { method = "notifications/message", params = { level = level, data = demand(not(absent())) } }
    request = is(all({}, any({ method = "subscriptions/listen" }, { params = { _meta = { "io.modelcontextprotocol/logLevel" = not(present()) } } })), on_other_stream)
  }
}
