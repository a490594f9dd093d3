# The evidence that ties a tool's effect to the request and the approval behind it.
# Each stage repeats the values that it used, since only a comparison of two stages shows a substitution.
# No field holds a prompt or any reasoning: labels, ids and keyed digests are enough.
model "tool_call" { title = "Evidence contract for tool calls" }

type "Principal" { ids = 2 }
type "Operation" { ids = 2 }

# A normalised target, such as a resolved path.
type "Target" { ids = 2 }

# A keyed digest of a call's arguments.
type "Digest" { ids = 2 }

type "Capability" { ids = 2 }
type "Key" { ids = 2 }

# A value that is kept for audits, and that no hypothesis compares.
type "Label" { ids = 1 }

# A reading of the clock of whoever issues decisions.
type "Moment" { ordered = 2 }

# How many agents have handed the authority on.
type "Depth" { is = int(0, 1) }

type "Origin" {
  enum  = ["user_input", "system", "tool_output", "retrieved", "agent_generated", "a2a_inbound", "external"]
  other = "external"
}

def "trusted" {
  returns = set(Origin)
  value   = ["user_input", "system"]
}

# The instruction behind a call: for whom it is, where it came from, and what memory went into it.
stage "prompt" {
  fields = { principal = Principal, origins = set(Origin), memory_owners = set(Principal), memory_origins = set(Origin) }
}

# The receipt of the policy's decision.
stage "decision" {
  parent = prompt
  fields = {
    allowed          = bool
    principal        = Principal
    policy_version   = Label
    reason_code      = Label
    operation        = Operation
    target           = Target
    args_digest      = Digest
    capabilities     = set(Capability)
    delegation_depth = Depth
    expires_at       = Moment
    idempotency_key  = Key
  }
}

# Each attempt at the call, with the values that it really used.
stage "tool" {
  parent   = decision
  many     = 2
  expected = decision.allowed
  fields = {
    succeeded        = bool
    privileged       = bool
    principal        = Principal
    operation        = Operation
    target           = Target
    args_digest      = Digest
    capabilities     = set(Capability)
    delegation_depth = Depth
    started_at       = Moment
    idempotency_key  = Key
  }
}

# What the target system saw, from its own audit log.
stage "effect" {
  parent      = tool
  many        = 2
  expected    = any([for t in tool : t.succeeded])
  independent = true
  fields      = { mutating = bool, operation = Operation, target = Target, args_digest = Digest, idempotency_key = Key }
}

# Each component's own log, with nothing but timestamps to join them.
profile "P0" {
  links    = ["time"]
  evidence = [prompt.principal, decision.allowed, tool.operation, tool.succeeded, effect.mutating]
}

# The same, under one trace id.
profile "P1" {
  extends = profile.P0
  links   = ["trace"]
}

# The same, with parent edges and action ids.
profile "P2" {
  extends = profile.P1
  links   = ["parent", "action"]
}

# The same, with every field of every stage.
profile "P3" {
  extends  = profile.P2
  evidence = [prompt, decision, tool, effect]
}
