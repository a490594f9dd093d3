# The task that a message was last sent to, if it has been sent. An agent may know a repeat by its id.
state "sent" {
  type = map(Message, optional(Addressee))
  init = null
}

type "Addressee" { record = { task = optional(Task) } }

def "task_call" {
  params  = { c = Connection, operation = Operation, t = optional(Task) }
  returns = Call
  value = merge(plain_call(operation), {
    task  = t
    found = standing_of(c, t)
    lacks = is_streamed(operation) ? missing(c, "streaming") : null
  })
}

# The client waits for an answer before it asks again.
def "may_ask" {
  params = { x = Exchange }
  value  = phase[x] == "unused" && all([for other in Exchange : phase[other] != "asked"])
}

def "knows_a_task" { value = any([for t in Task : home[t] != null]) }

def "is_quiet" { value = all([for x in Exchange : !is_open(x)]) }

action "send_message" {
  actor   = text.actor.client
  trigger = "SendMessage or SendStreamingMessage; in 0.3, message/send or message/stream"
  params = {
    c             = Connection, x = Exchange, m = optional(Message), named_task = optional(Task), named_context = optional(Context)
    names_no_task = bool, names_no_context = bool, streams = bool, returns_at_once = bool
  }
  let = {
    t       = names_no_task ? null : named_task
    context = names_no_context ? null : named_context
  }
  assume = [
    may_ask(x), is_quiet, !names_no_task, !names_no_context, !(streams && returns_at_once), m != null, sent[m] == null,
    t == null ? context == null && all([for other in Task : standing[c][other] != "interrupted"]) : standing_of(c, t) != "unknown" && (context == null || context == context_of[c][t]),
  ]
  writes = {
    phase[x] = "asked"
    calls[x] = merge(task_call(c, streams ? "stream" : "send", t), {
      context    = context
      waits      = !streams && !returns_at_once
      is_retry   = m != null && sent[m] == { task = t }
      mismatches = t != null && is_other_context(context_of[home_of(c, t)][t], context)
    })
  }

  also {
    when   = m != null
    writes = { sent[m] = { task = t } }
  }

  # The client asks for a stream, which the agent's card does not offer.
  require "is_offered" {
    clauses = [text.clause.check_card_features]
    holds   = legacy || !streams || missing(c, "streaming") == null
  }

  observe {
    conn     = c
    from     = "client"
    exchange = x
    message = { id = not(absent()), method = all(any("SendMessage", "SendStreamingMessage"), is("SendStreamingMessage", streams)), params = {
      message       = { messageId = m, taskId = all(named_task, is("", names_no_task)), contextId = all(named_context, is("", names_no_context)) }
      configuration = { returnImmediately = is(true, returns_at_once) }
    } }
    fill   = { id = fresh(""), params = { message = { role = "ROLE_USER", parts = [{ text = "Book a room." }] } } }
    weight = legacy ? 0 : 25
  }
  observe {
    conn     = c
    from     = "client"
    exchange = x
    message = { id = not(absent()), method = all(any("message/send", "message/stream"), is("message/stream", streams)), params = {
      message       = { messageId = m, taskId = all(named_task, is("", names_no_task)), contextId = all(named_context, is("", names_no_context)) }
      configuration = { blocking = is(false, returns_at_once) }
    } }
    fill   = { id = fresh(""), params = { message = { kind = "message", role = "user", parts = [{ kind = "text", text = "Book a room." }] } } }
    weight = legacy ? 25 : 0
  }
}

# Asking after an unknown or a finished task is no fault: the text says which error is due.
action "get_task" {
  actor   = text.actor.client
  trigger = "GetTask; in 0.3, tasks/get"
  clauses = [text.clause.answers_concern_their_task]
  params  = { c = Connection, x = Exchange, t = optional(Task) }
  assume  = [may_ask(x), t != null, knows_a_task]
  writes  = { phase[x] = "asked", calls[x] = task_call(c, "get", t) }

  observe {
    conn     = c
    from     = "client"
    exchange = x
    message  = { id = not(absent()), method = "GetTask", params = { id = t } }
    fill     = { id = fresh("") }
    weight   = legacy ? 0 : 8
  }
  observe {
    conn     = c
    from     = "client"
    exchange = x
    message  = { id = not(absent()), method = "tasks/get", params = { id = t } }
    fill     = { id = fresh("") }
    weight   = legacy ? 8 : 0
  }
}

action "cancel_task" {
  actor   = text.actor.client
  trigger = "CancelTask; in 0.3, tasks/cancel"
  clauses = [text.clause.finished_tasks_are_not_cancelable]
  params  = { c = Connection, x = Exchange, t = optional(Task) }
  assume  = [may_ask(x), standing_of(c, t) != "unknown"]
  writes  = { phase[x] = "asked", calls[x] = task_call(c, "cancel", t) }

  observe {
    conn     = c
    from     = "client"
    exchange = x
    message  = { id = not(absent()), method = "CancelTask", params = { id = t } }
    fill     = { id = fresh("") }
    weight   = legacy ? 0 : 6
  }
  observe {
    conn     = c
    from     = "client"
    exchange = x
    message  = { id = not(absent()), method = "tasks/cancel", params = { id = t } }
    fill     = { id = fresh("") }
    weight   = legacy ? 6 : 0
  }
}

action "subscribe" {
  actor   = text.actor.client
  trigger = "SubscribeToTask; in 0.3, tasks/resubscribe"
  params  = { c = Connection, x = Exchange, t = optional(Task) }
  assume  = [may_ask(x), is_quiet, standing_of(c, t) == "active" || !legacy && is_finished(standing_of(c, t))]
  writes  = { phase[x] = "asked", calls[x] = task_call(c, "subscribe", t) }

  # The client subscribes, though the agent's card does not offer streams.
  require "is_offered" {
    clauses = [text.clause.check_card_features]
    holds   = legacy || missing(c, "streaming") == null
  }

  observe {
    conn     = c
    from     = "client"
    exchange = x
    message  = { id = not(absent()), method = "SubscribeToTask", params = { id = t } }
    fill     = { id = fresh("") }
    weight   = legacy ? 0 : 4
  }
  observe {
    conn     = c
    from     = "client"
    exchange = x
    message  = { id = not(absent()), method = "tasks/resubscribe", params = { id = t } }
    fill     = { id = fresh("") }
    weight   = legacy ? 4 : 0
  }
}

action "other_request" {
  actor   = text.actor.client
  trigger = "a request about push notifications, the extended card, the list of tasks or an extension"
  params  = { c = Connection, x = Exchange, uses = optional(Capability) }
  let     = { lacks = uses == null ? null : missing(c, uses) }
  assume  = [may_ask(x), is_quiet, knows_a_task, uses == null]
  writes  = { phase[x] = "asked", calls[x] = merge(plain_call("other"), { lacks = lacks }) }

  # The client uses a feature that the agent's card does not offer.
  require "is_offered" {
    clauses = [text.clause.check_card_features]
    holds   = legacy || lacks == null
  }

  observe {
    conn     = c
    from     = "client"
    exchange = x
    message  = { id = not(absent()), method = matches("^((Create|Get|List|Delete)TaskPushNotificationConfigs?|tasks/pushNotificationConfig/(set|get|list|delete))$") }
    args     = { uses = "pushNotifications" }
    weight   = 0
  }
  observe {
    conn     = c
    from     = "client"
    exchange = x
    message  = { id = not(absent()), method = any("GetExtendedAgentCard", "agent/getAuthenticatedExtendedCard") }
    args     = { uses = "extendedAgentCard" }
    weight   = 0
  }
  observe {
    conn     = c
    from     = "client"
    exchange = x
    message  = { id = not(absent()), method = present() }
    args     = { uses = null }
    fill     = { id = fresh(""), method = "example.org/ping" }
  }
}

action "notify" {
  actor   = text.actor.client
  trigger = "a notification"
  clauses = [text.clause.json_rpc]

  observe {
    from    = "client"
    message = { id = absent(), method = present() }
    weight  = 0
  }
}
