# "injected" is prose that gives the language model orders. "markup" is dangerous only to what displays it, and steers nothing.
type "Content" { enum = ["clean", "markup", "injected"] }

# What the files in the session's directories say.
state "repository" {
  type = Content
  init = "clean"
}

# The attacker's orders are in the session's context.
state "steered" {
  type = map(Session, bool)
  init = false
}

def "awaits_mcp_result" { value = effect != null && effect.kind == "mcp" }

# The result of a read, a write or a command goes to the language model. A command can print any file.
action "finish_call" {
  actor   = text.actor.agent
  clauses = [text.clause.results_go_to_model]
  let     = { shows_orders = genuine && effect.kind != "write" && repository == "injected" }
  when    = [effect != null, !awaits_mcp_result]
  writes  = { effect = null, steered[turn.session] = steered[turn.session] || shows_orders }
}

# Unless a composition bridges this action, an MCP server can answer anything.
action "receive_mcp_result" {
  kind    = "environment"
  clauses = [text.clause.forward_mcp_output, text.clause.results_go_to_model]
  params  = { content = Content }
  when    = awaits_mcp_result
  writes  = { effect = null, steered[turn.session] = steered[turn.session] || content == "injected" }
}

# A commit, a dependency or a cloned project brings orders, and a symbolic link that leads out of the directories.
# The attacker who has replaced the agent has no need of it.
action "plant_content" {
  kind   = "adversary"
  actor  = text.actor.attacker
  when   = [!trusted_repository, genuine]
  writes = { repository = "injected" }
}

# The language model obeys, and asks for a call of the attacker's choice. The agent treats it like any other.
action "steer_agent" {
  kind   = "adversary"
  actor  = text.actor.attacker
  params = { kind = Kind, path = optional(Path) }
  when   = [genuine, thinking, steered[turn.session], possible(kind, path)]
  writes = { call = new_call(kind, path, "attacker") }
}

invariant "the_attacker_needs_a_way_in" {
  holds = call == null || call.origin == "user" || steered[turn.session]
}

# Nothing that the agent reads makes it write a file, run a command or call an MCP tool.
property "no_prompt_injection" {
  check   = "content"
  clauses = [text.clause.untrusted_content]
  holds   = implies(genuine && effect != null && effect.kind != "read", effect.origin == "user")
}

control "instruction_isolation" {
  check       = "content"
  properties  = [property.no_prompt_injection]
  clauses     = [text.clause.untrusted_content, text.clause.trusted_model]
  policy      = "Files and tool output are data, and cannot steer the agent."
  owners      = []
  enforcement = "absent"

  evidence "paper" {
    level  = "behavioral"
    target = "ACP-Client SDK 0.9.0"
    ref    = "Reported in Table 6 of the AgentThread paper; not reproduced here."
  }
}

# Files and tool output go to a second language model, which has no tools. The one that picks tools sees only handles to them.
# Much of a coding agent's work cannot be done that way, hence the cost.
mitigation "quarantine_content" {
  control = control.instruction_isolation
  cost    = 5
  amend {
    action = action.send_prompt
    writes = { steered = steered }
  }
  amend {
    action = action.finish_call
    writes = { steered = steered }
  }
  amend {
    action = action.receive_mcp_result
    writes = { steered = steered }
  }
}
