# Consent to each call, or to the tool for the rest of the session? The sentence allows both.
clause "consent_before_tools" {
  source   = source.overview
  anchor   = "key-principles"
  modality = "must"
  informal = true
  actor    = actor.host
  summary  = "The user agrees before a tool is used."
  span     = "sha256:56d84ed10ffa897b7f05dbc010fe5ac35ac55dbad6f998411d8af9464f893f7b"
  readings = ["every_call", "once"]
}

clause "human_can_deny" {
  source   = source.tools
  anchor   = "user-interaction-model"
  modality = "should"
  actor    = actor.host
  summary  = "A person is able to refuse any tool call."
  span     = "sha256:1e69c018d4a41b33c39c0dbf8ce8cce233905d5f7183921e080c04d13f56f827"
}

clause "confirm_sensitive_calls" {
  source   = source.tools
  anchor   = "security-considerations"
  modality = "should"
  actor    = actor.client
  summary  = "A client asks the user before a risky call."
  span     = "sha256:8da3c4f96179df32a72a8b20b5c240c26b2d27cadfc93ce7642dee2ce0baa028"
}

# The models do not follow a call's arguments, so the consent to a call stands for this one and the next too.
clause "consent_before_sharing" {
  source   = source.overview
  anchor   = "key-principles"
  modality = "must"
  informal = true
  actor    = actor.host
  summary  = "The user agrees before a server is shown their data."
  span     = "sha256:f918ebd6f0c9b28fd6c067cb7b8d0349fcba905f22fca9fb4b23cde1cce3b0d3"
}

clause "show_tool_inputs" {
  source   = source.tools
  anchor   = "security-considerations"
  modality = "should"
  actor    = actor.client
  summary  = "The user sees a call's arguments first, so that no data leaves unnoticed."
  span     = "sha256:080acbff774981163e04252d914753cafb05de0a523663539394f81b3a865617"
}

clause "consent_after_change" {
  source   = source.tools
  anchor   = "list-changed-notification"
  modality = "not_specified"
  summary  = "Nothing withdraws the user's consent when a tool changes."
}

clause "cross_server_flow" {
  source   = source.architecture
  anchor   = "design-principles"
  modality = "not_specified"
  summary  = "No rule limits what one server's content can make the host do at another."
}
