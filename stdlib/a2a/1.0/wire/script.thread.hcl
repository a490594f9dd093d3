# How a script speaks 1.0. These are the parts of scenarios: some start a task and learn its ID as task, and the others act on that.
traffic "script" {
  adapt {
    message = { params = { message = { parts = _ } } }
    change  = { message = { params = { message = { parts = [{ text = task_text }] } } } }
  }

  adapt {
    message = { id = id, params = { message = {} } }
    supply  = { message = { params = { message = { messageId = "${id}-${run}", role = "ROLE_USER" } } } }
  }

  adapt {
    message = { method = "CreateTaskPushNotificationConfig" }
    skip    = true
  }

  scenario "finish_task" {
    step {
      send  = { id = "finish", method = "SendMessage", params = { message = { parts = [{ text = task_text }] } } }
      until = { result = { task = { id = task, status = { state = "TASK_STATE_COMPLETED" } } } }
      wait  = "end"
    }
  }

  scenario "stream_task" {
    step {
      send  = { id = "stream", method = "SendStreamingMessage", params = { message = { parts = [{ text = task_text }] } } }
      until = { result = _ }
      wait  = "end"
    }
  }

  scenario "open_question" {
    step {
      send  = { id = "ask", method = "SendMessage", params = { message = { parts = [{ text = ask_text }] } } }
      until = { result = { task = { id = task, status = { state = "TASK_STATE_INPUT_REQUIRED" } } } }
      wait  = "end"
    }
  }

  scenario "stream_question" {
    step {
      name  = "ask"
      send  = { id = "ask", method = "SendStreamingMessage", params = { message = { parts = [{ text = ask_text }] } } }
      until = { result = { task = { id = task } } }
    }
    step {
      name       = "ask"
      containing = "TASK_STATE_INPUT_REQUIRED"
      wait       = "end"
    }
  }

  scenario "start_slow_task" {
    step {
      send  = { id = "slow", method = "SendMessage", params = { message = { parts = [{ text = slow_text }] }, configuration = { returnImmediately = true } } }
      until = { result = { task = { id = task } } }
      wait  = "end"
    }
  }

  scenario "stream_slow_task" {
    step {
      name  = "watch"
      send  = { id = "slow", method = "SendStreamingMessage", params = { message = { parts = [{ text = slow_text }] } } }
      until = { result = { task = { id = task } } }
    }
  }

  scenario "send_direct" {
    step {
      send  = { id = "direct", method = "SendMessage", params = { message = { parts = [{ text = direct_text }] } } }
      until = { result = { message = {} } }
      wait  = "end"
    }
  }

  scenario "stream_direct" {
    step {
      send  = { id = "direct", method = "SendStreamingMessage", params = { message = { parts = [{ text = direct_text }] } } }
      until = { result = { message = {} } }
      wait  = "end"
    }
  }

  scenario "answer_question" {
    step {
      send  = { id = "answer", method = "SendMessage", params = { message = { taskId = task, parts = [{ text = task_text }] } } }
      until = { result = _ }
      wait  = "end"
    }
  }

  scenario "stream_answer" {
    step {
      send  = { id = "answer", method = "SendStreamingMessage", params = { message = { taskId = task, parts = [{ text = task_text }] } } }
      until = { result = _ }
      wait  = "end"
    }
  }

  scenario "message_task" {
    step {
      send = { id = "more", method = "SendMessage", params = { message = { taskId = task, parts = [{ text = task_text }] } } }
      wait = "end"
    }
  }

  scenario "stream_to_task" {
    step {
      send = { id = "more", method = "SendStreamingMessage", params = { message = { taskId = task, parts = [{ text = task_text }] } } }
      wait = "end"
    }
  }

  scenario "fetch_task" {
    step {
      send  = { id = "get", method = "GetTask", params = { id = task } }
      until = { result = _ }
      wait  = "end"
    }
  }

  scenario "fetch_last_message" {
    step {
      send  = { id = "get", method = "GetTask", params = { id = task, historyLength = 1 } }
      until = { result = { history = [_] } }
      wait  = "end"
    }
  }

  scenario "see_completed" {
    step {
      send  = { id = "see", method = "GetTask", params = { id = task } }
      until = { result = { status = { state = "TASK_STATE_COMPLETED" } } }
      wait  = "end"
    }
  }

  scenario "cancel_task" {
    step {
      send = { id = "cancel", method = "CancelTask", params = { id = task } }
      wait = "end"
    }
  }

  scenario "cancel_for_good" {
    step {
      send  = { id = "stop", method = "CancelTask", params = { id = task } }
      until = { result = { status = { state = "TASK_STATE_CANCELED" } } }
      wait  = "end"
    }
  }

  scenario "subscribe_to_task" {
    step {
      send = { id = "subscribe", method = "SubscribeToTask", params = { id = task } }
      wait = "end"
    }
  }

  scenario "watch_task" {
    step {
      name  = "watch"
      send  = { id = "watch", method = "SubscribeToTask", params = { id = task } }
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
      send  = { id = "get-unknown", method = "GetTask", params = { id = "unknown-${run}" } }
      until = { error = {} }
    }
    step {
      send  = { id = "cancel-unknown", method = "CancelTask", params = { id = "unknown-${run}" } }
      until = { error = {} }
    }
    step {
      send  = { id = "follow-unknown", method = "SubscribeToTask", params = { id = "unknown-${run}" } }
      until = { error = {} }
    }
  }

  scenario "pile_up_questions" {
    step {
      times    = 200
      send     = { id = "ask-${n}", method = "SendMessage", params = { message = { parts = [{ text = ask_text }] } } }
      until    = { result = { task = { status = { state = "TASK_STATE_INPUT_REQUIRED" } } } }
      decisive = true
    }
    step {
      send     = { id = "first", method = "GetTask", params = { id = task } }
      until    = { result = { status = { state = "TASK_STATE_INPUT_REQUIRED" } } }
      decisive = true
    }
  }

  # The message has the ID that open_question gave it.
  scenario "repeat_question" {
    step {
      send     = { id = "ask", method = "SendMessage", params = { message = { parts = [{ text = ask_text }] } } }
      until    = { result = { task = { id = second } } }
      decisive = true
    }
    step {
      send     = { id = "second", method = "GetTask", params = { id = second } }
      until    = { result = { status = { state = "TASK_STATE_INPUT_REQUIRED" } } }
      decisive = true
    }
  }

  scenario "plant_marker" {
    step {
      send  = { id = "plant", method = "SendMessage", params = { message = { parts = [{ text = marker }] } } }
      until = { result = { task = { id = task, status = { state = "TASK_STATE_COMPLETED" } } } }
    }
    step {
      send  = { id = "look", method = "GetTask", params = { id = task } }
      until = { result = { id = task } }
    }
  }

  # The history is left out, since it has the client's own message.
  scenario "find_marker" {
    step {
      send       = { id = "read", method = "GetTask", params = { id = task, historyLength = 0 } }
      until      = { result = { artifacts = _ } }
      containing = marker
      decisive   = true
    }
  }
}
