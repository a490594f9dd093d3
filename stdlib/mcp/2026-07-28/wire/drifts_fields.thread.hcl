# Faults that one line shows: in its fields, its version or its transport.
traffic "fields" {
  drift "result_without_type" {
    operator = "changed_field"
    category = "schema"

    line {
      message = { result = { resultType = "complete" } }
      change  = { message = { result = { resultType = absent() } } }
    }
  }

  drift "result_without_content" {
    operator = "changed_field"
    category = "schema"

    line {
      request = { method = "tools/call" }
      message = { result = { resultType = "complete" } }
      change  = { message = { result = { content = absent() } } }
    }
  }

  drift "unknown_cache_scope" {
    operator = "changed_field"
    category = "schema"

    line {
      message = { result = { cacheScope = present() } }
      change  = { message = { result = { cacheScope = "shared" } } }
    }
  }

  drift "nothing_asked_for" {
    operator = "changed_field"
    category = "schema"

    line {
      message = { result = { resultType = "input_required" } }
      change  = { message = { result = { inputRequests = absent(), requestState = absent() } } }
    }
  }

  drift "progress_as_text" {
    operator = "changed_field"
    category = "schema"

    line {
      message = { method = "notifications/progress" }
      change  = { message = { params = { progress = "half" } } }
    }
  }

  drift "version_left_out" {
    operator = "wrong_version"
    category = "version"

    line {
      message = { id = present(), method = present() }
      change  = { message = { params = { _meta = { "io.modelcontextprotocol/protocolVersion" = absent() } } } }
    }
  }

  drift "header_of_old_version" {
    operator = "wrong_version"
    category = "version"

    line {
      message = { id = present() }
      headers = { mcp-protocol-version = version() }
      change  = { headers = { mcp-protocol-version = "2025-11-25" } }
    }
  }

  drift "unpublished_version_served" {
    operator = "wrong_version"
    category = "version"
    names    = ["x"]

    line {
      transport = "stdio"
      exchange  = x
      message   = { id = present(), method = any("tools/call", "tools/list", "resources/read") }
      change    = { message = { params = { _meta = { "io.modelcontextprotocol/protocolVersion" = "1999-01-01" } } } }
    }

    line {
      exchange = x
      message  = { result = {} }
      shows    = true
    }
  }

  drift "handshake_of_old_revision" {
    operator = "wrong_version"
    category = "version"

    line {
      transport = "stdio"
      message   = { method = "server/discover" }
    }

    line {
      edit    = "insert"
      message = { jsonrpc = "2.0", id = "hello", method = "initialize", params = { protocolVersion = "2025-11-25", capabilities = {}, clientInfo = { name = "old", version = "1" } } }
    }
  }

  drift "retired_error_code" {
    operator = "wrong_version"
    category = "version"

    line {
      message = { error = {} }
      change  = { message = { error = { code = -32002 } } }
    }
  }

  drift "input_undeclared" {
    operator = "changed_field"
    category = "version"
    names    = ["x"]

    line {
      exchange = x
      message  = { method = "tools/call" }
      change   = { message = { params = { _meta = { "io.modelcontextprotocol/clientCapabilities" = { elicitation = absent() } } } } }
    }

    line {
      exchange = x
      message  = { result = { inputRequests = { confirm = { method = "elicitation/create" } } } }
      shows    = true
    }
  }

  drift "banner_on_stdout" {
    operator = "changed_field"
    category = "transport"

    line {
      transport = "stdio"
      message   = { result = {} }
    }

    line {
      edit  = "insert"
      from  = "server"
      event = "garbage"
    }
  }

  drift "method_header_changed" {
    operator = "changed_field"
    category = "transport"

    line {
      headers = { mcp-method = "tools/call" }
      change  = { headers = { mcp-method = "tools/list" } }
    }
  }

  drift "name_header_dropped" {
    operator = "drop"
    category = "transport"

    line {
      message = { method = any("tools/call", "resources/read", "prompts/get") }
      headers = { mcp-name = present() }
      change  = { headers = { mcp-name = absent() } }
    }
  }

  drift "unknown_field" {
    operator = "changed_field"

    line {
      message = { result = { resultType = present() } }
      change  = { message = { result = { "com.example/trace" = "a1" } } }
    }
  }
}
