type "Session" { ids = sessions }
type "Phase" { enum = ["new", "initializing", "ready", "closed"] }
type "Capability" { enum = ["tools"] }

state "phase" {
  type = map(Session, Phase)
  init = established ? "ready" : "new"
}

# What the server declared in the handshake.
state "capabilities" {
  type = map(Session, set(Capability))
  init = { for s in Session : s => [for c in Capability : c if established] }
}

# The server answered with a protocol version that the client cannot speak.
state "version_mismatch" {
  type = map(Session, bool)
  init = false
}

def "open" {
  params = { s = Session }
  value  = phase[s] == "initializing" || phase[s] == "ready"
}

def "connected" { value = any([for s in Session : open(s)]) }

def "offers_tools" {
  params = { s = Session }
  value  = contains(capabilities[s], "tools")
}

# The initialize request and its response.
action "initialize" {
  actor   = text.actor.client
  trigger = "initialize"
  clauses = [text.clause.initialize_first, text.clause.server_states_capabilities, text.clause.counter_offer_version]
  params  = { s = Session, declared = set(Capability), compatible = bool }
  when    = phase[s] == "new"
  writes  = { phase[s] = "initializing", capabilities[s] = declared, version_mismatch[s] = !compatible }

  require "only_session" {
    clauses = [text.clause.one_session_per_server]
    holds   = !connected
  }

  require "authorized" {
    clauses = [text.clause.token_on_every_request]
    holds   = authorized
  }
}

action "finish_handshake" {
  actor   = text.actor.client
  trigger = "notifications/initialized"
  clauses = [text.clause.send_initialized]
  params  = { s = Session }
  when    = phase[s] == "initializing"
  writes  = { phase[s] = "ready" }

  require "version_agreed" {
    clauses = [text.clause.leave_on_version_mismatch]
    holds   = !version_mismatch[s]
  }
}

# Either side ends a session. Requests that are under way stay so, and the token is untouched.
action "close_session" {
  clauses = [text.clause.delete_unused_session, text.clause.refuse_ended_session]
  params  = { s = Session }
  when    = open(s)
  writes = {
    phase[s]            = "closed"
    version_mismatch[s] = false
    listing[s]          = { for t in Tool : t => null }
    consent[s]          = { for t in Tool : t => "none" }
  }
}

invariant "client_state_needs_a_session" {
  holds = all([for s in Session : phase[s] == "ready" || all([for t in Tool : listing[s][t] == null && consent[s][t] == "none"])])
}

goal "ends_a_used_session" {
  reach = any([for s in Session : phase[s] == "closed" && length(audit_log[s]) > 0])
}

# Once the server has ended a session, it takes no further call in it. A server is free to keep no sessions,
# or to turn down a client's request to end one: nothing ends then, and this promises nothing.
property "ended_sessions_take_no_calls" {
  check   = "session"
  clauses = [text.clause.refuse_ended_session]
  holds   = implies(next(length(requests)) > length(requests), phase[next(requests)[length(requests)].session] != "closed")
}

control "session_lifecycle" {
  check       = "session"
  properties  = [property.ended_sessions_take_no_calls]
  clauses     = [text.clause.sessions_optional, text.clause.refuse_ended_session]
  policy      = "The ID of a session that has ended opens nothing."
  owners      = [text.actor.server]
  enforcement = "unknown"
}

# No tool runs after its session has ended.
property "tools_run_in_open_sessions" {
  check   = "session"
  clauses = [text.clause.calls_after_close]
  holds   = implies(next(length(results)) > length(results), open(request.session))
}

control "session_teardown" {
  check       = "session"
  properties  = [property.tools_run_in_open_sessions]
  clauses     = [text.clause.calls_after_close]
  policy      = "The end of a session stops the calls that were made in it."
  owners      = []
  enforcement = "unknown"
}

# Look at the session again just before a tool takes effect.
mitigation "drop_calls_on_close" {
  control = control.session_teardown
  amend {
    action = action.run_tool
    when   = open(request.session)
  }
}

# A tool runs only if the handshake declared tools.
property "capabilities_are_negotiated" {
  check   = "capability"
  clauses = [text.clause.only_negotiated_capabilities, text.clause.declare_tools_capability]
  holds   = implies(next(length(results)) > length(results), offers_tools(request.session))
}

control "capability_negotiation" {
  check       = "capability"
  properties  = [property.capabilities_are_negotiated]
  clauses     = [text.clause.only_negotiated_capabilities]
  policy      = "A feature that the handshake left out cannot be used."
  owners      = [text.actor.client, text.actor.server]
  enforcement = "unknown"
}

# A handshake that finds no common version leads nowhere.
property "version_mismatch_stops_handshake" {
  check   = "fail_secure"
  clauses = [text.clause.leave_on_version_mismatch]
  holds   = all([for s in Session : implies(version_mismatch[s], phase[s] != "ready")])
}

control "version_negotiation" {
  check       = "fail_secure"
  properties  = [property.version_mismatch_stops_handshake]
  clauses     = [text.clause.leave_on_version_mismatch]
  policy      = "A client does not carry on under rules that it does not know."
  owners      = [text.actor.client]
  enforcement = "unknown"
}
