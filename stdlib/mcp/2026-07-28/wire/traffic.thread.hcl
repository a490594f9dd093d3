traffic "mcp" {
  json_rpc    = [text.clause.json_rpc]
  transports  = ["stdio", "http"]
  event_types = ["message"]

  fill_headers = {
    client = { accept = "application/json, text/event-stream", content-type = "application/json", mcp-protocol-version = version() }
    server = { content-type = "text/event-stream" }
  }

  signature {
    request = { method = not("initialize") }
    message = { result = { resultType = any("complete", "input_required") } }
  }

  signature { message = { method = "notifications/subscriptions/acknowledged" } }

  # A server of an earlier revision refuses this, and the handshake follows.
  signature {
    tentative = true
    message   = { params = { _meta = { "io.modelcontextprotocol/protocolVersion" = string() } } }
  }

  # A retry is left out: the JSON Schema refuses the fractions that a form can ask for.
  schema "calls" {
    message = { params = { inputResponses = absent() } }
    source  = text.source.schema
    clauses = [text.clause.message_shapes]
    part    = "message"
    by      = "message.method"

    definitions = {
      "server/discover"                          = "DiscoverRequest"
      "subscriptions/listen"                     = "SubscriptionsListenRequest"
      "tools/list"                               = "ListToolsRequest"
      "tools/call"                               = "CallToolRequest"
      "prompts/list"                             = "ListPromptsRequest"
      "prompts/get"                              = "GetPromptRequest"
      "resources/list"                           = "ListResourcesRequest"
      "resources/templates/list"                 = "ListResourceTemplatesRequest"
      "resources/read"                           = "ReadResourceRequest"
      "completion/complete"                      = "CompleteRequest"
      "notifications/cancelled"                  = "CancelledNotification"
      "notifications/progress"                   = "ProgressNotification"
      "notifications/message"                    = "LoggingMessageNotification"
      "notifications/subscriptions/acknowledged" = "SubscriptionsAcknowledgedNotification"
      "notifications/tools/list_changed"         = "ToolListChangedNotification"
      "notifications/prompts/list_changed"       = "PromptListChangedNotification"
      "notifications/resources/list_changed"     = "ResourceListChangedNotification"
      "notifications/resources/updated"          = "ResourceUpdatedNotification"
    }
  }

  schema "results" {
    message = { result = { resultType = "complete" } }
    source  = text.source.schema
    clauses = [text.clause.message_shapes]
    part    = "message.result"
    by      = "request.method"

    definitions = {
      "server/discover"          = "DiscoverResult"
      "subscriptions/listen"     = "SubscriptionsListenResult"
      "tools/list"               = "ListToolsResult"
      "tools/call"               = "CallToolResult"
      "prompts/list"             = "ListPromptsResult"
      "prompts/get"              = "GetPromptResult"
      "resources/list"           = "ListResourcesResult"
      "resources/templates/list" = "ListResourceTemplatesResult"
      "resources/read"           = "ReadResourceResult"
      "completion/complete"      = "CompleteResult"
    }
  }

  schema "interim_results" {
    source      = text.source.schema
    clauses     = [text.clause.message_shapes]
    part        = "message.result"
    by          = "message.result.resultType"
    definitions = { input_required = "InputRequiredResult" }
  }
}
