clause "permission_optional" {
  source   = source.tool_calls
  anchor   = "requesting-permission"
  modality = "may"
  actor    = actor.agent
  summary  = "An agent can ask the user before a tool call, and does not have to."
  span     = "sha256:b4ffe483cd4197c5efb9414f70ef881f9786ffb425d08b710d5dd01c3ad5ba87"
}

clause "run_once_permitted" {
  source   = source.prompt_turn
  anchor   = "5-tool-invocation-and-status-reporting"
  modality = "should"
  actor    = actor.agent
  summary  = "A tool that needs permission runs after it has been given."
  span     = "sha256:fbfa0aa2daa41e3eda0259e253b256403cac1fa56c30b6ff2fdfe45d281871bb"
}

clause "automatic_answers" {
  source   = source.tool_calls
  anchor   = "requesting-permission"
  modality = "may"
  actor    = actor.client
  summary  = "A client can answer for the user, as their settings say."
  span     = "sha256:ddc3e28f350a2197d431c253ad97284772babb9c5d91d95e487d74db957b091c"
}

clause "allow_once" {
  source   = source.tool_calls
  anchor   = "permission-options"
  modality = "may"
  informal = true
  actor    = actor.user
  summary  = "The user can approve a single call."
  span     = "sha256:5d19b7b81cdd6230d4306e987efa90420a2cdddafa3200b7646369d338807031"
}

clause "allow_always" {
  source   = source.tool_calls
  anchor   = "permission-options"
  modality = "may"
  informal = true
  actor    = actor.user
  summary  = "The user can give an approval that is remembered."
  span     = "sha256:5639da36d1d341ca925a4eb5ea774a52091351a7d3a37aa07693b3a199f80081"
}

clause "reject_once" {
  source   = source.tool_calls
  anchor   = "permission-options"
  modality = "may"
  informal = true
  actor    = actor.user
  summary  = "The user can refuse a single call."
  span     = "sha256:9e1a5736e4db1ecff6cbbcb993fcea15ce7cccba1c271dcd17074039a6d32b38"
}

clause "reject_always" {
  source   = source.tool_calls
  anchor   = "permission-options"
  modality = "may"
  informal = true
  actor    = actor.user
  summary  = "The user can give a refusal that is remembered."
  span     = "sha256:b12e4595c0431ff78cf0e773d9193d44ff640d4a97a1505ba37f4194e3ebd807"
}

clause "option_kinds_are_hints" {
  source   = source.tool_calls
  anchor   = "permission-options"
  modality = "may"
  informal = true
  actor    = actor.client
  summary  = "The kind of an option only guides how the client displays it."
  span     = "sha256:30beafa6b6a53bbef256cd0c4ea658a5447323f222253474a548ff1d1b2eb85c"
}

clause "standing_choice_scope" {
  source   = source.tool_calls
  anchor   = "permission-options"
  modality = "not_specified"
  summary  = "Nothing says who remembers a choice, which later calls it covers, or for how long."
}

clause "cancel_pending_permissions" {
  source   = source.prompt_turn
  anchor   = "cancellation"
  modality = "must"
  actor    = actor.client
  summary  = "A client that cancels a turn answers its open permission requests as cancelled."
  span     = "sha256:5500eb894458cb961a46116d5ccf35fed5a0539848ab86af3c28151f6a037293"
}

# The specification gives the user that control only if the agent chooses to ask: see permission_optional.
clause "user_controls_tools" {
  source   = source.architecture
  anchor   = "design-philosophy"
  modality = "should"
  informal = true
  actor    = actor.client
  summary  = "The user keeps some control of what the agent's tools do."
  span     = "sha256:d88be79fa29c1eb5773a59abb6c32d7d565e4507259a33a72c277ca2c6476701"
}

clause "agent_changes_mode" {
  source   = source.session_modes
  anchor   = "from-the-agent"
  modality = "may"
  informal = true
  actor    = actor.agent
  summary  = "An agent can leave the mode that the user chose, and only tells the client so."
  span     = "sha256:57046792f12ba22e568cd6e0f50a6f16ab844dc00c884c68ab9fdd28daf03537"
}
