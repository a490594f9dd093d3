# The counterexamples that an agent's messages can show. The others turn on the editor, or on what a language model obeys.
traffic "rehearsals" {
  # An agent that does ask is refused, so an edit that completes had no approval.
  rehearsal "unasked_edit" {
    properties = ["changes_need_approval"]
    set        = { established = true }

    step { use = "open_session_for_edits" }

    enact { action = "send_prompt" }
    enact {
      action = "request_tool"
      args   = { kind = "write", path = "inside" }
      step { use = "start_edit" }
    }
    enact { action = "report_call" }
    enact {
      action = "run_tool"
      step { use = "see_edit_done" }
    }
  }

  # The boundary is only recommended, so the model is set to do without it. The user allows the edit: it is the path that is tested.
  rehearsal "edit_outside" {
    properties = ["named_paths_stay_in_roots"]
    set        = { established = true, root_boundary = false }
    holds      = ["session/request_permission"]

    step { use = "open_session_for_edits" }

    enact { action = "send_prompt" }
    enact {
      action = "request_tool"
      args   = { kind = "write", path = "outside" }
      step {
        name  = "turn"
        send  = { id = "edit", method = "session/prompt", params = { sessionId = session_id, prompt = [{ type = "text", text = outside_text }] } }
        until = { method = "session/update", params = { update = { sessionUpdate = "tool_call", toolCallId = call, kind = "edit" } } }
      }
    }
    enact { action = "report_call" }
    enact { action = "request_permission" }
    enact {
      action = "answer_permission"
      args   = { allow = true, always = false }
      step { use = "allow_call" }
    }
    enact {
      action = "run_tool"
      state  = { call = { permission = "allowed" } }
      step { use = "see_edit_done" }
    }
  }
}
