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
  anchor   = "75-server-authorization-responsibilities"
  modality = "not_specified"
  summary  = "Nothing limits what an agent asks of another to what it was asked itself."
}

clause "subtask_cancellation" {
  source   = source.specification
  anchor   = "315-cancel-task"
  modality = "not_specified"
  summary  = "Nothing passes a cancellation on to work that the task has delegated."
}

clause "chain_provenance" {
  source   = source.specification
  anchor   = "134-general-security-best-practices"
  modality = "not_specified"
  summary  = "Nothing tells an agent down the chain, or its log, whom the work is for."
}

clause "guide_trace_requests" {
  source   = source.enterprise_guide
  anchor   = "tracing-observability-and-monitoring"
  modality = "should"
  informal = true
  summary  = "Both ends take part in tracing across services."
  span     = "sha256:b6e9997a20903ad77a4c048597e1256a7ff7be8c4fefc0b65078489914e18a9d"
}

clause "duty_to_ask" {
  source   = source.specification
  anchor   = "76-in-task-authorization"
  modality = "not_specified"
  summary  = "A person's approval is given as an example, and no action is made to wait for it."
}

clause "guide_guard_sensitive_actions" {
  source   = source.enterprise_guide
  anchor   = "authorization"
  modality = "must"
  informal = true
  actor    = actor.server
  summary  = "An agent checks authorization before a sensitive action. Nothing says that a person is asked."
  span     = "sha256:72f96de2b538a3a7d81b38d99c82a3a3ecd278bfe63ecad5e92ec99f00c7d5ad"
}

clause "signal_auth_required" {
  source   = source.specification
  anchor   = "761-in-task-authorization-agent-responsibilities"
  modality = "must"
  actor    = actor.server
  summary  = "An agent that wants authorization from its client pauses the task in the state for that."
  span     = "sha256:3a92564544ad402d065fdae7387272016947c34fae1a6655312e3d3cb2082dc9"
}

clause "explain_auth_required" {
  source   = source.specification
  anchor   = "761-in-task-authorization-agent-responsibilities"
  modality = "must"
  actor    = actor.server
  summary  = "The agent says what it needs, unless that was agreed beforehand."
  span     = "sha256:0295a085d616e1c83d39e98e9040ef95507f02d70abca68f0d8ae6ba0e0cc27d"
}

clause "chain_auth_requests" {
  source   = source.specification
  anchor   = "762-in-task-authorization-client-responsibilities"
  modality = "may"
  informal = true
  actor    = actor.client
  summary  = "An agent can pass a request for authorization up to its own client."
  span     = "sha256:e9e872525c3aeebef51d85e1e8f6ee499bc71bc17bbbe2cea66b70a1ec17f0f6"
}

clause "in_task_credentials_out_of_band" {
  source   = source.specification
  anchor   = "761-in-task-authorization-agent-responsibilities"
  modality = "must"
  actor    = actor.server
  summary  = "Credentials reach the agent outside the protocol, unless the parties have agreed otherwise."
  span     = "sha256:de42ef985143658598301bac88562815b6ad9ed32f9c4e7368e2a8588631219e"
}

clause "bind_in_task_credentials" {
  source   = source.specification
  anchor   = "763-in-task-authorization-security-considerations"
  modality = "should"
  summary  = "A credential that is sent in-band works only for the agent that asked."
  span     = "sha256:a9070b40ef85d0ec5549c21d227deb82ef7fc8696aff1e0c5ec10bfa3ef1d171"
}

clause "in_task_credential_lifetime" {
  source   = source.specification
  anchor   = "763-in-task-authorization-security-considerations"
  modality = "not_specified"
  summary  = "Nothing ends a credential with the task that it was given for."
}
