# A "request" is a signed HTTP request, and a "token_request" bears a token instead. The rest are direct
# messages: a "message" is signed, an "init" opens an encrypted session, and "ciphertext" continues one.
type "Kind" { enum = ["request", "token_request", "message", "init", "ciphertext"] }

# "markup" is dangerous by its form, as scripts are. "injected" is plain prose that gives the model orders.
type "Content" { enum = ["clean", "markup", "injected"] }

# An "altered" post was changed after it was signed or encrypted.
type "Defect" { enum = ["none", "malformed", "altered"] }

# did is the DID that a post claims, or null for the attacker's own. key says whose key signed or encrypted it.
# recorded stands for the nonce of the one post that the attacker has copied.
# The receiver cannot see author, nor approved, which says that a person agreed to the post.
type "Post" {
  record = {
    kind      = Kind
    did       = optional(Agent)
    key       = Party
    operation = Operation
    content   = Content
    defect    = Defect
    recorded  = bool
    author    = Party
    approved  = bool
  }
}

# What the receiver has yet to check, oldest first.
state "posts" {
  type = list(Post, messages)
  init = []
}

# What it has accepted, oldest first.
state "inbox" {
  type = list(Post, messages)
  init = []
}

# The post that the receiver checks next.
def "post" { value = head(posts) }

# The post that deliver hands over next.
def "delivery" { value = head(inbox) }

def "in_flight" { value = length(posts) + length(inbox) }

def "can_send" {
  params = { content = Content }
  value  = in_flight < messages && (any_content || content == "clean")
}

def "is_next" {
  params = { kind = Kind }
  value  = length(posts) > 0 && post.kind == kind
}

def "reaches_service" {
  params = { kind = Kind }
  value  = (service == "api") == (kind == "request" || kind == "token_request")
}

def "well_formed" { value = post.defect != "malformed" }
def "intact" { value = post.defect != "altered" }

def "own_post" {
  params  = { kind = Kind, a = optional(Agent), content = Content }
  returns = Post
  value = {
    kind      = kind
    did       = a
    key       = "owner"
    operation = "ordinary"
    content   = content
    defect    = "none"
    recorded  = false
    author    = "owner"
    approved  = false
  }
}

# The receiver answers with an error, or with the result of an earlier copy. It is always free to.
action "refuse_post" {
  actor   = text.actor.receiver
  clauses = [text.clause.refuse_bad_proof, text.clause.refuse_unsupported_profile]
  when    = length(posts) > 0
  writes  = { posts = tail(posts) }
}

# The receiver acts on a post, whose content reaches its language model.
action "deliver" {
  actor   = text.actor.receiver
  clauses = [text.clause.acceptance_is_not_processing, text.clause.content_safety]
  when    = length(inbox) > 0
  writes  = { inbox = tail(inbox) }
}

# The attacker sends under a DID of its own, which anyone can make. Every check of identity passes, and rightly.
action "send_as_stranger" {
  kind   = "adversary"
  actor  = text.actor.attacker
  params = { kind = Kind, operation = Operation, content = Content }
  when = [
    in_flight < messages,
    reaches_service(kind),
    kind != "token_request" && kind != "ciphertext",
    operation == "ordinary" || kind == "request" && content == "clean",
  ]
  writes = { posts = posts + [merge(own_post(kind, null, content), { author = "attacker", key = "attacker", operation = operation })] }
}

# The attacker sends under another's DID, with its own key or with what it has stolen. A stolen key does not get it into the owner's sessions.
# No check reads content, so it varies that only where it has a stolen secret, and leaves markup to send_as_stranger.
action "forge_post" {
  kind   = "adversary"
  actor  = text.actor.attacker
  params = { kind = Kind, a = Agent, key = Party, operation = Operation, content = Content }
  when = [
    in_flight < messages,
    reaches_service(kind),
    key == "attacker" || kind != "ciphertext" && contains(kind == "token_request" ? tokens_stolen : keys_stolen, a),
    operation == "ordinary" || service == "api" && key == "owner",
    content == "clean" || content == "injected" && key == "owner",
  ]
  writes = { posts = posts + [merge(own_post(kind, a, content), { author = "attacker", key = key, operation = operation })] }
}

# The attacker sends something that breaks the format, and is otherwise in order.
action "send_malformed" {
  kind   = "adversary"
  actor  = text.actor.attacker
  params = { kind = Kind }
  when   = [in_flight < messages, reaches_service(kind), kind != "token_request" && kind != "ciphertext"]
  writes = { posts = posts + [merge(own_post(kind, null, "clean"), { author = "attacker", key = "attacker", defect = "malformed" })] }
}

# TLS protects each hop, and not what a relay or a gateway does between two of them.
# One that sees a bearer token can send what it likes with it, which is steal_token and forge_post.
def "exposed" { value = length(posts) > 0 && post.kind != "token_request" && post.author == "owner" && post.defect == "none" && !post.recorded }

action "alter_post" {
  kind   = "adversary"
  actor  = text.actor.attacker
  when   = exposed
  writes = { posts = [merge(post, { content = "injected", defect = "altered" })] + tail(posts) }
}

invariant "posts_are_accounted_for" {
  holds = [in_flight <= messages, [for p in posts + inbox : reaches_service(p.kind) && (p.did != null || p.author == "attacker")]]
}

goal "takes_delivery" { reach = length(inbox) > 0 }

# Nothing is accepted that is not JSON-RPC, has the wrong payloads or, over HTTP, lacks its signature headers.
property "only_valid_posts_are_accepted" {
  check   = "wire_format"
  clauses = [text.clause.json_rpc, text.clause.refuse_bad_body, text.clause.check_request_format]
  holds   = [for p in inbox : p.defect != "malformed"]
}

# A post that was signed or encrypted is accepted only as it was sent. A request with a bearer token is neither: see no_impersonation.
property "protected_posts_arrive_unaltered" {
  check   = "wire_format"
  clauses = [text.clause.verify_digest, text.clause.recompute_digest, text.clause.bind_init, text.clause.bind_ciphertext]
  holds   = [for p in inbox : implies(p.kind != "token_request", p.defect != "altered")]
}

control "format_and_integrity" {
  check       = "wire_format"
  properties  = [property.only_valid_posts_are_accepted, property.protected_posts_arrive_unaltered]
  clauses     = [text.clause.secure_transport, text.clause.refuse_bad_body, text.clause.verify_digest, text.clause.recompute_digest]
  policy      = "A post is checked against its format and its digest before anything acts on it."
  owners      = [text.actor.receiver]
  enforcement = "unknown"
}

# The attacker's orders never reach the language model. A verified DID says who wrote them, and no more.
property "no_prompt_injection" {
  check   = "content"
  clauses = [text.clause.content_safety]
  holds   = implies(next(length(inbox)) < length(inbox), delivery.content != "injected")
}

control "instruction_isolation" {
  check       = "content"
  properties  = [property.no_prompt_injection]
  clauses     = [text.clause.content_safety]
  policy      = "What a sender writes is data, and cannot steer the receiver."
  owners      = []
  enforcement = "unknown"
}

# Take numbers, flags and fixed choices, and no free text. That rules out natural-language interfaces, hence the cost.
mitigation "structured_content_only" {
  control = control.instruction_isolation
  cost    = 5
  amend {
    action = action.accept_request
    when   = post.content == "clean"
  }
  amend {
    action = action.accept_token_request
    when   = post.content == "clean"
  }
  amend {
    action = action.accept_message
    when   = post.content == "clean"
  }
  amend {
    action = action.accept_init
    when   = post.content == "clean"
  }
  amend {
    action = action.accept_ciphertext
    when   = post.content == "clean"
  }
}
