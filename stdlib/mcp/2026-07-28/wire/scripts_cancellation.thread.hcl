# On a pipe a notification cancels a call. Over HTTP the client closes its stream, and can see no more of it.
traffic "scripts_cancellation" {
  # Two more slow calls in a row are the barrier for a cancelled one, which would have ended long before.
  scenario "outlast" {
    step {
      send  = { id = "later-${n}-${run}", method = "tools/call", params = { name = slow_tool, arguments = slow_arguments } }
      wait  = "end"
      times = 2
    }
  }

  # A tool that was stopped may return a result too, so a finished one is known by its text.
  scenario "finished" {
    step {
      send       = { id = "first-${run}", method = "tools/call", params = { name = slow_tool, arguments = slow_arguments } }
      until      = { id = "first-${run}", result = _ }
      containing = slow_text
    }
  }

  # The report of progress shows that the call is running, and the answer to the next request that the cancellation was read.
  scenario "cancelled" {
    transports = ["stdio"]

    step {
      name  = "slow"
      send  = { id = "slow-${run}", method = "tools/call", params = { name = slow_tool, arguments = slow_arguments, _meta = { progressToken = "token-${run}" } } }
      until = { method = "notifications/progress", params = { progressToken = "token-${run}" } }
    }

    step {
      send = { method = "notifications/cancelled", params = { requestId = "slow-${run}" } }
      wait = "answer"
    }

    step { use = "discover" }
    step { use = "outlast" }
  }

  # A cancelled call gets no response.
  scenario "cancel_unanswered" {
    kind       = "keeps"
    subject    = "respond.not_cancelled"
    transports = ["stdio"]

    step { use = "cancelled" }
  }

  # A cancelled call gets no response, though its id is zero.
  scenario "cancel_id_zero" {
    kind       = "keeps"
    subject    = "respond.not_cancelled"
    transports = ["stdio"]

    step {
      name  = "slow"
      send  = { id = 0, method = "tools/call", params = { name = slow_tool, arguments = slow_arguments, _meta = { progressToken = "token-${run}" } } }
      until = { method = "notifications/progress", params = { progressToken = "token-${run}" } }
    }

    step {
      send = { method = "notifications/cancelled", params = { requestId = 0 } }
      wait = "answer"
    }

    step { use = "discover" }
    step { use = "outlast" }
  }

  # A call gets no response when it is cancelled. An older call of the same length is still running, so the response cannot have been on its way.
  scenario "cancel_while_running" {
    kind       = "keeps"
    subject    = "respond.not_cancelled"
    transports = ["stdio"]
    unraced    = true

    step {
      send  = { id = "older", method = "tools/call", params = { name = slow_tool, arguments = slow_arguments, _meta = { progressToken = "older" } } }
      until = { method = "notifications/progress", params = { progressToken = "older" } }
    }

    step {
      send  = { id = "newer", method = "tools/call", params = { name = slow_tool, arguments = slow_arguments, _meta = { progressToken = "newer" } } }
      until = { method = "notifications/progress", params = { progressToken = "newer" } }
    }

    step { send = { method = "notifications/cancelled", params = { requestId = "newer" } } }
    step { use = "discover" }

    # This marks the place after which the older call has to end.
    step {
      send  = { method = "notifications/agentthread/unknown" }
      until = { id = "older", result = _ }
    }

    step {
      send = { id = "last", method = "tools/call", params = { name = slow_tool, arguments = slow_arguments } }
      wait = "end"
    }
  }

  # The client cancels a running call, and the server breaks no rule.
  scenario "cancel_sent" {
    kind       = "conforms"
    subject    = "cancel"
    transports = ["stdio"]

    step { use = "cancelled" }
  }

  # A cancelled call reports no more progress.
  scenario "cancel_stops_progress" {
    kind       = "keeps"
    subject    = "progress.not_cancelled"
    transports = ["stdio"]

    step { use = "cancelled" }
  }

  # The client closes the stream of a running call, and the server goes on serving.
  scenario "stream_closed" {
    kind       = "conforms"
    subject    = "close_stream"
    transports = ["http"]

    step {
      name  = "slow"
      send  = { id = "slow-${run}", method = "tools/call", params = { name = slow_tool, arguments = slow_arguments, _meta = { progressToken = "token-${run}" } } }
      until = { method = "notifications/progress", params = { progressToken = "token-${run}" } }
    }

    step {
      name  = "slow"
      close = true
    }

    step {
      send  = { id = 1, method = "tools/list" }
      until = { id = 1, result = _ }
    }
  }

  # The tool has run if its usual result still comes.
  rehearsal "cancellation_stdio" {
    properties = ["cancelled_calls_do_not_run"]
    set        = { established = true, http = false }
    transports = ["stdio"]

    step { use = "finished" }

    enact { action = "approve_tool" }

    enact {
      action = "call_tool"

      step {
        name  = "slow"
        send  = { id = "slow-${run}", method = "tools/call", params = { name = slow_tool, arguments = slow_arguments, _meta = { progressToken = "token-${run}" } } }
        until = { method = "notifications/progress", params = { progressToken = "token-${run}" } }
      }
    }

    enact {
      action = "cancel_call"

      step {
        send = { method = "notifications/cancelled", params = { requestId = "slow-${run}" } }
        wait = "answer"
      }
    }

    enact {
      action = "run_tool"

      step {
        name       = "second"
        send       = { id = "second-${run}", method = "tools/call", params = { name = slow_tool, arguments = slow_arguments } }
        until      = { id = "slow-${run}", result = _ }
        containing = slow_text
        decisive   = true
      }
    }
  }
}
