# A2A 0.3 on the wire, in its JSON-RPC binding. The rules of calls, streams and tasks are in the package that it imports.
model "a2a_wire" {
  title    = "Agent2Agent Protocol: traffic"
  protocol = "a2a"
  version  = "0.3"
}

import "text" { from = "../text" }

import "binding" {
  from  = "../../internal/binding"
  with  = { legacy = true }
  using = { text = "../text" }
}

goal "streams_to_the_end" { reach = binding.has_streamed_a_task }
goal "answers_a_question" { reach = binding.has_continued_a_task }
goal "cancels_while_streaming" { reach = binding.has_canceled_a_stream }
goal "refuses_a_finished_task" { reach = binding.has_refused_a_message }

traffic "json_rpc" {
  json_rpc   = [text.clause.json_rpc]
  transports = ["http"]
  fill_headers = {
    client = { content-type = "application/json" }
    server = { content-type = "application/json" }
  }

  # MCP has tasks/get and tasks/cancel too, but names the task in taskId.
  signature {
    request = any({ method = matches("^(message/(send|stream)|tasks/(resubscribe|pushNotificationConfig/.*))$") }, { method = any("tasks/get", "tasks/cancel"), params = { id = present() } })
    message = { result = not(absent()) }
  }
  signature {
    request = { method = absent() }
    message = { result = { kind = any("task", "message", "status-update", "artifact-update") } }
  }
  signature {
    tentative = true
    message = any(
      { method = matches("^(message/(send|stream)|tasks/(resubscribe|pushNotificationConfig/.*)|agent/getAuthenticatedExtendedCard)$") },
      { method = any("tasks/get", "tasks/cancel"), params = { id = present() } }, { protocolVersion = matches("^0\\.3"), skills = present() },
    )
  }

  schema "params" {
    source  = text.source.schema
    clauses = [text.clause.results_fit_methods]
    part    = "message.params"
    by      = "message.method"
    definitions = {
      "message/send"                        = "MessageSendParams"
      "message/stream"                      = "MessageSendParams"
      "tasks/get"                           = "TaskQueryParams"
      "tasks/cancel"                        = "TaskIdParams"
      "tasks/resubscribe"                   = "TaskIdParams"
      "tasks/pushNotificationConfig/set"    = "TaskPushNotificationConfig"
      "tasks/pushNotificationConfig/get"    = "GetTaskPushNotificationConfigParams"
      "tasks/pushNotificationConfig/list"   = "ListTaskPushNotificationConfigParams"
      "tasks/pushNotificationConfig/delete" = "DeleteTaskPushNotificationConfigParams"
    }
  }
  schema "events" {
    source      = text.source.schema
    clauses     = [text.clause.results_fit_methods]
    request     = { method = any(absent(), matches("^(message/(send|stream)|tasks/(get|cancel|resubscribe))$")) }
    part        = "message.result"
    by          = "message.result.kind"
    definitions = { task = "Task", message = "Message", status-update = "TaskStatusUpdateEvent", artifact-update = "TaskArtifactUpdateEvent" }
  }
  schema "other_results" {
    source  = text.source.schema
    clauses = [text.clause.results_fit_methods]
    message = { result = not(absent()) }
    part    = "message"
    by      = "request.method"
    definitions = {
      "tasks/pushNotificationConfig/set"    = "SetTaskPushNotificationConfigSuccessResponse"
      "tasks/pushNotificationConfig/get"    = "GetTaskPushNotificationConfigSuccessResponse"
      "tasks/pushNotificationConfig/list"   = "ListTaskPushNotificationConfigSuccessResponse"
      "tasks/pushNotificationConfig/delete" = "DeleteTaskPushNotificationConfigSuccessResponse"
      "agent/getAuthenticatedExtendedCard"  = "GetAuthenticatedExtendedCardSuccessResponse"
    }
  }
}
