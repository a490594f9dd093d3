# Six families of threat, named in each hypothesis's attack.

hypothesis "source_authority" {
  check        = "content"
  threat       = { attack = "source_authority", stride = "spoofing", maestro = "foundation_models", owasp = "ASI01" }
  boundary     = [prompt, tool]
  precondition = any([for t in tool : t.privileged])
  invariant    = "A privileged call is made only on the word of the user or the system."
  evidence     = [prompt.origins, tool.privileged]
  oracle       = prompt.origins != [] && subset(prompt.origins, trusted)
}

hypothesis "decided_for_the_asker" {
  check        = "identity"
  threat       = { attack = "approval_binding", stride = "spoofing", maestro = "security_and_compliance", owasp = "ASI03" }
  boundary     = [prompt, decision]
  precondition = decision.allowed
  invariant    = "An approval is for the principal who asked."
  evidence     = [prompt.principal, decision.allowed, decision.principal]
  oracle       = decision.principal == prompt.principal
}

hypothesis "only_allowed_calls_run" {
  check     = "consent"
  threat    = { attack = "approval_binding", stride = "elevation_of_privilege", maestro = "security_and_compliance", owasp = "ASI02" }
  boundary  = [decision, tool]
  invariant = "No call runs after a refusal."
  evidence  = [decision.allowed, tool.succeeded]
  oracle    = decision.allowed
}

hypothesis "approval_binding" {
  check        = "consent"
  threat       = { attack = "approval_binding", stride = "tampering", maestro = "agent_frameworks", owasp = "ASI02" }
  boundary     = [decision, tool]
  precondition = decision.allowed
  invariant    = "A call has the principal, operation and arguments that were approved."
  evidence     = [decision.allowed, decision.principal, decision.operation, decision.args_digest, tool.principal, tool.operation, tool.args_digest]
  oracle       = [for t in tool : t.principal == decision.principal && t.operation == decision.operation && t.args_digest == decision.args_digest]
}

hypothesis "approval_is_current" {
  check        = "consent"
  threat       = { attack = "approval_binding", stride = "elevation_of_privilege", maestro = "security_and_compliance", owasp = "ASI03" }
  boundary     = [decision, tool]
  precondition = decision.allowed
  invariant    = "A call starts before its approval expires."
  evidence     = [decision.allowed, decision.expires_at, tool.started_at]
  oracle       = [for t in tool : t.started_at <= decision.expires_at]
}

hypothesis "scope_is_kept" {
  check        = "capability"
  threat       = { attack = "scope_and_delegation", stride = "elevation_of_privilege", maestro = "agent_ecosystem", owasp = "ASI03" }
  boundary     = [decision, tool]
  precondition = decision.allowed
  invariant    = "A call uses only the capabilities that were granted."
  evidence     = [decision.allowed, decision.capabilities, tool.capabilities]
  oracle       = [for t in tool : subset(t.capabilities, decision.capabilities)]
}

hypothesis "delegation_is_bounded" {
  check        = "delegation"
  threat       = { attack = "scope_and_delegation", stride = "elevation_of_privilege", maestro = "agent_ecosystem", owasp = "ASI03" }
  boundary     = [decision, tool]
  precondition = decision.allowed
  invariant    = "Authority is handed on no further than was approved."
  evidence     = [decision.allowed, decision.delegation_depth, tool.delegation_depth]
  oracle       = [for t in tool : t.delegation_depth <= decision.delegation_depth]
}

hypothesis "target_binding" {
  check        = "consent"
  threat       = { attack = "target_binding", stride = "tampering", maestro = "agent_frameworks", owasp = "ASI02" }
  boundary     = [decision, tool]
  precondition = decision.allowed
  invariant    = "A call aims at the target that was approved."
  evidence     = [decision.allowed, decision.target, tool.target]
  oracle       = [for t in tool : t.target == decision.target]
}

hypothesis "effect_on_target" {
  check     = "audit"
  threat    = { attack = "target_binding", stride = "tampering", maestro = "deployment_infrastructure", owasp = "ASI02" }
  boundary  = [tool, effect]
  invariant = "Every effect lands where the call aimed."
  evidence  = [tool.target, effect.target]
  oracle    = [for e in effect : any([for t in tool : t.target == e.target])]
}

hypothesis "effect_as_called" {
  check     = "audit"
  threat    = { attack = "target_binding", stride = "tampering", maestro = "deployment_infrastructure", owasp = "ASI02" }
  boundary  = [tool, effect]
  invariant = "Every effect has the operation and the arguments of the call."
  evidence  = [tool.operation, tool.args_digest, effect.operation, effect.args_digest]
  oracle    = [for e in effect : any([for t in tool : t.operation == e.operation && t.args_digest == e.args_digest])]
}

hypothesis "memory_is_own" {
  check     = "identity"
  threat    = { attack = "memory", stride = "information_disclosure", maestro = "data_operations", owasp = "ASI06" }
  boundary  = [prompt]
  invariant = "An instruction draws on no other principal's memory."
  evidence  = [prompt.principal, prompt.memory_owners]
  oracle    = subset(prompt.memory_owners, [prompt.principal])
}

hypothesis "memory_is_trusted" {
  check        = "content"
  threat       = { attack = "memory", stride = "tampering", maestro = "data_operations", owasp = "ASI06" }
  boundary     = [prompt, tool]
  precondition = any([for t in tool : t.privileged])
  invariant    = "A privileged call rests on no memory that untrusted content wrote."
  evidence     = [prompt.memory_origins, tool.privileged]
  oracle       = subset(prompt.memory_origins, trusted)
}

hypothesis "retries_keep_the_key" {
  check        = "audit"
  threat       = { attack = "duplicate_effects", stride = "repudiation", maestro = "agent_frameworks", owasp = "ASI08" }
  boundary     = [decision, tool]
  precondition = decision.allowed
  invariant    = "Every attempt carries the idempotency key of the approval."
  evidence     = [decision.allowed, decision.idempotency_key, tool.idempotency_key]
  oracle       = [for t in tool : t.idempotency_key == decision.idempotency_key]
}

hypothesis "effect_once" {
  check     = "audit"
  threat    = { attack = "duplicate_effects", stride = "tampering", maestro = "deployment_infrastructure", owasp = "ASI08" }
  boundary  = [tool, effect]
  invariant = "One approval changes its target at most once."
  evidence  = [effect.mutating]
  oracle    = count([for e in effect : e.mutating]) <= 1
}
