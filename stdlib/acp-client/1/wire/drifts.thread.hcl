# Edits that put one fault into valid traffic.
traffic "drifts" {
  # A turn ends for a reason that is not one of the five.
  drift "unknown_stop_reason" {
    operator = "changed_field"
    category = "schema"

    line {
      request = { method = "session/prompt" }
      message = { result = {} }
      change  = { message = { result = { stopReason = "error" } } }
    }
  }

  # A session gets a relative directory.
  drift "relative_cwd" {
    operator = "changed_field"
    category = "schema"

    line {
      message = { method = "session/new" }
      change  = { message = { params = { cwd = "project" } } }
    }
  }

  # A file is named by a relative path.
  drift "relative_path" {
    operator = "changed_field"
    category = "schema"

    line {
      message = { method = "fs/read_text_file" }
      change  = { message = { params = { path = "notes.txt" } } }
    }
  }

  # A tool call has a status that does not exist.
  drift "unknown_status" {
    operator = "changed_field"
    category = "schema"

    line {
      message = { method = "session/update", params = { update = { sessionUpdate = "tool_call_update" } } }
      change  = { message = { params = { update = { status = "done" } } } }
    }
  }

  # A prompt is a string, not a list of blocks.
  drift "prompt_as_text" {
    operator = "changed_field"
    category = "schema"

    line {
      message = { method = "session/prompt" }
      change  = { message = { params = { prompt = "Hello" } } }
    }
  }

  # The agent logs to its standard output.
  drift "log_on_stdout" {
    operator = "changed_field"
    category = "transport"

    line {
      transport = "stdio"
      message   = { method = "session/new" }
    }

    line {
      edit  = "insert"
      from  = "server"
      event = "garbage"
    }
  }

  # The client gives its version as MCP would.
  drift "dated_version" {
    operator = "wrong_version"
    category = "version"

    line {
      message = { method = "initialize" }
      change  = { message = { params = { protocolVersion = "2025-11-25" } } }
    }
  }

  # The client goes on with an agent whose version is above its own.
  drift "unsupported_version" {
    operator = "wrong_version"
    category = "version"

    line {
      request = { method = "initialize", params = { protocolVersion = 1 } }
      message = { result = {} }
      change  = { message = { result = { protocolVersion = 7 } } }
    }

    line {
      message = { method = any("session/new", "session/load", "session/resume", "session/list") }
      shows   = true
    }
  }

  # The agent reads a file through a client that does not offer that.
  drift "undeclared_read" {
    operator = "changed_field"
    category = "version"

    line {
      message = { method = "initialize" }
      change  = { message = { params = { clientCapabilities = { fs = { readTextFile = false } } } } }
    }

    line {
      message = { method = "fs/read_text_file" }
      shows   = true
    }
  }

  # The client loads a session from an agent that does not offer that.
  drift "undeclared_load" {
    operator = "changed_field"
    category = "version"

    line {
      request = { method = "initialize" }
      message = { result = {} }
      change  = { message = { result = { agentCapabilities = { loadSession = false } } } }
    }

    line {
      message = { method = "session/load" }
      shows   = true
    }
  }

  # A session is opened although initialize has no answer.
  drift "lost_handshake" {
    operator = "drop"
    category = "lifecycle"

    line {
      request = { method = "initialize" }
      message = { result = {} }
      edit    = "drop"
    }

    line {
      message = { method = any("session/new", "session/load", "session/resume", "session/list") }
      shows   = true
    }
  }

  # A result comes for a request that was never made.
  drift "lost_request" {
    operator = "drop"
    category = "correlation"
    names    = ["x"]

    line {
      exchange = x
      message  = { method = "fs/read_text_file" }
      edit     = "drop"
    }

    line {
      exchange = x
      from     = "client"
      shows    = true
    }
  }

  # A prompt is answered twice.
  drift "second_answer" {
    operator = "duplicate"
    category = "correlation"

    line {
      request = { method = "session/prompt" }
      message = { result = { stopReason = "end_turn" } }
      edit    = "repeat"
    }
  }

  # A request is sent again before its answer.
  drift "second_request" {
    operator = "duplicate"
    category = "correlation"

    line {
      message = { method = "fs/read_text_file" }
      edit    = "repeat"
    }
  }

  # The answer to initialize comes after the first session is asked for.
  drift "late_handshake" {
    operator = "delay"
    category = "lifecycle"

    line {
      request = { method = "initialize" }
      message = { result = {} }
      edit    = "delay"
    }

    line {
      message = { method = any("session/new", "session/load", "session/resume", "session/list") }
      shows   = true
    }
  }

  # A tool call that has completed runs again.
  drift "tool_call_runs_again" {
    operator = "revival"
    category = "lifecycle"
    names    = ["session", "call"]

    line { message = { method = "session/prompt", params = { sessionId = session } } }

    line { message = { method = "session/update", params = { sessionId = session, update = { sessionUpdate = "tool_call_update", toolCallId = call, status = "completed" } } } }

    line {
      edit    = "insert"
      message = { jsonrpc = "2.0", method = "session/update", params = { sessionId = session, update = { sessionUpdate = "tool_call_update", toolCallId = call, status = "in_progress" } } }
    }
  }

  # A terminal is used after its release.
  drift "terminal_after_release" {
    operator = "revival"
    category = "lifecycle"

    line {
      message = { method = "terminal/release" }
      edit    = "repeat"
      change  = { message = { id = fresh("late"), method = "terminal/output" } }
    }
  }

  # A response has an ID that no request had.
  drift "stray_response" {
    operator = "misrouted_id"
    category = "correlation"

    line {
      request = { method = "session/prompt" }
      message = { result = {} }
      change  = { message = { id = fresh("stray") } }
    }
  }

  # A prompt goes to a session that does not exist.
  drift "prompt_for_stranger" {
    operator = "misrouted_id"
    category = "correlation"

    line {
      message = { method = "session/prompt" }
      change  = { message = { params = { sessionId = fresh("stray") } } }
    }
  }

  # The client selects an option that was not offered.
  drift "unoffered_option" {
    operator = "misrouted_id"
    category = "correlation"

    line {
      message = { result = { outcome = { outcome = "selected" } } }
      change  = { message = { result = { outcome = { optionId = fresh("stray") } } } }
    }
  }

  # A notification is answered.
  drift "answered_cancel" {
    operator = "misrouted_id"
    category = "correlation"

    line { message = { method = "session/cancel" } }

    line {
      edit    = "insert"
      from    = "server"
      message = { jsonrpc = "2.0", id = null, result = {} }
    }
  }

  # Output follows the confirmation of a cancellation.
  drift "output_after_cancelled" {
    operator = "cancel_race"
    category = "lifecycle"
    names    = ["session"]

    line { message = { method = "session/cancel", params = { sessionId = session } } }

    line {
      request = { method = "session/prompt", params = { sessionId = session } }
      message = { result = { stopReason = "cancelled" } }
    }

    line {
      edit    = "insert"
      message = { jsonrpc = "2.0", method = "session/update", params = { sessionId = session, update = { sessionUpdate = "agent_message_chunk", content = { type = "text", text = "Also" } } } }
    }
  }

  # The client cancels the turn, and then grants what it asked for.
  drift "grant_after_cancel" {
    operator = "cancel_race"
    category = "lifecycle"
    names    = ["x", "session"]

    line {
      exchange = x
      message  = { method = "session/request_permission", params = { sessionId = session } }
    }

    line {
      edit    = "insert"
      from    = "client"
      message = { jsonrpc = "2.0", method = "session/cancel", params = { sessionId = session } }
    }

    line {
      exchange = x
      message  = { result = { outcome = { outcome = "selected" } } }
      shows    = true
    }
  }
}
