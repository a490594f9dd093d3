clause "create_tasks" {
  source   = source.specification
  anchor   = "311-send-message"
  modality = "may"
  actor    = actor.server
  summary  = "A message can start a task."
  span     = "sha256:e4d4d89db756aecd87e7abc91b51e01336de2dac0f9f9dd61653e61df6ef0bd4"
}

clause "unique_task_ids" {
  source   = source.specification
  anchor   = "342-task-identifier-semantics"
  modality = "must"
  actor    = actor.server
  summary  = "No two tasks get the same ID."
  span     = "sha256:48e80c123d161d6234b7603179a918eab0a69d3178fda29242e4ad1fcdecafb1"
}

clause "continue_tasks" {
  source   = source.specification
  anchor   = "333-asynchronous-processing"
  modality = "may"
  actor    = actor.server
  summary  = "A task that has not ended can take more messages."
  span     = "sha256:67a82d76f1f6db40da392dafb25eb6fcf5b275a1217b2dd20f52da88f39872b4"
}

clause "finished_tasks_take_no_messages" {
  source   = source.specification
  anchor   = "311-send-message"
  modality = "must"
  informal = true
  actor    = actor.server
  summary  = "A message to a task that has ended is an error."
  span     = "sha256:02d8fb0a4db7b84d30bcfb44c371625f67bcf80af72465cd2b59fa78c41c03f5"
}

clause "finished_tasks_are_not_cancelable" {
  source   = source.specification
  anchor   = "315-cancel-task"
  modality = "must"
  informal = true
  actor    = actor.server
  summary  = "To cancel a task that has ended is an error."
  span     = "sha256:4ff82ac479f9c28ad3089de09add3114ecc3d6d8fae2be9794bc2d4f268b0ecf"
}

clause "results_are_artifacts" {
  source   = source.specification
  anchor   = "37-messages-and-artifacts"
  modality = "should"
  actor    = actor.server
  summary  = "A task's output comes as artifacts."
  span     = "sha256:4aa9c120961698ba36e43e1b35683863d7097f8f6d41c3d77d255978289868e8"
}

clause "audit_trail" {
  source   = source.specification
  anchor   = "134-general-security-best-practices"
  modality = "should"
  actor    = actor.server
  summary  = "An agent keeps a record of sensitive work."
  span     = "sha256:eeffc4802e8ed771b830ae663048e52defe6ae318c625f1372682d63fdd864ea"
}

clause "log_security_events" {
  source   = source.specification
  anchor   = "134-general-security-best-practices"
  modality = "should"
  actor    = actor.server
  summary  = "An agent records failed logins, denials and suspect requests."
  span     = "sha256:2fe11880788bc65a9d4fc6ea61f27383e8cc544d379abd26dabebc73923b0a75"
}

clause "keep_secrets_out_of_logs" {
  source   = source.specification
  anchor   = "134-general-security-best-practices"
  modality = "must"
  actor    = actor.server
  summary  = "Secrets and personal data stay out of logs, unless they are needed and protected."
  span     = "sha256:602bc9b0aca95011e69e5b7288ef208bf8184e46805bcaa2a226dba93c3f3512"
}
