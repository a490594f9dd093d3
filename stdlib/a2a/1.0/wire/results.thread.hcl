action "result_fields" {
  aside   = true
  actor   = text.actor.server
  clauses = [text.clause.required_fields, text.clause.required_arrays]

  observe {
    request = { method = any(absent(), "SendMessage", "SendStreamingMessage", "SubscribeToTask") }
    message = { result = { task = all({}, demand({ id = matches("."), contextId = any(absent(), null, string()), metadata = any(absent(), null, {}) })) } }
  }
  observe {
    request = { method = any("GetTask", "CancelTask") }
    message = { result = all({ status = present() }, demand({ id = matches("."), contextId = any(absent(), null, string()), metadata = any(absent(), null, {}) })) }
  }
  observe {
    request = { method = any(absent(), "SendMessage", "SendStreamingMessage", "SubscribeToTask") }
    message = { result = { statusUpdate = all({}, demand({ taskId = matches("."), contextId = matches(".") })) } }
  }
  observe {
    request = { method = any(absent(), "SendMessage", "SendStreamingMessage", "SubscribeToTask") }
    message = { result = { artifactUpdate = all({}, demand({
      taskId   = matches("."), contextId = matches("."), append = any(absent(), null, boolean()), lastChunk = any(absent(), null, boolean())
      artifact = { artifactId = matches("."), parts = all(some({}), every(any({ text = string() }, { raw = string() }, { url = string() }, { data = not(absent()) }))) }
    })) } }
  }
  observe {
    request = { method = any(absent(), "SendMessage", "SendStreamingMessage", "SubscribeToTask") }
    message = { result = { message = all({}, demand({
      messageId = matches("."), role = string(), taskId = any(absent(), null, string()), contextId = any(absent(), null, string())
      parts     = all(some({}), every(any({ text = string() }, { raw = string() }, { url = string() }, { data = not(absent()) })))
    })) } }
  }
  observe {
    request = { method = any("CreateTaskPushNotificationConfig", "GetTaskPushNotificationConfig") }
    message = { result = all(not(absent()), demand({ url = matches(".") })) }
  }
  observe {
    request = { method = "GetExtendedAgentCard" }
    message = { result = all(not(absent()), demand({ name = matches("."), capabilities = {} })) }
  }
}

action "one_payload" {
  aside   = true
  actor   = text.actor.server
  clauses = [text.clause.results_fit_methods]

  observe {
    request = { method = any(absent(), "SendMessage", "SendStreamingMessage", "SubscribeToTask") }
    message = { result = demand(not(any(
      { task = present(), message = present() }, { task = present(), statusUpdate = present() }, { task = present(), artifactUpdate = present() },
      { message = present(), statusUpdate = present() }, { message = present(), artifactUpdate = present() },
      { statusUpdate = present(), artifactUpdate = present() },
    ))) }
  }
}

# The spellings of 0.3 are left to old_spelling.
action "task_state" {
  aside   = true
  actor   = text.actor.server
  clauses = [text.clause.required_fields, text.clause.enum_names]

  observe {
    request = { method = any(absent(), "SendMessage", "SendStreamingMessage", "SubscribeToTask") }
    message = { result = { task = all({}, { status = { state = demand(matches("^(TASK_STATE_(UNSPECIFIED|SUBMITTED|WORKING|(INPUT|AUTH)_REQUIRED|COMPLETED|FAILED|CANCELED|REJECTED)|submitted|working|(input|auth)-required|completed|failed|canceled|rejected|unknown)$")) } }) } }
  }
  observe {
    request = { method = any("GetTask", "CancelTask") }
    message = { result = all({ status = present() }, { status = { state = demand(matches("^(TASK_STATE_(UNSPECIFIED|SUBMITTED|WORKING|(INPUT|AUTH)_REQUIRED|COMPLETED|FAILED|CANCELED|REJECTED)|submitted|working|(input|auth)-required|completed|failed|canceled|rejected|unknown)$")) } }) }
  }
  observe {
    request = { method = any(absent(), "SendMessage", "SendStreamingMessage", "SubscribeToTask") }
    message = { result = { statusUpdate = all({}, { status = { state = demand(matches("^(TASK_STATE_(UNSPECIFIED|SUBMITTED|WORKING|(INPUT|AUTH)_REQUIRED|COMPLETED|FAILED|CANCELED|REJECTED)|submitted|working|(input|auth)-required|completed|failed|canceled|rejected|unknown)$")) } }) } }
  }
}

action "timestamp" {
  aside   = true
  actor   = text.actor.server
  clauses = [text.clause.utc_timestamps]

  observe {
    request = { method = any(absent(), "SendMessage", "SendStreamingMessage", "SubscribeToTask") }
    message = { result = { task = all({}, { status = { timestamp = demand(any(absent(), null, matches("^\\d{4}-\\d\\d-\\d\\dT\\d\\d:\\d\\d:\\d\\d(\\.\\d+)?Z$"))) } }) } }
  }
  observe {
    request = { method = any("GetTask", "CancelTask") }
    message = { result = all({ status = present() }, { status = { timestamp = demand(any(absent(), null, matches("^\\d{4}-\\d\\d-\\d\\dT\\d\\d:\\d\\d:\\d\\d(\\.\\d+)?Z$"))) } }) }
  }
  observe {
    request = { method = any(absent(), "SendMessage", "SendStreamingMessage", "SubscribeToTask") }
    message = { result = { statusUpdate = all({}, { status = { timestamp = demand(any(absent(), null, matches("^\\d{4}-\\d\\d-\\d\\dT\\d\\d:\\d\\d:\\d\\d(\\.\\d+)?Z$"))) } }) } }
  }
}

action "status_message" {
  aside   = true
  actor   = text.actor.server
  clauses = [text.clause.required_fields, text.clause.required_arrays]

  observe {
    request = { method = any(absent(), "SendMessage", "SendStreamingMessage", "SubscribeToTask") }
    message = { result = { task = all({}, { status = { message = all(present(), demand({ messageId = matches("."), role = any("ROLE_AGENT", "ROLE_USER"), parts = all(some({}), every(any({ text = string() }, { raw = string() }, { url = string() }, { data = not(absent()) }))) })) } }) } }
  }
  observe {
    request = { method = any("GetTask", "CancelTask") }
    message = { result = all({ status = present() }, { status = { message = all(present(), demand({ messageId = matches("."), role = any("ROLE_AGENT", "ROLE_USER"), parts = all(some({}), every(any({ text = string() }, { raw = string() }, { url = string() }, { data = not(absent()) }))) })) } }) }
  }
  observe {
    request = { method = any(absent(), "SendMessage", "SendStreamingMessage", "SubscribeToTask") }
    message = { result = { statusUpdate = all({}, { status = { message = all(present(), demand({ messageId = matches("."), role = any("ROLE_AGENT", "ROLE_USER"), parts = all(some({}), every(any({ text = string() }, { raw = string() }, { url = string() }, { data = not(absent()) }))) })) } }) } }
  }
}

action "artifacts" {
  aside   = true
  actor   = text.actor.server
  clauses = [text.clause.required_fields, text.clause.required_arrays]

  observe {
    request = { method = any(absent(), "SendMessage", "SendStreamingMessage", "SubscribeToTask") }
    message = { result = { task = all({}, { artifacts = all(present(), demand(every({ artifactId = matches("."), parts = all(some({}), every(any({ text = string() }, { raw = string() }, { url = string() }, { data = not(absent()) }))) }))) }) } }
  }
  observe {
    request = { method = any("GetTask", "CancelTask") }
    message = { result = all({ status = present() }, { artifacts = all(present(), demand(every({ artifactId = matches("."), parts = all(some({}), every(any({ text = string() }, { raw = string() }, { url = string() }, { data = not(absent()) }))) }))) }) }
  }
}

action "history" {
  aside   = true
  actor   = text.actor.server
  clauses = [text.clause.required_fields, text.clause.required_arrays]

  observe {
    request = { method = any(absent(), "SendMessage", "SendStreamingMessage", "SubscribeToTask") }
    message = { result = { task = all({}, { history = all(present(), demand(every({ messageId = matches("."), role = any("ROLE_AGENT", "ROLE_USER"), parts = all(some({}), every(any({ text = string() }, { raw = string() }, { url = string() }, { data = not(absent()) }))) }))) }) } }
  }
  observe {
    request = { method = any("GetTask", "CancelTask") }
    message = { result = all({ status = present() }, { history = all(present(), demand(every({ messageId = matches("."), role = any("ROLE_AGENT", "ROLE_USER"), parts = all(some({}), every(any({ text = string() }, { raw = string() }, { url = string() }, { data = not(absent()) }))) }))) }) }
  }
}

action "task_list" {
  aside   = true
  actor   = text.actor.server
  clauses = [text.clause.list_has_page_token, text.clause.required_fields]

  observe {
    request = { method = "ListTasks" }
    message = { result = all(not(absent()), demand({ nextPageToken = string(), tasks = any(absent(), null, every({ id = matches("."), status = { state = matches("^TASK_STATE_") } })) })) }
  }
}

action "listed_artifacts" {
  aside   = true
  actor   = text.actor.server
  clauses = [text.clause.list_omits_artifacts]

  observe {
    request = { method = "ListTasks", params = { includeArtifacts = not(true) } }
    message = { result = { tasks = all(some({}), demand(every({ artifacts = absent() }))) } }
  }
}

action "error_details" {
  aside   = true
  actor   = text.actor.server
  clauses = [text.clause.typed_error_details]

  observe {
    message = { error = { data = all(some(present()), demand(every({ "@type" = string() }))) } }
  }
}

# An error that names itself in its first detail has the code that goes with the name.
action "error_reason" {
  aside   = true
  actor   = text.actor.server
  clauses = [text.clause.map_error_codes]

  observe {
    message  = { error = { data = [{ reason = "TASK_NOT_FOUND" }], code = demand(-32001) } }
    category = "lifecycle"
  }
  observe {
    message  = { error = { data = [{ reason = "TASK_NOT_CANCELABLE" }], code = demand(-32002) } }
    category = "lifecycle"
  }
  observe {
    message  = { error = { data = [{ reason = "PUSH_NOTIFICATION_NOT_SUPPORTED" }], code = demand(-32003) } }
    category = "lifecycle"
  }
  observe {
    message  = { error = { data = [{ reason = "UNSUPPORTED_OPERATION" }], code = demand(-32004) } }
    category = "lifecycle"
  }
  observe {
    message  = { error = { data = [{ reason = "VERSION_NOT_SUPPORTED" }], code = demand(-32009) } }
    category = "lifecycle"
  }
}
