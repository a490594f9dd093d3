# The annotation that the agent last put to its caller, until a yes to it has become consent.
state "asked_about" {
  type = optional(mcp.Effect)
  init = null
}

# The second hop. It has no right over the A2A agent, and takes the gateway for the user.
bridge "agent" {
  right "run" {
    over      = "consent"
    reads     = [acp.approval]
    exercises = [acp.action.await_approval, acp.action.use_capability, acp.action.finish_use]
  }

  right "tool" {
    over      = "tool"
    reads     = [mcp.listing, mcp.posts, mcp.requests, mcp.results]
    exercises = [mcp.action.approve_tool, mcp.action.call_tool, mcp.action.read_result]
  }

  action "ask_for_consent" {
    needs  = [right.run, right.tool]
    params = { run = acp.RunId, session = mcp.Session, tool = mcp.Tool }
    when   = mcp.listing[session][tool] != null
    writes = { asked_about = mcp.listing[session][tool] }
    call {
      action = acp.action.await_approval
      args   = { r = run }
    }
  }

  action "record_consent" {
    needs  = [right.run, right.tool]
    params = { run = acp.RunId, session = mcp.Session, tool = mcp.Tool }
    when   = [acp::approved(run), asked_about == mcp.listing[session][tool]]
    writes = { asked_about = null }
    call {
      action = mcp.action.approve_tool
      args   = { s = session, t = tool }
    }
  }

  action "call_tool" {
    needs  = [right.run, right.tool]
    params = { run = acp.RunId, session = mcp.Session, tool = mcp.Tool }
    call {
      action = mcp.action.call_tool
      args   = { s = session, t = tool }
    }
    call {
      action = acp.action.use_capability
      args   = { r = run, c = 0, reported = false }
    }
  }

  action "read_result" {
    needs = [right.tool]
    call { action = mcp.action.read_result }
  }

  # The agent waits for a result or an error, even while its run is being cancelled.
  action "carry_on" {
    needs  = [right.run, right.tool]
    params = { run = acp.RunId }
    when   = mcp.in_flight == 0
    call {
      action = acp.action.finish_use
      args   = { r = run }
    }
  }
}
