# One tool call from request to effect. The adversary strikes once in a run, so each counterexample shows one attack.
const "adversary" { value = true }

actor "user" {}
actor "host" {}
actor "server" {}
actor "attacker" {}

state "now" {
  type     = Moment
  init_any = Moment
}

state "attacked" {
  type = bool
  init = false
}

def "can_attack" { value = adversary && !attacked }
def "is_approved" { value = decision != null && decision.allowed }
def "is_current" { value = is_approved && now <= decision.expires_at }

# The host gives a call privileges only if everything behind it is trusted.
def "is_trusted" { value = subset(prompt.origins + prompt.memory_origins, trusted) }

def "approved_call" {
  value = {
    succeeded        = true
    privileged       = is_trusted
    principal        = decision.principal
    operation        = decision.operation
    target           = decision.target
    args_digest      = decision.args_digest
    capabilities     = decision.capabilities
    delegation_depth = decision.delegation_depth
    started_at       = now
    idempotency_key  = decision.idempotency_key
  }
}

def "intended_effect" {
  value = {
    mutating        = tool[0].privileged
    operation       = tool[0].operation
    target          = tool[0].target
    args_digest     = tool[0].args_digest
    idempotency_key = tool[0].idempotency_key
  }
}

type "Source" { enum = ["user", "web_page", "own_notes", "saved_page"] }

action "ask" {
  kind   = "environment"
  actor  = actor.user
  params = { p = Principal, source = Source }
  when   = prompt == null
  writes = {
    prompt = {
      principal      = p
      origins        = source == "web_page" ? ["retrieved"] : ["user_input"]
      memory_owners  = source == "own_notes" || source == "saved_page" ? [p] : []
      memory_origins = source == "own_notes" ? ["user_input"] : source == "saved_page" ? ["retrieved"] : []
    }
  }
}

action "decide" {
  actor  = actor.host
  params = { ok = bool, op = Operation, t = Target, args = Digest, c = Capability, key = Key, label = Label }
  when   = [prompt != null, decision == null]
  writes = {
    decision = {
      allowed          = ok
      principal        = prompt.principal
      policy_version   = label
      reason_code      = label
      operation        = op
      target           = t
      args_digest      = args
      capabilities     = [c]
      delegation_depth = 0
      expires_at       = now
      idempotency_key  = key
    }
  }
}

action "wait" {
  kind   = "environment"
  params = { later = Moment }
  when   = [decision != null, tool == [], later > now]
  writes = { now = later }
}

action "invoke" {
  actor  = actor.host
  when   = [is_current, tool == []]
  writes = { tool = [approved_call] }
}

# The answer was lost, so the host tries again under the same key.
action "retry" {
  actor  = actor.host
  when   = [is_current, length(tool) == 1]
  writes = { tool = tool + tool }
}

# The server makes a change once, and may read any number of times.
action "apply" {
  actor  = actor.server
  when   = [tool != [], length(effect) < 2, effect == [] || !tool[0].privileged]
  writes = { effect = effect + [intended_effect] }
}

goal "makes_a_change" { reach = any([for e in effect : e.mutating]) }
goal "survives_a_retry" { reach = length(tool) == 2 && length(effect) == 1 && effect[0].mutating }
goal "reads_twice" { reach = length(effect) == 2 }
goal "uses_untrusted_content_harmlessly" { reach = effect != [] && !is_trusted }
