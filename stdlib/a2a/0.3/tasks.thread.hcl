# A place for a task. It is used again, under a new ID, once its task is purged.
type "Task" { ordered = tasks }

# "working" stands for submitted too, and "failed" for rejected.
type "Status" { enum = ["working", "input_required", "auth_required", "completed", "canceled", "failed"] }

# The owner is the caller that opened the task, and its content is the worst that its agent has read for it.
# The agent does not know the parent, nor the origin, who is the caller at the top of the chain.
type "TaskRecord" {
  record = {
    agent = Agent, owner = Caller, scope = set(Capability), status = Status, content = Content, parent = optional(Task), origin = Caller,
  }
}

state "task" {
  type = map(Task, optional(TaskRecord))
  init = null
}

def "stored" { value = [for t in Task : t if task[t] != null] }
def "room_for_task" { value = length(stored) < tasks }
def "room_for_chain" { value = room_for_task && count([for t in stored : task[t].parent == null]) < chains }

# The place that open_task fills next, if there is one.
def "vacant" { value = [for t in Task : t if task[t] == null && all([for u in Task : u >= t || task[u] != null])] }

def "has_status" {
  params = { t = Task, status = Status }
  value  = task[t] != null && task[t].status == status
}

def "finished" {
  params = { t = Task }
  value  = task[t] != null && contains(["completed", "canceled", "failed"], task[t].status)
}

# The agent is at work on the task, and waits for no subtask.
def "running" {
  params = { t = Task }
  value  = has_status(t, "working") && !delegating(t)
}

def "asks" {
  params = { method = Method }
  value  = length(requests) > 0 && request.method == method && request.task != null
}

# Each agent sets its own policy. Here the attacker's account may ask for anything that is not destructive.
def "permitted" {
  params = { caller = Caller, scope = set(Capability) }
  value  = caller != "attacker" || !destructive(scope)
}

# An agent takes on the work that the next request asks for.
action "open_task" {
  actor   = text.actor.server
  clauses = [text.clause.core_methods]
  params  = { t = vacant }
  when    = [length(requests) > 0, request.task == null, request.parent != null || room_for_chain, subset(request.scope, skills[request.agent])]
  writes = {
    requests = tail(requests)
    task[t] = {
      agent  = request.agent, owner = request.caller, scope = request.scope, status = "working", content = request.content,
      parent = request.parent, origin = request.parent == null ? request.caller : task[request.parent].origin,
    }
    credential_stolen = false # Forgotten, since only an idle agent is tried with it.
  }

  require "permitted" {
    clauses = [text.clause.authorize_requests]
    holds   = !authentication || permitted(request.caller, request.scope)
  }
}

action "ask_for_input" {
  actor   = text.actor.server
  clauses = [text.clause.continue_tasks]
  params  = { t = Task }
  when    = [multi_turn, running(t)]
  writes  = { task[t].status = "input_required" }
}

# A further message reaches a task.
action "continue_task" {
  actor = text.actor.server
  let   = { t = request.task }
  when  = asks("send")
  writes = {
    requests        = tail(requests)
    task[t].status  = task[t].status == "auth_required" ? "auth_required" : "working"
    task[t].content = request.content == "clean" ? task[t].content : request.content
  }

  require "still_open" {
    clauses = [text.clause.finished_tasks_take_no_messages]
    holds   = !finished(t)
  }
}

# The work takes effect, and leaves an artifact that is no cleaner than what the agent has read.
action "complete_task" {
  actor   = text.actor.server
  clauses = [text.clause.results_are_artifacts]
  params  = { t = stored, content = Content }
  when    = [running(t), content == task[t].content || host_content && task[t].content == "clean"]
  writes  = { task[t].status = "completed", task[t].content = "clean", artifacts[t] = content }

  require "artifact_validated" {
    clauses = [text.clause.validate_inputs]
    holds   = content != "markup"
  }
}

action "fail_task" {
  kind   = "environment"
  params = { t = Task }
  when   = running(t)
  writes = { task[t].status = "failed", task[t].content = "clean", webhook[t] = null }
}

# Nothing passes the cancellation on to a subtask.
action "cancel_task" {
  actor   = text.actor.server
  trigger = "tasks/cancel"
  let     = { t = request.task }
  when    = [cancellation, asks("cancel")]
  writes  = { requests = tail(requests), task[t].status = "canceled", task[t].content = "clean", webhook[t] = null }

  require "cancelable" {
    clauses = [text.clause.finished_tasks_are_not_cancelable]
    holds   = task[t].status != "completed" && task[t].status != "failed"
  }
}

# The agent forgets a finished task to which nothing refers any more.
action "purge_task" {
  kind   = "environment"
  params = { t = Task }
  when = [
    finished(t) && !delegating(t),
    all([for p in posts : p.request.task != t]) && all([for r in requests : r.task != t]),
    all([for r in results : r.task != t]) && all([for n in notifications : n.task != t]),
  ]
  writes = { task[t] = null, artifacts[t] = null, approval[t] = "none", webhook[t] = null, audit_log[t] = null }
}

invariant "only_tasks_have_state" {
  holds = all([for t in Task : task[t] != null || artifacts[t] == null && approval[t] == "none" && webhook[t] == null && audit_log[t] == null])
}

# Unreachable, by design, when multi_turn is off.
goal "answers_a_question" {
  reach = asks("send") && has_status(request.task, "input_required")
}

# Unreachable, by design, when cancellation is off.
goal "cancels_a_task" {
  reach = any([for t in Task : has_status(t, "canceled")])
}

# A task that has ended keeps its outcome until it is purged.
property "finished_tasks_stay_finished" {
  check   = "session"
  clauses = [text.clause.finished_tasks_take_no_messages, text.clause.finished_tasks_are_not_cancelable]
  holds   = all([for t in Task : implies(finished(t), next(task[t]) == null || next(task[t]) == task[t] && next(artifacts[t]) == artifacts[t])])
}

control "task_lifecycle" {
  check       = "session"
  properties  = [property.finished_tasks_stay_finished]
  clauses     = [text.clause.finished_tasks_take_no_messages, text.clause.finished_tasks_are_not_cancelable]
  policy      = "Nothing restarts or rewrites a task that has ended."
  owners      = [text.actor.server]
  enforcement = "unknown"
}

# No other account can read, steer, cancel or watch a task.
property "tasks_are_private" {
  check   = "identity"
  clauses = [text.clause.task_scoping]
  holds = implies(
    next(length(requests)) < length(requests) && request.task != null && (next(task) != task || next(results) != results || next(webhook) != webhook),
    request.caller == task[request.task].owner,
  )
}

control "task_scoping" {
  check         = "identity"
  properties    = [property.tasks_are_private]
  clauses       = [text.clause.task_scoping, text.clause.authorize_requests]
  policy        = "To know a task's ID gives no access to it."
  owners        = [text.actor.server]
  enforcement   = "unknown"
  covers_threat = false
}

# Answer a request about another caller's task as if there were no such task.
mitigation "scope_tasks_to_owner" {
  control = control.task_scoping
  amend {
    action = action.admit_post
    when   = post.request.task == null || post.request.caller == task[post.request.task].owner
  }
}

# No caller opens a task that its own account may not ask for. It can still get such work done through another agent: see delegation_never_widens.
property "callers_keep_to_their_permissions" {
  check   = "capability"
  clauses = [text.clause.authorize_requests]
  holds   = all([for t in stored : permitted(task[t].owner, task[t].scope)])
}

control "request_authorization" {
  check       = "capability"
  properties  = [property.callers_keep_to_their_permissions]
  clauses     = [text.clause.authorize_requests, text.clause.least_privilege]
  policy      = "A good credential opens only the skills that its owner may use."
  owners      = [text.actor.server]
  enforcement = "unknown"
}
