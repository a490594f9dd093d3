type "Task" { ids = 1 }
type "TaskStatus" { enum = ["working", "input_required", "completed", "failed", "cancelled"] }

# Tasks are kept under the side that runs them.
state "created" {
  type = map(Conn, map(Side, map(Task, bool)))
  init = false
}

# The status with which a task ended.
state "outcome" {
  type = map(Conn, map(Side, map(Task, optional(TaskStatus))))
  init = null
}

state "task_of" {
  type = map(Exchange, optional(Task))
  init = null
}

# An answer can lag behind a task, but not behind what was known when the question was put.
state "had_ended" {
  type = map(Exchange, bool)
  init = false
}

def "is_final" {
  params = { status = TaskStatus }
  value  = status != "working" && status != "input_required"
}

def "runs_as_task" {
  params = { c = Conn, s = Side, m = Method }
  value  = may_have(c, s, m == "tools/call" ? "tool_tasks" : m == "elicitation/create" ? "elicitation_tasks" : "sampling_tasks")
}

action "call_tool" {
  aside  = true
  actor  = text.actor.client
  params = { c = Conn, tool = Name, as_task = bool }
  let    = { support = listed[c][tool] == null || !offers[c].server.tool_tasks ? "optional" : listed[c][tool].tasks }
  when   = has_tasks
  assume = !as_task || !any(created[c].server)

  # A tool is called as a task, which the server did not declare.
  require "tasks_declared" {
    clauses  = [text.clause.tool_tasks_only_if_declared]
    category = "version"
    holds    = !as_task || may_have(c, "server", "tool_tasks")
  }

  # The call goes against the tool's execution.taskSupport.
  require "task_support" {
    clauses  = [text.clause.tool_forbids_task, text.clause.tool_requires_task]
    category = "version"
    holds    = as_task ? support != "forbidden" : support != "required"
  }

  observe {
    conn    = c
    from    = "client"
    message = { method = "tools/call", params = { name = all(string(), tool), task = is({}, as_task) } }
  }
}

action "ask_client_for_task" {
  aside  = true
  actor  = text.actor.server
  params = { c = Conn, m = Method }
  when   = has_tasks

  # The client did not declare that it runs this method as a task.
  require "declared" {
    clauses  = [text.clause.tasks_only_if_declared]
    category = "version"
    holds    = runs_as_task(c, "client", m)
  }

  observe {
    conn    = c
    from    = "server"
    message = { params = { task = {} }, method = all(any("sampling/createMessage", "elicitation/create"), m) }
  }
}

action "create_task" {
  aside   = true
  actor   = text.actor.peer
  clauses = [text.clause.message_shapes]
  params  = { c = Conn, s = Side, x = Exchange, m = Method, t = Task, status = TaskStatus }
  when    = has_tasks
  writes  = { created[c][s][t] = true, task_of[x] = t }

  # A task is created for a method that was not declared to run as one.
  require "declared" {
    clauses  = [text.clause.ignore_undeclared_task]
    category = "version"
    holds    = runs_as_task(c, s, m)
  }

  # Another task has this id.
  require "fresh_id" {
    clauses  = [text.clause.fresh_task_id]
    category = "correlation"
    holds    = !created[c][s][t] || task_of[x] == t
  }

  # A new task has another status than working.
  require "starts_working" {
    clauses = [text.clause.task_starts_working]
    holds   = status == "working"
  }

  observe {
    conn     = c
    from     = s
    exchange = x
    message  = { result = { task = all({}, { taskId = all(t, demand(string())), status = status, createdAt = demand(string()), lastUpdatedAt = demand(string()) }) } }
    request  = { method = all(any("tools/call", "sampling/createMessage", "elicitation/create"), m), params = { task = {} } }
  }
}

# A task can outlive its session, so asking after an unknown one is no fault.
action "ask_about_task" {
  aside   = true
  actor   = text.actor.peer
  clauses = [text.clause.message_shapes]
  params  = { c = Conn, s = Side, x = Exchange, t = Task }
  when    = has_tasks
  assume  = created[c][peer(s)][t]
  writes  = { had_ended[x] = outcome[c][peer(s)][t] != null }

  observe {
    conn     = c
    from     = s
    exchange = x
    message  = { method = any("tasks/get", "tasks/result", "tasks/cancel"), params = { taskId = all(t, demand(string())) } }
  }
}

action "report_task" {
  aside   = true
  actor   = text.actor.peer
  clauses = [text.clause.message_shapes]
  params  = { c = Conn, s = Side, t = Task, status = TaskStatus, x = optional(Exchange), asked = Task, is_notice = bool }
  let     = { ended_as = outcome[c][s][t] }
  when    = has_tasks

  also {
    when   = is_final(status) && ended_as == null
    writes = { outcome[c][s][t] = status }
  }

  # The answer is about another task than the request.
  require "same_task" {
    clauses  = [text.clause.task_named_by_request]
    category = "correlation"
    holds    = t == asked
  }

  # The task had ended, and now has another status.
  require "stays_ended" {
    clauses = [text.clause.task_end_is_final]
    holds   = ended_as == null || status == ended_as || !is_final(status) && (x == null || !had_ended[x])
  }

  # The task had ended, and is announced as unfinished.
  require "not_revived" {
    clauses = [text.clause.task_end_is_final]
    racy    = true
    holds   = !is_notice || is_final(status) || ended_as == null
  }

  observe {
    conn    = c
    from    = s
    message = { method = "notifications/tasks/status", params = { taskId = t, status = status } }
    args    = { x = null, asked = t, is_notice = true }
  }

  observe {
    conn     = c
    from     = s
    exchange = x
    message  = { method = absent(), result = all({}, { taskId = t, status = status, createdAt = demand(string()), lastUpdatedAt = demand(string()) }) }
    request  = { method = any("tasks/get", "tasks/cancel"), params = { taskId = asked } }
    args     = { is_notice = false }
  }

  observe {
    conn    = c
    from    = s
    request = { method = "tasks/list" }
    each    = message.result.tasks
    item    = { taskId = t, status = status }
    args    = { x = null, asked = t, is_notice = false }
  }
}

action "answer_task_cancel" {
  aside  = true
  actor  = text.actor.peer
  params = { x = Exchange, is_confirmed = bool, is_cancelled = bool, is_refused = bool }
  when   = has_tasks

  # The task had ended, and cancelling it gets something other than error -32602.
  require "ended_task_refused" {
    clauses = [text.clause.refuse_late_task_cancel]
    holds   = is_refused || !had_ended[x]
  }

  # The cancellation is confirmed with another status than cancelled.
  require "now_cancelled" {
    clauses = [text.clause.cancel_task_before_answer]
    holds   = !is_confirmed || is_cancelled
  }

  observe {
    exchange = x
    status   = any(absent(), 200)
    request  = { method = "tasks/cancel" }
    message  = { method = absent(), result = all(is({}, is_confirmed), { status = is("cancelled", is_cancelled) }), error = { code = is(-32602, is_refused) } }
  }
}

action "give_task_result" {
  aside  = true
  actor  = text.actor.peer
  params = { asked = Task, named = optional(Task) }
  when   = has_tasks

  # The result of a task does not name that task in its related-task metadata.
  require "names_task" {
    clauses  = [text.clause.task_result_names_task]
    category = "correlation"
    holds    = named == asked
  }

  observe {
    request = { method = "tasks/result", params = { taskId = asked } }
    message = { result = all({}, { _meta = { "io.modelcontextprotocol/related-task" = { taskId = named } } }) }
  }
}
