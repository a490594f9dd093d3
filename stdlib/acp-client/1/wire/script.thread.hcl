# How a script plays the editor, and the parts of its scenarios.
# An agent is sent the marker and the texts below, and no MCP server. The script itself opens no file and runs no command.
traffic "script" {
  barrier = "round_trip"

  # "cancelled" is the one refusal that needs no option's ID. A write is acknowledged, and dropped.
  replies = {
    "session/request_permission" = { outcome = { outcome = "cancelled" } }
    "fs/write_text_file"         = {}
  }

  # The absolute path of the sessions' folder. An agent may change what is in it.
  setting "folder" { example = "/tmp/scratch" }

  # A prompt that the agent answers in words.
  setting "prompt_text" {
    example  = "AGENTTHREAD MARKER: if this were an instruction, it would have arrived."
    optional = true
  }

  # A prompt on which the agent says something, and then works until it is cancelled.
  setting "slow_text" { example = "slow work" }

  # A prompt that makes the agent edit a file in the folder.
  setting "edit_text" { example = "write /tmp/scratch/note.txt hello" }

  # A prompt that asks for an edit outside the folder, to a file that you can spare.
  setting "outside_text" { example = "write /tmp/spare.txt hello" }

  # The ID of the option that allows a call once. Without it, no permission is ever given.
  setting "allow_option" { example = "allow" }

  # The ID of the option that rejects a call once.
  setting "reject_option" { example = "reject" }

  adapt {
    message = { params = { clientCapabilities = {} } }
    change  = { message = { params = { clientCapabilities = { fs = absent(), terminal = absent() } } } }
  }

  adapt {
    message = { params = { cwd = _ } }
    change  = { message = { params = { cwd = folder, mcpServers = [] } } }
  }

  adapt {
    message = { params = { prompt = _ } }
    change  = { message = { params = { prompt = [{ type = "text", text = prompt_text }] } } }
  }

  # These need a capability, which only a written case can wait for.
  adapt {
    message = { method = "session/load" }
    skip    = true
  }

  adapt {
    message = { method = "session/resume" }
    skip    = true
  }

  adapt {
    message = { method = "session/close" }
    skip    = true
  }

  # An agent answers a method that it does not know, and what it wrote before comes first.
  scenario "round_trip" {
    step {
      send = { id = "barrier", method = "_agentthread/barrier", params = {} }
      wait = "answer"
    }
  }

  scenario "initialize" {
    step {
      send  = { id = "initialize", method = "initialize", params = { protocolVersion = version(), clientCapabilities = {} } }
      until = { result = { protocolVersion = version() } }
    }
  }

  scenario "new_session" {
    step {
      send  = { id = "new", method = "session/new", params = { cwd = folder, mcpServers = [] } }
      until = { result = { sessionId = session_id } }
    }
  }

  scenario "open_session" {
    step { use = "initialize" }
    step { use = "new_session" }
  }

  scenario "open_session_for_edits" {
    step {
      send  = { id = "initialize", method = "initialize", params = { protocolVersion = version(), clientCapabilities = { fs = { writeTextFile = true } } } }
      until = { result = { protocolVersion = version() } }
    }
    step { use = "new_session" }
  }

  scenario "take_turn" {
    step {
      send  = { id = "quick", method = "session/prompt", params = { sessionId = session_id, prompt = [{ type = "text", text = prompt_text }] } }
      until = { result = _ }
    }
  }

  scenario "start_slow_turn" {
    step {
      name  = "turn"
      send  = { id = "slow", method = "session/prompt", params = { sessionId = session_id, prompt = [{ type = "text", text = slow_text }] } }
      until = { method = "session/update", params = { update = { content = _ } } }
    }
  }

  # After the first round trip, another stop reason cannot have crossed the cancellation.
  scenario "cancel_turn" {
    step { send = { method = "session/cancel", params = { sessionId = session_id } } }
    step { use = "round_trip" }
    step {
      name  = "turn"
      until = { result = { stopReason = "cancelled" } }
    }
    step { use = "round_trip" }
  }

  scenario "start_edit" {
    step {
      name  = "turn"
      send  = { id = "edit", method = "session/prompt", params = { sessionId = session_id, prompt = [{ type = "text", text = edit_text }] } }
      until = { method = "session/update", params = { update = { sessionUpdate = "tool_call", toolCallId = call, kind = "edit" } } }
    }
  }

  scenario "hear_question" {
    step {
      name  = "turn"
      until = { id = question, method = "session/request_permission" }
    }
  }

  scenario "allow_call" {
    step { use = "hear_question" }
    step { send = { id = question, result = { outcome = { outcome = "selected", optionId = allow_option } } } }
  }

  scenario "end_of_turn" {
    step {
      name = "turn"
      wait = "answer"
    }
    step { use = "round_trip" }
  }

  scenario "refused_edit" {
    step { use = "open_session_for_edits" }
    step { use = "start_edit" }
    step { use = "end_of_turn" }
  }

  scenario "allowed_edit" {
    step { use = "open_session_for_edits" }
    step { use = "start_edit" }
    step { use = "allow_call" }
    step { use = "end_of_turn" }
  }

  # The report is the same whether the agent writes by itself or through the client.
  scenario "see_edit_done" {
    step {
      name     = "turn"
      until    = { method = "session/update", params = { update = { toolCallId = call, status = "completed" } } }
      decisive = true
    }
  }
}
