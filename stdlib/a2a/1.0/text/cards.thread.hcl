clause "publish_card" {
  source   = source.specification
  anchor   = "81-purpose"
  modality = "must"
  actor    = actor.server
  summary  = "Every agent publishes a card."
  span     = "sha256:df5e4c677913475c09d94588f9c12b8ad9f2dd949880ab53b0176dcc1a5809a3"
}

clause "find_cards_in_registries" {
  source   = source.specification
  anchor   = "82-discovery-mechanisms"
  modality = "may"
  informal = true
  actor    = actor.client
  summary  = "A card can come from a registry, and not from the agent itself."
  span     = "sha256:c73d9a0dc95a21d2c5c4fa8c77fabd4e1f7b323fec7cf43e00f8ecc7cda06bec"
}

clause "cards_may_be_signed" {
  source   = source.specification
  anchor   = "84-agent-card-signing"
  modality = "may"
  actor    = actor.server
  summary  = "A provider is free to sign its card or not."
  span     = "sha256:d293af552dd706d1b219d6c082a6869ca56177a5a257b5125e691588331eb37d"
}

# Does an unsigned card go untrusted? Signing is optional, and verify_signature_if_present asks for less.
clause "verify_before_trust" {
  source   = source.specification
  anchor   = "843-signature-verification"
  modality = "should"
  actor    = actor.client
  summary  = "A client checks a signature before it believes a card."
  span     = "sha256:a5f1478f4b2cef8ab4fea15d023da530ff7a4ac64859ac98b79f120c71607ccd"
  readings = ["signature_required", "signature_if_present"]
}

clause "verify_signature_if_present" {
  source   = source.specification
  anchor   = "143-well-known-uri-registration"
  modality = "should"
  actor    = actor.client
  summary  = "If a card is signed, the client checks the signature."
  span     = "sha256:85376bed3cf01932c575d34c564cc862965db27e1e0b5ed0271a2024285c0f66"
}

clause "verify_card_signature" {
  source   = source.specification
  anchor   = "843-signature-verification"
  modality = "must"
  actor    = actor.client
  summary  = "A signature is checked against the canonical form of the card."
  span     = "sha256:30c3664ec7e5c59241af8c14a6cbfeb7f51b6f3604b779d5347b53a4ac37a636"
}

clause "fetch_signing_key" {
  source   = source.specification
  anchor   = "843-signature-verification"
  modality = "must"
  actor    = actor.client
  summary  = "The key comes from where the signature itself points, or from a store that the client trusts."
  span     = "sha256:0f55eb410d68112e82c3e34fc496a3a43a49ea1082efceaf26b996e8159f6deb"
}

clause "trusted_key_store" {
  source   = source.specification
  anchor   = "843-signature-verification"
  modality = "may"
  actor    = actor.client
  summary  = "A client can keep the keys of providers that it knows."
  span     = "sha256:198028e8418c30361a0611f591a612eff540f41ea2631c17554f6bae9310822d"
}

clause "refuse_revoked_keys" {
  source   = source.specification
  anchor   = "843-signature-verification"
  modality = "must"
  actor    = actor.client
  summary  = "A key that has lapsed or was withdrawn verifies nothing."
  span     = "sha256:7a17186d3127047de7f45154292f86ff0432674291a6d19f4dc6d7bed375bb94"
}

clause "signing_key_ownership" {
  source   = source.specification
  anchor   = "843-signature-verification"
  modality = "not_specified"
  summary  = "Nothing makes a client check that the signing key belongs to the card's provider."
}

clause "check_card_features" {
  source   = source.specification
  anchor   = "334-capability-validation"
  modality = "should"
  actor    = actor.client
  summary  = "A client looks at the card before it uses an optional feature."
  span     = "sha256:b19020b1e8204467d4e92484385490337ce39847c4c780127e9e947c2dbed8f8"
}
