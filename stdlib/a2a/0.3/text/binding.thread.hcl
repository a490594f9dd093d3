clause "answer_with_request_id" {
  source   = source.specification
  anchor   = "6112-jsonrpcresponse-object"
  modality = "must"
  actor    = actor.server
  summary  = "A response bears the id of its request."
  span     = "sha256:ec7ca34e65c4e6e1f8add1e3209aa32bfc2e9c9f38f7ec53eb8a852899e6a5b5"
}

clause "one_response" {
  source   = source.specification
  anchor   = "7-protocol-rpc-methods"
  modality = "must"
  actor    = actor.server
  summary  = "A call has one response, unless it streams."
  span     = "sha256:8e55d6d6a813b2f25eb3f4d5b6a08c9d94428c14467f87d92a7e652a41b8fd26"
}

clause "one_request" {
  source   = source.specification
  anchor   = "7-protocol-rpc-methods"
  modality = "must"
  actor    = actor.client
  summary  = "A POST holds a single request."
  span     = "sha256:f87dc6dd2347924e7e226d20ba577d84efb981d957fb9717d6de2086f9c48e9e"
}

clause "calls_are_posts" {
  source   = source.specification
  anchor   = "7-protocol-rpc-methods"
  modality = "must"
  informal = true
  actor    = actor.client
  summary  = "Every call is an HTTP POST."
  span     = "sha256:f6218319733c164ed71babb1a87d4c6e81ac4144f0d14c7a2951b360ab4618cb"
}

clause "no_null_ids" {
  source   = source.specification
  anchor   = "6111-jsonrpcrequest-object"
  modality = "should"
  actor    = actor.client
  summary  = "An id is neither null nor a fraction."
  span     = "sha256:d5f03ab2e46515680084e3a06e06467fb15e58f48b54f9c29038329a325f4029"
}

clause "json_content_type" {
  source   = source.specification
  anchor   = "321-json-rpc-20-transport"
  modality = "must"
  summary  = "A body is labelled as JSON."
  span     = "sha256:34b0275a617bbb9b09fb282620f2448f6b39d86bd3fa672fbcc841d58e78547b"
}

clause "streams_are_events" {
  source   = source.specification
  anchor   = "331-json-rpc-20-streaming"
  modality = "must"
  informal = true
  actor    = actor.server
  summary  = "A stream is a successful HTTP response, of server-sent events."
  span     = "sha256:f4ad3cdc6a1fa852a72e21f9b4c8ab6b628ea83462fc0e61496aa4a7fce2ca9e"
}

clause "method_names" {
  source   = source.specification
  anchor   = "351-json-rpc-method-naming"
  modality = "must"
  actor    = actor.client
  summary  = "A method's name is a category, a slash and an action."
  span     = "sha256:d43e77209a775bf723cd30c575492c62baf77a09ae678065e98989aaedef7dd7"
}

clause "results_fit_methods" {
  source   = source.specification
  anchor   = "1115-data-format-compliance"
  modality = "must"
  summary  = "Messages carry the objects that the text defines."
  span     = "sha256:e1b5b86e57bf604b84345f96cfccea53735c8ca34f6c0bd3c7ff066912aabea2"
}

clause "roles_name_senders" {
  source   = source.schema
  anchor   = "/definitions/Message/properties/role"
  modality = "must"
  informal = true
  summary  = "A message's role says which side sent it."
  span     = "sha256:78914a9b36d6a5cadb7a8ec7687771e3b9300bc5f7c2623b00d1379a81d2785c"
}

clause "use_error_codes" {
  source   = source.specification
  anchor   = "82-a2a-specific-errors"
  modality = "should"
  actor    = actor.server
  summary  = "A refusal uses the error that fits the fault."
  span     = "sha256:4d4dfea81c6f6ef96c00d5c8c3641fc4dcae15d3fe17f4e86e2c272d3e2e00a9"
}

clause "streaming_needs_declaration" {
  source   = source.specification
  anchor   = "72-messagestream"
  modality = "must"
  informal = true
  actor    = actor.server
  summary  = "An agent streams only if its card offers that."
  span     = "sha256:85210eaf59a553dc287b48f67e6fb1efaf2933a9adcad17e002a39a0911a7c53"
}

clause "extended_card_needs_declaration" {
  source   = source.specification
  anchor   = "710-agentgetauthenticatedextendedcard"
  modality = "must"
  informal = true
  actor    = actor.server
  summary  = "An agent gives an extended card only if its card offers one."
  span     = "sha256:648ef7118c8255b2d7ede409fda95e87038ad5ca97e2236108294d3811489591"
}

clause "check_card_features" {
  source   = source.specification
  anchor   = "552-agentcapabilities-object"
  modality = "not_specified"
  summary  = "Nothing tells a client to look at the card before it uses a feature."
}
