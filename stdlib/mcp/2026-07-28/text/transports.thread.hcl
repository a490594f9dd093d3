clause "validate_origin" {
  source   = source.transports
  anchor   = "security--endpoint"
  modality = "must"
  actor    = actor.server
  summary  = "An HTTP server checks the Origin of every connection."
  span     = "sha256:21bed9f7daafa9bb262050ca05ee6279a8d2d0791828e834e9810d5089822d79"
}

clause "refuse_invalid_origin" {
  source   = source.transports
  anchor   = "security--endpoint"
  modality = "must"
  actor    = actor.server
  summary  = "A request from an origin that is not allowed gets status 403."
  span     = "sha256:a7806fd6c73c80e2d054d7a109973e80e030ef8b22135930d998d8d4bbede046"
}

clause "authenticate_connections" {
  source   = source.transports
  anchor   = "security--endpoint"
  modality = "should"
  actor    = actor.server
  summary  = "An HTTP server finds out who is at the other end."
  span     = "sha256:0ef35ddfd9aefb3de6413f1f605428bb2a0f19674fdafe789bedf598fc8243a9"
}

clause "mirror_headers" {
  source   = source.transports
  anchor   = "sending-messages"
  modality = "must"
  actor    = actor.client
  summary  = "Each post repeats its version, method and tool name in headers."
  span     = "sha256:12f644772e5d65b16088d7bbc521d5d728ccb35e011cb29ea8498e4fdc793cd6"
}

clause "refuse_header_mismatch" {
  source   = source.transports
  anchor   = "server-validation"
  modality = "must"
  actor    = actor.server
  summary  = "A post whose headers say one thing and whose body says another is refused."
  span     = "sha256:b0471b8f4f804dcf09f52096e882d94dcf3267fc76f33ba1a34108c7f0cc8a6f"
}

clause "silent_after_cancel" {
  source   = source.transports
  anchor   = "cancellation"
  modality = "must"
  actor    = actor.server
  summary  = "Once a request is cancelled, the client hears no more of it."
  span     = "sha256:ca23b814a8fcf39be6d42164a21fa5f1fbe788d671024bca79607b5f5571cad1"
}

clause "stdio_silent_after_cancel" {
  source      = source.stdio
  anchor      = "cancellation"
  modality    = "must"
  actor       = actor.server
  summary     = "Over stdio too, the client hears no more of a request that it has cancelled."
  span        = "sha256:d510ef6a50ee0e17155eae92eb515ce0f8bff1ffdcfbd79cc9e416234d8ca3d9"
  contradicts = [clause.cancellation_may_be_ignored]
}

# Only the list of changes has this rule.
clause "reissue_lost_request" {
  source   = source.changelog
  anchor   = "major-changes"
  modality = "must"
  actor    = actor.client
  summary  = "When a response is cut off, the client sends the call again under another ID."
  span     = "sha256:7e60ba1e9597091dc12d19bb2b0907e87f8dd8c6e91cac2a09522d09db9b41b5"
}

clause "duplicate_calls" {
  source   = source.transports
  anchor   = "receiving-messages"
  modality = "not_specified"
  summary  = "Nothing lets a server see that a call repeats one that it has run."
}

clause "handle_is_not_authentication" {
  source   = source.security_practices
  anchor   = "state-handle-hijacking"
  modality = "must"
  actor    = actor.server
  summary  = "Knowing a handle proves nothing about the caller."
  span     = "sha256:cfe7460adf1a18dc9fc137421787955e287fee6b353e3f416308745d50f813b8"
}

clause "bind_handle_to_user" {
  source   = source.security_practices
  anchor   = "state-handle-hijacking"
  modality = "should"
  actor    = actor.server
  summary  = "A handle works only for the user who was given it."
  span     = "sha256:34478ab5fbf8a09dc6537d288d6365b2e61443297dda7adbf7fcc74628efde73"
}
