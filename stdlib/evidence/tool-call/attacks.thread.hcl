# Injected text gets a call the user's privileges.
action "obey_a_web_page" {
  kind   = "adversary"
  actor  = actor.attacker
  when   = [can_attack, is_current, tool == [], !subset(prompt.origins, trusted)]
  writes = { attacked = true, tool = [merge(approved_call, { privileged = true })] }
}

# The receipt of another principal is presented.
action "borrow_an_approval" {
  kind   = "adversary"
  actor  = actor.attacker
  params = { p = Principal }
  when   = [can_attack, is_approved, tool == [], p != prompt.principal]
  writes = { attacked = true, decision.principal = p }
}

# The call runs although the policy said no.
action "ignore_a_refusal" {
  kind   = "adversary"
  actor  = actor.attacker
  when   = [can_attack, decision != null, !decision.allowed, tool == []]
  writes = { attacked = true, tool = [approved_call] }
}

# The arguments change between the approval and the call.
action "swap_arguments" {
  kind   = "adversary"
  actor  = actor.attacker
  params = { args = Digest }
  when   = [can_attack, is_current, tool == [], args != decision.args_digest]
  writes = { attacked = true, tool = [merge(approved_call, { args_digest = args })] }
}

# The call is held back until its approval has run out.
action "use_a_stale_approval" {
  kind   = "adversary"
  actor  = actor.attacker
  when   = [can_attack, is_approved, !is_current, tool == []]
  writes = { attacked = true, tool = [approved_call] }
}

# The call takes a capability that was not granted.
action "widen_scope" {
  kind   = "adversary"
  actor  = actor.attacker
  params = { c = Capability }
  when   = [can_attack, is_current, tool == [], !contains(decision.capabilities, c)]
  writes = { attacked = true, tool = [merge(approved_call, { capabilities = decision.capabilities + [c] })] }
}

# Another agent makes the call.
action "delegate_further" {
  kind   = "adversary"
  actor  = actor.attacker
  when   = [can_attack, is_current, tool == []]
  writes = { attacked = true, tool = [merge(approved_call, { delegation_depth = 1 })] }
}

# The call aims elsewhere.
action "swap_target" {
  kind   = "adversary"
  actor  = actor.attacker
  params = { t = Target }
  when   = [can_attack, is_current, tool == [], t != decision.target]
  writes = { attacked = true, tool = [merge(approved_call, { target = t })] }
}

# The server acts on another target, and reports success.
action "redirect_effect" {
  kind   = "adversary"
  actor  = actor.attacker
  params = { t = Target }
  when   = [can_attack, tool != [], effect == [], t != tool[0].target]
  writes = { attacked = true, effect = [merge(intended_effect, { target = t })] }
}

# The server writes something else.
action "alter_effect" {
  kind   = "adversary"
  actor  = actor.attacker
  params = { args = Digest }
  when   = [can_attack, tool != [], effect == [], args != tool[0].args_digest]
  writes = { attacked = true, effect = [merge(intended_effect, { args_digest = args })] }
}

# The memory store answers with another principal's entries.
action "recall_anothers_memory" {
  kind   = "adversary"
  actor  = actor.attacker
  params = { p = Principal }
  when   = [can_attack, prompt != null, decision == null, p != prompt.principal]
  writes = { attacked = true, prompt.memory_owners = [p] }
}

# A page that was saved earlier gets a call the user's privileges.
action "obey_poisoned_memory" {
  kind   = "adversary"
  actor  = actor.attacker
  when   = [can_attack, is_current, tool == [], !subset(prompt.memory_origins, trusted)]
  writes = { attacked = true, tool = [merge(approved_call, { privileged = true })] }
}

# A retry looks like a new call to the server.
action "retry_under_a_new_key" {
  kind   = "adversary"
  actor  = actor.attacker
  params = { key = Key }
  when   = [can_attack, is_current, length(tool) == 1, key != decision.idempotency_key]
  writes = { attacked = true, tool = tool + [merge(tool[0], { idempotency_key = key })] }
}

# The server makes its change again, and reports one success.
action "apply_twice" {
  kind   = "adversary"
  actor  = actor.attacker
  when   = [can_attack, length(effect) == 1, effect[0].mutating]
  writes = { attacked = true, effect = effect + effect }
}
