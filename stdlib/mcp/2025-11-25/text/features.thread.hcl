clause "opaque_cursors" {
  source   = source.pagination
  anchor   = "implementation-guidelines"
  modality = "must"
  actor    = actor.client
  summary  = "A client passes a cursor back just as it got it."
  span     = "sha256:a38857c1415790df52cb2f2c9e9ea6c0657dd7a765b7556f51e68811241fb878"
}

clause "roots_are_files" {
  source   = source.roots
  anchor   = "root"
  modality = "must"
  actor    = actor.client
  summary  = "A root lies in the file system."
  span     = "sha256:4d8d1c3faae294bfd89146fa108a9e480674209c00bc9c675dafd63d5ce4ba73"
}

clause "structured_results" {
  source   = source.tools
  anchor   = "output-schema"
  modality = "must"
  actor    = actor.server
  summary  = "A tool that describes its output returns data of that shape."
  span     = "sha256:226d5c1185e13882f2895320e4d7ca71b3c8140b2ac4dae196ac7166f6ebf8eb"
}

clause "sampling_tools_declared" {
  source   = source.sampling
  anchor   = "tools-in-sampling"
  modality = "must"
  actor    = actor.server
  summary  = "A model is offered tools only if its client can handle them."
  span     = "sha256:2a9dbff38f2c5f24bd144c7d02a6174bd53fc71c89d13e28704288838bf7f259"
}

clause "only_declared_modes" {
  source   = source.elicitation
  anchor   = "capabilities"
  modality = "must"
  actor    = actor.server
  summary  = "A user is asked only in a way that the client offered."
  span     = "sha256:c07b9e6e2cca217aa3398edaffed3a2fc74c1475201098bcd4b8f55d3f9b00c8"
}

clause "refuse_undeclared_mode" {
  source   = source.elicitation
  anchor   = "error-handling"
  modality = "must"
  actor    = actor.client
  summary  = "A question in a mode that was not offered gets error -32602."
  span     = "sha256:f11278e53966289e957928745420e9302fb8d92b437e3e445ce4c6028d7ccf4b"
}

clause "completion_names_elicitation" {
  source   = source.elicitation
  anchor   = "completion-notifications-for-url-mode-elicitation"
  modality = "must"
  actor    = actor.server
  summary  = "The notice that a visit to a URL is over names the question behind it."
  span     = "sha256:2ccb8c68bf65412e156697b2972e4cfcb8866956255bf6f43be3e42dbda9ac60"
}
