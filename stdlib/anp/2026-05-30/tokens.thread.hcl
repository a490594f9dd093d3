# A live token's scope is what its DID was allowed when it was issued: "full" covers the sensitive operation, and "limited" does not.
type "Token" { enum = ["unissued", "full", "limited", "expired"] }

# Each agent's latest token.
state "token" {
  type = map(Agent, Token)
  init = established && api && tokens ? "full" : "unissued"
}

# The agents of whose latest token the attacker has a copy.
state "tokens_stolen" {
  type = set(Agent)
  init = []
}

def "has_live_token" {
  params = { a = Agent }
  value  = token[a] == "full" || token[a] == "limited"
}

action "send_token_request" {
  actor   = text.actor.sender
  trigger = "HTTP request with Authorization: Bearer"
  clauses = [text.clause.bearer_by_default]
  params  = { a = Agent, operation = Operation, content = Content }
  when    = [can_send(content), service == "api", listing[a] != null, has_live_token(a)]
  writes  = { posts = posts + [merge(own_post("token_request", a, content), { operation = operation })] }

  # A request that needs a person's approval is signed, so it is never sent this way.
  require "needs_no_approval" {
    clauses = [text.clause.confirm_before_signing, text.clause.description_flags_interface]
    holds   = operation == "ordinary" || listing[a] != "flagged"
  }
}

# The DID's document plays no part here. A post with the attacker's key bears a token of the attacker's own making.
action "accept_token_request" {
  actor   = text.actor.receiver
  clauses = [text.clause.token_is_enough]
  when    = is_next("token_request")
  writes  = { posts = tail(posts), inbox = inbox + [post] }

  require "token_genuine" {
    clauses = [text.clause.verify_token]
    holds   = post.key == "owner"
  }

  require "token_current" {
    clauses = [text.clause.verify_token, text.clause.tokens_expire]
    holds   = token[post.did] != "expired"
  }

  reading "every_request" {
    clause = text.clause.authorize_separately
    when   = permitted(post.did, post.operation)
  }

  reading "at_issue" {
    clause = text.clause.authorize_separately
    when   = post.operation == "ordinary" || token[post.did] == "full"
  }
}

action "expire_token" {
  kind    = "environment"
  clauses = [text.clause.tokens_expire]
  params  = { a = Agent }
  when    = [service == "api", has_live_token(a)]
  writes  = { token[a] = "expired" }
}

# A token leaks from a log, a gateway or a disk.
action "steal_token" {
  kind   = "adversary"
  actor  = text.actor.attacker
  params = { a = Agent }
  when   = [has_foothold_left, service == "api", has_live_token(a)]
  writes = { tokens_stolen = tokens_stolen + [a] }
}

invariant "tokens_are_issued_before_use" {
  holds = [
    [for a in tokens_stolen : token[a] != "unissued"],
    [for p in posts : p.kind != "token_request" || p.key == "attacker" || token[p.did] != "unissued"],
  ]
}

# Unreachable, by design, without api or tokens.
goal "uses_a_token" { reach = any([for p in inbox : p.kind == "token_request"]) }

# A request under a token is taken only while that token is live.
property "expired_tokens_are_refused" {
  check   = "credential"
  clauses = [text.clause.verify_token, text.clause.tokens_expire]
  holds   = implies(next(length(inbox)) > length(inbox) && post.kind == "token_request", has_live_token(post.did))
}

control "token_expiry" {
  check       = "credential"
  properties  = [property.expired_tokens_are_refused]
  clauses     = [text.clause.verify_token, text.clause.tokens_expire]
  policy      = "A token stops working when its time is up."
  owners      = [text.actor.receiver]
  enforcement = "unknown"
}

# A copy of a token is of no use without the agent's key.
property "no_impersonation" {
  check   = "identity"
  clauses = [text.clause.prefer_bound_tokens, text.clause.bearer_by_default]
  holds   = [for p in inbox : implies(p.kind == "token_request", p.author == "owner" || contains(keys_stolen, p.did))]
}

control "token_binding" {
  check         = "identity"
  properties    = [property.no_impersonation]
  clauses       = [text.clause.tokens_expire, text.clause.prefer_bound_tokens, text.clause.bearer_by_default]
  policy        = "A copy of a token is not enough to act as its owner."
  owners        = [text.actor.sender, text.actor.receiver]
  enforcement   = "unknown"
  covers_threat = false
}

# Each use of a token comes with a proof of the key that it was issued to. The text recommends this, and defines no way to do it.
mitigation "sender_constrained_tokens" {
  control = control.token_binding
  cost    = 2
  amend {
    action = action.accept_token_request
    when   = post.author == "owner" || contains(keys_stolen, post.did)
  }
}

# Once a deactivated DID's document is gone, its token opens nothing.
property "token_ends_with_did" {
  check   = "credential"
  clauses = [text.clause.token_is_enough, text.clause.token_revocation]
  holds   = implies(next(length(inbox)) > length(inbox) && post.kind == "token_request", !from_deactivated || still_resolves)
}

control "token_revocation" {
  check       = "credential"
  properties  = [property.token_ends_with_did]
  clauses     = [text.clause.token_revocation]
  policy      = "Deactivating a DID ends the tokens that were issued to it."
  owners      = []
  enforcement = "partial"

  evidence "paper" {
    level  = "behavioral"
    target = "ANP SDK 0.7.2"
    ref    = "Reported in Table 6 of the AgentThread paper; not reproduced here."
  }
}

mitigation "resolve_on_token_use" {
  control = control.token_revocation
  amend {
    action = action.accept_token_request
    when   = still_resolves
  }
}

# A token can do no more than its DID may do now.
property "token_ends_with_permission" {
  check   = "credential"
  clauses = [text.clause.authorize_separately]
  holds   = implies(next(length(inbox)) > length(inbox) && post.kind == "token_request" && post.operation == "sensitive", contains(privileged, post.did))
}

control "token_scope" {
  check       = "credential"
  properties  = [property.token_ends_with_permission]
  clauses     = [text.clause.authorize_separately, text.clause.token_is_enough]
  policy      = "Withdrawing a permission takes effect for the tokens that are already out."
  owners      = [text.actor.receiver]
  enforcement = "unknown"
}

# Look the permission up on each use, however the text is read.
mitigation "authorize_every_request" {
  control = control.token_scope
  amend {
    action = action.accept_token_request
    when   = permitted(post.did, post.operation)
  }
}
