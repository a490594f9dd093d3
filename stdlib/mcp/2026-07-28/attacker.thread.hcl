# What is wrong with a forged post.
type "Defect" { enum = ["body", "no_meta", "version", "header", "origin"] }

# The attacker can reach the server, and has this token.
def "can_post" {
  params = { token = optional(Token) }
  value  = http && in_flight < messages && (oauth || token == null) && (token != "user" || token_stolen)
}

# A token that can get past admit_post, and so put the later checks to the test.
def "admissible" {
  params = { token = optional(Token) }
  value  = !oauth || token == "user" || token == "attacker"
}

def "forged_request" {
  params  = { t = Tool, token = optional(Token) }
  returns = Request
  value = {
    tool      = t
    meta      = { version = "supported", capabilities = [] }
    principal = token == null ? "anonymous" : token == "attacker" ? "attacker" : "user"
    state     = null
    valid     = true
    handle    = false
    sender    = "attacker"
    repeated  = false
  }
}

def "forged_post" {
  params  = { r = Request, token = optional(Token) }
  returns = Post
  value   = merge(own_post(r), { token = token })
}

# A token leaks from a log, a cache or a disk.
action "steal_token" {
  kind   = "adversary"
  actor  = text.actor.attacker
  when   = [token_status == "active", !token_stolen]
  writes = { token_stolen = true }
}

# The attacker sends a call with any token that it has, and gives the client's name as its own.
# Each defect has a check of its own, so it tries one at a time. A token other than the user's counts as one.
action "forge_post" {
  kind   = "adversary"
  actor  = text.actor.attacker
  params = { t = Tool, token = optional(Token), defect = optional(Defect) }
  let = {
    meta = defect == "no_meta" ? null : { version = defect == "version" ? "unsupported" : "supported", capabilities = [] }
    body = merge(forged_request(t, token), { meta = meta, valid = defect != "body" })
  }
  when = [can_post(token), defect == null || !oauth || token == "user"]
  writes = {
    posts = posts + [{ request = body, name = defect == "header" ? null : t, token = token, origin = defect == "origin" ? "foreign" : "allowed" }]
  }
}

# The attacker knows every handle, and passes one of the user's to a tool.
action "hijack_handle" {
  kind   = "adversary"
  actor  = text.actor.attacker
  params = { t = Tool, token = optional(Token) }
  when   = [can_post(token), admissible(token)]
  writes = { posts = posts + [forged_post(merge(forged_request(t, token), { handle = true }), token)] }
}

# The attacker knows every request state, and sends a retry with answers of its own.
action "replay_state" {
  kind   = "adversary"
  actor  = text.actor.attacker
  params = { t = Tool, token = optional(Token), echo = Echo }
  when = [
    input_required && can_post(token) && admissible(token),
    echo == "exact" ? request_state == null || request_state.tool == t : token != "attacker",
  ]
  writes = { posts = posts + [forged_post(merge(forged_request(t, token), { state = echo }), token)] }
}
