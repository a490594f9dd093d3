# A2A 1.0 on the wire, in its JSON-RPC binding. The rules of calls, streams and tasks are in the package that it imports.
model "a2a_wire" {
  title    = "Agent2Agent Protocol: traffic"
  protocol = "a2a"
  version  = "1.0"
}

import "text" { from = "../text" }

import "binding" {
  from  = "../../internal/binding"
  with  = { legacy = false }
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
    client = { content-type = "application/json", a2a-version = "1.0" }
    server = { content-type = "application/json" }
  }

  signature {
    request = { method = matches("^(Send(Streaming)?Message|(Get|Cancel|SubscribeTo)Task|ListTasks|[A-Za-z]+TaskPushNotificationConfigs?|GetExtendedAgentCard)$") }
    message = { result = not(absent()) }
  }
  signature {
    request = { method = absent() }
    message = { result = any({ statusUpdate = {} }, { artifactUpdate = {} }, { message = { role = "ROLE_AGENT" } }, { task = { status = { state = matches("^TASK_STATE_") } } }) }
  }
  signature {
    tentative = true
    message = any(
      { method = matches("^(Send(Streaming)?Message|(Get|Cancel|SubscribeTo)Task|ListTasks|[A-Za-z]+TaskPushNotificationConfigs?|GetExtendedAgentCard)$") },
      { result = { status = { state = matches("^TASK_STATE_") } } }, { supportedInterfaces = some({}) },
    )
  }

  # The schema is not normative, and refuses a null that the text allows, so what it finds is only policy.
  schema "params" {
    source  = text.source.schema
    clauses = [text.clause.schema_is_derived]
    lenient = true
    part    = "message.params"
    by      = "message.method"
    definitions = {
      SendMessage                      = "Send Message Request"
      SendStreamingMessage             = "Send Message Request"
      GetTask                          = "Get Task Request"
      ListTasks                        = "List Tasks Request"
      CancelTask                       = "Cancel Task Request"
      SubscribeToTask                  = "Subscribe To Task Request"
      CreateTaskPushNotificationConfig = "Task Push Notification Config"
      GetTaskPushNotificationConfig    = "Get Task Push Notification Config Request"
      ListTaskPushNotificationConfigs  = "List Task Push Notification Configs Request"
      DeleteTaskPushNotificationConfig = "Delete Task Push Notification Config Request"
      GetExtendedAgentCard             = "Get Extended Agent Card Request"
    }
  }
  schema "results" {
    source  = text.source.schema
    clauses = [text.clause.schema_is_derived]
    lenient = true
    part    = "message.result"
    by      = "request.method"
    definitions = {
      SendMessage                      = "Send Message Response"
      SendStreamingMessage             = "Stream Response"
      SubscribeToTask                  = "Stream Response"
      GetTask                          = "Task"
      CancelTask                       = "Task"
      ListTasks                        = "List Tasks Response"
      CreateTaskPushNotificationConfig = "Task Push Notification Config"
      GetTaskPushNotificationConfig    = "Task Push Notification Config"
      ListTaskPushNotificationConfigs  = "List Task Push Notification Configs Response"
      GetExtendedAgentCard             = "Agent Card"
    }
  }
}
