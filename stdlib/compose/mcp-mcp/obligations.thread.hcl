# The relay builds each call anew, so it must not make a good call out of a malformed one.
property "malformed_calls_stop_at_relay" {
  check      = "wire_format"
  obligation = "contract_preservation"
  clauses    = [front.text.clause.validate_inputs]
  holds      = implies(back.requests != [], all([for r in front.requests : r.valid]))
}

# The relay mints no call: each stands for a request that passed the front's checks of token, origin and session.
property "back_calls_have_a_caller" {
  check      = "identity"
  obligation = "contract_preservation"
  clauses    = [front.text.clause.control_access]
  holds      = implies(back.requests != [], holding_request)
}

control "relay_admission" {
  check       = "identity"
  properties  = [property.malformed_calls_stop_at_relay, property.back_calls_have_a_caller]
  clauses     = [front.text.clause.validate_inputs, front.text.clause.control_access]
  policy      = "A relay checks a request as any server does, before it passes it on."
  owners      = [front.text.actor.server]
  enforcement = "unknown"
}

# The back tool does not run for a session that the host has closed. Its own session is still open, so it cannot know.
property "back_work_ends_with_session" {
  check      = "session"
  obligation = "boundary_risk"
  clauses    = [front.text.clause.calls_after_close]
  holds      = implies(back.results == [] && next(back.results) != [], front.connected)
}

# The relay does not use its own access for a token that has expired since the request came in.
property "back_access_ends_with_token" {
  check      = "credential"
  obligation = "boundary_risk"
  holds      = implies(back.requests == [] && next(back.requests) != [], front.token_status == "active")
}

control "shared_lifetime" {
  check       = "composition"
  properties  = [property.back_work_ends_with_session, property.back_access_ends_with_token]
  clauses     = [front.text.clause.calls_after_close]
  policy      = "What ends in front of the relay ends behind it."
  owners      = []
  enforcement = "unknown"
}

# The relay confirms the end of a session only when it has answered or refused the request that it holds.
mitigation "drain_before_closing" {
  control = control.shared_lifetime
  amend {
    action = front.action.close_session
    when   = !holding_request
  }
}

# The relay looks at the token again as the call goes out.
mitigation "recheck_token" {
  control = control.shared_lifetime
  amend {
    action = bridge.relay.action.forward
    when   = front.token_status == "active"
  }
}

# A copy of a token for the relay opens nothing at the back server, for which it was never issued.
property "stolen_tokens_stop_at_relay" {
  check      = "credential"
  obligation = "boundary_risk"
  clauses    = [front.text.clause.token_possession]
  holds      = implies(back.requests != [], all([for r in front.requests : r.sender == "client"]))
}

control "credential_cascade" {
  check         = "credential"
  properties    = [property.stolen_tokens_stop_at_relay]
  clauses       = [front.text.clause.no_token_passthrough, front.text.clause.token_possession]
  policy        = "A token is worth no more than the one server that it names."
  owners        = [front.text.actor.server]
  enforcement   = "unknown"
  covers_threat = false
}

# The host may believe the annotations of a relay that it trusts. What the relay lists as read-only does nothing else.
property "trusted_listings_are_true" {
  check      = "capability"
  obligation = "boundary_risk"
  clauses    = [front.text.clause.tool_attestation]
  holds = implies(
    back.results == [] && next(back.results) != [] && any([for r in front.requests : front.listing[r.session][r.tool] == "read_only"]),
    back.catalog[back.request.tool].effect == "read_only",
  )
}

control "transitive_trust" {
  check         = "capability"
  properties    = [property.trusted_listings_are_true]
  clauses       = [back.text.clause.distrust_annotations, front.text.clause.tool_attestation]
  policy        = "Trust in a relay does not become trust in the servers behind it."
  owners        = [back.text.actor.client]
  enforcement   = "unknown"
  covers_threat = false
}

# Orders that the back tool has read do not reach the host as the relay's output, though both servers clean theirs.
property "back_output_gives_host_no_orders" {
  check      = "content"
  obligation = "boundary_risk"
  clauses    = [front.text.clause.cross_server_flow]
  holds      = [for r in front.results : implies(r.awaited, r.content != "injected")]
}

control "content_isolation" {
  check       = "composition"
  properties  = [property.back_output_gives_host_no_orders]
  clauses     = [front.text.clause.cross_server_flow]
  policy      = "Content gains no trust by passing through a relay."
  owners      = []
  enforcement = "unknown"
}

# A forwarded call is on record in front too. The log behind the relay shows only the relay.
property "back_calls_are_traceable" {
  check      = "audit"
  class      = "completeness"
  obligation = "boundary_risk"
  clauses    = [front.text.clause.server_audit_log]
  holds      = [for r in front.requests : implies(back.requests != [], contains(front.audit_log[r.session], r.tool))]
}

control "audit_continuity" {
  check       = "composition"
  properties  = [property.back_calls_are_traceable]
  clauses     = [front.text.clause.server_audit_log]
  policy      = "The record of a relayed call says which request it served."
  owners      = []
  enforcement = "unknown"
}

# The relay records a request before it forwards it. To log with the answer, as front.log_at_server does, misses a call that fails.
mitigation "log_before_forwarding" {
  control = control.audit_continuity
  amend {
    action = bridge.relay.action.forward
    writes = { front.audit_log[front.request.session] = front.audit_log[front.request.session] + [front.request.tool] }
  }
}
