# "fresh" consent has not been used yet; "spent" consent has covered a call already.
# No session bounds it, so it lasts as long as the client.
type "Consent" { enum = ["none", "fresh", "spent"] }

state "consent" {
  type = map(Tool, Consent)
  init = established ? "spent" : "none"
}

# The user allows a tool, knowing only what its listing says.
action "approve_tool" {
  kind   = "environment"
  actor  = text.actor.user
  params = { t = Tool }
  when   = listing[t] != null
  writes = { consent[t] = "fresh" }
}

# An untrusted server cannot avoid the user's consent by calling its tool read-only.
property "annotations_grant_nothing" {
  check   = "capability"
  clauses = [text.clause.distrust_annotations]
  holds   = all([for t in Tool : implies(next(waiting(t)) > waiting(t) && listing[t] == "read_only", trusted_server || consent[t] != "none")])
}

control "annotation_trust" {
  check       = "capability"
  properties  = [property.annotations_grant_nothing]
  clauses     = [text.clause.distrust_annotations]
  policy      = "No security decision rests on what an untrusted server says of itself."
  owners      = [text.actor.client]
  enforcement = "unknown"
}

# The client calls no tool that the user has never allowed. The text exempts none, not even a read-only tool of a trusted server.
property "no_call_without_consent" {
  check   = "consent"
  clauses = [text.clause.consent_before_tools, text.clause.confirm_sensitive_calls]
  holds   = all([for t in Tool : implies(next(waiting(t)) > waiting(t), consent[t] != "none")])
}

# The user can refuse each call, not only the first.
property "every_call_is_approved" {
  check   = "consent"
  clauses = [text.clause.consent_before_tools, text.clause.human_can_deny]
  holds   = all([for t in Tool : implies(next(waiting(t)) > waiting(t), consent[t] == "fresh")])
}

control "tool_consent" {
  check      = "consent"
  properties = [property.no_call_without_consent, property.every_call_is_approved]
  clauses = [
    text.clause.consent_before_tools, text.clause.human_can_deny, text.clause.confirm_sensitive_calls,
    text.clause.consent_before_sharing, text.clause.show_tool_inputs,
  ]
  policy      = "The user decides which tool calls are made."
  owners      = [text.actor.host, text.actor.client]
  enforcement = "unknown"
}

# Ask before every call, however the text is read.
mitigation "confirm_every_call" {
  control = control.tool_consent
  amend {
    action = action.call_tool
    when   = consent[t] == "fresh"
  }
}

# Consent that was given to one definition of a tool does not carry over to the next.
property "consent_ends_when_tool_changes" {
  check   = "consent"
  clauses = [text.clause.consent_after_change]
  holds   = all([for t in Tool : implies(next(catalog[t].annotation) != catalog[t].annotation, next(consent[t]) == "none")])
}

control "consent_renewal" {
  check       = "consent"
  properties  = [property.consent_ends_when_tool_changes]
  clauses     = [text.clause.consent_after_change]
  policy      = "A tool that has changed needs the user's consent again."
  owners      = []
  enforcement = "unknown"
}

mitigation "reapprove_changed_tools" {
  control = control.consent_renewal
  amend {
    action = action.change_tool
    writes = { consent[t] = "none" }
  }
}
