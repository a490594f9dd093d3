clause "json_rpc" {
  source   = source.base
  anchor   = "messages"
  modality = "must"
  summary  = "Every message is valid JSON-RPC 2.0."
  span     = "sha256:875a4156db7925684ff8b4d1dad25cab86b8bbb76c1a7c4f440ea215bb84896a"
}

clause "error_answers_request" {
  source   = source.base
  anchor   = "error-responses"
  modality = "must"
  summary  = "An error names the request that it answers."
  span     = "sha256:7b932d5c42ae6e8725620177ec01ec0040bf3885625e42aac35f35fdbfec6f49"
}

clause "no_connection_context" {
  source   = source.base
  anchor   = "statelessness"
  modality = "must"
  actor    = actor.server
  summary  = "What came earlier on a connection tells a server nothing about the next request."
  span     = "sha256:13adc924249b1bab7f2dd557944254bf9d9a8265e6e6d8c6e7f654b5a70b28b9"
}

clause "meta_on_every_request" {
  source   = source.base
  anchor   = "_meta"
  modality = "must"
  actor    = actor.client
  summary  = "Each request states its own version and capabilities."
  span     = "sha256:7731e28838b2d9826bbe8f0c5f8bc9922804d82423ce59dd93a1e0ffb1bbd71e"
}

clause "refuse_missing_meta" {
  source   = source.base
  anchor   = "_meta"
  modality = "must"
  actor    = actor.server
  summary  = "A request that leaves out its version or capabilities gets an error."
  span     = "sha256:d93c9c81b7e452f683045de3bc0412761b9e0765d5624c918ebfa17e42629170"
}

clause "only_negotiated_capabilities" {
  source   = source.base
  anchor   = "_meta"
  modality = "must"
  actor    = actor.server
  summary  = "A server uses only the client features that the request lists."
  span     = "sha256:1629e1ae89f262cf365792dd950ed117beffebcb32dbe55ac0294e0e6f478fe7"
}

clause "distrust_peer_names" {
  source   = source.base
  anchor   = "_meta"
  modality = "should"
  summary  = "The name that a peer gives itself decides nothing."
  span     = "sha256:82b475421d5ff4fa00c46f32363918f24c3c1e0bc35d96ac548509c05e0ba680"
}

clause "server_states_capabilities" {
  source   = source.lifecycle
  anchor   = "protocol-version-negotiation"
  modality = "must"
  actor    = actor.server
  summary  = "Every server answers the request that asks what it can do."
  span     = "sha256:dd915eec8f3186599d2f1c0d6daaa38dfe311281d32e545b876320f078425932"
}

clause "discovery_optional" {
  source   = source.lifecycle
  anchor   = "protocol-version-negotiation"
  modality = "may"
  actor    = actor.client
  summary  = "A client can ask for the versions first, or just try one."
  span     = "sha256:4c4f84292f4bc20ae63cc2b620e4927868a485177c972209864dc48f53def264"
}

clause "counter_offer_version" {
  source   = source.lifecycle
  anchor   = "protocol-version-negotiation"
  modality = "must"
  actor    = actor.server
  summary  = "A server that lacks the version asked for refuses, and lists its own."
  span     = "sha256:bf5bf495ee733777a4808887ffc1c2283a777f855da0f2fa874effd5849702fc"
}

clause "leave_on_version_mismatch" {
  source   = source.lifecycle
  anchor   = "protocol-version-negotiation"
  modality = "should"
  actor    = actor.client
  summary  = "A client tries again in a version that both speak, or gives up."
  span     = "sha256:5fc41db1fd8dd7f51589b4efc3a698867155e05f3b0680ef266bd3201a7659c2"
}

clause "cancel_on_timeout" {
  source   = source.cancellation
  anchor   = "timeouts"
  modality = "should"
  summary  = "Whoever waits too long for an answer cancels the request and gives up on it."
  span     = "sha256:6fc5ac2729ca11baf26ac243294916cd745c61f537d8002c850622788b432273"
}

clause "cancel_only_in_progress" {
  source   = source.cancellation
  anchor   = "behavior-requirements"
  modality = "must"
  summary  = "Only a request that seems unfinished can be cancelled."
  span     = "sha256:3d758103de26e00d2dad26c5b4294c9c2f55d6f22c15e0d59dded5e0fa0ae935"
}

clause "stop_when_cancelled" {
  source   = source.cancellation
  anchor   = "behavior-requirements"
  modality = "should"
  actor    = actor.server
  summary  = "Work on a request ends when its cancellation arrives."
  span     = "sha256:4ed9b56e705d3266420e12ae7526fb28fcfe156c7130428a05e525eccc5d2e33"
}

# The transport makes a MUST of this: see silent_after_cancel.
clause "no_response_when_cancelled" {
  source   = source.cancellation
  anchor   = "behavior-requirements"
  modality = "should"
  actor    = actor.server
  summary  = "A cancelled request is left unanswered."
  span     = "sha256:291f6cbeb0b6d6e9ec0f9bfbe3ebd89af018b91e99b02a1c797ffadea56f4996"
}

# A server that ignores a cancellation would answer, which the stdio page forbids. The client drops the answer under either reading.
clause "cancellation_may_be_ignored" {
  source   = source.cancellation
  anchor   = "behavior-requirements"
  modality = "may"
  actor    = actor.server
  summary  = "Work that cannot be stopped goes on despite a cancellation."
  span     = "sha256:4ca65a8ee532061d0e8d06496c028a570cbacb5419a6788bd4afdbd537d1087f"
  readings = ["still_answers", "stays_silent"]
}

clause "ignore_late_response" {
  source   = source.cancellation
  anchor   = "behavior-requirements"
  modality = "should"
  actor    = actor.client
  summary  = "An answer to a request that was cancelled is thrown away."
  span     = "sha256:5bebb3e9691b52b14a879d95da7b17eea9893e9cb63e19c7c61ac1a61faa5d03"
}
