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
  modality = "not_specified"
  summary  = "There are no batches to keep the handshake out of."
}

clause "no_early_server_requests" {
  source   = source.lifecycle
  anchor   = "initialization"
  modality = "should"
  actor    = actor.server
  summary  = "Until the handshake is over, a server only pings and logs."
  span     = "sha256:769404b99ab54f5a52c0af2c3b92c141980410547aaeda07a453bcbe88f647bf"
}

clause "keep_to_version" {
  source   = source.lifecycle
  anchor   = "operation"
  modality = "must"
  summary  = "Both sides speak the version that they agreed on."
  span     = "sha256:86dfb9db8878a5a92d40dd7043b590bd13200ba1455c4407776eaa3bbc1cca7d"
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
