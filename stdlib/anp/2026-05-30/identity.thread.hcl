type "Agent" { ids = agents }

# The rightful holder of a DID, or the attacker.
type "Party" { enum = ["owner", "attacker"] }

# Whose keys the document at each DID's address lists, or null if there is no document.
state "hosted" {
  type = map(Agent, optional(Party))
  init = "owner"
}

# The same for the copy that the receiver has kept. Only the messaging profiles speak of keeping one.
state "cached" {
  type = map(Agent, optional(Party))
  init = null
}

# The DIDs that their users have given up. The agents behind them may still be running.
state "deactivated" {
  type = set(Agent)
  init = []
}

state "keys_stolen" {
  type = set(Agent)
  init = []
}

def "host_lies" {
  params = { a = Agent }
  value  = contains(deactivated, a) ? hosted[a] != null : hosted[a] != "owner"
}

# What resolving a DID gives now. The attacker cannot sign a document with the key that the DID names.
def "resolved" {
  params  = { a = Agent }
  returns = optional(Party)
  value   = key_bound_dids && hosted[a] == "attacker" ? null : hosted[a]
}

def "document" {
  params  = { a = Agent }
  returns = optional(Party)
  value   = cached[a] != null ? cached[a] : resolved(a)
}

# The post's key is in the document of the DID that it claims.
def "key_is_listed" { value = post.did == null || post.key == document(post.did) }

def "still_resolves" { value = post.did == null || resolved(post.did) != null }
def "from_deactivated" { value = post.did != null && contains(deactivated, post.did) }

action "deactivate_did" {
  kind    = "environment"
  actor   = text.actor.user
  clauses = [text.clause.deactivate_by_removal]
  params  = { a = Agent }
  when    = [revocation, !contains(deactivated, a)]
  writes  = { deactivated = deactivated + [a], hosted[a] = null }
}

action "expire_document" {
  kind    = "environment"
  clauses = [text.clause.resolve_after_expiry]
  params  = { a = Agent }
  when    = cached[a] != null
  writes  = { cached[a] = null }
}

action "steal_key" {
  kind   = "adversary"
  actor  = text.actor.attacker
  params = { a = Agent }
  when   = has_foothold_left
  writes = { keys_stolen = keys_stolen + [a] }
}

# A DID's host publishes a document that lists the attacker's keys.
action "forge_document" {
  kind   = "adversary"
  actor  = text.actor.attacker
  params = { a = Agent }
  when   = has_foothold_left || host_lies(a)
  writes = { hosted[a] = "attacker" }
}

# A DID's host publishes the owner's old document again. Its proof is as good as ever.
action "restore_document" {
  kind   = "adversary"
  actor  = text.actor.attacker
  params = { a = Agent }
  when   = has_foothold_left || host_lies(a)
  writes = { hosted[a] = "owner" }
}

invariant "only_messaging_caches" {
  holds = service != "api" || all([for d in cached : d == null])
}

# Without an agent's key or token, nobody writes a post in its name: not even the host of its document. For copies, see no_replay.
# The checks are taken to be made. A receiver that leaves them to a hostile message service has no such guarantee.
property "no_forged_sender" {
  check   = "identity"
  clauses = [text.clause.key_bound_document, text.clause.verify_request_key, text.clause.proof_matches_sender, text.clause.only_listed_agreement_keys]
  holds = implies(
    next(length(inbox)) > length(inbox) && post.did != null && !contains(post.kind == "token_request" ? tokens_stolen : keys_stolen, post.did),
    post.author == "owner",
  )
}

control "origin_verification" {
  check       = "identity"
  properties  = [property.no_forged_sender]
  clauses     = [text.clause.key_bound_document, text.clause.bare_domain_is_unbound, text.clause.distrust_relays, text.clause.keep_keys_secret]
  policy      = "A post counts as an agent's only if a key that its DID vouches for is behind it."
  owners      = [text.actor.receiver]
  enforcement = "unknown"
}

# A signed HTTP request has no forged sender. The evidence of enforcement covers only these.
property "no_forged_request" {
  check   = "identity"
  clauses = [text.clause.key_bound_document, text.clause.verify_request_key]
  holds   = [for p in inbox : implies(p.kind == "request" && p.did != null && !contains(keys_stolen, p.did), p.author == "owner")]
}

control "did_verification" {
  check       = "identity"
  properties  = [property.no_forged_request]
  clauses     = [text.clause.resolve_for_request, text.clause.verify_request_key]
  policy      = "A request's signature is checked against the document of its DID."
  owners      = [text.actor.receiver]
  enforcement = "enforced"

  evidence "paper" {
    level  = "behavioral"
    target = "ANP SDK 0.7.2"
    ref    = "Reported in Table 6 of the AgentThread paper; not reproduced here."
  }
}

# Once a deactivated DID's document is gone, its keys open no HTTP interface.
# This assumes a fresh fetch for each request. The steps of verification list one, and neither allow nor forbid a cache.
property "requests_end_with_did" {
  check   = "credential"
  clauses = [text.clause.resolve_for_request, text.clause.deactivate_by_removal]
  holds   = implies(next(length(inbox)) > length(inbox) && post.kind == "request", !from_deactivated || still_resolves)
}

# Once a deactivated DID's document is gone, its keys sign no message and open no session.
property "messages_end_with_did" {
  check   = "credential"
  clauses = [text.clause.documents_may_be_cached]
  holds   = implies(next(length(inbox)) > length(inbox) && (post.kind == "message" || post.kind == "init"), !from_deactivated || still_resolves)
}

control "document_refresh" {
  check         = "credential"
  properties    = [property.requests_end_with_did, property.messages_end_with_did]
  clauses       = [text.clause.resolve_for_request, text.clause.documents_may_be_cached, text.clause.resolve_after_expiry]
  policy        = "A key is trusted only while its DID's document is published."
  owners        = [text.actor.receiver]
  enforcement   = "unknown"
  covers_threat = false
}

mitigation "resolve_every_time" {
  control = control.document_refresh
  amend {
    action = action.accept_message
    when   = still_resolves
  }
  amend {
    action = action.accept_init
    when   = still_resolves
  }
}

# Putting an old document back does not bring its DID back.
property "deactivation_is_final" {
  check   = "credential"
  clauses = [text.clause.document_freshness]
  holds   = implies(next(length(inbox)) > length(inbox) && still_resolves, !from_deactivated)
}

control "deactivation_record" {
  check       = "credential"
  properties  = [property.deactivation_is_final]
  clauses     = [text.clause.deactivate_by_removal, text.clause.document_freshness]
  policy      = "Whether a DID is deactivated does not rest on its host alone."
  owners      = []
  enforcement = "unknown"
}

# Users publish deactivations in an append-only log that the host does not run, and the receiver consults it.
mitigation "check_revocation_log" {
  control = control.deactivation_record
  cost    = 4
  amend {
    action = action.accept_request
    when   = !from_deactivated
  }
  amend {
    action = action.accept_token_request
    when   = !from_deactivated
  }
  amend {
    action = action.accept_message
    when   = !from_deactivated
  }
  amend {
    action = action.accept_init
    when   = !from_deactivated
  }
  amend {
    action = action.accept_ciphertext
    when   = !from_deactivated
  }
}
