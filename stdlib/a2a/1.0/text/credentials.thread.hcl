clause "use_tls" {
  source   = source.specification
  anchor   = "71-protocol-security"
  modality = "must"
  summary  = "Traffic is encrypted in production."
  span     = "sha256:c8353c982c8cde94b2945037ec42e3f28ca74ea53710d5af0d4bc689b0ab0e15"
}

clause "verify_server_identity" {
  source   = source.specification
  anchor   = "72-server-identity-verification"
  modality = "should"
  actor    = actor.client
  summary  = "A client checks the agent's certificate."
  span     = "sha256:d9674848e0e5b2c1af3a159831d13d25d0a865548a45b236767c1d275d6262c4"
}

clause "credentials_out_of_band" {
  source   = source.specification
  anchor   = "73-client-authentication-process"
  modality = "must"
  informal = true
  actor    = actor.client
  summary  = "A client gets its credentials outside the protocol."
  span     = "sha256:e7ca8437389e7798416f5e8030bf3c429f8d353a2948e0ad775bff1e414482cf"
}

clause "credential_on_every_request" {
  source   = source.specification
  anchor   = "73-client-authentication-process"
  modality = "must"
  informal = true
  actor    = actor.client
  summary  = "Each request carries the credential."
  span     = "sha256:eb61adfa66cc94090cba92f2689672382978474679568ac9b367d77e2cb16b32"
}

clause "authenticate_every_request" {
  source   = source.specification
  anchor   = "74-server-authentication-responsibilities"
  modality = "must"
  actor    = actor.server
  summary  = "An agent authenticates each request as its card says that it will."
  span     = "sha256:13d32879d7568d2dc59e8e9edf8eda9911c590f1e1049a38b2a61239ac28d4fd"
}

clause "refuse_bad_credentials" {
  source   = source.specification
  anchor   = "332-error-handling"
  modality = "must"
  actor    = actor.server
  summary  = "A request whose credential is absent or no good is turned away."
  span     = "sha256:720caf0565f3a9693c34fe203f2b1666239b8952a88237a639a6e2a57b4af1d0"
}

clause "keep_credentials_secret" {
  source   = source.specification
  anchor   = "134-general-security-best-practices"
  modality = "must"
  summary  = "Credentials are kept secret."
  span     = "sha256:8e6f705745ba08b5ebe48f974d7b8100f91f28bb36fbed0ba713a67dd4f21a33"
}

clause "rotate_credentials" {
  source   = source.specification
  anchor   = "134-general-security-best-practices"
  modality = "should"
  summary  = "Credentials are replaced from time to time."
  span     = "sha256:cfe4554a493e52e8dbe8cc3cde1898c72180c7937f68eeaafda3c9036be4b50e"
}

clause "credential_revocation" {
  source   = source.specification
  anchor   = "134-general-security-best-practices"
  modality = "should"
  actor    = actor.server
  summary  = "An agent has a way to revoke a credential."
  span     = "sha256:6192562a714e2f7b11831a5ae92fdb53a021bea8bc265889a54d04b8fcacf3cf"
}

clause "credential_possession" {
  source   = source.specification
  anchor   = "73-client-authentication-process"
  modality = "not_specified"
  summary  = "Mutual TLS is one scheme among several, and nothing ties a credential of the others to its holder."
}

clause "authorize_requests" {
  source   = source.specification
  anchor   = "131-data-access-and-authorization-scoping"
  modality = "must"
  actor    = actor.server
  summary  = "Each operation is checked against what its caller may do."
  span     = "sha256:a1b37964184cd4433432ccdd5585ae9766b5fd27e974aeeae8281a11d49da16f"
}

clause "refuse_missing_permission" {
  source   = source.specification
  anchor   = "332-error-handling"
  modality = "must"
  actor    = actor.server
  summary  = "A caller without the permission gets an error."
  span     = "sha256:9c46036fd30b70dc6869d36076aecbfdaf6e52ac283752e4065f850e2744fea6"
}

clause "task_scoping" {
  source   = source.specification
  anchor   = "131-data-access-and-authorization-scoping"
  modality = "must"
  actor    = actor.server
  summary  = "A caller reaches only what lies within its own bounds."
  span     = "sha256:07b273dffac63339cfb72c20c23c9f4ae2e4d802178144d8b5eb9b1992af5412"
}

clause "check_task_access" {
  source   = source.specification
  anchor   = "131-data-access-and-authorization-scoping"
  modality = "must"
  actor    = actor.server
  summary  = "To cancel or watch a task takes a right to that task."
  span     = "sha256:dccd51d6d06d7a2ebeb4e2f1e713e3a008ea40fcf42b976d18b745433ab3be1c"
}

clause "least_privilege" {
  source   = source.enterprise_guide
  anchor   = "authorization"
  modality = "must"
  informal = true
  actor    = actor.server
  summary  = "A caller is given no more rights than its work needs."
  span     = "sha256:0265e0e523651492c97e97b402c0b70f816a1d000f209dd6e5439622aa3bb228"
}
