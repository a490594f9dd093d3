clause "finished_tasks_stay_finished" {
  source   = source.task_guide
  anchor   = "task-immutability"
  modality = "must"
  informal = true
  actor    = actor.server
  summary  = "A task that has ended never runs again."
  span     = "sha256:ab481199eebb7581885ce1487b15a8ece899916f25e6b81d95d00bc936fd9a46"
}

clause "finished_tasks_take_no_subscribers" {
  source   = source.specification
  anchor   = "946-subscribetotask"
  modality = "must"
  informal = true
  actor    = actor.server
  summary  = "To subscribe to a task that has ended is an error."
  span     = "sha256:a91e1667b8b9033bfab25da7e0bcb0038404ed306cc2e378b392b42f85e73164"
}

clause "unknown_tasks_are_not_found" {
  source   = source.specification
  anchor   = "332-error-handling"
  modality = "must"
  actor    = actor.server
  summary  = "What does not exist is refused as not found."
  span     = "sha256:c0a545d1340f8e60db66c153268876fb331686c1c0c8f99f21a02caaf419cc45"
}

clause "messages_name_existing_tasks" {
  source   = source.specification
  anchor   = "342-task-identifier-semantics"
  modality = "must"
  actor    = actor.server
  summary  = "A message to a task that does not exist is refused."
  span     = "sha256:2a8883b05bae741428a5ac2fa529ff6cd2ef2c12c8259988411e5720f40c8221"
}

clause "answers_concern_their_task" {
  source   = source.specification
  anchor   = "313-get-task"
  modality = "must"
  informal = true
  actor    = actor.server
  summary  = "The answer about a task is about that task."
  span     = "sha256:73f7266021c01674cd6fa6adec9b8650361ea8239f063a81ecc4fc521c2ac360"
}

clause "tasks_keep_their_context" {
  source   = source.schema
  anchor   = "/definitions/Task Status Update Event/properties/contextId"
  modality = "must"
  informal = true
  actor    = actor.server
  summary  = "An update names its task's own context."
  span     = "sha256:fbe1042996c7d46c12c3dc5a82adca97aa815ecfcc7c0dc6b77525d2ee61c0a0"
}

clause "given_contexts_are_kept" {
  source   = source.specification
  anchor   = "341-context-identifier-semantics"
  modality = "must"
  actor    = actor.server
  summary  = "An agent keeps the client's context or refuses it, and never swaps it."
  span     = "sha256:bfee37182fdcba1847c14bde2079327f7523a5f8e2948f441bd94e580eb83407"
}

clause "blocking_calls_wait" {
  source   = source.specification
  anchor   = "322-sendmessageconfiguration"
  modality = "must"
  actor    = actor.server
  summary  = "A blocking call returns only when its task has ended or needs the client."
  span     = "sha256:81cb543cab71821fe7955ad1693ab49f0e0f80fa18cf7b8007052104678df225"
}

clause "history_is_limited" {
  source   = source.schema
  anchor   = "/definitions/Get Task Request/properties/historyLength"
  modality = "must"
  actor    = actor.server
  summary  = "A history is no longer than the client asks."
  span     = "sha256:5947b697d6f06545445a057dc5bd6abe669ea0469822ac4ec3125d0d12e34613"
}

clause "list_has_page_token" {
  source   = source.specification
  anchor   = "314-list-tasks"
  modality = "must"
  actor    = actor.server
  summary  = "Every page of tasks has a token for the next, if only an empty one."
  span     = "sha256:ff221c0db4d0fd257ce4bb0b8a4eb02b44641efa9d2d1019c00f650641b6fb39"
}

clause "list_omits_artifacts" {
  source   = source.specification
  anchor   = "314-list-tasks"
  modality = "must"
  actor    = actor.server
  summary  = "A list of tasks has artifacts only on request."
  span     = "sha256:770097eb1ad7747580267252ba5bb17e957093ca1bc01b2d1a711e87b9b50173"
}

clause "streams_begin_with_task" {
  source   = source.specification
  anchor   = "312-send-streaming-message"
  modality = "must"
  actor    = actor.server
  summary  = "A task's stream is the task, and then its updates."
  span     = "sha256:fac4c8f8aaa953d37fab6dabd9758ea951bdad09f2d139aa465199684e221019"
}

clause "subscriptions_begin_with_task" {
  source   = source.specification
  anchor   = "316-subscribe-to-task"
  modality = "must"
  actor    = actor.server
  summary  = "A subscription starts with the task as it stands."
  span     = "sha256:c1850ad2747c644eff737a73aaee625cabd3d600e088133365c2ad23ef8b055b"
}

clause "message_is_whole_reply" {
  source   = source.specification
  anchor   = "312-send-streaming-message"
  modality = "must"
  actor    = actor.server
  summary  = "A stream that answers with a message holds nothing else."
  span     = "sha256:755a0e1019bf4232d70b57abfdd1870daf34a731a45b9db9ed73a886d5e56ebf"
}

clause "streams_end" {
  source   = source.specification
  anchor   = "312-send-streaming-message"
  modality = "must"
  actor    = actor.server
  summary  = "A stream ends with its task."
  span     = "sha256:f7059f9ddf2d2c18bc6c8a3b0d2bb4ee7f1a94a216d91e64be03a810967a01ed"
}

clause "streams_end_on_a_state" {
  source   = source.streaming_guide
  anchor   = "streaming-with-server-sent-events-sse"
  modality = "must"
  informal = true
  actor    = actor.server
  summary  = "A stream runs until its task has ended or needs the client."
  span     = "sha256:d7a3decdde85824917f80e8900d639166514864fb91885630dccc74157c81abb"
}

clause "chunks_extend_an_artifact" {
  source   = source.schema
  anchor   = "/definitions/Task Artifact Update Event/properties/append"
  modality = "should"
  informal = true
  actor    = actor.server
  summary  = "A chunk adds to an artifact that came before."
  span     = "sha256:805481b7875f399d508a18af9dc7cbc9adba044f3e12b3fd984488957da97b7d"
}

clause "last_chunk_is_last" {
  source   = source.schema
  anchor   = "/definitions/Task Artifact Update Event/properties/lastChunk"
  modality = "must"
  informal = true
  actor    = actor.server
  summary  = "Nothing is added to an artifact after its last chunk."
  span     = "sha256:7c65a3c985d303bff99655cc82b8bb71ea30ea09649879b922d3dbac6b39a5a3"
}
