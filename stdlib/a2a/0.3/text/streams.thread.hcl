clause "finished_tasks_stay_finished" {
  source   = source.specification
  anchor   = "61-task-object"
  modality = "must"
  informal = true
  actor    = actor.server
  summary  = "A task that has ended never runs again."
  span     = "sha256:3b3a907aa917d88680eedb4f8f6459f57565713e28ca08e47c6c52aaadd87a20"
}

clause "finished_tasks_take_no_subscribers" {
  source   = source.specification
  anchor   = "79-tasksresubscribe"
  modality = "not_specified"
  summary  = "No answer is laid down for a subscription to a task that has ended."
}

clause "unique_task_ids" {
  source   = source.schema
  anchor   = "/definitions/Task/properties/id"
  modality = "must"
  informal = true
  actor    = actor.server
  summary  = "No two tasks get the same ID."
  span     = "sha256:9eb49de81466b0af67fc7676912cb5463c199c4daa6ece9a652238e883bfd601"
}

clause "unknown_tasks_are_not_found" {
  source   = source.specification
  anchor   = "82-a2a-specific-errors"
  modality = "should"
  informal = true
  actor    = actor.server
  summary  = "There is an error for a task that does not exist."
  span     = "sha256:6f947b0f2df971ff7160e62bedb9fc7d8821034f1f82f8909e53eaed2d71c1f8"
}

clause "messages_name_existing_tasks" {
  source   = source.specification
  anchor   = "71-messagesend"
  modality = "not_specified"
  summary  = "No answer is laid down for a message to an unknown task."
}

clause "refuse_wrong_context" {
  source   = source.specification
  anchor   = "71-messagesend"
  modality = "not_specified"
  summary  = "No answer is laid down for a message that names a task under another context."
}

clause "answers_concern_their_task" {
  source   = source.specification
  anchor   = "73-tasksget"
  modality = "must"
  informal = true
  actor    = actor.server
  summary  = "The answer about a task is about that task."
  span     = "sha256:255d8e423e960b91118163441b470058f467fad794c6d8bcab1c3552ff63e2aa"
}

clause "tasks_keep_their_context" {
  source   = source.schema
  anchor   = "/definitions/TaskStatusUpdateEvent/properties/contextId"
  modality = "must"
  informal = true
  actor    = actor.server
  summary  = "An update names its task's own context."
  span     = "sha256:077c4a0ca1f04d5694df5f6a6fe1b5ab20ceaf891ad8f71a18681289f043e10d"
}

clause "given_contexts_are_kept" {
  source   = source.specification
  anchor   = "64-message-object"
  modality = "not_specified"
  summary  = "Nothing binds an agent to the context that a client gives."
}

clause "blocking_calls_wait" {
  source   = source.specification
  anchor   = "711-messagesendparams-object"
  modality = "not_specified"
  summary  = "A client can say that it will wait, but the agent need not let it."
}

clause "history_is_limited" {
  source   = source.schema
  anchor   = "/definitions/TaskQueryParams/properties/historyLength"
  modality = "must"
  informal = true
  actor    = actor.server
  summary  = "A history is no longer than the client asks."
  span     = "sha256:62288cd09a6d1d494ba3d9391e4fcd5ddd391ec4632d37d78383969d0e338bb7"
}

clause "streams_begin_with_task" {
  source   = source.specification
  anchor   = "72-messagestream"
  modality = "not_specified"
  summary  = "A stream may begin with any kind of event."
}

clause "subscriptions_begin_with_task" {
  source   = source.specification
  anchor   = "79-tasksresubscribe"
  modality = "not_specified"
  summary  = "A subscription may begin with any kind of event, missed ones too."
}

clause "message_is_whole_reply" {
  source   = source.task_guide
  anchor   = "life-of-a-task"
  modality = "must"
  informal = true
  actor    = actor.server
  summary  = "Nothing follows a message that stands in place of a task."
  span     = "sha256:a084381fa93575ab054bdb0ac25b93f2be5f18301a541980479ffa9872be8fbc"
}

clause "streams_end" {
  source   = source.schema
  anchor   = "/definitions/TaskStatusUpdateEvent/properties/final"
  modality = "must"
  informal = true
  actor    = actor.server
  summary  = "Nothing follows an update that is marked final."
  span     = "sha256:06848846ce60cbf5e7d0301e44a0ec09b9e4badaa7eebe80e632f5ddbbe8d064"
}

clause "streams_end_on_a_state" {
  source   = source.streaming_guide
  anchor   = "1-streaming-with-server-sent-events-sse"
  modality = "must"
  informal = true
  actor    = actor.server
  summary  = "A stream runs until an update that is marked final."
  span     = "sha256:2197f36ddc2f2431a9e84bc65a24a109d8a101fdcec3ab34e98367df014a3320"
}

clause "chunks_extend_an_artifact" {
  source   = source.schema
  anchor   = "/definitions/TaskArtifactUpdateEvent/properties/append"
  modality = "should"
  informal = true
  actor    = actor.server
  summary  = "A chunk adds to an artifact that came before."
  span     = "sha256:805481b7875f399d508a18af9dc7cbc9adba044f3e12b3fd984488957da97b7d"
}

clause "last_chunk_is_last" {
  source   = source.schema
  anchor   = "/definitions/TaskArtifactUpdateEvent/properties/lastChunk"
  modality = "must"
  informal = true
  actor    = actor.server
  summary  = "Nothing is added to an artifact after its last chunk."
  span     = "sha256:7c65a3c985d303bff99655cc82b8bb71ea30ea09649879b922d3dbac6b39a5a3"
}
