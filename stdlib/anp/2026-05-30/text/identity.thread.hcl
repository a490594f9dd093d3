clause "key_bound_document" {
  source   = source.did_wba
  anchor   = "255-did-document-proof"
  modality = "must"
  actor    = actor.receiver
  summary  = "A key-bound DID does not resolve unless the key that it names has signed its document."
  span     = "sha256:83b7f427dc463ff715f33a24e2ce45a62cfe829872de6dddb1846b1aed26b9d4"
}

clause "bare_domain_is_unbound" {
  source   = source.did_wba
  anchor   = "252-reading-parsing"
  modality = "may"
  informal = true
  actor    = actor.receiver
  summary  = "A DID that is only a domain name resolves without any check of a fingerprint."
  span     = "sha256:2bfa79fe6f67d85620fd30459e0ceefd80656bd761414593b6b90cfc479f46ec"
}

clause "keep_keys_secret" {
  source   = source.did_wba
  anchor   = "7-security-tips"
  modality = "must"
  informal = true
  actor    = actor.sender
  summary  = "A DID's private key stays with its owner."
  span     = "sha256:007ba8ef026c67d44cd26339475a483376028d9e5198f3863174bd2272ecc849"
}

clause "deactivate_by_removal" {
  source   = source.did_wba
  anchor   = "254-deactivation-withdrawal"
  modality = "must"
  informal = true
  actor    = actor.did_host
  summary  = "A DID is deactivated by taking its document offline."
  span     = "sha256:e3ba49d5309e37edc20b40cfa129d8963c2ed5d73d7c0bfa926e574c98e18162"
}

clause "resolve_for_request" {
  source   = source.did_wba
  anchor   = "321-verification-request-header"
  modality = "must"
  informal = true
  actor    = actor.receiver
  summary  = "Checking a signed request starts from the signer's document."
  span     = "sha256:08b23d9948ae121f337c5f7ff1a4951c9f3b9f5dd9cd39330b8a320216849b5e"
}

clause "documents_may_be_cached" {
  source   = source.discovery
  anchor   = "95-caching"
  modality = "may"
  actor    = actor.receiver
  summary  = "A resolved document can be kept for later use."
  span     = "sha256:a9aa3ce740bac99c97925b726bcf4199bc0a918618dab1fcb64042cf207fcfa7"
}

clause "resolve_after_expiry" {
  source   = source.discovery
  anchor   = "95-caching"
  modality = "should"
  actor    = actor.receiver
  summary  = "A document is fetched anew once its cached copy is too old."
  span     = "sha256:d7b3fb627bb51a2713491b1b52ba30e1def68e1466c35dd3887a684c9e8336a6"
}

clause "document_freshness" {
  source   = source.did_wba
  anchor   = "254-deactivation-withdrawal"
  modality = "not_specified"
  summary  = "A deactivation leaves no trace once the host has put the old document back."
}
