# A requestState as it comes back: as it was issued, changed, or intact but on a call with another tool or other arguments.
type "Echo" { enum = ["exact", "altered", "other_call"] }

# A question for the user, which stands between a call and its retry.
type "Question" { record = { tool = Tool, answered = bool } }

# The server keeps none of this: the tool is sealed inside the state, and only properties know whether a retry has run on it.
type "RequestState" { record = { tool = Tool, redeemed = bool } }

state "question" {
  type = optional(Question)
  init = null
}

# The latest state that the client was sent, or null once it has expired.
state "request_state" {
  type = optional(RequestState)
  init = null
}

# The server answers the client with a form. It waits for retries that bear the old state, so that "exact" always means one state.
action "request_input" {
  actor   = text.actor.server
  trigger = "input_required"
  clauses = [text.clause.ask_for_input]
  when = [
    input_required && question == null && length(requests) > 0,
    request.sender == "client",
    all([for r in tail(requests) : r.state != "exact"]) && all([for p in posts : p.request.state != "exact"]),
  ]
  writes = {
    requests      = tail(requests)
    upstream      = "clean"
    question      = { tool = request.tool, answered = false }
    request_state = { tool = request.tool, redeemed = false }
  }

  require "declared" {
    clauses = [text.clause.only_negotiated_capabilities, text.clause.only_declared_inputs]
    holds   = contains(request.meta.capabilities, "elicitation")
  }

  require "not_cancelled" {
    clauses = [text.clause.silent_after_cancel]
    holds   = !cancelled
  }
}

action "answer_question" {
  kind   = "environment"
  actor  = text.actor.user
  when   = [question != null, !question.answered]
  writes = { question.answered = true }
}

# The user refuses, and the call ends there. Its state stays good.
action "decline_question" {
  kind    = "environment"
  actor   = text.actor.user
  clauses = [text.clause.user_can_decline, text.clause.retry_is_optional]
  when    = question != null
  writes  = { question = null }
}

# The client sends the call again, with the user's answer and the server's state.
action "retry_call" {
  actor   = text.actor.client
  trigger = "tools/call"
  clauses = [text.clause.echo_request_state]
  let     = { retry = merge(own_request(question.tool, ["elicitation"]), { state = "exact" }) }
  when    = question != null
  writes = {
    question = null
    posts    = http ? posts + [own_post(retry)] : posts
    requests = http ? requests : requests + [retry]
  }

  require "reviewed" {
    clauses = [text.clause.review_before_sending]
    holds   = question.answered
  }
}

action "expire_state" {
  kind    = "environment"
  clauses = [text.clause.expire_request_state]
  when    = request_state != null
  writes  = { request_state = null }
}

invariant "questions_match_their_state" {
  holds = question == null || request_state == null || request_state.tool == question.tool
}

# Unreachable, by design, when input_required is off.
goal "finishes_after_a_question" {
  reach = request_state != null && request_state.redeemed && any([for r in results : r.awaited])
}

# The user is asked a question only in a call that declared the capability. An earlier call's does not count.
property "capabilities_are_negotiated" {
  check   = "capability"
  clauses = [text.clause.only_negotiated_capabilities, text.clause.only_declared_inputs]
  holds   = implies(question == null && next(question) != null, contains(request.meta.capabilities, "elicitation"))
}

control "capability_negotiation" {
  check       = "capability"
  properties  = [property.capabilities_are_negotiated]
  clauses     = [text.clause.only_negotiated_capabilities, text.clause.only_declared_inputs]
  policy      = "A feature that a request left out cannot be used in answering it."
  owners      = [text.actor.server]
  enforcement = "unknown"
}

# The client sends no answer that the user has not seen. A thief with the user's token can still send its own: see no_impersonation.
property "answers_are_reviewed" {
  check   = "consent"
  clauses = [text.clause.review_before_sending]
  holds   = implies(question != null && next(question) == null && next(in_flight) == in_flight, question.answered)
}

control "input_review" {
  check       = "consent"
  properties  = [property.answers_are_reviewed]
  clauses     = [text.clause.review_before_sending, text.clause.user_can_decline]
  policy      = "The user decides what a server's question gets for an answer."
  owners      = [text.actor.client]
  enforcement = "unknown"
}

# No tool runs on state that the server did not write. The state is taken to decide something: other state need not be sealed.
property "request_state_is_authentic" {
  check   = "session"
  clauses = [text.clause.verify_request_state]
  holds   = implies(next(length(results)) > length(results), request.state != "altered")
}

# State continues only the call that it came from, for the same user, and not for long.
property "request_state_is_bound" {
  check   = "session"
  clauses = [text.clause.bind_state_to_user, text.clause.bind_state_to_request, text.clause.expire_request_state]
  holds = implies(next(length(results)) > length(results) && request.state != null && request.state != "altered", all([
    request.sender == "client" || request.principal == "user",
    request_state != null,
    request.state == "exact" && request_state.tool == request.tool,
  ]))
}

control "state_verification" {
  check       = "session"
  properties  = [property.request_state_is_authentic, property.request_state_is_bound]
  clauses     = [text.clause.verify_request_state, text.clause.bind_state_to_user, text.clause.bind_state_to_request, text.clause.expire_request_state]
  policy      = "State that has passed through a client is checked before it is believed."
  owners      = [text.actor.server]
  enforcement = "unknown"
}

# One question leads to one run at most. The text demands that only of a server that finds it needs it.
property "request_state_is_used_once" {
  check   = "session"
  class   = "hardening"
  clauses = [text.clause.state_can_be_reused, text.clause.enforce_single_use]
  holds   = implies(next(length(results)) > length(results) && request.state == "exact" && request_state != null, !request_state.redeemed)
}

control "replay_protection" {
  check       = "session"
  properties  = [property.request_state_is_used_once]
  clauses     = [text.clause.state_can_be_reused, text.clause.enforce_single_use]
  policy      = "A retry that has run cannot be sent again."
  owners      = [text.actor.server]
  enforcement = "unknown"
}

# The server remembers each state that it has acted on, until that state expires.
mitigation "consume_request_state" {
  control = control.replay_protection
  cost    = 2
  amend {
    action = action.run_tool
    when   = request.state != "exact" || request_state == null || !request_state.redeemed
  }
}
