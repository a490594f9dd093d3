# A gateway takes encrypted ANP messages from any DID, and has a firm's A2A agents do the work.
#
# It is plain code, with no language model. A partner, whose DID it knows and still resolves, may ask for destructive work,
# and a stranger only for the rest. It has one A2A credential, so the agents see every sender as the same "user".
#
# Off: ANP's other services, replay and stolen keys; and A2A's discovery, outside callers, planted content, approvals, cancellation and push.
# Each protocol's own package covers those. Only the gateway's tasks are polled, and not their subtasks.
model "anp_a2a" {
  title = "A gateway from ANP senders to A2A agents"
}

import "anp" {
  from = "std/anp/2026-05-30"
  with = { api = false, plaintext = false, established = true, footholds = 0 }
  free = [
    "send_ciphertext", "accept_init", "accept_ciphertext", "refuse_post", "deactivate_did",
    "send_as_stranger", "forge_post", "send_malformed", "alter_post",
  ]
}

import "a2a" {
  from = "std/a2a/1.0"
  with = { established = true, host_content = true, exposed = false, push_notifications = false }
  free = ["admit_post", "refuse_post", "open_task", "delegate", "redelegate", "complete_task", "get_task", "purge_task"]
}

# The sender for whom the gateway's latest task was asked. A null DID is the stranger's.
state "requester" {
  type = optional(anp.Agent)
  init = null
}

# The gateway works on one message at a time, which stays in ANP's inbox until it is answered.
state "busy" {
  type = bool
  init = false
}

def "message" { value = anp.delivery }
def "has_new_message" { value = !busy && length(anp.inbox) > 0 }
def "from_partner" { value = message.did != null && anp::resolved(message.did) != null }
def "agents_are_quiet" { value = a2a.in_flight == 0 && all([for t in a2a.stored : a2a::finished(t)]) }

bridge "gateway" {
  right "read_messages" {
    over      = "context"
    reads     = [anp.inbox]
    exercises = [anp.action.deliver]
  }

  right "resolve_dids" {
    over  = "credential"
    reads = [anp.hosted]
  }

  right "start_tasks" {
    over      = "delegation"
    exercises = [a2a.action.send_message]
  }

  right "read_tasks" {
    over      = "context"
    reads     = [a2a.task, a2a.posts, a2a.requests, a2a.results, a2a.notifications]
    exercises = [a2a.action.follow_up, a2a.action.read_result]
  }

  # The message asks for work of kind c.
  action "forward" {
    needs  = [right.read_messages, right.resolve_dids, right.start_tasks]
    params = { c = a2a.Capability }
    when   = [has_new_message, from_partner || !a2a::destructive([c])]
    writes = { busy = true, requester = message.did }
    call {
      action = a2a.action.send_message
      args   = { c = c, content = message.content }
    }
  }

  # The message asks how a task came out. As in A2A's own model, the attacker knows every task's ID.
  action "poll" {
    needs  = [right.read_messages, right.read_tasks]
    params = { t = a2a.stored }
    when   = [has_new_message, a2a.task[t].owner == "user"]
    writes = { busy = true }
    call {
      action = a2a.action.follow_up
      args   = { t = t, method = "get" }
    }
  }

  action "return_result" {
    needs  = [right.read_messages, right.read_tasks]
    writes = { busy = false }
    call { action = a2a.action.read_result }
    call { action = anp.action.deliver }
  }

  # The answer is a task's ID, or an error.
  action "acknowledge" {
    needs  = [right.read_messages, right.read_tasks]
    when   = agents_are_quiet
    writes = { busy = false }
    call { action = anp.action.deliver }
  }
}

invariant "agents_work_only_for_a_message" { holds = busy ? length(anp.inbox) > 0 : agents_are_quiet }
invariant "all_work_comes_from_the_gateway" { holds = [for t in a2a.stored : a2a.task[t].origin == "user"] }

goal "returns_a_result" { reach = length(a2a.results) > 0 }
goal "does_destructive_work" { reach = any([for entry in a2a.audit_log : entry != null]) }
goal "delegates_work" { reach = any([for t in a2a.stored : a2a.task[t].parent != null && a2a::has_status(t, "completed")]) }
