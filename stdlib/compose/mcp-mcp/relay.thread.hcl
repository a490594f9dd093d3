bridge "relay" {
  right "take_calls" {
    over  = "context"
    reads = [front.requests]
  }

  right "consent_for_user" {
    over      = "consent"
    exercises = [back.action.approve_tool]
  }

  right "call_back_server" {
    over      = "tool"
    exercises = [back.action.call_tool]
  }

  right "read_back_results" {
    over      = "context"
    reads     = [back.posts, back.requests, back.results]
    exercises = [back.action.read_result]
  }

  right "answer_host" {
    over      = "context"
    writes    = [front.upstream]
    exercises = [front.action.run_tool, front.action.refuse_request]
  }

  # The relay has no user to ask, so it takes a request that was let in as the user's yes.
  action "assume_consent" {
    needs  = [right.take_calls, right.consent_for_user]
    params = { session = back.Session, tool = back.Tool }
    when   = [progress == "received", holding_request, front.request.valid]
    writes = { progress = "cleared" }
    call {
      action = back.action.approve_tool
      args   = { s = session, t = tool }
    }
  }

  # The call goes out as the relay's own. Nothing in it says whose it was.
  action "forward" {
    needs  = [right.call_back_server]
    params = { session = back.Session, tool = back.Tool }
    when   = progress == "cleared"
    writes = { progress = "forwarded" }
    call {
      action = back.action.call_tool
      args   = { s = session, t = tool }
    }
  }

  # The back server's result is what the relay's own tool reads.
  action "collect" {
    needs  = [right.read_back_results, right.answer_host]
    when   = back.results != []
    writes = { progress = "answered", front.upstream = back.result.content }
    call { action = back.action.read_result }
  }

  action "answer" {
    needs  = [right.answer_host]
    when   = progress == "answered"
    writes = { progress = "received", front.upstream = "clean" }
    call { action = front.action.run_tool }
  }

  # The relay turns a request down, or passes on the back server's error. It never leaves a call behind.
  action "refuse" {
    needs  = [right.read_back_results, right.answer_host]
    when   = [progress != "answered", back.in_flight == 0]
    writes = { progress = "received" }
    call { action = front.action.refuse_request }
  }
}
