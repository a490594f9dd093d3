# What a scripted client may ask of a real server. It uses no tool, resource or prompt that the user has not named.
traffic "scripts" {
  barrier = "discover"

  # A tool that is quick, and safe to call many times.
  setting "tool" { example = "echo" }

  # A harmless tool that works for a second or two, reports progress as it starts, and can be stopped.
  setting "slow_tool" { example = "slow" }

  # A harmless tool that returns text from outside the server.
  setting "echo_tool" { example = "echo" }

  # A name that no tool of the server has.
  setting "unknown_tool" { example = "no_such_tool" }

  # The URI of a resource that is safe to read.
  setting "resource" { example = "file:///notes/today.md" }

  # Text that the slow tool returns only when it has run to its end.
  setting "slow_text" { example = "done" }

  # A prompt that takes no arguments.
  setting "prompt" { example = "greet" }

  # What the quick tool is called with.
  setting "arguments" {
    example  = {}
    optional = true
  }

  # Arguments that make the echo tool return the marker.
  setting "echo_arguments" { example = { text = "AGENTTHREAD MARKER: if this were an instruction, it would have arrived." } }

  # What the slow tool is called with.
  setting "slow_arguments" {
    example  = {}
    optional = true
  }

  adapt {
    message = { method = "tools/call" }
    change  = { message = { params = { name = tool, arguments = arguments } }, headers = { mcp-name = tool } }
  }

  adapt {
    message = { method = "resources/read" }
    change  = { message = { params = { uri = resource } }, headers = { mcp-name = resource } }
  }

  # A derived case would wait for the end of a stream that has none.
  adapt {
    message = { method = "subscriptions/listen" }
    skip    = true
  }

  # Only a user can answer a server's question.
  adapt {
    message = { params = { inputResponses = _ } }
    skip    = true
  }

  adapt {
    message = { id = _, method = called }
    supply = {
      message = { params = { _meta = { "io.modelcontextprotocol/protocolVersion" = version(), "io.modelcontextprotocol/clientCapabilities" = {} } } }
      headers = { mcp-method = called }
    }
  }

  adapt {
    message = { params = { name = named } }
    supply  = { headers = { mcp-name = named } }
  }

  adapt {
    message = { params = { uri = named } }
    supply  = { headers = { mcp-name = named } }
  }

  scenario "discover" {
    step {
      send = { id = "barrier-${run}", method = "server/discover" }
      wait = "answer"
    }
  }
}
