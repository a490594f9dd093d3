# An ACP-Cap agent whose one capability is a tool of the user's on an MCP server.
#
# The agent is the MCP host, but no person sits at it. To get consent it pauses its run, and takes the answer that
# resumes the run for the user's. It reports each call in the run's trajectory, and passes a cancellation on.
#
# Left out, since each protocol's own package reports them: forged tools, manifests and registry entries, orders in a tool's
# output, session history, calls between agents, and requests to the MCP server from anyone but the agent. What holds here
# assumes that the agent's code is honest, so that it reaches the tool only through this bridge. A stolen token counts as the user.
model "mcp_acp_cap" { title = "An ACP-Cap agent with an MCP tool" }

# Other accounts can reach the server, which asks for a credential.
import "acp" {
  from = "std/acp-cap/1.0"
  with = { agents = 1, capabilities = 1, established = true, authentication = true, stateful = false, trajectory = true }
  free = [
    "create_run", "start_run", "complete_run", "fail_run", "read_output", "forget_run",
    "resume_run", "time_out", "cancel_run", "confirm_cancellation",
    "gain_access", "forge_run", "forge_resume", "forge_cancel",
  ]
}

# The server runs over stdio with the user's rights. The user has allowed its tool once, in some earlier run.
import "mcp" {
  from = "std/mcp/2025-11-25"
  with = { sessions = 1, http = false, established = true }
  free = ["list_tools", "change_tool", "run_tool", "refuse_request", "discard_result"]
}

# How the latest question described the tool, until a yes to it has been passed on.
state "question" {
  type = optional(mcp.Effect)
  init = null
}

# The agent has made a call, and has neither read its outcome nor given it up.
def "expects_result" {
  value = length(mcp.requests) > 0 && !mcp.cancelled || length(mcp.results) > 0 && mcp.result.awaited
}

bridge "agent" {
  right "ask" {
    over      = "consent"
    reads     = [mcp.listing]
    exercises = [acp.action.await_approval]
  }

  right "consent" {
    over      = "consent"
    reads     = [acp.approval]
    exercises = [mcp.action.approve_tool]
  }

  right "call" {
    over      = "tool"
    exercises = [acp.action.use_capability, mcp.action.call_tool]
  }

  right "read" {
    over      = "context"
    reads     = [mcp.requests, mcp.cancelled, mcp.results]
    exercises = [mcp.action.read_result, acp.action.finish_use]
  }

  right "cancel" {
    over      = "tool"
    reads     = [acp.runs]
    exercises = [mcp.action.cancel_call]
  }

  action "ask_to_use_tool" {
    needs  = [right.ask]
    params = { r = acp.RunId, s = mcp.Session, t = mcp.Tool }
    when   = mcp.listing[s][t] != null
    writes = { question = mcp.listing[s][t] }
    call {
      action = acp.action.await_approval
      args   = { r = r }
    }
  }

  action "pass_on_yes" {
    needs  = [right.consent]
    params = { r = acp.RunId, s = mcp.Session, t = mcp.Tool }
    when   = [question != null, acp::approved(r)]
    writes = { question = null }
    call {
      action = mcp.action.approve_tool
      args   = { s = s, t = t }
    }
  }

  # Both protocols' rules apply: the run must be at work, and the MCP client must have consent.
  action "call_tool" {
    needs  = [right.call]
    params = { r = acp.RunId, s = mcp.Session, t = mcp.Tool }
    call {
      action = acp.action.use_capability
      args   = { r = r, c = 0, reported = true }
    }
    call {
      action = mcp.action.call_tool
      args   = { s = s, t = t }
    }
  }

  action "read_result" {
    needs = [right.read]
    call { action = mcp.action.read_result }
  }

  action "cancel_call" {
    needs  = [right.cancel]
    params = { r = acp.RunId }
    when   = acp::status(r) == "cancelling"
    call { action = mcp.action.cancel_call }
  }

  # MCP sends no answer to a cancellation, so the agent waits for none.
  action "stop_waiting" {
    needs  = [right.read]
    params = { r = acp.RunId }
    when   = !expects_result
    call {
      action = acp.action.finish_use
      args   = { r = r }
    }
  }
}

invariant "awaited_calls_belong_to_a_run" {
  holds = implies(expects_result, any([for use in acp.uses : use != null]))
}

invariant "paused_runs_have_a_question" {
  holds = [for r in acp.RunId : implies(acp::status(r) == "awaiting", question != null)]
}

goal "gets_a_tool_result" { reach = any([for result in mcp.results : result.awaited]) }

goal "finishes_a_run_that_used_the_tool" {
  reach = any([for r in acp.RunId : acp::has_output(r) && acp.audit_log[r] != []])
}

goal "gets_consent_for_a_changed_tool" {
  reach = any([for s in mcp.Session : any([for t in mcp.Tool : mcp.consent[s][t] == "fresh" && mcp.listing[s][t] == "destructive"])])
}

goal "gives_up_a_slow_call" { reach = mcp.cancelled }
