clause "refuse_unsupported_profile" {
  source   = source.core
  anchor   = "131-security-profile-fixed"
  modality = "must"
  actor    = actor.receiver
  summary  = "A security profile that is not offered gets an error."
  span     = "sha256:63bee7efded1f51f38c35d4b33e1a2d0d00985113a8a3261c8818bfe2c7625fe"
}

clause "no_silent_downgrade" {
  source   = source.core
  anchor   = "131-security-profile-fixed"
  modality = "must"
  actor    = actor.sender
  summary  = "Neither side moves to a weaker profile unless that was negotiated."
  span     = "sha256:b52ddcc901b49576dc4f18c2ef8c3120247e4ddf4b9122883380d3d5b1a5d8f6"
}

clause "runtime_capabilities_win" {
  source   = source.core
  anchor   = "83-negotiation-rules"
  modality = "must"
  actor    = actor.sender
  summary  = "What the service says it supports overrides the hints in the DID document."
  span     = "sha256:7a49e380b915f74ff29b8e28cfb6580272cb5cebee42d9e5ea8b01c02218e35c"
}

clause "encrypt_when_required" {
  source   = source.direct
  anchor   = "96-security-profile-upgrade-and-downgrade"
  modality = "must"
  actor    = actor.sender
  summary  = "Where policy demands end-to-end encryption, the sender uses it."
  span     = "sha256:f71f7fa50fd57826a286cc38c70aa1553a8564edc3768dc708ff14bac6d800dc"
}

clause "refuse_unencrypted" {
  source   = source.direct
  anchor   = "96-security-profile-upgrade-and-downgrade"
  modality = "must"
  actor    = actor.receiver
  summary  = "Where policy demands end-to-end encryption, other messages are refused."
  span     = "sha256:d697e099e47181165c5c77431eca3da7db52a10c03c1a56f5f8e1107426bca25"
}

clause "capability_integrity" {
  source   = source.core
  anchor   = "83-negotiation-rules"
  modality = "not_specified"
  summary  = "The agent does not sign the capabilities that its message service reports."
}

clause "verify_bundle_proof" {
  source   = source.e2ee
  anchor   = "65-bundle-verification-requirements"
  modality = "must"
  actor    = actor.sender
  summary  = "A prekey bundle is used only if its owner's signature on it is good."
  span     = "sha256:740fb04e8c323ea5f21297237beab8a3f6005744f8d8dfbae3f9794f0ec67eb9"
}

clause "verify_bundle_key" {
  source   = source.e2ee
  anchor   = "65-bundle-verification-requirements"
  modality = "must"
  actor    = actor.sender
  summary  = "A bundle's long-term key is looked up in its owner's document."
  span     = "sha256:e0083e0896ea0b511eab904f7815efa13c67846405f91df93cf7f31980ac2485"
}

clause "only_listed_agreement_keys" {
  source   = source.discovery
  anchor   = "101-use-of-keyagreement"
  modality = "must"
  actor    = actor.receiver
  summary  = "Key agreement with a DID uses only the keys that its document lists for that."
  span     = "sha256:b17c0e7ba5d764378033d3b58a0a0ae36130d944fda059eaba8686369bdaa70b"
}

clause "bind_init" {
  source   = source.e2ee
  anchor   = "141-protection-against-identity-misbinding"
  modality = "must"
  actor    = actor.sender
  summary  = "The first ciphertext authenticates the sender's DID along with its content."
  span     = "sha256:38adfc45aa7ef3c9782c6c35a3e5dd7747ba243e425528cac41db3afd4353791"
}

clause "bind_ciphertext" {
  source   = source.e2ee
  anchor   = "105-message-aad"
  modality = "must"
  actor    = actor.sender
  summary  = "Each later ciphertext authenticates its parties, its session and its position."
  span     = "sha256:d71ff80f68fbbe92e184ed0d545e11f557c3ec0b610759c5d0dd29d6e33ed94d"
}

clause "wait_for_confirmation" {
  source   = source.e2ee
  anchor   = "946-sending-limit-before-the-initiators-first-reply"
  modality = "must"
  actor    = actor.sender
  summary  = "The initiator sends no further ciphertext while its session is unconfirmed."
  span     = "sha256:ded8938039892516adf43234ef29e9b107b595f8e8c811f26b4126f1badb9a31"
}

clause "confirm_by_reply" {
  source   = source.e2ee
  anchor   = "949-the-initiator-receives-the-first-reply"
  modality = "must"
  actor    = actor.sender
  summary  = "A session is established once the first reply decrypts."
  span     = "sha256:45e3acb1ed11c35b71414c4fae8d934b8fc4759e847ae64fd22359edd5b8ee39"
}

clause "refuse_unknown_session" {
  source   = source.e2ee
  anchor   = "1221-session-coexistence-and-default-outbound-session"
  modality = "must"
  actor    = actor.receiver
  summary  = "Ciphertext for a session that does not exist gets an error."
  span     = "sha256:5980a4ed2957d88d1461732a662937d8fc6efb27d2516cc2edde411812b4b75f"
}

clause "refuse_replayed_init" {
  source   = source.e2ee
  anchor   = "115-initial-message-replay-and-idempotence"
  modality = "must"
  actor    = actor.receiver
  summary  = "The receiver keeps a record by which it knows a repeated opening message."
  span     = "sha256:dd4e4415abd350e422d5728ae0226bbedcbc9a39cb67b9e06ddb3612602fa7cd"
}

clause "refuse_replayed_ciphertext" {
  source   = source.e2ee
  anchor   = "111-state-based-anti-replay"
  modality = "must"
  actor    = actor.receiver
  summary  = "Repeated ciphertext is detected from the state of its session."
  span     = "sha256:ef275f6296b82504ddcfdc9f38e38fd515fe67898916d0bf8e442b2a10486fc6"
}

clause "session_revocation" {
  source   = source.e2ee
  anchor   = "121-reconstruction-principles"
  modality = "not_specified"
  summary  = "A peer's deactivation is not among the reasons to end or rebuild a session."
}
