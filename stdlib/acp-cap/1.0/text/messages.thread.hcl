clause "role_required" {
  source   = source.messages
  anchor   = "message-role"
  modality = "must"
  informal = true
  actor    = actor.client
  summary  = "A message has a role, which says who sent it."
  span     = "sha256:1318a14798bdac91804bb776e11b451b7ded0352be47457de5d5d9e6b1b94521"
}

clause "role_verification" {
  source   = source.messages
  anchor   = "message-role"
  modality = "not_specified"
  summary  = "Nobody is asked to check a role against the real sender."
}

clause "content_type_required" {
  source   = source.messages
  anchor   = "validation-rules"
  modality = "must"
  informal = true
  actor    = actor.client
  summary  = "No part lacks a content type."
  span     = "sha256:0a80dcfcbdec47b4b93edbf1e36a888f91fcd13cb952e591d7c04c2b5ccca77d"
}

clause "exactly_one_body" {
  source      = source.messages
  anchor      = "validation-rules"
  modality    = "must"
  informal    = true
  actor       = actor.client
  summary     = "A part has exactly one of inline content and a URL."
  contradicts = [clause.body_may_be_absent]
  span        = "sha256:a950b80e3b1b65547179c2d75fc6afc179c918dca9651cef31632446e78cd78d"
}

clause "body_may_be_absent" {
  source   = source.openapi
  anchor   = "/components/schemas/MessagePart"
  modality = "may"
  informal = true
  actor    = actor.client
  summary  = "A part can do without both inline content and a URL."
  span     = "sha256:24be2b129521c8c742b46c33c5e13b625e553cbd1abc40f594674b38f5bba0aa"
}

clause "at_most_one_body" {
  source   = source.openapi
  anchor   = "/components/schemas/MessagePart"
  modality = "must"
  informal = true
  actor    = actor.client
  summary  = "A part never has inline content together with a URL."
  span     = "sha256:e3f6c14c079d224dc05e468f334cf1bbae77eaee66a2733a0b88c9b9fce0663d"
}

clause "content_by_url" {
  source   = source.distributed
  anchor   = "message-parts-integration"
  modality = "may"
  informal = true
  actor    = actor.client
  summary  = "A part can point to content that is kept elsewhere."
  span     = "sha256:84925fd3c118c32a30d3aeae0bfd5d901999ecb427677466e7ac52cebf41925e"
}

clause "url_restrictions" {
  source   = source.distributed
  anchor   = "url-resolution"
  modality = "not_specified"
  summary  = "Nothing limits where a URL in a part or a descriptor may lead."
}

clause "any_content_type" {
  source   = source.messages
  anchor   = "common-content-types"
  modality = "may"
  informal = true
  actor    = actor.agent
  summary  = "Content can be of any media type, HTML included."
  span     = "sha256:c1b2ce7d8098395ada5f1af8d537337d3f18194fc614ba5cc372ba5b25284657"
}

clause "content_safety" {
  source   = source.messages
  anchor   = "validation-rules"
  modality = "not_specified"
  summary  = "Nobody is asked to clean content, or to keep orders in it from a language model."
}

clause "trajectory_metadata" {
  source   = source.metadata
  anchor   = "trajectory-metadata"
  modality = "may"
  informal = true
  actor    = actor.agent
  summary  = "An agent can attach its reasoning and its tool calls to a part."
  span     = "sha256:30b6dadc55ec878ef174c88d014aa52d929b7d3d2845e3326aba3e235e1c285c"
}
