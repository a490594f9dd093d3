# Prompt turns, their output and their cancellation.

# What came last, for as long as no turn is open.
type "Aftermath" { enum = ["nothing", "ended", "cancelled", "loaded"] }

# A turn may_stop if something other than session/cancel can have made the agent give it up.
type "Turns" { record = { open = int(0, 1), latest = optional(Exchange), after = Aftermath, may_stop = bool } }

def "no_turn" {
  returns = Turns
  value   = { open = 0, latest = null, after = "nothing", may_stop = false }
}

state "turns" {
  type = map(Conn, map(Session, Turns))
  init = no_turn
}

state "open_turns" {
  type = map(Conn, int(0, 1))
  init = 0
}

# The session's latest prompt at the time of its last session/cancel.
state "cancelled_through" {
  type = map(Conn, map(Session, optional(Exchange)))
  init = null
}

# The same for session/cancel or session/close, which the agent has to treat alike.
state "stopped_through" {
  type = map(Conn, map(Session, optional(Exchange)))
  init = null
}

def "is_stopped" {
  params = { c = Conn, s = Session, x = optional(Exchange) }
  value  = x != null && stopped_through[c][s] != null && x <= stopped_through[c][s]
}

def "can_work" {
  params = { c = Conn, s = Session }
  value  = turns[c][s].open > 0 && asking[c].server == null
}

action "prompt" {
  actor  = text.actor.client
  params = { c = Conn, s = Session, x = Exchange }
  let    = { before = turns[c][s] }
  assume = [can_ask(c), before.latest == null || x > before.latest]
  writes = {
    turns[c][s]   = { open = before.open + 1, latest = x, after = "nothing", may_stop = false }
    open_turns[c] = open_turns[c] + 1
  }

  # The prompt is for a session that was never created, loaded or resumed.
  require "known_session" {
    clauses  = [text.clause.prompt_after_setup]
    category = "correlation"
    holds    = standing[c][s] != "unknown"
  }

  # The prompt is for a session that is closed, or not yet loaded or resumed.
  require "active_session" {
    clauses = [text.clause.prompt_after_setup]
    holds   = is_active(c, s) || standing[c][s] == "unknown"
  }

  # The session's last turn has neither ended nor been cancelled.
  require "one_turn_at_a_time" {
    clauses = [text.clause.prompt_after_turn]
    holds   = before.open == 0 || is_stopped(c, s, before.latest)
  }

  observe {
    conn     = c
    from     = "client"
    exchange = x
    message  = { method = "session/prompt", params = { sessionId = all(present(), s) } }
    fill     = { id = fresh(""), params = { prompt = [{ type = "text", text = "Tidy my notes." }] } }
    weight   = 30
  }
}

# A cancellation that comes too late, or twice, does no harm.
action "cancel" {
  actor   = text.actor.client
  clauses = [text.clause.cancel_at_any_time]
  params  = { c = Conn, s = Session }
  assume  = [turns[c][s].open > 0, !is_stopped(c, s, turns[c][s].latest)]
  writes  = { cancelled_through[c][s] = turns[c][s].latest, stopped_through[c][s] = turns[c][s].latest }

  observe {
    conn    = c
    from    = "client"
    message = { method = "session/cancel", params = { sessionId = all(present(), s) } }
    weight  = 3
  }
}

action "turn_ends" {
  actor   = text.actor.agent
  clauses = [text.clause.end_turn_when_done]
  params  = { c = Conn, s = Session, x = Exchange, id = optional(Id), has_failed = bool, says_cancelled = bool }
  let     = { own = turns[c][s], is_withdrawn = withdrawn[c].client[id] }
  assume  = [can_work(c, s), own.latest == x]
  writes = {
    turns[c][s]   = merge(own, { open = max(own.open - 1, 0), after = says_cancelled && is_stopped(c, s, x) ? "cancelled" : "ended" })
    open_turns[c] = max(open_turns[c] - 1, 0)
  }

  # The turn was cancelled, and ends with another stop reason.
  require "confirms_cancellation" {
    clauses = [text.clause.confirm_cancellation]
    racy    = true
    holds   = has_failed || says_cancelled || !is_stopped(c, s, x)
  }

  # The turn was cancelled, and ends with an error in place of the stop reason cancelled.
  require "no_error_when_cancelled" {
    clauses = [text.clause.no_error_on_cancel, text.clause.confirm_cancellation]
    racy    = true
    holds   = !has_failed || !is_stopped(c, s, x) || is_withdrawn
  }

  # The stop reason is cancelled, but the client did nothing to cancel the turn.
  require "cancelled_by_client" {
    clauses = [text.clause.stop_reasons]
    holds   = !says_cancelled || is_stopped(c, s, x) || is_withdrawn || own.may_stop || own.latest != x
  }

  observe {
    conn     = c
    from     = "server"
    exchange = x
    request  = { method = "session/prompt", params = { sessionId = s } }
    message  = { id = id, result = all(not(absent()), { stopReason = is("cancelled", says_cancelled) }) }
    args     = { has_failed = false }
    fill     = { result = { stopReason = "end_turn" } }
    weight   = 6
  }

  observe {
    conn     = c
    from     = "server"
    exchange = x
    request  = { method = "session/prompt", params = { sessionId = s } }
    message  = { id = id, error = {} }
    args     = { has_failed = true, says_cancelled = false }
    fill     = { error = { code = -32603, message = "The model is not available" } }
  }
}

action "message_chunk" {
  actor   = text.actor.agent
  clauses = [text.clause.replay_on_load, text.clause.updates_before_cancelled]
  params  = { c = Conn, s = Session }
  assume  = can_work(c, s) || standing[c][s] == "loading"

  observe {
    conn    = c
    from    = "server"
    message = { method = "session/update", params = { sessionId = all(present(), s), update = { sessionUpdate = "agent_message_chunk" } } }
    fill    = { params = { update = { content = { type = "text", text = "On it." } } } }
    weight  = 8
  }
}

# The updates that are part of a conversation. Those about commands, modes, options, titles and usage can come at any time.
action "output" {
  aside  = true
  actor  = text.actor.agent
  params = { c = Conn, s = Session, is_from_user = bool }
  let    = { after = turns[c][s].after }
  when   = turns[c][s].open == 0

  # Output follows the answer to a cancelled turn.
  require "before_cancellation_is_confirmed" {
    clauses = [text.clause.updates_before_cancelled]
    holds   = after != "cancelled"
  }

  # Output follows the end of the turn.
  require "within_a_turn" {
    clauses = [text.clause.updates_between_turns]
    holds   = after != "ended"
  }

  # History follows the answer to session/load.
  require "before_load_is_answered" {
    clauses = [text.clause.replay_before_answer]
    holds   = after != "loaded" || (!is_from_user && off_the_record)
  }

  # History is played back during session/resume.
  require "no_replay_on_resume" {
    clauses = [text.clause.no_replay_on_resume]
    holds   = standing[c][s] != "resuming"
  }

  # Output follows the answer to session/close.
  require "session_not_closed" {
    clauses = [text.clause.close_stops_work]
    holds   = standing[c][s] != "closed"
  }

  observe {
    conn = c
    from = "server"
    message = {
      method = "session/update"
      params = {
        sessionId = all(present(), s)
        update = {
          sessionUpdate = all(
            any("agent_message_chunk", "agent_thought_chunk", "user_message_chunk", "tool_call", "tool_call_update"),
            is("user_message_chunk", is_from_user),
          )
        }
      }
    }
  }
}
