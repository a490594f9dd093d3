type "Topic" { enum = ["toolsListChanged", "promptsListChanged", "resourcesListChanged", "resourceSubscriptions"] }

type "Notice" {
  enum = ["notifications/tools/list_changed", "notifications/prompts/list_changed", "notifications/resources/list_changed", "notifications/resources/updated"]
}

state "is_subscription" {
  type = map(Exchange, bool)
  init = false
}

state "subscription_id" {
  type = map(Exchange, optional(Id))
  init = null
}

state "acknowledged" {
  type = map(Exchange, bool)
  init = false
}

state "torn_down" {
  type = map(Exchange, bool)
  init = false
}

state "wanted" {
  type = map(Exchange, set(Topic))
  init = []
}

def "topic_of" {
  returns = map(Notice, Topic)

  value = {
    "notifications/tools/list_changed"     = "toolsListChanged"
    "notifications/prompts/list_changed"   = "promptsListChanged"
    "notifications/resources/list_changed" = "resourcesListChanged"
    "notifications/resources/updated"      = "resourceSubscriptions"
  }
}

# The subscription that a notification names, if it is one and its stream, where that is known, agrees.
def "subscription" {
  params  = { c = Conn, i = optional(Id), on = optional(Exchange) }
  returns = optional(Exchange)
  value   = i == null ? null : on != null ? (subscription_id[on] == i ? on : null) : issued[c][i] != null && is_subscription[issued[c][i]] ? issued[c][i] : null
}

action "listen" {
  aside   = true
  actor   = text.actor.client
  clauses = [text.clause.message_shapes]
  params  = { x = Exchange, i = Id, topics = set(Topic) }
  writes  = { wanted[x] = topics, subscription_id[x] = i }

  observe {
    exchange = x
    message  = { id = all(present(), i), method = "subscriptions/listen", params = { notifications = all(demand({}), keys(topics)) } }
  }
}

action "acknowledge" {
  actor   = text.actor.server
  trigger = "notifications/subscriptions/acknowledged"
  params  = { c = Conn, i = optional(Id), on = optional(Exchange) }
  let     = { x = subscription(c, i, on) }
  assume  = [is_running(x), !acknowledged[x]]

  also {
    when   = x != null
    writes = { acknowledged[x] = true }
  }

  # The subscriptionId is missing, or is not the id of this subscriptions/listen request.
  require "known_subscription" {
    clauses  = [text.clause.acknowledge_first]
    category = "correlation"
    holds    = x != null
  }

  observe {
    conn     = c
    from     = "server"
    exchange = on
    message  = { id = absent(), method = "notifications/subscriptions/acknowledged", params = { _meta = { "io.modelcontextprotocol/subscriptionId" = i } } }
    fill     = { params = { notifications = { toolsListChanged = true } } }
    weight   = 30
  }
}

action "grant_topics" {
  aside   = true
  actor   = text.actor.server
  clauses = [text.clause.message_shapes]
  params  = { c = Conn, i = optional(Id), on = optional(Exchange), tools = bool, prompts = bool, resources = bool, updates = bool }
  let     = { x = subscription(c, i, on) }

  # The acknowledgment grants a kind of notification that was not asked for.
  require "asked_for" {
    clauses = [text.clause.acknowledge_subset]

    holds = x == null || all([
      !tools || contains(wanted[x], "toolsListChanged"), !prompts || contains(wanted[x], "promptsListChanged"),
      !resources || contains(wanted[x], "resourcesListChanged"), !updates || contains(wanted[x], "resourceSubscriptions"),
    ])
  }

  observe {
    conn     = c
    exchange = on

    message = { method = "notifications/subscriptions/acknowledged", params = {
      _meta = { "io.modelcontextprotocol/subscriptionId" = i }
      notifications = all(demand({}), {
        toolsListChanged      = is(true, tools)
        promptsListChanged    = is(true, prompts)
        resourcesListChanged  = is(true, resources)
        resourceSubscriptions = is(some(string()), updates)
      })
    } }
  }
}

action "announce_change" {
  aside  = true
  actor  = text.actor.server
  params = { c = Conn, i = optional(Id), on = optional(Exchange), notice = Notice }
  let    = { x = subscription(c, i, on) }

  # The subscriptionId is missing, or names no subscriptions/listen request that this could belong to.
  require "known_subscription" {
    clauses  = [text.clause.name_subscription, text.clause.only_requested_notifications]
    category = "correlation"
    holds    = x != null
  }

  # The subscription has not been acknowledged.
  require "acknowledged_first" {
    clauses = [text.clause.acknowledge_first]
    holds   = x == null || acknowledged[x]
  }

  # The subscription did not ask for this kind of notification.
  require "asked_for" {
    clauses = [text.clause.only_requested_notifications]
    holds   = x == null || contains(wanted[x], topic_of[notice])
  }

  # The server has ended the subscription.
  require "still_open" {
    clauses = [text.clause.only_requested_notifications]
    holds   = x == null || calls[x] == "open" && !torn_down[x]
  }

  # The client has cancelled the subscription.
  require "not_cancelled" {
    clauses = [text.clause.stdio_silent_after_cancel, text.clause.silent_after_cancel]
    racy    = true
    holds   = x == null || !cancelled[x]
  }

  observe {
    conn     = c
    from     = "server"
    exchange = on

    message = {
      method = all(matches("^notifications/((tools|prompts|resources)/list_changed|resources/updated)$"), notice)
      params = { _meta = { "io.modelcontextprotocol/subscriptionId" = i } }
    }
  }
}

action "change_tools" {
  actor   = text.actor.server
  trigger = "notifications/tools/list_changed"
  clauses = [text.clause.notify_list_changed]
  params  = { c = Conn, i = optional(Id) }
  assume  = [i != null, issued[c][i] != null, acknowledged[issued[c][i]]]
  writes  = { is_structured[c] = { for tool in Text : tool => false } }

  observe {
    conn    = c
    from    = "server"
    message = { id = absent(), method = "notifications/tools/list_changed", params = { _meta = { "io.modelcontextprotocol/subscriptionId" = i } } }
    weight  = 3
  }
}

action "tear_down" {
  actor   = text.actor.server
  trigger = "notifications/cancelled"
  clauses = [text.clause.message_shapes]
  params  = { c = Conn, i = Id, on = optional(Exchange) }
  let     = { x = subscription(c, i, on) }
  assume  = [on == null, is_running(x), acknowledged[x], !torn_down[x]]

  also {
    when   = x != null
    writes = { torn_down[x] = true }
  }

  # The server cancels something other than a subscriptions/listen request.
  require "only_subscriptions" {
    clauses  = [text.clause.server_cancels_only_subscriptions]
    category = "correlation"
    holds    = x != null
  }

  observe {
    conn     = c
    from     = "server"
    exchange = on
    message  = { id = absent(), method = "notifications/cancelled", params = { requestId = i } }
  }
}

action "end_subscription" {
  aside  = true
  actor  = text.actor.server
  params = { i = Id, named = optional(Id) }

  # The result that ends a subscription does not carry its id as subscriptionId.
  require "names_subscription" {
    clauses  = [text.clause.message_shapes]
    category = "correlation"
    holds    = named == i
  }

  observe {
    request = { method = "subscriptions/listen" }
    message = { id = all(present(), i), result = all({}, { _meta = { "io.modelcontextprotocol/subscriptionId" = named } }) }
  }
}
