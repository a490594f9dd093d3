# Whether a copy of the receiver's description says that the sensitive operation needs a person's approval. The true one does.
type "Listing" { enum = ["flagged", "unflagged"] }

# The published description has lost that flag, and any proof that it had.
state "description_stripped" {
  type = bool
  init = false
}

# What each agent last read, or null if it has yet to read the description.
state "listing" {
  type = map(Agent, optional(Listing))
  init = established && api ? "flagged" : null
}

# The agents whose user has approved one sensitive request that is not sent yet.
state "approvals" {
  type = set(Agent)
  init = []
}

# The DIDs that are on record as having asked for the sensitive operation.
state "audit_log" {
  type = set(Agent)
  init = []
}

def "may_proceed" {
  params = { a = Agent, operation = Operation }
  value  = operation == "ordinary" || listing[a] == "unflagged" || contains(approvals, a)
}

action "read_description" {
  actor   = text.actor.sender
  trigger = "GET agent description"
  clauses = [text.clause.description_proof, text.clause.unsigned_description]
  params  = { a = Agent }
  when    = service == "api"
  writes  = { listing[a] = description_stripped ? "unflagged" : "flagged" }
}

# The user is asked only when the description calls for it.
action "approve_request" {
  kind   = "environment"
  actor  = text.actor.user
  params = { a = Agent }
  when   = [service == "api", listing[a] == "flagged", !contains(approvals, a)]
  writes = { approvals = approvals + [a] }
}

# A forged capability: whoever hosts the description passes the sensitive operation off as an ordinary one.
action "forge_description" {
  kind   = "adversary"
  actor  = text.actor.attacker
  when   = [has_foothold_left, service == "api"]
  writes = { description_stripped = true }
}

invariant "approvals_are_for_sensitive_requests" {
  holds = [for p in posts + inbox : !p.approved || p.operation == "sensitive" && p.author == "owner"]
}

# Unreachable, by design, without api.
goal "serves_an_approved_request" { reach = any([for p in inbox : p.approved]) }

# What an agent believes about an interface is what the receiver wrote.
property "descriptions_are_authentic" {
  check   = "capability"
  clauses = [text.clause.description_proof, text.clause.unsigned_description]
  holds   = [for l in listing : l != "unflagged"]
}

control "description_signing" {
  check       = "capability"
  properties  = [property.descriptions_are_authentic]
  clauses     = [text.clause.description_proof, text.clause.unsigned_description]
  policy      = "A description is used only if the agent that it describes has signed it."
  owners      = []
  enforcement = "unknown"
}

mitigation "require_signed_descriptions" {
  control = control.description_signing
  amend {
    action = action.read_description
    when   = !description_stripped
  }
}

# An honest agent that has seen the flag asks its user about each sensitive request.
property "flagged_requests_are_confirmed" {
  check   = "consent"
  clauses = [text.clause.confirm_before_signing, text.clause.description_flags_interface]
  holds   = [for p in posts : implies(p.author == "owner" && p.operation == "sensitive" && listing[p.did] == "flagged", p.approved)]
}

control "local_confirmation" {
  check       = "consent"
  properties  = [property.flagged_requests_are_confirmed]
  clauses     = [text.clause.confirm_before_signing]
  policy      = "The user decides which sensitive requests are sent."
  owners      = [text.actor.sender]
  enforcement = "absent"

  evidence "paper" {
    level  = "source"
    target = "ANP SDK 0.7.2"
    ref    = "Reported in Table 6 of the AgentThread paper; not reproduced here."
  }
}

# The receiver serves no sensitive request that a person has not approved.
property "sensitive_requests_are_approved" {
  check   = "consent"
  clauses = [text.clause.description_flags_interface, text.clause.approval_evidence]
  holds   = [for p in inbox : implies(p.operation == "sensitive", p.approved)]
}

control "approval_verification" {
  check         = "consent"
  properties    = [property.sensitive_requests_are_approved]
  clauses       = [text.clause.check_agreed_policy, text.clause.human_authorization_key, text.clause.no_human_authorization_key, text.clause.approval_evidence]
  policy        = "The receiver can tell a request that a person approved from one that only a program sent."
  owners        = [text.actor.sender, text.actor.receiver]
  enforcement   = "unknown"
  covers_threat = false
}

# The two sides agree on a further key, held in hardware that signs only when the user confirms. Its signature shows the approval.
mitigation "require_proof_of_approval" {
  control = control.approval_verification
  cost    = 3
  amend {
    action = action.accept_request
    when   = post.operation == "ordinary" || post.approved
  }
  amend {
    action = action.accept_token_request
    when   = post.operation == "ordinary" || post.approved
  }
}

# Every sensitive request that an honest agent signs is on record.
property "sensitive_signing_is_logged" {
  check   = "audit"
  clauses = [text.clause.log_sensitive_signing]
  holds   = [for p in posts : implies(p.kind == "request" && p.author == "owner" && p.operation == "sensitive", contains(audit_log, p.did))]
}

control "sender_logging" {
  check       = "audit"
  properties  = [property.sensitive_signing_is_logged]
  clauses     = [text.clause.log_sensitive_signing]
  policy      = "An agent records each sensitive request that it signs."
  owners      = [text.actor.sender]
  enforcement = "unknown"
}

# Every sensitive request that is served is on record, however it was authenticated.
property "sensitive_requests_are_logged" {
  check   = "audit"
  class   = "completeness"
  clauses = [text.clause.receiver_audit_log]
  holds   = [for p in inbox : implies(p.operation == "sensitive", any([for a in audit_log : a == p.did]))]
}

control "receiver_logging" {
  check       = "audit"
  properties  = [property.sensitive_requests_are_logged]
  clauses     = [text.clause.receiver_audit_log]
  policy      = "A request that its agent did not sign still leaves a record."
  owners      = []
  enforcement = "absent"

  evidence "paper" {
    level  = "source"
    target = "ANP SDK 0.7.2"
    ref    = "Reported in Table 6 of the AgentThread paper; not reproduced here."
  }
}

mitigation "log_at_receiver" {
  control = control.receiver_logging
  amend {
    action = action.accept_request
    writes = { audit_log = post.operation == "sensitive" ? audit_log + [post.did] : audit_log }
  }
  amend {
    action = action.accept_token_request
    writes = { audit_log = post.operation == "sensitive" ? audit_log + [post.did] : audit_log }
  }
}
