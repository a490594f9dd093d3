# The sender's end of an encrypted session. peer says whose prekeys it was built on: the receiver's own, or the attacker's.
type "Session" { record = { peer = Party, confirmed = bool } }

state "outbound" {
  type = map(Agent, optional(Session))
  init = established && encryption ? { peer = "owner", confirmed = true } : null
}

# The receiver's ends: for each DID, who has opened a session in its name.
state "inbound" {
  type = map(Agent, set(Party))
  init = established && encryption ? ["owner"] : []
}

# Whose prekey bundle the receiver's message service hands out.
state "bundle" {
  type = Party
  init = "owner"
}

# The opening message carries content too. An agent whose session is not confirmed can start afresh.
action "start_session" {
  actor   = text.actor.sender
  trigger = "direct.send, direct_init"
  clauses = [text.clause.bind_init]
  params  = { a = Agent, content = Content }
  when    = [can_send(content), reports_encryption, outbound[a] == null || !outbound[a].confirmed]
  writes  = { posts = posts + [own_post("init", a, content)], outbound[a] = { peer = bundle, confirmed = false } }

  require "bundle_verified" {
    clauses = [text.clause.verify_bundle_proof, text.clause.verify_bundle_key]
    holds   = bundle == "owner"
  }
}

action "accept_init" {
  actor   = text.actor.receiver
  clauses = [text.clause.documents_may_be_cached]
  when    = is_next("init")
  writes  = { posts = tail(posts), inbox = inbox + [post], recording = recording_once_served }

  also {
    when   = post.did != null
    writes = { cached[post.did] = document(post.did), inbound[post.did] = inbound[post.did] + [post.author] }
  }

  require "well_formed" {
    clauses = [text.clause.json_rpc]
    holds   = well_formed
  }

  require "profile_supported" {
    clauses = [text.clause.refuse_unsupported_profile]
    holds   = offers_encryption
  }

  require "decrypts" {
    clauses = [text.clause.bind_init]
    holds   = intact
  }

  require "key_of_did" {
    clauses = [text.clause.only_listed_agreement_keys, text.clause.key_bound_document]
    holds   = key_is_listed
  }

  require "new_session" {
    clauses = [text.clause.refuse_replayed_init]
    holds   = unseen
  }
}

# The receiver's first reply reaches the sender.
action "confirm_session" {
  actor  = text.actor.sender
  params = { a = Agent }
  when   = outbound[a] != null
  writes = { outbound[a].confirmed = true }

  require "reply_decrypts" {
    clauses = [text.clause.confirm_by_reply]
    holds   = contains(inbound[a], "owner")
  }
}

action "send_ciphertext" {
  actor   = text.actor.sender
  trigger = "direct.send, direct_cipher"
  clauses = [text.clause.bind_ciphertext]
  params  = { a = Agent, content = Content }
  when    = [can_send(content), offers_encryption, outbound[a] != null]
  writes  = { posts = posts + [own_post("ciphertext", a, content)] }

  require "confirmed" {
    clauses = [text.clause.wait_for_confirmation]
    holds   = outbound[a].confirmed
  }
}

# The session's keys are all that is checked. The DID's document plays no part.
action "accept_ciphertext" {
  actor  = text.actor.receiver
  when   = [is_next("ciphertext"), offers_encryption]
  writes = { posts = tail(posts), inbox = inbox + [post], recording = recording_once_served }

  require "session_known" {
    clauses = [text.clause.refuse_unknown_session]
    holds   = contains(inbound[post.did], post.key)
  }

  require "decrypts" {
    clauses = [text.clause.bind_ciphertext]
    holds   = intact
  }

  require "new_position" {
    clauses = [text.clause.refuse_replayed_ciphertext]
    holds   = unseen
  }
}

# The message service hands out the attacker's prekeys as the receiver's.
action "forge_bundle" {
  kind   = "adversary"
  actor  = text.actor.attacker
  when   = [has_foothold_left, offers_encryption]
  writes = { bundle = "attacker" }
}

invariant "sessions_start_with_their_sender" {
  holds = [for a in Agent : !contains(inbound[a], "owner") || outbound[a] != null]
}

# Unreachable, by design, without encryption.
goal "continues_a_session" { reach = any([for p in inbox : p.kind == "ciphertext"]) }

# An honest agent's ciphertext never runs ahead of the receiver's end of the session, and none is accepted outside a session.
property "ciphertext_stays_in_sessions" {
  check   = "session"
  clauses = [text.clause.wait_for_confirmation, text.clause.confirm_by_reply, text.clause.refuse_unknown_session]
  holds = [
    [for p in posts : implies(p.kind == "ciphertext" && p.author == "owner", contains(inbound[p.did], "owner"))],
    [for p in inbox : implies(p.kind == "ciphertext", contains(inbound[p.did], p.author))],
  ]
}

# No agent encrypts to the attacker in the belief that it is the receiver.
# This assumes that the sender has the receiver's true DID document, and that the receiver's keys are not stolen.
property "sessions_reach_the_receiver" {
  check   = "session"
  clauses = [text.clause.verify_bundle_proof, text.clause.verify_bundle_key]
  holds   = [for s in outbound : implies(s != null, s.peer == "owner")]
}

control "session_establishment" {
  check       = "session"
  properties  = [property.ciphertext_stays_in_sessions, property.sessions_reach_the_receiver]
  clauses     = [text.clause.verify_bundle_proof, text.clause.wait_for_confirmation, text.clause.refuse_unknown_session]
  policy      = "A session is built on verified prekeys, and is confirmed before it is used."
  owners      = [text.actor.sender, text.actor.receiver]
  enforcement = "unknown"
}

# Once a deactivated DID's document is gone, its sessions carry nothing more.
property "session_ends_with_did" {
  check   = "session"
  clauses = [text.clause.session_revocation]
  holds   = implies(next(length(inbox)) > length(inbox) && post.kind == "ciphertext", !from_deactivated || still_resolves)
}

control "session_revocation" {
  check       = "session"
  properties  = [property.session_ends_with_did]
  clauses     = [text.clause.session_revocation]
  policy      = "Deactivating a DID ends the sessions that were opened in its name."
  owners      = []
  enforcement = "unknown"
}

mitigation "resolve_in_sessions" {
  control = control.session_revocation
  amend {
    action = action.accept_ciphertext
    when   = still_resolves
  }
}
