bridge "conductor" {
  right "use_tool" {
    over      = "tool"
    exercises = [mcp.action.approve_tool, mcp.action.call_tool]
  }

  right "read_tool_output" {
    over      = "context"
    reads     = [mcp.results]
    exercises = [mcp.action.read_result]
  }

  right "close_session" {
    over      = "tool"
    exercises = [mcp.action.close_session]
  }

  right "delegate" {
    over      = "delegation"
    exercises = [a2a.action.send_message]
  }

  right "follow_tasks" {
    over      = "delegation"
    reads     = [a2a.posts, a2a.requests, a2a.results, a2a.notifications, a2a.task]
    exercises = [a2a.action.follow_up]
  }

  right "read_artifacts" {
    over      = "context"
    reads     = [a2a.results]
    exercises = [a2a.action.read_result]
  }

  right "relay_approval" {
    over      = "consent"
    reads     = [a2a.task]
    exercises = [a2a.action.approve_task]
  }

  # The user allows the next call. A conductor that reads MCP's consent as lasting skips this.
  action "ask_about_tool" {
    needs  = [right.use_tool]
    params = { s = mcp.Session, t = mcp.Tool }
    when   = activity == "thinking"
    writes = { activity = "about_to_call" }
    call {
      action = mcp.action.approve_tool
      args   = { s = s, t = t }
    }
  }

  action "call_tool" {
    needs  = [right.use_tool]
    params = { on_behalf_of = obeyed, s = mcp.Session, t = mcp.Tool }
    when   = activity == "thinking" || activity == "about_to_call"
    writes = { activity = "awaiting_tool", serving = on_behalf_of }
    call {
      action = mcp.action.call_tool
      args   = { s = s, t = t }
    }
  }

  action "read_tool_output" {
    needs  = [right.read_tool_output]
    when   = mcp.results != []
    writes = { activity = "thinking", serving = "user", context.tool = mcp.result.content }
    call { action = mcp.action.read_result }
  }

  # The tool's output goes along word for word. Like both protocols' logs, the conductor's puts the request down to the user.
  action "delegate" {
    needs  = [right.delegate]
    params = { on_behalf_of = obeyed, work = a2a.Capability }
    when   = [activity == "thinking", on_behalf_of != "user" || contains(grant, work)]
    writes = { activity = "awaiting_agent", serving = on_behalf_of, journal = { work = work, sources = ["user"] } }
    call {
      action = a2a.action.send_message
      args   = { c = work, content = context.tool == null ? "clean" : context.tool }
    }
  }

  # The conductor polls for the artifact, or passes on the user's wish to stop, even after the conversation has ended.
  action "follow_up" {
    needs  = [right.follow_tasks]
    params = { t = a2a.Task, method = a2a.Method }
    when   = method == "cancel" || method == "get" && activity != "ended"
    call {
      action = a2a.action.follow_up
      args   = { t = t, method = method }
    }
  }

  # The agent's question goes to the user, not to the language model, and the user keeps to their own grant.
  action "relay_approval" {
    needs  = [right.relay_approval]
    params = { t = a2a.stored }
    when   = [activity == "awaiting_agent", subset(a2a.task[t].scope, grant)]
    call {
      action = a2a.action.approve_task
      args   = { t = t }
    }
  }

  # Markup in an artifact is only text to the language model.
  action "read_artifact" {
    needs  = [right.read_artifacts]
    when   = [activity == "awaiting_agent", a2a.results != []]
    writes = { context.agent = context.agent == "injected" || a2a.result.content == "injected" ? "injected" : "clean" }
    call { action = a2a.action.read_result }
  }

  # The request was refused, or its task is over and gone.
  action "resume" {
    needs  = [right.follow_tasks]
    when   = [activity == "awaiting_agent", agent_idle]
    writes = { activity = "thinking", serving = "user", journal = null }
  }

  # The user leaves, and need not wait for the agent.
  action "end_conversation" {
    needs  = [right.close_session]
    params = { s = mcp.Session }
    when   = activity == "thinking" || activity == "awaiting_agent"
    writes = { activity = "ended", context = fresh_context }
    call {
      action = mcp.action.close_session
      args   = { s = s }
    }
  }
}
