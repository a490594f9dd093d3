type "Spelling" {
  enum = [
    "TASK_STATE_SUBMITTED", "TASK_STATE_WORKING", "TASK_STATE_INPUT_REQUIRED", "TASK_STATE_AUTH_REQUIRED",
    "TASK_STATE_COMPLETED", "TASK_STATE_FAILED", "TASK_STATE_CANCELED", "TASK_STATE_REJECTED",
    "submitted", "working", "input-required", "auth-required", "completed", "failed", "canceled", "rejected", "other",
  ]
  other = "other"
}

def "meanings" {
  returns = map(Spelling, State)
  value = {
    TASK_STATE_SUBMITTED      = "active", submitted = "active"
    TASK_STATE_WORKING        = "active", working = "active"
    TASK_STATE_INPUT_REQUIRED = "interrupted", input-required = "interrupted"
    TASK_STATE_AUTH_REQUIRED  = "interrupted", auth-required = "interrupted"
    TASK_STATE_COMPLETED      = "completed", completed = "completed"
    TASK_STATE_FAILED         = "failed", failed = "failed"
    TASK_STATE_CANCELED       = "canceled", canceled = "canceled"
    TASK_STATE_REJECTED       = "rejected", rejected = "rejected"
    other                     = "unknown"
  }
}

def "is_finished" {
  params = { s = State }
  value  = s != "unknown" && s != "active" && s != "interrupted"
}

# A task is filed under the connection that created it, or first showed it. Other connections share that entry,
# unless they create a task with the same id: they then lead to another agent.
state "home" {
  type = map(Task, optional(Connection))
  init = null
}

state "is_created" {
  type = map(Connection, map(Task, bool))
  init = false
}

def "home_of" {
  params  = { c = Connection, t = Task }
  returns = Connection
  value   = is_created[c][t] || home[t] == null ? c : home[t]
}

# A finished task keeps the state that it finished in, whatever is said of it later.
state "standing" {
  type = map(Connection, map(Task, State))
  init = "unknown"
}

state "context_of" {
  type = map(Connection, map(Task, optional(Context)))
  init = null
}

def "standing_of" {
  params  = { c = Connection, t = optional(Task) }
  returns = State
  value   = t == null ? "unknown" : standing[home_of(c, t)][t]
}

def "is_other_context" {
  params = { known = optional(Context), given = optional(Context) }
  value  = known != null && given != null && known != given
}

def "is_reopened" {
  params = { before = State, now = State }
  value  = is_finished(before) && (now == "active" || now == "interrupted")
}

def "is_other_ending" {
  params = { before = State, now = State }
  value  = is_finished(before) && is_finished(now) && before != now
}

# Whatever says which state a task is in: the task itself, or an update of its status.
action "report_state" {
  actor   = text.actor.server
  trigger = "Task or TaskStatusUpdateEvent"
  params = {
    c         = Connection, x = optional(Exchange), t = Task, context = optional(Context), spelt = optional(Spelling)
    is_update = bool, is_wrapped = bool, is_final = bool, is_event = bool
  }
  let = {
    call     = call_of(x)
    now      = spelt == null ? "unknown" : meanings[spelt]
    streams  = is_streamed(call.operation)
    is_first = phase[x] == "asked" && !is_ambiguous[x]
    creates  = is_first && is_message(call.operation) && call.task == null
    owner    = creates && !call.is_retry ? c : home_of(c, t)
    before   = standing[owner][t]
    ends     = legacy ? is_final : is_finished(now)

    # An agent may replay its answer to a repeated message, and in 0.3 the events that a client missed.
    may_be_old = call.is_retry || legacy && is_update && call.operation == "subscribe" || is_ambiguous[x]
  }
  when = call.operation != "other"
  assume = [
    x != null, is_open(x), !is_due_refusal(call), context != null, now != "unknown", is_update != is_first, is_plausible(call, before, now),
    is_event == streams, is_final == (legacy && is_update && now != "active"), implies(streams && is_first, now == "active"),
    implies(spelt == "TASK_STATE_SUBMITTED" || spelt == "submitted", creates),
    implies(is_first && call.operation == "send" && !call.waits, now == "active"),
  ]

  also {
    when = x != null && phase[x] != "answered" && phase[x] != "ended"
    writes = {
      phase[x]   = !streams && call.operation != "unknown" ? "answered" : ends ? "ended" : now == "active" ? "streaming" : "paused"
      told[x]    = streams ? now : "unknown"
      subject[x] = streams && subject[x] == null ? t : subject[x]
    }
  }
  also {
    when   = creates && !call.is_retry
    writes = { is_created[c][t] = true }
  }
  also {
    when   = home[t] == null || creates && !call.is_retry
    writes = { home[t] = c }
  }
  also {
    when   = now != "unknown" && !is_finished(before)
    writes = { standing[owner][t] = now }
  }
  also {
    when   = context_of[owner][t] == null
    writes = { context_of[owner][t] = context }
  }

  # A task that had finished is reported as unfinished.
  require "stays_finished" {
    clauses = [text.clause.finished_tasks_stay_finished]
    racy    = true
    holds   = !is_reopened(before, now) || may_be_old
  }

  # A task that had finished in one state is reported as finished in another.
  require "one_ending" {
    clauses = [text.clause.finished_tasks_stay_finished]
    holds   = !is_other_ending(before, now)
  }

  # A new task has the id of an earlier one.
  require "fresh_task_id" {
    clauses  = [text.clause.unique_task_ids]
    category = "correlation"
    holds    = !creates || call.is_retry || !is_created[c][t]
  }

  # A task is reported under another context than before.
  require "same_context" {
    clauses  = [text.clause.tasks_keep_their_context]
    category = "correlation"
    holds    = !is_other_context(context_of[owner][t], context)
  }

  # A new task has another context than the one that the client gave.
  require "keeps_given_context" {
    clauses  = [text.clause.given_contexts_are_kept]
    category = "correlation"
    holds    = legacy || !creates || !is_other_context(call.context, context)
  }

  # The answer is about another task than the one that was asked for, or that its stream began with.
  require "same_task" {
    clauses  = [text.clause.answers_concern_their_task]
    category = "correlation"
    holds    = is_about(x, t)
  }

  # A stream begins with a status update, where the task itself is due.
  require "task_first" {
    clauses = [text.clause.streams_begin_with_task, text.clause.subscriptions_begin_with_task]
    holds   = legacy || !(is_update && is_first && streams)
  }

  # A stream goes on after its last event.
  require "stream_is_open" {
    clauses = [text.clause.streams_end]
    holds   = phase[x] != "ended" || !streams || now == told[x]
  }

  # A blocking call returns before its task has finished or been interrupted.
  require "waits_for_task" {
    clauses = [text.clause.blocking_calls_wait]
    holds   = legacy || !(is_first && call.waits && now == "active") || call.is_retry
  }

  # A status update answers a method that does not stream, or a task is wrapped where the method returns it bare.
  require "fits_method" {
    clauses  = [text.clause.results_fit_methods]
    category = "schema"
    holds    = streams || call.operation == "unknown" || !is_update && (legacy || !is_wrapped || call.operation == "send")
  }

  observe {
    conn     = c
    from     = "server"
    exchange = x
    message  = { result = { task = all({}, { id = all(present(), t), contextId = context, status = { state = spelt } }) } }
    headers  = { content-type = is("text/event-stream", is_event) }
    args     = { is_update = false, is_wrapped = true, is_final = false }
    weight   = legacy ? 0 : 60
  }
  observe {
    conn     = c
    from     = "server"
    exchange = x
    message  = { result = { id = all(present(), t), contextId = context, status = all(present(), { state = spelt }) } }
    headers  = { content-type = is("text/event-stream", is_event) }
    args     = { is_update = false, is_wrapped = false, is_final = false }
    weight   = legacy ? 0 : 60
  }
  observe {
    conn     = c
    from     = "server"
    exchange = x
    message  = { result = { kind = "task", id = all(present(), t), contextId = context, status = all(present(), { state = spelt }) } }
    headers  = { content-type = is("text/event-stream", is_event) }
    args     = { is_update = false, is_wrapped = false, is_final = false }
    weight   = legacy ? 60 : 0
  }
  observe {
    conn     = c
    from     = "server"
    exchange = x
    message  = { result = { statusUpdate = all({}, { taskId = all(present(), t), contextId = context, status = { state = spelt } }) } }
    headers  = { content-type = is("text/event-stream", is_event) }
    args     = { is_update = true, is_wrapped = true, is_final = false }
    weight   = legacy ? 0 : 30
  }
  observe {
    conn     = c
    from     = "server"
    exchange = x
    message  = { result = { taskId = all(present(), t), contextId = context, status = all(present(), { state = spelt }), final = is(true, is_final) } }
    headers  = { content-type = is("text/event-stream", is_event) }
    args     = { is_update = true, is_wrapped = false }
    fill     = { result = { kind = "status-update", final = false, status = {} } }
    weight   = legacy ? 30 : 0
  }
}

# A task is canceled only on request, and a look at it changes nothing unless it was running.
def "is_plausible" {
  params = { call = Call, before = State, now = State }
  value = (
    call.operation == "cancel" ? now == "canceled" :
    now == before || now != "canceled" && now != "rejected" && (before == "active" || is_message(call.operation))
  )
}

# The page shows each of its tasks as it stood after the request was sent.
action "list_task" {
  aside  = true
  actor  = text.actor.server
  params = { c = Connection, t = Task, spelt = Spelling }
  let    = { before = standing_of(c, t), now = meanings[spelt] }

  # A task that had finished is listed in another state.
  require "stays_finished" {
    clauses = [text.clause.finished_tasks_stay_finished]
    racy    = true
    holds   = !is_reopened(before, now) && !is_other_ending(before, now)
  }

  also {
    when   = !is_finished(before)
    writes = { standing[home_of(c, t)][t] = now }
  }

  observe {
    conn    = c
    request = { method = "ListTasks" }
    each    = message.result.tasks
    item    = { id = all(present(), t), status = { state = all(present(), spelt) } }
  }
}
