# Edits that depend on the order of lines. Those without a category leave the traffic valid.
traffic "drift_of_order" {
  # A task's stream has an update of another task.
  drift "update_of_another_task" {
    operator = "misrouted_id"
    category = "correlation"
    names    = ["x"]

    line {
      request  = { method = "message/stream" }
      exchange = x
      message  = { result = { kind = "task" } }
    }
    line {
      exchange = x
      message  = { result = { kind = "status-update" } }
      change   = { message = { result = { taskId = fresh("stray") } } }
    }
  }

  # An artifact has another context than its task.
  drift "artifact_in_another_context" {
    operator = "misrouted_id"
    category = "correlation"
    names    = ["x"]

    line {
      request  = { method = "message/stream" }
      exchange = x
      message  = { result = { kind = "task", contextId = present() } }
    }
    line {
      exchange = x
      message  = { result = { kind = "artifact-update" } }
      change   = { message = { result = { contextId = fresh("stray") } } }
    }
  }

  # A response has no request.
  drift "request_lost" {
    operator = "drop"
    category = "correlation"
    names    = ["x"]

    line {
      exchange = x
      message  = { method = "tasks/get" }
      edit     = "drop"
    }
    line {
      exchange = x
      message  = { method = absent() }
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
      message  = { result = { kind = "artifact-update", lastChunk = true } }
      edit     = "delay"
    }
    line {
      exchange = x
      message  = { result = { kind = "status-update", status = { state = any("completed", "failed", "canceled") }, final = true } }
    }
  }

  # A call that does not stream has two responses.
  drift "answered_twice" {
    operator = "duplicate"
    category = "correlation"

    line {
      request = { method = any("tasks/get", "tasks/cancel") }
      message = { id = present() }
      edit    = "repeat"
    }
  }

  # A finished task is at work again, on its own stream.
  drift "stream_goes_on" {
    operator = "revival"
    category = "lifecycle"

    line {
      message = { result = { kind = "status-update", status = { state = any("completed", "failed", "canceled") }, final = true } }
      edit    = "repeat"
      change  = { message = { result = { status = { state = "working" }, final = false } } }
    }
  }

  # A query that follows the end of a task finds it at work.
  drift "query_revives" {
    operator = "revival"
    category = "lifecycle"
    names    = ["t", "x"]

    line { message = { result = { kind = "status-update", taskId = t, status = { state = any("completed", "failed", "canceled") } } } }
    line {
      exchange = x
      message  = { method = "tasks/get", params = { id = t } }
    }
    line {
      exchange = x
      message  = { result = { id = t } }
      change   = { message = { result = { status = { state = "working" } } } }
    }
  }

  # A message to a finished task is not refused.
  drift "finished_task_takes_message" {
    operator = "revival"
    category = "lifecycle"
    names    = ["t", "c", "x"]

    line { message = { result = { kind = "task", id = t, contextId = c, status = { state = any("completed", "failed", "canceled") } } } }
    line {
      exchange = x
      message  = { params = { message = { taskId = t } } }
    }
    line {
      exchange = x
      message  = { error = {} }
      request  = { method = "message/send" }
      change   = { message = { error = absent(), result = { kind = "task", id = t, contextId = c, status = { state = "completed" } } } }
    }
  }

  # A cancellation succeeds, and the stream completes the task all the same.
  drift "canceled_and_completed" {
    operator = "cancel_race"
    category = "lifecycle"
    names    = ["t"]

    line {
      request = { method = "tasks/cancel" }
      message = { result = { id = t, status = { state = "canceled" } } }
    }
    line {
      message = { result = { kind = "status-update", taskId = t, status = { state = "canceled" } } }
      change  = { message = { result = { status = { state = "completed" } } } }
    }
  }

  # A cancellation succeeds, and a query finds the task completed.
  drift "cancellation_forgotten" {
    operator = "cancel_race"
    category = "lifecycle"
    names    = ["t"]

    line {
      request = { method = "tasks/cancel" }
      message = { result = { id = t, status = { state = "canceled" } } }
    }
    line {
      request = { method = "tasks/get" }
      message = { result = { id = t } }
      change  = { message = { result = { status = { state = "completed" } } } }
    }
  }

  # A stream tells of a cancellation before the call that asked for it returns.
  drift "stream_hears_first" {
    operator = "cancel_race"
    names    = ["t"]

    line {
      request = { method = "tasks/cancel" }
      message = { result = { id = t, status = { state = "canceled" } } }
      edit    = "delay"
    }
    line { message = { result = { kind = "status-update", taskId = t, status = { state = "canceled" } } } }
  }

  # An update is delivered twice.
  drift "update_repeated" {
    operator = "duplicate"

    line {
      message = { result = { kind = "status-update" } }
      edit    = "repeat"
    }
  }

  # A query about a finished task is sent again, with the same id.
  drift "query_retried" {
    operator = "duplicate"
    names    = ["x"]

    line {
      exchange = x
      message  = { method = "tasks/get" }
      edit     = "repeat"
      change   = { stream = "retry" }
    }
    line {
      exchange = x
      message  = { result = { status = { state = any("completed", "failed", "canceled") } } }
      edit     = "repeat"
      change   = { stream = "retry" }
    }
  }

  # The answer to a query comes after the next request.
  drift "query_overtaken" {
    operator = "delay"

    line {
      request = { method = "tasks/get" }
      message = { result = { status = { state = any("completed", "failed", "canceled") } } }
      edit    = "delay"
    }
    line { message = { method = present() } }
  }
}
