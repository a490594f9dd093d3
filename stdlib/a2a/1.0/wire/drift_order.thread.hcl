# Edits that depend on the order of lines. Those without a category leave the traffic valid.
traffic "drift_of_order" {
  # A task's stream has an update of another task.
  drift "update_of_another_task" {
    operator = "misrouted_id"
    category = "correlation"
    names    = ["x"]

    line {
      request  = { method = "SendStreamingMessage" }
      exchange = x
      message  = { result = { task = {} } }
    }
    line {
      exchange = x
      message  = { result = { statusUpdate = {} } }
      change   = { message = { result = { statusUpdate = { taskId = fresh("stray") } } } }
    }
  }

  # An artifact has another context than its task.
  drift "artifact_in_another_context" {
    operator = "misrouted_id"
    category = "correlation"
    names    = ["x"]

    line {
      request  = { method = "SendStreamingMessage" }
      exchange = x
      message  = { result = { task = { contextId = present() } } }
    }
    line {
      exchange = x
      message  = { result = { artifactUpdate = {} } }
      change   = { message = { result = { artifactUpdate = { contextId = fresh("stray") } } } }
    }
  }

  # A response has no request.
  drift "request_lost" {
    operator = "drop"
    category = "correlation"
    names    = ["x"]

    line {
      exchange = x
      message  = { method = "GetTask" }
      edit     = "drop"
    }
    line {
      exchange = x
      message  = { method = absent() }
      shows    = true
    }
  }

  # A stream does not begin with its task.
  drift "task_lost" {
    operator = "drop"
    category = "lifecycle"
    names    = ["x"]

    line {
      exchange = x
      message  = { method = "SendStreamingMessage" }
    }
    line {
      exchange = x
      message  = { result = { task = {} } }
      edit     = "drop"
    }
    line {
      exchange = x
      message  = { result = { task = absent() } }
      shows    = true
    }
  }

  # An update overtakes its task.
  drift "task_late" {
    operator = "delay"
    category = "lifecycle"
    names    = ["x"]

    line {
      exchange = x
      message  = { method = "SendStreamingMessage" }
    }
    line {
      exchange = x
      message  = { result = { task = {} } }
      edit     = "delay"
    }
    line {
      exchange = x
      message  = { result = { task = absent() } }
      shows    = true
    }
  }

  # An artifact comes after the last event of its stream.
  drift "artifact_late" {
    operator = "delay"
    category = "lifecycle"
    names    = ["x"]

    line {
      exchange = x
      message  = { result = { artifactUpdate = { lastChunk = true } } }
      edit     = "delay"
    }
    line {
      exchange = x
      message  = { result = { statusUpdate = { status = { state = any("TASK_STATE_COMPLETED", "TASK_STATE_FAILED", "TASK_STATE_CANCELED") } } } }
    }
  }

  # A call that does not stream has two responses.
  drift "answered_twice" {
    operator = "duplicate"
    category = "correlation"

    line {
      request = { method = any("GetTask", "CancelTask") }
      message = { id = present() }
      edit    = "repeat"
    }
  }

  # A finished task is at work again, on its own stream.
  drift "stream_goes_on" {
    operator = "revival"
    category = "lifecycle"

    line {
      message = { result = { statusUpdate = { status = { state = any("TASK_STATE_COMPLETED", "TASK_STATE_FAILED", "TASK_STATE_CANCELED") } } } }
      edit    = "repeat"
      change  = { message = { result = { statusUpdate = { status = { state = "TASK_STATE_WORKING" } } } } }
    }
  }

  # A query that follows the end of a task finds it at work.
  drift "query_revives" {
    operator = "revival"
    category = "lifecycle"
    names    = ["t", "x"]

    line { message = { result = { statusUpdate = { taskId = t, status = { state = any("TASK_STATE_COMPLETED", "TASK_STATE_FAILED", "TASK_STATE_CANCELED") } } } } }
    line {
      exchange = x
      message  = { method = "GetTask", params = { id = t } }
    }
    line {
      exchange = x
      message  = { result = { id = t } }
      change   = { message = { result = { status = { state = "TASK_STATE_WORKING" } } } }
    }
  }

  # A message to a finished task is not refused.
  drift "finished_task_takes_message" {
    operator = "revival"
    category = "lifecycle"
    names    = ["t", "c", "x"]

    line { message = { result = { task = { id = t, contextId = c, status = { state = any("TASK_STATE_COMPLETED", "TASK_STATE_FAILED", "TASK_STATE_CANCELED") } } } } }
    line {
      exchange = x
      message  = { params = { message = { taskId = t } } }
    }
    line {
      exchange = x
      message  = { error = {} }
      request  = { method = "SendMessage" }
      change   = { message = { error = absent(), result = { task = { id = t, contextId = c, status = { state = "TASK_STATE_COMPLETED" } } } } }
    }
  }

  # A message to a finished task is refused as malformed.
  drift "wrong_refusal" {
    operator = "changed_field"
    category = "lifecycle"
    names    = ["t", "x"]

    line { message = { result = { task = { id = t, status = { state = any("TASK_STATE_COMPLETED", "TASK_STATE_FAILED", "TASK_STATE_CANCELED") } } } } }
    line {
      exchange = x
      message  = { params = { message = { taskId = t } } }
    }
    line {
      exchange = x
      message  = { error = { code = -32004 } }
      change   = { message = { error = { code = -32602 } } }
    }
  }

  # A cancellation succeeds, and the stream completes the task all the same.
  drift "canceled_and_completed" {
    operator = "cancel_race"
    category = "lifecycle"
    names    = ["t"]

    line {
      request = { method = "CancelTask" }
      message = { result = { id = t, status = { state = "TASK_STATE_CANCELED" } } }
    }
    line {
      message = { result = { statusUpdate = { taskId = t, status = { state = "TASK_STATE_CANCELED" } } } }
      change  = { message = { result = { statusUpdate = { status = { state = "TASK_STATE_COMPLETED" } } } } }
    }
  }

  # A cancellation succeeds, and a query finds the task completed.
  drift "cancellation_forgotten" {
    operator = "cancel_race"
    category = "lifecycle"
    names    = ["t"]

    line {
      request = { method = "CancelTask" }
      message = { result = { id = t, status = { state = "TASK_STATE_CANCELED" } } }
    }
    line {
      request = { method = "GetTask" }
      message = { result = { id = t } }
      change  = { message = { result = { status = { state = "TASK_STATE_COMPLETED" } } } }
    }
  }

  # A stream tells of a cancellation before the call that asked for it returns.
  drift "stream_hears_first" {
    operator = "cancel_race"
    names    = ["t"]

    line {
      request = { method = "CancelTask" }
      message = { result = { id = t, status = { state = "TASK_STATE_CANCELED" } } }
      edit    = "delay"
    }
    line { message = { result = { statusUpdate = { taskId = t, status = { state = "TASK_STATE_CANCELED" } } } } }
  }

  # An update is delivered twice.
  drift "update_repeated" {
    operator = "duplicate"

    line {
      message = { result = { statusUpdate = {} } }
      edit    = "repeat"
    }
  }

  # A query about a finished task is sent again, with the same id.
  drift "query_retried" {
    operator = "duplicate"
    names    = ["x"]

    line {
      exchange = x
      message  = { method = "GetTask" }
      edit     = "repeat"
      change   = { stream = "retry" }
    }
    line {
      exchange = x
      message  = { result = { status = { state = any("TASK_STATE_COMPLETED", "TASK_STATE_FAILED", "TASK_STATE_CANCELED") } } }
      edit     = "repeat"
      change   = { stream = "retry" }
    }
  }

  # The answer to a query comes after the next request.
  drift "query_overtaken" {
    operator = "delay"

    line {
      request = { method = "GetTask" }
      message = { result = { status = { state = any("TASK_STATE_COMPLETED", "TASK_STATE_FAILED", "TASK_STATE_CANCELED") } } }
      edit    = "delay"
    }
    line { message = { method = present() } }
  }
}
