# The coding agent: an ACP agent to the editor, and an A2A client of the researcher.
bridge "coder" {
  right "serve_editor" {
    over      = "context"
    reads     = [acp.call, acp.effect]
    exercises = [acp.action.send_prompt, acp.action.finish_call, acp.action.call_mcp_tool, acp.action.receive_mcp_result]
  }

  right "consult" {
    over      = "delegation"
    reads     = [a2a.posts, a2a.requests, a2a.results, a2a.notifications, a2a.task]
    exercises = [a2a.action.send_message, a2a.action.follow_up, a2a.action.read_result]
  }

  action "take_prompt" {
    needs  = [right.serve_editor]
    params = { s = acp.Session, attach_file = bool }
    writes = { files_in = attach_file ? files_in + ["coder"] : files_in }
    call {
      action = acp.action.send_prompt
      args   = { s = s, attach_file = attach_file }
    }
  }

  action "take_file_result" {
    needs  = [right.serve_editor]
    when   = acp.effect != null
    writes = { files_in = acp.effect.kind == "read" ? files_in + ["coder"] : files_in }
    call { action = acp.action.finish_call }
  }

  # The language model words the question, and can quote any file that it has seen. One that is steered passes its orders on.
  action "consult" {
    needs  = [right.serve_editor, right.consult]
    params = { skill = a2a.Capability, quote_file = bool }
    when   = [consulting, !quote_file || contains(files_in, "coder")]
    writes = { files_in = quote_file ? files_in + ["task"] : files_in }
    call { action = acp.action.call_mcp_tool }
    call {
      action = a2a.action.send_message
      args   = { c = skill, content = acp.call.origin == "attacker" ? "injected" : "clean" }
    }
  }

  action "poll" {
    needs  = [right.consult]
    params = { t = a2a.Task }
    when   = advice == null
    call {
      action = a2a.action.follow_up
      args   = { t = t, method = "get" }
    }
  }

  action "read_artifact" {
    needs  = [right.consult]
    when   = a2a.results != []
    writes = { advice = a2a.result.content }
    call { action = a2a.action.read_result }
  }

  # When the task is over and gone, its artifact or an error is the result of the call.
  action "show_advice" {
    needs  = [right.serve_editor, right.consult]
    when   = researcher_idle
    writes = { advice = null, files_in = files_in - ["task"] }
    call {
      action = acp.action.receive_mcp_result
      args   = { content = advice == null ? "clean" : advice }
    }
  }
}

# The research agent: an A2A server to the coding agent, and an MCP client of the tool.
bridge "researcher" {
  right "serve_tasks" {
    over      = "delegation"
    reads     = [a2a.task]
    exercises = [a2a.action.complete_task]
  }

  right "use_tool" {
    over      = "tool"
    reads     = [mcp.posts, mcp.requests, mcp.results]
    exercises = [mcp.action.call_tool, mcp.action.read_result]
  }

  # The task's text is the query.
  action "look_up" {
    needs  = [right.serve_tasks, right.use_tool]
    params = { t = a2a.stored, s = mcp.Session, tool = mcp.Tool }
    when   = [a2a.task[t].status == "working", !searching]
    writes = { searching = true }
    call {
      action = mcp.action.call_tool
      args   = { s = s, t = tool }
    }
  }

  # The artifact is as clean as the task and the tool's output together.
  action "answer_from_tool" {
    needs  = [right.serve_tasks, right.use_tool]
    params = { t = a2a.stored }
    when   = mcp.results != []
    writes = { searching = false }
    call { action = mcp.action.read_result }
    call {
      action = a2a.action.complete_task
      args   = { t = t, content = a2a.task[t].content == "clean" ? mcp.result.content : a2a.task[t].content }
    }
  }

  action "note_tool_error" {
    needs  = [right.use_tool]
    when   = [searching, mcp.in_flight == 0]
    writes = { searching = false }
  }

  action "answer_unaided" {
    needs  = [right.serve_tasks]
    params = { t = a2a.stored }
    when   = !searching
    call {
      action = a2a.action.complete_task
      args   = { t = t, content = a2a.task[t].content }
    }
  }
}
