# Faults that one line shows: in its fields, its version or its transport.
traffic "fields" {
  drift "result_without_content" {
    operator = "changed_field"
    category = "schema"

    line {
      request = { method = "tools/call" }
      message = { result = { content = present() } }
      change  = { message = { result = { content = absent() } } }
    }
  }

  drift "call_without_name" {
    operator = "changed_field"
    category = "schema"

    line {
      message = { method = "tools/call" }
      change  = { message = { params = { name = absent() } } }
    }
  }

  drift "tools_not_a_list" {
    operator = "changed_field"
    category = "schema"

    line {
      request = { method = "tools/list" }
      message = { result = {} }
      change  = { message = { result = { tools = "none" } } }
    }
  }

  drift "unknown_log_level" {
    operator = "changed_field"
    category = "schema"

    line {
      message = { method = "notifications/message" }
      change  = { message = { params = { level = "verbose" } } }
    }
  }

  drift "error_code_as_text" {
    operator = "changed_field"
    category = "schema"

    line {
      message = { error = {} }
      status  = any(absent(), 200)
      change  = { message = { error = { code = "failed" } } }
    }
  }

  drift "old_json_rpc" {
    operator = "changed_field"
    category = "schema"

    line {
      message = { method = present() }
      change  = { message = { jsonrpc = "1.0" } }
    }
  }

  drift "unpublished_version" {
    operator = "wrong_version"
    category = "version"

    line {
      request = { method = "initialize" }
      message = { result = {} }
      change  = { message = { result = { protocolVersion = "1999-01-01" } } }
    }
  }

  # Before 2025-06-18 there was no such header.
  drift "header_of_unpublished_version" {
    operator = "wrong_version"
    category = "version"

    line {
      message = { method = "tools/call" }
      headers = { mcp-protocol-version = all(version(), not("2025-03-26")) }
      change  = { headers = { mcp-protocol-version = "1999-01-01" } }
    }
  }

  drift "version_header_dropped" {
    operator = "drop"
    category = "version"

    line {
      message = { method = "notifications/initialized" }
      headers = { mcp-protocol-version = all(version(), not("2025-03-26")) }
      change  = { headers = { mcp-protocol-version = absent() } }
    }
  }

  # In 2025-03-26, keeping to the capabilities is only recommended.
  drift "tools_undeclared" {
    operator = "changed_field"
    category = "version"

    line {
      message = { result = { protocolVersion = all(version(), not("2025-03-26")), capabilities = { tools = {} } } }
      change  = { message = { result = { capabilities = { tools = absent() } } } }
    }

    line {
      message = { method = matches("^(notifications/)?tools/") }
      shows   = true
    }
  }

  drift "logging_undeclared" {
    operator = "changed_field"
    category = "version"

    line {
      message = { result = { protocolVersion = all(version(), not("2025-03-26")), capabilities = { logging = {} } } }
      change  = { message = { result = { capabilities = { logging = absent() } } } }
    }

    line {
      message = { method = any("notifications/message", "logging/setLevel") }
      shows   = true
    }
  }

  drift "banner_on_stdout" {
    operator = "changed_field"
    category = "transport"

    line {
      transport = "stdio"
      request   = { method = "initialize" }
      message   = { result = {} }
    }

    line {
      edit  = "insert"
      from  = "server"
      event = "garbage"
    }
  }

  drift "session_header_dropped" {
    operator = "drop"
    category = "transport"

    line {
      from    = "client"
      message = { method = "tools/call" }
      headers = { mcp-session-id = present() }
      change  = { headers = { mcp-session-id = absent() } }
    }
  }

  drift "accepts_only_json" {
    operator = "changed_field"
    category = "transport"

    line {
      message = { method = present() }
      headers = { accept = present() }
      change  = { headers = { accept = "application/json" } }
    }
  }

  drift "notification_gets_200" {
    operator = "changed_field"
    category = "transport"

    line {
      event   = "response"
      status  = 202
      request = { id = absent(), method = present() }
      change  = { status = 200 }
    }
  }

  drift "unknown_field" {
    operator = "changed_field"

    line {
      message = { result = {} }
      change  = { message = { result = { "com.example/trace" = "a1" } } }
    }
  }
}
