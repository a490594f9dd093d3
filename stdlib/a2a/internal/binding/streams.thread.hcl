type "Chunks" { enum = ["none", "open", "sealed"] }

# The task that a stream began with.
state "subject" {
  type = map(Exchange, optional(Task))
  init = null
}

# The state that a stream gave last.
state "told" {
  type = map(Exchange, State)
  init = "unknown"
}

state "chunks" {
  type = map(Exchange, map(Artifact, Chunks))
  init = "none"
}

# The stream began with a task that had artifacts already.
state "has_earlier_artifacts" {
  type = map(Exchange, bool)
  init = false
}

# In 0.3, nothing keeps an agent from starting a task of its own for a message that names an unknown one.
def "is_about" {
  params = { x = optional(Exchange), t = Task }
  value = (
    call_of(x).operation == "unknown" ? true :
    subject[x] != null ? subject[x] == t :
    call_of(x).task == null || call_of(x).task == t || legacy && is_message(call_of(x).operation) && call_of(x).found == "unknown"
  )
}

action "update_artifact" {
  actor   = text.actor.server
  trigger = "TaskArtifactUpdateEvent"
  params = {
    c = Connection, x = optional(Exchange), t = Task, context = optional(Context), a = Artifact, appends = bool, is_last = bool
  }
  let = {
    call    = call_of(x)
    streams = is_streamed(call.operation)
  }
  when = call.operation != "other"
  assume = [
    x != null, phase[x] == "streaming", context != null, standing_of(c, t) == "active", call.task == null, is_last == appends,
    all([for other in Artifact : chunks[x][other] == (other == a && appends ? "open" : "none")]),
  ]

  also {
    when   = x != null
    writes = { chunks[x][a] = is_last ? "sealed" : "open" }
  }
  also {
    when   = x != null && phase[x] == "asked"
    writes = { phase[x] = streams ? "streaming" : "answered", subject[x] = t }
  }

  # An artifact belongs to another task than the one that was asked for, or that its stream began with.
  require "same_task" {
    clauses  = [text.clause.answers_concern_their_task]
    category = "correlation"
    holds    = is_about(x, t)
  }

  # An artifact comes under another context than its task's.
  require "same_context" {
    clauses  = [text.clause.tasks_keep_their_context]
    category = "correlation"
    holds    = !is_other_context(context_of[home_of(c, t)][t], context)
  }

  # A stream begins with an artifact, where the task itself is due.
  require "task_first" {
    clauses = [text.clause.streams_begin_with_task, text.clause.subscriptions_begin_with_task]
    holds   = legacy || phase[x] != "asked" || !streams
  }

  # An artifact comes after its stream's last event.
  require "stream_is_open" {
    clauses = [text.clause.streams_end]
    holds   = phase[x] != "ended" || !streams
  }

  # A chunk is to be appended to an artifact that was never sent.
  require "has_first_chunk" {
    clauses  = [text.clause.chunks_extend_an_artifact]
    category = "correlation"
    holds    = !(appends && streams && call.task == null && !call.is_retry) || chunks[x][a] != "none" || has_earlier_artifacts[x]
  }

  # A chunk is appended after the artifact's last one.
  require "before_last_chunk" {
    clauses = [text.clause.last_chunk_is_last]
    holds   = !(appends && streams) || chunks[x][a] != "sealed"
  }

  # An artifact update answers a method that does not stream.
  require "fits_method" {
    clauses  = [text.clause.results_fit_methods]
    category = "schema"
    holds    = streams || call.operation == "unknown"
  }

  observe {
    conn     = c
    from     = "server"
    exchange = x
    message = { result = { artifactUpdate = {
      taskId = all(present(), t), contextId = context, artifact = { artifactId = all(present(), a) }, append = is(true, appends), lastChunk = is(true, is_last)
    } } }
    fill         = { result = { artifactUpdate = { artifact = { parts = [{ text = fresh("chunk") }] } } } }
    fill_headers = { content-type = "text/event-stream" }
    weight       = legacy ? 0 : 60
  }
  observe {
    conn     = c
    from     = "server"
    exchange = x
    message = { result = {
      taskId = all(present(), t), contextId = context, artifact = { artifactId = all(present(), a) }, append = is(true, appends), lastChunk = is(true, is_last)
    } }
    fill         = { result = { kind = "artifact-update", artifact = { parts = [{ kind = "text", text = fresh("chunk") }] } } }
    fill_headers = { content-type = "text/event-stream" }
    weight       = legacy ? 60 : 0
  }
}

action "inherit_artifacts" {
  aside   = true
  clauses = [text.clause.chunks_extend_an_artifact]
  params  = { x = Exchange }
  writes  = { has_earlier_artifacts[x] = true }

  observe {
    exchange = x
    message  = { result = any({ task = { artifacts = some({}) } }, { artifacts = some({}) }) }
  }
}

action "reply_with_message" {
  actor   = text.actor.server
  trigger = "Message"
  params  = { x = optional(Exchange), t = optional(Task), names_no_task = bool, context = optional(Context), is_event = bool }
  let = {
    call    = call_of(x)
    streams = is_streamed(call.operation)
  }
  when   = call.operation != "other"
  assume = [x != null, phase[x] == "asked", is_message(call.operation), call.task == null, t == null, !names_no_task, context != null, is_event == streams]

  also {
    when   = x != null && phase[x] == "asked"
    writes = { phase[x] = streams ? "ended" : "answered" }
  }

  # A message belongs to another task than the one that was asked for, or that its stream began with.
  require "same_task" {
    clauses  = [text.clause.answers_concern_their_task]
    category = "correlation"
    holds    = t == null || names_no_task || is_about(x, t)
  }

  # The reply has another context than the one that the client gave.
  require "keeps_given_context" {
    clauses  = [text.clause.given_contexts_are_kept]
    category = "correlation"
    holds    = legacy || !is_other_context(call.context, context)
  }

  # A message comes after its stream's last event, or after the one message that was the whole reply.
  require "stream_is_open" {
    clauses = [text.clause.streams_end, text.clause.message_is_whole_reply]
    holds   = phase[x] != "ended" || !streams
  }

  # A task's stream holds a message, where only the task and its updates may stand.
  require "outside_task_stream" {
    clauses = [text.clause.streams_begin_with_task, text.clause.subscriptions_begin_with_task]
    holds   = legacy || !streams || phase[x] == "ended" || call.operation == "stream" && subject[x] == null
  }

  # A message answers a method that returns a task.
  require "fits_method" {
    clauses  = [text.clause.results_fit_methods]
    category = "schema"
    holds    = call.operation != "get" && call.operation != "cancel"
  }

  observe {
    from     = "server"
    exchange = x
    message  = { result = { message = all({}, { parts = present(), taskId = all(t, is("", names_no_task)), contextId = context }) } }
    headers  = { content-type = is("text/event-stream", is_event) }
    fill     = { result = { message = { messageId = fresh("reply"), role = "ROLE_AGENT", parts = [{ text = "Hello." }] } } }
    weight   = legacy ? 0 : 4
  }
  observe {
    from     = "server"
    exchange = x
    message  = { result = { parts = present(), role = present(), taskId = all(t, is("", names_no_task)), contextId = context } }
    headers  = { content-type = is("text/event-stream", is_event) }
    fill     = { result = { kind = "message", messageId = fresh("reply"), role = "agent", parts = [{ kind = "text", text = "Hello." }] } }
    weight   = legacy ? 4 : 0
  }
}

action "close_stream" {
  actor   = text.actor.server
  trigger = "the end of an HTTP response"
  params  = { x = Exchange }
  assume  = phase[x] == "ended" || phase[x] == "paused"
  writes  = { phase[x] = "answered" }

  # The response ends with no answer, or while its task is still running.
  require "is_settled" {
    clauses  = [text.clause.streams_end_on_a_state]
    category = "transport"
    holds    = !is_open(x) || call_of(x).operation == "unknown" || has_hidden_cause
  }

  observe {
    from     = "server"
    exchange = x
    event    = "close"
    weight   = 100
  }
}

# The client hangs up, or the web server answers in the agent's place.
action "abandon_call" {
  kind   = "environment"
  params = { x = optional(Exchange) }
  assume = [x != null, phase[x] == "streaming", call_of(x).operation == "subscribe"]

  also {
    when   = x != null && is_open(x)
    writes = { phase[x] = "paused" }
  }

  observe {
    from     = "client"
    exchange = x
    event    = "close"
  }
  observe {
    exchange = x
    event    = "response"
    status   = all(present(), not(any(200, 202, 204)))
    weight   = 0
  }
  observe {
    exchange = x
    event    = "garbage"
    from     = "server"
    weight   = 0
  }
  observe {
    exchange = x
    message  = { jsonrpc = absent() }
    status   = all(present(), not(any(200, 202, 204)))
    weight   = 0
  }
}
