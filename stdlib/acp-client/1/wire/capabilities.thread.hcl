# What each side declares in the handshake, and the messages that depend on it. What is absent, null or false is not offered.

type "FileMethod" { enum = ["readTextFile", "writeTextFile"] }
type "ElicitationMode" { enum = ["form", "url"] }
type "Medium" { enum = ["image", "audio", "embeddedContext"] }
type "McpTransport" { enum = ["http", "sse"] }
type "SessionFeature" { enum = ["list", "delete", "resume", "close", "additionalDirectories"] }

type "ClientOffer" {
  record = { files = set(FileMethod), terminal = bool, terminal_login = bool, elicitation = set(ElicitationMode), booleans = bool }
}

type "AgentOffer" {
  record = { load = bool, logout = bool, media = set(Medium), mcp = set(McpTransport), session = set(SessionFeature) }
}

state "client_offers" {
  type = map(Conn, ClientOffer)
  init = { files = [], terminal = false, terminal_login = false, elicitation = [], booleans = false }
}

state "agent_offers" {
  type = map(Conn, AgentOffer)
  init = { load = false, logout = false, media = [], mcp = [], session = [] }
}

def "lacks" {
  params = { c = Conn, feature = SessionFeature }
  value  = !contains(agent_offers[c].session, feature)
}

action "client_capabilities" {
  aside   = true
  actor   = text.actor.client
  clauses = [text.clause.declare_capabilities]
  params  = { c = Conn, files = set(FileMethod), terminal = bool, login = bool, asks = set(ElicitationMode), booleans = bool }
  writes  = { client_offers[c] = { files = files, terminal = terminal, terminal_login = login, elicitation = asks, booleans = booleans } }

  observe {
    conn = c
    from = "client"
    message = {
      method = "initialize"
      params = {
        clientCapabilities = {
          fs          = keys(files)
          terminal    = is(true, terminal)
          auth        = { terminal = is(true, login) }
          elicitation = keys(asks)
          session     = { configOptions = { boolean = is(present(), booleans) } }
        }
      }
    }
  }
}

action "agent_capabilities" {
  aside   = true
  actor   = text.actor.agent
  clauses = [text.clause.answer_with_version]
  params  = { c = Conn, load = bool, logout = bool, media = set(Medium), mcp = set(McpTransport), session = set(SessionFeature) }
  writes  = { agent_offers[c] = { load = load, logout = logout, media = media, mcp = mcp, session = session } }

  observe {
    conn    = c
    from    = "server"
    request = { method = "initialize" }
    message = {
      error = absent()
      result = {
        agentCapabilities = {
          loadSession         = is(true, load)
          auth                = { logout = is(present(), logout) }
          promptCapabilities  = keys(media)
          mcpCapabilities     = keys(mcp)
          sessionCapabilities = keys(session)
        }
      }
    }
  }
}

action "agent_method" {
  aside  = true
  actor  = text.actor.client
  params = { c = Conn, m = Method }
  when   = is_initialized(c)

  # The agent has not declared loadSession.
  require "offers_load" {
    clauses  = [text.clause.load_only_if_advertised]
    category = "version"
    holds    = m != "session/load" || agent_offers[c].load
  }

  # The agent has not declared sessionCapabilities.resume.
  require "offers_resume" {
    clauses  = [text.clause.resume_only_if_advertised]
    category = "version"
    holds    = m != "session/resume" || !lacks(c, "resume")
  }

  # The agent has not declared sessionCapabilities.close.
  require "offers_close" {
    clauses  = [text.clause.close_only_if_advertised]
    category = "version"
    holds    = m != "session/close" || !lacks(c, "close")
  }

  # The agent has not declared sessionCapabilities.list.
  require "offers_list" {
    clauses  = [text.clause.list_only_if_advertised]
    category = "version"
    holds    = m != "session/list" || !lacks(c, "list")
  }

  # The agent has not declared sessionCapabilities.delete.
  require "offers_delete" {
    clauses  = [text.clause.delete_only_if_advertised]
    category = "version"
    holds    = m != "session/delete" || !lacks(c, "delete")
  }

  # The agent has not declared auth.logout.
  require "offers_logout" {
    clauses  = [text.clause.logout_only_if_advertised]
    category = "version"
    holds    = m != "logout" || agent_offers[c].logout
  }

  observe {
    conn    = c
    from    = "client"
    message = { method = all(any("session/load", "session/resume", "session/close", "session/list", "session/delete", "logout"), m) }
  }
}

action "session_options" {
  aside  = true
  actor  = text.actor.client
  params = { c = Conn, has_roots = bool, has_http = bool, has_sse = bool }
  when   = is_initialized(c)

  # The agent has not declared sessionCapabilities.additionalDirectories.
  require "offers_roots" {
    clauses  = [text.clause.roots_only_if_advertised]
    category = "version"
    holds    = !has_roots || !lacks(c, "additionalDirectories")
  }

  # An MCP server uses a transport that the agent has not declared.
  require "offers_transport" {
    clauses  = [text.clause.mcp_transports_if_advertised]
    category = "version"
    holds    = (!has_http || contains(agent_offers[c].mcp, "http")) && (!has_sse || contains(agent_offers[c].mcp, "sse"))
  }

  observe {
    conn = c
    from = "client"
    message = {
      method = any("session/new", "session/load", "session/resume")
      params = {
        additionalDirectories = is(some(present()), has_roots)
        mcpServers            = all(is(some({ type = "http" }), has_http), is(some({ type = "sse" }), has_sse))
      }
    }
  }
}

action "prompt_content" {
  aside  = true
  actor  = text.actor.client
  params = { c = Conn, image = bool, audio = bool, resource = bool }
  let    = { media = agent_offers[c].media }

  # The prompt has a kind of content that the agent has not declared.
  require "offers_medium" {
    clauses  = [text.clause.content_if_advertised]
    category = "version"
    holds    = (!image || contains(media, "image")) && (!audio || contains(media, "audio")) && (!resource || contains(media, "embeddedContext"))
  }

  observe {
    conn = c
    from = "client"
    message = {
      method = "session/prompt"
      params = { prompt = all(is(some({ type = "image" }), image), is(some({ type = "audio" }), audio), is(some({ type = "resource" }), resource)) }
    }
  }
}

action "client_method" {
  aside  = true
  actor  = text.actor.agent
  params = { c = Conn, m = Method }

  # The client has not declared this file method.
  require "offers_files" {
    clauses  = [text.clause.no_undeclared_file_methods]
    category = "version"
    holds    = (m != "fs/read_text_file" || contains(client_offers[c].files, "readTextFile")) && (m != "fs/write_text_file" || contains(client_offers[c].files, "writeTextFile"))
  }

  # The client has not declared terminal.
  require "offers_terminals" {
    clauses  = [text.clause.no_undeclared_terminals]
    category = "version"
    holds    = m == "fs/read_text_file" || m == "fs/write_text_file" || client_offers[c].terminal
  }

  observe {
    conn    = c
    from    = "server"
    message = { method = all(matches("^(fs/(read|write)_text_file$|terminal/)"), m) }
  }
}

action "config_options" {
  aside  = true
  actor  = text.actor.agent
  params = { c = Conn }

  # The client has not declared session.configOptions.boolean.
  require "offers_booleans" {
    clauses  = [text.clause.booleans_if_advertised]
    category = "version"
    holds    = client_offers[c].booleans
  }

  observe {
    conn    = c
    from    = "server"
    request = { method = matches("^session/") }
    message = { result = { configOptions = some({ type = "boolean" }) } }
  }

  observe {
    conn    = c
    from    = "server"
    message = { method = "session/update", params = { update = { configOptions = some({ type = "boolean" }) } } }
  }
}
