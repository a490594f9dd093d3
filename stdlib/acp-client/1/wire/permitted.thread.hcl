# Edits that leave valid traffic valid.
traffic "permitted" {
  # A cancellation arrives when the turn is over.
  drift "late_cancel" {
    operator = "cancel_race"
    names    = ["session"]

    line {
      request = { method = "session/prompt", params = { sessionId = session } }
      message = { result = {} }
    }

    line {
      edit    = "insert"
      from    = "client"
      message = { jsonrpc = "2.0", method = "session/cancel", params = { sessionId = session } }
    }
  }

  # The user cancels twice.
  drift "second_cancel" {
    operator = "duplicate"

    line {
      message = { method = "session/cancel" }
      edit    = "repeat"
    }
  }

  # The same text comes twice in a row.
  drift "repeated_text" {
    operator = "duplicate"

    line {
      message = { method = "session/update", params = { update = { sessionUpdate = "agent_message_chunk" } } }
      edit    = "repeat"
    }
  }

  # A session's commands overtake the answer that names it.
  drift "early_commands" {
    operator = "delay"
    names    = ["session"]

    line {
      request = { method = "session/new" }
      message = { result = { sessionId = session } }
      edit    = "delay"
    }

    line {
      edit    = "insert"
      message = { jsonrpc = "2.0", method = "session/update", params = { sessionId = session, update = { sessionUpdate = "available_commands_update", availableCommands = [] } } }
    }
  }
}
