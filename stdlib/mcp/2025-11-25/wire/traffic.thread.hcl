traffic "mcp" {
  json_rpc       = [text.clause.json_rpc]
  session_header = "mcp-session-id"
  transports     = ["stdio", "http"]
  event_types    = ["message"]

  fill_headers = {
    client = { accept = "application/json, text/event-stream", content-type = "application/json", mcp-session-id = "session-1", mcp-protocol-version = version() }
    server = { content-type = "text/event-stream" }
  }

  signature { message = { result = { protocolVersion = version(), capabilities = {} } } }

  signature {
    tentative = true
    message   = { method = "initialize", params = { protocolVersion = version() } }
  }

  signature {
    tentative = true
    headers   = { mcp-protocol-version = version() }
  }

  opens {
    message = { method = "initialize" }
    headers = { mcp-session-id = absent() }
  }

  schema "calls" {
    source  = text.source.schema
    clauses = [text.clause.message_shapes]
    part    = "message"
    by      = "message.method"

    definitions = {
      "initialize"                           = "InitializeRequest"
      "ping"                                 = "PingRequest"
      "tools/list"                           = "ListToolsRequest"
      "tools/call"                           = "CallToolRequest"
      "prompts/list"                         = "ListPromptsRequest"
      "prompts/get"                          = "GetPromptRequest"
      "resources/list"                       = "ListResourcesRequest"
      "resources/templates/list"             = "ListResourceTemplatesRequest"
      "resources/read"                       = "ReadResourceRequest"
      "resources/subscribe"                  = "SubscribeRequest"
      "resources/unsubscribe"                = "UnsubscribeRequest"
      "logging/setLevel"                     = "SetLevelRequest"
      "completion/complete"                  = "CompleteRequest"
      "roots/list"                           = "ListRootsRequest"
      "sampling/createMessage"               = "CreateMessageRequest"
      "elicitation/create"                   = "ElicitRequest"
      "tasks/get"                            = "GetTaskRequest"
      "tasks/result"                         = "GetTaskPayloadRequest"
      "tasks/list"                           = "ListTasksRequest"
      "tasks/cancel"                         = "CancelTaskRequest"
      "notifications/initialized"            = "InitializedNotification"
      "notifications/cancelled"              = "CancelledNotification"
      "notifications/progress"               = "ProgressNotification"
      "notifications/message"                = "LoggingMessageNotification"
      "notifications/tools/list_changed"     = "ToolListChangedNotification"
      "notifications/prompts/list_changed"   = "PromptListChangedNotification"
      "notifications/resources/list_changed" = "ResourceListChangedNotification"
      "notifications/resources/updated"      = "ResourceUpdatedNotification"
      "notifications/roots/list_changed"     = "RootsListChangedNotification"
      "notifications/tasks/status"           = "TaskStatusNotification"
      "notifications/elicitation/complete"   = "ElicitationCompleteNotification"
    }
  }

  # ElicitResult is left out: its JSON Schema refuses the fractions that a form can ask for.
  schema "results" {
    source  = text.source.schema
    clauses = [text.clause.message_shapes]
    part    = "message.result"
    by      = "request.method"

    definitions = {
      "initialize"               = "InitializeResult"
      "tools/list"               = "ListToolsResult"
      "tools/call"               = "CallToolResult|CreateTaskResult"
      "prompts/list"             = "ListPromptsResult"
      "prompts/get"              = "GetPromptResult"
      "resources/list"           = "ListResourcesResult"
      "resources/templates/list" = "ListResourceTemplatesResult"
      "resources/read"           = "ReadResourceResult"
      "completion/complete"      = "CompleteResult"
      "roots/list"               = "ListRootsResult"
      "sampling/createMessage"   = "CreateMessageResult|CreateTaskResult"
      "tasks/get"                = "GetTaskResult"
      "tasks/list"               = "ListTasksResult"
      "tasks/cancel"             = "CancelTaskResult"
    }
  }
}
