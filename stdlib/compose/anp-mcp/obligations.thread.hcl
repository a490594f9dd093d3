# Whether a step that leaves this job is one that places an order.
def "orders" {
  params = { after = optional(Job) }
  value  = job != null && after != null && after.orders > job.orders
}

def "has_permission" { value = any([for a in anp.privileged : a == request.did]) }
def "operator_agrees" { value = all([for s in mcp.Session : all([for c in mcp.consent[s] : c == "fresh"])]) }

# No tool runs for a request that has been answered. This rests on a host that waits: MCP lets a server run a call that was cancelled.
property "calls_end_with_their_request" {
  check      = "session"
  obligation = "contract_preservation"
  clauses    = [mcp.text.clause.cancellation_may_be_ignored]
  holds      = implies(length(mcp.requests) > 0, job != null && job.orders > 0)
}

control "request_lifetime" {
  check       = "session"
  properties  = [property.calls_end_with_their_request]
  policy      = "A caller is answered only when the calls that were made for it have ended."
  owners      = []
  enforcement = "unknown"
}

# The host mints no identity: what it works on in a DID's name was sent by its owner, unless the key is stolen.
property "jobs_have_genuine_senders" {
  check      = "identity"
  obligation = "contract_preservation"
  clauses    = [anp.text.clause.verify_request_key, anp.text.clause.key_bound_document]
  class      = "hardening"
  holds      = implies(job != null && request.did != null, request.author == "owner")
}

control "verified_requests_only" {
  check       = "identity"
  properties  = [property.jobs_have_genuine_senders]
  clauses     = [anp.text.clause.verify_request_key]
  policy      = "Nothing acts on a request before its signature is checked."
  owners      = [anp.text.actor.receiver]
  enforcement = "unknown"
}

# A caller gets no more from the tool than the operation for which ANP checked its permission.
property "enquiries_place_no_orders" {
  check      = "capability"
  obligation = "boundary_risk"
  holds      = implies(orders(next(job)), is_purchase)
}

control "tool_scoping" {
  check       = "composition"
  properties  = [property.enquiries_place_no_orders]
  policy      = "The tools on offer follow from the operation that was authorised."
  owners      = []
  enforcement = "unknown"
}

mitigation "hide_tool_from_enquiries" {
  control = control.tool_scoping
  amend {
    action = bridge.host.action.order
    when   = is_purchase
  }
}

# A permission that is withdrawn while the model is at work buys nothing more. A call that was already made is not recalled.
property "orders_end_with_permission" {
  check      = "credential"
  obligation = "boundary_risk"
  holds      = implies(orders(next(job)) && is_purchase, has_permission)
}

control "permission_at_use" {
  check       = "composition"
  properties  = [property.orders_end_with_permission]
  policy      = "A caller's permission is good when a tool is called for it, and not only when it arrives."
  owners      = []
  enforcement = "unknown"
}

mitigation "recheck_permission" {
  control = control.permission_at_use
  amend {
    action = bridge.host.action.order
    when   = !is_purchase || has_permission
  }
}

# Identity is not content safety: a permitted buyer's agent can pass on orders that it has read somewhere, and signs them too.
property "signed_prose_steers_no_order" {
  check      = "content"
  obligation = "boundary_risk"
  clauses    = [anp.text.clause.content_safety]
  holds      = implies(orders(next(job)) && is_purchase, request.content != "injected")
}

control "instruction_isolation" {
  check       = "composition"
  properties  = [property.signed_prose_steers_no_order]
  clauses     = [anp.text.clause.content_safety]
  policy      = "A caller's free text has no say in a tool call."
  owners      = []
  enforcement = "unknown"
}

# A purchase holds numbers and fixed choices only. Enquiries keep their free text.
mitigation "typed_purchases" {
  control = control.instruction_isolation
  cost    = 2
  amend {
    action = anp.action.accept_request
    when   = anp.post.operation == "ordinary" || anp.post.content == "clean"
  }
}

# Some person has agreed to each order: the buyer, whose approval covers one, or the operator.
property "each_order_is_approved" {
  check      = "consent"
  obligation = "boundary_risk"
  clauses    = [anp.text.clause.description_flags_interface, mcp.text.clause.consent_before_tools]
  holds      = implies(orders(next(job)), request.approved && job.orders == 0 || operator_agrees)
}

control "order_approval" {
  check         = "consent"
  properties    = [property.each_order_is_approved]
  clauses       = [anp.text.clause.confirm_before_signing, mcp.text.clause.consent_before_tools]
  policy        = "Neither side takes it that the other has asked a person."
  owners        = [anp.text.actor.sender, mcp.text.actor.host]
  enforcement   = "unknown"
  covers_threat = false
}

# Only the first order of a purchase goes through unasked.
mitigation "confirm_further_orders" {
  control = control.order_approval
  amend {
    action = bridge.host.action.order
    when   = is_purchase && job.orders == 0 || operator_agrees
  }
}

# Each order can be traced to a DID. MCP's own log has only the session and the tool.
property "orders_are_attributed" {
  check      = "audit"
  obligation = "boundary_risk"
  class      = "completeness"
  clauses    = [anp.text.clause.receiver_audit_log]
  holds      = implies(job != null && job.orders > 0, job.did_logged)
}

control "order_provenance" {
  check       = "composition"
  properties  = [property.orders_are_attributed]
  clauses     = [anp.text.clause.receiver_audit_log, mcp.text.clause.log_tool_use]
  policy      = "The record of a tool call names the caller for whom it was made."
  owners      = []
  enforcement = "unknown"
}

mitigation "log_did_with_call" {
  control = control.order_provenance
  amend {
    action = bridge.host.action.order
    writes = { job.did_logged = true }
  }
}
