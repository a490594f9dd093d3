type "Entry" { record = { messageId = optional(Message) } }

action "limit_history" {
  aside  = true
  actor  = text.actor.server
  params = { limit = int(0, 10000), history = list(Entry, 1) }

  # The task's history has more messages than the request allows.
  require "within_limit" {
    clauses  = [text.clause.history_is_limited]
    category = "schema"
    holds    = length(history) <= limit || legacy && limit == 0
  }

  observe {
    request = { method = any("GetTask", "tasks/get"), params = { historyLength = limit } }
    message = { result = { history = all(every({}), history) } }
  }
  observe {
    request = { method = "SendMessage", params = { configuration = { historyLength = limit } } }
    message = { result = { task = { history = all(every({}), history) } } }
  }
  observe {
    request = { method = "message/send", params = { configuration = { historyLength = limit } } }
    message = { result = { history = all(every({}), history) } }
  }
}
