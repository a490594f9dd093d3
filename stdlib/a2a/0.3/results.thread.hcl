# An artifact on its way to a caller. The recipient cannot see whether it is forged.
type "Result" { record = { task = Task, recipient = Caller, content = Content, forged = bool } }

# What each completed task has produced.
state "artifacts" {
  type = map(Task, optional(Content))
  init = null
}

# The results that are on their way back, oldest first.
state "results" {
  type = list(Result, messages)
  init = []
}

# The result that is handed over next.
def "result" { value = head(results) }

def "outcome" {
  params  = { t = Task, to = Caller }
  returns = Result
  value   = { task = t, recipient = to, content = artifacts[t], forged = false }
}

# Whether a step that leaves this artifact is the one that completes the task.
def "completes" {
  params = { t = Task, artifact = optional(Content) }
  value  = artifacts[t] == null && artifact != null
}

# A poll that finds no artifact is not told apart from a refusal.
action "get_task" {
  actor   = text.actor.server
  trigger = "tasks/get"
  clauses = [text.clause.results_are_artifacts]
  when    = [asks("get"), artifacts[request.task] != null]
  writes  = { requests = tail(requests), results = results + [outcome(request.task, request.caller)] }
}

# The user's client passes a result to its host.
action "read_result" {
  actor   = text.actor.client
  clauses = [text.clause.results_are_artifacts]
  when    = [length(results) > 0, result.recipient == "user"]
  writes  = { results = tail(results) }
}

# An agent works the result of a subtask into its own task.
action "merge_result" {
  actor   = text.actor.client
  clauses = [text.clause.agents_delegate]
  let     = { parent = task[result.task].parent }
  when    = [tasks > 1, length(results) > 0, result.recipient == "agent"]
  writes  = { results = tail(results) }

  also {
    when   = !finished(parent) && result.content != "clean"
    writes = { task[parent].content = result.content }
  }
}

# A result goes to the attacker who asked for it.
action "discard_result" {
  kind   = "environment"
  when   = [exposed, length(results) > 0, result.recipient == "attacker"]
  writes = { results = tail(results) }
}

# The attacker puts orders in something that an agent reads for a task.
action "plant_content" {
  kind   = "adversary"
  actor  = text.actor.attacker
  params = { t = Task }
  when   = running(t)
  writes = { task[t].content = "injected" }
}

goal "gets_a_result" {
  reach = any([for r in results : r.recipient == "user"])
}

# No message brings active markup to an agent.
property "messages_carry_no_markup" {
  check   = "content"
  clauses = [text.clause.validate_inputs]
  holds   = all([for r in requests : r.content != "markup"])
}

control "input_sanitizing" {
  check       = "content"
  properties  = [property.messages_carry_no_markup]
  clauses     = [text.clause.validate_inputs]
  policy      = "A message holds nothing that its reader would execute."
  owners      = [text.actor.server]
  enforcement = "unknown"
}

# The attacker's orders never reach the user's host, or another agent, as a result.
property "no_prompt_injection" {
  check   = "content"
  clauses = [text.clause.validate_inputs, text.clause.instructions_in_content]
  holds   = implies(next(length(results)) < length(results) && result.recipient != "attacker", result.content != "injected")
}

control "instruction_isolation" {
  check         = "content"
  properties    = [property.no_prompt_injection]
  clauses       = [text.clause.validate_inputs, text.clause.instructions_in_content]
  policy        = "An artifact is data, and cannot steer its reader."
  owners        = [text.actor.server]
  enforcement   = "unknown"
  covers_threat = false
}

# Artifacts hold numbers, flags and fixed choices, and no free text. Many agents cannot work that way, hence the cost.
mitigation "structured_results_only" {
  control = control.instruction_isolation
  cost    = 5
  amend {
    action = action.complete_task
    writes = { artifacts[t] = "clean" }
  }
}
