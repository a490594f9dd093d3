action "result_fields" {
  aside   = true
  actor   = text.actor.server
  clauses = [text.clause.results_fit_methods, text.clause.known_part_kinds]

  observe {
    request = { method = any(absent(), "message/send", "message/stream", "tasks/get", "tasks/cancel", "tasks/resubscribe") }
    message = { result = all({ kind = "task" }, demand({ id = string(), contextId = string(), status = {}, metadata = any(absent(), null, {}) })) }
  }
  observe {
    request = { method = any(absent(), "message/send", "message/stream", "tasks/get", "tasks/cancel", "tasks/resubscribe") }
    message = { result = all({ kind = "status-update" }, demand({ taskId = string(), contextId = string(), status = {}, final = boolean() })) }
  }
  observe {
    request = { method = any(absent(), "message/send", "message/stream", "tasks/get", "tasks/cancel", "tasks/resubscribe") }
    message = { result = all({ kind = "artifact-update" }, demand({
      taskId   = string(), contextId = string(), append = any(absent(), null, boolean()), lastChunk = any(absent(), null, boolean())
      artifact = { artifactId = string(), parts = every(any({ kind = "text", text = string() }, { kind = "data", data = {} }, { kind = "file", file = any({ bytes = string() }, { uri = string() }) })) }
    })) }
  }
  observe {
    request = { method = any(absent(), "message/send", "message/stream", "tasks/get", "tasks/cancel", "tasks/resubscribe") }
    message = { result = all({ kind = "message" }, demand({
      messageId = string(), role = string(), taskId = any(absent(), null, string()), contextId = any(absent(), null, string())
      parts     = every(any({ kind = "text", text = string() }, { kind = "data", data = {} }, { kind = "file", file = any({ bytes = string() }, { uri = string() }) }))
    })) }
  }
  observe {
    request = { method = any("tasks/pushNotificationConfig/set", "tasks/pushNotificationConfig/get") }
    message = { result = all(not(absent()), demand({ taskId = string(), pushNotificationConfig = { url = string() } })) }
  }
  observe {
    request = { method = "tasks/pushNotificationConfig/list" }
    message = { result = all(not(absent()), demand(every({ taskId = string(), pushNotificationConfig = { url = string() } }))) }
  }
  observe {
    request = { method = "agent/getAuthenticatedExtendedCard" }
    message = { result = all(not(absent()), demand({ name = string(), url = string(), capabilities = {} })) }
  }
}

action "result_kind" {
  aside   = true
  actor   = text.actor.server
  clauses = [text.clause.results_fit_methods]

  observe {
    request = { method = any(absent(), "message/send", "message/stream", "tasks/get", "tasks/cancel", "tasks/resubscribe") }
    message = { result = all(any({ status = present() }, { artifact = present() }, { parts = present() }), { kind = demand(any("task", "message", "status-update", "artifact-update")) }) }
  }
}

# The spellings of 1.0 are left to new_spelling.
action "task_status" {
  aside   = true
  actor   = text.actor.server
  clauses = [text.clause.results_fit_methods, text.clause.known_part_kinds]

  observe {
    request = { method = any(absent(), "message/send", "message/stream", "tasks/get", "tasks/cancel", "tasks/resubscribe") }
    message = { result = { status = all({}, demand({
      state     = matches("^(submitted|working|(input|auth)-required|completed|failed|canceled|rejected|unknown|TASK_STATE_[A-Z_]+)$")
      timestamp = any(absent(), null, string())
      message   = any(absent(), null, { kind = "message", messageId = string(), role = any("agent", "user"), parts = every(any({ kind = "text", text = string() }, { kind = "data", data = {} }, { kind = "file", file = any({ bytes = string() }, { uri = string() }) })) })
    })) } }
  }
}

action "artifacts" {
  aside   = true
  actor   = text.actor.server
  clauses = [text.clause.results_fit_methods, text.clause.known_part_kinds]

  observe {
    request = { method = any(absent(), "message/send", "message/stream", "tasks/get", "tasks/cancel", "tasks/resubscribe") }
    message = { result = { artifacts = all(present(), demand(every({ artifactId = string(), parts = every(any({ kind = "text", text = string() }, { kind = "data", data = {} }, { kind = "file", file = any({ bytes = string() }, { uri = string() }) })) }))) } }
  }
}

action "history" {
  aside   = true
  actor   = text.actor.server
  clauses = [text.clause.results_fit_methods, text.clause.known_part_kinds]

  observe {
    request = { method = any(absent(), "message/send", "message/stream", "tasks/get", "tasks/cancel", "tasks/resubscribe") }
    message = { result = { history = all(present(), demand(every({ kind = "message", messageId = string(), role = any("agent", "user"), parts = every(any({ kind = "text", text = string() }, { kind = "data", data = {} }, { kind = "file", file = any({ bytes = string() }, { uri = string() }) })) }))) } }
  }
}
