clause "json_rpc" {
  source   = source.core
  anchor   = "41-json-rpc-version"
  modality = "must"
  actor    = actor.sender
  summary  = "Messages are JSON-RPC 2.0."
  span     = "sha256:f78dda55f9a4baa39db5c0a0bd7d6f0a9a4e9a052f4864aa50dc7d3c0e879c00"
}

clause "secure_transport" {
  source   = source.core
  anchor   = "42-secure-transmission-requirements"
  modality = "must"
  actor    = actor.sender
  summary  = "Each hop is encrypted and authenticated."
  span     = "sha256:93b99a319a30e2109bcd99629b084170dfd8e54226fe5c87d6070768d1e61bff"
}

clause "refuse_bad_body" {
  source   = source.direct
  anchor   = "714-failure-conditions"
  modality = "must"
  actor    = actor.receiver
  summary  = "A message without exactly one kind of payload is refused."
  span     = "sha256:1126f615362e16c051b7cd968aba0ff7ddf9b5f5efa1aa33f3578164b9c16238"
}

clause "attach_origin_proof" {
  source   = source.direct
  anchor   = "92-sender-identity-authentication-of-directsend"
  modality = "must"
  actor    = actor.sender
  summary  = "An unencrypted message bears its sender's signature."
  span     = "sha256:dbbe08b0222f5d19fa157be86b330a46e7b5a865d064fb5256345dc20b5abbba"
}

clause "refuse_bad_proof" {
  source   = source.direct
  anchor   = "714-failure-conditions"
  modality = "must"
  actor    = actor.receiver
  summary  = "A message is refused if its signature is absent, wrong, too old or seen before."
  span     = "sha256:94aa30dbabd64a5a467084e5bdcdecf09cf996b6e90e2aa86fdd63dc81bed6da"
}

clause "proof_matches_sender" {
  source   = source.direct
  anchor   = "92-sender-identity-authentication-of-directsend"
  modality = "must"
  actor    = actor.receiver
  summary  = "The key that signed a message belongs to the DID that it claims to be from."
  span     = "sha256:b17697d7b929ec36630ee76aed44ed844271121dcbe14cc5011d06b64b0fa38d"
}

clause "recompute_digest" {
  source   = source.core
  anchor   = "a6-minimum-authentication-requirements"
  modality = "must"
  actor    = actor.receiver
  summary  = "The digest is worked out again from the message as it arrived."
  span     = "sha256:bbfb4666d7ebf0487cebe7e18ce43455921ce9de18567e2af536ea729c81329f"
}

clause "distrust_relays" {
  source   = source.core
  anchor   = "a8-relationship-with-hop-authentication"
  modality = "must"
  actor    = actor.receiver
  summary  = "The recipient checks the signature itself, whoever forwarded the message."
  span     = "sha256:bbc9cab13e77f04399ab22f203cc2c47752cedbff2f5aeba4ee6f8ff6738e7e9"
}

clause "deduplicate_operations" {
  source   = source.direct
  anchor   = "82-idempotence-and-deduplication"
  modality = "must"
  actor    = actor.receiver
  summary  = "A repeated operation ID marks a duplicate."
  span     = "sha256:7d929ea1dd6190c438dbd04ae0ea467a3d6a86ea1ae06c6a0c4d1dfa2177f72e"
}

clause "acceptance_is_not_processing" {
  source   = source.direct
  anchor   = "33-minimum-success-semantics"
  modality = "may"
  informal = true
  actor    = actor.receiver
  summary  = "An accepted message need not be acted on."
  span     = "sha256:c2fedad422bda6e8a8158833d7c392d4643676b0ea3cb997e6ab00f6f5c4a4f8"
}

clause "content_safety" {
  source   = source.direct
  anchor   = "6-content-model"
  modality = "not_specified"
  summary  = "No rule concerns markup or instructions in what a sender writes."
}

clause "receiver_audit_log" {
  source   = source.discovery
  anchor   = "738-transparent-directory-and-audit-index"
  modality = "not_specified"
  summary  = "Audit indexes are an optional extension, and nothing asks a receiver to record what it serves."
}
