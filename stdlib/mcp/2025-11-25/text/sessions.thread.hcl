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

clause "initialize_first" {
  source   = source.lifecycle
  anchor   = "initialization"
  modality = "must"
  actor    = actor.client
  summary  = "Nothing comes before the handshake."
  span     = "sha256:d3c9e099d028e0f6598cf8951a8539044001e9bfc18fbcde1fe83bde3f46b983"
}

clause "server_states_capabilities" {
  source   = source.lifecycle
  anchor   = "initialization"
  modality = "must"
  actor    = actor.server
  summary  = "The answer to initialize says what the server can do."
  span     = "sha256:bf1d710b6fdb072c567ba1c34dfb300c5c278d4289e20fc10d994befa52af32e"
}

clause "send_initialized" {
  source   = source.lifecycle
  anchor   = "initialization"
  modality = "must"
  actor    = actor.client
  summary  = "The client ends a good handshake with a notification."
  span     = "sha256:3d0128faa7c031ff3860412e07807e164a668d66ecfb58d11155fd688182f709"
}

clause "no_early_requests" {
  source   = source.lifecycle
  anchor   = "initialization"
  modality = "should"
  actor    = actor.client
  summary  = "Until initialize is answered, a client only pings."
  span     = "sha256:caac67a2c7ed1c60396daad5c3f1f2e121c4fd32356df157ba0690382c616380"
}

clause "counter_offer_version" {
  source   = source.lifecycle
  anchor   = "version-negotiation"
  modality = "must"
  actor    = actor.server
  summary  = "A server that lacks the version asked for offers one of its own."
  span     = "sha256:4ae4b40ded48e0ab9f57ff44d18ebe2aebc98242f78266095ab9f412ead9331f"
}

clause "leave_on_version_mismatch" {
  source   = source.lifecycle
  anchor   = "version-negotiation"
  modality = "should"
  actor    = actor.client
  summary  = "A client hangs up when offered a version that it cannot speak."
  span     = "sha256:3b249958749b6e80bdcfd8bd3cbc92a7a5ef1bf9035528b61a030b28627926dc"
}

clause "only_negotiated_capabilities" {
  source   = source.lifecycle
  anchor   = "operation"
  modality = "must"
  summary  = "Neither side uses a feature that was not agreed."
  span     = "sha256:4bde8b77cab8bdbcaeb52d084e5dbbc856241a9f26e51dc392d2ced44c0d40de"
}

clause "one_session_per_server" {
  source   = source.architecture
  anchor   = "clients"
  modality = "must"
  informal = true
  actor    = actor.client
  summary  = "A client has a single session with its server."
  span     = "sha256:51a56c25b611f8407ebc4b276c37b6a84139b9c84efa58071b76dc498189ac09"
}

clause "cancel_on_timeout" {
  source   = source.lifecycle
  anchor   = "timeouts"
  modality = "should"
  summary  = "Whoever waits too long for an answer cancels the request and gives up on it."
  span     = "sha256:a7f3b6584271fc1de7057c565d8a113bd1a10474adb89f8077fd1e0103522f83"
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
  summary  = "Work on a request ends when its cancellation arrives."
  span     = "sha256:e04f1edf4bf55cf01aa39332ad52de3659d98d21a5a91583375a7eb5988ff975"
}

clause "cancellation_may_be_ignored" {
  source   = source.cancellation
  anchor   = "behavior-requirements"
  modality = "may"
  summary  = "Work that cannot be stopped goes on despite a cancellation."
  span     = "sha256:606da75dc66168a5a252af1addfd386f54cf0b81143c5f453c4912dc5fa4da78"
}

clause "ignore_late_response" {
  source   = source.cancellation
  anchor   = "behavior-requirements"
  modality = "should"
  summary  = "An answer to a request that was cancelled is thrown away."
  span     = "sha256:269126eb703e6f232cec0a8a004e2579e5c835cae95d7e45e5171727ebd6d47b"
}
