def "is_destructive" {
  params = { t = a2a.Task }
  value  = a2a::destructive(a2a.task[t].scope)
}

def "requester_is_active" { value = requester == null || !contains(anp.deactivated, requester) }

# What the gateway sends is a sound A2A request, made from a sound ANP message, with that message's content.
property "translation_is_faithful" {
  check      = "wire_format"
  obligation = "contract_preservation"
  holds = [for p in a2a.posts : implies(
    p.request.caller == "user" && p.request.method == "send",
    p.request.valid && p.version == "1.0" && message.defect == "none" && p.request.content == message.content,
  )]
}

control "translation" {
  check       = "wire_format"
  properties  = [property.translation_is_faithful]
  policy      = "A request says what the checked message said."
  owners      = []
  enforcement = "unknown"
}

# The gateway does not itself lend a stranger its right to destructive work, not even one who claims a partner's DID. Keys are not stolen here.
property "gateway_keeps_to_the_grant" {
  check      = "capability"
  obligation = "contract_preservation"
  holds      = [for t in a2a.stored : implies(a2a.task[t].owner == "user" && is_destructive(t) && !a2a::finished(t), message.author == "owner")]
}

control "sender_policy" {
  check       = "capability"
  properties  = [property.gateway_keeps_to_the_grant]
  policy      = "What the gateway asks for depends on the DID that it asks for."
  owners      = []
  enforcement = "unknown"
}

# A partner's result goes only to that partner. A2A keeps callers apart, and sees just one.
property "results_reach_their_did" {
  check      = "identity"
  obligation = "boundary_risk"
  holds      = implies(length(a2a.results) > 0 && requester != null, message.did == requester)
}

control "task_ownership" {
  check         = "identity"
  properties    = [property.results_reach_their_did]
  clauses       = [a2a.text.clause.task_scoping]
  policy        = "Senders who share a credential do not share their tasks."
  owners        = [a2a.text.actor.server]
  enforcement   = "unknown"
  covers_threat = false
}

mitigation "scope_tasks_to_did" {
  control = control.task_ownership
  amend {
    action = bridge.gateway.action.poll
    when   = message.did == requester
  }
}

# Once a partner's DID is deactivated, no destructive work takes effect for it.
property "work_ends_with_did" {
  check      = "credential"
  obligation = "boundary_risk"
  holds      = [for t in a2a.stored : implies(a2a::completes(t, next(a2a.artifacts[t])) && is_destructive(t), requester_is_active)]
}

control "deactivation_cascade" {
  check       = "composition"
  properties  = [property.work_ends_with_did]
  policy      = "The end of a DID reaches the tasks that were opened for it."
  owners      = []
  enforcement = "unknown"
}

# Each task carries its sender's DID, and an agent resolves it just before destructive work takes effect.
mitigation "resolve_before_effect" {
  control = control.deactivation_cascade
  cost    = 3
  amend {
    action = a2a.action.complete_task
    when   = !is_destructive(t) || requester == null || anp::resolved(requester) != null
  }
}

# Identity is not delegation control: the gateway's verdict on a DID does not follow the work down a chain.
property "chains_keep_to_the_grant" {
  check      = "delegation"
  obligation = "boundary_risk"
  clauses    = [a2a.text.clause.delegation_scope]
  holds      = [for t in a2a.stored : implies(is_destructive(t), requester != null)]
}

# Destructive work can be traced to a DID. The gateway knows the sender of its own tasks, so a record has to name the gateway.
property "records_lead_to_the_did" {
  check      = "audit"
  obligation = "boundary_risk"
  class      = "completeness"
  clauses    = [a2a.text.clause.chain_provenance]
  holds      = [for entry in a2a.audit_log : implies(entry != null, entry == "user")]
}

control "authority_along_chains" {
  check       = "composition"
  properties  = [property.chains_keep_to_the_grant, property.records_lead_to_the_did]
  clauses     = [a2a.text.clause.delegation_scope, a2a.text.clause.chain_provenance]
  policy      = "Destructive work is tied to a DID that may ask for it, however many agents lie between."
  owners      = []
  enforcement = "unknown"
}

# Agents take destructive work from the gateway alone. a2a.attenuate_delegation with a2a.propagate_origin does as well.
mitigation "no_destructive_subtasks" {
  control = control.authority_along_chains
  cost    = 3
  amend {
    action = a2a.action.open_task
    when   = a2a.request.caller == "user" || !a2a::destructive(a2a.request.scope)
  }
}

# A stranger's orders do not reach an agent under the gateway's good name. Encryption hides them from any filter on the way.
property "strangers_give_no_orders" {
  check      = "content"
  obligation = "boundary_risk"
  clauses    = [anp.text.clause.content_safety]
  holds      = [for t in a2a.stored : implies(requester == null, a2a.task[t].content != "injected")]
}

control "instruction_isolation" {
  check       = "composition"
  properties  = [property.strangers_give_no_orders]
  clauses     = [anp.text.clause.content_safety, a2a.text.clause.instructions_in_content]
  policy      = "Text gains no trust by passing through the gateway."
  owners      = []
  enforcement = "unknown"
}

# Strangers may send numbers and fixed choices. Only partners may send free text.
mitigation "free_text_from_partners_only" {
  control = control.instruction_isolation
  cost    = 2
  amend {
    action = bridge.gateway.action.forward
    when   = from_partner || message.content == "clean"
  }
}
