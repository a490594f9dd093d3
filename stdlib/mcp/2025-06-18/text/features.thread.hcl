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
  anchor   = "capabilities"
  modality = "not_specified"
  summary  = "Sampling has no tools in this revision."
}

clause "only_declared_modes" {
  source   = source.elicitation
  anchor   = "capabilities"
  modality = "not_specified"
  summary  = "A question to the user has no modes in this revision."
}

clause "refuse_undeclared_mode" {
  source   = source.elicitation
  anchor   = "capabilities"
  modality = "not_specified"
  summary  = "There is no mode for a client to refuse."
}

clause "completion_names_elicitation" {
  source   = source.elicitation
  anchor   = "protocol-messages"
  modality = "not_specified"
  summary  = "No question sends the user to a URL."
}
