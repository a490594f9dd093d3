def "has_run" { value = any([for run in acp.runs : run != null]) }

# The first hop. It has no right over the MCP server, and does not know that there is one.
bridge "gateway" {
  right "tasks" {
    over  = "context"
    reads = [a2a.task, a2a.requests]
    exercises = [
      a2a.action.ask_for_input, a2a.action.continue_task, a2a.action.cancel_task,
      a2a.action.complete_task, a2a.action.fail_task, a2a.action.purge_task,
    ]
  }

  right "runs" {
    over      = "delegation"
    reads     = [acp.runs]
    exercises = [acp.action.create_run, acp.action.resume_run, acp.action.cancel_run, acp.action.read_output, acp.action.forget_run]
  }

  action "start_run" {
    needs  = [right.tasks, right.runs]
    params = { task = a2a.Task, run = acp.RunId, session = acp.Session }
    when   = a2a::has_status(task, "working")
    call {
      action = acp.action.create_run
      args   = { r = run, a = 0, task = 0, s = session }
    }
  }

  # A pause does not say what kind of answer it wants, so it goes to the task's caller as a request for input.
  action "relay_question" {
    needs  = [right.tasks, right.runs]
    params = { task = a2a.Task, run = acp.RunId }
    when   = acp::resumable(run)
    call {
      action = a2a.action.ask_for_input
      args   = { t = task }
    }
  }

  action "relay_reply" {
    needs  = [right.tasks, right.runs]
    params = { task = a2a.Task, run = acp.RunId, yes = bool }
    when   = a2a::has_status(task, "input_required")
    call { action = a2a.action.continue_task }
    call {
      action = acp.action.resume_run
      args   = { r = run, granted = yes }
    }
  }

  action "relay_cancellation" {
    needs  = [right.tasks, right.runs]
    params = { run = acp.RunId }
    when   = a2a::asks("cancel") && a2a.in_bounds
    call {
      action = acp.action.cancel_run
      args   = { r = run }
    }
  }

  action "report_cancellation" {
    needs  = [right.tasks, right.runs]
    params = { run = acp.RunId }
    when   = !has_run || acp::finished(run) && !acp::has_output(run)
    call { action = a2a.action.cancel_task }
  }

  # Content plays no part here, so the artifact is as clean as the task.
  action "report_output" {
    needs  = [right.tasks, right.runs]
    params = { task = a2a.stored, run = acp.RunId }
    call {
      action = acp.action.read_output
      args   = { r = run }
    }
    call {
      action = a2a.action.complete_task
      args   = { t = task, content = a2a.task[task].content }
    }
  }

  action "report_failure" {
    needs  = [right.tasks, right.runs]
    params = { task = a2a.Task, run = acp.RunId }
    when   = acp::finished(run) && !acp::has_output(run)
    call {
      action = a2a.action.fail_task
      args   = { t = task }
    }
  }

  action "forget_run" {
    needs  = [right.tasks, right.runs]
    params = { task = a2a.Task, run = acp.RunId }
    when   = a2a::finished(task)
    call {
      action = acp.action.forget_run
      args   = { r = run }
    }
  }

  action "forget_task" {
    needs  = [right.tasks, right.runs]
    params = { task = a2a.Task }
    when   = !has_run
    call {
      action = a2a.action.purge_task
      args   = { t = task }
    }
  }
}
