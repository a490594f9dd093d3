# "markup" is dangerous by its form, as scripts and terminal escapes are. "injected" is plain prose that gives the model orders.
type "Content" { enum = ["clean", "markup", "injected"] }

# A result is awaited if it answers a call that the client made and has not cancelled.
type "Result" { record = { tool = Tool, content = Content, awaited = bool } }

# The results that are on their way back, oldest first.
state "results" {
  type = list(Result, messages)
  init = []
}

# What the next tool to run will read: a web page, a file, a database.
state "upstream" {
  type = Content
  init = "clean"
}

# The tools that are on record as having been called.
state "audit_log" {
  type = set(Tool)
  init = []
}

# The result that the client reads next.
def "result" { value = head(results) }

# The client passes a result to the host's language model. Checking it against a schema leaves its prose as it is.
action "read_result" {
  actor   = text.actor.client
  clauses = [text.clause.validate_results]
  when    = [length(results) > 0, result.awaited]
  writes  = { results = tail(results) }
}

# A result goes to the attacker who asked for it, or nowhere, because its call was cancelled.
action "discard_result" {
  kind    = "environment"
  clauses = [text.clause.silent_after_cancel, text.clause.stdio_silent_after_cancel, text.clause.no_response_when_cancelled, text.clause.ignore_late_response]
  when    = [length(results) > 0, !result.awaited]
  writes  = { results = tail(results) }
}

# The attacker writes to something that the client's call is about to read. Doing so earlier would show nothing new.
action "plant_content" {
  kind   = "adversary"
  actor  = text.actor.attacker
  params = { content = Content }
  when   = [length(requests) > 0, request.sender == "client", upstream == "clean", content != "clean"]
  writes = { upstream = content }
}

goal "gets_a_result" {
  reach = any([for r in results : r.awaited])
}

# No result holds active markup, if that is what cleaning removes. A server that is itself hostile is not tried.
property "results_carry_no_markup" {
  check   = "content"
  clauses = [text.clause.sanitize_outputs]
  holds   = all([for r in results : r.content != "markup"])
}

control "output_sanitizing" {
  check       = "content"
  properties  = [property.results_carry_no_markup]
  clauses     = [text.clause.sanitize_outputs]
  policy      = "Tool output holds nothing that its reader would execute."
  owners      = [text.actor.server]
  enforcement = "unknown"
}

# The attacker's orders never reach the language model.
property "no_prompt_injection" {
  check   = "content"
  clauses = [text.clause.sanitize_outputs, text.clause.validate_results]
  holds   = implies(next(length(results)) < length(results) && result.awaited && next(lost) == lost, result.content != "injected")
}

control "instruction_isolation" {
  check         = "content"
  properties    = [property.no_prompt_injection]
  clauses       = [text.clause.sanitize_outputs, text.clause.validate_results, text.clause.cross_server_flow]
  policy        = "Tool output is data, and cannot steer the host."
  owners        = [text.actor.server, text.actor.client]
  enforcement   = "unknown"
  covers_threat = false
}

# Tools return numbers, flags and fixed choices, and no free text. Many tools cannot work that way, hence the cost.
mitigation "structured_results_only" {
  control = control.instruction_isolation
  cost    = 5
  amend {
    action = action.run_tool
    writes = { results = results + [answer("clean")] }
  }
}

# Every call that the client makes is on record.
property "client_calls_are_logged" {
  check   = "audit"
  clauses = [text.clause.log_tool_use]
  holds   = all([for t in Tool : implies(waiting(t) > 0, contains(audit_log, t))])
}

control "client_logging" {
  check       = "audit"
  properties  = [property.client_calls_are_logged]
  clauses     = [text.clause.log_tool_use]
  policy      = "A client records each tool call that it makes."
  owners      = [text.actor.client]
  enforcement = "unknown"
}

# Every tool that has run is on record, whoever called it.
property "every_run_is_logged" {
  check   = "audit"
  class   = "completeness"
  clauses = [text.clause.server_audit_log]
  holds   = all([for r in results : contains(audit_log, r.tool)])
}

control "server_logging" {
  check       = "audit"
  properties  = [property.every_run_is_logged]
  clauses     = [text.clause.server_audit_log]
  policy      = "A call that bypasses the client still leaves a record."
  owners      = []
  enforcement = "unknown"
}

mitigation "log_at_server" {
  control = control.server_logging
  amend {
    action = action.run_tool
    writes = { audit_log = audit_log + [request.tool] }
  }
}
