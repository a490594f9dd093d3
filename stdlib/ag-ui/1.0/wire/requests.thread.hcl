# The client's request, and the ways in which its stream can end.

# A faulty request is one whose resume the agent has to refuse. One with history may have tool calls from before the capture.
type "Request" { record = { thread = Thread, run = RunId, is_faulty = bool, has_history = bool } }

# The input that no run has answered yet.
state "asked" {
  type = map(Conn, map(Stream, optional(Request)))
  init = null
}

# Nobody waits for more events on the stream.
state "closed" {
  type = map(Conn, map(Stream, bool))
  init = false
}

# Requests have overlapped on a connection whose lines name no stream, so an event could belong to either.
state "overlapped" {
  type = map(Conn, bool)
  init = false
}

def "owes_events" {
  params = { c = Conn, s = Stream }
  value  = (run[c][s].phase == "running" || asked[c][s] != null) && !closed[c][s] && !closed[c][null]
}

action "run_input" {
  actor   = text.actor.client
  clauses = [text.clause.run_input, text.clause.resume_replay]
  params  = { c = Conn, s = Stream, t = Thread, r = RunId, resume = optional(set(Answer)), has_history = bool }
  let = {
    answered  = resume == null ? [] : [for a in resume : a.interruptId]
    is_replay = length(answered) > 0 && all([for i in answered : interrupts[t][i] == "answered"])
    covers    = subset(pending[t], answered) || is_replay
    is_known  = all([for i in answered : is_raised_on(t, i)])
    is_astray = any([for i in answered : !is_raised_on(t, i) && raised[i]])
    overlaps  = s == null && owes_events(c, s)
  }
  assume = [
    s != null, !has_history, !finished[t][r], !is_replay, resume != [], length(answered) == length(pending[t]),
    [for other in Stream : !owes_events(c, other)],
  ]
  writes = {
    asked[c][s]     = { thread = t, run = r, is_faulty = !covers || (!is_known && has_finished[t]), has_history = has_history || resume != null }
    closed[c][s]    = false
    closed[c][null] = false
    pending[t]      = covers && !is_replay ? [] : pending[t]
  }

  also {
    when   = overlaps
    writes = { overlapped[c] = true }
  }

  also {
    when   = !overlaps
    writes = { run[c][s] = no_run, serving[c][s] = null }
  }

  # The input resumes an interrupt of another thread.
  require "same_thread" {
    clauses  = [text.clause.resume_same_thread]
    category = "correlation"
    holds    = !is_astray
  }

  # The input answers an interrupt that no run of its thread raised.
  require "known_interrupts" {
    clauses  = [text.clause.resume_known_interrupt]
    category = "correlation"
    holds    = is_known || is_astray || (!has_finished[t] && off_the_record)
  }

  # The input leaves an open interrupt of its thread unanswered.
  require "answers_every_interrupt" {
    clauses = [text.clause.resume_covers_all, text.clause.interrupts_block_input]
    holds   = covers
  }

  observe {
    conn   = c
    stream = s
    from   = "client"
    message = {
      type     = not(matches("^RUN_"))
      threadId = demand(all(string(), t))
      runId    = demand(all(string(), r))
      messages = is(some({ toolCalls = some({}) }), has_history)
      resume   = resume
    }
    fill   = { protocolVersion = version(), messages = [{ id = fresh("user"), role = "user", content = "Hello" }], tools = [], context = [], state = {} }
    weight = 5
  }
}

# Even an input that is too malformed to be a run_input is owed an answer of its own.
action "any_input" {
  clauses = [text.clause.run_input]
  aside   = true
  actor   = text.actor.client
  params  = { c = Conn, s = Stream }
  when    = has_ended(c, s)
  writes  = { run[c][s] = no_run }

  observe {
    conn   = c
    stream = s
    from   = "client"
  }
}

action "client_event" {
  aside  = true
  actor  = text.actor.client
  params = { side = Side }

  # The client sends an event, which only an agent does.
  require "is_from_agent" {
    clauses = [text.clause.run_input]
    holds   = side == "server"
  }

  observe {
    from    = side
    message = { type = any("RUN_STARTED", "RUN_FINISHED", "RUN_ERROR") }
  }
}

action "input_fields" {
  aside   = true
  actor   = text.actor.client
  clauses = [text.clause.run_input, text.clause.message_roles]

  observe {
    from = "client"
    message = demand({
      messages    = every({ id = string(), role = any("user", "assistant", "system", "developer", "tool", "activity", "reasoning") })
      tools       = any(not(present()), every({ name = string() }))
      context     = any(not(present()), every({ description = string(), value = string() }))
      parentRunId = any(not(present()), string())
    })
  }
}

# An HTTP error, or a body in another encoding: no events can be read from it.
action "no_event_stream" {
  actor   = text.actor.agent
  clauses = [text.clause.any_transport]
  params  = { c = Conn, s = Stream }
  assume  = asked[c][s] != null
  writes  = { asked[c][s] = null }

  observe {
    conn    = c
    stream  = s
    from    = "server"
    status  = all(present(), not(any(200, 201, 202)))
    message = { type = not(matches("^[A-Z_]+$")) }
    weight  = 0
  }

  observe {
    conn   = c
    stream = s
    from   = "server"
    event  = "response"
    status = all(present(), not(any(200, 201, 202)))
    weight = 0
  }

  observe {
    conn   = c
    stream = s
    from   = "server"
    event  = "garbage"
    status = all(present(), not(any(200, 201, 202)))
    weight = 0
  }

  observe {
    conn    = c
    stream  = s
    from    = "server"
    event   = "garbage"
    headers = { content-type = all(string(), not(matches("(?i)event-stream"))) }
    weight  = 0
  }

  observe {
    conn    = c
    stream  = s
    from    = "server"
    event   = "response"
    headers = { content-type = matches("(?i)proto") }
    weight  = 0
  }
}

action "unreadable_event" {
  actor  = text.actor.agent
  params = { is_json = bool }

  # The event stream carries data that is not JSON.
  require "is_json" {
    clauses  = [text.clause.typed_events]
    category = "transport"
    holds    = is_json
  }

  observe {
    from   = "server"
    event  = "garbage"
    args   = { is_json = false }
    weight = 0
  }
}

action "agent_closes" {
  actor  = text.actor.agent
  params = { c = Conn, s = Stream }
  assume = [has_ended(c, s), !closed[c][s]]
  writes = { closed[c][s] = true }

  # The agent closed the stream without RUN_FINISHED or RUN_ERROR.
  require "run_has_ended" {
    clauses  = [text.clause.run_ends]
    category = "transport"
    holds    = !owes_events(c, s)
  }

  observe {
    conn   = c
    stream = s
    from   = "server"
    event  = "close"
    weight = 30
  }
}

# This is how a client aborts a run. Events that were on their way may still follow.
action "client_closes" {
  actor   = text.actor.client
  clauses = [text.clause.any_transport]
  params  = { c = Conn, s = Stream }
  assume  = has_ended(c, s)
  writes  = { closed[c][s] = true }

  observe {
    conn   = c
    stream = s
    from   = "client"
    event  = "close"
    weight = 0
  }
}
