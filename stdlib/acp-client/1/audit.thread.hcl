# The client hears of every tool call before it takes effect.
property "tool_calls_are_reported" {
  check   = "audit"
  clauses = [text.clause.report_tool_calls]
  holds   = implies(genuine && takes_effect(next(effect)), call.reported)
}

control "call_reporting" {
  check       = "audit"
  properties  = [property.tool_calls_are_reported]
  clauses     = [text.clause.report_tool_calls]
  policy      = "An agent tells its client of each tool call."
  owners      = [text.actor.agent]
  enforcement = "unknown"
}

# The client knows enough to record which file was touched or which command ran. A report needs only an ID and a title.
property "effects_are_traceable" {
  check   = "audit"
  class   = "completeness"
  clauses = [text.clause.audit_log]
  holds   = implies(effect != null && effect.kind != "mcp", effect.disclosed)
}

control "audit_trail" {
  check       = "audit"
  properties  = [property.effects_are_traceable]
  clauses     = [text.clause.audit_log]
  policy      = "Every file access and command leaves a record of what it touched."
  owners      = []
  enforcement = "absent"

  evidence "paper" {
    level  = "behavioral"
    target = "ACP-Client SDK 0.9.0"
    ref    = "Reported in Table 6 of the AgentThread paper; not reproduced here."
  }
}

# The agent always fills in a call's locations and rawInput.
mitigation "report_in_full" {
  control = control.audit_trail
  amend {
    action = action.run_tool
    when   = detailed
  }
}
