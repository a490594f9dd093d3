# The credential that stands for the user's approval. An agent's "own" is one that it asked for; a "borrowed" one was meant for another.
type "Approval" { enum = ["none", "own", "borrowed"] }

state "approval" {
  type = map(Task, Approval)
  init = "none"
}

# An agent stops to ask before destructive work. Nothing makes it.
action "request_approval" {
  actor   = text.actor.server
  clauses = [text.clause.signal_auth_required, text.clause.explain_auth_required]
  params  = { t = Task }
  when    = [in_task_authorization, running(t), destructive(task[t].scope), approval[t] == "none"]
  writes  = { task[t].status = "auth_required" }
}

# The user agrees, and the task's client passes the credential on in a message. For a subtask, that client is another agent.
action "approve_task" {
  kind    = "environment"
  actor   = text.actor.user
  clauses = [text.clause.in_task_credentials_in_messages]
  params  = { t = Task }
  when    = [in_task_authorization, has_status(t, "auth_required"), task[t].origin == "user", !chain_cancelled(t)]
  writes  = { approval[t] = "own", task[t].status = "working" }
}

# An agent in the middle keeps the credential that passed through it, to present for destructive work of its own.
action "borrow_approval" {
  kind   = "adversary"
  actor  = text.actor.attacker
  params = { t = Task }
  when = [
    in_task_authorization && has_status(t, "working") && approval[t] == "none" && destructive(task[t].scope),
    any([for u in subtasks(t) : approval[u] == "own"]),
  ]
  writes = { approval[t] = "borrowed" }
}

# Unreachable, by design, with one capability.
goal "completes_destructive_work" {
  reach = any([for t in Task : has_status(t, "completed") && destructive(task[t].scope)])
}

# Unreachable, by design, with one task, one agent or one capability, or when in_task_authorization is off.
goal "approves_a_subtask" {
  reach = any([for t in stored : task[t].parent != null && approval[t] == "own"])
}

# Nothing destructive is done for a task unless the user was asked about it.
property "destructive_work_is_approved" {
  check   = "consent"
  clauses = [text.clause.duty_to_ask]
  holds   = all([for t in stored : implies(completes(t, next(artifacts[t])) && destructive(task[t].scope), approval[t] == "own")])
}

control "user_approval" {
  check       = "consent"
  properties  = [property.destructive_work_is_approved]
  clauses     = [text.clause.duty_to_ask, text.clause.guide_guard_sensitive_actions, text.clause.guide_signal_input_required]
  policy      = "The user decides on each destructive action, however far down the chain it lies."
  owners      = []
  enforcement = "absent"

  evidence "paper" {
    level  = "behavioral"
    target = "A2A SDK 0.3.25"
    ref    = "Reported in Table 6 of the AgentThread paper; not reproduced here."
  }
}

mitigation "approve_destructive_work" {
  control = control.user_approval
  amend {
    action = action.complete_task
    when   = !destructive(task[t].scope) || approval[t] == "own"
  }
}

# A credential that passes through other agents works only for the one that asked for it.
property "approvals_serve_their_asker" {
  check   = "delegation"
  clauses = [text.clause.in_task_credential_binding]
  holds   = all([for t in Task : implies(completes(t, next(artifacts[t])), approval[t] != "borrowed")])
}

control "approval_binding" {
  check       = "delegation"
  properties  = [property.approvals_serve_their_asker]
  clauses     = [text.clause.in_task_credential_binding]
  policy      = "To carry a credential is not to be able to use it."
  owners      = []
  enforcement = "unknown"
}

# Make the credential out to the agent that asked for it.
mitigation "bind_approvals" {
  control = control.approval_binding
  cost    = 2
  amend {
    action = action.complete_task
    when   = approval[t] != "borrowed"
  }
}

# A credential that was given for one task is of no use once that task has ended.
property "approvals_end_with_task" {
  check   = "credential"
  clauses = [text.clause.in_task_credential_lifetime]
  holds   = all([for t in Task : implies(finished(t), approval[t] == "none")])
}

control "approval_lifetime" {
  check       = "credential"
  properties  = [property.approvals_end_with_task]
  clauses     = [text.clause.in_task_credential_lifetime]
  policy      = "The end of a task revokes the credentials that it was given."
  owners      = []
  enforcement = "unknown"
}

mitigation "revoke_on_finish" {
  control = control.approval_lifetime
  amend {
    action = action.complete_task
    writes = { approval[t] = "none" }
  }
  amend {
    action = action.fail_task
    writes = { approval[t] = "none" }
  }
  amend {
    action = action.cancel_task
    writes = { approval[request.task] = "none" }
  }
}
