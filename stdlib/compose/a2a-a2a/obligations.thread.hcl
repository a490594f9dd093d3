# Whose task the gateway has in hand. There are no agents at home to call it.
def "home_caller" {
  returns = home.Caller
  value   = any([for t in home.stored : home.task[t].owner == "attacker"]) ? "attacker" : "user"
}

def "partner_approvals" { value = count([for approval in partner.approval : approval == "own"]) }

# L2. Once a task has ended at home, nothing takes effect for it at the partner.
property "partner_work_ends_with_its_task" {
  check      = "session"
  obligation = "boundary_risk"
  clauses    = [home.text.clause.subtask_cancellation]
  holds      = all([for u in partner.Task : implies(partner::completes(u, next(partner.artifacts[u])), awaited)])
}

control "cancellation_across_domains" {
  check      = "session"
  properties = [property.partner_work_ends_with_its_task]
  clauses    = [home.text.clause.subtask_cancellation]
  policy     = "A task is cancelled only when the work behind it is."
  owners     = []
}

# Answer CancelTask only once the partner's task has ended. Its subtasks can outlive it, so add partner.cascade_cancellation.
mitigation "await_the_partner" {
  control = control.cancellation_across_domains
  amend {
    action = bridge.gateway.action.cancel_task
    when   = all([for u in remote_tasks : partner::finished(u)])
  }
}

# L3. What a caller could not ask for at home, it cannot have done at the partner.
property "federation_adds_no_authority" {
  check      = "capability"
  obligation = "boundary_risk"
  clauses    = [home.text.clause.delegation_scope]
  holds      = all([for u in partner.stored : implies(partner::destructive(partner.task[u].scope), any([for t in home.stored : home::destructive(home.task[t].scope)]))])
}

control "scope_across_domains" {
  check         = "capability"
  properties    = [property.federation_adds_no_authority]
  clauses       = [home.text.clause.authorize_requests, home.text.clause.least_privilege]
  policy        = "The federation's account lends a caller nothing beyond its own task."
  owners        = [home.text.actor.server, partner.text.actor.server]
  covers_threat = false
}

# A fixed table maps skill to skill. The partner can still widen the scope inside its domain, so add partner.attenuate_delegation.
mitigation "map_skills_by_table" {
  control = control.scope_across_domains
  amend {
    action = bridge.gateway.action.forward
    when   = partner::destructive([c]) == home::destructive(home.task[t].scope)
  }
}

# L3. The partner sees one account, and cannot keep the callers at home apart. The gateway cancels there only for a task's owner.
property "only_owners_cancel_at_the_partner" {
  check      = "identity"
  obligation = "contract_preservation"
  clauses    = [home.text.clause.task_scoping]
  class      = "hardening"
  holds = implies(
    partner.posts == [] && any([for post in next(partner.posts) : post.request.method == "cancel"]),
    home::asks("cancel") && home.request.caller == home_caller,
  )
}

control "task_scoping_across_domains" {
  check      = "identity"
  properties = [property.only_owners_cancel_at_the_partner]
  clauses    = [home.text.clause.task_scoping]
  policy     = "Callers that share an account at the partner do not share its tasks."
  owners     = [home.text.actor.server]
}

# L4. The gateway approves nothing at the partner unless the user has approved the task that the errand is for.
property "approvals_start_with_the_user" {
  check      = "consent"
  obligation = "contract_preservation"
  clauses    = [home.text.clause.chain_auth_requests]
  holds = implies(
    next(partner_approvals) > partner_approvals,
    home_caller == "user" && any([for t in home.stored : home.approval[t] == "own" && !home::finished(t)]),
  )
}

# L4. The user is asked once, for one of the partner's agents. That answer does not serve a second.
property "one_approval_answers_one_question" {
  check      = "consent"
  obligation = "boundary_risk"
  clauses    = [home.text.clause.in_task_credential_lifetime]
  holds      = implies(next(partner_approvals) > partner_approvals, !errand.approved)
}

control "approval_across_domains" {
  check         = "consent"
  properties    = [property.approvals_start_with_the_user, property.one_approval_answers_one_question]
  clauses       = [home.text.clause.chain_auth_requests, home.text.clause.bind_in_task_credentials]
  policy        = "Each of the partner's questions is answered by the user. At home, every one seems to come from the gateway."
  owners        = [home.text.actor.client, home.text.actor.server]
  covers_threat = false
}

mitigation "spend_approvals" {
  control = control.approval_across_domains
  amend {
    action = bridge.gateway.action.relay_approval
    when   = !errand.approved
  }
}

# L5. The partner's record of destructive work names the federation's account, which stands for the user. It does not do so for another's work.
property "partner_records_name_the_caller" {
  check      = "audit"
  obligation = "boundary_risk"
  clauses    = [home.text.clause.chain_provenance]
  class      = "completeness"
  holds      = all([for u in remote_tasks : implies(partner.audit_log[u] != null, partner.audit_log[u] == home_caller)])
}

control "provenance_across_domains" {
  check      = "audit"
  properties = [property.partner_records_name_the_caller]
  clauses    = [home.text.clause.chain_provenance, home.text.clause.guide_trace_requests]
  policy     = "The partner can tell who at home set its work off."
  owners     = []
}

# The gateway signs a statement of whom each errand is for. partner.propagate_origin alone traces work only as far as the gateway.
mitigation "name_the_caller" {
  control = control.provenance_across_domains
  cost    = 2
  amend {
    action = partner.action.complete_task
    writes = { partner.audit_log[t] = partner::destructive(partner.task[t].scope) ? home_caller : null }
  }
}
