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
    message = { id = all(absent(), demand(present())), method = matches("^(server/discover|subscriptions/listen|tools/(list|call)|prompts/(list|get)|resources/(list|read))$") }
  }
}

action "request_id" {
  aside   = true
  actor   = text.actor.client
  clauses = [text.clause.request_has_id]

  observe { message = { method = present(), id = all(present(), demand(any(integer(), string()))) } }
}

action "progress_token" {
  aside   = true
  actor   = text.actor.client
  clauses = [text.clause.progress_token_type]

  observe { message = { params = { _meta = { progressToken = all(present(), demand(any(string(), integer()))) } } } }
}

action "client_message" {
  aside   = true
  actor   = text.actor.client
  clauses = [text.clause.message_shapes]

  observe { message = { method = "tools/call", params = demand({ name = string(), arguments = any({}, not(present())) }) } }
  observe { message = { method = "prompts/get", params = demand({ name = string(), arguments = any({}, not(present())) }) } }
  observe { message = { method = "resources/read", params = demand({ uri = string() }) } }
  observe { message = { method = "completion/complete", params = demand({ ref = { type = any("ref/prompt", "ref/resource") }, argument = { name = string(), value = string() } }) } }
}

action "server_message" {
  aside   = true
  actor   = text.actor.server
  clauses = [text.clause.message_shapes]

  observe { message = { method = "notifications/resources/updated", params = demand({ uri = string() }) } }

  observe {
    clauses = [text.clause.counter_offer_version]
    message = { error = { code = -32022, data = demand({ supported = every(string()), requested = string() }) } }
  }

  observe {
    clauses = [text.clause.refuse_missing_capability]
    message = { error = { code = -32021, data = demand({ requiredCapabilities = {} }) } }
  }
}

action "any_result" {
  aside  = true
  actor  = text.actor.server
  params = { has_type = bool, is_core = bool, lacks_extensions = bool }

  # The result has no resultType, as in earlier revisions.
  require "has_type" {
    clauses  = [text.clause.result_has_type]
    category = "schema"
    holds    = has_type
  }

  # The resultType is neither complete nor input_required, and the request advertised no extension.
  require "known_type" {
    clauses  = [text.clause.known_result_type]
    category = "schema"
    holds    = is_core || !has_type || !lacks_extensions
  }

  observe {
    from    = "server"
    message = { result = all(not(absent()), { resultType = all(is(string(), has_type), is(any("complete", "input_required"), is_core)) }) }
    request = all({ method = not("initialize") }, is({ params = { _meta = { "io.modelcontextprotocol/clientCapabilities" = all({}, { extensions = not(present()) }) } } }, lacks_extensions))
  }
}

action "cacheable_result" {
  aside   = true
  actor   = text.actor.server
  clauses = [text.clause.caching_hints]

  observe {
    message = { result = { resultType = "complete", ttlMs = demand(integer()), cacheScope = demand(any("public", "private")) } }
    request = { method = any("server/discover", "tools/list", "prompts/list", "resources/list", "resources/templates/list", "resources/read") }
  }
}

# A parameter's range is bounded, so a lifetime below it is left to the JSON Schema.
action "lifetime" {
  aside  = true
  actor  = text.actor.server
  params = { ttl = int(-999999, 0) }

  # The ttlMs is negative.
  require "not_negative" {
    clauses  = [text.clause.lifetime_not_negative]
    category = "schema"
    holds    = ttl == 0
  }

  observe { message = { result = { resultType = "complete", cacheScope = present(), ttlMs = all(integer(), ttl) } } }

  observe {
    message = { result = { resultType = "complete", cacheScope = present(), ttlMs = integer() } }
    args    = { ttl = 0 }
  }
}

action "complete_result" {
  aside   = true
  actor   = text.actor.server
  clauses = [text.clause.message_shapes]

  observe {
    request = { method = "server/discover" }
    message = { result = all({ resultType = "complete" }, demand({ supportedVersions = every(string()), capabilities = {} })) }
  }

  observe {
    request = { method = "tools/list" }
    message = { result = all({ resultType = "complete" }, demand({ tools = every({ name = string(), inputSchema = { type = "object" } }) })) }
  }

  observe {
    request = { method = "tools/call" }
    message = { result = all({ resultType = "complete" }, demand({
      isError = any(not(present()), boolean())
      content = every(any(
        { type = "text", text = string() }, { type = any("image", "audio"), data = string(), mimeType = string() },
        { type = "resource_link", uri = string(), name = string() }, { type = "resource", resource = { uri = string() } },
      ))
    })) }
  }

  observe {
    request = { method = "prompts/list" }
    message = { result = all({ resultType = "complete" }, demand({ prompts = every({ name = string() }) })) }
  }

  observe {
    request = { method = "prompts/get" }
    message = { result = all({ resultType = "complete" }, demand({ messages = every({ role = any("user", "assistant"), content = { type = any("text", "image", "audio", "resource_link", "resource") } }) })) }
  }

  observe {
    request = { method = "resources/list" }
    message = { result = all({ resultType = "complete" }, demand({ resources = every({ uri = string(), name = string() }) })) }
  }

  observe {
    request = { method = "resources/templates/list" }
    message = { result = all({ resultType = "complete" }, demand({ resourceTemplates = every({ uriTemplate = string(), name = string() }) })) }
  }

  observe {
    request = { method = "resources/read" }
    message = { result = all({ resultType = "complete" }, demand({ contents = every(all({ uri = string() }, any({ text = string() }, { blob = string() }))) })) }
  }

  observe {
    request = { method = "completion/complete" }
    message = { result = all({ resultType = "complete" }, demand({ completion = { values = every(string()) } })) }
  }
}
