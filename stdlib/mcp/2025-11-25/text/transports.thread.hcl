clause "validate_origin" {
  source   = source.transports
  anchor   = "security-warning"
  modality = "must"
  actor    = actor.server
  summary  = "An HTTP server checks the Origin of every connection."
  span     = "sha256:21bed9f7daafa9bb262050ca05ee6279a8d2d0791828e834e9810d5089822d79"
}

clause "refuse_invalid_origin" {
  source   = source.transports
  anchor   = "security-warning"
  modality = "must"
  actor    = actor.server
  summary  = "A request from an origin that is not allowed gets status 403."
  span     = "sha256:a7806fd6c73c80e2d054d7a109973e80e030ef8b22135930d998d8d4bbede046"
}

clause "authenticate_connections" {
  source   = source.transports
  anchor   = "security-warning"
  modality = "should"
  actor    = actor.server
  summary  = "An HTTP server finds out who is at the other end."
  span     = "sha256:0ef35ddfd9aefb3de6413f1f605428bb2a0f19674fdafe789bedf598fc8243a9"
}

clause "sessions_optional" {
  source   = source.transports
  anchor   = "session-management"
  modality = "may"
  actor    = actor.server
  summary  = "An HTTP server can do without session IDs."
  span     = "sha256:d89326c8f004ccce042ce9e0b6594b061876d0bb04e037865f042681f3f58d6b"
}

clause "refuse_ended_session" {
  source   = source.transports
  anchor   = "session-management"
  modality = "must"
  actor    = actor.server
  summary  = "A session that the server has ended serves no more requests."
  span     = "sha256:442ed5baece6527652535fc23918d6aa4197e946c23f98259fe8a29ccbb46b84"
}

clause "calls_after_close" {
  source   = source.transports
  anchor   = "session-management"
  modality = "not_specified"
  summary  = "Nothing stops a call that the server took before its session ended."
}

clause "delete_unused_session" {
  source   = source.transports
  anchor   = "session-management"
  modality = "should"
  actor    = actor.client
  summary  = "A client that is done with a session asks the server to end it."
  span     = "sha256:af2fa8baa4d94f14aa13655e6fb6c4ef8273f133e42f49b98adc9c4eb20e4d13"
}

clause "session_is_not_authentication" {
  source   = source.security_practices
  anchor   = "session-hijacking"
  modality = "must"
  actor    = actor.server
  summary  = "Knowing a session ID proves nothing about the caller."
  span     = "sha256:478bfa6672e943d1f3ec1ab2eaeb240c0be76b5d99da3b5c0a51920f8fab8e9c"
}

clause "bind_session_to_user" {
  source   = source.security_practices
  anchor   = "session-hijacking"
  modality = "should"
  actor    = actor.server
  summary  = "A session works only for the user who opened it."
  span     = "sha256:cc03874d562e7f91ddc7231f902199e278a636bd9f705611699958783c8306c7"
}
