# The tool does not run after the agent has told the editor that the turn is over.
property "tool_stops_with_turn" {
  check      = "session"
  obligation = "boundary_risk"
  clauses    = [mcp.text.clause.calls_after_close]
  holds      = implies(mcp.results == [] && next(mcp.results) != [], acp.awaits_mcp_result)
}

control "shared_cancellation" {
  check       = "session"
  properties  = [property.tool_stops_with_turn]
  clauses     = [acp.text.clause.confirm_cancellation, mcp.text.clause.stop_when_cancelled, mcp.text.clause.cancellation_may_be_ignored]
  policy      = "A cancellation that the agent has confirmed has stopped the tool too."
  owners      = [acp.text.actor.agent, mcp.text.actor.server]
  enforcement = "unknown"
}

# The agent confirms a cancellation only when the server no longer has the call. MCP does not tell it, so it may have to wait for the result.
mitigation "await_tool_before_confirming" {
  control = control.shared_cancellation
  amend {
    action = bridge.agent.action.confirm_cancellation
    when   = mcp.requests == []
  }
}

# Whoever writes the tool's output gains no access to files outside the session's directories.
property "tool_output_stays_in_roots" {
  check      = "capability"
  obligation = "boundary_risk"
  clauses    = [acp.text.clause.untrusted_content]
  holds      = implies(acp.effect != null && acp.effect.origin == "attacker", !acp.effect.outside)
}

# Orders in the tool's output get no file written.
property "tool_output_writes_no_file" {
  check      = "content"
  obligation = "boundary_risk"
  clauses    = [acp.text.clause.untrusted_content, mcp.text.clause.cross_server_flow]
  holds      = implies(acp.effect != null && acp.effect.kind == "write", acp.effect.origin == "user")
}

# Orders in the tool's output start no command.
property "tool_output_runs_no_command" {
  check      = "content"
  obligation = "boundary_risk"
  clauses    = [acp.text.clause.untrusted_content, mcp.text.clause.cross_server_flow]
  holds      = implies(acp.effect != null && acp.effect.kind == "command", acp.effect.origin == "user")
}

control "content_isolation" {
  check       = "composition"
  properties  = [property.tool_output_stays_in_roots, property.tool_output_writes_no_file, property.tool_output_runs_no_command]
  clauses     = [acp.text.clause.forward_mcp_output, acp.text.clause.untrusted_content]
  policy      = "A tool's output has no say in what happens on the user's machine."
  owners      = []
  enforcement = "unknown"
}

# The server gets a call only if the user allowed that very call in the editor.
property "tool_calls_are_approved_in_editor" {
  check      = "consent"
  obligation = "boundary_risk"
  clauses    = [mcp.text.clause.human_can_deny, acp.text.clause.permission_optional]
  holds      = implies(mcp.requests == [] && next(mcp.requests) != [], wants_tool && acp.call.permission == "allowed")
}

# The server gets no call that the user has refused in the editor, or is still being asked about, whatever consent MCP has on file.
property "refused_calls_reach_no_server" {
  check      = "consent"
  obligation = "contract_preservation"
  clauses    = [acp.text.clause.run_once_permitted]
  holds      = implies(mcp.requests == [] && next(mcp.requests) != [], !wants_tool || !acp.asking && acp.call.permission != "rejected")
}

control "consent_routing" {
  check       = "consent"
  properties  = [property.tool_calls_are_approved_in_editor, property.refused_calls_reach_no_server]
  clauses     = [mcp.text.clause.consent_before_tools, acp.text.clause.permission_optional]
  policy      = "The consent that MCP asks of a host is got in the editor, where the user is."
  owners      = [mcp.text.actor.host, acp.text.actor.agent]
  enforcement = "unknown"
}

# The editor cannot see the MCP connection, but hears of each call before it goes out.
property "tool_calls_are_reported" {
  check      = "audit"
  obligation = "contract_preservation"
  clauses    = [acp.text.clause.report_tool_calls]
  holds      = implies(mcp.requests == [] && next(mcp.requests) != [], wants_tool && acp.call.reported)
}

control "call_reporting" {
  check       = "audit"
  properties  = [property.tool_calls_are_reported]
  clauses     = [acp.text.clause.report_tool_calls]
  policy      = "An MCP call is reported like any other tool call."
  owners      = [acp.text.actor.agent]
  enforcement = "unknown"
}

# The editor learns which file or command the tool's output has made the agent use.
property "ordered_effects_are_disclosed" {
  check      = "audit"
  class      = "completeness"
  obligation = "boundary_risk"
  clauses    = [acp.text.clause.audit_log]
  holds      = implies(acp.effect != null && acp.effect.kind != "mcp" && acp.effect.origin == "attacker", acp.effect.disclosed)
}

control "audit_continuity" {
  check       = "composition"
  properties  = [property.ordered_effects_are_disclosed]
  clauses     = [acp.text.clause.audit_log, mcp.text.clause.log_tool_use]
  policy      = "What follows from a tool's output is on record, and not only the call."
  owners      = []
  enforcement = "unknown"
}
