# Edits of one line. Those without a category leave the traffic valid.
traffic "drift_of_one_line" {
  # A state outside the closed set.
  drift "unknown_state" {
    operator = "changed_field"
    category = "schema"

    line {
      message = { result = { task = {} } }
      change  = { message = { result = { task = { status = { state = "TASK_STATE_DONE" } } } } }
    }
  }

  # A status update lacks its status.
  drift "update_without_status" {
    operator = "changed_field"
    category = "schema"

    line {
      message = { result = { statusUpdate = {} } }
      change  = { message = { result = { statusUpdate = { status = absent() } } } }
    }
  }

  # A message lacks its id.
  drift "message_without_id" {
    operator = "changed_field"
    category = "schema"

    line {
      message = { method = any("SendMessage", "SendStreamingMessage") }
      change  = { message = { params = { message = { messageId = absent() } } } }
    }
  }

  # An artifact's parts are a string.
  drift "parts_as_text" {
    operator = "changed_field"
    category = "schema"

    line {
      message = { result = { artifactUpdate = {} } }
      change  = { message = { result = { artifactUpdate = { artifact = { parts = "text" } } } } }
    }
  }

  # A request is labelled as a form.
  drift "form_body" {
    operator = "changed_field"
    category = "transport"

    line {
      message = { method = present() }
      headers = { content-type = present() }
      change  = { headers = { content-type = "application/x-www-form-urlencoded" } }
    }
  }

  # A stream is labelled as one JSON document.
  drift "stream_as_json" {
    operator = "changed_field"
    category = "transport"

    line {
      request = { method = "SendStreamingMessage" }
      message = { result = { task = {} } }
      headers = { content-type = present() }
      change  = { headers = { content-type = "application/json" } }
    }
  }

  # A state is spelt as in the other version.
  drift "other_spelling_of_state" {
    operator = "wrong_version"
    category = "version"

    line {
      message = { result = { task = { status = { state = "TASK_STATE_COMPLETED" } } } }
      change  = { message = { result = { task = { status = { state = "completed" } } } } }
    }
  }

  # The same, in an update.
  drift "other_spelling_in_update" {
    operator = "wrong_version"
    category = "version"

    line {
      message = { result = { statusUpdate = { status = { state = "TASK_STATE_WORKING" } } } }
      change  = { message = { result = { statusUpdate = { status = { state = "working" } } } } }
    }
  }

  # A method is named as in the other version.
  drift "other_name_of_method" {
    operator = "wrong_version"
    category = "version"

    line {
      message = { method = "GetTask" }
      change  = { message = { method = "tasks/get" } }
    }
  }

  # A role is spelt as in the other version.
  drift "other_spelling_of_role" {
    operator = "wrong_version"
    category = "version"

    line {
      message = { method = any("SendMessage", "SendStreamingMessage") }
      change  = { message = { params = { message = { role = "user" } } } }
    }
  }

  # A request does not name its version, and so claims 0.3.
  drift "version_left_out" {
    operator = "wrong_version"
    category = "version"

    line {
      message = { method = present() }
      headers = { a2a-version = present() }
      change  = { headers = { a2a-version = absent() } }
    }
  }

  # A response has an id that no request had.
  drift "answer_to_nobody" {
    operator = "misrouted_id"
    category = "correlation"

    line {
      request = { method = any("SendMessage", "GetTask", "CancelTask") }
      message = { id = present() }
      change  = { message = { id = fresh("stray") } }
    }
  }

  # The answer to a query is about another task.
  drift "another_task_returned" {
    operator = "misrouted_id"
    category = "correlation"

    line {
      request = { method = "GetTask" }
      message = { result = { id = present() } }
      change  = { message = { result = { id = fresh("stray") } } }
    }
  }

  # A field that the text does not know is ignored.
  drift "extra_field" {
    operator = "changed_field"

    line {
      message = { result = { task = {} } }
      change  = { message = { result = { task = { queue = "default" } } } }
    }
  }
}
