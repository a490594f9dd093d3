# A "sensitive" operation, such as a purchase, needs a permission and a person's approval.
# A direct message has no operation that the protocol knows of, and counts as "ordinary".
type "Operation" { enum = ["ordinary", "sensitive"] }

# The DIDs that the receiver allows the sensitive operation. The ordinary one is open to every DID.
state "privileged" {
  type = set(Agent)
  init = [for a in Agent : a]
}

def "permitted" {
  params = { did = optional(Agent), operation = Operation }
  value  = operation == "ordinary" || did != null && contains(privileged, did)
}

def "own_request" {
  params  = { a = Agent, operation = Operation, content = Content }
  returns = Post
  value   = merge(own_post("request", a, content), { operation = operation, approved = operation == "sensitive" && contains(approvals, a) })
}

action "send_request" {
  actor   = text.actor.sender
  trigger = "HTTP request with Signature"
  clauses = [text.clause.sign_requests, text.clause.log_sensitive_signing]
  params  = { a = Agent, operation = Operation, content = Content }
  when    = [can_send(content), service == "api", listing[a] != null]
  writes  = { posts = posts + [own_request(a, operation, content)] }

  also {
    when   = operation == "sensitive"
    writes = { approvals = approvals - [a], audit_log = audit_log + [a] }
  }

  require "confirmed" {
    clauses = [text.clause.confirm_before_signing, text.clause.description_flags_interface]
    holds   = may_proceed(a, operation)
  }
}

# A new token waits for the posts that bear the old one, so that an agent's token always means one token.
action "accept_request" {
  actor   = text.actor.receiver
  clauses = [text.clause.token_may_be_issued, text.clause.remember_nonces]
  params  = { issue_token = bool }
  when = [
    is_next("request"),
    !issue_token || tokens && post.did != null && !has_live_token(post.did) && all([for p in posts : p.kind != "token_request" || p.did != post.did]),
  ]
  writes = { posts = tail(posts), inbox = inbox + [post], recording = recording_once_served }

  also {
    when = issue_token
    writes = {
      token[post.did] = contains(privileged, post.did) ? "full" : "limited"
      tokens_stolen   = post.author == "attacker" ? tokens_stolen + [post.did] : tokens_stolen - [post.did]
    }
  }

  require "well_formed" {
    clauses = [text.clause.check_request_format]
    holds   = well_formed
  }

  require "digest_matches" {
    clauses = [text.clause.verify_digest]
    holds   = intact
  }

  require "signed_by_did" {
    clauses = [text.clause.resolve_for_request, text.clause.key_bound_document, text.clause.verify_request_key]
    holds   = key_is_listed
  }

  require "in_time" {
    clauses = [text.clause.check_time_window]
    holds   = in_time
  }

  require "permitted" {
    clauses = [text.clause.check_permission]
    holds   = permitted(post.did, post.operation)
  }

  # The request that the attacker copies has no nonce, so under the other reading no cache stops it.
  reading "every_request" {
    clause = text.clause.prevent_replay
    when   = unseen
  }
}

action "withdraw_permission" {
  kind   = "environment"
  actor  = text.actor.receiver
  params = { a = privileged }
  when   = [revocation, service == "api"]
  writes = { privileged = privileged - [a] }
}

# A good signature is not enough: a signed request gets only what its DID is allowed.
property "identity_grants_no_permission" {
  check   = "capability"
  clauses = [text.clause.check_permission]
  holds   = implies(next(length(inbox)) > length(inbox) && post.kind == "request" && post.operation == "sensitive", any([for a in privileged : a == post.did]))
}

control "permission_check" {
  check       = "capability"
  properties  = [property.identity_grants_no_permission]
  clauses     = [text.clause.check_permission, text.clause.authorize_separately]
  policy      = "What a DID may do is looked up, and does not follow from its signature."
  owners      = [text.actor.receiver]
  enforcement = "unknown"
}
