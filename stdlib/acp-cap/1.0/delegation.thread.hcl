# A run that one agent has started at another. The protocol does not tie it to the run that it serves.
type "Subrun" { record = { agent = Agent, task = Capability } }

# The chain of calls under each run, innermost first. Each caller waits for its answer, and all share the run's context.
state "subruns" {
  type = map(RunId, list(Subrun, max(1, agents - 1)))
  init = []
}

def "delegated" {
  params = { r = RunId }
  value  = length(subruns[r]) > 0
}

# The agent whose turn it is, and what it was asked for.
def "worker" {
  params  = { r = RunId }
  returns = Subrun
  value   = delegated(r) ? head(subruns[r]) : { agent = runs[r].agent, task = runs[r].task }
}

# An agent hands its task to one that lists the capability. If it has read orders, or was tampered with, it asks for anything.
action "call_agent" {
  actor   = text.actor.agent
  trigger = "POST /runs"
  clauses = [text.clause.agents_are_clients, text.clause.route_to_specialists]
  params  = { r = RunId, a = Agent, task = Capability }
  when = [
    running(r) || delegated(r),
    uses[r] == null && declares(a, task),
    a != runs[r].agent && all([for s in subruns[r] : s.agent != a]),
    steered(r) || cloaked != null && cloaked.agent == worker(r).agent || task == worker(r).task && !declined(r),
  ]
  writes = { subruns[r] = [{ agent = a, task = task }] + subruns[r] }
}

# The innermost run ends, in whatever way.
action "end_subrun" {
  actor   = text.actor.agent
  clauses = [text.clause.complete_run, text.clause.fail_run]
  params  = { r = RunId }
  when    = [delegated(r), uses[r] == null]
  writes  = { subruns[r] = tail(subruns[r]) }
}

invariant "the_worker_acts" {
  holds = [for r, u in uses : u == null || !delegated(r) || u.agent == worker(r).agent]
}

goal "routes_to_a_specialist" {
  reach = agents == 1 || any([for r in RunId : delegated(r) && uses[r] != null])
}

# Calling another agent gains nothing that the run was not asked for and that its own agent lacks.
property "delegation_does_not_amplify" {
  check   = "delegation"
  clauses = [text.clause.delegation_scope]
  holds = all([for r, u in uses :
    implies(u != null && u.agent != runs[r].agent, u.capability == runs[r].task || declares(runs[r].agent, u.capability))
  ])
}

control "delegation_scope" {
  check       = "delegation"
  properties  = [property.delegation_does_not_amplify]
  clauses     = [text.clause.downstream_tools, text.clause.delegation_scope]
  policy      = "Authority does not grow along a chain of agents."
  owners      = []
  enforcement = "unknown"
}

# The client names its task in a token that travels with every call, and the server holds called agents to it.
mitigation "scoped_delegation" {
  control = control.delegation_scope
  cost    = 3
  amend {
    action = action.use_capability
    when   = !delegated(r) || c == runs[r].task
  }
}

# When a run has been cancelled or has failed, the agents that it called start nothing more.
property "subruns_end_with_their_parent" {
  check   = "session"
  clauses = [text.clause.cancellation_cascade]
  holds   = all([for r in RunId : implies(uses[r] == null && next(uses[r]) != null && delegated(r), !finished(r))])
}

control "cancellation_cascade" {
  check       = "session"
  properties  = [property.subruns_end_with_their_parent]
  clauses     = [text.clause.cancellation_cascade]
  policy      = "The end of a run ends the runs that it started."
  owners      = []
  enforcement = "unknown"
}

# Before a run ends, cancel the runs under it and wait until they confirm.
mitigation "cancel_subruns" {
  control = control.cancellation_cascade
  amend {
    action = action.confirm_cancellation
    when   = uses[r] == null
    writes = { subruns[r] = [] }
  }
  amend {
    action = action.fail_run
    when   = uses[r] == null
    writes = { subruns[r] = [] }
  }
}
