# Tool calls and steps.

# A result can come in a later run than its call, and on another connection.
state "called" {
  type = map(CallId, bool)
  init = false
}

# The run may go on with tool calls from before the capture.
def "has_past" {
  params = { c = Conn, s = Stream }
  value  = serving[c][s] == null || serving[c][s].has_history
}

action "tool_call_start" {
  actor   = text.actor.agent
  clauses = [text.clause.typed_events]
  params  = { c = Conn, s = Stream, i = CallId }
  when    = !has_ended(c, s)
  assume  = [can_open(c, s), !called[i]]
  writes = {
    calls[c][s][i]          = "open"
    unended[c][s].tool_call = after_start(calls[c][s][i], unended[c][s].tool_call)
    called[i]               = true
  }

  # A tool call starts again while it is open.
  require "not_open" {
    clauses = [text.clause.tool_call_order]
    holds   = calls[c][s][i] != "open"
  }

  # A tool call starts with the ID of an earlier one of the run.
  require "fresh_id" {
    clauses  = [text.clause.fresh_tool_call]
    category = "correlation"
    holds    = calls[c][s][i] == "unused" || calls[c][s][i] == "open"
  }

  observe {
    conn    = c
    stream  = s
    from    = "server"
    message = { type = "TOOL_CALL_START", toolCallId = demand(all(string(), i)) }
    fill    = { toolCallName = "get_weather" }
    weight  = 8
  }
}

# Arguments of a tool call, or with is_end the end.
action "tool_call_continues" {
  actor   = text.actor.agent
  clauses = [text.clause.typed_events]
  params  = { c = Conn, s = Stream, i = CallId, is_end = bool }
  when    = !has_ended(c, s)
  let     = { progress = calls[c][s][i], open = unended[c][s].tool_call }
  assume  = is_running(c, s)

  also {
    when   = is_end
    writes = { calls[c][s][i] = "ended", unended[c][s].tool_call = after_end(progress, open) }
  }

  # The event names none of the tool calls that are open.
  require "known_id" {
    clauses  = [text.clause.tool_call_id]
    category = "correlation"
    holds    = !is_misdirected(progress, open)
  }

  # The tool call was never started, or has ended.
  require "is_open" {
    clauses = [text.clause.tool_call_order]
    holds   = progress == "open" || is_misdirected(progress, open)
  }

  observe {
    conn    = c
    stream  = s
    from    = "server"
    message = { type = "TOOL_CALL_ARGS", toolCallId = demand(all(string(), i)) }
    args    = { is_end = false }
    fill    = { delta = "{}" }
    weight  = 12
  }

  observe {
    conn    = c
    stream  = s
    from    = "server"
    message = { type = "TOOL_CALL_END", toolCallId = demand(all(string(), i)) }
    args    = { is_end = true }
    weight  = 12
  }
}

action "tool_call_chunk" {
  actor   = text.actor.agent
  clauses = [text.clause.typed_events]
  params  = { c = Conn, s = Stream, i = optional(CallId), has_name = bool }
  when    = !has_ended(c, s)
  assume  = [is_running(c, s), sum(unended[c][s]) == 0, i != null && !called[i]]

  also {
    when   = i != null && calls[c][s][i] != "open"
    writes = { calls[c][s][i] = "chunked", called[i] = true, chunked[c][s] = chunked[c][s] + ["tool_call"] }
  }

  # The first chunk of a tool call lacks its toolCallId or its toolCallName.
  require "first_has_id_and_name" {
    clauses  = [text.clause.first_tool_chunk]
    category = "schema"
    holds    = i == null ? contains(chunked[c][s], "tool_call") : has_name || calls[c][s][i] != "unused"
  }

  # A chunk starts a tool call that is already open.
  require "not_open" {
    clauses = [text.clause.tool_call_order]
    holds   = i == null || calls[c][s][i] != "open"
  }

  observe {
    conn    = c
    stream  = s
    from    = "server"
    message = { type = "TOOL_CALL_CHUNK", toolCallId = i, toolCallName = is(string(), has_name) }
    fill    = { toolCallName = "get_weather", delta = "{}" }
  }
}

action "tool_call_result" {
  actor   = text.actor.agent
  clauses = [text.clause.typed_events]
  params  = { c = Conn, s = Stream, i = CallId }
  when    = !has_ended(c, s)
  assume  = [is_running(c, s), calls[c][s][i] != "unused"]

  # The result is for a tool call that was never started.
  require "known_call" {
    clauses  = [text.clause.result_names_call]
    category = "correlation"
    holds    = called[i] || (has_past(c, s) && off_the_record)
  }

  # The result comes while the arguments of its call are still open.
  require "call_has_ended" {
    clauses = [text.clause.result_after_call]
    holds   = calls[c][s][i] != "open"
  }

  observe {
    conn    = c
    stream  = s
    from    = "server"
    message = { type = "TOOL_CALL_RESULT", toolCallId = demand(all(string(), i)) }
    fill    = { messageId = fresh("result"), content = "18 C", role = "tool" }
    weight  = 4
  }
}

# A subagent's steps have names of their own, and the text does not describe them.
action "step_started" {
  actor   = text.actor.agent
  clauses = [text.clause.typed_events]
  params  = { c = Conn, s = Stream, n = StepName }
  when    = !has_ended(c, s)
  assume  = can_open(c, s)
  writes = {
    steps[c][s][n]     = true
    unended[c][s].step = unended[c][s].step + (steps[c][s][n] ? 0 : 1)
  }

  # A step starts while one of the same name is open.
  require "not_open" {
    clauses = [text.clause.steps_pair]
    holds   = !steps[c][s][n]
  }

  observe {
    conn    = c
    stream  = s
    from    = "server"
    message = { type = "STEP_STARTED", stepName = demand(all(string(), n)), subagentRunId = not(present()) }
    weight  = 4
  }
}

action "step_finished" {
  actor   = text.actor.agent
  clauses = [text.clause.typed_events]
  params  = { c = Conn, s = Stream, n = StepName }
  when    = !has_ended(c, s)
  assume  = is_running(c, s)
  writes = {
    steps[c][s][n]     = false
    unended[c][s].step = unended[c][s].step - (steps[c][s][n] ? 1 : 0)
  }

  # STEP_FINISHED names none of the steps that are open.
  require "known_name" {
    clauses  = [text.clause.steps_pair]
    category = "correlation"
    holds    = steps[c][s][n] || unended[c][s].step == 0
  }

  # STEP_FINISHED comes while no step is open.
  require "is_open" {
    clauses = [text.clause.steps_in_pairs]
    holds   = unended[c][s].step > 0
  }

  observe {
    conn    = c
    stream  = s
    from    = "server"
    message = { type = "STEP_FINISHED", stepName = demand(all(string(), n)), subagentRunId = not(present()) }
    weight  = 8
  }
}
