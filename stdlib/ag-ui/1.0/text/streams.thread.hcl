clause "message_order" {
  source   = source.events
  anchor   = "text-message-events"
  modality = "must"
  informal = true
  actor    = actor.agent
  summary  = "A text message is a start, then its content, then an end."
  span     = "sha256:a87ad8f0db92e412440bb46f5074ac03756ef6396b24c541afd0cbc6a9080eda"
}

clause "message_id" {
  source   = source.events
  anchor   = "textmessagestart"
  modality = "must"
  informal = true
  actor    = actor.agent
  summary  = "Content and the end name their message by the ID that its start gave."
  span     = "sha256:3d74450934f3d7184bed88b1d07f1f3368c2e1702b79830ec3f1fc592fdbb99c"
}

clause "message_complete" {
  source   = source.events
  anchor   = "textmessageend"
  modality = "must"
  informal = true
  actor    = actor.agent
  summary  = "A text message does not grow after its end."
  span     = "sha256:b6a799817aa6abb09c6670edbb15e35902dcefaf58f2acffb0ec6c05798ab5eb"
}

# Only a recommendation: the text does not say within what an ID is unique, and the reference client lets an ended one start again.
clause "fresh_message" {
  source   = source.events
  anchor   = "textmessagestart"
  modality = "should"
  informal = true
  actor    = actor.agent
  summary  = "A new message takes a new ID."
  span     = "sha256:09f84f0145a75774a79f32cac8db6fde5ad49cb1217ff76a01c94306a9d833b3"
}

# Only a recommendation: release 1.0 of the reference SDK allows an empty delta on purpose.
clause "text_not_empty" {
  source   = source.events
  anchor   = "textmessagecontent"
  modality = "should"
  informal = true
  actor    = actor.agent
  summary  = "A content event carries some text."
  span     = "sha256:42720ab9220f6cdac31593f522b06bbc38b4a669df20c059dbc1f9a0b1df0c72"
}

clause "first_text_chunk" {
  source   = source.events
  anchor   = "textmessagechunk"
  modality = "must"
  informal = true
  actor    = actor.agent
  summary  = "The chunk that opens a text message gives its ID."
  span     = "sha256:907c6275793ce0c86c59b599d7163159f66d54a2b12526e5e46a1a5943e1ab3f"
}

clause "tool_call_order" {
  source   = source.events
  anchor   = "tool-call-events"
  modality = "must"
  informal = true
  actor    = actor.agent
  summary  = "A tool call is a start, then its arguments, then an end."
  span     = "sha256:8291673cfb9a16a8697b71c6ffacc43e689308f9474dabaf23bbe8e85c5849c4"
}

clause "tool_call_id" {
  source   = source.events
  anchor   = "toolcallstart"
  modality = "must"
  informal = true
  actor    = actor.agent
  summary  = "The later events of a tool call name it by the ID that its start gave."
  span     = "sha256:c0f7c1071dfd86d3d956e4a8ec1337b3583257ff23d3dd155f4ca1978040f14b"
}

# Only a recommendation, as fresh_message is.
clause "fresh_tool_call" {
  source   = source.events
  anchor   = "toolcallstart"
  modality = "should"
  informal = true
  actor    = actor.agent
  summary  = "A new tool call takes a new ID."
  span     = "sha256:ac4a739673807ea199537a378357497a6e836a6215f8cbdb00654fb6fbf020a6"
}

clause "first_tool_chunk" {
  source   = source.events
  anchor   = "toolcallchunk"
  modality = "must"
  informal = true
  actor    = actor.agent
  summary  = "The chunk that opens a tool call gives its ID and the tool's name."
  span     = "sha256:92776b934a7851dc8a9c053de6396238b2f18e38c36e7b346a0d180d47d7da44"
}

clause "result_names_call" {
  source   = source.events
  anchor   = "toolcallresult"
  modality = "must"
  informal = true
  actor    = actor.agent
  summary  = "A result is for a tool call that was started."
  span     = "sha256:a9fe2d3c7c9520109c53a0055803bf3c5a2e151695fbc632c499a3c418b47669"
}

# Only a recommendation: the text also lets the end of a call find its result already there.
clause "result_after_call" {
  source   = source.events
  anchor   = "toolcallresult"
  modality = "should"
  informal = true
  actor    = actor.agent
  summary  = "A result comes once the tool has run."
  span     = "sha256:fb07c373b64574ddece8f54908eee99cb50eb895cc18d1c474bb211a8ddd2382"
}

clause "steps_pair" {
  source   = source.events
  anchor   = "stepfinished"
  modality = "must"
  informal = true
  actor    = actor.agent
  summary  = "The start and the finish of a step are paired by its name."
  span     = "sha256:d78a172dc8e506bb97a5537de4b446b0fc323ebbadf0ccf84ec3e6c21cf0455e"
}

clause "steps_in_pairs" {
  source   = source.events
  anchor   = "lifecycle-events"
  modality = "must"
  informal = true
  actor    = actor.agent
  summary  = "Steps lie within a run, each with a start and a finish."
  span     = "sha256:a5aee4666468d2689c941cf66f997d1d75d60f30edfb0c9c8a88eab3f23fe2f4"
}

clause "reasoning_id" {
  source   = source.events
  anchor   = "reasoningmessagecontent"
  modality = "must"
  informal = true
  actor    = actor.agent
  summary  = "Reasoning content names a message that was started."
  span     = "sha256:72ddf8713836082c2cb1e1e2cc15f4ba11b3f90daa2979faf258e49ade44de33"
}

clause "reasoning_message_ends" {
  source   = source.events
  anchor   = "reasoningmessageend"
  modality = "must"
  informal = true
  actor    = actor.agent
  summary  = "The end of a reasoning message follows all of its content."
  span     = "sha256:2aa6a416b2647a72fbc07311975581cd7b8c3f1dbb9533838f4e6b6f993e6e17"
}

clause "reasoning_context" {
  source   = source.events
  anchor   = "reasoningstart"
  modality = "must"
  informal = true
  actor    = actor.agent
  summary  = "REASONING_START opens a phase of reasoning under an ID of its own."
  span     = "sha256:0d0cbd5e6e52ccce5d215e9eca5542c5ebca59a99ad8baa40fda3a06173c5d14"
}

clause "reasoning_phase_ends" {
  source   = source.events
  anchor   = "reasoningend"
  modality = "must"
  informal = true
  actor    = actor.agent
  summary  = "REASONING_END closes the phase that it names."
  span     = "sha256:88ab3643c481c4afd3bdeec2c4aae4ebc2f5d1ada28c5223345a37ca362c7886"
}

clause "pair_reasoning" {
  source   = source.reasoning
  anchor   = "best-practices"
  modality = "should"
  informal = true
  actor    = actor.agent
  summary  = "Each phase of reasoning is closed."
  span     = "sha256:f72282831b39b4edd1c6b3a461ebe1af0603541259c1e30b8fcb37e992078be8"
}

clause "first_reasoning_chunk" {
  source   = source.event_types
  anchor   = "reasoningmessagechunkevent"
  modality = "must"
  informal = true
  actor    = actor.agent
  summary  = "The chunk that opens a reasoning message gives its ID."
  span     = "sha256:93856a92fb91e6506424cc4a951cf07ee82a82e806ac09f9e73473cb2a110889"
}

clause "json_patch" {
  source   = source.events
  anchor   = "statedelta"
  modality = "must"
  informal = true
  actor    = actor.agent
  summary  = "A change of state is written as a JSON Patch."
  span     = "sha256:c29a84fcded777115e0302efe10018973ef7eb6d6f4297de9de55e8f0bf3f58e"
}
