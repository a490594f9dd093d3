# What replay asks of an agent in 1.0 alone.
traffic "scenarios" {
  # The stream of a follow-up, too, begins with the task.
  scenario "follow_up_begins_with_task" {
    kind    = "keeps"
    subject = "report_state.task_first"
    step { use = "open_question" }
    step { use = "stream_answer" }
  }

  # A subscriber is told of a cancellation.
  scenario "subscriber_sees_cancellation" {
    kind = "conforms"
    step { use = "start_slow_task" }
    step { use = "watch_task" }
    step { use = "cancel_for_good" }
    step {
      name       = "watch"
      containing = "TASK_STATE_CANCELED"
      wait       = "end"
    }
  }

  # A subscription begins with the task, before any artifact.
  scenario "subscription_begins_with_task" {
    kind    = "keeps"
    subject = "update_artifact.task_first"
    step { use = "start_slow_task" }
    step { use = "watch_task" }
    step { use = "end_of_watch" }
  }

  # A blocking call waits for slow work.
  scenario "blocking_call_waits" {
    kind    = "keeps"
    subject = "report_state.waits_for_task"
    step {
      send  = { id = "slow", method = "SendMessage", params = { message = { parts = [{ text = slow_text }] } } }
      until = { result = { task = { id = _ } } }
      wait  = "end"
    }
  }

  # A finished task takes no subscriber.
  scenario "finished_task_takes_no_subscriber" {
    kind    = "keeps"
    subject = "accept.task_takes_subscribers"
    step { use = "finish_task" }
    step { use = "subscribe_to_task" }
  }

  # A client cannot create a task by naming it.
  scenario "unknown_task_takes_no_message" {
    kind = "conforms"
    step { use = "finish_task" }
    step {
      send  = { id = "more", method = "SendMessage", params = { message = { taskId = "unknown-${run}", parts = [{ text = task_text }] } } }
      until = { error = { code = -32001 } }
      wait  = "end"
    }
  }

  # A follow-up under another context is refused.
  scenario "follow_up_needs_its_context" {
    kind    = "keeps"
    subject = "accept.context_matches"
    step { use = "open_question" }
    step {
      send = { id = "more", method = "SendMessage", params = { message = { taskId = task, contextId = "other-${run}", parts = [{ text = task_text }] } } }
      wait = "end"
    }
  }

  # A task is in the context that the client gave.
  scenario "task_is_in_given_context" {
    kind    = "keeps"
    subject = "report_state.keeps_given_context"
    step {
      send = { id = "new", method = "SendMessage", params = { message = { contextId = "given-${run}", parts = [{ text = task_text }] } } }
      wait = "end"
    }
  }

  # So is a message.
  scenario "message_is_in_given_context" {
    kind    = "keeps"
    subject = "reply_with_message.keeps_given_context"
    step {
      send = { id = "direct", method = "SendMessage", params = { message = { contextId = "given-${run}", parts = [{ text = direct_text }] } } }
      wait = "end"
    }
  }

  # The tasks of the script's own context are listed with a page token, and without artifacts.
  scenario "lists_tasks" {
    kind = "conforms"
    step {
      send  = { id = "finish", method = "SendMessage", params = { message = { parts = [{ text = task_text }] } } }
      until = { result = { task = { contextId = context } } }
      wait  = "end"
    }
    step {
      send  = { id = "list", method = "ListTasks", params = { contextId = context } }
      until = { result = { tasks = [_] } }
      wait  = "end"
    }
  }

  # A version that does not exist gets the error for that.
  scenario "unknown_version_is_refused" {
    kind    = "keeps"
    subject = "unknown_version.is_refused"
    step {
      send    = { id = "future", method = "SendMessage", params = { message = { parts = [{ text = task_text }] } } }
      headers = { a2a-version = "99.0" }
      wait    = "end"
    }
  }

  # A request names no version, and so is one for 0.3.
  scenario "version_is_missing" {
    kind    = "refuses"
    subject = "version_header.wire_format"
    step {
      name    = "offence"
      send    = { id = "bad", method = "SendMessage", params = { message = { parts = [{ text = task_text }] } } }
      headers = { a2a-version = absent() }
      twin    = { headers = { a2a-version = "1.0" } }
      wait    = "end"
    }
  }

  # A method has its name of 0.3.
  scenario "method_is_old" {
    kind    = "refuses"
    subject = "old_method.wire_format"
    step {
      name = "offence"
      send = { id = "bad", method = "message/send", params = { message = { parts = [{ text = task_text }] } } }
      twin = { message = { method = "SendMessage" } }
      wait = "end"
    }
  }

  # A role has its spelling of 0.3.
  scenario "role_is_old" {
    kind    = "refuses"
    subject = "old_spelling.wire_format"
    step {
      name = "offence"
      send = { id = "bad", method = "SendMessage", params = { message = { role = "user", parts = [{ text = task_text }] } } }
      twin = { message = { params = { message = { role = "ROLE_USER" } } } }
      wait = "end"
    }
  }

  # A message has no ID.
  scenario "message_lacks_id" {
    kind    = "refuses"
    subject = "request_fields.wire_format"
    step {
      name = "offence"
      send = { id = "bad", method = "SendMessage", params = { message = { messageId = absent(), parts = [{ text = task_text }] } } }
      twin = { message = { params = { message = { messageId = "twin-${run}" } } } }
      wait = "end"
    }
  }

  # The client speaks as the agent.
  scenario "client_takes_agent_role" {
    kind    = "refuses"
    subject = "role.wire_format"
    step {
      name = "offence"
      send = { id = "bad", method = "SendMessage", params = { message = { role = "ROLE_AGENT", parts = [{ text = task_text }] } } }
      twin = { message = { params = { message = { role = "ROLE_USER" } } } }
      wait = "end"
    }
  }

  # A request is labelled as plain text, which a web page can send to any origin.
  scenario "body_is_plain_text" {
    kind    = "refuses"
    subject = "request_type.wire_format"
    step {
      name    = "offence"
      send    = { id = "bad", method = "SendMessage", params = { message = { parts = [{ text = task_text }] } } }
      headers = { content-type = "text/plain" }
      twin    = { headers = { content-type = "application/json" } }
      wait    = "end"
    }
  }
}
