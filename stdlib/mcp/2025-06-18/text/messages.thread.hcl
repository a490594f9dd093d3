clause "json_rpc" {
  source   = source.base
  anchor   = "messages"
  modality = "must"
  summary  = "Every message is valid JSON-RPC 2.0."
  span     = "sha256:875a4156db7925684ff8b4d1dad25cab86b8bbb76c1a7c4f440ea215bb84896a"
}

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
  summary  = "A request is named by a string or a whole number."
  span     = "sha256:1c8ea699cbee1fd69a31162bb0b593ce2098b2afa6e0553b07f964cc445bdc66"
}

clause "fresh_request_id" {
  source   = source.base
  anchor   = "requests"
  modality = "must"
  summary  = "A side uses each ID once in a session."
  span     = "sha256:a8eb6635acef4d8a72e939deaab7a6db6468fabc20775ac36315efe77f9228f9"
}

clause "result_answers_request" {
  source   = source.base
  anchor   = "responses"
  modality = "must"
  summary  = "A response names the request that it answers."
  span     = "sha256:6cb76c1d36ac2800d5bf4323d680563dd365b6a4ddb8329d80500196b409fe60"
}

clause "error_answers_request" {
  source   = source.base
  anchor   = "responses"
  modality = "must"
  summary  = "An error says what went wrong, by number and in words."
  span     = "sha256:e4b1ca679b69f43c6f958da7041154cdfb0c8a8ecebc8c718042b8243c825d19"
}

clause "notification_unanswered" {
  source   = source.base
  anchor   = "notifications"
  modality = "must"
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

clause "answer_ping" {
  source   = source.ping
  anchor   = "behavior-requirements"
  modality = "must"
  summary  = "A ping gets an empty result."
  span     = "sha256:89d89abd6ccc7b4007eee605d535ec877ebc73fdfc72314de19451075d2f0f60"
}

clause "cancel_only_issued" {
  source   = source.cancellation
  anchor   = "behavior-requirements"
  modality = "must"
  summary  = "A side cancels only what it has asked for itself."
  span     = "sha256:0371cec0106db445debc4d3f274057f8d5a303f9223c4600f7cb240a8026608a"
}

clause "cancel_only_in_progress" {
  source   = source.cancellation
  anchor   = "behavior-requirements"
  modality = "must"
  summary  = "Only a request that seems unfinished can be cancelled."
  span     = "sha256:3d758103de26e00d2dad26c5b4294c9c2f55d6f22c15e0d59dded5e0fa0ae935"
}

clause "initialize_not_cancelled" {
  source   = source.cancellation
  anchor   = "behavior-requirements"
  modality = "must"
  actor    = actor.client
  summary  = "The handshake cannot be cancelled."
  span     = "sha256:db4bc75208235ff3922e834ae19f895eae0ffbaab6e484dc6874a9c17eccd673"
}

clause "no_response_when_cancelled" {
  source   = source.cancellation
  anchor   = "behavior-requirements"
  modality = "should"
  summary  = "A cancelled request is left unanswered."
  span     = "sha256:e56ffa70626042759e5e5346c6d42a517e01f8f1b06cb912e95f2798dd0fa36f"
}

clause "progress_token_type" {
  source   = source.progress
  anchor   = "progress-flow"
  modality = "must"
  summary  = "A progress token is a string or a whole number."
  span     = "sha256:0588cd8f646eb4c4098ff8b2f45d9ec90398520ee91f12d282c0c9c4ea3a480e"
}

clause "fresh_progress_token" {
  source   = source.progress
  anchor   = "progress-flow"
  modality = "must"
  summary  = "No two running requests share a progress token."
  span     = "sha256:99d445707e2aa32af73c9615d82500f396d1862d8af2f0f8b86ad9d6b9fe4713"
}

clause "progress_for_given_token" {
  source   = source.progress
  anchor   = "behavior-requirements"
  modality = "must"
  summary  = "Progress names a token that a running request gave."
  span     = "sha256:e3b94f2d42b8a65f7d9bcf1bf774e7ff470936e22a55beb76df19c72fb13f919"
}

clause "progress_increases" {
  source   = source.progress
  anchor   = "progress-flow"
  modality = "must"
  summary  = "Each report of progress is higher than the last."
  span     = "sha256:73738ec832159e98b680cadcccb10131d7c0f6a4068a42e04bf3ad7075f7acc7"
}

clause "progress_stops" {
  source   = source.progress
  anchor   = "implementation-notes"
  modality = "must"
  summary  = "Finished work reports no more progress."
  span     = "sha256:458723ccde2aea93f14d83d5d8fbbb30e21c071f0988522e4010e05e71a22555"
}
