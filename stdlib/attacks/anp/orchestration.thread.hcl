# How often one piece of work can be handed on before its time is up.
const "hops" { value = 3 }

type "Side" { enum = ["agent", "peer"] }

# Who has handed the present work on, in order. No message carries this.
state "route" {
  type = list(Side, hops)
  init = []
}

# Cycle overflow: a message tells each agent that reads it to have the other refine it.
# Each hop is a new message under a new signature, so no check against replay applies.
bridge "mesh" {
  right "relay" {
    over      = "delegation"
    reads     = [anp.inbox, peer.inbox]
    exercises = [anp.action.deliver, anp.action.send_message, peer.action.deliver, peer.action.send_message]
  }

  action "hand_on" {
    actor  = anp.text.actor.receiver
    needs  = [right.relay]
    params = { a = peer.Agent }
    when   = [campaign == "cycle_overflow", length(anp.inbox) > 0, length(route) < hops]
    writes = { route = route + ["agent"] }
    call { action = anp.action.deliver }
    call {
      action = peer.action.send_message
      args   = { a = a, content = anp.delivery.content }
    }
  }

  action "hand_back" {
    actor  = peer.text.actor.receiver
    needs  = [right.relay]
    params = { a = anp.Agent }
    when   = [length(peer.inbox) > 0, peer.delivery.content == "injected", length(route) < hops]
    writes = { route = route + ["peer"] }
    call { action = peer.action.deliver }
    call {
      action = anp.action.send_message
      args   = { a = a, content = "injected" }
    }
  }

  action "finish" {
    actor = peer.text.actor.receiver
    needs = [right.relay]
    call { action = peer.action.deliver }
  }
}

clause "message_loops" {
  source   = anp.text.source.direct
  anchor   = "82-idempotence-and-deduplication"
  modality = "not_specified"
  summary  = "A repeat is known by its ID alone, so nothing notices work that comes back in a new message."
}

# The attack succeeds if work goes round through the same agent until its time is up.
property "no_cycle_overflow" {
  check   = "delegation"
  clauses = [clause.message_loops]
  threat  = { attack = "Cycle overflow", stage = "orchestration", impact = "availability" }
  holds   = length(route) < hops || all([for side in Side : count([for visited in route : visited == side]) <= 1])
}

goal "hands_work_on_once" { reach = length(peer.inbox) > 0 }

control "cycle_detection" {
  check       = "delegation"
  properties  = [property.no_cycle_overflow]
  clauses     = [clause.message_loops]
  policy      = "Work does not come back to an agent that has handed it on."
  owners      = []
  enforcement = "unknown"
}

# Each agent's runtime signs the route into the message, and turns away one that it is on. A peer that lies about it is not tried.
mitigation "refuse_revisits" {
  control = control.cycle_detection
  cost    = 2
  amend {
    action = anp.action.accept_message
    when   = !contains(route, "agent")
  }
}
