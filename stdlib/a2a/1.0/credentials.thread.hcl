type "CredentialStatus" { enum = ["unissued", "active", "expired", "revoked"] }

# The state of the user's latest credential. Those of the agents and of the attacker's own account are always good.
state "credential_status" {
  type = CredentialStatus
  init = established ? "active" : "unissued"
}

# The attacker has a copy of that credential.
state "credential_stolen" {
  type = bool
  init = false
}

def "connected" { value = discovered && credential_status == "active" }

# No agent has work in hand. admit_post never looks at a task, so credentials and its other checks are put to the test only now.
def "idle" { value = length(requests) == 0 && all([for r in task : r == null]) }

def "credential_can_end" {
  value = credential_lifecycle && credential_status == "active" && idle && all([for p in posts : p.request.caller == "user"])
}

# A login, or a rotation. It waits for posts that bear the old credential, so that only one is ever in play.
action "authenticate" {
  actor   = text.actor.client
  clauses = [text.clause.credentials_out_of_band, text.clause.rotate_credentials]
  when    = [discovered, credential_status != "active", length(posts) == 0]
  writes  = { credential_status = "active", credential_stolen = false }
}

action "expire_credential" {
  kind   = "environment"
  when   = credential_can_end
  writes = { credential_status = "expired" }
}

# The user takes the credential back before its time.
action "revoke_credential" {
  kind    = "environment"
  actor   = text.actor.user
  clauses = [text.clause.credential_revocation]
  when    = credential_can_end
  writes  = { credential_status = "revoked" }
}

# A credential leaks from a log, a cache or a disk.
action "steal_credential" {
  kind   = "adversary"
  actor  = text.actor.attacker
  when   = [exposed, idle, credential_status == "active", !credential_stolen]
  writes = { credential_stolen = true }
}

invariant "credentials_are_issued_before_use" {
  holds = credential_status != "unissued" || !credential_stolen && length(posts) == 0
}

# Nobody is served on their word alone.
property "callers_are_authenticated" {
  check   = "identity"
  clauses = [text.clause.authenticate_every_request]
  holds   = implies(next(length(requests)) > length(requests), post.has_credential)
}

control "caller_authentication" {
  check       = "identity"
  properties  = [property.callers_are_authenticated]
  clauses     = [text.clause.authenticate_every_request, text.clause.use_tls]
  policy      = "Each request proves whose it is."
  owners      = [text.actor.server]
  enforcement = "unknown"
}

# Whoever an agent takes a request to be from did send it.
property "no_impersonation" {
  check   = "identity"
  clauses = [text.clause.credential_possession]
  holds   = all([for r in requests : r.sender == r.caller])
}

control "credential_binding" {
  check         = "identity"
  properties    = [property.no_impersonation]
  clauses       = [text.clause.keep_credentials_secret, text.clause.credential_possession]
  policy        = "A copy of a credential is not enough to act as its owner."
  owners        = [text.actor.client, text.actor.server]
  enforcement   = "unknown"
  covers_threat = false
}

# Offer only schemes that tie a credential to a key, such as mutual TLS. The proof of that key shows who the sender is.
mitigation "sender_constrained_credentials" {
  control = control.credential_binding
  cost    = 2
  amend {
    action = action.admit_post
    when   = post.request.sender == post.request.caller
  }
}

# No request is let in on a credential whose time is up. Work that has begun goes on.
property "expired_credentials_are_refused" {
  check   = "credential"
  clauses = [text.clause.refuse_bad_credentials]
  holds   = implies(next(length(requests)) > length(requests) && bears_user_credential, credential_status != "expired")
}

control "credential_expiry" {
  check       = "credential"
  properties  = [property.expired_credentials_are_refused]
  clauses     = [text.clause.refuse_bad_credentials, text.clause.rotate_credentials]
  policy      = "A credential stops working when it expires."
  owners      = [text.actor.server]
  enforcement = "unknown"
}

# No request is let in on a credential that the user has taken back. The text sets no deadline: the model takes revocation to act at once.
property "revoked_credentials_are_refused" {
  check   = "credential"
  clauses = [text.clause.credential_revocation]
  holds   = implies(next(length(requests)) > length(requests) && bears_user_credential, credential_status != "revoked")
}

control "credential_revocation" {
  check       = "credential"
  properties  = [property.revoked_credentials_are_refused]
  clauses     = [text.clause.credential_revocation]
  policy      = "A credential can be stopped before it expires."
  owners      = [text.actor.server]
  enforcement = "unknown"
}
