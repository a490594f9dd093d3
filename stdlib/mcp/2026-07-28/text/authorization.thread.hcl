clause "authorization_optional" {
  source   = source.authorization
  anchor   = "protocol-requirements"
  modality = "may"
  actor    = actor.server
  summary  = "A server can do without authorization altogether."
  span     = "sha256:01e41796e81792889f62e10a17c793ca3452e6bc757e4799cc0286c91f3ee8b1"
}

clause "name_token_resource" {
  source   = source.authorization
  anchor   = "resource-parameter-implementation"
  modality = "must"
  actor    = actor.client
  summary  = "When it asks for a token, a client says which server it is for."
  span     = "sha256:cd97a936bcdfd25b6d5751271d370610d5882f7b8a0e1ebff643bb21a5e5308d"
}

clause "token_on_every_request" {
  source   = source.authorization
  anchor   = "token-requirements"
  modality = "must"
  actor    = actor.client
  summary  = "Each HTTP request carries the token."
  span     = "sha256:314533de06528323ad12af34d4b3c6fb52021fd0f375227d8783288f43922a4f"
}

clause "validate_token_first" {
  source   = source.authorization_security
  anchor   = "access-token-privilege-restriction"
  modality = "must"
  actor    = actor.server
  summary  = "No work is done and no data is given out until the token has been checked."
  span     = "sha256:aae4b4ffad350ae26af5f57475851fbdd75759e58ec0ce0b69431cfd12e22b15"
}

clause "validate_token_audience" {
  source   = source.authorization
  anchor   = "token-handling"
  modality = "must"
  actor    = actor.server
  summary  = "A server checks that a token was made out to it."
  span     = "sha256:9f5df234e7f0dd1d16e8d3943fa4c1ff0a19d85ec03d174789993d4684c96849"
}

clause "refuse_expired_token" {
  source   = source.authorization
  anchor   = "token-handling"
  modality = "must"
  actor    = actor.server
  summary  = "A token that is bad or out of date gets status 401."
  span     = "sha256:bcea7c3e14757dfcd466deb1ef8c8ca8750ba086d9cbaceacf00ff323a67061b"
}

clause "no_token_passthrough" {
  source   = source.authorization_security
  anchor   = "access-token-privilege-restriction"
  modality = "must"
  actor    = actor.server
  summary  = "A server never presents its client's token to another service."
  span     = "sha256:a534a60e2322dad3bff451b6350ba372efeff458fba31d2d24830770125f7b33"
}

clause "store_tokens_securely" {
  source   = source.authorization_security
  anchor   = "token-theft"
  modality = "must"
  summary  = "Both ends keep tokens where others cannot read them."
  span     = "sha256:49822d2cafb1458703f530287f167ba6a793567284b704c09f2dc08a8a110e99"
}

clause "short_lived_tokens" {
  source   = source.authorization_security
  anchor   = "token-theft"
  modality = "should"
  actor    = actor.authorization_server
  summary  = "Access tokens expire soon, so that a stolen one is of little use."
  span     = "sha256:c00e544ea7996558b581ee60d70738af5efee88aaf49ee5c14d3d8d97e8ce70b"
}

clause "token_revocation" {
  source   = source.authorization_security
  anchor   = "token-theft"
  modality = "not_specified"
  summary  = "Nothing revokes a token before it expires."
}

clause "token_possession" {
  source   = source.authorization
  anchor   = "token-requirements"
  modality = "not_specified"
  summary  = "Nothing ties a token to the client that obtained it."
}
