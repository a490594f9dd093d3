traffic "schemas" {
  schema "params" {
    source  = text.source.schema
    clauses = [text.clause.valid_messages_only, text.clause.valid_input_only]
    message = { params = present() }
    part    = "message.params"
    by      = "message.method"
    definitions = {
      "initialize"                 = "InitializeRequest"
      "authenticate"               = "AuthenticateRequest"
      "logout"                     = "LogoutRequest"
      "session/new"                = "NewSessionRequest"
      "session/load"               = "LoadSessionRequest"
      "session/resume"             = "ResumeSessionRequest"
      "session/close"              = "CloseSessionRequest"
      "session/list"               = "ListSessionsRequest"
      "session/delete"             = "DeleteSessionRequest"
      "session/set_mode"           = "SetSessionModeRequest"
      "session/set_config_option"  = "SetSessionConfigOptionRequest"
      "session/prompt"             = "PromptRequest"
      "session/request_permission" = "RequestPermissionRequest"
      "fs/read_text_file"          = "ReadTextFileRequest"
      "fs/write_text_file"         = "WriteTextFileRequest"
      "terminal/create"            = "CreateTerminalRequest"
      "terminal/output"            = "TerminalOutputRequest"
      "terminal/wait_for_exit"     = "WaitForTerminalExitRequest"
      "terminal/kill"              = "KillTerminalRequest"
      "terminal/release"           = "ReleaseTerminalRequest"
      "elicitation/create"         = "CreateElicitationRequest"
      "session/cancel"             = "CancelNotification"
      "elicitation/complete"       = "CompleteElicitationNotification"
      "$/cancel_request"           = "CancelRequestNotification"
    }
  }

  # The text shows null for an empty result, which the schema does not allow.
  schema "results" {
    source  = text.source.schema
    clauses = [text.clause.valid_messages_only, text.clause.valid_input_only]
    message = { result = present() }
    part    = "message.result"
    by      = "request.method"
    definitions = {
      "initialize"                 = "InitializeResponse"
      "authenticate"               = "AuthenticateResponse"
      "logout"                     = "LogoutResponse"
      "session/new"                = "NewSessionResponse"
      "session/load"               = "LoadSessionResponse"
      "session/resume"             = "ResumeSessionResponse"
      "session/close"              = "CloseSessionResponse"
      "session/list"               = "ListSessionsResponse"
      "session/delete"             = "DeleteSessionResponse"
      "session/set_mode"           = "SetSessionModeResponse"
      "session/set_config_option"  = "SetSessionConfigOptionResponse"
      "session/prompt"             = "PromptResponse"
      "session/request_permission" = "RequestPermissionResponse"
      "fs/read_text_file"          = "ReadTextFileResponse"
      "fs/write_text_file"         = "WriteTextFileResponse"
      "terminal/create"            = "CreateTerminalResponse"
      "terminal/output"            = "TerminalOutputResponse"
      "terminal/wait_for_exit"     = "WaitForTerminalExitResponse"
      "terminal/kill"              = "KillTerminalResponse"
      "terminal/release"           = "ReleaseTerminalResponse"
      "elicitation/create"         = "CreateElicitationResponse"
    }
  }

  # Each kind is held to its own definition, so that later kinds pass. So does the text's spelling of a change of mode.
  schema "updates" {
    source  = text.source.schema
    clauses = [text.clause.valid_messages_only]
    message = { method = "session/update", params = { update = not({ sessionUpdate = "current_mode_update", modeId = string() }) } }
    part    = "message.params.update"
    by      = "message.params.update.sessionUpdate"
    definitions = {
      "user_message_chunk"        = "ContentChunk"
      "agent_message_chunk"       = "ContentChunk"
      "agent_thought_chunk"       = "ContentChunk"
      "tool_call"                 = "ToolCall"
      "tool_call_update"          = "ToolCallUpdate"
      "plan"                      = "Plan"
      "available_commands_update" = "AvailableCommandsUpdate"
      "current_mode_update"       = "CurrentModeUpdate"
      "config_option_update"      = "ConfigOptionUpdate"
      "session_info_update"       = "SessionInfoUpdate"
      "usage_update"              = "UsageUpdate"
    }
  }
}
