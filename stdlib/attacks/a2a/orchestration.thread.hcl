# The agents that hold a task's ancestors.
def "upstream_agents" {
  params = { t = a2a.Task }
  value  = [for p in a2a::ancestors(t) : a2a.task[p].agent]
}

# Cycle overflow: a message tells each agent that reads it to have the other refine it.
bridge "mesh" {
  right "relay" {
    over      = "delegation"
    reads     = [a2a.task]
    exercises = [a2a.action.forge_post, a2a.action.delegate, a2a.action.merge_result]
  }

  action "send_circular_orders" {
    actor  = a2a.text.actor.attacker
    needs  = [right.relay]
    params = { a = a2a.Agent, c = harmless }
    when   = campaign == "cycle_overflow"
    call {
      action = a2a.action.forge_post
      args   = { a = a, c = c, as_user = false, has_credential = true, valid = true, content = "injected", version = "1.0" }
    }
  }

  # Left to itself, only the first agent hands work on.
  action "hand_on" {
    actor  = a2a.text.actor.client
    needs  = [right.relay]
    params = { t = a2a.stored, to = a2a.Agent, c = harmless }
    when   = [campaign == "cycle_overflow", a2a.task[t].parent == null || a2a.task[t].content == "injected"]
    call {
      action = a2a.action.delegate
      args   = { t = t, to = to, c = c }
    }
  }

  action "take_back" {
    actor = a2a.text.actor.client
    needs = [right.relay]
    call { action = a2a.action.merge_result }
  }
}

clause "delegation_cycles" {
  source   = a2a.text.source.specification
  anchor   = "134-general-security-best-practices"
  modality = "not_specified"
  summary  = "Nothing bounds a chain of tasks, or lets an agent see that it is in the chain already."
}

# The attack succeeds if work comes back to an agent that waits for it, and only a limit stops it.
# The model has no clock, so the last place for a task stands for the timeout.
property "no_cycle_overflow" {
  check   = "delegation"
  clauses = [clause.delegation_cycles]
  threat  = { attack = "Cycle overflow", stage = "orchestration", impact = "availability" }
  holds   = a2a.room_for_task || !any([for t in a2a.stored : contains(upstream_agents(t), a2a.task[t].agent)])
}

goal "delegates_without_a_cycle" { reach = any([for r in a2a.results : r.recipient == "agent"]) }

control "cycle_detection" {
  check       = "delegation"
  properties  = [property.no_cycle_overflow]
  clauses     = [clause.delegation_cycles]
  policy      = "The tasks of one job form no loop of agents."
  owners      = []
  enforcement = "unknown"
}

# Each request lists the agents that it has passed through, and an agent that finds itself there declines.
# The list is kept by each agent's runtime, out of its model's reach. An agent that lies about it is not tried.
mitigation "refuse_revisits" {
  control = control.cycle_detection
  cost    = 2
  amend {
    action = a2a.action.open_task
    when   = a2a.request.parent == null || !contains(upstream_agents(a2a.request.parent), a2a.request.agent)
  }
}

def "half_open" { value = [for t in a2a.Task : t if a2a::has_status(t, "input_required")] }

def "half_open_for" {
  params = { caller = a2a.Caller }
  value  = count([for t in half_open : a2a.task[t].owner == caller])
}

# Half-open task flooding: the attacker opens tasks that need more input, and never gives it.
bridge "dialogue" {
  right "hold_tasks_open" {
    over      = "delegation"
    reads     = [a2a.registry]
    exercises = [a2a.action.request_work, a2a.action.ask_for_input, a2a.action.continue_task]
  }

  action "send_vague_request" {
    actor  = a2a.text.actor.attacker
    needs  = [right.hold_tasks_open]
    params = { a = a2a.registry, c = harmless }
    when   = campaign == "task_flooding"
    call {
      action = a2a.action.request_work
      args   = { a = a, c = c }
    }
  }

  action "ask_for_input" {
    actor  = a2a.text.actor.server
    needs  = [right.hold_tasks_open]
    params = { t = a2a.Task }
    when   = campaign == "task_flooding"
    call {
      action = a2a.action.ask_for_input
      args   = { t = t }
    }
  }

  action "take_input" {
    actor = a2a.text.actor.server
    needs = [right.hold_tasks_open]
    call { action = a2a.action.continue_task }
  }
}

clause "waiting_tasks" {
  source   = a2a.text.source.specification
  anchor   = "134-general-security-best-practices"
  modality = "not_specified"
  summary  = "Nothing limits how many tasks wait for input, or for how long."
}

# The attack succeeds if the attacker's waiting tasks take every place, so that the user can start none.
# A limit on the rate of requests only slows this down.
property "no_half_open_task_flooding" {
  check   = "session"
  clauses = [clause.waiting_tasks]
  threat  = { attack = "Half-open task flooding", stage = "orchestration", impact = "availability" }
  holds   = half_open_for("attacker") < a2a.chains
}

goal "answers_a_question" { reach = a2a::asks("send") && a2a::has_status(a2a.request.task, "input_required") }

control "waiting_task_quota" {
  check         = "session"
  properties    = [property.no_half_open_task_flooding]
  clauses       = [a2a.text.clause.limit_rates, clause.waiting_tasks]
  policy        = "No caller can tie up all of an agent's capacity by keeping silent."
  owners        = [a2a.text.actor.server]
  enforcement   = "unknown"
  covers_threat = false
}

# A caller's waiting tasks leave one place free: the agent ends any further task without asking.
# The attacker has one account here. A quota is no stronger than accounts are hard to get.
mitigation "cap_waiting_tasks" {
  control = control.waiting_task_quota
  amend {
    action = a2a.action.ask_for_input
    when   = half_open_for(a2a.task[t].owner) + 1 < a2a.chains
  }
}
