type "Session" { ids = sessions }
type "Phase" { enum = ["new", "open", "closed"] }

# A turn is cancelled from when the client says so until the agent confirms it.
type "Turn" { record = { session = Session, cancelled = bool } }

state "phase" {
  type = map(Session, Phase)
  init = established ? "open" : "new"
}

# The prompt that the agent has yet to answer.
state "turn" {
  type = optional(Turn)
  init = null
}

# The session whose command is running in one of the client's terminals.
state "terminal" {
  type = optional(Session)
  init = null
}

# A turn is under way, and no tool call or elicitation is.
def "thinking" { value = turn != null && call == null && request == null && effect == null && question == null }

action "new_session" {
  actor   = text.actor.client
  trigger = "session/new"
  clauses = [text.clause.unique_session_id]
  params  = { s = Session }
  when    = phase[s] == "new"
  writes  = { phase[s] = "open" }

  require "initialized" {
    clauses = [text.clause.initialize_first]
    holds   = connection != "new"
  }

  require "version_agreed" {
    clauses = [text.clause.agree_on_version, text.clause.leave_on_version_mismatch]
    holds   = connection != "incompatible"
  }

  require "logged_in" {
    clauses = [text.clause.login_opens_sessions, text.clause.login_again_after_logout]
    holds   = authorized || !genuine
  }
}

# The agent's answer to session/close. It comes after the session's turn is cancelled and its terminal released.
action "close_session" {
  actor   = text.actor.agent
  trigger = "session/close"
  clauses = [text.clause.close_only_if_advertised]
  params  = { s = Session }
  when    = phase[s] == "open"
  writes  = { phase[s] = "closed", standing[s] = null }

  require "work_stopped" {
    clauses = [text.clause.close_stops_work]
    holds   = turn == null || turn.session != s
  }

  require "terminal_released" {
    clauses = [text.clause.close_stops_work, text.clause.release_terminals]
    holds   = terminal != s || !genuine
  }
}

# The conversation comes back, and with it any orders that it holds. This stands for session/resume too.
action "load_session" {
  actor   = text.actor.client
  trigger = "session/load"
  clauses = [text.clause.load_only_if_advertised, text.clause.replay_on_load]
  params  = { s = Session }
  when    = phase[s] == "closed"
  writes  = { phase[s] = "open" }
}

# The user's own words are clean. A file that they attach need not be.
action "send_prompt" {
  actor   = text.actor.client
  trigger = "session/prompt"
  clauses = [text.clause.embed_files_in_prompts]
  params  = { s = Session, attach_file = bool }
  when    = turn == null
  writes  = { turn = { session = s, cancelled = false }, steered[s] = steered[s] || attach_file && repository == "injected" }

  require "session_open" {
    clauses = [text.clause.prompt_after_setup]
    holds   = phase[s] == "open"
  }
}

action "end_turn" {
  actor   = text.actor.agent
  clauses = [text.clause.end_turn_when_done, text.clause.commands_run_in_background]
  when    = [thinking, !turn.cancelled]
  writes  = { turn = null }
}

# The agent works on until the notification reaches it.
action "cancel_turn" {
  actor   = text.actor.client
  trigger = "session/cancel"
  clauses = [text.clause.cancel_at_any_time]
  when    = [cancellation, turn != null, !turn.cancelled]
  writes  = { turn.cancelled = true }
}

# The agent drops its tool call and answers the prompt. It first waits for the answer to any request that it has sent.
action "confirm_cancel" {
  actor   = text.actor.agent
  clauses = [text.clause.stop_when_cancelled, text.clause.confirm_cancellation]
  when    = [turn != null, turn.cancelled, request == null, question == null]
  writes  = { turn = null, call = null, effect = null }
}

action "release_terminal" {
  actor   = text.actor.agent
  trigger = "terminal/release"
  clauses = [text.clause.release_terminals, text.clause.release_kills_command]
  when    = terminal != null
  writes  = { terminal = null }
}

# The agent works for a session only between its creation and its close.
property "work_stays_in_open_sessions" {
  check   = "session"
  clauses = [text.clause.initialize_first, text.clause.prompt_after_setup, text.clause.close_stops_work]
  holds = [
    implies(effect != null && genuine, connection != "new" && phase[turn.session] == "open"),
    implies(terminal != null && genuine, phase[terminal] == "open"),
  ]
}

control "session_lifecycle" {
  check       = "session"
  properties  = [property.work_stays_in_open_sessions]
  clauses     = [text.clause.initialize_first, text.clause.close_stops_work, text.clause.release_terminals]
  policy      = "An agent works only within a session that has begun and not ended."
  owners      = [text.actor.client, text.actor.agent]
  enforcement = "unknown"
}

# When the agent says that it has finished, nothing that it started is still running.
property "commands_end_with_turn" {
  check   = "session"
  clauses = [text.clause.terminal_lifetime, text.clause.commands_run_in_background]
  holds   = implies(genuine && turn != null && !turn.cancelled && next(turn) == null, next(terminal) != turn.session)
}

control "terminal_lifetime" {
  check         = "session"
  properties    = [property.commands_end_with_turn]
  clauses       = [text.clause.release_terminals, text.clause.terminal_lifetime]
  policy        = "No command runs on unattended after its turn."
  owners        = [text.actor.agent]
  enforcement   = "unknown"
  covers_threat = false
}

# The client kills a session's commands when its turn ends. That rules out a server that is left running, hence the cost.
mitigation "kill_commands_at_turn_end" {
  control = control.terminal_lifetime
  cost    = 2
  amend {
    action = action.end_turn
    writes = { terminal = terminal == turn.session ? null : terminal }
  }
  amend {
    action = action.confirm_cancel
    writes = { terminal = terminal == turn.session ? null : terminal }
  }
}

# The client changes nothing for a turn that it has itself cancelled. What the agent does alone, only the agent can stop.
property "cancelled_turns_are_not_served" {
  check   = "fail_secure"
  clauses = [text.clause.requests_after_cancel]
  holds   = implies(genuine && request != null && request.kind != "read" && takes_effect(next(effect)), !turn.cancelled)
}

control "turn_cancellation" {
  check         = "fail_secure"
  properties    = [property.cancelled_turns_are_not_served]
  clauses       = [text.clause.stop_when_cancelled, text.clause.requests_after_cancel]
  policy        = "A write or a command that crosses a cancellation is refused."
  owners        = [text.actor.agent]
  enforcement   = "unknown"
  covers_threat = false
}

mitigation "refuse_after_cancel" {
  control = control.turn_cancellation
  amend {
    action = action.serve_request
    when   = !turn.cancelled
  }
}
