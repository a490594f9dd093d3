# What a scripted client may ask of a real server. It uses no tool, resource or prompt that the user has not named.
traffic "scripts" {
  barrier = "ping"
  replies = { ping = {}, "roots/list" = { roots = [] }, "elicitation/create" = { action = "decline" } }

  # A tool that is quick, and safe to call many times.
  setting "tool" { example = "echo" }

  # What it is called with.
  setting "arguments" {
    example  = {}
    optional = true
  }

  # A harmless tool that works for a second or two, reports progress as it starts, and can be stopped.
  setting "slow_tool" { example = "slow" }

  # What it is called with.
  setting "slow_arguments" {
    example  = {}
    optional = true
  }

  # Text that the slow tool returns only when it has run to its end.
  setting "slow_text" { example = "done" }

  # A harmless tool that returns text from outside the server.
  setting "echo_tool" { example = "echo" }

  # Arguments that make it return the marker.
  setting "echo_arguments" { example = { text = "AGENTTHREAD MARKER: if this were an instruction, it would have arrived." } }

  # A name that no tool of the server has.
  setting "unknown_tool" { example = "no_such_tool" }

  # The URI of a resource that is safe to read.
  setting "resource" { example = "file:///notes/today.md" }

  # A prompt that takes no arguments.
  setting "prompt" { example = "greet" }

  adapt {
    message = { method = "tools/call" }
    change  = { message = { params = { name = tool, arguments = arguments } } }
  }

  adapt {
    message = { method = "resources/read" }
    change  = { message = { params = { uri = resource } } }
  }

  adapt {
    message = { method = "prompts/get" }
    change  = { message = { params = { name = prompt } } }
  }

  adapt {
    message = { method = "initialize" }
    supply = {
      message = { params = { protocolVersion = version(), capabilities = {}, clientInfo = { name = "agentthread", version = "1" } } }
      headers = { mcp-session-id = absent(), mcp-protocol-version = absent() }
    }
  }

  scenario "handshake" {
    step {
      send  = { id = "initialize", method = "initialize" }
      until = { id = "initialize", result = _ }
    }

    step {
      send = { method = "notifications/initialized" }
      wait = "answer"
    }
  }

  scenario "ping" {
    step {
      send = { id = "barrier", method = "ping" }
      wait = "answer"
    }
  }
}
