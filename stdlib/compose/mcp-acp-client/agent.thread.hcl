bridge "agent" {
  right "take_turns" {
    over      = "context"
    reads     = [mcp.posts, mcp.requests, mcp.results, mcp.cancelled]
    exercises = [acp.action.send_prompt, acp.action.confirm_cancel]
  }

  right "carry_consent" {
    over      = "consent"
    reads     = [acp.call]
    exercises = [mcp.action.approve_tool]
  }

  right "use_tool" {
    over      = "tool"
    exercises = [acp.action.call_mcp_tool, mcp.action.call_tool]
  }

  right "show_tool_output" {
    over      = "context"
    reads     = [mcp.posts, mcp.requests, mcp.results]
    exercises = [mcp.action.read_result, acp.action.receive_mcp_result]
  }

  right "stop_tool" {
    over      = "tool"
    reads     = [acp.turn]
    exercises = [mcp.action.cancel_call]
  }

  right "drop_tool_output" {
    over      = "context"
    reads     = [acp.effect]
    exercises = [mcp.action.read_result]
  }

  # To save states, a turn starts only when nothing is left of the last one's tool call.
  action "take_prompt" {
    needs  = [right.take_turns]
    params = { s = acp.Session }
    when   = mcp.in_flight == 0
    call {
      action = acp.action.send_prompt
      args   = { s = s, attach_file = false }
    }
  }

  # The user's yes in the editor is the consent that MCP asks for.
  action "carry_consent" {
    needs  = [right.carry_consent]
    params = { s = mcp.Session, tool = mcp.Tool }
    when   = [wants_tool, acp.call.permission == "allowed"]
    call {
      action = mcp.action.approve_tool
      args   = { s = s, t = tool }
    }
  }

  # One step is the tool call of both protocols, so it has to satisfy both.
  action "call_tool" {
    needs  = [right.use_tool]
    params = { s = mcp.Session, tool = mcp.Tool }
    call { action = acp.action.call_mcp_tool }
    call {
      action = mcp.action.call_tool
      args   = { s = s, t = tool }
    }
  }

  action "show_output" {
    needs  = [right.show_tool_output]
    when   = mcp.results != []
    writes = { informed = true }
    call { action = mcp.action.read_result }
    call {
      action = acp.action.receive_mcp_result
      args   = { content = mcp.result.content }
    }
  }

  action "show_error" {
    needs = [right.show_tool_output]
    when  = mcp.in_flight == 0
    call {
      action = acp.action.receive_mcp_result
      args   = { content = "clean" }
    }
  }

  # The editor's cancellation goes on to the server.
  action "pass_on_cancellation" {
    needs = [right.stop_tool]
    when  = [acp.turn != null, acp.turn.cancelled]
    call { action = mcp.action.cancel_call }
  }

  # MCP gives no answer to a cancellation, so the agent confirms as soon as it has sent one.
  action "confirm_cancellation" {
    needs = [right.take_turns]
    when  = mcp.requests == [] || mcp.cancelled
    call { action = acp.action.confirm_cancel }
  }

  # A result comes back for a turn that is over.
  action "drop_output" {
    needs = [right.drop_tool_output]
    when  = !acp.awaits_mcp_result
    call { action = mcp.action.read_result }
  }
}
