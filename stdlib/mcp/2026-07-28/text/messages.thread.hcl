clause "message_shapes" {
  source   = source.base
  anchor   = "schema"
  modality = "must"
  informal = true
  summary  = "The schema decides what each message holds."
  span     = "sha256:b09147f144c1ed6a49fcecdb388b7e8e8285417af881ad43da9b429300e9e714"
}

clause "request_has_id" {
  source   = source.base
  anchor   = "requests"
  modality = "must"
  actor    = actor.client
  summary  = "A request is named by a string or a whole number."
  span     = "sha256:1c8ea699cbee1fd69a31162bb0b593ce2098b2afa6e0553b07f964cc445bdc66"
}

clause "fresh_request_id" {
  source   = source.base
  anchor   = "requests"
  modality = "must"
  actor    = actor.client
  summary  = "No two unanswered requests of a client share an ID."
  span     = "sha256:b20b1becf2f08fb7f345ded458b9b28f4f2b38d8e741f4b916ef9c8bafd5e55c"
}

clause "result_answers_request" {
  source   = source.base
  anchor   = "result-responses"
  modality = "must"
  actor    = actor.server
  summary  = "A result names the request that it answers."
  span     = "sha256:daa96afb216137709b8ca6e92e9ddb9a773c40fa7d6db49923693c2e7a9a7e34"
}

clause "result_has_type" {
  source   = source.base
  anchor   = "result-responses"
  modality = "must"
  actor    = actor.server
  summary  = "Every result says what kind it is."
  span     = "sha256:5497b456827fc90f5a0d920d5bbd02175c4f4a1701162b0e5e714bd70408a331"
}

clause "known_result_type" {
  source   = source.base
  anchor   = "resulttype"
  modality = "must"
  actor    = actor.server
  summary  = "A kind of result comes from the core or from an advertised extension."
  span     = "sha256:f78c446580935f679a441540eac8015acaa1c49c2d2fc3e896fd6b9772fb074d"
}

clause "no_undefined_codes" {
  source   = source.base
  anchor   = "error-codes"
  modality = "must"
  summary  = "The error codes that the specification keeps for itself mean only what it says."
  span     = "sha256:9c93d71b67541435ecb980af1732bae455d9adc1a60e333e79a1d1bc9e1a8f1b"
}

clause "no_retired_codes" {
  source   = source.base
  anchor   = "error-codes"
  modality = "must"
  summary  = "Two error codes of earlier revisions are no longer sent."
  span     = "sha256:e4de07e30cb0ecd63179ca4894264c2d56d78fb5541d4c42756644501d20d6e4"
}

clause "notification_unanswered" {
  source   = source.base
  anchor   = "notifications"
  modality = "must"
  actor    = actor.server
  summary  = "A notification gets no reply."
  span     = "sha256:ee712c0eedc9be89e348a07d4dddcf2c5133dae33b848f74ba3ba27196d22399"
}

clause "notification_has_no_id" {
  source   = source.base
  anchor   = "notifications"
  modality = "must"
  summary  = "A notification carries no ID."
  span     = "sha256:76e79c0e7b55a53006fc2f1fa0864348d45eefaf4fde31b4ce5b408368336c30"
}

clause "refuse_missing_capability" {
  source   = source.base
  anchor   = "_meta"
  modality = "must"
  actor    = actor.server
  summary  = "A request that lacks a client feature gets error -32021, which names the feature."
  span     = "sha256:4041384c681ee92ca877774ec28387c61e94dc87f41260370c9ecc771460be8e"
}

clause "only_clients_ask" {
  source   = source.patterns
  modality = "must"
  summary  = "Requests go one way, and responses the other."
  span     = "sha256:e53b90bb9c85ac930a3c65c2513db229bba809f618de82c67e180a6a1e601d21"
}

clause "cancel_only_issued" {
  source   = source.cancellation
  anchor   = "behavior-requirements"
  modality = "must"
  actor    = actor.client
  summary  = "A client cancels only what it has asked for."
  span     = "sha256:182b4aaa76058f186be29f17629237d710f1639459625a36d749c9ef28f4608e"
}

clause "server_cancels_only_subscriptions" {
  source   = source.cancellation
  anchor   = "behavior-requirements"
  modality = "must"
  actor    = actor.server
  summary  = "The only thing that a server can cancel is a subscription."
  span     = "sha256:7c218f18b6a67a23b4850c5e0bfcf11bc73e75667307aa7f4e7f6dce5897efbe"
}

clause "progress_token_type" {
  source   = source.progress
  anchor   = "progress-flow"
  modality = "must"
  actor    = actor.client
  summary  = "A progress token is a string or a whole number."
  span     = "sha256:0588cd8f646eb4c4098ff8b2f45d9ec90398520ee91f12d282c0c9c4ea3a480e"
}

clause "fresh_progress_token" {
  source   = source.progress
  anchor   = "progress-flow"
  modality = "must"
  actor    = actor.client
  summary  = "No two running requests share a progress token."
  span     = "sha256:ac15c98957e90a90391ef38e2505971bbae7d1cad38635c0ebfa535fc04711f0"
}

clause "progress_for_given_token" {
  source   = source.progress
  anchor   = "behavior-requirements"
  modality = "must"
  actor    = actor.server
  summary  = "Progress names a token that a running request gave."
  span     = "sha256:e3b94f2d42b8a65f7d9bcf1bf774e7ff470936e22a55beb76df19c72fb13f919"
}

clause "progress_increases" {
  source   = source.progress
  anchor   = "progress-flow"
  modality = "must"
  actor    = actor.server
  summary  = "Each report of progress is higher than the last."
  span     = "sha256:73738ec832159e98b680cadcccb10131d7c0f6a4068a42e04bf3ad7075f7acc7"
}

clause "progress_stops" {
  source   = source.progress
  anchor   = "implementation-notes"
  modality = "must"
  actor    = actor.server
  summary  = "Finished work reports no more progress."
  span     = "sha256:458723ccde2aea93f14d83d5d8fbbb30e21c071f0988522e4010e05e71a22555"
}
