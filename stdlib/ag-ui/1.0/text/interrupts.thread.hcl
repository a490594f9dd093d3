clause "interrupts_not_empty" {
  source   = source.interrupts
  anchor   = "run-outcomes"
  modality = "must"
  informal = true
  actor    = actor.agent
  summary  = "A run that pauses lists at least one interrupt."
  span     = "sha256:a7689f8dd24e25209e325ad07ac989b906871b343206fe791405e90273b627b4"
}

clause "interrupt_reason" {
  source   = source.interrupts
  anchor   = "reason-taxonomy"
  modality = "must"
  informal = true
  actor    = actor.agent
  summary  = "Each interrupt says why."
  span     = "sha256:80e92db866b9ef9e66c5372cbda8a14ac1468e745cc81a7923f5d9e4c4475258"
}

clause "tool_interrupt_names_call" {
  source   = source.interrupts
  anchor   = "core-values"
  modality = "must"
  informal = true
  actor    = actor.agent
  summary  = "An interrupt about a tool call says which."
  span     = "sha256:b88df88abea598eb9806be4daab8e106b5a5a14e5cf4ef3ca662633678b56db8"
}

clause "interrupt_binds_call" {
  source   = source.interrupts
  anchor   = "the-interrupt-type"
  modality = "must"
  informal = true
  actor    = actor.agent
  summary  = "The tool call that an interrupt names came before it."
  span     = "sha256:5655fe254aff059515520c512cb1874dda14930caafadbf01c1a7a2145342b60"
}

clause "resume_same_thread" {
  source   = source.interrupts
  anchor   = "contract-rules"
  modality = "must"
  informal = true
  actor    = actor.client
  summary  = "A paused run is resumed on its own thread."
  span     = "sha256:ab2a0cdb762cb369263190fecef3e06576bebd16eff2773f0b9d2144cadccaf7"
}

clause "resume_known_interrupt" {
  source   = source.interrupts
  anchor   = "contract-rules"
  modality = "must"
  informal = true
  actor    = actor.client
  summary  = "Each answer in a resume is to an interrupt that the agent raised."
  span     = "sha256:f75ace0906dcb8f7c52a21ce2a8d7eb6d3e7f990b323047bb4e02fd1b097db7b"
}

clause "resume_covers_all" {
  source   = source.interrupts
  anchor   = "contract-rules"
  modality = "must"
  informal = true
  actor    = actor.client
  summary  = "One resume answers all the open interrupts."
  span     = "sha256:123c52c0266c960f4a8d1666176517944d8bd129888ab46472e71e1dcc26624b"
}

clause "interrupts_block_input" {
  source   = source.interrupts
  anchor   = "contract-rules"
  modality = "must"
  informal = true
  actor    = actor.client
  summary  = "While interrupts are open, a thread takes no input that leaves them unanswered."
  span     = "sha256:0752c13ef33cc8c29bf4bbae01d262bf294aca3e2656d0c23202373f5713bed5"
}

clause "refuse_bad_resume" {
  source   = source.interrupts
  anchor   = "contract-rules"
  modality = "must"
  informal = true
  actor    = actor.agent
  summary  = "An input that ignores open interrupts gets RUN_ERROR."
  span     = "sha256:56e8b8ea6657f9db3cdf11e09983ad39ef749c74eb637c885bce22961e60f086"
}

clause "refuse_unknown_interrupt" {
  source   = source.interrupts
  anchor   = "error-handling"
  modality = "must"
  informal = true
  actor    = actor.agent
  summary  = "An answer to an interrupt that the agent does not know gets RUN_ERROR."
  span     = "sha256:da331aca190b2629f25b65f6923c12c5628a65cf34a896d541c9dfa8ba9ff549"
}

clause "resume_replay" {
  source   = source.interrupts
  anchor   = "contract-rules"
  modality = "may"
  informal = true
  actor    = actor.client
  summary  = "A client can send the same resume again."
  span     = "sha256:dd0b276cb3499d4983dd5a67efedfe85f61f70b2c9943d60109c4d76c9f735ea"
}
