# A receiver has to know a repeat, by its nonce, its ID or else its signature. "Nonce" here means any of these.
# The model follows that of the one post which the attacker has copied.
# remembered: it is in the receiver's replay cache. expired: its signature's time is up. served: the receiver has accepted it, whatever the cache says.
type "Recording" { record = { post = Post, remembered = bool, expired = bool, served = bool } }

state "recording" {
  type = optional(Recording)
  init = null
}

def "unseen" { value = !post.recorded || !recording.remembered }
def "in_time" { value = !post.recorded || !recording.expired }

def "recording_once_served" {
  returns = optional(Recording)
  value   = post.recorded ? merge(recording, { remembered = true, served = true }) : recording
}

# Encrypted messages are not signed, and have no time window.
def "recording_is_signed" { value = recording != null && (recording.post.kind == "request" || recording.post.kind == "message") }

action "expire_signature" {
  kind    = "environment"
  clauses = [text.clause.check_time_window]
  when    = recording_is_signed
  writes  = { recording.expired = true }
}

action "forget_nonce" {
  actor  = text.actor.receiver
  when   = recording_is_signed
  writes = { recording.remembered = false }

  require "signature_expired" {
    clauses = [text.clause.cache_outlasts_signature]
    holds   = recording.expired
  }
}

# The checks against replay do not depend on the operation, so the attacker copies an ordinary one.
action "record_post" {
  kind  = "adversary"
  actor = text.actor.attacker
  let   = { marked = merge(post, { recorded = true }) }
  when  = [has_foothold_left, recording == null, exposed, post.operation == "ordinary"]
  writes = {
    posts     = [marked] + tail(posts)
    recording = { post = marked, remembered = false, expired = false, served = false }
  }
}

action "replay_post" {
  kind   = "adversary"
  actor  = text.actor.attacker
  when   = [recording != null, in_flight < messages]
  writes = { posts = posts + [recording.post] }
}

invariant "copies_match_the_recording" {
  holds = [[for p in posts + inbox : !p.recorded || recording != null && p == recording.post], recording == null || recording.served || !recording.remembered]
}

# No direct message, signed or encrypted, is accepted twice.
property "messages_are_not_replayed" {
  check   = "fail_secure"
  clauses = [text.clause.refuse_bad_proof, text.clause.refuse_replayed_init, text.clause.refuse_replayed_ciphertext]
  holds   = implies(next(length(inbox)) > length(inbox) && post.recorded && post.kind != "request", !recording.served)
}

control "message_deduplication" {
  check       = "fail_secure"
  properties  = [property.messages_are_not_replayed]
  clauses     = [text.clause.refuse_bad_proof, text.clause.deduplicate_operations, text.clause.refuse_replayed_init, text.clause.refuse_replayed_ciphertext]
  policy      = "A direct message is remembered for as long as it could be accepted."
  owners      = [text.actor.receiver]
  enforcement = "unknown"
}

# Nothing that was signed or encrypted once is accepted twice, over HTTP either.
property "no_replay" {
  check   = "fail_secure"
  clauses = [text.clause.prevent_replay, text.clause.nonce_is_optional]
  holds   = implies(next(length(inbox)) > length(inbox) && post.recorded, !recording.served)
}

control "replay_protection" {
  check       = "fail_secure"
  properties  = [property.no_replay]
  clauses     = [text.clause.prevent_replay, text.clause.nonce_is_optional, text.clause.check_time_window, text.clause.cache_outlasts_signature]
  policy      = "A signed request is remembered for as long as it could be accepted."
  owners      = [text.actor.receiver]
  enforcement = "partial"

  evidence "paper" {
    level  = "behavioral"
    target = "ANP SDK 0.7.2"
    ref    = "Reported in Table 6 of the AgentThread paper; not reproduced here."
  }
}

# Turn away a signature that has no nonce, so that the cache knows every repeat.
mitigation "require_nonces" {
  control = control.replay_protection

  amend {
    action = action.accept_request
    when   = unseen
  }
}
