clause "elicit_in_advertised_modes" {
  source   = source.elicitation
  anchor   = "checking-support"
  modality = "must"
  actor    = actor.agent
  summary  = "An agent puts a form or a URL to the user only if the client offers that."
  span     = "sha256:846bf09deada1a21bd5cc6dcb2c0ac4c4129170a878208c999562999f5069b1f"
}

clause "no_secrets_in_forms" {
  source   = source.elicitation
  anchor   = "form-mode"
  modality = "must"
  actor    = actor.agent
  summary  = "A form never asks for a password, a key or the like."
  span     = "sha256:561695171b149c08e10378ef154a08063e5f8ef3473961b438d20bd88131bc6e"
}

clause "no_fallback_to_forms" {
  source   = source.elicitation
  anchor   = "form-mode"
  modality = "must"
  actor    = actor.agent
  summary  = "A client's lack of URL mode is no reason to ask for a secret in a form."
  span     = "sha256:7e878af35d04637ae2309f9de6eb87550948554038bfcbb010f7d135627da969"
}

clause "review_forms" {
  source   = source.elicitation
  anchor   = "user-interaction-requirements"
  modality = "must"
  actor    = actor.client
  summary  = "The user can check and change a form's answers before they go out."
  span     = "sha256:3a15057f8486f5f6d459ea687b8d81b8b5c7dd1f4c4e4407690e45bbb8d76f29"
}

clause "show_full_url" {
  source   = source.elicitation
  anchor   = "url-security"
  modality = "must"
  actor    = actor.client
  summary  = "The user sees the whole URL when asked to agree to it."
  span     = "sha256:3246a1e4c2eae8e07bed747d7b9a5ec692e59aff4bb2c6ac5073e88d31a56fb3"
}

clause "open_url_with_consent" {
  source   = source.elicitation
  anchor   = "url-security"
  modality = "must"
  actor    = actor.client
  summary  = "A client neither loads nor opens an elicitation's URL until the user agrees."
  span     = "sha256:85ff9d2bee5c6f59e4941968b69b1a2aa737229cf924f89fb7bf2e8177318502"
}
