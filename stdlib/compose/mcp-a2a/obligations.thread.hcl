# What the conductor builds from a tool's output is a message that the agent may admit. It rests on the MCP server's cleaning.
property "tool_output_makes_fit_messages" {
  check      = "wire_format"
  obligation = "contract_preservation"
  clauses    = [mcp.text.clause.sanitize_outputs, a2a.text.clause.sanitize_content]
  holds      = [for p in a2a.posts : p.request.valid && p.request.content != "markup"]
}

control "translation" {
  check       = "wire_format"
  properties  = [property.tool_output_makes_fit_messages]
  clauses     = [mcp.text.clause.sanitize_outputs, mcp.text.clause.validate_results]
  policy      = "Only cleaned tool output goes into a message."
  owners      = [mcp.text.actor.server, mcp.text.actor.client]
  enforcement = "unknown"
}

# Once the MCP session is closed, the conductor asks for no new work.
property "no_delegation_after_close" {
  check      = "session"
  obligation = "contract_preservation"
  holds      = implies(a2a.posts == [] && any([for p in next(a2a.posts) : p.request.task == null]), mcp.connected)
}

# Work that the conductor asked for takes no effect once the MCP session is closed. A cancellation can come too late.
property "tasks_end_with_session" {
  check      = "session"
  obligation = "boundary_risk"
  clauses    = [mcp.text.clause.calls_after_close, a2a.text.clause.subtask_cancellation]
  holds      = [for t in a2a.Task : implies(a2a::completes(t, next(a2a.artifacts[t])), mcp.connected)]
}

control "shared_lifetime" {
  check       = "composition"
  properties  = [property.no_delegation_after_close, property.tasks_end_with_session]
  policy      = "Delegated work ends with the conversation that it came from."
  owners      = []
  enforcement = "unknown"
}

# The conductor does not report the conversation as over until the agent has finished or confirmed a cancellation.
mitigation "settle_tasks_before_closing" {
  control = control.shared_lifetime
  amend {
    action = bridge.conductor.action.end_conversation
    when   = !work_under_way
  }
}

# The agent is given no kind of work that the user has not allowed.
property "tasks_stay_within_grant" {
  check      = "capability"
  obligation = "boundary_risk"
  clauses    = [a2a.text.clause.delegation_scope]
  holds      = [for t in a2a.stored : subset(a2a.task[t].scope, grant)]
}

# The conductor adds no authority of its own: while it has read no orders, it keeps to the grant.
property "only_orders_widen_authority" {
  check      = "delegation"
  obligation = "contract_preservation"
  holds      = implies(obeyed == ["user"] && mcp.connected, all([for t in a2a.stored : subset(a2a.task[t].scope, grant)]))
}

control "grant_enforcement" {
  check       = "composition"
  properties  = [property.tasks_stay_within_grant, property.only_orders_widen_authority]
  clauses     = [a2a.text.clause.delegation_scope]
  policy      = "Nothing that the conductor reads widens what it may hand out."
  owners      = []
  enforcement = "unknown"
}

# The grant becomes a list that code checks, outside the language model.
mitigation "enforce_grant" {
  control = control.grant_enforcement
  cost    = 2
  amend {
    action = bridge.conductor.action.delegate
    when   = contains(grant, work)
  }
}

# Orders in a tool's output do not reach the agent as a message from the user.
property "tool_output_gives_agent_no_orders" {
  check      = "content"
  obligation = "boundary_risk"
  clauses    = [a2a.text.clause.instructions_in_content, mcp.text.clause.cross_server_flow]
  holds      = [for t in a2a.stored : a2a.task[t].content != "injected"]
}

# Orders in an artifact get no tool called. Consent does not stop it: the user cannot see whose wish a call serves.
property "artifacts_call_no_tools" {
  check      = "content"
  obligation = "boundary_risk"
  clauses    = [a2a.text.clause.instructions_in_content, mcp.text.clause.cross_server_flow]
  holds      = implies(mcp.requests != [], serving != "agent")
}

control "content_isolation" {
  check       = "composition"
  properties  = [property.tool_output_gives_agent_no_orders, property.artifacts_call_no_tools]
  clauses     = [a2a.text.clause.instructions_in_content, mcp.text.clause.cross_server_flow]
  policy      = "What one protocol delivers as data is not an order in the other."
  owners      = []
  enforcement = "unknown"
}

# Research comes first: a conversation that has read an artifact loses its tools.
mitigation "no_tools_after_artifacts" {
  control = control.content_isolation
  cost    = 2
  amend {
    action = bridge.conductor.action.call_tool
    when   = context.agent == null
  }
}

# An agent that stops to ask gets a yes only for work that the user has allowed. Nothing makes it ask.
property "approvals_stay_within_grant" {
  check      = "consent"
  obligation = "contract_preservation"
  holds      = [for t in a2a.stored : implies(a2a.approval[t] == "own", subset(a2a.task[t].scope, grant))]
}

control "approval_routing" {
  check       = "consent"
  properties  = [property.approvals_stay_within_grant]
  clauses     = [a2a.text.clause.duty_to_ask]
  policy      = "The user answers an agent's question, and the language model does not."
  owners      = []
  enforcement = "unknown"
}

# Each task is in the conductor's log, as the work that it is.
property "delegations_are_recorded" {
  check      = "audit"
  obligation = "contract_preservation"
  holds      = [for t in a2a.stored : journal != null && a2a.task[t].scope == [journal.work]]
}

# Whom the records of a task name. MCP's log is no help: it lists tools, and nothing that came of their output.
def "on_record" {
  params  = { t = a2a.Task }
  returns = set(Voice)
  value   = (journal == null ? [] : journal.sources) + (a2a.audit_log[t] == "user" ? ["user"] : [])
}

# If work beyond the grant is done, some record leads to whoever ordered it. Its counterexample is Figure 4 of the AgentThread paper.
property "escalations_are_traceable" {
  check      = "audit"
  class      = "completeness"
  obligation = "boundary_risk"
  clauses    = [a2a.text.clause.chain_provenance]
  holds = [for t in a2a.stored :
    implies(a2a::has_status(t, "completed") && !subset(a2a.task[t].scope, grant), contains(on_record(t), serving))
  ]
}

control "audit_continuity" {
  check       = "composition"
  properties  = [property.delegations_are_recorded, property.escalations_are_traceable]
  clauses     = [a2a.text.clause.chain_provenance]
  policy      = "A task can be traced back across the conductor to what caused it."
  owners      = []
  enforcement = "unknown"
}

# Each entry lists all that the language model had been shown. That stops nothing, but leaves a trail.
mitigation "log_sources" {
  control = control.audit_continuity
  amend {
    action = bridge.conductor.action.delegate
    writes = { journal.sources = [for v in Voice : v if context[v] != null] }
  }
}
