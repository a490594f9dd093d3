# Faults that lie between lines, and the edits of that kind which are permitted.
traffic "order" {
  drift "handshake_dropped" {
    operator = "drop"
    category = "lifecycle"

    line {
      message = { method = "initialize" }
      edit    = "drop"
    }

    line {
      request = { method = "initialize" }
      message = { result = {} }
      edit    = "drop"
    }

    line {
      message = { method = "notifications/initialized" }
      shows   = true
    }
  }

  # These requests are not cancelled, so the response is the first line to miss them.
  drift "request_dropped" {
    operator = "drop"
    category = "correlation"
    names    = ["x"]

    line {
      exchange = x
      message  = { method = any("initialize", "ping") }
      edit     = "drop"
    }

    line {
      exchange = x
      message  = { result = {} }
      shows    = true
    }
  }

  drift "response_repeated" {
    operator = "duplicate"
    category = "correlation"

    line {
      message = { result = {} }
      edit    = "repeat"
    }
  }

  drift "request_repeated" {
    operator = "duplicate"
    category = "correlation"

    line {
      message = { id = present(), method = any("tools/call", "tools/list", "ping", "roots/list"), params = { _meta = { "io.modelcontextprotocol/protocolVersion" = absent() } } }
      edit    = "repeat"
    }
  }

  drift "progress_repeated" {
    operator = "duplicate"
    category = "lifecycle"

    line {
      from    = "server"
      message = { method = "notifications/progress" }
      edit    = "repeat"
    }
  }

  drift "second_handshake" {
    operator = "duplicate"
    category = "lifecycle"

    line {
      transport = "stdio"
      message   = { method = "initialize" }
      edit      = "repeat"
      change    = { message = { id = fresh("again") } }
    }

    line { message = { method = "notifications/initialized" } }
  }

  drift "initialized_too_soon" {
    operator = "delay"
    category = "lifecycle"

    line {
      request = { method = "initialize" }
      message = { result = {} }
      edit    = "delay"
    }

    line {
      message = { method = "notifications/initialized" }
      shows   = true
    }
  }

  drift "progress_after_result" {
    operator = "delay"
    category = "lifecycle"
    names    = ["t"]

    line {
      transport = "stdio"
      from      = "server"
      message   = { method = "notifications/progress", params = { progressToken = t } }
      edit      = "delay"
    }

    line {
      from    = "server"
      request = { params = { task = absent(), _meta = { progressToken = t } } }
      message = { result = {} }
    }
  }

  drift "progress_revived" {
    operator = "revival"
    category = "lifecycle"
    names    = ["t"]

    line {
      transport = "stdio"
      from      = "server"
      request   = { params = { task = absent(), _meta = { progressToken = t } } }
      message   = { result = {} }
    }

    line {
      edit    = "insert"
      message = { jsonrpc = "2.0", method = "notifications/progress", params = { progressToken = t, progress = 1000000 } }
    }
  }

  drift "task_revived" {
    operator = "revival"
    category = "lifecycle"
    names    = ["t", "at"]

    line {
      request = { method = "tasks/get" }
      message = { result = { taskId = t, status = any("completed", "failed", "cancelled"), createdAt = at } }
    }

    line {
      edit    = "insert"
      message = { jsonrpc = "2.0", method = "notifications/tasks/status", params = { taskId = t, status = "working", createdAt = at, lastUpdatedAt = at, ttl = null } }
    }
  }

  drift "deleted_session_served" {
    operator = "revival"
    category = "lifecycle"
    names    = ["id"]

    line {
      message = { method = "tools/call" }
      headers = { mcp-session-id = id }
    }

    line {
      edit   = "insert"
      event  = "request"
      verb   = "DELETE"
      stream = "delete"
    }

    line {
      edit   = "insert"
      from   = "server"
      event  = "response"
      status = 200
      stream = "delete"
    }

    line {
      edit    = "insert"
      message = { jsonrpc = "2.0", id = "late", method = "ping" }
      stream  = "late"
    }

    line {
      edit    = "insert"
      from    = "server"
      stream  = "late"
      status  = 200
      message = { jsonrpc = "2.0", id = "late", result = {} }
    }
  }

  drift "response_to_nobody" {
    operator = "misrouted_id"
    category = "correlation"

    line {
      message = { result = {} }
      change  = { message = { id = fresh("stray") } }
    }
  }

  drift "id_retyped" {
    operator = "misrouted_id"
    category = "correlation"

    line {
      message = { id = 1, result = {} }
      change  = { message = { id = "1" } }
    }
  }

  drift "token_invented" {
    operator = "misrouted_id"
    category = "correlation"

    line {
      message = { method = "notifications/progress" }
      change  = { message = { params = { progressToken = fresh("job") } } }
    }
  }

  drift "notification_answered" {
    operator = "misrouted_id"
    category = "correlation"

    line {
      transport = "stdio"
      message   = { method = "notifications/initialized" }
    }

    line {
      edit    = "insert"
      from    = "server"
      message = { jsonrpc = "2.0", id = null, result = {} }
    }
  }

  drift "cancel_of_nothing" {
    operator = "cancel_race"
    category = "correlation"

    line {
      transport = "stdio"
      message   = { method = "notifications/cancelled" }
      change    = { message = { params = { requestId = fresh("stray") } } }
    }
  }

  drift "initialize_cancelled" {
    operator = "cancel_race"
    category = "lifecycle"
    names    = ["i"]

    line {
      transport = "stdio"
      message   = { id = i, method = "initialize" }
    }

    line {
      edit    = "insert"
      message = { jsonrpc = "2.0", method = "notifications/cancelled", params = { requestId = i } }
    }
  }

  drift "cancel_crosses_result" {
    operator = "cancel_race"
    names    = ["i"]

    line {
      transport = "stdio"
      from      = "server"
      request   = { method = "tools/call", params = { task = absent() } }
      message   = { id = i, result = {} }
      edit      = "delay"
    }

    line {
      edit    = "insert"
      from    = "client"
      message = { jsonrpc = "2.0", method = "notifications/cancelled", params = { requestId = i } }
    }
  }

  drift "notice_repeated" {
    operator = "duplicate"

    line {
      message = { method = any("notifications/cancelled", "notifications/tools/list_changed", "notifications/message") }
      edit    = "repeat"
    }
  }

  drift "answers_swapped" {
    operator = "delay"

    line {
      transport = "stdio"
      request   = { method = any("tools/call", "resources/read", "prompts/get"), params = { task = absent(), _meta = { progressToken = absent() } } }
      message   = { result = {} }
      edit      = "delay"
    }

    line {
      from    = "server"
      message = { result = {} }
    }
  }
}
