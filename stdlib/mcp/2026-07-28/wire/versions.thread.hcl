# Whether the server has listed its versions, and which they are.
state "has_listed" {
  type = map(Conn, bool)
  init = false
}

state "supports" {
  type = map(Conn, map(Text, bool))
  init = false
}

action "state_metadata" {
  aside  = true
  actor  = text.actor.client
  params = { is_initialize = bool, has_version = bool, has_capabilities = bool }

  # The client opens with the handshake of an earlier revision.
  require "no_handshake" {
    clauses  = [text.clause.meta_on_every_request]
    category = "version"
    holds    = has_version || !is_initialize
  }

  # The request does not state its protocol version in _meta.
  require "has_version" {
    clauses  = [text.clause.meta_on_every_request]
    category = "version"
    holds    = has_version || is_initialize
  }

  # The request does not state the client's capabilities in _meta.
  require "has_capabilities" {
    clauses  = [text.clause.meta_on_every_request]
    category = "schema"
    holds    = has_capabilities || !has_version
  }

  observe {
    from = "client"

    message = {
      id     = present()
      method = all(present(), is("initialize", is_initialize))
      params = { _meta = { "io.modelcontextprotocol/protocolVersion" = is(string(), has_version), "io.modelcontextprotocol/clientCapabilities" = is({}, has_capabilities) } }
    }
  }
}

# A server of both eras may answer initialize as it likes. Another fault of the request may be named first.
action "answer_bare_request" {
  aside  = true
  actor  = text.actor.server
  params = { is_refused = bool, has_400 = bool }

  # The request lacks its version or capabilities, and gets something other than error -32602.
  require "refused" {
    clauses  = [text.clause.refuse_missing_meta]
    category = "version"
    holds    = is_refused
  }

  # The request lacks its version or capabilities, and is refused with another status than 400.
  require "status_400" {
    clauses  = [text.clause.bad_meta_gets_400]
    category = "transport"
    holds    = has_400 || !is_refused
  }

  observe {
    from    = "server"
    status  = all(any(absent(), 200, 400), is(not(200), has_400))
    message = { method = absent(), error = { code = is(any(-32602, -32601, -32020, -32022), is_refused) } }

    request = {
      params = not({ _meta = { "io.modelcontextprotocol/protocolVersion" = string(), "io.modelcontextprotocol/clientCapabilities" = {} } })
      id     = present()
      method = not("initialize")
    }
  }
}

action "list_version" {
  aside   = true
  actor   = text.actor.server
  clauses = [text.clause.server_states_capabilities, text.clause.counter_offer_version]
  params  = { c = Conn, v = Text }
  writes  = { has_listed[c] = true, supports[c][v] = true }

  observe {
    conn    = c
    request = { method = "server/discover" }
    each    = message.result.supportedVersions
    item    = all(string(), v)
  }

  observe {
    conn    = c
    message = { error = { code = -32022 } }
    each    = message.error.data.supported
    item    = all(string(), v)
  }
}

# A client may try any version, so it is for the server to refuse.
action "serve_version" {
  aside  = true
  actor  = text.actor.server
  params = { c = Conn, v = Text, is_own = bool, is_later = bool, is_discovery = bool }

  # A request is served in a version that the server did not list, or that has no per-request metadata.
  require "supported" {
    clauses  = [text.clause.counter_offer_version]
    category = "version"
    holds    = has_listed[c] && !is_discovery ? supports[c][v] : is_own || is_later
  }

  # A request is served in another revision than this profile's, so its rules may not apply.
  require "profile_version" {
    category = "version"
    holds    = is_own || is_discovery || (has_listed[c] ? !supports[c][v] : !is_later)
  }

  observe {
    conn    = c
    from    = "server"
    message = { result = {} }

    request = { method = is("server/discover", is_discovery), params = { _meta = {
      "io.modelcontextprotocol/protocolVersion" = all(string(), v, is(version(), is_own), is(matches("^20(26-(0[89]|1)|2[7-9]-|[3-9][0-9]-)"), is_later))
    } } }
  }
}

action "refuse_version" {
  aside   = true
  actor   = text.actor.server
  clauses = [text.clause.counter_offer_version]
  params  = { lists_it = bool }

  # The server refuses this version, and lists it as supported.
  require "is_unsupported" {
    clauses  = [text.clause.no_undefined_codes]
    category = "version"
    holds    = !lists_it
  }

  observe {
    message = { error = { code = -32022, data = { supported = is(some(version()), lists_it) } } }
    request = { params = { _meta = { "io.modelcontextprotocol/protocolVersion" = version() } } }
  }
}
