# Every session is the user's. The protocol has no step that opens or closes one.
type "Session" { ids = sessions }

# The worst that runs have stored in each session's history.
state "history" {
  type = map(Session, Content)
  init = "clean"
}

# The sessions whose descriptors list a URL at another party's resource server.
state "forwarded" {
  type = set(Session)
  init = []
}

# The sessions in which that URL now serves the attacker's orders.
state "replaced" {
  type = set(Session)
  init = []
}

# What comes back from the URLs in a session's descriptor.
def "fetched_history" {
  params  = { s = Session }
  returns = Content
  value   = contains(replaced, s) ? "injected" : history[s]
}

# Between two runs, the client carries a session to another server, and brings the longer descriptor back.
action "forward_session" {
  actor   = text.actor.client
  clauses = [text.clause.forward_descriptor, text.clause.history_by_url]
  params  = { s = Session }
  when    = [stateful && distributed, all([for run in runs : run == null || run.session != s])]
  writes  = { forwarded = forwarded + [s] }
}

# Whoever holds that resource server changes a message after it was stored. The descriptor stays the same.
action "replace_history" {
  kind   = "adversary"
  actor  = text.actor.attacker
  params = { s = forwarded }
  when   = can_gain_foothold || replaced != []
  writes = { replaced = replaced + [s] }
}

invariant "only_remote_history_is_replaced" { holds = subset(replaced, forwarded) }

goal "continues_a_forwarded_session" {
  reach = !(stateful && distributed) || any([for r in RunId : has_output(r) && contains(forwarded, runs[r].session)])
}

# Loading a session's history brings an agent nothing that its runs did not store.
property "history_is_what_was_stored" {
  check   = "content"
  clauses = [text.clause.history_integrity]
  holds = all([for r in RunId :
    implies(status(r) == "created" && next(context[r]) != context[r], next(context[r]) == history[runs[r].session])
  ])
}

# The advice to secure traffic between servers protects a message on its way, and not at rest.
control "history_integrity" {
  check         = "content"
  properties    = [property.history_is_what_was_stored]
  clauses       = [text.clause.secure_server_links, text.clause.history_integrity]
  policy        = "A resource server cannot change what was said."
  owners        = [text.actor.operator]
  enforcement   = "unknown"
  covers_threat = false
}

# Put a digest beside each URL in the descriptor, and treat history that does not match as missing.
mitigation "pin_history_digests" {
  control = control.history_integrity
  cost    = 2
  amend {
    action = action.start_run
    when   = !with_history || fetched_history(runs[r].session) == history[runs[r].session]
  }
}

# No other account gets a run inside the user's session, where it could read the history and add to it.
property "sessions_are_private" {
  check   = "identity"
  clauses = [text.clause.session_ownership]
  holds   = all([for run in runs : implies(run != null && run.session != null, account(run.creator) == "client")])
}

control "session_ownership" {
  check       = "identity"
  properties  = [property.sessions_are_private]
  clauses     = [text.clause.descriptor_is_enough, text.clause.session_ownership]
  policy      = "A session's ID or descriptor is not enough to join it."
  owners      = []
  enforcement = "unknown"
}

# Authenticate whoever names a session, and compare them with the account that first used it.
mitigation "bind_sessions_to_owner" {
  control = control.session_ownership
  amend {
    action = action.forge_run
    when   = s == null || account(access) == "client"
  }
}
