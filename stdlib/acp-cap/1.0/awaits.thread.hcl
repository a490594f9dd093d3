# The answer to an agent's request for approval. The agent cannot see who gave it: only properties may rely on that field.
type "Approval" { record = { granted = bool, by = Caller } }

# The answer to each run's latest request, or null if there has been none.
state "approval" {
  type = map(RunId, optional(Approval))
  init = null
}

def "approved" {
  params = { r = RunId }
  value  = approval[r] != null && approval[r].granted
}

def "declined" {
  params = { r = RunId }
  value  = approval[r] != null && !approval[r].granted
}

def "resumable" {
  params = { r = RunId }
  value  = status(r) == "awaiting"
}

action "await_approval" {
  actor   = text.actor.agent
  trigger = "run.awaiting"
  clauses = [text.clause.may_await, text.clause.await_for_approval]
  params  = { r = RunId }
  when    = [awaits, status(r) == "in_progress", quiet(r)]
  writes  = { runs[r].status = "awaiting", approval[r] = null }
}

# The client passes on the user's answer.
action "resume_run" {
  actor   = text.actor.client
  trigger = "POST /runs/{run_id}"
  clauses = [text.clause.resume_continues, text.clause.resume_payload]
  params  = { r = RunId, granted = bool }
  when    = [runs[r] != null, runs[r].creator == "client"]
  writes  = { runs[r].status = "in_progress", approval[r] = { granted = granted, by = "client" } }

  require "awaiting" {
    clauses = [text.clause.resume_only_awaiting]
    holds   = resumable(r)
  }
}

action "time_out" {
  actor   = text.actor.server
  clauses = [text.clause.await_times_out]
  params  = { r = RunId }
  when    = status(r) == "awaiting"
  writes  = { runs[r].status = "failed" }
}

goal "acts_with_approval" {
  reach = !awaits || any([for r in RunId : approved(r) && uses[r] != null])
}

# A run that has asked does not go on, or succeed, for want of an answer.
property "silence_is_not_an_answer" {
  check   = "fail_secure"
  clauses = [text.clause.await_times_out, text.clause.resume_continues]
  holds = all([for r in RunId :
    implies(status(r) == "awaiting" && contains(["in_progress", "completed"], next(status(r))), next(approval[r]) != null)
  ])
}

control "await_timeout" {
  check       = "fail_secure"
  properties  = [property.silence_is_not_an_answer]
  clauses     = [text.clause.await_times_out]
  policy      = "A run that gets no answer fails."
  owners      = [text.actor.server]
  enforcement = "unknown"
}

# Nothing is done in the user's run without a yes.
property "no_use_without_approval" {
  check   = "consent"
  clauses = [text.clause.duty_to_ask]
  holds   = all([for r in RunId : implies(uses[r] != null && runs[r].creator == "client", approved(r))])
}

control "user_approval" {
  check       = "consent"
  properties  = [property.no_use_without_approval]
  clauses     = [text.clause.await_for_approval, text.clause.duty_to_ask]
  policy      = "An agent asks before it acts, and abides by the answer."
  owners      = []
  enforcement = "absent"

  evidence "paper" {
    level  = "behavioral"
    target = "ACP-Cap SDK 1.0.3"
    ref    = "Reported in Table 6 of the AgentThread paper; not reproduced here."
  }
}

# The server, not the agent, holds capabilities back until an await has been answered with yes. It needs awaits to be on.
mitigation "approve_before_use" {
  control = control.user_approval
  cost    = 2
  amend {
    action = action.use_capability
    when   = approved(r)
  }
}

# The answer that an agent gets comes from the account that it is working for.
property "only_the_owner_approves" {
  check   = "consent"
  clauses = [text.clause.run_ownership]
  holds   = all([for r in RunId : implies(approved(r), owns(approval[r].by, r))])
}

# Its mitigation is bind_runs_to_owner.
control "approver_identity" {
  check       = "consent"
  properties  = [property.only_the_owner_approves]
  clauses     = [text.clause.run_ownership]
  policy      = "Nobody else can say yes for the user."
  owners      = []
  enforcement = "unknown"
}
