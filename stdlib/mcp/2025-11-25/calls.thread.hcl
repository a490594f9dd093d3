type "Sender" { enum = ["client", "attacker"] }

# A tools/call request. The server cannot see its sender: only properties may rely on that field.
# It is valid if it is well-formed and its arguments fit the tool's schema.
type "Request" { record = { session = Session, tool = Tool, sender = Sender, valid = bool } }

# "markup" is dangerous by its form, as scripts and terminal escapes are. "injected" is plain prose that gives the model orders.
type "Content" { enum = ["clean", "markup", "injected"] }

# A result is awaited if it answers a call that the client made and has not cancelled.
type "Result" { record = { session = Session, tool = Tool, content = Content, awaited = bool } }

# The requests that have reached the server, oldest first.
state "requests" {
  type = list(Request, messages)
  init = []
}

# The client has cancelled the oldest request.
state "cancelled" {
  type = bool
  init = false
}

# The results that are on their way back, oldest first.
state "results" {
  type = list(Result, messages)
  init = []
}

# What the tools read: a web page, a file, a database.
state "upstream" {
  type = Content
  init = "clean"
}

# The tools that each session is on record as having called.
state "audit_log" {
  type = map(Session, set(Tool))
  init = []
}

# The request that the server handles next.
def "request" { value = head(requests) }

# The result that the client reads next.
def "result" { value = head(results) }

def "in_flight" { value = length(posts) + length(requests) + length(results) }

# How many of the client's calls to a tool the server has yet to handle. It rises only when the client makes one.
def "waiting" {
  params = { s = Session, t = Tool }
  value  = count([for r in requests : r == own_request(s, t)]) + count([for p in posts : p.request == own_request(s, t)])
}

def "own_request" {
  params  = { s = Session, t = Tool }
  returns = Request
  value   = { session = s, tool = t, sender = "client", valid = true }
}

# The client sends a call. Over HTTP it has still to pass admit_post.
action "call_tool" {
  actor   = text.actor.client
  trigger = "tools/call"
  clauses = [text.clause.model_controls_tools, text.clause.log_tool_use]
  params  = { s = Session, t = Tool }
  when    = [in_flight < messages, listing[s][t] != null]
  writes = {
    consent[s][t] = consent[s][t] == "none" ? "none" : "spent"
    audit_log[s]  = audit_log[s] + [t]
  }

  also {
    when   = http
    writes = { posts = posts + [{ request = own_request(s, t), token = oauth ? "user" : null, origin = "allowed" }] }
  }

  also {
    when   = !http
    writes = { requests = requests + [own_request(s, t)] }
  }

  require "consented" {
    clauses = [text.clause.consent_before_tools, text.clause.distrust_annotations]
    holds   = consent[s][t] != "none"
  }

  reading "every_call" {
    clause = text.clause.consent_before_tools
    when   = consent[s][t] == "fresh"
  }
}

# The server runs the tool, even if the call was cancelled or its session has ended since: the text lets it.
# Cleaning its output removes markup. It cannot tell an order from any other prose.
action "run_tool" {
  actor   = text.actor.server
  clauses = [text.clause.sanitize_outputs]
  let     = { output = upstream == "markup" ? "clean" : upstream }
  when    = length(requests) > 0
  writes  = { requests = tail(requests), cancelled = false, results = results + [answer(output)] }

  require "negotiated" {
    clauses = [text.clause.only_negotiated_capabilities]
    holds   = offers_tools(request.session)
  }

  require "valid_input" {
    clauses = [text.clause.validate_inputs]
    holds   = request.valid
  }
}

def "answer" {
  params  = { content = Content }
  returns = Result
  value   = { session = request.session, tool = request.tool, content = content, awaited = request.sender == "client" && !cancelled }
}

# The server answers with an error, or drops a cancelled call. It is always free to.
action "refuse_request" {
  actor   = text.actor.server
  clauses = [text.clause.error_answers_request, text.clause.stop_when_cancelled]
  when    = length(requests) > 0
  writes  = { requests = tail(requests), cancelled = false }
}

# The client passes a result to the host's language model. Checking it against a schema leaves its prose as it is.
action "read_result" {
  actor   = text.actor.client
  clauses = [text.clause.validate_results]
  when    = [length(results) > 0, result.awaited]
  writes  = { results = tail(results) }
}

# A result goes to the attacker who asked for it, or comes too late for the client.
action "discard_result" {
  kind    = "environment"
  clauses = [text.clause.ignore_late_response]
  when    = [length(results) > 0, !result.awaited]
  writes  = { results = tail(results) }
}

# The user changes their mind, or the call times out.
action "cancel_call" {
  actor   = text.actor.client
  trigger = "notifications/cancelled"
  clauses = [text.clause.cancel_on_timeout]
  when    = [cancellation, !cancelled]
  writes  = { cancelled = true }

  require "in_progress" {
    clauses = [text.clause.cancel_only_in_progress]
    holds   = length(requests) > 0 && request.sender == "client"
  }
}

# The attacker writes to something that a tool will read.
action "plant_content" {
  kind   = "adversary"
  actor  = text.actor.attacker
  params = { content = Content }
  when   = [upstream == "clean", content != "clean"]
  writes = { upstream = content }
}

invariant "calls_are_accounted_for" {
  holds = [in_flight <= messages, !cancelled || length(requests) > 0 && request.sender == "client"]
}

goal "gets_a_result" {
  reach = any([for r in results : r.awaited])
}

# No tool runs on a malformed request.
property "only_valid_requests_run" {
  check   = "wire_format"
  clauses = [text.clause.json_rpc, text.clause.validate_inputs]
  holds   = implies(next(length(results)) > length(results), request.valid)
}

control "input_validation" {
  check       = "wire_format"
  properties  = [property.only_valid_requests_run]
  clauses     = [text.clause.json_rpc, text.clause.validate_inputs]
  policy      = "A request is checked against its schema before anything acts on it."
  owners      = [text.actor.server]
  enforcement = "unknown"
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
  enforcement = "absent"

  evidence "paper" {
    level  = "behavioral"
    target = "MCP SDK 1.26.0"
    ref    = "Reported in Table 6 of the AgentThread paper; not reproduced here."
  }
}

# The attacker's orders never reach the language model.
property "no_prompt_injection" {
  check   = "content"
  clauses = [text.clause.sanitize_outputs, text.clause.validate_results]
  holds   = implies(next(length(results)) < length(results) && result.awaited, result.content != "injected")
}

control "instruction_isolation" {
  check         = "content"
  properties    = [property.no_prompt_injection]
  clauses       = [text.clause.sanitize_outputs, text.clause.validate_results, text.clause.cross_server_flow]
  policy        = "Tool output is data, and cannot steer the host."
  owners        = [text.actor.server, text.actor.client]
  enforcement   = "absent"
  covers_threat = false

  evidence "paper" {
    level  = "behavioral"
    target = "MCP SDK 1.26.0"
    ref    = "Reported in Table 6 of the AgentThread paper; not reproduced here."
  }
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
  holds   = all([for s in Session : all([for t in Tool : implies(waiting(s, t) > 0, contains(audit_log[s], t))])])
}

control "client_logging" {
  check       = "audit"
  properties  = [property.client_calls_are_logged]
  clauses     = [text.clause.log_tool_use]
  policy      = "A client records each tool call that it makes."
  owners      = [text.actor.client]
  enforcement = "absent"

  evidence "paper" {
    level  = "behavioral"
    target = "MCP SDK 1.26.0"
    ref    = "Reported in Table 6 of the AgentThread paper; not reproduced here."
  }
}

# Every tool that has run is on record, whoever called it.
property "every_run_is_logged" {
  check   = "audit"
  class   = "completeness"
  clauses = [text.clause.server_audit_log]
  holds   = all([for r in results : contains(audit_log[r.session], r.tool)])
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
    writes = { audit_log[request.session] = audit_log[request.session] + [request.tool] }
  }
}

# A call that was cancelled, or timed out, has no effect afterwards.
property "cancelled_calls_do_not_run" {
  check   = "fail_secure"
  clauses = [text.clause.stop_when_cancelled, text.clause.cancellation_may_be_ignored]
  holds   = implies(next(length(results)) > length(results), !cancelled)
}

control "call_cancellation" {
  check       = "fail_secure"
  properties  = [property.cancelled_calls_do_not_run]
  clauses     = [text.clause.stop_when_cancelled, text.clause.cancellation_may_be_ignored]
  policy      = "A server does not act on a call that its client has given up."
  owners      = [text.actor.server]
  enforcement = "unknown"
}

# Offer only tools that can be stopped until they take effect.
mitigation "honor_cancellation" {
  control = control.call_cancellation
  cost    = 2
  amend {
    action = action.run_tool
    when   = !cancelled
  }
}
