# The receiver's message service leaves end-to-end encryption out of the capabilities that it reports.
state "encryption_hidden" {
  type = bool
  init = false
}

def "offers_encryption" { value = service == "either" || service == "encrypted" }
def "reports_encryption" { value = offers_encryption && !encryption_hidden }

# A signed message, which the services along its way can read.
action "send_message" {
  actor   = text.actor.sender
  trigger = "direct.send, transport-protected"
  clauses = [text.clause.attach_origin_proof, text.clause.secure_transport]
  params  = { a = Agent, content = Content }
  when    = [can_send(content), service != "api"]
  writes  = { posts = posts + [own_post("message", a, content)] }

  require "policy_allows" {
    clauses = [text.clause.encrypt_when_required]
    holds   = service != "encrypted"
  }

  require "negotiated" {
    clauses = [text.clause.no_silent_downgrade, text.clause.runtime_capabilities_win]
    holds   = !reports_encryption
  }
}

action "accept_message" {
  actor   = text.actor.receiver
  clauses = [text.clause.documents_may_be_cached]
  when    = is_next("message")
  writes  = { posts = tail(posts), inbox = inbox + [post], recording = recording_once_served }

  also {
    when   = post.did != null
    writes = { cached[post.did] = document(post.did) }
  }

  require "well_formed" {
    clauses = [text.clause.json_rpc, text.clause.refuse_bad_body]
    holds   = well_formed
  }

  require "profile_allowed" {
    clauses = [text.clause.refuse_unencrypted]
    holds   = service == "plaintext" || service == "either"
  }

  require "digest_matches" {
    clauses = [text.clause.recompute_digest]
    holds   = intact
  }

  require "signed_by_did" {
    clauses = [text.clause.proof_matches_sender, text.clause.key_bound_document, text.clause.distrust_relays]
    holds   = key_is_listed
  }

  require "fresh" {
    clauses = [text.clause.refuse_bad_proof, text.clause.deduplicate_operations]
    holds   = in_time && unseen
  }
}

# The message service is one of the parties that encryption is meant to keep out, and it answers anp.get_capabilities.
action "hide_encryption" {
  kind   = "adversary"
  actor  = text.actor.attacker
  when   = [has_foothold_left, offers_encryption]
  writes = { encryption_hidden = true }
}

# Unreachable, by design, without plaintext.
goal "delivers_a_message" { reach = any([for p in inbox : p.kind == "message"]) }

# Where policy demands encryption, no honest agent sends without it and nothing is accepted without it.
property "required_encryption_is_kept" {
  check   = "fail_secure"
  clauses = [text.clause.encrypt_when_required, text.clause.refuse_unencrypted]
  holds = implies(service == "encrypted", all([
    all([for p in posts : p.kind != "message" || p.author == "attacker"]),
    all([for p in inbox : p.kind != "message"]),
  ]))
}

control "profile_policy" {
  check       = "fail_secure"
  properties  = [property.required_encryption_is_kept]
  clauses     = [text.clause.encrypt_when_required, text.clause.refuse_unencrypted, text.clause.no_silent_downgrade]
  policy      = "A demand for encryption is not negotiable."
  owners      = [text.actor.sender, text.actor.receiver]
  enforcement = "unknown"
}

# Two agents that both prefer encryption, and do not demand it, get it.
property "preferred_encryption_is_kept" {
  check   = "fail_secure"
  clauses = [text.clause.capability_integrity]
  holds   = implies(service == "either", all([for p in posts : p.kind != "message" || p.author == "attacker"]))
}

control "profile_negotiation" {
  check         = "fail_secure"
  properties    = [property.preferred_encryption_is_kept]
  clauses       = [text.clause.no_silent_downgrade, text.clause.runtime_capabilities_win, text.clause.capability_integrity]
  policy        = "Only the agent itself can say that it does without encryption."
  owners        = [text.actor.sender]
  enforcement   = "unknown"
  covers_threat = false
}

# Demand encryption of every peer whose signed DID document lists it, whatever the service reports.
mitigation "pin_signed_profiles" {
  control = control.profile_negotiation
  amend {
    action = action.send_message
    when   = !offers_encryption
  }
}
