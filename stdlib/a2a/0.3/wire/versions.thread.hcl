# A client that names 1.0 in its header may be finding out which version the agent speaks.
action "new_method" {
  aside  = true
  params = { is_probe = bool }

  # A method of 1.0 is called with no header that names that version, or the agent serves it.
  require "is_only_tried" {
    clauses  = [text.clause.method_names]
    category = "version"
    holds    = is_probe
  }

  observe {
    message = { method = matches("^(Send(Streaming)?Message|(Get|Cancel|SubscribeTo)Task|ListTasks|[A-Za-z]+TaskPushNotificationConfigs?|GetExtendedAgentCard)$") }
    headers = { a2a-version = is(matches("^[1-9]"), is_probe) }
  }
  observe {
    request = { method = matches("^(Send(Streaming)?Message|(Get|Cancel|SubscribeTo)Task|ListTasks|[A-Za-z]+TaskPushNotificationConfigs?|GetExtendedAgentCard)$") }
    message = { result = not(absent()) }
    args    = { is_probe = false }
  }
}

# The header came with 1.0, which has no such method.
action "new_header" {
  aside   = true
  actor   = text.actor.client
  clauses = [text.clause.method_names]

  observe {
    message  = { method = matches("^(message|tasks|agent)/") }
    headers  = { a2a-version = demand(not(matches("^1\\.0"))) }
    category = "version"
  }
}

# 1.0 has roles and states in capitals.
action "new_spelling" {
  aside   = true
  clauses = [text.clause.results_fit_methods]

  observe {
    message  = { method = any("message/send", "message/stream"), params = { message = { role = demand(not(matches("^ROLE_"))) } } }
    category = "version"
  }
  observe {
    request  = { method = any(absent(), "message/send", "message/stream", "tasks/get", "tasks/cancel", "tasks/resubscribe") }
    message  = { result = all({}, demand({ role = not(matches("^ROLE_")), status = { state = not(matches("^TASK_STATE_")) } })) }
    category = "version"
  }
}

# 1.0 has no kind: it tells the type of a result or a part by the key that holds it.
action "new_form" {
  aside   = true
  clauses = [text.clause.results_fit_methods]

  observe {
    message  = { method = any("message/send", "message/stream"), params = { message = { parts = demand(not(some(all({ kind = absent(), type = absent() }, any({ text = present() }, { raw = present() }, { url = present() }, { data = present() }))))) } } }
    category = "version"
  }
  observe {
    request  = { method = any(absent(), "message/send", "message/stream", "tasks/get", "tasks/cancel", "tasks/resubscribe") }
    message  = { result = all({ kind = absent() }, demand(not(any({ task = {} }, { message = {} }, { statusUpdate = {} }, { artifactUpdate = {} })))) }
    category = "version"
  }
}
