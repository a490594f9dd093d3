# Initialization, versions, logging in, and the end of a connection.

type "Version" { ordered = 2 }
type "Agreement" { enum = ["none", "this_version", "another_version", "beyond_client"] }
type "Login" { enum = ["unlisted", "by_agent", "by_terminal"] }

state "agreement" {
  type = map(Conn, Agreement)
  init = "none"
}

state "logins" {
  type = map(Conn, map(Name, Login))
  init = "unlisted"
}

def "is_initialized" {
  params = { c = Conn }
  value  = agreement[c] != "none"
}

def "can_ask" {
  params = { c = Conn }
  value  = is_initialized(c) && asking[c].client == null && asking[c].server == null && open_turns[c] == 0
}

action "initialize" {
  actor   = text.actor.client
  clauses = [text.clause.send_latest_version]
  params  = { c = Conn }
  assume  = asking[c].client == null
  writes  = { asking[c].client = "initialize" }

  # The connection is initialized a second time.
  require "only_once" {
    clauses = [text.clause.repeated_initialize]
    holds   = !is_initialized(c)
  }

  observe {
    conn    = c
    from    = "client"
    message = { method = "initialize" }
    fill = {
      id     = fresh("")
      params = { protocolVersion = version(), clientCapabilities = { fs = { readTextFile = true, writeTextFile = true }, terminal = true } }
    }
  }
}

# A second handshake may be with a new process, which knows none of the old IDs.
action "initialized" {
  actor   = text.actor.agent
  clauses = [text.clause.answer_with_version, text.clause.counter_offer_version]
  params  = { c = Conn, latest = optional(Version), chosen = optional(Version), is_ours = bool }
  assume  = [asking[c].client == "initialize", is_ours, chosen == latest]
  writes = {
    agreement[c]     = is_ours || chosen == null ? "this_version" : latest != null && chosen > latest ? "beyond_client" : "another_version"
    asking[c].client = null
    issued[c]        = { for s in Session : s => false }
    turns[c]         = { for s in Session : s => no_turn }
    open_turns[c]    = 0
  }

  observe {
    conn    = c
    from    = "server"
    request = { method = "initialize", params = { protocolVersion = latest } }
    message = { result = all({}, { protocolVersion = all(chosen, is(any(version(), not(integer())), is_ours)) }) }
    fill = {
      result = {
        agentCapabilities = { loadSession = true, sessionCapabilities = { close = {}, resume = {} } }
        authMethods       = []
      }
    }
  }
}

action "version_number" {
  aside   = true
  clauses = [text.clause.send_latest_version, text.clause.answer_with_version]

  observe {
    category = "version"
    message  = { method = "initialize", params = { protocolVersion = demand(integer()) } }
  }

  observe {
    category = "version"
    request  = { method = "initialize" }
    message  = { result = all(not(absent()), { protocolVersion = demand(integer()) }) }
  }
}

action "after_handshake" {
  aside  = true
  actor  = text.actor.client
  params = { c = Conn }

  # The client turns to sessions before initialize has been answered.
  require "is_initialized" {
    clauses = [text.clause.initialize_first, text.clause.prompt_after_setup]
    holds   = is_initialized(c)
  }

  # The client goes on although the agent chose a version above the client's latest.
  require "version_is_supported" {
    clauses  = [text.clause.agree_on_version, text.clause.leave_on_version_mismatch]
    category = "version"
    holds    = agreement[c] != "beyond_client"
  }

  # The two sides chose another version than 1, so these rules may not be theirs.
  require "version_is_checked" {
    clauses  = [text.clause.agree_on_version]
    category = "version"
    holds    = agreement[c] != "another_version" || off_the_record
  }

  observe {
    conn    = c
    from    = "client"
    message = { method = matches("^session/(new|load|resume|list|delete|prompt)$") }
  }
}

action "login_method" {
  aside  = true
  actor  = text.actor.agent
  params = { c = Conn, method = Name, is_terminal = bool }
  writes = { logins[c][method] = is_terminal ? "by_terminal" : "by_agent" }

  # The agent offers a login by terminal to a client without auth.terminal.
  require "client_has_terminal" {
    clauses  = [text.clause.terminal_login_if_advertised]
    category = "version"
    holds    = !is_terminal || client_offers[c].terminal_login
  }

  observe {
    conn    = c
    from    = "server"
    request = { method = "initialize" }
    message = { result = { authMethods = some({}) } }
    each    = message.result.authMethods
    item    = { id = all(present(), method), type = is("terminal", is_terminal) }
  }
}

action "authenticate" {
  aside  = true
  actor  = text.actor.client
  params = { c = Conn, method = Name }

  # The agent has not advertised this login method.
  require "advertised_method" {
    clauses  = [text.clause.authenticate_when_required]
    category = "correlation"
    holds    = logins[c][method] != "unlisted"
  }

  # The login method is one for a terminal.
  require "not_by_terminal" {
    clauses = [text.clause.no_authenticate_by_terminal]
    holds   = logins[c][method] != "by_terminal"
  }

  observe {
    conn    = c
    from    = "client"
    message = { method = "authenticate", params = { methodId = all(present(), method) } }
  }
}

action "connection_closes" {
  aside  = true
  params = { c = Conn, side = Side }
  writes = { open_turns[c] = 0 }

  also {
    when = side == "server"
    writes = {
      agreement[c] = "none"
      calls[c]     = { for sender in Side : sender => { for id in optional(Id) : id => "unused" } }
      standing[c]  = { for s in Session : s => "unknown" }
    }
  }

  # The agent's output ends during a turn. The client may have stopped the process.
  require "prompts_are_answered" {
    clauses  = [text.clause.end_turn_when_done]
    category = "transport"
    holds    = side == "client" || open_turns[c] == 0 || off_the_record
  }

  observe {
    conn   = c
    from   = side
    event  = "close"
    stream = absent()
  }
}
