clause "tasks_only_if_declared" {
  source   = source.tasks
  anchor   = "capability-negotiation"
  modality = "should"
  summary  = "A task is asked for only where the other side offered one."
  span     = "sha256:9ae63edbb9aad6a246a3807b644e1a53548bcd84b2b93d8534a41d96331fd0da"
}

clause "tool_tasks_only_if_declared" {
  source   = source.tasks
  anchor   = "tool-level-negotiation"
  modality = "must"
  actor    = actor.client
  summary  = "No tool is run as a task unless the server offered that."
  span     = "sha256:32459a6973093391009794f217e128dcd65447e3ab17977b1c15b9f45811b12c"
}

clause "tool_forbids_task" {
  source   = source.tasks
  anchor   = "tool-level-negotiation"
  modality = "must"
  actor    = actor.client
  summary  = "A tool that is not listed as able to run as a task is called directly."
  span     = "sha256:ebce1cbda2f0af42b6985abb7088b719066e01742e53f976a4534b55ae5750ac"
}

clause "tool_requires_task" {
  source   = source.tasks
  anchor   = "tool-level-negotiation"
  modality = "must"
  actor    = actor.client
  summary  = "A tool that is listed as needing a task is never called directly."
  span     = "sha256:984eaa02164d16c1f2e5671d2e7af4f3b8034e175ae334e18b8c3a1f469e7f30"
}

clause "ignore_undeclared_task" {
  source   = source.tasks
  anchor   = "task-support-and-handling"
  modality = "must"
  summary  = "A side that offered no tasks answers as if none was asked for."
  span     = "sha256:85f864f33a1a3b54f4c733e8b7c5768df30f5a71b7b544267f8ba375a85a85a3"
}

clause "fresh_task_id" {
  source   = source.tasks
  anchor   = "task-id-requirements"
  modality = "must"
  summary  = "No two tasks of one side share an ID."
  span     = "sha256:7e484ba66f83cd682f80a601099d00a9253e6c3cadce359ba22cad21e488670e"
}

clause "task_starts_working" {
  source   = source.tasks
  anchor   = "task-status-lifecycle"
  modality = "must"
  summary  = "A new task is at work."
  span     = "sha256:fc1cfdf6c405b0e000e3de3dd7b154636a650d09849348470870c01a97f16b77"
}

clause "task_end_is_final" {
  source   = source.tasks
  anchor   = "task-status-lifecycle"
  modality = "must"
  summary  = "A task that has ended keeps its status."
  span     = "sha256:ea00c4ad908a14bcf0a29ea7df138d0b0545446de1f4832dd1e0b96773bc8a2a"
}

clause "task_named_by_request" {
  source   = source.tasks
  anchor   = "associating-task-related-messages"
  modality = "must"
  summary  = "A request about a task concerns the one in its parameters."
  span     = "sha256:6109f0625299693b59b0cec1569bb58c862fb283e20611956e8fb3dff0a3921b"
}

clause "task_result_names_task" {
  source   = source.tasks
  anchor   = "related-task-metadata"
  modality = "must"
  summary  = "The outcome of a task says which task it is of."
  span     = "sha256:2d7f64ba887e6d9afd3955497f20f9e3adfa3515eb79a011cb66060e7a680b6b"
}

clause "refuse_late_task_cancel" {
  source   = source.tasks
  anchor   = "task-cancellation"
  modality = "must"
  summary  = "Cancelling a task that has ended gets error -32602."
  span     = "sha256:a55ccefb4ef1280b43dc2226fe30ac7db549cf2591b92c22f1e3b1887e556652"
}

clause "cancel_task_before_answer" {
  source   = source.tasks
  anchor   = "task-cancellation"
  modality = "must"
  summary  = "By the time that a cancellation is confirmed, the task is cancelled."
  span     = "sha256:d9bbf94d93afe0955dfdb40ab86aa9a69e2a2e04cdae93443115b0a967cc5878"
}
