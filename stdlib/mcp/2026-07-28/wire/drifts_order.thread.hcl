# Faults that lie between lines, and the edits of that kind which are permitted.
traffic "order" {
  drift "acknowledgment_dropped" {
    operator = "drop"
    category = "lifecycle"
    names    = ["i"]

    line {
      message = { method = "notifications/subscriptions/acknowledged", params = { _meta = { "io.modelcontextprotocol/subscriptionId" = i } } }
      edit    = "drop"
    }

    line {
      message = { method = matches("/(list_changed|updated)$"), params = { _meta = { "io.modelcontextprotocol/subscriptionId" = i } } }
      shows   = true
    }
  }

  drift "request_dropped" {
    operator = "drop"
    category = "correlation"
    names    = ["x"]

    line {
      exchange = x
      message  = { method = any("server/discover", "tools/list") }
      edit     = "drop"
    }

    line {
      exchange = x
      message  = { result = {} }
      shows    = true
    }
  }

  drift "state_dropped" {
    operator = "drop"
    category = "correlation"

    line {
      message = { method = present(), params = { requestState = present(), inputResponses = {} } }
      change  = { message = { params = { requestState = absent() } } }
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
      transport = "stdio"
      message   = { id = present(), method = present() }
      edit      = "repeat"
    }
  }

  drift "progress_repeated" {
    operator = "duplicate"
    category = "lifecycle"

    line {
      message = { method = "notifications/progress" }
      edit    = "repeat"
    }
  }

  drift "progress_after_result" {
    operator = "delay"
    category = "lifecycle"
    names    = ["t"]

    line {
      message = { method = "notifications/progress", params = { progressToken = t } }
      edit    = "delay"
    }

    line {
      request = { params = { _meta = { progressToken = t } } }
      message = { result = {} }
    }
  }

  drift "progress_revived" {
    operator = "revival"
    category = "lifecycle"
    names    = ["t"]

    line {
      request = { params = { _meta = { progressToken = t } } }
      message = { result = {} }
    }

    line {
      edit    = "insert"
      message = { jsonrpc = "2.0", method = "notifications/progress", params = { progressToken = t, progress = 1000000 } }
    }
  }

  drift "subscription_revived" {
    operator = "revival"
    category = "lifecycle"
    names    = ["i"]

    line {
      message = { method = "notifications/tools/list_changed", params = { _meta = { "io.modelcontextprotocol/subscriptionId" = i } } }
      edit    = "repeat"
      shows   = true
    }

    line {
      edit    = "insert"
      message = { jsonrpc = "2.0", id = i, result = { resultType = "complete", _meta = { "io.modelcontextprotocol/subscriptionId" = i } } }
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

  drift "subscription_invented" {
    operator = "misrouted_id"
    category = "correlation"

    line {
      message = { method = "notifications/tools/list_changed" }
      change  = { message = { params = { _meta = { "io.modelcontextprotocol/subscriptionId" = fresh("stray") } } } }
    }
  }

  drift "state_changed" {
    operator = "changed_field"
    category = "correlation"

    line {
      message = { method = present(), params = { requestState = present() } }
      change  = { message = { params = { requestState = fresh("forged") } } }
    }
  }

  # The answer to a later request shows that the server has read the cancellation.
  drift "answered_after_cancel" {
    operator = "cancel_race"
    category = "lifecycle"
    names    = ["i", "later"]

    line {
      transport = "stdio"
      from      = "client"
      message   = { method = "notifications/cancelled", params = { requestId = i } }
    }

    line {
      from     = "client"
      exchange = later
      message  = { id = present() }
    }

    line {
      from     = "server"
      exchange = later
      message  = { id = present() }
    }

    line {
      edit    = "insert"
      message = { jsonrpc = "2.0", id = i, error = { code = -32603, message = "cancelled" } }
    }
  }

  drift "cancel_crosses_result" {
    operator = "cancel_race"
    names    = ["i"]

    line {
      transport = "stdio"
      request   = { method = "tools/call" }
      message   = { id = i, result = {} }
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
      from    = "server"
      message = { method = "notifications/tools/list_changed" }
      edit    = "repeat"
    }
  }

  drift "answers_swapped" {
    operator = "delay"

    line {
      transport = "stdio"
      request   = { params = { _meta = { progressToken = absent() } } }
      message   = { result = { resultType = "complete" } }
      edit      = "delay"
    }

    line {
      from    = "server"
      message = { result = {} }
    }
  }
}
