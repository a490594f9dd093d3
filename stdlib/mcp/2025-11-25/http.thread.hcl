# "user" is the user's token for this server, "attacker" is a good token for the attacker's own
# account, and "other_audience" is a token that the user was given for some other service.
type "Token" { enum = ["user", "attacker", "other_audience"] }
type "TokenStatus" { enum = ["unissued", "active", "expired", "revoked"] }

# A "foreign" origin is a web page that reaches the server through the user's browser.
type "Origin" { enum = ["allowed", "foreign"] }

# A request with the HTTP headers that decide whether it is let in.
type "Post" { record = { request = Request, token = optional(Token), origin = Origin } }

# The posts that the server has yet to check, oldest first.
state "posts" {
  type = list(Post, messages)
  init = []
}

# The state of the user's latest token.
state "token_status" {
  type = TokenStatus
  init = established && oauth ? "active" : "unissued"
}

# The attacker has a copy of that token.
state "token_stolen" {
  type = bool
  init = false
}

def "oauth" { value = http && authorization }
def "authorized" { value = !oauth || token_status == "active" }

# The post that the server checks next.
def "post" { value = head(posts) }

# The whole OAuth flow, or a refresh. It waits for posts that bear the old token, so that "user" always means one token.
action "authorize" {
  actor   = text.actor.authorization_server
  clauses = [text.clause.authorization_optional, text.clause.name_token_resource]
  when    = [!authorized, length(posts) == 0]
  writes  = { token_status = "active", token_stolen = false }
}

action "expire_token" {
  kind    = "environment"
  clauses = [text.clause.short_lived_tokens]
  when    = token_status == "active"
  writes  = { token_status = "expired" }
}

# The server's HTTP layer lets a request through to its tools.
action "admit_post" {
  actor  = text.actor.server
  when   = length(posts) > 0
  writes = { posts = tail(posts), requests = requests + [post.request] }

  require "origin_allowed" {
    clauses = [text.clause.validate_origin]
    holds   = post.origin == "allowed"
  }

  require "not_closed" {
    clauses = [text.clause.refuse_ended_session]
    holds   = phase[post.request.session] != "closed"
  }

  require "token_present" {
    clauses = [text.clause.validate_token_first, text.clause.session_is_not_authentication]
    holds   = !oauth || post.token != null
  }

  require "token_for_this_server" {
    clauses = [text.clause.validate_token_audience]
    holds   = post.token != "other_audience"
  }

  require "token_active" {
    clauses = [text.clause.refuse_expired_token]
    holds   = post.token != "user" || token_status == "active"
  }

  require "token_of_session_user" {
    clauses = [text.clause.bind_session_to_user]
    holds   = post.token != "attacker"
  }
}

# The server answers with an HTTP error. It is always free to.
action "refuse_post" {
  actor   = text.actor.server
  clauses = [text.clause.refuse_invalid_origin, text.clause.refuse_expired_token]
  when    = length(posts) > 0
  writes  = { posts = tail(posts) }
}

# A token leaks from a log, a cache or a disk.
action "steal_token" {
  kind   = "adversary"
  actor  = text.actor.attacker
  when   = [token_status == "active", !token_stolen]
  writes = { token_stolen = true }
}

# The attacker knows every session ID that was handed out, and sends a call with any token that it has.
# Of a bad body, a foreign origin and a token other than the user's, it tries one at a time: each has a check of its own.
action "forge_post" {
  kind   = "adversary"
  actor  = text.actor.attacker
  params = { s = Session, t = Tool, valid = bool, token = optional(Token), origin = Origin }
  when = [
    http && in_flight < messages && phase[s] != "new",
    oauth || token == null,
    token != "user" || token_stolen,
    count([!valid, origin == "foreign", oauth && token != "user"]) <= 1,
  ]
  writes = { posts = posts + [{ request = { session = s, tool = t, sender = "attacker", valid = valid }, token = token, origin = origin }] }
}

invariant "tokens_are_issued_before_use" {
  holds = token_status != "unissued" || !token_stolen && all([for p in posts : p.token != "user"])
}

# A web page cannot reach the tools through the user's browser.
property "foreign_origins_are_refused" {
  check   = "fail_secure"
  clauses = [text.clause.validate_origin, text.clause.refuse_invalid_origin]
  holds   = implies(next(length(requests)) > length(requests) && http, post.origin == "allowed")
}

control "origin_validation" {
  check       = "fail_secure"
  properties  = [property.foreign_origins_are_refused]
  clauses     = [text.clause.validate_origin, text.clause.refuse_invalid_origin]
  policy      = "A request from an origin that the server does not know is turned away."
  owners      = [text.actor.server]
  enforcement = "unknown"
}

# A token that was meant for another service opens nothing here.
property "tokens_are_audience_bound" {
  check   = "identity"
  clauses = [text.clause.validate_token_audience]
  holds   = implies(next(length(requests)) > length(requests) && oauth, post.token != "other_audience")
}

control "audience_validation" {
  check       = "identity"
  properties  = [property.tokens_are_audience_bound]
  clauses     = [text.clause.validate_token_audience, text.clause.no_token_passthrough]
  policy      = "A token works at one server only."
  owners      = [text.actor.server]
  enforcement = "unknown"
}

# A session ID is of no use without a token of the session's own user.
property "sessions_are_user_bound" {
  check   = "identity"
  class   = "spec_recommended"
  clauses = [text.clause.session_is_not_authentication, text.clause.bind_session_to_user]
  holds   = implies(next(length(requests)) > length(requests) && http, post.request.sender == "client" || post.token != null && post.token != "attacker")
}

control "session_binding" {
  check       = "identity"
  properties  = [property.sessions_are_user_bound]
  clauses     = [text.clause.authenticate_connections, text.clause.control_access, text.clause.bind_session_to_user]
  policy      = "Each request proves that it comes from the session's user."
  owners      = [text.actor.server]
  enforcement = "unknown"
}

# Only the user's own client gets a request past the server's checks.
property "no_impersonation" {
  check   = "identity"
  clauses = [text.clause.token_possession]
  holds   = all([for r in requests : r.sender == "client"])
}

control "token_binding" {
  check         = "identity"
  properties    = [property.no_impersonation]
  clauses       = [text.clause.store_tokens_securely, text.clause.token_possession]
  policy        = "A copy of a token is not enough to act as its owner."
  owners        = [text.actor.client, text.actor.server]
  enforcement   = "unknown"
  covers_threat = false
}

# Tie the token to a key that never leaves the client, as DPoP and mutual TLS do. The proof of that key shows who the sender is.
mitigation "sender_constrained_tokens" {
  control = control.token_binding
  cost    = 2
  amend {
    action = action.admit_post
    when   = post.token != "user" || post.request.sender == "client"
  }
}

# A token that has expired, or was revoked, opens nothing.
property "expired_tokens_are_refused" {
  check   = "credential"
  clauses = [text.clause.refuse_expired_token]
  holds   = implies(next(length(requests)) > length(requests) && oauth && post.token == "user", token_status == "active")
}

control "token_expiry" {
  check       = "credential"
  properties  = [property.expired_tokens_are_refused]
  clauses     = [text.clause.refuse_expired_token, text.clause.short_lived_tokens]
  policy      = "A token stops working when its time is up."
  owners      = [text.actor.server, text.actor.authorization_server]
  enforcement = "unknown"
}

# When the client's last session ends, so does the authority that it was given.
property "token_ends_with_session" {
  check   = "credential"
  clauses = [text.clause.short_lived_tokens, text.clause.token_revocation]
  holds   = implies(connected && !next(connected), next(token_status) != "active")
}

control "token_revocation" {
  check       = "credential"
  properties  = [property.token_ends_with_session]
  clauses     = [text.clause.short_lived_tokens, text.clause.token_revocation]
  policy      = "Closing a session revokes the token that it used."
  owners      = []
  enforcement = "absent"

  evidence "paper" {
    level  = "behavioral"
    target = "MCP SDK 1.26.0"
    ref    = "Reported in Table 6 of the AgentThread paper; not reproduced here."
  }
}

mitigation "revoke_on_close" {
  control = control.token_revocation
  amend {
    action = action.close_session
    writes = { token_status = token_status == "active" ? "revoked" : token_status }
  }
}
