clause "same_session_id" {
  source   = source.stateful
  anchor   = "acp-client-sessions"
  modality = "may"
  informal = true
  actor    = actor.client
  summary  = "Runs are put in one session by giving them the same session ID."
  span     = "sha256:3e543029a5f44776f49f78a328a9c2f6c590a93fd828dbae49f7e42553fd7a4f"
}

clause "history_in_context" {
  source   = source.stateful
  anchor   = "acp-server-sessions"
  modality = "may"
  informal = true
  actor    = actor.agent
  summary  = "An agent has access to what the session's earlier runs left."
  span     = "sha256:772473292a86a657631d68f0e83cb95ad012281ea0fae42f323b595dad13dd6c"
}

clause "store_history" {
  source   = source.distributed
  anchor   = "resource-server-pattern"
  modality = "may"
  informal = true
  actor    = actor.server
  summary  = "A server keeps a session's content at a resource server of its choice."
  span     = "sha256:07516603ace78c47fd7179feaa11f177d4c8f5f19e974a0f164a7427dcbc1f18"
}

clause "history_by_url" {
  source   = source.distributed
  anchor   = "core-concept"
  modality = "may"
  informal = true
  actor    = actor.server
  summary  = "A descriptor lists a session's content by URL, at any resource server."
  span     = "sha256:754a3fffa31823194bd4bf90203333e4d81e324590ce1e1b89d84f7f0f538ba2"
}

clause "forward_descriptor" {
  source   = source.distributed
  anchor   = "core-concept"
  modality = "may"
  informal = true
  actor    = actor.client
  summary  = "Passing on the descriptor takes a session to another server."
  span     = "sha256:e3d24f3d7935e5f6df2f943e5eaba62a19fece00150b3bf15b65ab51d21cc989"
}

clause "descriptor_is_enough" {
  source   = source.distributed
  anchor   = "resource-server-pattern"
  modality = "may"
  informal = true
  actor    = actor.client
  summary  = "Whoever has a descriptor can carry on with its session."
  span     = "sha256:540f1ba78899ec3fdd547c04016520792163cccd634973c18e38caf633934e18"
}

clause "fetch_history" {
  source   = source.distributed
  anchor   = "url-resolution"
  modality = "may"
  informal = true
  actor    = actor.server
  summary  = "History is loaded by requesting the descriptor's URLs."
  span     = "sha256:c1c86352bf67ef025423b6d028a8ad0213465100a8150fd0c52d021dd784e111"
}

clause "tolerate_missing_history" {
  source   = source.distributed
  anchor   = "considerations"
  modality = "should"
  informal = true
  actor    = actor.agent
  summary  = "An agent copes with history that it cannot load."
  span     = "sha256:58332f196e9ab8024c9508252a253b6dd9e95537f28214cf0036d9faf2931694"
}

clause "secure_server_links" {
  source   = source.distributed
  anchor   = "considerations"
  modality = "should"
  informal = true
  actor    = actor.operator
  summary  = "Traffic between servers is protected, by means that are left open."
  span     = "sha256:e2bc5c9ff942d286792999e92ea7d0c48aa5ee2a77262c1632e094761aae954a"
}

clause "history_integrity" {
  source   = source.distributed
  anchor   = "session-schema"
  modality = "not_specified"
  summary  = "A descriptor has no digest or signature for the content that it lists."
}

clause "session_ownership" {
  source   = source.distributed
  anchor   = "session-api-endpoints"
  modality = "not_specified"
  summary  = "A session has no owner, and no rule says who may read or join it."
}
