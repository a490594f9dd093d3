type "Agent" { ordered = agents }
type "Capability" { ordered = capabilities }

# "provider" is a good signature by the agent's provider, and "broken" is one that no longer fits the card.
# "revoked_key" is by a key that the provider has withdrawn. "foreign_key" is by the attacker's own key, which the card points to.
type "Signature" { enum = ["none", "provider", "broken", "revoked_key", "foreign_key"] }

# An Agent Card. A null endpoint is a server of the attacker's.
type "Card" { record = { endpoint = optional(Agent), skills = set(Capability), push = bool, signature = Signature } }

# What each agent can do.
state "skills" {
  type = map(Agent, set(Capability))
  init = every_capability
}

# What each agent says of itself.
state "cards" {
  type = map(Agent, Card)
  init = { for a in Agent : a => first_card(a) }
}

# The agents that the client can find. The rest work only for other agents.
state "registry" {
  type = set(Agent)
  init = [for a in Agent : a if is_first(a)]
}

# The card that the client has fetched and has yet to judge.
state "offered_card" {
  type = optional(Card)
  init = null
}

# The card that the client acts on.
state "trusted_card" {
  type     = optional(Card)
  init_any = [for a in Agent : established ? first_card(a) : null if is_first(a)]
}

def "every_capability" { value = [for c in Capability : c] }

def "is_first" {
  params = { a = Agent }
  value  = all([for b in Agent : a <= b])
}

def "first_card" {
  params  = { a = Agent }
  returns = Card
  value   = { endpoint = a, skills = every_capability, push = push_notifications && is_first(a), signature = "provider" }
}

def "destructive" {
  params = { scope = set(Capability) }
  value  = capabilities > 1 && any([for c in scope : all([for d in Capability : d <= c])])
}

# The client has found a real agent. What it tells a server of the attacker's is not followed further.
def "discovered" { value = trusted_card != null && trusted_card.endpoint != null }

action "fetch_card" {
  actor   = text.actor.client
  clauses = [text.clause.publish_card, text.clause.find_cards_in_registries]
  params  = { a = registry }
  when    = [!established, trusted_card == null, offered_card == null]
  writes  = { offered_card = cards[a] }
}

action "trust_card" {
  actor   = text.actor.client
  clauses = [text.clause.cards_may_be_signed, text.clause.fetch_signing_key]
  when    = [!established, offered_card != null]
  writes  = { trusted_card = offered_card, offered_card = null }

  require "signature_fits" {
    clauses = [text.clause.verify_card_signature, text.clause.verify_signature_if_present]
    holds   = offered_card.signature != "broken"
  }

  require "key_in_force" {
    clauses = [text.clause.refuse_revoked_keys]
    holds   = offered_card.signature != "revoked_key"
  }

  reading "signature_required" {
    clause = text.clause.verify_before_trust
    when   = offered_card.signature != "none"
  }
}

action "reject_card" {
  kind   = "environment"
  actor  = text.actor.client
  when   = [!established, offered_card != null]
  writes = { offered_card = null }
}

# A forged capability: a registry hands out a card that claims an agent's skills for the attacker's server.
# TLS does not help, since that server has a good certificate for its own name.
action "forge_card" {
  kind   = "adversary"
  actor  = text.actor.attacker
  params = { signature = Signature }
  when   = [!established, offered_card != null, signature != "provider"]
  writes = { offered_card = merge(offered_card, { endpoint = null, signature = signature }) }
}

# The client acts only on a card that an agent has published.
property "cards_are_authentic" {
  check   = "capability"
  clauses = [text.clause.verify_before_trust, text.clause.signing_key_ownership]
  holds   = implies(trusted_card != null, any([for card in cards : card == trusted_card]))
}

control "card_attestation" {
  check         = "capability"
  properties    = [property.cards_are_authentic]
  clauses       = [text.clause.verify_before_trust, text.clause.trusted_key_store, text.clause.signing_key_ownership]
  policy        = "A card is believed only if its provider vouches for it."
  owners        = [text.actor.client]
  enforcement   = "unknown"
  covers_threat = false
}

# Accept a card only with a signature by a key that the client already knows to be the provider's.
mitigation "pin_provider_keys" {
  control = control.card_attestation
  cost    = 2
  amend {
    action = action.trust_card
    when   = offered_card.signature == "provider"
  }
}

# A card that was changed under its signature is not believed. The MUST binds only a client that verifies, which is a SHOULD.
property "broken_signatures_are_refused" {
  check   = "capability"
  class   = "spec_recommended"
  clauses = [text.clause.verify_card_signature]
  holds   = implies(trusted_card != null, trusted_card.signature != "broken")
}

control "signature_verification" {
  check       = "capability"
  properties  = [property.broken_signatures_are_refused]
  clauses     = [text.clause.verify_card_signature, text.clause.verify_signature_if_present]
  policy      = "A signature that is there is checked against the whole card."
  owners      = [text.actor.client]
  enforcement = "unknown"
}

# A signing key that has leaked is of no use once its provider withdraws it, if the client verifies and has heard. The text gives it no way to hear.
property "revoked_keys_are_refused" {
  check   = "credential"
  class   = "spec_recommended"
  clauses = [text.clause.refuse_revoked_keys]
  holds   = implies(trusted_card != null, trusted_card.signature != "revoked_key")
}

control "key_revocation" {
  check       = "credential"
  properties  = [property.revoked_keys_are_refused]
  clauses     = [text.clause.refuse_revoked_keys]
  policy      = "A withdrawn key vouches for nothing."
  owners      = [text.actor.client]
  enforcement = "unknown"
}

# Taking the signature off a card does not get it past the check.
property "unsigned_cards_are_refused" {
  check   = "fail_secure"
  clauses = [text.clause.verify_before_trust]
  holds   = implies(trusted_card != null, trusted_card.signature != "none")
}

control "signature_stripping" {
  check       = "fail_secure"
  properties  = [property.unsigned_cards_are_refused]
  clauses     = [text.clause.verify_before_trust, text.clause.verify_signature_if_present, text.clause.cards_may_be_signed]
  policy      = "A missing signature counts as a bad one."
  owners      = [text.actor.client]
  enforcement = "unknown"
}

mitigation "require_signed_cards" {
  control = control.signature_stripping
  amend {
    action = action.trust_card
    when   = offered_card.signature != "none"
  }
}
