clause "valid_input_only" {
  source   = source.transports
  anchor   = "stdio"
  modality = "must"
  actor    = actor.client
  summary  = "A client's input to the agent is protocol messages and nothing else."
  span     = "sha256:4462dd7825d2267accefed824b34a6adccfe6ebcf9a90240387b90b98682d4ae"
}

clause "single_messages" {
  source   = source.transports
  anchor   = "stdio"
  modality = "must"
  informal = true
  summary  = "On stdio, messages travel one by one and not in batches."
  span     = "sha256:982cce8438bad85b24230b9e3a9c29bd1d0c4b2002819f412b2dee1c79dfb3f7"
}

clause "methods_have_sides" {
  source   = source.overview
  modality = "must"
  informal = true
  summary  = "Each method belongs to the side that offers it."
  span     = "sha256:e191e6360157a34fd05078a0b185051f2fb4756d35bdc0df78e225cc784faaa8"
}

clause "requests_expect_answers" {
  source   = source.overview
  anchor   = "communication-model"
  modality = "must"
  informal = true
  summary  = "A request has one answer, which is a result or an error."
  span     = "sha256:179d594e351c8a2e824714d3846da126681a7a7e739f6eccc068e4d090a0796a"
}

clause "notifications_unanswered" {
  source   = source.overview
  anchor   = "error-handling"
  modality = "must"
  informal = true
  summary  = "Nothing answers a notification."
  span     = "sha256:e7ca0852cd0bd43de2e63857093b0e092d0e09ce46f8c2756f7ef29fb0234ec0"
}

clause "reply_with_same_id" {
  source   = source.schema
  anchor   = "/$defs/RequestId"
  modality = "must"
  summary  = "A response has exactly the ID of its request."
  span     = "sha256:3522c7883aaf32bcb19d539375c65be703c52410d3e0a6c7ab26c8157c8f9a52"
}

clause "id_correlates" {
  source   = source.schema
  anchor   = "/$defs/RequestId"
  modality = "must"
  informal = true
  summary  = "An ID tells which request a response is for."
  span     = "sha256:55271813654ba9ed78bf81dc3ce7a948873f7ba50e10627172614ce0bd87e97d"
}

clause "avoid_null_id" {
  source   = source.schema
  anchor   = "/$defs/RequestId"
  modality = "should"
  summary  = "Null is a poor ID for a request."
  span     = "sha256:143d2735c46388b6a6810094f93b96abc45d424ac112e96f86da8508c2a9ee62"
}

clause "cancel_names_request" {
  source   = source.schema
  anchor   = "/$defs/CancelRequestNotification/properties/requestId"
  modality = "must"
  informal = true
  summary  = "A cancellation names a request of its sender."
  span     = "sha256:d621bd33695c453facf7cf4a525f3f79ce27b863d2274202fcbb4f873b64f41f"
}

clause "cancel_any_request" {
  source   = source.cancellation
  anchor   = "cancel_request-notification"
  modality = "must"
  informal = true
  summary  = "A request that is cancelled by its ID can be answered with error -32800."
  span     = "sha256:875a74cb49f1c2b62babb6a356552cb2d409cc4fc0824bef81195b689e95bfde"
}

clause "custom_methods" {
  source   = source.extensibility
  anchor   = "custom-requests"
  modality = "may"
  summary  = "Either side can have methods of its own."
  span     = "sha256:1f3c06bcd4e4319fc22148c5b18f96a8c1c0cf264dbe91c76cf4c612348e0c17"
}

clause "send_latest_version" {
  source   = source.initialization
  anchor   = "version-negotiation"
  modality = "must"
  actor    = actor.client
  summary  = "A client opens with the newest version that it speaks."
  span     = "sha256:1acf4ff9d1fdc01e0656805ff9c61848ad1c03ba7dc81a2b4fc1e522018e5f11"
}

clause "answer_with_version" {
  source   = source.initialization
  modality = "must"
  actor    = actor.agent
  summary  = "The answer to initialize gives a version and the agent's capabilities."
  span     = "sha256:b081c71f58753ad3d0dd6da73c02dc3354e8fe5db28e4a56f8bc80d890507c4e"
}

clause "repeated_initialize" {
  source   = source.initialization
  anchor   = "version-negotiation"
  modality = "not_specified"
  summary  = "Nothing says what a second handshake on one connection means."
}

clause "resume_only_if_advertised" {
  source   = source.session_setup
  anchor   = "checking-support-1"
  modality = "must"
  actor    = actor.client
  summary  = "A client resumes a session only at an agent that offers resuming."
  span     = "sha256:14cee47971591fe25ac75aeac3ecdda8ff4bd17a9425f439c53605ca616f5c73"
}

clause "list_only_if_advertised" {
  source   = source.session_list
  anchor   = "checking-support"
  modality = "must"
  actor    = actor.client
  summary  = "A client lists sessions only at an agent that offers listing."
  span     = "sha256:2cd44cde8a3eea472ca4d930a76c89e66b56a229be68cfc094516b9a01454926"
}

clause "delete_only_if_advertised" {
  source   = source.session_delete
  anchor   = "checking-support"
  modality = "must"
  actor    = actor.client
  summary  = "A client deletes a session only at an agent that offers deleting."
  span     = "sha256:8e52a8a0797f6b2b0168b1a56ffca4095cffd1e4e99521124fcf129f74fac015"
}

clause "roots_only_if_advertised" {
  source   = source.session_setup
  anchor   = "additional-workspace-roots"
  modality = "must"
  actor    = actor.client
  summary  = "Further directories go only to an agent that takes them."
  span     = "sha256:5aec88cbd1b112c3c8f1b6b1fd61e5ca5e7e222e6bc8c1247bb299fc6c78e576"
}

clause "mcp_transports_if_advertised" {
  source   = source.session_setup
  anchor   = "checking-transport-support"
  modality = "must"
  actor    = actor.client
  summary  = "A client names an HTTP or SSE server only if the agent can reach one."
  span     = "sha256:d53b99829be239a01336373268ea69d1b0f82ec1b6c72dab4e9e4abb34fe2f3a"
}

clause "content_if_advertised" {
  source   = source.prompt_turn
  anchor   = "1-user-message"
  modality = "must"
  actor    = actor.client
  summary  = "A prompt holds only the kinds of content that the agent takes."
  span     = "sha256:fe8ee693ee5d4f312dff4a2ab25611d3e076542061164e4e265561757942ff3f"
}

clause "booleans_if_advertised" {
  source   = source.session_config_options
  anchor   = "boolean-config-options"
  modality = "must"
  actor    = actor.agent
  summary  = "Boolean options go only to a client that declared them."
  span     = "sha256:ef788e8202d0e5c3e89bee274dff70762c272147df5eab2c1dfdcef827a2a191"
}

clause "terminal_login_if_advertised" {
  source   = source.authentication
  anchor   = "authentication-method-types"
  modality = "must"
  informal = true
  actor    = actor.agent
  summary  = "A login by terminal is offered only to a client that can run one."
  span     = "sha256:f6545b38baa56464e2272281fe8d18352966bc6b12d26bf0a59baa622d610e6a"
}

clause "no_authenticate_by_terminal" {
  source   = source.authentication
  anchor   = "protocol-driven-authentication"
  modality = "must"
  actor    = actor.client
  summary  = "A login by terminal does not go through authenticate."
  span     = "sha256:e55cf2acfd7fffe1740d6f881b7a8c1c3098d33ee47a0cc6efcb09c9ce993b8e"
}

clause "refuse_unadvertised_mode" {
  source   = source.elicitation
  anchor   = "url-completion"
  modality = "must"
  informal = true
  actor    = actor.client
  summary  = "An elicitation in a mode that the client lacks gets error -32602."
  span     = "sha256:4a8d3e104f1492f0531c0ce6190ec06e193451290cc629325bc555c8c745c760"
}

clause "complete_original_elicitation" {
  source   = source.elicitation
  anchor   = "url-completion"
  modality = "must"
  actor    = actor.agent
  summary  = "The notice that an elicitation is complete names one that this client was sent."
  span     = "sha256:de9e3ad991d3f08fef8fd5863d26b2b0dec7000ff75a0b901f80b01b3e4d67e4"
}
