# A run is abandoned when its stream closes before its last event, which its agent may not know yet.
type "Outcome" { enum = ["unseen", "open", "abandoned", "succeeded", "ended"] }

state "outcome" {
  type = map(Run, Outcome)
  init = "unseen"
}

state "thread_of" {
  type = map(Run, optional(Thread))
  init = null
}

# RUN_ERROR names no run, so it ends the latest of its stream.
state "latest" {
  type = map(Connection, map(optional(Stream), optional(Run)))
  init = null
}

state "open_runs" {
  type = int(0, 2)
  init = 0
}

# The open run, unless another has been open beside it.
state "only_run" {
  type = optional(Run)
  init = null
}

state "has_failed_task" {
  type = map(Run, bool)
  init = false
}

def "is_over" {
  params = { r = Run }
  value  = outcome[r] == "succeeded" || outcome[r] == "ended"
}

# An agent may delegate as soon as it has the input, before it says that the run has started.
action "open_run" {
  params = { c = Connection, s = optional(Stream), thread = Thread, r = Run, is_input = bool }
  let = {
    earlier = latest[c][s]

    # The agent may start the run under an id of its own.
    renames = !is_input && earlier != null && earlier != r && outcome[earlier] == "open" && !has_started[earlier]
  }
  assume = is_input ? open_runs == 0 && outcome[r] == "unseen" : earlier == r && outcome[r] == "open"
  writes = { latest[c][s] = r, thread_of[r] = thread, has_started[r] = !is_input }

  also {
    when = outcome[r] != "open"
    writes = {
      outcome[r]         = "open"
      has_failed_task[r] = false
      open_runs          = renames ? open_runs : open_runs + 1
      only_run           = open_runs == 0 || renames && only_run == earlier ? r : null
    }
  }
  also {
    when   = outcome[r] != "open" && renames
    writes = { outcome[earlier] = "abandoned" }
  }

  observe {
    protocol = "ag-ui"
    conn     = c
    stream   = s
    from     = "client"
    message  = { threadId = all(string(), thread), runId = all(string(), r) }
    args     = { is_input = true }
  }
  observe {
    protocol = "ag-ui"
    conn     = c
    stream   = s
    from     = "server"
    message  = { type = "RUN_STARTED", threadId = all(string(), thread), runId = all(string(), r) }
    args     = { is_input = false }
  }
}

state "has_started" {
  type = map(Run, bool)
  init = false
}

# Any outcome but success, such as an interrupt, only ends the run.
action "end_run" {
  params = { c = Connection, s = optional(Stream), named = optional(Run), succeeds = bool, is_close = bool }
  let    = { r = named == null ? latest[c][s] : named }
  when   = r != null && (outcome[r] == "open" || outcome[r] == "abandoned" && !is_close)
  assume = [
    !is_close, has_started[r], unanswered == 0, all([for t in Task : progress[t] != "running"]),
    any([for t in Task : owner[t] == r && (progress[t] != "completed" || succeeds)]),
  ]
  writes = { outcome[r] = is_close ? "abandoned" : succeeds ? "succeeded" : "ended" }

  also {
    when   = outcome[r] == "open"
    writes = { open_runs = open_runs - 1, only_run = null }
  }

  # The run reports success, though its task has failed or been rejected and no other has made up for it.
  require "no_failed_task" { holds = !(succeeds && has_failed_task[r]) }

  observe {
    protocol = "ag-ui"
    conn     = c
    stream   = s
    message  = { type = "RUN_FINISHED", runId = named, outcome = is(any(absent(), null, "success", { type = "success" }), succeeds) }
    args     = { is_close = false }
  }
  observe {
    protocol = "ag-ui"
    conn     = c
    stream   = s
    message  = { type = "RUN_ERROR" }
    args     = { named = null, succeeds = false, is_close = false }
  }
  observe {
    protocol = "ag-ui"
    conn     = c
    stream   = s
    event    = "close"
    args     = { named = null, succeeds = false, is_close = true }
  }
}
