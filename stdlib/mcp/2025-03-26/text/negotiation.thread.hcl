clause "initialize_first" {
  source   = source.lifecycle
  anchor   = "initialization"
  modality = "must"
  actor    = actor.client
  summary  = "Nothing comes before the handshake."
  span     = "sha256:d3c9e099d028e0f6598cf8951a8539044001e9bfc18fbcde1fe83bde3f46b983"
}

clause "client_opens_handshake" {
  source   = source.lifecycle
  anchor   = "initialization"
  modality = "must"
  actor    = actor.client
  summary  = "The client opens with its version, its features and its name."
  span     = "sha256:2d4f294af15ef312af0e7e92c517997dfc10c71b6e20e8e3adff7554f5215965"
}

clause "initialize_alone" {
  source   = source.lifecycle
  anchor   = "initialization"
  modality = "must"
  actor    = actor.client
  summary  = "The request that opens the handshake is never in an array."
  span     = "sha256:dbf0a8b3ca1a5d433f4cbcd448f2bb08fe0c867fc93e9040428299759517037a"
}

clause "server_states_capabilities" {
  source   = source.lifecycle
  anchor   = "initialization"
  modality = "must"
  actor    = actor.server
  summary  = "The answer to initialize says what the server can do."
  span     = "sha256:bf1d710b6fdb072c567ba1c34dfb300c5c278d4289e20fc10d994befa52af32e"
}

clause "send_initialized" {
  source   = source.lifecycle
  anchor   = "initialization"
  modality = "must"
  actor    = actor.client
  summary  = "The client ends a good handshake with a notification."
  span     = "sha256:3d0128faa7c031ff3860412e07807e164a668d66ecfb58d11155fd688182f709"
}

clause "no_early_requests" {
  source   = source.lifecycle
  anchor   = "initialization"
  modality = "should"
  actor    = actor.client
  summary  = "Until initialize is answered, a client only pings."
  span     = "sha256:caac67a2c7ed1c60396daad5c3f1f2e121c4fd32356df157ba0690382c616380"
}

clause "no_early_server_requests" {
  source   = source.lifecycle
  anchor   = "initialization"
  modality = "should"
  actor    = actor.server
  summary  = "Until the handshake is over, a server only pings and logs."
  span     = "sha256:769404b99ab54f5a52c0af2c3b92c141980410547aaeda07a453bcbe88f647bf"
}

clause "counter_offer_version" {
  source   = source.lifecycle
  anchor   = "version-negotiation"
  modality = "must"
  actor    = actor.server
  summary  = "A server that lacks the version asked for offers one of its own."
  span     = "sha256:4ae4b40ded48e0ab9f57ff44d18ebe2aebc98242f78266095ab9f412ead9331f"
}

clause "keep_to_version" {
  source   = source.lifecycle
  anchor   = "operation"
  modality = "should"
  summary  = "Both sides speak the version that they agreed on."
  span     = "sha256:e38b2b6c6e6aa569636b8ee74a330ff8c037405ce067110406493a7698591d1a"
}

clause "only_negotiated_capabilities" {
  source   = source.lifecycle
  anchor   = "operation"
  modality = "should"
  summary  = "Neither side uses a feature that was not agreed."
  span     = "sha256:bf40b4d36a4f6c01f34486745f254359e0e4206c9d27cca2ed3fc641d9940fb4"
}

clause "declare_tools_capability" {
  source   = source.tools
  anchor   = "capabilities"
  modality = "must"
  actor    = actor.server
  summary  = "A server with tools says so in the handshake."
  span     = "sha256:22e542477897c9490bf19f699297c2d3bc34dfa592995fff8563a052db7814b3"
}

clause "declare_prompts_capability" {
  source   = source.prompts
  anchor   = "capabilities"
  modality = "must"
  actor    = actor.server
  summary  = "A server with prompts says so in the handshake."
  span     = "sha256:e5330294f4ce19a91be7678586b11326868c032a00c52e4f8edb75ea17cc6bc2"
}

clause "declare_resources_capability" {
  source   = source.resources
  anchor   = "capabilities"
  modality = "must"
  actor    = actor.server
  summary  = "A server with resources says so in the handshake."
  span     = "sha256:189cfa58900a1866fb28e387be9a82a3771544ea6e05a5e8b1ce26f12c556375"
}

clause "declare_logging_capability" {
  source   = source.logging
  anchor   = "capabilities"
  modality = "must"
  actor    = actor.server
  summary  = "A server that logs to its client says so in the handshake."
  span     = "sha256:d932ca0c001c426bd7f99661cad36df51bf9d4178ad812fc37b951e5ee56e848"
}
