# The events that keep no state, and the fields of all. An optional field may be null.

action "shared_state" {
  actor   = text.actor.agent
  clauses = [text.clause.typed_events]
  params  = { c = Conn, s = Stream }
  assume  = is_running(c, s)

  observe {
    conn    = c
    stream  = s
    from    = "server"
    message = { type = "STATE_SNAPSHOT" }
    fill    = { snapshot = { city = "Lisbon" } }
  }

  observe {
    conn    = c
    stream  = s
    from    = "server"
    message = { type = "STATE_DELTA" }
    fill    = { delta = [{ op = "add", path = "/city", value = "Porto" }] }
  }
}

action "thinking" {
  actor  = text.actor.agent
  params = { c = Conn, s = Stream, is_deprecated = bool }

  # A run that declares version 1.0 sends a THINKING event, which that version removed.
  require "not_removed" {
    clauses  = [text.clause.thinking_removed]
    category = "version"
    holds    = !is_deprecated || !run[c][s].declares_version
  }

  # THINKING events are deprecated.
  require "not_deprecated" {
    clauses  = [text.clause.prefer_reasoning]
    category = "version"
    holds    = !is_deprecated || run[c][s].declares_version
  }

  observe {
    conn    = c
    stream  = s
    from    = "server"
    message = { type = matches("^THINKING_") }
    args    = { is_deprecated = true }
    weight  = 0
  }
}

action "other_event" {
  actor   = text.actor.agent
  clauses = [text.clause.base_fields]

  observe {
    from    = "server"
    verb    = not("GET")
    message = demand({ type = string() })
    weight  = 0
  }

  # An answer to something else than a run, such as a health check.
  observe {
    from   = "server"
    verb   = "GET"
    weight = 0
  }
}

action "event_type" {
  aside  = true
  actor  = text.actor.agent
  params = { is_listed = bool, is_misspelt = bool }

  # The type of a standard event is not in capitals with underscores.
  require "spelling" {
    clauses  = [text.clause.event_names]
    category = "schema"
    holds    = !is_misspelt
  }

  # The event's type is not one of AG-UI's. An extension belongs in a CUSTOM event.
  require "is_listed" {
    clauses  = [text.clause.known_events]
    category = "schema"
    holds    = is_listed || is_misspelt
  }

  observe {
    from   = "server"
    status = any(absent(), 200)
    message = {
      type = all(
        string(),
        not(matches("^(RUN_(STARTED|FINISHED|ERROR)|STEP_(STARTED|FINISHED)|(TEXT|REASONING)_MESSAGE_(START|CONTENT|END|CHUNK)|TOOL_CALL_(START|ARGS|END|RESULT|CHUNK))$")),
        is(matches("^((STATE|ACTIVITY)_(SNAPSHOT|DELTA)|MESSAGES_SNAPSHOT|REASONING_(START|END|ENCRYPTED_VALUE)|RAW|CUSTOM|META|(THINKING|SUBAGENT)_.*)$"), is_listed),
        is(all(matches("[a-z]"), matches("(?i)^(run|step|text.?message|tool.?call|state).?(start|finish|error|content|args|end|result|chunk|snapshot|delta)(ed)?$")), is_misspelt),
      )
    }
  }
}

action "content" {
  aside  = true
  actor  = text.actor.agent
  params = { is_empty = bool }

  # A text message gets an empty delta.
  require "not_empty" {
    clauses  = [text.clause.text_not_empty]
    category = "schema"
    holds    = !is_empty
  }

  observe {
    message = { type = "TEXT_MESSAGE_CONTENT", delta = is("", is_empty) }
  }
}

action "base_fields" {
  aside   = true
  actor   = text.actor.agent
  clauses = [text.clause.base_fields]

  observe {
    from    = "server"
    status  = any(absent(), 200)
    message = { type = string(), timestamp = demand(any(not(present()), number())), metadata = demand(any(not(present()), {})) }
  }
}

action "event_fields" {
  aside   = true
  actor   = text.actor.agent
  clauses = [text.clause.typed_events]

  observe { message = { type = "RUN_ERROR", message = demand(string()), code = demand(any(not(present()), string())) } }

  # The reference SDK has added cancelled.
  observe {
    clauses = [text.clause.outcomes, text.clause.interrupts_not_empty]
    message = {
      type    = "RUN_FINISHED"
      outcome = demand(any(not(present()), { type = any("success", "cancelled") }, { type = "interrupt", interrupts = some({}) }))
    }
  }

  observe {
    message = {
      type  = any("TEXT_MESSAGE_START", "TEXT_MESSAGE_CHUNK")
      role  = demand(any(not(present()), "assistant", "user", "system", "developer", "tool"))
      delta = demand(any(not(present()), string()))
    }
  }

  observe { message = { type = any("TEXT_MESSAGE_CONTENT", "TOOL_CALL_ARGS", "REASONING_MESSAGE_CONTENT"), delta = demand(string()) } }
  observe { message = { type = any("TOOL_CALL_CHUNK", "REASONING_MESSAGE_CHUNK"), delta = demand(any(not(present()), string())) } }
  observe { message = { type = "TOOL_CALL_START", toolCallName = demand(string()), parentMessageId = demand(any(not(present()), string())) } }

  # The reference SDK has added lists of parts as content.
  observe {
    message = {
      type      = "TOOL_CALL_RESULT"
      messageId = demand(string())
      content   = demand(any(string(), every({ type = string() })))
      role      = demand(any(not(present()), string()))
    }
  }

  # The text's example of migration has the role assistant.
  observe { message = { type = "REASONING_MESSAGE_START", role = demand(any("reasoning", "assistant")) } }

  observe {
    message = { type = "REASONING_ENCRYPTED_VALUE", subtype = demand(any("message", "tool-call")), entityId = demand(string()), encryptedValue = demand(string()) }
  }

  observe { message = { type = "STATE_SNAPSHOT", snapshot = demand(not(absent())) } }

  observe {
    clauses = [text.clause.json_patch]
    message = {
      type = "STATE_DELTA"
      delta = demand(every(all(
        { op = any("add", "remove", "replace", "move", "copy", "test"), path = matches("^(/|$)") },
        any({ op = "remove" }, { op = any("move", "copy"), from = string() }, { op = any("add", "replace", "test"), value = not(absent()) }),
      )))
    }
  }

  observe {
    clauses = [text.clause.message_roles]
    message = {
      type     = "MESSAGES_SNAPSHOT"
      messages = demand(every({ id = string(), role = any("user", "assistant", "system", "developer", "tool", "activity", "reasoning") }))
    }
  }

  observe { message = { type = "ACTIVITY_SNAPSHOT", messageId = demand(string()), activityType = demand(string()), content = demand({}) } }

  observe {
    message = { type = "ACTIVITY_DELTA", messageId = demand(string()), activityType = demand(string()), patch = demand(every({ op = string(), path = string() })) }
  }

  observe { message = { type = "RAW", event = demand(not(absent())) } }
  observe { message = { type = "CUSTOM", name = demand(string()) } }
}
