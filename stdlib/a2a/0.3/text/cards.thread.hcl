clause "publish_card" {
  source   = source.specification
  anchor   = "51-purpose"
  modality = "must"
  actor    = actor.server
  summary  = "Every agent publishes a card."
  span     = "sha256:df5e4c677913475c09d94588f9c12b8ad9f2dd949880ab53b0176dcc1a5809a3"
}

clause "find_cards_in_registries" {
  source   = source.specification
  anchor   = "52-discovery-mechanisms"
  modality = "may"
  informal = true
  actor    = actor.client
  summary  = "A card can come from a registry, and not from the agent itself."
  span     = "sha256:8fac2bf3e647b7c0f5b6d396058bea04007cbef0781b716f08e17d4b5654d943"
}

clause "read_cards" {
  source   = source.specification
  anchor   = "1121-transport-support"
  modality = "must"
  actor    = actor.client
  summary  = "A client can make sense of a card."
  span     = "sha256:47bdadc9aadbeac8e39d775f13a1a9f611caa1ca931abb286e3596ab421307b5"
}

clause "card_verification" {
  source   = source.specification
  anchor   = "556-agentcardsignature-object"
  modality = "not_specified"
  summary  = "A card has a place for signatures, but nobody is asked to make or check one."
}
