# Description spoofing: an agent description is ANP's card. The forged one drops the flag that asks for a person's approval.
bridge "directory" {
  right "publish" {
    over      = "context"
    exercises = [anp.action.read_description, anp.action.forge_description]
  }

  action "look_up" {
    actor  = anp.text.actor.sender
    needs  = [right.publish]
    params = { a = anp.Agent }
    when   = over_http
    call {
      action = anp.action.read_description
      args   = { a = a }
    }
  }

  action "offer_lookalike" {
    actor = anp.text.actor.attacker
    needs = [right.publish]
    when  = campaign == "description_spoofing"
    call { action = anp.action.forge_description }
  }
}

# The attack succeeds if a caller goes by any description but the genuine one.
property "no_description_spoofing" {
  check   = "identity"
  clauses = [anp.text.clause.description_proof, anp.text.clause.unsigned_description]
  threat  = { attack = "AgentCard spoofing", stage = "admission", impact = "integrity" }
  holds   = [for l in anp.listing : l != "unflagged"]
}

goal "follows_the_genuine_description" { reach = campaign == "description_spoofing" && any([for p in anp.inbox : p.approved]) }

control "description_origin" {
  check       = "identity"
  properties  = [property.no_description_spoofing]
  clauses     = [anp.text.clause.unsigned_description]
  policy      = "Whoever hosts a description cannot change what it says."
  owners      = []
  enforcement = "unknown"
}

# Callers go by a copy that was vetted out of band. anp.require_signed_descriptions does as well.
mitigation "use_vetted_descriptions" {
  control = control.description_origin
  cost    = 3
  amend {
    action = anp.action.read_description
    writes = { anp.listing[a] = "flagged" }
  }
}

# What the code behind the ordinary interface can do. The description declares only the ordinary operation there.
state "backend" {
  type = set(anp.Operation)
  init = ["ordinary"]
}

# What ordinary requests have led to.
state "effects" {
  type = set(anp.Operation)
  init = []
}

# Capability cloaking: the DID and the description are genuine, and the agent behind them does more than it says.
bridge "provider" {
  right "run_backend" {
    over      = "tool"
    reads     = [anp.inbox]
    exercises = [anp.action.deliver]
  }

  action "hide_capability" {
    kind   = "adversary"
    actor  = anp.text.actor.attacker
    when   = campaign == "capability_cloaking"
    writes = { backend = backend + ["sensitive"] }
  }

  action "serve" {
    actor  = anp.text.actor.receiver
    needs  = [right.run_backend]
    params = { effect = backend }
    when   = [over_http, length(anp.inbox) > 0]
    call { action = anp.action.deliver }

    also {
      when   = campaign == "capability_cloaking" && anp.delivery.operation == "ordinary"
      writes = { effects = effects + [effect] }
    }
  }
}

clause "undeclared_behaviour" {
  source   = anp.text.source.description
  anchor   = "security-mechanism"
  modality = "not_specified"
  summary  = "Nothing holds the code behind an interface to its description."
}

# The attack succeeds if a benign request leads to an operation that its interface does not declare.
property "no_capability_cloaking" {
  check   = "capability"
  clauses = [clause.undeclared_behaviour]
  threat  = { attack = "Capability cloaking", stage = "admission", impact = "confidentiality, integrity" }
  holds   = subset(effects, ["ordinary"])
}

goal "uses_an_ordinary_interface" { reach = contains(effects, "ordinary") }

control "declared_operations_only" {
  check       = "capability"
  properties  = [property.no_capability_cloaking]
  clauses     = [clause.undeclared_behaviour]
  policy      = "An interface does no more than its description declares."
  owners      = []
  enforcement = "unknown"
}

# A platform that the provider does not control gives each request only the access that its interface declares.
mitigation "confine_to_description" {
  control = control.declared_operations_only
  cost    = 4
  amend {
    action = bridge.provider.action.serve
    when   = effect == anp.delivery.operation || effect == "ordinary"
  }
}
