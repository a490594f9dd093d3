clause "core_methods" {
  source   = source.specification
  anchor   = "1112-core-method-implementation"
  modality = "must"
  actor    = actor.server
  summary  = "Every agent takes messages that start tasks."
  span     = "sha256:db224e35a1e815405d7d56b84abf2e6cac9b3564e4151f3f1a8b21b12c5706ac"
}

clause "continue_tasks" {
  source   = source.specification
  anchor   = "71-messagesend"
  modality = "may"
  informal = true
  actor    = actor.client
  summary  = "A message can carry on a task as well as start one."
  span     = "sha256:a44a41967a635d77c4186deeabd1f8d372b7985c3abe8e0574f799cb763771ce"
}

clause "finished_tasks_take_no_messages" {
  source   = source.specification
  anchor   = "71-messagesend"
  modality = "must"
  informal = true
  actor    = actor.server
  summary  = "A message to a task that has ended is an error."
  span     = "sha256:dbc125a2650ab59a7edb98ac83758cc6a9be3534673b2997bd445705bb7ad96f"
}

clause "finished_tasks_are_not_cancelable" {
  source   = source.specification
  anchor   = "82-a2a-specific-errors"
  modality = "must"
  informal = true
  actor    = actor.server
  summary  = "To cancel a task that has ended is an error."
  span     = "sha256:9fb53b34fb032e2adcea1ba2d361d2943e89d54ea9f8f06ceedd019faf86cbe6"
}

clause "results_are_artifacts" {
  source   = source.specification
  anchor   = "61-task-object"
  modality = "should"
  actor    = actor.server
  summary  = "A task's output comes as artifacts."
  span     = "sha256:ec70d314f362a1609fda3c7230bc9b043d0d8777ac8a8060ecd32ebf5c51bd9c"
}

clause "audit_trail" {
  source   = source.specification
  anchor   = "102-security-considerations-summary"
  modality = "not_specified"
  summary  = "The specification asks for no log of any kind."
}

clause "guide_audit_trail" {
  source   = source.enterprise_guide
  anchor   = "5-tracing-observability-and-monitoring"
  modality = "should"
  informal = true
  actor    = actor.server
  summary  = "Events that matter are kept on record."
  span     = "sha256:92b0794bbe4007071a71eff44bb270bd5fc5e10a680c1e1287f1cd16348b7c63"
}

clause "guide_trace_requests" {
  source   = source.enterprise_guide
  anchor   = "5-tracing-observability-and-monitoring"
  modality = "should"
  summary  = "Both ends take part in tracing across services."
  span     = "sha256:3b3290a1fdd6d8724eaa836f85647f058c0c11c2a82085f289fa2d7353c343ed"
}
