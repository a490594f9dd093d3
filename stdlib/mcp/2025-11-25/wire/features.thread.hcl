type "Name" { ids = 1 }
type "Cursor" { ids = 1 }
type "Elicitation" { ids = 1 }

type "TaskSupport" {
  enum  = ["forbidden", "optional", "required", "unknown"]
  other = "unknown"
}

type "Tool" { record = { is_structured = bool, tasks = TaskSupport } }

state "listed" {
  type = map(Conn, map(Name, optional(Tool)))
  init = null
}

state "cursors" {
  type = map(Conn, map(Cursor, bool))
  init = false
}

state "elicitations" {
  type = map(Conn, map(Elicitation, bool))
  init = false
}

action "list_tool" {
  aside   = true
  actor   = text.actor.server
  clauses = [text.clause.message_shapes]
  params  = { c = Conn, tool = Name, structured = bool, support = optional(TaskSupport) }
  writes  = { listed[c][tool] = { is_structured = structured, tasks = support == null ? "forbidden" : support } }

  observe {
    conn    = c
    request = { method = "tools/list" }
    each    = message.result.tools
    item    = { name = all(string(), tool), outputSchema = is({}, structured), execution = { taskSupport = support } }
  }
}

action "change_tools" {
  aside   = true
  actor   = text.actor.server
  clauses = [text.clause.message_shapes]
  params  = { c = Conn }
  writes  = { listed[c] = { for tool in Name : tool => null } }

  observe {
    conn    = c
    message = { method = "notifications/tools/list_changed" }
  }
}

action "finish_tool" {
  aside  = true
  actor  = text.actor.server
  params = { c = Conn, tool = Name }
  when   = has_structured_results

  # The tool is listed with an output schema, and succeeds without structuredContent.
  require "structured" {
    clauses  = [text.clause.structured_results]
    category = "schema"
    holds    = listed[c][tool] == null || !listed[c][tool].is_structured
  }

  observe {
    conn    = c
    request = { method = "tools/call", params = { name = tool } }
    message = { result = { content = present(), isError = not(true), structuredContent = not(present()), task = absent() } }
  }
}

action "give_cursor" {
  aside   = true
  actor   = text.actor.peer
  clauses = [text.clause.opaque_cursors]
  params  = { c = Conn, cursor = Cursor }
  writes  = { cursors[c][cursor] = true }

  observe {
    conn    = c
    message = { result = { nextCursor = all(string(), cursor) } }
  }
}

action "turn_page" {
  aside  = true
  actor  = text.actor.client
  params = { c = Conn, cursor = Cursor }

  # No result in this session gave this cursor.
  require "known_cursor" {
    clauses  = [text.clause.opaque_cursors]
    category = "correlation"
    holds    = cursors[c][cursor]
  }

  observe {
    conn    = c
    message = { params = { cursor = all(string(), not(""), cursor) }, method = any("tools/list", "prompts/list", "resources/list", "resources/templates/list") }
  }
}

action "answer_ping" {
  aside  = true
  actor  = text.actor.peer
  params = { is_refused = bool }

  # A ping is refused as an unknown method, or with an error that no malformed ping would earn.
  require "implemented" {
    clauses = [text.clause.answer_ping]
    holds   = !is_refused
  }

  observe {
    request = { method = "ping" }
    status  = any(absent(), 200)
    message = { id = present(), error = { code = is(all(integer(), not(any(-32700, -32600, -32602))), is_refused) } }
  }

  # An HTTP error status can come before the server has looked at the method.
  observe {
    request = { method = "ping" }
    message = { id = present(), error = { code = is(-32601, is_refused) } }
  }
}

action "return_ping" {
  aside  = true
  actor  = text.actor.peer
  params = { is_meta = bool }

  # The result of a ping is not empty.
  require "empty" {
    clauses = [text.clause.answer_ping]
    holds   = is_meta
  }

  observe {
    request = { method = "ping" }
    message = { result = {} }
    each    = keys(message.result)
    item    = is("_meta", is_meta)
  }
}

action "sample_with_tools" {
  aside  = true
  actor  = text.actor.server
  params = { c = Conn }
  when   = has_sampling_tools

  # The server offers tools to the model of a client that did not declare sampling.tools.
  require "declared" {
    clauses  = [text.clause.sampling_tools_declared]
    category = "version"
    holds    = may_have(c, "client", "sampling_tools")
  }

  observe {
    conn    = c
    message = { method = "sampling/createMessage", params = any({ tools = some({}) }, { toolChoice = {} }) }
  }
}

action "elicit" {
  aside  = true
  actor  = text.actor.server
  params = { c = Conn, by_url = bool }
  when   = has_elicitation_modes

  # The client did not declare this mode of elicitation.
  require "mode_declared" {
    clauses  = [text.clause.only_declared_modes]
    category = "version"
    holds    = may_have(c, "client", by_url ? "url_mode" : "form_mode")
  }

  observe {
    conn    = c
    message = { method = "elicitation/create", params = { mode = is("url", by_url) } }
  }
}

action "answer_elicitation" {
  aside  = true
  actor  = text.actor.client
  params = { c = Conn, by_url = bool, is_refused = bool }
  when   = [has_elicitation_modes, offers[c].client.elicitation]

  # An elicitation in a mode that the client did not declare gets something other than error -32602.
  require "undeclared_mode_refused" {
    clauses  = [text.clause.refuse_undeclared_mode]
    category = "version"
    holds    = is_refused || may_have(c, "client", by_url ? "url_mode" : "form_mode")
  }

  observe {
    conn    = c
    from    = "client"
    request = { method = "elicitation/create", params = { mode = is("url", by_url) } }
    message = { error = { code = is(-32602, is_refused) } }
  }
}

action "name_elicitation" {
  aside   = true
  actor   = text.actor.server
  clauses = [text.clause.completion_names_elicitation]
  params  = { c = Conn, e = Elicitation }
  writes  = { elicitations[c][e] = true }

  observe {
    conn    = c
    message = { method = "elicitation/create", params = { elicitationId = all(present(), e) } }
  }

  observe {
    conn    = c
    message = { error = { code = -32042 } }
    each    = message.error.data.elicitations
    item    = { elicitationId = all(present(), e) }
  }
}

action "complete_elicitation" {
  aside   = true
  actor   = text.actor.server
  clauses = [text.clause.completion_names_elicitation]
  params  = { c = Conn, e = Elicitation }
  when    = has_elicitation_modes

  # The server has started no elicitation with this id.
  require "known_elicitation" {
    clauses  = [text.clause.completion_names_elicitation]
    category = "correlation"
    holds    = elicitations[c][e]
  }

  observe {
    conn    = c
    message = { method = "notifications/elicitation/complete", params = { elicitationId = e } }
  }
}
