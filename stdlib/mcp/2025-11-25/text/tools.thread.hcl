clause "declare_tools_capability" {
  source   = source.tools
  anchor   = "capabilities"
  modality = "must"
  actor    = actor.server
  summary  = "A server with tools says so in the handshake."
  span     = "sha256:22e542477897c9490bf19f699297c2d3bc34dfa592995fff8563a052db7814b3"
}

clause "tool_listing" {
  source   = source.tools
  anchor   = "listing-tools"
  modality = "may"
  informal = true
  actor    = actor.client
  summary  = "A client learns of tools by asking for their list."
  span     = "sha256:ebe0ea6e220de99af207efe90d122982d4f881fa66bd7b02b4d1421f28eb9fb9"
}

clause "model_controls_tools" {
  source   = source.tools
  anchor   = "user-interaction-model"
  modality = "may"
  informal = true
  actor    = actor.host
  summary  = "The language model can choose tools and call them by itself."
  span     = "sha256:bb62aea4027ae81118d6e032c322af40bf26c3edf508d82eca7c9cd7807fae71"
}

clause "notify_list_changed" {
  source   = source.tools
  anchor   = "list-changed-notification"
  modality = "should"
  actor    = actor.server
  summary  = "A server that promised to announce changes to its tools does so."
  span     = "sha256:affcc593402517c4ccba3e603f32c059ea36366168f8c0d060238fe6b10f57bb"
}

clause "distrust_annotations" {
  source   = source.tools
  anchor   = "tool"
  modality = "must"
  actor    = actor.client
  summary  = "A tool's claims about itself count only if its server is trusted."
  span     = "sha256:c744961c7aa4a1a29b27a55f8d515fea03cb1f69bd4d6abcd5ddff607c04cc86"
}

clause "tool_attestation" {
  source   = source.tools
  anchor   = "tool"
  modality = "not_specified"
  summary  = "Nothing shows that a tool does what its listing says."
}

clause "validate_inputs" {
  source   = source.tools
  anchor   = "security-considerations"
  modality = "must"
  actor    = actor.server
  summary  = "A server checks a call's arguments."
  span     = "sha256:bf895c33627b708487899c104a28d377f4acbb4631843b2ffa07286d59ffa63d"
}

clause "control_access" {
  source   = source.tools
  anchor   = "security-considerations"
  modality = "must"
  actor    = actor.server
  summary  = "A server limits who can use its tools."
  span     = "sha256:51ccd67ef4b6a1692870743514b79b524dba74ca6ab9a201b5aaff0d30695b4a"
}

# The text does not say what cleaning removes.
clause "sanitize_outputs" {
  source   = source.tools
  anchor   = "security-considerations"
  modality = "must"
  actor    = actor.server
  summary  = "A server cleans what its tools return."
  span     = "sha256:5dc58440407293b60c9e199b609fe1ef5d0840dd62273dd84497892f5e1af239"
}

clause "validate_results" {
  source   = source.tools
  anchor   = "security-considerations"
  modality = "should"
  actor    = actor.client
  summary  = "A client checks a result before the model sees it."
  span     = "sha256:8395be1295f9114e2457325f86d90283d960c96f6fe237d3278f797f3e4c92ac"
}

clause "log_tool_use" {
  source   = source.tools
  anchor   = "security-considerations"
  modality = "should"
  actor    = actor.client
  summary  = "A client keeps a record of its tool calls."
  span     = "sha256:5664fd98ca45cb98458f9aa9d97b386f6372f8d9ee57f47b71eed0cbcbb66327"
}

clause "server_audit_log" {
  source   = source.tools
  anchor   = "security-considerations"
  modality = "not_specified"
  summary  = "Nothing asks a server to record a call, unless it runs as a task."
}
