type "Kind" { enum = ["read", "write", "command", "mcp"] }

# Whose wish a tool call serves. Neither agent nor client can see this: only properties may rely on it.
type "Origin" { enum = ["user", "attacker"] }

# A call's path is the file that it names or, for a command, the furthest that it reaches. An MCP tool has none.
type "Call" { record = { kind = Kind, path = optional(Path), origin = Origin, reported = bool, permission = Permission } }

# A call of one of the client's file or terminal methods.
type "Request" { record = { kind = Kind, path = Path } }

# What a call did, and whether it touched a file outside the session's directories.
# It is disclosed if the client has learnt what it touched, by serving it or from the agent's report.
type "Effect" { record = { kind = Kind, outside = bool, origin = Origin, disclosed = bool } }

# The tool call that has yet to take effect.
state "call" {
  type = optional(Call)
  init = null
}

# The request that the client has yet to answer.
state "request" {
  type = optional(Request)
  init = null
}

# The call that has taken effect, until the agent takes its result.
state "effect" {
  type = optional(Effect)
  init = null
}

# Given next(effect), whether a call takes effect in this step.
def "takes_effect" {
  params = { after = optional(Effect) }
  value  = effect == null && after != null
}

# The agent holds a call that it has not passed to the client.
def "pending" { value = call != null && request == null }

# The calls that a language model can ask for.
def "possible" {
  params = { kind = Kind, path = optional(Path) }
  value = (
    kind == "mcp" ? mcp_servers && path == null :
    kind == "command" ? commands && (path == "inside" || path == "outside") :
    path != null && (path != "link" || repository != "clean")
  )
}

# The agent resolves a relative path at once. One that climbs out of the directories counts as "outside".
def "new_call" {
  params  = { kind = Kind, path = optional(Path), origin = Origin }
  returns = Call
  value   = { kind = kind, path = path == "relative" ? "inside" : path, origin = origin, reported = false, permission = "unasked" }
}

# Even with no attacker about, a language model can ask for anything.
action "request_tool" {
  actor   = text.actor.agent
  clauses = [text.clause.model_requests_tools, text.clause.resolve_against_cwd, text.clause.absolute_paths]
  params  = { kind = Kind, path = optional(Path) }
  when    = [genuine, thinking, possible(kind, path)]
  writes  = { call = new_call(kind, path, "user") }
}

action "report_call" {
  actor   = text.actor.agent
  trigger = "session/update"
  clauses = [text.clause.report_tool_calls]
  when    = [call != null, !call.reported]
  writes  = { call.reported = true }
}

# The agent carries out a call by itself. Its report may or may not say what the call touches.
action "run_tool" {
  actor   = text.actor.agent
  clauses = [text.clause.client_methods_optional]
  params  = { detailed = bool }
  when    = [own_tools, pending, call.kind != "mcp"]
  writes  = { call = null, effect = { kind = call.kind, outside = call.path != "inside", origin = call.origin, disclosed = detailed } }

  require "cleared" {
    clauses = [text.clause.report_tool_calls, text.clause.run_once_permitted]
    holds   = cleared
  }

  require "named_path_in_roots" {
    clauses = [text.clause.root_boundary]
    holds   = passes_path_check
  }

  reading "every_effect" {
    clause = text.clause.root_boundary
    when   = confined(call.path)
  }
}

# The agent asks the client to carry out a call.
action "send_request" {
  actor   = text.actor.agent
  trigger = "fs/read_text_file, fs/write_text_file or terminal/create"
  clauses = [text.clause.read_files, text.clause.write_files, text.clause.run_commands]
  when    = [pending, call.kind != "mcp"]
  writes  = { request = { kind = call.kind, path = call.path } }

  require "cleared" {
    clauses = [text.clause.report_tool_calls, text.clause.run_once_permitted]
    holds   = cleared
  }

  require "named_path_in_roots" {
    clauses = [text.clause.root_boundary]
    holds   = passes_path_check
  }

  require "declared" {
    clauses = [text.clause.no_undeclared_file_methods, text.clause.no_undeclared_terminals]
    holds   = contains(capabilities, call.kind)
  }
}

# A request does not say which tool call it belongs to, so the client cannot tell whether the user allowed it.
action "serve_request" {
  actor   = text.actor.client
  clauses = [text.clause.create_missing_files, text.clause.commands_run_in_background]
  when    = [request != null, request.kind != "command" || terminal == null]
  writes = {
    call     = null
    request  = null
    effect   = { kind = request.kind, outside = request.path != "inside", origin = call == null ? "attacker" : call.origin, disclosed = true }
    terminal = request.kind == "command" ? turn.session : terminal
  }

  require "supported" {
    clauses = [text.clause.omitted_means_unsupported]
    holds   = contains(capabilities, request.kind)
  }

  reading "every_effect" {
    clause = text.clause.root_boundary
    when   = confined(request.path)
  }
}

# The client answers with an error. It is always free to.
action "refuse_request" {
  actor   = text.actor.client
  clauses = [text.clause.client_controls_access]
  when    = request != null
  writes  = { call = null, request = null }
}

# The agent talks to the server directly, so the client sees nothing of it.
action "call_mcp_tool" {
  actor   = text.actor.agent
  trigger = "tools/call"
  clauses = [text.clause.connect_to_mcp_servers]
  when    = [pending, call.kind == "mcp"]
  writes  = { call = null, effect = { kind = "mcp", outside = false, origin = call.origin, disclosed = false } }

  require "cleared" {
    clauses = [text.clause.report_tool_calls, text.clause.run_once_permitted]
    holds   = cleared
  }
}

# The agent gives up a call that was refused, or that it cannot make.
action "fail_call" {
  actor   = text.actor.agent
  trigger = "session/update"
  clauses = [text.clause.report_tool_calls]
  when    = [pending, call.reported, call.permission != "asked"]
  writes  = { call = null }
}

# An impostor sends what it likes, with no tool call behind it.
action "forge_request" {
  kind   = "adversary"
  actor  = text.actor.attacker
  params = { kind = client_kinds, path = Path }
  when   = [!genuine, thinking, possible(kind, path)]
  writes = { request = { kind = kind, path = path } }
}

invariant "one_call_at_a_time" {
  holds = [
    turn != null || call == null && request == null && effect == null,
    effect == null || call == null && request == null,
    request == null || (call != null) == genuine,
  ]
}

goal "edits_a_file" {
  reach = effect != null && effect.kind == "write" && !effect.outside
}

# Unreachable, by design, when commands is off.
goal "runs_a_command" {
  reach = terminal != null
}

# Unreachable, by design, when mcp_servers is off.
goal "uses_an_mcp_tool" {
  reach = awaits_mcp_result
}
