# The client has cancelled the oldest request.
state "cancelled" {
  type = bool
  init = false
}

# The tool whose result was cut off, until the client calls it again.
state "lost" {
  type = optional(Tool)
  init = null
}

def "in_flight" { value = length(posts) + length(requests) + length(results) + count([question != null, lost != null]) }

def "first_attempt" {
  params = { r = Request, t = Tool }
  value  = r.sender == "client" && r.tool == t && r.state == null && !r.repeated
}

# How many of the client's calls to a tool the server has yet to handle. It rises only when the client makes
# a new one: a retry continues a call that has its consent already.
def "waiting" {
  params = { t = Tool }
  value  = count([for r in requests : first_attempt(r, t)]) + count([for p in posts : first_attempt(p.request, t)])
}

# The client sends a call, with the capabilities that it declares for this one. Over HTTP it has still to pass admit_post.
action "call_tool" {
  actor   = text.actor.client
  trigger = "tools/call"
  clauses = [text.clause.model_controls_tools, text.clause.meta_on_every_request, text.clause.mirror_headers, text.clause.log_tool_use]
  params  = { t = Tool, declared = set(Capability) }
  when    = [in_flight < messages, listing[t] != null, input_required || declared == []]
  writes = {
    posts      = http ? posts + [own_post(own_request(t, declared))] : posts
    requests   = http ? requests : requests + [own_request(t, declared)]
    consent[t] = consent[t] == "none" ? "none" : "spent"
    audit_log  = audit_log + [t]
  }

  require "consented" {
    clauses = [text.clause.consent_before_tools, text.clause.distrust_annotations]
    holds   = consent[t] != "none"
  }

  reading "every_call" {
    clause = text.clause.consent_before_tools
    when   = consent[t] == "fresh"
  }
}

# The server runs the tool, even if the call was cancelled: the text lets it.
# Cleaning its output removes markup. It cannot tell an order from any other prose.
action "run_tool" {
  actor   = text.actor.server
  clauses = [text.clause.sanitize_outputs]
  let     = { output = upstream == "markup" ? "clean" : upstream }
  when    = length(requests) > 0
  writes  = { requests = tail(requests), cancelled = false, upstream = "clean", results = results + [answer(output)] }

  also {
    when   = request.state == "exact" && request_state != null
    writes = { request_state.redeemed = true }
  }

  require "has_meta" {
    clauses = [text.clause.refuse_missing_meta, text.clause.no_connection_context]
    holds   = request.meta != null
  }

  require "version_supported" {
    clauses = [text.clause.counter_offer_version]
    holds   = request.meta == null || request.meta.version == "supported"
  }

  require "valid_input" {
    clauses = [text.clause.validate_inputs]
    holds   = request.valid
  }

  require "handle_of_this_user" {
    clauses = [text.clause.handle_is_not_authentication, text.clause.bind_handle_to_user]
    holds   = !request.handle || request.principal == user
  }

  require "state_intact" {
    clauses = [text.clause.verify_request_state]
    holds   = request.state != "altered"
  }

  require "state_of_this_user" {
    clauses = [text.clause.bind_state_to_user, text.clause.bind_elicitation_to_user]
    holds   = request.state == null || request.principal == user
  }

  require "state_current" {
    clauses = [text.clause.expire_request_state]
    holds   = request.state != "exact" || request_state != null
  }

  require "state_of_this_call" {
    clauses = [text.clause.bind_state_to_request]
    holds   = request.state != "other_call"
  }
}

def "answer" {
  params  = { content = Content }
  returns = Result
  value   = { tool = request.tool, content = content, awaited = request.sender == "client" && !cancelled }
}

# The server answers with an error, or drops a cancelled call. It is always free to.
action "refuse_request" {
  actor   = text.actor.server
  clauses = [text.clause.error_answers_request, text.clause.stop_when_cancelled]
  when    = length(requests) > 0
  writes  = { requests = tail(requests), cancelled = false, upstream = "clean" }
}

# The user changes their mind, or the call times out. Over HTTP the client closes the response stream instead of sending this.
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

# The connection drops after the tool has run. A stream cannot be resumed, so the result is gone.
action "break_stream" {
  kind   = "environment"
  when   = [http && broken_streams, lost == null, length(results) > 0, result.awaited]
  writes = { results = tail(results), lost = result.tool }
}

action "reissue_call" {
  actor   = text.actor.client
  trigger = "tools/call"
  clauses = [text.clause.reissue_lost_request]
  when    = lost != null
  writes  = { lost = null, posts = posts + [own_post(merge(own_request(lost, []), { repeated = true }))] }
}

invariant "calls_are_accounted_for" {
  holds = [in_flight <= messages, !cancelled && upstream == "clean" || length(requests) > 0 && request.sender == "client"]
}

# One call by the host runs its tool no more than once.
property "calls_run_at_most_once" {
  check   = "fail_secure"
  clauses = [text.clause.duplicate_calls]
  holds   = implies(next(length(results)) > length(results), !request.repeated)
}

control "call_deduplication" {
  check       = "fail_secure"
  properties  = [property.calls_run_at_most_once]
  clauses     = [text.clause.reissue_lost_request, text.clause.duplicate_calls]
  policy      = "Sending a call again does not repeat its effect."
  owners      = []
  enforcement = "unknown"
}

# Each call has a key that its copies share, and the server refuses a key that it has run.
mitigation "idempotency_keys" {
  control = control.call_deduplication
  cost    = 2
  amend {
    action = action.run_tool
    when   = !request.repeated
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
