clause "sign_requests" {
  source   = source.did_wba
  anchor   = "311-request-header-format"
  modality = "must"
  actor    = actor.sender
  summary  = "A caller proves its DID with an HTTP message signature."
  span     = "sha256:2a8f45b36e95d2316f61602a687defa36972265fa1af92164d5b212a1674eb25"
}

clause "check_request_format" {
  source   = source.did_wba
  anchor   = "321-verification-request-header"
  modality = "must"
  informal = true
  actor    = actor.receiver
  summary  = "A request without its signature headers is turned away."
  span     = "sha256:1ebad3fe66135881b9ad4042703e549d4c7dac9e589db419c386b1d9f1dbb5e0"
}

clause "verify_digest" {
  source   = source.did_wba
  anchor   = "7-security-tips"
  modality = "must"
  informal = true
  actor    = actor.receiver
  summary  = "A body is compared with its digest."
  span     = "sha256:9e290e0b3dc0a9c63e8e541ef809258ec8ef911566b540e3ca48ea39d878c896"
}

clause "verify_request_key" {
  source   = source.did_wba
  anchor   = "321-verification-request-header"
  modality = "must"
  informal = true
  actor    = actor.receiver
  summary  = "The signing key is one that the DID's document lists for authentication."
  span     = "sha256:78d422aca6ba43b6b4b080119ee59e05f3738f8a0a0ccce641e87e9425a3a92e"
}

# The cache that the text goes on to describe is keyed by a nonce, and a request need not have one. A server may
# know every repeat, by demanding a nonce or by its signature. Or it may leave such a request to the time window.
clause "prevent_replay" {
  source   = source.did_wba
  anchor   = "7-security-tips"
  modality = "must"
  informal = true
  actor    = actor.receiver
  summary  = "A server has some defence against requests that are sent again."
  readings = ["every_request", "only_with_nonce"]
  span     = "sha256:ffecee1318cc98ac4c13ab6ea1e4aa1d6b5e3060028935631610b1079dc42580"
}

clause "nonce_is_optional" {
  source   = source.did_wba
  anchor   = "311-request-header-format"
  modality = "may"
  actor    = actor.sender
  summary  = "A signature can go without a nonce, unless the server has handed one out."
  span     = "sha256:4104b6775f7e2985b9b5b16b92226c514223d77674c145150bb6e293aeafb67f"
}

clause "remember_nonces" {
  source   = source.did_wba
  anchor   = "321-verification-request-header"
  modality = "should"
  informal = true
  actor    = actor.receiver
  summary  = "The nonces of recent requests, or something as good, are kept in a cache."
  span     = "sha256:9e7bb5724f46147f19f55fd66d98965d50c523f5c24f19d5c7912d70980df289"
}

clause "check_time_window" {
  source   = source.did_wba
  anchor   = "7-security-tips"
  modality = "must"
  informal = true
  actor    = actor.receiver
  summary  = "A signature counts only between its start and its expiry."
  span     = "sha256:7d57bed682ff528a218cafdd1792ee9213378294f801fc3300df498d98aaf504"
}

clause "cache_outlasts_signature" {
  source   = source.did_wba
  anchor   = "7-security-tips"
  modality = "should"
  informal = true
  actor    = actor.receiver
  summary  = "A nonce is remembered for longer than its signature is good."
  span     = "sha256:2a857e513b4066f191d54bdbbb2bb697c44f044489cfd6faba5380aae75da2c0"
}

clause "check_permission" {
  source   = source.did_wba
  anchor   = "321-verification-request-header"
  modality = "must"
  informal = true
  actor    = actor.receiver
  summary  = "Once a signer is known, its right to the resource is checked too."
  span     = "sha256:3c3ddf39ccb6aa6bc9bbfbbe6295c44666619a8cb56d77c8d71892be899ba8f2"
}

# Is permission looked up for each request, or once, when a token is issued? token_is_enough suggests the second.
clause "authorize_separately" {
  source   = source.did_wba
  anchor   = "7-security-tips"
  modality = "must"
  informal = true
  actor    = actor.receiver
  summary  = "Who a caller is and what it may do are decided apart."
  span     = "sha256:07bffddc20e20f6f41dacd21df07da090d675619f079d98e1a9e14ac287e7efb"
  readings = ["every_request", "at_issue"]
}

clause "token_may_be_issued" {
  source   = source.did_wba
  anchor   = "323-successful-authentication-returns-access_token"
  modality = "may"
  informal = true
  actor    = actor.receiver
  summary  = "The answer to a signed request can include an access token."
  span     = "sha256:8a480ec486c9d8b7b137efdec2e0585d2bc550ccc3eb7e99309cf50b3dacbdec"
}

clause "token_is_enough" {
  source   = source.did_wba
  anchor   = "323-successful-authentication-returns-access_token"
  modality = "may"
  informal = true
  actor    = actor.receiver
  summary  = "A request with a token needs no new check of the DID."
  span     = "sha256:fe6bfc525981aac31b5300e0a3d4513d1afcccabda5559822a746623629bdabb"
}

# This stands in a list of steps that the text offers for reference only.
clause "verify_token" {
  source   = source.did_wba
  anchor   = "323-successful-authentication-returns-access_token"
  modality = "should"
  informal = true
  actor    = actor.receiver
  summary  = "A token's signature, expiry and claims are checked on use."
  span     = "sha256:d48bb24097a591a18ec909f13438c52454d42456be6fbcc61e366fcbc8ee551e"
}

clause "tokens_expire" {
  source   = source.did_wba
  anchor   = "7-security-tips"
  modality = "must"
  informal = true
  actor    = actor.receiver
  summary  = "Tokens are stored safely and have a limited life."
  span     = "sha256:3dc5710a845889e5de73344215b836dbcd507cbb21f46dd144e35084adbca450"
}

clause "prefer_bound_tokens" {
  source   = source.did_wba
  anchor   = "323-successful-authentication-returns-access_token"
  modality = "should"
  informal = true
  actor    = actor.receiver
  summary  = "A token is best tied to a key of the client, so that a leaked copy is useless."
  span     = "sha256:b256074a052cc880a49b57c01c76800950379a226e58844e61cb0ab0c6abdada"
}

clause "bearer_by_default" {
  source   = source.did_wba
  anchor   = "323-successful-authentication-returns-access_token"
  modality = "may"
  informal = true
  actor    = actor.receiver
  summary  = "Plain bearer tokens will do until bound ones are defined."
  span     = "sha256:b2c8fc5e98dd5d9117fef5407eec43ecaf3b83029e43f24ddb5d18737f5bbb73"
}

clause "token_revocation" {
  source   = source.did_wba
  anchor   = "323-successful-authentication-returns-access_token"
  modality = "not_specified"
  summary  = "Nothing ends a token early, even when its DID is deactivated."
}
