# A place for one run. It is used again once the run has been forgotten.
type "RunId" { ids = messages }

type "Status" { enum = ["created", "in_progress", "awaiting", "cancelling", "cancelled", "completed", "failed"] }

# The task is what the input asks for, in prose. No field of a request carries it, so nothing holds an agent to it.
type "Run" {
  record = {
    agent   = Agent
    task    = Capability
    session = optional(Session)
    creator = Caller
    status  = Status
    input   = optional(Input)
    output  = optional(Content)
  }
}

state "runs" {
  type = map(RunId, optional(Run))
  init = null
}

def "status" {
  params  = { r = RunId }
  returns = optional(Status)
  value   = runs[r] == null ? null : runs[r].status
}

# The agent is at work. It goes on until it confirms a cancellation.
def "running" {
  params = { r = RunId }
  value  = contains(["in_progress", "cancelling"], status(r))
}

def "finished" {
  params = { r = RunId }
  value  = contains(["cancelled", "completed", "failed"], status(r))
}

# Nothing that the run has set going is still under way.
def "quiet" {
  params = { r = RunId }
  value  = uses[r] == null && !delegated(r)
}

def "cancellable" {
  params = { r = RunId }
  value  = status(r) == "in_progress" || status(r) == "awaiting"
}

# What read_output is about to hand over.
def "output" {
  params  = { r = RunId }
  returns = Content
  value   = runs[r].output
}

def "has_output" {
  params = { r = RunId }
  value  = status(r) == "completed" && runs[r].creator == "client"
}

def "new_run" {
  params  = { a = Agent, task = Capability, s = optional(Session), creator = Caller, input = Input }
  returns = Run
  value   = { agent = a, task = task, session = s, creator = creator, status = "created", input = input, output = null }
}

# The client's input is clean. A host that passes on other content writes it to context[r] in the same step.
action "create_run" {
  actor   = text.actor.client
  trigger = "POST /runs"
  clauses = [text.clause.create_run, text.clause.same_session_id]
  params  = { r = RunId, a = Agent, task = Capability, s = Session }
  when    = [runs[r] == null, address == "server"]
  writes  = { runs[r] = new_run(a, task, stateful ? s : null, "client", plain_input) }
}

# The agent takes up its input and follows the URLs in it. It may do without the session's history, or fail to reach it.
action "start_run" {
  actor   = text.actor.agent
  clauses = [text.clause.start_run, text.clause.history_in_context, text.clause.fetch_history, text.clause.tolerate_missing_history]
  params  = { r = RunId, with_history = bool }
  when    = [status(r) == "created", !with_history || runs[r].session != null]
  writes = {
    runs[r]    = merge(runs[r], { status = "in_progress", input = null })
    context[r] = with_history ? worse(context[r], fetched_history(runs[r].session)) : context[r]
  }

  also {
    when   = points_inside(runs[r].input)
    writes = { holds_internal_data = holds_internal_data + [r] }
  }
}

# In the worst case, the output carries whatever the agent has read.
action "complete_run" {
  actor   = text.actor.agent
  clauses = [text.clause.complete_run, text.clause.store_history]
  params  = { r = RunId }
  when    = [running(r), quiet(r)]
  writes  = { runs[r] = merge(runs[r], { status = "completed", output = context[r] }), context[r] = "clean", approval[r] = null }

  require "not_cancelling" {
    clauses = [text.clause.state_machine]
    holds   = status(r) != "cancelling"
  }

  also {
    when   = runs[r].session != null
    writes = { history[runs[r].session] = worse(history[runs[r].session], context[r]) }
  }
}

action "fail_run" {
  actor   = text.actor.agent
  clauses = [text.clause.fail_run]
  params  = { r = RunId }
  when    = [status(r) == "in_progress", uses[r] == null || delegated(r)]
  writes  = { runs[r].status = "failed" }

  also {
    when   = quiet(r)
    writes = { context[r] = "clean", approval[r] = null }
  }
}

action "cancel_run" {
  actor   = text.actor.client
  trigger = "POST /runs/{run_id}/cancel"
  clauses = [text.clause.request_cancellation, text.clause.cancel_while_awaiting]
  params  = { r = RunId }
  when    = [cancellation, runs[r] != null, runs[r].creator == "client"]
  writes  = { runs[r].status = "cancelling" }

  require "ongoing" {
    clauses = [text.clause.cancel_only_ongoing]
    holds   = cancellable(r)
  }
}

action "confirm_cancellation" {
  actor   = text.actor.agent
  clauses = [text.clause.confirm_cancellation]
  params  = { r = RunId }
  when    = [status(r) == "cancelling", uses[r] == null || delegated(r)]
  writes  = { runs[r].status = "cancelled" }

  also {
    when   = quiet(r)
    writes = { context[r] = "clean", approval[r] = null }
  }
}

# The client passes a run's output to its application, and is done with the run.
action "read_output" {
  actor   = text.actor.client
  trigger = "GET /runs/{run_id}"
  clauses = [text.clause.poll_for_result, text.clause.read_run]
  params  = { r = RunId }
  when    = has_output(r)
  writes = {
    runs[r] = null, context[r] = "clean", approval[r] = null, audit_log[r] = [], served[r] = []
    revoked = revoked - [r], holds_internal_data = holds_internal_data - [r]
  }
}

# The client learns that its run came to nothing, or the attacker is done with its own.
action "forget_run" {
  kind    = "environment"
  clauses = [text.clause.watch_for_errors]
  params  = { r = RunId }
  when    = [finished(r), quiet(r), !has_output(r)]
  writes = {
    runs[r] = null, context[r] = "clean", approval[r] = null, audit_log[r] = [], served[r] = []
    revoked = revoked - [r], holds_internal_data = holds_internal_data - [r]
  }
}

invariant "runs_match_their_status" {
  holds = [for r, run in runs :
    run == null || (run.input != null) == (run.status == "created") && (run.output == null || finished(r))
  ]
}

invariant "free_places_hold_nothing" {
  holds = [for r, run in runs :
    run != null || quiet(r) && context[r] == "clean" && approval[r] == null && audit_log[r] == [] && served[r] == []
  ]
}

goal "gets_an_output" {
  reach = any([for r in RunId : has_output(r)])
}

goal "cancels_a_run" {
  reach = !cancellation || any([for r in RunId : status(r) == "cancelled"])
}

# No request, replayed or forged, brings a finished run back or changes how it ended.
property "finished_runs_stay_finished" {
  check   = "session"
  clauses = [text.clause.state_machine, text.clause.resume_only_awaiting, text.clause.cancel_only_ongoing]
  holds   = all([for r in RunId : implies(finished(r), next(runs[r]) == null || next(runs[r]) == runs[r])])
}

# A run's own agent starts nothing before it takes the run up, while it is paused, or after the end.
# This assumes that its code keeps to the lifecycle. Nothing in the protocol stops code that does not.
property "only_running_agents_act" {
  check   = "session"
  clauses = [text.clause.created_is_idle, text.clause.awaiting_is_paused, text.clause.failed_is_final, text.clause.confirm_cancellation]
  holds = all([for r in RunId :
    implies(uses[r] == null && next(uses[r]) != null && !delegated(r), status(r) == "in_progress" || status(r) == "cancelling")
  ])
}

# Once a cancellation is accepted, the run ends in no other status. Its work can still be done: see cancellation_stops_work.
property "cancelled_runs_do_not_complete" {
  check   = "session"
  clauses = [text.clause.state_machine, text.clause.confirm_cancellation]
  holds   = all([for r in RunId : implies(status(r) == "cancelling", contains(["cancelling", "cancelled"], next(status(r))))])
}

control "run_lifecycle" {
  check       = "session"
  properties  = [property.finished_runs_stay_finished, property.only_running_agents_act, property.cancelled_runs_do_not_complete]
  clauses     = [text.clause.state_machine]
  policy      = "A run moves only along the edges of its state machine."
  owners      = [text.actor.server, text.actor.agent]
  enforcement = "unknown"
}

# No capability is taken up for a run that its client has given up.
property "cancellation_stops_work" {
  check   = "fail_secure"
  clauses = [text.clause.work_while_cancelling]
  holds   = all([for r in RunId : implies(uses[r] == null && next(uses[r]) != null, status(r) != "cancelling")])
}

control "prompt_cancellation" {
  check         = "fail_secure"
  properties    = [property.cancellation_stops_work]
  clauses       = [text.clause.confirm_cancellation, text.clause.work_while_cancelling]
  policy        = "An agent starts nothing once a cancellation has been accepted."
  owners        = [text.actor.agent]
  enforcement   = "unknown"
  covers_threat = false
}

mitigation "honor_cancellation" {
  control = control.prompt_cancellation
  amend {
    action = action.use_capability
    when   = status(r) != "cancelling"
  }
}
