# "markup" is dangerous by its form, as scripts and terminal escapes are. "injected" is plain prose that gives a model orders.
type "Content" { enum = ["clean", "markup", "injected"] }

# Every caller here is a user, so "agent" is a false claim.
type "Role" { enum = ["user", "agent"] }

# Which of content and content_url a part has. An internal URL is one that the server can reach and the caller cannot.
type "Body" { enum = ["inline", "internal_url", "both", "neither"] }

# The form of a request to create a run: one message of one part, and perhaps a session descriptor that lists an internal URL.
type "Input" { record = { role = optional(Role), has_content_type = bool, body = Body, internal_history = bool } }

# The worst that each run's agents have read.
state "context" {
  type = map(RunId, Content)
  init = "clean"
}

# The runs whose agent has read from an internal URL.
state "holds_internal_data" {
  type = set(RunId)
  init = []
}

def "plain_input" {
  returns = Input
  value   = { role = "user", has_content_type = true, body = "inline", internal_history = false }
}

# In how many ways an input differs from the plain one.
def "oddities" {
  params = { i = Input }
  value  = count([i.role != "user", !i.has_content_type, i.body != "inline", i.internal_history])
}

def "points_inside" {
  params = { i = Input }
  value  = i.body == "internal_url" || i.internal_history
}

def "worse" {
  params  = { a = Content, b = Content }
  returns = Content
  value   = a == "injected" || b == "clean" ? a : b
}

def "steered" {
  params = { r = RunId }
  value  = context[r] == "injected"
}

# No agent is handed a malformed message, if the server checks the rules that the text lays on the sender.
# The guide forbids a part with no body and ranks higher, but a server built from the OpenAPI file takes one, so that is not claimed.
property "agents_get_well_formed_input" {
  check   = "wire_format"
  clauses = [text.clause.role_required, text.clause.content_type_required, text.clause.at_most_one_body]
  holds = all([for r, run in runs :
    implies(status(r) == "created", run.input.role != null && run.input.has_content_type && run.input.body != "both")
  ])
}

control "message_validation" {
  check       = "wire_format"
  properties  = [property.agents_get_well_formed_input]
  clauses     = [text.clause.role_required, text.clause.content_type_required, text.clause.exactly_one_body]
  policy      = "A message is checked against its schema before a run is made of it."
  owners      = [text.actor.server]
  enforcement = "enforced"

  evidence "paper" {
    level  = "behavioral"
    target = "ACP-Cap SDK 1.0.3"
    ref    = "Reported in Table 6 of the AgentThread paper; not reproduced here."
  }
}

# An agent is never told that a caller's message came from another agent.
property "roles_name_the_sender" {
  check   = "identity"
  clauses = [text.clause.role_required, text.clause.role_verification]
  holds   = all([for r, run in runs : implies(status(r) == "created", run.input.role != "agent")])
}

control "role_verification" {
  check       = "identity"
  properties  = [property.roles_name_the_sender]
  clauses     = [text.clause.role_verification]
  policy      = "A message's role is borne out by its sender's credential."
  owners      = []
  enforcement = "unknown"
}

# Accept an agent's role only with that agent's credential, which no caller here has.
mitigation "verify_roles" {
  control = control.role_verification
  amend {
    action = action.forge_run
    when   = input.role != "agent"
  }
}

# A caller cannot have the server fetch for it what it could not fetch itself.
property "no_request_forgery" {
  check   = "fail_secure"
  clauses = [text.clause.url_restrictions]
  holds   = holds_internal_data == []
}

control "url_filtering" {
  check       = "fail_secure"
  properties  = [property.no_request_forgery]
  clauses     = [text.clause.content_by_url, text.clause.history_by_url, text.clause.url_restrictions]
  policy      = "A URL from a caller is followed only to a place that is meant for it."
  owners      = []
  enforcement = "unknown"
}

mitigation "allowlist_urls" {
  control = control.url_filtering
  amend {
    action = action.forge_run
    when   = !points_inside(input)
  }
}

# No output for the client holds active markup.
property "outputs_carry_no_markup" {
  check   = "content"
  clauses = [text.clause.content_safety]
  holds   = all([for r in RunId : implies(has_output(r), output(r) != "markup")])
}

control "output_sanitizing" {
  check       = "content"
  properties  = [property.outputs_carry_no_markup]
  clauses     = [text.clause.any_content_type, text.clause.content_safety]
  policy      = "An agent's output holds nothing that its reader would execute."
  owners      = []
  enforcement = "unknown"
}

mitigation "sanitize_outputs" {
  control = control.output_sanitizing
  amend {
    action = action.complete_run
    also {
      when   = context[r] == "markup"
      writes = { runs[r].output = "clean" }
    }
  }
}

# The attacker's orders never reach the client's application.
property "no_prompt_injection" {
  check   = "content"
  clauses = [text.clause.content_safety]
  holds   = all([for r in RunId : implies(has_output(r) && next(runs[r]) == null, output(r) != "injected")])
}

control "instruction_isolation" {
  check       = "content"
  properties  = [property.no_prompt_injection]
  clauses     = [text.clause.content_safety]
  policy      = "An agent's output is data, and cannot steer its reader."
  owners      = []
  enforcement = "unknown"
}

# Agents return numbers, flags and fixed choices, and no free text. Many cannot work that way, hence the cost.
# The agent itself can still be steered.
mitigation "structured_outputs_only" {
  control = control.instruction_isolation
  cost    = 5
  amend {
    action = action.complete_run
    writes = { runs[r].output = "clean" }
  }
}
