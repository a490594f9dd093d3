# Single edits of valid traffic. Lines are tied together by the IDs that they carry, since a capture may name no streams.
traffic "drifts" {
  # Content has no text.
  drift "content_without_delta" {
    operator = "changed_field"
    category = "schema"

    line {
      message = { type = "TEXT_MESSAGE_CONTENT" }
      change  = { message = { delta = absent() } }
    }
  }

  # A tool call does not say which tool.
  drift "nameless_tool_call" {
    operator = "changed_field"
    category = "schema"

    line {
      message = { type = "TOOL_CALL_START" }
      change  = { message = { toolCallName = absent() } }
    }
  }

  # A run reports failure as an outcome.
  drift "error_as_outcome" {
    operator = "changed_field"
    category = "schema"

    line {
      message = { type = "RUN_FINISHED", outcome = absent() }
      change  = { message = { outcome = { type = "error" } } }
    }
  }

  # A change of state is an object, not a patch.
  drift "delta_is_no_patch" {
    operator = "changed_field"
    category = "schema"

    line {
      message = { type = "STATE_DELTA" }
      change  = { message = { delta = { city = "Porto" } } }
    }
  }

  # The input has no history.
  drift "input_without_messages" {
    operator = "changed_field"
    category = "schema"

    line {
      from    = "client"
      message = { runId = string() }
      change  = { message = { messages = absent() } }
    }
  }

  # A run that declares 1.0 sends an event of the versions before.
  drift "thinking_event" {
    operator = "wrong_version"
    category = "version"

    line { message = { type = "RUN_STARTED", protocolVersion = version() } }

    line {
      edit    = "insert"
      message = { type = "THINKING_START" }
    }
  }

  # Content comes for a message that has no start.
  drift "lost_message_start" {
    operator = "drop"
    category = "lifecycle"
    names    = ["id"]

    line {
      message = { type = "TEXT_MESSAGE_START", messageId = id }
      edit    = "drop"
    }

    line {
      message = { type = any("TEXT_MESSAGE_CONTENT", "TEXT_MESSAGE_END"), messageId = id }
      shows   = true
    }
  }

  # A run finishes with a tool call open.
  drift "lost_tool_call_end" {
    operator = "drop"
    category = "lifecycle"
    names    = ["id"]

    line { message = { type = "RUN_STARTED", runId = id } }

    line {
      message = { type = "TOOL_CALL_END" }
      edit    = "drop"
    }

    line {
      message = { type = "RUN_FINISHED", runId = id }
      shows   = true
    }
  }

  # The input after a pause does not answer it.
  drift "lost_resume" {
    operator = "drop"
    category = "lifecycle"
    names    = ["thread"]

    line { message = { type = "RUN_FINISHED", threadId = thread, outcome = { type = "interrupt" } } }

    line {
      from    = "client"
      message = { threadId = thread }
      change  = { message = { resume = absent() } }
    }
  }

  # A stream closes without the end of its run.
  drift "lost_run_end" {
    operator = "drop"
    category = "transport"
    names    = ["s"]

    line {
      stream  = s
      message = { type = "RUN_FINISHED" }
      edit    = "drop"
    }

    line {
      stream = s
      from   = "server"
      event  = "close"
      shows  = true
    }
  }

  # The agent hangs up on a run that has just started.
  drift "stream_cut" {
    operator = "drop"
    category = "transport"

    line { message = { type = "RUN_STARTED" } }

    line {
      edit  = "insert"
      from  = "server"
      event = "close"
    }
  }

  # A run starts twice.
  drift "second_run_start" {
    operator = "duplicate"
    category = "lifecycle"

    line {
      message = { type = "RUN_STARTED" }
      edit    = "repeat"
    }
  }

  # A run finishes twice.
  drift "second_run_end" {
    operator = "duplicate"
    category = "lifecycle"

    line {
      message = { type = "RUN_FINISHED" }
      edit    = "repeat"
    }
  }

  # A message ends twice.
  drift "second_message_end" {
    operator = "duplicate"
    category = "lifecycle"

    line {
      message = { type = "TEXT_MESSAGE_END" }
      edit    = "repeat"
    }
  }

  # Content comes after the end of its message.
  drift "late_content" {
    operator = "delay"
    category = "lifecycle"
    names    = ["id"]

    line {
      message = { type = "TEXT_MESSAGE_CONTENT", messageId = id }
      edit    = "delay"
    }

    line { message = { type = "TEXT_MESSAGE_END", messageId = id } }
  }

  # Arguments come after the end of their call.
  drift "late_arguments" {
    operator = "delay"
    category = "lifecycle"
    names    = ["id"]

    line {
      message = { type = "TOOL_CALL_ARGS", toolCallId = id }
      edit    = "delay"
    }

    line { message = { type = "TOOL_CALL_END", toolCallId = id } }
  }

  # A finished run goes on talking.
  drift "message_after_finish" {
    operator = "revival"
    category = "lifecycle"

    line { message = { type = "RUN_FINISHED" } }

    line {
      edit    = "insert"
      message = { type = "TEXT_MESSAGE_CHUNK", messageId = fresh("late"), delta = "Also" }
    }
  }

  # A failed run reports success.
  drift "finish_after_error" {
    operator = "revival"
    category = "lifecycle"
    names    = ["thread", "id"]

    line { message = { type = "RUN_STARTED", threadId = thread, runId = id } }

    line { message = { type = "RUN_ERROR" } }

    line {
      edit    = "insert"
      message = { type = "RUN_FINISHED", threadId = thread, runId = id }
    }
  }

  # Content goes to a message that does not exist.
  drift "content_for_stranger" {
    operator = "misrouted_id"
    category = "correlation"

    line {
      message = { type = "TEXT_MESSAGE_CONTENT" }
      change  = { message = { messageId = fresh("stray") } }
    }
  }

  # Arguments go to a call that does not exist.
  drift "arguments_for_stranger" {
    operator = "misrouted_id"
    category = "correlation"

    line {
      message = { type = "TOOL_CALL_ARGS" }
      change  = { message = { toolCallId = fresh("stray") } }
    }
  }

  # The end of a run names another run.
  drift "finish_of_stranger" {
    operator = "misrouted_id"
    category = "correlation"

    line {
      message = { type = "RUN_FINISHED" }
      change  = { message = { runId = fresh("stray") } }
    }
  }

  # The client aborts while events are on their way.
  drift "abort_crosses_events" {
    operator = "cancel_race"
    names    = ["s"]

    line {
      stream  = s
      message = { type = "RUN_STARTED" }
    }

    line {
      edit   = "insert"
      stream = s
      from   = "client"
      event  = "close"
    }
  }

  # The same text comes twice in a row.
  drift "repeated_text" {
    operator = "duplicate"

    line {
      message = { type = "TEXT_MESSAGE_CONTENT" }
      edit    = "repeat"
    }
  }

  # The state is sent again.
  drift "repeated_snapshot" {
    operator = "duplicate"

    line {
      message = { type = "STATE_SNAPSHOT" }
      edit    = "repeat"
    }
  }

  # An event carries metadata.
  drift "with_metadata" {
    operator = "changed_field"

    line {
      message = { type = "RUN_STARTED" }
      change  = { message = { metadata = { traceId = fresh("trace") } } }
    }
  }
}
