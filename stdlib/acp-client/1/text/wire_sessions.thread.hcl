clause "session_id_names_session" {
  source   = source.session_setup
  anchor   = "session-id"
  modality = "must"
  informal = true
  summary  = "A session ID stands for a conversation that was set up."
  span     = "sha256:55e59b6706cf6f165de0103cb3fc3bf7ce3b772e11b6b45b43a270752f95dc02"
}

clause "replay_before_answer" {
  source   = source.session_setup
  anchor   = "loading-a-session"
  modality = "must"
  actor    = actor.agent
  summary  = "The answer to a load comes after the last of the history."
  span     = "sha256:fa526cb8de25b9424dbb3f5e10327f265e6c95b5d9683e4e06fe7c354e743229"
}

clause "no_replay_on_resume" {
  source   = source.session_setup
  anchor   = "resuming-a-session"
  modality = "must"
  actor    = actor.agent
  summary  = "Resuming a session plays nothing back."
  span     = "sha256:e722e0e7cfab5be19451645c806b031b1775b5a9bc7084ef0fd48571794c9eb7"
}

# Only a recommendation: a bare command is a name to look up rather than a path.
clause "absolute_server_command" {
  source   = source.session_setup
  anchor   = "stdio-transport"
  modality = "should"
  informal = true
  actor    = actor.client
  summary  = "An MCP server's program is given by its full path."
  span     = "sha256:5a583f5db0ace565114a7531f49cc6ae8bbb276ac28bca6ae8e9885b2f11a494"
}

clause "lines_from_one" {
  source   = source.overview
  anchor   = "argument-requirements"
  modality = "must"
  informal = true
  summary  = "The first line of a file has the number 1."
  span     = "sha256:8d5e46ec1545b38bbfb8bc8947e63662587dca9c4e84bd26de26e5c4271bb063"
}

clause "listed_modes_only" {
  source   = source.session_modes
  anchor   = "from-the-client"
  modality = "must"
  informal = true
  actor    = actor.client
  summary  = "A client switches only to a mode that the agent listed."
  span     = "sha256:8e1bbe027b0664ff45946edbdf3b916be1c7e753e6bb7c5beff8c0652fbc1f6f"
}

# Only a recommendation: the sentence allows a prompt after a turn, and forbids none before.
clause "prompt_after_turn" {
  source   = source.prompt_turn
  anchor   = "cancellation"
  modality = "should"
  informal = true
  actor    = actor.client
  summary  = "The next prompt waits for the end of the turn."
  span     = "sha256:ecc12aad8728038acd67436e6178d2f88c63fec834c1815d4116658d2591d58f"
}

clause "stop_reasons" {
  source   = source.prompt_turn
  anchor   = "stop-reasons"
  modality = "must"
  informal = true
  actor    = actor.agent
  summary  = "A turn ends with the one of five reasons that fits."
  span     = "sha256:a494ab55cd74c0e05be03aebd74665f3caee73bcf4aed67dacd2de7fa0b442e5"
}

clause "no_error_on_cancel" {
  source   = source.prompt_turn
  anchor   = "cancellation"
  modality = "must"
  actor    = actor.agent
  summary  = "A cancelled turn ends with its stop reason, not with an error."
  span     = "sha256:09944ecd69b633fa54cd28823512d34cb395fc23be739b54e91db63e70f0c0d0"
}

clause "updates_before_cancelled" {
  source   = source.prompt_turn
  anchor   = "cancellation"
  modality = "must"
  actor    = actor.agent
  summary  = "The last updates of a cancelled turn come before its answer."
  span     = "sha256:c93d914c3f7ca75f51e7d91531b5c741634280c28629e53713225be566b3fbe7"
}

clause "updates_between_turns" {
  source   = source.prompt_turn
  anchor   = "4-check-for-completion"
  modality = "not_specified"
  summary  = "Nothing says whether output may follow a turn that was not cancelled."
}

clause "unique_tool_call_id" {
  source   = source.tool_calls
  anchor   = "creating"
  modality = "must"
  informal = true
  actor    = actor.agent
  summary  = "No two tool calls of a session share an ID."
  span     = "sha256:49113c34109380e915be1ec87e7578fa2633f858954e9270e8156d4ced6e6d3e"
}

clause "update_existing_call" {
  source   = source.schema
  anchor   = "/$defs/ToolCallUpdate"
  modality = "must"
  informal = true
  actor    = actor.agent
  summary  = "An update is about a tool call that there already is."
  span     = "sha256:215c3bed941721cf1e9ce961dc4fd360e4294fdf6fd7a6e058b493dfba32cbeb"
}

clause "final_status" {
  source   = source.prompt_turn
  anchor   = "5-tool-invocation-and-status-reporting"
  modality = "must"
  informal = true
  actor    = actor.agent
  summary  = "The status that a tool call completes with is its last."
  span     = "sha256:c135fa83fe7f01b0e8969a77a5972295d91675a2df34dd4f40833cec8e378aa5"
}

clause "select_offered_option" {
  source   = source.schema
  anchor   = "/$defs/SelectedPermissionOutcome/properties/optionId"
  modality = "must"
  informal = true
  actor    = actor.client
  summary  = "A choice names one of the request's options."
  span     = "sha256:5547bc2bb8a77be46b03dfaaa950863df1dc8b11cf3059bb83c114dc0d56cb69"
}

clause "permission_in_cancelled_turn" {
  source   = source.tool_calls
  anchor   = "requesting-permission"
  modality = "must"
  actor    = actor.client
  summary  = "In a cancelled turn, a request for permission has the outcome cancelled."
  span     = "sha256:b5946d446885a7735af9b0c01971f294a3f3324b902f2e9b0e5fa80be0e33291"
}

clause "created_terminals_only" {
  source   = source.tool_calls
  anchor   = "terminals"
  modality = "must"
  informal = true
  actor    = actor.agent
  summary  = "A terminal's ID is one that the client gave out."
  span     = "sha256:543cc9f72c2714a4ce80e06d89c59f3116322a69fa32dc423be51dcc4c867cfa"
}

clause "released_terminal_is_gone" {
  source   = source.terminals
  anchor   = "releasing-terminals"
  modality = "must"
  informal = true
  actor    = actor.agent
  summary  = "A terminal cannot be used once it is released."
  span     = "sha256:6ec2585886aff6329deaa72bad276f24ca1f7f56fedbdc7a71eae087aeb9910b"
}
