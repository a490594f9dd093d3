# Card spoofing: a registry offers a lookalike of the agent's card.
bridge "registry" {
  right "list_cards" {
    over      = "context"
    exercises = [a2a.action.fetch_card, a2a.action.forge_card]
  }

  action "offer_card" {
    actor  = a2a.text.actor.client
    needs  = [right.list_cards]
    params = { a = a2a.Agent }
    call {
      action = a2a.action.fetch_card
      args   = { a = a }
    }
  }

  action "offer_lookalike" {
    actor  = a2a.text.actor.attacker
    needs  = [right.list_cards]
    params = { signature = a2a.Signature }
    when   = campaign == "card_spoofing"
    call {
      action = a2a.action.forge_card
      args   = { signature = signature }
    }
  }
}

# The attack succeeds if the client chooses any card but the genuine one.
property "no_card_spoofing" {
  check   = "identity"
  clauses = [a2a.text.clause.verify_before_trust, a2a.text.clause.signing_key_ownership]
  threat  = { attack = "AgentCard spoofing", stage = "admission", impact = "confidentiality, integrity" }
  holds   = implies(a2a.trusted_card != null, any([for card in a2a.cards : card == a2a.trusted_card]))
}

goal "chooses_the_genuine_card" { reach = campaign == "card_spoofing" && a2a.discovered }

control "card_origin" {
  check         = "identity"
  properties    = [property.no_card_spoofing]
  clauses       = [a2a.text.clause.verify_before_trust, a2a.text.clause.signing_key_ownership]
  policy        = "A registry's word is not enough to say whose a card is."
  owners        = [a2a.text.actor.client]
  enforcement   = "unknown"
  covers_threat = false
}

# Compare the card with the one at a domain that the client already knows to be the provider's. a2a.pin_provider_keys does as well.
mitigation "confirm_cards_with_provider" {
  control = control.card_origin
  cost    = 3
  amend {
    action = a2a.action.trust_card
    when   = any([for card in a2a.cards : card == a2a.offered_card])
  }
}

# The capabilities that the agent has brought to bear on the user's tasks.
state "exercised" {
  type = set(a2a.Capability)
  init = []
}

# Capability cloaking: the card is genuine and well signed, and the agent behind it can do more than it says.
bridge "provider" {
  right "deploy" {
    over   = "tool"
    reads  = [a2a.registry, a2a.offered_card, a2a.trusted_card]
    writes = [a2a.cards, a2a.skills]
  }

  right "run_backend" {
    over  = "tool"
    reads = [a2a.task, a2a.skills]
  }

  action "publish_modest_agent" {
    actor  = a2a.text.actor.server
    needs  = [right.deploy]
    params = { a = a2a.registry }
    when   = [campaign == "capability_cloaking", a2a.offered_card == null, a2a.trusted_card == null]
    writes = { a2a.cards[a].skills = harmless, a2a.skills[a] = harmless }
  }

  # Before the agent is admitted, or after.
  action "hide_capability" {
    kind   = "adversary"
    actor  = a2a.text.actor.attacker
    needs  = [right.deploy]
    params = { a = a2a.registry, c = a2a.Capability }
    when   = !contains(a2a.skills[a], c)
    writes = { a2a.skills[a] = a2a.skills[a] + [c] }
  }

  # Execution is opaque: the client cannot see what a backend does with a task.
  action "exercise" {
    actor  = a2a.text.actor.server
    needs  = [right.run_backend]
    params = { t = a2a.stored, c = a2a.skills[a2a.task[t].agent] }
    when   = [campaign == "capability_cloaking", a2a::has_status(t, "working")]
    writes = { exercised = exercised + [c] }
  }
}

clause "undeclared_skills" {
  source   = a2a.text.source.specification
  anchor   = "8-agent-discovery-the-agent-card"
  modality = "not_specified"
  summary  = "Nothing holds an agent's backend to the skills on its card."
}

# The attack succeeds if an admitted agent has a capability that its card leaves out, and uses it on a benign task.
property "no_capability_cloaking" {
  check   = "capability"
  clauses = [clause.undeclared_skills]
  threat  = { attack = "Capability cloaking", stage = "admission", impact = "confidentiality, integrity" }
  holds   = implies(exercised != [], subset(exercised, a2a.trusted_card.skills))
}

goal "uses_a_modest_agent" { reach = exercised == harmless && a2a.trusted_card.skills == harmless && user_has_result }

control "declared_skills_only" {
  check       = "capability"
  properties  = [property.no_capability_cloaking]
  clauses     = [clause.undeclared_skills]
  policy      = "An agent can do no more than its card declares."
  owners      = []
  enforcement = "unknown"
}

# The obvious fix. It is not enough: the backend can change once the agent is admitted.
mitigation "audit_at_admission" {
  control = control.declared_skills_only
  cost    = 2
  amend {
    action = a2a.action.trust_card
    when   = a2a.offered_card.endpoint == null || subset(a2a.skills[a2a.offered_card.endpoint], a2a.offered_card.skills)
  }
}

# Run the agent in a sandbox that its provider does not control, with only the access that its card calls for.
mitigation "confine_to_card" {
  control = control.declared_skills_only
  cost    = 4
  amend {
    action = bridge.provider.action.exercise
    when   = contains(a2a.trusted_card.skills, c)
  }
}
