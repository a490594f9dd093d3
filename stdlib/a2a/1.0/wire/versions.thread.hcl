action "old_method" {
  aside   = true
  actor   = text.actor.client
  clauses = [text.clause.method_names]

  observe {
    message  = { method = all(string(), demand(not(matches("^(message/(send|stream)|tasks/(get|cancel|resubscribe|pushNotificationConfig/.*)|agent/getAuthenticatedExtendedCard)$")))) }
    category = "version"
  }
}

# Roles and states were in lower case in 0.3.
action "old_spelling" {
  aside   = true
  clauses = [text.clause.enum_names]

  observe {
    message  = { method = any("SendMessage", "SendStreamingMessage"), params = { message = { role = demand(not(any("user", "agent"))) } } }
    category = "version"
  }
  observe {
    request  = { method = any(absent(), "SendMessage", "SendStreamingMessage", "SubscribeToTask") }
    message  = { result = { message = all({}, { role = demand(not(any("user", "agent"))) }) } }
    category = "version"
  }
  observe {
    request  = { method = any(absent(), "SendMessage", "SendStreamingMessage", "SubscribeToTask") }
    message  = { result = { task = all({}, { status = { state = demand(not(matches("^(submitted|working|input-required|auth-required|completed|failed|canceled|rejected|unknown)$"))) } }) } }
    category = "version"
  }
  observe {
    request  = { method = any("GetTask", "CancelTask") }
    message  = { result = all({ status = present() }, { status = { state = demand(not(matches("^(submitted|working|input-required|auth-required|completed|failed|canceled|rejected|unknown)$"))) } }) }
    category = "version"
  }
  observe {
    request  = { method = any(absent(), "SendMessage", "SendStreamingMessage", "SubscribeToTask") }
    message  = { result = { statusUpdate = all({}, { status = { state = demand(not(matches("^(submitted|working|input-required|auth-required|completed|failed|canceled|rejected|unknown)$"))) } }) } }
    category = "version"
  }
}

# In 0.3 a result stood bare, with no key to tell its type, and a part held its file in an object.
action "old_form" {
  aside   = true
  clauses = [text.clause.members_name_types]

  observe {
    message  = { method = any("SendMessage", "SendStreamingMessage"), params = { message = { parts = demand(not(some({ file = {} }))) } } }
    category = "version"
  }
  observe {
    request  = { method = any("SendMessage", "SendStreamingMessage", "SubscribeToTask") }
    message  = { result = all({}, demand(not(any({ status = {} }, { artifact = {} }, { parts = present() })))) }
    category = "version"
  }
  observe {
    request  = { method = absent() }
    message  = { result = { kind = demand(not(any("message", "status-update", "artifact-update"))) } }
    category = "version"
  }
}

action "old_marks" {
  aside   = true
  actor   = text.actor.server
  clauses = [text.clause.no_kind]

  observe {
    request = { method = any(absent(), "SendMessage", "SendStreamingMessage", "SubscribeToTask", "GetTask", "CancelTask") }
    message = { result = all({}, demand({
      kind = absent(), task = { kind = absent() }, message = { kind = absent() }, statusUpdate = { kind = absent() }, artifactUpdate = { kind = absent() }
    })) }
    category = "version"
  }
}

# An empty or missing header means 0.3. To try an unknown version is no fault.
action "version_header" {
  aside   = true
  actor   = text.actor.client
  clauses = [text.clause.send_version, text.clause.parameters_are_headers, text.clause.missing_version_is_old]

  observe {
    message  = { method = present() }
    headers  = all({}, { a2a-version = demand(all(present(), not(matches("^\\s*(0\\.3(\\.\\d+)?)?\\s*$")))) })
    category = "version"
  }
}

action "patch_version" {
  aside   = true
  actor   = text.actor.client
  clauses = [text.clause.no_patch_versions]

  observe {
    message  = { method = present() }
    headers  = { a2a-version = demand(not(matches("^\\d+\\.\\d+\\.\\d+$"))) }
    category = "version"
  }
}

action "unknown_version" {
  aside  = true
  actor  = text.actor.server
  params = { is_served = bool, blames_another_fault = bool }

  # A request for a version other than 0.3 or 1.0 is served, or refused with another error than -32009.
  require "is_refused" {
    clauses  = [text.clause.refuse_unsupported_version]
    category = "version"
    holds    = !is_served && !blames_another_fault
  }

  observe {
    request_headers = { a2a-version = all(not(any(absent(), "1.0")), not(matches("^\\s*(0\\.3|1\\.0)(\\.\\d+)?\\s*$|^$"))) }
    message         = { result = is(not(absent()), is_served), error = { code = is(any(-32004, -32600, -32601), blames_another_fault) } }
  }
}
