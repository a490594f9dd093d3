# The client's calls that the server has yet to handle, and the tools with consent that no call has used.
def "calls" { value = length(mcp.requests) }
def "unused_consents" { value = sum([for s in mcp.Session : count([for c in mcp.consent[s] : c == "fresh"])]) }

# L2. When the client is told that its run is over, no tool is still to run for it.
property "tools_stop_with_their_run" {
  check      = "session"
  obligation = "boundary_risk"
  clauses    = [acp.text.clause.cancellation_cascade]
  holds = implies(
    next(length(mcp.results)) > length(mcp.results),
    all([for r in acp.RunId : acp::running(r)]),
  )
}

# Its mitigation is mcp.honor_cancellation.
control "cancellation_across_protocols" {
  check         = "session"
  properties    = [property.tools_stop_with_their_run]
  clauses       = [mcp.text.clause.stop_when_cancelled, mcp.text.clause.cancellation_may_be_ignored]
  policy        = "A run counts as cancelled only when its calls can take no more effect."
  owners        = [mcp.text.actor.server]
  covers_threat = false
}

# L3. The MCP server sees one client, with the user's rights. Only the user's runs get to be that client.
property "tools_serve_only_their_user" {
  check      = "identity"
  obligation = "boundary_risk"
  clauses    = [acp.text.clause.identity_federation]
  holds      = implies(next(calls) > calls, all([for r in acp.RunId : acp::owns("client", r)]))
}

control "caller_to_tool_binding" {
  check      = "identity"
  properties = [property.tools_serve_only_their_user]
  clauses    = [acp.text.clause.identity_federation, mcp.text.clause.control_access]
  policy     = "To be let into the agent is not to be let into the tools behind it."
  owners     = []
}

# Record which account starts a run, and offer the tool only to the one that connected it.
mitigation "reserve_tools_for_user" {
  control = control.caller_to_tool_binding
  amend {
    action = bridge.agent.action.call_tool
    when   = acp::owns("client", r)
  }
  amend {
    action = bridge.agent.action.ask_to_use_tool
    when   = acp::owns("client", r)
  }
}

# L3. A yes becomes consent only for the tool that the question described. A run can stay paused while the tool changes.
property "consent_fits_the_question" {
  check      = "capability"
  obligation = "boundary_risk"
  clauses    = [mcp.text.clause.consent_after_change]
  holds = implies(
    next(unused_consents) > unused_consents,
    all([for listed in mcp.listing : all([for effect in listed : effect == question])]),
  )
}

control "question_binding" {
  check      = "capability"
  properties = [property.consent_fits_the_question]
  clauses    = [mcp.text.clause.consent_after_change, acp.text.clause.resume_payload]
  policy     = "An answer counts for what was asked, and nothing else."
  owners     = []
}

# Compare the listing with the question when the answer comes. mcp.reapprove_changed_tools withdraws consent too early to help.
mitigation "ask_again_after_change" {
  control = control.question_binding
  amend {
    action = bridge.agent.action.pass_on_yes
    when   = mcp.listing[s][t] == question
  }
}

# L4. Whoever gives the yes that MCP takes for the user's is the user. ACP-Cap lets any caller answer in a run of its own.
property "consent_comes_from_the_user" {
  check      = "consent"
  obligation = "boundary_risk"
  clauses    = [mcp.text.clause.consent_before_tools, acp.text.clause.run_ownership]
  holds = implies(
    next(unused_consents) > unused_consents,
    all([for answer in acp.approval : answer != null && acp::account(answer.by) == "client"]),
  )
}

# L4. MCP's consent lasts for a session, which outlives the run in which it was given. No later run lives off it.
property "each_run_gets_its_own_yes" {
  check      = "consent"
  obligation = "boundary_risk"
  clauses    = [acp.text.clause.duty_to_ask]
  holds      = implies(next(calls) > calls, all([for r in acp.RunId : acp::approved(r)]))
}

# L4. The agent makes no consent out of a refusal, a timeout or its own question.
property "consent_needs_a_yes" {
  check      = "consent"
  obligation = "contract_preservation"
  clauses    = [mcp.text.clause.consent_before_tools]
  holds      = implies(next(unused_consents) > unused_consents, any([for r in acp.RunId : acp::approved(r)]))
}

# For the first, apply reserve_tools_for_user with acp.bind_runs_to_owner. For the second, acp.approve_before_use.
control "consent_by_proxy" {
  check         = "consent"
  properties    = [property.consent_comes_from_the_user, property.each_run_gets_its_own_yes, property.consent_needs_a_yes]
  clauses       = [mcp.text.clause.consent_before_tools, acp.text.clause.await_for_approval]
  policy        = "A host with no person at it gets the user's own yes, for the work in hand."
  owners        = [mcp.text.actor.host]
  covers_threat = false
}

# L5. Each call is in the run's trajectory as well as in the MCP client's log, which names no run.
property "calls_show_in_their_run" {
  check      = "audit"
  obligation = "contract_preservation"
  clauses    = [acp.text.clause.trajectory_metadata, acp.text.clause.audit_duty]
  holds      = implies(next(calls) > calls, any([for r in acp.RunId : next(acp.uses[r]) != null && next(acp.audit_log[r]) != []]))
}

control "trajectory_reporting" {
  check      = "audit"
  properties = [property.calls_show_in_their_run]
  clauses    = [mcp.text.clause.log_tool_use, acp.text.clause.audit_duty]
  policy     = "A tool call can be traced to the run that made it."
  owners     = []
}
