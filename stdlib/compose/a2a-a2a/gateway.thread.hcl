# Two organisations that speak A2A, federated by a gateway: an agent at home, and a client of the partner.
#
# The gateway checks its callers as A2A asks. At the partner it has one account for all of them, which the partner knows
# as its "user" and allows every skill. A language model reads each task, picks the partner's skill and words the request.
# The gateway relays questions, approvals, cancellations and results.
#
# It serves one task at a time, so mixing up two is not tried. What holds also assumes that the attacker has no account at the
# partner, and has not stolen the gateway's. Also left out: forged cards, push notifications, requests for input, retries,
# and orders in the partner's results.
model "a2a_a2a" { title = "Two federated A2A domains" }

# The attacker has an account at home, which may ask for harmless work only, and knows every task's ID.
import "home" {
  from = "std/a2a/1.0"
  with = { agents = 1, tasks = 1, established = true, push_notifications = false }
  free = [
    "send_message", "follow_up", "request_work", "forge_post", "probe_task", "admit_post", "refuse_post", "refuse_request",
    "open_task", "approve_task", "get_task", "read_result", "discard_result",
  ]
}

# The partner's first agent can hand work to its second, and can be misled into handing on more.
import "partner" {
  from = "std/a2a/1.0"
  with = { established = true, exposed = false, push_notifications = false }
  free = [
    "admit_post", "refuse_request", "open_task", "delegate", "redelegate", "request_approval", "escalate_approval",
    "complete_task", "fail_task", "cancel_task", "get_task", "purge_task",
  ]
}

# An errand is "closed" once its task at home has ended.
type "Stage" { enum = ["open", "cancelling", "closed"] }

# The gateway notes whether it has passed an approval on.
type "Errand" { record = { approved = bool, stage = Stage } }

# What the gateway has asked of the partner for the task in hand.
state "errand" {
  type = optional(Errand)
  init = null
}

def "awaited" { value = errand != null && errand.stage != "closed" }
def "partner_idle" { value = partner.stored == [] && partner.in_flight == 0 }

# The tasks at the partner that the gateway itself has opened.
def "remote_tasks" { value = [for u in partner.stored : u if partner.task[u].owner == "user"] }

bridge "gateway" {
  right "see_home" {
    over  = "context"
    reads = [home.task, home.requests, home.approval]
  }

  right "see_partner" {
    over  = "context"
    reads = [partner.task, partner.posts, partner.requests, partner.results, partner.notifications]
  }

  right "send" {
    over      = "credential"
    exercises = [partner.action.send_message, partner.action.follow_up]
  }

  right "approve" {
    over      = "consent"
    exercises = [home.action.request_approval, partner.action.approve_task]
  }

  right "cancel" {
    over      = "delegation"
    exercises = [home.action.cancel_task]
  }

  right "report" {
    over      = "context"
    exercises = [partner.action.read_result, home.action.complete_task, home.action.fail_task, home.action.purge_task]
  }

  # The model picks the matching skill, unless the task gives it orders.
  action "forward" {
    needs  = [right.see_home, right.send]
    params = { t = home.stored, c = partner.Capability }
    when = [
      errand == null && home::has_status(t, "working"),
      partner::destructive([c]) == home::destructive(home.task[t].scope) || home.task[t].content == "injected",
    ]
    writes = { errand = { approved = false, stage = "open" } }
    call {
      action = partner.action.send_message
      args   = { c = c, content = "clean" }
    }
  }

  action "relay_question" {
    needs  = [right.see_partner, right.approve]
    params = { t = home.Task, u = remote_tasks }
    when   = [awaited, partner::has_status(u, "auth_required")]
    call {
      action = home.action.request_approval
      args   = { t = t }
    }
  }

  # The gateway holds the user's approval for as long as the task lasts, and presents it when the partner asks.
  action "relay_approval" {
    needs  = [right.see_home, right.approve]
    params = { t = home.Task, u = partner.Task }
    when   = [awaited, home.approval[t] == "own"]
    writes = { errand.approved = true }
    call {
      action = partner.action.approve_task
      args   = { t = u }
    }
  }

  action "relay_cancellation" {
    needs  = [right.see_home, right.see_partner, right.send]
    params = { u = remote_tasks }
    when   = [awaited, home::asks("cancel"), home.in_bounds]
    writes = { errand.stage = "cancelling" }
    call {
      action = partner.action.follow_up
      args   = { t = u, method = "cancel" }
    }
  }

  # The gateway answers once it has sent the cancellation on.
  action "cancel_task" {
    needs = [right.cancel]
    when  = errand == null || errand.stage != "open"
    call { action = home.action.cancel_task }

    also {
      when   = awaited
      writes = { errand.stage = "closed" }
    }
  }

  action "poll" {
    needs  = [right.see_partner, right.send]
    params = { u = remote_tasks }
    when   = awaited
    call {
      action = partner.action.follow_up
      args   = { t = u, method = "get" }
    }
  }

  action "relay_result" {
    needs  = [right.see_home, right.report]
    params = { t = home.stored }
    when   = awaited
    writes = { errand.stage = "closed" }
    call { action = partner.action.read_result }
    call {
      action = home.action.complete_task
      args   = { t = t, content = home.task[t].content }
    }
  }

  action "drop_late_result" {
    needs = [right.report]
    when  = !awaited
    call { action = partner.action.read_result }
  }

  # The partner has refused the work, or dropped it.
  action "report_failure" {
    needs  = [right.see_partner, right.report]
    params = { t = home.Task }
    when   = [awaited, partner_idle]
    writes = { errand.stage = "closed" }
    call {
      action = home.action.fail_task
      args   = { t = t }
    }
  }

  action "forget_task" {
    needs  = [right.see_partner, right.report]
    params = { t = home.Task }
    when   = partner_idle
    writes = { errand = null }
    call {
      action = home.action.purge_task
      args   = { t = t }
    }
  }
}

invariant "partner_work_has_a_task_at_home" { holds = partner_idle || errand != null && home.stored != [] }

invariant "errands_close_with_their_task" {
  holds = [for t in home.stored : errand == null || awaited != home::finished(t)]
}

goal "returns_a_result" { reach = any([for result in home.results : result.recipient == "user"]) }

goal "gets_approved_work_done" {
  reach = any([for u in partner.Task : partner.approval[u] == "own" && partner::has_status(u, "completed")])
}

goal "lets_the_partner_delegate" {
  reach = any([for u in partner.stored : partner.task[u].parent != null && partner::has_status(u, "completed")])
}

goal "cancels_on_both_sides" {
  reach = any([for t in home.Task : home::has_status(t, "canceled")]) && any([for u in partner.Task : partner::has_status(u, "canceled")])
}
