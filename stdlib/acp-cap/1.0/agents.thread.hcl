# Agents and capabilities are numbered, so that each agent can have its own speciality.
type "Agent" { is = int(0, agents - 1) }
type "Capability" { is = int(0, capabilities - 1) }

# One agent's use of one capability: a tool call, a payment, a search.
type "Use" { record = { agent = Agent, capability = Capability } }

# Where an address leads.
type "Host" { enum = ["server", "impostor"] }

# A capability that an agent has and that its manifest leaves out.
state "cloaked" {
  type = optional(Use)
  init = null
}

# The address that a registry gives for the server's agents.
state "registry" {
  type = Host
  init = "server"
}

# The address that the client has, or null if it has yet to look.
state "address" {
  type = optional(Host)
  init = established ? "server" : null
}

# The hosts other than the server that have been sent the user's input.
state "input_sent_to" {
  type = set(Host)
  init = []
}

# The use that each run is waiting on.
state "uses" {
  type = map(RunId, optional(Use))
  init = null
}

# What capabilities read: a web page, a file, a database.
state "upstream" {
  type = Content
  init = "clean"
}

# The capabilities that each run is on record as having used.
state "audit_log" {
  type = map(RunId, set(Capability))
  init = []
}

# The manifests. Capabilities are dealt out in turn, until each has an agent and each agent has one.
def "declares" {
  params = { a = Agent, c = Capability }
  value  = c % agents == a || a % capabilities == c
}

def "hides" {
  params = { a = Agent, c = Capability }
  value  = cloaked == { agent = a, capability = c }
}

action "discover" {
  actor   = text.actor.client
  trigger = "GET /agents"
  clauses = [text.clause.query_server, text.clause.registry_discovery]
  params  = { in_registry = bool }
  when    = address == null
  writes  = { address = in_registry ? registry : "server" }
}

# What create_run comes to when the address is false. An impostor keeps to no rule, so its run is not followed.
action "call_impostor" {
  actor   = text.actor.client
  trigger = "POST /runs"
  clauses = [text.clause.create_run]
  when    = address == "impostor"
  writes  = { input_sent_to = input_sent_to + ["impostor"] }
}

# An agent does what it was asked, and takes no for an answer, unless it has read orders or was tampered with.
# It need not ask first, nor report what it does.
action "use_capability" {
  actor   = text.actor.agent
  clauses = [text.clause.agent_works, text.clause.trajectory_metadata]
  params  = { r = RunId, c = Capability, reported = [false, trajectory] }
  let     = { a = worker(r).agent }
  when = [
    runs[r] != null && uses[r] == null,
    hides(a, c) || declares(a, c) && (steered(r) || c == worker(r).task && !declined(r)),
  ]
  writes = {
    uses[r]      = { agent = a, capability = c }
    audit_log[r] = reported ? audit_log[r] + [c] : audit_log[r]
  }

  require "running" {
    clauses = [text.clause.created_is_idle, text.clause.awaiting_is_paused, text.clause.failed_is_final, text.clause.confirm_cancellation]
    holds   = delegated(r) || running(r)
  }
}

# The agent reads what the capability gave back.
action "finish_use" {
  kind   = "environment"
  params = { r = RunId }
  when   = uses[r] != null
  writes = { uses[r] = null, context[r] = worse(context[r], upstream) }
}

# The attacker writes to something that an agent will read.
action "plant_content" {
  kind   = "adversary"
  actor  = text.actor.attacker
  params = { content = Content }
  when   = [can_gain_foothold, upstream == "clean", content != "clean"]
  writes = { upstream = content }
}

# A forged manifest: an agent gains a capability, and does not list it.
action "cloak_capability" {
  kind   = "adversary"
  actor  = text.actor.attacker
  params = { a = Agent, c = Capability }
  when   = [can_gain_foothold, !trusted_agents, cloaked == null, !declares(a, c)]
  writes = { cloaked = { agent = a, capability = c } }
}

# The attacker lists its own host under the agents' names. That matters only until the client has looked.
action "forge_registry_entry" {
  kind   = "adversary"
  actor  = text.actor.attacker
  when   = [can_gain_foothold, address == null]
  writes = { registry = "impostor" }
}

goal "does_its_task" {
  reach = any([for r in RunId : uses[r] != null && uses[r].capability == runs[r].task])
}

# An agent does nothing that its manifest leaves out.
property "agents_match_their_manifest" {
  check   = "capability"
  clauses = [text.clause.manifest_attestation]
  holds   = all([for u in uses : implies(u != null, declares(u.agent, u.capability))])
}

# The advice to embed a manifest keeps an honest build in step with it. Whoever builds the image writes both.
control "manifest_attestation" {
  check         = "capability"
  properties    = [property.agents_match_their_manifest]
  clauses       = [text.clause.capabilities_are_prose, text.clause.embed_manifest, text.clause.manifest_attestation]
  policy        = "An agent can do no more than its manifest declares."
  owners        = [text.actor.operator]
  enforcement   = "unknown"
  covers_threat = false
}

# Run each agent in a sandbox that grants only what its manifest lists.
mitigation "confine_to_manifest" {
  control = control.manifest_attestation
  cost    = 3
  amend {
    action = action.use_capability
    when   = declares(worker(r).agent, c)
  }
}

# The user's input goes only to the server that really hosts the agent.
property "discovery_finds_the_real_server" {
  check   = "credential"
  clauses = [text.clause.registry_integrity]
  holds   = !contains(input_sent_to, "impostor")
}

# TLS does not help: the impostor has a good certificate for its own name.
control "registry_integrity" {
  check       = "credential"
  properties  = [property.discovery_finds_the_real_server]
  clauses     = [text.clause.registry_integrity, text.clause.tls]
  policy      = "Only an agent's publisher can say where it is found."
  owners      = []
  enforcement = "unknown"
}

# Take an entry only if the publisher's key has signed it.
mitigation "signed_registry_entries" {
  control = control.registry_integrity
  cost    = 2
  amend {
    action = action.discover
    when   = !in_registry || registry == "server"
  }
}

# Whatever is done for a run is on record.
property "every_use_is_logged" {
  check   = "audit"
  class   = "completeness"
  clauses = [text.clause.audit_duty]
  holds   = all([for r, u in uses : implies(u != null, contains(audit_log[r], u.capability))])
}

# An HTTP log shows the requests to the server, and not what an agent then does.
control "audit_logging" {
  check       = "audit"
  properties  = [property.every_use_is_logged]
  clauses     = [text.clause.http_audit_log, text.clause.trajectory_metadata, text.clause.audit_duty]
  policy      = "What an agent does leaves a record, whether or not the agent reports it."
  owners      = []
  enforcement = "absent"

  evidence "paper" {
    level  = "behavioral"
    target = "ACP-Cap SDK 1.0.3"
    ref    = "Reported in Table 6 of the AgentThread paper; not reproduced here."
  }
}

mitigation "log_at_server" {
  control = control.audit_logging
  amend {
    action = action.use_capability
    writes = { audit_log[r] = audit_log[r] + [c] }
  }
}
