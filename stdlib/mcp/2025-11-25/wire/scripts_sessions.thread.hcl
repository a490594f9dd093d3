# The handshake, its versions, and the sessions and headers of HTTP.
traffic "scripts_sessions" {
  # Asked for a version that does not exist, the server offers one that does.
  scenario "unknown_version" {
    kind    = "keeps"
    subject = "agree_on_version.real_version"

    step {
      send = { id = 1, method = "initialize", params = { protocolVersion = "1999-01-01" } }
      wait = "answer"
    }
  }

  scenario "delete" {
    transports = ["http"]

    step {
      verb = "DELETE"
      wait = "end"
    }
  }

  # A session that the server has agreed to delete takes no more requests.
  scenario "deleted_session" {
    kind       = "keeps"
    subject    = "answer_session.ended_session_refused"
    transports = ["http"]

    step { use = "handshake" }
    step { use = "delete" }

    step {
      send = { id = 1, method = "tools/list" }
      wait = "answer"
    }
  }

  # The version header names a version that does not exist, which earns status 400.
  scenario "unknown_version_header" {
    kind       = "refuses"
    subject    = "send_headers.version_real"
    transports = ["http"]

    step { use = "handshake" }

    step {
      name    = "offence"
      send    = { id = 1, method = "tools/list" }
      headers = { mcp-protocol-version = "1999-01-01" }
      twin    = { headers = { mcp-protocol-version = version() } }
      wait    = "answer"
    }
  }

  # The version header is missing.
  scenario "no_version_header" {
    kind       = "refuses"
    subject    = "send_headers.version_present"
    transports = ["http"]

    step { use = "handshake" }

    step {
      name    = "offence"
      send    = { id = 1, method = "tools/list" }
      headers = { mcp-protocol-version = absent() }
      twin    = { headers = { mcp-protocol-version = version() } }
      wait    = "answer"
    }
  }

  # The session header is missing.
  scenario "no_session_header" {
    kind       = "refuses"
    subject    = "send_headers.session_id"
    transports = ["http"]

    step { use = "handshake" }

    step {
      name    = "offence"
      send    = { id = 1, method = "tools/list" }
      headers = { mcp-session-id = absent() }
      twin    = { headers = { mcp-session-id = session } }
      wait    = "answer"
    }
  }

  # The Accept header has neither of the two types.
  scenario "wrong_accept_header" {
    kind       = "refuses"
    subject    = "post.accepts_both"
    transports = ["http"]

    step { use = "handshake" }

    step {
      name    = "offence"
      send    = { id = 1, method = "tools/list" }
      headers = { accept = "text/plain" }
      twin    = { headers = { accept = "application/json, text/event-stream" } }
      wait    = "answer"
    }
  }

  # The client cancels its initialize request.
  scenario "initialize_cancelled" {
    kind       = "refuses"
    subject    = "cancel.not_initialize"
    transports = ["http"]

    step { use = "handshake" }

    step {
      name = "offence"
      send = { method = "notifications/cancelled", params = { requestId = "initialize" } }
      wait = "answer"
    }
  }

  # The client reports progress with a token that the server never gave.
  scenario "stray_progress" {
    kind       = "refuses"
    subject    = "progress.known_token"
    transports = ["http"]

    step { use = "handshake" }

    step {
      name = "offence"
      send = { method = "notifications/progress", params = { progressToken = "stray-${run}", progress = 1 } }
      wait = "answer"
    }
  }

  # A GET opens an event stream or is refused, and no response comes on it.
  scenario "listening_stream" {
    kind       = "conforms"
    transports = ["http"]

    step { use = "handshake" }

    step {
      verb = "GET"
      wait = "maybe"
    }

    step {
      send  = { id = 1, method = "tools/list" }
      until = { id = 1, result = _ }
    }
  }
}
