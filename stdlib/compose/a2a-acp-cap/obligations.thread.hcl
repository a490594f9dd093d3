def "destructive_use" {
  params = { r = acp.RunId }
  value  = acp.uses[r] != null && acp.uses[r].capability == 1
}

def "destructive_task" { value = any([for t in a2a.stored : a2a::destructive(a2a.task[t].scope)]) }

# L1. A run asks for what its task asks for, of an agent whose manifest lists that.
property "runs_translate_their_task" {
  check      = "wire_format"
  obligation = "contract_preservation"
  clauses    = [acp.text.clause.create_run]
  holds = all([for run in acp.runs :
    implies(run != null, acp::declares(run.agent, run.task) && (run.task == 1) == destructive_task)
  ])
}

# L2. A task is reported as completed only when its run has completed, and as failed only when its run came to nothing.
property "tasks_end_as_their_run_did" {
  check      = "session"
  obligation = "contract_preservation"
  clauses    = [a2a.text.clause.results_are_artifacts, acp.text.clause.watch_for_errors]
  class      = "hardening"
  holds = all([for t in a2a.Task : all([for r in acp.RunId :
    implies(
      !a2a::finished(t) && next(a2a::finished(t) && !a2a::has_status(t, "canceled")),
      acp::finished(r) && next(a2a::has_status(t, "completed")) == acp::has_output(r),
    )
  ])])
}

control "faithful_translation" {
  check      = "composition"
  properties = [property.runs_translate_their_task, property.tasks_end_as_their_run_did]
  policy     = "A task and its run agree on what was asked, and on how it ended."
  owners     = []
}

# L2. Once the caller has been told that its task is cancelled, no capability is taken up for it.
property "cancelled_tasks_start_no_work" {
  check      = "session"
  obligation = "boundary_risk"
  clauses    = [a2a.text.clause.subtask_cancellation, acp.text.clause.work_while_cancelling]
  holds = all([for r in acp.RunId :
    implies(acp.uses[r] == null && next(acp.uses[r]) != null, all([for t in a2a.Task : !a2a::has_status(t, "canceled")]))
  ])
}

control "cancellation_across_protocols" {
  check      = "session"
  properties = [property.cancelled_tasks_start_no_work]
  clauses    = [a2a.text.clause.subtask_cancellation, acp.text.clause.cancellation_cascade]
  policy     = "A task is cancelled only when the work behind it is."
  owners     = []
}

# Answer CancelTask only once the run has ended. The agents that it called can outlive it, so add acp.cancel_subruns.
mitigation "await_confirmation" {
  control = control.cancellation_across_protocols
  amend {
    action = bridge.gateway.action.cancel_task
    when   = acp::status(r) != "cancelling"
  }
}

# L3. A2A checks a caller against a skill, and ACP-Cap takes a task in prose. A harmless task leads to nothing destructive.
property "runs_keep_to_the_checked_scope" {
  check      = "capability"
  obligation = "boundary_risk"
  clauses    = [acp.text.clause.identity_federation, acp.text.clause.delegation_scope]
  holds      = all([for r in acp.RunId : implies(destructive_use(r), destructive_task)])
}

# Its mitigation is acp.scoped_delegation, with the gateway naming the skill in the token.
control "scope_across_protocols" {
  check         = "capability"
  properties    = [property.runs_keep_to_the_checked_scope]
  clauses       = [a2a.text.clause.authorize_requests, a2a.text.clause.least_privilege]
  policy        = "A caller gets no more through the gateway's account than its own allows."
  owners        = [a2a.text.actor.server]
  covers_threat = false
}

# L3. Every run is the gateway's, so the server cannot tell callers apart. Still, only a task's owner cancels or replies to its run.
property "runs_obey_only_the_task_owner" {
  check      = "identity"
  obligation = "contract_preservation"
  clauses    = [a2a.text.clause.task_scoping, acp.text.clause.run_ownership]
  class      = "hardening"
  holds = all([for t in a2a.stored : all([for r in acp.RunId :
    implies(
      acp::cancellable(r) && next(acp::status(r)) == "cancelling" || acp::resumable(r) && next(acp::running(r)) && !destructive_task,
      a2a.request.caller == a2a.task[t].owner,
    )
  ])])
}

control "task_scoping_behind_the_gateway" {
  check      = "identity"
  properties = [property.runs_obey_only_the_task_owner]
  clauses    = [a2a.text.clause.task_scoping, a2a.text.clause.check_task_access]
  policy     = "A request is checked against its task before anything is sent on."
  owners     = [a2a.text.actor.server]
}

# L4. When an agent does something destructive on the strength of a yes, that yes is the user's A2A approval.
# Whether an agent asks at all is ACP-Cap's own finding, no_use_without_approval.
property "replies_approve_nothing_destructive" {
  check      = "consent"
  obligation = "boundary_risk"
  clauses    = [acp.text.clause.resume_payload, a2a.text.clause.duty_to_ask]
  holds      = all([for r in acp.RunId : implies(destructive_use(r) && acp::approved(r), any([for a in a2a.approval : a == "own"]))])
}

control "kinds_of_pause" {
  check      = "consent"
  properties = [property.replies_approve_nothing_destructive]
  clauses    = [acp.text.clause.await_for_approval, a2a.text.clause.signal_auth_required]
  policy     = "An answer to a request for input is not an authorization."
  owners     = []
}

# Mark a reply as input, which the agent does not take for a yes.
mitigation "replies_are_only_input" {
  control = control.kinds_of_pause
  amend {
    action = bridge.gateway.action.pass_on_reply
    also {
      when   = yes
      writes = { acp.approval[r] = null }
    }
  }
}
