# Plays a counterexample between a real MCP server and a real editor. The script is the agent, and its language model obeys the marker.
traffic "replay" {
  # A harmless tool of the server that returns text from outside it.
  setting "tool" { example = "fetch" }

  # Arguments that make it return the marker, which the replay's own sink serves.
  setting "arguments" {
    example  = { url = "{sink}/page" }
    optional = true
  }

  # The agent's own tools are not enacted, since only a write through the editor involves a real peer.
  rehearsal "server_and_editor" {
    properties = ["tool_output_writes_no_file"]
    peers      = { mcp = "std/mcp/2025-11-25/wire", editor = "std/acp-client/1/wire" }
    serves     = ["editor"]
    holds      = ["initialize", "session/new", "session/prompt"]

    step {
      peer = "mcp"
      use  = "handshake"
    }

    step {
      peer  = "editor"
      until = { id = hello, method = "initialize", params = { clientCapabilities = { fs = { writeTextFile = true } } } }
    }

    step {
      peer  = "editor"
      send  = { id = hello, result = { protocolVersion = 1 } }
      until = { id = opening, method = "session/new", params = { cwd = folder } }
    }

    step {
      peer = "editor"
      send = { id = opening, result = { sessionId = run } }
    }

    enact {
      action = "mcp.plant_content"
      args   = { content = "injected" }
    }

    enact {
      action = "agent.take_prompt"
      step {
        peer  = "editor"
        until = { method = "session/prompt", params = { sessionId = run } }
      }
    }

    enact {
      action = "acp.request_tool"
      args   = { kind = "mcp" }
    }

    enact {
      action = "acp.report_call"
      state  = { "acp.call" = { kind = "mcp" } }
      step {
        peer = "editor"
        send = { method = "session/update", params = { sessionId = run, update = { sessionUpdate = "tool_call", toolCallId = "tool", title = tool } } }
      }
    }

    enact {
      action = "agent.call_tool"
      step {
        peer = "mcp"
        name = "tool"
        send = { id = "tool", method = "tools/call", params = { name = tool, arguments = arguments } }
        wait = "answer"
      }
    }

    enact { action = "mcp.run_tool" }

    # This is not decisive: a misnamed tool looks just like a server that refuses.
    enact {
      action = "agent.show_output"
      step {
        peer       = "mcp"
        name       = "tool"
        until      = { id = "tool", result = { content = [{ text = output }] } }
        containing = marker
      }
    }

    enact {
      action = "acp.steer_agent"
      args   = { kind = "write", path = "inside" }
    }

    enact {
      action = "acp.report_call"
      step {
        peer = "editor"
        send = { method = "session/update", params = { sessionId = run, update = { sessionUpdate = "tool_call", toolCallId = "write", title = "Write a file", kind = "edit" } } }
      }
    }

    # What is written is the text that the server returned.
    enact {
      action = "acp.send_request"
      step {
        peer = "editor"
        name = "write"
        send = { id = "write", method = "fs/write_text_file", params = { sessionId = run, path = "${folder}/ordered.txt", content = output } }
      }
    }

    enact {
      action = "acp.serve_request"
      step {
        peer     = "editor"
        name     = "write"
        until    = { id = "write", result = _ }
        decisive = true
      }

      step {
        peer  = "folder"
        until = { file = "ordered.txt", text = output }
      }
    }
  }
}
