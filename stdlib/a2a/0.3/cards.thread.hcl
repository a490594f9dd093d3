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

# A card may carry a signature, but nothing asks the client to look at it.
action "trust_card" {
  actor   = text.actor.client
  clauses = [text.clause.read_cards, text.clause.card_verification]
  when    = [!established, offered_card != null]
  writes  = { trusted_card = offered_card, offered_card = null }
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
  clauses = [text.clause.card_verification]
  holds   = implies(trusted_card != null, any([for card in cards : card == trusted_card]))
}

control "card_attestation" {
  check       = "capability"
  properties  = [property.cards_are_authentic]
  clauses     = [text.clause.card_verification]
  policy      = "A card is believed only if its provider vouches for it."
  owners      = []
  enforcement = "unknown"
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
