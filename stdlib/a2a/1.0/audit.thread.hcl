# Who is on record as having asked for each task's destructive work.
state "audit_log" {
  type = map(Task, optional(Caller))
  init = null
}

# The last post to be checked is on record as a failed authentication.
state "failure_logged" {
  type = bool
  init = false
}

def "authentication_fails" {
  value = authentication && !post.has_credential || bears_user_credential && credential_status != "active"
}

# All destructive work is on record.
property "destructive_work_is_logged" {
  check   = "audit"
  clauses = [text.clause.audit_trail]
  holds   = all([for t in Task : implies(has_status(t, "completed") && destructive(task[t].scope), audit_log[t] != null)])
}

# A caller that is turned away for its credential leaves a record.
property "authentication_failures_are_logged" {
  check   = "audit"
  clauses = [text.clause.log_security_events]
  holds   = implies(next(length(posts)) < length(posts) && next(requests) == requests && authentication_fails, next(failure_logged))
}

control "audit_logging" {
  check       = "audit"
  properties  = [property.destructive_work_is_logged, property.authentication_failures_are_logged]
  clauses     = [text.clause.audit_trail, text.clause.log_security_events, text.clause.keep_secrets_out_of_logs]
  policy      = "An agent records what it did that matters, and whom it turned away."
  owners      = [text.actor.server]
  enforcement = "unknown"
}

# The record of delegated work names the caller at the top of the chain, and not just the last agent.
property "logs_name_the_origin" {
  check   = "audit"
  class   = "completeness"
  clauses = [text.clause.chain_provenance]
  holds   = all([for t in stored : implies(audit_log[t] != null, audit_log[t] == task[t].origin)])
}

control "chain_provenance" {
  check       = "audit"
  properties  = [property.logs_name_the_origin]
  clauses     = [text.clause.chain_provenance, text.clause.guide_trace_requests]
  policy      = "Work can be traced back through every agent to whoever set it off."
  owners      = []
  enforcement = "unknown"
}

# Each request carries a signed statement of whom it is ultimately for, and the record takes its name from that.
mitigation "propagate_origin" {
  control = control.chain_provenance
  cost    = 2
  amend {
    action = action.complete_task
    writes = { audit_log[t] = destructive(task[t].scope) ? task[t].origin : null }
  }
}
