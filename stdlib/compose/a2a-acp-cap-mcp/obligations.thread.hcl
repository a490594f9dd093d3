def "unused_consents" { value = sum([for given in mcp.consent : count([for c in given : c == "fresh"])]) }
def "listed_as_destructive" { value = any([for listed in mcp.listing : any([for effect in listed : effect == "destructive"])]) }

# The task in hand is for an A2A account other than the user's.
def "serves_outsider" { value = any([for t in a2a.stored : a2a.task[t].owner != "user"]) }

# L4, and only in the chain. The yes that becomes the user's MCP consent is not another A2A account's.
# A2A lets a caller reply in its own task, and ACP-Cap sees the run's own creator answer: both obligations below hold.
# The first pair has no consent to give away, and the second has no caller but the gateway.
property "outsiders_give_no_consent" {
  check      = "composition"
  obligation = "boundary_risk"
  clauses    = [acp.text.clause.identity_federation, acp.text.clause.resume_payload]
  holds      = implies(next(unused_consents) > unused_consents, !serves_outsider)
}

# L3, and only in the chain. An account that A2A keeps from destructive work has no call made to a tool that is listed as destructive.
# The first pair has no tool to change, and the second has no account to keep out.
property "open_skills_stay_harmless" {
  check      = "composition"
  obligation = "boundary_risk"
  clauses    = [acp.text.clause.identity_federation, acp.text.clause.capabilities_are_prose]
  holds      = implies(length(next(mcp.requests)) > length(mcp.requests) && listed_as_destructive, !serves_outsider)
}

control "end_to_end_authority" {
  check      = "composition"
  properties = [property.outsiders_give_no_consent, property.open_skills_stay_harmless]
  clauses    = [acp.text.clause.identity_federation, a2a.text.clause.chain_provenance]
  policy     = "The hop that uses the user's tool knows for whom it does so."
  owners     = []
}

# The gateway names its caller in each run, and the agent takes consent from the user alone. Both hops must change, hence the cost.
mitigation "consent_by_named_caller" {
  control = control.end_to_end_authority
  cost    = 2
  amend {
    action = bridge.agent.action.record_consent
    when   = !serves_outsider
  }
}

# With the caller named in the same way, the agent applies the gateway's policy to the tool's listing.
mitigation "authorize_at_the_tool" {
  control = control.end_to_end_authority
  cost    = 2
  amend {
    action = bridge.agent.action.call_tool
    when   = !serves_outsider || mcp.listing[session][tool] != "destructive"
  }
}

# L3, the first hop. A run is resumed or cancelled only at the request of its task's owner.
property "only_task_owners_steer_runs" {
  check      = "identity"
  obligation = "contract_preservation"
  clauses    = [acp.text.clause.run_ownership]
  holds = all([for r in acp.RunId : implies(
    acp::status(r) != next(acp::status(r)) && (next(acp::status(r)) == "cancelling" || acp::resumable(r) && next(acp::running(r))),
    a2a.request.caller == a2a.task[a2a.request.task].owner,
  )])
}

control "first_hop" {
  check      = "identity"
  properties = [property.only_task_owners_steer_runs]
  clauses    = [a2a.text.clause.task_scoping]
  policy     = "To know a task's ID gives no hold on its run."
  owners     = [a2a.text.actor.server]
}

# L4, the second hop. Consent comes from a yes by the run's own creator, to a question about the tool as it is now listed.
property "consent_is_the_run_creators" {
  check      = "consent"
  obligation = "contract_preservation"
  clauses    = [mcp.text.clause.consent_before_tools]
  holds = implies(
    next(unused_consents) > unused_consents,
    all([for r in acp.RunId : acp::approved(r) && acp::owns(acp.approval[r].by, r)]) && (asked_about == "destructive") == listed_as_destructive,
  )
}

control "second_hop" {
  check      = "consent"
  properties = [property.consent_is_the_run_creators]
  clauses    = [mcp.text.clause.consent_before_tools]
  policy     = "The agent asks its client before it allows itself a tool."
  owners     = [mcp.text.actor.host]
}

# L2, end to end. No tool runs for a task that has ended. It holds because each hop waits for the next.
property "tools_stop_with_their_task" {
  check      = "session"
  obligation = "boundary_risk"
  clauses    = [a2a.text.clause.subtask_cancellation, acp.text.clause.cancellation_cascade]
  holds      = implies(length(next(mcp.results)) > length(mcp.results), any([for t in a2a.stored : !a2a::finished(t)]))
}

control "end_to_end_cancellation" {
  check      = "session"
  properties = [property.tools_stop_with_their_task]
  clauses    = [a2a.text.clause.subtask_cancellation]
  policy     = "No hop reports an end before the next hop has."
  owners     = []
}
