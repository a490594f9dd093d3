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
  anchor   = "tool-result"
  modality = "not_specified"
  summary  = "A tool cannot describe its output in this revision."
}

clause "sampling_tools_declared" {
  source   = source.sampling
  anchor   = "capabilities"
  modality = "not_specified"
  summary  = "Sampling has no tools in this revision."
}

clause "only_declared_modes" {
  source   = source.lifecycle
  anchor   = "capability-negotiation"
  modality = "not_specified"
  summary  = "This revision cannot put a question to the user."
}

clause "refuse_undeclared_mode" {
  source   = source.lifecycle
  anchor   = "capability-negotiation"
  modality = "not_specified"
  summary  = "This revision cannot put a question to the user."
}

clause "completion_names_elicitation" {
  source   = source.lifecycle
  anchor   = "capability-negotiation"
  modality = "not_specified"
  summary  = "This revision cannot put a question to the user."
}
