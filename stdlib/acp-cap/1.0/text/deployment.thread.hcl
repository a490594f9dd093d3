clause "tls" {
  source   = source.production
  anchor   = "security"
  modality = "may"
  informal = true
  actor    = actor.operator
  summary  = "Traffic can be encrypted with TLS."
  span     = "sha256:9ee9c2fee1369257b968b9e00bd33b4ede18cdbec1d0709fe61bd12d86ee2814"
}

clause "http_authentication" {
  source   = source.production
  anchor   = "security"
  modality = "may"
  informal = true
  actor    = actor.operator
  summary  = "A deployment can use ordinary HTTP credentials, such as bearer tokens."
  span     = "sha256:51857a86fbc1a5748c6e786ecba14017fa75698e49608a4aebd377675edf0f57"
}

clause "proxy_access_control" {
  source   = source.production
  anchor   = "security"
  modality = "may"
  informal = true
  actor    = actor.operator
  summary  = "A proxy in front of the server can decide who gets in."
  span     = "sha256:de9fba0bf30d6f7a7b1cda6cd8b9b21aff4adc5930571354d2809e07ff3e9f28"
}

clause "identity_federation" {
  source   = source.production
  anchor   = "identity-federation"
  modality = "not_specified"
  summary  = "Carrying a user's identity and rights between systems is planned, and not yet defined."
}

clause "authentication_duty" {
  source   = source.production
  anchor   = "security"
  modality = "not_specified"
  summary  = "No server is asked to authenticate its callers."
}

clause "run_ownership" {
  source   = source.lifecycle
  anchor   = "managing-agent-runs"
  modality = "not_specified"
  summary  = "A run does not record its creator, and no rule checks who reads, resumes or cancels it."
}

clause "token_possession" {
  source   = source.production
  anchor   = "security"
  modality = "not_specified"
  summary  = "Nothing ties a token to the client that it was issued to."
}

clause "token_revocation" {
  source   = source.production
  anchor   = "security"
  modality = "not_specified"
  summary  = "Nothing is said of revoking a credential, or of the runs that it has started."
}

clause "http_audit_log" {
  source   = source.production
  anchor   = "observability"
  modality = "may"
  informal = true
  actor    = actor.operator
  summary  = "An operator can keep an audit log with ordinary HTTP tools."
  span     = "sha256:edc70c101ad2299a80ddecea64d474e4709dacb2fd7b5a1168d1d4842d0b5957"
}

clause "audit_duty" {
  source   = source.production
  anchor   = "observability"
  modality = "not_specified"
  summary  = "Nobody is asked to record what an agent does."
}
