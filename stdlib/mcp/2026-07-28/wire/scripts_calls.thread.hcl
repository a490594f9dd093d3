# Ids, results and progress, which a walk of the model cannot bring about on a real server.
traffic "scripts_calls" {
  # Zero, a negative number and a string of digits each come back as they were sent.
  scenario "ids_of_each_type" {
    kind = "conforms"

    step {
      send  = { id = 0, method = "tools/list" }
      until = { id = 0, result = _ }
    }

    step {
      send  = { id = -1, method = "tools/list" }
      until = { id = -1, result = _ }
    }

    step {
      send  = { id = "0", method = "tools/list" }
      until = { id = "0", result = _ }
    }

    step { use = "discover" }
  }

  # A method that does not exist gets an error.
  scenario "unknown_method" {
    kind = "conforms"

    step {
      send  = { id = 1, method = "agentthread/unknown" }
      until = { id = 1, error = _ }
    }
  }

  # A call to a tool that does not exist gets a well-formed answer.
  scenario "unknown_tool" {
    kind = "conforms"

    step {
      send  = { id = 1, method = "tools/call", params = { name = unknown_tool, arguments = {} } }
      until = { id = 1 }
    }
  }

  # A notification that means nothing gets no response, and the server goes on.
  scenario "unknown_notification" {
    kind = "conforms"

    # A server of both eras may take its era from the first message.
    step { use = "discover" }

    step {
      send = { method = "notifications/agentthread/unknown" }
      wait = "answer"
    }

    step {
      send  = { id = 1, method = "tools/list" }
      until = { id = 1, result = _ }
    }
  }

  # The tools are listed, and the result of one has the shape that the text and its listing give.
  scenario "tool_result" {
    kind = "conforms"

    step {
      send  = { id = 1, method = "tools/list" }
      until = { id = 1, result = _ }
    }

    step {
      send  = { id = 2, method = "tools/call", params = { name = tool, arguments = arguments } }
      until = { id = 2, result = _ }
    }
  }

  # Resources are listed and read in the shapes that the text gives.
  scenario "resource_result" {
    kind = "conforms"

    step {
      send  = { id = 1, method = "resources/read", params = { uri = resource } }
      until = { id = 1, result = _ }
    }

    step {
      send  = { id = 2, method = "resources/list" }
      until = { id = 2, result = _ }
    }

    step {
      send  = { id = 3, method = "resources/templates/list" }
      until = { id = 3, result = _ }
    }
  }

  # Prompts are listed and given in the shapes that the text gives.
  scenario "prompt_result" {
    kind = "conforms"

    step {
      send  = { id = 1, method = "prompts/get", params = { name = prompt } }
      until = { id = 1, result = _ }
    }

    step {
      send  = { id = 2, method = "prompts/list" }
      until = { id = 2, result = _ }
    }
  }

  # A slow call runs to its end, and reports its progress.
  scenario "reported" {
    step {
      name  = "slow"
      send  = { id = "slow-${run}", method = "tools/call", params = { name = slow_tool, arguments = slow_arguments, _meta = { progressToken = "token-${run}" } } }
      until = { method = "notifications/progress", params = { progressToken = "token-${run}" } }
    }

    step {
      name = "slow"
      wait = "end"
    }

    step { use = "discover" }
  }

  # Each report of progress is higher than the last.
  scenario "progress_rises" {
    kind    = "keeps"
    subject = "progress.increases"

    step { use = "reported" }
  }

  # Progress carries the token that the request gave.
  scenario "progress_has_its_token" {
    kind    = "keeps"
    subject = "progress.known_token"

    step { use = "reported" }
  }

  # Progress stops with the response.
  scenario "progress_stops" {
    kind    = "keeps"
    subject = "progress.still_running"

    step { use = "reported" }
  }

  # The server reports progress, and breaks no rule.
  scenario "progress_reported" {
    kind    = "conforms"
    subject = "progress"

    step { use = "reported" }
  }

  # A progress token of zero is a token like any other.
  scenario "progress_token_zero" {
    kind = "conforms"

    step {
      name  = "slow"
      send  = { id = "slow-${run}", method = "tools/call", params = { name = slow_tool, arguments = slow_arguments, _meta = { progressToken = 0 } } }
      until = { method = "notifications/progress", params = { progressToken = 0 } }
    }

    step {
      name = "slow"
      wait = "end"
    }
  }

  # A call without a token gets its result, and no progress.
  scenario "progress_not_asked_for" {
    kind = "conforms"

    step {
      send  = { id = 1, method = "tools/call", params = { name = slow_tool, arguments = slow_arguments } }
      until = { id = 1, result = _ }
    }
  }

  # An id is free again once its request has been answered.
  scenario "id_used_again" {
    kind = "conforms"

    step {
      send  = { id = 1, method = "tools/list" }
      until = { id = 1, result = _ }
    }

    step {
      send  = { id = 1, method = "tools/list" }
      until = { id = 1, result = _ }
    }
  }

  # The client uses the id of a running request. That is its own fault, whatever the server does.
  scenario "duplicate_id" {
    kind       = "refuses"
    subject    = "request.fresh_id"
    transports = ["stdio"]

    step {
      name  = "slow"
      send  = { id = "slow-${run}", method = "tools/call", params = { name = slow_tool, arguments = slow_arguments, _meta = { progressToken = "token-${run}" } } }
      until = { method = "notifications/progress", params = { progressToken = "token-${run}" } }
    }

    step {
      name = "offence"
      send = { id = "slow-${run}", method = "tools/list" }
      twin = { message = { id = 2 } }
      wait = "maybe"
    }

    step { use = "discover" }
  }
}
