# The required fields and closed sets of the main messages, so that these faults are found without the JSON Schema.

action "envelope" {
  aside   = true
  actor   = text.actor.peer
  clauses = [text.clause.request_has_id]

  observe {
    clauses = [text.clause.notification_has_no_id]
    message = { id = all(not(absent()), demand(absent())), method = matches("^notifications/") }
  }

  observe {
    message = { id = all(absent(), demand(present())), method = matches("^(initialize|ping|tools/(list|call)|prompts/(list|get)|resources/(list|read)|roots/list|sampling/createMessage)$") }
  }
}

action "request_id" {
  aside   = true
  actor   = text.actor.peer
  clauses = [text.clause.request_has_id]

  observe { message = { method = present(), id = all(present(), demand(any(integer(), string()))) } }
}

action "progress_token" {
  aside   = true
  actor   = text.actor.peer
  clauses = [text.clause.progress_token_type]

  observe { message = { params = { _meta = { progressToken = all(present(), demand(any(integer(), string()))) } } } }
}

action "client_message" {
  aside   = true
  actor   = text.actor.client
  clauses = [text.clause.message_shapes]

  observe {
    clauses = [text.clause.client_opens_handshake]
    message = { method = "initialize", params = demand({ protocolVersion = string(), capabilities = {}, clientInfo = { name = string(), version = string() } }) }
  }

  observe { message = { method = "tools/call", params = demand({ name = string(), arguments = any({}, not(present())) }) } }
  observe { message = { method = "prompts/get", params = demand({ name = string(), arguments = any({}, not(present())) }) } }
  observe { message = { method = "resources/read", params = demand({ uri = string() }) } }
  observe { message = { method = "resources/subscribe", params = demand({ uri = string() }) } }
  observe { message = { method = "resources/unsubscribe", params = demand({ uri = string() }) } }
  observe { message = { method = "completion/complete", params = demand({ ref = { type = any("ref/prompt", "ref/resource") }, argument = { name = string(), value = string() } }) } }
}

type "Level" { enum = ["debug", "info", "notice", "warning", "error", "critical", "alert", "emergency"] }

action "logging" {
  aside   = true
  actor   = text.actor.peer
  clauses = [text.clause.message_shapes]
  params  = { level = Level }

  observe { message = { method = "logging/setLevel", params = { level = level } } }
  observe { message = { method = "notifications/message", params = { level = level, data = demand(not(absent())) } } }
}

action "server_message" {
  aside   = true
  actor   = text.actor.server
  clauses = [text.clause.message_shapes]

  observe { message = { method = "notifications/resources/updated", params = demand({ uri = string() }) } }
  observe { message = { method = "sampling/createMessage", params = demand({ maxTokens = number(), messages = every({ role = any("user", "assistant"), content = present() }) }) } }
}

action "elicitation" {
  aside   = true
  actor   = text.actor.peer
  clauses = [text.clause.message_shapes]
  when    = has_elicitation

  observe {
    message = { method = "elicitation/create", params = demand(all({ message = string() }, any(
      { mode = any("form", not(present())), requestedSchema = { type = "object", properties = {} } },
      { mode = "url", url = string(), elicitationId = string() },
    ))) }
  }

  observe {
    request = { method = "elicitation/create" }
    message = { result = all({ task = absent() }, {}, demand({ action = any("accept", "decline", "cancel") })) }
  }
}

action "any_result" {
  aside   = true
  actor   = text.actor.peer
  clauses = [text.clause.message_shapes]

  observe { message = { result = all(not(absent()), demand({})) } }
}

action "tool_result" {
  aside   = true
  actor   = text.actor.server
  clauses = [text.clause.message_shapes]

  # A task stands in for the result.
  observe {
    request = { method = "tools/call", params = { task = {} } }
    message = { result = all({}, { task = {}, content = absent() }) }
  }

  observe {
    request = { method = "tools/call" }

    message = { result = all({}, demand({
      isError = any(not(present()), boolean())
      content = every(any(
        { type = "text", text = string() },
        { type = any("image", "audio"), data = string(), mimeType = string() },
        { type = "resource_link", uri = string(), name = string() },
        { type = "resource", resource = { uri = string() } },
      ))
    })) }
  }
}

action "server_result" {
  aside   = true
  actor   = text.actor.server
  clauses = [text.clause.message_shapes]

  observe {
    clauses = [text.clause.server_states_capabilities]
    request = { method = "initialize" }
    message = { result = all({}, demand({ protocolVersion = string(), capabilities = {}, serverInfo = { name = string(), version = string() } })) }
  }

  observe {
    request = { method = "tools/list" }
    message = { result = all({}, demand({ tools = every({ name = string(), inputSchema = { type = "object" } }) })) }
  }

  observe {
    request = { method = "prompts/list" }
    message = { result = all({}, demand({ prompts = every({ name = string() }) })) }
  }

  observe {
    request = { method = "prompts/get" }
    message = { result = all({}, demand({ messages = every({ role = any("user", "assistant"), content = { type = any("text", "image", "audio", "resource_link", "resource") } }) })) }
  }

  observe {
    request = { method = "resources/list" }
    message = { result = all({}, demand({ resources = every({ uri = string(), name = string() }) })) }
  }

  observe {
    request = { method = "resources/templates/list" }
    message = { result = all({}, demand({ resourceTemplates = every({ uriTemplate = string(), name = string() }) })) }
  }

  observe {
    request = { method = "resources/read" }
    message = { result = all({}, demand({ contents = every(all({ uri = string() }, any({ text = string() }, { blob = string() }))) })) }
  }

  observe {
    request = { method = "completion/complete" }
    message = { result = all({}, demand({ completion = { values = every(string()) } })) }
  }
}

action "client_result" {
  aside   = true
  actor   = text.actor.client
  clauses = [text.clause.message_shapes]

  observe {
    clauses = [text.clause.roots_are_files]
    request = { method = "roots/list" }
    message = { result = all({}, demand({ roots = every({ uri = matches("^(?i)file:/") }) })) }
  }

  observe {
    request = { method = "sampling/createMessage" }
    message = { result = all({ task = absent() }, {}, demand({ role = any("user", "assistant"), model = string(), content = present() })) }
  }
}
