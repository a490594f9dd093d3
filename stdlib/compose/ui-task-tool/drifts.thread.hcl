# Each edit leaves every protocol valid by itself. Those without a category keep the layers together too.
traffic "drift_across_layers" {
  # The run's task fails, and the run finishes as if it had not.
  drift "success_over_failure" {
    operator = "changed_field"
    category = "lifecycle"
    names    = ["r"]

    line {
      protocol = "ag-ui"
      message  = { type = "RUN_STARTED", runId = r }
    }
    line { message = { result = { statusUpdate = { status = { state = "TASK_STATE_FAILED" } } } } }
    line {
      message = { type = "RUN_FINISHED", runId = r, outcome = present() }
      change  = { message = { outcome = absent() } }
    }
  }

  # The task fails instead of completing, and its run does not notice.
  drift "failure_under_success" {
    operator = "changed_field"
    category = "lifecycle"
    names    = ["r"]

    line { message = { type = "RUN_STARTED", runId = r } }
    line {
      message = { result = { statusUpdate = { status = { state = "TASK_STATE_COMPLETED" } } } }
      change  = { message = { result = { statusUpdate = { status = { state = "TASK_STATE_FAILED" } } } } }
    }
    line {
      message = { type = "RUN_FINISHED", runId = r, outcome = absent() }
      shows   = true
    }
  }

  # A message to an agent names a run that never was.
  drift "task_for_stray_run" {
    operator = "misrouted_id"
    category = "correlation"

    line {
      message = { method = any("SendMessage", "SendStreamingMessage") }
      change  = { message = { params = { message = { metadata = { "ag-ui/runId" = fresh("stray") } } } } }
    }
  }

  # A tool call names a task that never was, while no message awaits its answer.
  drift "call_for_stray_task" {
    operator = "misrouted_id"
    category = "correlation"

    line { message = { result = { task = {} } } }
    line {
      message = { method = "tools/call" }
      change  = { message = { params = { _meta = { "a2a/taskId" = fresh("stray") } } } }
    }
  }

  # A task's tool is called again after the task has completed.
  drift "call_after_task" {
    operator = "revival"
    category = "lifecycle"
    names    = ["t"]

    line {
      message = { method = "tools/call", params = { _meta = { progressToken = absent() }, requestState = absent(), inputResponses = absent() } }
      edit    = "repeat"
      change  = { stream = "late", message = { id = fresh("late"), params = { _meta = { "a2a/taskId" = t } } } }
    }
    line { message = { result = { statusUpdate = { taskId = t, status = { state = "TASK_STATE_COMPLETED" } } } } }
  }

  # A run delegates again after it has finished.
  drift "task_after_run" {
    operator = "delay"
    category = "lifecycle"
    names    = ["r"]

    line {
      message = { method = "SendStreamingMessage", params = { message = { taskId = absent() } } }
      edit    = "repeat"
      change  = { stream = "late", message = { id = fresh("late"), params = { message = { messageId = fresh("late"), metadata = { "ag-ui/runId" = r } } } } }
    }
    line { message = { type = "RUN_FINISHED", runId = r } }
  }

  # A task and its tool call name where they belong.
  drift "marked" {
    operator = "changed_field"
    names    = ["r", "t"]

    line { message = { type = "RUN_STARTED", runId = r } }
    line {
      message = { method = "SendStreamingMessage" }
      change  = { message = { params = { message = { metadata = { "ag-ui/runId" = r } } } } }
    }
    line { message = { result = { task = { id = t } } } }
    line {
      message = { method = "tools/call" }
      change  = { message = { params = { _meta = { "ag-ui/runId" = r, "a2a/taskId" = t } } } }
    }
  }
}
