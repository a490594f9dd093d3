clause "validate_inputs" {
  source   = source.specification
  anchor   = "332-error-handling"
  modality = "must"
  actor    = actor.server
  summary  = "Parameters are checked before they are used."
  span     = "sha256:da4c45f513bad6bcfa30a31b504d9b7d4ba3cd44c69b749c8663834f6bafc291"
}

clause "validate_schema" {
  source   = source.specification
  anchor   = "1411-applicationa2ajson"
  modality = "must"
  actor    = actor.server
  summary  = "A body is checked against the schema first."
  span     = "sha256:3903cb012d98fdd52a9f3bbe960e3e359a7cc41dff67b4bcb28b010959418657"
}

clause "validate_file_references" {
  source   = source.specification
  anchor   = "1411-applicationa2ajson"
  modality = "must"
  actor    = actor.server
  summary  = "A link to a file is checked, so that it cannot turn the agent on its own network."
  span     = "sha256:064fe058ea15ab23c54173f84f015019b063a2368dafff3b0dedcc8f0df3903f"
}

clause "refuse_wrong_context" {
  source   = source.specification
  anchor   = "343-multi-turn-conversation-patterns"
  modality = "must"
  actor    = actor.server
  summary  = "A message that names a task under another context is turned away."
  span     = "sha256:757374a0c95d52ee0ca2c807b709821fe93eef4f4b1e75a3d411aadf9bf6b8a2"
}

# It stands in the registration of the media type for the HTTP+JSON binding, and nowhere else.
clause "sanitize_content" {
  source   = source.specification
  anchor   = "1411-applicationa2ajson"
  modality = "must"
  actor    = actor.server
  summary  = "What users supply is cleaned, against injection."
  span     = "sha256:829ef98e7d92a14b9133b1b3dc23f08c7f987bf97854635afb3a8ad3e413a14c"
}

clause "instructions_in_content" {
  source   = source.specification
  anchor   = "134-general-security-best-practices"
  modality = "not_specified"
  summary  = "Nothing keeps orders in an artifact from steering the client that reads it."
}

clause "send_version" {
  source   = source.specification
  anchor   = "361-client-responsibilities"
  modality = "must"
  actor    = actor.client
  summary  = "Each request names its protocol version."
  span     = "sha256:7ffb702ebdf08ba65a35de14e34a0a23f98e11b9195abb05009befc3d47728db"
}

clause "refuse_unsupported_version" {
  source   = source.specification
  anchor   = "362-server-responsibilities"
  modality = "must"
  actor    = actor.server
  summary  = "A version that the interface does not speak gets an error."
  span     = "sha256:3d0822152e64b4ae0eac5bf0accca825310114e4115978a0f0a73b18e1e2cb8e"
}

clause "missing_version_is_old" {
  source   = source.specification
  anchor   = "362-server-responsibilities"
  modality = "must"
  actor    = actor.server
  summary  = "A request that names no version is taken for 0.3."
  span     = "sha256:34880e368435a3cbc42135a13316c4c5a4ce890ab93c73a4d9e3328d4f9243e3"
}

clause "duplicate_messages" {
  source   = source.specification
  anchor   = "331-idempotency"
  modality = "may"
  actor    = actor.server
  summary  = "An agent is free to act again on a message that it has seen."
  span     = "sha256:7559a8abb2307b00b4c75a3409cf3d8fde21ae88f358494421b4d5b11b66aa04"
}

clause "limit_rates" {
  source   = source.specification
  anchor   = "134-general-security-best-practices"
  modality = "should"
  actor    = actor.server
  summary  = "An agent limits how fast it can be called."
  span     = "sha256:63f47b672641c78f3c7021ef525dfb450f3c2b83f5baf6c21b4680eee6423d4d"
}

clause "push_needs_declaration" {
  source   = source.specification
  anchor   = "334-capability-validation"
  modality = "must"
  actor    = actor.server
  summary  = "An agent whose card does not offer push notifications refuses to set them up."
  span     = "sha256:432f4d44b44b2febee2485efcbb216528d2aed609407db72c941723864d39813"
}

clause "validate_webhook_urls" {
  source   = source.specification
  anchor   = "132-push-notification-security"
  modality = "should"
  actor    = actor.server
  summary  = "An agent does not accept a webhook on a private or local address."
  span     = "sha256:5de661c25a01254afc5ba213286a07db8b5bb817c4990357b0077ae58685c394"
}

clause "authenticate_to_webhook" {
  source   = source.specification
  anchor   = "132-push-notification-security"
  modality = "must"
  actor    = actor.server
  summary  = "A notification carries the credential that the client named for it."
  span     = "sha256:1e414dfc6efef6180aa88befb07fb36d65f3de66e37e6d7daddc4a468886a775"
}

clause "verify_notifications" {
  source   = source.specification
  anchor   = "132-push-notification-security"
  modality = "must"
  actor    = actor.client
  summary  = "A client checks the credential on each notification."
  span     = "sha256:4f68af40bf9570dd212337f54abf230ec8301548ee089c5a87cd28b7626e4154"
}

clause "expect_task_id" {
  source   = source.specification
  anchor   = "433-push-notification-payload"
  modality = "must"
  actor    = actor.client
  summary  = "A client accepts notifications only for tasks that it expects."
  span     = "sha256:919d050d63ce8e6bbacc9562e4be363cd667c13ea9b438c6fb341efad10c8bc4"
}
