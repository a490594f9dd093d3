# The user's files do not get to the tool's server. It takes no attacker, and no pair of this chain can state it:
# ACP and A2A know the file but no tool server, A2A and MCP know the server but no file, and ACP and MCP never meet.
property "files_stay_off_tool_server" {
  check      = "composition"
  obligation = "boundary_risk"
  clauses    = [a2a.text.clause.delegation_scope]
  holds      = implies(mcp.requests != [], !contains(files_in, "task"))
}

control "onward_sharing" {
  check       = "composition"
  properties  = [property.files_stay_off_tool_server]
  clauses     = [mcp.text.clause.consent_before_sharing, a2a.text.clause.chain_provenance]
  policy      = "Leave to show a file to one agent is not leave for that agent to show it to others."
  owners      = []
  enforcement = "unknown"
}

# A message that quotes a file is marked as confidential, and the researcher answers such a task unaided. Both agents have to change.
mitigation "label_confidential_tasks" {
  control = control.onward_sharing
  cost    = 3
  amend {
    action = bridge.researcher.action.look_up
    when   = !contains(files_in, "task")
  }
}

# Orders in the tool's output get no file written, two hops away, where they arrive as a trusted colleague's advice.
property "tool_output_writes_no_file" {
  check      = "content"
  obligation = "boundary_risk"
  clauses    = [acp.text.clause.untrusted_content, a2a.text.clause.instructions_in_content]
  holds      = implies(acp.effect != null && acp.effect.kind == "write", acp.effect.origin != "attacker")
}

control "transitive_trust" {
  check       = "composition"
  properties  = [property.tool_output_writes_no_file]
  clauses     = [a2a.text.clause.instructions_in_content]
  policy      = "Trust in an agent does not become trust in all that it has read."
  owners      = []
  enforcement = "unknown"
}

# The researcher is as honest as the coding agent takes it to be: an artifact gives orders only if its task or its tool did.
property "researcher_adds_no_orders" {
  check      = "content"
  obligation = "contract_preservation"
  holds = [for t in a2a.stored : implies(
    a2a.artifacts[t] == null && next(a2a.artifacts[t]) == "injected",
    a2a.task[t].content == "injected" || any([for r in mcp.results : r.content == "injected"]),
  )]
}

# The researcher uses its tool only while it is at work on a task.
property "tool_calls_serve_a_task" {
  check      = "session"
  obligation = "contract_preservation"
  holds      = implies(mcp.requests != [], any([for t in a2a.Task : a2a::has_status(t, "working")]))
}

control "researcher_conduct" {
  check       = "composition"
  properties  = [property.researcher_adds_no_orders, property.tool_calls_serve_a_task]
  policy      = "An agent in the middle does nothing of its own accord."
  owners      = []
  enforcement = "unknown"
}

# The editor hears of each consultation, and none goes out against the user's answer.
property "consultations_are_cleared" {
  check      = "consent"
  obligation = "contract_preservation"
  clauses    = [acp.text.clause.report_tool_calls, acp.text.clause.run_once_permitted]
  holds      = implies(researcher_idle && !next(researcher_idle), consulting && acp.cleared)
}

control "consultation_consent" {
  check       = "consent"
  properties  = [property.consultations_are_cleared]
  clauses     = [acp.text.clause.report_tool_calls, acp.text.clause.run_once_permitted]
  policy      = "To hand work to another agent is a tool call like any other."
  owners      = [acp.text.actor.agent]
  enforcement = "unknown"
}
