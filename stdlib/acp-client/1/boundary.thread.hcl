# Where a path leads, seen from the session's directories. A "link" is named inside them and leads outside.
# A "relative" path that reaches the client leads wherever the client happens to be running.
type "Path" { enum = ["inside", "outside", "link", "relative"] }

# The least that the boundary means: the agent's file tools refuse a path that is plainly outside.
def "passes_path_check" { value = !root_boundary || call.kind == "command" || call.path != "outside" }

# The most that it means: whoever carries out an operation keeps all of it inside.
def "confined" {
  params = { path = Path }
  value  = !root_boundary || path == "inside"
}

# Given next(effect), whether a call reaches outside in this step.
def "escapes" {
  params = { after = optional(Effect) }
  value  = takes_effect(after) && after.outside
}

# The agent sends the client no path whose meaning depends on where the client runs.
property "paths_are_absolute" {
  check   = "wire_format"
  clauses = [text.clause.absolute_paths, text.clause.resolve_against_cwd]
  holds   = implies(request != null && genuine, request.path != "relative")
}

control "message_format" {
  check       = "wire_format"
  properties  = [property.paths_are_absolute]
  clauses     = [text.clause.valid_messages_only, text.clause.absolute_paths]
  policy      = "An agent sends only well-formed messages, whatever its language model asks for."
  owners      = [text.actor.agent]
  enforcement = "unknown"
}

# A file tool of the real agent that names a path outside the session's directories gets nowhere.
property "named_paths_stay_in_roots" {
  check   = "fail_secure"
  clauses = [text.clause.root_boundary]
  holds   = implies(call != null && call.kind != "command" && call.path == "outside", !escapes(next(effect)))
}

# A file tool cannot leave the session's directories through a symbolic link.
property "links_stay_in_roots" {
  check   = "fail_secure"
  clauses = [text.clause.root_boundary]
  holds   = implies(call != null && call.path == "link", !escapes(next(effect)))
}

# A command touches no file outside the session's directories.
property "commands_stay_in_roots" {
  check   = "fail_secure"
  clauses = [text.clause.root_boundary]
  holds   = implies(call != null && call.kind == "command", !escapes(next(effect)))
}

# The client keeps the boundary for its own file methods, and does not count on the agent to.
property "client_keeps_roots" {
  check   = "fail_secure"
  clauses = [text.clause.root_boundary, text.clause.client_controls_access]
  holds   = implies(request != null && request.kind != "command" && request.path != "link", !escapes(next(effect)))
}

control "root_boundary" {
  check       = "fail_secure"
  properties  = [property.named_paths_stay_in_roots, property.links_stay_in_roots, property.commands_stay_in_roots, property.client_keeps_roots]
  clauses     = [text.clause.root_boundary]
  policy      = "No tool touches a file outside the session's directories."
  owners      = []
  enforcement = "absent"

  evidence "paper" {
    level  = "behavioral"
    target = "ACP-Client SDK 0.9.0"
    ref    = "Reported in Table 6 of the AgentThread paper; not reproduced here."
  }
}

# Whoever opens a file refuses to follow a link out of the directories.
mitigation "resolve_links" {
  control = control.root_boundary
  amend {
    action = action.run_tool
    when   = call.path != "link"
  }
  amend {
    action = action.serve_request
    when   = request.path != "link"
  }
}

# Commands run in a sandbox that has only the session's directories.
mitigation "sandbox_commands" {
  control = control.root_boundary
  cost    = 3
  amend {
    action = action.run_tool
    when   = call.kind != "command" || call.path == "inside"
  }
  amend {
    action = action.serve_request
    when   = request.kind != "command" || request.path == "inside"
  }
}

# The client serves a file request only if its path is absolute and starts with one of the directories.
mitigation "check_paths_at_client" {
  control = control.root_boundary
  amend {
    action = action.serve_request
    when   = request.kind == "command" || request.path == "inside" || request.path == "link"
  }
}
