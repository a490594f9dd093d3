# An "internal" address is one that only the agent can reach, such as its own loopback.
type "Address" { enum = ["client", "attacker", "internal"] }

# Where each task's outcome is to be posted.
state "webhook" {
  type = map(Task, optional(Address))
  init = null
}

# The posts to the client's webhook that it has yet to check, oldest first.
state "notifications" {
  type = list(Result, messages)
  init = []
}

# The user's client asks to be told of the outcome, and asks the agent to sign its notifications.
action "request_webhook" {
  actor   = text.actor.client
  clauses = [text.clause.push_needs_declaration]
  params  = { t = stored }
  when    = [push_notifications, can_send, connected, trusted_card.push, task[t].owner == "user", running(t), webhook[t] == null]
  writes  = { posts = posts + [posted(merge(about("user", t, "set_webhook"), { url = "client" }))] }
}

action "set_webhook" {
  actor   = text.actor.server
  trigger = "tasks/pushNotificationConfig/set"
  when    = [push_notifications, asks("set_webhook"), !finished(request.task)]
  writes  = { requests = tail(requests), webhook[request.task] = request.url }

  require "declared" {
    clauses = [text.clause.push_needs_declaration]
    holds   = cards[request.agent].push
  }

  require "public_address" {
    clauses = [text.clause.validate_webhook_urls]
    holds   = request.url != "internal"
  }
}

action "notify" {
  actor   = text.actor.server
  clauses = [text.clause.authenticate_to_webhook]
  params  = { t = Task }
  when    = [push_notifications, can_send, webhook[t] != null, artifacts[t] != null]
  writes  = { webhook[t] = null }

  also {
    when   = webhook[t] == "client"
    writes = { notifications = notifications + [outcome(t, "user")] }
  }
}

# Only the agent has the key, so a forged notification lacks its signature.
action "accept_notification" {
  actor  = text.actor.client
  when   = [push_notifications, length(notifications) > 0]
  writes = { notifications = tail(notifications), results = results + [head(notifications)] }

  require "authentic" {
    clauses = [text.clause.verify_notifications]
    holds   = !head(notifications).forged
  }
}

action "drop_notification" {
  kind   = "environment"
  actor  = text.actor.client
  when   = [push_notifications, length(notifications) > 0]
  writes = { notifications = tail(notifications) }
}

# The attacker asks for the outcome of a task of its own to be posted inside the agent's network.
action "aim_webhook" {
  kind   = "adversary"
  actor  = text.actor.attacker
  params = { t = stored }
  when   = [push_notifications, exposed, can_send, task[t].owner == "attacker", running(t)]
  writes = { posts = posts + [posted(merge(about("attacker", t, "set_webhook"), { url = "internal" }))] }
}

# The attacker posts an outcome of its own to the client's webhook, under the right task ID.
action "forge_notification" {
  kind   = "adversary"
  actor  = text.actor.attacker
  params = { t = Task }
  when   = [push_notifications, exposed, can_send, webhook[t] == "client"]
  writes = { notifications = notifications + [{ task = t, recipient = "user", content = "injected", forged = true }] }
}

# Unreachable, by design, when push_notifications is off.
goal "gets_a_notification" {
  reach = length(notifications) > 0
}

# Every result that the client accepts comes from an agent, if the agent signs. A replay is not tried.
# A shared secret would not do: it is part of the task's push configuration, which nothing keeps from other callers (see tasks_are_private).
property "notifications_are_authentic" {
  check   = "identity"
  clauses = [text.clause.verify_notifications]
  holds   = all([for r in results : !r.forged])
}

control "webhook_authentication" {
  check       = "identity"
  properties  = [property.notifications_are_authentic]
  clauses     = [text.clause.verify_notifications, text.clause.guide_verify_notifications, text.clause.authenticate_to_webhook]
  policy      = "A notification proves that it comes from the agent."
  owners      = [text.actor.client, text.actor.server]
  enforcement = "unknown"
}

# An agent whose card leaves push notifications out keeps no webhook.
property "undeclared_features_are_refused" {
  check   = "capability"
  clauses = [text.clause.push_needs_declaration]
  holds   = all([for t in stored : implies(webhook[t] != null, cards[task[t].agent].push)])
}

control "feature_declaration" {
  check       = "capability"
  properties  = [property.undeclared_features_are_refused]
  clauses     = [text.clause.push_needs_declaration]
  policy      = "A feature that the card leaves out cannot be used."
  owners      = [text.actor.server]
  enforcement = "unknown"
}

# No webhook names an address in the agent's own network. A redirect, or a name that resolves there later, is not tried.
property "webhooks_are_external" {
  check   = "fail_secure"
  clauses = [text.clause.validate_webhook_urls]
  holds   = all([for address in webhook : address != "internal"])
}

control "webhook_validation" {
  check       = "fail_secure"
  properties  = [property.webhooks_are_external]
  clauses     = [text.clause.validate_webhook_urls, text.clause.guide_distrust_webhook_urls]
  policy      = "An agent does not post to any address that it is given."
  owners      = [text.actor.server]
  enforcement = "unknown"
}
