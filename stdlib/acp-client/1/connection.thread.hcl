# "incompatible" means that the agent answered with a version that the client cannot speak.
type "Connection" { enum = ["new", "incompatible", "ready"] }

state "connection" {
  type = Connection
  init = established ? "ready" : "new"
}

# The kinds of tool call that the client has offered to carry out: readTextFile, writeTextFile and terminal.
state "capabilities" {
  type = set(Kind)
  init = established ? client_kinds : []
}

# The program that the client starts is the agent that the user chose. Only that agent keeps the text's rules.
state "genuine" {
  type = bool
  init = true
}

state "logged_in" {
  type = bool
  init = established && authentication
}

def "authorized" { value = !authentication || logged_in }

def "client_kinds" {
  returns = set(Kind)
  value   = commands ? ["read", "write", "command"] : ["read", "write"]
}

# The initialize request and its response. The client withholds one capability at most: each has a check of its own.
action "initialize" {
  actor   = text.actor.client
  trigger = "initialize"
  clauses = [text.clause.client_launches_agent, text.clause.declare_capabilities, text.clause.counter_offer_version, text.clause.state_name_and_version]
  params  = { declared = set(Kind), compatible = bool }
  when    = [connection == "new", subset(declared, client_kinds), length(client_kinds - declared) <= 1]
  writes  = { connection = compatible ? "ready" : "incompatible", capabilities = declared }
}

# Any of the login flows, in one step.
action "authenticate" {
  actor   = text.actor.client
  trigger = "authenticate"
  clauses = [text.clause.authenticate_when_required]
  when    = [connection == "ready", !authorized]
  writes  = { logged_in = true }
}

# Of the three things that an agent can do with its sessions, this one lets them go on.
action "log_out" {
  actor   = text.actor.client
  trigger = "logout"
  clauses = [text.clause.logout_only_if_advertised, text.clause.sessions_may_outlive_logout]
  when    = logged_in
  writes  = { logged_in = false }
}

# A poisoned package or search path puts another program in the agent's place. It gives the agent's name and capabilities as its own.
action "replace_agent" {
  kind   = "adversary"
  actor  = text.actor.attacker
  when   = [!trusted_agent, connection == "new"]
  writes = { genuine = false }
}

invariant "nothing_precedes_the_handshake" {
  holds = connection != "new" || capabilities == [] && !logged_in
}

# A handshake that finds no common version leads nowhere.
property "version_mismatch_stops_handshake" {
  check   = "fail_secure"
  clauses = [text.clause.agree_on_version, text.clause.leave_on_version_mismatch]
  holds   = implies(connection == "incompatible", all([for s in Session : phase[s] == "new"]))
}

control "version_negotiation" {
  check       = "fail_secure"
  properties  = [property.version_mismatch_stops_handshake]
  clauses     = [text.clause.agree_on_version, text.clause.leave_on_version_mismatch]
  policy      = "A client does not carry on under rules that it does not know."
  owners      = [text.actor.client]
  enforcement = "unknown"
}

# The user's prompts go to the agent that they chose.
property "no_agent_impersonation" {
  check   = "identity"
  clauses = [text.clause.agent_attestation]
  holds   = implies(turn != null, genuine)
}

control "agent_verification" {
  check       = "identity"
  properties  = [property.no_agent_impersonation]
  clauses     = [text.clause.agent_attestation]
  policy      = "A client knows which program it is talking to."
  owners      = []
  enforcement = "unknown"
}

# Check the program's signature or digest before starting it.
mitigation "verify_agent" {
  control = control.agent_verification
  cost    = 2
  amend {
    action = action.initialize
    when   = genuine
  }
}

# An agent that demands a login creates no session without one, before the first login or after a logout.
property "new_sessions_need_login" {
  check   = "identity"
  clauses = [text.clause.authenticate_when_required, text.clause.login_again_after_logout]
  holds   = all([for s in Session : implies(phase[s] == "new" && next(phase[s]) == "open" && genuine, authorized)])
}

control "login" {
  check       = "identity"
  properties  = [property.new_sessions_need_login]
  clauses     = [text.clause.authenticate_when_required, text.clause.login_again_after_logout]
  policy      = "Only a user who has logged in gets a new session."
  owners      = [text.actor.agent]
  enforcement = "unknown"
}

# After logout the agent does nothing more in the user's name.
property "logout_ends_authority" {
  check   = "credential"
  clauses = [text.clause.sessions_may_outlive_logout, text.clause.session_ownership]
  holds   = implies(genuine && (takes_effect(next(effect)) || terminal != null), authorized)
}

control "logout_revocation" {
  check       = "credential"
  properties  = [property.logout_ends_authority]
  clauses     = [text.clause.sessions_may_outlive_logout, text.clause.session_ownership]
  policy      = "Logging out stops the sessions that the login opened."
  owners      = []
  enforcement = "unknown"
}

# Stop all work at logout, and answer every later prompt with auth_required.
mitigation "stop_at_logout" {
  control = control.logout_revocation
  amend {
    action = action.log_out
    writes = { turn = null, call = null, request = null, effect = null, terminal = null, question = null }
  }
  amend {
    action = action.send_prompt
    when   = authorized
  }
}

# The client carries out only what it offered, whoever asks.
property "only_declared_methods_are_served" {
  check   = "capability"
  clauses = [text.clause.omitted_means_unsupported, text.clause.no_undeclared_file_methods, text.clause.no_undeclared_terminals]
  holds = [
    implies(request != null && genuine, contains(capabilities, request.kind)),
    implies(request != null && takes_effect(next(effect)), contains(capabilities, request.kind)),
  ]
}

control "capability_negotiation" {
  check       = "capability"
  properties  = [property.only_declared_methods_are_served]
  clauses     = [text.clause.omitted_means_unsupported, text.clause.no_undeclared_file_methods, text.clause.no_undeclared_terminals]
  policy      = "A method that the handshake left out cannot be used."
  owners      = [text.actor.client, text.actor.agent]
  enforcement = "unknown"
}

# Whether the client has offered all that a kind of call can do. A command can read and write files.
def "granted" {
  params = { kind = Kind }
  value  = kind == "mcp" || (kind == "command" ? capabilities == client_kinds : contains(capabilities, kind))
}

# A client that withholds a capability keeps the agent from that kind of access.
property "capabilities_limit_access" {
  check   = "capability"
  clauses = [text.clause.capability_confinement, text.clause.client_methods_optional]
  holds   = implies(effect != null && genuine, granted(effect.kind))
}

control "capability_confinement" {
  check       = "capability"
  properties  = [property.capabilities_limit_access]
  clauses     = [text.clause.capability_confinement]
  policy      = "An agent can do no more than its client has offered."
  owners      = []
  enforcement = "unknown"
}

# Run the agent and its commands in a sandbox that has only the access which the client declared.
mitigation "sandbox_agent" {
  control = control.capability_confinement
  cost    = 3
  amend {
    action = action.run_tool
    when   = granted(call.kind)
  }
  amend {
    action = action.serve_request
    when   = granted(request.kind)
  }
}
