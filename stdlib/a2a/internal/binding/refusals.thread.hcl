# TaskNotFound is -32001, TaskNotCancelable -32002, PushNotificationNotSupported -32003 and UnsupportedOperation -32004.
type "Code" {
  enum = [
    "-32001", "-32002", "-32003", "-32004", "-32005", "-32007", "-32008", "-32009",
    "-32600", "-32601", "-32602", "-32700", "other",
  ]
  other = "other"
}

# A repeated message, and a repeated cancellation, may get the answer of the first.
def "messages_finished_task" {
  params = { call = Call }
  value  = is_message(call.operation) && is_finished(call.found) && !call.is_retry
}

def "cancels_finished_task" {
  params = { call = Call }
  value  = call.operation == "cancel" && is_finished(call.found) && call.found != "canceled"
}

def "subscribes_to_finished_task" {
  params = { call = Call }
  value  = !legacy && call.operation == "subscribe" && is_finished(call.found)
}

def "is_due_refusal" {
  params = { call = Call }
  value  = messages_finished_task(call) || cancels_finished_task(call) || subscribes_to_finished_task(call) || call.lacks != null
}

# 0.3 names an error only for cancelling a finished task, and for push notifications.
def "code_for_finished_task" {
  params  = { call = Call }
  returns = optional(Code)
  value   = !is_finished(call.found) || call.operation == "get" ? null : call.operation == "cancel" ? "-32002" : legacy ? null : "-32004"
}

def "code_for_missing_feature" {
  params  = { call = Call }
  returns = optional(Code)
  value   = call.lacks == null ? null : call.lacks == "pushNotifications" ? "-32003" : legacy ? null : "-32004"
}

# A request can have several faults, and the agent may name any. A finished task may have been purged.
def "names_a_fault" {
  params = { call = Call, code = Code }
  value = (
    code == code_for_finished_task(call) || code == code_for_missing_feature(call) || call.mismatches ||
    code == "-32001" && (call.task != null || call.operation == "other") || code == "-32008" || code == "-32009" ||
    is_message(call.operation) && (code == "-32003" || code == "-32005")
  )
}

# The first result for a request shows that the agent has taken it.
action "accept" {
  aside  = true
  actor  = text.actor.server
  params = { x = Exchange }
  let    = { call = call_of(x) }
  when   = phase[x] == "asked"

  # A message to a finished task is taken, where an error is due.
  require "task_takes_messages" {
    clauses = [text.clause.finished_tasks_take_no_messages]
    holds   = !messages_finished_task(call)
  }

  # Cancelling a task that had completed, failed or been rejected succeeds, where an error is due.
  require "task_is_cancelable" {
    clauses = [text.clause.finished_tasks_are_not_cancelable]
    holds   = !cancels_finished_task(call)
  }

  # A subscription to a finished task is taken, where an error is due.
  require "task_takes_subscribers" {
    clauses = [text.clause.finished_tasks_take_no_subscribers]
    holds   = !subscribes_to_finished_task(call)
  }

  # A message is taken for a task that the agent never showed, and a client cannot create one by naming it.
  require "task_exists" {
    clauses  = [text.clause.messages_name_existing_tasks]
    category = "correlation"
    holds    = legacy || !is_message(call.operation) || call.task == null || call.found != "unknown" || has_hidden_cause
  }

  # A message that names a task under another context is taken, where an error is due.
  require "context_matches" {
    clauses  = [text.clause.refuse_wrong_context]
    category = "correlation"
    holds    = legacy || !call.mismatches
  }

  # The agent serves a stream, though its card does not offer that.
  require "offers_streaming" {
    clauses = [text.clause.streaming_needs_declaration]
    holds   = call.lacks != "streaming"
  }

  # The agent serves a request about push notifications, though its card does not offer them.
  require "offers_push" {
    clauses = [text.clause.push_needs_declaration]
    holds   = call.lacks != "pushNotifications"
  }

  # The agent serves an extended card, though its public card does not offer one.
  require "offers_extended_card" {
    clauses = [text.clause.extended_card_needs_declaration]
    holds   = call.lacks != "extendedAgentCard"
  }

  observe {
    from     = "server"
    exchange = x
    message  = { result = not(absent()) }
  }
}

action "refuse" {
  actor   = text.actor.server
  trigger = "an error"
  params  = { c = Connection, x = optional(Exchange), code = optional(Code) }
  let = {
    call     = call_of(x)
    is_first = phase[x] == "asked" && !is_ambiguous[x]

    # Any request can meet an internal error, or one of the agent's own, as for a bad credential.
    is_fitting = !is_first || code == null || names_a_fault(call, code) || code == "other" && has_hidden_cause
  }
  assume = [
    is_first, code != null,
    is_due_refusal(call) ? code == code_for_finished_task(call) || legacy && is_message(call.operation) && code == "-32600" :
    call.operation == "cancel" ? code == "-32002" && is_finished(standing_of(c, call.task)) :
    call.operation == "other" ? code == "-32601" : call.task != null && call.found == "unknown" && code == "-32001",
  ]

  also {
    when   = x != null && is_open(x)
    writes = { phase[x] = phase[x] == "asked" ? "answered" : "paused" }
  }

  # A request about a finished task is refused with the wrong error: -32002 is due for a cancellation, and else -32004.
  require "error_for_finished_task" {
    clauses = [text.clause.use_error_codes]
    holds   = code_for_finished_task(call) == null || is_fitting
  }

  # A feature that the card does not offer is refused with the wrong error: -32003 is due for push, and else -32004.
  require "error_for_missing_feature" {
    clauses = [text.clause.use_error_codes]
    holds   = code_for_missing_feature(call) == null || is_fitting
  }

  # A request about a task that the agent never showed is refused with another error than -32001.
  require "error_for_unknown_task" {
    clauses = [text.clause.unknown_tasks_are_not_found]
    holds   = call.task == null || call.found != "unknown" || is_fitting || has_hidden_cause
  }

  # The error is one that only another method can have.
  require "error_fits_method" {
    clauses = [text.clause.use_error_codes]
    holds = (
      call.operation == "unknown" || call.operation == "other" || is_finished(call.found) && code_for_finished_task(call) != null ||
      code != "-32007" && (code != "-32002" || call.operation == "cancel") && (code != "-32003" || is_message(call.operation))
    )
  }

  # An error comes after its stream's last event.
  require "stream_is_open" {
    clauses = [text.clause.streams_end]
    holds   = !is_streamed(call.operation) || phase[x] != "ended"
  }

  observe {
    conn     = c
    from     = "server"
    exchange = x
    message  = { error = all({}, { code = code }) }
    fill     = { error = { message = "The request is refused." } }
    weight   = 60
  }
}

action "not_found" {
  aside   = true
  actor   = text.actor.server
  clauses = [text.clause.unknown_tasks_are_not_found]

  observe {
    request  = { method = any("GetTask", "CancelTask", "SubscribeToTask", "tasks/get", "tasks/cancel", "tasks/resubscribe") }
    message  = { error = { message = matches("(?i)^task not found"), code = demand(-32001) } }
    category = "lifecycle"
  }
}
