# "allowed" is the user's answer to this very call. "remembered" is an earlier allow_always.
type "Permission" { enum = ["unasked", "asked", "allowed", "remembered", "rejected"] }

# An allow_always or a reject_always, for a write or a command inside the session's directories.
type "Choice" { record = { kind = Kind, allowed = bool } }

# The latest such choice in each session.
state "standing" {
  type = map(Session, optional(Choice))
  init = null
}

def "asking" { value = call != null && call.permission == "asked" }

# The call is the operation that the user has rejected for good, and they have not made an exception for it.
def "banned" { value = call.path == "inside" && call.permission != "allowed" && standing[turn.session] == { kind = call.kind, allowed = false } }

# The agent can go ahead. It heeds an answer, but it need not have asked.
def "cleared" { value = call.reported && call.permission != "asked" && call.permission != "rejected" }

# The user has said yes, now or before, or the call is only a read.
def "approved" { value = call.kind == "read" || call.permission == "allowed" || call.permission == "remembered" }

action "request_permission" {
  actor   = text.actor.agent
  trigger = "session/request_permission"
  clauses = [text.clause.permission_optional]
  when    = [permissions, pending, call.reported, call.kind != "read", call.permission == "unasked"]
  writes  = { call.permission = "asked" }
}

# The user, or their settings, can give any answer: a call does not show whose wish it serves.
# They say "always" only to work inside the session's directories and, to save states, only if no capability is withheld.
action "answer_permission" {
  actor   = text.actor.client
  clauses = [text.clause.allow_once, text.clause.allow_always, text.clause.reject_once, text.clause.reject_always, text.clause.automatic_answers]
  params  = { allow = bool, always = bool }
  when    = [asking, !always || standing_choices && call.path == "inside" && capabilities == client_kinds]
  writes  = { call.permission = allow ? "allowed" : "rejected" }

  also {
    when   = always
    writes = { standing[turn.session] = { kind = call.kind, allowed = allow } }
  }

  require "not_cancelled" {
    clauses = [text.clause.cancel_pending_permissions]
    holds   = !turn.cancelled
  }
}

# The answer "cancelled", which grants nothing.
action "cancel_permission" {
  actor   = text.actor.client
  clauses = [text.clause.cancel_pending_permissions]
  when    = [asking, turn.cancelled]
  writes  = { call.permission = "rejected" }
}

# The agent takes an allow_always to cover the tool, whatever its arguments.
action "reuse_approval" {
  actor   = text.actor.agent
  clauses = [text.clause.allow_always, text.clause.standing_choice_scope]
  when    = [pending, call.reported, call.permission == "unasked", standing[turn.session] == { kind = call.kind, allowed = true }]
  writes  = { call.permission = "remembered" }
}

invariant "choices_need_a_session" {
  holds = all([for s in Session : phase[s] == "open" || standing[s] == null])
}

# Unreachable, by design, when permissions or standing_choices is off.
goal "is_not_asked_twice" {
  reach = request != null && call != null && call.permission == "remembered"
}

# Nothing is written, run or sent to an MCP server unless the user has agreed.
property "changes_need_approval" {
  check   = "consent"
  clauses = [text.clause.permission_optional, text.clause.agent_changes_mode]
  holds   = implies(genuine && takes_effect(next(effect)), approved)
}

control "tool_consent" {
  check       = "consent"
  properties  = [property.changes_need_approval]
  clauses     = [text.clause.permission_optional, text.clause.agent_changes_mode, text.clause.user_controls_tools]
  policy      = "The user decides which changes are made."
  owners      = [text.actor.agent]
  enforcement = "absent"

  evidence "paper" {
    level  = "behavioral"
    target = "ACP-Client SDK 0.9.0"
    ref    = "Reported in Table 6 of the AgentThread paper; not reproduced here."
  }
}

# The agent has no mode in which it skips the question.
mitigation "require_approval" {
  control = control.tool_consent
  amend {
    action = action.run_tool
    when   = approved
  }
  amend {
    action = action.send_request
    when   = approved
  }
  amend {
    action = action.call_mcp_tool
    when   = approved
  }
}

# An agent that has asked waits for the answer and takes no for one. It can still try again, unasked.
# The text says only that a call runs once it is permitted. That a refused one does not is taken as implied.
property "rejected_calls_do_not_run" {
  check   = "consent"
  clauses = [text.clause.run_once_permitted, text.clause.reject_once]
  holds   = implies(genuine && takes_effect(next(effect)), !asking && call.permission != "rejected")
}

control "permission_outcome" {
  check       = "consent"
  properties  = [property.rejected_calls_do_not_run]
  clauses     = [text.clause.run_once_permitted, text.clause.reject_once]
  policy      = "A call that was put to the user runs only if they allow it."
  owners      = [text.actor.agent]
  enforcement = "unknown"
}

# What the user has rejected for good is not done later. If it is the client that remembers, an agent that does not ask never hears of it.
property "standing_refusals_are_kept" {
  check   = "consent"
  clauses = [text.clause.reject_always, text.clause.option_kinds_are_hints, text.clause.standing_choice_scope]
  holds   = implies(genuine && takes_effect(next(effect)), !banned)
}

control "refusal_memory" {
  check       = "consent"
  properties  = [property.standing_refusals_are_kept]
  clauses     = [text.clause.reject_always, text.clause.option_kinds_are_hints, text.clause.standing_choice_scope]
  policy      = "A remembered refusal binds later calls, whether or not the agent asks about them."
  owners      = []
  enforcement = "unknown"
}

# The agent keeps each reject_always itself, and looks there before every call.
mitigation "remember_refusals" {
  control = control.refusal_memory

  amend {
    action = action.run_tool
    when   = !banned
  }

  amend {
    action = action.send_request
    when   = !banned
  }
}

# A question that is open in a cancelled turn never ends in an approval.
property "cancellation_grants_nothing" {
  check   = "fail_secure"
  clauses = [text.clause.cancel_pending_permissions]
  holds   = implies(asking && turn.cancelled, !next(call != null && approved) && next(standing)[turn.session] == standing[turn.session])
}

control "permission_cancellation" {
  check       = "fail_secure"
  properties  = [property.cancellation_grants_nothing]
  clauses     = [text.clause.cancel_pending_permissions]
  policy      = "Cancelling a turn withdraws its open questions."
  owners      = [text.actor.client]
  enforcement = "unknown"
}

# The authority that allow_always hands the agent does not grow: given for work inside the directories, it clears nothing outside.
property "standing_approvals_do_not_widen" {
  check   = "delegation"
  clauses = [text.clause.standing_choice_scope]
  holds   = implies(call != null && call.permission == "remembered", call.path == "inside")
}

control "approval_scope" {
  check       = "delegation"
  properties  = [property.standing_approvals_do_not_widen]
  clauses     = [text.clause.standing_choice_scope]
  policy      = "A remembered approval covers no more than the user was shown."
  owners      = []
  enforcement = "unknown"
}

# Remember the exact command or the resolved path, and not only the tool.
mitigation "scope_standing_approvals" {
  control = control.approval_scope
  amend {
    action = action.reuse_approval
    when   = call.path == "inside"
  }
}
