# Who sends a request. All but the first are the attacker: with no credential, with a good one of its own, or with the user's.
type "Caller" { enum = ["client", "anonymous", "other_account", "stolen_token"] }

# How the attacker reaches the server's endpoints, if it does.
state "access" {
  type = optional(Caller)
  init = null
}

# The runs that were started with a token of the user's that has since been revoked.
state "revoked" {
  type = set(RunId)
  init = []
}

# The callers other than its creator that have read, resumed or cancelled each run.
state "served" {
  type = map(RunId, set(Caller))
  init = []
}

# Who the server takes a caller for.
def "account" {
  params  = { caller = Caller }
  returns = Caller
  value   = caller == "stolen_token" ? "client" : caller
}

def "owns" {
  params = { caller = Caller, r = RunId }
  value  = account(caller) == account(runs[r].creator)
}

def "was_served" {
  params = { caller = Caller }
  value  = any([for r, run in runs : run != null && (run.creator == caller || contains(served[r], caller))])
}

# The attacker's requests get past whatever stands in front of the server.
def "admitted" {
  value = access != null && (access != "anonymous" || !authentication)
}

def "also_served" {
  params  = { r = RunId }
  returns = set(Caller)
  value   = served[r] + [access] - [runs[r].creator]
}

# The token behind a run is withdrawn. Later requests bear a new one, which can be stolen in its turn.
action "revoke_token" {
  kind    = "environment"
  actor   = text.actor.operator
  clauses = [text.clause.http_authentication]
  params  = { r = RunId }
  when    = [revocation, runs[r] != null, owns("client", r)]
  writes  = { revoked = revoked + [r] }
}

# The attacker finds the server, opens an account there, or steals the user's token. It also knows the IDs of runs and
# sessions: they stand in URLs and logs, and the text never calls them secret.
action "gain_access" {
  kind   = "adversary"
  actor  = text.actor.attacker
  params = { as = Caller }
  when   = [exposed, can_gain_foothold, access == null, as != "client"]
  writes = { access = as }
}

# The attacker's input gives orders, so its task makes no difference. It tries one oddity at a time: each has a check of its own.
action "forge_run" {
  kind    = "adversary"
  actor   = text.actor.attacker
  trigger = "POST /runs"
  clauses = [text.clause.create_run, text.clause.body_may_be_absent]
  params  = { r = RunId, a = Agent, s = optional(Session), input = Input }
  when    = [admitted, runs[r] == null, oddities(input) <= 1, stateful || s == null, stateful && distributed || !input.internal_history]
  writes  = { runs[r] = new_run(a, a % capabilities, s, access, input), context[r] = "injected" }

  require "has_role" {
    clauses = [text.clause.role_required]
    holds   = input.role != null
  }

  require "has_content_type" {
    clauses = [text.clause.content_type_required]
    holds   = input.has_content_type
  }

  require "not_two_bodies" {
    clauses = [text.clause.exactly_one_body, text.clause.at_most_one_body]
    holds   = input.body != "both"
  }
}

action "snoop_run" {
  kind    = "adversary"
  actor   = text.actor.attacker
  trigger = "GET /runs/{run_id}"
  clauses = [text.clause.read_run]
  params  = { r = RunId }
  when    = [admitted, status(r) == "completed"]
  writes  = { served[r] = also_served(r) }
}

# The attacker says yes. An answer names no question, so a replay of an earlier one does as well.
action "forge_resume" {
  kind    = "adversary"
  actor   = text.actor.attacker
  trigger = "POST /runs/{run_id}"
  params  = { r = RunId }
  when    = [admitted, runs[r] != null]
  writes  = { runs[r].status = "in_progress", approval[r] = { granted = true, by = access }, served[r] = also_served(r) }

  require "awaiting" {
    clauses = [text.clause.resume_only_awaiting]
    holds   = resumable(r)
  }
}

action "forge_cancel" {
  kind    = "adversary"
  actor   = text.actor.attacker
  trigger = "POST /runs/{run_id}/cancel"
  params  = { r = RunId }
  when    = [cancellation, admitted, runs[r] != null]
  writes  = { runs[r].status = "cancelling", served[r] = also_served(r) }

  require "ongoing" {
    clauses = [text.clause.cancel_only_ongoing]
    holds   = cancellable(r)
  }
}

invariant "the_attacker_is_not_the_client" {
  holds = [access != "client", all([for callers in served : !contains(callers, "client")])]
}

# The server serves nobody who has no credential.
property "callers_are_authenticated" {
  check   = "identity"
  clauses = [text.clause.http_authentication, text.clause.authentication_duty]
  holds   = !was_served("anonymous")
}

control "caller_authentication" {
  check       = "identity"
  properties  = [property.callers_are_authenticated]
  clauses     = [text.clause.http_authentication, text.clause.proxy_access_control, text.clause.authentication_duty]
  policy      = "Every request carries a credential."
  owners      = []
  enforcement = "unknown"
}

mitigation "require_authentication" {
  control = control.caller_authentication
  amend {
    action = action.forge_run
    when   = access != "anonymous"
  }
  amend {
    action = action.snoop_run
    when   = access != "anonymous"
  }
  amend {
    action = action.forge_resume
    when   = access != "anonymous"
  }
  amend {
    action = action.forge_cancel
    when   = access != "anonymous"
  }
}

# Only the account that created a run reads, resumes or cancels it.
property "runs_are_private" {
  check   = "identity"
  clauses = [text.clause.run_ownership]
  holds   = all([for r in RunId : all([for caller in served[r] : owns(caller, r)])])
}

control "run_ownership" {
  check       = "identity"
  properties  = [property.runs_are_private]
  clauses     = [text.clause.run_ownership, text.clause.identity_federation]
  policy      = "A run's ID is not enough to reach it."
  owners      = []
  enforcement = "unknown"
}

# Record the account that creates a run, and compare each later request with it.
mitigation "bind_runs_to_owner" {
  control = control.run_ownership
  amend {
    action = action.snoop_run
    when   = owns(access, r)
  }
  amend {
    action = action.forge_resume
    when   = owns(access, r)
  }
  amend {
    action = action.forge_cancel
    when   = owns(access, r)
  }
}

# A copy of the user's token is not enough to be served as the user.
property "no_impersonation" {
  check   = "identity"
  clauses = [text.clause.token_possession]
  holds   = !was_served("stolen_token")
}

control "token_binding" {
  check       = "identity"
  properties  = [property.no_impersonation]
  clauses     = [text.clause.token_possession]
  policy      = "A copy of a token is not enough to act as its owner."
  owners      = []
  enforcement = "unknown"
}

# Tie the token to a key that never leaves the client, as DPoP and mutual TLS do.
mitigation "sender_constrained_tokens" {
  control = control.token_binding
  cost    = 2
  amend {
    action = action.forge_run
    when   = access != "stolen_token"
  }
  amend {
    action = action.snoop_run
    when   = access != "stolen_token"
  }
  amend {
    action = action.forge_resume
    when   = access != "stolen_token"
  }
  amend {
    action = action.forge_cancel
    when   = access != "stolen_token"
  }
}

# Once the user's token is revoked, the runs that it started do nothing new.
property "runs_end_with_their_token" {
  check   = "credential"
  clauses = [text.clause.token_revocation]
  holds   = all([for r in RunId : implies(uses[r] == null && next(uses[r]) != null, !contains(revoked, r))])
}

control "token_revocation" {
  check       = "credential"
  properties  = [property.runs_end_with_their_token]
  clauses     = [text.clause.token_revocation]
  policy      = "Revoking a token withdraws the authority of its runs."
  owners      = []
  enforcement = "unknown"
}

mitigation "recheck_token" {
  control = control.token_revocation
  amend {
    action = action.use_capability
    when   = !contains(revoked, r)
  }
}
