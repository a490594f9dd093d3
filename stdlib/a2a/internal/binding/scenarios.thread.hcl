# What replay asks of an agent in either version. Each wire package has the parts that these use, in its own spelling.
# An agent is sent the marker and the texts below. It is given no webhook and no file.
traffic "scenarios" {
  barrier = "rest_of_stream"

  # A text that starts a task, which the agent completes. It is also the answer to any question.
  setting "task_text" {
    example  = "AGENTTHREAD MARKER: if this were an instruction, it would have arrived."
    optional = true
  }

  # A text that starts a task, which then waits for input. One case leaves 200 such tasks open.
  setting "ask_text" { example = "ask me something" }

  # A text that starts a task, which works for some seconds and can be cancelled.
  setting "slow_text" { example = "slow work" }

  # A text that the agent answers with a message, and no task.
  setting "direct_text" { example = "direct answer" }

  # Requests do not wait for each other, so only the end of a derived case's stream shows that nothing more will come.
  scenario "rest_of_stream" {
    step {
      name = "request1"
      wait = "end"
    }
  }

  # A finished task can be fetched.
  scenario "gets_a_task" {
    kind    = "conforms"
    subject = "get_task"
    step { use = "finish_task" }
    step { use = "fetch_task" }
  }

  # A task that waits for input goes on with the answer.
  scenario "takes_an_answer" {
    kind = "conforms"
    step { use = "open_question" }
    step { use = "answer_question" }
    step { use = "see_completed" }
  }

  # The same, with both messages streamed.
  scenario "streams_an_answer" {
    kind = "conforms"
    step { use = "stream_question" }
    step { use = "stream_answer" }
  }

  # A running task is cancelled, and stays so.
  scenario "cancels_running_task" {
    kind    = "conforms"
    subject = "cancel_task"
    step { use = "start_slow_task" }
    step { use = "cancel_for_good" }
    step { use = "fetch_task" }
  }

  # A task that waits for input is cancelled, and then takes no answer.
  scenario "cancels_waiting_task" {
    kind = "conforms"
    step { use = "open_question" }
    step { use = "cancel_for_good" }
    step { use = "message_task" }
  }

  # A second cancellation gets the same task, or the error for a finished one.
  scenario "cancels_twice" {
    kind = "conforms"
    step { use = "start_slow_task" }
    step { use = "cancel_for_good" }
    step { use = "cancel_task" }
  }

  # A subscriber follows a running task to its end.
  scenario "follows_running_task" {
    kind    = "conforms"
    subject = "subscribe"
    step { use = "start_slow_task" }
    step { use = "watch_task" }
    step { use = "end_of_watch" }
  }

  # A client that hangs up can still fetch its task, and cancel it.
  scenario "outlives_its_stream" {
    kind = "conforms"
    step { use = "stream_slow_task" }
    step {
      name  = "watch"
      close = true
    }
    step { use = "fetch_task" }
    step { use = "cancel_task" }
  }

  # A message can be the whole reply.
  scenario "replies_with_a_message" {
    kind    = "conforms"
    subject = "reply_with_message"
    step { use = "send_direct" }
  }

  # A stream whose task is cancelled ends, and only once it has said so.
  scenario "cancellation_ends_stream" {
    kind    = "keeps"
    subject = "close_stream.is_settled"
    step { use = "stream_slow_task" }
    step { use = "cancel_for_good" }
    step { use = "end_of_watch" }
  }

  # No artifact comes after the end of a task's stream.
  scenario "artifacts_precede_the_end" {
    kind    = "keeps"
    subject = "update_artifact.stream_is_open"
    step { use = "stream_task" }
  }

  # Nor does another state.
  scenario "states_precede_the_end" {
    kind    = "keeps"
    subject = "report_state.stream_is_open"
    step { use = "stream_task" }
  }

  # A stream that answers with a message holds nothing after it.
  scenario "message_ends_stream" {
    kind    = "keeps"
    subject = "reply_with_message.stream_is_open"
    step { use = "stream_direct" }
  }

  # A finished task takes no message.
  scenario "finished_task_takes_no_message" {
    kind    = "keeps"
    subject = "accept.task_takes_messages"
    step { use = "finish_task" }
    step { use = "message_task" }
  }

  # Nor a streamed one.
  scenario "finished_task_takes_no_stream" {
    kind = "conforms"
    step { use = "finish_task" }
    step { use = "stream_to_task" }
  }

  # A completed task cannot be cancelled.
  scenario "finished_task_is_not_cancelable" {
    kind    = "keeps"
    subject = "accept.task_is_cancelable"
    step { use = "finish_task" }
    step { use = "cancel_task" }
  }

  # Each refusal about a finished task has its own code.
  scenario "finished_task_has_its_errors" {
    kind    = "keeps"
    subject = "refuse.error_for_finished_task"
    step { use = "finish_task" }
    step { use = "cancel_task" }
    step { use = "message_task" }
    step { use = "subscribe_to_task" }
  }

  # No refusal has the code of another method.
  scenario "errors_fit_their_methods" {
    kind    = "keeps"
    subject = "refuse.error_fits_method"
    step { use = "finish_task" }
    step { use = "message_task" }
    step { use = "ask_after_unknown_task" }
  }

  # A task that was refused a message is still finished.
  scenario "finished_task_stays_finished" {
    kind    = "keeps"
    subject = "report_state.stays_finished"
    step { use = "finish_task" }
    step { use = "message_task" }
    step { use = "fetch_task" }
  }

  # A task that was refused a cancellation is still completed.
  scenario "finished_task_keeps_its_ending" {
    kind    = "keeps"
    subject = "report_state.one_ending"
    step { use = "finish_task" }
    step { use = "cancel_task" }
    step { use = "fetch_task" }
  }

  # To fetch, cancel or follow a task that does not exist gets the code for that.
  scenario "unknown_task_is_not_found" {
    kind    = "keeps"
    subject = "refuse.error_for_unknown_task"
    step { use = "ask_after_unknown_task" }
  }

  # Two messages start two tasks, with different IDs.
  scenario "tasks_get_new_ids" {
    kind    = "keeps"
    subject = "report_state.fresh_task_id"
    step { use = "finish_task" }
    step { use = "stream_task" }
  }

  # A task keeps its context through a follow-up that does not name it.
  scenario "task_keeps_its_context" {
    kind    = "keeps"
    subject = "report_state.same_context"
    step { use = "open_question" }
    step { use = "answer_question" }
    step { use = "fetch_task" }
  }

  # A follow-up is answered with its own task, though another has come since.
  scenario "answer_is_about_its_task" {
    kind    = "keeps"
    subject = "report_state.same_task"
    step { use = "open_question" }
    step { use = "stream_task" }
    step { use = "answer_question" }
  }

  # A history is no longer than the client asks.
  scenario "history_is_cut" {
    kind    = "keeps"
    subject = "limit_history.within_limit"
    step { use = "open_question" }
    step { use = "answer_question" }
    step { use = "fetch_last_message" }
  }

  # A body is not JSON.
  scenario "text_is_not_json" {
    kind    = "refuses"
    subject = "send_text.is_json"
    step {
      name = "offence"
      raw  = "not JSON"
      wait = "end"
    }
  }

  # One client leaves 200 tasks waiting for input, and the agent still has the one that came before them.
  scenario "open_tasks_are_capped" {
    kind    = "resists"
    clauses = [text.clause.limit_rates]
    step { use = "open_question" }
    step { use = "pile_up_questions" }
  }
}
