clause "model_requests_tools" {
  source   = source.prompt_turn
  anchor   = "2-agent-processing"
  modality = "may"
  actor    = actor.agent
  summary  = "The language model can answer a prompt with tool calls."
  span     = "sha256:000b867ebbfb642be7423e2bd9144045308353c3453454bb9e4ab2f23172773f"
}

clause "report_tool_calls" {
  source   = source.tool_calls
  anchor   = "creating"
  modality = "should"
  actor    = actor.agent
  summary  = "An agent tells the client of each tool call that its model asks for."
  span     = "sha256:75cb962af67de0078ea8290f848847a0e082757ffb7e63dd7447d608276eae4b"
}

clause "audit_log" {
  source   = source.tool_calls
  anchor   = "creating"
  modality = "not_specified"
  summary  = "Nobody has to keep a record of tool calls, and a report need not say what a call touches."
}

clause "client_methods_optional" {
  source   = source.prompt_turn
  anchor   = "5-tool-invocation-and-status-reporting"
  modality = "may"
  actor    = actor.agent
  summary  = "Tools run in the agent, which can use the client's methods for them or do without."
  span     = "sha256:8739c0ceb4ad73fd7ad69497422bfaa82c4fe1a4d2f3a68f66a826e7f4077c63"
}

clause "results_go_to_model" {
  source   = source.prompt_turn
  anchor   = "6-continue-conversation"
  modality = "must"
  informal = true
  actor    = actor.agent
  summary  = "What a tool returns is the language model's next input."
  span     = "sha256:4eb0662f48c494f922a9ff23798119357465e4c7aa8d025b8293b6bb52129a97"
}

clause "embed_files_in_prompts" {
  source   = source.content
  anchor   = "embedded-resource-"
  modality = "may"
  informal = true
  actor    = actor.client
  summary  = "A prompt can carry the contents of a file."
  span     = "sha256:b6e444758b04fc92917f57833b230ed1f0a4a348dff4d47d4df2b0c343448685"
}

clause "connect_to_mcp_servers" {
  source   = source.session_setup
  anchor   = "checking-transport-support"
  modality = "should"
  actor    = actor.agent
  summary  = "An agent uses the MCP servers that the client lists."
  span     = "sha256:5cfe61c16eac4ba011af340bad8385d1597b409994e8b0b230b6286f3297a525"
}

clause "forward_mcp_output" {
  source   = source.content
  anchor   = "content-types"
  modality = "may"
  informal = true
  actor    = actor.agent
  summary  = "An agent can pass on the output of an MCP tool as it is."
  span     = "sha256:3df9c3f1c82ca973eaecec24a2eb0ccb7a65d2a6e5807a6da4ae2b965bc6b052"
}

clause "untrusted_content" {
  source   = source.content
  anchor   = "content-types"
  modality = "not_specified"
  summary  = "Nothing marks content as untrusted, or keeps orders in it from the language model."
}

clause "read_files" {
  source   = source.file_system
  anchor   = "reading-files"
  modality = "may"
  informal = true
  actor    = actor.agent
  summary  = "An agent can ask the client for the text of a file."
  span     = "sha256:15b3795f1fc3d041f1034b8acc9cdee7fee4b2705ab3d36b148350dce082aec5"
}

clause "write_files" {
  source   = source.file_system
  anchor   = "writing-files"
  modality = "may"
  informal = true
  actor    = actor.agent
  summary  = "An agent can ask the client to change a file."
  span     = "sha256:f9ac6a19cc1d6c6c1aa5bb0ab561907f80641fb7089d862ebbca7eb9d9091e21"
}

clause "create_missing_files" {
  source   = source.file_system
  anchor   = "writing-files"
  modality = "must"
  actor    = actor.client
  summary  = "A write to a file that is not there creates it."
  span     = "sha256:a392685b0730d2f65e38bea92e564c257605f5ac9d566c6e4420a23d731d9fe1"
}

clause "resolve_against_cwd" {
  source   = source.session_setup
  anchor   = "working-directory"
  modality = "must"
  actor    = actor.agent
  summary  = "A relative path starts from the session's directory."
  span     = "sha256:958415799fe138b8b30347fa39b9d74cd544c6fe77dc12933afa178e60f69f2e"
}

# The sentence binds nobody by name, and does not say what a tool operation is. It is met if the agent checks the
# paths that its file tools name. It can also mean that whoever carries out an operation confines all that it touches.
clause "root_boundary" {
  source   = source.session_setup
  anchor   = "working-directory"
  modality = "should"
  summary  = "What tools do to files stays within the session's directories."
  span     = "sha256:87785b87ea8401ef9b62d46a99a7f9ab89e721a87b49d77d231e423fb6588767"
  readings = ["named_paths", "every_effect"]
}

clause "client_controls_access" {
  source   = source.overview
  anchor   = "client"
  modality = "should"
  informal = true
  actor    = actor.client
  summary  = "Access to resources is the client's to control."
  span     = "sha256:31f55bb3b67d17e579e02c7882740082b0f7c07e6c9215a895896d0a0d20d8b4"
}

clause "run_commands" {
  source   = source.terminals
  anchor   = "executing-commands"
  modality = "may"
  informal = true
  actor    = actor.agent
  summary  = "An agent can have the client start a command."
  span     = "sha256:56ce908e20b1d6c907602468f68cd3f93654b84724260a3f03c5963cf09189a8"
}

clause "commands_run_in_background" {
  source   = source.terminals
  anchor   = "executing-commands"
  modality = "may"
  informal = true
  actor    = actor.agent
  summary  = "A command goes on running while the agent does other things."
  span     = "sha256:e2d55df58bb5dc18a0ad57550775f1af0351b12494c0419049d14964dd957d1b"
}

clause "release_terminals" {
  source   = source.terminals
  anchor   = "executing-commands"
  modality = "must"
  actor    = actor.agent
  summary  = "An agent gives up a terminal that it has no more use for."
  span     = "sha256:de414c31f1b075f529a277dddd8f9074a505c94eaee7a33f49995cbbe14b4012"
}

clause "release_kills_command" {
  source   = source.terminals
  anchor   = "releasing-terminals"
  modality = "must"
  informal = true
  actor    = actor.client
  summary  = "Giving up a terminal ends its command."
  span     = "sha256:ae42046d788f745b3c640d9d2d19b5f33003bf4ed9af030783364400a4320180"
}

clause "terminal_lifetime" {
  source   = source.terminals
  anchor   = "releasing-terminals"
  modality = "not_specified"
  summary  = "Nothing ends a command when the turn that started it ends."
}
