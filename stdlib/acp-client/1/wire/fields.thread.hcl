# Required fields and closed sets of values, so that they are checked without the JSON Schema. An optional field may be null.

action "client_params" {
  aside   = true
  actor   = text.actor.client
  clauses = [text.clause.valid_input_only]

  observe { message = { method = "initialize", params = demand({ clientCapabilities = any(not(present()), {}) }) } }

  observe { message = { method = "authenticate", params = demand({ methodId = string() }) } }

  observe { message = { method = "session/new", params = demand({ cwd = string(), mcpServers = every({ name = string() }) }) } }

  observe { message = { method = "session/load", params = demand({ sessionId = string(), cwd = string(), mcpServers = every({ name = string() }) }) } }

  observe { message = { method = "session/resume", params = demand({ sessionId = string(), cwd = string() }) } }

  observe { message = { method = any("session/cancel", "session/close", "session/delete"), params = demand({ sessionId = string() }) } }

  observe { message = { method = "session/set_mode", params = demand({ sessionId = string(), modeId = string() }) } }

  observe { message = { method = "session/set_config_option", params = demand({ sessionId = string(), configId = string(), value = any(string(), boolean()) }) } }

  observe {
    message = {
      method = "session/prompt"
      params = demand({
        sessionId = string()
        prompt = every(any(
          { type = "text", text = string() },
          { type = any("image", "audio"), data = string(), mimeType = string() },
          { type = "resource_link", uri = string(), name = string() },
          { type = "resource", resource = { uri = string() } },
        ))
      })
    }
  }
}

action "agent_params" {
  aside   = true
  actor   = text.actor.agent
  clauses = [text.clause.valid_messages_only]

  observe {
    message = {
      method = "session/update"
      params = demand({
        sessionId = string()
        update = {
          sessionUpdate = any(
            "agent_message_chunk", "agent_thought_chunk", "user_message_chunk", "tool_call", "tool_call_update", "plan",
            "available_commands_update", "current_mode_update", "config_option_update", "session_info_update", "usage_update",
            # Later releases of version 1 have added these.
            matches("^(notice|compaction_(update|summary_chunk)|subagent_update|session_message(_chunk)?|plan_(update|removed)|prompt_suggestions_update|cursor_update)$"),
          )
        }
      })
    }
  }

  observe {
    message = {
      method = "session/request_permission"
      params = demand({
        sessionId = string()
        toolCall  = { toolCallId = string() }
        options   = every({ optionId = string(), name = string(), kind = any("allow_once", "allow_always", "reject_once", "reject_always") })
      })
    }
  }

  observe { message = { method = "fs/read_text_file", params = demand({ sessionId = string(), path = string(), line = any(not(present()), integer()), limit = any(not(present()), integer()) }) } }

  observe { message = { method = "fs/write_text_file", params = demand({ sessionId = string(), path = string(), content = string() }) } }

  observe { message = { method = "terminal/create", params = demand({ sessionId = string(), command = string() }) } }

  observe { message = { method = any("terminal/output", "terminal/wait_for_exit", "terminal/kill", "terminal/release"), params = demand({ sessionId = string(), terminalId = string() }) } }

  observe { message = { method = "elicitation/create", params = demand({ mode = string(), message = string() }) } }

  observe { message = { method = "elicitation/complete", params = demand({ elicitationId = string() }) } }
}

action "update_fields" {
  aside   = true
  actor   = text.actor.agent
  clauses = [text.clause.valid_messages_only]

  observe {
    message = {
      method = "session/update"
      params = {
        update = all({ sessionUpdate = any("agent_message_chunk", "agent_thought_chunk", "user_message_chunk") }, demand({
          content = any(
            { type = "text", text = string() },
            { type = any("image", "audio"), data = string(), mimeType = string() },
            { type = "resource_link", uri = string(), name = string() },
            { type = "resource", resource = { uri = string() } },
          )
        }))
      }
    }
  }

  observe {
    message = {
      method = "session/update"
      params = {
        update = all({ sessionUpdate = any("tool_call", "tool_call_update") }, demand(all(
          {
            toolCallId = string()
            status     = any(not(present()), "pending", "in_progress", "completed", "failed")
            kind       = any(not(present()), "read", "edit", "delete", "move", "search", "execute", "think", "fetch", "switch_mode", "other")
            content    = any(not(present()), every(any({ type = "content", content = {} }, { type = "diff", path = string(), newText = string() }, { type = "terminal", terminalId = string() })))
          },
          any({ title = string() }, { sessionUpdate = "tool_call_update" }),
        )))
      }
    }
  }

  observe {
    message = {
      method = "session/update"
      params = {
        update = all({ sessionUpdate = "plan" }, demand({
          entries = every({ content = string(), priority = any("high", "medium", "low"), status = any("pending", "in_progress", "completed") })
        }))
      }
    }
  }

  observe {
    message = {
      method = "session/update"
      params = {
        update = all({ sessionUpdate = "available_commands_update" }, demand({ availableCommands = every({ name = string(), description = string() }) }))
      }
    }
  }

  # The schema has currentModeId, and the example in the text has modeId.
  observe {
    message = {
      method = "session/update"
      params = {
        update = all({ sessionUpdate = "current_mode_update" }, demand(any({ currentModeId = string() }, { modeId = string() })))
      }
    }
  }

  observe {
    message = {
      method = "session/update"
      params = {
        update = all({ sessionUpdate = "config_option_update" }, demand({ configOptions = every({ id = string() }) }))
      }
    }
  }

  observe {
    message = {
      method = "session/update"
      params = {
        update = all({ sessionUpdate = "usage_update" }, demand({ used = integer(), size = integer() }))
      }
    }
  }
}

action "stop_reason" {
  aside   = true
  actor   = text.actor.agent
  clauses = [text.clause.end_turn_when_done, text.clause.stop_reasons]

  observe {
    request = { method = "session/prompt" }
    message = { result = all(not(absent()), demand({ stopReason = any("end_turn", "max_tokens", "max_turn_requests", "refusal", "cancelled") })) }
  }

  # In a capture that lacks the request.
  observe {
    request = absent()
    message = { result = { stopReason = all(present(), demand(any("end_turn", "max_tokens", "max_turn_requests", "refusal", "cancelled"))) } }
  }
}

action "result_fields" {
  aside   = true
  clauses = [text.clause.valid_messages_only, text.clause.valid_input_only]

  observe {
    request = { method = "session/new" }
    message = { result = all(not(absent()), demand({ sessionId = string() })) }
  }

  observe {
    request = { method = "session/list" }
    message = { result = all(not(absent()), demand({ sessions = every({ sessionId = string(), cwd = string() }) })) }
  }

  observe {
    request = { method = "session/set_config_option" }
    message = { result = all(not(absent()), demand({ configOptions = every({ id = string() }) })) }
  }

  observe {
    request = { method = "session/request_permission" }
    message = { result = all(not(absent()), demand({ outcome = any({ outcome = "cancelled" }, { outcome = "selected", optionId = string() }) })) }
  }

  observe {
    request = { method = "fs/read_text_file" }
    message = { result = all(not(absent()), demand({ content = string() })) }
  }

  observe {
    request = { method = "terminal/create" }
    message = { result = all(not(absent()), demand({ terminalId = string() })) }
  }

  observe {
    request = { method = "terminal/output" }
    message = { result = all(not(absent()), demand({ output = string(), truncated = boolean() })) }
  }

  observe {
    request = { method = "elicitation/create" }
    message = { result = all(not(absent()), demand({ action = string() })) }
  }
}
