# "agent" is any agent, acting under its own credential as another's client.
type "Caller" { enum = ["user", "agent", "attacker"] }
type "Method" { enum = ["send", "get", "cancel", "set_webhook"] }

# "markup" is dangerous by its form, as scripts and terminal escapes are. "injected" is plain prose that gives a model orders.
type "Content" { enum = ["clean", "markup", "injected"] }

# A "send" without a task asks for a new one, to do the work in its scope. It is valid if it fits the schema and its parameters pass their checks.
# The agent sees the caller, who is named by the credential. It cannot see the sender, nor the parent task that the work is for.
type "Request" {
  record = {
    method = Method, agent = Agent, task = optional(Task), scope = set(Capability), content = Content, url = optional(Address),
    valid  = bool, duplicate = bool, caller = Caller, sender = Caller, parent = optional(Task),
  }
}

# A request with the headers that decide whether it is let in.
type "Post" { record = { request = Request, has_credential = bool } }

# The posts that have yet to be checked, oldest first.
state "posts" {
  type = list(Post, messages)
  init = []
}

# The requests that have been let in, oldest first.
state "requests" {
  type = list(Request, messages)
  init = []
}

# The post that is checked next.
def "post" { value = head(posts) }

# The request that is handled next.
def "request" { value = head(requests) }

def "in_flight" { value = length(posts) + length(requests) + length(results) + length(notifications) }
def "can_send" { value = in_flight < messages }
def "bears_user_credential" { value = authentication && post.has_credential && post.request.caller == "user" }

def "opening" {
  params  = { from = Caller, to = Agent, scope = set(Capability), content = Content }
  returns = Request
  value = {
    method = "send", agent = to, task = null, scope = scope, content = content, url = null,
    valid  = true, duplicate = false, caller = from, sender = from, parent = null,
  }
}

def "about" {
  params  = { from = Caller, t = Task, method = Method }
  returns = Request
  value   = merge(opening(from, task[t].agent, [], "clean"), { method = method, task = t })
}

def "posted" {
  params  = { r = Request }
  returns = Post
  value   = { request = r, has_credential = true }
}

# The client delegates one capability to the agent on its card.
action "send_message" {
  actor   = text.actor.client
  trigger = "message/send"
  clauses = [text.clause.credential_on_every_request, text.clause.verify_server_identity]
  params  = { c = Capability, content = [for x in Content : x if host_content || x == "clean"] }
  when    = [can_send, connected, room_for_chain, contains(trusted_card.skills, c)]
  writes  = { posts = posts + [posted(opening("user", trusted_card.endpoint, [c], content))] }
}

# The client of a task, be it the user's or an agent, answers a question, asks for the outcome or gives up.
action "follow_up" {
  actor   = text.actor.client
  clauses = [text.clause.credential_on_every_request, text.clause.continue_tasks]
  params  = { t = stored, method = Method }
  let     = { status = task[t].status }
  when = [
    can_send && connected && task[t].owner != "attacker",
    method == "send" && status == "input_required" || method == "get" && status == "completed" || method == "cancel" && cancellation && !finished(t),
  ]
  writes = { posts = posts + [posted(about(task[t].owner, t, method))] }
}

# A replay: the answer was lost, so the client sends the same message again.
action "retry_message" {
  kind   = "environment"
  actor  = text.actor.client
  params = { t = stored }
  when   = [retries, can_send, connected, task[t].owner == "user", task[t].status == "completed"]
  writes = { posts = posts + [posted(merge(opening("user", task[t].agent, task[t].scope, "clean"), { duplicate = true }))] }
}

# The checks that every request goes through, whatever its method.
action "admit_post" {
  actor  = text.actor.server
  when   = length(posts) > 0
  writes = { posts = tail(posts), requests = requests + [post.request], failure_logged = false }

  require "credential_present" {
    clauses = [text.clause.authenticate_every_request]
    holds   = !authentication || post.has_credential
  }

  require "credential_current" {
    clauses = [text.clause.authenticate_every_request]
    holds   = !bears_user_credential || credential_status != "expired"
  }

  require "valid_input" {
    clauses = [text.clause.validate_inputs, text.clause.json_rpc, text.clause.known_part_kinds]
    holds   = post.request.valid
  }

  # Validation finds markup. It cannot tell an order from other prose.
  require "no_markup" {
    clauses = [text.clause.validate_inputs]
    holds   = post.request.content != "markup"
  }
}

# The agent answers with an error. It is always free to.
action "refuse_post" {
  actor   = text.actor.server
  clauses = [text.clause.challenge_bad_credentials]
  when    = length(posts) > 0
  writes  = { posts = tail(posts), failure_logged = false }
}

# The agent declines a request that was let in. It is always free to.
action "refuse_request" {
  actor   = text.actor.server
  clauses = [text.clause.authorize_requests, text.clause.limit_rates]
  when    = length(requests) > 0
  writes  = { requests = tail(requests) }
}

# The attacker asks for work in the user's name, or sends something unfit in its own. It tries one defect at a time: each has a check of its own.
action "forge_post" {
  kind   = "adversary"
  actor  = text.actor.attacker
  params = { a = registry, c = Capability, as_user = bool, has_credential = bool, valid = bool, content = Content }
  let    = { forged = merge(opening("attacker", a, [c], content), { caller = as_user ? "user" : "attacker", valid = valid }) }
  when = [
    exposed && can_send && idle && discovered,
    as_user ? credential_status != "unissued" && (credential_stolen || !has_credential) : connected && has_credential,
    count([as_user, !valid, content != "clean"]) == 1,
  ]
  writes = { posts = posts + [{ request = forged, has_credential = has_credential }] }
}

# The attacker has an account of its own with every agent, and asks for any work under it.
action "request_work" {
  kind   = "adversary"
  actor  = text.actor.attacker
  params = { a = Agent, c = Capability }
  when   = [exposed, can_send, connected, room_for_chain]
  writes = { posts = posts + [posted(opening("attacker", a, [c], "clean"))] }
}

# The attacker knows every task ID, and tries any method under its own account on a task that waits for no other. Its messages give orders.
action "probe_task" {
  kind   = "adversary"
  actor  = text.actor.attacker
  params = { t = stored, method = Method }
  let = {
    url     = method == "set_webhook" ? "attacker" : null
    content = method == "send" ? "injected" : "clean"
  }
  when = [
    exposed && can_send && connected && !delegating(t),
    (cancellation || method != "cancel") && (push_notifications || method != "set_webhook") && (artifacts[t] != null || method != "get"),
  ]
  writes = { posts = posts + [posted(merge(about("attacker", t, method), { url = url, content = content }))] }
}

invariant "messages_are_accounted_for" { holds = in_flight <= messages }

# No agent acts on a malformed request.
property "only_valid_requests_run" {
  check   = "wire_format"
  clauses = [text.clause.validate_inputs, text.clause.json_rpc]
  holds   = all([for r in requests : r.valid])
}

control "input_validation" {
  check       = "wire_format"
  properties  = [property.only_valid_requests_run]
  clauses     = [text.clause.validate_inputs, text.clause.json_rpc]
  policy      = "A request is checked against its schema before anything acts on it."
  owners      = [text.actor.server]
  enforcement = "unknown"
}

# A message that arrives twice does not get its work done twice.
property "duplicates_start_no_work" {
  check   = "fail_secure"
  clauses = [text.clause.duplicate_messages]
  holds   = implies(next(length(stored)) > length(stored), !request.duplicate)
}

control "duplicate_detection" {
  check       = "fail_secure"
  properties  = [property.duplicates_start_no_work]
  clauses     = [text.clause.duplicate_messages]
  policy      = "It is safe to send a message again."
  owners      = []
  enforcement = "unknown"
}

# Remember each message ID for longer than its task.
mitigation "deduplicate_messages" {
  control = control.duplicate_detection
  amend {
    action = action.open_task
    when   = !request.duplicate
  }
}
