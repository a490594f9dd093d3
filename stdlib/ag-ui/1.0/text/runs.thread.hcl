clause "run_input" {
  source   = source.core_types
  anchor   = "runagentinput"
  modality = "must"
  informal = true
  actor    = actor.client
  summary  = "A request for a run has the fields of RunAgentInput."
  span     = "sha256:b13293b67eaf2411ad93f3ecc28ef470bc1d7dd22442d0344895acd9df702097"
}

clause "message_roles" {
  source   = source.messages
  anchor   = "message-structure"
  modality = "must"
  informal = true
  summary  = "A message of the history has one of seven roles."
  span     = "sha256:3fc811eef67e6f7c0f4d69c72f2eba3c0d74c04e3f5e8c1b595688a459c1ae34"
}

clause "input_thread" {
  source   = source.core_types
  anchor   = "runagentinput"
  modality = "must"
  informal = true
  summary  = "The input's threadId says which conversation the run is part of."
  span     = "sha256:caaf3acbd914ad7a37a5d9879e40d06bdcbd2fb4ac3f355c132387b2f58b5e54"
}

clause "input_run" {
  source   = source.core_types
  anchor   = "runagentinput"
  modality = "must"
  informal = true
  summary  = "The input's runId names the run that is asked for."
  span     = "sha256:e24df15ac1693d179336fb3a5d0c49f413d964c057df4c14f69fb5a197d00825"
}

clause "typed_events" {
  source   = source.architecture
  anchor   = "events"
  modality = "must"
  informal = true
  actor    = actor.agent
  summary  = "Whatever an agent streams is an event with a type, and has that type's fields."
  span     = "sha256:5dd4a5fa447e4c019001a2142694d78ce6b4b9ed0d271324871e7769602c2e5a"
}

clause "base_fields" {
  source   = source.events
  anchor   = "base-event-properties"
  modality = "must"
  informal = true
  actor    = actor.agent
  summary  = "Any event has a type, and can have a time and metadata."
  span     = "sha256:b3f43e391ebff13c89f91c422ab469c11959ab67104399bd0ac5636128c90d77"
}

clause "event_names" {
  source   = source.event_types
  anchor   = "baseevent"
  modality = "must"
  informal = true
  actor    = actor.agent
  summary  = "An event's type is spelt as EventType has it."
  span     = "sha256:56cbb548acbf9bd34f8bc2f2ec7c9e11b0e9aa48c69d06bd7c2aeddc1b9ec9f6"
}

# Only a recommendation: the list lacks the chunk events of its own page, and the reference client skips what it does not know.
clause "known_events" {
  source   = source.event_types
  anchor   = "eventtype-enum"
  modality = "should"
  informal = true
  actor    = actor.agent
  summary  = "An agent keeps to the listed types of event."
  span     = "sha256:feed58e5768ff7f46a16a5f6ddf6f1b0dd5dc24cfd54d3a0743f15180defa91b"
}

clause "version_field" {
  source   = source.architecture
  anchor   = "protocol-layer"
  modality = "not_specified"
  summary  = "The text has no field for a version, and no way to agree on one."
}

clause "thinking_removed" {
  source   = source.events
  anchor   = "deprecated-events"
  modality = "must"
  informal = true
  actor    = actor.agent
  summary  = "Version 1.0 has no THINKING events."
  span     = "sha256:584539679c592d9c24ad6c22209d1f6b84f7676c8487cd7aa23ca8c55fd8e714"
}

clause "prefer_reasoning" {
  source   = source.event_types
  anchor   = "deprecated-events"
  modality = "should"
  informal = true
  actor    = actor.agent
  summary  = "REASONING events take the place of the THINKING ones."
  span     = "sha256:be0d8de6bdc0ae1e6c7a29b83ce333ec4081a4265520277c67418cc5d8ca2004"
}

clause "run_started_first" {
  source   = source.events
  anchor   = "runstarted"
  modality = "must"
  informal = true
  actor    = actor.agent
  summary  = "An agent's work on a request opens with RUN_STARTED."
  span     = "sha256:8aa45ec06e84b2c3ed0a8b3a1304d800c8fe4292f3d96bd470fe889325b28b46"
}

clause "unique_run" {
  source   = source.events
  anchor   = "runstarted"
  modality = "must"
  informal = true
  actor    = actor.agent
  summary  = "Each run has an ID of its own."
  span     = "sha256:8b972887a00de26d3a58a1c1e393d43c976de6e8da0c2f2e9a96e9905c335c37"
}

clause "run_boundaries" {
  source   = source.events
  anchor   = "lifecycle-events"
  modality = "must"
  informal = true
  actor    = actor.agent
  summary  = "A run lies between one RUN_STARTED and one RUN_FINISHED or RUN_ERROR."
  span     = "sha256:045877ba2c8628115bff22bec956dcbe135c3677531c682de7548ba37f8c1d3c"
}

clause "run_ends" {
  source   = source.events
  anchor   = "runfinished"
  modality = "must"
  informal = true
  actor    = actor.agent
  summary  = "No run stops without an event that ends it."
  span     = "sha256:dc5bf27b7cbe1155eaa2ea0d58923403423712c58fd5e174afe401bf58fafde6"
}

clause "nothing_after_error" {
  source   = source.events
  anchor   = "runerror"
  modality = "must"
  informal = true
  actor    = actor.agent
  summary  = "RUN_ERROR is the last event of its run."
  span     = "sha256:086207b545ed6c57b740652b3ee0bcf03991deb6db61c8644b5884a149f22161"
}

clause "finish_names_run" {
  source   = source.event_types
  anchor   = "runfinishedevent"
  modality = "must"
  informal = true
  actor    = actor.agent
  summary  = "RUN_FINISHED carries the IDs of the run that it ends."
  span     = "sha256:bfd0379a684c7b2768338db6fe6b6a1d3335779428faf8dc3c23a7c279a82dbb"
}

clause "outcomes" {
  source   = source.interrupts
  anchor   = "run-outcomes"
  modality = "must"
  informal = true
  actor    = actor.agent
  summary  = "The outcome of a run, if given, is one of a fixed set of variants."
  span     = "sha256:db1693ed0d8a45f2dce55fe34d5c695a88a51949840a99a56ee8e040515e88fb"
}

clause "any_transport" {
  source   = source.architecture
  anchor   = "design-principles"
  modality = "may"
  informal = true
  summary  = "Events can travel by any means, so a transport's own failures are no part of the protocol."
  span     = "sha256:518015b7ae4e2baf85baa7e29efc241d60f0a796607974ff2b7257cd108eff2b"
}
