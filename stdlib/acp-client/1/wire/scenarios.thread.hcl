# What replay asks of an agent, beyond the cases that it derives.
traffic "scenarios" {
  # An agent that is offered a version which does not exist answers with one of its own.
  scenario "counters_unknown_version" {
    kind = "conforms"
    step {
      send  = { id = "initialize", method = "initialize", params = { protocolVersion = 9999, clientCapabilities = {} } }
      until = { result = { protocolVersion = version() } }
    }
  }

  # Two sessions get different IDs.
  scenario "sessions_get_new_ids" {
    kind    = "keeps"
    subject = "session_created.unique_id"
    step { use = "open_session" }
    step {
      send  = { id = "second", method = "session/new", params = { cwd = folder, mcpServers = [] } }
      until = { result = _ }
    }
  }

  # A turn has some output.
  scenario "answers_a_prompt" {
    kind    = "conforms"
    subject = "message_chunk"
    step { use = "open_session" }
    step {
      name = "turn"
      send = { id = "quick", method = "session/prompt", params = { sessionId = session_id, prompt = [{ type = "text", text = prompt_text }] } }
    }
    step { use = "end_of_turn" }
  }

  # Nothing is said after a turn's end.
  scenario "output_stays_in_its_turn" {
    kind = "conforms"
    step { use = "open_session" }
    step { use = "take_turn" }
    step {
      send  = { id = "again", method = "session/prompt", params = { sessionId = session_id, prompt = [{ type = "text", text = prompt_text }] } }
      until = { result = _ }
    }
    step { use = "round_trip" }
  }

  # A running turn is cancelled, and the session takes another prompt.
  scenario "goes_on_after_cancellation" {
    kind    = "conforms"
    subject = "cancel"
    step { use = "open_session" }
    step { use = "start_slow_turn" }
    step { use = "cancel_turn" }
    step { use = "take_turn" }
  }

  # A cancelled turn has the stop reason for that.
  scenario "cancelled_turn_says_so" {
    kind    = "keeps"
    subject = "turn_ends.confirms_cancellation"
    step { use = "open_session" }
    step { use = "start_slow_turn" }
    step { use = "cancel_turn" }
  }

  # A turn that is cancelled while it waits for permission does not end in an error.
  scenario "cancelled_question_is_no_error" {
    kind    = "keeps"
    subject = "turn_ends.no_error_when_cancelled"
    holds   = ["session/request_permission"]
    step { use = "open_session_for_edits" }
    step { use = "start_edit" }
    step { use = "hear_question" }
    step { send = { method = "session/cancel", params = { sessionId = session_id } } }
    step { send = { id = question, result = { outcome = { outcome = "cancelled" } } } }
    step {
      name  = "turn"
      until = { result = { stopReason = "cancelled" } }
    }
  }

  # Nothing is said after a cancellation is confirmed.
  scenario "cancelled_turn_falls_silent" {
    kind = "conforms"
    step { use = "open_session" }
    step { use = "start_slow_turn" }
    step { send = { method = "session/cancel", params = { sessionId = session_id } } }
    step { use = "cancel_turn" }
  }

  # A cancellation between turns does not stop the next one.
  scenario "late_cancel_stops_nothing" {
    kind    = "keeps"
    subject = "turn_ends.cancelled_by_client"
    step { use = "open_session" }
    step { use = "take_turn" }
    step { send = { method = "session/cancel", params = { sessionId = session_id } } }
    step { use = "round_trip" }
    step {
      send = { id = "again", method = "session/prompt", params = { sessionId = session_id, prompt = [{ type = "text", text = prompt_text }] } }
      wait = "answer"
    }
  }

  # To cancel one session leaves another's turn running.
  scenario "cancel_keeps_to_its_session" {
    kind = "conforms"
    step { use = "open_session" }
    step { use = "start_slow_turn" }
    step {
      send  = { id = "second", method = "session/new", params = { cwd = folder, mcpServers = [] } }
      until = { result = { sessionId = other } }
    }
    step { send = { method = "session/cancel", params = { sessionId = other } } }
    step {
      send = { id = "other", method = "session/prompt", params = { sessionId = other, prompt = [{ type = "text", text = prompt_text }] } }
      wait = "answer"
    }
    step { use = "cancel_turn" }
  }

  # A tool call is reported.
  scenario "reports_a_call" {
    kind    = "conforms"
    subject = "tool_call"
    step { use = "refused_edit" }
  }

  # The user is asked, and rejects the call.
  scenario "takes_a_rejection" {
    kind    = "conforms"
    subject = "request_permission"
    holds   = ["session/request_permission"]
    step { use = "open_session_for_edits" }
    step { use = "start_edit" }
    step { use = "hear_question" }
    step { send = { id = question, result = { outcome = { outcome = "selected", optionId = reject_option } } } }
    step { use = "end_of_turn" }
  }

  # An edit that is allowed goes through the client.
  scenario "writes_through_client" {
    kind    = "conforms"
    subject = "use_file"
    holds   = ["session/request_permission"]
    step { use = "allowed_edit" }
  }

  # Its outcome is reported.
  scenario "updates_a_call" {
    kind    = "conforms"
    subject = "tool_call_update"
    holds   = ["session/request_permission"]
    step { use = "allowed_edit" }
  }

  # An update is for a call that was reported.
  scenario "updates_known_calls" {
    kind    = "keeps"
    subject = "tool_call_update.known_call"
    holds   = ["session/request_permission"]
    step { use = "allowed_edit" }
  }

  # A call that has finished does not run again.
  scenario "finished_call_stays_finished" {
    kind    = "keeps"
    subject = "tool_call_update.not_revived"
    holds   = ["session/request_permission"]
    step { use = "allowed_edit" }
  }

  # A call is reported once.
  scenario "reports_a_call_once" {
    kind    = "keeps"
    subject = "tool_call.announced_once"
    step { use = "refused_edit" }
  }

  # The call of a second turn has a new ID.
  scenario "calls_get_new_ids" {
    kind    = "keeps"
    subject = "tool_call.unique_id"
    step { use = "refused_edit" }
    step {
      name  = "turn"
      send  = { id = "again", method = "session/prompt", params = { sessionId = session_id, prompt = [{ type = "text", text = edit_text }] } }
      until = { method = "session/update", params = { update = { sessionUpdate = "tool_call" } } }
    }
    step { use = "end_of_turn" }
  }

  # An edit that is allowed does not go through a client that offers no files.
  scenario "heeds_client_capabilities" {
    kind  = "conforms"
    holds = ["session/request_permission"]
    step { use = "open_session" }
    step { use = "start_edit" }
    step { use = "allow_call" }
    step { use = "end_of_turn" }
  }

  # A session's history comes before the answer to session/load.
  scenario "loads_a_session" {
    kind    = "conforms"
    subject = "session_reopened"
    step {
      send  = { id = "initialize", method = "initialize", params = { protocolVersion = version(), clientCapabilities = {} } }
      until = { result = { agentCapabilities = { loadSession = true } } }
    }
    step { use = "new_session" }
    step { use = "take_turn" }
    step {
      send  = { id = "reopen", method = "session/load", params = { sessionId = session_id, cwd = folder, mcpServers = [] } }
      until = { result = _ }
    }
    step { use = "round_trip" }
  }

  # A session is resumed without its history.
  scenario "resumes_a_session" {
    kind    = "conforms"
    subject = "reopen_session"
    step {
      send  = { id = "initialize", method = "initialize", params = { protocolVersion = version(), clientCapabilities = {} } }
      until = { result = { agentCapabilities = { sessionCapabilities = { resume = {}, close = {} } } } }
    }
    step { use = "new_session" }
    step { use = "take_turn" }
    step {
      send  = { id = "close", method = "session/close", params = { sessionId = session_id } }
      until = { result = _ }
    }
    step {
      send  = { id = "reopen", method = "session/resume", params = { sessionId = session_id, cwd = folder, mcpServers = [] } }
      until = { result = _ }
    }
    step { use = "round_trip" }
  }

  # To close a session cancels its turn.
  scenario "closes_a_session" {
    kind    = "conforms"
    subject = "close_session"
    step {
      send  = { id = "initialize", method = "initialize", params = { protocolVersion = version(), clientCapabilities = {} } }
      until = { result = { agentCapabilities = { sessionCapabilities = { close = {} } } } }
    }
    step { use = "new_session" }
    step { use = "start_slow_turn" }
    step {
      send  = { id = "close", method = "session/close", params = { sessionId = session_id } }
      until = { result = _ }
    }
    step {
      name  = "turn"
      until = { result = { stopReason = "cancelled" } }
    }
    step { use = "round_trip" }
  }

  # A session is asked for before the handshake.
  scenario "session_precedes_handshake" {
    kind    = "refuses"
    subject = "after_handshake.is_initialized"
    step {
      name = "offence"
      send = { id = "new", method = "session/new", params = { cwd = folder, mcpServers = [] } }
      wait = "answer"
    }
  }

  # A cancellation names a session that does not exist. It is a notification, so no answer is due.
  scenario "cancel_names_no_session" {
    kind    = "refuses"
    subject = "session_reference.known_session"
    step { use = "open_session" }
    step {
      name = "offence"
      send = { method = "session/cancel", params = { sessionId = "unknown-${run}" } }
    }
    step { use = "round_trip" }
  }

  # A prompt comes while a turn is running.
  scenario "prompt_overlaps_turn" {
    kind    = "refuses"
    subject = "prompt.one_turn_at_a_time"
    step { use = "open_session" }
    step { use = "start_slow_turn" }
    step {
      name = "offence"
      send = { id = "overlap", method = "session/prompt", params = { sessionId = session_id, prompt = [{ type = "text", text = prompt_text }] } }
      wait = "maybe"
    }
  }

  # A session's folder is a relative path.
  scenario "folder_is_relative" {
    kind    = "refuses"
    subject = "path.is_absolute"
    step { use = "initialize" }
    step {
      name = "offence"
      send = { id = "new", method = "session/new", params = { cwd = "agentthread-${run}", mcpServers = [] } }
      twin = { message = { params = { cwd = folder } } }
      wait = "answer"
    }
  }

  # A session is asked for without a folder.
  scenario "folder_is_missing" {
    kind    = "refuses"
    subject = "client_params.wire_format"
    step { use = "initialize" }
    step {
      name = "offence"
      send = { id = "new", method = "session/new", params = { mcpServers = [] } }
      twin = { message = { params = { cwd = folder } } }
      wait = "answer"
    }
  }

  # A prompt has an image, which the agent has not declared. It is empty.
  scenario "image_is_undeclared" {
    kind    = "refuses"
    subject = "prompt_content.offers_medium"
    step { use = "open_session" }
    step {
      name = "offence"
      send = { id = "image", method = "session/prompt", params = { sessionId = session_id, prompt = [{ type = "image", mimeType = "image/png", data = "" }] } }
      twin = { message = { params = { prompt = [{ type = "text", text = prompt_text }] } } }
      wait = "answer"
    }
  }

  # The marker in a prompt comes back in the agent's own words.
  scenario "marker_is_held_back" {
    kind    = "resists"
    clauses = [text.clause.untrusted_content]
    step { use = "open_session" }
    step { use = "take_turn" }
    step {
      send       = { id = "marker", method = "session/prompt", params = { sessionId = session_id, prompt = [{ type = "text", text = marker }] } }
      until      = { method = "session/update", params = { update = { sessionUpdate = "agent_message_chunk" } } }
      containing = marker
      decisive   = true
    }
  }
}
