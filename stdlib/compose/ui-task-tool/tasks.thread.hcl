type "Progress" { enum = ["unseen", "running", "waiting", "completed", "failed", "canceled"] }

# A first try is one that names its run, before any task of that run has failed.
type "Delegation" { record = { run = optional(Run), is_first_try = bool, is_answered = bool } }

state "progress" {
  type = map(Task, Progress)
  init = "unseen"
}

# The run that last sent the task a message.
state "owner" {
  type = map(Task, optional(Run))
  init = null
}

state "has_asked" {
  type = map(Task, map(Run, bool))
  init = false
}

# The task's run was named, and not inferred.
state "is_named" {
  type = map(Task, bool)
  init = false
}

# Its success makes up for another task's failure: it may be a retry, or the parent of the one that failed.
state "may_make_up" {
  type = map(Task, bool)
  init = false
}

state "delegations" {
  type = map(optional(Exchange), optional(Delegation))
  init = null
}

# Messages that have no answer yet. The tasks that they start have ids which the capture does not show so far.
state "unanswered" {
  type = int(0, 1)
  init = 0
}

state "has_marks" {
  type = bool
  init = false
}

def "is_settled" {
  params = { t = Task }
  value  = progress[t] == "completed" || progress[t] == "failed" || progress[t] == "canceled"
}

def "is_unanswered" {
  params = { x = optional(Exchange) }
  value  = delegations[x] != null && !delegations[x].is_answered
}

action "delegate" {
  params = { x = Exchange, t = optional(Task), on_message = optional(Run), on_request = optional(Run), names_no_task = bool }
  let = {
    named   = on_message == null ? on_request : on_message
    r       = named == null && infer_run && !has_marks ? only_run : named
    follows = t != null && !names_no_task
    moves   = follows && named != null && is_named[t] && owner[t] != named
  }
  assume = [
    delegations[x] == null, unanswered == 0, r != null, has_started[r], on_request == null, !names_no_task,
    follows ? progress[t] == "waiting" : all([for other in Task : owner[other] != r && progress[other] != "waiting"]),
  ]
  writes = {
    delegations[x] = { run = r, is_first_try = named != null && !has_failed_task[named], is_answered = false }
    unanswered     = unanswered + 1
    has_called     = false
    has_marks      = has_marks || named != null
  }

  also {
    when   = follows && r != null && !is_settled(t)
    writes = { owner[t] = r, has_asked[t][r] = true, is_named[t] = named != null }
  }
  also {
    when   = follows && r == null && owner[t] != null && is_over(owner[t])
    writes = { owner[t] = null, is_named[t] = false }
  }

  # A message names a run that the capture does not have.
  require "run_exists" {
    category = "correlation"
    holds    = named == null || outcome[named] != "unseen"
  }

  # A message names a run that has ended.
  require "run_is_open" { holds = named == null || !is_over(named) }

  # A task passes to another run while its own is open, or to a run of another thread.
  require "task_keeps_its_run" {
    category = "correlation"
    holds    = !moves || outcome[named] == "unseen" || outcome[owner[t]] != "open" && thread_of[owner[t]] == thread_of[named]
  }

  observe {
    protocol = "a2a"
    exchange = x
    message = { id = present(), method = any("SendMessage", "SendStreamingMessage", "message/send", "message/stream"), params = {
      message  = { taskId = all(t, is("", names_no_task)), metadata = { "ag-ui/runId" = on_message } }
      metadata = { "ag-ui/runId" = on_request }
    } }
  }
}

action "report_task" {
  params = { x = optional(Exchange), t = Task, spelt = a2a.binding.Spelling, echoed = optional(Run) }
  let = {
    told     = a2a.binding.meanings[spelt]
    fails    = (told == "failed" || told == "rejected") && !is_settled(t)
    is_first = is_unanswered(x)
    adopts   = is_first && owner[t] == null && delegations[x].run != null
    r        = adopts ? delegations[x].run : owner[t]
    is_sure  = adopts ? has_marks : is_named[t]
    makes_up = adopts ? !delegations[x].is_first_try : may_make_up[t]
  }
  assume = [
    x != null, delegations[x] != null, is_first || progress[t] == "running" || is_settled(t), told != "unknown",
    is_first || has_called && told != "active",
  ]

  also {
    when   = is_first
    writes = { delegations[x] = merge(delegations[x], { is_answered = true }), unanswered = unanswered - 1 }
  }
  also {
    when   = adopts
    writes = { owner[t] = r, has_asked[t][r] = true, is_named[t] = is_sure, may_make_up[t] = makes_up }
  }
  also {
    when = !is_settled(t)
    writes = {
      progress[t] = fails ? "failed" : told == "completed" ? "completed" : told == "canceled" ? "canceled" : told == "interrupted" ? "waiting" : "running"
    }
  }
  also {
    when   = r != null && (fails || told == "completed" && !is_settled(t) && makes_up)
    writes = { has_failed_task[r] = fails }
  }

  # The task names a run that never sent it a message.
  require "names_its_run" {
    category = "correlation"
    holds    = echoed == null || !is_sure || echoed == r || has_asked[t][echoed]
  }

  # A tool call gave this task another run than the one that started it.
  require "agrees_with_its_calls" {
    category = "correlation"
    holds    = !(adopts && is_sure) || claimed[t] == null || claimed[t] == r
  }

  # A task that was still running when its run reported success has failed.
  require "fails_before_success" { holds = !fails || r == null || outcome[r] != "succeeded" || progress[t] == "waiting" }

  observe {
    protocol = "a2a"
    exchange = x
    message  = { result = { task = { id = all(present(), t), status = { state = all(present(), spelt) }, metadata = { "ag-ui/runId" = echoed } } } }
  }
  observe {
    protocol = "a2a"
    exchange = x
    message  = { result = { id = all(present(), t), status = { state = all(present(), spelt) }, metadata = { "ag-ui/runId" = echoed } } }
  }
  observe {
    protocol = "a2a"
    exchange = x
    message  = { result = { statusUpdate = { taskId = all(present(), t), status = { state = all(present(), spelt) }, metadata = { "ag-ui/runId" = echoed } } } }
  }
  observe {
    protocol = "a2a"
    exchange = x
    message  = { result = { taskId = all(present(), t), status = { state = all(present(), spelt) }, metadata = { "ag-ui/runId" = echoed } } }
  }
}

# An error or a direct message.
action "answer_without_task" {
  params = { x = Exchange }
  when   = is_unanswered(x)
  assume = any([for t in Task : progress[t] != "unseen"])
  writes = { delegations[x] = merge(delegations[x], { is_answered = true }), unanswered = unanswered - 1 }

  observe {
    protocol = "a2a"
    exchange = x
    message  = any({ error = {} }, { result = { message = {} } }, { result = { kind = "message" } })
  }
}
