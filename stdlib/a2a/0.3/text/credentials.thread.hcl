clause "use_tls" {
  source   = source.specification
  anchor   = "41-transport-security"
  modality = "must"
  summary  = "Traffic is encrypted in production."
  span     = "sha256:3f17f1848b909d8497424385933048f0d6888d22193defee7cd0d9a179d15080"
}

clause "verify_server_identity" {
  source   = source.specification
  anchor   = "42-server-identity-verification"
  modality = "should"
  actor    = actor.client
  summary  = "A client checks the agent's certificate."
  span     = "sha256:d9674848e0e5b2c1af3a159831d13d25d0a865548a45b236767c1d275d6262c4"
}

clause "credentials_out_of_band" {
  source   = source.specification
  anchor   = "102-security-considerations-summary"
  modality = "must"
  actor    = actor.client
  summary  = "A client gets its credentials outside the protocol."
  span     = "sha256:05060dd836a16c6779f090e1dad8687d174c5c0711aa215a1e91cb7588d9307c"
}

clause "credential_on_every_request" {
  source   = source.specification
  anchor   = "43-clientuser-identity--authentication-process"
  modality = "must"
  informal = true
  actor    = actor.client
  summary  = "Each request carries the credential."
  span     = "sha256:26727189f81337aabf05d325c0f707e8528e3aea4aed3f452bd0bec0b8e82ee0"
}

clause "authenticate_every_request" {
  source   = source.specification
  anchor   = "44-server-responsibilities-for-authentication"
  modality = "must"
  actor    = actor.server
  summary  = "An agent authenticates each request as its card says that it will."
  span     = "sha256:7801831a45f556ef6dcc48ebada045bc17379897beffe52fa21f461f67e38863"
}

clause "challenge_bad_credentials" {
  source   = source.specification
  anchor   = "44-server-responsibilities-for-authentication"
  modality = "should"
  actor    = actor.server
  summary  = "A caller that is turned away gets status 401 or 403."
  span     = "sha256:8bb5ee22e64e5840238bfbb83ad45f88d34da3e0fb6e84bbba26c4053a098ddb"
}

clause "credential_revocation" {
  source   = source.specification
  anchor   = "44-server-responsibilities-for-authentication"
  modality = "not_specified"
  summary  = "Nothing asks for a way to revoke a credential."
}

clause "credential_possession" {
  source   = source.specification
  anchor   = "43-clientuser-identity--authentication-process"
  modality = "not_specified"
  summary  = "Mutual TLS is one scheme among several, and nothing ties a credential of the others to its holder."
}

clause "authorize_requests" {
  source   = source.specification
  anchor   = "46-authorization"
  modality = "must"
  informal = true
  actor    = actor.server
  summary  = "An agent decides by its own policy what each caller may do."
  span     = "sha256:b6a92021871ca5848bcf0c5ae6722724e1fada5bf13c78f54aa8d1a549c2e766"
}

clause "task_scoping" {
  source   = source.specification
  anchor   = "46-authorization"
  modality = "not_specified"
  summary  = "Nothing keeps a task from callers other than the one that opened it."
}

clause "least_privilege" {
  source   = source.specification
  anchor   = "46-authorization"
  modality = "should"
  informal = true
  actor    = actor.server
  summary  = "A caller is given no more rights than its work needs."
  span     = "sha256:f00e10dd791204f8a281634e5728f64c22e61c2503193dcca602e7723b0b72fc"
}
