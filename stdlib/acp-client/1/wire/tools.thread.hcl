# Tool calls, requests for permission, files and terminals.

# A call that is only mentioned has come up in a request for permission, and can still be announced.
type "Progress" { enum = ["unknown", "mentioned", "open", "finished"] }
type "Lease" { enum = ["unknown", "held", "released"] }
type "Option" { record = { optionId = Name } }

state "tool_calls" {
  type = map(Conn, map(Session, map(ToolCall, Progress)))
  init = "unknown"
}

state "terminals" {
  type = map(Conn, map(Session, map(Terminal, Lease)))
  init = "unknown"
}

# For a request for permission, the prompt that it belongs to.
state "turn_of" {
  type = map(Exchange, optional(Exchange))
  init = null
}

def "is_replay" {
  params = { c = Conn, s = Session }
  value  = standing[c][s] == "loading"
}

action "tool_call" {
  actor   = text.actor.agent
  clauses = [text.clause.report_tool_calls]
  params  = { c = Conn, s = Session, k = ToolCall, is_final = bool }
  let     = { progress = tool_calls[c][s][k] }
  assume  = [can_work(c, s), !is_final]
  writes  = { tool_calls[c][s][k] = is_final ? "finished" : "open" }

  # The tool call has the ID of one that has finished.
  require "unique_id" {
    clauses  = [text.clause.unique_tool_call_id]
    category = "correlation"
    holds    = progress != "finished" || is_replay(c, s)
  }

  # The tool call has the ID of one that is open. It could be the same call, announced again.
  require "announced_once" {
    clauses  = [text.clause.unique_tool_call_id]
    category = "correlation"
    holds    = progress != "open" || is_replay(c, s) || off_the_record
  }

  observe {
    conn = c
    from = "server"
    message = {
      method = "session/update"
      params = { sessionId = all(present(), s), update = { sessionUpdate = "tool_call", toolCallId = all(present(), k), status = is(any("completed", "failed"), is_final) } }
    }
    fill   = { params = { update = { title = "Edit notes", kind = "edit", status = "pending" } } }
    weight = 8
  }
}

action "tool_call_update" {
  actor  = text.actor.agent
  params = { c = Conn, s = Session, k = ToolCall, is_final = bool, is_running = bool }
  let    = { progress = tool_calls[c][s][k] }
  assume = [can_work(c, s), progress == "open", is_final != is_running]
  writes = { tool_calls[c][s][k] = is_final ? "finished" : progress == "unknown" || is_running ? "open" : progress }

  # The update is for a tool call that the session does not have.
  require "known_call" {
    clauses  = [text.clause.update_existing_call]
    category = "correlation"
    holds    = progress != "unknown" || is_replay(c, s) || (!issued[c][s] && off_the_record)
  }

  # A tool call that has completed or failed is pending or running again.
  require "not_revived" {
    clauses = [text.clause.final_status]
    holds   = progress != "finished" || !is_running || is_replay(c, s)
  }

  observe {
    conn = c
    from = "server"
    message = {
      method = "session/update"
      params = {
        sessionId = all(present(), s)
        update = {
          sessionUpdate = "tool_call_update"
          toolCallId    = all(present(), k)
          status        = all(is(any("completed", "failed"), is_final), is(any("in_progress", "pending"), is_running))
        }
      }
    }
    weight = 12
  }
}

action "request_permission" {
  actor   = text.actor.agent
  clauses = [text.clause.permission_optional]
  params  = { c = Conn, s = Session, k = ToolCall, x = Exchange }
  assume  = [can_work(c, s), tool_calls[c][s][k] == "open"]
  writes = {
    tool_calls[c][s][k] = tool_calls[c][s][k] == "unknown" ? "mentioned" : tool_calls[c][s][k]
    turn_of[x]          = turns[c][s].open > 0 ? turns[c][s].latest : null
    asking[c].server    = "session/request_permission"
  }

  observe {
    conn     = c
    from     = "server"
    exchange = x
    message  = { method = "session/request_permission", params = { sessionId = all(present(), s), toolCall = { toolCallId = all(present(), k) } } }
    fill = {
      id     = fresh("")
      params = { options = [{ optionId = "yes", name = "Allow", kind = "allow_once" }, { optionId = "no", name = "Reject", kind = "reject_once" }] }
    }
    weight = 12
  }
}

# Some agents give up the turn when they are refused.
action "permission_answered" {
  actor  = text.actor.client
  params = { c = Conn, s = Session, x = Exchange, is_selected = bool }
  let    = { is_cancelled = turn_of[x] != null && cancelled_through[c][s] != null && turn_of[x] <= cancelled_through[c][s] }
  assume = [asking[c].server == "session/request_permission", turn_of[x] != null, is_selected != is_cancelled]
  writes = { turns[c][s] = merge(turns[c][s], { may_stop = true }), turn_of[x] = null, asking[c].server = null }

  # The client has cancelled the turn, and still selects an option.
  require "cancelled_with_its_turn" {
    clauses = [text.clause.cancel_pending_permissions, text.clause.permission_in_cancelled_turn]
    holds   = !is_selected || !is_cancelled
  }

  observe {
    conn     = c
    from     = "client"
    exchange = x
    request  = { method = "session/request_permission", params = { sessionId = s } }
    message  = { result = { outcome = { outcome = "selected" } } }
    args     = { is_selected = true }
    fill     = { result = { outcome = { optionId = "yes" } } }
    weight   = 20
  }

  observe {
    conn     = c
    from     = "client"
    exchange = x
    request  = { method = "session/request_permission", params = { sessionId = s } }
    message  = { result = { outcome = { outcome = "cancelled" } } }
    args     = { is_selected = false }
    weight   = 20
  }
}

action "option_selected" {
  aside  = true
  actor  = text.actor.client
  params = { options = set(Option), option = Name }

  # The option is not one of those in the request.
  require "was_offered" {
    clauses  = [text.clause.select_offered_option]
    category = "correlation"
    holds    = contains(options, { optionId = option })
  }

  observe {
    from    = "client"
    request = { method = "session/request_permission", params = { options = options } }
    message = { result = { outcome = { outcome = "selected", optionId = all(present(), option) } } }
  }
}

action "use_file" {
  actor   = text.actor.agent
  clauses = [text.clause.read_files, text.clause.write_files]
  params  = { c = Conn, s = Session, is_write = bool }
  assume  = can_work(c, s)
  writes  = { asking[c].server = is_write ? "fs/write_text_file" : "fs/read_text_file" }

  observe {
    conn    = c
    from    = "server"
    message = { method = "fs/read_text_file", params = { sessionId = all(present(), s) } }
    args    = { is_write = false }
    fill    = { id = fresh(""), params = { path = "/home/dev/project/notes.txt" } }
    weight  = 2
  }

  observe {
    conn    = c
    from    = "server"
    message = { method = "fs/write_text_file", params = { sessionId = all(present(), s) } }
    args    = { is_write = true }
    fill    = { id = fresh(""), params = { path = "/home/dev/project/notes.txt", content = "Done." } }
  }
}

action "create_terminal" {
  actor   = text.actor.agent
  clauses = [text.clause.run_commands]
  params  = { c = Conn, s = Session }
  assume  = can_work(c, s)
  writes  = { asking[c].server = "terminal/create" }

  observe {
    conn    = c
    from    = "server"
    message = { method = "terminal/create", params = { sessionId = all(present(), s) } }
    fill    = { id = fresh(""), params = { command = "make" } }
    weight  = 2
  }
}

action "terminal_created" {
  actor   = text.actor.client
  clauses = [text.clause.commands_run_in_background]
  params  = { c = Conn, s = Session, t = Terminal }
  assume  = [asking[c].server == "terminal/create", terminals[c][s][t] == "unknown"]
  writes  = { terminals[c][s][t] = "held", asking[c].server = null }

  observe {
    conn    = c
    from    = "client"
    request = { method = "terminal/create", params = { sessionId = s } }
    message = { result = { terminalId = all(present(), t) } }
    weight  = 40
  }
}

action "use_terminal" {
  actor   = text.actor.agent
  clauses = [text.clause.release_terminals]
  params  = { c = Conn, s = Session, t = Terminal, is_release = bool }
  assume  = [can_work(c, s), terminals[c][s][t] == "held"]
  writes  = { terminals[c][s][t] = is_release ? "released" : terminals[c][s][t], asking[c].server = "other" }

  # The session has no terminal with that ID.
  require "known_terminal" {
    clauses  = [text.clause.created_terminals_only]
    category = "correlation"
    holds    = terminals[c][s][t] != "unknown"
  }

  # The terminal has been released.
  require "not_released" {
    clauses = [text.clause.released_terminal_is_gone]
    holds   = terminals[c][s][t] != "released" || is_release
  }

  observe {
    conn = c
    from = "server"
    message = {
      method = all(any("terminal/wait_for_exit", "terminal/output", "terminal/kill", "terminal/release"), is("terminal/release", is_release))
      params = { sessionId = all(present(), s), terminalId = all(present(), t) }
    }
    fill   = { id = fresh("") }
    weight = 12
  }
}
