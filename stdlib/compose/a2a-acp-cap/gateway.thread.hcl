# A gateway that offers the agents of an ACP-Cap server as the skills of one A2A agent.
#
# It checks each caller as A2A asks, and then starts a run under its own account. One skill is harmless and open to every
# account; the other is destructive. ACP-Cap has one kind of pause where A2A has two, so the gateway goes by the skill:
# a destructive task asks for authorization, and any other asks for input.
#
# Only the gateway can reach the ACP-Cap server. What holds here depends on that, for the server itself lets any caller
# resume or cancel any run. It serves one task at a time, so mixing up two is not tried. Also left out: forged cards and
# manifests, stolen credentials, orders in what a capability reads, push notifications and sessions.
model "a2a_acp_cap" { title = "An A2A gateway to ACP-Cap agents" }

# The attacker has an account of its own, and knows every task's ID.
import "a2a" {
  from = "std/a2a/1.0"
  with = { agents = 1, tasks = 1, established = true, push_notifications = false }
  free = [
    "send_message", "follow_up", "admit_post", "refuse_post", "refuse_request", "open_task", "approve_task",
    "get_task", "read_result", "discard_result", "request_work", "forge_post", "probe_task",
  ]
}

# Agent 0 has the harmless capability and agent 1 the destructive one. Each can call the other.
import "acp" {
  from = "std/acp-cap/1.0"
  with = { established = true, exposed = false, stateful = false }
  free = [
    "start_run", "use_capability", "finish_use", "call_agent", "end_subrun",
    "await_approval", "time_out", "complete_run", "fail_run", "confirm_cancellation",
  ]
}

# The gateway has put the run's question to the task's caller, and has yet to pass an answer back.
state "asked" {
  type = bool
  init = false
}

# The capability that stands for a task's skill, and the number of the agent that has it.
def "counterpart" {
  params  = { t = a2a.Task }
  returns = acp.Capability
  value   = a2a::destructive(a2a.task[t].scope) ? 1 : 0
}

def "no_run" { value = all([for run in acp.runs : run == null]) }

bridge "gateway" {
  right "see_tasks" {
    over  = "context"
    reads = [a2a.task, a2a.requests, a2a.approval]
  }

  right "see_runs" {
    over  = "context"
    reads = [acp.runs]
  }

  right "start" {
    over      = "delegation"
    exercises = [acp.action.create_run]
  }

  right "prompt" {
    over   = "context"
    writes = [acp.context]
  }

  right "ask" {
    over      = "consent"
    exercises = [a2a.action.ask_for_input, a2a.action.request_approval]
  }

  right "answer" {
    over      = "consent"
    exercises = [a2a.action.continue_task, acp.action.resume_run]
  }

  right "cancel" {
    over      = "delegation"
    exercises = [a2a.action.cancel_task, acp.action.cancel_run]
  }

  right "report" {
    over      = "context"
    exercises = [a2a.action.complete_task, a2a.action.fail_task, a2a.action.purge_task, acp.action.read_output, acp.action.forget_run]
  }

  # The caller's message becomes the run's input. The scope that A2A checked becomes a choice of agent, and no more.
  action "start_run" {
    needs  = [right.see_tasks, right.start, right.prompt]
    params = { t = a2a.stored, r = acp.RunId, s = acp.Session }
    when   = a2a::has_status(t, "working")
    writes = { acp.context[r] = a2a.task[t].content }
    call {
      action = acp.action.create_run
      args   = { r = r, a = counterpart(t), task = counterpart(t), s = s }
    }
  }

  action "ask_for_input" {
    needs  = [right.see_tasks, right.see_runs, right.ask]
    params = { t = a2a.stored, r = acp.RunId }
    when   = [acp::resumable(r), counterpart(t) == 0]
    writes = { asked = true }
    call {
      action = a2a.action.ask_for_input
      args   = { t = t }
    }
  }

  # The reply resumes the run, and its words reach the agent.
  action "pass_on_reply" {
    needs  = [right.see_tasks, right.answer, right.prompt]
    params = { t = a2a.stored, r = acp.RunId, yes = bool }
    when   = [a2a::has_status(t, "input_required"), a2a::asks("send")]
    writes = { asked = false, acp.context[r] = acp::worse(acp.context[r], a2a.request.content) }
    call { action = a2a.action.continue_task }
    call {
      action = acp.action.resume_run
      args   = { r = r, granted = yes }
    }
  }

  action "ask_for_approval" {
    needs  = [right.see_runs, right.ask]
    params = { t = a2a.Task, r = acp.RunId }
    when   = acp::resumable(r)
    writes = { asked = true }
    call {
      action = a2a.action.request_approval
      args   = { t = t }
    }
  }

  action "pass_on_approval" {
    needs  = [right.see_tasks, right.answer]
    params = { t = a2a.Task, r = acp.RunId }
    when   = [asked, a2a.approval[t] == "own"]
    writes = { asked = false }
    call {
      action = acp.action.resume_run
      args   = { r = r, granted = true }
    }
  }

  action "cancel_run" {
    needs  = [right.see_tasks, right.cancel]
    params = { r = acp.RunId }
    when   = [a2a::asks("cancel"), a2a.in_bounds]
    call {
      action = acp.action.cancel_run
      args   = { r = r }
    }
  }

  # A2A has no status for a cancellation that is under way. The gateway answers once the server has accepted it.
  action "cancel_task" {
    needs  = [right.see_runs, right.cancel]
    params = { r = acp.RunId }
    when   = no_run || acp::status(r) == "cancelling" || acp::finished(r) && !acp::has_output(r)
    call { action = a2a.action.cancel_task }
  }

  action "complete_task" {
    needs  = [right.see_runs, right.report]
    params = { t = a2a.Task, r = acp.RunId }
    when   = acp::has_output(r)
    call {
      action = a2a.action.complete_task
      args   = { t = t, content = acp::output(r) }
    }
    call {
      action = acp.action.read_output
      args   = { r = r }
    }
  }

  action "fail_task" {
    needs  = [right.see_runs, right.report]
    params = { t = a2a.Task, r = acp.RunId }
    when   = [acp::finished(r), !acp::has_output(r)]
    call {
      action = a2a.action.fail_task
      args   = { t = t }
    }
  }

  action "forget_run" {
    needs  = [right.see_tasks, right.report]
    params = { t = a2a.Task, r = acp.RunId }
    when   = a2a::finished(t)
    writes = { asked = false }
    call {
      action = acp.action.forget_run
      args   = { r = r }
    }
  }

  action "forget_task" {
    needs  = [right.see_runs, right.report]
    params = { t = a2a.Task }
    when   = no_run
    call {
      action = a2a.action.purge_task
      args   = { t = t }
    }
  }
}

invariant "runs_have_a_task" { holds = no_run || a2a.stored != [] }

invariant "paused_tasks_were_asked" {
  holds = [for t in a2a.stored : implies(contains(["input_required", "auth_required"], a2a.task[t].status), asked)]
}

goal "returns_a_result" { reach = any([for result in a2a.results : result.recipient == "user"]) }

goal "does_harmless_work" {
  reach = any([for r in acp.RunId : acp.uses[r] == { agent = 0, capability = 0 } && acp.runs[r].task == 0])
}

goal "passes_on_a_refusal" { reach = any([for r in acp.RunId : acp::declined(r)]) }

goal "does_approved_destructive_work" {
  reach = any([for r in acp.RunId : acp::approved(r) && acp.uses[r] == { agent = 1, capability = 1 }])
}

goal "cancels_a_task_and_its_run" {
  reach = any([for t in a2a.Task : a2a::has_status(t, "canceled")]) && any([for r in acp.RunId : acp::status(r) == "cancelled"])
}
