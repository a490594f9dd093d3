type "Version" {
  enum  = ["2024-10-07", "2024-11-05", "2025-03-26", "2025-06-18", "2025-11-25", "2026-07-28", "unpublished"]
  other = "unpublished"
}

type "Feature" {
  enum = [
    "tools", "tool_changes", "prompts", "prompt_changes", "resources", "resource_changes", "resource_updates", "logging", "completions",
    "roots", "root_changes", "sampling", "sampling_tools", "elicitation", "form_mode", "url_mode",
    "tasks", "task_listing", "task_cancelling", "tool_tasks", "sampling_tasks", "elicitation_tasks",
  ]
}

state "agreed" {
  type = map(Conn, optional(Version))
  init = null
}

state "has_declared" {
  type = map(Conn, map(Side, bool))
  init = false
}

state "offers" {
  type = map(Conn, map(Side, map(Feature, bool)))
  init = false
}

def "has_handshake" {
  params = { v = Version }
  value  = v != "2026-07-28" && v != "unpublished"
}

# Until a side has declared its capabilities, it may have any.
def "may_have" {
  params = { c = Conn, s = Side, f = Feature }
  value  = offers[c][s][f] || !has_declared[c][s]
}

action "agree_on_version" {
  aside   = true
  actor   = text.actor.server
  clauses = [text.clause.counter_offer_version]
  params  = { c = Conn, v = Version, is_own = bool }
  writes  = { agreed[c] = v }

  # The server answers with a version that was never published, or that has no handshake.
  require "real_version" {
    clauses  = [text.clause.counter_offer_version]
    category = "version"
    holds    = has_handshake(v)
  }

  # The two sides agree on another revision than this profile's, so its rules may not be theirs.
  require "profile_version" {
    category = "version"
    holds    = is_own || !has_handshake(v)
  }

  observe {
    conn    = c
    from    = "server"
    request = { method = "initialize" }
    message = { result = { protocolVersion = all(string(), v, is(version(), is_own)) } }
  }
}

action "declare_client" {
  aside   = true
  actor   = text.actor.client
  clauses = [text.clause.client_opens_handshake]

  params = {
    c     = Conn, roots = bool, root_changes = bool, sampling = bool, sampling_tools = bool, elicitation = bool, form = bool, url = bool,
    tasks = bool, listing = bool, cancelling = bool, sampling_tasks = bool, elicitation_tasks = bool,
  }

  writes = {
    has_declared[c].client             = true
    offers[c].client.roots             = roots
    offers[c].client.root_changes      = root_changes
    offers[c].client.sampling          = sampling
    offers[c].client.sampling_tools    = sampling_tools
    offers[c].client.elicitation       = elicitation
    offers[c].client.form_mode         = form || !url
    offers[c].client.url_mode          = url
    offers[c].client.tasks             = tasks
    offers[c].client.task_listing      = listing
    offers[c].client.task_cancelling   = cancelling
    offers[c].client.sampling_tasks    = sampling_tasks
    offers[c].client.elicitation_tasks = elicitation_tasks
  }

  observe {
    conn = c
    from = "client"

    message = { method = "initialize", params = { capabilities = all({}, {
      roots       = all(is(present(), roots), { listChanged = is(true, root_changes) })
      sampling    = all(is(present(), sampling), { tools = is(present(), sampling_tools) })
      elicitation = all(is(present(), elicitation), { form = is(present(), form), url = is(present(), url) })
      tasks = all(is(present(), tasks), {
        list     = is(present(), listing)
        cancel   = is(present(), cancelling)
        requests = { sampling = { createMessage = is(present(), sampling_tasks) }, elicitation = { create = is(present(), elicitation_tasks) } }
      })
    }) } }
  }
}

action "declare_server" {
  aside   = true
  actor   = text.actor.server
  clauses = [text.clause.server_states_capabilities]

  params = {
    c       = Conn, tools = bool, tool_changes = bool, prompts = bool, prompt_changes = bool, resources = bool, resource_changes = bool,
    updates = bool, logging = bool, completions = bool, tasks = bool, listing = bool, cancelling = bool, tool_tasks = bool,
  }

  writes = {
    has_declared[c].server            = true
    offers[c].server.tools            = tools
    offers[c].server.tool_changes     = tool_changes
    offers[c].server.prompts          = prompts
    offers[c].server.prompt_changes   = prompt_changes
    offers[c].server.resources        = resources
    offers[c].server.resource_changes = resource_changes
    offers[c].server.resource_updates = updates
    offers[c].server.logging          = logging
    offers[c].server.completions      = completions
    offers[c].server.tasks            = tasks
    offers[c].server.task_listing     = listing
    offers[c].server.task_cancelling  = cancelling
    offers[c].server.tool_tasks       = tool_tasks
  }

  observe {
    conn    = c
    from    = "server"
    request = { method = "initialize" }

    message = { result = { capabilities = all({}, {
      tools       = all(is(present(), tools), { listChanged = is(true, tool_changes) })
      prompts     = all(is(present(), prompts), { listChanged = is(true, prompt_changes) })
      resources   = all(is(present(), resources), { listChanged = is(true, resource_changes), subscribe = is(true, updates) })
      logging     = is(present(), logging)
      completions = is(present(), completions)
      tasks = all(is(present(), tasks), {
        list     = is(present(), listing)
        cancel   = is(present(), cancelling)
        requests = { tools = { call = is(present(), tool_tasks) } }
      })
    }) } }
  }
}

type "Method" {
  enum = [
    "tools/list", "tools/call", "prompts/list", "prompts/get", "resources/list", "resources/templates/list", "resources/read",
    "resources/subscribe", "resources/unsubscribe", "logging/setLevel", "completion/complete", "roots/list", "sampling/createMessage",
    "elicitation/create", "tasks/get", "tasks/result", "tasks/list", "tasks/cancel", "notifications/tools/list_changed",
    "notifications/prompts/list_changed", "notifications/resources/list_changed", "notifications/resources/updated",
    "notifications/roots/list_changed", "notifications/message", "notifications/tasks/status", "other",
  ]
  other = "other"
}

# What the receiver of a request, or the sender of a notification, has to have declared.
def "feature_of" {
  returns = map(Method, optional(Feature))

  value = {
    "tools/list"                           = "tools"
    "tools/call"                           = "tools"
    "prompts/list"                         = "prompts"
    "prompts/get"                          = "prompts"
    "resources/list"                       = "resources"
    "resources/templates/list"             = "resources"
    "resources/read"                       = "resources"
    "resources/subscribe"                  = "resource_updates"
    "resources/unsubscribe"                = "resource_updates"
    "logging/setLevel"                     = "logging"
    "completion/complete"                  = "completions"
    "roots/list"                           = "roots"
    "sampling/createMessage"               = "sampling"
    "elicitation/create"                   = "elicitation"
    "tasks/get"                            = "tasks"
    "tasks/result"                         = "tasks"
    "tasks/list"                           = "task_listing"
    "tasks/cancel"                         = "task_cancelling"
    "notifications/tools/list_changed"     = "tool_changes"
    "notifications/prompts/list_changed"   = "prompt_changes"
    "notifications/resources/list_changed" = "resource_changes"
    "notifications/resources/updated"      = "resource_updates"
    "notifications/roots/list_changed"     = "root_changes"
    "notifications/message"                = "logging"
    "notifications/tasks/status"           = "tasks"
    "other"                                = null
  }
}

# A method of a later revision counts as an extension.
def "is_in_revision" {
  params = { f = Feature }
  value  = f == "elicitation" ? has_elicitation : has_tasks || f != "tasks" && f != "task_listing" && f != "task_cancelling"
}

action "use_feature" {
  aside  = true
  actor  = text.actor.peer
  params = { c = Conn, s = Side, m = Method, is_notice = bool, f = optional(Feature) }
  when   = [f != null, is_in_revision(f)]

  # The method belongs to a capability that was not declared by the side that would provide it.
  require "negotiated" {
    clauses  = [text.clause.only_negotiated_capabilities]
    category = "version"
    holds    = m == "notifications/message" || may_have(c, is_notice ? s : peer(s), f)
  }

  # A log message comes from a side that did not declare logging.
  require "logging_declared" {
    clauses  = [text.clause.declare_logging_capability]
    category = "version"
    holds    = m != "notifications/message" || may_have(c, s, "logging")
  }

  observe {
    conn    = c
    from    = s
    message = { method = all(m, is(matches("^notifications/"), is_notice)) }
    args    = { f = feature_of[m] }
  }
}

action "serve_feature" {
  aside  = true
  actor  = text.actor.server
  params = { c = Conn, m = Method, f = optional(Feature) }

  # The server serves tools, prompts or resources that it did not declare.
  require "declared" {
    clauses  = [text.clause.declare_tools_capability, text.clause.declare_prompts_capability, text.clause.declare_resources_capability]
    category = "version"
    holds    = f != "tools" && f != "prompts" && f != "resources" || may_have(c, "server", f)
  }

  observe {
    conn    = c
    from    = "server"
    request = { method = m }
    message = { result = {} }
    args    = { f = feature_of[m] }
  }
}
