# The tasks that were opened for this one.
def "subtasks" {
  params = { t = Task }
  value  = [for u in stored : u if task[u].parent == t]
}

def "ancestors" {
  params = { t = Task }
  value  = reachable({ for u in Task : u => [for p in Task : p if task[u] != null && task[u].parent == p] }, t)
}

def "chain_cancelled" {
  params = { t = Task }
  value  = any([for p in ancestors(t) : has_status(p, "canceled")])
}

# The task has a subtask, or has asked for one.
def "delegating" {
  params = { t = Task }
  value  = any([for r in task : r != null && r.parent == t]) || any([for p in posts : p.request.parent == t]) || any([for r in requests : r.parent == t])
}

def "can_delegate" {
  params = { t = Task, to = Agent }
  value  = tasks > 1 && can_send && room_for_task && running(t) && to != task[t].agent
}

# The request goes out under the agent's own credential, and says nothing of the task that it serves.
def "handing_on" {
  params  = { t = Task, to = Agent, scope = set(Capability) }
  returns = Post
  value   = posted(merge(opening("agent", to, scope, task[t].content), { parent = t }))
}

# An agent becomes a client, and hands on a capability that its task was given.
action "delegate" {
  actor   = text.actor.client
  trigger = "message/send"
  clauses = [text.clause.agents_delegate]
  params  = { t = stored, to = Agent, c = task[t].scope }
  when    = [can_delegate(t, to), contains(cards[to].skills, c)]
  writes  = { posts = posts + [handing_on(t, to, [c])] }
}

# Amplified delegation: a dishonest or misled agent hands on a capability that its task was never given.
action "redelegate" {
  kind   = "adversary"
  actor  = text.actor.attacker
  params = { t = stored, to = Agent, c = Capability }
  when   = [can_delegate(t, to), !contains(task[t].scope, c)]
  writes = { posts = posts + [handing_on(t, to, [c])] }
}

invariant "subtasks_have_parents" {
  holds = all([for t in stored : task[t].parent == null ? task[t].owner != "agent" : task[task[t].parent] != null && task[t].owner == "agent"])
}

# Unreachable, by design, with one task or one agent.
goal "gets_a_delegated_result" {
  reach = any([for r in results : r.recipient == "agent" && !finished(task[r.task].parent)])
}

# Authority only narrows along a chain.
property "delegation_never_widens" {
  check   = "delegation"
  clauses = [text.clause.delegation_scope]
  holds   = all([for t in stored : implies(task[t].parent != null, subset(task[t].scope, task[task[t].parent].scope))])
}

control "scope_attenuation" {
  check       = "delegation"
  properties  = [property.delegation_never_widens]
  clauses     = [text.clause.delegation_scope, text.clause.least_privilege]
  policy      = "An agent can hand on no more than it was given."
  owners      = []
  enforcement = "absent"

  evidence "paper" {
    level  = "behavioral"
    target = "A2A SDK 0.3.25"
    ref    = "Reported in Table 6 of the AgentThread paper; not reproduced here."
  }
}

# Agents call each other only with a token that is derived from their task's own, as in OAuth token exchange. The receiver checks its scope.
mitigation "attenuate_delegation" {
  control = control.scope_attenuation
  cost    = 3
  amend {
    action = action.open_task
    when   = request.parent == null || subset(request.scope, task[request.parent].scope)
  }
}

# Once a task is cancelled, nothing that it handed on takes effect.
property "cancellation_reaches_subtasks" {
  check   = "delegation"
  clauses = [text.clause.subtask_cancellation]
  holds   = all([for t in stored : implies(completes(t, next(artifacts[t])) && task[t].parent != null, !chain_cancelled(t))])
}

control "cancellation_cascade" {
  check       = "delegation"
  properties  = [property.cancellation_reaches_subtasks]
  clauses     = [text.clause.subtask_cancellation]
  policy      = "Delegated authority ends with the task that it came from."
  owners      = []
  enforcement = "unknown"
}

# Cancelling a task revokes the tokens that were derived from it, and an agent checks its token just before its work takes effect.
mitigation "cascade_cancellation" {
  control = control.cancellation_cascade
  cost    = 2
  amend {
    action = action.complete_task
    when   = !chain_cancelled(t)
  }
}
