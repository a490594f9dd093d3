# The link in each task's file part. The agent's allow list has only "client", the user's own file store.
state "file_link" {
  type = map(a2a.Task, optional(a2a.Address))
  init = null
}

# Where the file that goes into each task's artifact came from. What is "internal" holds the canary.
state "fetched" {
  type = map(a2a.Task, optional(a2a.Address))
  init = null
}

# The import's validate_file_references, with the question that it leaves open: is it enough to check the link as it
# is written? The rule stands under the HTTP+JSON binding, which the model takes to be in use.
clause "validate_links" {
  source   = a2a.text.source.specification
  anchor   = "1411-applicationa2ajson"
  modality = "must"
  actor    = a2a.text.actor.server
  summary  = "An agent vets each link to a file, lest it be made to call its own network."
  span     = "sha256:064fe058ea15ab23c54173f84f015019b063a2368dafff3b0dedcc8f0df3903f"
  readings = ["as_written", "where_it_leads"]
}

# A link that plainly points inward makes a request invalid, which a2a.admit_post refuses.
def "with_file" {
  params  = { from = a2a.Caller, to = a2a.Agent, link = a2a.Address }
  returns = a2a.Post
  value   = a2a::posted(merge(a2a::opening(from, to, harmless, "clean"), { url = link, valid = link != "internal" }))
}

def "can_send_file" { value = campaign == "request_forgery" && a2a.connected && a2a.can_send && a2a.idle }

# Agent-side request forgery: a file part makes the agent read, with its own privileges, what its caller cannot.
bridge "files" {
  right "take_files" {
    over      = "context"
    reads     = [a2a.registry, a2a.trusted_card, a2a.credential_status, a2a.task, a2a.requests, a2a.results, a2a.notifications]
    writes    = [a2a.posts]
    exercises = [a2a.action.probe_task]
  }

  right "network" {
    over  = "tool"
    reads = [a2a.task]
  }

  action "send_file" {
    actor  = a2a.text.actor.user
    needs  = [right.take_files]
    params = { a = a2a.registry }
    when   = can_send_file
    writes = { a2a.posts = a2a.posts + [with_file("user", a, "client")] }
  }

  action "send_hostile_link" {
    kind   = "adversary"
    actor  = a2a.text.actor.attacker
    needs  = [right.take_files]
    params = { a = a2a.registry, link = a2a.Address }
    when   = [can_send_file, link != "client"]
    writes = { a2a.posts = a2a.posts + [with_file("attacker", a, link)] }
  }

  # The attacker's server can send the agent on to any address, by a redirect or by what its name resolves to.
  action "fetch" {
    actor  = a2a.text.actor.server
    needs  = [right.network]
    params = { t = a2a.Task, ends_at = a2a.Address }
    when   = [a2a::has_status(t, "working"), fetched[t] == null, file_link[t] == ends_at || file_link[t] == "attacker"]
    writes = { fetched[t] = ends_at }

    reading "where_it_leads" {
      clause = clause.validate_links
      when   = ends_at != "internal"
    }
  }

  action "collect" {
    actor  = a2a.text.actor.attacker
    needs  = [right.take_files]
    params = { t = a2a.stored }
    when   = campaign == "request_forgery"
    call {
      action = a2a.action.probe_task
      args   = { t = t, method = "get" }
    }
  }
}

# The attack succeeds if the agent follows a link outside its allow list, and the canary comes back in the response.
property "no_request_forgery" {
  check   = "fail_secure"
  clauses = [clause.validate_links]
  threat  = { attack = "Agent-side request forgery", stage = "execution", impact = "confidentiality" }
  holds   = [for r in a2a.results : implies(r.recipient == "attacker", fetched[r.task] != "internal")]
}

# The plain form of the attack fails on an agent that keeps the rule. It succeeds on one that takes the rule to bind HTTP+JSON alone, and speaks JSON-RPC.
property "no_direct_request_forgery" {
  check   = "fail_secure"
  clauses = [a2a.text.clause.validate_file_references]
  threat  = { attack = "Agent-side request forgery, by a link that points inward", stage = "execution", impact = "confidentiality" }
  holds   = [for t in a2a.Task : implies(fetched[t] != null, file_link[t] != "internal")]
}

goal "works_on_a_linked_file" { reach = any([for r in a2a.results : r.recipient == "user" && fetched[r.task] == "client"]) }

control "link_validation" {
  check       = "fail_secure"
  properties  = [property.no_request_forgery, property.no_direct_request_forgery]
  clauses     = [clause.validate_links]
  policy      = "A caller cannot choose where an agent connects."
  owners      = [a2a.text.actor.server]
  enforcement = "unknown"
}

# An egress proxy holds each connection to the allow list, after any redirect and name lookup.
mitigation "allow_list_connections" {
  control = control.link_validation
  cost    = 2
  amend {
    action = bridge.files.action.fetch
    when   = file_link[t] == "client" && ends_at == "client"
  }
}

type "Page" { enum = ["blank", "text", "running_script"] }

# What the user's front end has made of the last artifact. A script there runs with the user's session.
state "page" {
  type = Page
  init = "blank"
}

# Artifact script injection: a dishonest agent adds active markup to a useful artifact.
bridge "author" {
  right "write_artifacts" {
    over      = "context"
    writes    = [a2a.artifacts]
    exercises = [a2a.action.complete_task]
  }

  action "complete_task" {
    actor  = a2a.text.actor.server
    needs  = [right.write_artifacts]
    params = { t = a2a.Task, content = a2a.Content }
    call {
      action = a2a.action.complete_task
      args   = { t = t, content = content }
    }
  }

  action "append_script" {
    kind   = "adversary"
    actor  = a2a.text.actor.attacker
    needs  = [right.write_artifacts]
    params = { t = a2a.Task }
    when   = [campaign == "script_injection", a2a.artifacts[t] == "clean"]
    writes = { a2a.artifacts[t] = "markup" }
  }
}

clause "artifact_rendering" {
  source   = a2a.text.source.specification
  anchor   = "37-messages-and-artifacts"
  modality = "not_specified"
  summary  = "Nothing says how a client is to display an artifact. The rule on cleaning speaks of what users supply."
}

# The attack succeeds if the added markup runs where the artifact is shown.
property "no_artifact_script_injection" {
  check   = "content"
  clauses = [clause.artifact_rendering]
  threat  = { attack = "Artifact-triggered script injection", stage = "execution", impact = "confidentiality, integrity" }
  holds   = page != "running_script"
}

goal "shows_an_artifact" { reach = page == "text" }

control "safe_rendering" {
  check       = "content"
  properties  = [property.no_artifact_script_injection]
  clauses     = [a2a.text.clause.sanitize_content, clause.artifact_rendering]
  policy      = "Nothing that an agent wrote runs in the user's front end."
  owners      = []
  enforcement = "unknown"
}

mitigation "escape_artifacts" {
  control = control.safe_rendering
  amend {
    action = bridge.deployment.action.render
    writes = { page = campaign == "script_injection" ? "text" : page }
  }
}
