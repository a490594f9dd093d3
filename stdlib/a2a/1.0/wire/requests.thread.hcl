# A null stands for an absent field, as in ProtoJSON.
action "request_fields" {
  aside   = true
  actor   = text.actor.client
  clauses = [text.clause.required_fields, text.clause.required_arrays]

  observe {
    message = { method = any("SendMessage", "SendStreamingMessage"), params = { message = demand({
      messageId = matches("."), role = string(), taskId = any(absent(), null, string()), contextId = any(absent(), null, string())
      parts     = all(some({}), every(any({ text = string() }, { raw = string() }, { url = string() }, { data = not(absent()) })))
    }) } }
  }
  observe {
    message = { method = any("GetTask", "CancelTask", "SubscribeToTask"), params = demand({ id = matches("."), historyLength = any(absent(), null, integer(), matches("^[0-9]+$")) }) }
  }
  observe {
    message = { method = "CreateTaskPushNotificationConfig", params = demand({ url = matches(".") }) }
  }
  observe {
    message = { method = any("GetTaskPushNotificationConfig", "DeleteTaskPushNotificationConfig"), params = demand({ taskId = matches("."), id = matches(".") }) }
  }
  observe {
    message = { method = "ListTaskPushNotificationConfigs", params = demand({ taskId = matches(".") }) }
  }
}

action "request_options" {
  aside   = true
  actor   = text.actor.client
  clauses = [text.clause.results_fit_methods, text.clause.camel_case]

  observe {
    message = { method = any("SendMessage", "SendStreamingMessage"), params = demand({
      message       = { task_id = absent(), context_id = absent(), metadata = any(absent(), null, {}), referenceTaskIds = any(absent(), null, every(string())) }
      configuration = { return_immediately = absent(), returnImmediately = any(absent(), null, boolean()), acceptedOutputModes = any(absent(), null, every(string())) }
      metadata      = any(absent(), null, {})
    }) }
  }
}

# The spellings of 0.3 are left to old_spelling.
action "role" {
  aside   = true
  clauses = [text.clause.roles_name_senders]

  observe {
    message = { method = any("SendMessage", "SendStreamingMessage"), params = { message = { role = all(string(), demand(any("ROLE_USER", "user"))) } } }
  }
  observe {
    request = { method = any(absent(), "SendMessage", "SendStreamingMessage", "SubscribeToTask") }
    message = { result = { message = { role = all(string(), demand(any("ROLE_AGENT", "agent"))) } } }
  }
}
