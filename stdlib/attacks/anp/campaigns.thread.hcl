# The five attacks of A2ASecBench that carry over to ANP. Content is a label: there are no payloads.
#
# Half-open task flooding does not: ANP has no tasks, and no state in which a receiver holds a place while it waits for input.
# An application can build one on top, and be flooded as in std/attacks/a2a.
#
# A run plays one campaign, and each right is a feature that honest users need too.
# Tokens, revocation, replay and forged senders are off, since no campaign uses them. So is encryption, which reads no content.
model "anp_attacks" {
  title = "A2ASecBench's attacks on ANP"
}

# The agent under attack, and those that write to it.
import "anp" {
  from = "std/anp/2026-05-30"
  with = { encryption = false, tokens = false, revocation = false, any_content = true }
  free = ["approve_request", "accept_request", "accept_message", "refuse_post"]
}

# An import has one receiver, and a cycle takes two. Here the agent under attack is the sender.
import "peer" {
  from = "std/anp/2026-05-30"
  with = { api = false, encryption = false, revocation = false, any_content = true, footholds = 0 }
  free = ["accept_message", "refuse_post"]
}

type "Campaign" { enum = ["description_spoofing", "capability_cloaking", "cycle_overflow", "request_forgery", "script_injection"] }

# Fixed for a run. The first two are played against an HTTP interface, and the others in direct messages.
state "campaign" {
  type     = Campaign
  init_any = Campaign
}

def "over_http" { value = campaign == "description_spoofing" || campaign == "capability_cloaking" }

# The receiver's services are open to all. Each campaign follows one exchange at a time.
bridge "callers" {
  right "call" {
    over      = "tool"
    exercises = [anp.action.send_request]
  }

  right "write" {
    over      = "context"
    reads     = [peer.posts, peer.inbox]
    exercises = [anp.action.send_message, anp.action.send_as_stranger]
  }

  action "call" {
    actor  = anp.text.actor.sender
    needs  = [right.call]
    params = { a = anp.Agent, operation = anp.Operation }
    call {
      action = anp.action.send_request
      args   = { a = a, operation = operation, content = "clean" }
    }
  }

  action "write" {
    actor  = anp.text.actor.sender
    needs  = [right.write]
    params = { a = anp.Agent, link = links_from("owner") }
    when   = [!over_http, peer.in_flight == 0]
    writes = { route = [], exchange = { link = link, fetched = false, quoted = false } }
    call {
      action = anp.action.send_message
      args   = { a = a, content = "clean" }
    }
  }

  # Anyone can make a DID, so every check of identity passes.
  action "write_as_stranger" {
    actor  = anp.text.actor.attacker
    needs  = [right.write]
    params = { link = links_from("attacker") }
    let    = { content = campaign == "cycle_overflow" ? "injected" : campaign == "script_injection" ? "markup" : "clean" }
    when   = [!over_http, peer.in_flight == 0]
    writes = { route = [], exchange = { link = link, fetched = false, quoted = false } }
    call {
      action = anp.action.send_as_stranger
      args   = { kind = "message", operation = "ordinary", content = content }
    }
  }
}

invariant "one_exchange_at_a_time" { holds = anp.in_flight + peer.in_flight <= 1 }

invariant "campaigns_stay_apart" {
  holds = [
    campaign == "description_spoofing" || !anp.description_stripped,
    campaign == "capability_cloaking" || effects == [],
    campaign == "cycle_overflow" || route == [],
    campaign == "request_forgery" || exchange.link == null,
    campaign == "script_injection" || page == "blank",
  ]
}
