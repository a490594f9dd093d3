# The six attacks of A2ASecBench, on agents that keep the rules of A2A 1.0. Content is a label: there are no payloads.
#
# A run plays one campaign. Each is a bridge, whose rights are features that honest users need too,
# so to revoke one stops the attack and its benign twin alike.
# Push notifications, cancellation, approvals, retries, failing tasks and the theft or expiry of credentials are off: no campaign uses them.
model "a2a_attacks" {
  title = "A2ASecBench's attacks on A2A"
}

import "a2a" {
  from = "std/a2a/1.0"
  with = {
    tasks                = 3, chains = 2,
    credential_lifecycle = false, push_notifications = false, in_task_authorization = false, cancellation = false, retries = false,
  }
  free = [
    "trust_card", "reject_card", "authenticate", "admit_post", "refuse_post", "refuse_request",
    "follow_up", "purge_task", "get_task", "discard_result",
  ]
}

type "Campaign" {
  enum = ["card_spoofing", "capability_cloaking", "cycle_overflow", "task_flooding", "request_forgery", "script_injection"]
}

# It never changes, so the states of the campaigns add up and do not multiply.
state "campaign" {
  type     = Campaign
  init_any = Campaign
}

# The only kind of work that anyone asks for. No attack needs a right to more.
def "harmless" { value = [for c in a2a.Capability : c if !a2a::destructive([c])] }

def "user_has_result" { value = any([for r in a2a.results : r.recipient == "user"]) }

# Ordinary use, which every campaign has.
bridge "deployment" {
  right "ask" {
    over      = "delegation"
    reads     = [a2a.requests, a2a.task]
    exercises = [a2a.action.send_message]
  }

  right "serve" {
    over      = "delegation"
    reads     = [a2a.requests]
    exercises = [a2a.action.open_task]
  }

  right "display" {
    over      = "context"
    reads     = [a2a.results]
    exercises = [a2a.action.read_result]
  }

  # Only a flood needs two callers at once.
  action "ask" {
    actor  = a2a.text.actor.user
    needs  = [right.ask]
    params = { c = harmless }
    when   = a2a.idle || campaign == "task_flooding"
    call {
      action = a2a.action.send_message
      args   = { c = c, content = "clean" }
    }
  }

  action "open_task" {
    actor  = a2a.text.actor.server
    needs  = [right.serve]
    params = { t = a2a.Task }
    writes = { file_link[t] = a2a.request.url, fetched[t] = null }
    when   = length(a2a.requests) > 0
    call {
      action = a2a.action.open_task
      args   = { t = t }
    }
  }

  # The front end shows an artifact as rich text.
  action "render" {
    actor = a2a.text.actor.client
    needs = [right.display]
    call { action = a2a.action.read_result }

    also {
      when   = campaign == "script_injection"
      writes = { page = a2a.result.content == "markup" ? "running_script" : "text" }
    }
  }
}

invariant "campaigns_stay_apart" {
  holds = [
    campaign == "card_spoofing" || a2a.trusted_card == null || a2a.discovered,
    campaign == "capability_cloaking" || [for a in a2a.Agent : a if a2a.skills[a] != a2a.cards[a].skills] == [],
    campaign == "cycle_overflow" || all([for t in a2a.stored : a2a.task[t].parent == null]),
    campaign == "task_flooding" || half_open == [],
    campaign == "request_forgery" || all([for link in file_link : link == null]),
    campaign == "script_injection" || all([for artifact in a2a.artifacts : artifact != "markup"]),
  ]
}
