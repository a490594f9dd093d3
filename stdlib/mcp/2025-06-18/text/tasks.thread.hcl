clause "tasks_only_if_declared" {
  source   = source.lifecycle
  anchor   = "capability-negotiation"
  modality = "not_specified"
  summary  = "This revision has no tasks."
}

clause "tool_tasks_only_if_declared" {
  source   = source.lifecycle
  anchor   = "capability-negotiation"
  modality = "not_specified"
  summary  = "This revision has no tasks."
}

clause "tool_forbids_task" {
  source   = source.lifecycle
  anchor   = "capability-negotiation"
  modality = "not_specified"
  summary  = "This revision has no tasks."
}

clause "tool_requires_task" {
  source   = source.lifecycle
  anchor   = "capability-negotiation"
  modality = "not_specified"
  summary  = "This revision has no tasks."
}

clause "ignore_undeclared_task" {
  source   = source.lifecycle
  anchor   = "capability-negotiation"
  modality = "not_specified"
  summary  = "This revision has no tasks."
}

clause "fresh_task_id" {
  source   = source.lifecycle
  anchor   = "capability-negotiation"
  modality = "not_specified"
  summary  = "This revision has no tasks."
}

clause "task_starts_working" {
  source   = source.lifecycle
  anchor   = "capability-negotiation"
  modality = "not_specified"
  summary  = "This revision has no tasks."
}

clause "task_end_is_final" {
  source   = source.lifecycle
  anchor   = "capability-negotiation"
  modality = "not_specified"
  summary  = "This revision has no tasks."
}

clause "task_named_by_request" {
  source   = source.lifecycle
  anchor   = "capability-negotiation"
  modality = "not_specified"
  summary  = "This revision has no tasks."
}

clause "task_result_names_task" {
  source   = source.lifecycle
  anchor   = "capability-negotiation"
  modality = "not_specified"
  summary  = "This revision has no tasks."
}

clause "refuse_late_task_cancel" {
  source   = source.lifecycle
  anchor   = "capability-negotiation"
  modality = "not_specified"
  summary  = "This revision has no tasks."
}

clause "cancel_task_before_answer" {
  source   = source.lifecycle
  anchor   = "capability-negotiation"
  modality = "not_specified"
  summary  = "This revision has no tasks."
}
