clause "description_flags_interface" {
  source   = source.description
  anchor   = "human-manual-authorization"
  modality = "must"
  informal = true
  actor    = actor.receiver
  summary  = "An interface that is flagged in the description needs a person's approval."
  span     = "sha256:bc84b860ccef81f19f84b23e41d6833ed93dd44da24215cc95226c5704e4eed7"
}

# The table of fields marks the proof as optional.
clause "description_proof" {
  source   = source.description
  anchor   = "proof-integrity-verification"
  modality = "may"
  informal = true
  actor    = actor.receiver
  summary  = "A description can carry a signature against tampering."
  span     = "sha256:ff49754b590e58136b09d8db5897718419bd493bac2c4d3e9da388aa6a66a907"
}

clause "unsigned_description" {
  source   = source.description
  anchor   = "proof-integrity-verification"
  modality = "not_specified"
  summary  = "Nothing tells a reader to refuse a description that has no proof."
}

clause "confirm_before_signing" {
  source   = source.did_wba
  anchor   = "5-distinguish-between-human-authorization-and-intelligent-agent-automatic-authorization"
  modality = "should"
  informal = true
  actor    = actor.sender
  summary  = "The agent gets its user's confirmation for a request that needs one, and then signs it."
  span     = "sha256:53d436725aeac44c904326abd017a46eb6113002ce0d22424043dd737c662488"
}

clause "check_agreed_policy" {
  source   = source.did_wba
  anchor   = "5-distinguish-between-human-authorization-and-intelligent-agent-automatic-authorization"
  modality = "must"
  informal = true
  actor    = actor.receiver
  summary  = "The server applies whatever policy was agreed, and does not assume that a person signed."
  span     = "sha256:5ffb7220e4cb0ae0d9358fc277b1acb1fb5b8b115dd39ac065f41174344bc823"
}

clause "human_authorization_key" {
  source   = source.white_paper
  anchor   = "41-distinction-between-human-authorization-and-agent-authorization"
  modality = "must"
  informal = true
  actor    = actor.sender
  summary  = "A risky request is signed with a key that is reserved for human approval."
  span     = "sha256:5a52707b6da02546b4f93c43bc7ac01f1525b3727fa1b301e7b7e5c4fe5906bf"
}

clause "no_human_authorization_key" {
  source      = source.did_wba
  anchor      = "5-distinguish-between-human-authorization-and-intelligent-agent-automatic-authorization"
  modality    = "must"
  informal    = true
  actor       = actor.sender
  summary     = "A DID document marks no key as standing for human approval."
  contradicts = [clause.human_authorization_key]
  span        = "sha256:b4b4417c87291ee983d379e2fdd922d4e254387d7f1d70ce62116beb8199ccdb"
}

clause "approval_evidence" {
  source   = source.did_wba
  anchor   = "5-distinguish-between-human-authorization-and-intelligent-agent-automatic-authorization"
  modality = "not_specified"
  summary  = "No field of a request shows that a person approved it."
}

clause "log_sensitive_signing" {
  source   = source.white_paper
  anchor   = "42-private-key-management-and-permission-isolation"
  modality = "should"
  informal = true
  actor    = actor.sender
  summary  = "Each use of a key for a sensitive request is recorded."
  span     = "sha256:f894bc5b68f254d0c6894a128581f70c588a8083e071cc9d52d7a96e1131d11e"
}
