action "request_fields" {
  aside   = true
  actor   = text.actor.client
  clauses = [text.clause.results_fit_methods, text.clause.known_part_kinds]

  observe {
    message = { method = any("message/send", "message/stream"), params = { message = demand({
      kind  = "message", messageId = string(), role = string(), taskId = any(absent(), null, string()), contextId = any(absent(), null, string())
      parts = every(any({ kind = "text", text = string() }, { kind = "data", data = {} }, { kind = "file", file = any({ bytes = string() }, { uri = string() }) }))
    }) } }
  }
  observe {
    message = { method = any("tasks/get", "tasks/cancel", "tasks/resubscribe"), params = demand({ id = string(), historyLength = any(absent(), null, integer()) }) }
  }
  observe {
    message = { method = "tasks/pushNotificationConfig/set", params = demand({ taskId = string(), pushNotificationConfig = { url = string() } }) }
  }
  observe {
    message = { method = any("tasks/pushNotificationConfig/get", "tasks/pushNotificationConfig/list"), params = demand({ id = string() }) }
  }
  observe {
    message = { method = "tasks/pushNotificationConfig/delete", params = demand({ id = string(), pushNotificationConfigId = string() }) }
  }
}

action "request_options" {
  aside   = true
  actor   = text.actor.client
  clauses = [text.clause.results_fit_methods]

  observe {
    message = { method = any("message/send", "message/stream"), params = demand({
      message       = { metadata = any(absent(), null, {}), referenceTaskIds = any(absent(), null, every(string())) }
      configuration = { blocking = any(absent(), null, boolean()), acceptedOutputModes = any(absent(), null, every(string())) }
      metadata      = any(absent(), null, {})
    }) }
  }
}

# The spellings of 1.0 are left to new_spelling.
action "role" {
  aside   = true
  clauses = [text.clause.roles_name_senders]

  observe {
    message = { method = any("message/send", "message/stream"), params = { message = { role = all(string(), demand(any("user", "ROLE_USER"))) } } }
  }
  observe {
    request = { method = any(absent(), "message/send", "message/stream", "tasks/get", "tasks/cancel", "tasks/resubscribe") }
    message = { result = { role = all(string(), demand(any("agent", "ROLE_AGENT"))) } }
  }
}

action "request_id" {
  aside   = true
  actor   = text.actor.client
  clauses = [text.clause.no_null_ids]

  observe {
    message  = { method = present(), id = demand(any(absent(), string(), integer())) }
    category = "correlation"
  }
}

action "post" {
  aside  = true
  actor  = text.actor.client
  params = { is_post = bool, is_batch = bool }

  # A call is sent with another HTTP method than POST.
  require "is_post" {
    clauses  = [text.clause.calls_are_posts]
    category = "transport"
    holds    = is_post
  }

  # A request is part of a batch.
  require "stands_alone" {
    clauses  = [text.clause.one_request]
    category = "transport"
    holds    = !is_batch
  }

  observe {
    from    = "client"
    verb    = is(any(absent(), "POST"), is_post)
    batched = is_batch
    message = { method = present() }
  }
}
