clause "json_rpc" {
  source   = source.specification
  anchor   = "321-json-rpc-20-transport"
  modality = "must"
  summary  = "Over that transport, every message is well-formed JSON-RPC."
  span     = "sha256:9a12712ffb2dcec90b357894e200b9faaaa4479ed84c4c8e4419210df9d927ab"
}

clause "known_part_kinds" {
  source   = source.specification
  anchor   = "65-part-union-type"
  modality = "must"
  summary  = "A part is text, a file or data."
  span     = "sha256:c8716a414035d2c7d544472f34fb0b5f8b391808bc671e124a25fd3d0d662947"
}

clause "validate_inputs" {
  source   = source.specification
  anchor   = "102-security-considerations-summary"
  modality = "must"
  actor    = actor.server
  summary  = "An agent checks parameters, messages and artifacts, against injection among other things."
  span     = "sha256:b506a26cc2c2e3ec34ff5538ef86123ecc9dd1b5502c1aea0988b2b04ce44fd8"
}

clause "instructions_in_content" {
  source   = source.specification
  anchor   = "102-security-considerations-summary"
  modality = "not_specified"
  summary  = "Nothing keeps orders in an artifact from steering the client that reads it."
}

clause "duplicate_messages" {
  source   = source.specification
  anchor   = "71-messagesend"
  modality = "not_specified"
  summary  = "Nothing stops an agent from acting again on a message that it has seen."
}

clause "limit_rates" {
  source   = source.specification
  anchor   = "102-security-considerations-summary"
  modality = "should"
  informal = true
  actor    = actor.server
  summary  = "An agent limits how much it can be made to do."
  span     = "sha256:8be4cf1b784777f508134f411212c6f4ded41276f0d1f5fefab607747e7341cd"
}

clause "push_needs_declaration" {
  source   = source.specification
  anchor   = "75-taskspushnotificationconfigset"
  modality = "must"
  informal = true
  actor    = actor.server
  summary  = "A webhook can be set only if the card offers push notifications."
  span     = "sha256:a62e10d337949aff3f074812f1e304ad15da3b32a31a400636ae4b027a97a206"
}

clause "validate_webhook_urls" {
  source   = source.specification
  anchor   = "102-security-considerations-summary"
  modality = "should"
  informal = true
  actor    = actor.server
  summary  = "An agent checks a webhook's address, so that it cannot be turned on its own network."
  span     = "sha256:992c9b70a139ca66747f085214928fd5d6354bc71224fdb4f8a2f18adff29919"
}

clause "guide_distrust_webhook_urls" {
  source   = source.streaming_guide
  anchor   = "a2a-server-security-when-sending-notifications-to-client-webhook"
  modality = "should"
  actor    = actor.server
  summary  = "An agent does not post to just any address that a client names."
  span     = "sha256:4761866b51ba3617bed06221d876a21eb67638bf2d33e20a0224aed32382bfb6"
}

clause "authenticate_to_webhook" {
  source   = source.specification
  anchor   = "102-security-considerations-summary"
  modality = "should"
  informal = true
  actor    = actor.server
  summary  = "An agent proves who it is when it posts a notification."
  span     = "sha256:0c439a7431a61669e393479bda3a851e916eb94644bca99651eeeb33615b426d"
}

clause "verify_notifications" {
  source   = source.specification
  anchor   = "102-security-considerations-summary"
  modality = "should"
  informal = true
  actor    = actor.client
  summary  = "A client checks who sent a notification, and that it expects it."
  span     = "sha256:56ceb603010b495af3f168ecb124ede74f7ef6b44179762fb3fafde82d1b0205"
}

clause "guide_verify_notifications" {
  source   = source.streaming_guide
  anchor   = "client-webhook-receiver-security-when-receiving-notifications-from-a2a-server"
  modality = "must"
  actor    = actor.client
  summary  = "A webhook makes sure that each notification is from the real agent."
  span     = "sha256:9d34d83a7a57c2e9851ad6a6ccb460889be3f2770d137540d10765e8bdba3989"
}
