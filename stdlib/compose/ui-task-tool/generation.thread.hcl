# Generated workflows keep to what the rules across layers are about. Real traffic is not held to an assumption.
action "digress" {
  aside  = true
  assume = false

  observe {
    protocol = "ag-ui"
    message  = { type = matches("^(TOOL_CALL|STEP|STATE|MESSAGES|ACTIVITY|REASONING|RAW|CUSTOM|TEXT_MESSAGE_CHUNK)") }
  }
  observe {
    protocol = "a2a"
    message  = any({ method = all(present(), not("SendStreamingMessage")) }, { result = { artifactUpdate = {} } })
  }
  observe {
    protocol = "mcp"
    message  = { method = all(present(), not("tools/call")) }
  }
}

state "has_spoken" {
  type = map(Run, bool)
  init = false
}

# A generated run says one thing, when its task is over.
action "speak" {
  aside  = true
  assume = only_run != null && !has_spoken[only_run] && any([for t in Task : owner[t] == only_run && is_settled(t)])

  also {
    when   = only_run != null
    writes = { has_spoken[only_run] = true }
  }

  observe {
    protocol = "ag-ui"
    message  = { type = "TEXT_MESSAGE_START" }
  }
}
