# "user" is the user's token for this server, "attacker" is a good token for the attacker's own
# account, and "other_audience" is a token that the user was given for some other service.
type "Token" { enum = ["user", "attacker", "other_audience"] }
type "TokenStatus" { enum = ["unissued", "active", "expired"] }

# A "foreign" origin is a web page that reaches the server through the user's browser.
type "Origin" { enum = ["allowed", "foreign"] }

# A request with the HTTP headers that decide whether it is let in. A gateway goes by name, the Mcp-Name header,
# which is null if it is missing or names no tool.
type "Post" { record = { request = Request, name = optional(Tool), token = optional(Token), origin = Origin } }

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

def "own_post" {
  params  = { r = Request }
  returns = Post
  value   = { request = r, name = r.tool, token = oauth ? "user" : null, origin = "allowed" }
}

# The whole OAuth flow, or a refresh. It waits for posts that bear the old token, so that "user" always means one token.
action "authorize" {
  actor   = text.actor.authorization_server
  clauses = [text.clause.authorization_optional, text.clause.name_token_resource]
  when    = [!authorized, length(posts) == 0]
  writes  = { token_status = "active" }
}

# A thief's post can still arrive after this, so the theft itself need not be remembered.
action "expire_token" {
  kind    = "environment"
  clauses = [text.clause.short_lived_tokens]
  when    = token_status == "active"
  writes  = { token_status = "expired", token_stolen = false }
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

  require "token_present" {
    clauses = [text.clause.validate_token_first, text.clause.distrust_peer_names]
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

  require "headers_agree" {
    clauses = [text.clause.refuse_header_mismatch]
    holds   = post.name == post.request.tool
  }
}

# The server answers with an HTTP error. It is always free to.
action "refuse_post" {
  actor   = text.actor.server
  clauses = [text.clause.refuse_invalid_origin, text.clause.refuse_expired_token]
  when    = length(posts) > 0
  writes  = { posts = tail(posts) }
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

# The tool that a gateway saw in the header is the one that the server is asked to run.
property "headers_match_body" {
  check   = "wire_format"
  clauses = [text.clause.refuse_header_mismatch]
  holds   = implies(next(length(requests)) > length(requests) && http, post.name == post.request.tool)
}

control "header_validation" {
  check       = "wire_format"
  properties  = [property.headers_match_body]
  clauses     = [text.clause.mirror_headers, text.clause.refuse_header_mismatch]
  policy      = "A gateway and the server behind it judge the same request."
  owners      = [text.actor.server]
  enforcement = "unknown"
}

# No stranger is served without a token, whatever name they give.
property "callers_are_authenticated" {
  check   = "identity"
  class   = "spec_recommended"
  clauses = [text.clause.authenticate_connections, text.clause.validate_token_first]
  holds   = all([for r in requests : r.sender == "client" || r.principal != "anonymous"])
}

control "authentication" {
  check       = "identity"
  properties  = [property.callers_are_authenticated]
  clauses     = [text.clause.authenticate_connections, text.clause.validate_token_first, text.clause.distrust_peer_names]
  policy      = "Each request proves whom it comes from."
  owners      = [text.actor.server]
  enforcement = "unknown"
}

# Only the user's own client is taken for the user.
property "no_impersonation" {
  check   = "identity"
  clauses = [text.clause.token_possession]
  holds   = all([for r in requests : r.sender == "client" || r.principal != user])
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

# A token that has expired opens nothing.
property "expired_tokens_are_refused" {
  check   = "credential"
  clauses = [text.clause.refuse_expired_token]
  holds   = implies(next(length(requests)) > length(requests) && oauth && post.token == "user", token_status == "active")
}

control "token_expiry" {
  check       = "credential"
  properties  = [property.expired_tokens_are_refused]
  clauses     = [text.clause.refuse_expired_token, text.clause.short_lived_tokens, text.clause.token_revocation]
  policy      = "A token stops working when its time is up."
  owners      = [text.actor.server, text.actor.authorization_server]
  enforcement = "unknown"
}
