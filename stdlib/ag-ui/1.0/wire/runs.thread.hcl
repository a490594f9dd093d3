# The start and the end of a run, and what holds for every event in between.

type "Phase" { enum = ["idle", "running", "finished", "failed"] }

type "Run" {
  record = { phase = Phase, thread = optional(Thread), id = optional(RunId), declares_version = bool }
}

def "no_run" {
  returns = Run
  value   = { phase = "idle", thread = null, id = null, declares_version = false }
}

# The latest run of each stream.
state "run" {
  type = map(Conn, map(Stream, Run))
  init = no_run
}

# The input of that run. It is apart from run, which a capture of responses alone shows in full.
state "serving" {
  type = map(Conn, map(Stream, optional(Request)))
  init = null
}

state "finished" {
  type = map(Thread, map(RunId, bool))
  init = false
}

state "has_finished" {
  type = map(Thread, bool)
  init = false
}

def "is_running" {
  params = { c = Conn, s = Stream }
  value  = run[c][s].phase == "running"
}

def "has_ended" {
  params = { c = Conn, s = Stream }
  value  = run[c][s].phase == "finished" || run[c][s].phase == "failed"
}

# Reading off_the_record makes the run unknown, and with it every finding about its events inconclusive.
action "overlapping_run_started" {
  actor  = text.actor.agent
  params = { c = Conn, s = Stream, t = Thread, r = RunId }
  when   = [s == null, overlapped[c], !off_the_record]
  writes = { run[c][s] = merge(no_run, { phase = "running", thread = t, id = r }), serving[c][s] = null, asked[c][s] = null }

  # A run starts although the one before it has not ended.
  require "earlier_run_has_ended" {
    clauses = [text.clause.run_ends]
    holds   = !is_running(c, s)
  }

  observe {
    conn    = c
    stream  = s
    from    = "server"
    message = { type = "RUN_STARTED", threadId = t, runId = r }
    weight  = 0
  }
}

action "run_started" {
  actor   = text.actor.agent
  clauses = [text.clause.run_started_first]
  params  = { c = Conn, s = Stream, t = Thread, r = RunId, declares_version = bool }
  let     = { request = asked[c][s], repeats = request == null && has_ended(c, s) && run[c][s].id == r }
  assume  = [request != null, declares_version]
  writes = {
    run[c][s]      = { phase = "running", thread = t, id = r, declares_version = declares_version }
    serving[c][s]  = request
    asked[c][s]    = null
    messages[c][s] = { for k in MessageKind : k => { for m in MessageId : m => "unused" } }
    calls[c][s]    = { for i in CallId : i => "unused" }
    steps[c][s]    = { for n in StepName : n => false }
    unended[c][s]  = { for k in Part : k => 0 }
    chunked[c][s]  = []
  }

  # RUN_STARTED comes while the stream's run is still going.
  require "one_run_at_a_time" {
    clauses = [text.clause.run_boundaries]
    holds   = !is_running(c, s)
  }

  # The run that has just ended starts again.
  require "not_revived" {
    clauses = [text.clause.unique_run]
    holds   = !repeats
  }

  # A new run has the ID of one that has finished. It could be a replay.
  require "fresh_run" {
    clauses  = [text.clause.unique_run]
    category = "correlation"
    holds    = request == null || !finished[t][r] || off_the_record
  }

  # The run is on another thread than its input.
  require "thread_of_input" {
    clauses  = [text.clause.input_thread]
    category = "correlation"
    holds    = request == null || request.thread == t
  }

  # The run is not the one that the input names. It could be a replay of an earlier one.
  require "run_of_input" {
    clauses  = [text.clause.input_run]
    category = "correlation"
    holds    = request == null || request.run == r || off_the_record
  }

  observe {
    conn    = c
    stream  = s
    from    = "server"
    message = { type = "RUN_STARTED", threadId = demand(all(string(), t)), runId = demand(all(string(), r)), protocolVersion = is(version(), declares_version) }
    weight  = 30
  }
}

action "run_finished" {
  actor   = text.actor.agent
  clauses = [text.clause.finish_names_run, text.clause.interrupts_not_empty, text.clause.interrupt_reason]
  params  = { c = Conn, s = Stream, t = Thread, r = RunId, raises = optional(set(Interrupt)) }
  let     = { own = run[c][s], left = unended[c][s] }
  assume  = raises != []
  writes = {
    run[c][s]       = merge(own, { phase = "finished" })
    asked[c][s]     = null
    finished[t][r]  = true
    has_finished[t] = true
    pending[t]      = raises == null ? [] : [for i in raises : i.id]
  }

  # RUN_FINISHED comes although no run has started.
  require "was_started" {
    clauses = [text.clause.run_started_first]
    holds   = own.phase != "idle"
  }

  # RUN_FINISHED comes for a run that has already ended.
  require "ends_once" {
    clauses = [text.clause.run_boundaries, text.clause.nothing_after_error]
    holds   = !has_ended(c, s)
  }

  # RUN_FINISHED names another run or thread than RUN_STARTED did.
  require "same_run" {
    clauses  = [text.clause.finish_names_run]
    category = "correlation"
    holds    = own.id == null || (own.id == r && own.thread == t)
  }

  # The run finishes while a message has no end.
  require "messages_have_ended" {
    clauses = [text.clause.message_order, text.clause.reasoning_message_ends]
    holds   = !is_running(c, s) || left.text + left.reasoning == 0
  }

  # The run finishes while a tool call has no TOOL_CALL_END.
  require "tool_calls_have_ended" {
    clauses = [text.clause.tool_call_order]
    holds   = !is_running(c, s) || left.tool_call == 0
  }

  # The run finishes while a step has no STEP_FINISHED.
  require "steps_have_finished" {
    clauses = [text.clause.steps_in_pairs]
    holds   = !is_running(c, s) || left.step == 0
  }

  # The run finishes while a phase of reasoning has no REASONING_END.
  require "reasoning_has_ended" {
    clauses = [text.clause.pair_reasoning, text.clause.reasoning_phase_ends]
    holds   = !is_running(c, s) || left.phase == 0
  }

  # The input ignored an open interrupt or answered an unknown one, so RUN_ERROR was due.
  require "faulty_resume_is_refused" {
    clauses = [text.clause.refuse_bad_resume, text.clause.refuse_unknown_interrupt]
    holds   = !is_running(c, s) || serving[c][s] == null || !serving[c][s].is_faulty
  }

  observe {
    conn    = c
    stream  = s
    from    = "server"
    message = { type = "RUN_FINISHED", threadId = demand(all(string(), t)), runId = demand(all(string(), r)), outcome = { type = "interrupt", interrupts = raises } }
    weight  = 6
  }

  observe {
    conn    = c
    stream  = s
    from    = "server"
    message = { type = "RUN_FINISHED", threadId = demand(all(string(), t)), runId = demand(all(string(), r)) }
    args    = { raises = null }
    weight  = 8
  }
}

# It may come first, from an agent that refuses the input, and may cut off whatever is open.
action "run_error" {
  actor  = text.actor.agent
  params = { c = Conn, s = Stream }
  assume = is_running(c, s)
  writes = { run[c][s] = merge(run[c][s], { phase = "failed" }), asked[c][s] = null }

  # A second RUN_ERROR comes for one run.
  require "fails_once" {
    clauses = [text.clause.nothing_after_error]
    holds   = run[c][s].phase != "failed"
  }

  # RUN_ERROR follows RUN_FINISHED. It names no run, so it could be about a next one that never started.
  require "not_after_finish" {
    clauses = [text.clause.run_boundaries]
    holds   = run[c][s].phase != "finished" || off_the_record
  }

  observe {
    conn    = c
    stream  = s
    from    = "server"
    message = { type = "RUN_ERROR" }
    fill    = { message = "The model is not available" }
  }
}

# The first stray event opens a run, so that a missing RUN_STARTED is one finding.
action "event" {
  aside  = true
  actor  = text.actor.agent
  params = { c = Conn, s = Stream }

  also {
    when   = run[c][s].phase == "idle"
    writes = { run[c][s] = merge(run[c][s], { phase = "running" }) }
  }

  # An event comes before RUN_STARTED.
  require "after_run_started" {
    clauses = [text.clause.run_started_first]
    holds   = run[c][s].phase != "idle"
  }

  # An event comes after the run has ended.
  require "before_run_ends" {
    clauses = [text.clause.run_boundaries, text.clause.nothing_after_error]
    holds   = !has_ended(c, s)
  }

  observe {
    conn    = c
    stream  = s
    from    = "server"
    message = { type = matches("^(TEXT_MESSAGE_|TOOL_CALL_|STEP_|STATE_|MESSAGES_|ACTIVITY_|REASONING_|THINKING_|SUBAGENT_|RAW$|CUSTOM$)") }
  }
}

action "declared_version" {
  aside  = true
  params = { is_ours = bool }

  # The message declares a version of AG-UI that these rules were not written for.
  require "is_checked_version" {
    clauses  = [text.clause.version_field]
    category = "version"
    holds    = is_ours
  }

  observe {
    message = { protocolVersion = all(present(), is(matches("^1(\\.|$)"), is_ours)) }
  }
}
