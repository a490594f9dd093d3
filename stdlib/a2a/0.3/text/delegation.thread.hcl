clause "agents_delegate" {
  source   = source.specification
  anchor   = "11-key-goals-of-a2a"
  modality = "may"
  informal = true
  actor    = actor.client
  summary  = "Agents can hand work to one another."
  span     = "sha256:626d03e5fda6df69b27f5e655d331f728dbe1fdcfe3b45718ab2aca0eb082432"
}

clause "delegation_scope" {
  source   = source.specification
  anchor   = "46-authorization"
  modality = "not_specified"
  summary  = "Nothing limits what an agent asks of another to what it was asked itself."
}

clause "subtask_cancellation" {
  source   = source.specification
  anchor   = "74-taskscancel"
  modality = "not_specified"
  summary  = "Nothing passes a cancellation on to work that the task has delegated."
}

clause "duty_to_ask" {
  source   = source.specification
  anchor   = "45-in-task-authentication-secondary-credentials"
  modality = "not_specified"
  summary  = "No action is made to wait for a person's approval."
}

clause "guide_guard_sensitive_actions" {
  source   = source.enterprise_guide
  anchor   = "3-authorization"
  modality = "must"
  actor    = actor.server
  summary  = "An agent checks authorization before a sensitive action. Nothing says that a person is asked."
  span     = "sha256:9072fa62a0160f944eea59dd3fe31d87e2c72c441e7e190333c0ceaa48bde26b"
}

clause "signal_auth_required" {
  source   = source.specification
  anchor   = "45-in-task-authentication-secondary-credentials"
  modality = "should"
  actor    = actor.server
  summary  = "An agent that needs a further credential pauses the task as auth-required."
  span     = "sha256:e4759cd67fbb978501fb2721c3e1958a124f737eab380867931d0dd886162d86"
}

# The guide and signal_auth_required name different states. The specification ranks higher, and the model follows it.
clause "guide_signal_input_required" {
  source      = source.enterprise_guide
  anchor      = "2-authentication"
  modality    = "should"
  informal    = true
  actor       = actor.server
  summary     = "An agent that needs a further credential pauses the task as input-required."
  span        = "sha256:72af7e8297dfda87a4eef2a09824e9f7cec94b14e55abf1ee436d662df41f8bf"
  contradicts = [clause.signal_auth_required]
}

clause "explain_auth_required" {
  source   = source.specification
  anchor   = "45-in-task-authentication-secondary-credentials"
  modality = "should"
  actor    = actor.server
  summary  = "The agent says what it needs."
  span     = "sha256:8f59cc2b82e17c12d71fc116999497f6d5f38f099c174c08c2fbeef1c89e10e8"
}

clause "in_task_credentials_in_messages" {
  source   = source.specification
  anchor   = "45-in-task-authentication-secondary-credentials"
  modality = "may"
  informal = true
  actor    = actor.client
  summary  = "The client gets the further credential elsewhere, and sends it in its next message."
  span     = "sha256:42881b1915c6de1778e32a4fea42eb44c2cc050122e9e948857ecf0cb69d7642"
}

clause "in_task_credential_binding" {
  source   = source.specification
  anchor   = "45-in-task-authentication-secondary-credentials"
  modality = "not_specified"
  summary  = "Nothing ties a further credential to the agent that asked for it."
}

clause "in_task_credential_lifetime" {
  source   = source.specification
  anchor   = "45-in-task-authentication-secondary-credentials"
  modality = "not_specified"
  summary  = "Nothing ends a credential with the task that it was given for."
}
