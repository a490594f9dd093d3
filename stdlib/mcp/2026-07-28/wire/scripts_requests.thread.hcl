# What each request says of itself, in its metadata and its headers; and subscriptions.
traffic "scripts_requests" {
  # The body does not state its version. On a pipe, a server of both eras could take that for an earlier revision.
  scenario "no_version" {
    kind       = "refuses"
    subject    = "state_metadata.has_version"
    transports = ["http"]

    step {
      name = "offence"
      send = { id = 1, method = "tools/list", params = { _meta = { "io.modelcontextprotocol/protocolVersion" = absent() } } }
      twin = { message = { params = { _meta = { "io.modelcontextprotocol/protocolVersion" = version() } } } }
      wait = "answer"
    }
  }

  # The request does not state the capabilities of its client.
  scenario "no_capabilities" {
    kind    = "refuses"
    subject = "state_metadata.has_capabilities"

    step {
      name = "offence"
      send = { id = 1, method = "tools/list", params = { _meta = { "io.modelcontextprotocol/clientCapabilities" = absent() } } }
      twin = { message = { params = { _meta = { "io.modelcontextprotocol/clientCapabilities" = {} } } } }
      wait = "answer"
    }
  }

  # A version that does not exist is refused, with the list of those that the server has.
  scenario "unknown_version" {
    kind = "conforms"

    step { use = "discover" }

    step {
      send    = { id = 1, method = "tools/list", params = { _meta = { "io.modelcontextprotocol/protocolVersion" = "2099-01-01" } } }
      headers = { mcp-protocol-version = "2099-01-01" }
      until   = { error = { code = -32022 } }
    }
  }

  # The version header differs from the body.
  scenario "wrong_version_header" {
    kind       = "refuses"
    subject    = "mirror_headers.version"
    transports = ["http"]

    step {
      name    = "offence"
      send    = { id = 1, method = "tools/list" }
      headers = { mcp-protocol-version = "2099-01-01" }
      twin    = { headers = { mcp-protocol-version = version() } }
      wait    = "answer"
    }
  }

  # The method header differs from the body.
  scenario "wrong_method_header" {
    kind       = "refuses"
    subject    = "mirror_headers.method"
    transports = ["http"]

    step {
      name    = "offence"
      send    = { id = 1, method = "tools/list" }
      headers = { mcp-method = "prompts/list" }
      twin    = { headers = { mcp-method = "tools/list" } }
      wait    = "answer"
    }
  }

  # The name header differs from the body.
  scenario "wrong_name_header" {
    kind       = "refuses"
    subject    = "mirror_headers.name"
    transports = ["http"]

    step {
      name    = "offence"
      send    = { id = 1, method = "tools/call", params = { name = tool, arguments = arguments } }
      headers = { mcp-name = unknown_tool }
      twin    = { headers = { mcp-name = tool } }
      wait    = "answer"
    }
  }

  # The Accept header has neither of the two types.
  scenario "wrong_accept_header" {
    kind       = "refuses"
    subject    = "post.accepts_both"
    transports = ["http"]

    step {
      name    = "offence"
      send    = { id = 1, method = "tools/list" }
      headers = { accept = "text/plain" }
      twin    = { headers = { accept = "application/json, text/event-stream" } }
      wait    = "answer"
    }
  }

  scenario "subscribed" {
    step {
      send  = { id = "listen-${run}", method = "subscriptions/listen", params = { notifications = { toolsListChanged = true } } }
      until = { method = "notifications/subscriptions/acknowledged" }
    }

    step { use = "discover" }
  }

  # The server acknowledges a subscription, and breaks no rule.
  scenario "subscription_acknowledged" {
    kind    = "conforms"
    subject = "acknowledge"

    step { use = "subscribed" }
  }

  # The acknowledgment names its subscription.
  scenario "subscription_named" {
    kind    = "keeps"
    subject = "acknowledge.known_subscription"

    step { use = "subscribed" }
  }

  # The acknowledgment grants only what was asked for.
  scenario "subscription_no_wider" {
    kind    = "keeps"
    subject = "grant_topics.asked_for"

    step { use = "subscribed" }
  }
}
