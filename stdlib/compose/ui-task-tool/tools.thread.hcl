# Whether a tool has been called since the latest message to an agent.
state "has_called" {
  type = bool
  init = false
}

# The run that a tool call gave a task, before the capture had shown that task.
state "claimed" {
  type = map(Task, optional(Run))
  init = null
}

action "call_tool" {
  params = { t = optional(Task), r = optional(Run) }
  let    = { is_seen = t != null && progress[t] != "unseen" }
  assume = [!has_called, any([for own in Task : progress[own] == "running" && (t == null || t == own)])]
  writes = { has_called = true }

  also {
    when   = t != null && r != null && !is_seen
    writes = { claimed[t] = r }
  }

  # A tool call names a task that the capture does not have, and that no message in flight can have started.
  require "task_exists" {
    category = "correlation"
    holds    = t == null || is_seen || unanswered > 0
  }

  # A tool call names a task that has completed or failed. One that crosses a cancellation is no fault.
  require "task_is_open" { holds = t == null || progress[t] != "completed" && progress[t] != "failed" }

  # A tool call names a run that the capture does not have.
  require "run_exists" {
    category = "correlation"
    holds    = r == null || outcome[r] != "unseen"
  }

  # A tool call names a run that has ended, and no task that could outlive it.
  require "run_is_open" { holds = r == null || t != null || !is_over(r) }

  # A tool call names a task together with a run that never sent it a message.
  require "task_is_of_run" {
    category = "correlation"
    holds    = t == null || r == null || !is_named[t] || has_asked[t][r] || outcome[r] == "unseen"
  }

  observe {
    protocol = "mcp"
    message  = { method = "tools/call", params = { _meta = { "a2a/taskId" = t, "ag-ui/runId" = r } } }
  }
}

action "return_result" {
  aside  = true
  params = { asked_task = optional(Task), asked_run = optional(Run), t = optional(Task), r = optional(Run) }

  # A tool's result names another task or run than its call did.
  require "names_its_call" {
    category = "correlation"
    holds    = (t == null || asked_task == null || t == asked_task) && (r == null || asked_run == null || r == asked_run)
  }

  observe {
    protocol = "mcp"
    request  = { method = "tools/call", params = { _meta = { "a2a/taskId" = asked_task, "ag-ui/runId" = asked_run } } }
    message  = { result = { _meta = all({}, { "a2a/taskId" = t, "ag-ui/runId" = r }) } }
  }
}
