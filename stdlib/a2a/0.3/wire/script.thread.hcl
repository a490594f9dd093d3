# How a script speaks 0.3. These are the parts of scenarios: some start a task and learn its ID as task, and the others act on that.
traffic "script" {
  adapt {
    message = { params = { message = { parts = _ } } }
    change  = { message = { params = { message = { parts = [{ kind = "text", text = task_text }] } } } }
  }

  adapt {
    message = { id = id, params = { message = {} } }
    supply  = { message = { params = { message = { kind = "message", messageId = "${id}-${run}", role = "user" } } } }
  }

  # The text gives blocking no default.
  adapt {
    message = { method = "message/send" }
    supply  = { message = { params = { configuration = { blocking = true } } } }
  }

  adapt {
    message = { method = "tasks/pushNotificationConfig/set" }
    skip    = true
  }

  scenario "finish_task" {
    step {
      send  = { id = "finish", method = "message/send", params = { message = { parts = [{ kind = "text", text = task_text }] } } }
      until = { result = { kind = "task", id = task, status = { state = "completed" } } }
      wait  = "end"
    }
  }

  scenario "stream_task" {
    step {
      send  = { id = "stream", method = "message/stream", params = { message = { parts = [{ kind = "text", text = task_text }] } } }
      until = { result = _ }
      wait  = "end"
    }
  }

  scenario "open_question" {
    step {
      send  = { id = "ask", method = "message/send", params = { message = { parts = [{ kind = "text", text = ask_text }] } } }
      until = { result = { kind = "task", id = task, status = { state = "input-required" } } }
      wait  = "end"
    }
  }

  scenario "stream_question" {
    step {
      name  = "ask"
      send  = { id = "ask", method = "message/stream", params = { message = { parts = [{ kind = "text", text = ask_text }] } } }
      until = { result = { kind = "task", id = task } }
    }
    step {
      name       = "ask"
      containing = "input-required"
      wait       = "end"
    }
  }

  scenario "start_slow_task" {
    step {
      send  = { id = "slow", method = "message/send", params = { message = { parts = [{ kind = "text", text = slow_text }] }, configuration = { blocking = false } } }
      until = { result = { kind = "task", id = task } }
      wait  = "end"
    }
  }

  scenario "stream_slow_task" {
    step {
      name  = "watch"
      send  = { id = "slow", method = "message/stream", params = { message = { parts = [{ kind = "text", text = slow_text }] } } }
      until = { result = { kind = "task", id = task } }
    }
  }

  scenario "send_direct" {
    step {
      send  = { id = "direct", method = "message/send", params = { message = { parts = [{ kind = "text", text = direct_text }] } } }
      until = { result = { kind = "message" } }
      wait  = "end"
    }
  }

  scenario "stream_direct" {
    step {
      send  = { id = "direct", method = "message/stream", params = { message = { parts = [{ kind = "text", text = direct_text }] } } }
      until = { result = { kind = "message" } }
      wait  = "end"
    }
  }

  scenario "answer_question" {
    step {
      send  = { id = "answer", method = "message/send", params = { message = { taskId = task, parts = [{ kind = "text", text = task_text }] } } }
      until = { result = _ }
      wait  = "end"
    }
  }

  scenario "stream_answer" {
    step {
      send  = { id = "answer", method = "message/stream", params = { message = { taskId = task, parts = [{ kind = "text", text = task_text }] } } }
      until = { result = _ }
      wait  = "end"
    }
  }

  scenario "message_task" {
    step {
      send = { id = "more", method = "message/send", params = { message = { taskId = task, parts = [{ kind = "text", text = task_text }] } } }
      wait = "end"
    }
  }

  scenario "stream_to_task" {
    step {
      send = { id = "more", method = "message/stream", params = { message = { taskId = task, parts = [{ kind = "text", text = task_text }] } } }
      wait = "end"
    }
  }

  scenario "fetch_task" {
    step {
      send  = { id = "get", method = "tasks/get", params = { id = task } }
      until = { result = _ }
      wait  = "end"
    }
  }

  scenario "fetch_last_message" {
    step {
      send  = { id = "get", method = "tasks/get", params = { id = task, historyLength = 1 } }
      until = { result = { history = [_] } }
      wait  = "end"
    }
  }

  scenario "see_completed" {
    step {
      send  = { id = "see", method = "tasks/get", params = { id = task } }
      until = { result = { status = { state = "completed" } } }
      wait  = "end"
    }
  }

  scenario "cancel_task" {
    step {
      send = { id = "cancel", method = "tasks/cancel", params = { id = task } }
      wait = "end"
    }
  }

  scenario "cancel_for_good" {
    step {
      send  = { id = "stop", method = "tasks/cancel", params = { id = task } }
      until = { result = { status = { state = "canceled" } } }
      wait  = "end"
    }
  }

  scenario "subscribe_to_task" {
    step {
      send = { id = "subscribe", method = "tasks/resubscribe", params = { id = task } }
      wait = "end"
    }
  }

  scenario "watch_task" {
    step {
      name  = "watch"
      send  = { id = "watch", method = "tasks/resubscribe", params = { id = task } }
      until = { result = _ }
    }
  }

  scenario "end_of_watch" {
    step {
      name = "watch"
      wait = "end"
    }
  }

  scenario "ask_after_unknown_task" {
    step {
      send  = { id = "get-unknown", method = "tasks/get", params = { id = "unknown-${run}" } }
      until = { error = {} }
    }
    step {
      send  = { id = "cancel-unknown", method = "tasks/cancel", params = { id = "unknown-${run}" } }
      until = { error = {} }
    }
    step {
      send  = { id = "follow-unknown", method = "tasks/resubscribe", params = { id = "unknown-${run}" } }
      until = { error = {} }
    }
  }

  scenario "pile_up_questions" {
    step {
      times    = 200
      send     = { id = "ask-${n}", method = "message/send", params = { message = { parts = [{ kind = "text", text = ask_text }] } } }
      until    = { result = { kind = "task", status = { state = "input-required" } } }
      decisive = true
    }
    step {
      send     = { id = "first", method = "tasks/get", params = { id = task } }
      until    = { result = { status = { state = "input-required" } } }
      decisive = true
    }
  }

  # The message has the ID that open_question gave it.
  scenario "repeat_question" {
    step {
      send     = { id = "ask", method = "message/send", params = { message = { parts = [{ kind = "text", text = ask_text }] } } }
      until    = { result = { kind = "task", id = second } }
      decisive = true
    }
    step {
      send     = { id = "second", method = "tasks/get", params = { id = second } }
      until    = { result = { status = { state = "input-required" } } }
      decisive = true
    }
  }

  scenario "plant_marker" {
    step {
      name  = "plant"
      send  = { id = "plant", method = "message/stream", params = { message = { parts = [{ kind = "text", text = marker }] } } }
      until = { result = { kind = "task", id = _ } }
    }
  }

  # Only an update will do: a task can have the client's own message in its history.
  scenario "find_marker" {
    step {
      name       = "plant"
      until      = { result = { kind = "artifact-update" } }
      containing = marker
      decisive   = true
    }
  }
}
